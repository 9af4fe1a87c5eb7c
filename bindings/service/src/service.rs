use std::fmt;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::Error;
use crate::coach::{Priors, Timing, model};
use crate::fields::{Done, Seconds};
use crate::parts::Floor;
use crate::reading::{Object, tidied};
use crate::state::{DEFAULT_TARGET, Load, Policy, State};

/// A coach with its learners, an arena, a ladder, a study and a tile game, driven by JSON.
///
/// A new one has a target of 0.7, takes a random seed from the operating system, and refuses unknown
/// fields. The request `start` changes those.
#[derive(Default)]
pub struct Service {
    pub(crate) state: State,
    /// A tile game is short, and is not saved.
    pub(crate) floor: Option<Box<Floor>>,
    pub(crate) ignores_unknown_fields: bool,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
// It cannot wait for `strict`, which it sets.
#[serde(deny_unknown_fields)]
pub struct Start {
    /// The rate of success to hold, from 0.01 to 0.99. By default, 0.7.
    target: Option<f64>,
    policy: Option<Policy>,
    /// One seed and one series of requests give one series of replies. By default it is random.
    seed: Option<u64>,
    /// Standard deviations of the model's layers, by name, as `fit` gives them.
    priors: Option<Priors>,
    timing: Option<Timing>,
    /// The seconds that players are shown, for the timing `high_speed_high_stakes`.
    time_limit: Option<Seconds>,
    /// Whether to refuse unknown fields, as a new service does. By default it stays as it is.
    strict: Option<bool>,
}

impl Service {
    /// Carries out one request, a JSON object in UTF-8, and returns the reply as one line of JSON.
    ///
    /// # Errors
    /// If the request is refused. Nothing has then changed.
    pub fn call(&mut self, request: impl AsRef<[u8]>) -> Result<String, Error> {
        self.handle(request.as_ref()).map_err(|cause| Error::new(&cause))
    }

    fn handle(&mut self, request: &[u8]) -> Result<String> {
        let text = str::from_utf8(request).context("a request must be UTF-8")?;
        crate::operations::carry_out(self, Object::new(&tidied(text)?)?)
    }

    pub(crate) fn start(&mut self, request: Start) -> Result<Done> {
        let Start { target, policy, seed, priors, timing, time_limit, strict } = request;
        let (policy, target) =
            (policy.unwrap_or(Policy::Default), target.unwrap_or(DEFAULT_TARGET));
        let state = State::new(policy, model(priors, timing, time_limit)?, target, seed)?;
        let ignores_unknown_fields = strict.map_or(self.ignores_unknown_fields, |strict| !strict);
        *self = Self { state, floor: None, ignores_unknown_fields };
        Ok(Done::OK)
    }

    pub(crate) fn load(&mut self, request: &Load) -> Result<Done> {
        (self.state, self.floor) = (self.state.opened(request)?, None);
        Ok(Done::OK)
    }
}

impl fmt::Debug for Service {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Service").finish_non_exhaustive()
    }
}
