//! How a [`Rival`] is saved.

use playfit_core::InvalidValue;
use playfit_core::internal::check::{self, TARGETS};
use playfit_core::internal::codec::saved_fields;
use playfit_core::internal::saved::retuned;

use super::tactics::{MAX_ROUNDS, MAX_STRENGTH};
use super::{GUESS_ANSWERS, MAX_SURPLUS, Match, REMEMBERED_ANSWERS, Rival};

/// The surpluses and strengths that loading accepts. Frozen: released saves rely on this range, so it
/// may only grow.
const SAVED: (f64, f64) = (-1000.0, 1000.0);

saved_fields! {
    #[codecs(first)]
    #[validate(check_counts)]
    impl[] Rival as struct {
        rounds,
        target in TARGETS,
        learner_chance in (0.0, 1.0),
        answers: u8 = (answers),
        surplus: f64 = (surplus),
        current;

        answers = count("answers", answers, 1, u8::MAX)?.clamp(GUESS_ANSWERS, REMEMBERED_ANSWERS),
        surplus = retuned("surplus", surplus, SAVED, (-MAX_SURPLUS, MAX_SURPLUS))?,
    }

    #[codecs(serde)]
    impl[] Match as struct {
        strength: f64 = (strength), played, learner_points, rival_points;
        strength = retuned("strength", strength, SAVED, (-MAX_STRENGTH, MAX_STRENGTH))?,
    }
}

fn check_counts(rival: &Rival) -> Result<(), InvalidValue> {
    count("number of rounds", rival.rounds, 1, MAX_ROUNDS as u8)?;
    let Some(current) = rival.current else { return Ok(()) };
    count("rounds played", current.played, 1, rival.rounds - 1)?;
    count("learner's points", current.learner_points, 0, current.played)?;
    count("rival's points", current.rival_points, 0, current.played).map(drop)
}

fn count(name: &'static str, value: u8, min: u8, max: u8) -> Result<u8, InvalidValue> {
    check::count(name, value.into(), min.into(), max.into()).map(|_| value)
}
