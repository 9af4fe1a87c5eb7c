//! Learners, evidence and calibrations between coaches.

use std::collections::HashSet;

use playfit_adaptive_selector::{Adaptation, Error, Evidence};

use crate::*;

fn school() -> Game {
    let domains = ["add", "times"].iter().cycle();
    Game::new(ladder(200).into_iter().zip(domains).map(|(item, domain)| item.with_domain(domain)))
}

/// A newcomer of this skill gives 20 timed answers, which the coach only observes.
fn observe_sitting(game: &mut Game, skill: f64) -> Vec<Evidence> {
    game.learner = game.coach.new_learner();
    let evidence = (0..20).filter_map(|_| {
        let turn = game.next();
        let answer = bot(skill).answer(game.declared(&turn), &mut game.rng);
        let ids = &mut game.rng.clone();
        game.coach.observe(&mut game.learner, turn, answer, game.now, ids).unwrap().evidence
    });
    evidence.collect()
}

fn knowledge(game: &Game) -> String {
    format!("{:?}", game.coach.calibration())
}

fn start(coach: &Coach, cohort: Option<&str>) -> f64 {
    let named = |name| coach.new_learner_in(name, None).unwrap();
    coach.skill(&cohort.map_or_else(|| coach.new_learner(), named), Timestamp::ZERO).rating()
}

#[test]
fn recording_is_observing_and_then_absorbing() {
    let (mut whole, mut halves, mut ids) = (school(), school(), SeededRng::new(9));
    // Long enough for nudges to begin.
    for _ in 0..6000 {
        let (answer, feedback) = whole.play_as(&mut bot(1700.0));
        if halves.learner.progress().answers() == 30 {
            halves.learner.begin_sitting();
        }
        let turn = halves.next();
        (halves.rng, halves.now) = (whole.rng.clone(), whole.now);
        let seen = halves.coach.observe(&mut halves.learner, turn, answer, whole.now, &mut ids);
        let seen = seen.unwrap();
        halves.coach.absorb(&seen.evidence).unwrap();
        assert_eq!(seen.feedback, feedback);
    }
    assert!((whole.state(), knowledge(&whole)) == (halves.state(), knowledge(&halves)));
}

#[test]
fn a_learner_finds_their_level_under_a_coach_that_absorbs_nothing() {
    let mut game = school();
    let errors = (0..40).map(|_| {
        observe_sitting(&mut game, 2400.0);
        game.skill().rating() - 2400.0
    });
    assert!(errors.sum::<f64>().abs() / 40.0 < 100.0);
}

#[test]
fn stale_evidence_in_bulk_does_not_overshoot() {
    let found = mean((0..12).map(|seed| {
        let (mut tablet, mut server) = (school().with_seed(seed), school());
        let evidence: Vec<_> =
            (0..300).flat_map(|_| observe_sitting(&mut tablet, 2200.0)).collect();
        assert_eq!(server.coach.absorb(&evidence), Ok(evidence.len()));
        start(&server.coach, None)
    }));
    assert!((found - 2200.0).abs() < 250.0, "{found}");
}

#[test]
fn evidence_counts_once_and_has_an_id_of_its_own() {
    let mut game = school();
    let evidence: Vec<_> = (0..50).flat_map(|_| observe_sitting(&mut game, 1500.0)).collect();
    assert_eq!(evidence.iter().map(Evidence::id).collect::<HashSet<_>>().len(), evidence.len());
    assert_eq!(game.coach.absorb(&evidence[..600]), Ok(600));
    assert_eq!(game.coach.absorb(&evidence), Ok(evidence.len() - 600));
    let before = knowledge(&game);
    assert_eq!((game.coach.absorb(&evidence), knowledge(&game)), (Ok(0), before));
}

#[test]
fn one_foreign_piece_refuses_its_list_and_frozen_items_stay() {
    let (mut game, mut other) = (school(), Game::new([Item::new("x").with_rating(900.0)]));
    let evidence = [observe_sitting(&mut game, 1500.0), observe_sitting(&mut other, 1500.0)];
    let (before, items) = (knowledge(&game), game.difficulties());
    let refusal = game.coach.absorb(evidence.iter().flatten());
    assert!(matches!(refusal, Err(Error::ForeignEvidence { position: 20, .. })), "{refusal:?}");
    assert_eq!(game.coach.adopt(other.coach.calibration()), Err(Error::ForeignCalibration));
    game.coach.set_adaptation(Adaptation::Frozen);
    assert_eq!((game.coach.absorb(&evidence[0]), knowledge(&game)), (Ok(0), before));
    game.coach.set_adaptation(Adaptation::ItemsFrozen);
    assert_eq!((game.coach.absorb(&evidence[0]), game.difficulties()), (Ok(20), items));
}

#[test]
fn a_calibration_is_adopted_by_name_and_leaves_learners_and_retirements_alone() {
    let mut server = school();
    for skill in 0..300 {
        server.learner = server.coach.new_learner();
        server.practise(1000.0 + 4.0 * f64::from(skill), 20);
    }
    let reversed = server.coach.bank().items()[1..].iter().rev().cloned();
    let mut tablet = Game::new(reversed.chain([Item::new("only here").with_rating(9000.0)]));
    tablet.practise(1500.0, 40);
    tablet.coach.retire("item 100").unwrap();
    let skill = tablet.skill();
    tablet.coach.adopt(server.coach.calibration()).unwrap();

    for theirs in server.coach.items().skip(1) {
        let ours = tablet.coach.item(theirs.item().id()).unwrap();
        assert_eq!((ours.difficulty(), ours.answers()), (theirs.difficulty(), theirs.answers()));
        assert_eq!(ours.is_retired(), ours.item().id() == "item 100");
    }
    assert_eq!((tablet.skill(), start(&tablet.coach, None)), (skill, start(&server.coach, None)));
    let turns = tablet.sit(20, |turn| turn.chance().get());
    let miss = mean(turns.iter().map(|(turn, chance)| (chance - turn.aim().get()).abs()));
    assert!(miss < 0.1, "{miss}");
}

#[test]
fn an_item_that_is_declared_otherwise_is_adopted_as_just_as_hard() {
    let mut server = school();
    server.practise(1500.0, 300);
    let ids = server.coach.bank().items().iter().map(Item::id);
    let mut unrated = Coach::new(Bank::from_ids(ids).unwrap());
    unrated.adopt(server.coach.calibration()).unwrap();
    for (ours, theirs) in unrated.items().zip(server.difficulties()) {
        assert!((ours.difficulty().rating() - theirs.rating()).abs() < 0.01);
    }
}

#[test]
fn a_rating_reads_the_same_under_any_coach_whoever_else_plays() {
    let mut game = school();
    game.practise(1900.0, 25);
    let (absent, then) = (game.learner.clone(), game.now);
    let read = |coach: &Coach| (coach.skill(&absent, then), coach.skill_in(&absent, "add", then));
    let before = read(&game.coach);
    for _ in 0..300 {
        game.learner = game.coach.new_learner();
        game.practise(1100.0, 20);
    }
    assert_eq!((read(&game.coach), read(&school().coach)), (before.clone(), before));
}

#[test]
fn each_cohort_has_its_own_start() {
    let taught = |seed| {
        let mut game = school().with_seed(seed);
        for (cohort, skill) in [("year 1", 900.0), ("year 6", 2200.0)].repeat(15) {
            game.learner = game.coach.new_learner_in(cohort, None).unwrap();
            game.practise(skill, 20);
        }
        game.coach
    };
    let coaches: Vec<Coach> = (0..10).map(taught).collect();
    for (cohort, skill) in [(Some("year 1"), 900.0), (Some("year 6"), 2200.0), (None, 1500.0)] {
        let found = mean(coaches.iter().map(|coach| start(coach, cohort)));
        assert!((found - skill).abs() < 150.0, "{found} for {cohort:?}");
    }
    assert!(coaches[0].new_learner_in("", None).unwrap_err().to_string().contains("cohort"));
}

#[test]
fn a_school_that_begins_all_at_once_does_not_swing_its_start() {
    let mut game = school();
    let mut pupils = vec![game.coach.new_learner(); 300];
    for round in 0..12 {
        for pupil in &mut pupils {
            std::mem::swap(pupil, &mut game.learner);
            game.practise(2300.0, 1);
            std::mem::swap(pupil, &mut game.learner);
        }
        let start = start(&game.coach, None);
        assert!(round < 2 || (start - 2300.0).abs() < 150.0, "{start} in round {round}");
    }
}
