//! An opponent that takes turns with the learner, and loses a set share of the matches.

mod round;
#[cfg(feature = "serde")]
mod saved;
mod tactics;

use core::cmp::Ordering;

use playfit_core::internal::{check, sample};
use playfit_core::rand_core::Rng;
use playfit_core::{Error, Probability, Shortfall};

pub use self::round::{MatchResult, RivalRound};
use self::tactics::{MAX_ROUNDS, MAX_STRENGTH};

/// The first guess at the learner's chance counts as this many answers, so that real ones soon outweigh
/// it.
const GUESS_ANSWERS: u8 = 4;
/// The learner's chance is a mean of about this many recent answers, which gives it to about 0.04.
const REMEMBERED_ANSWERS: u8 = 80;
/// Each win beyond the target's share lowers the next match's aim by this much.
const SURPLUS_GAIN: f64 = 0.06;
/// The share of the surplus that is left after a match, so it spans about 50 matches.
const SURPLUS_KEPT: f64 = 0.98;
/// The largest surplus. It moves the aim by 18 percentage points, and more would only delay its return.
const MAX_SURPLUS: f64 = 3.0;

/// One learner's opponent. They take turns at answering, and whoever gets more right wins. The
/// rival plays just well enough for the learner to win a set share of the matches, however hard the
/// items are (Schadenberg 2012, section 6.2.2). A draw is not a win.
///
/// The rival is right with chance `logistic(strength + 0.4 lead)`, where `lead` is the learner's.
/// Its strength is solved before each match from the learner's recent answers, and then stays. So
/// no result is fixed in advance, and every right answer helps the learner.
///
/// ```
/// use playfit_sitting::{MatchResult, Rival};
/// use playfit_core::SeededRng;
///
/// let mut rng = SeededRng::new(1);
/// let mut rival = Rival::new(10)?;
/// let mut wins = 0;
/// for _round in 0..100 * 10 {
///     let learner_is_right = rng.uniform() < 0.5; // ask the learner an item
///     let round = rival.play(learner_is_right, &mut rng);
///     wins += usize::from(round.result() == Some(MatchResult::LearnerWon));
/// }
/// assert!((65..=75).contains(&wins));
/// # Ok::<(), playfit_sitting::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Rival {
    rounds: u8,
    target: f64,
    learner_chance: f64,
    /// How many answers `learner_chance` stands for.
    answers: u8,
    /// Recent wins beyond the target's share.
    surplus: f64,
    current: Option<Match>,
}

/// A match with at least one round played and one to go.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Match {
    strength: f64,
    played: u8,
    learner_points: u8,
    rival_points: u8,
}

impl Rival {
    /// A rival for matches in which each side answers this many items. The learner wins 70%.
    ///
    /// # Errors
    /// If `rounds` is not from 1 to 50.
    pub fn new(rounds: usize) -> Result<Self, Error> {
        Ok(Self {
            rounds: check::count("number of rounds", rounds, 1, MAX_ROUNDS)? as u8,
            target: 0.7,
            learner_chance: 0.6,
            answers: GUESS_ANSWERS,
            surplus: 0.0,
            current: None,
        })
    }

    /// Lets the learner win this share of the matches.
    ///
    /// # Errors
    /// If `target` is not from 0.01 to 0.99.
    pub fn with_target(self, target: f64) -> Result<Self, Error> {
        Ok(Self { target: check::target(target)?, ..self })
    }

    /// Sets the first guess at how often the learner is right, which is 0.6 by default. If a
    /// selector picks the items, pass its target: the first match is then as fair as later ones.
    ///
    /// # Errors
    /// If `chance` is not from 0 to 1.
    pub fn with_learner_chance(self, chance: f64) -> Result<Self, Error> {
        let learner_chance = check::within("learner's chance", chance, 0.0, 1.0)?;
        Ok(Self { learner_chance, answers: GUESS_ANSWERS, ..self })
    }

    /// Takes the learner's answer and gives the rival's. The round after a match's last begins a
    /// new match.
    pub fn play<R: Rng + ?Sized>(&mut self, learner_is_right: bool, rng: &mut R) -> RivalRound {
        let mut current = self.current.take().unwrap_or_else(|| self.new_match());
        self.answers = (self.answers + 1).min(REMEMBERED_ANSWERS);
        self.learner_chance +=
            (f64::from(learner_is_right) - self.learner_chance) / f64::from(self.answers);

        current.played += 1;
        current.learner_points += u8::from(learner_is_right);
        let lead = i32::from(current.learner_points) - i32::from(current.rival_points);
        let rival_is_right = sample::unit(rng) < tactics::rival_chance(current.strength, lead);
        current.rival_points += u8::from(rival_is_right);

        let result = (current.played == self.rounds).then(|| self.conclude(current));
        self.current = result.is_none().then_some(current);
        let Match { learner_points, rival_points, .. } = current;
        RivalRound { rival_is_right, learner_points, rival_points, result }
    }

    /// Drops the match in progress, which counts for neither side.
    pub fn abandon_match(&mut self) {
        self.current = None;
    }

    /// The rounds still to play in this match, or in the next if none is in progress.
    pub fn rounds_left(&self) -> usize {
        (self.rounds - self.current.map_or(0, |current| current.played)).into()
    }

    /// The share of matches that the learner should win.
    pub fn target(&self) -> Probability {
        Probability::saturating(self.target)
    }

    /// [`Shortfall::NothingEasier`] if the learner gets so few right that even the weakest rival
    /// would not lose often enough. Longer matches or easier items help.
    pub fn shortfall(&self) -> Option<Shortfall> {
        let best = tactics::win_chance(self.rounds.into(), self.learner_chance, -MAX_STRENGTH);
        (best < self.target).then_some(Shortfall::NothingEasier)
    }

    fn new_match(&self) -> Match {
        let aim = self.target - SURPLUS_GAIN * self.surplus;
        let strength = tactics::strength_for(self.rounds.into(), self.learner_chance, aim);
        Match { strength, played: 0, learner_points: 0, rival_points: 0 }
    }

    fn conclude(&mut self, finished: Match) -> MatchResult {
        let result = match finished.learner_points.cmp(&finished.rival_points) {
            Ordering::Greater => MatchResult::LearnerWon,
            Ordering::Equal => MatchResult::Drawn,
            Ordering::Less => MatchResult::RivalWon,
        };
        let excess = f64::from(result == MatchResult::LearnerWon) - self.target;
        self.surplus =
            check::clamped(SURPLUS_KEPT * self.surplus + excess, -MAX_SURPLUS, MAX_SURPLUS);
        result
    }
}
