//! Estimates three properties of a game from its matches: how well ratings predict results, what a
//! larger team is worth, and how often teams tie.

use core::f64::consts::LN_2;

use playfit_core::internal::check::clamped;
use playfit_core::internal::math::logistic;

use crate::evidence::bits_per_point;

/// For each estimated parameter: the lower and the upper limit of its mean, and its prior variance.
const RELIABILITY: (f64, f64, f64) = (0.0, 3.0, 0.3 * 0.3);
const SIZE_POINTS: (f64, f64, f64) = (-3000.0, 3000.0, 300.0 * 300.0);
/// The process noise of one match, as a share of the prior variance. The parameters drift because
/// ratings predict better as the players' deviations shrink.
const DRIFT: f64 = 2e-4;
/// Ties are counted over about this many matches.
const TIE_MEMORY: f64 = 2000.0;

/// The differences between two teams, as the first minus the second.
pub(super) struct Matchup {
    /// The difference of the ratings in points, including any advantage.
    pub lead: f64,
    pub variance: f64,
    pub log_size_ratio: f64,
    /// One against one, with nobody else in the match.
    pub is_duel: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Game {
    /// How much of a lead shows in results: 1 as ratings expect, and 0 in a game of luck.
    reliability: Unknown,
    /// The points that a team gains by being e times as large.
    size_points: Unknown,
    /// Decaying sums of the ties, and of [`tie_shape`] over the same matches. Their ratio scales the
    /// chance of a tie.
    ties: (f64, f64),
}

/// The sums that one match adds to the estimates.
#[derive(Default)]
pub(super) struct Lesson {
    /// The slope and the curvature of the log-likelihood, for `reliability` and then for `size_points`.
    evidence: [[f64; 2]; 2],
    ties: (f64, f64),
}

#[derive(Clone, Copy, Debug)]
struct Unknown {
    mean: f64,
    variance: f64,
}

impl Unknown {
    /// One Kalman step, from the slope and the curvature of the log-likelihood.
    #[inline]
    fn learn(
        &mut self,
        [surprise, information]: [f64; 2],
        (lowest, highest, first): (f64, f64, f64),
    ) {
        if information > 0.0 {
            let variance = (self.variance + DRIFT * first).min(first);
            self.variance = variance / (1.0 + variance * information);
            self.mean = clamped(self.mean + self.variance * surprise, lowest, highest);
        }
    }
}

impl Matchup {
    /// The log-odds that one point of lead is worth, given both teams' variances: Glickman's q g(RD).
    #[inline]
    pub fn slope(&self) -> f64 {
        bits_per_point(self.variance) * LN_2
    }
}

impl Game {
    pub const NEW: Self = Self {
        reliability: Unknown { mean: 1.0, variance: RELIABILITY.2 },
        size_points: Unknown { mean: 250.0, variance: SIZE_POINTS.2 },
        ties: (0.0, 1.0),
    };

    /// The lead that rating updates use. It counts the sizes of the teams, but not the reliability.
    #[inline]
    pub fn lead(&self, matchup: &Matchup) -> f64 {
        self.strength(matchup.lead, matchup.log_size_ratio)
    }

    #[inline]
    pub fn strength(&self, rating: f64, log_size: f64) -> f64 {
        rating + self.size_points.mean * log_size
    }

    pub fn reliability(&self, matchup: &Matchup) -> f64 {
        if matchup.is_duel { 1.0 } else { self.reliability.mean }
    }

    /// The lead that forecasts use, in which the difference of the ratings is scaled by the reliability.
    #[inline]
    pub fn shown_lead(&self, matchup: &Matchup) -> f64 {
        self.strength(self.reliability(matchup) * matchup.lead, matchup.log_size_ratio)
    }

    #[inline]
    pub fn expected_score(&self, matchup: &Matchup) -> f64 {
        logistic(matchup.slope() * self.shown_lead(matchup))
    }

    /// Uneven teams tie less often, and never so often that a win or a loss has a chance below 0.
    pub fn tie_chance(&self, expected: f64) -> f64 {
        (tie_shape(expected) * self.ties.0 / self.ties.1).min(2.0 * expected.min(1.0 - expected))
    }

    /// Adds what the result between two teams says to a match's lesson.
    #[inline]
    pub fn note(&self, matchup: &Matchup, score: f64, share: f64, lesson: &mut Lesson) {
        let slope = matchup.slope();
        let expected = logistic(slope * self.shown_lead(matchup));
        let leads = [if matchup.is_duel { 0.0 } else { matchup.lead }, matchup.log_size_ratio];
        for (evidence, lead) in lesson.evidence.iter_mut().zip(leads) {
            let weight = slope * lead;
            evidence[0] += share * weight * (score - expected);
            evidence[1] += share * weight * weight * expected * (1.0 - expected);
        }
        lesson.ties.0 += share * f64::from(score == 0.5);
        lesson.ties.1 += share * tie_shape(expected);
    }

    #[inline]
    pub fn learn(&mut self, Lesson { evidence: [reliability, size], ties }: Lesson) {
        self.reliability.learn(reliability, RELIABILITY);
        self.size_points.learn(size, SIZE_POINTS);
        // Adding and taking away 1 keeps a count from turning subnormal.
        let faded = |count: f64| (count * (1.0 - 1.0 / TIE_MEMORY) + 1.0) - 1.0;
        self.ties = (faded(self.ties.0) + ties.0, faded(self.ties.1).max(1.0) + ties.1);
    }
}

/// The chance of a tie is taken to be in proportion to this.
#[inline]
fn tie_shape(expected: f64) -> f64 {
    2.0 * expected * (1.0 - expected)
}

#[cfg(feature = "serde")]
impl Game {
    pub fn save(&self) -> [(f64, f64); 3] {
        let pair = |unknown: Unknown| (unknown.mean, unknown.variance);
        [pair(self.reliability), pair(self.size_points), self.ties]
    }

    pub fn load([reliability, size, ties]: [(f64, f64); 3]) -> Result<Self, crate::Error> {
        use playfit_core::internal::check::within;
        /// The limit of every saved number. Released saves rely on it, so it may only grow.
        const MAX_SAVED: f64 = 1e9;
        let unknown =
            |name, (mean, variance): (f64, f64), (lowest, highest, first): (f64, f64, f64)| {
                let variance = within("a variance", variance, 0.0, MAX_SAVED)?.min(first);
                within(name, mean, -MAX_SAVED, MAX_SAVED)
                    .map(|mean| Unknown { mean: mean.clamp(lowest, highest), variance })
            };
        Ok(Self {
            reliability: unknown("the ratings' reliability", reliability, RELIABILITY)?,
            size_points: unknown("the worth of a larger team", size, SIZE_POINTS)?,
            ties: (
                within("ties", ties.0, 0.0, MAX_SAVED)?,
                within("possible ties", ties.1, 1.0, MAX_SAVED)?,
            ),
        })
    }
}
