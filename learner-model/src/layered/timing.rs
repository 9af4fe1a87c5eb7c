use core::time::Duration;

use playfit_core::Error;
use playfit_core::internal::check;
use playfit_core::internal::codec::flat::flat_as;
use playfit_core::internal::math::exp;

use super::terms::Scoring;
use crate::interface::Response;

/// How response times enter the [`Layered`](crate::Layered) model's ratings.
///
/// Whichever you choose, times still serve to notice rushing.
///
/// ```
/// use core::time::Duration;
/// use playfit_learner_model::{Layered, Timing};
///
/// let rule = Timing::high_speed_high_stakes(Duration::from_secs(30))?;
/// let model = Layered::default().with_timing(rule);
/// assert_ne!(model, Layered::default());
/// # Ok::<(), playfit_learner_model::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Rule")
)]
#[cfg_attr(feature = "serde", serde(into = "Rule"))]
pub struct Timing(pub(crate) Rule);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Rule {
    #[default]
    Fluency,
    Ignored,
    HighSpeedHighStakes {
        limit_seconds: f64,
    },
}

impl Timing {
    /// The default. Being quicker than others on right answers hints at skill while there are few
    /// answers to go by. How much it hints is learnt from play, and no time limit is needed.
    pub const fn fluency() -> Self {
        Self(Rule::Fluency)
    }

    /// Times move no rating.
    pub const fn ignored() -> Self {
        Self(Rule::Ignored)
    }

    /// The rule of Maris and van der Maas (2012), for games that show a time limit `d`.
    ///
    /// An answer after `t` scores `S = (2 × score - 1)(1 - t / d)`, against an expected
    /// `coth(D) - 1 / D` at log-odds `D`: a quick right answer gains most and a quick wrong one
    /// loses most. A skip, a time-out or an answer past the limit scores 0, and never raises a rating.
    /// An answer with no time counts by its score alone. The rule has no guessing floor, since it
    /// makes guessing unprofitable. An item's own limit replaces `limit`.
    ///
    /// # Errors
    /// If `limit` is not from a millisecond to a day.
    pub fn high_speed_high_stakes(limit: Duration) -> Result<Self, Error> {
        Self::try_from(Rule::HighSpeedHighStakes { limit_seconds: limit.as_secs_f64() })
    }

    #[inline]
    pub(super) fn limit(&self) -> Option<Duration> {
        let Rule::HighSpeedHighStakes { limit_seconds } = self.0 else { return None };
        Some(Duration::from_secs_f64(limit_seconds))
    }

    #[inline]
    pub(super) fn outcome(&self, Response { answer, time_limit, .. }: &Response<'_>) -> Scoring {
        let score = answer.score().get() as f32;
        let Rule::HighSpeedHighStakes { limit_seconds } = self.0 else {
            return Scoring::Score(score);
        };
        let limit_seconds = time_limit.map_or(limit_seconds, |limit| limit.as_secs_f64());
        match answer.response_time().map(|took| 1.0 - took.as_secs_f64() / limit_seconds) {
            _ if answer.is_skipped() || answer.is_timed_out() => Scoring::Forfeit,
            Some(left) if left > 0.0 => Scoring::Stake((2.0 * score - 1.0) * left as f32),
            Some(_) => Scoring::Forfeit,
            None => Scoring::Score(score),
        }
    }
}

impl TryFrom<Rule> for Timing {
    type Error = Error;

    fn try_from(rule: Rule) -> Result<Self, Error> {
        if let Rule::HighSpeedHighStakes { limit_seconds } = rule {
            check::within("time limit in seconds", limit_seconds, 0.001, 86_400.0)?;
        }
        Ok(Self(rule))
    }
}

impl From<Timing> for Rule {
    fn from(Timing(rule): Timing) -> Self {
        rule
    }
}

// A pack holds the time limit in seconds, with 0 for fluency and -1 for times that are ignored.
flat_as! {
    Timing => f64:
        |timing| match timing.0 {
            Rule::Fluency => 0.0,
            Rule::Ignored => -1.0,
            Rule::HighSpeedHighStakes { limit_seconds } => limit_seconds,
        },
        |limit_seconds| match Self::try_from(Rule::HighSpeedHighStakes { limit_seconds }) {
            Ok(timing) => timing,
            Err(_) if limit_seconds < 0.0 => Self::ignored(),
            Err(_) => Self::fluency(),
        };
}

/// The mean and variance of the signed time left, at these log-odds.
pub(super) fn stake_moments(log_odds: f32) -> (f32, f32) {
    let size = log_odds.abs();
    // The closed forms cancel near zero.
    if size < 0.3 {
        let square = size * size;
        let mean = log_odds * (1.0 / 3.0 - square * (1.0 / 45.0 - square * (2.0 / 945.0)));
        return (mean, 1.0 / 3.0 - square * (1.0 / 15.0 - square * (2.0 / 189.0)));
    }
    let decay = exp(-2.0 * size);
    let coth = (1.0 + decay) / (1.0 - decay);
    ((coth - 1.0 / size).copysign(log_odds), 1.0 / (size * size) - (coth * coth - 1.0))
}

#[cfg(test)]
mod tests {
    use super::{exp, stake_moments};

    #[test]
    fn stake_moments_match_integrating_the_published_density() {
        for log_odds in [-6.0, -1.0, -0.29, 0.0, 0.011, 0.31, 0.85, 3.0] {
            let stakes = (0..20_000).map(|step| (f64::from(step) + 0.5) / 10_000.0 - 1.0);
            let moment = |power: fn(f64) -> f64| -> f64 {
                stakes.clone().map(|stake| power(stake) * exp(stake * log_odds)).sum()
            };
            let mean = moment(|stake| stake) / moment(|_| 1.0);
            let variance = moment(|stake| stake * stake) / moment(|_| 1.0) - mean * mean;
            let (our_mean, our_variance) = stake_moments(log_odds as f32);
            assert!((f64::from(our_mean) - mean).abs() < 1e-5);
            assert!((f64::from(our_variance) - variance).abs() < 1e-5);
        }
    }
}
