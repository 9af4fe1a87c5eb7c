//! Keeps hidden neurons' outputs between generations: a child changes about one neuron in ten.

use alloc::vec;
use alloc::vec::Vec;
use core::mem::swap;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};
use playfit_neuroevo::{Descent, Generation};

use super::kernel::Kernel;
use crate::lanes::{Block, LANES, Sides};

/// The cap on one run's cache, which holds about 400 pairs for the paper's population. The outputs
/// on any further pairs are worked out afresh for every network.
pub(super) const MAX_BYTES: usize = playfit_core::internal::check::saturating_usize(64 << 20);

pub(super) struct Cache {
    /// How many blocks of pairs are kept for each neuron.
    kept: usize,
    /// The outputs of hidden neurons, `kept` blocks to a slot. At worst it holds two generations.
    pool: Vec<Sides>,
    /// Scratch for `collect_free_slots`, and its result: slot numbers, the lowest last.
    in_use: Vec<bool>,
    free: Vec<u32>,
    /// For each member and hidden neuron, its slot in the pool. Rows are whole blocks.
    slots: Vec<u32>,
    parent_slots: Vec<u32>,
    /// Empty until a generation has been scored.
    parent_scores: Vec<f64>,
    /// Scratch for one member's hidden outputs on the blocks that are not kept.
    overflow: Vec<Sides>,
    leads: Vec<Block>,
}

impl Cache {
    pub fn new(kernel: &Kernel<'_>, population: usize, max_bytes: usize) -> Self {
        let (most_slots, blocks) = (2 * population * kernel.hidden, kernel.columns.blocks());
        let kept = blocks.min(max_bytes / size_of::<Sides>() / most_slots);
        let slots = vec![0; population * kernel.hidden.next_multiple_of(LANES)];
        Self {
            kept,
            pool: Vec::with_capacity(most_slots * kept),
            in_use: Vec::new(),
            free: Vec::new(),
            parent_slots: slots.clone(),
            slots,
            parent_scores: Vec::new(),
            overflow: vec![Sides::default(); kernel.hidden * (blocks - kept)],
            leads: kernel.columns.zeros(),
        }
    }

    /// Each generation must descend from the one scored before it.
    pub fn score(
        &mut self,
        level: Level,
        kernel: &Kernel<'_>,
        generation: Generation<'_>,
        scores: &mut [f64],
    ) {
        if !self.pool.is_empty() {
            self.collect_free_slots(kernel.hidden);
        }
        dispatch!(level, simd => self.score_members(simd, kernel, generation, scores));
        swap(&mut self.slots, &mut self.parent_slots);
        self.parent_scores.clear();
        self.parent_scores.extend_from_slice(scores);
    }

    /// Lists the slots that no parent uses.
    fn collect_free_slots(&mut self, hidden: usize) {
        self.in_use.clear();
        self.in_use.resize(self.pool.len() / self.kept, false);
        let in_use = self.in_use.as_mut_slice();
        for slots in self.parent_slots.chunks_exact(hidden.next_multiple_of(LANES)) {
            slots[..hidden].iter().for_each(|&slot| in_use[slot as usize] = true);
        }
        // Writing every slot and counting only the free ones spares an unpredictable branch.
        self.free.resize(in_use.len(), 0);
        let (free, mut count) = (self.free.as_mut_slice(), 0);
        for (slot, &in_use) in in_use.iter().enumerate().rev() {
            free[count] = slot as u32;
            count += usize::from(!in_use);
        }
        self.free.truncate(count);
    }

    #[inline(always)]
    fn score_members<S: Simd>(
        &mut self,
        simd: S,
        kernel: &Kernel<'_>,
        generation: Generation<'_>,
        scores: &mut [f64],
    ) {
        let (kept, rest) = (self.kept, self.leads.len() - self.kept);
        let (row, every_hidden) =
            (kernel.hidden.next_multiple_of(LANES), (1 << kernel.hidden) - 1_u32);
        let members = generation.networks().zip(self.slots.chunks_exact_mut(row));
        for (member, ((network, slots), score)) in members.zip(scores).enumerate() {
            let weights = network.weights();
            let mut stale = every_hidden;
            if let Some(descent) = generation.descents().get(member) {
                inherit(simd, descent, &self.parent_slots, slots);
                if descent.is_copy() {
                    *score = self.parent_scores[descent.parents()[0]];
                    continue;
                }
                stale &= descent.changed_mask();
            }
            while stale != 0 && kept > 0 {
                let neuron = stale.trailing_zeros() as usize;
                slots[neuron] = self.free.pop().unwrap_or_else(|| {
                    self.pool.resize(self.pool.len() + kept, Sides::default());
                    (self.pool.len() / kept - 1) as u32
                });
                let outputs = &mut self.pool[slots[neuron] as usize * kept..][..kept];
                kernel.hidden_neuron(simd, (weights, neuron), 0, outputs);
                stale &= stale - 1;
            }
            let slots = &slots[..kernel.hidden];
            kernel.leads(simd, weights, (&self.pool, slots), &mut self.leads[..kept]);
            if rest > 0 {
                kernel.fresh_leads(
                    simd.level(),
                    weights,
                    &mut self.overflow,
                    &mut self.leads[kept..],
                );
            }
            *score = kernel.criterion.total(simd, &self.leads, kernel.columns.pairs);
        }
    }
}

/// Points each of a child's neurons at the slot of the parent that it came from.
#[inline(always)]
fn inherit<S: Simd>(simd: S, descent: &Descent, parent_slots: &[u32], slots: &mut [u32]) {
    let first = &parent_slots[descent.parents()[0] * slots.len()..];
    let second = &parent_slots[descent.parents()[1] * slots.len()..];
    let parents = first.as_chunks().0.iter().zip(second.as_chunks().0);
    let mut bits = u32x8::load_array(simd, [1, 2, 4, 8, 16, 32, 64, 128]);
    for (slots, (&first, &second)) in slots.as_chunks_mut().0.iter_mut().zip(parents) {
        let from_first = (bits & descent.second_parent_mask()).simd_eq(0);
        *slots = from_first
            .select(u32x8::load_array(simd, first), u32x8::load_array(simd, second))
            .to_array();
        bits <<= LANES as u32;
    }
}

#[cfg(test)]
mod tests {
    use playfit_core::SeededRng;
    use playfit_neuroevo::{Error, Fitness, GeneticAlgorithm, Memo, Network, Shape};

    use super::super::PairwiseFitness;
    use super::*;
    use crate::simulation::SimulatedChildren;

    /// Scores with one instruction set and one size of cache.
    struct Pinned(PairwiseFitness, Level, usize);

    impl Fitness for Pinned {
        fn score(&self, network: Network<'_, f32>) -> f64 {
            self.0.score(network)
        }

        fn score_generation(
            &self,
            generation: Generation<'_>,
            memo: &mut Memo,
            scores: &mut [f64],
        ) -> Result<(), Error> {
            let kernel = self.0.kernel(generation.shape(), generation.weight_bound()).unwrap();
            let cache = memo.get_or_insert_with(|| Cache::new(&kernel, scores.len(), self.2));
            cache.score(self.1, &kernel, generation, scores);
            assert!(size_of_val(cache.pool.as_slice()) <= self.2);
            Ok(())
        }
    }

    #[test]
    fn every_vector_width_and_cache_size_gives_the_same_evolution() {
        let survey = SimulatedChildren::one_hill().survey(130, &mut SeededRng::new(1)).unwrap();
        let algorithm =
            GeneticAlgorithm::paper().with_population(20).unwrap().with_generations(30).unwrap();
        for fitness in [PairwiseFitness::paper(&survey), PairwiseFitness::likelihood(&survey)] {
            let run = |level, bytes| {
                let pinned = Pinned(fitness.clone().unwrap(), level, bytes);
                algorithm
                    .run(Shape::new(&[3, 10, 1]).unwrap(), &pinned, &mut SeededRng::new(1))
                    .unwrap()
            };
            let plain = run(Level::baseline(), 0);
            for level in [Level::baseline(), crate::lanes::level()] {
                for bytes in [0, 220_000, MAX_BYTES] {
                    assert_eq!(run(level, bytes), plain);
                }
            }
        }
    }
}
