//! What a server asks of playfit: saved state goes in, and saved state comes out.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use axum::http::StatusCode;
use playfit::selector::{Calibration, Error, Evidence};
use playfit::{Answer, Bank, Coach, Item, Learner, SeededRng, Timestamp};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::api::{Answers, Graded, NewBank, Outcome, Question, Standing, Status, Submission};
use crate::refusal::Refusal;
use crate::store::{Absorbed, Change, Known, Logged, Published};

/// The times tables, until a bank is sent.
pub fn first_bank() -> Result<Published, Refusal> {
    let sums = (1..=12).flat_map(|a| (1..=12).map(move |b| (a, b)));
    let rated = sums.map(|(a, b)| (format!("{a} x {b}"), f64::from(800 + 10 * a * b)));
    published(&Coach::new(Bank::from_ratings(rated)?))
}

pub fn coach(published: &Published) -> Result<Coach, Refusal> {
    let mut coach = Coach::new(load(&published.bank, "the bank")?);
    coach.adopt(&load::<Calibration>(&published.calibration, "the calibration")?)?;
    Ok(coach)
}

pub fn with_bank(old: &Published, bank: NewBank) -> Result<Published, Refusal> {
    if bank.items.is_empty() {
        return Err(Refusal::bad_request("a bank needs an item"));
    }
    let items = bank.items.into_iter().map(|new| {
        let item = Item::new(new.id.as_str()).with_domains(new.domains);
        let item = new.rating.into_iter().fold(item, Item::with_rating);
        new.choices.into_iter().fold(item, Item::with_choices)
    });
    let mut coach = coach(old)?;
    coach.set_bank(Bank::new(items)?)?;
    published(&coach)
}

/// One piece at a time, so that a bad one holds back no other.
pub fn absorb(published: &Published, pieces: &[&[u8]]) -> Result<Absorbed, Refusal> {
    let mut coach = coach(published)?;
    let mut refusal = |piece: &&[u8]| match load::<Evidence>(piece, "it")
        .map(|it| coach.absorb([&it]))
    {
        Ok(Ok(_)) => None,
        Ok(Err(Error::ForeignEvidence { .. })) => Some("its item is not in the bank".to_owned()),
        Ok(Err(error)) => Some(error.to_string()),
        Err(unreadable) => Some(unreadable.to_string()),
    };
    let refusals = pieces.iter().map(&mut refusal).collect();
    Ok(Absorbed { refusals, calibration: save(coach.calibration())? })
}

pub fn newcomer(coach: &Coach, cohort: Option<&str>) -> Result<Vec<u8>, Refusal> {
    save(&cohort.map_or_else(|| Ok(coach.new_learner()), |name| coach.new_learner_in(name, None))?)
}

pub fn standing(coach: &Coach, state: &[u8]) -> Result<Standing, Refusal> {
    let learner: Learner = load(state, "the pupil")?;
    let skill = coach.skill(&learner, SystemTime::now().into());
    let (rating, deviation) = (skill.rating(), skill.deviation());
    Ok(Standing { rating, deviation, answers: learner.answers(), state: json(&learner)? })
}

pub fn next(coach: &Coach, state: &[u8]) -> Result<(Change, Question), Refusal> {
    let mut learner: Learner = load(state, "the pupil")?;
    let turn = coach.next(&mut learner, SystemTime::now().into(), &mut generator()?)?;
    let question = Question { item: turn.item().into(), chance: turn.chance().get() };
    Ok((Change { state: save(&learner)?, ..Change::default() }, question))
}

/// Every answer is applied to the stored pupil, wherever it was given, so no device's copy of them
/// is ever trusted or has to be merged.
pub fn grade(
    coach: &Coach,
    state: &[u8],
    mut known: Known,
    sent: &Answers,
) -> Result<(Change, Graded), Refusal> {
    let mut learner: Learner = load(state, "the pupil")?;
    let (mut change, mut outcomes, mut rng) = (Change::default(), Vec::new(), generator()?);
    for submission in &sent.answers {
        let (id, item) = (submission.id.as_str(), submission.item.as_str());
        let observed = match known.get(id) {
            Some((before, score)) if before == item && *score == submission.score => {
                outcomes.push(Outcome { status: Status::CountedBefore, note: None });
                continue;
            }
            Some((item, score)) => {
                Err(format!("the id {id:?} belongs to a score of {score} on {item:?}"))
            }
            None => observe(coach, &mut learner, submission, &mut rng),
        };
        outcomes.push(match observed {
            Ok((logged, ours)) => {
                let (evidence, note) = match &submission.evidence {
                    Some(theirs) => preferring(theirs, ours),
                    None => (ours, None),
                };
                known.insert(id.into(), (item.into(), submission.score));
                change.answers.push(logged);
                change.evidence.extend(evidence.as_ref().map(save).transpose()?);
                Outcome { status: Status::Counted, note }
            }
            Err(cause) => Outcome { status: Status::Refused, note: Some(cause) },
        });
    }
    let rating = coach.skill(&learner, SystemTime::now().into()).rating();
    Ok((Change { state: save(&learner)?, ..change }, Graded { outcomes, rating }))
}

fn observe(
    coach: &Coach,
    learner: &mut Learner,
    Submission { id, item, score, seconds, at, .. }: &Submission,
    rng: &mut SeededRng,
) -> Result<(Logged, Option<Evidence>), String> {
    let duration = |field: &str, seconds: f64| {
        Duration::try_from_secs_f64(seconds)
            .map_err(|_| format!("`{field}` is {seconds:?}, which is no number of seconds"))
    };
    let took = seconds.map(|seconds| duration("seconds", seconds)).transpose()?;
    let answer = Answer::partial(*score).map_err(|error| error.to_string())?;
    let answer = took.into_iter().fold(answer, Answer::after);
    // No answer was given later than now, whatever a device's clock says.
    let (now, since_epoch) = (SystemTime::now(), at.map(|at| duration("at", at)).transpose()?);
    let given =
        since_epoch.and_then(|since| UNIX_EPOCH.checked_add(since)).map_or(now, |at| at.min(now));
    let seen = coach.observe_item(learner, item.as_str(), answer, Timestamp::from(given), rng);
    let logged =
        Logged { id: id.as_str().into(), item: item.as_str().into(), score: *score, given };
    Ok((logged, seen.map_err(|error| error.to_string())?.evidence))
}

/// Only the device's evidence knows how the item was chosen, which keeps the scale true.
fn preferring(theirs: &str, ours: Option<Evidence>) -> (Option<Evidence>, Option<String>) {
    match serde_json::from_str(theirs) {
        Ok(evidence) => (Some(evidence), None),
        Err(error) => (ours, Some(format!("its evidence was refused, and made anew: {error}"))),
    }
}

/// Each request has its own, so that no two processes draw the same ids.
fn generator() -> Result<SeededRng, Refusal> {
    getrandom::u64().map(SeededRng::new).map_err(failure)
}

fn published(coach: &Coach) -> Result<Published, Refusal> {
    Ok(Published { version: 0, bank: save(coach.bank())?, calibration: save(coach.calibration())? })
}

pub fn json(value: &impl Serialize) -> Result<String, Refusal> {
    serde_json::to_string(value).map_err(failure)
}

fn save(value: &impl Serialize) -> Result<Vec<u8>, Refusal> {
    postcard::to_allocvec(value).map_err(failure)
}

/// What cannot be read is never overwritten: a newer server may have written it.
fn load<T: DeserializeOwned>(bytes: &[u8], what: &str) -> Result<T, Refusal> {
    postcard::from_bytes(bytes)
        .map_err(|_| failure(format!("{what} is damaged, or was saved by a newer release")))
}

fn failure(cause: impl std::fmt::Display) -> Refusal {
    Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
}
