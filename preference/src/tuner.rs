use playfit_core::internal::check;
use playfit_core::internal::math::sqrt;
use playfit_core::{Real, SeededRng};

use crate::error::Error;
use crate::fun_model::FunModel;
use crate::limits::{MAX_FEATURES, TUNER_STEPS};
use crate::scaling::{Scaling, scaled, unscaled, width};
use crate::scratch::with_lists;

/// How many lengths a step tries, each half the last. The shortest is under 1% of the longest.
const STEP_LENGTHS: usize = 8;
/// `best` restarts this many times, each from the highest of so many random points. Together they
/// try about 100 points, which a chip can afford at the start of a game.
const RESTARTS: usize = 4;
const SAMPLES_PER_RESTART: usize = 24;
/// The most steps in one of the climbs of `best`, and their length as a share of each range. A
/// climb can cross a range twice.
const STEPS_PER_CLIMB: usize = 24;
const CLIMBING_STEP: f64 = 0.1;

/// Moves a game's settings towards more fun for one player, by any [`FunModel`]. It needs no heap,
/// and stack in proportion to the model's features.
///
/// Each step follows the gradient, with every setting measured as a share of its range in the
/// model; for a learnt one, that is the range that the survey covered. Settings never leave it. This
/// is the adaptation that Yannakakis, Lund and Hallam (2006) propose in section VII.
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

    fn checked(self) -> Result<Self, Error> {
        check::finite("the model's fun", self.fun)?;
        Ok(self)
    }
}

/// Steps of at most 5% of each range.
impl<F: Real> Default for Tuner<F> {
    fn default() -> Self {
        Self { max_step: F::of(0.05), frozen: [0; MAX_FEATURES / 32] }
    }
}

impl<F: Real> Tuner<F> {
    /// Sets the longest step, as a share of each setting's range.
    ///
    /// # Errors
    /// Unless `share` is from 0.0001 to 1.
    pub fn with_max_step(self, share: F) -> Result<Self, Error> {
        Ok(Self {
            max_step: check::within("the longest step", share, TUNER_STEPS.0, TUNER_STEPS.1)?,
            ..self
        })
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

    /// The longest step, as a share of each setting's range.
    pub fn max_step(&self) -> F {
        self.max_step
    }

    /// Whether the setting at this position is left alone.
    pub fn is_frozen(&self, setting: usize) -> bool {
        self.frozen.get(setting / 32).is_some_and(|word| word >> (setting % 32) & 1 == 1)
    }

    /// Takes one step uphill, or none at a peak. A setting outside its range first jumps to the
    /// range's nearest end.
    ///
    /// # Errors
    /// If a list has the wrong length, or a value is not from -1e15 to 1e15. Also if the model has
    /// no setting, over 128 features, limits that fall or lie beyond ±1e15, or no finite fun at
    /// these settings.
    pub fn step(
        &self,
        model: impl FunModel<F>,
        settings: &mut [F],
        traits: &[F],
    ) -> Result<Tuning<F>, Error> {
        let search = Search::new(self, &model);
        search.check(settings, traits)?;
        let tuning = with_lists(search.scaling.features(), |[point, gradient, trial]| {
            search.start(settings, traits, point);
            let fun = search.step_uphill(point, self.max_step, [gradient, trial]);
            search.finish(point, fun, settings)
        });
        tuning.checked()
    }

    /// Jumps to the best settings that a search of the whole ranges finds. Start a game here, since
    /// [`step`](Self::step) climbs only the nearest hill.
    ///
    /// # Errors
    /// As for [`step`](Self::step), but a finite fun anywhere in the search is enough.
    pub fn best(
        &self,
        model: impl FunModel<F>,
        settings: &mut [F],
        traits: &[F],
    ) -> Result<Tuning<F>, Error> {
        let search = Search::new(self, &model);
        search.check(settings, traits)?;
        let tuning = with_lists(search.scaling.features(), |[point, best, gradient, trial]| {
            search.start(settings, traits, point);
            best.copy_from_slice(point);
            let mut most = model.scaled_fun(point, &mut []);
            // The seed is fixed, so that equal calls give equal answers.
            let mut rng = SeededRng::new(0);
            for climb in 0..=RESTARTS {
                if climb > 0 {
                    search.restart(point, &mut rng);
                }
                let mut reached = F::neg_infinity();
                for _ in 0..STEPS_PER_CLIMB {
                    let fun = search.step_uphill(point, F::of(CLIMBING_STEP), [gradient, trial]);
                    if !is_better(fun, reached) {
                        break;
                    }
                    reached = fun;
                }
                if is_better(reached, most) {
                    best.copy_from_slice(point);
                    most = reached;
                }
            }
            search.finish(best, most, settings)
        });
        tuning.checked()
    }
}

/// Any finite fun is better than one that is NaN or infinite.
fn is_better<F: Real>(fun: F, other: F) -> bool {
    fun.is_finite() && (fun > other || !other.is_finite())
}

/// Projected gradient ascent on one model. It works on points, as [`Scaling`] makes them.
struct Search<'a, F, M> {
    tuner: &'a Tuner<F>,
    model: &'a M,
    scaling: Scaling<'a, F>,
}

impl<'a, F: Real, M: FunModel<F>> Search<'a, F, M> {
    fn new(tuner: &'a Tuner<F>, model: &'a M) -> Self {
        let scaling = Scaling { settings: model.setting_limits(), traits: model.trait_limits() };
        Self { tuner, model, scaling }
    }

    // Out of line, its errors take none of a chip's stack during the search.
    #[inline(never)]
    fn check(&self, settings: &[F], traits: &[F]) -> Result<(), Error> {
        self.scaling.check()?;
        self.scaling.check_values(settings, traits)
    }

    /// Writes the starting point, with each free setting brought inside its range.
    fn start(&self, settings: &[F], traits: &[F], point: &mut [F]) {
        self.scaling.write_point(settings, traits, point);
        self.move_free_settings(point, |share| check::clamped(share, 0.0, 1.0));
    }

    /// Moves to the highest of some random points.
    fn restart(&self, point: &mut [F], rng: &mut SeededRng) {
        // To spare a list, the best point is kept as the state of the generator that drew it.
        let (mut best, mut most) = (rng.clone(), F::neg_infinity());
        for _ in 0..SAMPLES_PER_RESTART {
            let before = rng.clone();
            self.move_free_settings(point, |_| F::of(rng.uniform()));
            let fun = self.model.scaled_fun(point, &mut []);
            if is_better(fun, most) {
                (best, most) = (before, fun);
            }
        }
        self.move_free_settings(point, |_| F::of(best.uniform()));
    }

    /// Backtracking line search: takes the first step of `length`, half of it and so on that gains
    /// fun. Returns the fun at the point where it ends.
    fn step_uphill(&self, point: &mut [F], length: F, [gradient, trial]: [&mut [F]; 2]) -> F {
        let gradient = &mut gradient[..self.scaling.settings.len()];
        let fun = self.model.scaled_fun(point, gradient);
        for (at, slope) in gradient.iter_mut().enumerate() {
            let room = if *slope > F::zero() { F::one() - point[at] } else { point[at] };
            if !self.is_free(at) || room <= F::zero() {
                *slope = F::zero();
            }
        }
        let norm: F = sqrt(gradient.iter().map(|&slope| slope * slope).sum());
        if !fun.is_finite() || !norm.is_normal() {
            return fun;
        }
        trial.copy_from_slice(point);
        let mut factor = length / norm;
        for _ in 0..STEP_LENGTHS {
            for (at, &slope) in gradient.iter().enumerate().filter(|(_, slope)| !slope.is_zero()) {
                trial[at] = check::clamped(point[at] + factor * slope, 0.0, 1.0);
            }
            let reached = self.model.scaled_fun(trial, &mut []);
            if is_better(reached, fun) {
                point.copy_from_slice(trial);
                return reached;
            }
            factor *= F::of(0.5);
        }
        fun
    }

    /// Whether a setting is neither frozen nor constant.
    fn is_free(&self, setting: usize) -> bool {
        let [least, greatest] = self.scaling.settings[setting];
        !self.tuner.is_frozen(setting) && width(&(least..=greatest)).is_some()
    }

    fn move_free_settings(&self, point: &mut [F], mut to: impl FnMut(F) -> F) {
        for at in (0..self.scaling.settings.len()).filter(|&at| self.is_free(at)) {
            point[at] = to(point[at]);
        }
    }

    /// Writes the point back as settings, if its fun is finite. A setting that did not move is left
    /// as it is, since scaling it and back could round it.
    fn finish(&self, point: &[F], fun: F, settings: &mut [F]) -> Tuning<F> {
        let mut moved = false;
        for (at, (setting, &limits)) in settings.iter_mut().zip(self.scaling.settings).enumerate() {
            let range = limits[0]..=limits[1];
            let stayed = range.contains(setting) && scaled(*setting, &range) == point[at];
            if fun.is_finite() && !self.tuner.is_frozen(at) && !stayed {
                let value = unscaled(point[at], limits);
                moved |= value != *setting;
                *setting = value;
            }
        }
        Tuning { fun, moved }
    }
}

#[cfg(feature = "serde")]
mod wire {
    use playfit_core::internal::saved;

    use super::{Error, Real, Tuner};
    use crate::limits::TUNER_STEPS;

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
                .with_max_step(saved::number(wire.max_step, TUNER_STEPS))
        }
    }

    saved::saved_as!([F: Real] Tuner<F> => Wire);
}
