//! Generated levels: choosing among them, and what their features have turned out to do.

use anyhow::{Result, ensure};
use playfit::selector::{FeatureReport, Features, LearnerModel, Policy};
use playfit::{Item, Probability, SeededRng};
use serde::{Deserialize, Serialize};

use super::replies::Reason;
use super::requests::{FeatureMap, in_domains, within};
use crate::fields::{Estimate, Id, Nothing, Shortfall, UnixTime};
use crate::reading::Unread;
use crate::roster::Roster;

const CURVE_STEPS: u32 = 10;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Choose {
    learner: Id,
    at: UnixTime,
    candidates: Vec<Unread<Candidate>>,
    /// The chance of success to aim at, this time only.
    target: Option<f64>,
    /// In place of `target`, the mean number of tries that the level should take.
    target_tries: Option<f64>,
}

/// A level that the game has just generated.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Candidate {
    /// Named numbers that describe it, in the game's own units.
    features: Option<FeatureMap>,
    /// A starting guess at its difficulty, which the features correct.
    rating: Option<f64>,
    domain: Option<String>,
    domains: Option<Vec<String>>,
    /// How many answers there are to guess from.
    choices: Option<u32>,
}

/// The candidate to put to a learner.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Chosen {
    /// Its position among the candidates, from 0.
    index: usize,
    /// The predicted chance of success.
    p: f64,
    shortfall: Option<Shortfall>,
    turn_id: u64,
    /// The chance that was aimed at.
    aim: f64,
    reason: Reason,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RateCandidates {
    candidates: Vec<Unread<Candidate>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RatedCandidates {
    /// Each one's difficulty.
    candidates: Vec<Estimate>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AskDifficulty {
    learner: Id,
    at: UnixTime,
    /// The chance of success to aim at, this time only.
    target: Option<f64>,
    /// In place of `target`, the mean number of tries that the level should take.
    target_tries: Option<f64>,
    domain: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Difficulty {
    /// The rating of the level that would suit the learner best.
    rating: f64,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AskRetries {
    /// The chance of success on the first try.
    p: f64,
}

/// How retries go in this game.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Retries {
    /// The mean number of tries of a player who never gives up.
    tries: f64,
    /// How much easier the second try is than the first.
    gain: Estimate,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LearntFeatures<'a> {
    features: Vec<LearntFeature<'a>>,
}

/// What one feature adds to an item's difficulty, with the others held equal.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LearntFeature<'a> {
    name: &'a str,
    /// Whether it is about items with a declared difficulty, and so only corrects that.
    correction: bool,
    /// The values between which it was learnt.
    range: [f64; 2],
    step: f64,
    /// The rating points that one `step` more adds, and the standard deviation of that.
    points: f64,
    deviation: f64,
    /// All of that in a sentence.
    text: String,
    /// The effect at evenly spaced values of the range, which shows a bend or a hump.
    curve: Vec<FeatureEffect>,
}

/// What one value of a feature adds, against the typical value, or against an item that lacks the feature.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FeatureEffect {
    value: f64,
    points: f64,
    deviation: f64,
}

fn curve_of(report: &FeatureReport<'_>) -> Vec<FeatureEffect> {
    let (low, high) = report.range().into_inner();
    let effect = |step: u32| {
        let value = low + (high - low) * f64::from(step) / f64::from(CURVE_STEPS);
        let points = report.points_at(value);
        FeatureEffect { value, points: points.rating(), deviation: points.deviation() }
    };
    (0..=CURVE_STEPS).map(effect).collect()
}

impl Candidate {
    fn into_item(self, index: usize) -> Item {
        let item = Item::new(format!("candidate {index}"))
            .with_features(self.features.unwrap_or_default());
        let item = in_domains(item, self.domain.as_ref(), self.domains.as_ref());
        let item = self.rating.into_iter().fold(item, Item::with_rating);
        self.choices.into_iter().fold(item, Item::with_choices)
    }
}

impl Choose {
    /// Refuses candidates that the coach could not tell apart. `reads_features` is whether its model does.
    fn items(&self, is_strict: bool, reads_features: bool) -> Result<Vec<Item>> {
        let candidates = Unread::each(&self.candidates, "candidates", is_strict)?;
        let items: Vec<Item> =
            candidates.into_iter().zip(0..).map(|(it, at)| it.into_item(at)).collect();
        ensure!(!items.is_empty(), "`candidates` is empty; send at least one");
        ensure!(
            reads_features || items.iter().all(Item::is_declared),
            "the policy `bands` learns no features, so give each candidate a `rating`"
        );
        let is_described = |it: &Item| {
            it.is_declared() || it.features() != Features::NONE || it.domain().is_some()
        };
        ensure!(
            items.iter().any(is_described),
            "the `candidates` have no `features`, so nothing could be learnt"
        );
        Ok(items)
    }
}

impl<M: LearnerModel + Clone, P: Policy> Roster<M, P> {
    pub fn choose(
        &mut self,
        ask: &Choose,
        (is_strict, reads_features): (bool, bool),
        rng: &mut SeededRng,
    ) -> Result<Chosen> {
        let (items, request) = (
            ask.items(is_strict, reads_features)?,
            self.aimed(&ask.learner, ask.target, ask.target_tries)?,
        );
        let turn = self.serve(&ask.learner, rng, |coach, learner, rng| {
            coach.choose_with(learner, &items, &request, ask.at.0, rng)
        })?;
        let shortfall = Shortfall::of(turn.shortfall());
        Ok(Chosen {
            index: turn.index(),
            p: turn.chance().get(),
            shortfall,
            turn_id: turn.id(),
            aim: turn.aim().get(),
            reason: turn.reason().into(),
        })
    }

    pub fn rate(&self, request: &RateCandidates, is_strict: bool) -> Result<RatedCandidates> {
        let candidates =
            Unread::each(&request.candidates, "candidates", is_strict)?.into_iter().zip(0..);
        let rate = |(candidate, at): (Candidate, usize)| {
            Ok(self.coach.rate(&candidate.into_item(at))?.into())
        };
        Ok(RatedCandidates { candidates: candidates.map(rate).collect::<Result<_>>()? })
    }

    pub fn wanted_difficulty(&mut self, ask: &AskDifficulty) -> Result<Difficulty> {
        let request = within(
            self.aimed(&ask.learner, ask.target, ask.target_tries)?,
            ask.domain.as_ref(),
            None,
            None,
        )?;
        let (coach, learner) = self.read(&ask.learner)?;
        Ok(Difficulty { rating: coach.wanted_difficulty(&learner, &request, ask.at.0)? })
    }

    pub fn retries(&self, request: &AskRetries) -> Result<Retries> {
        let first_try = Probability::new(request.p)?;
        Ok(Retries {
            tries: self.coach.expected_tries(first_try),
            gain: self.coach.retry_gain(first_try).into(),
        })
    }

    pub fn features(&self, _: Nothing) -> Result<LearntFeatures<'_>> {
        let features = self.coach.feature_reports().into_iter().map(|report| LearntFeature {
            name: report.name(),
            correction: report.is_correction(),
            range: report.range().into_inner().into(),
            step: report.step(),
            points: report.points_per_step().rating(),
            deviation: report.points_per_step().deviation(),
            text: report.to_string(),
            curve: curve_of(&report),
        });
        Ok(LearntFeatures { features: features.collect() })
    }
}
