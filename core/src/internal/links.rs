//! Which players are linked by matches, directly or through others, and how many others each has met.

use alloc::vec;
use alloc::vec::Vec;

use super::codec::saved_fields;
use crate::{Activity, InvalidValue, Timestamp};

/// The label of players whose ratings came from elsewhere, and so are taken to share one scale.
/// Labels that a [`Links`] did not make count as this one.
const GIVEN_LABEL: u32 = 0;

/// Disjoint sets of labels. A new label is made only when newcomers meet each other.
#[derive(Clone, Debug, PartialEq)]
pub struct Links {
    /// For each label, a lower one of the same set, or itself if it is the lowest.
    parents: Vec<u32>,
    /// The bit that was last given to a player. The 32 bits are given out in turn.
    last_bit: u32,
}

/// One player's share of the [`Links`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contacts {
    /// It is `None` for a newcomer, until their first match.
    label: Option<u32>,
    /// The bit that stands for this player, or 0 until their first match.
    bit: u32,
    /// The bits of everyone in their matches. Players can share a bit, so it may count too few.
    met: u32,
}

impl Contacts {
    /// For a player who has played, where nobody noted whom they met.
    pub const UNRECORDED: Self = Self { label: Some(GIVEN_LABEL), bit: 0, met: u32::MAX };

    /// Links a newcomer to all others whose ratings came from elsewhere.
    #[must_use]
    pub fn with_given_rating(self) -> Self {
        Self { label: self.label.or(Some(GIVEN_LABEL)), ..self }
    }
}

impl Default for Links {
    fn default() -> Self {
        Self { parents: vec![GIVEN_LABEL], last_bit: 1 }
    }
}

impl Links {
    /// Notes that these players were in one match.
    #[inline]
    pub fn join(&mut self, players: &mut [Contacts]) {
        let (mut joined, mut met): (Option<u32>, u32) = (None, 0);
        for player in &mut *players {
            self.give_bit(player);
            met |= player.bit;
            let Some(group) = player.label.map(|label| self.shorten(label)) else { continue };
            let other = *joined.get_or_insert(group);
            if other != group {
                self.parents[group.max(other) as usize] = group.min(other);
                joined = Some(group.min(other));
            }
        }
        let label = joined.unwrap_or_else(|| {
            let label = u32::try_from(self.parents.len()).unwrap_or(GIVEN_LABEL);
            self.parents.push(label);
            label
        });
        for player in players {
            (player.label, player.met) = (Some(label), player.met | met);
        }
    }

    /// A function that adds a player's group, and the number of others whom they have met, to their
    /// activity. Those who have yet to play are in the group of players with given ratings.
    pub fn describe(&self) -> impl Fn(Activity, Contacts) -> Activity + use<> {
        let mut groups = self.parents.clone();
        (0..groups.len()).for_each(|label| groups[label] = groups[groups[label] as usize]);
        move |activity, Contacts { label, bit, met }| {
            let group = label.and_then(|it| groups.get(it as usize).copied());
            let others = (met & !bit).count_ones().max(1);
            activity.in_group(group.unwrap_or(GIVEN_LABEL)).having_met(others)
        }
    }

    #[inline]
    fn give_bit(&mut self, player: &mut Contacts) {
        if player.bit == 0 {
            self.last_bit = self.last_bit.rotate_left(1);
            player.bit = self.last_bit;
        }
    }

    /// Finds a label's group, and halves the path to it.
    #[inline]
    fn shorten(&mut self, label: u32) -> u32 {
        let mut at = if (label as usize) < self.parents.len() { label } else { GIVEN_LABEL };
        while self.parents[at as usize] != at {
            self.parents[at as usize] = self.parents[self.parents[at as usize] as usize];
            at = self.parents[at as usize];
        }
        at
    }

    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only loading needs it"))]
    fn check(&self) -> Result<(), InvalidValue> {
        super::check::count("the number of links", self.parents.len(), 1, usize::MAX)?;
        let link =
            |(label, &parent)| super::check::count("a link", parent as usize, 0, label).map(drop);
        self.parents.iter().enumerate().try_for_each(link)
    }
}

/// The activity of each player by number, from each match's players and time. `numbers` lists the players
/// in the order of their keys, so that the result does not depend on the order of the matches.
pub fn activities<Players: IntoIterator<Item = usize> + Clone>(
    numbers: impl ExactSizeIterator<Item = usize>,
    matches: impl Iterator<Item = (Players, Timestamp)>,
) -> Vec<Activity> {
    let mut players = vec![(Activity::default(), Contacts::default()); numbers.len()];
    let (mut links, mut in_match): (Links, Vec<Contacts>) = Default::default();
    numbers.for_each(|number| links.give_bit(&mut players[number].1));
    for (numbers, time) in matches {
        in_match.clear();
        in_match.extend(numbers.clone().into_iter().map(|number| players[number].1));
        links.join(&mut in_match);
        for (number, &contacts) in numbers.into_iter().zip(&in_match) {
            players[number].0.add(time);
            players[number].1 = contacts;
        }
    }
    let describe = links.describe();
    players.into_iter().map(|(activity, contacts)| describe(activity, contacts)).collect()
}

saved_fields! {
    #[codecs(serde)]
    #[validate(Self::check)]
    impl[] Links as struct { parents, last_bit }

    #[codecs(serde)]
    impl[] Contacts as struct { label, bit, met }
}
