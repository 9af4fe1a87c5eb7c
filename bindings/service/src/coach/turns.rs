//! Turns and their answers.

use anyhow::{Context, Result, ensure};
use playfit::selector::{Error, Evidence, LearnerModel, PlacementTest, Policy, Request};
use playfit::{Coach, Learner, SeededRng};
use serde::Serialize;

use super::replies::{Feedback, Placement, Turn, Worksheet};
use super::requests::{
    self, AboutLearner, AboutTurn, Answered, Ask, AskMany, Moment, Place, Regrade,
};
use super::sharing;
use crate::fields::{Done, Id};
use crate::roster::{Roster, find};

impl<M: LearnerModel + Clone, P: Policy> Roster<M, P> {
    pub fn begin_sitting(&mut self, request: &Moment) -> Result<Done> {
        if let Some(learner) = &mut find(&mut self.players, &request.learner)?.learner {
            learner.begin_sitting();
        }
        Ok(Done::OK)
    }

    pub fn next(&mut self, ask: &Ask, rng: &mut SeededRng) -> Result<Turn> {
        let request = self.aimed(&ask.learner, ask.target, ask.target_tries)?;
        let request = requests::within(
            request,
            ask.domain.as_ref(),
            ask.domains.as_ref(),
            ask.items.as_ref(),
        )?;
        let turn = self.serve(&ask.learner, rng, |coach, learner, rng| {
            coach.next_with(learner, &request, ask.at.0, rng)
        })?;
        Ok(Turn::from(&turn))
    }

    pub fn worksheet(&mut self, ask: &AskMany, rng: &mut SeededRng) -> Result<Worksheet> {
        let request = self.aimed(&ask.learner, ask.target, None)?;
        let request = requests::within(
            request,
            ask.domain.as_ref(),
            ask.domains.as_ref(),
            ask.items.as_ref(),
        )?;
        let turns = self.serve(&ask.learner, rng, |coach, learner, rng| {
            coach.worksheet(learner, ask.count as usize, &request, ask.at.0, rng)
        })?;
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
        let is_visiting = find(&mut self.players, &request.learner)?.outbox.is_some();
        if request.share != Some(true) && !is_visiting {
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
            coach.absorb(observed.evidence.iter().filter(|_| !is_visiting)).map(|_| observed)
        })?;
        let evidence = observed.evidence.as_ref().map(serde_json::to_string).transpose()?;
        if let Some(outbox) = &mut find(&mut self.players, &request.learner)?.outbox {
            outbox.extend(evidence.clone());
        }
        let mut feedback = Feedback::from(observed.feedback);
        feedback.evidence = (request.share == Some(true)).then_some(evidence);
        Ok(feedback)
    }

    pub fn place(&mut self, ask: &Place, rng: &mut SeededRng) -> Result<Placement> {
        let test = PlacementTest::new(ask.deviation, ask.most_items as usize)?;
        let test = ask.domains.iter().try_fold(test, PlacementTest::in_domains)?;
        let turn = self.serve(&ask.learner, rng, |coach, learner, rng| {
            coach.next_in_test(learner, &test, ask.at.0, rng)
        })?;
        Ok(Placement { turn: turn.as_ref().map(Turn::from) })
    }

    pub fn take_back(&mut self, request: &AboutLearner) -> Result<Done> {
        self.play(&request.learner, |coach, learner| coach.take_back(learner).map_err(reworded))
            .map(|()| Done::OK)
    }

    pub fn regrade(&mut self, request: &Regrade) -> Result<Feedback> {
        let answer = request.answer()?;
        Ok(self
            .play(&request.learner, |coach, learner| {
                coach.regrade(learner, answer).map_err(reworded)
            })?
            .into())
    }

    pub fn withdraw(&mut self, request: &AboutTurn) -> Result<Done> {
        let turn = self.open_turn(&request.learner, request.turn_id, None)?;
        self.play(&request.learner, |_, learner| learner.withdraw(&turn)).map(|()| Done::OK)
    }

    /// A request with the target that it gives, or else the learner's own, or else that of their step of the pacing.
    pub(super) fn aimed(
        &self,
        id: &Id,
        target: Option<f64>,
        tries: Option<f64>,
    ) -> Result<Request> {
        ensure!(target.is_none() || tries.is_none(), "give a `target` or `target_tries`, not both");
        let (request, player) = (Request::default(), self.players.get(id));
        let answers = player.and_then(|it| it.learner.as_ref()).map_or(0, |it| it.answers());
        Ok(match (tries, target.or(player.and_then(|it| it.own_target.rate)), &self.pacing) {
            (Some(tries), ..) => request.with_tries(tries)?,
            (None, Some(target), _) => request.with_target(target)?,
            (None, None, Some(curve)) => curve.request(answers)?,
            (None, None, None) => request,
        })
    }

    fn open_turn(&mut self, learner: &Id, id: u64, item: Option<&str>) -> Result<playfit::Turn> {
        let player = find(&mut self.players, learner)?;
        let mut open = player.learner.iter().flat_map(|learner| learner.open_turns());
        let turn = open.find(|turn| turn.id() == id).with_context(|| {
            format!("turn {id} of {:?} is not open; was it answered already, or did a later turn replace it?", learner.0)
        })?;
        let item = item.unwrap_or(turn.item());
        ensure!(turn.item() == item, "turn {id} has the item {:?}, not {item:?}", turn.item());
        Ok(turn.clone())
    }

    /// Like [`play`](Self::play), for a call that draws numbers. It draws from a copy, so a refusal leaves the generator as it was.
    pub(super) fn serve<T>(
        &mut self,
        id: &Id,
        rng: &mut SeededRng,
        call: impl FnOnce(&mut Coach<M, P>, &mut Learner<M>, &mut SeededRng) -> Result<T, Error>,
    ) -> Result<T> {
        let mut drawn = rng.clone();
        let served = self.play(id, |coach, learner| call(coach, learner, &mut drawn))?;
        *rng = drawn;
        Ok(served)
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

/// The library's message names a Rust method.
fn reworded(error: Error) -> Error {
    let expected = "only the latest answer can be undone, if `take_backs` was configured before it";
    if matches!(error, Error::OutOfOrder { .. }) { Error::OutOfOrder { expected } } else { error }
}
