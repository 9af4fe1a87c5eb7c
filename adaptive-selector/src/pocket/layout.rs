//! The order and the range of each field in packs and saves. Any change needs a new format.

use playfit_core::Probability;
use playfit_core::internal::check::MAX_RATING;

use super::flat::{Blank, Flat, Hold, Sink, blanks, flat_as, flat_struct};
use super::learner::{Pending, Used};
use super::pack::{Census, Rules};
use crate::calibration::Adaptation;
use crate::calibration::order::OrderTest;
use crate::choice::{Progress, Repeats, Shortfall, Steering};
use crate::items::Key;
use crate::learner::{Profile, Reason};
use crate::limits;
use crate::model::effect::{Effect, MAX_MEAN, MAX_VARIANCE, MIN_VARIANCE};
use crate::model::jump::JumpTest;
use crate::model::layered::MAX_PRIOR;
use crate::model::layered::history::{DomainHistory, ItemHistory};
use crate::model::layered::population::{Cohort, Population};
use crate::model::layered::recall::{Curve, Idleness, RECALLS, Stamp};
use crate::model::layered::scale::Pivot;
use crate::model::layered::settings::{SETTINGS, Setting, Settings};
use crate::model::layered::skill::Skill;
use crate::model::layered::timing::Rule;
use crate::model::layered::tracked::{MAX_SLOPE, Tracked};
use crate::model::tuning::TARGETS;
use crate::model::units::Points;
use crate::model::{Layered, Timing};
use crate::signals::SignalRules;
use crate::signals::monitor::Monitor;
use crate::signals::pace::Pace;
use crate::storage::{Bounded, Entries, Inline, Storage};

/// In format 1 as now, the highest code stands for the default rule.
const NEXT_SITTING: u32 = u32::MAX - 1;
const RATINGS: (f64, f64) = (-MAX_RATING, MAX_RATING);
const MEANS: (f32, f32) = (-MAX_MEAN, MAX_MEAN);
const SLOPES: (f32, f32) = (-MAX_SLOPE, MAX_SLOPE);

flat_struct! {
    for Layered { priors in (0.0, MAX_PRIOR), timing }
    for Steering { target in TARGETS, gain in (0.0, 1.0), exploration }
    for Rules { repeats, adaptation, signal_rules, sitting_gap_millis }
    for Census { items, shared_effects, middle in RATINGS, spread in (0.0, MAX_RATING) }
    [S: Storage] for Population<S> {
        settings, pivot.difficulty.0 in MEANS, pivot.answers, pivot.zero.0 in MEANS, curve,
    }
    for Pace { game, noise in limits::TIME_NOISE }

    for OrderTest { evidence in limits::ORDER_EVIDENCE }

    [const I: usize, const D: usize] for Profile<Skill<Inline<I, D>>, Used> {
        skill, slowness, progress, monitor, jump, just_skipped, answers,
    }
    [const I: usize, const D: usize] for Skill<Inline<I, D>> {
        rating.0 in RATINGS, cohort, settings, lasting, form, fluency,
        across_domains.0 in MEANS, familiarity.0 in MEANS, clock, answers.0,
        attendance.last_answer, attendance.set_back_from, domains, items,
    }
    [const N: usize] for Tracked<N> { effect, mean_slopes in SLOPES, variance_slopes in SLOPES }
    for DomainHistory {
        lead, answers, share in (0.0, 1.0), idleness.at.0, idleness.days in limits::IDLE_DAYS,
    }
    for ItemHistory {
        lead, answers.0, successes.0, last_met,
        trace.at.0, trace.stability in limits::STABILITY_DAYS, trace.was_right, resets,
    }
    for Progress {
        answers, total_score in (0.0, u32::MAX.into()), last_score,
        surplus in limits::SURPLUS, experience,
    }
    for Monitor {
        streak.winning, streak.product in (0.0, 1.0),
        run.chance, run.length, run.expected_misses in (0.0, u16::MAX.into()),
        struggling in limits::SIGNAL_EVIDENCE,
        rushing.evidence in limits::SIGNAL_EVIDENCE,
        rushing.poor_results in limits::RUSHING_RESULTS, rushing.misses, rushing.noticed,
    }
    for JumpTest { ratios in limits::JUMP_RATIO }
    for Pending { key, index, answers, chance, nudge.0 in (limits::NUDGE.0.0, limits::NUDGE.1.0), reason, shortfall }
    for Key { 0 }
}

flat_as! {
    Effect => [f32; 2]: |it| [it.mean(), it.variance()], |[mean, variance]| Self::new(mean, variance);
    Curve => [Effect; RECALLS]: Self::gains, Self::of;
    // A pack has no other rule, and a pocket turn no other reason.
    Repeats => u32:
        |&it| match it { Self::After(answers) => answers, Self::NextSitting => NEXT_SITTING, _ => u32::MAX },
        |code| match code { u32::MAX => Self::WhenNeeded, NEXT_SITTING => Self::NextSitting, _ => Self::After(code) };
    Reason => u8:
        |it| match it { Self::Repeated => 1, Self::Calibrating => 2, _ => 0 },
        |code| match code { 1 => Self::Repeated, 2 => Self::Calibrating, _ => Self::NearestToAim };
    Shortfall => bool:
        |&it| it == Self::NothingHarder, |is| if is { Self::NothingHarder } else { Self::NothingEasier };
    SignalRules => bool: |&it| it == Self::Thesis, |is| if is { Self::Thesis } else { Self::Standard };
    Adaptation => u8:
        |it| match it { Self::Full => 0, Self::ItemsFrozen => 1, Self::Frozen => 2 },
        |code| match code { 0 => Self::Full, 1 => Self::ItemsFrozen, _ => Self::Frozen };
    // The time limit in seconds, or else 0 or -1.
    Timing => f64:
        |it| match it.0 {
            Rule::Fluency => 0.0,
            Rule::Ignored => -1.0,
            Rule::HighSpeedHighStakes { limit_seconds } => limit_seconds,
        },
        |limit_seconds| match Self::checked(Rule::HighSpeedHighStakes { limit_seconds }) {
            Ok(timing) => timing,
            Err(_) if limit_seconds < 0.0 => Self::ignored(),
            Err(_) => Self::fluency(),
        };
}

impl Flat for Settings {
    fn put(&self, to: &mut Sink<'_>) {
        self.means.put(to);
        self.variances.put(to);
    }

    fn take(&mut self, from: &mut &[u8]) {
        for (at, mean) in self.means.iter_mut().enumerate() {
            mean.take(from);
            mean.hold((limits::SETTING_MEANS[0][at], limits::SETTING_MEANS[1][at]));
        }
        self.variances.take(from);
        self.variances.hold((MIN_VARIANCE, MAX_VARIANCE));
    }
}

impl Flat for Cohort {
    fn put(&self, to: &mut Sink<'_>) {
        [self.start, self.spread].put(to);
    }

    fn take(&mut self, from: &mut &[u8]) {
        let ([start, spread], at) = (<[Effect; 2]>::read(from), Setting::Spread as usize);
        let mut mean = spread.mean();
        mean.hold((limits::SETTING_MEANS[0][at], limits::SETTING_MEANS[1][at]));
        *self = Self { start, spread: Effect::new(mean, spread.variance()) };
    }
}

/// A map with less room forgets what does not fit.
impl<E: Entries<Value: Blank>> Flat for Bounded<E> {
    fn put(&self, to: &mut Sink<'_>) {
        let (hand, entries) = self.parts();
        [hand, self.len() as u16].put(to);
        for (key, touched, value) in entries {
            key.put(to);
            touched.put(to);
            value.put(to);
        }
    }

    fn take(&mut self, from: &mut &[u8]) {
        let [hand, count] = Blank::read(from);
        self.reopen(hand);
        for _ in 0..count {
            self.put_back(Key::read(from), bool::read(from), Blank::read(from));
        }
    }
}

blanks! {
    Effect = Self::NONE;
    Key = Self([0; 3]);
    OrderTest = Self { evidence: 0.0 };
    Shortfall = Self::NothingEasier;
    Cohort = Self { start: Effect::NONE, spread: Effect::NONE };
    Population<Inline<1, 1>> = Self {
        settings: Settings { means: [0.0; SETTINGS], variances: [0.0; SETTINGS] },
        cohorts: Bounded::new(),
        pivot: Pivot::default(),
        curve: Curve::of([Effect::NONE; RECALLS]),
        #[cfg(all(feature = "alloc", feature = "serde"))]
        format_1: None,
    };
    ItemHistory = Self::NONE;
    DomainHistory = Self {
        lead: Tracked::new(Effect::NONE),
        answers: 0,
        share: 0.0,
        idleness: Idleness { at: Stamp(0), days: 0.0 },
    };
    Pending = Self {
        key: Key::blank(),
        index: 0,
        answers: 0,
        chance: Probability::saturating(0.0),
        nudge: Points(0.0),
        reason: Reason::NearestToAim,
        shortfall: None,
    };
    Census = Self { items: 0, shared_effects: 0, middle: 0.0, spread: 0.0 };
    Rules = Self {
        repeats: Repeats::NextSitting,
        adaptation: Adaptation::Full,
        signal_rules: SignalRules::Standard,
        sitting_gap_millis: 0,
    };
}
