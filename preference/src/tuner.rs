use playfit_core::internal::check;
use playfit_core::internal::math::sqrt;
use playfit_core::{Real, SeededRng};

use crate::error::Error;
use crate::surface::scratch::with_lists;
use crate::surface::{MAX_FEATURES, Surface, width};

/// How often a step that overshoots is halved before the tuner stays put.
const HALVINGS: usize = 8;
/// `best` climbs from the highest of so many random places, several times over.
const SAMPLES: usize = 24;
const CLIMBS: usize = 4;
const STEPS_PER_CLIMB: usize = 24;
/// The limits of the longest step.
const STEPS: (f64, f64) = (1e-4, 1.0);

/// Moves a game's settings up a [`Surface`] for one player. It needs no heap, and stack in
/// proportion to the surface's features.
///
/// Each step follows the gradient, with every setting measured as a share of the range that the
/// survey covered. Settings never leave that range. This is the adaptation that Yannakakis, Lund
/// and Hallam (2006) propose in section VII.
///
/// ```
/// use playfit_preference::{SeededRng, SimulatedChildren, Trainer, Tuner};
///
/// let (children, mut rng) = (SimulatedChildren::one_hill(), SeededRng::new(1));
/// let model = Trainer::default().fit(&children.survey(200, &mut rng)?, &mut rng)?;
///
/// let (tuner, response_time) = (Tuner::default(), 0.6);
/// let mut settings = [0.1, 0.9];
/// for _round in 0..20 {
///     tuner.step(model.surface(), &mut settings, &[response_time])?;
/// }
/// assert!(children.fun(settings, response_time)? > 0.7);
/// # Ok::<(), playfit_preference::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Tuner<F = f64> {
    max_step: F,
    frozen: [u32; MAX_FEATURES / 32],
}

/// What a [`Tuner`] did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning<F = f64> {
    fun: F,
    moved: bool,
}

impl<F: Real> Tuning<F> {
    /// The model's fun at the settings as they now are.
    pub fn fun(&self) -> F {
        self.fun
    }

    /// Whether any setting changed. It is false at a peak.
    pub fn moved(&self) -> bool {
        self.moved
    }
}

/// Steps of at most 5% of each range.
impl<F: Real> Default for Tuner<F> {
    fn default() -> Self {
        Self { max_step: F::of(0.05), frozen: [0; MAX_FEATURES / 32] }
    }
}

impl<F: Real> Tuner<F> {
    /// Sets the longest step, as a share of each setting's surveyed range.
    ///
    /// # Errors
    /// Unless `share` is from 0.0001 to 1.
    pub fn with_max_step(self, share: F) -> Result<Self, Error> {
        Ok(Self { max_step: check::within("the longest step", share, STEPS.0, STEPS.1)?, ..self })
    }

    /// Leaves the setting at this position alone, such as one that the game measures but cannot set.
    ///
    /// # Errors
    /// If `setting` is 128 or more.
    pub fn with_frozen(mut self, setting: usize) -> Result<Self, Error> {
        check::count("a frozen setting", setting, 0, MAX_FEATURES - 1)?;
        self.frozen[setting / 32] |= 1 << (setting % 32);
        Ok(self)
    }

    /// The longest step, as a share of each setting's surveyed range.
    pub fn max_step(&self) -> F {
        self.max_step
    }

    /// Whether the setting at this position is left alone.
    pub fn is_frozen(&self, setting: usize) -> bool {
        self.frozen.get(setting / 32).is_some_and(|word| word >> (setting % 32) & 1 == 1)
    }

    /// Takes one step uphill, or none at a peak. A setting outside the surveyed range first jumps
    /// to the range's nearest end.
    ///
    /// # Errors
    /// As for [`Surface::fun`].
    pub fn step(
        &self,
        surface: Surface<'_, F>,
        settings: &mut [F],
        traits: &[F],
    ) -> Result<Tuning<F>, Error> {
        with_lists(surface.features(), |[point, slopes, trial]| {
            self.start(surface, settings, traits, point)?;
            let fun = self.climb(surface, point, self.max_step, [slopes, trial])?;
            Ok(Tuning { fun, moved: self.write(surface, point, settings) })
        })
    }

    /// Jumps to the best settings that a search of the whole surveyed range finds. Start a game
    /// here, since [`step`](Self::step) climbs only the nearest hill.
    ///
    /// # Errors
    /// As for [`Surface::fun`].
    pub fn best(
        &self,
        surface: Surface<'_, F>,
        settings: &mut [F],
        traits: &[F],
    ) -> Result<Tuning<F>, Error> {
        with_lists(surface.features(), |[point, best, slopes, trial]| {
            self.start(surface, settings, traits, point)?;
            best.copy_from_slice(point);
            let mut most = surface.fun_at(point, &mut [])?;
            // A fixed scatter, so that equal calls give equal answers.
            let mut scatter = SeededRng::new(0);
            for climb in 0..=CLIMBS {
                if climb > 0 {
                    self.sample(surface, point, &mut scatter)?;
                }
                let mut reached = F::neg_infinity();
                for _ in 0..STEPS_PER_CLIMB {
                    let fun = self.climb(surface, point, F::of(0.1), [slopes, trial])?;
                    if fun <= reached {
                        break;
                    }
                    reached = fun;
                }
                if reached > most {
                    best.copy_from_slice(point);
                    most = reached;
                }
            }
            Ok(Tuning { fun: most, moved: self.write(surface, best, settings) })
        })
    }

    /// Writes the scaled settings, brought inside the surveyed range where they can move.
    fn start(
        &self,
        surface: Surface<'_, F>,
        settings: &[F],
        traits: &[F],
        point: &mut [F],
    ) -> Result<(), Error> {
        surface.scale(settings, traits, point)?;
        self.place(surface, point, |now| check::clamped(now, 0.0, 1.0));
        Ok(())
    }

    /// Moves to the highest of some random places.
    fn sample(
        &self,
        surface: Surface<'_, F>,
        point: &mut [F],
        scatter: &mut SeededRng,
    ) -> Result<(), Error> {
        let (mut best, mut most) = (scatter.clone(), F::neg_infinity());
        for _ in 0..SAMPLES {
            let before = scatter.clone();
            self.place(surface, point, |_| F::of(scatter.uniform()));
            let fun = surface.fun_at(point, &mut [])?;
            if fun > most {
                (best, most) = (before, fun);
            }
        }
        self.place(surface, point, |_| F::of(best.uniform()));
        Ok(())
    }

    /// Takes the longest step of `length`, half of it and so on that gains. Returns the fun there.
    fn climb(
        &self,
        surface: Surface<'_, F>,
        point: &mut [F],
        length: F,
        [slopes, trial]: [&mut [F]; 2],
    ) -> Result<F, Error> {
        let slopes = &mut slopes[..surface.setting_ranges().len()];
        let fun = surface.fun_at(point, slopes)?;
        for (at, (slope, free)) in slopes.iter_mut().zip(self.freedom(surface)).enumerate() {
            let room = if *slope > F::zero() { F::one() - point[at] } else { point[at] };
            if !free || room <= F::zero() {
                *slope = F::zero();
            }
        }
        let steepness: F = sqrt(slopes.iter().map(|&slope| slope * slope).sum());
        if !steepness.is_normal() {
            return Ok(fun);
        }
        trial.copy_from_slice(point);
        let mut reach = length / steepness;
        for _ in 0..HALVINGS {
            for (at, &slope) in slopes.iter().enumerate().filter(|(_, slope)| !slope.is_zero()) {
                trial[at] = check::clamped(point[at] + reach * slope, 0.0, 1.0);
            }
            let reached = surface.fun_at(trial, &mut [])?;
            if reached > fun {
                point.copy_from_slice(trial);
                return Ok(reached);
            }
            reach *= F::of(0.5);
        }
        Ok(fun)
    }

    /// For each setting, whether it can move.
    fn freedom(&self, surface: Surface<'_, F>) -> impl Iterator<Item = bool> {
        let ranges = surface.setting_ranges().enumerate();
        ranges.map(|(at, range)| !self.is_frozen(at) && width(&range).is_some())
    }

    fn place(&self, surface: Surface<'_, F>, point: &mut [F], mut to: impl FnMut(F) -> F) {
        for (scaled, _) in point.iter_mut().zip(self.freedom(surface)).filter(|(_, free)| *free) {
            *scaled = to(*scaled);
        }
    }

    /// Undoes the scaling, without rounding a setting that stayed put. Returns whether any moved.
    fn write(&self, surface: Surface<'_, F>, point: &[F], settings: &mut [F]) -> bool {
        let mut moved = false;
        for (at, (setting, range)) in settings.iter_mut().zip(surface.setting_ranges()).enumerate()
        {
            let stayed =
                range.contains(setting) && crate::surface::scaled(*setting, &range) == point[at];
            if !self.is_frozen(at) && !stayed {
                let (least, greatest) = range.into_inner();
                let value = (least + point[at] * (greatest - least)).min(greatest);
                moved |= value != *setting;
                *setting = value;
            }
        }
        moved
    }
}

#[cfg(feature = "serde")]
mod wire {
    use playfit_core::internal::saved;

    use super::{Error, Real, STEPS, Tuner};

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Wire {
        max_step: f64,
        frozen: [u32; 4],
    }

    impl<F: Real> From<&Tuner<F>> for Wire {
        fn from(tuner: &Tuner<F>) -> Self {
            Self { max_step: tuner.max_step.as_f64(), frozen: tuner.frozen }
        }
    }

    impl<F: Real> TryFrom<Wire> for Tuner<F> {
        type Error = Error;

        fn try_from(wire: Wire) -> Result<Self, Error> {
            Self { frozen: wire.frozen, ..Self::default() }
                .with_max_step(saved::number(wire.max_step, STEPS))
        }
    }

    saved::saved_as!([F: Real] Tuner<F> => Wire);
}
