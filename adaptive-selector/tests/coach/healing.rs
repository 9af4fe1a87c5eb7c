//! Bad spells and bad input do no lasting harm.

use playfit_adaptive_selector::{Layered, Signal, Steering, Timing};
use playfit_sitting::Director;

use crate::*;

fn honest() -> Bot {
    Bot { skill: 1600.0, usual_seconds: 7.0 }
}

/// A learner of 1600 after ten daily sittings, on a measured bank.
fn settled(seed: u64) -> Game {
    settled_under(Layered::default(), seed)
}

fn settled_under(model: Layered, seed: u64) -> Game {
    let bank = Bank::new(ladder(600).into_iter().map(|item| item.with_deviation(30.0))).unwrap();
    let coach = Coach::from_parts(bank, model, Steering::default());
    let mut game = Game { coach, rng: SeededRng::new(seed), ..Game::new([]) };
    (0..10).for_each(|_| _ = sitting(&mut game));
    game.now += DAY;
    game
}

/// Thirty honest answers on the next day, and their mean true chance.
fn sitting(game: &mut Game) -> f64 {
    game.now += DAY;
    let chances = (0..30).map(|_| {
        let turn = game.next();
        let difficulty = game.declared(&turn);
        let answer = honest().answer(difficulty, &mut game.rng);
        game.record(&turn, answer);
        true_chance(honest().skill, difficulty)
    });
    chances.sum::<f64>() / 30.0
}

fn items_moved(game: &Game) -> u32 {
    game.coach.items().map(|item| item.answers()).sum()
}

#[test]
fn a_thrown_or_a_borrowed_sitting_is_over_by_the_third() {
    for answer in
        [Answer::wrong().after(Duration::from_secs(7)), Answer::right(), Answer::skipped()]
    {
        let third = (0..10).map(|seed| {
            let mut game = settled(seed);
            (0..30).for_each(|_| drop(game.play(answer)));
            [(); 3].map(|()| sitting(&mut game))[2]
        });
        let success = third.sum::<f64>() / 10.0;
        assert!((0.6..=0.8).contains(&success), "{success} after {answer:?}");
    }
}

#[test]
fn a_thrown_sitting_stops_teaching_items_once_it_is_clear() {
    let mut game = settled(1);
    let before = items_moved(&game);
    (0..30).for_each(|_| drop(game.play(Answer::wrong())));
    assert!(items_moved(&game) - before < 10);
}

#[test]
fn rushing_costs_little() {
    for seed in 0..5 {
        let mut game = settled(seed);
        let before = game.skill().rating();
        (0..30).for_each(|_| drop(game.play(Answer::wrong().after(Duration::from_millis(300)))));
        assert!(before - game.skill().rating() < 100.0, "{before} to {}", game.skill());
    }
}

#[test]
fn rushed_misses_do_not_make_the_next_turns_easier() {
    let aims = (0..10).map(|seed| {
        let mut game = settled(seed);
        let rushed = Answer::wrong().after(Duration::from_millis(300));
        (0..5).for_each(|_| drop(game.play(rushed)));
        let before = game.play(rushed).0.aim();
        (0..30).for_each(|_| drop(game.play(rushed)));
        game.next().aim().get() - before.get()
    });
    assert!(mean(aims).abs() < 1e-9);
}

#[test]
fn one_wrong_stamp_does_not_hide_a_later_absence() {
    let after_absence = |error_days: i64| {
        let mut game = settled(2);
        let stamp = Timestamp::from_millis(game.now.as_millis() + error_days * 86_400_000);
        game.coach.record_item(&mut game.learner, "item 280", true, stamp).unwrap();
        (0..40).for_each(|_| _ = sitting(&mut game));
        let grown = game.coach.skill(&game.learner, game.now + 90 * DAY).deviation();
        assert!(grown > 1.5 * game.skill().deviation(), "{} to {grown}", game.skill());
        grown
    };
    let usual = after_absence(0);
    for error_days in [365, 3650, -365] {
        let ratio = after_absence(error_days) / usual;
        assert!((0.7..1.4).contains(&ratio), "{ratio} times after an error of {error_days} days");
    }
}

#[test]
fn milliseconds_passed_as_seconds_are_refused_by_name() {
    let mut game = Game::new(ladder(5));
    let (turn, now) = (game.next(), Timestamp::from_secs(1_700_000_000_000));
    let before = game.state();
    let mut director = Director::new(DAY, &[DAY]).unwrap();
    let _ = director.next(now);
    let Game { coach, learner, rng, .. } = &mut game;
    for refusal in [
        coach.next(learner, now, rng).err(),
        coach.record(learner, turn.clone(), true, now).err(),
        coach.record_item(learner, "item 1", true, now).err(),
        coach.observe(learner, turn, true, now, rng).err(),
        coach.observe_item(learner, "item 1", true, now, rng).err(),
        director.record([], now).err(),
    ] {
        assert!(refusal.unwrap().to_string().contains("milliseconds"));
    }
    assert_eq!(game.state(), before);
}

#[test]
fn one_slow_first_answer_does_not_make_a_steady_player_look_rushed() {
    for first_seconds in [100, 200, 300, 3600] {
        let is_flagged = |&seed: &u64| {
            let mut game = Game::new(ladder(100)).with_seed(seed);
            (0..45).any(|number| {
                let turn = game.coach.next(&mut game.learner, game.now, &mut game.rng).unwrap();
                let is_right = game.rng.uniform() < true_chance(1450.0, game.declared(&turn));
                let took = Duration::from_secs(if number == 0 { first_seconds } else { 5 });
                game.record(&turn, Answer::from(is_right).after(took)).has(Signal::Rushing)
            })
        };
        assert_eq!((0..50).filter(is_flagged).count(), 0, "after {first_seconds} s");
    }
}

#[test]
fn wild_first_times_do_not_blind_the_coach_to_rushing() {
    let mut accused = 0;
    for (answers, millis) in [(1, 0), (1, 150), (300, 200), (300, 200_000)] {
        let mut game = Game::new(ladder(300));
        let wild = Answer::right().after(Duration::from_millis(millis));
        (0..answers).for_each(|_| drop(game.play(wild)));
        let mut caught = 0;
        for child in 0..80 {
            game.learner = game.coach.new_learner();
            let signals: Vec<_> = (0..30).map(|_| game.play_as(&mut honest()).1).collect();
            let tap = Answer::wrong().after(Duration::from_millis(700));
            if child >= 60 {
                accused += u32::from(signals.iter().any(|feedback| feedback.has(Signal::Rushing)));
                caught += u32::from((0..5).any(|_| game.play(tap).1.has(Signal::Rushing)));
            }
        }
        assert_eq!(caught, 20, "after {answers} answers of {millis} ms");
    }
    // The alarm is sized for one false one in 10,000 answers. These 2,400 should raise 0.24, and raise
    // more than four once in 180,000 runs.
    assert!(accused <= 4, "{accused} of 80 honest children");
}

#[test]
fn a_bot_moves_no_item() {
    let fresh = || Game::new(ladder(300));
    for (mut game, millis) in [(settled(3), 50), (settled(3), 0), (settled(3), 200), (fresh(), 50)]
    {
        let before = (items_moved(&game), game.difficulties());
        game.learner = game.coach.new_learner();
        for _ in 0..25_000 {
            let right = game.rng.uniform() < 0.7;
            game.play(Answer::from(right).after(Duration::from_millis(millis)));
        }
        assert!((items_moved(&game), game.difficulties()) == before, "at {millis} ms");
    }
}

#[test]
fn a_game_that_gives_every_time_as_zero_still_learns() {
    let mut game = Game::new(ladder(300));
    (0..20).for_each(|n| drop(game.play(Answer::from(n % 3 > 0).after(Duration::ZERO))));
    assert_eq!(items_moved(&game), 20);
}

#[test]
fn throwaway_learners_move_no_veteran_and_newcomers_recover() {
    let changes = (0..16).map(|seed| {
        let untouched = settled(seed);
        let mut game = untouched.clone();
        let (veteran, rating) = (game.learner.clone(), game.skill().rating());
        for _ in 0..100 {
            game.learner = game.coach.new_learner_from(Estimate::default());
            (0..10).for_each(|_| drop(game.play(Answer::wrong())));
        }
        assert_eq!(game.coach.skill(&veteran, game.now).rating(), rating);
        let [after, without] = [&game, &untouched].map(|game| {
            let back =
                |n| Game { learner: veteran.clone(), ..game.clone() }.with_seed(100 * seed + n);
            mean((0..25).map(|n| sitting(&mut back(n))))
        });

        for _ in 0..100 {
            game.learner = game.coach.new_learner_from(Estimate::default());
            sitting(&mut game);
        }
        game.learner = game.coach.new_learner_from(Estimate::default());
        assert!((game.skill().rating() - 1600.0).abs() < 150.0, "{}", game.skill());
        after - without
    });
    let change = mean(changes);
    assert!(change.abs() < 0.03, "the veteran's success changed by {change}");
}

#[test]
fn names_with_one_fnv_hash_have_two_histories() {
    let item = |name| Item::new(name).with_domain(name).with_rating(1500.0).with_deviation(1.0);
    let mut game = Game::new(["costarring", "liquid", "other"].map(item));
    for _ in 0..4 {
        game.coach.record_item(&mut game.learner, "costarring", false, game.now).unwrap();
    }
    let Game { coach, learner, now, .. } = &game;
    let [costarring, liquid, other] = ["costarring", "liquid", "other"].map(|name| {
        (coach.chance(learner, name, *now).unwrap(), coach.skill_in(learner, name, *now).unwrap())
    });
    assert!(liquid == other && costarring.0 < other.0 && costarring.1 != other.1);
    assert_ne!(game.play(Answer::right()).0.reason(), playfit_adaptive_selector::Reason::Repeated);
    assert_ne!(game.play(Answer::right()).0.reason(), playfit_adaptive_selector::Reason::Repeated);
}

#[test]
fn levels_that_run_off_the_scale_are_refused_with_the_remedy() {
    let level = |level: i32| Item::new(level.to_string()).with_level(level);
    let mut coach = Coach::new(Bank::default());
    let refusal = (1..=100).find_map(|next| coach.add_items([level(next)]).err()).unwrap();
    assert!(refusal.to_string().contains("put the lowest and the highest level among the first"));

    let mut coach = Coach::new(Bank::new([level(1), level(100)]).unwrap());
    (2..100).for_each(|next| coach.add_items([level(next)]).unwrap());
    let together = Coach::new(Bank::new((1..=100).map(level)).unwrap());
    for item in together.items() {
        assert_eq!(coach.item(item.item().id()).unwrap().difficulty(), item.difficulty());
    }
}

#[test]
fn under_high_stakes_late_never_pays_and_a_skip_beats_a_guess() {
    let rule = Timing::high_speed_high_stakes(Duration::from_secs(20)).unwrap();
    let game = settled_under(Layered::default().with_timing(rule), 5);
    for item in ["item 200", "item 320", "item 450"] {
        let gain = |answer: Answer, millis| {
            let Game { mut coach, mut learner, now, .. } = game.clone();
            let answer = answer.after(Duration::from_millis(millis));
            let after = coach.record_item(&mut learner, item, answer, now).unwrap().skill();
            after.rating() - game.skill().rating()
        };
        let (late, skip) = (gain(Answer::right(), 20_100), gain(Answer::skipped(), 2000));
        assert!(late <= gain(Answer::right(), 19_900) && late <= 0.0, "{late} on {item}");
        assert!(gain(Answer::wrong(), 2000) < skip && skip <= 0.0, "{skip} on {item}");
    }
}

#[test]
fn a_clock_that_was_unset_for_a_sitting_counts_as_no_absence() {
    let mut game = settled(3);
    let (today, before) = (game.now, game.skill().deviation());
    game.now = Timestamp::ZERO;
    sitting(&mut game);
    game.now = today;
    assert!(game.skill().deviation() < 1.2 * before, "{before} to {}", game.skill());
}

#[test]
fn a_slow_first_success_does_not_lower_a_rating() {
    let mut game = settled(4);
    game.learner = game.coach.new_learner();
    let (before, slow) = (game.skill().rating(), Answer::right().after(Duration::from_secs(50)));
    game.coach.record_item(&mut game.learner, "item 0", slow, game.now).unwrap();
    assert!(game.skill().rating() >= before - 0.01, "{before} to {}", game.skill());
}
