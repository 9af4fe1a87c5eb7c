//! A bank and its calibration, read where they lie.
//!
//! A pack's body is the model, the policy, the [`Rules`], the bank's [`Census`], the [`Shelf`] of
//! topics, and then what a coach has learnt, as in its save. A shelf is a run of topics, each of
//! which holds a run of items.

use core::time::Duration;

use arrayvec::ArrayVec;
use playfit_core::internal::check;
use serde::{Deserialize, Serialize};

use super::seal::{DAMAGED, take};
use crate::calibration::Adaptation;
use crate::choice::Repeats;
use crate::error::Error;
use crate::items::{Key, MAX_DOMAINS, guess_floor};
use crate::model::effect::Effect;
use crate::model::jump::JumpTest;
use crate::model::layered::item::ItemState;
use crate::model::layered::mirror::Mirror;
use crate::saved::{Saved, plain};
use crate::signals::SignalRules;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Rules {
    pub repeats: Repeats,
    pub adaptation: Adaptation,
    pub signal_rules: SignalRules,
    pub sitting_gap_millis: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Census {
    pub items: u32,
    /// The errors of levels and domains, and the slowness of groups.
    pub shared_effects: u32,
    /// The mean and standard deviation of the declared ratings.
    pub middle: f64,
    pub spread: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Shelf<'a>(pub &'a [u8]);

/// The items that have the same domains.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Topic<'a> {
    /// A run of keys, each with its domain's share of the bank.
    pub domains: &'a [u8],
    /// The number of items on the shelf before these, and of these.
    pub first: u32,
    pub count: u32,
    pub items: &'a [u8],
}

#[derive(Default)]
pub(super) struct Domains {
    pub keys: ArrayVec<Key, MAX_DOMAINS>,
    pub shares: [f32; MAX_DOMAINS],
}

#[derive(Serialize, Deserialize)]
pub(super) struct ItemWire<'a> {
    pub id: &'a str,
    /// Its position in the bank.
    pub index: u32,
    pub declared: f32,
    pub was_rated: bool,
    pub error: plain::Effect,
    pub prior_variance: f32,
    pub slowness: plain::Effect,
    pub resets: u16,
    /// The numbers, from 1, of its level's error, its domain's, and its group's slowness; 0 for none.
    pub shared: [u32; 3],
    pub choices: Option<u32>,
    pub time_limit_millis: Option<u32>,
    pub is_template: bool,
}

pub(super) struct PackedItem<'a> {
    pub id: &'a str,
    pub index: u32,
    /// Its position on the shelf.
    pub rank: usize,
    pub state: ItemState,
    pub slowness: Effect,
    pub resets: u16,
    pub shared: [u32; 3],
    pub guess_floor: f64,
    pub time_limit_millis: Option<u32>,
    pub is_template: bool,
}

impl PackedItem<'_> {
    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit_millis.map(|millis| Duration::from_millis(millis.into()))
    }
}

impl<'a> Shelf<'a> {
    /// Reads everything once, so that no later reading can fail.
    pub fn check(self, census: &Census) -> Result<(), Error> {
        check::rating(census.middle)?;
        check::within("the bank's spread", census.spread, 0.0, check::MAX_RATING)?;
        let mut items = 0;
        for topic in self.topics() {
            topic.read_domains(&mut Domains::default())?;
            let count = topic.items().count();
            if (topic.first as usize, topic.count as usize) != (items, count) {
                return Err(DAMAGED);
            }
            items += count;
        }
        if items == census.items as usize { Ok(()) } else { Err(DAMAGED) }
    }

    pub fn topics(self) -> impl Iterator<Item = Topic<'a>> + Clone {
        let Self(mut rest) = self;
        core::iter::from_fn(move || take(&mut rest).ok())
    }
}

impl<'a> Topic<'a> {
    pub fn read_domains(&self, into: &mut Domains) -> Result<(), Error> {
        let mut rest = self.domains;
        into.keys.clear();
        while !rest.is_empty() {
            let (key, share): (plain::Key, f32) = take(&mut rest)?;
            into.keys.try_push(Key(key)).map_err(|_| DAMAGED)?;
            into.shares[into.keys.len() - 1] = check::within("a domain's share", share, 0.0, 1.0)?;
        }
        Ok(())
    }

    pub fn is_in(&self, domain: Key) -> bool {
        let mut rest = self.domains;
        core::iter::from_fn(|| take::<(plain::Key, f32)>(&mut rest).ok())
            .any(|(key, _)| key == domain.0)
    }

    pub fn items(&self) -> impl Iterator<Item = PackedItem<'a>> + use<'a> {
        let mut rest = self.items;
        (self.first as usize..usize::MAX).map_while(move |rank| read_item(&mut rest, rank).ok())
    }
}

#[inline(never)]
fn read_item<'a>(bytes: &mut &'a [u8], rank: usize) -> Result<PackedItem<'a>, Error> {
    let wire: ItemWire<'a> = take(bytes)?;
    if wire.choices.is_some_and(|choices| choices < 2) || wire.time_limit_millis == Some(0) {
        return Err(DAMAGED);
    }
    // The tests for a changed item and a wrong key need many learners, so they are left to home.
    let mirror = Mirror::new();
    let state = ItemState::load(plain::LayeredItem {
        declared: wire.declared.into(),
        was_rated: wire.was_rated,
        error: wire.error,
        prior_variance: wire.prior_variance,
        jump: JumpTest::QUIET.save(),
        mirror: (mirror.error.save(), mirror.ratio),
    })?;
    Ok(PackedItem {
        id: wire.id,
        index: wire.index,
        rank,
        state,
        slowness: Effect::load(wire.slowness)?,
        resets: wire.resets,
        shared: wire.shared,
        guess_floor: guess_floor(wire.choices),
        time_limit_millis: wire.time_limit_millis,
        is_template: wire.is_template,
    })
}
