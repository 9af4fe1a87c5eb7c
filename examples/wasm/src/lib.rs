//! Seeded scenarios, each boiled down to a digest of the bits of its results.

use std::error::Error;
use std::time::Duration;

use playfit::elo::Elo;
use playfit::glicko::{Glicko, Glicko2};
use playfit::neuroevo::{GeneticAlgorithm, PairwiseFitness, Shape, SimulatedChildren, Trainer};
use playfit::selector::{Answer, Bank, Coach};
use playfit::{Conditions, RatingSystem, SeededRng, Timestamp};
use playfit_firmware::{Digest, tiles, toy};

const SEED: u64 = 2006;

type Outcome = Result<(), Box<dyn Error>>;

fn digest_of(scenario: impl FnOnce(&mut Digest, &mut SeededRng) -> Outcome) -> u64 {
    let mut digest = Digest::default();
    scenario(&mut digest, &mut SeededRng::new(SEED)).expect("the scenario is valid");
    digest.get()
}

/// The tile firmware's game, in `f32`.
#[unsafe(no_mangle)]
pub extern "C" fn tile_game() -> u64 {
    let mut digest = 0;
    tiles::play_scripted_game(&mut |summary| digest = summary.digest)
        .expect("the scenario is valid");
    digest
}

/// The toy firmware's week with the pocket coach.
#[unsafe(no_mangle)]
pub extern "C" fn toy() -> u64 {
    toy::play_scripted_week(&mut toy::MockFlash::<4096, 4>::blank())
        .expect("the scenario is valid")
        .digest
}

/// A match a day between two players, under each rating system.
#[unsafe(no_mangle)]
pub extern "C" fn ratings() -> u64 {
    fn rivalry(system: impl RatingSystem<Float = f64>, digest: &mut Digest, rng: &mut SeededRng) {
        let (mut first, mut second) = (system.new_rating(), system.new_rating());
        for day in 0..500 {
            let today = Conditions::at(Timestamp::from_days(day));
            let rated = system.rate(&first, &second, (rng.uniform() < 0.65).into(), today);
            (first, second) = (rated.first, rated.second);
            digest.add(system.chance(&first, &second, today).get());
        }
    }
    digest_of(|digest, rng| {
        rivalry(Elo::default(), digest, rng);
        rivalry(Glicko::default(), digest, rng);
        rivalry(Glicko2::default(), digest, rng);
        Ok(())
    })
}

/// Ten learners share a coach and its 200 items.
#[unsafe(no_mangle)]
pub extern "C" fn coach() -> u64 {
    digest_of(|digest, rng| {
        let mut coach = Coach::new(Bank::from_levels(
            (0..200).map(|item| (format!("item {item}"), item / 10)),
        )?);
        let mut now = Timestamp::from_days(20_000);
        for _ in 0..10 {
            let mut learner = coach.new_learner();
            for _ in 0..80 {
                let turn = coach.next(&mut learner, now, rng)?;
                digest.add(u32::try_from(turn.index())?);
                let answer =
                    if rng.happens(turn.chance()) { Answer::right() } else { Answer::wrong() };
                let took = Duration::from_millis(1000 + rng.index(9000) as u64);
                now += took;
                let skill = coach.record(&mut learner, turn, answer.after(took), now)?.skill();
                digest.add(skill.rating());
                digest.add(skill.deviation());
            }
        }
        coach.items().for_each(|item| digest.add(item.difficulty().rating()));
        Ok(())
    })
}

/// The paper's genetic algorithm, whose fitness uses whatever vector instructions the target has.
#[unsafe(no_mangle)]
pub extern "C" fn evolution() -> u64 {
    digest_of(|digest, rng| {
        let fitness = PairwiseFitness::paper(&SimulatedChildren::one_hill().survey(56, rng)?)?;
        let algorithm = GeneticAlgorithm::paper().with_population(100)?.with_generations(50)?;
        let champion = algorithm.run(Shape::new(&[3, 10, 1])?, &fitness, rng)?;
        digest.add(champion.fitness());
        champion.network().weights().iter().for_each(|&weight| digest.add(weight));
        Ok(())
    })
}

/// The default preference model.
#[unsafe(no_mangle)]
pub extern "C" fn preferences() -> u64 {
    digest_of(|digest, rng| {
        let survey = SimulatedChildren::one_hill().survey(56, rng)?;
        let model = Trainer::default().with_members(4)?.fit(&survey, rng)?;
        model.surface().numbers().iter().for_each(|&number| digest.add(number));
        Ok(())
    })
}
