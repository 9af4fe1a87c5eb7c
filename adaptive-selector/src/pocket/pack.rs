//! A bank and its calibration, read where they lie.
//!
//! A pack's body is the [`Rules`], the bank's [`Census`], the [`Shelf`] of topics, the model, the
//! policy, and then what a coach has learnt, as in its save but for the test of the order, which comes last. A shelf is a run of topics, each of
//! which holds a run of items.

use core::time::Duration;

use arrayvec::ArrayVec;
use playfit_core::internal::check::{MAX_RATING, clamped};

use super::flat::{Blank, Flat, Hold, Sink, Small, flat_as, flat_struct, take_run};
use crate::calibration::Adaptation;
use crate::choice::Repeats;
use crate::items::{Key, MAX_DOMAINS, guess_floor};
use crate::model::effect::Effect;
use crate::model::jump::JumpTest;
use crate::model::layered::item::ItemState;
use crate::model::layered::mirror::Mirror;
use crate::model::units::Points;
use crate::signals::SignalRules;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub repeats: Repeats,
    pub adaptation: Adaptation,
    pub signal_rules: SignalRules,
    pub sitting_gap_millis: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Census {
    pub items: u32,
    /// The errors of levels and domains, and the slowness of groups.
    pub shared_effects: u32,
    /// The mean and standard deviation of the declared ratings.
    pub middle: f64,
    pub spread: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Shelf<'a>(pub &'a [u8]);

/// The items that have the same domains.
#[derive(Clone, Copy)]
pub(super) struct Topic<'a> {
    /// The number of items on the shelf before these, and of these.
    pub first: u32,
    pub count: u32,
    /// A run of keys, each with its domain's share of the bank.
    domains: &'a [u8],
    /// A run of ids, each with its [`Facts`].
    items: &'a [u8],
}

#[derive(Default)]
pub(super) struct Domains {
    pub keys: ArrayVec<Key, MAX_DOMAINS>,
    pub shares: [f32; MAX_DOMAINS],
}

/// What a pack says of an item.
pub(super) struct Facts {
    /// Its position in the bank.
    pub index: Small,
    pub declared: f32,
    pub was_rated: bool,
    /// The mean and variance of its error, its prior variance, and those of its slowness.
    pub beliefs: [Rough; 5],
    /// The numbers, from 1, of its level's error, its domain's, and its group's slowness; 0 for none.
    pub shared: [Small; 3],
    /// Its resets, choices and time limit in milliseconds, and 1 for a template; 0 for none.
    pub rare: Option<[Small; 4]>,
}

/// A number to within 0.4%: the upper half of an `f32`.
#[derive(Clone, Copy)]
pub(super) struct Rough(pub f32);

flat_as! {
    Rough => u16:
        |it| ((it.0.to_bits() + 0x8000) >> 16) as u16, |bits| Self(f32::from_bits(u32::from(bits) << 16));
}

flat_struct! {
    for Facts {
        index, declared in (-MAX_RATING as f32, MAX_RATING as f32), was_rated, beliefs, shared, rare,
    }
}

impl Blank for Facts {
    fn blank() -> Self {
        Self {
            index: Small(0),
            declared: 0.0,
            was_rated: false,
            beliefs: [Rough(0.0); 5],
            shared: [Small(0); 3],
            rare: None,
        }
    }
}

pub(super) struct PackedItem<'a> {
    pub id: &'a str,
    pub index: u32,
    /// Its position on the shelf.
    pub rank: usize,
    pub state: ItemState,
    pub slowness: Effect,
    pub resets: u16,
    pub shared: [Small; 3],
    pub guess_floor: f64,
    time_limit_millis: u32,
    pub is_template: bool,
}

impl PackedItem<'_> {
    pub fn time_limit(&self) -> Option<Duration> {
        (self.time_limit_millis > 0).then(|| Duration::from_millis(self.time_limit_millis.into()))
    }
}

impl<'a> Shelf<'a> {
    /// Whether it holds this many items, and each topic those that it says.
    pub fn holds(self, items: u32) -> bool {
        let count = self.topics().try_fold(0, |before, topic| {
            let is_true = topic.first == before && topic.count as usize == topic.items().count();
            is_true.then(|| before + topic.count)
        });
        items > 0 && count == Some(items)
    }

    pub fn topics(self) -> impl Iterator<Item = Topic<'a>> + Clone {
        let Self(mut rest) = self;
        core::iter::from_fn(move || {
            (!rest.is_empty()).then(|| {
                let [first, count] = Blank::read(&mut rest);
                Topic { first, count, domains: take_run(&mut rest), items: take_run(&mut rest) }
            })
        })
    }
}

impl<'a> Topic<'a> {
    fn domains(&self) -> impl Iterator<Item = (Key, f32)> {
        let mut rest = self.domains;
        core::iter::from_fn(move || {
            (!rest.is_empty()).then(|| (Key::read(&mut rest), f32::read(&mut rest)))
        })
    }

    pub fn read_domains(&self, into: &mut Domains) {
        for (slot, (key, share)) in into.shares.iter_mut().zip(self.domains()) {
            into.keys.push(key);
            *slot = clamped(share, 0.0, 1.0);
        }
    }

    pub fn is_in(&self, domain: Key) -> bool {
        self.domains().any(|(key, _)| key == domain)
    }

    pub fn items(&self) -> impl Iterator<Item = PackedItem<'a>> + use<'a> {
        let mut rest = self.items;
        (self.first as usize..usize::MAX)
            .map_while(move |rank| (!rest.is_empty()).then(|| read_item(&mut rest, rank)))
    }
}

#[inline(never)]
fn read_item<'a>(from: &mut &'a [u8], rank: usize) -> PackedItem<'a> {
    let id = str::from_utf8(take_run(from)).unwrap_or_default();
    let Facts { index: Small(index), declared, was_rated, beliefs, shared, rare } =
        Facts::read(from);
    let [Rough(error), Rough(variance), Rough(prior), Rough(slowness), Rough(doubt)] = beliefs;
    let [Small(resets), Small(choices), Small(limit), Small(template)] =
        rare.unwrap_or([Small(0); 4]);
    PackedItem {
        id,
        index,
        rank,
        state: ItemState {
            declared: Points(declared.into()),
            was_rated,
            error: Effect::new(error, variance),
            prior_variance: Effect::new(0.0, prior).variance(),
            // The tests for a changed item and a wrong key need many learners, so are left to home.
            jump: JumpTest::QUIET,
            mirror: Mirror::new(),
        },
        slowness: Effect::new(slowness, doubt),
        resets: resets as u16,
        shared,
        guess_floor: guess_floor((choices > 1).then_some(choices)),
        time_limit_millis: limit,
        is_template: template != 0,
    }
}
