//! Choosing among generated items, with no bank.

use playfit_adaptive_selector::{Error, Request, Shortfall};

use crate::features::sum;
use crate::*;

type Generator<'a> = &'a mut dyn FnMut(&mut SeededRng) -> (Item, f64);

fn sums(rng: &mut SeededRng) -> (Item, f64) {
    sum("sum", rng)
}

impl Game {
    fn without_bank() -> Self {
        Self::new([]).afresh(1)
    }

    /// The turn, and the true difficulty of its item.
    fn offer(&mut self, generate: Generator<'_>) -> (Turn, f64) {
        let (items, truth): (Vec<Item>, Vec<f64>) =
            (0..20).map(|_| generate(&mut self.rng)).unzip();
        let turn = self.coach.choose(&mut self.learner, &items, self.now, &mut self.rng).unwrap();
        let difficulty = truth[turn.index()];
        (turn, difficulty)
    }

    /// Newcomers with about this skill play 50 levels each. Returns the true chances.
    fn generated_class(
        &mut self,
        children: usize,
        skill: f64,
        generate: Generator<'_>,
    ) -> Vec<f64> {
        let mut chances = Vec::new();
        for _ in 0..children {
            self.learner = self.coach.new_learner();
            let skill = skill + 100.0 * self.rng.normal();
            for _ in 0..50 {
                let (turn, difficulty) = self.offer(generate);
                chances.push(true_chance(skill, difficulty));
                let is_right = self.rng.uniform() < true_chance(skill, difficulty);
                self.record(&turn, is_right.into());
            }
        }
        chances
    }
}

fn assert_holds(chances: &[f64], most_gap: f64) {
    let (rate, gap) =
        (mean(chances.iter().copied()), mean(chances.iter().map(|it| (it - 0.7).abs())));
    assert!((rate - 0.7).abs() < 0.06 && gap < most_gap, "rate {rate}, gap {gap}");
}

#[test]
fn the_target_is_held_with_no_bank_and_nothing_grows() {
    let mut game = Game::without_bank();
    game.generated_class(20, 1600.0, &mut sums);
    #[cfg(feature = "serde")]
    let size = |game: &Game| postcard::to_allocvec(&(&game.coach, &game.learner)).unwrap().len();
    #[cfg(feature = "serde")]
    let before = size(&game);
    assert_holds(&game.generated_class(60, 1600.0, &mut sums), 0.13);
    for _ in 0..1000 {
        let (turn, _) = game.offer(&mut sums);
        game.record(&turn, (turn.id() % 3 > 0).into());
    }
    assert!(game.coach.bank().is_empty());
    // A rare value that is first played late adds a knot, of about 500 bytes. There are few such values.
    #[cfg(feature = "serde")]
    assert!(size(&game) < before + 2000, "{} against {before}", size(&game));
}

#[test]
fn a_feature_that_was_first_learnt_the_wrong_way_round_does_not_trap_a_player() {
    let rooms =
        Vec::from_iter((0..13).map(|it| Item::new("room").with_features([("enemies", it.into())])));
    let is_trapped = |&seed: &u64| {
        let (mut game, skill) =
            (Game::new([]).afresh(seed), [200.0, 600.0, 1200.0][seed as usize % 3]);
        let chances = Vec::from_iter((0..200).map(|_| {
            let turn =
                game.coach.choose(&mut game.learner, &rooms, game.now, &mut game.rng).unwrap();
            let chance = true_chance(skill, 100.0 * turn.index() as f64);
            let is_won = game.rng.uniform() < chance;
            game.record(&turn, is_won.into());
            chance
        }));
        (mean(chances[100..].iter().copied()) - 0.7).abs() > 0.25
    };
    assert!((0..100).filter(is_trapped).count() <= 1);
}

#[test]
fn units_origins_and_names_change_nothing() {
    let mut rescaled = |rng: &mut SeededRng| {
        let (item, difficulty) = sums(rng);
        let factor = |name: &str| if name == "font" { 2_f64.powi(-40) } else { 4096.0 };
        let origin = |name: &str| if name == "digits" { -1e6 } else { 0.0 };
        let features = item
            .features()
            .iter()
            .map(|(name, it)| (format!("{name}!"), it * factor(name) + origin(name)));
        (Item::new("other").with_features(features), difficulty)
    };
    let chances =
        |generate: Generator<'_>| Game::without_bank().generated_class(6, 1600.0, generate);
    assert_eq!(chances(&mut rescaled), chances(&mut sums));
}

#[test]
fn a_game_that_moves_far_beyond_its_first_values_is_followed() {
    let world = |lowest: f64| {
        move |rng: &mut SeededRng| {
            let size = lowest + 10.0 * rng.uniform();
            (
                Item::new("level").with_features([("size", size), ("noise", rng.normal())]),
                900.0 + 100.0 * size,
            )
        }
    };
    let mut game = Game::without_bank();
    game.generated_class(40, 1500.0, &mut world(0.0));
    assert_holds(&game.generated_class(40, 3000.0, &mut world(15.0))[1000..], 0.18);
    assert_holds(&game.generated_class(20, 1500.0, &mut world(0.0))[500..], 0.18);
}

#[test]
fn names_that_never_come_again_do_not_push_out_those_that_do() {
    let mut with_a_stray = |rng: &mut SeededRng| {
        let (item, difficulty) = sums(rng);
        let stray = format!("seed {}", rng.index(1 << 30));
        (item.clone().with_features(item.features().iter().chain([(&*stray, 1.0)])), difficulty)
    };
    let mut game = Game::without_bank();
    assert_holds(&game.generated_class(30, 1600.0, &mut with_a_stray)[750..], 0.15);
    assert_eq!(game.coach.feature_reports().len(), 64);
}

#[test]
fn each_domain_has_its_own_difficulty_and_report() {
    let mut in_two_worlds = |rng: &mut SeededRng| {
        let ((item, difficulty), is_cave) = (sums(rng), rng.uniform() < 0.5);
        (
            item.with_domain(if is_cave { "caves" } else { "fields" }),
            difficulty + 300.0 * f64::from(is_cave),
        )
    };
    let (item, _) = sums(&mut SeededRng::new(0));
    let games = [0, 1, 2, 3, 4, 5].map(|seed| {
        let mut game = Game::without_bank().with_seed(seed);
        assert_holds(&game.generated_class(50, 1750.0, &mut in_two_worlds)[1000..], 0.15);
        game
    });
    let rating =
        |game: &Game, domain| game.coach.rate(&item.clone().with_domain(domain)).unwrap().rating();
    let gap = mean(games.iter().map(|game| rating(game, "caves") - rating(game, "fields")));
    assert!((gap - 300.0).abs() < 130.0, "{gap}");
    let [mut game, ..] = games;
    assert_eq!(
        game.coach.domain_reports(&game.learner, game.now).map(|it| it.answers()).sum::<u32>(),
        50
    );
    assert!(game.coach.skill_in(&game.learner, "caves", game.now).is_ok());

    let both = [item.clone().with_domain("caves"), item.with_domain("fields")];
    let Game { coach, learner, rng, now } = &mut game;
    let mut index_in = |domain| {
        let request = Request::default().in_domains([domain]).unwrap();
        coach.choose_with(learner, &both, &request, *now, rng).map(|turn| turn.index())
    };
    assert_eq!(
        ["caves", "fields", "seas"].map(&mut index_in),
        [Ok(0), Ok(1), Err(Error::NothingToServe)]
    );
}

#[test]
fn a_generator_that_searches_for_the_wanted_difficulty_holds_the_target() {
    let level = |size: f64| Item::new("level").with_features([("size", size)]);
    let (mut game, mut chances) = (Game::without_bank(), Vec::new());
    // Something has to be learnt before there is anything to search by.
    game.generated_class(4, 1600.0, &mut |rng| {
        let size = 30.0 * rng.uniform();
        (level(size), 600.0 + 60.0 * size)
    });
    for _ in 0..20 {
        let (mut learner, skill) = (game.coach.new_learner(), 1600.0 + 150.0 * game.rng.normal());
        for _ in 0..50 {
            let Game { coach, rng, now, .. } = &mut game;
            let wanted = coach.wanted_difficulty(&learner, &Request::default(), *now).unwrap();
            let miss = |size: &f64| (coach.rate(&level(*size)).unwrap().rating() - wanted).abs();
            let size = (0..=60)
                .map(|halves| 0.5 * f64::from(halves))
                .min_by(|a, b| miss(a).total_cmp(&miss(b)))
                .unwrap();
            let turn = coach.choose(&mut learner, &[level(size)], *now, rng).unwrap();
            chances.push(true_chance(skill, 600.0 + 60.0 * size));
            coach
                .record(&mut learner, turn, rng.uniform() < chances[chances.len() - 1], *now)
                .unwrap();
        }
    }
    assert_holds(&chances, 0.14);
}

#[test]
fn a_shortfall_is_reported_when_every_candidate_is_too_easy() {
    let mut game = Game::without_bank();
    game.generated_class(10, 1600.0, &mut sums);
    let easiest = Item::new("sum").with_features([("carries", 0.0), ("digits", 1.0)]);
    game.learner = game.coach.new_learner_from(Estimate::new(2200.0, 50.0).unwrap());
    assert_eq!(
        game.offer(&mut |_| (easiest.clone(), 0.0)).0.shortfall(),
        Some(Shortfall::NothingHarder)
    );
}

#[test]
fn a_server_that_absorbs_the_evidence_learns_what_one_coach_would() {
    let (mut tablet, mut server) = (Game::without_bank(), Coach::new(Bank::default()));
    let mut alone = tablet.clone();
    for number in 0..300 {
        alone.rng = tablet.rng.clone();
        let ((turn, difficulty), (same, _)) = (tablet.offer(&mut sums), alone.offer(&mut sums));
        assert_eq!(turn, same);
        let answer = Answer::from(difficulty < 1500.0).after_failures(number % 7 / 5);
        alone.coach.record(&mut alone.learner, same, answer, alone.now).unwrap();
        let seen = tablet
            .coach
            .observe(&mut tablet.learner, turn, answer, tablet.now, &mut tablet.rng)
            .unwrap();
        server.absorb(&seen.evidence).unwrap();
        tablet.coach.adopt(server.calibration()).unwrap();
    }
    assert_eq!(format!("{:?}", server.calibration()), format!("{:?}", alone.coach.calibration()));
}

#[test]
fn evidence_from_tablets_that_placed_their_own_knots_adds_up() {
    let mut server = Game::without_bank();
    for seed in 0..20 {
        let mut tablet = Game::without_bank().with_seed(seed);
        let skill = 1600.0 + 150.0 * tablet.rng.normal();
        for _ in 0..100 {
            let (turn, difficulty) = tablet.offer(&mut sums);
            let Game { coach, learner, rng, now } = &mut tablet;
            let seen = coach
                .observe(learner, turn, rng.uniform() < true_chance(skill, difficulty), *now, rng)
                .unwrap();
            coach.absorb(&seen.evidence).unwrap();
            server.coach.absorb(&seen.evidence).unwrap();
        }
    }
    assert_holds(&server.generated_class(10, 1600.0, &mut sums), 0.14);
}

#[test]
fn a_candidate_is_never_taken_for_the_banks_item_of_the_same_id() {
    let mut game = Game::new([Item::new("sum")]);
    game.coach.set_take_backs(true);
    let (turn, _) = game.offer(&mut sums);
    let missed = game.record(&turn, Answer::wrong());
    assert!(
        game.coach.regrade(&mut game.learner, true).unwrap().skill().rating()
            > missed.skill().rating()
    );
    game.coach.take_back(&mut game.learner).unwrap();
    assert_eq!(game.learner.pending(), Some(&turn));
    game.record(&turn, Answer::right());
    let (unanswered, _) = game.offer(&mut sums);
    let (banked, _) = game.play(Answer::right());
    assert_ne!(banked.id(), unanswered.id());
    assert_eq!(
        (game.coach.item("sum").unwrap().answers(), game.coach.feature_reports().len()),
        (0, 4)
    );
}

#[test]
fn bad_candidates_are_refused_and_change_nothing() {
    let mut game = Game::without_bank();
    game.generated_class(1, 1600.0, &mut sums);
    game.offer(&mut sums);
    let named = |names: std::ops::Range<usize>| {
        Item::new("a").with_features(names.map(|at| (at.to_string(), 1.0)))
    };
    let before = format!("{:?}", (&game.coach, &game.learner, &game.rng));
    for (candidates, cause) in [
        (vec![], "the number of candidates is 0"),
        (vec![named(0..1), Item::new("b").with_features([("size", f64::NAN)])], "feature \"size\""),
        (vec![named(0..33)], "the number of features is 33"),
        (vec![named(0..20), named(15..35)], "between them is 35"),
        (vec![named(0..1).with_level(3)], "given as a feature or a rating"),
        (vec![named(0..1).with_choices(1)], "choices is 1"),
    ] {
        let refusal = game.coach.choose(&mut game.learner, &candidates, game.now, &mut game.rng);
        assert!(refusal.as_ref().is_err_and(|it| it.to_string().contains(cause)), "{refusal:?}");
        assert!(format!("{:?}", (&game.coach, &game.learner, &game.rng)) == before);
    }
}
