//! Counting answers, each once.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use playfit::selector::Evidence;
use playfit::{Answer, Coach, Learner, SeededRng, Timestamp};

use super::pupil::Pupil;
use super::{Allowance, generator, save};
use crate::api::{Answers, Graded, Outcome, Status, Submission};
use crate::refusal::Refusal;
use crate::store::{Change, Known, Logged};

/// Every answer is applied to the stored pupil, wherever it was given, so no device's copy of them
/// is ever trusted or has to be merged.
pub fn grade(
    coach: &Coach,
    state: &[u8],
    Known { answers: mut known, mut device_booked_until }: Known,
    (sent, allowance): (&Answers, Allowance),
) -> Result<(Change, Graded), Refusal> {
    let (mut pupil, now) = (Pupil::load(state)?, Timestamp::from(SystemTime::now()));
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
            None if sent.device.is_some() && submission.turn_id.is_none() => {
                observe(coach, &mut pupil.learner, submission, &mut rng)
            }
            None => pupil.notes.turn_of(submission.turn_id, item).and_then(|turn| {
                let observed = observe(coach, &mut pupil.learner, submission, &mut rng)?;
                turn.into_iter().for_each(|turn| pupil.notes.note_answered(turn));
                Ok(observed)
            }),
        };
        outcomes.push(match observed {
            Ok((logged, ours)) => {
                let (evidence, note) = match &submission.evidence {
                    Some(theirs) => preferring(theirs, ours),
                    None => (ours, None),
                };
                let booked_until = match sent.device {
                    Some(_) => &mut device_booked_until,
                    None => &mut pupil.notes.booked_until,
                };
                if let Some(evidence) = evidence
                    && let Some(due) = allowance.book(booked_until)
                {
                    change.evidence.push((save(&evidence)?, due));
                }
                known.insert(id.into(), (item.into(), submission.score));
                change.answers.push(logged);
                Outcome { status: Status::Counted, note }
            }
            Err(cause) => Outcome { status: Status::Refused, note: Some(cause) },
        });
    }
    let rating = coach.skill(&pupil.learner, now).rating();
    Ok((
        Change { state: save(&pupil)?, device_booked_until, ..change },
        Graded { outcomes, rating },
    ))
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
    let cause = match serde_json::from_str::<Evidence>(theirs) {
        // Such a piece would let a device add domains and features to the school's calibration.
        Ok(evidence) if evidence.is_about_candidate() => "it is about a generated item".into(),
        Ok(evidence) => return (Some(evidence), None),
        Err(error) => error.to_string(),
    };
    (ours, Some(format!("its evidence was refused, and made anew: {cause}")))
}
