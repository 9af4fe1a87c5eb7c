//! How much fun a study finds with twenty testers who make eight comparisons each, beside random
//! pairs. The testers are simulated, and no seed here was used in tuning.

mod settling;
mod world;

use anyhow::Result;
use playfit::SeededRng;
use playfit::neuroevo::{Study, Survey, Trainer, Tuner};

use world::{COMPARISONS, Kind, TESTERS, World};

const FIRST_SEED: u64 = 7000;
const NAMES: [&str; 5] = ["a", "b", "c", "d", "e"];

/// Each fun is the mean over the testers of the share of their own attainable fun.
#[derive(Default)]
struct Figures {
    /// At the best settings for all, and at each tester's own.
    common: f64,
    personal: f64,
    /// The same from random pairs: by `Trainer::default`, and by a study of them.
    random_common: f64,
    random_personal: f64,
    camps: f64,
    regret: f64,
    /// How often the likely range of a tester's own best holds their ideal.
    covered: f64,
    /// How often the truly better game went first.
    better_first: f64,
}

fn random_survey(world: &World, testers: u32, rng: &mut SeededRng) -> Result<Survey> {
    let mut survey = Survey::new(&NAMES[..world.settings()], &[])?;
    for tester in (0..testers * COMPARISONS).map(|at| at / COMPARISONS) {
        let [a, b] = [(); 2].map(|()| Vec::from_iter((0..world.settings()).map(|_| rng.uniform())));
        survey.record_choice(tester, &a, &b, world.choose(tester, &a, &b, rng), &[])?;
    }
    Ok(survey)
}

/// Returns how many times the truly better game went first.
fn sit(study: &mut Study, world: &World, tester: u32, rng: &mut SeededRng) -> Result<u32> {
    let mut better_first = 0;
    for _ in 0..COMPARISONS {
        let pair = study.next(tester, rng)?;
        let (first, second) = (pair.first(), pair.second());
        study.record(tester, first, second, world.choose(tester, first, second, rng), rng)?;
        better_first += u32::from(world.fun(tester, first) > world.fun(tester, second));
    }
    Ok(better_first)
}

fn measure(kind: Kind, seeds: u64) -> Result<Figures> {
    let (mut all, part) = (Figures::default(), 1.0 / (seeds as f64 * f64::from(TESTERS)));
    for mut rng in (FIRST_SEED..FIRST_SEED + seeds).map(SeededRng::new) {
        let world = World::new(kind, &mut rng);
        let settings = NAMES[..world.settings()].iter().map(|&name| (name, 0.0..=1.0));
        let mut study = Study::new(settings, &mut rng)?;
        for tester in 0..TESTERS {
            let better_first = sit(&mut study, &world, tester, &mut rng)?;
            all.better_first += part * f64::from(better_first) / f64::from(COMPARISONS);
        }
        let survey = random_survey(&world, TESTERS, &mut rng)?;
        let (random, best) = (Study::from_survey(&survey, &mut rng)?, study.best()?);
        let mut one_model = vec![0.5; world.settings()];
        Tuner::default().best(
            Trainer::default().fit(&survey, &mut rng)?.surface(),
            &mut one_model,
            &[],
        )?;
        for tester in 0..TESTERS {
            let own = study.best_for(tester)?;
            all.common += part * world.fun(tester, best.settings());
            all.personal += part * world.fun(tester, own.settings());
            all.random_common += part * world.fun(tester, &one_model);
            all.random_personal += part * world.fun(tester, random.best_for(tester)?.settings());
            all.regret += part * own.regret();
            let inside = own.ranges().iter().zip(world.ideal(tester));
            let inside = inside.filter(|(range, ideal)| range.contains(ideal)).count();
            all.covered += part * inside as f64 / world.settings() as f64;
        }
        all.camps += study.camps()?.len() as f64 / seeds as f64;
    }
    let [common, personal, random_common, random_personal, regret, covered, better_first] = [
        all.common,
        all.personal,
        all.random_common,
        all.random_personal,
        all.regret,
        all.covered,
        all.better_first,
    ]
    .map(|share| 100.0 * share);
    println!(
        "{kind:?}, {seeds} seeds: for all {common:.1} (random pairs {random_common:.1}), personal \
         {personal:.1} ({random_personal:.1}); regret {regret:.1}, covered {covered:.0}, better \
         game first {better_first:.0}, camps {:.2}",
        all.camps
    );
    assert!((42.0..58.0).contains(&better_first) && covered > 70.0);
    Ok(all)
}

fn assert_one_taste_is_found(kind: Kind, seeds: u64) -> Result<()> {
    let figures = measure(kind, seeds)?;
    assert!(figures.common >= 0.9 && figures.personal >= 0.9 && figures.camps <= 1.25);
    assert!(figures.common >= figures.random_common - 0.005);
    Ok(())
}

fn assert_camps_are_found(kind: Kind, seeds: u64, camps: f64) -> Result<()> {
    let figures = measure(kind, seeds)?;
    assert!(figures.personal >= 0.85 && (figures.camps - camps).abs() <= 0.25);
    Ok(())
}

#[test]
#[ignore = "a measurement"]
fn one_ideal_over_five_settings() -> Result<()> {
    assert_one_taste_is_found(Kind::FiveSettings, 8)?;
    assert_one_taste_is_found(Kind::Biased, 4)
}

#[test]
#[ignore = "a measurement"]
fn a_slanted_ridge_and_a_plain_slope() -> Result<()> {
    assert_one_taste_is_found(Kind::SlantedRidge, 6)?;
    assert_one_taste_is_found(Kind::Slope, 4)
}

#[test]
#[ignore = "a measurement"]
fn camps() -> Result<()> {
    assert_camps_are_found(Kind::TwoCamps, 8, 2.0)?;
    assert_camps_are_found(Kind::LateCamp, 4, 2.0)?;
    assert_camps_are_found(Kind::ThreeCamps, 4, 3.0)
}

#[test]
#[ignore = "a measurement"]
fn tastes_that_form_no_camps_are_still_personal() -> Result<()> {
    let figures = measure(Kind::Spectrum, 4)?;
    assert!(figures.personal > figures.common + 0.05);
    Ok(())
}

#[test]
#[ignore = "a measurement"]
fn a_study_of_a_hundred_times_the_pairs_still_places_newcomers() -> Result<()> {
    let mut rng = SeededRng::new(FIRST_SEED);
    let (world, veterans) = (World::new(Kind::TwoCamps, &mut rng), 100 * TESTERS);
    let mut study = Study::from_survey(&random_survey(&world, veterans, &mut rng)?, &mut rng)?;
    for tester in [veterans, veterans + 1] {
        sit(&mut study, &world, tester, &mut rng)?;
        let fun = world.fun(tester, study.best_for(tester)?.settings());
        println!("after {} pairs, a newcomer's fun is {:.1}", study.survey().len(), 100.0 * fun);
        assert!(fun > 0.9);
    }
    Ok(())
}
