//! A survey's features, laid out for vector arithmetic.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use playfit_core::internal::math::sqrt;
use playfit_neuroevo::internal::Draws;

use crate::error::Error;
use crate::lanes::{Block, LANES, Sides, blocks};
use crate::scaling::{scaled, width};
use crate::summary::mean_and_variance;
use crate::surface::{FORMAT, Kind};
use crate::survey::{Pair, Survey};

/// A column for each feature, in blocks of eight pairs. Spare lanes hold two equal games.
#[derive(Clone, Debug)]
pub(crate) struct Columns {
    pub pairs: usize,
    pub settings: usize,
    pub ranges: Vec<RangeInclusive<f64>>,
    /// For each feature and block of pairs: the preferred game's values, and the other's.
    pub features: Vec<Vec<Sides>>,
}

/// The mean and spread that standardise a feature, once it is scaled to 0..=1.
#[derive(Clone, Copy)]
pub(crate) struct Moments {
    pub mean: f64,
    /// One over the standard deviation, or 0 for a constant.
    pub stretch: f64,
}

impl Moments {
    /// The moments of a uniform distribution over the range.
    pub fn even(range: &RangeInclusive<f64>) -> Self {
        Self { mean: 0.5, stretch: width(range).map_or(0.0, |_| sqrt(12.0)) }
    }

    fn standard(&self, scaled: f64) -> f32 {
        ((scaled - self.mean) * self.stretch) as f32
    }
}

impl Columns {
    /// Scales each feature's surveyed range to 0..=1.
    pub fn new(survey: &Survey) -> Result<Self, Error> {
        Ok(Self::within(survey.ranges()?, survey.setting_names().len(), &survey.wins()))
    }

    /// Scales each feature's given range to 0..=1.
    pub fn within(ranges: Vec<RangeInclusive<f64>>, settings: usize, wins: &[Pair<'_>]) -> Self {
        let column = |(feature, range)| {
            let mut column = vec![Sides::default(); wins.len().div_ceil(LANES)];
            for (at, pair) in wins.iter().enumerate() {
                for (block, value) in column[at / LANES].0.iter_mut().zip(pair.feature(feature)) {
                    block.0[at % LANES] = scaled(value, range) as f32;
                }
            }
            column
        };
        let features = ranges.iter().enumerate().map(column).collect();
        Self { pairs: wins.len(), settings, ranges, features }
    }

    /// Pairs of games that are uniform over the ranges, from a fixed seed.
    pub fn scattered(ranges: &[RangeInclusive<f64>], settings: usize, pairs: usize) -> Self {
        let mut draws = Draws::new(0);
        let mut block = || Block([(); LANES].map(|()| draws.unit()));
        let column = |_| (0..pairs.div_ceil(LANES)).map(|_| Sides([block(), block()])).collect();
        let features = ranges.iter().map(column).collect();
        Self { pairs, settings, ranges: ranges.into(), features }
    }

    /// The moments of the pairs' features.
    pub fn moments(&self) -> Vec<Moments> {
        let moments = |feature| {
            let values = || (0..self.pairs).flat_map(|pair| self.values(feature, pair));
            let (mean, variance) = mean_and_variance(values);
            Moments { mean, stretch: if variance > 0.0 { 1.0 / sqrt(variance) } else { 0.0 } }
        };
        (0..self.features.len()).map(moments).collect()
    }

    pub fn standardise(&mut self, moments: &[Moments]) {
        for (column, moments) in self.features.iter_mut().zip(moments) {
            for block in column.iter_mut().flat_map(|sides| &mut sides.0) {
                block.0 = block.0.map(|x| moments.standard(x.into()));
            }
        }
    }

    /// Appends probe rows after the pairs' blocks. Each sets one design against the average game,
    /// so running a network on the columns also gives each design's utility.
    pub fn add_probes(&mut self, designs: &[Vec<f64>], moments: &[Moments]) {
        for (at, column) in self.features.iter_mut().enumerate() {
            let standard = |value: &f64| moments[at].standard(scaled(*value, &self.ranges[at]));
            let values = designs.iter().map(|design| design.get(at).map_or(0.0, standard));
            column.extend(blocks(values).into_iter().map(|block| Sides([block, Block::default()])));
        }
    }

    /// The numbers of a surface over these features, up to its body.
    pub fn surface_header(&self, kind: Kind) -> Vec<f64> {
        let traits = self.features.len() - self.settings;
        let mut numbers = vec![FORMAT, f64::from(kind as u8), self.settings as f64, traits as f64];
        numbers.extend(self.ranges.iter().flat_map(|range| [range.start(), range.end()]));
        numbers
    }

    /// A zero for each pair and probe.
    pub fn zeros(&self) -> Vec<Block> {
        vec![Block::default(); self.features[0].len()]
    }

    pub fn blocks(&self) -> usize {
        self.pairs.div_ceil(LANES)
    }

    /// A feature's value in the preferred game and in the other.
    pub fn values(&self, feature: usize, pair: usize) -> [f64; 2] {
        self.features[feature][pair / LANES].0.each_ref().map(|block| block.0[pair % LANES].into())
    }

    /// How much more of a feature the preferred game has.
    pub fn lead(&self, feature: usize, pair: usize) -> f64 {
        let [preferred, other] = self.values(feature, pair);
        preferred - other
    }
}
