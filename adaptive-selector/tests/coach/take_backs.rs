//! An undone answer leaves what its absence would have.

use playfit_adaptive_selector::Request;

use crate::*;

fn game() -> Game {
    let mut game = Game::new(ladder(300).into_iter().map(|item| item.with_domain("sums")));
    game.coach.set_take_backs(true);
    game.practise(1500.0, 20);
    game
}

/// What is known after some more play.
fn outcome(mut game: Game) -> (Estimate, u32, Vec<Estimate>) {
    game.rng = SeededRng::new(2);
    game.practise(1500.0, 20);
    (game.skill(), game.learner.answers(), game.difficulties())
}

#[test]
fn a_regraded_answer_is_as_if_given_so() {
    for pause in [Duration::ZERO, 3 * DAY] {
        let (mut meant, mut misclicked) = (game(), game());
        let (_, expected) = meant.play(Answer::right());
        misclicked.play(Answer::wrong());
        let sheets = [&mut meant, &mut misclicked].map(|game| {
            game.now += pause;
            let (Game { coach, learner, now, rng }, request) = (game, Request::default());
            coach.worksheet(learner, 1, &request, *now, rng).unwrap()
        });
        misclicked.coach.regrade(&mut misclicked.learner, Answer::skipped()).unwrap();
        assert_eq!(misclicked.coach.regrade(&mut misclicked.learner, true), Ok(expected));
        assert_eq!(misclicked.learner.progress(), meant.learner.progress());
        meant.learner.withdraw(&sheets[0][0]).unwrap();
        misclicked.learner.withdraw(&sheets[1][0]).unwrap();
        assert_eq!(outcome(misclicked), outcome(meant));
    }
}

#[test]
fn an_answer_that_is_taken_back_leaves_no_trace_and_its_turn_open() {
    let mut game = game();
    let (turn, before) = (game.next(), game.skill().rating());
    let mut direct = game.clone();
    game.record(&turn, Answer::wrong());
    game.coach.take_back(&mut game.learner).unwrap();
    assert_eq!((game.next(), game.skill().rating(), game.learner.answers()), (turn, before, 20));
    assert!(game.coach.take_back(&mut game.learner).is_err());
    direct.now = game.now;
    assert_eq!(outcome(game), outcome(direct));
}

#[test]
fn evidence_waits_for_the_next_answer() {
    let Game { mut coach, mut learner, now, mut rng } = Game::new(ladder(3));
    coach.set_take_backs(true);
    let first = coach.observe_item(&mut learner, "item 1", false, now, &mut rng).unwrap();
    coach.regrade(&mut learner, true).unwrap();
    let second = coach.observe_item(&mut learner, "item 2", false, now, &mut rng).unwrap();
    assert_eq!((coach.absorb(&first.evidence), coach.absorb(&second.evidence)), (Ok(0), Ok(1)));
    assert!(coach.item("item 1").unwrap().difficulty().rating() < 1500.0);
}

#[test]
fn without_take_backs_the_error_says_how_to_get_them() {
    let mut game = game();
    game.coach.set_take_backs(false);
    game.play(Answer::wrong());
    let refusal = game.coach.regrade(&mut game.learner, true).unwrap_err().to_string();
    assert!(refusal.contains("set_take_backs(true)"), "{refusal}");
}

#[test]
fn a_regraded_answer_keeps_its_time() {
    let mut game = Game::new([Item::new("quick").with_time_limit(Duration::from_secs(5))]);
    game.coach.set_take_backs(true);
    let (_, late) = game.play(Answer::wrong().after(Duration::from_secs(6)));
    assert_eq!(game.coach.regrade(&mut game.learner, true), Ok(late));
}

#[test]
fn evidence_that_record_left_with_a_learner_gets_an_id_of_its_own() {
    let ids = [1, 2].map(|seed| {
        let mut device = Game::new(ladder(10)).with_seed(seed);
        let Game { coach, learner, rng, now } = &mut device;
        coach.set_take_backs(true);
        coach.record_item(learner, "item 3", true, *now).unwrap();
        coach.observe_item(learner, "item 4", true, *now, rng).unwrap().evidence.unwrap().id()
    });
    assert_ne!(ids[0], ids[1]);
}
