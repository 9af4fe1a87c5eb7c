//! Questions about learners and items. None changes anything.

use anyhow::{Result, bail};
use playfit::selector::{self, Layered, LearnerModel, Policy, Steering};
use serde::{Deserialize, Serialize};

use super::replies::Turn;
use super::requests::{FeatureMap, Moment};
use crate::fields::{Estimate, Id, Nothing, UnixTime};
use crate::roster::{Roster, find};

/// How a learner stands.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Report<'a> {
    rating: f64,
    deviation: f64,
    answers: u32,
    /// A number to show to a child.
    score: u32,
    domains: Vec<RatedDomain<'a>>,
    /// The turns that wait for an answer.
    open: Vec<Turn>,
    /// Under a pacing curve, the position of their next turn on it, from 0.
    step: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RatedDomain<'a> {
    domain: &'a str,
    rating: f64,
    deviation: f64,
    answers: u32,
    /// The points that are lost for now, through lack of practice.
    forgotten: f64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Bank<'a> {
    items: Vec<RatedItem<'a>>,
}

/// An item, with its difficulty as now estimated.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RatedItem<'a> {
    id: &'a str,
    rating: f64,
    deviation: f64,
    /// Those that it learnt from, which leaves out rushed ones.
    answers: u32,
    /// Whether its answer key may be wrong.
    suspect: bool,
    domains: Vec<&'a str>,
    retired: bool,
    level: Option<i32>,
    choices: Option<u32>,
    time_limit: Option<f64>,
    template: bool,
    features: FeatureMap,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AskLearners {
    at: UnixTime,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Learners<'a> {
    learners: Vec<RatedLearner<'a>>,
}

/// One line of the list of learners.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RatedLearner<'a> {
    learner: &'a str,
    rating: f64,
    deviation: f64,
    answers: u32,
    cohort: Option<&'a str>,
    last_played: Option<UnixTime>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AskSkill {
    learner: Id,
    at: UnixTime,
    /// By default, their overall skill.
    domain: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Predict {
    learner: Id,
    items: Vec<String>,
    at: UnixTime,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Chances {
    /// The learner's chance of success on each item.
    p: Vec<f64>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AskMastery {
    learner: Id,
    at: UnixTime,
    /// Mastery is knowing a typical item of this level.
    level: Option<i32>,
    /// In place of a level, an item's rating.
    rating: Option<f64>,
    domain: Option<String>,
    /// How often they must know it. By default, 0.8.
    success: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Mastery {
    /// The chance that they have mastered it.
    p: f64,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AskDue {
    learner: Id,
    /// Items on which their chance is under this are due.
    under: f64,
    at: UnixTime,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Due<'a> {
    /// The weakest first.
    items: Vec<DueItem<'a>>,
}

/// An item that a learner has met, and may well miss.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DueItem<'a> {
    item: &'a str,
    /// Their chance on it.
    p: f64,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AboutItem {
    learner: Id,
    item: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct NextReview {
    /// It is null unless the learner has answered the item under the rule `review`.
    due: Option<UnixTime>,
}

impl<M: LearnerModel + Clone, P: Policy> Roster<M, P> {
    pub fn report(&mut self, &Moment { learner: ref id, at }: &Moment) -> Result<Report<'_>> {
        let (coach, learner) = (&self.coach, find(&mut self.players, id)?.as_learner(&self.coach)?);
        let skill = coach.skill(&learner, at.0);
        let domains = coach.domain_reports(&learner, at.0).map(|report| RatedDomain {
            domain: report.name(),
            rating: report.skill().rating(),
            deviation: report.skill().deviation(),
            answers: report.answers(),
            forgotten: report.forgotten(),
        });
        Ok(Report {
            rating: skill.rating(),
            deviation: skill.deviation(),
            answers: learner.answers(),
            score: coach.shown_score(&learner, at.0),
            domains: domains.collect(),
            open: learner.open_turns().map(Turn::from).collect(),
            step: self.pacing.as_ref().and_then(|curve| curve.step(learner.answers())),
        })
    }

    pub fn bank(&self, _: Nothing) -> Result<Bank<'_>> {
        let items = self.coach.items().map(|report| RatedItem {
            id: report.item().id(),
            rating: report.difficulty().rating(),
            deviation: report.difficulty().deviation(),
            answers: report.answers(),
            suspect: report.is_suspect(),
            domains: report.item().domains().collect(),
            retired: report.is_retired(),
            level: report.item().level(),
            choices: report.item().choices(),
            time_limit: report.item().time_limit().map(|limit| limit.as_secs_f64()),
            template: report.item().is_template(),
            features: report
                .item()
                .features()
                .iter()
                .map(|(name, value)| (name.into(), value))
                .collect(),
        });
        Ok(Bank { items: items.collect() })
    }

    pub fn learners(&self, request: &AskLearners) -> Result<Learners<'_>> {
        let mut learners = Vec::new();
        for (id, player) in &self.players {
            let learner = player.as_learner(&self.coach)?;
            let skill = self.coach.skill(&learner, request.at.0);
            learners.push(RatedLearner {
                learner: &id.0,
                rating: skill.rating(),
                deviation: skill.deviation(),
                answers: learner.answers(),
                cohort: player.cohort.as_deref(),
                last_played: learner.last_played().map(UnixTime),
            });
        }
        Ok(Learners { learners })
    }

    pub fn skill(&mut self, request: &AskSkill) -> Result<Estimate> {
        let (coach, learner) = self.read(&request.learner)?;
        Ok(match &request.domain {
            Some(domain) => coach.skill_in(&learner, domain, request.at.0)?.into(),
            None => coach.skill(&learner, request.at.0).into(),
        })
    }

    pub fn predict(&mut self, request: &Predict) -> Result<Chances> {
        let (coach, learner) = self.read(&request.learner)?;
        let chance = |item: &String| Ok(coach.chance(&learner, item, request.at.0)?.get());
        Ok(Chances { p: request.items.iter().map(chance).collect::<Result<_>>()? })
    }

    pub fn mastery(&mut self, request: &AskMastery) -> Result<Mastery> {
        let standard = match (request.level, request.rating) {
            (Some(level), None) => selector::Mastery::of_level(level),
            (None, Some(rating)) => selector::Mastery::of_rating(rating)?,
            _ => bail!("give either a `level` or a `rating`"),
        };
        let standard = request.domain.iter().fold(standard, selector::Mastery::in_domain);
        let standard =
            request.success.into_iter().try_fold(standard, selector::Mastery::with_success)?;
        let (coach, learner) = self.read(&request.learner)?;
        Ok(Mastery { p: coach.chance_of_mastery(&learner, &standard, request.at.0)?.get() })
    }

    pub fn next_review(&mut self, request: &AboutItem) -> Result<NextReview> {
        let (coach, learner) = self.read(&request.learner)?;
        Ok(NextReview { due: coach.next_review(&learner, &request.item)?.map(UnixTime) })
    }
}

impl Roster<Layered, Steering> {
    pub fn due(&mut self, request: &AskDue) -> Result<Due<'_>> {
        let (coach, learner) = self.read(&request.learner)?;
        let reviews = coach.due_for_review(&learner, request.under, request.at.0)?;
        Ok(Due {
            items: reviews
                .iter()
                .map(|it| DueItem { item: it.item().id(), p: it.chance().get() })
                .collect(),
        })
    }
}
