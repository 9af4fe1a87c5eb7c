//! The kinds of answer, each as the pairs that it implies.

use alloc::vec::Vec;

use playfit_core::internal::check;

use super::{Entry, Pair, Survey};
use crate::error::Error;
use crate::limits::MAX_GAMES;

/// A player's answer to "which game was more fun?".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// The one that they played first.
    First,
    /// The one that they played second.
    Second,
    /// No difference. It counts as half a win for each game.
    Same,
}

impl Survey {
    /// Adds a choice between two games in the order of play, from which the default model also
    /// learns the order effect.
    ///
    /// ```
    /// use playfit_preference::{Choice, Survey};
    ///
    /// let mut survey = Survey::new(&["speed"], &[])?;
    /// survey.record_choice(7, &[1.5], &[4.0], Choice::Second, &[])?;
    /// survey.record_stars(8, &[([1.0], 2.0), ([3.0], 5.0), ([6.0], 2.0)], &[])?;
    /// survey.record_ranking(9, &[[3.0], [2.0], [8.0]], &[])?;
    /// assert_eq!(survey.len(), 1 + 3 + 3);
    /// # Ok::<(), playfit_preference::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`record`](Self::record).
    pub fn record_choice(
        &mut self,
        player: u32,
        first: &[f64],
        second: &[f64],
        choice: Choice,
        traits: &[f64],
    ) -> Result<(), Error> {
        let is_swapped = choice == Choice::Second;
        let (preferred, other) = if is_swapped { (second, first) } else { (first, second) };
        let (preferred_first, is_tie) = (Some(!is_swapped), choice == Choice::Same);
        let entry = Entry { preferred_first, is_tie, ..Entry::plain(player) };
        self.add(&[Pair { entry, preferred, other, traits }])
    }

    /// Adds the stars, on any scale, that one player gave to several games. Only their order
    /// counts, so a generous player weighs as much as a harsh one. Equal stars are a tie.
    ///
    /// Every two games make a pair, and the pairs of `n` games together weigh as much as `n - 1`
    /// choices.
    ///
    /// # Errors
    /// As for [`record`](Self::record); also unless there are 2 to 64 games, with finite stars.
    pub fn record_stars(
        &mut self,
        player: u32,
        games: &[(impl AsRef<[f64]>, f64)],
        traits: &[f64],
    ) -> Result<(), Error> {
        let count = check::count("the number of games", games.len(), 2, MAX_GAMES)?;
        let mut pairs = Vec::new();
        for (at, later) in games.iter().enumerate() {
            check::finite("a number of stars", later.1)?;
            for earlier in &games[..at] {
                let (more, fewer) =
                    if later.1 > earlier.1 { (later, earlier) } else { (earlier, later) };
                let is_tie = more.1 == fewer.1;
                let entry = Entry { is_tie, games: count as u8, ..Entry::plain(player) };
                let (preferred, other) = (more.0.as_ref(), fewer.0.as_ref());
                pairs.push(Pair { entry, preferred, other, traits });
            }
        }
        self.add(&pairs)
    }

    /// Adds one player's ranking of several games, best first.
    ///
    /// # Errors
    /// As for [`record_stars`](Self::record_stars).
    pub fn record_ranking(
        &mut self,
        player: u32,
        games: &[impl AsRef<[f64]>],
        traits: &[f64],
    ) -> Result<(), Error> {
        let starred = games.iter().enumerate().map(|(place, game)| (game, -(place as f64)));
        self.record_stars(player, &starred.collect::<Vec<_>>(), traits)
    }
}
