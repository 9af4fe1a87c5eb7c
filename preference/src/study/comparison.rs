use alloc::vec::Vec;

use playfit_core::internal::check;
use playfit_core::rand_core::Rng;
use playfit_neuroevo::internal::Draws;

use super::Study;
use crate::error::Error;

/// The paper's design needs a tester for every two games, so this many already take 2,016.
const MAX_GAMES: usize = 64;

/// Two games for a tester to play, each as a value for every setting of the [`Study`](crate::Study).
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    games: [Vec<f64>; 2],
}

impl Comparison {
    pub(super) fn new(first: &[f64], second: &[f64]) -> Self {
        Self { games: [first.into(), second.into()] }
    }

    /// The game to play first.
    pub fn first(&self) -> &[f64] {
        &self.games[0]
    }

    /// The game to play second.
    pub fn second(&self) -> &[f64] {
        &self.games[1]
    }
}

impl Study {
    /// The Playware paper's fixed design: a tester for every two of these games, who plays them in
    /// one order and then in the other. Eight games take 28 testers.
    ///
    /// # Errors
    /// Unless there are 2 to 64 games, each within the study's ranges.
    pub fn all_pairs<R: Rng + ?Sized>(
        &self,
        games: &[impl AsRef<[f64]>],
        rng: &mut R,
    ) -> Result<Vec<[Comparison; 2]>, Error> {
        self.check_games(games.iter().map(AsRef::as_ref))?;
        let count = check::count("the number of games", games.len(), 2, MAX_GAMES)?;
        let sitting = |(a, b): (usize, usize)| {
            // By parity, each game opens half of the sittings that it is in, to within one.
            let (a, b) = if (a + b) % 2 == 0 { (a, b) } else { (b, a) };
            let [a, b] = [a, b].map(|game| games[game].as_ref());
            [Comparison::new(a, b), Comparison::new(b, a)]
        };
        let mut sittings: Vec<_> =
            (0..count).flat_map(|b| (0..b).map(move |a| (a, b))).map(sitting).collect();
        Draws::new(rng.next_u64()).shuffle(&mut sittings);
        Ok(sittings)
    }
}
