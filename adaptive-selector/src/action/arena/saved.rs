//! How an [`Arena`] and a [`Player`] are saved.

use alloc::string::String;
use alloc::vec::Vec;

use playfit_core::internal::{check, saved};
use serde::{Deserialize, Serialize};

use super::matrix::{MAX_ENTRY, Matrix};
use super::model::{ONLY_SHARED, Own, SLOPES, Shared};
use super::player::{Known, Track};
use super::tuning::{DRIFTS, SPREADS};
use super::{Arena, MAX_SETTINGS, Player, Setting};
use crate::action::margins::Margins;
use crate::action::scale::Scale;
use crate::action::surplus::Surplus;
use crate::error::Error;
use crate::items::Key;
use crate::model::tuning::TARGETS;
use crate::saved::Saved;

/// Of the spread and the drift. Frozen: released saves rely on this limit, so it may only grow.
const MAX_SAVED_VARIATION: f64 = 1000.0;

#[derive(Serialize, Deserialize)]
struct ArenaWire {
    settings: Vec<SettingWire>,
    target: f64,
    variety: f64,
    means: Vec<f64>,
    covariance: Vec<f64>,
    spread: (f64, u32),
    drift: f64,
    rounds: u32,
    margins: [([u16; 2], Vec<f64>); 2],
    usual_chance: f64,
}

#[derive(Serialize, Deserialize)]
struct SettingWire {
    name: String,
    easiest: f64,
    hardest: f64,
    is_log: bool,
    levels: Option<u16>,
    preferred_position: f64,
    max_step: f64,
    frozen_at: Option<f64>,
}

#[derive(Serialize, Deserialize)]
struct PlayerWire {
    known: Option<KnownWire>,
}

#[derive(Serialize, Deserialize)]
struct KnownWire {
    arena: [u32; 3],
    pivot: Vec<f64>,
    offsets: Vec<f64>,
    reliance: Vec<f64>,
    covariance: Vec<f64>,
    rounds: u32,
    tracks: [TrackWire; 2],
}

#[derive(Serialize, Deserialize)]
struct TrackWire {
    last: Option<Vec<f64>>,
    surplus: f64,
    coarseness: f64,
    run: f64,
    jump: [f32; 2],
}

fn numbers(numbers: Vec<f64>, count: usize, most: f64) -> Result<Vec<f64>, Error> {
    check::count("the length of a list of effects or positions", numbers.len(), count, count)?;
    for &number in &numbers {
        check::within("an effect or a position", number, -most, most)?;
    }
    Ok(numbers)
}

fn matrix(entries: Vec<f64>, rows: usize, columns: usize) -> Result<Matrix, Error> {
    Ok(Matrix { columns, entries: numbers(entries, rows * columns, MAX_ENTRY)? })
}

impl From<&Arena> for ArenaWire {
    fn from(arena: &Arena) -> Self {
        let setting = |setting: &Setting| {
            let Scale { easiest, hardest, is_log, levels } = setting.scale;
            let Setting { preferred: preferred_position, max_step, frozen_at, .. } = *setting;
            let name = setting.name().into();
            SettingWire {
                name,
                easiest,
                hardest,
                is_log,
                levels,
                preferred_position,
                max_step,
                frozen_at,
            }
        };
        let Shared { means, covariance, spread, drift, rounds } = arena.shared.clone();
        Self {
            settings: arena.settings.iter().map(setting).collect(),
            target: arena.target,
            variety: arena.variety,
            means,
            covariance: covariance.entries,
            spread,
            drift,
            rounds,
            margins: arena
                .margins
                .each_ref()
                .map(Margins::save)
                .map(|(seen, all)| (seen, all.collect())),
            usual_chance: arena.usual_chance,
        }
    }
}

impl TryFrom<ArenaWire> for Arena {
    type Error = Error;

    fn try_from(wire: ArenaWire) -> Result<Self, Error> {
        let setting = |wire: &SettingWire| {
            let scale = Scale::load(wire.easiest, wire.hardest, wire.is_log, wire.levels)?;
            let preferred =
                check::within("a preferred position", wire.preferred_position, 0.0, 1.0)?;
            Setting { preferred, ..Setting::on(&wire.name, scale)? }.with_max_step(wire.max_step)
        };
        let mut arena =
            Self::new(wire.settings.iter().map(setting).collect::<Result<Vec<_>, _>>()?)?;
        wire.settings.iter().try_for_each(|it| arena.set_frozen(&it.name, it.frozen_at))?;
        arena.set_target(wire.target)?;
        arena.set_variety(wire.variety)?;
        let size = arena.shared.means.len();
        let [alone, in_company] = wire.margins.map(|(seen, all)| Margins::load(seen, &all));
        let variation = |name: &'static str, saved: f64, (min, max): (f64, f64)| {
            check::within(name, saved, 0.0, MAX_SAVED_VARIATION).map(|it| it.clamp(min, max))
        };
        Ok(Self {
            shared: Shared {
                means: numbers(wire.means, size, MAX_ENTRY)?,
                covariance: matrix(wire.covariance, size, size)?,
                spread: (variation("the spread of skills", wire.spread.0, SPREADS)?, wire.spread.1),
                drift: variation("the drift", wire.drift, DRIFTS)?,
                rounds: wire.rounds,
            },
            margins: [alone?, in_company?],
            usual_chance: check::within(
                "the usual chance",
                wire.usual_chance,
                TARGETS.0,
                TARGETS.1,
            )?,
            ..arena
        })
    }
}

impl From<&Player> for PlayerWire {
    fn from(player: &Player) -> Self {
        let track = |Track { last, surplus, coarseness, run, jump }| TrackWire {
            last,
            surplus: surplus.0,
            coarseness,
            run,
            jump: jump.save(),
        };
        let known = player.known.clone().map(|Known { arena, own, rounds, tracks }| KnownWire {
            arena: arena.0,
            pivot: own.pivot,
            offsets: own.offsets,
            reliance: own.reliance.entries,
            covariance: own.covariance.entries,
            rounds,
            tracks: tracks.map(track),
        });
        Self { known }
    }
}

impl TryFrom<PlayerWire> for Player {
    type Error = Error;

    fn try_from(PlayerWire { known }: PlayerWire) -> Result<Self, Error> {
        let Some(wire) = known else { return Ok(Self::new()) };
        let size = check::count(
            "the number of effects",
            wire.offsets.len(),
            SLOPES + 1,
            SLOPES + MAX_SETTINGS,
        )?;
        let [alone, in_company] = wire.tracks.map(|track| -> Result<Track, Error> {
            Ok(Track {
                last: track.last.map(|last| numbers(last, size - SLOPES, 2.0)).transpose()?,
                surplus: Surplus::load(track.surplus)?,
                coarseness: check::within("the loss to rounding", track.coarseness, 0.0, 1.0)?,
                run: check::within("a run of surprises", track.run, -100.0, 100.0)?,
                jump: Saved::load(track.jump)?,
            })
        });
        let own = Own {
            pivot: numbers(wire.pivot, size - SLOPES, 2.0)?,
            offsets: numbers(wire.offsets, size, MAX_ENTRY)?,
            reliance: matrix(wire.reliance, size, size + ONLY_SHARED)?,
            covariance: matrix(wire.covariance, size, size)?,
        };
        let (arena, rounds, tracks) = (Key(wire.arena), wire.rounds, [alone?, in_company?]);
        Ok(Self { known: Some(Known { arena, own, rounds, tracks }) })
    }
}

saved::saved_as!([] Arena => ArenaWire);
saved::saved_as!([] Player => PlayerWire);
