//! Error rates are in `tests/measure/selector.rs` at the root; these check what each signal does.

use playfit_adaptive_selector::{Probability, Score, Signal, Streak};

use crate::*;

/// The answer on which a run of these first raises a signal.
fn first_signal(right: bool, chance: f64, deviation: f64) -> Option<(usize, Signal)> {
    let mut streak = Streak::thesis();
    let chance = Probability::new(chance).unwrap();
    (1..50).find_map(|answer| {
        Some((answer, streak.record(Score::from(right), chance, Some(deviation))?))
    })
}

#[test]
fn streaks_fire_where_the_thesis_says() {
    assert_eq!(first_signal(true, 0.3, 124.0), Some((2, Signal::Praise)));
    assert_eq!(first_signal(true, 0.7, 124.0), Some((7, Signal::Praise)));
    // 0.3³ = 0.027 is the first power under 0.05.
    assert_eq!(first_signal(false, 0.7, 124.0), Some((3, Signal::Struggling)));
    assert_eq!(first_signal(true, 0.3, 125.0), None);
}

fn settled() -> Game {
    let mut game = Game::new(ladder(600));
    game.practise(1500.0, 60);
    game.learner.begin_sitting();
    game
}

#[test]
fn misses_at_a_normal_pace_are_struggling_and_more_of_them_widen_the_deviation() {
    let mut game = settled();
    let before = game.skill().deviation();
    let miss = Answer::wrong().after(Duration::from_secs(5));
    let feedback =
        (0..6).map(|_| game.play(miss).1).find(|feedback| feedback.signals().count() > 0).unwrap();
    assert!(feedback.has(Signal::Struggling));
    (0..6).for_each(|_| drop(game.play(miss)));
    assert!(game.skill().deviation() > before + 20.0);
}

#[test]
fn hasty_misses_are_rushing_and_move_no_item() {
    let mut game = settled();
    let items = game.difficulties();
    let feedback: Vec<_> =
        (0..12).map(|_| game.play(Answer::wrong().after(Duration::from_millis(500))).1).collect();
    assert!(feedback[2..].iter().all(|feedback| feedback.has(Signal::Rushing)));
    assert!(!feedback.iter().any(|feedback| feedback.has(Signal::Struggling)));
    assert_eq!(game.difficulties(), items);
    assert!(!game.play(Answer::wrong().after(Duration::from_secs(5))).1.has(Signal::Rushing));
}

#[test]
fn quick_right_answers_and_time_outs_are_not_rushing() {
    for answer in [Answer::right(), Answer::timed_out()] {
        let mut game = settled();
        assert!(
            (0..20).all(|_| !game
                .play(answer.after(Duration::from_millis(500)))
                .1
                .has(Signal::Rushing))
        );
    }
}
