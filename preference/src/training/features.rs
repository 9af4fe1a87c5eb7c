use alloc::string::String;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use playfit_core::rand_core::Rng;

use super::Trainer;
use super::folds::Folds;
use crate::error::Error;
use crate::observer::Observer;
use crate::survey::Survey;
use crate::survey::names::Names;

/// A feature must gain one nat, and so make the held-out choices at least e times as likely.
const LEAST_GAIN: f64 = 1.0;

/// The features that [`Trainer::select_features`] found worth keeping.
///
/// It carries no accuracy, since the folds that chose the features would flatter them. Evaluate the
/// final model on players who took no part in the selection.
#[derive(Clone, Debug, PartialEq)]
pub struct FeatureSelection {
    chosen: Vec<String>,
    survey: Survey,
}

impl FeatureSelection {
    /// The features' names, in the order in which they were added.
    pub fn chosen(&self) -> &[String] {
        &self.chosen
    }

    /// The survey with only those features, in their original order, ready to fit.
    pub fn survey(&self) -> &Survey {
        &self.survey
    }
}

impl Trainer {
    /// Forward selection: starts from the best single setting, and adds the feature that most lowers
    /// the cross-validated log loss until none gains a nat over all the held-out pairs.
    ///
    /// Keeping `k` of `n` features costs up to `(k + 1) n` cross-validations.
    ///
    /// # Errors
    /// If the survey has fewer than two players.
    pub fn select_features<R: Rng + ?Sized>(
        &self,
        survey: &Survey,
        rng: &mut R,
    ) -> Result<FeatureSelection, Error> {
        self.select_features_with_progress(survey, |_| ControlFlow::Continue(()), rng)
    }

    /// Like [`select_features`](Self::select_features), with the callback of
    /// [`fit_with_progress`](Self::fit_with_progress).
    ///
    /// # Errors
    /// If the survey has fewer than two players, or `progress` breaks.
    pub fn select_features_with_progress<R: Rng + ?Sized>(
        &self,
        survey: &Survey,
        progress: impl Fn(f64) -> ControlFlow<()> + Sync,
        rng: &mut R,
    ) -> Result<FeatureSelection, Error> {
        let players = Folds::of_players(survey, self.folds, rng)?;
        // Among a few designs any feature that tells them apart would look useful on new players.
        let folds = self.design_folds(survey, rng).unwrap_or(players);
        let features = survey.names.all().len();
        let observer = Observer::new(&progress).part(2.0 / (features * (features + 1)) as f64);
        let (mut chosen, mut least) = (Vec::new(), f64::INFINITY);
        loop {
            // Traits alone cannot tell two games apart.
            let candidates =
                if chosen.is_empty() { survey.setting_names().len() } else { features };
            let mut best = None;
            let mut bar = least - LEAST_GAIN;
            for candidate in (0..candidates).filter(|feature| !chosen.contains(feature)) {
                let trial = keeping(survey, &[chosen.as_slice(), &[candidate]].concat())?;
                let score = folds.score(self, &trial, observer)?;
                let loss = score.log_loss() * score.pairs() as f64;
                if loss < bar {
                    (best, bar) = (Some(candidate), loss);
                }
            }
            let Some(best) = best else { break };
            chosen.push(best);
            least = bar;
        }
        let names = chosen.iter().map(|&feature| survey.names.all()[feature].clone()).collect();
        Ok(FeatureSelection { chosen: names, survey: keeping(survey, &chosen)? })
    }
}

/// The survey with only the features at these positions.
fn keeping(survey: &Survey, features: &[usize]) -> Result<Survey, Error> {
    let mut features = features.to_vec();
    features.sort_unstable();
    let names: Vec<&String> = features.iter().map(|&at| &survey.names.all()[at]).collect();
    let (settings, traits) =
        names.split_at(features.partition_point(|&at| at < survey.setting_names().len()));
    Ok(survey.projected(Names::new(settings, traits)?, &features))
}
