//! A model of response times, by which a coach notices pauses, rapid guesses and rushing.
//!
//! The logarithm of a time in seconds is Gaussian. Its mean is the sum of four slownesses: that of the
//! game, of the item's group, of the item, and of the learner. This is van der Linden's (2006) lognormal
//! model, updated one answer at a time.

use playfit_core::internal::codec::saved_fields;
use playfit_core::internal::math::{clamp, ln, sqrt};

use crate::answer::Answer;
use crate::effect::{Effect, Innovation, Sum};
use crate::tuning::*;

/// The prior slowness of an item, and of a group of items.
pub const NEW_ITEM: Effect = Effect::in_range(0.0, ITEM_SLOWNESS * ITEM_SLOWNESS);
/// The prior slowness of a learner.
pub const NEW_LEARNER: Effect = Effect::in_range(0.0, LEARNER_SLOWNESS * LEARNER_SLOWNESS);

/// The variances of noise that loading accepts. Released saves rely on this range, so it may only grow.
const SAVED_NOISE: (f32, f32) = (0.0625, 1.0);
const _: () = assert!(TIME_NOISE_LIMITS.0 >= SAVED_NOISE.0 && TIME_NOISE_LIMITS.1 <= SAVED_NOISE.1);

/// What all learners share: how slow the game is, and how much times vary.
#[derive(Clone, Debug)]
pub struct Pace {
    game: Effect,
    /// The variance of ln t about its expectation.
    noise: f32,
}

saved_fields! {
    #[codecs(pocket, tagged)]
    impl[] Pace as struct {
        game,
        #[before(3, f64, |noise| noise as f32)]
        noise in SAVED_NOISE,
    }

    #[codecs(serde)]
    impl[] TimeLesson as tuple { log_time, teaches_game, teaches_item }
}

/// One response time, against what was expected.
#[derive(Debug)]
pub struct Timed {
    log_time: f32,
    /// ln(time / expected time) for this learner, and its variance.
    excess: f32,
    variance: f32,
    /// ln(expected time / time) for a typical learner, once that is known.
    quickness: Option<f32>,
    is_pause: bool,
    /// Whether it was too quick for any person.
    is_instant: bool,
}

/// What one response time says about the game and the item.
#[derive(Clone, Copy, Debug)]
pub struct TimeLesson {
    /// ln t, less the learner's own slowness.
    log_time: Effect,
    teaches_game: bool,
    teaches_item: bool,
}

/// The innovation of a time. An outlier is clamped first, so that it cannot move an estimate far.
fn innovation(excess: f32, variance: f32) -> Innovation {
    let limit = TIME_OUTLIER * sqrt(variance);
    Innovation { gradient: clamp(excess, -limit, limit) / variance, information: 1.0 / variance }
}

impl Default for Pace {
    fn default() -> Self {
        Self { game: Effect::new(USUAL_LOG_TIME, GAME_SLOWNESS * GAME_SLOWNESS), noise: TIME_NOISE }
    }
}

impl Pace {
    #[inline]
    fn typical(&self, [group, item]: [Effect; 2]) -> Sum {
        Sum::default().plus(1.0, self.game).plus(1.0, group).plus(1.0, item)
    }

    /// Compares an answer's time with the one expected, given the slowness of the item's group, of the
    /// item and of the learner. It is `None` if the answer has no time, or timed out.
    #[inline]
    pub fn read(&self, answer: &Answer, item: [Effect; 2], learner: Effect) -> Option<Timed> {
        let seconds = answer.response_time().filter(|_| !answer.is_timed_out())?.as_secs_f32();
        let is_known = self.game.variance() < KNOWN_PACE;
        // A game that has only ever given zeros does not measure times.
        if seconds == 0.0 && !is_known {
            return None;
        }
        let (log_time, typical) = (ln(seconds.max(0.01)), self.typical(item));
        let expected = typical.plus(1.0, learner);
        let excess = log_time - expected.mean;
        Some(Timed {
            log_time,
            excess,
            variance: expected.variance + self.noise,
            quickness: is_known.then_some(typical.mean - log_time),
            is_pause: excess >= if is_known { PAUSE } else { PAUSE_AT_FIRST },
            is_instant: seconds < REACTION_SECONDS,
        })
    }

    /// Learns from a time. `slowness` is that of the item's group and that of the item.
    #[inline]
    pub fn absorb(&mut self, lesson: &TimeLesson, slowness: &mut [Effect; 2]) {
        let expected = self.typical(*slowness).plus(-1.0, lesson.log_time);
        let variance = expected.variance + self.noise;
        let innovation = innovation(-expected.mean, variance);
        let teach = |effect: &mut Effect, prior: f32| {
            effect.learn(1.0, innovation);
            *effect = effect.widened(SHARED_SLOWNESS_DRIFT * SHARED_SLOWNESS_DRIFT, prior * prior);
        };
        if lesson.teaches_game {
            teach(&mut self.game, GAME_SLOWNESS);
        }
        if lesson.teaches_item {
            slowness.iter_mut().for_each(|effect| teach(effect, ITEM_SLOWNESS));
            let misfit = innovation.gradient * innovation.gradient * variance - 1.0;
            let (least, most) = TIME_NOISE_LIMITS;
            self.noise = clamp(self.noise * (1.0 + TIME_NOISE_STEP * misfit), least, most);
        }
    }
}

impl Timed {
    /// The haste: the log-likelihood ratio of rushing against normal effort. A time that is shorter
    /// than a typical rushed one counts as that one would. It is `None` after a pause, and until the
    /// game's slowness is known, since one slow first answer would make all the next ones look rushed.
    #[inline]
    pub fn haste(&self) -> Option<f64> {
        let short_of_rushed = (self.excess - RUSHED).max(0.0) / RUSHED_SPREAD;
        let under_usual = self.excess.min(0.0);
        let ratio = under_usual * under_usual / self.variance - short_of_rushed * short_of_rushed;
        let is_telling = self.is_instant || self.quickness().is_some();
        is_telling.then(|| clamp(0.5 * ratio, HASTE_LIMITS.0, HASTE_LIMITS.1).into())
    }

    /// ln(a typical learner's time / this time), clamped. It is `None` after a pause, or until the
    /// game's slowness is known.
    #[inline]
    pub fn quickness(&self) -> Option<f32> {
        let quickness = self.quickness.filter(|_| !self.is_pause)?;
        Some(clamp(quickness, -MAX_QUICKNESS, MAX_QUICKNESS))
    }

    /// Whether the answer came too quickly to have been thought about.
    #[inline]
    pub fn is_rapid_guess(&self) -> bool {
        let is_outlier = self.excess * self.excess > TIME_OUTLIER * TIME_OUTLIER * self.variance;
        self.is_rapid_for_anyone() || (self.excess < RAPID_FOR_LEARNER && is_outlier)
    }

    #[inline]
    fn is_rapid_for_anyone(&self) -> bool {
        self.is_instant || self.quickness.is_some_and(|quickness| -quickness < RAPID_FOR_ANYONE)
    }

    /// Learns the learner's own slowness, and says what others can learn.
    ///
    /// A pause or a rapid guess teaches nothing about the item. It does teach the game's slowness early
    /// in a sitting, because if everyone's times are outliers, that estimate must be wrong.
    #[inline]
    pub fn observe(&self, learner: &mut Effect, answers_in_sitting: u32) -> Option<TimeLesson> {
        let lesson = TimeLesson {
            log_time: Effect::new(self.log_time - learner.mean(), learner.variance()),
            teaches_game: answers_in_sitting < PACE_SETTING_ANSWERS && !self.is_instant,
            teaches_item: !self.is_pause && !self.is_rapid_guess(),
        };
        if !self.is_pause && !self.is_rapid_for_anyone() {
            learner.learn(1.0, innovation(self.excess, self.variance));
            let drift = LEARNER_SLOWNESS_DRIFT * LEARNER_SLOWNESS_DRIFT;
            *learner = learner.widened(drift, LEARNER_SLOWNESS * LEARNER_SLOWNESS);
        }
        (lesson.teaches_game || lesson.teaches_item).then_some(lesson)
    }
}
