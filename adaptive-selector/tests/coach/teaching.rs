//! The teacher's view. `tests/measure/teaching.rs` measures it on a whole school.

use playfit_adaptive_selector::{Mastery, PlacementTest, Reason};

use crate::*;

fn take(game: &mut Game, test: &PlacementTest) -> Vec<Turn> {
    let mut turns = Vec::new();
    while let Some(turn) =
        game.coach.next_in_test(&mut game.learner, test, game.now, &mut game.rng).unwrap()
    {
        let answer = bot(1900.0).answer(game.declared(&turn), &mut game.rng);
        game.record(&turn, answer);
        turns.push(turn);
    }
    turns
}

/// Checks that twenty takings of a test serve items with this chance. Answers move whole levels, which
/// can leave a gap in the bank, so a single turn is judged against the best item that is left.
fn assert_serves(start: &Game, test: &PlacementTest, wanted: f64) {
    let mut misses = Vec::new();
    for seed in 0..20 {
        let (mut game, mut left) =
            (start.clone().with_seed(seed), start.coach.bank().items().to_vec());
        while let Some(turn) =
            game.coach.next_in_test(&mut game.learner, test, game.now, &mut game.rng).unwrap()
        {
            let miss =
                |id| (game.coach.chance(&game.learner, id, game.now).unwrap().get() - wanted).abs();
            let least = left.iter().map(|item| miss(item.id())).fold(1.0, f64::min);
            // The search accepts a miss of 50 rating points and leans by up to 17: at most 0.096.
            assert!(miss(turn.item()) - least < 0.096, "{turn:?} against {least}");
            misses.push(miss(turn.item()));
            left.retain(|item| item.id() != turn.item());
            let answer = bot(1900.0).answer(game.declared(&turn), &mut game.rng);
            game.record(&turn, answer);
        }
    }
    let miss = mean(misses);
    assert!(miss < 0.025, "{miss} from {wanted}");
}

#[test]
fn a_test_serves_even_chances_and_ends_as_soon_as_it_is_sure() {
    let mut game = Game::new(ladder(300));
    let mut one_less = game.clone();
    let test = PlacementTest::new(120.0, 99).unwrap();
    assert_serves(&game, &test, 0.5);
    let turns = take(&mut game, &test);
    assert!(turns.iter().all(|turn| turn.reason() == Reason::MostTelling));
    assert_eq!(game.learner.progress().surplus(), 0.0);
    assert_eq!(
        take(&mut one_less, &PlacementTest::new(120.0, turns.len() - 1).unwrap()).len(),
        turns.len() - 1
    );
    assert!(game.skill().deviation() <= 120.0 && one_less.skill().deviation() > 120.0);
    assert!(PlacementTest::new(0.0, 10).is_err() && PlacementTest::new(100.0, 0).is_err());
}

#[test]
fn a_test_avoids_items_that_can_be_guessed_or_else_serves_easier_ones() {
    let (test, items) = (PlacementTest::new(1.0, 15).unwrap(), ladder(600).into_iter());
    let half = items
        .clone()
        .zip(0..)
        .map(|(item, n)| if n % 2 == 0 { item.with_choices(4) } else { item });
    assert!(take(&mut Game::new(half), &test).iter().all(|turn| turn.index() % 2 == 1));
    // Birnbaum's most telling chance at a floor of a quarter is (1 + √3) / 4.
    let mut game = Game::new(items.map(|item| item.with_choices(4)));
    assert_serves(&game, &test, 0.683);
    assert_eq!(take(&mut game, &test).len(), 15);
}

#[test]
fn a_test_of_domains_makes_sure_of_each_and_leaves_the_others_untried() {
    let items = ladder(900).into_iter().zip(["a", "b", "c"].iter().cycle());
    let mut game = Game::new(items.map(|(item, name)| item.with_domain(name)));
    take(&mut game, &PlacementTest::new(130.0, 99).unwrap().in_domains(["a", "c"]).unwrap());
    let reports = game.coach.domain_reports(&game.learner, game.now);
    let tried = reports.filter(|it| it.answers() > 0);
    let found: Vec<_> = tried.map(|it| (it.name(), it.skill().deviation() <= 130.0)).collect();
    assert_eq!(found, [("a", true), ("c", true)]);
}

#[test]
fn a_level_whose_cards_are_all_memorised_is_mastered() {
    let mut coach =
        Coach::new(Bank::from_levels((0..40).map(|n| (n.to_string(), n / 20))).unwrap());
    let (mut chances, now) = ([0.0; 2], Timestamp::ZERO);
    // Each learner misses every card of level 0 at first sight, and knows it from then on.
    for _ in 0..10 {
        let mut learner = coach.new_learner();
        for answer in 0..60 {
            coach.record_item(&mut learner, &(answer % 20).to_string(), answer >= 20, now).unwrap();
        }
        let chance = |level| coach.chance_of_mastery(&learner, &Mastery::of_level(level), now);
        chances = [0, 1].map(|level| chance(level).unwrap().get());
    }
    assert!(chances[0] > 0.9 && chances[1] < 0.1, "{chances:?}");
}

#[test]
fn a_domain_is_not_mastered_before_it_has_been_tried() {
    let sum = |n: i32| Item::new(n.to_string()).with_level(n % 5).with_domain((n / 50).to_string());
    let mut coach = Coach::new(Bank::new((0..100).map(sum)).unwrap());
    let (mut learner, standard) = (coach.new_learner(), Mastery::of_level(0).in_domain("1"));
    // They get all of the first domain right, and then go on to the second.
    let first_sure = (0..100).position(|n| {
        coach.record_item(&mut learner, &n.to_string(), true, Timestamp::ZERO).unwrap();
        coach.chance_of_mastery(&learner, &standard, Timestamp::ZERO).unwrap().get() >= 0.95
    });
    assert_eq!(first_sure, Some(59));
}

#[test]
fn mastery_is_the_normal_tail_beyond_the_needed_rating() {
    let game = Game::new(
        [1, 3].map(|level| Item::new(level.to_string()).with_level(level).with_deviation(0.001)),
    );
    // Four in five needs 400 log10(4) = 240.8 points. With the priors of form and of a lead on one item, the
    // damping is 1 / √(1 + π/8 × (100² + 70² + 60²) / 173.7²) = 0.8978. So a lead of 340.8 counts as 306.0,
    // which is 0.652 deviations to spare, or 0.452 after the margin.
    let learner =
        game.coach.new_learner_from(Estimate::new(1750.0 + 240.824 + 100.0, 100.0).unwrap());
    let chance = |mastery: Mastery| game.coach.chance_of_mastery(&learner, &mastery, game.now);
    for standard in [Mastery::of_level(3), Mastery::of_rating(1750.0).unwrap()] {
        assert!((chance(standard).unwrap().get() - 0.6742).abs() < 1e-3);
    }
    let even = Mastery::of_rating(2090.824).unwrap().with_success(0.5).unwrap();
    assert!((chance(even).unwrap().get() - 0.4207).abs() < 1e-3);
    assert!(chance(Mastery::of_level(2)).unwrap_err().to_string().contains("the level is 2"));
    assert!(chance(Mastery::of_level(3).in_domain("art")).unwrap_err().to_string().contains("art"));
}

#[test]
fn an_item_that_the_strong_fail_is_suspect_until_it_is_reset_and_a_hard_one_is_not() {
    let mut game = Game::new(["flipped", "hard"].map(|id| Item::new(id).with_rating(1500.0)));
    for _ in 0..100 {
        let skill = 1500.0 + 300.0 * game.rng.normal();
        let mut learner = game.coach.new_learner_from(Estimate::new(skill, 50.0).unwrap());
        let [usual, hard] = [1500.0, 1900.0].map(|it| bot(skill).answer(it, &mut game.rng).score());
        game.coach.record_item(&mut learner, "flipped", usual.get() == 0.0, game.now).unwrap();
        game.coach.record_item(&mut learner, "hard", hard, game.now).unwrap();
    }
    assert!(game.coach.items().map(|item| item.is_suspect()).eq([true, false]));
    game.coach.reset_item("flipped").unwrap();
    assert!(game.coach.items().all(|item| !item.is_suspect()));
}

#[test]
fn the_shown_score_outlasts_a_bad_sitting_and_gives_way_in_the_next() {
    let mut game = Game::new(ladder(300));
    game.practise(1800.0, 190);
    let shown = |game: &Game| game.coach.shown_score(&game.learner, game.now);
    let before = shown(&game);
    (0..40).for_each(|_| drop(game.play(Answer::wrong())));
    assert!((1450..1800).contains(&before) && shown(&game) == before, "{before}");
    game.now += DAY;
    let lowered = shown(&game);
    assert!(lowered < before && lowered == game.skill().rating() as u32);
    game.next();
    assert_eq!(shown(&game), lowered);
}

#[test]
fn each_test_counts_its_own_answers_across_sittings_for_a_month() {
    let items = ladder(300).into_iter().zip(["a", "b"].iter().cycle());
    let mut game = Game::new(items.map(|(item, name)| item.with_domain(name)));
    let [a, b] =
        ["a", "b"].map(|name| PlacementTest::new(1.0, 8).unwrap().in_domains([name]).unwrap());
    let lengths = [(&a, 0), (&b, 0), (&a, 1), (&a, 31)].map(|(test, days)| {
        game.now += days * DAY;
        take(&mut game, test).len()
    });
    assert_eq!(lengths, [8, 8, 0, 8]);
}
