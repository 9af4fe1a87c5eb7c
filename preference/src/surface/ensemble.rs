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

/// How a hidden unit joins the values `z` of its axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Form {
    /// `1 / (1 + Σ z²)`
    Hill = 0,
    /// `z₁ z₂`
    Product = 1,
    /// `(3t - t³) / 4`, where `t` is `z₁` held within ±1: a smooth step of height 1.
    Cliff = 2,
}

impl Form {
    fn numbered(number: usize) -> Self {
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

/// The members' mean of `sigmoid(gain × (utility - typical))`. Unless `gradient` is empty, it takes
/// the derivative by each scaled setting.
pub(super) fn fun<F: Real>(
    mut body: Reader<impl Iterator<Item = F> + Clone>,
    settings: usize,
    point: &[F],
    gradient: &mut [F],
) -> F {
    gradient.fill(F::zero());
    let (members, mut total) = (body.value(), F::zero());
    for _ in 0..as_index(members) {
        let member = Member::read(&mut body, settings);
        let start = body.clone();
        let fun = logistic(member.gain * (member.utility(&mut body, point) - member.typical));
        total += fun;
        if !gradient.is_empty() {
            let factor = member.gain * fun * (F::one() - fun) / members;
            member.add_gradient(start, point, factor, gradient);
        }
    }
    total / members
}

/// The members' mean chance that point `a` is preferred to point `b`.
pub(super) fn chance<F: Real>(body: &[F], settings: usize, a: &[F], b: &[F]) -> F {
    let (mut body, half) = (Reader(body.iter().copied()), F::of(0.5));
    let members = body.value();
    let edge = |_| {
        let member = Member::read(&mut body, settings);
        let lead = member.utility(&mut body.clone(), a) - member.utility(&mut body, b);
        (F::one() - member.lapse - member.lapse) * (logistic(lead) - half)
    };
    half + (0..as_index(members)).map(edge).sum::<F>() / members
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
            let mut body = Reader(self.body().iter().copied());
            let members = body.index();
            let prediction = |_| {
                let member = Member::read(&mut body, settings.len());
                let utility = member.utility(&mut body, point) - member.typical;
                Prediction { lapse: member.lapse, utility, fun: logistic(member.gain * utility) }
            };
            (0..members).map(prediction).collect()
        })
    }

    /// How many members there are, if the surface is an ensemble.
    #[cfg(feature = "serde")]
    pub(crate) fn members(&self) -> Option<usize> {
        (self.kind == super::Kind::Ensemble).then(|| as_index(self.body()[0]))
    }
}

/// The start of a member. Its methods read its slopes and units from the `body` that follows.
struct Member<F> {
    lapse: F,
    /// Its mean utility, and 1 over the standard deviation.
    typical: F,
    gain: F,
    units: usize,
    settings: usize,
}

impl<F: Real> Member<F> {
    fn read(body: &mut Reader<impl Iterator<Item = F>>, settings: usize) -> Self {
        let (lapse, typical, gain) = (body.value(), body.value(), body.value());
        Self { lapse, typical, gain, units: body.index(), settings }
    }

    fn utility(&self, body: &mut Reader<impl Iterator<Item = F>>, point: &[F]) -> F {
        let mut utility: F = point.iter().take(self.settings).map(|&x| body.value() * x).sum();
        for _ in 0..self.units {
            let (form, height, axes) = (Form::numbered(body.index()), body.value(), body.index());
            utility += height * run_unit(form, axes, body, point).0;
        }
        utility
    }

    /// Adds `factor` times the utility's derivative by each setting.
    fn add_gradient(
        &self,
        mut body: Reader<impl Iterator<Item = F> + Clone>,
        point: &[F],
        factor: F,
        gradient: &mut [F],
    ) {
        // A partner may be a trait, which has no place in the gradient.
        let mut add = |feature: usize, term: F| {
            gradient.get_mut(feature).into_iter().for_each(|total| *total += term);
        };
        for setting in 0..self.settings {
            add(setting, factor * body.value());
        }
        for _ in 0..self.units {
            let (form, height, axes) = (Form::numbered(body.index()), body.value(), body.index());
            let (output, z) = run_unit(form, axes, &mut body.clone(), point);
            for at in 0..axes.min(MAX_AXES) {
                let by_axis = match form {
                    Form::Hill => F::of(-2.0) * z[at] * output * output,
                    Form::Product => z[1 - at],
                    Form::Cliff => F::of(0.75) * (F::one() - z[0] * z[0]).max(F::zero()),
                };
                let push = factor * height * by_axis;
                add(body.index(), push * body.value()); // the setting
                add(body.index(), push * body.value()); // its partner
                body.value(); // the bias
            }
        }
    }
}

/// Reads a unit's axes. Returns its output at a height of 1, and each axis's value.
fn run_unit<F: Real>(
    form: Form,
    axes: usize,
    body: &mut Reader<impl Iterator<Item = F>>,
    point: &[F],
) -> (F, [F; MAX_AXES]) {
    let mut z = [F::zero(); MAX_AXES];
    for z in z.iter_mut().take(axes) {
        let setting = point[body.index()] * body.value();
        let partner = point[body.index()] * body.value();
        *z = setting + partner + body.value();
    }
    let output = match form {
        Form::Hill => F::one() / z.iter().fold(F::one(), |sum, &z| sum + z * z),
        Form::Product => z[0] * z[1],
        Form::Cliff => {
            let t = check::clamped(z[0], -1.0, 1.0);
            t * (F::of(0.75) - F::of(0.25) * t * t)
        }
    };
    (output, z)
}
