//! Which players are linked by matches, directly or through others.

use alloc::vec;
use alloc::vec::Vec;

use super::codec::saved_fields;
use crate::{Activity, InvalidValue, Timestamp};

/// Disjoint sets of labels. Each player holds a label, or none before their first match. A new label is
/// made only when newcomers meet each other.
#[derive(Clone, Debug, PartialEq)]
pub struct Links {
    /// For each label, a lower one of the same set, or itself if it is the lowest.
    parents: Vec<u32>,
}

impl Default for Links {
    fn default() -> Self {
        Self { parents: vec![Self::GIVEN] }
    }
}

impl Links {
    /// The label of players whose ratings came from elsewhere, and so are taken to share one scale.
    /// Labels that this value did not make count as this one.
    pub const GIVEN: u32 = 0;

    /// Links the players of one match, and returns the label that they all hold from now on.
    #[inline]
    pub fn join(&mut self, labels: impl IntoIterator<Item = Option<u32>>) -> u32 {
        let mut joined: Option<u32> = None;
        for label in labels.into_iter().flatten() {
            let group = self.shorten(label);
            let other = *joined.get_or_insert(group);
            if other != group {
                self.parents[group.max(other) as usize] = group.min(other);
                joined = Some(group.min(other));
            }
        }
        joined.unwrap_or_else(|| {
            let label = u32::try_from(self.parents.len()).unwrap_or(Self::GIVEN);
            self.parents.push(label);
            label
        })
    }

    /// A function from a label to its group, which is the same for players who are linked. Those who have
    /// yet to play count as [given](Self::GIVEN).
    pub fn groups(&self) -> impl Fn(Option<u32>) -> u32 + use<> {
        let mut groups = self.parents.clone();
        (0..groups.len()).for_each(|label| groups[label] = groups[groups[label] as usize]);
        move |label| label.and_then(|it| groups.get(it as usize).copied()).unwrap_or(Self::GIVEN)
    }

    /// Finds a label's group, and halves the path to it.
    #[inline]
    fn shorten(&mut self, label: u32) -> u32 {
        let mut at = if (label as usize) < self.parents.len() { label } else { Self::GIVEN };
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

/// The activity of each of so many players, from each match's players and time.
pub fn activities<Players: IntoIterator<Item = usize> + Clone>(
    count: usize,
    matches: impl Iterator<Item = (Players, Timestamp)>,
) -> Vec<Activity> {
    let (mut players, mut links) = (vec![(Activity::default(), None); count], Links::default());
    for (numbers, time) in matches {
        let label = links.join(numbers.clone().into_iter().map(|number| players[number].1));
        for number in numbers {
            players[number].0.add(time);
            players[number].1 = Some(label);
        }
    }
    let group_of = links.groups();
    players.into_iter().map(|(activity, label)| activity.in_group(group_of(label))).collect()
}

saved_fields! {
    #[codecs(serde)]
    #[validate(Self::check)]
    impl[] Links as struct { parents }
}
