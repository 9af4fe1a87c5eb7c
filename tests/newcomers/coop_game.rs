//! A shooter with three settings, for simulated players alone and in pairs.

use playfit::selector::{Error, Round};
use playfit::{Arena, Knob, Outcome, Player, SeededRng, Setting, Shortfall};

fn settings() -> Result<[Setting; 3], Error> {
    Ok([
        Setting::log("speed", 1.0, 8.0)?.with_preferred(2.0)?,
        Setting::whole("enemies", 1, 12)?.with_max_step(0.2)?,
        Setting::linear("fog", 0.0, 1.0)?,
    ])
}

/// Plays a round, in which speed matters most and fog not at all. Says also whether it was won.
fn play(round: &Round, skill: f64, rng: &mut SeededRng) -> crate::Outcome<(Outcome, bool)> {
    let value = |name| round.value(name).ok_or("no such setting");
    let lead = skill - 2.0 * value("speed")?.log2() - 0.2 * value("enemies")? + rng.normal();
    let outcome = if lead > 0.0 { Outcome::win() } else { Outcome::loss() };
    Ok((outcome.by(lead.abs())?, lead > 0.0))
}

#[test]
fn players_win_three_rounds_in_four_alone_and_together() -> crate::Outcome {
    let (mut arena, mut rng) = (Arena::new(settings()?)?, SeededRng::new(1));
    arena.set_target(0.75)?;
    arena.set_variety(0.2)?;
    let (mut ann, mut bo, mut wins) = (Player::new(), Player::new(), [0; 3]);
    for _evening in 0..200 {
        let mut play_with = |party: &mut [&mut Player], skill| -> crate::Outcome<u32> {
            let round = arena.next(party.iter().map(|player| &**player))?;
            let (outcome, is_won) = play(&round, skill, &mut rng)?;
            arena.record(party.iter_mut().map(|player| &mut **player), round.values(), outcome)?;
            Ok(is_won.into())
        };
        wins[0] += play_with(&mut [&mut ann], 6.0)?;
        wins[1] += play_with(&mut [&mut bo], 3.5)?;
        wins[2] += play_with(&mut [&mut ann, &mut bo], 5.5)?;
    }
    assert!(wins.iter().all(|wins| (125..=175).contains(wins)), "{wins:?} wins of 200");

    let middling = [("speed", 3.0), ("enemies", 6.0), ("fog", 0.5)];
    assert!(arena.chance([&ann], middling)? > arena.chance([&bo], middling)?);
    let importance = arena.importance(&Player::new())?;
    let of = |name| importance.iter().find(|it| it.0 == name).map(|it| it.1).ok_or("no figure");
    assert!(of("speed")? > of("fog")?, "{importance:?}");

    let saved = serde_json::to_string(&(&arena, &ann))?;
    let (loaded, loaded_ann): (Arena, Player) = serde_json::from_str(&saved)?;
    assert_eq!(loaded.next([&loaded_ann])?, arena.next([&ann])?);
    assert_eq!(loaded_ann.rounds(), 400);
    Ok(())
}

#[test]
fn the_designer_keeps_control_of_the_settings() -> crate::Outcome {
    let (mut arena, mut expert) = (Arena::new(settings()?)?, Player::new());
    arena.set_frozen("fog", Some(0.25))?;
    for _round in 0..100 {
        let round = arena.next([&expert])?;
        assert_eq!(round.value("fog"), Some(0.25));
        assert_eq!(round.value("enemies").map(f64::fract), Some(0.0));
        arena.record([&mut expert], round.values(), true)?;
    }
    let round = arena.next([&expert])?;
    assert_eq!(round.shortfall(), Some(Shortfall::NothingHarder));
    assert!(round.chance() > arena.target());

    let refusal = arena.record([&mut expert], [("speed", 2.0), ("enemies", 3.0)], true);
    assert!(matches!(refusal, Err(Error::MissingSetting { name, .. }) if name == "fog"));
    let [_, enemies, fog] = settings()?;
    arena.set_settings([Setting::log("speed", 1.0, 16.0)?, enemies, fog])?;
    assert!(arena.settings().iter().map(Setting::name).eq(["speed", "enemies", "fog"]));
    Ok(())
}

#[test]
fn margins_leave_a_knob_at_its_target() -> crate::Outcome {
    let (mut speed, mut rng, mut wins) = (Knob::linear(1.0, 20.0)?, SeededRng::new(2), 0);
    for _round in 0..200 {
        let lead = 12.0 + 2.0 * rng.normal() - speed.setting();
        let outcome = if lead > 0.0 { Outcome::win() } else { Outcome::loss() };
        speed.record_outcome(speed.setting(), outcome.by(lead.abs())?)?;
        wins += u32::from(lead > 0.0);
    }
    assert!((120..=160).contains(&wins), "{wins} wins of 200");
    Ok(())
}
