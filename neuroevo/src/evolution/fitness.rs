use alloc::borrow::ToOwned;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use super::generation::Generation;
use crate::error::Error;
use crate::network::Network;

/// Says how good a network is. Higher is better.
///
/// Any closure `|network: Network<f32>| -> f64` is one. To score with state that changes, such as a
/// game in play, use [`Evolution::ask`](crate::Evolution::ask) instead.
pub trait Fitness {
    /// The network's fitness. One that is not finite stops the evolution with an error.
    fn score(&self, network: Network<'_, f32>) -> f64;

    /// Writes the fitness of each of the generation's networks to `scores`, which has one place for
    /// each. An evolution calls this once a generation.
    ///
    /// By default, a child that equals a parent inherits that parent's score. One such child in each
    /// generation is scored all the same. Once that gives another result, the fitness is taken to be
    /// noisy, and every child is scored.
    ///
    /// Override it to score a generation as one batch, or to reuse work on the neurons that a child
    /// inherits: [`Generation::descents`] says which those are, and `memo` keeps your data from one
    /// call to the next. The results should equal those of [`score`](Self::score).
    ///
    /// ```
    /// use playfit_neuroevo::{
    ///     Error, Fitness, Generation, GeneticAlgorithm, Memo, Network, SeededRng, Shape,
    /// };
    ///
    /// struct SmallWeights;
    ///
    /// impl Fitness for SmallWeights {
    ///     fn score(&self, network: Network<f32>) -> f64 {
    ///         -f64::from(network.weights().iter().map(|weight| weight.abs()).sum::<f32>())
    ///     }
    ///
    ///     fn score_generation(
    ///         &self,
    ///         generation: Generation,
    ///         memo: &mut Memo,
    ///         scores: &mut [f64],
    ///     ) -> Result<(), Error> {
    ///         let parent_scores: &mut Vec<f64> = memo.get_or_insert_with(Vec::new);
    ///         for (at, network) in generation.networks().enumerate() {
    ///             scores[at] = match generation.descents().get(at) {
    ///                 Some(descent) if descent.is_copy() => parent_scores[descent.parents()[0]],
    ///                 _ => self.score(network),
    ///             };
    ///         }
    ///         *parent_scores = scores.to_vec();
    ///         Ok(())
    ///     }
    /// }
    ///
    /// let algorithm = GeneticAlgorithm::default().with_generations(20)?;
    /// let champion = algorithm.run(Shape::new(&[2, 1])?, &SmallWeights, &mut SeededRng::new(1))?;
    /// assert_eq!(champion.fitness(), SmallWeights.score(champion.network()));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// The default has none. An error stops the run, and the generation stays unscored.
    fn score_generation(
        &self,
        generation: Generation<'_>,
        memo: &mut Memo,
        scores: &mut [f64],
    ) -> Result<(), Error> {
        let parents = memo.get_or_insert_with(ParentScores::default);
        let mut is_checked = false;
        for (child, (score, network)) in scores.iter_mut().zip(generation.networks()).enumerate() {
            let parent =
                generation.equal_parent(child, network.weights()).filter(|_| !parents.is_noisy);
            let inherited = parent.and_then(|parent| parents.scores.get(parent)).copied();
            *score = inherited.filter(|_| is_checked).unwrap_or_else(|| self.score(network));
            parents.is_noisy |= inherited.is_some_and(|inherited| inherited != *score);
            is_checked |= inherited.is_some();
        }
        scores.clone_into(&mut parents.scores);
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

/// One value of any type, which [`Fitness::score_generation`] keeps from one generation to the
/// next. It is empty whenever a run starts or resumes, and is never saved.
#[derive(Debug, Default)]
pub struct Memo(Option<Box<dyn Any>>);

impl Memo {
    /// The kept value. If there is none of this type, the result of `make` is kept instead.
    pub fn get_or_insert_with<T: Any>(&mut self, make: impl FnOnce() -> T) -> &mut T {
        self.0.take_if(|kept| !kept.is::<T>());
        let kept = self.0.get_or_insert_with(|| Box::new(make()));
        kept.downcast_mut().expect("a value of another type was dropped above")
    }
}
