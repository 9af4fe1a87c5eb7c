//! A surface whose numbers cannot be borrowed, and are fetched one at a time.

use playfit_core::Real;
use playfit_core::internal::check;

use super::reader::Reader;
use super::{Kind, ensemble, read_header};
use crate::error::Error;
use crate::fun_model::FunModel;
use crate::limits::MAX_WEIGHT;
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
        for limit in limits.as_flattened_mut() {
            *limit = reader.number()?;
        }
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

    fn scaled_fun(&self, point: &[F], gradient: &mut [F]) -> F {
        if point.len() != FEATURES {
            return F::neg_infinity();
        }
        ensemble::fun(Reader(self.body.clone()), self.settings, point, gradient)
    }
}
