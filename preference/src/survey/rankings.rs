//! Ratings that were turned into pairs before they reached the survey.
//!
//! Eight ratings make 28 pairs. Taken as 28 choices, they would make a model far too sure.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::designs::Designs;
use super::{Pair, Survey};
use crate::limits::MAX_GAMES;

/// Pairs are taken for rankings only if this many follow from the others and none contradicts them.
/// Testers who err one time in five would manage that about once in 100 surveys.
const FEWEST_IMPLIED: usize = 20;

impl Survey {
    /// If every player's pairs agree with one ranking of their games, weights the pairs of `n`
    /// games as `n - 1` choices.
    pub(super) fn weigh_rankings(&mut self) {
        let mut by_player: BTreeMap<u32, Vec<Pair<'_>>> = BTreeMap::new();
        for pair in self.pairs().filter(|pair| pair.entry.games == 2) {
            by_player.entry(pair.player()).or_default().push(pair);
        }
        let (mut sizes, mut implied) = (BTreeMap::new(), 0);
        for (&player, pairs) in &by_player {
            let designs = Designs::all(pairs);
            let decisions = designs.len().max(2) - 1;
            if pairs.len() > decisions {
                if !is_ranking(pairs, &designs) {
                    return;
                }
                implied += pairs.len() - decisions;
                // A pair weighs `2 / games`, so these together then weigh about `decisions`.
                sizes.insert(player, (2 * pairs.len() / decisions).min(MAX_GAMES) as u8);
            }
        }
        if implied >= FEWEST_IMPLIED {
            for entry in self.entries.iter_mut().filter(|entry| entry.games == 2) {
                entry.games = *sizes.get(&entry.player).unwrap_or(&2);
            }
        }
    }
}

/// Whether no two games meet twice, and the one with the better record overall always wins.
fn is_ranking(pairs: &[Pair<'_>], designs: &Designs) -> bool {
    let mut records = alloc::vec![0; designs.len()];
    for pair in pairs.iter().filter(|pair| !pair.is_tie()) {
        let [winner, loser] = designs.of_pair(pair);
        records[winner] += 1;
        records[loser] -= 1;
    }
    let mut met = alloc::collections::BTreeSet::new();
    pairs.iter().all(|pair| {
        let [one, other] = designs.of_pair(pair);
        met.insert([one.min(other), one.max(other)])
            && (pair.is_tie() || records[one] > records[other])
    })
}
