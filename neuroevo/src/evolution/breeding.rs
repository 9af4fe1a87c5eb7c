use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::iter::repeat_n;
use core::ops::Range;

use super::GeneticAlgorithm;
use super::generation::Descent;
use super::selection::Selector;
use crate::internal::Draws;
use crate::shape::Shape;

/// How two parents are mixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Crossover {
    /// Each neuron takes all its incoming weights and its bias from one parent, as Montana and Davis
    /// proposed.
    MontanaDavis,
    /// Each weight comes from either parent.
    Uniform,
}

/// Makes each generation from the one before.
///
/// It copies, crosses and mutates in separate passes, which keeps branches predictable.
#[derive(Clone, Debug)]
pub(super) struct Breeder {
    /// For each gene, the bit of its neuron in a [`Descent`].
    neuron_bits: Vec<u32>,
    /// Crossover tosses a coin for each neuron or each gene, 32 to a random word. These are the
    /// runs of genes that share a word, and each gene's bit in its word.
    runs: Vec<Range<usize>>,
    coin_bits: Vec<u32>,
}

impl Breeder {
    pub fn new(algorithm: &GeneticAlgorithm, shape: Shape) -> Self {
        let sizes = shape.layers().flat_map(|layer| repeat_n(layer.inputs + 1, layer.neurons));
        let neurons = sizes.enumerate().flat_map(|(neuron, genes)| repeat_n(neuron, genes));
        let mut breeder = Self { neuron_bits: Vec::new(), runs: Vec::new(), coin_bits: Vec::new() };
        for (gene, neuron) in neurons.enumerate() {
            let coin = if algorithm.crossover == Crossover::Uniform { gene } else { neuron };
            breeder.neuron_bits.push(1 << neuron.min(Descent::TRACKED_NEURONS));
            breeder.coin_bits.push(1 << (coin % 32));
            match breeder.runs.get_mut(coin / 32) {
                Some(run) => run.end += 1,
                None => breeder.runs.push(gene..gene + 1),
            }
        }
        breeder
    }

    pub fn breed(
        &self,
        algorithm: &GeneticAlgorithm,
        (parents, fitnesses): (&[f32], &[f64]),
        (children, descents): (&mut [f32], &mut [Descent]),
        mut draws: Draws,
    ) {
        let length = self.neuron_bits.len();
        let parent = |member: usize| &parents[member * length..][..length];
        let selector = Selector::new(algorithm, fitnesses);
        let firsts = selector.pick_in_order(fitnesses.len() - algorithm.elites, &mut draws);
        let firsts = fittest(fitnesses, algorithm.elites).chain(firsts);
        for ((child, descent), first) in
            children.chunks_exact_mut(length).zip(&mut *descents).zip(firsts)
        {
            child.copy_from_slice(parent(first));
            *descent = Descent { parents: [first as u32; 2], ..Descent::default() };
        }

        let children = &mut children[algorithm.elites * length..];
        let descents = &mut descents[algorithm.elites..];
        let mut crossed = Trials::new(descents.len(), algorithm.crossover_chance);
        while let Some(member) = crossed.next_success(&mut draws) {
            let (second, descent) = (selector.pick(&mut draws), &mut descents[member]);
            let coins =
                self.cross(&mut children[member * length..][..length], parent(second), &mut draws);
            descent.parents[1] = second as u32;
            match algorithm.crossover {
                Crossover::MontanaDavis => descent.second_parent_mask = coins,
                Crossover::Uniform => descent.changed_mask = u32::MAX,
            }
            // The mask holds only the first run's coins, so any later neuron may have changed.
            if self.runs.len() > 1 {
                descent.changed_mask |= 1 << Descent::TRACKED_NEURONS;
            }
        }

        let [least, greatest] = algorithm.bounds;
        let chance = algorithm.mutation_chance.unwrap_or(1.0 / length as f64);
        let mut mutated = Trials::new(children.len(), chance);
        while let Some(gene) = mutated.next_success(&mut draws) {
            let noise = algorithm.mutation_deviation * draws.normal();
            children[gene] = (children[gene] + noise).clamp(least, greatest);
            let (member, gene) = (gene as u32 / length as u32, gene as u32 % length as u32);
            descents[member as usize].changed_mask |= self.neuron_bits[gene as usize];
        }
    }

    /// Overwrites the child's genes with the second parent's where their coin is set. Returns the
    /// first run's coins.
    fn cross(&self, child: &mut [f32], second: &[f32], draws: &mut Draws) -> u32 {
        let mut coins = 0;
        for run in self.runs.iter().rev() {
            coins = draws.bits();
            let choices = second[run.clone()].iter().zip(&self.coin_bits[run.clone()]);
            for (gene, (&other, &bit)) in child[run.clone()].iter_mut().zip(choices) {
                *gene = select_unpredictable(coins & bit != 0, other, *gene);
            }
        }
        coins
    }
}

/// Bernoulli trials with one chance. It draws the geometric gaps between successes, which is
/// quicker than a draw for each trial.
struct Trials {
    next: u32,
    count: u32,
    /// One over the logarithm of the chance of failing; none if no trial can succeed.
    gap_scale: Option<f32>,
}

impl Trials {
    fn new(count: usize, chance: f64) -> Self {
        let gap_scale = (chance > 0.0).then(|| (1.0 / libm::log1p(-chance)) as f32);
        Self {
            next: 0,
            count: count as u32,
            gap_scale: gap_scale.filter(|scale| scale.is_finite()),
        }
    }

    #[inline]
    fn next_success(&mut self, draws: &mut Draws) -> Option<usize> {
        let success = self.next.saturating_add((draws.log_unit() * self.gap_scale?) as u32);
        self.next = success.saturating_add(1);
        (success < self.count).then_some(success as usize)
    }
}

/// The fittest members, best first; the earlier wins a tie.
fn fittest(fitnesses: &[f64], count: usize) -> impl Iterator<Item = usize> {
    let mut members = Vec::new();
    if count > 0 {
        let order = |&a: &usize, &b: &usize| fitnesses[b].total_cmp(&fitnesses[a]).then(a.cmp(&b));
        members.extend(0..fitnesses.len());
        members.select_nth_unstable_by(count - 1, order).0.sort_unstable_by(order);
    }
    members.into_iter().take(count)
}
