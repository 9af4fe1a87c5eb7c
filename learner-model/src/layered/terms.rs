//! The terms that add up to an answer's log-odds.

use playfit_core::Logits;
use playfit_core::internal::math::logistic;

use super::history::ItemHistory;
use super::parameters::Parameter;
use super::recall::{PerRecall, Recall};
use crate::effect::{Effect, Innovation, Sum};
use crate::interface::ItemView;

/// One unknown in the sum, classed by who keeps it.
#[derive(Clone, Copy)]
pub(super) enum Term {
    /// The learner's.
    Own(Own),
    /// The population's, of which the learner has a copy.
    Gain(Parameter),
    /// The population's, for the time since the learner met the item or its domains.
    Recall(Recall),
    /// The item's or its group's.
    Difficulty(Difficulty),
}

#[derive(Clone, Copy)]
pub(super) enum Own {
    Lasting,
    Form,
    InDomain,
    OnItem,
}

#[derive(Clone, Copy)]
pub(super) enum Difficulty {
    Item,
    Level,
    Domain,
    Batch,
}

/// What the weights of an answer's terms depend on.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    /// The learner's history with the item, and their count of answers, which dates that history.
    pub history: &'a ItemHistory,
    pub clock: u16,
    pub recall: &'a PerRecall,
    /// How much harder the item is for each unit of stretch.
    pub lever: Logits,
}

impl Terms<'_> {
    /// The one list of terms and weights, which predicting, observing and absorbing all go through.
    /// It is a list of calls so that it compiles to straight code.
    #[inline(always)]
    pub fn for_each(self, mut term: impl FnMut(Term, f32)) {
        term(Term::Own(Own::Lasting), 1.0);
        term(Term::Own(Own::Form), 1.0);
        term(Term::Own(Own::InDomain), 1.0);
        term(Term::Own(Own::OnItem), 1.0);
        term(Term::Gain(Parameter::Met), self.history.answers.log_weight());
        term(Term::Gain(Parameter::Solved), self.history.successes.log_weight());
        term(Term::Gain(Parameter::Fresh), self.history.freshness(self.clock));
        term(Term::Gain(Parameter::Stretch), -self.lever.0);
        for gain in Recall::ALL {
            term(Term::Recall(gain), self.recall[gain as usize]);
        }
        term(Term::Difficulty(Difficulty::Item), -1.0);
        term(Term::Difficulty(Difficulty::Level), -1.0);
        term(Term::Difficulty(Difficulty::Domain), -1.0);
        term(Term::Difficulty(Difficulty::Batch), -1.0);
    }
}

/// The effects of [`Difficulty`], in its order, as distances from the item's declared rating.
#[inline]
pub(super) fn difficulties(item: &ItemView<'_, super::LayeredItem>) -> [Effect; 4] {
    let [level, domain, batch] = item.group_errors;
    [item.state.error, level, domain, batch]
}

/// The part of an innovation that a belief with this `variance` should learn from. A batch's error is
/// the same in every answer to its items, so it never averages out, and other beliefs learn little
/// until it is known. They get their share of the two variances, as if only they and the batch could be wrong.
#[inline]
pub(super) fn beyond_batch(
    innovation: Innovation,
    item: &ItemView<'_, super::LayeredItem>,
    variance: f32,
) -> Innovation {
    match item.group_errors[2] {
        Effect::NONE => innovation,
        batch => innovation.times(variance / (variance + batch.variance())),
    }
}

/// What an answer counts as.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Scoring {
    /// From 0 to 1.
    Score(f32),
    /// The signed share of the time left, under the rule of high speed and high stakes.
    Stake(f32),
    /// Under that rule, a skip or an answer after the time limit. It scores 0, but never raises a rating.
    Forfeit,
}

/// An answer compared with the sum that predicted it.
pub(super) struct Verdict {
    pub innovation: Innovation,
    pub damping: f32,
    /// The result and its expectation, from 0 to 1.
    pub result: f32,
    pub expected: f32,
}

impl Scoring {
    #[inline]
    pub(super) fn against(self, sum: Sum, guess_floor: f32) -> Verdict {
        let damping = sum.damping();
        let log_odds = damping * sum.mean;
        let (gradient, information, result, expected) = match self {
            Self::Score(score) => {
                let known = logistic(log_odds);
                let chance = guess_floor + (1.0 - guess_floor) * known;
                let unguessed = if guess_floor > 0.0 { known / chance } else { 1.0 };
                let information = unguessed * unguessed * chance * (1.0 - chance);
                (unguessed * (score - chance), information, score, chance)
            }
            Self::Stake(_) | Self::Forfeit => {
                let (mean, variance) = super::timing::stake_moments(log_odds);
                let stake = if let Self::Stake(stake) = self { stake } else { mean.min(0.0) };
                (stake - mean, variance, 0.5 + 0.5 * stake, 0.5 + 0.5 * mean)
            }
        };
        let innovation = Innovation {
            gradient: damping * gradient,
            information: damping * damping * information,
        };
        Verdict { innovation, damping, result, expected }
    }
}
