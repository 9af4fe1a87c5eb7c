//! Whatever a caller does, nothing panics and a refusal changes nothing.

use playfit_adaptive_selector::{
    Adaptation, DomainPolicy, Error, Mastery, PlacementTest, Repeats, Request, SignalRules,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::*;

pub type Call = (u8, u8, f64, i64);

pub fn calls() -> impl Strategy<Value = Vec<Call>> {
    let number = prop_oneof![3 => 0.0..1.0, 3 => -3e3..3e3, 1 => -2e5..2e5, 1 => any::<f64>(), 1 => Just(f64::NAN)];
    let time = prop_oneof![4 => 0..100_000_i64, 1 => any::<i64>()];
    prop::collection::vec((0..32_u8, 0..12_u8, number, time), 0..120)
}

pub fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn make(game: &mut Game, (kind, small, number, time): Call) -> Result<(), Error> {
    let Game { coach, learner, rng, now } = game;
    let (id, took) = (format!("item {small}"), Duration::from_millis(time.unsigned_abs()));
    match kind {
        0 => coach.add_items([Item::new(id).with_rating(number).with_choices(small.into())])?,
        1 => coach.add_items([Item::new(id)
            .with_deviation(number)
            .with_domain((small % 3).to_string())])?,
        2 => coach.add_items([Item::new(id).with_level(time as i32)])?,
        3 => coach.retire(&id)?,
        4 => coach.restore(&id)?,
        5 => coach.set_target(number)?,
        6 => coach.set_repeats(Repeats::After(number as u32))?,
        7 if small < 6 => coach.set_domain_policy(DomainPolicy::weakest_first())?,
        7 => coach.set_domain_policy(DomainPolicy::mix([((small % 3).to_string(), number)])?)?,
        8 if small == 0 => coach.set_adaptation(Adaptation::ItemsFrozen),
        8 if small == 1 => coach.set_signal_rules(SignalRules::Thesis),
        8 => *now = Timestamp::from_millis(time),
        9 => {
            *learner =
                coach.new_learner_from(Estimate::new(number, 10_f64.powi(i32::from(small) - 4))?)
        }
        10 => _ = coach.record_item(learner, &id, Answer::partial(number)?.after(took), *now)?,
        11 => drop(coach.next(learner, *now, rng)?),
        12 => *learner = coach.new_learner_in(&"cohort"[..usize::from(small % 3)], None)?,
        13 => {
            let seen = coach.observe_item(learner, &id, Answer::wrong().after(took), *now, rng)?;
            let mut server = Coach::new(coach.bank().clone());
            server.absorb(&seen.evidence).unwrap();
            coach.adopt(server.calibration()).unwrap();
        }
        14 => {
            let request = Request::default().with_target(number)?;
            let request =
                if small < 3 { request.in_domains([small.to_string()])? } else { request };
            coach.worksheet(learner, usize::from(small) * 25, &request, *now, rng)?;
        }
        15 => {
            let turn = learner.open_turns().nth(small.into()).ok_or(Error::StaleTurn)?.clone();
            coach.record(learner, turn, number > 0.3, *now)?;
        }
        16 if small < 8 => coach.set_take_backs(small > 0),
        16 => {
            let rules =
                [Repeats::UnseenFirst, Repeats::Review, Repeats::NextSitting, Repeats::WhenNeeded];
            coach.set_repeats(rules[number as usize % 4])?;
        }
        17 if small < 6 => coach.take_back(learner)?,
        17 => _ = coach.regrade(learner, Answer::partial(number)?)?,
        18 => {
            let domains = (0..small % 4).map(|domain| domain.to_string());
            let item = Item::new(id).with_rating(number).with_domains(domains);
            let item = if small > 8 { item.into_template() } else { item };
            coach.edit_items([item.with_time_limit(took)])?;
        }
        19 if small < 6 => coach.reset_item(&id)?,
        19 => coach.set_bank(Bank::new(ladder(usize::from(small) - 4))?)?,
        20 => coach.set_memory(small.into(), usize::from(small % 3))?,
        21 => drop(coach.next_in_test(
            learner,
            &PlacementTest::new(number, small.into())?,
            *now,
            rng,
        )?),
        22 => {
            let mastery = Mastery::of_rating(number)?.in_domain((small % 3).to_string());
            assert!(coach.chance_of_mastery(learner, &mastery, *now)?.get().is_finite());
            assert!(coach.domain_reports(learner, *now).all(|report| report.forgotten() >= 0.0));
            coach.due_for_review(learner, number, *now)?;
        }
        23 => {
            let features =
                [(format!("feature {}", small % 3), number), ("time".into(), time as f64)];
            coach.add_items([Item::new(id).with_features(features)])?;
        }
        24..=26 => {
            let candidate = |scale: f64| {
                let item = Item::new(&id).with_features([
                    ((small % 2).to_string(), scale * number),
                    ("time".into(), time as f64),
                ]);
                if small > 8 { item.with_rating(number).with_domain("generated") } else { item }
            };
            let request = if small < 3 {
                Request::default().with_tries(1.5 + f64::from(small))?
            } else {
                Request::default()
            };
            let turn = coach.choose_with(
                learner,
                &[1.0, -1e-300, 3.0].map(candidate),
                &request,
                *now,
                rng,
            )?;
            if kind > 24 {
                coach.record(
                    learner,
                    turn,
                    Answer::from(number > 0.3).after_failures(u32::from(small % 4)),
                    *now,
                )?;
            }
            coach
                .feature_reports()
                .iter()
                .for_each(|report| assert!(!report.to_string().contains("NaN")));
        }
        _ => {
            let turn = coach.next(learner, *now, rng)?;
            assert!(!coach.item(turn.item())?.is_retired());
            let answer = [Answer::right(), Answer::wrong(), Answer::skipped(), Answer::timed_out()];
            coach.record(learner, turn, answer[usize::from(small % 4)].after(took), *now)?;
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_refused_call_changes_nothing_and_no_state_is_nan(calls in calls()) {
        let mut game = Game::new(ladder(3));
        for call in calls {
            let before = game.state();
            if make(&mut game, call).is_err() {
                prop_assert_eq!(game.state(), before);
            }
        }
        let everything = format!("{:?}{:?}", game.coach, game.learner);
        prop_assert!(!everything.contains("NaN") && !everything.replace("information", "").contains("inf"));
    }

    #[test]
    fn the_shown_score_falls_only_between_sittings(calls in calls()) {
        let mut game = Game::new(ladder(3));
        let shown = |game: &Game| game.coach.shown_score(&game.learner, game.now);
        // The others bring another learner, or another time.
        for call in calls.into_iter().filter(|call| ![8, 9, 12].contains(&call.0)) {
            let before = shown(&game);
            drop(make(&mut game, call));
            prop_assert!(shown(&game) >= before);
        }
    }

    #[test]
    fn a_higher_score_never_leaves_a_lower_rating(calls in calls(), low in 0.0..1.0, high in 0.0..1.0) {
        let mut game = Game::new(ladder(3));
        let has_adopted = calls.iter().any(|call| call.0 == 13);
        calls.into_iter().for_each(|call| drop(make(&mut game, call)));
        game.now = game.now.clamp(Timestamp::from_days(-9_000_000), Timestamp::from_days(9_000_000));
        let rating = |score: f64| {
            let Game { mut coach, mut learner, now, .. } = game.clone();
            coach.record_item(&mut learner, "item 1", Answer::partial(score).unwrap(), now).unwrap().skill().rating()
        };
        prop_assert!(rating(f64::min(low, high)) <= rating(f64::max(low, high)) + 0.02);
        // An answer also brings a learner up to date: with a newcomer's start, with a calibration that was
        // adopted, and with what features have since taught about the levels that they played.
        let is_revised = game.learner.answers() == 0 || has_adopted || !game.coach.feature_reports().is_empty();
        prop_assert!(rating(1.0) >= game.skill().rating() || is_revised);
    }
}
