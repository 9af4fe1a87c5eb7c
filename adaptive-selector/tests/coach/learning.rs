//! What the layered model takes from answers.

use playfit_adaptive_selector::{AnswerLog, ItemReport, Layer, Layered, Steering, Timing};

use crate::*;

/// Only a learner and an item, whose update can be worked out by hand.
fn plain(timing: Timing) -> Game {
    let off = |model: Layered, &layer| model.with_prior(layer, 0.0).unwrap();
    let model = Layer::ALL.iter().fold(Layered::default(), off).with_timing(timing);
    let mut game = Game::new([]);
    let bank = Bank::new([Item::new("a").with_rating(1400.0).with_deviation(100.0)]).unwrap();
    game.coach = Coach::from_parts(bank, model, Steering::default());
    game.learner = game.coach.new_learner_from(Estimate::new(1500.0, 200.0).unwrap());
    game
}

#[test]
fn one_answer_follows_the_documented_formula() {
    let scale = 400.0 / 10_f64.ln();
    let (learner, item) = ((200.0 / scale).powi(2), (100.0 / scale).powi(2));
    let g = 1.0 / (1.0 + std::f64::consts::PI * (learner + item) / 8.0).sqrt();
    let p = 1.0 / (1.0 + (-g * 100.0 / scale).exp());
    let mut game = plain(Timing::default());
    let (_, feedback) = game.play(Answer::partial(0.25).unwrap());
    for (ours, by_hand) in [
        (1000.0 * feedback.chance().get(), 1000.0 * p),
        (feedback.skill().rating(), 1500.0 + scale * learner * g * (0.25 - p)),
        (
            feedback.skill().deviation(),
            scale * (learner - (learner * g).powi(2) * p * (1.0 - p)).sqrt(),
        ),
        (game.difficulties()[0].rating(), 1400.0 - scale * item * g * (0.25 - p)),
    ] {
        assert!((ours - by_hand).abs() < 1e-3, "{ours} against {by_hand}");
    }
}

#[test]
fn high_stakes_order_answers_from_quick_wrong_to_quick_right() {
    let rule = Timing::high_speed_high_stakes(Duration::from_secs(20)).unwrap();
    let rating = |answer: Answer| plain(rule.clone()).play(answer).1.skill().rating();
    let [quick, slow] = [2, 18].map(Duration::from_secs);
    let (right, wrong) = (Answer::right(), Answer::wrong());
    let answers = [
        wrong.after(quick),
        wrong.after(slow),
        Answer::timed_out(),
        right.after(slow),
        right.after(quick),
    ];
    assert!(answers.map(rating).is_sorted_by(|a, b| a < b));
    assert_eq!(rating(right.after(Duration::from_secs(150))), rating(Answer::timed_out()));
}

#[test]
fn one_class_teaches_where_the_next_child_starts_but_one_child_does_not_settle_it() {
    let mut game = Game::new(ladder(300));
    let mut teach = |children: u32, answers: u32| {
        for _ in 0..children {
            game.learner = game.coach.new_learner_from(Estimate::default());
            game.practise(2000.0, answers);
        }
        game.coach.skill(&game.coach.new_learner_from(Estimate::default()), game.now)
    };
    // Knowing one child exactly leaves the class at 1 / √(1/300² + 1/180²) = 154, and a newcomer at 237.
    assert!(teach(1, 300).deviation() > 230.0);
    let newcomer = teach(20, 20);
    assert!(
        (newcomer.rating() - 2000.0).abs() < 120.0 && newcomer.deviation() < 195.0,
        "{newcomer}"
    );
}

#[test]
fn one_item_teaches_about_its_level_and_not_about_measured_items() {
    let level = |id| Item::new(id).with_rating(1500.0);
    let other = Item::new("other").with_rating(900.0);
    let mut game = Game::new([
        level("played"),
        level("neighbour"),
        level("measured").with_deviation(30.0),
        other,
    ]);
    game.coach.record_item(&mut game.learner, "played", Answer::wrong(), game.now).unwrap();
    let ratings: Vec<f64> = game.difficulties().iter().map(Estimate::rating).collect();
    assert!(ratings[0] > ratings[1] && ratings[1] > 1500.0);
    assert_eq!(ratings[2..], [1500.0, 900.0]);
}

#[test]
fn a_learner_who_leaps_or_forgets_is_followed() {
    let mut game = Game::new(ladder(600));
    for skill in [1500.0, 2000.0, 1300.0] {
        game.practise(skill, 80);
        let success: f64 = (0..200).map(|_| game.play_as(&mut bot(skill)).0.score().get()).sum();
        assert!((success / 200.0 - 0.7).abs() < 0.05, "{success} of 200 at {skill}");
    }
}

#[test]
fn absence_widens_the_deviation_as_glicko_does_and_backwards_time_does_not() {
    let mut game = Game::new(ladder(300));
    // No time passes, since even the seconds between answers teach a little about the rate of drift.
    for _ in 0..100 {
        let turn = game.next();
        let answer = bot(1500.0).answer(game.declared(&turn), &mut game.rng);
        game.coach.record(&mut game.learner, turn, answer, game.now).unwrap();
    }
    let (before, at) = (game.skill(), |days: i64| {
        game.coach
            .skill(&game.learner, Timestamp::from_millis(game.now.as_millis() + days * 86_400_000))
    });
    let expected = (before.deviation().powi(2) + 18.132_f64.powi(2) * 100.0).sqrt();
    assert!((at(100).deviation() - expected).abs() < 0.01);
    assert!(at(100_000).deviation() < 360.0 && at(100_000).rating() == before.rating());
    assert_eq!(at(-5), before);
}

#[test]
fn a_ten_minute_pause_counts_as_an_answer_without_a_time() {
    let mut game = Game::new(ladder(300));
    game.practise(1500.0, 12);
    let mut paused = game.clone();
    game.play(Answer::right());
    paused.play(Answer::right().after(Duration::from_secs(600)));
    for _ in 0..20 {
        assert_eq!(game.play_as(&mut bot(1500.0)), paused.play_as(&mut bot(1500.0)));
    }
}

#[test]
fn fitting_finds_that_learners_are_alike_and_items_are_not() {
    let ids: Vec<String> = (0..30).map(|n| n.to_string()).collect();
    let (mut log, mut rng) = (AnswerLog::default(), SeededRng::new(4));
    for learner in 0..40 {
        for (id, n) in ids.iter().zip(0..) {
            let answer = bot(1500.0).answer(750.0 + 50.0 * f64::from(n * 7 % 30), &mut rng);
            log.record(&learner.to_string(), id, answer, Timestamp::ZERO);
        }
    }
    let usual = Layered::default();
    let fitted = usual.fit(&Bank::from_ids(&ids).unwrap(), &log).unwrap();
    assert!(fitted.prior(Layer::Learner) < 0.7 * usual.prior(Layer::Learner));
    assert!(fitted.prior(Layer::Item) > 1.3 * usual.prior(Layer::Item));
    let stop = |_| std::ops::ControlFlow::Break(());
    let cancelled = usual.fit_with_progress(&Bank::from_ids(&ids).unwrap(), &log, stop);
    assert_eq!(cancelled, Err(playfit_adaptive_selector::Error::Cancelled));
    assert!(usual.fit(&Bank::default(), &log).is_err());
    assert!(usual.fit(&Bank::default(), &AnswerLog::default()).is_err());
}

/// Learners of known skill answer an item of that true difficulty.
fn answer_as_known(game: &mut Game, difficulty: f64, skill: f64, answers: u32) {
    for _ in 0..answers {
        let mut learner = game.coach.new_learner_from(Estimate::new(skill, 5.0).unwrap());
        let answer = bot(skill).answer(difficulty, &mut game.rng).score();
        game.coach.record_item(&mut learner, "a", answer, game.now).unwrap();
    }
}

#[test]
fn a_well_known_item_that_breaks_is_soon_relearnt() {
    let mut game = Game::new([Item::new("a").with_rating(1500.0).with_deviation(60.0)]);
    answer_as_known(&mut game, 1500.0, 1650.0, 5000);
    answer_as_known(&mut game, 2100.0, 1650.0, 150);
    assert!(game.difficulties()[0].rating() > 1860.0, "{}", game.difficulties()[0]);
}

#[test]
fn no_number_of_answers_makes_an_item_final() {
    let mut game = Game::new([Item::new("a").with_rating(1500.0).with_deviation(60.0)]);
    answer_as_known(&mut game, 1500.0, 1500.0, 20_000);
    // With no fading, 20,000 even answers would leave 173.7 / √5000 = 2.5 points.
    assert!(game.difficulties()[0].deviation() > 7.0, "{}", game.difficulties()[0]);
}

/// The learners are all declared 400 too high, which would otherwise pass for hard items.
#[test]
fn the_first_items_played_stay_where_they_were_declared_on_average() {
    let mut game = Game::new(ladder(300));
    for _ in 0..250 {
        let skill = 1500.0 + 200.0 * game.rng.normal();
        game.learner = game.coach.new_learner_from(Estimate::new(skill + 400.0, 80.0).unwrap());
        game.practise(skill, 20);
    }
    let error = |item: ItemReport<'_>| {
        f64::from(item.answers()) * (item.difficulty().rating() - item.item().rating().unwrap())
    };
    let mean = game.coach.items().map(error).sum::<f64>() / 5000.0;
    assert!(mean.abs() < 45.0, "{mean}");
}
