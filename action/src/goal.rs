//! What the game is steered towards: a rate of success in rounds, or a mean time between setbacks.
//!
//! Both filters work in log-odds. Without rounds, setbacks are a Poisson process, and the place of the
//! log-odds is taken by `ln(seconds per setback / EVEN_SECONDS)`.

use playfit_core::internal::check::{self, clamped};
use playfit_core::internal::math::{USUAL_INFORMATION, exp, ln, logistic, logit};
use playfit_core::{Error, InvalidValue, Probability, Real, Shortfall};

/// The time between setbacks at log-odds of 0. It puts the arena's first guess at one setback in 30 s.
const EVEN_SECONDS: f64 = 6.37;
/// The limits of a wanted time between setbacks. Frozen: saves rely on this range, so it may only grow.
const SECONDS_PER_SETBACK: (f64, f64) = (0.5, 3600.0);
/// Log-odds count as no further from 0 than this, so that a rate of setbacks is finite and above 0.
const MAX_LOG_ODDS: f64 = 20.0;
/// At an end of the range, a chance that misses the target by more than this is a shortfall.
const SHORTFALL_MARGIN: f64 = 0.05;
/// Without rounds, so is a rate of setbacks that misses the wanted one by more than this factor.
const SHORTFALL_FACTOR: f64 = 1.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Goal<F> {
    /// A rate of success.
    Rate(F),
    /// A mean time between setbacks.
    Seconds(F),
}

impl<F: Real> Goal<F> {
    pub fn rate(target: F) -> Result<Self, InvalidValue> {
        check::target(target).map(Self::Rate)
    }

    pub fn seconds(seconds: F) -> Result<Self, InvalidValue> {
        let (min, max) = SECONDS_PER_SETBACK;
        check::within("seconds per setback", seconds, min, max).map(Self::Seconds)
    }

    pub fn is_timed(self) -> bool {
        self.in_seconds().is_some()
    }

    pub fn in_seconds(self) -> Option<F> {
        if let Self::Seconds(seconds) = self { Some(seconds) } else { None }
    }

    /// Refuses a call for play without rounds if this goal is for rounds, and the other way round.
    pub fn expect(self, is_timed: bool) -> Result<(), Error> {
        let expected = match (self.is_timed(), is_timed) {
            (true, false) => "this game has no rounds, so give seconds and setbacks",
            (false, true) => "this game has rounds until it is declared with seconds per setback",
            _ => return Ok(()),
        };
        Err(Error::OutOfOrder { expected })
    }

    pub fn log_odds(self) -> F {
        match self {
            Self::Rate(rate) => logit(rate),
            Self::Seconds(seconds) => ln(seconds / F::of(EVEN_SECONDS)),
        }
    }

    /// The goal of the same kind that has these log-odds.
    pub fn at(self, log_odds: F) -> Self {
        match self {
            Self::Rate(_) => Self::Rate(logistic(log_odds)),
            Self::Seconds(_) => Self::Seconds(self.losses_at(log_odds).recip()),
        }
    }

    /// The wanted losses in a round, or setbacks in a second.
    pub fn losses(self) -> F {
        match self {
            Self::Rate(rate) => F::one() - rate,
            Self::Seconds(seconds) => seconds.recip(),
        }
    }

    /// The losses in a round, or the setbacks in a second, that these log-odds give.
    pub fn losses_at(self, log_odds: F) -> F {
        match self {
            Self::Rate(_) => logistic(-log_odds),
            Self::Seconds(_) => {
                exp(-clamped(log_odds, -MAX_LOG_ODDS, MAX_LOG_ODDS)) / F::of(EVEN_SECONDS)
            }
        }
    }

    /// The chance of winning a round, or of a second with no setback, when these losses are expected.
    pub fn chance(self, losses: F) -> Probability<F> {
        Probability::saturating(if self.is_timed() { exp(-losses) } else { F::one() - losses })
    }

    /// The goal as such a chance.
    pub fn as_chance(self) -> Probability<F> {
        match self {
            Self::Rate(rate) => Probability::saturating(rate),
            Self::Seconds(_) => self.chance(self.losses()),
        }
    }

    /// How much the chance of a win changes with the log-odds, which scales the surplus's lean.
    pub fn information(self) -> F {
        match self {
            Self::Rate(rate) => rate * (F::one() - rate),
            Self::Seconds(_) => F::of(USUAL_INFORMATION),
        }
    }

    /// What the range lacks, if the game is at an end of it and these losses are expected.
    pub fn shortfall(self, losses: F, is_easiest: bool, is_hardest: bool) -> Option<Shortfall> {
        let (wanted, margin, factor) =
            (self.losses(), F::of(SHORTFALL_MARGIN), F::of(SHORTFALL_FACTOR));
        let (fewest, most) = match self {
            Self::Rate(_) => (wanted - margin, wanted + margin),
            Self::Seconds(_) => (wanted / factor, wanted * factor),
        };
        if is_easiest && losses > most {
            Some(Shortfall::NothingEasier)
        } else {
            (is_hardest && losses < fewest).then_some(Shortfall::NothingHarder)
        }
    }
}

/// A goal's number, and whether that is in seconds. Earlier formats have only a rate.
#[cfg(feature = "serde")]
pub(super) type SavedGoal = (f64, bool);

#[cfg(feature = "serde")]
impl<F: Real> Goal<F> {
    pub fn save(self) -> SavedGoal {
        let (Self::Rate(number) | Self::Seconds(number)) = self;
        (number.as_f64(), self.is_timed())
    }

    pub fn load((saved, is_timed): SavedGoal) -> Result<Self, InvalidValue> {
        let rate = playfit_core::internal::saved::number(saved, check::TARGETS);
        if is_timed { Self::seconds(F::of(saved)) } else { Self::rate(rate) }
    }
}
