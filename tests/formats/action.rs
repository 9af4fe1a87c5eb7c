//! The arena, its players, and knobs with margins and choices.

use anyhow::Result;
use playfit::{Arena, Knob, Outcome, Player, Setting};

use crate::fixtures::Fixtures;

pub fn list(fixtures: &mut Fixtures) {
    fixtures.tagged(
        "arena",
        || Ok(played()?.0),
        |arena| {
            let round = arena.next([&Player::new()]).unwrap();
            assert_eq!(
                (arena.target().get(), round.value("fog"), round.values().len()),
                (0.8, Some(0.25), 3)
            );
        },
    );
    fixtures.tagged(
        "arena_player",
        || Ok(played()?.1),
        |player| {
            // They last played five enemies alone, and may move by one.
            let enemies = played().unwrap().0.next([&player]).unwrap().value("enemies").unwrap();
            assert!(player.rounds() == 21 && (4.0..=6.0).contains(&enemies));
            let enemies = widened().unwrap().next([&player]).unwrap().value("enemies").unwrap();
            assert!((4.0..=6.0).contains(&enemies));
        },
    );
    fixtures.tagged("widened_arena", widened, |arena| {
        let (original, round) = (played().unwrap().0, arena.next([&Player::new()]).unwrap());
        let before = original.next([&Player::new()]).unwrap().value("enemies").unwrap();
        assert!((round.value("enemies").unwrap() - before).abs() <= 1.0);
    });
    let with_margins = || -> Result<Knob> {
        let mut knob = Knob::linear(0.0, 1.0)?.with_target(0.6)?;
        for round in 0..20 {
            knob.record_outcome(0.5, Outcome::from(round % 3 != 0).by(round.into())?)?;
        }
        Ok(knob)
    };
    fixtures.tagged("margin_knob", with_margins, |knob| assert_eq!(knob.target().get(), 0.6));
    let with_choices = || Ok(with_margins()?.with_choices(4)?);
    fixtures.tagged("choice_knob", with_choices, |mut knob: Knob| {
        assert_eq!(knob.target().get(), 0.6);
        // Only a floor of a quarter lies between these two.
        assert!(knob.set_target(0.25).is_err() && knob.set_target(0.26).is_ok());
    });
    list_without_rounds(fixtures);
}

fn list_without_rounds(fixtures: &mut Fixtures) {
    let knob = || -> Result<Knob> {
        let mut knob = Knob::linear(1.0, 9.0)?
            .with_levels(9)?
            .with_max_easing(0.2, 0.01)?
            .with_seconds_per_setback(30.0)?;
        knob.record_time(3.0, 100.0, 2)?;
        knob.set_seconds_per_setback(6.0)?;
        knob.record_time(knob.setting(), 3.0, 1)?;
        Ok(knob)
    };
    fixtures.tagged("timed_knob", knob, |knob| assert_eq!(knob.seconds_per_setback(), Some(6.0)));
    let played = || -> Result<(Arena, Player)> {
        let mut arena = Arena::new([
            Setting::log("speed", 1.0, 8.0)?,
            Setting::circumstance("fog", 0.0, 1.0)?,
        ])?;
        let (mut ann, values) = (Player::new(), [("speed", 3.0), ("fog", 0.5)]);
        arena.set_seconds_per_setback(30.0)?;
        arena.set_max_easing(0.2, 0.01)?;
        arena.record_time([&mut ann], values, 100.0, 2)?;
        ann.set_seconds_per_setback(6.0)?;
        arena.record_time([&mut ann], values, 3.0, 1)?;
        Ok((arena, ann))
    };
    fixtures.tagged(
        "timed_arena",
        || Ok(played()?.0),
        |arena| {
            let round = arena.next_given([&Player::new()], [("fog", 1.0)]).unwrap();
            assert_eq!((arena.seconds_per_setback(), round.value("fog")), (Some(30.0), Some(1.0)));
        },
    );
    fixtures.tagged(
        "timed_player",
        || Ok(played()?.1),
        |player| {
            let chance = played().unwrap().0.next([&player]).unwrap().chance().get();
            assert!(player.rounds() == 11 && (3.0..12.0).contains(&(-1.0 / chance.ln())));
        },
    );
    let away = || -> Result<Player> {
        let ((mut arena, mut ann), values) = (played()?, [("speed", 3.0), ("fog", 0.5)]);
        arena.record_time([&mut ann], values, 1000.0, 30)?;
        arena.record_time([&mut ann], values, 10.0, 30)?;
        Ok(ann)
    };
    fixtures.tagged("slumping_player", away, |mut player| {
        // The arena learns nothing from a player who is in a slump.
        let mut arena = played().unwrap().0;
        let before = arena.next([&Player::new()]).unwrap().chance();
        arena.record_time([&mut player], [("speed", 1.0), ("fog", 0.5)], 10.0, 30).unwrap();
        assert_eq!(arena.next([&Player::new()]).unwrap().chance(), before);
    });
}

fn widened() -> Result<Arena> {
    let mut arena = played()?.0;
    let enemies = Setting::whole("enemies", 1, 40)?.with_max_step(0.01)?;
    arena.set_settings([enemies, Setting::log("speed", 1.0, 8.0)?])?;
    Ok(arena)
}

fn played() -> Result<(Arena, Player)> {
    let mut arena = Arena::new([
        Setting::log("speed", 1.0, 8.0)?.with_preferred(2.0)?,
        Setting::whole("enemies", 1, 12)?.with_max_step(0.01)?,
        Setting::linear("fog", 0.0, 1.0)?,
    ])?;
    arena.set_target(0.8)?;
    arena.set_frozen("fog", Some(0.25))?;
    let (mut ann, values) = (Player::new(), [("speed", 3.0), ("enemies", 5.0), ("fog", 0.25)]);
    arena.record([&mut ann, &mut Player::new()], values, true)?;
    for round in 0..20 {
        arena.record([&mut ann], values, Outcome::from(round % 4 != 0).by(round.into())?)?;
    }
    Ok((arena, ann))
}
