//! A bank and its calibration, read where they lie.
//!
//! A pack's body has these parts in order: the [`Rules`], the bank's [`Census`], the [`Shelf`], the
//! model, the policy, the population, the pace, the shared effects, and the test of the order. The
//! shelf is a run of topics, and each topic holds a run of items.

use core::time::Duration;

use arrayvec::ArrayVec;
use playfit_core::Key;
use playfit_core::internal::check::clamped;
use playfit_core::internal::codec::flat::flat_as;
use playfit_core::internal::codec::{Flat, Reader, Sink, saved_fields};
use playfit_learner_model::inline::{ItemBeliefs, LayeredItem};
use playfit_learner_model::refinements::Effect;
use playfit_signals::SignalRules;

use super::varint::{Small, take_run};
use crate::calibration::Adaptation;
use crate::choice::Repeats;
use crate::limits::{self, MAX_DOMAINS};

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

impl Rough {
    fn bits(self) -> u16 {
        ((self.0.to_bits() + 0x8000) >> 16) as u16
    }
}

flat_as! {
    Rough => u16:
        |it| it.bits(), |bits| Self(f32::from_bits(u32::from(bits) << 16));
}

saved_fields! {
    #[codecs(pocket)]
    impl[] Rules as struct { repeats, adaptation, signal_rules, sitting_gap_millis }

    #[codecs(pocket)]
    impl[] Census as struct {
        items, shared_effects, middle in limits::RATING, spread in (0.0, limits::RATING.1),
    }
}

/// The variance of the slowness of an item that has not been timed. Packs rely on this value, so it
/// stays the same if the model is tuned.
const UNTIMED_VARIANCE: f32 = 0.089_843_75;
/// The flag for an item that has none of the rare facts. Bit 0 of the flags is `was_rated`, and bits
/// 1 to 5 are for the beliefs.
const IS_PLAIN: u8 = 1 << 6;

/// What a belief is for an item that nobody has answered. It depends only on earlier beliefs.
fn usual_belief(beliefs: &[Rough; 5], position: usize) -> Rough {
    match position {
        2 => beliefs[1],
        4 => Rough(UNTIMED_VARIANCE),
        _ => Rough(0.0),
    }
}

/// A byte of flags says which values are the usual ones, and those are left out. That saves nine
/// bytes for a new item. Release 0.2 set no flag but `was_rated`, so its packs read the same way.
impl Flat for Facts {
    fn put(&self, to: &mut Sink<'_>) {
        let is_usual =
            |&at: &usize| self.beliefs[at].bits() == usual_belief(&self.beliefs, at).bits();
        let positions = 0..self.beliefs.len();
        let flags = u8::from(self.was_rated) | if self.rare.is_none() { IS_PLAIN } else { 0 };
        self.index.put(to);
        self.declared.put(to);
        positions.clone().filter(is_usual).fold(flags, |flags, at| flags | 2 << at).put(to);
        positions.filter(|at| !is_usual(at)).for_each(|at| self.beliefs[at].put(to));
        self.shared.put(to);
        if self.rare.is_some() {
            self.rare.put(to);
        }
    }

    fn read(from: &mut Reader<'_>) -> Self {
        let (index, declared, flags) = (Small::read(from), f32::read(from), u8::read(from));
        let mut beliefs = [Rough(0.0); 5];
        for at in 0..beliefs.len() {
            let is_usual = flags & 2 << at != 0;
            beliefs[at] = if is_usual { usual_belief(&beliefs, at) } else { Rough::read(from) };
        }
        let shared = Flat::read(from);
        let rare = if flags & IS_PLAIN == 0 { Flat::read(from) } else { None };
        Self { index, declared, was_rated: flags & 1 != 0, beliefs, shared, rare }
    }
}

/// The code of a rule for repeats is its cooldown, or one of these. A pack has no other rule.
const DEFAULT_RULE: u32 = u32::MAX;
const NEXT_SITTING: u32 = u32::MAX - 1;

flat_as! {
    Repeats => u32:
        |&rule| match rule {
            Self::After(answers) => answers,
            Self::NextSitting => NEXT_SITTING,
            _ => DEFAULT_RULE,
        },
        |code| match code {
            DEFAULT_RULE => Self::WhenNeeded,
            NEXT_SITTING => Self::NextSitting,
            answers => Self::After(answers),
        };
    Adaptation => u8:
        |adaptation| match adaptation { Self::Full => 0, Self::ItemsFrozen => 1, Self::Frozen => 2 },
        |code| match code { 0 => Self::Full, 1 => Self::ItemsFrozen, _ => Self::Frozen };
}

pub(super) struct PackedItem<'a> {
    pub id: &'a str,
    pub index: u32,
    /// Its position on the shelf.
    pub rank: usize,
    pub state: LayeredItem,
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
        let mut from = Reader::new(self.0);
        core::iter::from_fn(move || {
            (!from.rest.is_empty()).then(|| {
                let [first, count] = Flat::read(&mut from);
                Topic { first, count, domains: take_run(&mut from), items: take_run(&mut from) }
            })
        })
    }
}

impl<'a> Topic<'a> {
    fn domains(&self) -> impl Iterator<Item = (Key, f32)> {
        let mut from = Reader::new(self.domains);
        core::iter::from_fn(move || {
            (!from.rest.is_empty()).then(|| (Key::read(&mut from), f32::read(&mut from)))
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
        let mut from = Reader::new(self.items);
        (self.first as usize..usize::MAX)
            .map_while(move |rank| (!from.rest.is_empty()).then(|| read_item(&mut from, rank)))
    }
}

#[inline(never)]
fn read_item<'a>(from: &mut Reader<'a>, rank: usize) -> PackedItem<'a> {
    let id = str::from_utf8(take_run(from)).unwrap_or_default();
    let Facts { index: Small(index), declared, was_rated, beliefs, shared, rare } =
        Facts::read(from);
    let [Rough(error), Rough(variance), Rough(prior_variance), Rough(slowness), Rough(doubt)] =
        beliefs;
    let error = Effect::new(error, variance);
    let [Small(resets), Small(choices), Small(limit), Small(template)] =
        rare.unwrap_or([Small(0); 4]);
    PackedItem {
        id,
        index,
        rank,
        // The tests for a changed item and a wrong key need many learners, so they are left to the coach at home.
        state: ItemBeliefs { declared: declared.into(), was_rated, error, prior_variance }.into(),
        slowness: Effect::new(slowness, doubt),
        resets: resets as u16,
        shared,
        guess_floor: if choices > 1 { 1.0 / f64::from(choices) } else { 0.0 },
        time_limit_millis: limit,
        is_template: template != 0,
    }
}
