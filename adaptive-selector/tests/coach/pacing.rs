//! A policy from outside the library sets a target for each turn.

use playfit_adaptive_selector::{Layered, Pacing, Policy, Probability, Request, TurnContext};

use crate::*;

/// Four easy turns and then a boss.
struct Bosses;

impl Policy for Bosses {
    fn target(&self) -> Probability {
        Probability::saturating(0.8)
    }

    fn target_for(&self, turn: &TurnContext) -> Probability {
        if turn.number() % 5 == 4 { Probability::saturating(0.4) } else { self.target() }
    }
}

fn coach<P: Policy>(policy: P) -> Coach<Layered, P> {
    Coach::from_parts(Bank::new(ladder(300)).unwrap(), Layered::default(), policy)
}

#[test]
fn every_fifth_turn_is_a_boss_and_the_rate_holds_at_each_step() {
    let (mut coach, mut rng) = (coach(Bosses), SeededRng::new(1));
    let errors: Vec<f64> = (0..300).map(|_| 100.0 * rng.normal()).collect();
    let mut steps: [Vec<f64>; 5] = Default::default();
    for _ in 0..100 {
        let (mut learner, skill) = (coach.new_learner(), 1500.0 + 200.0 * rng.normal());
        for number in 0..100 {
            // Sittings of 23 turns, so that the pattern must carry on across them.
            let now = Timestamp::from_days(number / 23);
            let turn = coach.next(&mut learner, now, &mut rng).unwrap();
            let declared = coach.bank().items()[turn.index()].rating().unwrap();
            let chance = true_chance(skill, declared + errors[turn.index()]);
            coach.record(&mut learner, turn, rng.uniform() < chance, now).unwrap();
            steps[number as usize % 5].push(chance);
        }
    }
    let rates = steps.map(mean);
    println!("{rates:.3?}");
    assert!(
        rates
            .iter()
            .zip([0.8, 0.8, 0.8, 0.8, 0.4])
            .all(|(rate, wanted)| (rate - wanted).abs() < 0.04)
    );
}

#[test]
fn each_step_holds_even_if_the_levels_are_far_closer_or_further_apart_than_declared() {
    let curve = [0.8, 0.8, 0.4, 0.9];
    for steepness in [0.35, 1.8] {
        let (mut coach, mut rng) = (coach(Pacing::new(curve).unwrap()), SeededRng::new(1));
        let mut chances = Vec::new();
        for _ in 0..40 {
            let (mut learner, skill) = (coach.new_learner(), 150.0 + 80.0 * rng.normal());
            for _ in 0..100 {
                let turn = coach.next(&mut learner, Timestamp::ZERO, &mut rng).unwrap();
                let declared = coach.bank().items()[turn.index()].rating().unwrap();
                let chance = true_chance(skill, steepness * (declared - 1500.0));
                coach.record(&mut learner, turn, rng.uniform() < chance, Timestamp::ZERO).unwrap();
                chances.push(chance);
            }
        }
        let rates =
            [0, 1, 2, 3].map(|step| mean(chances.iter().skip(1000 + step).step_by(4).copied()));
        println!("{steepness}: {rates:.3?}");
        assert!(
            rates.iter().zip(curve).all(|(rate, wanted)| (rate - wanted).abs() < 0.06),
            "{rates:?}"
        );
    }
}

#[test]
fn a_curve_must_have_steps_that_are_in_range() {
    let curves = [vec![], vec![0.5, 70.0], vec![f64::NAN], vec![0.5; 10_001]];
    assert!(curves.into_iter().all(|curve| Pacing::new(curve).is_err()));
    assert!(Pacing::in_tries([0.7]).is_err() && Pacing::in_tries(std::iter::repeat(2.0)).is_err());
}

#[test]
fn worksheets_go_on_with_the_pattern_and_a_turn_that_is_withdrawn_does_not_count() {
    let (coach, mut rng, now) =
        (coach(Box::new(Bosses) as Box<dyn Policy>), SeededRng::new(1), Timestamp::ZERO);
    let mut learner = coach.new_learner();
    let skipped = coach.next(&mut learner, now, &mut rng).unwrap();
    learner.withdraw(&skipped).unwrap();
    let mut sheet =
        |turns| coach.worksheet(&mut learner, turns, &Request::default(), now, &mut rng).unwrap();
    let turns = [sheet(3), sheet(8)].concat();
    let bosses = turns.iter().enumerate().filter(|(_, turn)| turn.aim().get() < 0.5).map(|it| it.0);
    assert!(bosses.eq([4, 9]));
}

/// Gives weak players certain success, and others certain failure.
struct Extreme;

impl Policy for Extreme {
    fn target(&self) -> Probability {
        Probability::saturating(0.7)
    }

    fn target_for(&self, turn: &TurnContext) -> Probability {
        Probability::saturating(if turn.skill().rating() < 1500.0 { 1.0 } else { 0.0 })
    }
}

#[test]
fn a_policy_sees_the_learners_skill_and_its_targets_are_kept_in_range() {
    let (coach, mut rng) = (coach(Extreme), SeededRng::new(1));
    let mut aim = |rating: f64, request: &Request| {
        let mut learner = coach.new_learner_from(Estimate::new(rating, 100.0).unwrap());
        let turn = coach.next_with(&mut learner, request, Timestamp::ZERO, &mut rng).unwrap();
        (100.0 * turn.aim().get()).round()
    };
    let (usual, asked) = (Request::default(), Request::default().with_target(0.6).unwrap());
    assert_eq!([aim(1200.0, &usual), aim(1800.0, &usual), aim(1800.0, &asked)], [99.0, 1.0, 60.0]);
}
