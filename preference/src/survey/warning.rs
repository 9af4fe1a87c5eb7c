use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::{Pair, Survey};
use crate::scaling::width;
use crate::summary::sort;

/// It takes so many pairs to show that one side always wins: eight coins agree once in 128 tries.
const FEWEST_UNANIMOUS: usize = 8;

/// Something in a [`Survey`] that limits what any model can learn from it. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// A feature has one value throughout, or a setting is the same in both games of every pair.
    #[error("`{feature}` never varies, so its effect cannot be learnt")]
    #[non_exhaustive]
    Constant {
        /// The feature's name.
        feature: String,
    },
    /// A setting has only two levels, which show a direction but cannot locate a peak.
    #[error("`{setting}` has only two levels, which cannot locate a peak; survey at least three")]
    #[non_exhaustive]
    TooFewLevels {
        /// The setting's name.
        setting: String,
    },
    /// The game with more of a setting won every pair, or lost every pair, in which they differed.
    /// The best value may lie outside the surveyed range.
    #[error(
        "every choice went the same way on `{setting}`; its best value may lie outside the surveyed range"
    )]
    #[non_exhaustive]
    OneSided {
        /// The setting's name.
        setting: String,
    },
    /// One game won all its pairs, and there were at least eight. How far ahead it is cannot be told.
    #[error(
        "the game {settings:?} never lost, so its lead cannot be measured; survey closer rivals"
    )]
    #[non_exhaustive]
    Unbeaten {
        /// The game's settings.
        settings: Vec<f64>,
    },
    /// Players chose both ways between the same two games. A few such pairs are ordinary noise.
    #[error("{pairs} choices contradict another by the same player; they are taken as noise")]
    #[non_exhaustive]
    Contradictions {
        /// How many choices are cancelled by an opposite one, both counted.
        pairs: usize,
    },
    /// Players made the same choice between the same two games again. Each time counts.
    #[error(
        "choices that repeat another by the same player: {pairs}; each counts, so remove any entered twice by mistake"
    )]
    #[non_exhaustive]
    Duplicates {
        /// How many choices repeat an earlier one.
        pairs: usize,
    },
    /// A value's distance from all the others is more than their whole range, as when it was
    /// mistyped. Fits leave its pair out.
    #[error(
        "`{feature}` is {value} in one pair, but otherwise from {} to {}; that pair is left out",
        .usual.start(),
        .usual.end()
    )]
    #[non_exhaustive]
    Stray {
        /// The pair's position in the survey, from 0.
        pair: usize,
        /// The feature's name.
        feature: String,
        /// The value.
        value: f64,
        /// The range of the rest.
        usual: RangeInclusive<f64>,
    },
    /// The game played first won over 95% of the pairs, or lost them. That looks like a
    /// list that was sorted by the answer, so no order effect is fitted.
    #[error(
        "the {} game nearly always wins; that is taken for a list sorted by the answer, and no order effect is fitted",
        if *.first_wins { "first" } else { "second" }
    )]
    #[non_exhaustive]
    Sorted {
        /// Whether it is the first game that wins.
        first_wins: bool,
    },
    /// The testers of a [`Study`](crate::Study) fall into camps, and no one game suits them all.
    #[error("the testers fall into {camps} camps, and no one game suits them all")]
    #[non_exhaustive]
    Disagreement {
        /// How many camps there are.
        camps: usize,
    },
    /// The testers of a [`Study`](crate::Study) hardly prefer one game to another.
    #[error("the testers hardly prefer one game to another; try wider ranges or other settings")]
    Indifference,
}

impl Survey {
    /// What limits the models that can be learnt from this survey. None of it stops a fit.
    ///
    /// ```
    /// use playfit_preference::{Survey, Warning};
    ///
    /// let mut survey = Survey::new(&["speed"], &[])?;
    /// survey.record(1, &[0.2], &[0.8], &[])?;
    /// assert!(matches!(survey.warnings()[..], [Warning::TooFewLevels { .. }]));
    /// # Ok::<(), playfit_preference::Error>(())
    /// ```
    pub fn warnings(&self) -> Vec<Warning> {
        let Ok(ranges) = self.ranges() else { return Vec::new() };
        let mut warnings = self.strays();
        for (at, (name, range)) in self.names.all().iter().zip(&ranges).enumerate() {
            let values = || self.pairs().map(|pair| pair.feature(at));
            let chosen = || self.contests().map(|pair| pair.feature(at));
            let more = chosen().filter(|[preferred, other]| preferred > other).count();
            let less = chosen().filter(|[preferred, other]| preferred < other).count();
            let is_compared = values().any(|[preferred, other]| preferred != other);
            let is_setting = at < self.setting_names().len();
            if width(range).is_none() || (is_setting && !is_compared) {
                warnings.push(Warning::Constant { feature: name.clone() });
            } else if is_setting {
                if values().flatten().all(|value| value == *range.start() || value == *range.end())
                {
                    warnings.push(Warning::TooFewLevels { setting: name.clone() });
                }
                if more.min(less) == 0 && more + less >= FEWEST_UNANIMOUS {
                    warnings.push(Warning::OneSided { setting: name.clone() });
                }
            }
        }
        warnings.extend(self.unbeaten());
        warnings.extend(self.repeats());
        let ordered = self.contests().filter(|pair| pair.preferred_first().is_some());
        if ordered.count() >= FEWEST_UNANIMOUS {
            warnings.extend(self.sorted_side().map(|first_wins| Warning::Sorted { first_wins }));
        }
        warnings
    }

    /// If one position in the order of play wins over 95% of the pairs, whether that is the first.
    pub(crate) fn sorted_side(&self) -> Option<bool> {
        let wins =
            |side| self.contests().filter(|pair| pair.preferred_first() == Some(side)).count();
        let (first, second) = (wins(true), wins(false));
        (20 * first.min(second) < first + second).then_some(first > second)
    }

    /// The pairs in which one game beat another.
    fn contests(&self) -> impl Iterator<Item = Pair<'_>> {
        self.pairs().filter(|pair| !pair.is_tie() && pair.preferred() != pair.other())
    }

    /// The unbeaten game with the most wins, if there are enough to rule out luck.
    fn unbeaten(&self) -> Option<Warning> {
        let contests = self.pairs().filter(|pair| pair.preferred() != pair.other());
        let mut results: Vec<(&[f64], bool)> = contests
            .flat_map(|pair| [(pair.preferred(), !pair.is_tie()), (pair.other(), false)])
            .collect();
        sort(&mut results);
        let games = results.chunk_by(|a, b| a.0 == b.0);
        let unbeaten = games.filter(|game| game.len() >= FEWEST_UNANIMOUS && game[0].1);
        unbeaten
            .max_by_key(|game| game.len())
            .map(|game| Warning::Unbeaten { settings: game[0].0.into() })
    }

    fn repeats(&self) -> impl Iterator<Item = Warning> {
        let mut choices: Vec<_> = self
            .contests()
            .map(|pair| {
                let (preferred, other) = (pair.preferred(), pair.other());
                let games = if preferred < other { [preferred, other] } else { [other, preferred] };
                ((pair.player(), games, pair.traits()), preferred < other, pair.preferred_first())
            })
            .collect();
        sort(&mut choices);
        let (mut contradictions, mut duplicates) = (0, 0);
        for same in choices.chunk_by(|a, b| a.0 == b.0) {
            let one_way = same.iter().filter(|choice| choice.1).count();
            let other_way = same.len() - one_way;
            contradictions += 2 * one_way.min(other_way);
            // The same two games in the other order are a deliberate repeat, not a duplicate.
            duplicates += same.windows(2).filter(|two| two[0] == two[1]).count();
        }
        let contradictions = (contradictions, Warning::Contradictions { pairs: contradictions });
        let counted = [contradictions, (duplicates, Warning::Duplicates { pairs: duplicates })];
        counted.into_iter().filter_map(|(count, warning)| (count > 0).then_some(warning))
    }
}
