use playfit_core::internal::check::clamped;
use playfit_core::internal::codec::flat::flat_as;
use playfit_core::internal::codec::saved_fields;
use playfit_core::internal::math::ln;
use playfit_core::{Probability, Score, Signal};

use super::Streak;
use crate::tuning::*;

/// The ranges that loading accepts. Released saves rely on them, so they may only grow.
const SAVED_EVIDENCE: (f64, f64) = (0.0, 7.0);
const SAVED_RESULTS: (f64, f64) = (-3.0, 3.0);
const _: () = assert!(SIGNAL_CEILING <= SAVED_EVIDENCE.1 && RUSHING_RESULTS <= SAVED_RESULTS.1);

/// Which rules raise [`Signal`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum SignalRules {
    /// Praise once or twice in thirty answers; struggling and rushing by cumulative-sum tests
    /// that seldom raise a false alarm.
    #[default]
    Standard,
    /// [`Streak::thesis`]: praise and struggling by the product of chances, and no rushing.
    Thesis,
}

flat_as! {
    SignalRules => bool:
        |&rules| rules == Self::Thesis,
        |is_thesis| if is_thesis { Self::Thesis } else { Self::Standard };
}

/// What one answer offers the monitor.
#[derive(Clone, Copy, Debug)]
pub struct Performance {
    /// The credit earned.
    pub score: Score,
    /// The chance of a right answer, as predicted before it.
    pub chance: Probability,
    /// The chance that a blind guess is right.
    pub guess_floor: f64,
    /// The log-likelihood ratio of rushing against normal effort, from the time alone.
    pub haste: Option<f64>,
}

/// One learner's running evidence for each signal, within a sitting.
#[derive(Clone, Debug)]
pub struct Monitor {
    streak: Streak,
    run: GoodRun,
    struggling: f64,
    rushing: HastyRun,
}

#[derive(Clone, Debug)]
struct GoodRun {
    chance: Probability,
    length: u16,
    expected_misses: f64,
}

impl GoodRun {
    fn new() -> Self {
        Self { chance: Probability::saturating(1.0), length: 0, expected_misses: 0.0 }
    }
}

#[derive(Clone, Debug, Default)]
struct HastyRun {
    evidence: f64,
    /// The part of the evidence that comes from results. Speed with good results is fluency, and not
    /// rushing.
    poor_results: f64,
    misses: u8,
    noticed: bool,
}

saved_fields! {
    #[codecs(pocket, serde)]
    impl[] Monitor as struct { streak, run, struggling in SAVED_EVIDENCE, rushing }

    #[codecs(pocket, serde)]
    impl[] GoodRun as struct { chance, length, expected_misses in (0.0, f64::from(*length)) }

    #[codecs(pocket, serde)]
    impl[] HastyRun as struct {
        evidence in SAVED_EVIDENCE, poor_results in SAVED_RESULTS, misses, noticed,
    }
}

impl Default for Monitor {
    #[inline]
    fn default() -> Self {
        Self {
            streak: Streak::thesis(),
            run: GoodRun::new(),
            struggling: 0.0,
            rushing: HastyRun::default(),
        }
    }
}

impl Monitor {
    /// Counts an answer. `deviation` is the learner's from before it, which only the thesis's rules need.
    #[inline]
    pub fn record(
        &mut self,
        rules: SignalRules,
        answer: &Performance,
        deviation: Option<f64>,
    ) -> Option<Signal> {
        if rules == SignalRules::Thesis {
            return self.streak.record(answer.score, answer.chance, deviation);
        }
        if self.is_rushing(answer) {
            (self.run, self.struggling) = (GoodRun::new(), 0.0);
            return Some(Signal::Rushing);
        }
        let struggling = self.is_struggling(answer).then_some(Signal::Struggling);
        self.earns_praise(answer).then_some(Signal::Praise).or(struggling)
    }

    fn earns_praise(&mut self, answer: &Performance) -> bool {
        let run = &mut self.run;
        if answer.score <= Score::DRAW || run.length == u16::MAX {
            *run = GoodRun::new();
            return false;
        }
        run.chance = Probability::saturating(run.chance.get() * answer.chance.get());
        run.length += 1;
        run.expected_misses += answer.chance.complement().get();
        // If runs are praised once their chance falls under T, then at a miss rate q praise comes T q /
        // (1 - T) times per answer. This threshold is the T that gives `PRAISE_RATE`.
        let miss_rate = run.expected_misses / f64::from(run.length);
        let earned = run.length > 1 && run.chance.get() < PRAISE_RATE / (PRAISE_RATE + miss_rate);
        if earned {
            *run = GoodRun::new();
        }
        earned
    }

    fn is_struggling(&mut self, answer: &Performance) -> bool {
        let chance = answer.chance.get().min(SUREST_SUCCESS);
        let miss_ratio = 1.0 / (1.0 - chance + chance / COLLAPSE);
        let weight = ln(miss_ratio) - answer.score.get() * LN_COLLAPSE;
        self.struggling = (self.struggling + weight).max(0.0);
        let alarm = self.struggling > STRUGGLING_ALARM
            && weight > 0.0
            && answer.haste.is_none_or(|haste| haste < HASTY);
        self.struggling = if alarm { 0.0 } else { self.struggling.min(SIGNAL_CEILING) };
        alarm
    }

    fn is_rushing(&mut self, answer: &Performance) -> bool {
        let run = &mut self.rushing;
        let Some(haste) = answer.haste.filter(|haste| haste.is_finite()) else { return false };
        if haste < 0.0 && run.evidence == 0.0 {
            return false;
        }
        let careless = clamped(answer.guess_floor, CARELESS_SUCCESS, 0.5);
        let usual = answer.chance.get().clamp(careless + LEAST_GAIN_FROM_EFFORT, SUREST_SUCCESS);
        let score = answer.score.get();
        let results =
            score * ln(careless / usual) + (1.0 - score) * ln((1.0 - careless) / (1.0 - usual));
        run.evidence = (run.evidence + haste + results).min(SIGNAL_CEILING);
        if run.evidence <= 0.0 {
            *run = HastyRun::default();
            return false;
        }
        run.poor_results = (run.poor_results + results).clamp(-RUSHING_RESULTS, RUSHING_RESULTS);
        run.misses = run.misses.saturating_add(u8::from(score < 0.5));
        run.noticed |= run.evidence > RUSHING_ALARM && run.misses >= 2 && run.poor_results > 0.0;
        // Lucky guesses do not end it, but a long run of quick right answers does.
        run.noticed &= run.poor_results > -RUSHING_RESULTS;
        run.noticed && haste > 0.0
    }
}
