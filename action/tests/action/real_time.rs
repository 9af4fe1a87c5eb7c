//! Play without rounds.

use playfit_action::{Arena, Error, Knob, Player, SeededRng, Setting, Shortfall};
use proptest::prelude::*;

use crate::mean;

/// Setbacks in a second at a position from 0 to 1, for a runner who has one in 30 s at 0.6.
fn rate(position: f64) -> f64 {
    (7.0 * (position - 0.6)).exp() / 30.0
}

fn poisson(mut expected: f64, rng: &mut SeededRng) -> u32 {
    let has_time_left = |_: &u32| {
        expected += (1.0 - rng.uniform()).ln();
        expected > 0.0
    };
    (0..).take_while(has_time_left).count() as u32
}

/// A knob or an arena with one setting from 0 to 1.
#[derive(Clone)]
enum Game {
    Knob(Box<Knob>),
    Arena(Box<(Arena, Player)>),
}

impl Game {
    fn both(wanted: f64, max_step: f64) -> Result<[Self; 2], Error> {
        let knob =
            Knob::linear(0.0, 1.0)?.with_max_step(max_step)?.with_seconds_per_setback(wanted)?;
        let mut arena = Arena::new([Setting::linear("speed", 0.0, 1.0)?.with_max_step(max_step)?])?;
        arena.set_seconds_per_setback(wanted)?;
        Ok([Self::Knob(knob.into()), Self::Arena((arena, Player::new()).into())])
    }

    fn setting(&self) -> (f64, Option<Shortfall>) {
        match self {
            Self::Knob(knob) => (knob.setting(), knob.shortfall()),
            Self::Arena(game) => {
                let round = game.0.next([&game.1]).unwrap();
                (round.value("speed").unwrap(), round.shortfall())
            }
        }
    }

    fn want(&mut self, seconds: f64) -> Result<(), Error> {
        match self {
            Self::Knob(knob) => knob.set_seconds_per_setback(seconds),
            Self::Arena(game) => game.1.set_seconds_per_setback(seconds),
        }
    }

    fn record(&mut self, played: f64, seconds: f64, setbacks: u32) -> Result<(), Error> {
        match self {
            Self::Knob(knob) => knob.record_time(played, seconds, setbacks),
            Self::Arena(game) => {
                game.0.record_time([&mut game.1], [("speed", played)], seconds, setbacks)
            }
        }
    }

    /// Returns the setting of each slice.
    fn run(
        &mut self,
        seconds: f64,
        slice: f64,
        rng: &mut SeededRng,
        truth: impl Fn(f64) -> f64,
    ) -> Vec<f64> {
        let play = |_| {
            let (setting, _) = self.setting();
            self.record(setting, slice, poisson(truth(setting) * slice, rng)).unwrap();
            setting
        };
        (0..(seconds / slice) as u32).map(play).collect()
    }
}

fn longest_step(settings: &[f64]) -> f64 {
    settings.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f64::max)
}

#[test]
fn one_hit_in_ninety_seconds_is_held_smoothly_with_or_without_a_step_limit() -> Result<(), Error> {
    let rng = &mut SeededRng::new(1);
    for (max_step, speed) in [(1.0, 0.015), (0.002, 0.002)] {
        for game in Game::both(90.0, max_step)? {
            let runs: Vec<Vec<f64>> =
                (0..24).map(|_| game.clone().run(7200.0, 1.0, rng, rate)).collect();
            assert!(runs.iter().all(|settings| longest_step(settings) <= speed + 1e-9));
            let seconds = 1.0 / mean(runs.concat().into_iter().map(rate));
            assert!((78.0..102.0).contains(&seconds), "{seconds} with a limit of {max_step}");
        }
    }
    Ok(())
}

#[test]
fn slices_may_be_a_minute_even_when_many_setbacks_are_wanted() -> Result<(), Error> {
    let rng = &mut SeededRng::new(2);
    for wanted in [0.5, 5.0, 30.0] {
        for mut game in Game::both(wanted, 1.0)? {
            let truth = |position| rate(position) * 30.0 / wanted;
            let settings = game.run(24_000.0, 60.0, rng, truth);
            let ratios = || settings[20..].iter().map(|&position| truth(position) * wanted);
            assert!((mean(ratios()) - 1.0).abs() < 0.13, "{} for {wanted}", mean(ratios()));
            assert!(mean(ratios().map(|it| f64::from((0.5..2.0).contains(&it)))) > 0.9);
        }
    }
    Ok(())
}

#[test]
fn frames_in_f32_teach_what_whole_seconds_do_in_f64() -> Result<(), Error> {
    let mut coarse = Knob::linear(0.0, 1.0)?.with_seconds_per_setback(30.0)?;
    let mut fine = Knob::linear(0.0_f32, 1.0)?.with_seconds_per_setback(30.0)?;
    let rng = &mut SeededRng::new(3);
    for _ in 0..900 {
        let setbacks = poisson(rate(coarse.setting()), rng);
        coarse.record_time(coarse.setting(), 1.0, setbacks)?;
        for frame in 1..=144 {
            fine.record_time(fine.setting(), 1.0 / 144.0, if frame == 72 { setbacks } else { 0 })?;
        }
        assert!((coarse.setting() - f64::from(fine.setting())).abs() < 0.03);
    }
    Ok(())
}

#[test]
fn a_peak_moves_the_setting_at_once_unless_a_step_limit_forbids_it() -> Result<(), Error> {
    for (max_step, is_at_once) in [(1.0, true), (0.01, false)] {
        for mut game in Game::both(30.0, max_step)? {
            game.run(900.0, 1.0, &mut SeededRng::new(4), rate);
            let (usual, _) = game.setting();
            game.want(10.0)?;
            assert_eq!(game.setting().0 > usual + 0.03, is_at_once);
            // Even a target that the range cannot meet is undone exactly.
            game.want(0.5)?;
            game.want(30.0)?;
            assert!((game.setting().0 - usual).abs() < 1e-6);
            game.want(10.0)?;
            assert!(game.run(15.0, 1.0, &mut SeededRng::new(4), |_| 0.0)[14] > usual + 0.03);
        }
    }
    Ok(())
}

#[test]
fn a_ladder_of_levels_climbs_by_frames_and_does_not_flicker() -> Result<(), Error> {
    let knob = Knob::linear(0.0, 1.0)?.with_levels(11)?.with_seconds_per_setback(30.0)?;
    let mut arena = Arena::new([Setting::whole("speed", 0, 10)?])?;
    arena.set_seconds_per_setback(30.0)?;
    for (mut game, unit) in
        [(Game::Knob(knob.into()), 1.0), (Game::Arena((arena, Player::new()).into()), 0.1)]
    {
        let settings = game.run(1800.0, 0.1, &mut SeededRng::new(5), |it| rate(it * unit));
        let changes = settings.windows(2).filter(|pair| pair[0] != pair[1]).count();
        assert!(changes < 150 && longest_step(&settings) * unit < 0.11, "{changes}");
        assert!((mean(settings[9000..].iter().map(|it| it * unit)) - 0.6).abs() < 0.1);
    }
    Ok(())
}

#[test]
fn an_end_is_reported_and_left_again() -> Result<(), Error> {
    let rng = &mut SeededRng::new(6);
    for (truth, end) in
        [(0.0, (1.0, Some(Shortfall::NothingHarder))), (1.0, (0.0, Some(Shortfall::NothingEasier)))]
    {
        for mut game in Game::both(30.0, 1.0)? {
            game.run(1200.0, 1.0, rng, |_| truth);
            assert_eq!(game.setting(), end);
            let late = |_| game.clone().run(1200.0, 1.0, rng, rate).split_off(600);
            let back = mean((0..12).flat_map(late));
            assert!((back - 0.6).abs() < 0.2, "{back}");
        }
    }
    Ok(())
}

#[test]
fn a_bound_on_easing_does_not_trap_an_honest_runner_after_peaks_or_a_spell_of_idling()
-> Result<(), Error> {
    let rng = &mut SeededRng::new(8);
    let bounded = |game: Game| match game {
        Game::Knob(knob) => Game::Knob(knob.with_max_easing(0.1, 0.01).unwrap().into()),
        Game::Arena(mut game) => {
            Game::Arena(game.0.set_max_easing(0.1, 0.01).map(|()| game).unwrap())
        }
    };
    for fresh in Game::both(30.0, 1.0)?.map(bounded) {
        let mut rates = [Vec::new(), Vec::new()];
        for _ in 0..6 {
            let mut game = fresh.clone();
            for minute in 0..180 {
                for (seconds, wanted) in [(20.0, 30.0), (5.0, 6.0), (35.0, 90.0)] {
                    game.want(wanted)?;
                    let settings = game.run(seconds, 2.5, rng, rate);
                    rates[0].extend(
                        settings.into_iter().filter(|_| minute >= 120).map(|it| rate(it) * wanted),
                    );
                }
            }
            let mut game = fresh.clone();
            game.run(1800.0, 2.5, rng, rate);
            game.run(600.0, 2.5, rng, |_| 0.0);
            rates[1]
                .extend(game.run(3600.0, 2.5, rng, rate)[240..].iter().map(|&it| rate(it) * 30.0));
        }
        let rates = rates.map(mean);
        assert!(rates.iter().all(|rate| (0.8..1.3).contains(rate)), "{rates:?}");
    }
    Ok(())
}

#[test]
fn calls_for_the_other_kind_of_play_and_wrong_numbers_are_refused() -> Result<(), Error> {
    let (mut rounds, mut timed) =
        (Knob::linear(0.0, 1.0)?, Knob::linear(0.0, 1.0)?.with_seconds_per_setback(30.0)?);
    let (before, values) = ((rounds.clone(), timed.clone()), [("speed", 0.5)]);
    let (mut arena, mut player) =
        (Arena::new([Setting::linear("speed", 0.0, 1.0)?])?, Player::new());
    let (mut runner, mut without_rounds) = (Player::new(), arena.clone());
    without_rounds.set_seconds_per_setback(30.0)?;
    runner.set_seconds_per_setback(5.0)?;
    for (refusal, cause) in [
        (rounds.record_time(0.5, 1.0, 0), "has rounds"),
        (rounds.set_seconds_per_setback(30.0), "has rounds"),
        (arena.record_time([&mut player], values, 1.0, 0), "has rounds"),
        (arena.record([&mut runner], values, true), "has rounds"),
        (without_rounds.set_target(0.7), "has no rounds"),
        (timed.record(0.5, true), "has no rounds"),
        (timed.set_target(0.7), "has no rounds"),
        (timed.clone().with_choices(2).map(drop), "choices is 2"),
        (timed.set_seconds_per_setback(30_000.0), "from 0.5 to 3600"),
        (timed.record_time(0.5, -1.0, 0), "seconds played is -1"),
        (timed.record_time(0.5, f64::NAN, 0), "seconds played is NaN"),
        (timed.record_time(0.5, 1.0, u32::MAX), "number of setbacks"),
    ] {
        let message = refusal.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(((rounds, timed), player.rounds(), runner.rounds()), (before, 0, 0));
    Ok(())
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn any_stretches_keep_the_setting_in_range_and_leave_it_able_to_find_a_runner(
        wanted in prop_oneof![Just(0.5), Just(3600.0), 0.5..100.0],
        stretches in prop::collection::vec(
            (-1.0..2.0, prop_oneof![Just(0.0), Just(3600.0), 0.0..20.0], prop_oneof![0..3_u32, 0..=10_000_u32]),
            1..12,
        ),
    ) {
        for mut game in Game::both(wanted, 1.0)? {
            for &(played, seconds, setbacks) in &stretches {
                game.record(played, seconds, setbacks)?;
                prop_assert!((0.0..=1.0).contains(&game.setting().0));
            }
            game.want(30.0)?;
            let settings = game.run(20_000.0, 10.0, &mut SeededRng::new(7), rate);
            let found = mean(settings[1500..].iter().copied());
            prop_assert!((found - 0.6).abs() < 0.1, "{found} {}", matches!(game, Game::Knob(_)));
        }
    }
}

/// The share of these settings at which the rate of setbacks is within a factor of two of one in 30 s.
fn share_near(settings: Vec<f64>, truth: impl Fn(f64) -> f64) -> f64 {
    mean(settings.into_iter().map(|it| f64::from((0.5..=2.0).contains(&(30.0 * truth(it))))))
}

#[test]
fn a_player_who_was_away_gets_their_game_back_within_minutes() -> Result<(), Error> {
    for (seconds_before, seconds_away, rate_away, slice) in [
        (1200.0, 100.0, 0.5, 1.0),
        (1200.0, 1200.0, 0.5, 10.0),
        (1200.0, 100.0, 5.0, 10.0),
        (1200.0, 600.0, 0.2, 2.0),
        (0.0, 1200.0, 1.0, 2.0),
    ] {
        let shares = Game::both(30.0, 1.0)?.map(|new| {
            mean((0..12).map(|seed| {
                let (mut game, rng) = (new.clone(), &mut SeededRng::new(100 + seed));
                game.run(seconds_before, slice, rng, rate);
                game.run(seconds_away, slice, rng, |_| rate_away);
                game.run(300.0, slice, rng, rate);
                share_near(game.run(900.0, slice, rng, rate), rate)
            }))
        });
        println!("after {seconds_away} s at {rate_away} setbacks a second: {shares:.2?}");
        assert!(shares.iter().all(|&share| share > 0.8));
    }
    Ok(())
}

#[test]
fn a_far_weaker_player_who_takes_over_is_followed() -> Result<(), Error> {
    let weaker = |position| rate(position + 0.4);
    for new in Game::both(30.0, 1.0)? {
        let share = mean((0..12).map(|seed| {
            let (mut game, rng) = (new.clone(), &mut SeededRng::new(100 + seed));
            game.run(1200.0, 5.0, rng, rate);
            game.run(300.0, 5.0, rng, weaker);
            share_near(game.run(900.0, 5.0, rng, weaker), weaker)
        }));
        println!("after a weaker player took over: {share:.2}");
        assert!(share > 0.8);
    }
    Ok(())
}

#[test]
fn walking_away_again_does_no_harm_whenever_it_comes() -> Result<(), Error> {
    let [_, new] = Game::both(30.0, 1.0)?;
    for minutes_between in 1..8 {
        let share = mean((0..8).map(|seed| {
            let (mut game, rng) = (new.clone(), &mut SeededRng::new(200 + seed));
            for seconds_played in [1200.0, 60.0 * f64::from(minutes_between)] {
                game.run(seconds_played, 10.0, rng, rate);
                game.run(300.0, 10.0, rng, |_| 1.0);
            }
            share_near(game.run(1200.0, 10.0, rng, rate).split_off(60), rate)
        }));
        assert!(share > 0.8, "{share} with {minutes_between} minutes between");
    }
    Ok(())
}

#[test]
fn a_pair_who_walked_away_teach_nothing_by_coming_back_alone() -> Result<(), Error> {
    let [_, mut game] = Game::both(30.0, 1.0)?;
    game.run(1200.0, 10.0, &mut SeededRng::new(9), rate);
    let Game::Arena(boxed) = game else { unreachable!() };
    let ((mut arena, mut ann), mut bo) = (*boxed, Player::new());
    for setbacks in [0, 0, 1].repeat(20).into_iter().chain([20; 30]) {
        let round = arena.next([&ann, &bo])?;
        arena.record_time([&mut ann, &mut bo], round.values(), 10.0, setbacks)?;
    }
    let before = arena.importance(&Player::new())?[0].1;
    for _ in 0..3 {
        let round = arena.next([&ann])?;
        arena.record_time([&mut ann], round.values(), 10.0, 0)?;
    }
    assert_eq!(arena.importance(&Player::new())?[0].1, before);
    Ok(())
}
