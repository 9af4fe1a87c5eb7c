//! A hidden unit: how one is drawn from the prior, moved, and run on the data.
//!
//! Its continuous parameters are z-scores, which `prior` turns into heights, widths and centres.
//! Every proposal here leaves the prior invariant, so only the likelihood decides on it.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use playfit_core::internal::math::exp;
use playfit_neuroevo::internal::Draws;

use super::moves::pcn_step;
use super::prior;
use crate::columns::Columns;
use crate::lanes::{Block, Sides};
use crate::limits::MAX_AXES;
use crate::surface::ensemble::Form;

/// One input of a unit: a setting's distance from a centre, which a partner feature may shift.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Axis {
    pub setting: usize,
    pub centre: f32,
    pub narrowness: f32,
    pub partner: Option<usize>,
    pub shift: f32,
}

/// An axis as `weight × setting + partner_weight × partner + bias`, over standardised features.
#[derive(Clone, Copy, Default)]
pub(super) struct Wiring {
    pub setting: usize,
    pub weight: f32,
    pub partner: usize,
    pub partner_weight: f32,
    pub bias: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Unit {
    pub form: Form,
    pub sign: f32,
    /// The z-score of the height's logarithm.
    pub height_z: f32,
    /// The part of the narrowness that the axes share.
    pub narrowness: f32,
    pub axes: [Axis; MAX_AXES],
    pub axis_count: usize,
}

/// Draws the feature that shifts an axis's centre, if any: a trait or another setting.
fn partner(form: Form, setting: usize, columns: &Columns, draws: &mut Draws) -> Option<usize> {
    let traits = columns.features.len() - columns.settings;
    if traits > 0 && draws.happens(prior::SHIFTED_BY_TRAIT) {
        return Some(columns.settings + draws.index(traits));
    }
    let chance = if form == Form::Cliff { prior::SLANTED_CLIFF } else { prior::SHIFTED_BY_SETTING };
    draws.happens(chance).then(|| draws.index(columns.settings)).filter(|&at| at != setting)
}

impl Unit {
    pub fn random(columns: &Columns, draws: &mut Draws) -> Self {
        let form = if draws.happens(prior::HILL_CHANCE) { Form::Hill } else { Form::Product };
        Self::random_of(form, columns, draws)
    }

    pub fn random_of(form: Form, columns: &Columns, draws: &mut Draws) -> Self {
        let upright = if form == Form::Hill { prior::UPRIGHT_CHANCE } else { 0.5 };
        let mut unit = Self {
            form,
            sign: if draws.happens(upright) { 1.0 } else { -1.0 },
            height_z: draws.normal(),
            narrowness: draws.normal(),
            axes: [Axis::default(); MAX_AXES],
            axis_count: 0,
        };
        if form == Form::Product {
            unit.axes[0].setting = draws.index(columns.settings);
            unit.axes[0].partner = Some(draws.index(columns.features.len()));
            unit.axis_count = 1;
            return unit;
        }
        let has_one_axis = form == Form::Cliff || draws.happens(prior::RIDGE_CHANCE);
        let wanted = if has_one_axis { 1 } else { 2 + draws.index(MAX_AXES - 1) };
        while unit.axis_count < wanted.min(columns.settings) {
            let setting = draws.index(columns.settings);
            if unit.axes[..unit.axis_count].iter().all(|axis| axis.setting != setting) {
                let (centre, narrowness, shift) = (draws.normal(), draws.normal(), draws.normal());
                let partner = partner(form, setting, columns, draws);
                unit.axes[unit.axis_count] = Axis { setting, centre, narrowness, partner, shift };
                unit.axis_count += 1;
            }
        }
        unit
    }

    /// A proposal that changes one parameter. The centre gets at least three tries in eight.
    pub fn moved(mut self, step: f32, columns: &Columns, draws: &mut Draws) -> Self {
        if self.form == Form::Product {
            self.height_z = pcn_step(self.height_z, step, draws);
            return self;
        }
        let axis = &mut self.axes[draws.index(self.axis_count)];
        let z = match draws.index(8) {
            0 => &mut self.height_z,
            1 => &mut self.narrowness,
            2 => &mut axis.narrowness,
            3 => {
                axis.partner = partner(self.form, axis.setting, columns, draws);
                axis.shift = draws.normal();
                return self;
            }
            4 if axis.partner.is_some() => &mut axis.shift,
            _ => &mut axis.centre,
        };
        *z = pcn_step(*z, step, draws);
        self
    }

    /// How far the axis's centre moves as its partner moves by 1.
    pub fn shift(&self, axis: &Axis) -> f32 {
        let deviation =
            if self.form == Form::Cliff { prior::SLANT_DEVIATION } else { prior::SHIFT_DEVIATION };
        if axis.partner.is_some() { deviation * axis.shift } else { 0.0 }
    }

    /// Whether it is narrow enough to count as sharp, if the fit has sharp units.
    pub fn is_sharp(&self) -> bool {
        self.form != Form::Product && self.narrowness > prior::LEAST_SHARP_NARROWNESS
    }

    pub fn height(&self) -> f32 {
        let median = match self.form {
            Form::Hill => prior::HILL_HEIGHT,
            Form::Product => prior::PRODUCT_HEIGHT,
            Form::Cliff => prior::CLIFF_HEIGHT,
        };
        self.sign * median * exp(prior::HEIGHT_SPREAD * self.height_z)
    }

    /// The axes' weights, and how many axes are in use.
    pub fn wiring(&self) -> ([Wiring; MAX_AXES], usize) {
        let mut wiring = [Wiring::default(); MAX_AXES];
        if self.form == Form::Product {
            let Axis { setting, partner, .. } = self.axes[0];
            wiring[0] = Wiring { setting, weight: 1.0, ..wiring[0] };
            wiring[1] = Wiring { partner: partner.unwrap_or(0), partner_weight: 1.0, ..wiring[1] };
            return (wiring, 2);
        }
        let median =
            if self.form == Form::Cliff { prior::CLIFF_NARROWNESS } else { prior::NARROWNESS };
        for (wiring, axis) in wiring.iter_mut().zip(&self.axes[..self.axis_count]) {
            let weight = median
                * exp(prior::HILL_NARROWNESS_SPREAD * self.narrowness
                    + prior::AXIS_NARROWNESS_SPREAD * axis.narrowness);
            *wiring = Wiring {
                setting: axis.setting,
                weight,
                partner: axis.partner.unwrap_or(0),
                partner_weight: -weight * self.shift(axis),
                bias: -weight * prior::CENTRE_DEVIATION * axis.centre,
            };
        }
        (wiring, self.axis_count)
    }

    /// Writes for each pair the unit's outputs on its two games, weighted by `sides` and summed.
    pub fn run(&self, level: Level, columns: &Columns, sides: [f32; 2], outputs: &mut [Block]) {
        let (wiring, count) = self.wiring();
        let [x, y, z] = wiring.map(|wiring| Feed {
            wiring,
            setting: &columns.features[wiring.setting],
            partner: &columns.features[wiring.partner],
        });
        let heights = sides.map(|side| side * self.height());
        dispatch!(level, simd => match (self.form, count) {
            (Form::Product, _) => product(simd, [x, y], heights, outputs),
            (Form::Cliff, _) => cliff(simd, x, heights, outputs),
            (Form::Hill, 1) => hill(simd, [x], heights, outputs),
            (Form::Hill, 2) => hill(simd, [x, y], heights, outputs),
            (Form::Hill, _) => hill(simd, [x, y, z], heights, outputs),
        });
    }
}

#[inline(always)]
fn product<S: Simd>(simd: S, [x, y]: [Feed<'_>; 2], heights: [f32; 2], outputs: &mut [Block]) {
    for (block, output) in outputs.iter_mut().enumerate() {
        let ([x, other_x], [y, other_y]) = (x.values(simd, block), y.values(simd, block));
        output.store(x * y * heights[0] + other_x * other_y * heights[1]);
    }
}

#[inline(always)]
fn cliff<S: Simd>(simd: S, feed: Feed<'_>, heights: [f32; 2], outputs: &mut [Block]) {
    for (block, output) in outputs.iter_mut().enumerate() {
        let [z, other_z] = feed.values(simd, block);
        output.store(smooth_step(z) * heights[0] + smooth_step(other_z) * heights[1]);
    }
}

#[inline(always)]
fn smooth_step<S: Simd>(z: f32x8<S>) -> f32x8<S> {
    let t = z.max(-1.0).min(1.0);
    t * (t * t * -0.25 + 0.75)
}

#[inline(always)]
fn hill<S: Simd, const AXES: usize>(
    simd: S,
    feeds: [Feed<'_>; AXES],
    heights: [f32; 2],
    outputs: &mut [Block],
) {
    for (block, output) in outputs.iter_mut().enumerate() {
        let [mut fall, mut other_fall] = [f32x8::splat(simd, 1.0); 2];
        for feed in &feeds {
            let [z, other_z] = feed.values(simd, block);
            fall += z * z;
            other_fall += other_z * other_z;
        }
        // Both fractions are put over one denominator, which saves a division.
        output.store((other_fall * heights[0] + fall * heights[1]) / (fall * other_fall));
    }
}

/// An axis's weights, with the columns of its setting and its partner.
struct Feed<'a> {
    wiring: Wiring,
    setting: &'a [Sides],
    partner: &'a [Sides],
}

impl Feed<'_> {
    /// The axis's value in the preferred games and in the others.
    #[inline(always)]
    fn values<S: Simd>(&self, simd: S, block: usize) -> [f32x8<S>; 2] {
        let Wiring { weight, partner_weight, bias, .. } = self.wiring;
        let ([x, other_x], [y, other_y]) = (&self.setting[block].0, &self.partner[block].0);
        [
            x.load(simd) * weight + y.load(simd) * partner_weight + bias,
            other_x.load(simd) * weight + other_y.load(simd) * partner_weight + bias,
        ]
    }
}
