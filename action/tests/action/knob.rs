use playfit_action::{Knob, Shortfall};
use playfit_core::{Score, SeededRng};
use proptest::prelude::*;

use crate::mean;

/// The chance of a player who succeeds half the time at `skill`, on a range from 0 to 100.
fn chance(skill: f64, setting: f64) -> f64 {
    1.0 / (1.0 + ((setting - skill) / 6.0).exp())
}

fn percent_knob() -> Knob {
    Knob::linear(0.0, 100.0).unwrap()
}

/// Plays as proposed, and returns the mean true chance.
fn play(knob: &mut Knob, rounds: u32, rng: &mut SeededRng, truth: impl Fn(f64) -> f64) -> f64 {
    let mut total = 0.0;
    for _ in 0..rounds {
        let setting = knob.setting();
        total += truth(setting);
        knob.record(setting, rng.uniform() < truth(setting)).unwrap();
    }
    total / f64::from(rounds)
}

#[test]
fn holds_any_target_on_any_kind_of_range() {
    type AsPercent = fn(f64) -> f64;
    let ranges: [(Knob, AsPercent); 4] = [
        (percent_knob(), |setting| setting),
        (percent_knob().with_levels(11).unwrap(), |setting| setting),
        (Knob::linear(5.0, -5.0).unwrap(), |setting| 50.0 - 10.0 * setting),
        (Knob::log(0.01, 100.0).unwrap(), |setting| 50.0 + 25.0 * setting.log10()),
    ];
    let mut rng = SeededRng::new(1);
    for (knob, as_percent) in ranges {
        for target in [0.3, 0.5, 0.7, 0.9] {
            let knob = knob.clone().with_target(target).unwrap();
            let truth = |setting| chance(62.0, as_percent(setting));
            let rate = mean((0..4).map(|_| play(&mut knob.clone(), 3000, &mut rng, truth)));
            assert!((rate - target).abs() < 0.03, "{rate} for {target}");
        }
    }
}

#[test]
fn f32_follows_f64() {
    let (mut wide, mut narrow) = (percent_knob(), Knob::linear(0.0_f32, 100.0).unwrap());
    let mut rng = SeededRng::new(2);
    for _ in 0..500 {
        let won = rng.uniform() < chance(40.0, wide.setting());
        wide.record(wide.setting(), won).unwrap();
        narrow.record(narrow.setting(), won).unwrap();
        assert!((wide.setting() - f64::from(narrow.setting())).abs() < 0.5);
    }
    assert!(size_of_val(&narrow) <= 436, "the docs state this size");
}

#[test]
fn reports_an_end_and_comes_back_without_wind_up() {
    for (skill, end, shortfall) in
        [(-20.0, 0.0, Shortfall::NothingEasier), (130.0, 100.0, Shortfall::NothingHarder)]
    {
        let (mut rng, mut reported, mut back) = (SeededRng::new(3), 0, 0);
        for _ in 0..40 {
            let mut knob = percent_knob();
            assert_eq!(knob.shortfall(), None);
            play(&mut knob, 2000, &mut rng, |setting| chance(skill, setting));
            reported += u32::from((knob.setting(), knob.shortfall()) == (end, Some(shortfall)));

            play(&mut knob, 40, &mut rng, |setting| chance(55.0, setting));
            back += u32::from((30.0..65.0).contains(&knob.setting()) && knob.shortfall().is_none());
        }
        // A fluke in the last rounds can move a knob off its end, or hold it back.
        assert!(reported >= 38 && back >= 35, "{reported} and {back} of 40 at {skill}");
    }
}

#[test]
fn learns_from_the_value_really_played() {
    let mut rng = SeededRng::new(4);
    let reached = mean((0..50).map(|_| {
        let mut knob = percent_knob();
        for _ in 0..300 {
            let played = 100.0 * rng.uniform();
            knob.record(played, rng.uniform() < chance(80.0, played)).unwrap();
        }
        chance(80.0, knob.setting())
    }));
    assert!((0.5..0.9).contains(&reached), "{reached}");
}

#[test]
fn wins_at_an_easy_value_that_the_game_chose_prove_little() {
    let mut knob = percent_knob();
    play(&mut knob, 100, &mut SeededRng::new(5), |setting| chance(70.0, setting));
    let before = knob.setting();
    (0..15).for_each(|_| knob.record(5.0, true).unwrap());
    assert!((knob.setting() - before).abs() < 8.0, "{before} became {}", knob.setting());
}

#[test]
fn mashing_or_giving_up_does_not_climb() {
    for luck in [0.5, 0.0] {
        let mut knob = percent_knob().with_start(50.0).unwrap();
        play(&mut knob, 200, &mut SeededRng::new(6), |_| luck);
        assert!(knob.setting() < 15.0, "{}", knob.setting());
    }
}

#[test]
fn a_frozen_knob_does_not_move() {
    let mut knob = percent_knob();
    knob.set_frozen(true);
    let frozen = knob.clone();
    play(&mut knob, 20, &mut SeededRng::new(7), |_| 1.0);
    assert_eq!(knob, frozen);
    knob.set_frozen(false);
    knob.record(knob.setting(), true).unwrap();
    assert!(knob.setting() > frozen.setting());
}

#[test]
fn partial_scores_lead_to_the_setting_that_earns_the_target() {
    let mut knob = percent_knob();
    for _ in 0..200 {
        let score = Score::new(chance(60.0, knob.setting())).unwrap();
        knob.record(knob.setting(), score).unwrap();
    }
    assert!((chance(60.0, knob.setting()) - 0.7).abs() < 0.02);
    assert!((knob.chance().get() - 0.7).abs() < 0.05);
}

#[test]
fn follows_a_change_of_target() {
    let (mut knob, mut rng) = (percent_knob(), SeededRng::new(8));
    let mut total = 0.0;
    for _ in 0..20 {
        knob.set_target(0.8).unwrap();
        play(&mut knob, 80, &mut rng, |setting| chance(60.0, setting));
        let before = knob.setting();
        knob.set_target(0.4).unwrap();
        assert!(knob.setting() > before);
        total += play(&mut knob, 40, &mut rng, |setting| chance(60.0, setting)) / 20.0;
    }
    assert!((total - 0.4).abs() < 0.06, "{total}");
}

#[test]
fn a_ladder_climbs_by_whole_levels_within_its_step_limit() {
    for (share, stride) in [(0.01, 1), (0.2, 2)] {
        let ladder = Knob::linear(1.0, 11.0).unwrap().with_levels(11).unwrap();
        let mut ladder = ladder.with_start(1.2).unwrap().with_max_step(share).unwrap();
        let mut strides = Vec::new();
        for _ in 0..40 {
            let level = ladder.level().unwrap();
            assert_eq!(ladder.setting(), level as f64 + 1.0);
            ladder.record(ladder.setting(), true).unwrap();
            strides.push(ladder.level().unwrap() - level);
        }
        assert_eq!((ladder.level(), strides.into_iter().max()), (Some(10), Some(stride)));
    }
    assert_eq!(percent_knob().level(), None);
}

#[test]
fn refusals_name_the_value_and_change_nothing() {
    let refusals = [
        (Knob::linear(3.0, 3.0), "hardest setting is 3, but must be different"),
        (Knob::linear(f64::NAN, 3.0), "easiest setting is NaN"),
        (Knob::linear(0.0, f64::MAX), "hardest setting is 1.79"),
        (Knob::log(0.0, 3.0), "easiest setting is 0"),
        (percent_knob().with_start(101.0), "start is 101, but must be from 0 to 100"),
        (percent_knob().with_target(1.0), "target is 1"),
        (percent_knob().with_levels(1), "number of levels is 1"),
        (percent_knob().with_levels(usize::MAX), "number of levels"),
        (percent_knob().with_max_step(0.0), "largest step is 0"),
        (percent_knob().with_choices(1), "choices is 1, but must be from 2 to 1000"),
        (percent_knob().with_choices(65_538), "choices is 65538"),
    ];
    for (result, opening) in refusals {
        let message = result.unwrap_err().to_string();
        assert!(message.starts_with(opening), "{message}");
    }
    let mut knob = Knob::log(1.0, 10.0).unwrap();
    let before = knob.clone();
    for played in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(knob.record(played, true).is_err());
    }
    assert!(knob.set_target(f64::NAN).is_err());
    assert_eq!(knob, before);
}

#[test]
fn still_follows_a_jump_after_100_000_rounds() {
    let (mut knob, mut rng) = (percent_knob(), SeededRng::new(9));
    let rate = play(&mut knob, 100_000, &mut rng, |setting| chance(80.0, setting));
    assert!((rate - 0.7).abs() < 0.01, "{rate}");
    play(&mut knob, 25, &mut rng, |setting| chance(30.0, setting));
    assert!(knob.setting() < 40.0, "{}", knob.setting());
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn any_play_keeps_the_setting_in_range_and_within_a_step(
        ends in prop::array::uniform2(prop_oneof![-1e30_f32..1e30, 1e-30_f32..1e-20, 0.1_f32..10.0]),
        is_log: bool,
        target in 0.01_f32..0.99,
        choices in prop::option::of(prop_oneof![2_u32..5, 2_u32..=1000]),
        share in 0.001_f32..1.0,
        rounds in prop::collection::vec((prop::option::weighted(0.2, any::<f32>()), 0.0_f32..=1.0), 80),
    ) {
        let [easiest, hardest] = ends;
        let knob = if is_log { Knob::log(easiest, hardest) } else { Knob::linear(easiest, hardest) };
        let Ok(knob) = knob else { return Ok(()) };
        let knob = knob.with_target(target).unwrap().with_max_step(share).unwrap();
        let Ok(mut knob) = choices.into_iter().try_fold(knob, Knob::with_choices) else { return Ok(()) };
        let warp = |setting: f32| if is_log { f64::from(setting).ln() } else { setting.into() };
        let reach = f64::from(share + 0.001) * (warp(hardest) - warp(easiest)).abs();
        for (other, score) in rounds {
            let proposed = knob.setting();
            let _ = knob.record(other.unwrap_or(proposed), Score::new(score).unwrap());
            prop_assert!((easiest.min(hardest)..=easiest.max(hardest)).contains(&knob.setting()));
            prop_assert!(other.is_some() || (warp(knob.setting()) - warp(proposed)).abs() <= reach);
            prop_assert!(knob.chance().get() > 0.0);
        }
    }

    #[test]
    fn a_win_never_makes_the_game_easier_nor_a_loss_harder(
        history in prop::collection::vec(prop::bool::weighted(0.7), 100),
        start in 0.0..=100.0,
        choices in prop::option::of(2_u32..5),
    ) {
        let knob = percent_knob().with_start(start).unwrap();
        let mut knob = choices.into_iter().try_fold(knob, Knob::with_choices).unwrap();
        for won in history {
            let played = knob.setting();
            knob.record(played, won).unwrap();
            let is_fair = if won { knob.setting() >= played } else { knob.setting() <= played };
            prop_assert!(is_fair, "{played} became {} after {won}", knob.setting());
        }
    }
}

#[test]
fn a_step_too_fine_for_f32_still_moves() {
    let ranges =
        [Knob::<f32>::linear(1e6, 1e6 + 10.0), Knob::log(1000.0, 1001.0), Knob::log(1.0, 1.0001)];
    for knob in ranges.map(|knob| knob.unwrap().with_max_step(0.0001).unwrap()) {
        for mut knob in [knob.clone(), knob.with_levels(10_000).unwrap()] {
            let start = knob.setting();
            (0..5).for_each(|_| knob.record(knob.setting(), true).unwrap());
            assert!(knob.setting() > start, "{start}");
        }
    }
}

#[test]
fn only_the_order_of_margins_counts_and_a_clear_win_counts_for_more() {
    let after = |scale: fn(f64) -> f64, last: f64| {
        let mut knob = Knob::linear(0.0, 1.0).unwrap();
        for round in 0..40 {
            let outcome = playfit_action::Outcome::from(round % 4 != 0);
            let margin = if round == 39 { last } else { f64::from(round * 7 % 10) };
            knob.record_outcome(knob.setting(), outcome.by(scale(margin)).unwrap()).unwrap();
        }
        knob.setting()
    };
    assert_eq!(after(|it| it, 20.0), after(|it| 1e9 * it.powi(3) - 5.0, 20.0));
    assert!(after(|it| it, 20.0) > after(|it| it, -1.0));
}

/// Simulated players who guess when they do not know the answer.
mod guessing {
    use playfit_action::Outcome;

    use super::*;

    const ROUNDS: u32 = 200;
    const FIRST_SETTLED_ROUND: u32 = 40;
    /// In log-odds across the range.
    const SLOPES: [f64; 3] = [6.0, 15.0, 40.0];
    const SWEET_SPOTS: [f64; 4] = [0.2, 0.4, 0.6, 0.8];
    const PLAYERS_OF_A_KIND: usize = 25;

    /// Over the settled rounds, the share in which the player knew under a tenth of the answers, and
    /// the mean true chance. `step` takes a method, the round and its result, and gives the next setting.
    fn settled<M: Clone>(
        (choices, target): (u32, f64),
        method: &M,
        step: impl Fn(&mut M, u32, bool) -> f64,
        rng: &mut SeededRng,
    ) -> [f64; 2] {
        let floor = 1.0 / f64::from(choices);
        let odds_against = (1.0 - target) / (target - floor);
        let (mut guessed, mut chances, mut count) = (0.0, 0.0, 0.0);
        let kinds = SLOPES.into_iter().flat_map(|slope| SWEET_SPOTS.map(|spot| (slope, spot)));
        for (slope, spot) in kinds.flat_map(|kind| [kind; PLAYERS_OF_A_KIND]) {
            let (mut method, mut setting): (M, f64) = (method.clone(), 0.25);
            for round in 0..ROUNDS {
                let known = 1.0 / (1.0 + odds_against * (slope * (setting - spot)).exp());
                let chance = floor + (1.0 - floor) * known;
                if round >= FIRST_SETTLED_ROUND {
                    guessed += f64::from(known < 0.1);
                    chances += chance;
                    count += 1.0;
                }
                setting = step(&mut method, round, rng.uniform() < chance);
            }
        }
        [guessed / count, chances / count]
    }

    fn guessing_knob(choices: u32, target: f64) -> Knob {
        Knob::linear(0.0, 1.0).unwrap().with_choices(choices).unwrap().with_target(target).unwrap()
    }

    /// The baseline is Kaernbach's weighted up-down staircase, with steps that shrink to a twentieth
    /// of the range.
    #[test]
    fn no_more_rounds_are_pure_guessing_than_under_a_staircase() {
        let rng = &mut SeededRng::new(10);
        for case @ (choices, target) in [(2, 0.65), (2, 0.7), (2, 0.75), (3, 0.6), (4, 0.5)] {
            let turn = |knob: &mut Knob, _: u32, won: bool| {
                knob.record(knob.setting(), won).unwrap();
                knob.setting()
            };
            let stair = |setting: &mut f64, round: u32, won: bool| {
                let step = (0.4 / (1.0 + 0.1 * f64::from(round))).max(0.05);
                *setting = (*setting + step * (f64::from(won) - target)).clamp(0.0, 1.0);
                *setting
            };
            let [guessed, rate] = settled(case, &guessing_knob(choices, target), turn, rng);
            let [baseline, baseline_rate] = settled(case, &0.25, stair, rng);
            assert!(guessed <= baseline, "{case:?}: {guessed} against {baseline}");
            assert!((rate - target).abs() < 0.03, "{case:?}: {rate}");
            assert!((baseline_rate - target).abs() < 0.03, "{case:?}: {baseline_rate}");
        }
    }

    #[test]
    fn a_target_that_a_guess_meets_is_refused_in_any_order() {
        for (choices, target) in [(2, 0.5), (2, 0.01), (3, 1.0 / 3.0), (100, 0.01)] {
            let mut knob = percent_knob().with_choices(choices).unwrap();
            let before = knob.clone();
            for refusal in [
                knob.set_target(target).unwrap_err(),
                knob.clone().with_target(target).unwrap_err(),
                percent_knob().with_target(target).unwrap().with_choices(choices).unwrap_err(),
            ] {
                assert!(refusal.to_string().contains("above the chance of a right guess"));
            }
            assert_eq!(knob, before);
        }
    }

    #[test]
    fn no_chance_is_under_the_floor_even_for_a_target_just_above_it() {
        for target in [0.500_001, 0.7, 0.99] {
            let mut knob = guessing_knob(2, target);
            for round in 0..300 {
                let outcome = Outcome::from(round % 100 > 80).by(f64::from(round % 7)).unwrap();
                knob.record_outcome(f64::from(round % 3) / 2.0, outcome).unwrap();
                assert!(knob.chance().get() >= 0.5 && (0.0..=1.0).contains(&knob.setting()));
            }
        }
    }

    #[test]
    fn a_player_who_only_guesses_is_a_shortfall() {
        let mut knob = guessing_knob(2, 0.75);
        (0..200).for_each(|round| knob.record(knob.setting(), round % 2 == 0).unwrap());
        assert_eq!((knob.setting(), knob.shortfall()), (0.0, Some(Shortfall::NothingEasier)));
    }

    #[test]
    fn follows_a_change_of_target() {
        let truth = |setting: f64| 0.5 + 0.5 * chance(60.0, 100.0 * setting);
        let (mut rng, mut rate) = (SeededRng::new(11), 0.0);
        for _ in 0..100 {
            let mut knob = guessing_knob(2, 0.9);
            play(&mut knob, 150, &mut rng, truth);
            knob.set_target(0.7).unwrap();
            rate += play(&mut knob, 30, &mut rng, truth) / 100.0;
        }
        assert!((rate - 0.7).abs() < 0.05, "{rate}");
    }
}

#[test]
fn a_knob_made_in_place_is_the_one_that_the_builders_make() -> Result<(), playfit_action::Error> {
    let built = Knob::log(8.0, 1.0)?.with_start(3.0)?.with_target(0.8)?.with_max_step(0.1)?;
    let mut place: Option<Knob> = None;
    Knob::log_in_place(&mut place, [8.0, 3.0, 1.0], 0.8, 0.1)?;
    for (settings, target, step, cause) in [
        ([8.0, 8.0, 8.0], 0.8, 0.1, "hardest setting"),
        ([8.0, 9.0, 1.0], 0.8, 0.1, "start"),
        ([8.0, 3.0, 1.0], f64::NAN, 0.1, "target"),
        ([8.0, 3.0, 1.0], 0.8, 0.0, "largest step"),
    ] {
        let refusal = Knob::log_in_place(&mut place, settings, target, step).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
    assert_eq!(place, Some(built));
    Ok(())
}
