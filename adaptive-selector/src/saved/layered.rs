//! Saving and loading the layered model's state.

use playfit_core::internal::check;

use super::{Saved, plain, within};
use crate::error::Error;
use crate::items::Key;
use crate::limits::{self, SETTING_MEANS};
use crate::model::effect::{Effect, MAX_MEAN, MAX_VARIANCE, MIN_VARIANCE};
use crate::model::layered::history::{Count, DomainHistory, ItemHistory};
use crate::model::layered::item::ItemState;
use crate::model::layered::mirror::Mirror;
use crate::model::layered::population::{Cohort, Lesson};
use crate::model::layered::recall::{Idleness, MAX_RECALL_WEIGHT, Stamp, Trace};
use crate::model::layered::settings::{SETTINGS, Setting, Settings};
use crate::model::layered::terms::Outcome;
use crate::model::layered::timing::Rule;
use crate::model::layered::tracked::{MAX_SLOPE, Tracked};
use crate::model::units::{Logits, Points};
use crate::model::{Layer, Layered, Timing};

fn logits(name: &'static str, value: f32) -> Result<Logits, Error> {
    Ok(Logits(check::within(name, value, -MAX_MEAN, MAX_MEAN)?))
}

fn slopes<const N: usize>(slopes: [f32; N]) -> Result<[f32; N], Error> {
    for slope in slopes {
        check::within("a slope", slope, -MAX_SLOPE, MAX_SLOPE)?;
    }
    Ok(slopes)
}

fn setting(at: usize, belief: plain::Effect) -> Result<Effect, Error> {
    check::within("a fitted setting", belief.0, SETTING_MEANS[0][at], SETTING_MEANS[1][at])?;
    Effect::load(belief)
}

impl Saved for Layered {
    type Wire = plain::Layered;

    fn save(&self) -> plain::Layered {
        let timing = match self.timing.0 {
            Rule::Fluency => plain::Timing::Fluency,
            Rule::Ignored => plain::Timing::Ignored,
            Rule::HighSpeedHighStakes { limit_seconds } => {
                plain::Timing::HighSpeedHighStakes { limit_seconds }
            }
        };
        plain::Layered { priors: core::array::from_fn(|at| self.prior(Layer::ALL[at])), timing }
    }

    fn load(wire: plain::Layered) -> Result<Self, Error> {
        let timing = Timing::checked(match wire.timing {
            plain::Timing::Fluency => Rule::Fluency,
            plain::Timing::Ignored => Rule::Ignored,
            plain::Timing::HighSpeedHighStakes { limit_seconds } => {
                Rule::HighSpeedHighStakes { limit_seconds }
            }
        })?;
        let mut priors = Layer::ALL.iter().zip(wire.priors);
        priors.try_fold(Self::default().with_timing(timing), |model, (&layer, prior)| {
            model.with_prior(layer, prior)
        })
    }
}

impl Settings {
    pub(super) fn save(&self) -> plain::Settings {
        (self.means, self.variances)
    }

    pub(super) fn load((means, variances): plain::Settings) -> Result<Self, Error> {
        (0..SETTINGS).try_for_each(|at| setting(at, (means[at], variances[at])).map(drop))?;
        Ok(Self { means, variances })
    }
}

impl<const N: usize> Tracked<N> {
    pub(super) fn save(&self) -> plain::Tracked<N> {
        (self.effect.save(), self.mean_slopes, self.variance_slopes)
    }

    pub(super) fn load((effect, of_mean, of_variance): plain::Tracked<N>) -> Result<Self, Error> {
        let effect = Effect::load(effect)?;
        Ok(Self { effect, mean_slopes: slopes(of_mean)?, variance_slopes: slopes(of_variance)? })
    }
}

impl Saved for DomainHistory {
    type Wire = plain::DomainHistory;

    fn save(&self) -> Self::Wire {
        (self.lead.save(), self.answers, self.share, self.idleness.at.0, self.idleness.days)
    }

    fn load((lead, answers, share, at, days): Self::Wire) -> Result<Self, Error> {
        let days = within("idle days", days, limits::IDLE_DAYS)?;
        let share = check::within("a domain's share", share, 0.0, 1.0)?;
        Ok(Self {
            lead: Tracked::load(lead)?,
            answers,
            share,
            idleness: Idleness { at: Stamp(at), days },
        })
    }
}

impl Saved for ItemHistory {
    type Wire = plain::ItemHistory;

    fn save(&self) -> Self::Wire {
        let trace = (self.trace.at.0, self.trace.stability, self.trace.was_right);
        (self.lead.save(), self.answers.0, self.successes.0, self.last_met, trace, self.resets)
    }

    fn load(
        (lead, answers, successes, last_met, trace, resets): Self::Wire,
    ) -> Result<Self, Error> {
        let (at, stability, was_right) = trace;
        let stability = within("a stability", stability, limits::STABILITY_DAYS)?;
        let trace = Trace { at: Stamp(at), stability, was_right };
        let (answers, successes) = (Count(answers), Count(successes));
        Ok(Self { lead: Tracked::load(lead)?, answers, successes, last_met, trace, resets })
    }
}

impl Saved for Cohort {
    type Wire = (plain::Effect, plain::Effect);

    fn save(&self) -> Self::Wire {
        (self.start.save(), self.spread.save())
    }

    fn load((start, spread): Self::Wire) -> Result<Self, Error> {
        Ok(Self { start: Effect::load(start)?, spread: setting(Setting::Spread as usize, spread)? })
    }
}

impl Saved for ItemState {
    type Wire = plain::LayeredItem;

    fn save(&self) -> Self::Wire {
        plain::LayeredItem {
            declared: self.declared.0,
            was_rated: self.was_rated,
            error: self.error.save(),
            prior_variance: self.prior_variance,
            jump: self.jump.save(),
            mirror: (self.mirror.error.save(), self.mirror.ratio),
        }
    }

    fn load(wire: Self::Wire) -> Result<Self, Error> {
        let (prior, least, most) = (wire.prior_variance, MIN_VARIANCE, MAX_VARIANCE);
        Ok(Self {
            declared: Points(check::rating(wire.declared)?),
            was_rated: wire.was_rated,
            error: Saved::load(wire.error)?,
            prior_variance: check::within("an item's prior variance", prior, least, most)?,
            jump: Saved::load(wire.jump)?,
            mirror: Mirror {
                error: Saved::load(wire.mirror.0)?,
                ratio: within("the evidence of a wrong key", wire.mirror.1, limits::SUSPECT_RATIO)?,
            },
        })
    }
}

impl Saved for Lesson {
    type Wire = plain::LayeredLesson;

    fn save(&self) -> Self::Wire {
        plain::LayeredLesson {
            outcome: match self.outcome {
                Outcome::Score(score) => plain::Outcome::Score(score),
                Outcome::Stake(stake) => plain::Outcome::Stake(stake),
                Outcome::Forfeit => plain::Outcome::Forfeit,
            },
            learner: self.learner.save(),
            weights: self.weights,
            recall: self.recall,
            nudge: self.nudge.0,
            cohort: self.cohort.0,
            start: self.start.0,
            is_first: self.is_first,
        }
    }

    fn load(wire: Self::Wire) -> Result<Self, Error> {
        for weight in wire.recall {
            check::within("a weight of forgetting", weight, -MAX_RECALL_WEIGHT, MAX_RECALL_WEIGHT)?;
        }
        let nudges = (limits::NUDGE.0.logits().0, limits::NUDGE.1.logits().0);
        Ok(Self {
            outcome: match wire.outcome {
                plain::Outcome::Score(score) => {
                    Outcome::Score(check::within("score", score, 0.0, 1.0)?)
                }
                plain::Outcome::Stake(stake) => {
                    Outcome::Stake(check::within("stake", stake, -1.0, 1.0)?)
                }
                plain::Outcome::Forfeit => Outcome::Forfeit,
            },
            learner: Saved::load(wire.learner)?,
            weights: slopes(wire.weights)?,
            recall: wire.recall,
            nudge: Logits(within("the nudge", wire.nudge, nudges)?),
            cohort: Key(wire.cohort),
            start: logits("a cohort's start", wire.start)?,
            is_first: wire.is_first,
        })
    }
}
