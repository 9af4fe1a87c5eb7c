use playfit_core::internal::{check, math};
use playfit_core::{Conditions, Rated, Real, Score};

use crate::elo::Elo;
use crate::error::Error;
use crate::rating::EloRating;

impl<F: Real> Elo<F> {
    /// Rates a match that `first` won by `margin` game points: negative for a loss, 0 for a draw.
    ///
    /// The weight is that of FiveThirtyEight's NFL ratings. Its divisor makes up for favourites
    /// winning by more, which would otherwise inflate their ratings:
    ///
    /// ```text
    /// weight = ln(max(|margin|, 1) + 1) × 2.2 / (2.2 + winner's lead / 1000)
    /// ```
    ///
    /// The lead includes the advantage. The divisor is 1 for a draw, and is never under 1, which
    /// matters only for a winner rated over 1200 points below the loser. For a rule of your own,
    /// use [`rate_weighted`](Self::rate_weighted).
    ///
    /// ```
    /// use playfit_elo::{Conditions, Elo, RatingSystem};
    ///
    /// let elo = Elo::default();
    /// let team = elo.new_rating();
    /// let narrow = elo.rate_by_margin(&team, &team, 1.0, Conditions::default())?;
    /// let rout = elo.rate_by_margin(&team, &team, 28.0, Conditions::default())?;
    /// assert!(rout.first.rating() > narrow.first.rating());
    /// # Ok::<(), playfit_elo::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `margin` is not from -10^12 to 10^12.
    pub fn rate_by_margin(
        &self,
        first: &EloRating<F>,
        second: &EloRating<F>,
        margin: F,
        conditions: Conditions,
    ) -> Result<Rated<EloRating<F>>, Error> {
        let margin = check::within("margin", margin, -1e12, 1e12)?;
        let (score, divisor) = if margin.is_zero() {
            (Score::DRAW, F::one())
        } else {
            let winners_lead = margin.signum() * self.lead(first, second, conditions.advantage());
            let divisor = F::of(2.2) + F::of(0.001) * winners_lead;
            (Score::from(margin > F::zero()), math::at_least(divisor, F::one()))
        };
        let size = math::ln(math::at_least(margin.abs(), F::one()) + F::one());
        self.rate_weighted(first, second, score, size * F::of(2.2) / divisor, conditions)
    }
}
