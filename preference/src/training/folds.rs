//! Splits of a survey for cross-validation.

use alloc::vec;
use alloc::vec::Vec;

use playfit_core::internal::check;
use playfit_core::rand_core::Rng;
use playfit_neuroevo::internal::{Draws, parallel};

use super::Trainer;
use crate::error::Error;
use crate::model::Performance;
use crate::observer::Observer;
use crate::survey::designs::Designs;
use crate::survey::{Pair, Survey};

/// A fold is tested on the pairs that lie wholly inside it, after a fit to those wholly outside.
pub(super) struct Folds {
    /// The folds of each pair's two games. A game that is in no fold gets one past the last.
    of_pair: Vec<[usize; 2]>,
    /// The folds that are tested, and the seed of each one's fit.
    tested: Vec<(usize, u64)>,
}

impl Folds {
    pub fn of_players<R: Rng + ?Sized>(
        survey: &Survey,
        most: usize,
        rng: &mut R,
    ) -> Result<Self, Error> {
        let players = Vec::from_iter(survey.decided().players());
        let count = players.len();
        let name = "the number of players who chose a winner";
        check::that(name, count as f64, count >= 2, "at least 2")?;
        let folds = most.min(count);
        let mut draws = Draws::new(rng.next_u64());
        let mut places: Vec<usize> = (0..count).map(|at| at % folds).collect();
        draws.shuffle(&mut places);
        // A player who gave only ties has nothing to predict, and is in no fold.
        let fold =
            |pair: Pair<'_>| players.binary_search(&pair.player()).map_or(folds, |at| places[at]);
        Ok(Self::new(survey, survey.pairs().map(|pair| [fold(pair); 2]).collect(), folds, draws))
    }

    /// Designs join the folds two at a time, as they were compared, so that each fold has pairs.
    pub fn of_designs<R: Rng + ?Sized>(survey: &Survey, folds: usize, rng: &mut R) -> Option<Self> {
        let (designs, mut draws) = (Designs::all(&survey.wins()), Draws::new(rng.next_u64()));
        let pairs: Vec<[usize; 2]> = survey.pairs().map(|pair| designs.of_pair(&pair)).collect();
        let mut shuffled = pairs.clone();
        draws.shuffle(&mut shuffled);
        let (mut places, mut next) = (vec![None; designs.len()], (0..folds).cycle());
        for &[a, b] in &shuffled {
            if places[a].is_none() && places[b].is_none() {
                places[a] = next.next();
                places[b] = places[a];
            }
        }
        let of_pair = pairs.iter().map(|pair| pair.map(|design| places[design].unwrap_or(folds)));
        Some(Self::new(survey, of_pair.collect(), folds, draws)).filter(|split| split.len() > 0)
    }

    fn new(survey: &Survey, of_pair: Vec<[usize; 2]>, folds: usize, mut draws: Draws) -> Self {
        let decided = || survey.pairs().zip(&of_pair).filter(|(pair, _)| !pair.is_tie());
        let is_testable = |&fold: &usize| {
            decided().any(|(_, places)| *places == [fold; 2])
                && decided().any(|(_, places)| !places.contains(&fold))
        };
        let tested = (0..folds).filter(is_testable).map(|fold| (fold, draws.seed())).collect();
        Self { of_pair, tested }
    }

    pub fn len(&self) -> usize {
        self.tested.len()
    }

    /// Fits and tests each fold. `survey` has the pairs that the folds were made for, but may lack
    /// some of their features.
    pub fn score(
        &self,
        trainer: &Trainer,
        survey: &Survey,
        observer: Observer<'_>,
    ) -> Result<Performance, Error> {
        let observer = observer.part(1.0 / self.len() as f64);
        let results = parallel::map(self.tested.clone(), |(fold, seed)| {
            let (training, held_out) = self.split(survey, fold);
            trainer.fit_seeded(&training, seed, observer)?.evaluate(&held_out)
        });
        results.into_iter().try_fold(Performance::empty(), |all, fold| Ok(all.merged(&fold?)))
    }

    /// The pairs outside a fold, and those inside it.
    pub fn split(&self, survey: &Survey, fold: usize) -> (Survey, Survey) {
        let outside = survey.picked(|at| !self.of_pair[at].contains(&fold));
        (outside, survey.picked(|at| self.of_pair[at] == [fold; 2]))
    }
}
