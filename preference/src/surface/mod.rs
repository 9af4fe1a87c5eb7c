//! A trained model as one list of numbers, and how to read it without a heap.
//!
//! The list is: format, kind, settings, traits; each feature's least and greatest value; the body.

pub(crate) mod ensemble;
mod reader;
pub(crate) mod scratch;
pub(crate) mod single;

use core::ops::RangeInclusive;

use playfit_core::internal::check;
use playfit_core::{Probability, Real};

use self::reader::Reader;
use self::scratch::with_lists;
use crate::error::{Error, check_length};

/// The most settings and traits together.
pub(crate) const MAX_FEATURES: usize = 128;
/// The largest size of a feature's value.
pub(crate) const MAX_VALUE: f64 = 1e15;
/// The largest size of a weight.
pub(crate) const MAX_WEIGHT: f64 = 1e6;
/// A feature with a narrower range counts as constant.
const MIN_WIDTH: f64 = 1e-12;
/// How many widths of its range a setting is followed outside that range.
const MAX_REACH: f64 = 10.0;
pub(crate) const FORMAT: f64 = 1.0;
const HEADER: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Single = 0,
    Ensemble = 1,
}

/// Fun as a function of a game's settings and a player's traits: a trained model, input scaling
/// included, over borrowed numbers. It needs no heap, and stack in proportion to its features.
///
/// A `PreferenceModel` lends you one. For a microcontroller, print its [`numbers`](Self::numbers)
/// into a `static` array of `f32` and pass that to [`new`](Self::new).
///
/// Traits outside the surveyed range count as its nearest end. Settings are followed for ten times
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
    settings: usize,
    traits: usize,
}

impl<'a, F: Real> Surface<'a, F> {
    /// Checks numbers that [`numbers`](Self::numbers) gave, in this release or an earlier one.
    ///
    /// # Errors
    /// If they are cut short, out of range, or from a newer format.
    pub fn new(numbers: &'a [F]) -> Result<Self, Error> {
        let mut reader = Reader::new(numbers);
        let format = reader.number()?;
        let known = format == F::of(FORMAT);
        check::that("the surface's format", format, known, "1; a newer playfit may read it")?;
        reader.count("the surface's kind", 0, 1)?;
        let settings = reader.count("the number of settings", 1, MAX_FEATURES)?;
        let traits = reader.count("the number of traits", 0, MAX_FEATURES - settings)?;
        for _ in 0..settings + traits {
            let least = check::within("a range's start", reader.number()?, -MAX_VALUE, MAX_VALUE)?;
            check::within("a range's end", reader.number()?, least.as_f64(), MAX_VALUE)?;
        }
        let surface = Self::trusted(numbers);
        for &number in surface.body() {
            check::within("a weight", number, -MAX_WEIGHT, MAX_WEIGHT)?;
        }
        match surface.kind {
            Kind::Single => single::check(&mut reader, settings + traits)?,
            Kind::Ensemble => ensemble::check(&mut reader, settings, settings + traits)?,
        }
        reader.finish()?;
        Ok(surface)
    }

    /// For numbers that are known to pass the checks of `new`.
    pub(crate) fn trusted(numbers: &'a [F]) -> Self {
        let kind = if numbers[1] == F::zero() { Kind::Single } else { Kind::Ensemble };
        Self { numbers, kind, settings: whole(numbers[2]), traits: whole(numbers[3]) }
    }

    /// The whole model. The layout is private, but later releases will read it.
    pub fn numbers(&self) -> &'a [F] {
        self.numbers
    }

    /// For each setting, the range that the survey covered.
    pub fn setting_ranges(&self) -> impl ExactSizeIterator<Item = RangeInclusive<F>> + use<'a, F> {
        self.ranges().take(self.settings)
    }

    /// For each trait, the range that the survey covered.
    pub fn trait_ranges(&self) -> impl ExactSizeIterator<Item = RangeInclusive<F>> + use<'a, F> {
        self.ranges().skip(self.settings)
    }

    /// How much this player would like these settings, from 0 to 1.
    ///
    /// Choices only rank games for one player, so compare values only at equal traits.
    ///
    /// # Errors
    /// If a list has the wrong length, or a value is not from -1e15 to 1e15.
    pub fn fun(&self, settings: &[F], traits: &[F]) -> Result<F, Error> {
        self.at_point(settings, traits, |point| self.fun_at(point, &mut []))
    }

    /// Writes the derivative of [`fun`](Self::fun) by each setting, and returns the fun.
    ///
    /// # Errors
    /// As for [`fun`](Self::fun); also if `gradient` is not as long as `settings`.
    pub fn gradient(&self, settings: &[F], traits: &[F], gradient: &mut [F]) -> Result<F, Error> {
        check_length("gradient", gradient.len(), self.settings)?;
        self.at_point(settings, traits, |point| {
            let fun = self.fun_at(point, gradient)?;
            for ((slope, range), &scaled) in gradient.iter_mut().zip(self.ranges()).zip(&*point) {
                let followed = scaled > F::of(-MAX_REACH) && scaled < F::of(1.0 + MAX_REACH);
                *slope = match width(&range) {
                    Some(width) if followed => check::clamped(*slope / width, -1e30, 1e30),
                    _ => F::zero(),
                };
            }
            Ok(fun)
        })
    }

    /// The chance that this player prefers settings `a` to settings `b`.
    ///
    /// # Errors
    /// As for [`fun`](Self::fun).
    pub fn chance(&self, a: &[F], b: &[F], traits: &[F]) -> Result<Probability<F>, Error> {
        let chance = self.at_point(a, traits, |a| {
            self.at_point(b, traits, |b| match self.kind {
                Kind::Single => single::chance(self.body(), a, b),
                Kind::Ensemble => Ok(ensemble::chance(self.body(), self.settings, a, b)),
            })
        });
        chance.map(Probability::saturating)
    }

    /// `slopes` is empty, or takes the derivative by each scaled setting.
    pub(crate) fn fun_at(&self, point: &[F], slopes: &mut [F]) -> Result<F, Error> {
        match self.kind {
            Kind::Single => single::fun(self.body(), point, slopes),
            Kind::Ensemble => Ok(ensemble::fun(self.body(), self.settings, point, slopes)),
        }
    }

    fn at_point<T>(
        &self,
        settings: &[F],
        traits: &[F],
        mut work: impl FnMut(&mut [F]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        with_lists(self.features(), |[point]| {
            self.scale(settings, traits, point)?;
            work(point)
        })
    }

    /// Writes a point: the settings and then the traits, each with its surveyed range mapped to 0..=1.
    pub(crate) fn scale(&self, settings: &[F], traits: &[F], point: &mut [F]) -> Result<(), Error> {
        check_length("settings", settings.len(), self.settings)?;
        check_length("traits", traits.len(), self.traits)?;
        for (at, (&value, range)) in settings.iter().chain(traits).zip(self.ranges()).enumerate() {
            let (name, reach) =
                if at < self.settings { ("a setting", MAX_REACH) } else { ("a trait", 0.0) };
            check::within(name, value, -MAX_VALUE, MAX_VALUE)?;
            point[at] = check::clamped(scaled(value, &range), -reach, 1.0 + reach);
        }
        Ok(())
    }

    pub(crate) fn features(&self) -> usize {
        self.settings + self.traits
    }

    fn ranges(&self) -> impl ExactSizeIterator<Item = RangeInclusive<F>> + use<'a, F> {
        let ends = &self.numbers[HEADER..][..2 * self.features()];
        ends.chunks_exact(2).map(|ends| ends[0]..=ends[1])
    }

    fn body(&self) -> &'a [F] {
        &self.numbers[HEADER + 2 * self.features()..]
    }
}

/// The width of a feature's range, unless the feature is constant.
pub(crate) fn width<F: Real>(range: &RangeInclusive<F>) -> Option<F> {
    Some(*range.end() - *range.start()).filter(|&width| width >= F::of(MIN_WIDTH))
}

/// Maps the range to 0..=1, and every value of a constant feature to 0.
pub(crate) fn scaled<F: Real>(value: F, range: &RangeInclusive<F>) -> F {
    width(range).map_or(F::zero(), |width| (value - *range.start()) / width)
}

/// Reads a count or an index that has been checked.
fn whole<F: Real>(number: F) -> usize {
    number.to_usize().unwrap_or(0)
}
