//! Situations that break other selectors.

use std::collections::HashSet;

use playfit_adaptive_selector::{Adaptation, Error, Reason, Repeats, Shortfall};

use crate::*;

fn flat(prefix: &str, count: usize, rating: f64) -> Vec<Item> {
    (0..count).map(|n| Item::new(format!("{prefix} {n}")).with_rating(rating)).collect()
}

#[test]
fn a_learner_below_every_item_falls_and_is_told_so() {
    let mut game = Game::new(flat("hard", 30, 2200.0));
    for _ in 0..15 {
        let before = game.skill().rating();
        let (turn, feedback) = game.play(Answer::wrong());
        assert_eq!(turn.shortfall(), Some(Shortfall::NothingEasier));
        assert!(feedback.skill().rating() < before);
    }
}

#[test]
fn an_outgrown_bank_serves_its_hardest_and_does_not_wind_up() {
    let mut game = Game::new([flat("easy", 40, 800.0), flat("hardest", 40, 1500.0)].concat());
    game.learner = game.coach.new_learner_from(Estimate::new(2500.0, 100.0).unwrap());
    for answers in 0..300 {
        if answers % 30 == 0 {
            game.learner.begin_sitting();
        }
        let (turn, _) = game.play(Answer::right());
        assert!(turn.item().starts_with("hardest") || turn.reason() == Reason::Calibrating);
        assert_eq!(turn.shortfall(), Some(Shortfall::NothingHarder));
    }
    game.coach.add_items(ladder(300)).unwrap();
    let turn = game.next();
    assert_eq!(turn.shortfall(), None);
    assert!((turn.aim().get() - 0.7).abs() < 0.03, "aim {}", turn.aim());
}

#[test]
fn items_with_no_difficulty_are_calibrated() {
    let mut game = Game::new((0..40).map(|n| Item::new(n.to_string())));
    let truth = |index: usize| if index < 20 { 1200.0 } else { 1700.0 };
    for child in 0..60 {
        game.learner = game.coach.new_learner();
        let mut bot = bot(1400.0 + 8.0 * f64::from(child));
        for _ in 0..15 {
            let turn = game.next();
            let answer = bot.answer(truth(turn.index()), &mut game.rng);
            game.record(&turn, answer);
        }
    }
    let ratings: Vec<f64> = game.difficulties().iter().map(Estimate::rating).collect();
    let lead = (ratings[20..].iter().sum::<f64>() - ratings[..20].iter().sum::<f64>()) / 20.0;
    assert!((300.0..650.0).contains(&lead), "the true lead is 500, and {lead} was found");
    assert!(game.coach.items().all(|item| item.answers() >= 3));
}

#[test]
fn unrated_items_added_far_from_the_learners_still_get_answers() {
    let mut game = Game::new(ladder(300));
    game.coach.add_items((0..5).map(|n| Item::new(format!("new {n}")))).unwrap();
    game.learner = game.coach.new_learner_from(Estimate::new(2600.0, 80.0).unwrap());
    let mut explored = 0;
    for _ in 0..20 {
        game.learner.begin_sitting();
        for _ in 0..20 {
            let turn = game.next();
            // A test of the order of the levels has the same reason, but serves a rated item.
            explored += u32::from(turn.reason() == Reason::Calibrating && turn.index() >= 300);
            let right = game.rng.happens(turn.chance());
            game.record(&turn, right.into());
        }
    }
    assert!((5..=40).contains(&explored), "{explored} of 400 turns explored");
    assert!(game.coach.items().skip(300).all(|item| item.answers() > 0));
}

#[test]
fn a_bank_of_one_item_repeats_it() {
    let mut game = Game::new([Item::new("only")]);
    let reasons = [(); 3].map(|()| game.play(Answer::right()).0.reason());
    assert_eq!(reasons[1..], [Reason::Repeated; 2]);
}

#[test]
fn nothing_to_serve_is_an_error_that_changes_nothing() {
    let mut retired = Game::new([Item::new("gone")]);
    retired.coach.retire("gone").unwrap();
    for (mut game, allowed) in
        [(Game::new([]), true), (retired, true), (Game::new(ladder(9)), false)]
    {
        let before = game.state();
        let refusal =
            game.coach.next_where(&mut game.learner, game.now, |_| allowed, &mut game.rng);
        assert_eq!((refusal, game.state()), (Err(Error::NothingToServe), before));
    }
}

#[test]
fn a_game_can_forbid_repeats_while_unused_items_remain() {
    let mut game = Game::new(ladder(120));
    game.coach.set_repeats(Repeats::NextSitting).unwrap();
    let served: Vec<Turn> = (0..140).map(|n| game.play((n % 3 > 0).into()).0).collect();
    assert_eq!(served[..120].iter().map(Turn::item).collect::<HashSet<_>>().len(), 120);
    assert!(served[120..].iter().all(|turn| turn.reason() == Reason::Repeated));
    assert!(served.windows(2).all(|pair| pair[0].item() != pair[1].item()));
    game.coach.add_items([Item::new("late").with_rating(9000.0)]).unwrap();
    assert_eq!(game.next().item(), "late");
}

#[test]
fn a_cooldown_lets_an_item_return_after_that_many_answers() {
    let mut game = Game::new([flat("near", 4, 1350.0), flat("far", 20, 4000.0)].concat());
    game.coach.set_repeats(Repeats::After(3)).unwrap();
    let served: Vec<usize> = (0..24).map(|n| game.play((n % 3 > 0).into()).0.index()).collect();
    assert!(served.iter().all(|&index| index < 4));
    assert_eq!(served[..20], served[4..]);
}

#[test]
fn a_long_pause_begins_a_sitting() {
    let mut game = Game::new([flat("near", 1, 1350.0), flat("far", 9, 4000.0)].concat());
    assert_eq!(game.play(Answer::right()).0.item(), "near 0");
    assert_ne!(game.play(Answer::wrong()).0.item(), "near 0");
    game.now += Duration::from_secs(3601);
    assert_eq!((game.next().item(), game.learner.progress().answers()), ("near 0", 0));
}

#[test]
fn a_filter_is_obeyed_even_when_its_items_are_used_up() {
    let mut game = Game::new(ladder(100));
    for _ in 0..30 {
        let sevens = |item: &Item| item.id().ends_with('7');
        let turn =
            game.coach.next_where(&mut game.learner, game.now, sevens, &mut game.rng).unwrap();
        assert!(turn.item().ends_with('7'));
        game.record(&turn, Answer::right());
    }
}

#[test]
fn mashing_on_two_choices_does_not_climb() {
    for seed in 0..10 {
        let mut game = Game::new(ladder(300).into_iter().map(|item| item.with_choices(2)));
        game.rng = SeededRng::new(seed);
        for _ in 0..150 {
            let lucky = game.rng.uniform() < 0.5;
            game.play(lucky.into());
        }
        assert!(game.skill().rating() < 1500.0, "seed {seed}: {}", game.skill());
    }
}

#[test]
fn a_target_that_guessing_reaches_is_a_shortfall() {
    let mut game = Game::new(ladder(50).into_iter().map(|item| item.with_choices(2)));
    game.coach.set_target(0.5).unwrap();
    assert_eq!(game.next().shortfall(), Some(Shortfall::NothingHarder));

    let open = ladder(200)
        .into_iter()
        .map(|it| Item::new(format!("open {}", it.id())).with_rating(it.rating().unwrap()));
    game.coach.add_items(open).unwrap();
    game.learner.begin_sitting();
    assert!((0..20).all(|n| game.play((n % 2 == 0).into()).0.shortfall().is_none()));
}

#[test]
fn skipping_everything_does_not_climb_or_move_the_bank() {
    let mut game = Game::new(ladder(100));
    game.play(Answer::skipped());
    let items = game.difficulties();
    for _ in 0..60 {
        let before = game.skill().rating();
        assert!(game.play(Answer::skipped()).1.skill().rating() <= before);
    }
    assert_eq!(game.difficulties(), items);
}

#[test]
fn a_pending_turn_is_offered_again_and_counts_once() {
    let mut game = Game::new(ladder(100));
    let turn = game.next();
    assert_eq!(game.next(), turn);
    game.record(&turn, Answer::right());
    let before = game.state();
    let again = game.coach.record(&mut game.learner, turn, Answer::right(), game.now);
    assert_eq!((again, game.state()), (Err(Error::StaleTurn), before));
}

#[test]
fn a_turn_that_is_not_pending_is_refused() {
    let mut game = Game::new(ladder(100));
    let turn = game.next();
    let mut other = game.coach.new_learner();
    game.learner.begin_sitting();
    for learner in [&mut other, &mut game.learner] {
        assert_eq!(game.coach.record(learner, turn.clone(), true, game.now), Err(Error::StaleTurn));
    }
}

#[test]
fn what_was_really_played_is_learnt_from() {
    let mut game = Game::new(ladder(29));
    let proposed = game.next();
    game.coach.record_item(&mut game.learner, "item 28", Answer::right(), game.now).unwrap();
    assert!(game.coach.item("item 28").unwrap().difficulty().rating() < 2900.0);
    let untouched = game.coach.item(proposed.item()).unwrap();
    assert_eq!(
        (untouched.answers(), untouched.difficulty().rating()),
        (0, game.declared(&proposed))
    );
    assert_eq!(game.learner.pending(), None);
}

#[test]
fn nothing_frozen_moves() {
    let with_domains = ladder(60).into_iter().zip(["a", "b"].iter().cycle());
    let mut game = Game::new(with_domains.map(|(item, domain)| item.with_domain(domain)));
    let (items, skill) = (game.difficulties(), game.skill());
    game.coach.set_adaptation(Adaptation::Frozen);
    for _ in 0..20 {
        assert_eq!(game.play(Answer::right()).0.aim().get(), 0.7);
    }
    assert_eq!((game.difficulties(), game.skill()), (items.clone(), skill));
    game.coach.set_adaptation(Adaptation::ItemsFrozen);
    for _ in 0..20 {
        game.play(Answer::right());
    }
    assert_eq!(game.difficulties(), items);
    assert!(game.skill().rating() > skill.rating() + 200.0);
}

#[test]
fn a_retired_item_is_not_served_until_it_is_restored() {
    let mut game = Game::new([flat("near", 1, 1350.0), flat("far", 5, 4000.0)].concat());
    assert_eq!(game.next().item(), "near 0");
    game.coach.retire("near 0").unwrap();
    assert_ne!(game.play(Answer::wrong()).0.item(), "near 0");
    game.coach.restore("near 0").unwrap();
    assert_eq!(game.next().item(), "near 0");
}

#[test]
fn a_learner_keeps_working_with_a_rebuilt_bank() {
    let mut game = Game::new(ladder(20));
    game.coach.set_repeats(Repeats::NextSitting).unwrap();
    let mut served: HashSet<String> =
        (0..9).map(|_| game.play(Answer::right()).0.item().into()).collect();
    let pending = game.next();
    game.coach = Coach::new(Bank::new(ladder(20).into_iter().rev()).unwrap());
    game.coach.set_repeats(Repeats::NextSitting).unwrap();
    let again = game.next();
    assert_eq!(again.item(), pending.item());
    assert_eq!(game.coach.bank().items()[again.index()].id(), pending.item());
    served.extend((0..11).map(|_| game.play(Answer::right()).0.item().into()));
    assert_eq!(served.len(), 20);
}
