//! The rule of choice, which the coach and the pocket coach share.
//!
//! An item costs its distance from the aim, in rating points, plus [more](super::Repeats::cost) if the
//! learner has met it. The cheapest item is served. If even that is far from the aim, the cheapest one
//! on the other side takes its place whenever that brings the learner's balance nearer to zero. So a
//! bank with only too easy and too hard items still holds the rate.

use playfit_core::internal::sample;
use playfit_core::rand_core::Rng;
use playfit_core::{Logits, Points, Probability, Shortfall};
use playfit_learner_model::refinements::chance_at;
use playfit_policy::{Policy, Progress};

use super::Reason;
use super::aiming::wanted_log_odds;
use super::goal::{Aim, Goal};
use crate::tuning::*;

/// An item that could be served. `T` says which.
#[derive(Clone, Copy)]
pub(crate) struct Offer<T> {
    pub item: T,
    pub log_odds: Logits<f64>,
    /// The chance that a blind guess is right.
    pub guess_floor: f64,
    /// How much easier than the ideal it is. It is negative if the item is too hard.
    pub too_easy_by: Points,
    /// The rest of its cost, which mostly comes from the learner having met it.
    pub penalty: Points,
}

impl<T> Offer<T> {
    #[inline]
    pub fn miss(&self) -> Points {
        self.too_easy_by.abs()
    }

    #[inline]
    pub fn cost(&self) -> Points {
        cost_of(self.too_easy_by, self.penalty)
    }
}

#[inline]
fn cost_of(too_easy_by: Points, penalty: Points) -> Points {
    too_easy_by * if too_easy_by.0 < 0.0 { -TOO_HARD_WEIGHT } else { 1.0 } + penalty
}

/// The offer to serve.
#[derive(Clone, Copy)]
pub(crate) struct Pick<T> {
    pub offer: Offer<T>,
    pub reason: Reason,
    /// What is missing, if no choice of offers would hold the rate.
    pub shortfall: Option<Shortfall>,
    /// Whether it came near the aim, so that the nudge took effect.
    pub is_aimed: bool,
}

impl<T> Pick<T> {
    pub fn unaimed(offer: Offer<T>, reason: Reason) -> Self {
        Self { offer, reason, shortfall: None, is_aimed: false }
    }
}

/// What one turn asks for.
#[derive(Clone, Copy)]
pub(crate) struct Demand {
    pub aim: Aim,
    /// The success rate to hold. A placement test has none.
    pub target: Option<Probability>,
    /// How much easier than the aim the model would like the item to be.
    pub nudge: Points,
    /// The successes that items far from the aim have added, or cost if it is negative.
    pub balance: f64,
    /// What has to be added to predicted log-odds, because the target is far from the learner's usual one.
    pub correction: Logits<f64>,
}

impl Demand {
    /// What a turn with this goal asks for, from a learner with this progress.
    #[inline]
    pub fn of(goal: Goal, policy: &impl Policy, progress: &Progress, nudge: Points) -> Self {
        Self {
            aim: goal.aim(policy, progress),
            target: goal.target(policy),
            nudge,
            balance: if goal.is_test() { 0.0 } else { progress.balance() },
            correction: Logits(0.0),
        }
    }

    /// The predicted log-odds that give the aim, on an item with this guessing floor.
    #[inline]
    pub fn wanted(self, floor: f64) -> Logits<f64> {
        wanted_log_odds(self.aim, floor) - self.correction
    }

    /// The penalty of an unseen item. It has one only if it is too hard while the learner keeps
    /// failing, because an item whose answer they have seen is then more likely to bring a success.
    #[inline]
    pub fn cost_of_unseen(self, too_easy_by: Points) -> Points {
        let is_unwelcome = self.balance <= -LASTING_BALANCE && too_easy_by < SUITABLE * -1.0;
        if is_unwelcome { UNSEEN_COST } else { Points(0.0) }
    }

    /// The penalty of an item that can be guessed.
    #[inline]
    pub fn cost_of_guessing(self, floor: f64) -> Points {
        if self.is_met_by_guessing(floor) { BLIND_GUESS_COST } else { self.aim.handicap(floor) }
    }

    #[inline]
    fn is_met_by_guessing(self, floor: f64) -> bool {
        self.target.is_some_and(|target| floor >= target.get())
    }

    /// The lean: how much easier than the aim this turn's ideal item is. It is the nudge, plus a little
    /// to pay back the balance, plus noise that breaks ties.
    #[inline]
    pub fn draw_lean<R: Rng + ?Sized>(self, rng: &mut R) -> Points {
        let debt = LEAN_PER_BALANCE * -self.balance.clamp(-1.0, 1.0);
        self.nudge + debt + LEAN.0 + (LEAN.1 - LEAN.0) * sample::unit(rng)
    }

    /// How far an offer's chance is over the aim, leaving out the nudge, and the shortfall if no offer
    /// is nearer. There is no shortfall if the chance is near the target, wherever the policy aims just
    /// now.
    #[inline(never)]
    fn judge(self, log_odds: Logits<f64>, guess_floor: f64) -> (f64, Option<Shortfall>) {
        let (chance, aim) = (
            chance_at(log_odds + self.correction - self.nudge.log_odds(), guess_floor),
            self.aim.chance(guess_floor),
        );
        let misses_target =
            |&it: &Shortfall| Shortfall::between(chance, self.target.unwrap_or(aim)) == Some(it);
        (chance.get() - aim.get(), Shortfall::between(chance, aim).filter(misses_target))
    }
}

/// The offers that can still win.
pub(crate) struct Shortlist<T> {
    /// The cheapest offer that is harder than the aim, and the cheapest that is easier.
    sides: [Option<Offer<T>>; 2],
    /// Whether any item at all was harder, and any easier.
    has_side: [bool; 2],
    /// The offer that is nearest to the aim, however lately it was met.
    nearest: Offer<()>,
}

impl<T: Copy> Shortlist<T> {
    pub const EMPTY: Self = Self {
        sides: [None; 2],
        has_side: [false; 2],
        nearest: Offer {
            item: (),
            log_odds: Logits(0.0),
            guess_floor: 0.0,
            too_easy_by: Points(f64::INFINITY),
            penalty: Points(0.0),
        },
    };

    /// An offer with an infinite penalty is never served, but can show that there is no shortfall.
    #[inline]
    pub fn add(&mut self, offer: Offer<T>) {
        let Offer { log_odds, guess_floor, too_easy_by, penalty, .. } = offer;
        if offer.miss() < self.nearest.miss() {
            self.nearest = Offer { item: (), log_odds, guess_floor, too_easy_by, penalty };
        }
        let side = usize::from(too_easy_by.0 > 0.0);
        self.has_side[side] = true;
        if offer.cost() < self.sides[side].as_ref().map_or(Points(f64::INFINITY), Offer::cost) {
            self.sides[side] = Some(offer);
        }
    }

    /// Whether an offer that is about this far from the ideal could improve the shortlist.
    #[inline]
    pub fn could_take(&self, too_easy_by: Points, penalty: Points) -> bool {
        let rival = match self.cheapest() {
            Some(cheapest) if cheapest.miss() <= SUITABLE => Some(cheapest),
            _ => self.sides[usize::from(too_easy_by.0 > 0.0)].as_ref(),
        };
        rival.is_none_or(|rival| cost_of(too_easy_by, penalty) < rival.cost())
    }

    /// The cheapest offer, and the cheapest on the other side of the aim.
    #[inline]
    fn in_order(&self) -> [Option<&Offer<T>>; 2] {
        match &self.sides {
            [Some(harder), Some(easier)] if easier.cost() < harder.cost() => {
                [Some(easier), Some(harder)]
            }
            [None, easier] => [easier.as_ref(), None],
            [harder, easier] => [harder.as_ref(), easier.as_ref()],
        }
    }

    #[inline]
    pub fn cheapest(&self) -> Option<&Offer<T>> {
        self.in_order()[0]
    }

    /// Whether the cheapest offer is near enough to the aim, and cheap enough, to end a search.
    #[inline]
    pub fn has_suitable(&self) -> bool {
        self.cheapest().is_some_and(|offer| offer.miss() <= SUITABLE && offer.penalty < COSTLY)
    }

    /// Whether a domain that was drawn by chance keeps its turn.
    #[inline]
    pub fn is_good_enough(&self) -> bool {
        self.cheapest().is_some_and(|it| it.miss() <= GOOD_ENOUGH.0 && it.cost() <= GOOD_ENOUGH.1)
    }

    /// The costs under which a harder and an easier offer would be clearly better than those so far.
    /// Any saving is worth having while the best offer has a penalty, unless that is the learner's
    /// `usual` one.
    #[inline]
    pub fn costs_to_beat(&self, usual: Points) -> [Points; 2] {
        let to_beat = |offer: &Offer<T>| match offer.penalty {
            penalty if penalty <= usual => offer.cost() - penalty - TIE,
            _ if usual.0 > 0.0 => offer.cost() - usual - TIE,
            _ => offer.cost(),
        };
        match self.cheapest() {
            Some(offer) if offer.miss() <= SUITABLE => [to_beat(offer); 2],
            _ => self
                .sides
                .each_ref()
                .map(|it| it.as_ref().map_or(Points(f64::INFINITY), |it| it.cost() - TIE)),
        }
    }

    /// The miss under which an offer, however costly, could still disprove a shortfall.
    #[inline]
    pub fn miss_to_beat(&self) -> Points {
        let is_disproved = self.nearest.miss() <= SUITABLE || self.has_side == [true; 2];
        if is_disproved { Points(0.0) } else { self.nearest.miss() }
    }

    /// The offer to serve; `None` if there is none.
    #[inline]
    pub fn choose(&self, demand: Demand) -> Option<Pick<T>> {
        let [cheapest, other] = self.in_order();
        let cheapest = *cheapest?;
        let mut pick = Pick::unaimed(cheapest, Reason::NearestToAim);
        if demand.is_met_by_guessing(cheapest.guess_floor) {
            return Some(Pick { shortfall: Some(Shortfall::NothingHarder), ..pick });
        }
        if cheapest.miss() <= SUITABLE {
            return Some(Pick { is_aimed: true, ..pick });
        }
        let (excess, Some(shortfall)) = demand.judge(cheapest.log_odds, cheapest.guess_floor)
        else {
            return Some(Pick { is_aimed: true, ..pick });
        };
        let is_all_far = self.has_side != [true; 2]
            && demand.judge(self.nearest.log_odds, self.nearest.guess_floor).1 == Some(shortfall);
        // The balance, with its sign chosen so that the cheapest offer would increase it.
        let debt =
            if shortfall == Shortfall::NothingHarder { demand.balance } else { -demand.balance };
        if let Some(&other) = other
            && (demand.balance + demand.judge(other.log_odds, other.guess_floor).0).abs()
                < (demand.balance + excess).abs()
            && other.penalty < cheapest.cost() * debt.min(MOST_URGENCY)
        {
            pick.offer = other;
        } else if is_all_far || debt >= Progress::MAX_BALANCE {
            pick.shortfall = Some(shortfall);
        }
        Some(pick)
    }
}
