//! The body of the default and linear models: a count of members, then each of them.
//!
//! ```text
//! member: lapse, typical utility, gain, units; a slope for each setting; the units
//! unit:   form, height, axes; the axes
//! axis:   setting, its weight, partner feature, its weight, bias
//! ```

use playfit_core::Real;
use playfit_core::internal::check;
use playfit_core::internal::math::logistic;

use super::reader::{Reader, as_index};
use crate::error::Error;
use crate::limits::{MAX_AXES, MAX_MEMBERS, MAX_UNITS};

/// How many numbers describe an axis.
pub(super) const AXIS: usize = 5;

/// How a hidden unit joins the values `z` of its axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// `1 / (1 + Σ z²)`
    Hill = 0,
    /// `z₁ z₂`
    Product = 1,
    /// `(3t - t³) / 4`, where `t` is `z₁` held within ±1: a smooth step of height 1.
    Cliff = 2,
}

impl Form {
    pub(super) fn numbered(number: usize) -> Self {
        match number {
            0 => Self::Hill,
            1 => Self::Product,
            _ => Self::Cliff,
        }
    }
}

pub(super) fn check<F: Real>(
    reader: &mut Reader<impl Iterator<Item = F>>,
    settings: usize,
    features: usize,
) -> Result<(), Error> {
    for _ in 0..reader.count("the number of members", 1, MAX_MEMBERS)? {
        check::within("a lapse rate", reader.number()?, 0.0, 0.5)?;
        reader.skip(2)?;
        let units = reader.count("the number of units", 0, MAX_UNITS)?;
        reader.skip(settings)?;
        for _ in 0..units {
            let form = Form::numbered(reader.count("a unit's form", 0, Form::Cliff as usize)?);
            reader.skip(1)?;
            let (fewest, most) = match form {
                Form::Hill => (1, MAX_AXES),
                Form::Product => (2, 2),
                Form::Cliff => (1, 1),
            };
            for _ in 0..reader.count("the number of axes", fewest, most)? {
                reader.count("an axis's setting", 0, settings - 1)?;
                reader.skip(1)?;
                reader.count("an axis's partner", 0, features - 1)?;
                reader.skip(2)?;
            }
        }
    }
    Ok(())
}

/// The members' mean of `sigmoid(gain × (utility - typical))`. Unless `slopes` is empty, it takes
/// the derivative by each scaled setting.
pub(super) fn fun<F: Real>(body: &[F], settings: usize, point: &[F], slopes: &mut [F]) -> F {
    slopes.fill(F::zero());
    let mut total = F::zero();
    for member in members(body, settings) {
        let fun = logistic(member.gain * (member.utility(point) - member.typical));
        total += fun;
        if !slopes.is_empty() {
            member.add_slopes(point, member.gain * fun * (F::one() - fun) / body[0], slopes);
        }
    }
    total / body[0]
}

/// The members' mean chance that point `a` is preferred to point `b`.
pub(super) fn chance<F: Real>(body: &[F], settings: usize, a: &[F], b: &[F]) -> F {
    let half = F::of(0.5);
    let edge = |member: Member<'_, F>| {
        let attentive = F::one() - member.lapse - member.lapse;
        attentive * (logistic(member.utility(a) - member.utility(b)) - half)
    };
    half + members(body, settings).map(edge).sum::<F>() / body[0]
}

/// One member's prediction for one game.
#[cfg(feature = "alloc")]
#[derive(Clone, Copy)]
pub(crate) struct Prediction {
    pub lapse: f64,
    /// The game's utility less that of the average game.
    pub utility: f64,
    pub fun: f64,
}

#[cfg(feature = "alloc")]
impl Prediction {
    /// The member's chance that this game is preferred to another.
    pub fn chance_over(&self, other: &Self) -> f64 {
        self.lapse + (1.0 - 2.0 * self.lapse) * logistic(self.utility - other.utility)
    }
}

#[cfg(feature = "alloc")]
impl super::Surface<'_> {
    /// Each member's prediction, for a surface that is an ensemble.
    pub(crate) fn predictions(
        &self,
        settings: &[f64],
        traits: &[f64],
    ) -> Result<alloc::vec::Vec<Prediction>, Error> {
        self.at_point(settings, traits, |point| {
            let prediction = |member: Member<'_, f64>| {
                let utility = member.utility(point);
                let fun = logistic(member.gain * (utility - member.typical));
                Prediction { lapse: member.lapse, utility: utility - member.typical, fun }
            };
            members(self.body(), self.settings.into()).map(prediction).collect()
        })
    }

    /// How many members there are, if the surface is an ensemble.
    #[cfg(feature = "serde")]
    pub(crate) fn members(&self) -> Option<usize> {
        (self.kind == super::Kind::Ensemble).then(|| as_index(self.body()[0]))
    }
}

/// One member. `typical` is its mean utility, and `gain` is 1 over the standard deviation.
struct Member<'a, F> {
    lapse: F,
    typical: F,
    gain: F,
    linear: &'a [F],
    units: &'a [F],
}

fn members<F: Real>(body: &[F], settings: usize) -> impl Iterator<Item = Member<'_, F>> {
    let mut rest = &body[1..];
    core::iter::from_fn(move || {
        let &[lapse, typical, gain, count] = rest.split_off(..4)?.first_chunk()?;
        let linear = rest.split_off(..settings)?;
        let length = units(rest).take(as_index(count)).map(|unit| 3 + AXIS * unit.axes.len()).sum();
        Some(Member { lapse, typical, gain, linear, units: rest.split_off(..length)? })
    })
}

impl<F: Real> Member<'_, F> {
    fn utility(&self, point: &[F]) -> F {
        let linear: F = self.linear.iter().zip(point).map(|(&slope, &x)| slope * x).sum();
        units(self.units).fold(linear, |sum, unit| sum + unit.utility(point))
    }

    fn add_slopes(&self, point: &[F], factor: F, slopes: &mut [F]) {
        for (total, &slope) in slopes.iter_mut().zip(self.linear) {
            *total += factor * slope;
        }
        for unit in units(self.units) {
            unit.add_slopes(point, factor, slopes);
        }
    }
}

pub(super) struct Unit<'a, F> {
    pub form: Form,
    pub height: F,
    pub axes: &'a [[F; AXIS]],
}

fn units<F: Real>(mut rest: &[F]) -> impl Iterator<Item = Unit<'_, F>> {
    core::iter::from_fn(move || {
        let &[form, height, axes] = rest.split_off(..3)?.first_chunk()?;
        let form = Form::numbered(as_index(form));
        Some(Unit { form, height, axes: rest.split_off(..AXIS * as_index(axes))?.as_chunks().0 })
    })
}

impl<F: Real> Unit<'_, F> {
    pub fn utility(&self, point: &[F]) -> F {
        self.height * self.output(point).0
    }

    pub fn add_slopes(&self, point: &[F], factor: F, slopes: &mut [F]) {
        let (output, z) = self.output(point);
        for (at, &[setting, weight, partner, partner_weight, _]) in self.axes.iter().enumerate() {
            let by_axis = match self.form {
                Form::Hill => F::of(-2.0) * z[at] * output * output,
                Form::Product => z[1 - at],
                Form::Cliff => F::of(0.75) * (F::one() - z[0] * z[0]).max(F::zero()),
            };
            let push = factor * self.height * by_axis;
            for (feature, weight) in [(setting, weight), (partner, partner_weight)] {
                if let Some(total) = slopes.get_mut(as_index(feature)) {
                    *total += push * weight;
                }
            }
        }
    }

    /// The output, and each axis's value.
    fn output(&self, point: &[F]) -> (F, [F; MAX_AXES]) {
        let mut z = [F::zero(); MAX_AXES];
        for (z, &[setting, weight, partner, partner_weight, bias]) in z.iter_mut().zip(self.axes) {
            *z = weight * point[as_index(setting)]
                + partner_weight * point[as_index(partner)]
                + bias;
        }
        let output = match self.form {
            Form::Hill => F::one() / z.iter().fold(F::one(), |sum, &z| sum + z * z),
            Form::Product => z[0] * z[1],
            Form::Cliff => {
                let t = check::clamped(z[0], -1.0, 1.0);
                t * (F::of(0.75) - F::of(0.25) * t * t)
            }
        };
        (output, z)
    }
}
