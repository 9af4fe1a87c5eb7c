//! Opening format 1.
//!
//! There a learner's rating was an offset from their coach's class, and the two were saved apart.
//! So a migrated coach keeps that class for good, and a learner is completed when they meet it.

use alloc::borrow::Cow;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use playfit_core::internal::check;
use playfit_core::{RatingSystem, Timestamp};

use super::{Saved, from_v2, plain, v1, v2};
use crate::calibration::{Calibration, EffectId};
use crate::choice::Policy;
use crate::choice::index::Index;
use crate::coach::Coach;
use crate::error::Error;
use crate::items::Key;
use crate::model::effect::{Effect, Sum};
use crate::model::jump::JumpTest;
use crate::model::layered::history::Count;
use crate::model::layered::item::ItemState;
use crate::model::layered::population::{Cohort, Population};
use crate::model::layered::recall::Stamp;
use crate::model::layered::scale::Pivot;
use crate::model::layered::settings::{Setting, Settings};
use crate::model::layered::skill::Skill;
use crate::model::layered::tracked::Tracked;
use crate::model::rating_system::RatedItem;
use crate::model::tuning::{FIRST_STABILITY_DAYS, FLUENCY_GAIN, PIVOT_ANSWERS};
use crate::model::units::{Logits, Points};
use crate::model::{Layer, Layered, LearnerModel};
use crate::signals::pace::Pace;
use crate::storage::Storage;

/// A gain from format 1 keeps at least this share of its prior variance, so that it can be refitted.
const LEAST_DOUBT: f32 = 0.01;

/// A model's parts in format 1.
pub trait Format1: LearnerModel<Skill: Saved> + Sized {
    type SharedV1;
    type ItemV1;
    type SkillV1;

    fn skill(old: Self::SkillV1, answers: u32) -> <Self::Skill as Saved>::Wire;

    /// `fresh` is the item before any answer.
    fn item(old: Self::ItemV1, fresh: &Self::Item) -> Result<Self::Item, Error>;

    /// The `calibration` already has its items.
    fn shared<P>(
        old: Self::SharedV1,
        coach: &Coach<Self, P>,
        calibration: &mut Calibration<Self>,
    ) -> Result<(), Error>;
}

fn with_long_keys<V, W>(
    old: v1::Recent<v1::Key, V>,
    value: impl Fn(V) -> W,
) -> v1::Recent<plain::Key, W> {
    let entry = |(key, touched, old)| (Key::short(key).0, touched, value(old));
    (old.0, old.1.into_iter().map(entry).collect())
}

pub(super) fn bank(old: v1::Bank) -> v2::Bank {
    let item = |v1::Item { id, domain, declared, deviation, choices }| {
        let domains = domain.into_iter().collect();
        v2::Item {
            id,
            domains,
            declared,
            deviation,
            choices,
            time_limit_millis: None,
            is_template: false,
        }
    };
    v2::Bank { items: old.items.into_iter().map(item).collect(), level_range: old.level_range }
}

pub(super) fn learner<M: Format1, L>(
    old: v1::Learner<M::SkillV1>,
) -> v2::Learner<<M::Skill as Saved>::Wire, L> {
    let pending = old.pending.map(|turn| v2::OpenTurn {
        turn,
        goal: v2::Goal::Policy,
        nudge: 0.0,
        given: old.last_played.unwrap_or(Timestamp::ZERO),
        is_on_worksheet: false,
    });
    v2::Learner {
        profile: v2::Profile {
            skill: M::skill(old.skill, old.answers),
            slowness: old.slowness,
            progress: old.progress,
            monitor: old.monitor,
            jump: JumpTest::QUIET.save(),
            just_skipped: old.just_skipped,
            answers: old.answers,
            usage: v2::Usage {
                tests: (0, Vec::new()),
                used: with_long_keys(old.used, |answers| answers),
                seen: (0, Vec::new()),
            },
        },
        open: pending.into_iter().collect(),
        // A turn's id was the count of answers before it.
        next_turn: old.answers.wrapping_add(1),
        last_played: old.last_played,
        shown: None,
        latest: None,
    }
}

pub(super) fn coach<M: Format1, P: Policy>(
    old: v1::Coach<M, P, M::SharedV1, M::ItemV1>,
) -> Result<Coach<M, P>, Error> {
    let mut coach = Coach::from_parts(old.bank, old.model, old.policy);
    let mut calibration = Calibration {
        population: coach.calibration.population.clone(),
        pace: Pace::load(old.pace)?,
        effects: coach.calibration.effects.clone(),
        items: coach.calibration.items.clone(),
        ..coach.calibration
    };
    calibration.intake.has_seen_play = old.items.iter().any(|item| item.answers > 0);
    check::count("saved items", old.items.len(), coach.bank.len(), coach.bank.len())?;
    let ranks: Vec<_> = old.items.iter().map(|item| item.spot).collect();
    for (record, item) in calibration.items.iter_mut().zip(old.items) {
        record.state = M::item(item.state, &record.state)?;
        (record.slowness, record.answers) = (Effect::load(item.slowness)?, item.answers);
    }
    let groups = &coach.index.groups;
    check::count("saved shelves", old.shelf_slowness.len(), groups.len(), groups.len())?;
    for (group, slowness) in groups.iter().zip(old.shelf_slowness) {
        calibration.set_effect(group.slowness, Effect::load(slowness)?);
    }
    M::shared(old.shared, &coach, &mut calibration)?;
    let options = v2::Options { general: from_v2::options(old.settings), ..coach.options.save() };
    coach.resume(&calibration, &ranks, options)?;
    Ok(coach)
}

impl<S: RatingSystem> Format1 for S {
    type SharedV1 = ();
    type ItemV1 = v1::RatedItem<S::Rating>;
    type SkillV1 = v1::RatedSkill<v1::Key, S::Rating>;

    fn skill(old: Self::SkillV1, _: u32) -> v1::RatedSkill<plain::Key, S::Rating> {
        v1::RatedSkill { overall: old.overall, domains: with_long_keys(old.domains, |side| side) }
    }

    fn item(old: Self::ItemV1, _: &Self::Item) -> Result<Self::Item, Error> {
        RatedItem::load(old)
    }

    fn shared<P>((): (), _: &Coach<S, P>, _: &mut Calibration<S>) -> Result<(), Error> {
        Ok(())
    }
}

/// What the learners of a format 1 coach were relative to.
#[derive(Clone, Debug)]
pub(crate) struct Class {
    /// For learners without a declared rating, and for those with one.
    pub(super) starts: [Effect; 2],
    pub(super) drift: Effect,
    pub(super) fluency_gain: Effect,
    pub(super) practice_gains: BTreeMap<v1::Key, Effect>,
    pub(super) pivot: Logits,
}

/// How a learner from format 1 depends on their class. Until they are [`opened`], their rating is
/// only the one that they started with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reliance {
    pub(super) declared: bool,
    pub(super) weight: f64,
}

impl Format1 for Layered {
    type SharedV1 = v1::LayeredShared;
    type ItemV1 = v1::LayeredItem;
    type SkillV1 = v1::LayeredSkill;

    fn skill(old: v1::LayeredSkill, answers: u32) -> v2::LayeredSkill {
        fn untracked<const N: usize>(effect: plain::Effect) -> plain::Tracked<N> {
            (effect, [0.0; N], [0.0; N])
        }
        let Settings { means, variances } = Settings::prior(&Self::default());
        // Format 1 kept no time for an item or a domain, nor an item's latest result.
        let Stamp(at) = Stamp::of(old.last_answer.unwrap_or(Timestamp::ZERO));
        v2::LayeredSkill {
            rating: old.start,
            cohort: Cohort::key(None, old.declared).0,
            settings: (means, variances),
            lasting: untracked(old.own),
            form: untracked(old.form),
            fluency: old.fluency,
            across_domains: old.across_domains as f32,
            familiarity: old.familiarity as f32,
            clock: old.clock,
            answers: answers.try_into().unwrap_or(u8::MAX),
            last_answer: old.last_answer,
            set_back_from: None,
            domains: with_long_keys(old.domains, |(lead, answers)| {
                (untracked(lead), answers.into(), 0.0, at, 0.0)
            }),
            items: with_long_keys(old.items, |(lead, answers, successes, met)| {
                let trace = (at, FIRST_STABILITY_DAYS, successes > answers / 2);
                (untracked(lead), answers, successes, met, trace, 0)
            }),
            format_1: Some((old.declared, old.reliance)),
        }
    }

    fn item(old: v1::LayeredItem, fresh: &ItemState) -> Result<ItemState, Error> {
        let declared = Points(check::rating(old.start)?);
        Ok(ItemState { declared, error: Effect::load(old.own)?, ..*fresh })
    }

    fn shared<P>(
        old: v1::LayeredShared,
        coach: &Coach<Self, P>,
        calibration: &mut Calibration<Self>,
    ) -> Result<(), Error> {
        let domains: Vec<Key> =
            coach.index.domains.iter().filter_map(|domain| domain.key).collect();
        check::count("saved domains", old.domains.len(), domains.len(), usize::MAX)?;
        group_errors(&old, &domains, &coach.index, calibration)?;
        let pivot = pivot(calibration);
        let gains =
            domains.iter().zip(&old.domains).map(|(key, old)| (key.0[0], old.practice_gain));
        let class = Class::load(v2::Format1Class {
            starts: old.classes,
            drift: old.class_drift,
            fluency_gain: old.fluency_gain,
            practice_gains: gains.collect(),
            pivot: pivot.difficulty.0,
        })?;

        let population = &mut calibration.population;
        let gains = [Setting::Met, Setting::Solved, Setting::Fresh].into_iter();
        for (setting, old) in
            gains.zip(old.repetition_gains).chain([(Setting::Fluency, old.fluency_gain)])
        {
            let (old, prior) = (Effect::load(old)?, population.settings.get(setting));
            let variance = old.variance().max(LEAST_DOUBT * prior.variance());
            population.settings.set(setting, Effect::new(old.mean(), variance));
        }
        let prior = Cohort::within(&population.settings);
        for (declared, base) in [(false, coach.bank.middle()), (true, 0.0)] {
            let start = class.starts[usize::from(declared)];
            let offset = start.mean() + class.drift.mean();
            if offset != 0.0 {
                let start = Effect::new(Points(base).logits().0 + offset, start.variance());
                population.cohorts.set(Cohort::key(None, declared), Cohort { start, ..prior });
            }
        }
        (population.pivot, population.format_1) = (pivot, Some(class));
        Ok(())
    }
}

fn group_errors(
    old: &v1::LayeredShared,
    domains: &[Key],
    index: &Index,
    calibration: &mut Calibration,
) -> Result<(), Error> {
    let by_domain: BTreeMap<_, _> = domains.iter().zip(&old.domains).collect();
    let mut levels = BTreeSet::new();
    for group in &index.groups {
        let [level, domain, _] = group.errors;
        if level != EffectId::NONE && levels.insert(level.0) {
            check::count("saved levels", old.levels.len(), levels.len(), usize::MAX)?;
            calibration.set_effect(level, Effect::load(old.levels[levels.len() - 1])?);
        }
        if let Some(key) = index.topics[group.topic as usize].keys.first() {
            calibration.set_effect(domain, Effect::load(by_domain[key].difficulty)?);
        }
    }
    Ok(())
}

/// The mean difficulty over all answers so far, about which format 1 stretched its scale.
fn pivot(calibration: &Calibration) -> Pivot {
    let (mut total, mut answers) = (0.0, 0.0);
    for item in &calibration.items {
        let [level, domain, _] = item.errors.map(|id| calibration.effect(id).mean());
        let difficulty =
            item.state.declared.logits() + Logits(level + domain + item.state.error.mean());
        total += f64::from(difficulty.0) * f64::from(item.answers);
        answers += f64::from(item.answers);
    }
    let difficulty = Logits((total / f64::max(answers, 1.0)) as f32);
    Pivot { difficulty, answers: answers.min(PIVOT_ANSWERS.into()) as u16, zero: Logits(0.0) }
}

/// The skill as it stood under the format 1 coach. Any other coach knows no class, and admits it in
/// the deviation.
#[inline]
pub(crate) fn opened<'a, S: Storage>(
    model: &Layered,
    population: &Population<S::Shared>,
    skill: &'a Skill<S>,
) -> Cow<'a, Skill<S>> {
    match skill.format_1 {
        None => Cow::Borrowed(skill),
        Some(reliance) => {
            Cow::Owned(completed(model, population.format_1.as_ref(), skill, reliance))
        }
    }
}

#[cold]
fn completed<S: Storage>(
    model: &Layered,
    class: Option<&Class>,
    old: &Skill<S>,
    reliance: Reliance,
) -> Skill<S> {
    let (start, weight) = (old.rating.logits(), reliance.weight as f32);
    let (offset, gain, drift) = match class {
        Some(class) => (
            class.starts[usize::from(reliance.declared)],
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

    let mut skill = Skill { format_1: None, settings: Settings::prior(model), ..old.clone() };
    let rating = (Logits(sum.mean) + old.across_domains).points().0;
    skill.rating = Points(check::clamped(rating, -check::MAX_RATING, check::MAX_RATING));
    skill.lasting = Tracked::new(Effect::new(sum.mean, sum.variance));
    if !reliance.declared {
        let doubt = skill.settings.get(Setting::Start).variance();
        skill.settings.set(Setting::Start, Effect::new(start.0, doubt));
    }
    let Some(class) = class else { return skill };
    // They took over the old scale's stretch, and are to follow when it is mended.
    let lever = (skill.rating.logits() - class.pivot).0 * (1.0 - weight.clamp(0.0, 1.0));
    skill.lasting.mean_slopes[Setting::Stretch as usize] = lever;
    skill.lasting = skill.lasting.tidied();
    for (key, domain) in skill.domains.iter_mut() {
        let gain = class.practice_gains.get(&key.0[0]).copied().unwrap_or(Effect::NONE);
        let sum = Sum::default()
            .plus(1.0, domain.lead.effect)
            .plus(Count::of(domain.answers).log_weight(), gain);
        domain.lead.effect = Effect::new(sum.mean, sum.variance);
    }
    skill
}
