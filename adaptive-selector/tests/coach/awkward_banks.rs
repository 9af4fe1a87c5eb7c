//! The rule of choice, on the kinds of bank that apps have. Bounds on a rate allow about four standard errors.

use std::collections::BTreeSet;

use playfit_adaptive_selector::{Reason, Repeats, Request, Shortfall};

use crate::*;

/// The skills of a class, evenly from 1250 to 1850.
fn class(learners: u32) -> impl Iterator<Item = (u64, f64)> {
    (0..learners).map(move |n| (n.into(), 1250.0 + 600.0 * f64::from(n) / f64::from(learners - 1)))
}

/// Levels 250 points apart, as a bank of ten spreads them.
fn of_level(item: &Item) -> f64 {
    125.0 + 250.0 * f64::from(item.level().unwrap())
}

fn distinct<'a>(turns: impl IntoIterator<Item = &'a (Turn, f64)>) -> usize {
    turns.into_iter().map(|(turn, _)| turn.index()).collect::<BTreeSet<_>>().len()
}

#[test]
fn one_sitting_on_a_small_bank_holds_the_target() {
    for (items, target) in [(10, 0.7), (20, 0.7), (20, 0.5), (40, 0.85)] {
        let bank: Vec<Item> = ladder(items).into_iter().map(|it| it.with_deviation(30.0)).collect();
        let mut start = Game::new(bank.clone());
        start.coach.set_target(target).unwrap();
        let sittings = class(100).map(|(seed, skill)| {
            start.afresh(seed).sit(20, |it| true_chance(skill, bank[it.index()].rating().unwrap()))
        });
        let turns: Vec<_> = sittings.collect();
        let success = mean(turns.iter().flatten().map(|&(_, chance)| chance));
        assert!((success - target).abs() < 0.05, "{items} items: {success} for {target}");
        let mut pairs = turns.iter().flat_map(|sitting| sitting.windows(2));
        assert!(pairs.all(|pair| pair[0].0.item() != pair[1].0.item()));
    }
}

#[test]
fn a_suitable_item_comes_again_before_a_hopeless_one() {
    let rating = |n: usize| if n < 3 { 1350.0 } else { 2700.0 };
    let bank =
        (0..100).map(|n| Item::new(n.to_string()).with_rating(rating(n)).with_deviation(30.0));
    let mut game = Game::new(bank);
    game.learner = game.coach.new_learner_from(Estimate::new(1500.0, 30.0).unwrap());
    for number in 0..60 {
        let is_right = ![2, 5, 8].contains(&(number % 10));
        let (turn, _) = game.play(is_right.into());
        assert!(turn.index() < 3 && turn.shortfall().is_none(), "{turn:?}");
    }
}

#[test]
fn kinds_of_question_that_are_not_marked_as_templates_hold_the_target() {
    let start = Game::new(levelled(15, 15));
    let successes = class(20).map(|(seed, skill)| {
        let truth = |turn: &Turn| true_chance(skill, 100.0 + 200.0 * turn.index() as f64);
        let mut game = start.afresh(seed);
        mean((0..10).flat_map(|_| game.sit(20, truth)).map(|(_, chance)| chance))
    });
    let success = mean(successes);
    assert!((success - 0.7).abs() < 0.04, "{success}");
}

#[test]
fn a_clock_with_no_long_pause_does_not_use_up_the_bank() {
    let bank = levelled(300, 10);
    for seconds_a_turn in [0, 5, 50 * 60] {
        let successes = class(20).map(|(seed, skill)| {
            let Game { mut coach, mut learner, mut rng, .. } = Game::new(bank.clone()).afresh(seed);
            let chances = (0..300).map(|number| {
                let now = Timestamp::from_secs(number * seconds_a_turn);
                let turn = coach.next(&mut learner, now, &mut rng).unwrap();
                let chance = true_chance(skill, of_level(&bank[turn.index()]));
                coach.record(&mut learner, turn, rng.uniform() < chance, now).unwrap();
                chance
            });
            mean(chances.collect::<Vec<_>>().split_off(140))
        });
        let success = mean(successes);
        assert!((success - 0.7).abs() < 0.04, "{success} at {seconds_a_turn} s a turn");
    }
}

#[test]
fn a_deck_of_words_that_are_known_once_met_goes_on_teaching() {
    let unrated = |count: usize| (0..count).map(|n| Item::new(n.to_string())).collect::<Vec<_>>();
    for deck in [unrated(200), unrated(3000), levelled(300, 10)] {
        let (mut game, mut met) = (Game::new(deck), BTreeSet::new());
        let days: Vec<_> =
            (0..30).map(|_| game.sit(20, |it| f64::from(!met.insert(it.index())))).collect();
        for ten_days in days.chunks(10) {
            let new_words = ten_days.iter().flatten().filter(|(_, chance)| *chance == 0.0).count();
            assert!((52..=72).contains(&new_words), "{new_words} of 200");
        }
        let late = days[10..].iter().flatten();
        let shortfalls = late.filter(|(turn, _)| turn.shortfall().is_some()).count();
        assert!(shortfalls <= 4, "{shortfalls} of 400");
    }
}

#[test]
fn a_bank_of_too_easy_and_too_hard_items_is_mixed_with_no_shortfall() {
    let rating = |n: usize| if n < 50 { 600.0 } else { 2500.0 };
    for target in [0.5, 0.7, 0.9] {
        let mut game = Game::new((0..100).map(|n| Item::new(n.to_string()).with_rating(rating(n))));
        game.coach.set_target(target).unwrap();
        let turns = game.sit(100, |turn| f64::from(turn.index() < 50));
        let success = mean(turns.iter().map(|&(_, chance)| chance));
        assert!((success - target).abs() <= 0.03, "{success} for {target}");
        assert!(turns.iter().all(|(turn, _)| turn.shortfall().is_none()));
    }
}

#[test]
fn a_shortfall_is_reported_only_when_no_item_is_near_or_beyond_the_aim() {
    let tagged =
        levelled(300, 10).into_iter().zip(0..).map(|(it, n)| it.with_domain((n / 3).to_string()));
    let mut reported = 0;
    for bank in [levelled(300, 10), tagged.collect(), levelled(20, 5)] {
        for (seed, skill) in (0..).zip([-200.0, 300.0, 700.0, 1500.0, 2500.0, 2900.0, 3400.0]) {
            let mut game = Game::new(bank.clone()).afresh(seed);
            for _ in 0..60 {
                let turn = game.next();
                let chance = |item: &Item| game.coach.chance(&game.learner, item.id(), game.now);
                let mut misses = bank.iter().map(|it| chance(it).unwrap().get() - turn.aim().get());
                // The other way to fall short, with too few suitable items, needs some on the far side.
                let suitable = match turn.shortfall() {
                    Some(Shortfall::NothingEasier) => misses.filter(|&miss| miss > -0.05).count(),
                    Some(_) => misses.by_ref().filter(|&miss| miss < 0.05).count(),
                    None => 0,
                };
                assert!(suitable <= 3, "{suitable} items suit, but {turn:?}");
                reported += u32::from(turn.shortfall().is_some());
                let answer = bot(skill).answer(of_level(&bank[turn.index()]), &mut game.rng);
                game.record(&turn, answer);
            }
        }
    }
    assert!(reported > 200, "{reported}");
}

#[test]
fn a_large_bank_seldom_repeats() {
    for (items, levels) in [(3000, 10), (1500, 10), (30_000, 10)] {
        let (bank, start) = (levelled(items, levels), Game::new(levelled(items, levels)));
        let truth = |turn: &Turn| true_chance(1550.0, of_level(&bank[turn.index()]));
        let repeats = mean((0..12).map(|seed| {
            let mut game = start.clone().with_seed(seed);
            let turns: Vec<_> = (0..10).flat_map(|_| game.sit(20, truth)).collect();
            (200 - distinct(&turns)) as f64
        }));
        assert!(repeats < 20.0, "{repeats} repeats in {items} items");
    }
}

#[test]
fn unseen_items_win_among_equals() {
    let bank = (0..100).map(|n| Item::new(n.to_string()).with_rating(1350.0).with_deviation(10.0));
    let mut game = Game::new(bank);
    game.learner = game.coach.new_learner_from(Estimate::new(1500.0, 30.0).unwrap());
    let mut number = 0;
    let mut seven_in_ten = |_: &Turn| {
        number += 1;
        f64::from(![2, 5, 8].contains(&(number % 10)))
    };
    let turns: Vec<_> = (0..5).flat_map(|_| game.sit(20, &mut seven_in_ten)).collect();
    assert!(distinct(&turns) >= 95, "{}", distinct(&turns));
}

#[test]
fn a_new_bank_is_served_as_to_a_fresh_learner() {
    for repeats in [Repeats::WhenNeeded, Repeats::NextSitting] {
        let mut game = Game::new(ladder(100));
        game.coach.set_repeats(repeats).unwrap();
        (0..30).for_each(|n| drop(game.play((n % 10 < 7).into())));
        let rating = game.skill().rating() - 150.0;
        let items = (0..20).map(|n| Item::new(format!("new {n}")).with_rating(rating));
        game.coach.set_bank(Bank::new(items).unwrap()).unwrap();
        let turns: Vec<_> = (0..20).map(|n| (game.play((n % 3 > 0).into()).0, 0.0)).collect();
        let repeated = turns.iter().filter(|(turn, _)| turn.reason() == Reason::Repeated).count();
        assert_eq!(repeated, 20 - distinct(&turns));
        assert!(repeated <= if repeats == Repeats::NextSitting { 0 } else { 6 }, "{repeated}");
    }
}

#[test]
fn each_requested_domain_gets_its_share_and_says_if_it_is_too_hard() {
    // Fractions are levels 5 to 9, and there are fewer of them.
    let add = levelled(100, 5).into_iter().map(|item| item.with_domain("add"));
    let fractions =
        (0..20).map(|n| Item::new(format!("frac {n}")).with_level(5 + n / 4).with_domain("frac"));
    let mut game = Game::new(add.chain(fractions));
    game.learner = game.coach.new_learner_from(Estimate::new(1000.0, 50.0).unwrap());
    let both = Request::default().in_domains(["add", "frac"]).unwrap();
    let Game { coach, learner, now, rng } = &mut game;
    let sheet = coach.worksheet(learner, 20, &both, *now, rng).unwrap();
    let (fractions, sums): (Vec<&Turn>, Vec<&Turn>) =
        sheet.iter().partition(|it| it.index() >= 100);
    assert_eq!((fractions.len(), sums.len()), (10, 10));
    assert!(fractions.iter().all(|turn| turn.shortfall() == Some(Shortfall::NothingEasier)));
    assert!(sums.iter().all(|turn| turn.shortfall().is_none()));
}

#[test]
fn requests_that_alternate_each_keep_their_own_turns() {
    let names = ["a", "b", "c", "d", "e"];
    let items = ladder(500).into_iter().zip(names.iter().cycle());
    let mut game = Game::new(items.map(|(item, name)| item.with_domain(name)));
    let requests = [&names[..2], &names[2..]].map(|it| Request::default().in_domains(it).unwrap());
    let mut counts = [0; 5];
    for request in requests.iter().cycle().take(60) {
        let turn =
            game.coach.next_with(&mut game.learner, request, game.now, &mut game.rng).unwrap();
        counts[turn.index() % 5] += 1;
        let answer = bot(1500.0).answer(game.declared(&turn), &mut game.rng);
        game.record(&turn, answer);
    }
    assert_eq!(counts, [15, 15, 10, 10, 10]);
}

/// The filter is asked about each item that a search weighs, so it counts the work.
#[test]
fn a_search_weighs_few_items_however_many_sets_of_domains_there_are() {
    let mut rng = SeededRng::new(3);
    let tagged = ladder(30_000).into_iter().map(|item| {
        item.with_domains([0, 33, 66].map(|first| (first + rng.index(33)).to_string()))
    });
    let mut game = Game::new(tagged.collect::<Vec<_>>());
    for (skill, usual) in [(1500.0, 30), (6000.0, 600)] {
        game.learner = game.coach.new_learner_from(Estimate::new(skill, 100.0).unwrap());
        let mut weighed = 0;
        for _ in 0..100 {
            let count = |_: &Item| {
                weighed += 1;
                true
            };
            let turn =
                game.coach.next_where(&mut game.learner, game.now, count, &mut game.rng).unwrap();
            let answer = bot(skill).answer(game.declared(&turn), &mut game.rng);
            game.record(&turn, answer);
        }
        assert!(weighed < 100 * usual, "{weighed} items in 100 turns at {skill}");
    }
}

#[test]
fn two_items_that_hold_the_target_between_them_are_no_shortfall() {
    let item = |rating: f64| Item::new(rating.to_string()).with_rating(rating).with_deviation(10.0);
    let mut game = Game::new([item(900.0), item(1550.0)]);
    game.learner = game.coach.new_learner_from(Estimate::new(1500.0, 10.0).unwrap());
    let mut hard_turns = 0;
    let turns = game.sit(50, |turn| {
        hard_turns += turn.index();
        f64::from(turn.index() == 0 || [1, 3].contains(&(hard_turns % 5)))
    });
    assert!(turns.iter().all(|(turn, _)| turn.shortfall().is_none()));
}
