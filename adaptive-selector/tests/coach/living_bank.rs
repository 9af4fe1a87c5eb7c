//! Editing, resetting and replacing items during play; time limits; templates.

use playfit_adaptive_selector::{DomainPolicy, Error, Layered, Reason, Request, Steering, Timing};

use crate::*;

/// Learners known to be at 1800 get an item right and wrong by turns, so its true difficulty is 1800.
fn calibrate(game: &mut Game, id: &str, answers: u32) {
    for number in 0..answers {
        let mut learner = game.coach.new_learner_from(Estimate::new(1800.0, 10.0).unwrap());
        game.coach.record_item(&mut learner, id, number % 2 == 0, game.now).unwrap();
    }
}

fn difficulty(game: &Game, id: &str) -> Estimate {
    game.coach.item(id).unwrap().difficulty()
}

#[test]
fn a_new_bank_keeps_what_was_learnt_by_id() {
    let items =
        || ladder(60).into_iter().zip(0..).map(|(item, n)| item.with_domain((n % 3).to_string()));
    let mut game = Game::new(items());
    game.practise(1800.0, 300);
    game.coach.retire("item 31").unwrap();
    let (old, pending) = (game.clone(), game.next());

    let mut kept: Vec<_> = items().skip(5).chain([Item::new("new")]).collect();
    kept.reverse();
    game.coach.set_bank(Bank::new(kept).unwrap()).unwrap();
    let known = |game: &Game, id: &str| {
        let (item, chance) =
            (game.coach.item(id).unwrap(), game.coach.chance(&game.learner, id, game.now));
        (item.difficulty(), item.answers(), item.is_retired(), chance)
    };
    assert!(items().skip(5).all(|item| known(&game, item.id()) == known(&old, item.id())));
    assert!(game.coach.item("item 0").is_err() && game.coach.item("new").is_ok());
    game.record(&pending, Answer::right());
    assert_eq!(known(&game, pending.item()).1, known(&old, pending.item()).1 + 1);
}

#[test]
fn a_new_bank_with_more_levels_moves_no_old_level() {
    let mut coach = Coach::new(Bank::from_levels([("a", 1), ("b", 3)]).unwrap());
    coach.set_bank(Bank::from_levels([("c", 3), ("d", 6)]).unwrap()).unwrap();
    assert!(coach.items().map(|item| item.difficulty().rating()).eq([1750.0, 2500.0]));
}

#[test]
fn an_edit_counts_as_if_it_had_been_declared_from_the_start() {
    let item = |rating: f64| Item::new("a").with_rating(rating).with_deviation(60.0);
    for answers in [0, 20, 400] {
        let [mut edited, mut always] = [1700.0, 1900.0].map(|rating| Game::new([item(rating)]));
        calibrate(&mut edited, "a", answers);
        calibrate(&mut always, "a", answers);
        edited.coach.edit_items([item(1900.0)]).unwrap();
        let (ours, theirs) = (difficulty(&edited, "a"), difficulty(&always, "a"));
        assert!((ours.rating() - theirs.rating()).abs() < 15.0, "{answers}: {ours}, {theirs}");
        assert_eq!(edited.coach.item("a").unwrap().answers(), answers);
    }
}

#[test]
fn edited_domains_and_choices_take_effect_and_a_known_item_stays_put() {
    let mut game = Game::new([Item::new("a").with_rating(1500.0).with_domain("old")]);
    calibrate(&mut game, "a", 400);
    let before = difficulty(&game, "a").rating();
    let edited = Item::new("a").with_rating(1400.0).with_domains(["x", "y"]).with_choices(2);
    game.coach.edit_items([edited]).unwrap();
    assert!(game.coach.domains().eq(["x", "y"]));
    assert!((difficulty(&game, "a").rating() - before).abs() < 15.0);
    let weak = game.coach.new_learner_from(Estimate::new(0.0, 50.0).unwrap());
    assert!((game.coach.chance(&weak, "a", game.now).unwrap().get() - 0.5).abs() < 0.01);
}

#[test]
fn a_bad_edit_is_named_and_changes_nothing() {
    let item = |id: &str| Item::new(id).with_domain("sums");
    let mut game = Game::new([item("a").with_level(1), Item::new("b").with_level(2)]);
    game.coach.set_domain_policy(DomainPolicy::mix([("sums", 1.0)]).unwrap()).unwrap();
    let before = game.state();
    for (edits, cause) in [
        (vec![item("a"), item("c")], "no item has the id \"c\""),
        (vec![item("a"), item("a")], "two items have the id \"a\""),
        (vec![item("b").with_choices(1)], "item \"b\": choices is 1"),
        (vec![item("b").with_level(99)], "item \"b\": the level is 99"),
        (vec![Item::new("a")], "no item belongs to the domain \"sums\""),
    ] {
        let refusal = game.coach.edit_items(edits).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(game.state(), before);
    }
}

#[test]
fn a_turn_whose_item_has_left_is_refused_and_can_be_withdrawn() {
    let mut game = Game::new(ladder(5));
    let turn = game.next();
    game.coach.set_bank(Bank::from_ids(["other"]).unwrap()).unwrap();
    let refusal = game.coach.record(&mut game.learner, turn.clone(), true, game.now);
    assert!(matches!(refusal, Err(Error::UnknownItem { .. })));
    game.learner.withdraw(&turn).unwrap();
    assert_eq!(game.next().item(), "other");
}

#[test]
fn a_reset_item_is_as_declared() {
    let mut game = Game::new([Item::new("a").with_rating(1500.0).with_deviation(60.0)]);
    let declared = difficulty(&game, "a");
    calibrate(&mut game, "a", 100);
    game.coach.reset_item("a").unwrap();
    assert_eq!((difficulty(&game, "a"), game.coach.item("a").unwrap().answers()), (declared, 0));
}

#[test]
fn nothing_from_before_a_reset_reaches_the_item_or_a_learners_chance() {
    let twin = |id| Item::new(id).with_rating(1500.0).with_deviation(60.0);
    let Game { mut coach, mut learner, now, mut rng } = Game::new([twin("mended"), twin("unmet")]);
    let mut miss = |coach: &Coach, learner: &mut Learner| {
        coach.observe_item(learner, "mended", false, now, &mut rng).unwrap().evidence
    };
    let (mut tablet, before) = (coach.clone(), miss(&coach, &mut learner));
    coach.reset_item("mended").unwrap();
    assert_eq!(coach.chance(&learner, "mended", now), coach.chance(&learner, "unmet", now));
    assert!(coach.due_for_review(&learner, 1.0, now).unwrap().is_empty());
    tablet.adopt(coach.calibration()).unwrap();
    assert_eq!((coach.absorb(&before), coach.absorb(&miss(&tablet, &mut learner))), (Ok(0), Ok(1)));
}

#[test]
fn an_answer_past_its_items_limit_is_timed_out() {
    let seconds = Duration::from_secs;
    let play = |timing: &Timing, limit: Option<u64>, answer: Answer| {
        let item = limit.map(seconds).into_iter().fold(Item::new("a"), Item::with_time_limit);
        let model = Layered::default().with_timing(timing.clone());
        let mut coach = Coach::from_parts(Bank::new([item]).unwrap(), model, Steering::default());
        coach.record_item(&mut coach.new_learner(), "a", answer, Timestamp::ZERO).unwrap()
    };
    let (usual, [on_time, late]) =
        (Timing::default(), [10, 11].map(|it| Answer::right().after(seconds(it))));
    assert_eq!(play(&usual, Some(10), on_time), play(&usual, None, on_time));
    assert_eq!(
        play(&usual, Some(10), late),
        play(&usual, None, Answer::timed_out().after(seconds(11)))
    );
    let [short, long] =
        [5, 30].map(|limit| Timing::high_speed_high_stakes(seconds(limit)).unwrap());
    assert_eq!(play(&short, Some(30), late), play(&long, None, late));
}

/// Each question is drawn about its template's difficulty, with a standard deviation of 120.
#[test]
fn templates_hold_the_target_and_keep_ratings_true() {
    // The ratings of one class share the error of its scale, so the median class is judged.
    let covered_in_class = |seed| {
        let mut game = Game::new(ladder(29).into_iter().map(Item::into_template)).with_seed(seed);
        let skills: Vec<f64> = (0..30).map(|_| 1500.0 + 400.0 * game.rng.normal()).collect();
        let mut class = vec![game.coach.new_learner(); 30];
        let mut success = 0.0;
        for pupil in (0..30).flat_map(|pupil| [pupil; 20]).cycle().take(9000) {
            let Game { coach, rng, now, .. } = &mut game;
            let turn = coach.next(&mut class[pupil], *now, rng).unwrap();
            // A pupil beyond the end of the bank is sometimes used to test the order of its levels.
            let is_probe = turn.reason() == Reason::Calibrating && turn.shortfall().is_some();
            assert!(turn.reason() == Reason::NearestToAim || is_probe, "{turn:?}");
            let question =
                coach.bank().items()[turn.index()].rating().unwrap() + 120.0 * rng.normal();
            let answer = bot(skills[pupil]).answer(question, rng);
            success += answer.score().get() / 9000.0;
            coach.record(&mut class[pupil], turn, answer, *now).unwrap();
        }
        let is_covered =
            |(learner, skill)| game.coach.skill(learner, game.now).interval().contains(skill);
        assert!((success - 0.7).abs() < 0.02, "{success}");
        class.iter().zip(&skills).filter(|&pair| is_covered(pair)).count()
    };
    let mut covered: Vec<usize> = (0..21).map(covered_in_class).collect();
    covered.sort_unstable();
    assert!(covered[10] >= 26, "{covered:?} of 30");
}

#[test]
fn a_template_fills_a_worksheet_and_is_never_due_for_review() {
    let Game { mut coach, mut learner, now, mut rng } = Game::new(ladder(3));
    coach.record_item(&mut learner, "item 1", true, now).unwrap();
    coach.edit_items([ladder(3).remove(1).into_template()]).unwrap();
    for turn in coach.worksheet(&mut learner, 5, &Request::default(), now, &mut rng).unwrap() {
        assert_eq!((turn.item(), turn.reason()), ("item 1", Reason::NearestToAim));
        coach.record(&mut learner, turn, false, now).unwrap();
    }
    assert!(coach.due_for_review(&learner, 1.0, now).unwrap().is_empty());
}
