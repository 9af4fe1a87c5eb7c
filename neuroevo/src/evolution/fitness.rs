use alloc::borrow::ToOwned;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use super::Descent;
use crate::{Error, Network, Shape};

/// Says how good a network is. Higher is better.
///
/// Any closure `|network: Network<f32>| -> f64` is one, and so is
/// [`PairwiseFitness`](crate::PairwiseFitness). To score with state that changes, such as a game in
/// play, use [`Evolution::ask`](crate::Evolution::ask) instead.
///
/// A child that equals its parent inherits the score. One in each generation is scored all the same,
/// and once that gives another result, as a noisy fitness does, every child is.
pub trait Fitness {
    /// The network's fitness. One that is not finite stops the evolution with an error.
    fn score(&self, network: Network<'_, f32>) -> f64;

    /// Lets this crate's fitnesses reuse what children inherit. It cannot be named outside.
    #[doc(hidden)]
    fn score_generation(
        &self,
        generation: Generation<'_>,
        memo: &mut Memo,
        scores: &mut [f64],
    ) -> Result<(), Error> {
        let kept = memo.0.take().and_then(|kept| kept.downcast().ok());
        let mut parents: Box<ParentScores> = kept.unwrap_or_default();
        let mut is_checked = false;
        for (member, (score, weights)) in scores.iter_mut().zip(generation.members()).enumerate() {
            let twin = generation.equal_parent(member, weights).filter(|_| !parents.is_noisy);
            let inherited = twin.and_then(|parent| parents.scores.get(parent)).copied();
            *score = inherited
                .filter(|_| is_checked)
                .unwrap_or_else(|| self.score(Network::trusted(generation.shape, weights)));
            parents.is_noisy |= inherited.is_some_and(|inherited| inherited != *score);
            is_checked |= inherited.is_some();
        }
        scores.clone_into(&mut parents.scores);
        memo.0 = Some(parents);
        Ok(())
    }
}

#[derive(Default)]
struct ParentScores {
    scores: Vec<f64>,
    is_noisy: bool,
}

impl<T: Fn(Network<'_, f32>) -> f64> Fitness for T {
    fn score(&self, network: Network<'_, f32>) -> f64 {
        self(network)
    }
}

/// A population that waits to be scored.
#[derive(Clone, Copy, Debug)]
pub struct Generation<'a> {
    pub(crate) shape: Shape,
    pub(crate) genes: &'a [f32],
    /// No gene is further from zero than this.
    pub(crate) largest_weight: f32,
    /// How each member came from the generation that the memo last saw, if it has seen one.
    pub(crate) descents: &'a [Descent],
    /// The genes of that generation.
    pub(crate) parents: &'a [f32],
}

impl<'a> Generation<'a> {
    pub(crate) fn members(&self) -> core::slice::ChunksExact<'a, f32> {
        self.genes.chunks_exact(self.shape.weight_count())
    }

    fn equal_parent(&self, member: usize, weights: &[f32]) -> Option<usize> {
        let is_equal = |&parent: &usize| {
            self.parents.get(parent * weights.len()..(parent + 1) * weights.len()) == Some(weights)
        };
        self.descents.get(member)?.parents.map(|parent| parent as usize).into_iter().find(is_equal)
    }
}

/// Whatever one fitness keeps between consecutive generations of one evolution.
#[derive(Debug, Default)]
pub struct Memo(pub(crate) Option<Box<dyn Any>>);
