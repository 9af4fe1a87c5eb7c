//! Worksheets, per-call targets, and items from earlier sittings.

use std::collections::BTreeSet;

use playfit_adaptive_selector::{Error, Reason, Repeats, Request};

use crate::*;

fn worksheet(game: &mut Game, count: usize) -> Vec<Turn> {
    let request = Request::default();
    game.coach.worksheet(&mut game.learner, count, &request, game.now, &mut game.rng).unwrap()
}

fn distinct(turns: &[Turn]) -> usize {
    turns.iter().map(Turn::item).collect::<BTreeSet<_>>().len()
}

#[test]
fn late_answers_count_once_each_and_cancel_no_other_turn() {
    let mut game = Game::new(ladder(300));
    let mut turns = worksheet(&mut game, 10);
    game.now += DAY;
    turns.extend(worksheet(&mut game, 10));
    let pending = game.next();
    assert_eq!(distinct(&[&turns[..], std::slice::from_ref(&pending)].concat()), 21);
    while !turns.is_empty() {
        let turn = turns.remove(game.rng.index(turns.len()));
        game.now += DAY;
        game.record(&turn, Answer::right());
        let before = game.state();
        assert_eq!(
            game.coach.record(&mut game.learner, turn, true, game.now),
            Err(Error::StaleTurn)
        );
        assert_eq!(game.state(), before);
        assert!(game.learner.open_turns().eq(turns.iter().chain([&pending])));
    }
    assert_eq!(game.coach.items().map(|item| item.answers()).sum::<u32>(), 20);
}

#[test]
fn an_answer_by_item_closes_its_turn_and_a_withdrawn_turn_is_stale() {
    let mut game = Game::new(ladder(300));
    let (sheet, pending) = (worksheet(&mut game, 3), game.next());
    game.coach.record_item(&mut game.learner, sheet[1].item(), true, game.now).unwrap();
    game.learner.withdraw(&sheet[0]).unwrap();
    assert!(game.learner.open_turns().eq([&sheet[2], &pending]));
    assert_eq!(game.learner.withdraw(&sheet[1]), Err(Error::StaleTurn));
    game.learner.begin_sitting();
    assert!(game.learner.open_turns().eq([&sheet[2]]));
}

#[test]
fn a_worksheet_longer_than_the_bank_says_what_it_repeats() {
    let sheet = worksheet(&mut Game::new(ladder(6)), 8);
    assert_eq!(distinct(&sheet[..6]), 6);
    let repeated: Vec<_> = sheet.iter().map(|turn| turn.reason() == Reason::Repeated).collect();
    assert_eq!(repeated, [false, false, false, false, false, false, true, true]);
}

#[test]
fn lost_worksheets_lapse_and_release_their_items() {
    let mut game = Game::new(ladder(300));
    let first = worksheet(&mut game, 256);
    let is_on_first = |turn: &Turn| first.iter().any(|open| open.item() == turn.item());
    let pending = game.next();
    assert_eq!(pending.reason() == Reason::Repeated, is_on_first(&pending));
    game.now += 31 * DAY;
    let later = worksheet(&mut game, 2);
    assert!(later.iter().all(|turn| is_on_first(turn) && turn.reason() == Reason::NearestToAim));
    assert_eq!(game.learner.open_turns().next(), Some(&first[2]));
    for count in [0, 257] {
        let (Game { coach, learner, now, rng }, request) = (&mut game, Request::default());
        assert!(coach.worksheet(learner, count, &request, *now, rng).is_err());
    }
}

#[test]
fn a_worksheet_corrects_a_lucky_spell_once_and_not_with_every_item() {
    let last_aim = mean((0..10).map(|seed| {
        let mut game = Game::new(ladder(3000)).with_seed(seed);
        // These answers keep the surplus near zero, so that the spell is the only luck.
        for _ in 0..60 {
            let is_right = game.learner.progress().surplus() < 0.2;
            game.play(is_right.into());
        }
        for _ in 0..20 {
            if game.learner.progress().surplus() < 2.0 {
                game.play(Answer::right());
            }
        }
        let aims: Vec<_> = worksheet(&mut game, 60).iter().map(|turn| turn.aim().get()).collect();
        assert!(aims[0] < 0.62, "{aims:?}");
        aims[59]
    }));
    assert!((last_aim - 0.7).abs() < 0.025, "{last_aim}");
}

#[test]
fn each_of_two_alternating_targets_is_held() {
    let (start, mut successes) = (Game::new(ladder(3000)), [0.0; 2]);
    let requests = [0.5, 0.9].map(|target| Request::default().with_target(target).unwrap());
    for seed in 0..8 {
        let mut game = start.clone().with_seed(seed);
        for number in 0..1000 {
            let Game { coach, learner, now, rng } = &mut game;
            let turn = coach.next_with(learner, &requests[number % 2], *now, rng).unwrap();
            assert_eq!(coach.next_with(learner, &requests[number % 2], *now, rng).unwrap(), turn);
            successes[number % 2] += true_chance(1700.0, game.declared(&turn)) / 4000.0;
            let answer = bot(1700.0).answer(game.declared(&turn), &mut game.rng);
            game.record(&turn, answer);
            game.learner.begin_sitting();
        }
    }
    assert!(
        (successes[0] - 0.5).abs() < 0.04 && (successes[1] - 0.9).abs() < 0.03,
        "{successes:?}"
    );
}

/// Twenty a day for twenty days.
fn twenty_days(items: usize, repeats: Repeats, seed: u64) -> Vec<Turn> {
    let mut game = Game::new(ladder(items)).with_seed(seed);
    game.coach.set_repeats(repeats).unwrap();
    let mut turns = Vec::new();
    for number in 0..400 {
        game.now += if number % 20 == 0 { DAY } else { Duration::ZERO };
        turns.push(game.next());
        game.play_as(&mut bot(1500.0));
    }
    turns
}

#[test]
fn unseen_items_come_first_in_a_large_bank() {
    assert_eq!(distinct(&twenty_days(30_000, Repeats::UnseenFirst, 1)), 400);
}

#[test]
fn seen_items_come_again_rather_than_unsuitable_ones() {
    let chance = mean((0..8).map(|seed| {
        let turns = twenty_days(300, Repeats::UnseenFirst, seed);
        let repeated = turns.iter().filter(|turn| turn.reason() == Reason::Repeated).count();
        assert_eq!(repeated, 400 - distinct(&turns));
        mean(turns[200..].iter().map(|turn| turn.chance().get()))
    }));
    let [ours, usual] = [Repeats::UnseenFirst, Repeats::NextSitting]
        .map(|repeats| mean((0..8).map(|seed| distinct(&twenty_days(300, repeats, seed)) as f64)));
    assert!(ours > usual, "{ours} items against {usual}");
    assert!((chance - 0.7).abs() < 0.05, "{chance}");
}

#[test]
fn lost_worksheets_put_no_item_on_the_next_twice() {
    for repeats in
        [Repeats::WhenNeeded, Repeats::NextSitting, Repeats::UnseenFirst, Repeats::Review]
    {
        let mut game = Game::new(ladder(20));
        game.coach.set_repeats(repeats).unwrap();
        for _ in 0..4 {
            assert_eq!(distinct(&worksheet(&mut game, 10)), 10, "{repeats:?}");
            game.now += 7 * DAY;
        }
    }
}
