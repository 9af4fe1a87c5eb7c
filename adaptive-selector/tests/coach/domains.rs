use std::collections::BTreeSet;

use playfit_adaptive_selector::{DomainPolicy, Layered, LearnerModel, Reason, Request, Steering};
use playfit_elo::Elo;

use crate::*;

const DOMAINS: [&str; 3] = ["add", "subtract", "times"];

fn game() -> Game {
    Game::new(
        ladder(900)
            .into_iter()
            .zip(DOMAINS.iter().cycle())
            .map(|(item, name)| item.with_domain(name)),
    )
}

/// Turns per domain and the success rate in `times`, for a child who is 400 points weaker there.
fn play(game: &mut Game, turns: u32, reason: Reason) -> ([u32; 3], f64) {
    let (mut counts, mut chances) = ([0; 3], 0.0);
    for answers in 0..turns {
        if answers % 25 == 0 {
            game.learner.begin_sitting();
        }
        let turn = game.next();
        assert!([reason, Reason::Repeated].contains(&turn.reason()));
        let domain = turn.index() % 3;
        let mut bot = bot(if domain == 2 { 1200.0 } else { 1600.0 });
        counts[domain] += 1;
        chances += if domain == 2 { true_chance(bot.skill, game.declared(&turn)) } else { 0.0 };
        let answer = bot.answer(game.declared(&turn), &mut game.rng);
        game.record(&turn, answer);
    }
    (counts, chances / f64::from(counts[2]))
}

#[test]
fn a_weak_domain_gets_a_lower_rating_and_easier_items() {
    let run = |seed| {
        let mut game = game().with_seed(seed);
        let (counts, success) = play(&mut game, 600, Reason::NearestToAim);
        let [add, subtract, times] = DOMAINS
            .map(|name| game.coach.skill_in(&game.learner, name, game.now).unwrap().rating());
        [add.min(subtract) - times, success, counts.into_iter().min().unwrap().into()]
    };
    let runs: Vec<[f64; 3]> = (0..12).map(run).collect();
    let [gap, success, fewest] = [0, 1, 2].map(|at| mean(runs.iter().map(|run| run[at])));
    assert!(gap > 100.0, "{gap}");
    assert!((success - 0.7).abs() < 0.08, "{success}");
    assert!(fewest > 150.0, "{fewest}");
    assert!(game().coach.domains().eq(DOMAINS));
}

#[test]
fn weakest_first_mostly_serves_the_weak_domain() {
    let mut game = game();
    game.coach.set_domain_policy(DomainPolicy::weakest_first()).unwrap();
    let (counts, _) = play(&mut game, 200, Reason::WeakestDomain);
    assert!(counts[2] > 100 && counts[0] > 0 && counts[1] > 0, "{counts:?}");
}

#[test]
fn a_mix_keeps_its_shares() {
    let mut game = game();
    game.coach
        .set_domain_policy(DomainPolicy::mix([("add", 1.0), ("times", 3.0)]).unwrap())
        .unwrap();
    let (counts, _) = play(&mut game, 800, Reason::DomainMix);
    assert!(counts[1] == 0 && (597..=603).contains(&counts[2]), "{counts:?}");
}

#[test]
fn a_bad_mix_is_refused() {
    assert!(DomainPolicy::mix([("add", 0.0)]).is_err());
    assert!(DomainPolicy::mix([("add", f64::NAN)]).is_err());
    let unknown = game().coach.set_domain_policy(DomainPolicy::mix([("divide", 1.0)]).unwrap());
    assert_eq!(unknown.unwrap_err().to_string(), "no item belongs to the domain \"divide\"");
}

#[test]
fn a_request_names_the_domains_of_one_call_whatever_the_mix() {
    let mut game = game();
    game.coach.set_domain_policy(DomainPolicy::mix([("add", 1.0)]).unwrap()).unwrap();
    let request = Request::default().in_domains(["times", "subtract", "times"]).unwrap();
    let mut counts = [0; 3];
    for _ in 0..200 {
        assert_eq!(game.next().index() % 3, 0);
        let turn =
            game.coach.next_with(&mut game.learner, &request, game.now, &mut game.rng).unwrap();
        counts[turn.index() % 3] += 1;
        let answer = bot(1500.0).answer(game.declared(&turn), &mut game.rng);
        game.record(&turn, answer);
        game.learner.begin_sitting();
    }
    assert_eq!(counts, [0, 100, 100]);

    let (before, unknown) = (game.state(), request.in_domains(["divide"]).unwrap());
    let refusal = game.coach.next_with(&mut game.learner, &unknown, game.now, &mut game.rng);
    assert_eq!(refusal.unwrap_err().to_string(), "no item belongs to the domain \"divide\"");
    assert_eq!(game.state(), before);
    assert!(Request::default().in_domains([""; 0]).is_err());
}

#[test]
fn items_with_two_domains_show_which_of_three_is_weak() {
    let pair = |n: usize| [DOMAINS[n % 3], DOMAINS[(n + 1) % 3]];
    let measured = ladder(900).into_iter().map(|item| item.with_deviation(20.0));
    let mut game = Game::new(measured.zip(0..).map(|(item, n)| item.with_domains(pair(n))));
    for _ in 0..900 {
        let turn = game.next();
        let skill = if pair(turn.index()).contains(&"times") { 1400.0 } else { 1700.0 };
        let answer = bot(skill).answer(game.declared(&turn), &mut game.rng);
        game.record(&turn, answer);
        game.learner.begin_sitting();
    }
    let reports: Vec<_> = game.coach.domain_reports(&game.learner, game.now).collect();
    let [add, subtract, times] = [0, 1, 2].map(|at| reports[at].skill().rating());
    assert!(times + 200.0 < add.min(subtract), "{add}, {subtract}, {times}");
    assert_eq!(reports.iter().map(|report| report.answers()).sum::<u32>(), 1800);

    let request = Request::default().in_domains(["add"]).unwrap();
    let sheet =
        game.coach.worksheet(&mut game.learner, 40, &request, game.now, &mut game.rng).unwrap();
    let kinds: BTreeSet<_> = sheet.iter().map(|turn| pair(turn.index())).collect();
    assert!(kinds.into_iter().eq([["add", "subtract"], ["times", "add"]]));
}

#[test]
fn the_weakest_of_a_thousand_domains_is_found() {
    let items =
        (0..1000).map(|n| Item::new(n.to_string()).with_domain(n.to_string()).into_template());
    let mut game = Game::new(items);
    game.coach.set_domain_policy(DomainPolicy::weakest_first()).unwrap();
    for round in 0..60 {
        for (id, is_right) in [("500", false), ("7", true), ("8", round % 4 > 0)] {
            game.coach.record_item(&mut game.learner, id, is_right, game.now).unwrap();
        }
    }
    let weakest = (0..40)
        .filter(|&seed| Game { rng: SeededRng::new(seed), ..game.clone() }.next().item() == "500");
    assert!(weakest.count() >= 10);
}

#[test]
fn the_order_of_the_bank_and_of_an_items_domains_changes_no_chance() {
    fn chances<M: LearnerModel + Clone>(model: &M) -> [Vec<f64>; 2] {
        let item =
            |id: &str, domains: &[&str]| Item::new(id).with_rating(1500.0).with_domains(domains);
        let mut items = [
            item("a", &["a"]),
            item("b", &["b"]),
            item("ab", &["a", "b"]),
            item("ba", &["b", "a"]),
        ];
        [(); 2].map(|()| {
            items.reverse();
            let bank = Bank::new(items.clone()).unwrap();
            let mut coach = Coach::from_parts(bank, model.clone(), Steering::default());
            let (mut learner, now) = (coach.new_learner(), Timestamp::ZERO);
            for id in ["a", "b"].repeat(20) {
                coach.record_item(&mut learner, id, id == "a", now).unwrap();
            }
            ["ab", "ba"].map(|id| coach.chance(&learner, id, now).unwrap().get()).to_vec()
        })
    }
    for [first, second] in [chances(&Elo::<f64>::default()), chances(&Layered::default())] {
        assert_eq!((&first, first[0]), (&second, second[1]));
        // They are as strong in one domain as they are weak in the other.
        assert!((first[0] - 0.5).abs() < 0.1, "{first:?}");
    }
}
