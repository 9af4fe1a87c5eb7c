//! Loads any bytes as every saved type, and uses whatever loads.
//!
//! An input is a plain save with nothing added, so the format fixtures are the seeds.

use playfit::elo::{Elo, EloRating};
use playfit::entropy::{Board, Fixed, PlayTracker, Tracker, Transitions, Walk, Window};
use playfit::glicko::{Glicko, Glicko2, Glicko2Rating, GlickoRating, TeamGlicko};
use playfit::neuroevo::{
    Champion, Evolution, GeneticAlgorithm, PreferenceModel, Shape, Study, Survey, Tuner,
};
use playfit::selector::{
    Bands, Calibration, Director, Evidence, FixedChance, Knob, Layered, LearnerModel, Policy,
    Progress, Rival, Steering, Streak,
};
use playfit::{
    Answer, Arena, Bank, Coach, Estimate, Learner, Player, Probability, Score, SeededRng,
    Timestamp, Turn,
};

use crate::input::Input;
use crate::ratings::OnLadder;
use crate::selector::arena::{self, Party};
use crate::selector::coach::Game;
use crate::subject::{Saved, Subject, assert_share, exercise, through_json};
use crate::{HEAP, networks, pocket, ratings, service};

/// The most memory that a loaded value may hold for each byte of its save.
const MAX_GROWTH: usize = 100;

/// Reads `bytes` as JSON if they open an object, and as postcard if not.
pub fn fuzz(bytes: &[u8]) {
    let mut rng = SeededRng::new(bytes.iter().map(|&byte| u64::from(byte)).sum());
    let calls: [u8; 24] = std::array::from_fn(|_| rng.index(256) as u8);
    let save = Save { bytes, calls: Input(&calls) };
    save.of_plain_values();
    save.of_the_selector();
    save.of_entropy();
    save.of_neuroevo();
    pocket::open(bytes, save.calls);
    service::load(bytes, save.calls);
}

struct Save<'a> {
    bytes: &'a [u8],
    /// What to do with a value that loads.
    calls: Input<'a>,
}

impl Save<'_> {
    /// Whatever loads must be of a size with its save, and must save and load again.
    fn load<T: Saved>(&self) -> Option<T> {
        let before = HEAP.allocated();
        let value = if self.bytes.starts_with(b"{") {
            serde_json::from_slice(self.bytes).ok()?
        } else {
            postcard::take_from_bytes(self.bytes).ok().filter(|(_, rest)| rest.is_empty())?.0
        };
        let held = HEAP.allocated().saturating_sub(before);
        assert!(held <= 4096 + MAX_GROWTH * self.bytes.len(), "the value holds {held} bytes");
        through_json(&value);
        Some(value)
    }

    fn with<T: Saved, Ignored>(&self, use_it: impl FnOnce(T, Input<'_>) -> Ignored) {
        if let Some(value) = self.load() {
            use_it(value, self.calls);
        }
    }

    fn exercise<S: Subject>(&self) {
        self.with(exercise::<S>);
    }

    fn of_plain_values(&self) {
        self.load::<Estimate>();
        self.load::<Probability>();
        self.load::<Score>();
        self.load::<Timestamp>();
        self.load::<EloRating>();
        self.load::<GlickoRating>();
        self.load::<Glicko2Rating<f32>>();
        self.with(|mut rng: SeededRng, _| assert!(rng.normal().is_finite()));
        self.with(ratings::play::<Elo>);
        self.with(ratings::play::<Glicko>);
        self.with(ratings::play::<Glicko2>);
        self.exercise::<TeamGlicko>();
        self.with(|ladder, calls| exercise(OnLadder { ladder, ..OnLadder::default() }, calls));
        self.with(|it, calls| {
            exercise(OnLadder { players: [it; 3], ..OnLadder::default() }, calls)
        });
    }

    fn of_the_selector(&self) {
        self.of_a_coach(Layered::default(), Steering::default());
        self.of_a_coach(Elo::default(), FixedChance::new(0.7).unwrap());
        self.of_a_coach(Glicko::default(), Bands::thesis());
        self.of_a_coach(Glicko2::default(), Steering::default());
        self.with(|bank, calls| play(Coach::new(bank), None, calls));
        self.with(|model: Layered, calls| {
            play(Coach::from_parts(bank(), model, Steering::default()), None, calls);
        });
        self.with(|progress: Progress, _| assert_share(Steering::default().aim(&progress).get()));
        self.with(|turn: Turn, _| {
            let mut coach = Coach::new(bank());
            coach.record(&mut coach.new_learner(), turn, Answer::right(), Timestamp::ZERO)
        });
        self.with(|arena: Arena, calls| exercise(Party::of(arena, Player::new()), calls));
        self.with(|player, calls| exercise(Party::of(arena::usual(), player), calls));
        self.exercise::<Knob>();
        self.exercise::<Knob<f32>>();
        self.exercise::<Rival>();
        self.exercise::<Director>();
        self.exercise::<Streak>();
    }

    fn of_a_coach<M: LearnerModel + Clone, P: Policy + Saved + Clone>(&self, model: M, policy: P)
    where
        Coach<M, P>: Saved,
        Learner<M>: Saved,
        Evidence<M>: Saved,
        Calibration<M>: Saved,
    {
        let fresh = || Coach::from_parts(bank(), model.clone(), policy.clone());
        self.load::<P>();
        self.with(|evidence: Evidence<M>, calls| {
            let mut coach = fresh();
            coach.absorb([&evidence]).map(|_| play(coach, None, calls))
        });
        self.with(|calibration: Calibration<M>, calls| {
            let mut coach = fresh();
            coach.adopt(&calibration).map(|()| play(coach, None, calls))
        });
        self.with(|coach: Coach<M, P>, calls| play(coach, None, calls));
        self.with(|learner, calls| play(fresh(), Some(learner), calls));
    }

    fn of_entropy(&self) {
        self.with(|board: Board<usize>, _| Walk::new(board, 1.5, 0.5));
        self.exercise::<Tracker<usize>>();
        self.exercise::<Tracker<Fixed<4>, f32>>();
        self.exercise::<Transitions<usize>>();
        self.exercise::<PlayTracker<usize>>();
        self.exercise::<Walk<usize, usize>>();
        self.exercise::<Window<Fixed<4>, usize, f32>>();
        self.exercise::<Window<usize, usize>>();
    }

    fn of_neuroevo(&self) {
        self.load::<Shape>();
        self.load::<GeneticAlgorithm>();
        self.load::<Tuner>();
        self.exercise::<Evolution>();
        self.with(|best: Champion, mut calls| networks::evaluate(best.network(), &mut calls));
        self.with(|survey: Survey, mut calls| networks::train(&survey, &mut calls));
        self.with(|study: Study, calls| exercise(study, Input(&calls.0[..8])));
        self.with(|model: PreferenceModel, mut calls| networks::ask(&model, &mut calls));
    }
}

/// The fixtures' evidence and calibrations know the last item.
pub(crate) fn bank() -> Bank {
    let domains = [("a", "sums"), ("b", "sums"), ("naïve", "words")];
    Bank::new(domains.map(|(id, domain)| playfit::Item::new(id).with_domain(domain))).unwrap()
}

pub(crate) fn play<M: LearnerModel, P: Policy>(
    coach: Coach<M, P>,
    learner: Option<Learner<M>>,
    calls: Input<'_>,
) where
    Game<M, P>: Subject,
{
    let learner = learner.unwrap_or_else(|| coach.new_learner());
    exercise(Game { coach, learner, now: Timestamp::ZERO }, calls);
}
