use playfit_core::internal::math::{self, BITS_PER_POINT};
use playfit_core::internal::{advantage, check};
use playfit_core::{
    Conditions, Encounter, Estimate, Probability, Rated, RatingSystem, Real, Score, Side,
};

use crate::error::Error;
use crate::rating::EloRating;
use crate::schedule::{Master, Schedule, Step};

pub(crate) const MAX_K: f64 = 1000.0;
/// A lead is clamped to this many points, which are odds of 10^30 to one.
const CERTAIN_LEAD: f64 = 12_000.0;

/// The Elo rating system (Arpad Elo, *The Rating of Chessplayers*, 1978), in its logistic form:
///
/// ```text
/// chance  = 1 / (1 + 10^(-(rating - opponent + advantage) / 400))
/// rating += K × weight × (score - chance)
/// ```
///
/// By default newcomers start at 1500, K is 32 and the advantage is worth nothing. Time plays no
/// part. Ratings are held within 100,000 of zero. Most methods are those of [`RatingSystem`].
///
/// ```
/// use playfit_elo::{Conditions, Elo, EloRating, RatingSystem, Score, Side};
///
/// let elo = Elo::default().with_k(20.0)?.with_advantage(100.0)?;
/// let (host, guest) = (EloRating::new(1500.0)?, EloRating::new(1600.0)?);
/// let at_home = Conditions::default().with_advantage(Side::First);
///
/// assert_eq!(elo.chance(&host, &guest, at_home).get(), 0.5);
/// assert_eq!(elo.rate(&host, &guest, Score::WIN, at_home).first.rating(), 1510.0);
/// # Ok::<(), playfit_elo::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Elo<F = f64> {
    newcomer: F,
    k: F,
    advantage: F,
    schedule: Schedule<F>,
}

/// Only for `f64`, so that `Elo::default()` needs no annotation. See [`Elo::to_f32`].
impl Default for Elo {
    #[inline]
    fn default() -> Self {
        Self { newcomer: 1500.0, k: 32.0, advantage: 0.0, schedule: Schedule::default() }
    }
}

impl Elo {
    /// FIDE's K schedule: 40 for the first 30 matches, then 20, and 10 for good once a player has
    /// reached 2400. FIDE's rules for juniors and for wide gaps, its cap of 700 on K times the games
    /// of a period, and its rounding, are left out.
    pub fn fide() -> Self {
        let schedule = Schedule {
            steps: [Some(Step { matches: 30, k: 40.0 }), None, None, None],
            master: Some(Master { rating: 2400.0, k: 10.0 }),
        };
        Self { k: 20.0, schedule, ..Self::default() }
    }

    /// The same system in `f32`.
    #[inline]
    pub fn to_f32(&self) -> Elo<f32> {
        self.cast()
    }

    #[inline]
    fn cast<F: Real>(&self) -> Elo<F> {
        Elo {
            newcomer: F::of(self.newcomer),
            k: F::of(self.k),
            advantage: F::of(self.advantage),
            schedule: self.schedule.cast(),
        }
    }
}

impl<F: Real> Elo<F> {
    /// Sets the rating that newcomers start from.
    ///
    /// # Errors
    /// If `rating` is not from -100,000 to 100,000.
    pub fn with_newcomer(self, rating: F) -> Result<Self, Error> {
        Ok(Self { newcomer: check::rating(rating)?, ..self })
    }

    /// Sets the usual K: the most points that one match can move.
    ///
    /// # Errors
    /// If `k` is not from 0 to 1000.
    pub fn with_k(self, k: F) -> Result<Self, Error> {
        Ok(Self { k: checked_k(k)?, ..self })
    }

    /// Uses `k` until a player has played `matches` matches. Add up to four steps, earliest first.
    ///
    /// ```
    /// use playfit_elo::{Elo, RatingSystem};
    ///
    /// let elo = Elo::default().with_k(10.0)?.with_early_k(40.0, 10)?.with_early_k(20.0, 50)?;
    /// let k_after = |matches| elo.k_for(&elo.new_rating().with_matches(matches));
    /// assert_eq!([k_after(9), k_after(10), k_after(50)], [40.0, 20.0, 10.0]);
    /// # Ok::<(), playfit_elo::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `k` is not from 0 to 1000, `matches` is 0 or not above that of the step before, or this
    /// is a fifth step.
    pub fn with_early_k(mut self, k: F, matches: u32) -> Result<Self, Error> {
        self.schedule.add(Step { matches, k: checked_k(k)? })?;
        Ok(self)
    }

    /// Uses `k` for anyone who has ever reached `rating`, however few matches they have played.
    ///
    /// # Errors
    /// If `k` is not from 0 to 1000, or `rating` not from -100,000 to 100,000.
    pub fn with_master_k(mut self, k: F, rating: F) -> Result<Self, Error> {
        self.schedule.master = Some(Master { k: checked_k(k)?, rating: check::rating(rating)? });
        Ok(self)
    }

    /// Sets the points that [`Conditions::with_advantage`] is worth.
    ///
    /// # Errors
    /// If `points` is not from -1000 to 1000.
    pub fn with_advantage(self, points: F) -> Result<Self, Error> {
        Ok(Self { advantage: advantage::checked(points)?, ..self })
    }

    /// The usual K.
    pub fn k(&self) -> F {
        self.k
    }

    /// The K of this player's next match.
    #[inline(always)]
    pub fn k_for(&self, player: &EloRating<F>) -> F {
        self.schedule.k_for(player).unwrap_or(self.k)
    }

    /// The points that the advantage is worth.
    pub fn advantage(&self) -> F {
        self.advantage
    }

    /// [`rate`](RatingSystem::rate) with K multiplied by `weight`, for a final or a clear win.
    ///
    /// # Errors
    /// If `weight` is not from 0 to 1000.
    #[inline]
    pub fn rate_weighted(
        &self,
        first: &EloRating<F>,
        second: &EloRating<F>,
        score: Score<F>,
        weight: F,
        conditions: Conditions,
    ) -> Result<Rated<EloRating<F>>, Error> {
        let weight = check::within("weight", weight, 0.0, 1000.0)?;
        let surprise = score.get() - self.expected(first, second, conditions.advantage());
        Ok(self.exchange(first, second, weight * surprise))
    }

    /// The player's rating after a period. Every chance is worked out from the ratings at its
    /// start, so the order of the matches does not matter, beyond rounding.
    ///
    /// ```
    /// use playfit_elo::{Elo, Encounter, RatingSystem, Score};
    ///
    /// let elo = Elo::default();
    /// let (player, rival) = (elo.new_rating(), elo.new_rating());
    /// let period = [Encounter::new(rival, Score::WIN), Encounter::new(rival, Score::LOSS)];
    /// assert_eq!(elo.rate_period(&player, period).rating(), 1500.0);
    /// ```
    #[must_use]
    pub fn rate_period(
        &self,
        player: &EloRating<F>,
        encounters: impl IntoIterator<Item = Encounter<EloRating<F>, F>>,
    ) -> EloRating<F> {
        let (mut matches, mut surprise) = (0_u32, F::zero());
        for encounter in encounters {
            let expected = self.expected(player, encounter.opponent(), encounter.advantage());
            surprise += encounter.score().get() - expected;
            matches = matches.saturating_add(1);
        }
        player.after(matches, self.k_for(player) * surprise)
    }

    /// How many points `first` is ahead, advantage included.
    #[inline(always)]
    pub(crate) fn lead(
        &self,
        first: &EloRating<F>,
        second: &EloRating<F>,
        holder: Option<Side>,
    ) -> F {
        let lead = first.rating() - second.rating();
        if holder.is_none() { lead } else { lead + advantage::for_first(self.advantage, holder) }
    }

    #[inline(always)]
    fn expected(&self, first: &EloRating<F>, second: &EloRating<F>, holder: Option<Side>) -> F {
        let limit = F::of(CERTAIN_LEAD);
        chance_with(math::clamp(self.lead(first, second, holder), -limit, limit))
    }

    #[inline(always)]
    fn exchange(
        &self,
        first: &EloRating<F>,
        second: &EloRating<F>,
        surprise: F,
    ) -> Rated<EloRating<F>> {
        Rated {
            first: first.after(1, self.k_for(first) * surprise),
            second: second.after(1, -(self.k_for(second) * surprise)),
        }
    }
}

/// `lead` must be within [`CERTAIN_LEAD`] of zero.
#[inline(always)]
fn chance_with<F: Real>(lead: F) -> F {
    let against = math::exp2_fraction(lead * F::of(-BITS_PER_POINT));
    against.denominator / (against.denominator + against.numerator)
}

fn checked_k<F: Real>(k: F) -> Result<F, Error> {
    Ok(check::within("K", k, 0.0, MAX_K)?)
}

impl<F: Real> RatingSystem for Elo<F> {
    type Float = F;
    type Rating = EloRating<F>;

    #[inline]
    fn new_rating(&self) -> EloRating<F> {
        EloRating::unplayed(self.newcomer)
    }

    /// Elo keeps no deviation, so only the estimate's rating is used.
    #[inline]
    fn rating_from(&self, estimate: Estimate<F>) -> EloRating<F> {
        EloRating::unplayed(estimate.rating())
    }

    #[inline]
    fn points(&self, rating: &EloRating<F>) -> F {
        rating.rating()
    }

    #[inline]
    fn chance(
        &self,
        first: &EloRating<F>,
        second: &EloRating<F>,
        conditions: Conditions,
    ) -> Probability<F> {
        Probability::saturating(self.expected(first, second, conditions.advantage()))
    }

    #[inline]
    fn rate(
        &self,
        first: &EloRating<F>,
        second: &EloRating<F>,
        score: Score<F>,
        conditions: Conditions,
    ) -> Rated<EloRating<F>> {
        // With one K and no bound within reach, the same result takes two thirds of the time.
        let lead = self.lead(first, second, conditions.advantage());
        if self.schedule.is_empty() && first.rating().abs() + lead.abs() < F::of(CERTAIN_LEAD) {
            let change = self.k * (score.get() - chance_with(lead));
            return Rated {
                first: first.moved_to(first.rating() + change, 1),
                second: second.moved_to(second.rating() - change, 1),
            };
        }
        let surprise = score.get() - self.expected(first, second, conditions.advantage());
        self.exchange(first, second, surprise)
    }
}

#[cfg(feature = "serde")]
mod wire {
    use super::{Elo, Error, Real};
    use crate::schedule::MAX_STEPS;

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Wire {
        newcomer: f64,
        k: f64,
        advantage: f64,
        early: [Option<Early>; MAX_STEPS],
        master: Option<Master>,
    }

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Early {
        k: f64,
        matches: u32,
    }

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Master {
        k: f64,
        rating: f64,
    }

    impl<F: Real> From<&Elo<F>> for Wire {
        fn from(elo: &Elo<F>) -> Self {
            let schedule = elo.schedule.cast::<f64>();
            Self {
                newcomer: elo.newcomer.as_f64(),
                k: elo.k.as_f64(),
                advantage: elo.advantage.as_f64(),
                early: schedule
                    .steps
                    .map(|step| step.map(|step| Early { k: step.k, matches: step.matches })),
                master: schedule.master.map(|master| Master { k: master.k, rating: master.rating }),
            }
        }
    }

    impl<F: Real> TryFrom<Wire> for Elo<F> {
        type Error = Error;

        fn try_from(wire: Wire) -> Result<Self, Error> {
            let mut elo = Elo::default()
                .with_newcomer(wire.newcomer)?
                .with_k(wire.k)?
                .with_advantage(wire.advantage)?;
            for Early { k, matches } in wire.early.into_iter().flatten() {
                elo = elo.with_early_k(k, matches)?;
            }
            if let Some(Master { k, rating }) = wire.master {
                elo = elo.with_master_k(k, rating)?;
            }
            Ok(elo.cast())
        }
    }

    playfit_core::internal::saved::saved_as!([F: Real] Elo<F> => Wire);
}
