//! A sigmoid network with one hidden layer, run on many pairs at once.

use core::array;
use core::hint::black_box;
use core::iter::repeat;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use playfit_neuroevo::Descent;

use crate::columns::Columns;
use crate::lanes::{
    Block, LANES, Sides, TO_EXPONENT, clamp_exponent, falling_sigmoid, log_likelihood,
};

/// Blocks of pairs that are worked on together. Their 14 sums, a weight and a product fill the 16
/// registers of AVX2.
const TILE: usize = 7;

/// Which of the two formulas of `PairwiseFitness` turns leads into a fitness.
#[derive(Clone, Copy, Debug)]
pub(super) enum Criterion {
    Paper,
    Likelihood,
}

impl Criterion {
    /// The fitness, from each preferred game's lead. Lanes past the last pair hold no lead.
    #[inline(always)]
    pub fn total<S: Simd>(self, simd: S, leads: &[Block], pairs: usize) -> f64 {
        let padding = (leads.len() * LANES - pairs) as f64;
        if let Self::Likelihood = self {
            return log_likelihood(simd.level(), leads, 10.0, repeat(&Block::default()), 0.01)
                + padding * core::f64::consts::LN_2;
        }
        let agreeing = f32x8::splat(simd, 30.0 * TO_EXPONENT);
        let disagreeing = f32x8::splat(simd, 5.0 * TO_EXPONENT);
        let mut total = -0.5 * padding;
        // Short runs keep the rounding of `f32` sums small.
        for run in leads.chunks(16) {
            let mut sums = f32x8::splat(simd, 0.0);
            for lead in run {
                let lead = lead.load(simd);
                sums += falling_sigmoid(clamp_exponent(
                    lead * lead.simd_gt(0.0).select(agreeing, disagreeing),
                ));
            }
            let [a, b, c, d, e, f, g, h] = sums.to_array();
            total += f64::from(((a + e) + (c + g)) + ((b + f) + (d + h)));
        }
        total
    }
}

pub(super) struct Kernel<'a> {
    pub columns: &'a Columns,
    pub criterion: Criterion,
    pub hidden: usize,
    /// Whether a weighted sum could leave the range of the sigmoid, and so must be clamped.
    pub guarded: bool,
}

impl Kernel<'_> {
    /// Runs the network on the last `leads.len()` blocks, with `room` for its hidden outputs.
    pub fn fresh_leads(
        &self,
        level: Level,
        weights: &[f32],
        room: &mut [Sides],
        leads: &mut [Block],
    ) {
        let first = self.columns.blocks() - leads.len();
        let slots: [u32; Descent::TRACKED_NEURONS] = array::from_fn(|slot| slot as u32);
        dispatch!(level, simd => {
            for (neuron, outputs) in room.chunks_exact_mut(leads.len()).enumerate() {
                self.hidden_neuron(simd, (weights, neuron), first, outputs);
            }
            self.leads(simd, weights, (room, &slots[..self.hidden]), leads);
        });
    }

    /// Runs one hidden neuron on the blocks from `first` on.
    #[inline(always)]
    pub fn hidden_neuron<S: Simd>(
        &self,
        simd: S,
        (weights, neuron): (&[f32], usize),
        first: usize,
        outputs: &mut [Sides],
    ) {
        let features = &self.columns.features;
        let weights = &weights[neuron * (features.len() + 1)..][..features.len() + 1];
        let feeds = |at: usize| features.iter().map(move |column| &column[at..]);
        let (tiles, rest) = outputs.as_chunks_mut::<TILE>();
        let mut at = first;
        for tile in tiles {
            fire(simd, self.guarded, weights, feeds(at), tile);
            at += TILE;
        }
        for single in rest {
            fire(simd, self.guarded, weights, feeds(at), array::from_mut(single));
            at += 1;
        }
    }

    /// Runs the output neuron on the hidden outputs in these slots of `pool`, each as long as `leads`.
    #[inline(always)]
    pub fn leads<S: Simd>(
        &self,
        simd: S,
        weights: &[f32],
        (pool, slots): (&[Sides], &[u32]),
        leads: &mut [Block],
    ) {
        let weights = &weights[weights.len() - self.hidden - 1..];
        let length = leads.len();
        let feeds = |at: usize| slots.iter().map(move |&slot| &pool[slot as usize * length + at..]);
        let (tiles, rest) = leads.as_chunks_mut::<TILE>();
        let mut at = 0;
        for tile in tiles {
            fire_and_compare(simd, self.guarded, weights, feeds(at), tile);
            at += TILE;
        }
        for single in rest {
            fire_and_compare(simd, self.guarded, weights, feeds(at), array::from_mut(single));
            at += 1;
        }
    }
}

/// Writes a neuron's outputs on the first `N` blocks. `feeds` has a column for each input.
#[inline(always)]
fn fire<'a, S: Simd, const N: usize>(
    simd: S,
    guarded: bool,
    weights: &[f32],
    feeds: impl Iterator<Item = &'a [Sides]>,
    outputs: &mut [Sides; N],
) {
    let exponents = exponents::<S, N>(simd, guarded, weights, feeds);
    for (Sides([preferred, other]), exponents) in outputs.iter_mut().zip(&exponents) {
        preferred.store(falling_sigmoid(exponents[0]));
        other.store(falling_sigmoid(exponents[1]));
    }
}

/// Like [`fire`], but writes by how much the preferred game's output leads.
#[inline(always)]
fn fire_and_compare<'a, S: Simd, const N: usize>(
    simd: S,
    guarded: bool,
    weights: &[f32],
    feeds: impl Iterator<Item = &'a [Sides]>,
    leads: &mut [Block; N],
) {
    let exponents = exponents::<S, N>(simd, guarded, weights, feeds);
    for (lead, &[preferred, other]) in leads.iter_mut().zip(&exponents) {
        lead.store(falling_sigmoid(preferred) - falling_sigmoid(other));
    }
}

/// A neuron's weighted sums, ready for the sigmoid. The last weight is the bias.
#[inline(always)]
fn exponents<'a, S: Simd, const N: usize>(
    simd: S,
    guarded: bool,
    weights: &[f32],
    feeds: impl Iterator<Item = &'a [Sides]>,
) -> [[f32x8<S>; 2]; N] {
    let mut sums = [[f32x8::splat(simd, weights[weights.len() - 1] * TO_EXPONENT); 2]; N];
    for (feed, &weight) in feeds.zip(weights) {
        let weight = weight * TO_EXPONENT;
        // An opaque pointer keeps the loads' addresses simple, which saves x86 a third of its work here.
        let feed: &[Sides; N] = black_box(&feed[..N].as_chunks().0[0]);
        for (sums, Sides([preferred, other])) in sums.iter_mut().zip(feed) {
            sums[0] += preferred.load(simd) * weight;
            sums[1] += other.load(simd) * weight;
        }
    }
    if guarded {
        for sum in sums.as_flattened_mut() {
            *sum = clamp_exponent(*sum);
        }
    }
    sums
}
