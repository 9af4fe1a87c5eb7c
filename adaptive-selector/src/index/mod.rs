//! The bank, arranged for searching: each domain has a shelf, and so has the whole bank. A shelf lists
//! groups by level, and a group holds items by difficulty.

mod group;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;

use playfit_bank::{Item, band_of};
use playfit_core::internal::name::Name;
use playfit_core::{Error, Features, Key, Points};
use playfit_learner_model::refinements::{Effect, GroupErrors};
use playfit_learner_model::response_time;

pub(crate) use self::group::{EffectId, Entry, Group, bucket_of, points};
use crate::tuning::{MEASURED_DEVIATION, UNKNOWN_DEVIATION};

/// A domain. The items that have none form a domain with no name.
#[derive(Clone, Debug)]
pub(crate) struct Domain {
    pub name: Option<Name>,
    pub key: Option<Key>,
    pub shelf: Shelf,
    /// Its number of items. An item with `n` domains counts as `1 / n` in each.
    pub items: f64,
}

/// The items that have the same domains.
#[derive(Clone, Debug)]
pub(crate) struct Topic {
    /// In rising order, whatever order the items named them in.
    pub keys: Vec<Key>,
    /// The numbers of those domains, or of the nameless one.
    pub domains: Vec<u32>,
}

/// For each declared level in rising order, the numbers of the groups that began there.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shelf(pub Vec<(i32, Vec<u32>)>);

impl Shelf {
    fn add(&mut self, level: i32, group: u32) {
        match self.0.binary_search_by_key(&level, |(level, _)| *level) {
            Ok(at) => self.0[at].1.push(group),
            Err(at) => self.0.insert(at, (level, alloc::vec![group])),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    pub groups: Vec<Group>,
    pub topics: Vec<Topic>,
    pub domains: Vec<Domain>,
    pub whole: Shelf,
    /// The items that came with no useful rating, oldest first.
    pub unrated: Vec<u32>,
    /// Each item's group, and its place there; `None` if it is retired.
    group_numbers: Vec<u32>,
    pub ranks: Vec<Option<u32>>,
    /// Each item's features, up to the last item that has any.
    features: Vec<Features>,
    domains_by_key: BTreeMap<Option<Key>, u32>,
    topics_by_keys: BTreeMap<Vec<Key>, u32>,
    groups_by_kind: BTreeMap<Kind, u32>,
    effects_by_name: BTreeMap<Key, EffectId>,
}

/// Which items' declared difficulties are likely to be off together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Measured,
    Unrated,
    Guessed(i32),
}

/// What the items of a group have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    topic: u32,
    level: Level,
    batch: Option<Key>,
    choices: Option<u32>,
    is_template: bool,
}

impl Index {
    /// Files the bank's next item in its group, as retired until it is [placed](Self::place). Shared
    /// effects that are new are added to `effects`, with these `priors`.
    pub fn file(
        &mut self,
        item: &Item,
        (rating, batch): (Option<f64>, Option<Key>),
        effects: &mut Vec<(Key, Effect)>,
        priors: GroupErrors,
    ) {
        let deviation = item.deviation().map(Points);
        if rating.is_none() || deviation.is_some_and(|given| given >= UNKNOWN_DEVIATION) {
            self.unrated.push(self.ranks.len() as u32);
        }
        let level = match rating {
            _ if deviation.is_some_and(|given| given <= MEASURED_DEVIATION) => Level::Measured,
            None => Level::Unrated,
            Some(rating) => Level::Guessed(band_of(rating)),
        };
        let (topic, next) = (self.topic_for(item), self.groups.len() as u32);
        let (choices, is_template) = (item.choices(), item.is_template());
        let kind = Kind { topic, level, batch, choices, is_template };
        let number = *self.groups_by_kind.entry(kind).or_insert(next);
        if number == next {
            let group = self.new_group(kind, item, effects, priors);
            self.groups.push(group);
            let level = rating.map_or(0, band_of);
            self.whole.add(level, number);
            for &domain in &self.topics[topic as usize].domains {
                self.domains[domain as usize].shelf.add(level, number);
            }
        }
        let domains = &self.topics[topic as usize].domains;
        for &domain in domains {
            self.domains[domain as usize].items += 1.0 / domains.len() as f64;
        }
        if !item.features().is_empty() {
            self.features.resize(self.ranks.len(), Features::default());
            self.features.push(item.features().clone());
        }
        self.group_numbers.push(number);
        self.ranks.push(None);
    }

    /// A new group with its shared effects. Saved calibrations know each effect by the key of the name
    /// that is built here, so those names cannot change.
    fn new_group(
        &mut self,
        Kind { topic, level, batch, .. }: Kind,
        item: &Item,
        effects: &mut Vec<(Key, Effect)>,
        [level_prior, domain_prior, batch_prior]: GroupErrors,
    ) -> Group {
        let mut effect = |key: Key, prior| {
            *self.effects_by_name.entry(key).or_insert_with(|| {
                effects.push((key, prior));
                EffectId(effects.len() as u32 - 1)
            })
        };
        let level_name = match level {
            Level::Measured => "measured".into(),
            Level::Unrated => "unrated".into(),
            Level::Guessed(level) => format!("level {level}"),
        };
        let mut domains: Vec<&str> = item.domains().collect();
        domains.sort_unstable();
        let (domain, mut errors) = (domains.join("\0"), [EffectId::NONE; 3]);
        if level != Level::Measured {
            errors[0] = effect(Key::of(&level_name), level_prior);
            if !domain.is_empty() {
                errors[1] = effect(Key::of(&format!("domain {domain}")), domain_prior);
            }
        }
        errors[2] = batch.map_or(EffectId::NONE, |key| effect(key, batch_prior));
        let choices = item.choices().unwrap_or(0);
        let name = format!("slowness {level_name} {choices} {domain}");
        let slowness = effect(Key::of(&name), response_time::NEW_ITEM);
        Group {
            topic,
            level: if let Level::Guessed(level) = level { Some(level) } else { None },
            guess_floor: item.guess_floor(),
            has_templates: item.is_template(),
            errors,
            slowness,
            entries: Vec::new(),
        }
    }

    fn topic_for(&mut self, item: &Item) -> u32 {
        let mut keys: Vec<Key> = item.domains().map(Key::of).collect();
        keys.sort_unstable();
        let next = self.topics.len() as u32;
        let topic = *self.topics_by_keys.entry(keys.clone()).or_insert(next);
        if topic == next {
            let names =
                item.domains().map(|name| Some(name.into())).chain(keys.is_empty().then_some(None));
            let mut domains: Vec<u32> = names.map(|name| self.domain_for(name)).collect();
            domains.sort_unstable_by_key(|&domain| self.domains[domain as usize].key);
            self.topics.push(Topic { keys, domains });
        }
        topic
    }

    fn domain_for(&mut self, name: Option<Name>) -> u32 {
        let (key, next) = (name.as_deref().map(Key::of), self.domains.len() as u32);
        let number = *self.domains_by_key.entry(key).or_insert(next);
        if number == next {
            self.domains.push(Domain { name, key, shelf: Shelf::default(), items: 0.0 });
        }
        number
    }

    pub fn domain_with(&self, key: Key) -> Option<&Domain> {
        self.domains_by_key.get(&Some(key)).map(|&number| &self.domains[number as usize])
    }

    pub fn domain_named(&self, name: &str) -> Result<&Domain, Error> {
        self.domain_with(Key::of(name)).ok_or_else(|| Error::UnknownDomain { name: name.into() })
    }

    #[inline]
    pub fn group_of(&self, item: usize) -> &Group {
        &self.groups[self.group_numbers[item] as usize]
    }

    #[inline]
    pub fn topic_of(&self, item: usize) -> &Topic {
        &self.topics[self.group_of(item).topic as usize]
    }

    #[inline]
    pub fn features_of(&self, item: usize) -> &Features {
        self.features.get(item).unwrap_or(Features::NONE)
    }

    #[inline]
    pub fn is_retired(&self, item: usize) -> bool {
        self.ranks[item].is_none()
    }

    /// Puts an item in service, or moves it, at the difficulty that it has of its own.
    #[inline]
    pub fn place(&mut self, item: usize, difficulty: Points) {
        let group = &mut self.groups[self.group_numbers[item] as usize];
        match self.ranks[item] {
            Some(rank) => group.shift(rank as usize, bucket_of(difficulty), &mut self.ranks),
            None => group.insert(item as u32, bucket_of(difficulty), &mut self.ranks),
        }
    }

    pub fn retire(&mut self, item: usize) {
        if let Some(rank) = self.ranks[item] {
            self.groups[self.group_numbers[item] as usize].remove(rank as usize, &mut self.ranks);
        }
    }

    /// Sorts every group afresh. Items with no rank are retired, and `ranks` order the ties.
    pub fn arrange(&mut self, ranks: &[Option<u32>], difficulty: impl Fn(usize) -> Points) {
        self.groups.iter_mut().for_each(|group| group.entries.clear());
        self.ranks.fill(None);
        let mut order: Vec<usize> =
            (0..ranks.len()).filter(|&item| ranks[item].is_some()).collect();
        order.sort_by_cached_key(|&item| (bucket_of(difficulty(item)), ranks[item]));
        order.into_iter().for_each(|item| self.place(item, difficulty(item)));
    }
}
