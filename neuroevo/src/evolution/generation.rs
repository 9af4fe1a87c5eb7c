//! A population as a fitness sees it, and where each network came from.

use crate::network::Network;
use crate::shape::Shape;

/// The networks that wait to be scored by [`Fitness::score_generation`](crate::Fitness::score_generation).
#[derive(Clone, Copy, Debug)]
pub struct Generation<'a> {
    pub(super) shape: Shape,
    /// The weights of all the networks, one network after another.
    pub(super) genes: &'a [f32],
    pub(super) weight_bound: f32,
    pub(super) descents: &'a [Descent],
    /// The `genes` of the previous generation.
    pub(super) parent_genes: &'a [f32],
}

impl<'a> Generation<'a> {
    /// The shape of every network.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The networks, in the order of their scores.
    #[inline]
    pub fn networks(&self) -> impl ExactSizeIterator<Item = Network<'a, f32>> + use<'a> {
        let shape = self.shape;
        let genomes = self.genes.chunks_exact(shape.weight_count());
        genomes.map(move |weights| Network::trusted(shape, weights))
    }

    /// No weight in the whole run is further from zero than this.
    #[inline]
    pub fn weight_bound(&self) -> f32 {
        self.weight_bound
    }

    /// How each network was bred from the generation that was scored last. It is empty when a run
    /// starts or resumes, as the [`Memo`](crate::Memo) is.
    #[inline]
    pub fn descents(&self) -> &'a [Descent] {
        self.descents
    }

    /// The position of a parent that has exactly the child's weights.
    pub(super) fn equal_parent(&self, child: usize, weights: &[f32]) -> Option<usize> {
        let is_equal = |&parent: &usize| {
            let genes = parent * weights.len()..(parent + 1) * weights.len();
            self.parent_genes.get(genes) == Some(weights)
        };
        self.descents.get(child)?.parents().into_iter().find(is_equal)
    }
}

/// Which parent each of a child's neurons came from, and which of them have changed since.
///
/// Neurons are numbered from 0 in the order of their weights, and bit `n` of a mask stands for
/// neuron `n`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Descent {
    pub(super) parents: [u32; 2],
    pub(super) second_parent_mask: u32,
    pub(super) changed_mask: u32,
}

impl Descent {
    /// How many neurons have a bit of their own. The masks do not tell where later ones came from.
    pub const TRACKED_NEURONS: usize = 31;

    /// The parents' positions in the previous generation. Without crossover they are equal.
    #[inline]
    pub fn parents(&self) -> [usize; 2] {
        self.parents.map(|parent| parent as usize)
    }

    /// The neurons that were copied from the second parent. The rest were copied from the first.
    #[inline]
    pub fn second_parent_mask(&self) -> u32 {
        self.second_parent_mask
    }

    /// The neurons that may differ from the one that they were copied from.
    #[inline]
    pub fn changed_mask(&self) -> u32 {
        self.changed_mask
    }

    /// Whether the child is known to equal its first parent, in all its neurons.
    #[inline]
    pub fn is_copy(&self) -> bool {
        self.second_parent_mask | self.changed_mask == 0
    }
}
