//! A trained model as one list of numbers, and how to read it without a heap.
//!
//! The list holds the format, the [`Kind`], the number of settings and the number of traits; then
//! each feature's least and greatest value; then the body, whose layout depends on the kind.

pub(crate) mod ensemble;
mod reader;
pub(crate) mod single;
pub(crate) mod streamed;

use core::ops::RangeInclusive;

use playfit_core::internal::check;
use playfit_core::{Probability, Real};

use self::reader::{Reader, as_index};
use crate::error::{Error, check_length};
use crate::fun_model::FunModel;
use crate::limits::{MAX_FEATURES, MAX_WEIGHT};
use crate::scaling::{MAX_EXTRAPOLATION, Scaling, check_magnitudes, width};
use crate::scratch::with_lists;

/// The first number of every surface.
pub(crate) const FORMAT: f64 = 1.0;
/// How many numbers come before the ranges.
const HEADER: usize = 4;

/// The tag that says how a surface's body is laid out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Single = 0,
    Ensemble = 1,
}

/// A [`FunModel`] that was learnt from a survey: the trained model, input scaling included, over
/// borrowed numbers. It needs no heap, and stack in proportion to its features.
///
/// A `PreferenceModel` lends you one. For a microcontroller, print its [`numbers`](Self::numbers)
/// into a `static` array of `f32` and pass that to [`new`](Self::new).
///
/// Traits outside the surveyed range count as its nearest end. Settings are extrapolated for ten times
/// the range's width beyond it, though the survey says little about them there.
///
/// ```
/// use playfit_preference::{SeededRng, SimulatedChildren, Surface, Trainer};
///
/// // On the desktop.
/// let mut rng = SeededRng::new(1);
/// let survey = SimulatedChildren::one_hill().survey(200, &mut rng)?;
/// let model = Trainer::default().with_members(8)?.fit(&survey, &mut rng)?;
/// let numbers: Vec<f32> = model.surface().numbers().iter().map(|&n| n as f32).collect();
///
/// // On the device.
/// let surface = Surface::new(&numbers)?;
/// let (moderate, frantic, child) = ([0.5, 0.5], [1.0, 1.0], [0.4]);
/// assert!(surface.chance(&moderate, &frantic, &child)?.get() > 0.6);
/// # Ok::<(), playfit_preference::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface<'a, F = f64> {
    numbers: &'a [F],
    kind: Kind,
    settings: u8,
    traits: u8,
}

impl<'a, F: Real> Surface<'a, F> {
    /// Checks numbers that [`numbers`](Self::numbers) gave, in this release or an earlier one.
    ///
    /// # Errors
    /// If they are cut short, out of range, or from a newer format.
    pub fn new(numbers: &'a [F]) -> Result<Self, Error> {
        let mut reader = Reader(numbers.iter().copied());
        let (_, settings, traits) = read_header(&mut reader)?;
        reader.skip(2 * (settings + traits))?;
        let surface = Self::trusted(numbers);
        surface.scaling().check()?;
        check_magnitudes("a weight", surface.body(), MAX_WEIGHT)?;
        match surface.kind {
            Kind::Single => reader.skip(1 + single::shape(settings + traits)?.weight_count())?,
            Kind::Ensemble => ensemble::check(&mut reader, settings, settings + traits)?,
        }
        reader.finish()?;
        Ok(surface)
    }

    /// For numbers that are known to pass the checks of `new`.
    pub(crate) fn trusted(numbers: &'a [F]) -> Self {
        let kind = if numbers[1] == F::zero() { Kind::Single } else { Kind::Ensemble };
        Self {
            numbers,
            kind,
            settings: as_index(numbers[2]) as u8,
            traits: as_index(numbers[3]) as u8,
        }
    }

    /// The whole model. The layout is private, but later releases will read it.
    pub fn numbers(&self) -> &'a [F] {
        self.numbers
    }

    /// For each setting, the range that the survey covered.
    pub fn setting_ranges(&self) -> impl ExactSizeIterator<Item = RangeInclusive<F>> + use<'a, F> {
        self.scaling().settings.iter().map(|&[least, greatest]| least..=greatest)
    }

    /// For each trait, the range that the survey covered.
    pub fn trait_ranges(&self) -> impl ExactSizeIterator<Item = RangeInclusive<F>> + use<'a, F> {
        self.scaling().traits.iter().map(|&[least, greatest]| least..=greatest)
    }

    /// How much this player would like these settings, from 0 to 1.
    ///
    /// Choices only rank games for one player, so compare values only at equal traits.
    ///
    /// # Errors
    /// If a list has the wrong length, or a value is not from -1e15 to 1e15.
    pub fn fun(&self, settings: &[F], traits: &[F]) -> Result<F, Error> {
        self.at_point(settings, traits, |point| self.scaled_fun(point, &mut []))
    }

    /// Writes the derivative of [`fun`](Self::fun) by each setting, and returns the fun.
    ///
    /// # Errors
    /// As for [`fun`](Self::fun); also if `gradient` is not as long as `settings`.
    pub fn gradient(&self, settings: &[F], traits: &[F], gradient: &mut [F]) -> Result<F, Error> {
        check_length("gradient", gradient.len(), self.settings.into())?;
        self.at_point(settings, traits, |point| {
            let fun = self.scaled_fun(point, gradient);
            for ((slope, range), &share) in
                gradient.iter_mut().zip(self.setting_ranges()).zip(point)
            {
                let is_within_reach =
                    share > F::of(-MAX_EXTRAPOLATION) && share < F::of(1.0 + MAX_EXTRAPOLATION);
                *slope = match width(&range) {
                    // The clamp keeps the slope along a very narrow range finite in `f32`.
                    Some(width) if is_within_reach => check::clamped(*slope / width, -1e30, 1e30),
                    _ => F::zero(),
                };
            }
            fun
        })
    }

    /// The chance that this player prefers settings `a` to settings `b`.
    ///
    /// # Errors
    /// As for [`fun`](Self::fun).
    pub fn chance(&self, a: &[F], b: &[F], traits: &[F]) -> Result<Probability<F>, Error> {
        self.at_point(a, traits, |a| {
            self.at_point(b, traits, |b| match self.kind {
                Kind::Single => single::chance(self.body(), a, b),
                Kind::Ensemble => ensemble::chance(self.body(), self.settings.into(), a, b),
            })
        })?
        .map(Probability::saturating)
    }

    /// Checks and scales the values, and lends `work` the point.
    fn at_point<T>(
        &self,
        settings: &[F],
        traits: &[F],
        mut work: impl FnMut(&[F]) -> T,
    ) -> Result<T, Error> {
        let scaling = self.scaling();
        scaling.check_values(settings, traits)?;
        Ok(with_lists(self.features(), |[point]| {
            scaling.write_point(settings, traits, point);
            work(point)
        }))
    }

    fn features(&self) -> usize {
        usize::from(self.settings + self.traits)
    }

    fn scaling(&self) -> Scaling<'a, F> {
        let limits = self.numbers[HEADER..][..2 * self.features()].as_chunks().0;
        let (settings, traits) = limits.split_at(self.settings.into());
        Scaling { settings, traits }
    }

    fn body(&self) -> &'a [F] {
        &self.numbers[HEADER + 2 * self.features()..]
    }
}

/// Returns the number of the [`Kind`], and how many settings and traits there are.
fn read_header<F: Real>(
    reader: &mut Reader<impl Iterator<Item = F>>,
) -> Result<(usize, usize, usize), Error> {
    let format = reader.number()?;
    let known = format == F::of(FORMAT);
    check::that("the surface's format", format, known, "1; a newer playfit may read it")?;
    let kind = reader.count("the surface's kind", 0, 1)?;
    let settings = reader.count("the number of settings", 1, MAX_FEATURES)?;
    let traits = reader.count("the number of traits", 0, MAX_FEATURES - settings)?;
    Ok((kind, settings, traits))
}

/// The limits are the surveyed ranges. Values that [`Surface::fun`] refuses give negative infinity.
impl<F: Real> FunModel<F> for Surface<'_, F> {
    fn setting_limits(&self) -> &[[F; 2]] {
        self.scaling().settings
    }

    fn trait_limits(&self) -> &[[F; 2]] {
        self.scaling().traits
    }

    fn fun(&self, settings: &[F], traits: &[F]) -> F {
        Surface::fun(self, settings, traits).unwrap_or(F::neg_infinity())
    }

    fn scaled_fun(&self, point: &[F], gradient: &mut [F]) -> F {
        match self.kind {
            _ if point.len() != self.features() => F::neg_infinity(),
            Kind::Single => single::fun(self.body(), point, gradient),
            Kind::Ensemble => ensemble::fun(
                Reader(self.body().iter().copied()),
                self.settings.into(),
                point,
                gradient,
            ),
        }
    }
}
