//! A surface whose numbers cannot be borrowed, and are fetched one at a time.

use playfit_core::Real;
use playfit_core::internal::check;
use playfit_core::internal::math::logistic;

use super::ensemble::{self, AXIS, Form, Unit};
use super::reader::{Reader, as_index};
use super::{Kind, read_header};
use crate::error::Error;
use crate::fun_model::FunModel;
use crate::limits::{MAX_AXES, MAX_WEIGHT};
use crate::scaling::Scaling;

/// A [`Surface`](crate::Surface) in memory that a slice cannot point to, such as an AVR's flash or a
/// serial EEPROM. It gives the same bits, and keeps only the ranges of its `FEATURES` settings and
/// traits in RAM.
///
/// ```
/// use playfit_preference::{FunModel, SeededRng, SimulatedChildren, StreamedSurface, Trainer};
///
/// let mut rng = SeededRng::new(1);
/// let survey = SimulatedChildren::one_hill().survey(200, &mut rng)?;
/// let model = Trainer::default().with_members(8)?.fit(&survey, &mut rng)?;
/// let stored = model.surface().numbers();
///
/// let fetch = |index: usize| stored[index]; // on a device, read it from flash
/// let streamed = StreamedSurface::<_, 3>::new((0..stored.len()).map(fetch))?;
/// assert_eq!(streamed.fun(&[0.5, 0.5], &[0.4]), model.surface().fun(&[0.5, 0.5], &[0.4])?);
/// # Ok::<(), playfit_preference::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct StreamedSurface<I: Iterator, const FEATURES: usize> {
    limits: [[I::Item; 2]; FEATURES],
    settings: usize,
    /// The numbers that follow the limits.
    body: I,
}

impl<F: Real, I: Iterator<Item = F> + Clone, const FEATURES: usize> StreamedSurface<I, FEATURES> {
    /// Checks a surface's [numbers](crate::Surface::numbers). Every clone of the iterator must give the
    /// same ones.
    ///
    /// # Errors
    /// As for [`Surface::new`](crate::Surface::new). Also if the model does not have `FEATURES`
    /// settings and traits, or is the paper's single network, which is small enough to keep in RAM.
    pub fn new(numbers: I) -> Result<Self, Error> {
        let mut reader = Reader(numbers);
        let (kind, settings, traits) = read_header(&mut reader)?;
        check::count("the surface's kind", kind, Kind::Ensemble as usize, Kind::Ensemble as usize)?;
        check::count("the number of settings and traits", settings + traits, FEATURES, FEATURES)?;
        let mut limits = [[F::zero(); 2]; FEATURES];
        fetch(&mut reader.0, limits.as_flattened_mut());
        let surface = Self { limits, settings, body: reader.0.clone() };
        ensemble::check(&mut reader, settings, FEATURES)?;
        reader.finish()?;
        surface.scaling().check()?;
        for weight in surface.body.clone() {
            check::within("a weight", weight, -MAX_WEIGHT, MAX_WEIGHT)?;
        }
        Ok(surface)
    }

    fn scaling(&self) -> Scaling<'_, F> {
        let (settings, traits) = self.limits.split_at(self.settings);
        Scaling { settings, traits }
    }
}

impl<F: Real, I: Iterator<Item = F> + Clone, const FEATURES: usize> FunModel<F>
    for StreamedSurface<I, FEATURES>
{
    fn setting_limits(&self) -> &[[F; 2]] {
        self.scaling().settings
    }

    fn trait_limits(&self) -> &[[F; 2]] {
        self.scaling().traits
    }

    fn fun(&self, settings: &[F], traits: &[F]) -> F {
        if self.scaling().check_values(settings, traits).is_err() {
            return F::neg_infinity();
        }
        let mut point = [F::zero(); FEATURES];
        self.scaling().write_point(settings, traits, &mut point);
        self.scaled_fun(&point, &mut [])
    }

    /// This takes the steps of `ensemble::fun` in the same order. It reads a member twice if the
    /// gradient is wanted, since that needs the member's fun first.
    fn scaled_fun(&self, point: &[F], gradient: &mut [F]) -> F {
        if point.len() != FEATURES {
            return F::neg_infinity();
        }
        gradient.fill(F::zero());
        let (mut body, mut total) = (self.body.clone(), F::zero());
        let [members] = take(&mut body);
        for _ in 0..as_index(members) {
            let [_lapse, typical, gain, units] = take(&mut body);
            let (mut again, linear) = (body.clone(), body.by_ref().take(self.settings));
            let mut utility: F = linear.zip(point).map(|(slope, &x)| slope * x).sum();
            for_each_unit(&mut body, units, |unit| utility += unit.utility(point));
            let fun = logistic(gain * (utility - typical));
            total += fun;
            if !gradient.is_empty() {
                let factor = gain * fun * (F::one() - fun) / members;
                for (at, slope) in again.by_ref().take(self.settings).enumerate() {
                    if let Some(sum) = gradient.get_mut(at) {
                        *sum += factor * slope;
                    }
                }
                for_each_unit(&mut again, units, |unit| unit.add_slopes(point, factor, gradient));
            }
        }
        total / members
    }
}

fn fetch<F: Real>(numbers: &mut impl Iterator<Item = F>, into: &mut [F]) {
    into.fill_with(|| numbers.next().unwrap_or_default());
}

fn take<F: Real, const N: usize>(numbers: &mut impl Iterator<Item = F>) -> [F; N] {
    let mut taken = [F::zero(); N];
    fetch(numbers, &mut taken);
    taken
}

/// Copies each of the next `count` units to the stack, and lends it to `visit`.
fn for_each_unit<F: Real>(
    numbers: &mut impl Iterator<Item = F>,
    count: F,
    mut visit: impl FnMut(Unit<'_, F>),
) {
    let mut room = [[F::zero(); AXIS]; MAX_AXES];
    for _ in 0..as_index(count) {
        let [form, height, axes] = take(numbers);
        let axes = &mut room[..as_index(axes).min(MAX_AXES)];
        fetch(numbers, axes.as_flattened_mut());
        visit(Unit { form: Form::numbered(as_index(form)), height, axes });
    }
}
