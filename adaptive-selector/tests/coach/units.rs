//! Numbers in the wrong unit are refused, and do no harm before that.

use std::time::Duration;

use playfit_adaptive_selector::{
    Answer, Bank, Coach, Estimate, Item, Layered, Repeats, Steering, Timing,
};

use crate::{Game, ladder};

const LIMIT: Duration = Duration::from_secs(30);
/// 4.2 seconds, given in milliseconds.
const MISREAD: Duration = Duration::from_secs(4200);

fn timed_game() -> Game {
    Game::new(ladder(100).into_iter().map(|item| item.with_time_limit(LIMIT)))
}

#[test]
fn times_in_milliseconds_teach_nothing_and_the_third_is_refused() {
    let rule = Layered::default().with_timing(Timing::high_speed_high_stakes(LIMIT).unwrap());
    let coach = Coach::from_parts(Bank::new(ladder(100)).unwrap(), rule, Steering::default());
    for mut game in [timed_game(), Game { coach, ..timed_game() }] {
        game.practise(1750.0, 40);
        let (skill, difficulties) = (game.skill().rating(), game.difficulties());
        for _ in 0..2 {
            game.play(Answer::right().after(MISREAD));
        }
        let (turn, before) = (game.next(), game.state());
        let answer = Answer::right().after(MISREAD);
        let refusal = game.coach.record(&mut game.learner, turn.clone(), answer, game.now);
        assert!(refusal.unwrap_err().to_string().contains("milliseconds"));
        assert!(game.state() == before);
        assert_eq!((game.skill().rating(), game.difficulties()), (skill, difficulties));

        game.record(&turn, Answer::right().after(MISREAD / 1000));
        assert!(game.skill().rating() > skill);
        game.play(answer);
    }
}

#[test]
fn an_answer_that_is_truly_late_is_a_miss_however_often() {
    // The clock shows the long delay. It need not show one that could not be milliseconds.
    for (took, waited) in [(MISREAD, MISREAD), (5 * LIMIT, Duration::ZERO)] {
        let (mut late, mut timed_out) = (timed_game(), timed_game());
        for _ in 0..5 {
            for (game, answer) in
                [(&mut late, Answer::right()), (&mut timed_out, Answer::timed_out())]
            {
                let turn = game.next();
                game.now += waited;
                game.record(&turn, answer.after(took));
            }
        }
        assert!(late.skill() == timed_out.skill() && late.skill().rating() < 1400.0);
    }
}

fn rated(prefix: &str, ratings: &[f64]) -> Vec<Item> {
    ratings
        .iter()
        .map(|&rating| Item::new(format!("{prefix} {rating}")).with_rating(rating))
        .collect()
}

#[test]
fn ratings_in_logits_shares_or_marks_are_refused_however_they_arrive() {
    let logits: Vec<f64> = (-30..30).map(|tenths| f64::from(tenths) / 10.0).collect();
    let with_stray = [&logits[..], &[412.0]].concat();
    for ratings in [&logits[..], &with_stray, &[0.2, 0.5, 0.9], &[10.0, 55.0, 95.0]] {
        assert!(Bank::new(rated("a", ratings)).unwrap_err().to_string().contains("173.7"));
    }
    let mut one_by_one = Coach::new(Bank::default());
    let added = rated("a", &logits).into_iter().map(|item| one_by_one.add_items([item]));
    assert_eq!(added.take_while(Result::is_ok).count(), 1);

    let mut game = Game::new(ladder(100));
    let before = game.state();
    assert!(game.coach.add_items(rated("new", &logits)).is_err() && game.state() == before);
    assert!(game.coach.edit_items([Item::new("item 7").with_rating(-0.8)]).is_err());
    game.coach.add_items(rated("easy", &[30.0, 60.0, 90.0])).unwrap();
    for sound in [&[-400.0, -50.0, 0.0, 50.0, 400.0][..], &[0.0], &[0.0, 100.0]] {
        Bank::new(rated("a", sound)).unwrap();
    }
}

#[test]
fn levels_that_are_ratings_are_refused() {
    let bank = |levels: &[i32]| Bank::from_levels(levels.iter().map(|&it| (it.to_string(), it)));
    for ratings in [&[1400, 1500, 1600][..], &[400, 600, 800], &[1200]] {
        assert!(bank(ratings).unwrap_err().to_string().contains("give them as ratings"));
    }
    for levels in [&[1, 2, 3][..], &[101, 102, 201, 301], &[1, 1000, 2000]] {
        bank(levels).unwrap();
    }
}

#[test]
fn a_guess_in_logits_is_no_guess_unless_the_bank_is_centred_on_zero() {
    let (game, guess) = (Game::new(ladder(100)), Estimate::new(0.0, 1.0).unwrap());
    let skill = |coach: &Coach, learner| coach.skill(&learner, game.now);
    let coach = &game.coach;
    assert_eq!(skill(coach, coach.new_learner_from(guess)), skill(coach, coach.new_learner()));
    assert!(coach.new_learner_in("year 3", Some(guess)).unwrap_err().to_string().contains("173.7"));
    let centred = Coach::new(Bank::new(rated("a", &[-400.0, 0.0, 400.0])).unwrap());
    assert!(centred.new_learner_in("year 3", Some(guess)).is_ok());
}

#[test]
fn a_right_answer_with_a_time_in_milliseconds_is_no_missed_review() {
    let due_after = |answer: Answer| {
        let mut game = timed_game();
        game.coach.set_repeats(Repeats::Review).unwrap();
        let turn = game.next();
        game.record(&turn, answer);
        game.coach.next_review(&game.learner, turn.item()).unwrap()
    };
    assert_eq!(due_after(Answer::right().after(MISREAD)), due_after(Answer::right()));
    assert!(due_after(Answer::right().after(5 * LIMIT)) < due_after(Answer::right()));
}
