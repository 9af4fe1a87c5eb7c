use core::ops::ControlFlow;

use playfit_core::internal::check;
use playfit_core::rand_core::Rng;
use playfit_neuroevo::GeneticAlgorithm;

use super::paper;
use crate::error::Error;
use crate::hills;
use crate::limits::MAX_MEMBERS;
use crate::model::PreferenceModel;
use crate::model::offsets::Offsets;
use crate::observer::Observer;
use crate::survey::Survey;

/// Learns a [`PreferenceModel`] from a [`Survey`].
///
/// The default averages a Bayesian sample of small networks, so it is unsure where they disagree.
/// They stay linear until the choices show a peak, which a trait may shift, or an interaction. It
/// also fits the order effect, and the own appeal of each design that the survey shows often. The
/// Playware paper's genetic algorithm, on one fixed topology, is [`paper`](Self::paper).
///
/// Time and memory grow in step with the number of pairs.
///
/// ```
/// use playfit_preference::{SeededRng, SimulatedChildren, Trainer};
///
/// let mut rng = SeededRng::new(1);
/// let survey = SimulatedChildren::one_hill().survey(100, &mut rng)?;
///
/// let model = Trainer::default().fit(&survey, &mut rng)?;
/// let chance = model.chance(&[0.5, 0.5], &[1.0, 0.1], &[0.4])?;
/// assert!(chance.get() > 0.65);
/// # Ok::<(), playfit_preference::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Trainer {
    method: Method,
    members: usize,
    pub(super) folds: usize,
    /// With `None`, designs are held out if the survey has few.
    pub(super) holds_out_designs: Option<bool>,
}

#[derive(Clone, Debug, PartialEq)]
enum Method {
    Hills,
    Linear,
    Single(GeneticAlgorithm),
}

impl Default for Trainer {
    fn default() -> Self {
        Self { method: Method::Hills, members: hills::MEMBERS, folds: 5, holds_out_designs: None }
    }
}

impl Trainer {
    /// The model of Yannakakis, Lund and Hallam (2006): one run of [`GeneticAlgorithm::paper`] on a
    /// network with ten hidden sigmoid neurons, for [`PairwiseFitness::paper`](crate::PairwiseFitness::paper),
    /// stopping at a fitness of 54 for each 56 pairs.
    ///
    /// The paper's network gives no chances. Two smaller runs, each judged on the half of the players
    /// that it did not see, find how a lead in fun turns into one.
    pub fn paper() -> Self {
        Self::single_network(GeneticAlgorithm::paper())
    }

    /// Like [`paper`](Self::paper), with your own settings for the genetic algorithm.
    pub fn single_network(algorithm: GeneticAlgorithm) -> Self {
        Self { method: Method::Single(algorithm), ..Self::default() }
    }

    /// The baseline: logistic regression on the difference in settings, with a standard normal prior
    /// on each standardised slope. It ignores traits, and cannot find a peak.
    pub fn linear() -> Self {
        Self { method: Method::Linear, ..Self::default() }
    }

    /// Sets how many networks the default model samples and averages; 96 unless set. Fewer make a
    /// smaller, quicker and rougher model. The other presets have one member, whatever is set.
    ///
    /// # Errors
    /// Unless `members` is from 1 to 1,024.
    pub fn with_members(self, members: usize) -> Result<Self, Error> {
        check::count("the number of members", members, 1, MAX_MEMBERS)?;
        Ok(Self { members, ..self })
    }

    /// Sets into how many groups cross-validation splits the players; 5 unless set.
    ///
    /// # Errors
    /// Unless `folds` is from 2 to 1,000.
    pub fn with_folds(self, folds: usize) -> Result<Self, Error> {
        Ok(Self { folds: check::count("the number of folds", folds, 2, 1000)?, ..self })
    }

    /// Sets whether cross-validation also holds out designs, and feature selection goes by that.
    /// Unless set, they do if most choices are about designs that come up eight times or more.
    #[must_use]
    pub fn with_held_out_designs(self, holds_out: bool) -> Self {
        Self { holds_out_designs: Some(holds_out), ..self }
    }

    /// Fits a model to the whole survey, but for any pair with a [stray](crate::Warning::Stray) value.
    ///
    /// # Errors
    /// If the survey is empty, or has only ties for the paper's model.
    pub fn fit<R: Rng + ?Sized>(
        &self,
        survey: &Survey,
        rng: &mut R,
    ) -> Result<PreferenceModel, Error> {
        self.fit_with_progress(survey, |_| ControlFlow::Continue(()), rng)
    }

    /// Like [`fit`](Self::fit), but tells `progress` each further share of the work that is done.
    /// The shares add up to 1, or less if the fit ends early.
    ///
    /// # Errors
    /// If the survey is empty, or `progress` breaks.
    pub fn fit_with_progress<R: Rng + ?Sized>(
        &self,
        survey: &Survey,
        progress: impl Fn(f64) -> ControlFlow<()> + Sync,
        rng: &mut R,
    ) -> Result<PreferenceModel, Error> {
        survey.check_not_empty()?;
        self.fit_seeded(survey, rng.next_u64(), Observer::new(&progress))
    }

    pub(super) fn fit_seeded(
        &self,
        survey: &Survey,
        seed: u64,
        observer: Observer<'_>,
    ) -> Result<PreferenceModel, Error> {
        let survey = &survey.prepared();
        let plain = |numbers| (numbers, Offsets::default());
        let (numbers, offsets) = match &self.method {
            Method::Hills => hills::fit(survey, self.members, seed, observer)?,
            Method::Single(algorithm) => plain(paper::fit(algorithm, survey, seed, observer)?),
            Method::Linear => plain(observer.report(1.0).and_then(|()| hills::fit_linear(survey))?),
        };
        PreferenceModel::new(survey.names.clone(), numbers, offsets)
    }
}
