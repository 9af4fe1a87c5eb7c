//! Declared difficulties that are wrong together: reversed, mistyped, on another range, or a whole batch.

use playfit_adaptive_selector::Reason;

use crate::*;

fn rating_of(coach: &Coach, id: &str) -> f64 {
    coach.item(id).unwrap().difficulty().rating()
}

/// The mean true chance of a class of ten in each of their daily sittings of 20.
fn daily_success(game: &mut Game, days: usize, difficulty: impl Fn(usize) -> f64) -> Vec<f64> {
    let mut class = vec![game.coach.new_learner(); 10];
    let day = |_| {
        mean(class.iter_mut().zip(0..).flat_map(|(learner, n)| {
            std::mem::swap(&mut game.learner, learner);
            let skill = 1275.0 + 50.0 * f64::from(n);
            let turns = game.sit(20, |turn| true_chance(skill, difficulty(turn.index())));
            std::mem::swap(&mut game.learner, learner);
            turns.into_iter().map(|(_, chance)| chance)
        }))
    };
    (0..days).map(day).collect()
}

#[test]
fn levels_in_the_wrong_order_are_turned_round_within_some_hundreds_of_answers() {
    for (levels, step) in [(10, 250.0), (29, 100.0)] {
        let start = Game::new(levelled(10 * levels, levels));
        let difficulty =
            |index: usize| 1500.0 - step * ((index / 10) as f64 - (levels - 1) as f64 / 2.0);
        let games = (0..6).map(|seed| {
            let mut game = start.afresh(seed);
            let success = daily_success(&mut game, 4, difficulty);
            let last = format!("item {}", 10 * levels - 1);
            assert!(rating_of(&game.coach, "item 0") > rating_of(&game.coach, &last));
            mean(success[2..].iter().copied())
        });
        let success = mean(games);
        assert!((success - 0.7).abs() < 0.05, "{success} with {levels} levels");
    }
}

#[test]
fn a_right_order_outlasts_players_beyond_its_ends_and_is_then_seldom_tested() {
    // One who never knows, one who guesses well, one who slips, and one who cheats.
    for success in [0.0, 0.3, 0.9, 1.0] {
        let mut game = Game::new(levelled(300, 10));
        let turns: Vec<_> = (0..20).flat_map(|_| game.sit(20, |_| success)).collect();
        assert!(rating_of(&game.coach, "item 0") + 1000.0 < rating_of(&game.coach, "item 299"));
        let tests =
            turns[200..].iter().filter(|(it, _)| it.reason() == Reason::Calibrating).count();
        assert!(tests <= 40, "{tests} of 200 at {success}");
    }
}

#[test]
fn a_mistyped_level_moves_no_other_and_starts_unrated() {
    let clean = Game::new(levelled(300, 10));
    for typo in [999, 55, -300, i32::MAX] {
        let game =
            Game::new(levelled(300, 10).into_iter().chain([Item::new("typo").with_level(typo)]));
        assert_eq!(game.difficulties()[..300], clean.difficulties());
        assert_eq!(game.afresh(1).skill(), clean.afresh(1).skill());
        assert!((rating_of(&game.coach, "typo") - 1500.0).abs() < 1e-6);
    }
    // A thin tail of real levels is no mistake.
    let tail = (2..=29).map(|level| Item::new(format!("level {level}")).with_level(level));
    let game = Game::new(levelled(1000, 1).into_iter().chain(tail));
    assert_eq!(rating_of(&game.coach, "level 29"), 2900.0);
}

#[test]
fn a_mistyped_rating_does_not_move_where_newcomers_start() {
    let typo = Game::new(ladder(30).into_iter().chain([Item::new("typo").with_rating(99_000.0)]));
    assert_eq!(typo.afresh(1).skill(), Game::new(ladder(30)).afresh(1).skill());
}

#[test]
fn a_level_means_the_same_to_a_larger_bank_that_adopts_a_calibration() {
    let mut old = Game::new(levelled(300, 10));
    daily_success(&mut old, 2, |index| 375.0 + 250.0 * (index / 30) as f64);
    let more = (1..=14).map(|level| Item::new(format!("new {level}")).with_level(level));
    let mut new = Coach::new(Bank::new(levelled(300, 10).into_iter().chain(more.clone())).unwrap());
    for _ in 0..2 {
        new.adopt(old.coach.calibration()).unwrap();
    }
    // The coach that is given the same items during play is the yardstick.
    old.coach.add_items(more).unwrap();
    for (ours, theirs) in new.items().zip(old.difficulties()) {
        assert!((ours.difficulty().rating() - theirs.rating()).abs() < 1.0, "{ours:?} {theirs}");
        assert!(
            (ours.difficulty().deviation() - theirs.deviation()).abs() < 1.0,
            "{ours:?} {theirs}"
        );
    }
    assert!((rating_of(&new, "new 10") - rating_of(&new, "item 299")).abs() < 100.0);
}

/// How far a settled learner's rating and a new batch's have moved, ten days after it was added with
/// this error.
fn after_a_batch(seed: u64, error: f64, add: fn(&mut Coach, Vec<Item>)) -> [f64; 2] {
    let truth = |index: usize| 500.0 + 2.0 * (index % 1000) as f64;
    let item = |n: usize, error: f64| Item::new(n.to_string()).with_rating(truth(n) + error);
    let mut game = Game::new((0..1000).map(|n| item(n, 0.0).with_deviation(30.0))).afresh(seed);
    let play = |game: &mut Game| {
        (0..10).for_each(|_| drop(game.sit(20, |turn| true_chance(1600.0, truth(turn.index())))));
        game.skill().rating()
    };
    let before = play(&mut game);
    add(&mut game.coach, (1000..2000).map(|n| item(n, error)).collect());
    let gain = play(&mut game) - before;
    [gain, rating_of(&game.coach, "1999") - truth(1999) - error]
}

#[test]
fn a_batch_that_is_declared_far_off_moves_and_the_learner_stays() {
    fn whole(coach: &Coach, items: Vec<Item>) -> Bank {
        Bank::new([coach.bank().items().to_vec(), items].concat()).unwrap()
    }
    let ways: [fn(&mut Coach, Vec<Item>); 4] = [
        |coach, items| coach.add_items(items).unwrap(),
        |coach, items| items.into_iter().for_each(|item| coach.add_items([item]).unwrap()),
        |coach, items| coach.set_bank(whole(coach, items)).unwrap(),
        |coach, items| {
            let old = std::mem::replace(coach, Coach::new(whole(coach, items)));
            coach.adopt(old.calibration()).unwrap();
        },
    ];
    for (add, error) in ways.into_iter().zip([700.0, -700.0, 700.0, 700.0]) {
        let runs: Vec<[f64; 2]> = (0..10).map(|seed| after_a_batch(seed, error, add)).collect();
        let [gain, moved] = [0, 1].map(|at| mean(runs.iter().map(|run| run[at])));
        println!(
            "a batch that is off by {error}: the learner gains {gain:.0}, and it moves {moved:.0}"
        );
        assert!(gain.abs() < 100.0 && (moved + error).abs() < 200.0, "{gain}, {moved}");
    }
}

#[test]
fn a_strong_player_alone_turns_round_a_wrong_order() {
    // Even the hardest item, which was declared the easiest, is an even chance for them.
    let successes = (0..48).map(|seed| {
        let mut game = Game::new(levelled(100, 25)).afresh(seed);
        let truth = |turn: &Turn| true_chance(2100.0, 2100.0 - 50.0 * (turn.index() / 4) as f64);
        let days: Vec<_> = (0..40).map(|_| game.sit(20, truth)).collect();
        mean(days[25..].iter().flatten().map(|&(_, chance)| chance))
    });
    let success = mean(successes);
    assert!((success - 0.7).abs() < 0.08, "{success}");
}

#[test]
fn a_bank_that_grows_as_it_is_played_teaches_as_much_as_a_whole_one() {
    let unrated = (0..60).map(|n| Item::new(n.to_string()));
    let rated = (0..10).map(|n| Item::new(n.to_string()).with_rating(1500.0));
    for items in [unrated.collect::<Vec<Item>>(), rated.collect()] {
        let [whole, grown] = [items.len(), 0].map(|first| {
            let mut coach = Coach::new(Bank::new(items[..first].to_vec()).unwrap());
            let (mut learner, now) = (coach.new_learner(), Timestamp::ZERO);
            let mut doubt = f64::NAN;
            for (number, item) in items.iter().enumerate() {
                if number >= first {
                    coach.add_items([item.clone()]).unwrap();
                }
                let feedback = coach.record_item(&mut learner, item.id(), number % 2 == 0, now);
                doubt = feedback.unwrap().skill().deviation();
            }
            doubt
        });
        assert!((grown - whole).abs() < 2.0, "{grown} and {whole}");
    }
}
