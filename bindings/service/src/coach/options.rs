//! The choices that a designer can make about a coach.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use playfit::selector::{
    self, DomainPolicy, Layer, Layered, LearnerModel, Policy, Repeats, Request, SignalRules,
};
use playfit::{Coach, Pacing};
use serde::{Deserialize, Serialize};

use crate::fields::{Done, Seconds};
use crate::roster::Roster;
use crate::state::{State, on_roster};

pub type Priors = BTreeMap<String, f64>;

/// How response times count: by default as far as they prove to tell, or not at all, or by the published rule
/// for games that show a time limit.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    Default,
    Ignored,
    HighSpeedHighStakes,
}

/// A layer's name in the protocol, such as `learner_drift`.
pub fn layer_name(layer: Layer) -> String {
    let name = format!("{layer:?}");
    let letter = |(at, letter): (usize, char)| {
        (at > 0 && letter.is_ascii_uppercase())
            .then_some('_')
            .into_iter()
            .chain([letter.to_ascii_lowercase()])
    };
    name.char_indices().flat_map(letter).collect()
}

/// The model that these fields of `start` describe, if any is given.
pub fn model(
    priors: Option<Priors>,
    timing: Option<Timing>,
    limit: Option<Seconds>,
) -> Result<Option<Layered>> {
    let mut model = match (timing, limit) {
        (None, None) if priors.is_none() => return Ok(None),
        (None | Some(Timing::Default), None) => Layered::default(),
        (Some(Timing::Ignored), None) => {
            Layered::default().with_timing(selector::Timing::ignored())
        }
        (Some(Timing::HighSpeedHighStakes), Some(Seconds(limit))) => {
            Layered::default().with_timing(selector::Timing::high_speed_high_stakes(limit)?)
        }
        _ => bail!("`time_limit` and the `timing` high_speed_high_stakes go together"),
    };
    for (name, deviation) in priors.unwrap_or_default() {
        let layer = Layer::ALL.iter().find(|&&layer| layer_name(layer) == name);
        model = model.with_prior(
            *layer.with_context(|| format!("`priors`: no layer has the name {name:?}"))?,
            deviation,
        )?;
    }
    Ok(Some(model))
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SetRepeats {
    rule: RepeatRule,
    /// For the rule `after`, how many other answers must come between.
    answers: Option<u32>,
}

/// When a learner may meet an item again.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum RepeatRule {
    WhenNeeded,
    NextSitting,
    UnseenFirst,
    After,
    Review,
}

/// With neither field, the pacing ends.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SetPacing {
    /// For each step of a repeating curve, the share of first tries that should succeed.
    targets: Option<Vec<f64>>,
    /// In place of `targets`, the mean number of tries at each step.
    tries: Option<Vec<f64>>,
}

/// A pacing curve. It is applied through each request, so that the coach's type stays the same.
#[derive(Clone, Serialize, Deserialize)]
pub struct Curve {
    steps: Vec<f64>,
    is_in_tries: bool,
}

impl Curve {
    /// The position on the curve of a learner who has given so many answers.
    pub fn step(&self, answers: u32) -> Option<usize> {
        (answers as usize).checked_rem(self.steps.len())
    }

    pub fn request(&self, answers: u32) -> Result<Request> {
        let aim = if self.is_in_tries { Request::with_tries } else { Request::with_target };
        Ok(self
            .step(answers)
            .into_iter()
            .try_fold(Request::default(), |it, step| aim(it, self.steps[step]))?)
    }
}

/// A field that is left out stays as it is.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Configure {
    /// Lets each learner's latest answer be taken back or regraded. It doubles a learner's size.
    take_backs: Option<bool>,
    adaptation: Option<Adaptation>,
    domain_policy: Option<Sharing>,
    /// In place of `domain_policy`, each domain's share of the turns. Others are never served.
    domain_mix: Option<BTreeMap<String, f64>>,
    /// The seconds of pause after which a new sitting begins. At first, an hour.
    sitting_gap: Option<Seconds>,
    /// How many items each learner remembers. At first, 2,048. It comes with `memory_domains`.
    memory_items: Option<u32>,
    /// How many domains each learner remembers. At first, 256.
    memory_domains: Option<u32>,
    /// Whether signals follow the thesis's rules.
    thesis_signals: Option<bool>,
    /// How strongly each learner's own rate is steered, from 0 to 1. At first, 0.06.
    gain: Option<f64>,
    /// The share of turns that may go to little-known items. At first, 0.1.
    exploration: Option<f64>,
}

/// What play may change: everything, only learners, or nothing.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum Adaptation {
    Full,
    ItemsFrozen,
    Frozen,
}

/// How turns are shared between domains: by their sizes, or the learner's weakest first.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum Sharing {
    Any,
    WeakestFirst,
}

impl Configure {
    pub fn apply(&self, state: &mut State) -> Result<Done> {
        let steering = if self.gain.or(self.exploration).is_some() {
            let policy = state.default_roster()?.coach.policy().clone();
            let policy = self.gain.into_iter().try_fold(policy, |it, gain| it.with_gain(gain))?;
            Some(
                self.exploration
                    .into_iter()
                    .try_fold(policy, |it, share| it.with_exploration(share))?,
            )
        } else {
            None
        };
        on_roster!(state.configure(self))?;
        if let Some(policy) = steering {
            state.default_roster()?.coach.set_policy(policy);
        }
        Ok(Done::OK)
    }

    fn set_limits<M: LearnerModel, P: Policy>(&self, coach: &mut Coach<M, P>) -> Result<()> {
        ensure!(
            self.memory_items.is_some() == self.memory_domains.is_some(),
            "give both `memory_items` and `memory_domains`"
        );
        if let Some((items, domains)) = self.memory_items.zip(self.memory_domains) {
            coach.set_memory(items as usize, domains as usize)?;
        }
        Ok(self.sitting_gap.into_iter().try_for_each(|gap| coach.set_sitting_gap(gap.0))?)
    }
}

impl<M: LearnerModel + Clone, P: Policy> Roster<M, P> {
    fn configure(&mut self, request: &Configure) -> Result<()> {
        // The limits are tried on another coach, so that the domains are the last thing that can be refused.
        request.set_limits(&mut Coach::new(playfit::Bank::default()))?;
        let coach = &mut self.coach;
        match (request.domain_policy, &request.domain_mix) {
            (None, None) => {}
            (Some(Sharing::Any), None) => coach.set_domain_policy(DomainPolicy::any())?,
            (Some(Sharing::WeakestFirst), None) => {
                coach.set_domain_policy(DomainPolicy::weakest_first())?
            }
            (None, Some(mix)) => {
                coach.set_domain_policy(DomainPolicy::mix(mix.iter().map(|it| (it.0, *it.1)))?)?
            }
            (Some(_), Some(_)) => bail!("give a `domain_policy` or a `domain_mix`, not both"),
        }
        request.set_limits(coach)?;
        request.take_backs.into_iter().for_each(|are_allowed| coach.set_take_backs(are_allowed));
        if let Some(is_thesis) = request.thesis_signals {
            coach.set_signal_rules(if is_thesis {
                SignalRules::Thesis
            } else {
                SignalRules::Standard
            });
        }
        if let Some(adaptation) = request.adaptation {
            coach.set_adaptation(match adaptation {
                Adaptation::Full => selector::Adaptation::Full,
                Adaptation::ItemsFrozen => selector::Adaptation::ItemsFrozen,
                Adaptation::Frozen => selector::Adaptation::Frozen,
            });
        }
        Ok(())
    }

    pub fn set_repeats(&mut self, request: &SetRepeats) -> Result<Done> {
        self.coach.set_repeats(match (request.rule, request.answers) {
            (RepeatRule::WhenNeeded, None) => Repeats::WhenNeeded,
            (RepeatRule::NextSitting, None) => Repeats::NextSitting,
            (RepeatRule::UnseenFirst, None) => Repeats::UnseenFirst,
            (RepeatRule::After, Some(answers)) => Repeats::After(answers),
            (RepeatRule::Review, None) => Repeats::Review,
            _ => bail!("`answers` and the rule `after` go together"),
        })?;
        Ok(Done::OK)
    }

    pub fn set_pacing(&mut self, request: SetPacing) -> Result<Done> {
        self.pacing = match (request.targets, request.tries) {
            (None, None) => None,
            (Some(steps), None) => {
                Some(Pacing::new(steps.clone()).map(|_| Curve { steps, is_in_tries: false })?)
            }
            (None, Some(steps)) => {
                Some(Pacing::in_tries(steps.clone()).map(|_| Curve { steps, is_in_tries: true })?)
            }
            (Some(_), Some(_)) => bail!("give `targets` or `tries`, not both"),
        };
        Ok(Done::OK)
    }
}
