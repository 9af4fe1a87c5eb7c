//! Writing a pack, on the desktop.

use alloc::vec;
use alloc::vec::Vec;

use serde::Serialize;

use super::learner::USED_IN_SITTING;
use super::pack::{Census, ItemWire, Rules, Shelf, Topic};
use super::saving::general_wire;
use super::seal::{HEADER_BYTES, Kind, seal};
use crate::choice::Repeats;
use crate::coach::Coach;
use crate::coach::options::{Options, Sharing};
use crate::error::Error;
use crate::saved::Saved;

fn put(bytes: &mut Vec<u8>, value: &impl Serialize) -> Result<(), Error> {
    let unpackable = |_| Error::Unpackable { setting: "this value" };
    *bytes = postcard::to_extend(value, core::mem::take(bytes)).map_err(unpackable)?;
    Ok(())
}

impl Coach {
    /// The bank, the settings and all that play has taught, as bytes for a
    /// [`PocketCoach`](crate::PocketCoach) to read from flash. An item takes about 35 bytes and its id.
    ///
    /// Retired items and named cohorts are left out.
    ///
    /// # Errors
    /// [`Error::NothingToServe`] if no item is in service. [`Error::Unpackable`] under a
    /// [domain policy](Self::set_domain_policy), [`Repeats::UnseenFirst`] or a cooldown over 64.
    pub fn pack(&self) -> Result<Vec<u8>, Error> {
        let (rules, known) = (self.pocket_rules()?, &self.calibration);
        let (shelf, items) = self.shelf()?;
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
        put(&mut bytes, &(self.model.save(), &self.policy, rules, census, Shelf(&shelf)))?;
        put(&mut bytes, &general_wire(&known.population, &known.pace))?;
        known.effects.iter().try_for_each(|(_, effect)| put(&mut bytes, &effect.save()))?;
        if u32::try_from(bytes.len()).is_err() {
            return Err(Error::Unpackable { setting: "a bank of over 4 GiB" });
        }
        seal(Kind::Pack, &mut bytes);
        Ok(bytes)
    }

    fn pocket_rules(&self) -> Result<Rules, Error> {
        let Options { repeats, adaptation, signal_rules, sitting_gap_millis, .. } = self.options;
        let setting = match repeats {
            _ if self.options.sharing != Sharing::Any => "a domain policy; use its `next_in`",
            Repeats::UnseenFirst => "`Repeats::UnseenFirst`",
            Repeats::After(answers) if answers as usize > USED_IN_SITTING => "a cooldown over 64",
            _ => return Ok(Rules { repeats, adaptation, signal_rules, sitting_gap_millis }),
        };
        Err(Error::Unpackable { setting })
    }

    /// The run of topics, and the number of items in them.
    fn shelf(&self) -> Result<(Vec<u8>, u32), Error> {
        let mut by_topic = vec![Vec::new(); self.index.topics.len()];
        for number in (0..self.bank.len()).filter(|&number| !self.index.is_retired(number)) {
            by_topic[self.index.group_of(number).topic as usize].push(number);
        }
        let (mut shelf, mut first) = (Vec::new(), 0);
        for (topic, numbers) in self.index.topics.iter().zip(&by_topic) {
            let Some(&any) = numbers.first() else { continue };
            let (mut domains, mut items, count) = (Vec::new(), Vec::new(), numbers.len() as u32);
            for (key, share) in topic.keys.iter().zip(self.domain_shares(any)) {
                put(&mut domains, &(key.0, share))?;
            }
            numbers.iter().try_for_each(|&number| put(&mut items, &self.item_wire(number)))?;
            put(&mut shelf, &Topic { domains: &domains, first, count, items: &items })?;
            first += count;
        }
        Ok((shelf, first))
    }

    fn item_wire(&self, number: usize) -> ItemWire<'_> {
        let (item, record) = (&self.bank.items()[number], &self.calibration.items[number]);
        let [level, domain] = record.errors;
        ItemWire {
            id: item.id(),
            index: number as u32,
            declared: record.state.declared.0 as f32,
            was_rated: record.state.was_rated,
            error: record.state.error.save(),
            prior_variance: record.state.prior_variance,
            slowness: record.slowness.save(),
            resets: record.resets,
            shared: [level, domain, self.index.group_of(number).slowness]
                .map(|id| id.0.wrapping_add(1)),
            choices: item.choices(),
            time_limit_millis: item.time_limit_millis,
            is_template: item.is_template(),
        }
    }
}
