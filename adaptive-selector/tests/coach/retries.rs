//! Levels that are tried until they are won.

use playfit_adaptive_selector::{Layered, Pacing, Policy, Probability, Steering};

use crate::*;

/// The failures before a win, if each try makes the level `gain` points easier.
fn failures(skill: f64, difficulty: f64, gain: f64, rng: &mut SeededRng) -> u32 {
    let is_won =
        |&tries: &u32| rng.uniform() < true_chance(skill + gain * f64::from(tries), difficulty);
    (0..200).find(is_won).unwrap_or(200)
}

/// So many players win 80 levels each. Returns the coach, and the failures at each level of all but the first 20.
fn played<P: Policy>(policy: P, gain: f64, players: usize) -> (Coach<Layered, P>, Vec<u32>) {
    let mut coach = Coach::from_parts(Bank::new(ladder(300)).unwrap(), Layered::default(), policy);
    let (mut rng, mut all) = (SeededRng::new(1), Vec::new());
    let errors: Vec<f64> = (0..300).map(|_| 80.0 * rng.normal()).collect();
    for _ in 0..players {
        let (mut learner, skill) = (coach.new_learner(), 1500.0 + 200.0 * rng.normal());
        for _ in 0..80 {
            let turn = coach.next(&mut learner, Timestamp::ZERO, &mut rng).unwrap();
            let difficulty =
                coach.bank().items()[turn.index()].rating().unwrap() + errors[turn.index()];
            all.push(failures(skill, difficulty, gain, &mut rng));
            coach
                .record(
                    &mut learner,
                    turn,
                    Answer::right().after_failures(all[all.len() - 1]),
                    Timestamp::ZERO,
                )
                .unwrap();
        }
    }
    (coach, all.split_off(20 * 80))
}

#[test]
fn recording_only_the_final_win_holds_first_tries_at_the_target() {
    let (_, failures) = played(Steering::default(), 60.0, 60);
    let first_tries = mean(failures.iter().map(|&failures| f64::from(failures == 0)));
    assert!((first_tries - 0.7).abs() < 0.02, "{first_tries}");
}

#[test]
fn the_gain_from_retrying_is_learnt_and_a_target_on_tries_is_held() {
    let learnt = [0.0, 150.0].map(|gain| {
        let (coach, failures) = played(Pacing::in_tries([2.5]).unwrap(), gain, 60);
        let tries = mean(failures.iter().map(|&failures| f64::from(failures + 1)));
        assert!((tries / 2.5 - 1.0).abs() < 0.1, "{tries} tries with a gain of {gain}");
        coach.retry_gain(Probability::saturating(0.3)).rating()
    });
    assert!((learnt[1] - learnt[0] - 150.0).abs() < 100.0, "{learnt:?}");
}

#[test]
fn a_curve_advances_by_level_and_each_step_holds() {
    let curve = [1.25, 1.25, 4.0, 1.1];
    let tries = |pacing: Result<Pacing, _>, gain| {
        let (_, failures) = played(pacing.unwrap(), gain, 400);
        [0, 1, 2, 3]
            .map(|step| mean(failures.iter().skip(step).step_by(4).map(|&it| f64::from(it + 1))))
    };
    for gain in [0.0, 30.0, 100.0] {
        let met = tries(Pacing::in_tries(curve), gain);
        let on_first_tries = tries(Pacing::new(curve.map(f64::recip)), gain);
        println!("a gain of {gain}: {met:.2?}, against {on_first_tries:.2?}");
        assert!(met.iter().zip(curve).all(|(met, wanted)| (met / wanted - 1.0).abs() < 0.15));
        assert!((met[2] - curve[2]).abs() < (on_first_tries[2] - curve[2]).abs());
    }
}

#[test]
fn before_any_retry_tries_are_geometric() {
    let coach = Coach::new(Bank::default());
    for chance in [0.2, 0.5, 0.9] {
        assert!(
            (coach.expected_tries(Probability::saturating(chance)) * chance - 1.0).abs() < 1e-3
        );
    }
}

#[test]
fn a_level_counts_as_its_first_try_however_it_ends() {
    let skill_after = |answer: Answer| Game::new(ladder(30)).play(answer).1.skill();
    let slow = Answer::right().after(Duration::from_secs(900));
    for last_try in [slow, Answer::wrong(), Answer::skipped(), Answer::timed_out()] {
        for failures in [1, 4, u32::MAX] {
            assert_eq!(
                skill_after(last_try.after_failures(failures)),
                skill_after(Answer::wrong())
            );
        }
    }
    assert_eq!(Answer::right().after_failures(0), Answer::right());
}
