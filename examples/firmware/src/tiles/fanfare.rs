use playfit::glicko::{Glicko, GlickoRating};
use playfit::selector::{Signal, Streak};
use playfit::tiles::Status;
use playfit::{Conditions, RatingSystem, Score};

use crate::Fault;

/// Rates the player against the bugs, to tell which streaks deserve praise.
pub struct Fanfare {
    skill: GlickoRating<f32>,
    streak: Streak<f32>,
    hits: u32,
    bugs: u32,
    speed: f32,
}

impl Fanfare {
    pub fn new() -> Result<Self, Fault> {
        let skill = GlickoRating::new(1500.0, 350.0)?;
        Ok(Self { skill, streak: Streak::thesis(), hits: 0, bugs: 0, speed: 0.0 })
    }

    pub fn rating(&self) -> f32 {
        self.skill.rating()
    }

    /// Follows the game, and says whether its latest bug completed a streak.
    pub fn is_due(&mut self, status: &Status) -> bool {
        let has_ended = status.bugs() > self.bugs;
        let signal = has_ended.then(|| self.rate((status.hits() > self.hits).into())).flatten();
        (self.hits, self.bugs, self.speed) = (status.hits(), status.bugs(), status.speed() as f32);
        signal == Some(Signal::Praise)
    }

    /// A match against a bug whose rating grows with its speed.
    #[inline(never)]
    fn rate(&mut self, score: Score<f32>) -> Option<Signal> {
        let (glicko, conditions) = (Glicko::default().to_f32(), Conditions::default());
        let bug = GlickoRating::new(500.0 + 1000.0 * self.speed, 50.0).ok()?;
        let chance = glicko.chance(&self.skill, &bug, conditions);
        let signal = self.streak.record(score, chance, Some(self.skill.deviation()));
        self.skill = glicko.rate(&self.skill, &bug, score, conditions).first;
        signal
    }
}
