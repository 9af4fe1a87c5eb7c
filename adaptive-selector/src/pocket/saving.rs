//! Saving to a byte slice and restoring in place, a piece at a time.
//!
//! A restore reads everything twice: first to check it, and then to keep it.

use playfit_core::internal::check;
use playfit_core::{Probability, Timestamp};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::learner::{Pending, Used};
use super::seal::{DAMAGED, Kind, Writer, take, unseal};
use super::{PocketCoach, PocketLearner};
use crate::choice::Shortfall;
use crate::error::Error;
use crate::items::Key;
use crate::learner::{Profile, Reason};
use crate::model::effect::Effect;
use crate::model::layered::population::{Cohort, Population};
use crate::model::layered::skill::Skill;
use crate::model::tuning::NUDGE;
use crate::model::units::Points;
use crate::saved::{Saved, plain};
use crate::signals::pace::Pace;
use crate::storage::{Bounded, Entries, Inline, Storage};

/// The cohorts of learners without a declared rating and with one.
type Cohorts = [Option<(plain::Effect, plain::Effect)>; 2];
type General = (plain::Population<Cohorts, ()>, plain::Pace);

#[derive(Serialize, Deserialize)]
struct PendingWire {
    key: plain::Key,
    index: u32,
    answers: u32,
    chance: Probability,
    nudge: f64,
    reason: Reason,
    shortfall: Option<Shortfall>,
}

pub(super) fn general_wire<S: Storage>(population: &Population<S>, pace: &Pace) -> General {
    let cohort = |declared| population.cohorts.get(Cohort::key(None, declared)).map(Saved::save);
    (population.save_with([false, true].map(cohort), None), pace.save())
}

impl<const SHARED: usize, const ITEMS: usize> PocketCoach<'_, SHARED, ITEMS> {
    /// No save is longer than this.
    pub const SAVE_BYTES: usize = 288 + 8 * (SHARED + ITEMS);

    /// Writes what this device has learnt, and returns the part of `buffer` that holds it.
    ///
    /// # Errors
    /// If `buffer` is shorter than [`SAVE_BYTES`](Self::SAVE_BYTES).
    pub fn save<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], Error> {
        let mut writer = Writer::new(buffer, Self::SAVE_BYTES)?;
        writer.put(&(self.pack_checksum, self.item_errors.len() as u32))?;
        writer.put(&general_wire(&self.population, &self.pace))?;
        for effect in self.shared.iter().chain(&self.item_errors) {
            writer.put(&effect.save())?;
        }
        Ok(writer.finish(Kind::Coach))
    }

    /// Takes up a [save](Self::save). Bytes after it are passed over.
    ///
    /// # Errors
    /// [`Error::Unreadable`] if it is blank, torn or damaged, or was made with another pack or
    /// another choice about `ITEMS`. The coach can then go on from its own pack.
    pub fn restore(&mut self, saved: &[u8]) -> Result<(), Error> {
        let mut body = unseal(Kind::Coach, saved)?;
        let refuse = |cause| Err(Error::Unreadable { cause });
        match take::<(u64, u32)>(&mut body)? {
            (pack, _) if pack != self.pack_checksum => refuse("they belong to another pack"),
            (_, items) if items as usize != self.item_errors.len() => {
                refuse("only one of the two coaches has room for items")
            }
            _ => [false, true]
                .into_iter()
                .try_for_each(|keeps| self.read_learnt(&mut { body }, keeps)),
        }
    }

    #[inline(never)]
    pub(super) fn read_learnt(&mut self, bytes: &mut &[u8], keeps: bool) -> Result<(), Error> {
        let (wire, pace): General = take(bytes)?;
        let (mut population, pace) = (Population::load_bare(&wire)?, Pace::load(pace)?);
        for (declared, cohort) in [false, true].into_iter().zip(wire.cohorts) {
            if let Some(cohort) = cohort {
                population.cohorts.set(Cohort::key(None, declared), Cohort::load(cohort)?);
            }
        }
        if keeps {
            (self.population, self.pace) = (population, pace);
            self.shared.clear();
        }
        let shared = self.census.shared_effects as usize;
        for number in 0..shared + self.item_errors.len() {
            let effect = Effect::load(take(bytes)?)?;
            match number.checked_sub(shared) {
                _ if !keeps => {}
                None => self.shared.push(effect),
                Some(rank) => self.item_errors[rank] = effect,
            }
        }
        if bytes.is_empty() { Ok(()) } else { Err(DAMAGED) }
    }
}

impl<const ITEMS: usize, const DOMAINS: usize> PocketLearner<ITEMS, DOMAINS> {
    /// No save is longer than this.
    pub const SAVE_BYTES: usize = 1024 + 50 * ITEMS + 66 * DOMAINS;

    /// Writes the learner and their pending turn, and returns the part of `buffer` that holds them.
    ///
    /// # Errors
    /// If `buffer` is shorter than [`SAVE_BYTES`](Self::SAVE_BYTES).
    pub fn save<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], Error> {
        let mut writer = Writer::new(buffer, Self::SAVE_BYTES)?;
        let (profile, skill) = (&self.profile, &self.profile.skill);
        let pending = self.pending.map(|it| {
            let Pending { index, answers, chance, reason, shortfall, .. } = it;
            PendingWire {
                key: it.key.0,
                index,
                answers,
                chance,
                nudge: it.nudge.0,
                reason,
                shortfall,
            }
        });
        writer.put(&skill.save_with((), ()))?;
        put_map(&mut writer, &skill.domains)?;
        put_map(&mut writer, &skill.items)?;
        writer.put(&(profile.save_with((), &profile.usage), pending, self.last_played))?;
        Ok(writer.finish(Kind::Learner))
    }

    /// Becomes the learner who was [saved](Self::save), under this pack or any other on the same
    /// scale. With less room, they forget what does not fit. Bytes after the save are passed over.
    ///
    /// # Errors
    /// [`Error::Unreadable`] if it is blank, torn or damaged.
    pub fn restore(&mut self, saved: &[u8]) -> Result<(), Error> {
        let body = unseal(Kind::Learner, saved)?;
        [false, true].into_iter().try_for_each(|keeps| {
            let mut bytes = body;
            self.read_skill(&mut bytes, keeps)?;
            take_map(&mut bytes, keeps.then_some(&mut self.profile.skill.domains))?;
            take_map(&mut bytes, keeps.then_some(&mut self.profile.skill.items))?;
            self.read_rest(&mut bytes, keeps)?;
            if bytes.is_empty() { Ok(()) } else { Err(DAMAGED) }
        })
    }

    #[inline(never)]
    fn read_skill(&mut self, bytes: &mut &[u8], keeps: bool) -> Result<(), Error> {
        let wire: plain::LayeredSkill<(), ()> = take(bytes)?;
        let skill = Skill::<Inline<0, 0>>::load_bare(&wire)?;
        if keeps {
            self.profile.skill.take_over(&skill);
        }
        Ok(())
    }

    #[inline(never)]
    fn read_rest(&mut self, bytes: &mut &[u8], keeps: bool) -> Result<(), Error> {
        let wire: plain::Profile<(), Used> = take(bytes)?;
        let (pending, last_played): (Option<PendingWire>, Option<Timestamp>) = take(bytes)?;
        let load = |it: PendingWire| -> Result<Pending, Error> {
            let PendingWire { index, answers, chance, reason, shortfall, .. } = it;
            let nudge = Points(check::within("the nudge", it.nudge, -NUDGE.0, NUDGE.0)?);
            Ok(Pending { key: Key(it.key), index, answers, chance, nudge, reason, shortfall })
        };
        let pending = pending.map(load).transpose()?;
        if !keeps {
            return Profile::new((), ()).fill(wire).map(drop);
        }
        ((), self.profile.usage) = self.profile.fill(wire)?;
        (self.pending, self.last_played) = (pending, last_played);
        Ok(())
    }
}

fn put_map<E>(writer: &mut Writer<'_>, map: &Bounded<E>) -> Result<(), Error>
where
    E: Entries<Value: Saved<Wire: Serialize>>,
{
    let (hand, mut entries) = map.parts();
    writer.put(&(hand, map.len() as u16))?;
    entries.try_for_each(|(key, touched, value)| writer.put(&(key.0, touched, value.save())))
}

fn take_map<E>(bytes: &mut &[u8], mut into: Option<&mut Bounded<E>>) -> Result<(), Error>
where
    E: Entries<Value: Saved<Wire: DeserializeOwned>>,
{
    let (hand, count): (u16, u16) = take(bytes)?;
    if let Some(map) = &mut into {
        map.reopen(hand % E::CAPACITY as u16, 0)?;
    }
    for _ in 0..count {
        let (key, touched, value): (plain::Key, bool, _) = take(bytes)?;
        let (key, value) = (Key(key), Saved::load(value)?);
        match &mut into {
            Some(map) if map.len() < E::CAPACITY && map.get(key).is_none() => {
                map.put_back(key, touched, value)?;
            }
            Some(map) => map.set(key, value),
            None => {}
        }
    }
    Ok(())
}
