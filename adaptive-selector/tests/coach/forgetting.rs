//! Time away lowers a chance as far as the game's own players show that it does.

use playfit_adaptive_selector::Request;

use crate::*;

/// A newcomer goes through the 20 words four times. They know six or so at first, and then seldom slip.
fn drill(game: &mut Game) {
    game.learner = game.coach.new_learner();
    for round in 0..4 {
        for word in 0..20 {
            let is_right = game.rng.uniform() < if round == 0 { 0.3 } else { 0.97 };
            game.coach
                .record_item(&mut game.learner, &format!("word {word}"), is_right, game.now)
                .unwrap();
        }
    }
}

/// Each learner drills 20 words, and comes back to them up to two months later. A word is known with a
/// chance of `2^(-days / half_life)`, and can otherwise be worked out 30% of the time.
fn drilled(half_life_days: f64, seed: u64) -> Game {
    let mut game = Game::new((0..20).map(|n| Item::new(format!("word {n}")))).with_seed(seed);
    let (ids, start): (Vec<_>, _) = (game.coach.bank().items().to_vec(), game.now);
    for _ in 0..100 {
        drill(&mut game);
        let days = 1 + game.rng.index(60) as u32;
        for item in &ids {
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
    let chances = [14.0, 1e9].map(|half_life_days| {
        let mut learners = Vec::new();
        for seed in 0..6 {
            let mut game = drilled(half_life_days, seed);
            for _ in 0..10 {
                drill(&mut game);
                learners.push([0, 42].map(|days| mean_chance(&game, days)));
            }
        }
        [0, 1].map(|at| mean(learners.iter().map(|chances| chances[at])))
    });
    println!("a drilled word's chance at once and after six weeks: {chances:.2?}");
    // The truth is 0.97 at once, and then 0.38 or 0.97.
    assert!(chances[0][0] > 0.9 && (chances[0][1] - 0.38).abs() < 0.1 && chances[1][1] > 0.9);
}

#[test]
fn what_is_due_grows_with_time_and_comes_weakest_first() {
    let mut game = drilled(14.0, 1);
    // This learner knew no word at first and then never slipped, so no word stands out by luck.
    game.learner = game.coach.new_learner();
    for number in 0..80 {
        let word = format!("word {}", number % 20);
        game.coach.record_item(&mut game.learner, &word, number >= 20, game.now).unwrap();
    }
    let later = game.now + 42 * DAY;
    for _ in 0..3 {
        game.coach.record_item(&mut game.learner, "word 3", true, later).unwrap();
    }
    game.coach.retire("word 4").unwrap();
    game.coach.add_items([Item::new("never met").with_rating(3000.0)]).unwrap();
    assert!(game.coach.due_for_review(&game.learner, 0.7, game.now).unwrap().is_empty());

    let due = game.coach.due_for_review(&game.learner, 0.7, later).unwrap();
    assert!(due.len() == 18 && due.is_sorted_by_key(|review| review.chance().get()));
    assert!(due.iter().all(|review| !["word 3", "word 4"].contains(&review.item().id())));
    assert_eq!(game.coach.chance(&game.learner, due[0].item().id(), later), Ok(due[0].chance()));
    assert!(game.coach.due_for_review(&game.learner, f64::NAN, later).is_err());

    let request = Request::default().among_items(due.iter().map(|it| it.item().id())).unwrap();
    let sheet =
        game.coach.worksheet(&mut game.learner, 18, &request, later, &mut game.rng).unwrap();
    assert!(due.iter().all(|review| sheet.iter().any(|turn| turn.item() == review.item().id())));
    let unknown = request.among_items(["word 99"]).unwrap();
    assert!(game.coach.next_with(&mut game.learner, &unknown, later, &mut game.rng).is_err());
}

/// Two domains take turns, four weeks each. A day away costs 7 points, and an answer wins a tenth back.
/// Returns the points that the last learner is said to have forgotten in each.
fn forgotten_in_two_domains(seed: u64) -> Vec<f64> {
    let items = ladder(200).into_iter().zip(["a", "b"].iter().cycle());
    let mut game =
        Game::new(items.map(|(item, name)| item.with_domain(name).into_template())).with_seed(seed);
    let (start, blocks) = (game.now, [0, 1, 0, 1, 0, 1]);
    for _ in 0..60 {
        let (mut lost, mut practised) = ([0.0; 2], [None; 2]);
        game.learner = game.coach.new_learner();
        for day in (0..168).step_by(2) {
            let domain = blocks[day as usize / 28];
            let request = Request::default().in_domains([["a", "b"][domain]]).unwrap();
            lost[domain] += 7.0 * f64::from(day - practised[domain].replace(day).unwrap_or(day));
            game.now = start + day * DAY;
            for _ in 0..10 {
                let turn = game
                    .coach
                    .next_with(&mut game.learner, &request, game.now, &mut game.rng)
                    .unwrap();
                let answer = bot(1600.0 - lost[domain]).answer(game.declared(&turn), &mut game.rng);
                game.record(&turn, answer);
                lost[domain] *= 0.9;
            }
        }
    }
    let reports = game.coach.domain_reports(&game.learner, game.now + 2 * DAY);
    reports.map(|report| report.forgotten()).collect()
}

#[test]
fn an_idle_domain_is_reported_as_partly_forgotten() {
    let runs: Vec<_> = (0..3).map(forgotten_in_two_domains).collect();
    let forgotten = [0, 1].map(|domain| mean(runs.iter().map(|run| run[domain])));
    println!("points forgotten after 30 days and after 2, truly 210 and 21: {forgotten:.0?}");
    assert!((forgotten[0] - 210.0).abs() < 70.0 && forgotten[1] < 60.0);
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

#[test]
fn a_class_that_forgets_nothing_is_not_said_to() {
    let mut game = Game::new(ladder(300).into_iter().map(|item| item.with_domain("sums")));
    for week in 0..40 {
        game.now += 7 * DAY;
        game.practise(1500.0, 30);
        let later = game.coach.domain_reports(&game.learner, game.now + 60 * DAY).next().unwrap();
        assert_eq!(later.forgotten(), 0.0, "week {week}");
    }
}

/// The chance on a word a month after it was crammed, and after it was practised at intervals.
fn crammed_and_spaced(seed: u64) -> [f64; 2] {
    // Players who meet each word every few days, and keep it twice as long after each success.
    let mut game = Game::new((0..21).map(|n| Item::new(n.to_string()))).with_seed(seed);
    let start = game.now;
    for _ in 0..40 {
        let (mut learner, mut words) = (game.coach.new_learner(), [(2.0, 0); 20]);
        for day in 0..60 {
            for (word, (half_life, then)) in words.iter_mut().enumerate() {
                if day == 0 || game.rng.index(6) == 0 {
                    let is_right = day > 0
                        && game.rng.uniform() < 0.5_f64.powf(f64::from(day - *then) / *half_life);
                    (*half_life, *then) = (*half_life * if is_right { 2.0 } else { 1.2 }, day);
                    game.coach
                        .record_item(&mut learner, &word.to_string(), is_right, start + day * DAY)
                        .unwrap();
                }
            }
        }
    }
    let a_month_after = |successes: u32, gap: Duration| {
        let Game { mut coach, mut learner, .. } = game.afresh(1);
        for number in 0..=successes {
            coach.record_item(&mut learner, "20", number > 0, start + number * gap).unwrap();
        }
        coach.chance(&learner, "20", start + successes * gap + 30 * DAY).unwrap().get()
    };
    [a_month_after(30, Duration::from_secs(60)), a_month_after(5, 4 * DAY)]
}

#[test]
fn cramming_is_worth_less_than_spacing() {
    let runs: Vec<[f64; 2]> = (0..10).map(crammed_and_spaced).collect();
    let [crammed, spaced] = [0, 1].map(|at| mean(runs.iter().map(|run| run[at])));
    assert!(crammed + 0.1 < spaced, "{crammed} against {spaced}");
}
