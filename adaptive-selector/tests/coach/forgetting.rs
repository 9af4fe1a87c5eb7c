//! Time away lowers a chance as far as the game's own players show that it does.

use crate::*;

/// Each learner drills 20 words, and comes back to them up to two months later. A word is known with a
/// chance of `2^(-days / half_life)`, and can otherwise be worked out 30% of the time.
fn drilled(half_life_days: f64) -> Game {
    let mut game = Game::new((0..20).map(|n| Item::new(format!("word {n}"))));
    let (ids, start): (Vec<_>, _) = (game.coach.bank().items().to_vec(), game.now);
    for learner in 0..=100 {
        game.learner = game.coach.new_learner();
        for round in 0..4 {
            for item in &ids {
                let is_right = game.rng.uniform() < if round == 0 { 0.3 } else { 0.97 };
                game.coach.record_item(&mut game.learner, item.id(), is_right, start).unwrap();
            }
        }
        let days = 1 + game.rng.index(60) as u32;
        for item in ids.iter().filter(|_| learner < 100) {
            let known = 0.95 * 0.5_f64.powf(f64::from(days) / half_life_days);
            let is_right = game.rng.uniform() < known + 0.3 * (1.0 - known);
            game.coach
                .record_item(&mut game.learner, item.id(), is_right, start + days * DAY)
                .unwrap();
        }
    }
    game
}

fn mean_chance(game: &Game, days: u32) -> f64 {
    let all = game.coach.due_for_review(&game.learner, 1.0, game.now + days * DAY).unwrap();
    all.iter().map(|review| review.chance().get()).sum::<f64>() / 20.0
}

#[test]
fn a_drilled_word_fades_only_where_players_forget() {
    let (forgetful, retentive) = (drilled(14.0), drilled(1e9));
    let chances = [&forgetful, &retentive].map(|game| [0, 42].map(|days| mean_chance(game, days)));
    println!("a drilled word's chance at once and after six weeks: {chances:.2?}");
    // The truth is 0.97 at once, and then 0.38 or 0.97.
    assert!(chances[0][0] > 0.9 && (chances[0][1] - 0.38).abs() < 0.1 && chances[1][1] > 0.9);
}

#[test]
fn what_is_due_grows_with_time_and_comes_weakest_first() {
    let mut game = drilled(14.0);
    let later = game.now + 42 * DAY;
    game.coach.record_item(&mut game.learner, "word 3", true, later).unwrap();
    game.coach.retire("word 4").unwrap();
    game.coach.add_items([Item::new("never met").with_rating(3000.0)]).unwrap();
    assert!(game.coach.due_for_review(&game.learner, 0.7, game.now).unwrap().is_empty());

    let due = game.coach.due_for_review(&game.learner, 0.7, later).unwrap();
    assert!(due.len() == 18 && due.is_sorted_by_key(|review| review.chance().get()));
    assert!(due.iter().all(|review| !["word 3", "word 4"].contains(&review.item().id())));
    assert_eq!(game.coach.chance(&game.learner, due[0].item().id(), later), Ok(due[0].chance()));
    assert!(game.coach.due_for_review(&game.learner, f64::NAN, later).is_err());
}

/// No item comes twice. A domain costs 8 points a day without practice, up to 240.
#[test]
fn an_idle_domain_is_reported_as_partly_forgotten() {
    let item =
        |n: usize| Item::new(n.to_string()).with_rating(1400.0).with_domain((n % 2).to_string());
    let mut game = Game::new((0..60).map(item));
    for _ in 0..300 {
        let (mut day, mut practised) = (0, [0; 2]);
        game.learner = game.coach.new_learner();
        for n in 0..60 {
            day += [0, 0, 1, 30][game.rng.index(4)];
            let lost = 8.0 * f64::from((day - practised[n % 2]).min(30));
            let answer = bot(1600.0 - lost).answer(1400.0, &mut game.rng).score();
            game.coach
                .record_item(&mut game.learner, &n.to_string(), answer, game.now + day * DAY)
                .unwrap();
            practised[n % 2] = day;
        }
    }
    let last = game.learner.last_played().unwrap();
    let forgotten = [0, 30].map(|days| {
        game.coach.domain_reports(&game.learner, last + days * DAY).last().unwrap().forgotten()
    });
    assert!(forgotten[0] == 0.0 && (forgotten[1] - 240.0).abs() < 80.0, "{forgotten:?}");
}

#[test]
fn a_learner_remembers_as_many_items_and_domains_as_is_set() {
    let mut game =
        Game::new(ladder(3000).into_iter().map(|item| item.clone().with_domain(item.id())));
    for (items, domains) in [(3000, 500), (10, 3)] {
        game.coach.set_memory(items, domains).unwrap();
        for n in 0..3000 {
            game.coach
                .record_item(&mut game.learner, &format!("item {n}"), false, game.now)
                .unwrap();
        }
        let tried =
            game.coach.domain_reports(&game.learner, game.now).filter(|it| it.answers() > 0);
        let met = game.coach.due_for_review(&game.learner, 1.0, game.now).unwrap();
        assert_eq!((met.len(), tried.count()), (items, domains));
    }
    assert!(game.coach.set_memory(0, 1).is_err() && game.coach.set_memory(1, 65_536).is_err());
}
