use playfit_adaptive_selector::{Bands, FixedChance, Policy, Progress, Score, Steering};

use crate::*;

fn after(policy: &impl Policy, right: u32, wrong: u32) -> f64 {
    let mut progress = Progress::default();
    for answer in 0..right + wrong {
        progress.record(Score::from(answer < right), policy.aim(&progress), policy);
    }
    policy.aim(&progress).get()
}

#[test]
fn bands_change_where_the_thesis_says() {
    let aims = [(69, 31), (7, 3), (8, 2), (81, 19)]
        .map(|(right, wrong)| after(&Bands::thesis(), right, wrong));
    assert_eq!(aims, [0.7, 0.5, 0.5, 0.3]);
}

#[test]
fn steering_is_bounded_and_a_fixed_chance_is_fixed() {
    let steering = Steering::default();
    assert!((after(&steering, 1000, 0) - 0.55).abs() < 1e-12);
    assert!((after(&steering, 0, 1000) - 0.85).abs() < 1e-12);
    assert_eq!(after(&FixedChance::new(0.6).unwrap(), 9, 0), 0.6);
    assert_eq!(
        Steering::new(70.0).unwrap_err().to_string(),
        "target is 70, but must be from 0.01 to 0.99"
    );
}

#[test]
fn a_learners_own_rate_converges_on_any_target() {
    for target in [0.3, 0.55, 0.7, 0.9] {
        let miss = |seed| {
            let mut game = Game { rng: SeededRng::new(seed), ..Game::new(ladder(600)) };
            game.coach.set_target(target).unwrap();
            let scores = (0..1500).map(|_| game.play_as(&mut bot(1700.0)).0.score().get());
            (scores.sum::<f64>() / 1500.0 - target).abs()
        };
        let mean_miss = (1..=5).map(miss).sum::<f64>() / 5.0;
        assert!(mean_miss < 0.015, "{mean_miss} at {target}");
    }
}

#[test]
fn the_index_finds_nearly_what_asking_about_every_item_finds() {
    let mut game = Game::new(ladder(2000).into_iter().zip(0..).map(|(item, n)| match n % 3 {
        0 => item.with_choices(4),
        1 => item.with_domain("a"),
        _ => item,
    }));
    let (mut compared, mut total_excess) = (0, 0.0);
    for child in 0..40 {
        game.learner = game.coach.new_learner();
        let mut met = Vec::new();
        // These children find many items far from its rating, so shelves and items move a lot.
        for _ in 0..25 {
            let turn = game.next();
            let miss = |chance: f64| (chance - turn.aim().get()).abs();
            if game.learner.answers().is_multiple_of(8) {
                // An item that the child has met may be nearer, and is rightly passed over.
                let unseen =
                    game.coach.bank().items().iter().zip(0..).filter(|(_, n)| !met.contains(n));
                let chances =
                    unseen.map(|(item, _)| game.coach.chance(&game.learner, item.id(), game.now));
                let least = chances.map(|chance| miss(chance.unwrap().get())).fold(1.0, f64::min);
                // The search accepts a miss of 50 rating points and leans by up to 17: at most 0.096.
                let excess = miss(turn.chance().get()) - least;
                let near_enough = excess < 0.096;
                total_excess += excess;
                assert!(near_enough || least > 0.1, "{turn:?} against {least}");
                compared += u32::from(least <= 0.1);
            }
            assert_eq!(game.coach.chance(&game.learner, turn.item(), game.now), Ok(turn.chance()));
            let truth = game.declared(&turn) + 400.0 * (game.declared(&turn) / 60.0).sin();
            let answer = bot(900.0 + 30.0 * f64::from(child)).answer(truth, &mut game.rng);
            game.record(&turn, answer);
            met.push(turn.index());
        }
    }
    assert!(total_excess / 160.0 < 0.03, "{total_excess} over 160 turns");
    assert!(compared > 100, "only {compared} of 160 turns had a suitable item");
}
