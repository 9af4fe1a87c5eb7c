//! A simulated child, on a clock of its own so that nobody waits.

use std::time::Duration;

use anyhow::Result;
use playfit::selector::simulation::SimulatedLearner;
use playfit::{Answer, SeededRng, Timestamp};
use support::say;

use super::{Player, Question, is_right};

/// The time from one answer to the next question.
const PAUSE: Duration = Duration::from_secs(3);
/// A tired bot hardly looks: it is as good as a child this much weaker, and this quick.
const TIRED_POINTS: f64 = 700.0;
const TIRED_TIME: Duration = Duration::from_millis(900);
const RESTED_TIME: Duration = Duration::from_secs(8);

pub struct Bot {
    pub skill: f64,
    pub is_tired: bool,
    clock: Timestamp,
    rng: SeededRng,
}

impl Bot {
    pub fn new(skill: f64, clock: Timestamp, seed: u64) -> Self {
        // The game draws from `seed` itself.
        Self { skill, is_tired: false, clock, rng: SeededRng::new(!seed) }
    }
}

impl Player for Bot {
    fn now(&self) -> Timestamp {
        self.clock
    }

    fn answer(&mut self, question: &Question, difficulty: f64) -> Result<Option<Answer>> {
        let (skill, usual_time) = match self.is_tired {
            true => (self.skill - TIRED_POINTS, TIRED_TIME),
            false => (self.skill, RESTED_TIME),
        };
        let mut child = SimulatedLearner::new(skill)?.with_usual_time(usual_time)?;
        let answer = child.answer(difficulty, &mut self.rng);
        let took = answer.response_time().unwrap_or_default();
        self.clock += took + PAUSE;

        let verdict = if is_right(answer) { "right" } else { "wrong" };
        let Question { prompt, solution, .. } = question;
        say!("{verdict} in {:4.1} s   {prompt} {solution}", took.as_secs_f64())?;
        Ok(Some(answer))
    }
}
