//! What the arena does not choose: circumstances, candidates, and the direction of a setting.

use playfit_action::{Arena, Error, Player, SeededRng, Setting, Shortfall};

use crate::{logistic, mean};

fn depth() -> Result<Setting, Error> {
    Setting::linear("depth", 0.0, 1.0)
}

#[test]
fn a_bot_is_held_at_the_target_on_either_side_and_on_each_map() -> Result<(), Error> {
    const MAPS: [(&str, f64); 3] = [("ice", -1.0), ("sand", 0.0), ("moss", 0.8)];
    let rng = &mut SeededRng::new(1);
    // One player alone, and a crowd in an arena that learns of the circumstances only after some play.
    for (players, rounds, arenas) in [(1, 1200, 8), (100, 48, 2)] {
        let mut chances = vec![Vec::new(); 6];
        for _ in 0..arenas {
            let mut arena = Arena::new([depth()?])?;
            arena.record([&mut Player::new()], [("depth", 0.5)], true)?;
            let names = ["is_black", "ice", "sand", "moss"]
                .map(|name| Setting::circumstance(name, 0.0, 1.0));
            arena
                .set_settings([depth()].into_iter().chain(names).collect::<Result<Vec<_>, _>>()?)?;
            for number in 0..players {
                let (mut player, skill) = (Player::new(), 0.6 + 0.1 * rng.normal());
                for round in 0..rounds {
                    let (side, (map, ease)) = ((round % 2) as f64, MAPS[round % 3]);
                    let next = arena.next_given([&player], [("is_black", side), (map, 1.0)])?;
                    let chance =
                        logistic(9.0 * (skill - next.value("depth").unwrap()) - 0.95 * side + ease);
                    arena.record([&mut player], next.values(), rng.uniform() < chance)?;
                    chances[round % 6]
                        .extend(Some(chance).filter(|_| number * rounds + round >= 200));
                }
            }
        }
        let rates: Vec<f64> = chances.into_iter().map(mean).collect();
        println!("{players} players: {rates:.2?}");
        assert!(rates.iter().all(|rate| (rate - 0.7).abs() < 0.07), "{rates:?}");
    }
    Ok(())
}

#[test]
fn a_circumstance_is_given_and_never_chosen() -> Result<(), Error> {
    let lag = || Setting::circumstance("lag", 20.0, 300.0);
    let (mut arena, player) = (Arena::new([depth()?, lag()?])?, Player::new());
    assert_eq!(arena.next([&player])?.value("lag"), Some(20.0));
    for (refusal, cause) in [
        (Arena::new([lag()?]).map(drop), "not circumstances is 0"),
        (lag()?.with_max_step(0.1).map(drop), "left out for a circumstance"),
        (arena.set_frozen("lag", Some(50.0)), "left out for a circumstance"),
        (arena.next_given([&player], [("depth", 0.5)]).map(drop), "left to the arena"),
        (arena.next_given([&player], [("lag", 301.0)]).map(drop), "from 20 to 300"),
        (arena.chance([&player], [("lag", 30.0)]).map(drop), "\"depth\" has no value"),
    ] {
        let message = refusal.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    Ok(())
}

#[test]
fn a_few_coarse_candidates_are_mixed_to_meet_the_target() -> Result<(), Error> {
    let (mut arena, rng) = (Arena::new([depth()?])?, &mut SeededRng::new(2));
    let (bots, mut chances) = ([0.9, 0.1, 0.35, 0.6].map(|depth| [("depth", depth)]), Vec::new());
    for _ in 0..40 {
        let (mut player, skill) = (Player::new(), 0.4 + 0.4 * rng.uniform());
        for _ in 0..100 {
            let (index, round) = arena.choose([&player], bots)?;
            assert!(
                round.values().eq(bots[index])
                    && round.chance() == arena.chance([&player], bots[index])?
            );
            chances.push(logistic(10.0 * (skill - bots[index][0].1)));
            arena.record(
                [&mut player],
                round.values(),
                rng.uniform() < chances[chances.len() - 1],
            )?;
        }
    }
    assert!((mean(chances.clone()) - 0.7).abs() < 0.03, "{}", mean(chances));

    let newcomer = Player::new();
    let shortfall = |depths: [f64; 2]| {
        arena
            .choose([&newcomer], depths.map(|it| [("depth", it)]))
            .map(|it| (it.0, it.1.shortfall()))
    };
    assert_eq!(shortfall([1.0, 0.9])?, (1, Some(Shortfall::NothingEasier)));
    assert_eq!(shortfall([0.0, 0.1])?, (1, Some(Shortfall::NothingHarder)));
    assert!(arena.choose([&newcomer], [bots[0]; 0]).is_err());
    assert!(arena.choose([&newcomer], [std::iter::repeat(("depth", 0.5))]).is_err());
    Ok(())
}

#[test]
fn a_setting_declared_the_wrong_way_round_is_learnt_and_reported() -> Result<(), Error> {
    let (mut arena, rng) =
        (Arena::new([depth()?, Setting::linear("armour", 0.0, 1.0)?])?, &mut SeededRng::new(3));
    let mut chances = Vec::new();
    for _ in 0..200 {
        let (mut player, skill) = (Player::new(), 2.5 + 0.7 * rng.normal());
        for _ in 0..30 {
            let round = arena.next([&player])?;
            let chance = logistic(
                skill - 8.0 * round.value("depth").unwrap() + 4.9 * round.value("armour").unwrap(),
            );
            arena.record([&mut player], round.values(), rng.uniform() < chance)?;
            chances.push(chance);
        }
    }
    // The true chances are 20% with no armour and 97% with all of it.
    let forecast = |armour| {
        arena.chance([&Player::new()], [("depth", 0.486), ("armour", armour)]).map(|it| it.get())
    };
    assert!(forecast(0.0)? < 0.4 && forecast(1.0)? > 0.85, "{:?}", [forecast(0.0), forecast(1.0)]);
    assert!(arena.importance(&Player::new())?[1].1 < -2.5 && (mean(chances) - 0.7).abs() < 0.03);
    Ok(())
}

#[test]
fn it_is_reported_even_if_it_outweighs_the_other_settings_or_is_alone() -> Result<(), Error> {
    let rng = &mut SeededRng::new(4);
    for slopes in [&[-6.0, 4.0][..], &[-6.0]] {
        let mut arena = Arena::new(
            ["armour", "depth"][..slopes.len()]
                .iter()
                .map(|it| Setting::linear(it, 0.0, 1.0).unwrap()),
        )?;
        for _ in 0..200 {
            let (mut player, skill) = (Player::new(), 0.85 + 0.7 * rng.normal());
            for _ in 0..30 {
                let round = arena.next([&player])?;
                let cost: f64 = round
                    .values()
                    .zip(slopes)
                    .map(|((_, value), slope)| slope * (value - 0.5))
                    .sum();
                arena.record(
                    [&mut player],
                    round.values(),
                    rng.uniform() < logistic(skill - cost),
                )?;
            }
        }
        assert!(
            arena.importance(&Player::new())?[0].1 < -1.0,
            "{:?}",
            arena.importance(&Player::new())
        );
    }
    Ok(())
}
