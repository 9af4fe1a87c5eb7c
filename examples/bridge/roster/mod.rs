//! The coach and its players, and what each operation does to them.

mod action;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Context, Result, bail, ensure};
use playfit::selector::{Calibration, Error, Evidence, Knob, LearnerModel, Policy};
use playfit::{Arena, Coach, Estimate, Item, Learner, SeededRng, Timestamp, Turn};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::parcel::{pack, unpack};
use crate::protocol::{
    About, Absorb, AddItems, AddLearner, Adopt, Answered, Ask, Count, Import, LearnerId, Saved,
    Visit,
};
use crate::reply::{Given, RatedDomain, RatedItem, Reply};

const MAX_PLAYERS: usize = 1_000_000;

#[derive(Serialize, Deserialize)]
#[serde(bound(
    serialize = "Coach<M, P>: Serialize, Learner<M>: Serialize",
    deserialize = "Coach<M, P>: DeserializeOwned, Learner<M>: DeserializeOwned"
))]
pub struct Roster<M: LearnerModel, P> {
    coach: Coach<M, P>,
    players: BTreeMap<LearnerId, Player<Learner<M>>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    arena: Option<Box<Arena>>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Player<L> {
    guess: Option<Estimate>,
    cohort: Option<String>,
    /// Made at the first item, so that it does not matter whether `learner` or `items` came first.
    learner: Option<Box<L>>,
    knob: Option<Box<Knob>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    named_knobs: BTreeMap<String, Knob>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    in_arena: Option<Box<playfit::Player>>,
}

impl<M: LearnerModel> Player<Learner<M>> {
    const NEW: Self = Self {
        guess: None,
        cohort: None,
        learner: None,
        knob: None,
        named_knobs: BTreeMap::new(),
        in_arena: None,
    };

    fn newcomer<P: Policy>(&self, coach: &Coach<M, P>) -> Result<Learner<M>> {
        Ok(match (&self.cohort, self.guess) {
            (Some(cohort), guess) => coach.new_learner_in(cohort, guess)?,
            (None, Some(guess)) => coach.new_learner_from(guess),
            (None, None) => coach.new_learner(),
        })
    }
}

impl<M: LearnerModel, P: Policy> Roster<M, P>
where
    Learner<M>: Clone + Serialize + DeserializeOwned,
    Evidence<M>: Serialize + DeserializeOwned,
    Calibration<M>: Serialize + DeserializeOwned,
{
    pub fn new(coach: Coach<M, P>) -> Self {
        Self { coach, players: BTreeMap::new(), arena: None }
    }

    pub fn add_items(&mut self, request: AddItems) -> Result<Reply<'_>> {
        let items = request.items.into_iter().map(Item::try_from);
        self.coach.add_items(items.collect::<Result<Vec<_>>>()?)?;
        Ok(Reply::DONE)
    }

    pub fn add_learner(&mut self, request: AddLearner) -> Result<Reply<'_>> {
        let in_cohort = Player { cohort: request.cohort, ..Player::NEW };
        let usual = self.coach.skill(&in_cohort.newcomer(&self.coach)?, Timestamp::ZERO).rating();
        let guess = match (request.rating, request.deviation) {
            (None, None) => None,
            (rating, deviation) => Some(Estimate::new(
                rating.unwrap_or(usual),
                deviation.unwrap_or(Estimate::default().deviation()),
            )?),
        };
        let player = self.enrol(request.learner)?;
        if player.learner.is_none() {
            player.guess = guess.or(player.guess);
            player.cohort = in_cohort.cohort.or(player.cohort.take());
        }
        Ok(Reply::DONE)
    }

    pub fn begin_sitting(&mut self, request: &Visit) -> Result<Reply<'_>> {
        if let Some(learner) = &mut find(&mut self.players, &request.learner)?.learner {
            learner.begin_sitting();
        }
        Ok(Reply::DONE)
    }

    pub fn next(&mut self, ask: &Ask, rng: &mut SeededRng) -> Result<Reply<'_>> {
        // A refused turn may have drawn numbers, so it draws from a copy.
        let (request, mut drawn) = (ask.request()?, rng.clone());
        let turn = self.play(&ask.learner, |coach, learner| {
            coach.next_with(learner, &request, ask.at.0, &mut drawn)
        })?;
        *rng = drawn;
        Ok(Reply::Turn(Given::from(&turn)))
    }

    pub fn worksheet(
        &mut self,
        ask: &Ask,
        Count { count }: Count,
        rng: &mut SeededRng,
    ) -> Result<Reply<'_>> {
        let (request, mut drawn) = (ask.request()?, rng.clone());
        let turns = self.play(&ask.learner, |coach, learner| {
            coach.worksheet(learner, count, &request, ask.at.0, &mut drawn)
        })?;
        *rng = drawn;
        Ok(Reply::Worksheet { turns: turns.iter().map(Given::from).collect() })
    }

    pub fn answer(&mut self, request: &Answered, rng: &SeededRng) -> Result<Reply<'_>> {
        let (item, answer, at) = (&request.item, request.answer()?, request.at.0);
        let turn =
            request.turn_id.map(|id| self.open_turn(&request.learner, id, item)).transpose()?;
        if request.share != Some(true) {
            let record = |coach: &mut Coach<M, P>, learner: &mut _| match turn {
                Some(turn) => coach.record(learner, turn, answer, at),
                None => coach.record_item(learner, item, answer, at),
            };
            return Ok(Reply::Feedback(self.play(&request.learner, record)?.into()));
        }
        // Bridges may all have one seed, so the name helps to keep ids apart. Sharing draws nothing
        // from the bridge's own generator, and so changes no later turn.
        let mut seed = DefaultHasher::new();
        (&request.learner.0, rng.clone().uniform().to_bits()).hash(&mut seed);
        let mut ids = SeededRng::new(seed.finish());
        let observed = self.play(&request.learner, |coach, learner| {
            let observed = match turn {
                Some(turn) => coach.observe(learner, turn, answer, at, &mut ids)?,
                None => coach.observe_item(learner, item, answer, at, &mut ids)?,
            };
            coach.absorb(&observed.evidence).map(|_| observed)
        })?;
        let evidence = observed.evidence.as_ref().map(pack).transpose()?;
        Ok(Reply::Shared { feedback: observed.feedback.into(), evidence })
    }

    pub fn report(&mut self, request: &Visit) -> Result<Reply<'_>> {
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
        Ok(Reply::Report {
            rating: skill.rating(),
            deviation: skill.deviation(),
            answers: learner.answers(),
            score: coach.shown_score(learner, request.at.0),
            domains: domains.collect(),
            open: learner.open_turns().map(Given::from).collect(),
        })
    }

    pub fn export(&mut self, request: &About) -> Result<Reply<'_>> {
        let mut player = find(&mut self.players, &request.learner)?.clone();
        if let Some(learner) = &mut player.learner {
            self.coach.migrate(learner);
        }
        Ok(Reply::Exported { state: pack(&Saved { format_1: player })? })
    }

    pub fn import(&mut self, request: Import) -> Result<Reply<'_>> {
        let saved: Saved<Option<Player<_>>> = unpack(&request.state, "`state`", "export")?;
        let player =
            saved.format_1.context("`state` is from a newer bridge, or not from `export`")?;
        player.newcomer(&self.coach)?;
        *self.enrol(request.learner)? = player;
        Ok(Reply::DONE)
    }

    pub fn absorb(&mut self, request: &Absorb) -> Result<Reply<'_>> {
        let given = || request.evidence.iter().enumerate().filter(|(_, piece)| piece.is_some());
        let read = |(at, piece): (usize, &Option<String>)| {
            unpack(piece.as_deref().unwrap_or_default(), &format!("`evidence[{at}]`"), "answer")
        };
        let evidence: Vec<Evidence<M>> = given().map(read).collect::<Result<_>>()?;
        match self.coach.absorb(&evidence) {
            Err(Error::ForeignEvidence { position, .. }) => {
                let at = given().nth(position).map_or(position, |(at, _)| at);
                bail!("`evidence[{at}]` is about an item that this bridge does not have")
            }
            absorbed => Ok(Reply::Absorbed { ok: true, absorbed: absorbed? }),
        }
    }

    pub fn calibration(&self) -> Result<Reply<'_>> {
        Ok(Reply::Calibration { calibration: pack(self.coach.calibration())? })
    }

    pub fn adopt(&mut self, request: &Adopt) -> Result<Reply<'_>> {
        self.coach.adopt(&unpack(&request.calibration, "`calibration`", "calibration")?)?;
        Ok(Reply::DONE)
    }

    pub fn bank(&self) -> Reply<'_> {
        let items = self.coach.items().map(|report| RatedItem {
            id: report.item().id(),
            rating: report.difficulty().rating(),
            deviation: report.difficulty().deviation(),
            answers: report.answers(),
            suspect: report.is_suspect(),
        });
        Reply::Bank { items: items.collect() }
    }

    fn open_turn(&mut self, learner: &LearnerId, id: u64, item: &str) -> Result<Turn> {
        let player = find(&mut self.players, learner)?;
        let mut open = player.learner.iter().flat_map(|learner| learner.open_turns());
        let turn = open.find(|turn| turn.id() == id).with_context(|| {
            format!("turn {id} of {:?} is not open; was it answered already?", learner.0)
        })?;
        ensure!(turn.item() == item, "turn {id} has the item {:?}, not {item:?}", turn.item());
        Ok(turn.clone())
    }

    /// Calls the coach about a player, whose learner is kept only if the first call succeeds.
    fn play<T>(
        &mut self,
        id: &LearnerId,
        call: impl FnOnce(&mut Coach<M, P>, &mut Learner<M>) -> Result<T, Error>,
    ) -> Result<T> {
        let (player, coach) = (find(&mut self.players, id)?, &mut self.coach);
        if let Some(learner) = &mut player.learner {
            return Ok(call(coach, learner)?);
        }
        let mut learner = player.newcomer(coach)?;
        let result = call(coach, &mut learner)?;
        player.learner = Some(Box::new(learner));
        Ok(result)
    }
}

impl<M: LearnerModel, P> Roster<M, P> {
    fn enrol(&mut self, id: LearnerId) -> Result<&mut Player<Learner<M>>> {
        self.ensure_room(std::slice::from_ref(&id))?;
        Ok(self.players.entry(id).or_insert(Player::NEW))
    }

    fn ensure_room(&self, ids: &[LearnerId]) -> Result<()> {
        let newcomers = ids.iter().filter(|id| !self.players.contains_key(id)).count();
        let has_room = newcomers <= MAX_PLAYERS.saturating_sub(self.players.len());
        ensure!(has_room, "a bridge holds at most {MAX_PLAYERS} learners");
        Ok(())
    }
}

fn find<'a, T>(players: &'a mut BTreeMap<LearnerId, T>, id: &LearnerId) -> Result<&'a mut T> {
    let player = players.get_mut(id);
    player.with_context(|| format!("no learner has the id {:?}; send `learner` first", id.0))
}
