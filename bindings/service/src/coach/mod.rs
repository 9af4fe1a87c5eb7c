//! The operations of the coach: items, learners, turns and answers.

mod candidates;
mod declaring;
mod repeats;
mod replay;
mod replies;
mod requests;
mod sharing;

use anyhow::{Context, Result, ensure};
use playfit::selector::{Error, Evidence, LearnerModel, Policy, Request};
use playfit::{Coach, Learner, SeededRng};
use serde::Serialize;

pub use self::candidates::{Choose, Chosen, LearntFeatures};
pub use self::repeats::{AboutItem, NextReview, SetRepeats};
pub use self::replay::{Forecasts, Log};
pub use self::replies::{Bank, Feedback, Report, Turn, Worksheet};
use self::replies::{RatedDomain, RatedItem};
pub use self::requests::{AddItems, AddLearner, Answered, Ask, AskMany, Visit};
pub use self::sharing::{Absorb, Absorbed, Adopt, Calibrated, Export, Exported, Import};
use crate::fields::{Done, Id, Nothing};
use crate::roster::{Roster, find};

impl<M: LearnerModel, P: Policy> Roster<M, P> {
    pub fn begin_sitting(&mut self, request: &Visit) -> Result<Done> {
        if let Some(learner) = &mut find(&mut self.players, &request.learner)?.learner {
            learner.begin_sitting();
        }
        Ok(Done::OK)
    }

    pub fn next(&mut self, ask: &Ask, rng: &mut SeededRng) -> Result<Turn> {
        let request = self.aimed(&ask.learner, ask.target, ask.target_tries)?;
        let request = requests::within(request, ask.domain.as_ref(), ask.domains.as_ref())?;
        // A refused turn may have drawn numbers, so it draws from a copy.
        let mut drawn = rng.clone();
        let turn = self.play(&ask.learner, |coach, learner| {
            coach.next_with(learner, &request, ask.at.0, &mut drawn)
        })?;
        *rng = drawn;
        Ok(Turn::from(&turn))
    }

    pub fn worksheet(&mut self, ask: &AskMany, rng: &mut SeededRng) -> Result<Worksheet> {
        let request = self.aimed(&ask.learner, ask.target, None)?;
        let request = requests::within(request, ask.domain.as_ref(), ask.domains.as_ref())?;
        let mut drawn = rng.clone();
        let turns = self.play(&ask.learner, |coach, learner| {
            coach.worksheet(learner, ask.count as usize, &request, ask.at.0, &mut drawn)
        })?;
        *rng = drawn;
        Ok(Worksheet { turns: turns.iter().map(Turn::from).collect() })
    }

    pub fn answer(&mut self, request: &Answered, rng: &SeededRng) -> Result<Feedback>
    where
        Evidence<M>: Serialize,
    {
        let (item, answer, at) = (request.item.as_deref(), request.answer()?, request.at.0);
        ensure!(
            item.is_some() || request.turn_id.is_some(),
            "an answer needs an `item`, a `turn_id`, or both"
        );
        let turn =
            request.turn_id.map(|id| self.open_turn(&request.learner, id, item)).transpose()?;
        let item = item.unwrap_or_default();
        if request.share != Some(true) {
            let record = |coach: &mut Coach<M, P>, learner: &mut _| match turn {
                Some(turn) => coach.record(learner, turn, answer, at),
                None => coach.record_item(learner, item, answer, at),
            };
            return Ok(self.play(&request.learner, record)?.into());
        }
        let mut ids = sharing::id_generator(&request.learner, rng);
        let observed = self.play(&request.learner, |coach, learner| {
            let observed = match turn {
                Some(turn) => coach.observe(learner, turn, answer, at, &mut ids)?,
                None => coach.observe_item(learner, item, answer, at, &mut ids)?,
            };
            coach.absorb(&observed.evidence).map(|_| observed)
        })?;
        let mut feedback = Feedback::from(observed.feedback);
        feedback.evidence =
            Some(observed.evidence.as_ref().map(serde_json::to_string).transpose()?);
        Ok(feedback)
    }

    pub fn report(&mut self, request: &Visit) -> Result<Report<'_>> {
        let (player, coach) = (find(&mut self.players, &request.learner)?, &self.coach);
        let learner = match &player.learner {
            Some(learner) => learner,
            None => &player.newcomer(coach)?,
        };
        let skill = coach.skill(learner, request.at.0);
        let domains = coach.domain_reports(learner, request.at.0).map(|report| RatedDomain {
            domain: report.name(),
            rating: report.skill().rating(),
            deviation: report.skill().deviation(),
            answers: report.answers(),
        });
        Ok(Report {
            rating: skill.rating(),
            deviation: skill.deviation(),
            answers: learner.answers(),
            score: coach.shown_score(learner, request.at.0),
            domains: domains.collect(),
            open: learner.open_turns().map(Turn::from).collect(),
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
        });
        Ok(Bank { items: items.collect() })
    }

    /// A request with the target that it gives, or else with the learner's own, if they have one.
    fn aimed(&self, learner: &Id, target: Option<f64>, tries: Option<f64>) -> Result<Request> {
        ensure!(target.is_none() || tries.is_none(), "give a `target` or `target_tries`, not both");
        let own =
            self.players.get(learner).and_then(|it| it.own_target.rate).filter(|_| tries.is_none());
        let request =
            target.or(own).into_iter().try_fold(Request::default(), Request::with_target)?;
        Ok(tries.into_iter().try_fold(request, Request::with_tries)?)
    }

    fn open_turn(&mut self, learner: &Id, id: u64, item: Option<&str>) -> Result<playfit::Turn> {
        let player = find(&mut self.players, learner)?;
        let mut open = player.learner.iter().flat_map(|learner| learner.open_turns());
        let turn = open.find(|turn| turn.id() == id).with_context(|| {
            format!("turn {id} of {:?} is not open; was it answered already?", learner.0)
        })?;
        let item = item.unwrap_or(turn.item());
        ensure!(turn.item() == item, "turn {id} has the item {:?}, not {item:?}", turn.item());
        Ok(turn.clone())
    }

    /// Calls the coach about a player, whose learner is kept only if the first call succeeds.
    fn play<T>(
        &mut self,
        id: &Id,
        call: impl FnOnce(&mut Coach<M, P>, &mut Learner<M>) -> Result<T, Error>,
    ) -> Result<T> {
        let (player, coach) = (find(&mut self.players, id)?, &mut self.coach);
        let mut newcomer = None;
        let learner = match &mut player.learner {
            Some(learner) => learner,
            None => newcomer.insert(Box::new(player.newcomer(coach)?)),
        };
        let result = call(coach, learner)?;
        player.learner = player.learner.take().or(newcomer);
        Ok(result)
    }
}
