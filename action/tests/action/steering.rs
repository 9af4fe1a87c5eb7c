//! Step limits, bosses, and players who lose on purpose.

use playfit_action::{Arena, Error, Knob, Outcome, Player, SeededRng, Setting, Shortfall};

use crate::{logistic, mean};

/// A knob or an arena with one setting from 0 to 1.
enum Game {
    Knob(Box<Knob>),
    Arena(Box<(Arena, Player)>),
}

impl Game {
    fn both(max_step: f64, [total, step]: [f64; 2]) -> Result<[Self; 2], Error> {
        let knob = Knob::linear(0.0, 1.0)?.with_max_step(max_step)?.with_max_easing(total, step)?;
        let mut arena = Arena::new([Setting::linear("speed", 0.0, 1.0)?.with_max_step(max_step)?])?;
        arena.set_max_easing(total, step)?;
        Ok([Self::Knob(knob.into()), Self::Arena((arena, Player::new()).into())])
    }

    /// Plays a round at this target, and returns its setting. `play` takes the setting.
    fn round(&mut self, target: f64, play: impl FnOnce(f64) -> Outcome) -> Result<f64, Error> {
        match self {
            Self::Knob(knob) => {
                knob.set_target(target)?;
                let setting = knob.setting();
                knob.record_outcome(setting, play(setting)).map(|()| setting)
            }
            Self::Arena(game) => {
                let (arena, player) = &mut **game;
                player.set_target(target)?;
                let round = arena.next([&*player])?;
                let setting = round.value("speed").unwrap();
                arena.record([player], round.values(), play(setting)).map(|()| setting)
            }
        }
    }
}

const UNBOUNDED: [f64; 2] = [1.0; 2];

#[test]
fn a_step_limit_does_not_bias_the_rate() -> Result<(), Error> {
    let rng = &mut SeededRng::new(1);
    for target in [0.3_f64, 0.9, 0.97] {
        let (mut rates, players) = ([0.0; 2], 12);
        let truth =
            |setting: f64| logistic(16.0 * (0.45 - setting) + (target / (1.0 - target)).ln());
        for _ in 0..players {
            for (mut game, rate) in Game::both(0.01, UNBOUNDED)?.into_iter().zip(&mut rates) {
                let round =
                    |_| game.round(target, |it| (rng.uniform() < truth(it)).into()).map(truth);
                let chances: Vec<f64> = (0..2100).map(round).collect::<Result<_, _>>()?;
                *rate += mean(chances[100..].iter().copied()) / f64::from(players);
            }
        }
        println!("{target}: {rates:.3?}");
        assert!(rates.iter().all(|rate| (rate - target).abs() < 0.01), "{rates:?} for {target}");
    }
    Ok(())
}

/// The mean true chance against a boss of 30% in every tenth round, under a knob and in an arena.
fn boss_chances(
    bound: [f64; 2],
    throws_from: usize,
    rng: &mut SeededRng,
) -> Result<[f64; 2], Error> {
    let (mut chances, players, rounds) = ([0.0; 2], 120, 200);
    for player in 0..players {
        let (skill, slope) = (0.35 + 0.3 * rng.uniform(), [8.0, 14.0, 25.0][player % 3]);
        let truth = |setting: f64| logistic(slope * (skill - setting) + 0.85);
        for (mut game, chance) in Game::both(1.0, bound)?.into_iter().zip(&mut chances) {
            for round in 0..rounds {
                let (is_boss, throws) =
                    (round % 10 == 9, round >= throws_from && [7, 8].contains(&(round % 10)));
                let play = |setting| (!throws && rng.uniform() < truth(setting)).into();
                let setting = game.round(if is_boss { 0.3 } else { 0.7 }, play)?;
                *chance += f64::from(is_boss) * truth(setting) * 10.0 / (players * rounds) as f64;
            }
        }
    }
    Ok(chances)
}

#[test]
fn throwing_two_levels_before_each_boss_does_not_pay() -> Result<(), Error> {
    let (rng, bound) = (&mut SeededRng::new(2), [0.1, 0.01]);
    let honest = boss_chances(bound, usize::MAX, rng)?;
    assert!(honest.iter().all(|chance| (chance - 0.3).abs() < 0.06), "{honest:?}");
    for throws_from in [0, 60] {
        let cheating = boss_chances(bound, throws_from, rng)?;
        println!("throwing from round {throws_from}: {cheating:.2?}; honest: {honest:.2?}");
        assert!(
            (0..2).all(|at| (cheating[at] - honest[at]).abs() < 0.08),
            "{cheating:?} and {honest:?}"
        );
    }
    Ok(())
}

#[test]
fn losses_ease_the_game_no_further_and_no_faster_than_the_bound() -> Result<(), Error> {
    // A player whose results alternate without luck settles exactly, so their proven level is known.
    let settle = |game: &mut Game| {
        (0..600)
            .map(|round| game.round(0.5, |it| (it < 0.6 + 0.02 * f64::from(round % 2)).into()))
            .last()
    };
    for (mut bounded, mut free) in
        Game::both(1.0, [0.2, 0.01])?.into_iter().zip(Game::both(1.0, UNBOUNDED)?)
    {
        settle(&mut bounded).transpose()?;
        settle(&mut free).transpose()?;
        let give_up = |game: &mut Game| {
            (0..100).map(|_| game.round(0.5, |_| Outcome::loss())).collect::<Result<Vec<_>, _>>()
        };
        let (bounded, free) = (give_up(&mut bounded)?, give_up(&mut free)?);
        assert!(bounded.windows(2).all(|pair| pair[0] - pair[1] < 0.02), "{bounded:?}");
        assert!(
            (bounded[99] - 0.41).abs() < 0.05 && free[99] < 0.1,
            "{} and {}",
            bounded[99],
            free[99]
        );
    }
    Ok(())
}

#[test]
fn the_bound_holds_however_long_a_player_goes_on_losing_and_is_reported() -> Result<(), Error> {
    let rng = &mut SeededRng::new(4);
    for mut game in (0..20).flat_map(|_| Game::both(1.0, [0.1, 0.01]).unwrap()) {
        let mut honest =
            |_| game.round(0.7, |it| (rng.uniform() < logistic(8.0 * (0.7 - it))).into());
        let usual = mean((0..300).map(&mut honest).collect::<Result<Vec<_>, _>>()?.split_off(100));
        let settings: Vec<f64> =
            (0..300).map(|_| game.round(0.7, |_| Outcome::loss())).collect::<Result<_, _>>()?;
        assert!(
            settings.iter().all(|setting| usual - setting < 0.2),
            "{usual} fell to {}",
            settings[299]
        );
        let shortfall = match &game {
            Game::Knob(knob) => knob.shortfall(),
            Game::Arena(game) => game.0.next([&game.1])?.shortfall(),
        };
        assert_eq!(shortfall, Some(Shortfall::NothingEasier));
    }
    Ok(())
}

#[test]
fn a_lucky_start_proves_nothing() -> Result<(), Error> {
    for mut game in Game::both(1.0, [0.05, 0.001])? {
        (0..6).try_for_each(|_| game.round(0.7, |_| Outcome::win()).map(drop))?;
        let settings: Vec<f64> =
            (0..40).map(|_| game.round(0.7, |it| (it < 0.3).into())).collect::<Result<_, _>>()?;
        assert!(settings[0] > 0.5 && mean(settings[30..].iter().copied()) < 0.33, "{settings:?}");
    }
    Ok(())
}

#[test]
fn a_draw_is_half_a_win() -> Result<(), Error> {
    let rng = &mut SeededRng::new(3);
    for mut game in Game::both(1.0, UNBOUNDED)? {
        let truth = |setting: f64| logistic(10.0 * (0.5 - setting));
        // Two legs, of which one each is a draw.
        let mut play = |setting| match [0; 2].map(|_| rng.uniform() < truth(setting)) {
            [first, second] if first == second => first.into(),
            _ => Outcome::draw(),
        };
        let scores: Vec<f64> =
            (0..2000).map(|_| game.round(0.7, &mut play).map(truth)).collect::<Result<_, _>>()?;
        assert!((mean(scores) - 0.7).abs() < 0.025);
    }
    assert!(Outcome::draw().by(1.0).is_err());
    Ok(())
}

#[test]
fn one_players_target_moves_only_their_game() -> Result<(), Error> {
    let (arena, mut ann, bo) =
        (Arena::new([Setting::linear("speed", 1.0, 10.0)?])?, Player::new(), Player::new());
    ann.set_target(0.3)?;
    let chance =
        |players: &[&Player]| arena.next(players.iter().copied()).map(|it| it.chance().get());
    for (players, target) in [(&[&ann][..], 0.3), (&[&bo], 0.7), (&[&ann, &bo], 0.5)] {
        assert!((chance(players)? - target).abs() < 0.02);
    }
    ann.clear_target();
    assert_eq!(arena.next([&ann])?, arena.next([&bo])?);
    Ok(())
}
