//! An arena with two players.

use playfit::{Arena, Outcome, Player, Setting};
use serde::{Deserialize, Serialize};

use crate::input::Input;
use crate::subject::{Refused, Subject, assert_share};

/// Those of the format fixtures.
const NAMES: [&str; 3] = ["speed", "enemies", "fog"];

#[derive(Serialize, Deserialize)]
pub struct Party {
    arena: Arena,
    players: [Player; 2],
}

impl Party {
    pub fn of(arena: Arena, player: Player) -> Self {
        Self { arena, players: [player, Player::new()] }
    }
}

pub fn usual() -> Arena {
    let settings = [
        Setting::log(NAMES[0], 1.0, 8.0),
        Setting::whole(NAMES[1], 1, 12),
        Setting::linear(NAMES[2], 0.0, 1.0),
    ];
    Arena::new(settings.map(Result::unwrap)).unwrap()
}

pub fn party(input: &mut Input<'_>) -> Result<Party, Refused> {
    Ok(Party::of(if input.flag() { usual() } else { Arena::new(settings(input)?)? }, Player::new()))
}

fn settings(input: &mut Input<'_>) -> Result<Vec<Setting>, Refused> {
    let count = 1 + input.below(3);
    let setting = |name| {
        let (easiest, hardest) = (input.number(), input.number());
        let kind = input.pick(&[Setting::log, Setting::linear, Setting::circumstance]);
        Ok(input.configure(kind(name, easiest, hardest)?, |setting, input| match input.flag() {
            true => setting.with_preferred(input.number()),
            false => setting.with_max_step(input.number()),
        }))
    };
    NAMES.into_iter().take(count).map(setting).collect()
}

impl Subject for Party {
    fn call(&mut self, input: &mut Input<'_>) -> Result<(), Refused> {
        let (arena, players) = (&mut self.arena, &mut self.players[..=input.below(2)]);
        match input.below(16) {
            0 => arena.set_target(input.number())?,
            1 => arena.set_variety(input.number())?,
            2 => arena.set_frozen(input.pick(&NAMES), input.flag().then(|| input.number()))?,
            3 => arena.set_settings(settings(input)?)?,
            4 => arena.record(players, NAMES.map(|name| (name, input.number())), input.flag())?,
            5 => arena.set_seconds_per_setback(input.number::<f64>())?,
            6 => arena.set_max_easing(input.number(), input.number())?,
            7 => players[0].set_target(input.number())?,
            8 => players[0].set_seconds_per_setback(input.number())?,
            9 => players[0].clear_target(),
            10 => {
                _ = arena
                    .choose(&*players, [(); 3].map(|()| NAMES.map(|name| (name, input.number()))))?
            }
            _ => {
                let round = arena.next(&*players)?;
                assert_share(round.chance().get());
                assert!(round.values().all(|(_, value)| value.is_finite()));
                if arena.seconds_per_setback().is_some() {
                    return Ok(arena.record_time(
                        players,
                        round.values(),
                        input.number(),
                        input.byte().into(),
                    )?);
                }
                let outcome = Outcome::from(input.flag());
                let outcome = outcome.by(input.number()).unwrap_or(outcome);
                arena.record(players, round.values(), outcome).unwrap();
            }
        }
        Ok(())
    }
}
