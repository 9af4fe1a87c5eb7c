//! Opening format 1, which playfit 0.1 wrote. No layout in this file may change.
//!
//! There a learner's rating was an offset from their coach's class, and the two were saved apart.
//! So a migrated population keeps that class for good, and a learner is completed when they meet it.

use alloc::boxed::Box;
use alloc::vec::Vec;

use playfit_core::internal::check;
use playfit_core::internal::codec::{HeapOnly, saved_fields};
use playfit_core::{Error, Key, Logits, Points, Timestamp};
use serde::Deserialize;

use super::history::{Count, DomainHistory, ItemHistory};
use super::parameters::{Parameter, Parameters};
use super::population::{Cohort, Population};
use super::recall::{Stamp, Trace};
use super::scale::Pivot;
use super::skill::Skill;
use super::tracked::Tracked;
use super::{ItemBeliefs, Layer, Layered, LayeredItem, limits};
use crate::effect::{Effect, Sum};
use crate::interface::Format1Item;
use crate::storage::{Format1Map, Storage};
use crate::tuning::{FLUENCY_GAIN, PIVOT_ANSWERS};

/// A gain from format 1 keeps at least this share of its prior variance, so that it can be refitted.
const LEAST_VARIANCE_SHARE: f32 = 0.01;

#[derive(Clone, Debug, Deserialize)]
pub(super) struct FirstPopulation {
    /// How far learners are from their start: those without a declared rating, then those with.
    classes: [Effect; 2],
    /// How far all have moved together. It counts in full for every learner.
    class_drift: Effect,
    fluency_gain: Effect,
    /// The gains from having met an item, having solved it, and having just seen it.
    repetition_gains: [Effect; 3],
    #[serde(rename = "swing_error")]
    _swing_error: Effect,
    /// The levels and the domains are each in the order of their first items.
    levels: Vec<Effect>,
    domains: Vec<FirstDomain>,
}

#[derive(Clone, Debug, Deserialize)]
struct FirstDomain {
    difficulty: Effect,
    practice_gain: Effect,
}

#[derive(Deserialize)]
pub(super) struct FirstItem {
    /// The declared rating.
    start: f64,
    own: Effect,
}

#[derive(Deserialize)]
pub(super) struct FirstSkill {
    /// The rating that they started with.
    start: f64,
    declared: bool,
    own: Effect,
    /// The weight of the class and of fluency in their rating.
    reliance: f64,
    form: Effect,
    #[serde(rename = "swing")]
    _swing: Effect,
    fluency: Effect,
    across_domains: f64,
    familiarity: f64,
    clock: u16,
    last_answer: Option<Timestamp>,
    /// The lead and the number of answers.
    domains: Format1Map<(Effect, u8)>,
    /// The lead, the numbers of answers and of successes, and the clock at the latest.
    items: Format1Map<(Effect, u8, u8, u16)>,
}

/// What the learners of a format 1 coach were relative to.
#[derive(Clone, Debug)]
pub(super) struct Class {
    /// For learners without a declared rating, and for those with one.
    starts: [Effect; 2],
    drift: Effect,
    fluency_gain: Effect,
    /// By the first hash of each domain's name, in rising order.
    practice_gains: Vec<(u32, Effect)>,
    pivot: Logits,
    /// The population as it was read, until [`open`] has matched it with the bank.
    unopened: Option<Box<FirstPopulation>>,
}

/// The mark on a learner who was saved in format 1 and has not met their coach since.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reliance {
    is_declared: bool,
    /// The weight of their class in their rating.
    weight: f64,
}

saved_fields! {
    #[codecs(serde)]
    impl[] Reliance as tuple { is_declared, weight in limits::RATING }

    #[codecs(serde)]
    impl[] Class as struct {
        starts, drift, fluency_gain, practice_gains, pivot in limits::LOGITS;
        unopened = None,
    }
}

impl From<FirstPopulation> for Population {
    fn from(old: FirstPopulation) -> Self {
        let class = Class {
            starts: old.classes,
            drift: old.class_drift,
            fluency_gain: old.fluency_gain,
            practice_gains: Vec::new(),
            pivot: Logits(0.0),
            unopened: Some(Box::new(old)),
        };
        Self { format_1: Some(class), ..Self::default() }
    }
}

impl TryFrom<FirstItem> for LayeredItem {
    type Error = Error;

    /// [`open`] fills in what format 1 lacks.
    fn try_from(old: FirstItem) -> Result<Self, Error> {
        let (declared, error) = (check::rating(old.start)?, old.own);
        Ok(ItemBeliefs { declared, was_rated: false, error, prior_variance: error.variance() }
            .into())
    }
}

impl TryFrom<FirstSkill> for Skill {
    type Error = Error;

    /// Until the learner is [`completed`], their rating is only the one that they started with.
    fn try_from(old: FirstSkill) -> Result<Self, Error> {
        // Format 1 kept no time for an item or a domain, nor an item's latest result.
        let at = Stamp::of(old.last_answer.unwrap_or(Timestamp::ZERO));
        let domain = |(lead, answers): (Effect, u8)| DomainHistory {
            lead: Tracked::new(lead),
            answers: answers.into(),
            share: 0.0,
            practised_at: at,
            idle_days: 0.0,
        };
        let item = |(lead, answers, successes, last_met): (Effect, u8, u8, u16)| ItemHistory {
            lead: Tracked::new(lead),
            answers: Count(answers),
            successes: Count(successes),
            last_met,
            trace: Trace::new(at, successes > answers / 2),
            resets: 0,
        };
        Ok(Self {
            rating: Points(check::rating(old.start)?),
            cohort: Cohort::key(None, old.declared),
            parameters: Parameters::prior(&Layered::default()),
            lasting: Tracked::new(old.own),
            form: Tracked::new(old.form),
            fluency: old.fluency,
            across_domains: Logits(check::rating(old.across_domains as f32)?),
            familiarity: Logits(check::rating(old.familiarity as f32)?),
            clock: old.clock,
            answers: Count(0),
            last_answer: old.last_answer,
            set_back_from: None,
            domains: old.domains.open(domain)?,
            items: old.items.open(item)?,
            format_1: HeapOnly(Some(Reliance {
                is_declared: old.declared,
                weight: check::rating(old.reliance)?,
            })),
            exposure: HeapOnly(None),
        })
    }
}

/// Completes a population and its items, now that the bank is known. `middle` is its mean rating.
pub(super) fn open<S: Storage>(
    model: &Layered,
    population: &mut Population<S>,
    items: &mut [Format1Item<LayeredItem>],
    domains: &[Key],
    middle: Points,
) -> Result<(), Error> {
    let Some(mut class) = population.format_1.take() else { return Ok(()) };
    let Some(old) = class.unopened.take() else { return Ok(()) };
    check::count("saved domains", old.domains.len(), domains.len(), usize::MAX)?;
    for item in &mut *items {
        let LayeredItem { declared, error, .. } = item.state;
        item.state = LayeredItem { declared, error, ..item.fresh };
        let [level, domain] = item.groups;
        check::count("saved levels", old.levels.len(), level.map_or(0, |at| at + 1), usize::MAX)?;
        item.errors[0] = level.map_or(Effect::NONE, |at| old.levels[at]);
        item.errors[1] =
            domain.and_then(|at| old.domains.get(at)).map_or(Effect::NONE, |it| it.difficulty);
    }
    *population = Population { pivot: pivot(items), ..Population::new(model) };

    let gains = [Parameter::Met, Parameter::Solved, Parameter::Fresh].into_iter();
    for (parameter, old) in
        gains.zip(old.repetition_gains).chain([(Parameter::Fluency, old.fluency_gain)])
    {
        let variance = old
            .variance()
            .max(LEAST_VARIANCE_SHARE * population.parameters.get(parameter).variance());
        population.parameters.set(parameter, Effect::new(old.mean(), variance));
    }
    let prior = Cohort::within(&population.parameters);
    for (declared, base) in [(false, middle), (true, Points(0.0))] {
        let start = class.starts[usize::from(declared)];
        let offset = start.mean() + class.drift.mean();
        if offset != 0.0 {
            let start = Effect::new(base.logits().0 + offset, start.variance());
            population.cohorts.set(Cohort::key(None, declared), Cohort { start, ..prior });
        }
    }
    class.practice_gains =
        domains.iter().zip(&old.domains).map(|(key, old)| (key.0[0], old.practice_gain)).collect();
    class.practice_gains.sort_by_key(|&(hash, _)| hash);
    class.pivot = population.pivot.difficulty;
    population.format_1 = Some(class);
    Ok(())
}

/// The mean difficulty over all answers so far, about which format 1 stretched its scale.
fn pivot(items: &[Format1Item<LayeredItem>]) -> Pivot {
    let (mut total, mut answers) = (0.0, 0.0);
    for item in items {
        let [level, domain] = item.errors.map(Effect::mean);
        let difficulty =
            item.state.declared.logits() + Logits(level + domain + item.state.error.mean());
        total += f64::from(difficulty.0) * f64::from(item.answers);
        answers += f64::from(item.answers);
    }
    let difficulty = Logits((total / f64::max(answers, 1.0)) as f32);
    Pivot { difficulty, answers: answers.min(PIVOT_ANSWERS.into()) as u16, zero: Logits(0.0) }
}

/// The skill as it stood under the format 1 coach. Any other coach knows no class, and gives a wide
/// deviation to allow for that.
#[cold]
pub(super) fn completed<S: Storage>(
    model: &Layered,
    class: Option<&Class>,
    old: &Skill<S>,
    Reliance { is_declared: declared, weight }: Reliance,
    answers: u32,
) -> Skill<S> {
    let (start, weight) = (old.rating.logits(), weight as f32);
    let (offset, gain, drift) = match class {
        Some(class) => (
            class.starts[usize::from(declared)],
            class.fluency_gain,
            Effect::new(class.drift.mean(), 0.0),
        ),
        None => {
            let unknown = model.prior_effect(Layer::Class);
            (unknown, Effect::new(FLUENCY_GAIN.0, 1.0), unknown)
        }
    };
    let sum = Sum { mean: start.0, variance: 0.0 }
        .plus(1.0, old.lasting.effect)
        .plus(weight, offset)
        .plus(weight * old.fluency.mean(), gain)
        .plus(1.0, drift);

    let rating = (Logits(sum.mean) + old.across_domains).points().0;
    let mut skill = Skill {
        rating: Points(check::clamped(rating, -check::MAX_RATING, check::MAX_RATING)),
        parameters: Parameters::prior(model),
        lasting: Tracked::new(Effect::new(sum.mean, sum.variance)),
        answers: Count::of(answers),
        format_1: HeapOnly(None),
        ..old.clone()
    };
    if !declared {
        let doubt = skill.parameters.get(Parameter::Start).variance();
        skill.parameters.set(Parameter::Start, Effect::new(start.0, doubt));
    }
    let Some(class) = class else { return skill };
    // Their rating includes the old scale's stretch, so it must follow when that is corrected.
    let lever = (skill.rating.logits() - class.pivot).0 * (1.0 - weight.clamp(0.0, 1.0));
    skill.lasting.mean_slopes[Parameter::Stretch as usize] = lever;
    skill.lasting = skill.lasting.tidied();
    for (key, domain) in skill.domains.iter_mut() {
        let found = class.practice_gains.binary_search_by_key(&key.0[0], |&(hash, _)| hash);
        let gain = found.map_or(Effect::NONE, |at| class.practice_gains[at].1);
        let sum = Sum::default()
            .plus(1.0, domain.lead.effect)
            .plus(Count::of(domain.answers).log_weight(), gain);
        domain.lead.effect = Effect::new(sum.mean, sum.variance);
    }
    skill
}
