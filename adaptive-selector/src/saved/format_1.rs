//! Opening a coach from format 1, which playfit 0.1 wrote. No layout in this file may change.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use playfit_bank::Bank;
use playfit_core::internal::check;
use playfit_core::internal::codec::Untagged;
use playfit_core::{Error, Key, Points};
use playfit_learner_model::LearnerModel;
use playfit_learner_model::refinements::{Effect, Format1Item, Refinements};
use playfit_learner_model::response_time::Pace;
use playfit_policy::Policy;
use serde::Deserialize;

use super::options::{GeneralOptions, SavedOptions};
use crate::calibration::Calibration;
use crate::coach::Coach;
use crate::index::EffectId;

#[derive(Deserialize)]
pub(super) struct FirstCoach<M, P, S, I> {
    bank: Bank,
    model: M,
    policy: P,
    settings: GeneralOptions,
    shared: Untagged<S, 1>,
    pace: Untagged<Pace, 1>,
    /// One for each group, in the order of their first items.
    shelf_slowness: Vec<Effect>,
    items: Vec<FirstRecord<I>>,
}

#[derive(Deserialize)]
struct FirstRecord<I> {
    state: Untagged<I, 1>,
    slowness: Effect,
    answers: u32,
    /// Its place in its group, or `None` if it is retired.
    spot: Option<u32>,
}

impl<M: LearnerModel, P: Policy> FirstCoach<M, P, M::Population, M::Item> {
    pub fn open(self) -> Result<Coach<M, P>, Error> {
        let mut coach = Coach::from_parts(self.bank, self.model, self.policy);
        let (index, count) = (&coach.index, coach.bank.len());
        check::count("saved items", self.items.len(), count, count)?;
        check::count(
            "saved shelves",
            self.shelf_slowness.len(),
            index.groups.len(),
            index.groups.len(),
        )?;
        let mut known: Calibration<M> = Calibration {
            population: self.shared.0,
            pace: self.pace.0,
            effects: coach.calibration.effects.clone(),
            items: coach.calibration.items.clone(),
            latest_batch: coach.calibration.latest_batch,
            level_range: coach.calibration.level_range,
            ..Calibration::new(&coach.model)
        };
        known.latest_batch.has_seen_play = self.items.iter().any(|item| item.answers > 0);
        for (group, slowness) in index.groups.iter().zip(self.shelf_slowness) {
            known.set_effect(group.slowness, slowness);
        }

        // The model saved the errors of levels and domains as lists, in the order of their first items.
        let domains: Vec<Key> = index.domains.iter().filter_map(|domain| domain.key).collect();
        let domain_positions: BTreeMap<Key, usize> = domains.iter().copied().zip(0..).collect();
        let mut level_positions: BTreeMap<u32, usize> = BTreeMap::new();
        let ranks: Vec<Option<u32>> = self.items.iter().map(|item| item.spot).collect();
        let mut items: Vec<Format1Item<M::Item>> = Vec::new();
        for (number, (record, old)) in known.items.iter_mut().zip(self.items).enumerate() {
            (record.slowness, record.answers) = (old.slowness, old.answers);
            let ([level, domain, _], next) = (record.errors, level_positions.len());
            let level =
                (level != EffectId::NONE).then(|| *level_positions.entry(level.0).or_insert(next));
            let key = index.topic_of(number).keys.first().filter(|_| domain != EffectId::NONE);
            items.push(Format1Item {
                state: old.state.0,
                fresh: record.state.clone(),
                answers: old.answers,
                groups: [level, key.map(|key| domain_positions[key])],
                errors: [Effect::NONE; 2],
            });
        }
        let middle = Points(coach.bank.middle());
        coach.model.refinements().open_format_1(
            &mut known.population,
            &mut items,
            &domains,
            middle,
        )?;
        for (number, item) in items.into_iter().enumerate() {
            known.items[number].state = item.state;
            for (id, error) in known.items[number].errors.into_iter().zip(item.errors) {
                known.set_effect(id, error);
            }
        }

        coach.adopt_with_ranks(&known, &ranks);
        let mut options = SavedOptions::from(&coach.options);
        options.general = self.settings;
        options.replace_old_default();
        options.apply(&mut coach)?;
        Ok(coach)
    }
}
