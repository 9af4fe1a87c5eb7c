//! A school that playfit 0.1 saved after 6,000 answers, beside what that release said of it.

use playfit::selector::simulation::SimulatedLearner;
use playfit::{Coach, Estimate, Learner, SeededRng, Timestamp};
use serde::Deserialize;

use crate::fixtures::{Fixtures, Saved};

const DOMAINS: [&str; 3] = ["add", "times", "words"];

#[derive(Deserialize)]
struct School {
    coach: Coach,
    items: Vec<f64>,
    /// Without a guess, and with one of 1300 ± 250.
    newcomers: [f64; 2],
    learners: Vec<Pupil>,
}

#[derive(Deserialize)]
struct Pupil {
    learner: Learner,
    skill: [f64; 2],
    domains: [f64; 3],
    chances: Vec<f64>,
}

#[track_caller]
fn assert_near(ours: f64, theirs: f64, tolerance: f64) {
    assert!((ours - theirs).abs() < tolerance, "{ours} against {theirs}");
}

fn reloaded<T: Saved>(value: &T) -> T {
    postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap()
}

#[track_caller]
fn assert_rated_as_before(coach: &Coach, learner: &Learner, pupil: &Pupil) {
    let at = learner.last_played().unwrap();
    assert_near(coach.skill(learner, at).rating(), pupil.skill[0], 0.01);
    assert_near(coach.skill(learner, at).deviation(), pupil.skill[1], 0.01);
    for (domain, rating) in DOMAINS.into_iter().zip(pupil.domains) {
        assert_near(coach.skill_in(learner, domain, at).unwrap().rating(), rating, 0.01);
    }
}

pub fn list(fixtures: &mut Fixtures) {
    let School { mut coach, items, newcomers, learners } =
        serde_json::from_str(&fixtures.released_json("school")).unwrap();
    for (item, rating) in coach.items().zip(items) {
        assert_near(item.difficulty().rating(), rating, 0.01);
    }
    let starts =
        [coach.new_learner(), coach.new_learner_from(Estimate::new(1300.0, 250.0).unwrap())];
    for (learner, rating) in starts.iter().zip(newcomers) {
        assert_near(coach.skill(learner, Timestamp::ZERO).rating(), rating, 0.01);
    }
    // A chance draws on the learner's history with the item and in its domain.
    for pupil in &learners {
        assert_rated_as_before(&coach, &pupil.learner, pupil);
        for (item, &chance) in coach.bank().items().iter().zip(&pupil.chances) {
            let ours =
                coach.chance(&pupil.learner, item.id(), pupil.learner.last_played().unwrap());
            assert_near(ours.unwrap().get(), chance, 0.01);
        }
    }

    teach_a_far_weaker_class(&mut coach);
    let fresh = Coach::new(coach.bank().clone());
    let (coach, mut server) = (reloaded(&coach), fresh.clone());
    server.adopt(&reloaded(coach.calibration())).unwrap();
    for pupil in &learners {
        let mut learner = reloaded(&pupil.learner);
        assert_rated_as_before(&coach, &learner, pupil);
        assert_rated_as_before(&server, &learner, pupil);
        let unknown_class = fresh.skill(&learner, Timestamp::ZERO);
        assert!(
            unknown_class.deviation() > 300.0 && unknown_class.interval().contains(&pupil.skill[0])
        );
        coach.migrate(&mut learner);
        assert_rated_as_before(&fresh, &reloaded(&learner), pupil);
    }
}

fn teach_a_far_weaker_class(coach: &mut Coach) {
    let (mut rng, now) = (SeededRng::new(1), Timestamp::from_days(30_000));
    let truth: Vec<f64> = coach.items().map(|item| item.difficulty().rating()).collect();
    for _ in 0..300 {
        let (mut learner, mut bot) = (coach.new_learner(), SimulatedLearner::new(1100.0).unwrap());
        for _ in 0..10 {
            let turn = coach.next(&mut learner, now, &mut rng).unwrap();
            let answer = bot.answer(truth[turn.index()], &mut rng);
            coach.record(&mut learner, turn, answer, now).unwrap();
        }
    }
}
