use allocation_counter::measure;

use crate::*;

#[test]
fn a_warm_turn_allocates_nothing() {
    let mut game = Game::new(ladder(310));
    for item in ladder(310) {
        game.coach.record_item(&mut game.learner, item.id(), true, game.now).unwrap();
    }
    game.learner.begin_sitting();
    let counted = measure(|| game.practise(1500.0, 3000));
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_hundred_thousand_answers_leave_a_finite_learner_of_bounded_size() {
    let items =
        ladder(6000).into_iter().zip(0..).map(|(item, n)| item.with_domain((n % 300).to_string()));
    let mut game = Game::new(items);
    let sizes = [20_000, 80_000].map(|answers| {
        for _ in 0..answers {
            let index = game.rng.index(6000);
            let item = game.coach.bank().items()[index].clone();
            let answer = bot(1500.0).answer(item.rating().unwrap(), &mut game.rng);
            game.coach.record_item(&mut game.learner, item.id(), answer, game.now).unwrap();
        }
        measure(|| drop(game.learner.clone())).bytes_max
    });
    assert!(sizes[1] < 260_000, "{sizes:?}");
    assert!((game.skill().rating() - 1500.0).abs() < 100.0, "{}", game.skill());
}

/// The sizes that the docs state. Run with `--nocapture` to see them.
#[test]
fn items_and_learners_are_small() {
    let per_item = measure(|| std::mem::forget(Game::new(ladder(50_000)))).bytes_current / 50_000;
    let mut game = Game::new(ladder(310));
    game.practise(1500.0, 30);
    let heap = measure(|| std::mem::forget(game.learner.clone())).bytes_current;
    let per_learner = heap + size_of::<Learner>() as i64;
    println!("{per_item} bytes per item, id included; {per_learner} per learner after 30 answers");
    assert!(per_item < 300 && per_learner < 3900);
}
