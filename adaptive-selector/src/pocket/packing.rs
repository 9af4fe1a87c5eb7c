//! Writing a pack, on the desktop.

use alloc::vec;
use alloc::vec::Vec;

use playfit_core::internal::codec::{Flat, Sink};
use playfit_core::{Error, Logits};
use playfit_learner_model::LearnerModel;
use playfit_learner_model::inline::ItemBeliefs;
use playfit_learner_model::refinements::{Effect, Refinements};

use super::frame::{HEADER_BYTES, Kind, seal};
use super::learner::REMEMBERED_ANSWERS;
use super::pack::{Census, Facts, Rough, Rules};
use super::varint::{Small, put_run};
use crate::choice::Repeats;
use crate::coach::Coach;
use crate::coach::options::{Options, Sharing};

fn appender(bytes: &mut Vec<u8>) -> impl FnMut(&[u8]) {
    |more| bytes.extend_from_slice(more)
}

impl Coach {
    /// The bank, the settings and all that play has taught, as bytes for a
    /// [`PocketCoach`](crate::PocketCoach) to read from flash. An item takes about 25 bytes and its id.
    ///
    /// What is known of each item is rounded to 0.4%. Retired items and named cohorts are left out. An
    /// item with features keeps the rating that they give it now.
    ///
    /// # Errors
    /// [`Error::NothingToServe`] if no item is in service. [`Error::Unpackable`] under a
    /// [domain policy](Self::set_domain_policy), [`Repeats::UnseenFirst`], [`Repeats::Review`] or a cooldown over 126.
    pub fn pack(&self) -> Result<Vec<u8>, Error> {
        let (rules, known) = (self.pocket_rules()?, &self.calibration);
        let (shelf, items) = self.shelf();
        if items == 0 {
            return Err(Error::NothingToServe);
        }
        let census = Census {
            items,
            shared_effects: known.effects.len() as u32,
            middle: self.bank.middle(),
            spread: self.bank.spread(),
        };
        let mut bytes = vec![0; HEADER_BYTES];
        {
            let to = &mut appender(&mut bytes);
            rules.put(to);
            census.put(to);
            put_run(&shelf, to);
            self.model.put(to);
            self.policy.put(to);
            known.population.put(to);
            known.pace.put(to);
            known.effects.iter().for_each(|(_, effect)| effect.put(to));
            known.order.put(to);
        }
        if u32::try_from(bytes.len()).is_err() {
            return Err(Error::Unpackable { setting: "a bank of over 4 GiB" });
        }
        seal(Kind::Pack, &mut bytes);
        Ok(bytes)
    }

    fn pocket_rules(&self) -> Result<Rules, Error> {
        let Options { repeats, adaptation, signal_rules, sitting_gap_millis, .. } = self.options;
        let setting = match repeats {
            _ if self.options.sharing != Sharing::Any => {
                "a domain policy; use its `next_in_domain`"
            }
            Repeats::UnseenFirst => "`Repeats::UnseenFirst`",
            Repeats::Review => "`Repeats::Review`",
            Repeats::After(answers) if answers as usize > REMEMBERED_ANSWERS => {
                "a cooldown over 126"
            }
            _ => return Ok(Rules { repeats, adaptation, signal_rules, sitting_gap_millis }),
        };
        Err(Error::Unpackable { setting })
    }

    /// The run of topics, and the number of items in them.
    fn shelf(&self) -> (Vec<u8>, u32) {
        let mut by_topic = vec![Vec::new(); self.index.topics.len()];
        for number in (0..self.bank.len()).filter(|&number| !self.index.is_retired(number)) {
            by_topic[self.index.group_of(number).topic as usize].push(number);
        }
        let (mut shelf, mut first) = (Vec::new(), 0);
        for (topic, numbers) in self.index.topics.iter().zip(&by_topic) {
            let Some(&any) = numbers.first() else { continue };
            let (mut domains, mut items, count) = (Vec::new(), Vec::new(), numbers.len() as u32);
            for (key, share) in topic.keys.iter().zip(self.domain_shares(any)) {
                let to = &mut appender(&mut domains);
                key.put(to);
                share.put(to);
            }
            numbers.iter().for_each(|&number| self.put_item(number, &mut appender(&mut items)));
            let to = &mut appender(&mut shelf);
            [first, count].put(to);
            put_run(&domains, to);
            put_run(&items, to);
            first += count;
        }
        (shelf, first)
    }

    fn put_item(&self, number: usize, to: &mut Sink<'_>) {
        let (item, record) = (&self.bank.items()[number], &self.calibration.items[number]);
        let ([level, domain, batch], slowness) = (record.errors, record.slowness);
        let ItemBeliefs { declared, was_rated, error, prior_variance: prior } =
            record.state.beliefs();
        // A pocket coach has no features and no batches, so each item takes what those add as its own.
        let own = self
            .model
            .refinements()
            .own_difficulty(&self.calibration.population, &self.view(number));
        let declared = if item.features().is_empty() {
            declared
        } else {
            own.0 - Logits(error.mean()).points().0
        };
        let batch = self.calibration.effect(batch);
        let error = Effect::new(error.mean(), error.variance() + batch.variance());
        let rare = [
            record.resets.into(),
            item.choices().unwrap_or(0),
            item.time_limit().map_or(0, |limit| limit.as_millis() as u32),
            item.is_template().into(),
        ];
        put_run(item.id().as_bytes(), to);
        Facts {
            index: Small(number as u32),
            declared: (declared + Logits(batch.mean()).points().0) as f32,
            was_rated,
            beliefs: [error.mean(), error.variance(), prior, slowness.mean(), slowness.variance()]
                .map(Rough),
            shared: [level, domain, self.index.group_of(number).slowness]
                .map(|id| Small(id.0.wrapping_add(1))),
            rare: (rare != [0; 4]).then(|| rare.map(Small)),
        }
        .put(to);
    }
}
