//! Players' answers, and what can be seen in them without a model.

mod answers;
pub(crate) mod designs;
pub(crate) mod names;
mod rankings;
mod strays;
mod warning;
#[cfg(feature = "serde")]
mod wire;

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use playfit_core::internal::check;

pub use self::answers::Choice;
use self::names::Names;
pub use self::warning::Warning;
use crate::error::{Error, check_length};
use crate::limits::{MAX_PAIRS, MAX_VALUE, MAX_VALUES};
use crate::scaling::check_magnitudes;

/// Players' choices between two games. Stars and rankings are kept as the pairs that they imply.
///
/// A *setting* is a feature of a game, such as its speed. A *trait* is a feature of the player, such
/// as a response time. Both may be in any unit.
///
/// ```
/// use playfit_preference::Survey;
///
/// let mut survey = Survey::new(&["speed", "enemies"], &["age"])?;
/// // Player 7, aged 9, liked a slow, crowded game better than a fast, empty one.
/// survey.record(7, &[1.5, 12.0], &[4.0, 3.0], &[9.0])?;
/// assert_eq!(survey.len(), 1);
/// # Ok::<(), playfit_preference::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    pub(crate) names: Names,
    entries: Vec<Entry>,
    /// For each pair: the preferred settings, the other settings, the traits.
    values: Vec<f64>,
}

/// What a pair holds besides its features.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Entry {
    player: u32,
    preferred_first: Option<bool>,
    is_tie: bool,
    /// How many games the answer that gave this pair was about.
    games: u8,
}

impl Entry {
    /// A choice between two games that were played in an unknown order.
    fn plain(player: u32) -> Self {
        Self { player, preferred_first: None, is_tie: false, games: 2 }
    }
}

/// One choice in a [`Survey`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair<'a> {
    entry: Entry,
    preferred: &'a [f64],
    other: &'a [f64],
    traits: &'a [f64],
}

impl<'a> Pair<'a> {
    /// Who chose.
    pub fn player(&self) -> u32 {
        self.entry.player
    }

    /// The settings of the game that was chosen.
    pub fn preferred(&self) -> &'a [f64] {
        self.preferred
    }

    /// The settings of the game that was passed over.
    pub fn other(&self) -> &'a [f64] {
        self.other
    }

    /// The player's traits.
    pub fn traits(&self) -> &'a [f64] {
        self.traits
    }

    /// Whether the player found no difference. [`preferred`](Self::preferred) is then just one
    /// of the two games.
    pub fn is_tie(&self) -> bool {
        self.entry.is_tie
    }

    /// Whether the [`preferred`](Self::preferred) game was played first, if the order is known.
    pub fn preferred_first(&self) -> Option<bool> {
        self.entry.preferred_first
    }

    /// The same answer about two other games.
    pub(crate) fn with_games(self, preferred: &'a [f64], other: &'a [f64]) -> Self {
        Self { preferred, other, ..self }
    }

    /// How much the pair counts. A ranking of `n` games gives many pairs, but `n - 1` decisions.
    /// A tie is half a win for each game.
    pub(crate) fn weight(&self) -> f32 {
        (if self.is_tie() { 1.0 } else { 2.0 }) / f32::from(self.entry.games)
    }

    /// The pair as wins: itself, and the other way round too if it is a tie.
    pub(crate) fn wins(self) -> impl Iterator<Item = Self> {
        let preferred_first = self.preferred_first().map(|first| !first);
        let entry = Entry { preferred_first, ..self.entry };
        let mirrored = Self { entry, preferred: self.other, other: self.preferred, ..self };
        core::iter::once(self).chain(self.is_tie().then_some(mirrored))
    }

    /// A feature's value in the preferred game and in the other. Traits follow settings.
    pub(crate) fn feature(&self, feature: usize) -> [f64; 2] {
        match feature.checked_sub(self.preferred.len()) {
            None => [self.preferred[feature], self.other[feature]],
            Some(at) => [self.traits[at]; 2],
        }
    }
}

impl Survey {
    /// An empty survey with these names for its features. `traits` may be empty.
    ///
    /// # Errors
    /// If there is no setting, there are more than 128 features, or two have the same name.
    pub fn new(settings: &[&str], traits: &[&str]) -> Result<Self, Error> {
        Names::new(settings, traits).map(Self::empty)
    }

    pub(crate) fn empty(names: Names) -> Self {
        Self { names, entries: Vec::new(), values: Vec::new() }
    }

    /// Adds a choice. `player` is any number that is the same for all of one player's choices, so
    /// that cross-validation can keep them together. If you know which game was played first, use
    /// [`record_choice`](Self::record_choice).
    ///
    /// # Errors
    /// If a list has the wrong length, a value is not from -1e15 to 1e15, or the survey is full: it
    /// holds a million pairs, or 33,554,432 values if that is fewer.
    pub fn record(
        &mut self,
        player: u32,
        preferred: &[f64],
        other: &[f64],
        traits: &[f64],
    ) -> Result<(), Error> {
        check_length("the preferred settings", preferred.len(), self.setting_names().len())?;
        check_length("the other settings", other.len(), self.setting_names().len())?;
        self.add(&[Pair { entry: Entry::plain(player), preferred, other, traits }])
    }

    /// The names of the games' features.
    pub fn setting_names(&self) -> &[String] {
        self.names.settings()
    }

    /// The names of the players' features.
    pub fn trait_names(&self) -> &[String] {
        self.names.traits()
    }

    /// The number of pairs.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no pairs.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The choices, in the order of recording.
    pub fn pairs(&self) -> impl ExactSizeIterator<Item = Pair<'_>> {
        let settings = self.setting_names().len();
        let rows = self.entries.iter().zip(self.values.chunks_exact(self.row_length()));
        rows.map(move |(&entry, row)| {
            let (preferred, other) = (&row[..settings], &row[settings..2 * settings]);
            Pair { entry, preferred, other, traits: &row[2 * settings..] }
        })
    }

    /// A survey of the pairs that `keep` accepts, such as those of the players that you hold out.
    #[must_use]
    pub fn filtered(&self, mut keep: impl FnMut(&Pair<'_>) -> bool) -> Self {
        let mut kept = Self::empty(self.names.clone());
        self.pairs().filter(|pair| keep(pair)).for_each(|pair| kept.push(pair));
        kept
    }

    /// The pairs whose positions `keep` accepts.
    pub(crate) fn picked(&self, keep: impl Fn(usize) -> bool) -> Self {
        let mut positions = 0..;
        self.filtered(|_| positions.next().is_some_and(&keep))
    }

    /// The survey as it is fitted: strays are left out, and pairs from rankings are reweighted.
    pub(crate) fn prepared(&self) -> Self {
        let mut survey = self.without_strays();
        survey.weigh_rankings();
        survey
    }

    pub(crate) fn players(&self) -> BTreeSet<u32> {
        self.entries.iter().map(|entry| entry.player).collect()
    }

    /// The pairs that have a winner.
    pub(crate) fn decided(&self) -> Self {
        self.filtered(|pair| !pair.is_tie())
    }

    /// Every pair as a win, as a model reads them.
    pub(crate) fn wins(&self) -> Vec<Pair<'_>> {
        self.pairs().flat_map(Pair::wins).collect()
    }

    /// Adds all the pairs of one answer, or none.
    pub(crate) fn add(&mut self, pairs: &[Pair<'_>]) -> Result<(), Error> {
        self.check_size(self.len() + pairs.len())?;
        let settings = self.setting_names().len();
        for &Pair { preferred, other, traits, .. } in pairs {
            check_length("a game's settings", preferred.len(), settings)?;
            check_length("a game's settings", other.len(), settings)?;
            check_length("traits", traits.len(), self.trait_names().len())?;
            check_magnitudes("a setting", preferred.iter().chain(other), MAX_VALUE)?;
            check_magnitudes("a trait", traits, MAX_VALUE)?;
        }
        pairs.iter().for_each(|&pair| self.push(pair));
        Ok(())
    }

    fn push(&mut self, pair: Pair<'_>) {
        self.entries.push(pair.entry);
        self.values.extend(pair.preferred.iter().chain(pair.other).chain(pair.traits));
    }

    /// The same pairs with the features of `names`, which lie at these positions here.
    pub(crate) fn projected(&self, names: Names, positions: &[usize]) -> Self {
        let (settings, traits) = positions.split_at(names.settings().len());
        let mut values = Vec::new();
        for pair in self.pairs() {
            for (features, side) in [(settings, 0), (settings, 1), (traits, 0)] {
                values.extend(features.iter().map(|&feature| pair.feature(feature)[side]));
            }
        }
        Self { names, entries: self.entries.clone(), values }
    }

    /// The least and greatest value of each feature.
    pub(crate) fn ranges(&self) -> Result<Vec<RangeInclusive<f64>>, Error> {
        self.check_not_empty()?;
        let range = |feature| {
            let values = || self.pairs().flat_map(|pair| pair.feature(feature));
            // Adding zero turns -0 into +0, between which `min` and `max` may choose freely.
            values().fold(MAX_VALUE, f64::min) + 0.0..=values().fold(-MAX_VALUE, f64::max) + 0.0
        };
        Ok((0..self.names.all().len()).map(range).collect())
    }

    pub(crate) fn check_not_empty(&self) -> Result<(), Error> {
        check::that("the number of pairs", 0.0, !self.is_empty(), "at least 1")?;
        Ok(())
    }

    pub(crate) fn check_has_winner(&self) -> Result<(), Error> {
        self.check_not_empty()?;
        let has_winner = self.pairs().any(|pair| !pair.is_tie());
        check::that("the number of pairs with a winner", 0.0, has_winner, "at least 1")?;
        Ok(())
    }

    pub(crate) fn check_size(&self, pairs: usize) -> Result<(), Error> {
        let most = MAX_PAIRS.min(MAX_VALUES / self.row_length());
        check::count("the number of pairs", pairs, 0, most)?;
        Ok(())
    }

    fn row_length(&self) -> usize {
        2 * self.setting_names().len() + self.trait_names().len()
    }
}
