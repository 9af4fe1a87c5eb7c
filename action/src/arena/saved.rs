//! How an [`Arena`] and a [`Player`] are saved. Format 3 adds the axes that their numbers refer to.

use alloc::string::String;
use alloc::vec::Vec;

use playfit_core::internal::check;
use playfit_core::internal::check::TARGETS;
use playfit_core::internal::jump::JumpTest;
use playfit_core::internal::saved::{Absent, Versioned, save_v3};
use playfit_core::{Error, Key};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::axes::{Axis, MAX_WIDTH, Snapshot};
use super::matrix::{MAX_ENTRY, Matrix};
use super::model::{ONLY_SHARED, Own, SLOPES, Shared};
use super::player::{Basis, Known, Track};
use super::redeclare::declared;
use super::tuning::{DRIFTS, SPREADS};
use super::{Arena, MAX_SETTINGS, Player, Setting};
use crate::margins::Margins;
use crate::scale::Scale;
use crate::surplus::Surplus;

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
struct ArenaV3 {
    arena: ArenaWire,
    widths: Vec<f64>,
    first: Option<SnapshotWire>,
}

#[derive(Serialize, Deserialize)]
struct SnapshotWire {
    /// Each has a name, the easiest and the hardest value, whether it is on a log scale, and a width.
    axes: Vec<(String, f64, f64, bool, f64)>,
    means: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
enum BasisWire {
    Axes(SnapshotWire),
    Names([u32; 3]),
}

impl From<[u32; 3]> for BasisWire {
    fn from(key: [u32; 3]) -> Self {
        Self::Names(key)
    }
}

/// `A` says which settings they last played under.
#[derive(Serialize, Deserialize)]
struct PlayerWire<A> {
    known: Option<KnownWire<A>>,
}

#[derive(Serialize, Deserialize)]
struct KnownWire<A> {
    arena: A,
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
    jump: JumpTest,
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

fn width(saved: f64) -> Result<f64, Error> {
    Ok(check::within("a setting's width", saved, 1.0, MAX_WIDTH)?)
}

impl SnapshotWire {
    fn of(Snapshot { axes, means }: Snapshot) -> Self {
        let axis = |Axis { name, scale, width }| {
            (String::from(&*name), scale.easiest, scale.hardest, scale.is_log, width)
        };
        Self { axes: axes.into_iter().map(axis).collect(), means }
    }

    /// `extra` effects follow the slopes.
    fn load(self, extra: usize) -> Result<Snapshot, Error> {
        let setting = |(name, easiest, hardest, is_log, _): &(String, _, _, _, _)| {
            Setting::on(name, Scale::new(*easiest, *hardest, *is_log)?)
        };
        let settings = declared(self.axes.iter().map(setting).collect::<Result<Vec<_>, _>>()?)?;
        let mut axes: Vec<Axis> = settings.iter().map(Axis::from).collect();
        for (axis, &(.., saved)) in axes.iter_mut().zip(&self.axes) {
            axis.width = width(saved)?;
        }
        Ok(Snapshot { means: numbers(self.means, SLOPES + axes.len() + extra, MAX_ENTRY)?, axes })
    }
}

impl From<&Arena> for ArenaV3 {
    fn from(arena: &Arena) -> Self {
        let widths = arena.settings.iter().map(|setting| setting.width).collect();
        Self { arena: arena.into(), widths, first: arena.first.clone().map(SnapshotWire::of) }
    }
}

impl TryFrom<ArenaV3> for Arena {
    type Error = Error;

    fn try_from(ArenaV3 { arena, widths, first }: ArenaV3) -> Result<Self, Error> {
        let mut arena = Self::try_from(arena)?;
        for (at, saved) in numbers(widths, arena.axes.len(), MAX_WIDTH)?.into_iter().enumerate() {
            (arena.settings[at].width, arena.axes[at].width) = (width(saved)?, saved);
        }
        Ok(Self { first: first.map(|first| first.load(ONLY_SHARED)).transpose()?, ..arena })
    }
}

impl From<&Arena> for ArenaWire {
    fn from(arena: &Arena) -> Self {
        let setting = |setting: &Setting| {
            let Scale { easiest, hardest, is_log, levels } = setting.scale;
            let Setting { max_step, frozen_at, .. } = *setting;
            let name = setting.name().into();
            SettingWire {
                name,
                easiest,
                hardest,
                is_log,
                levels,
                preferred_position: setting.preferred_share(),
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
            Setting { preferred: Some(preferred), ..Setting::on(&wire.name, scale)? }
                .with_max_step(wire.max_step)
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

impl From<&Player> for PlayerWire<BasisWire> {
    fn from(player: &Player) -> Self {
        let track = |Track { last, surplus, coarseness, run, jump }| TrackWire {
            last,
            surplus: surplus.0,
            coarseness,
            run,
            jump,
        };
        let known = player.known.clone().map(|Known { basis, own, rounds, tracks }| KnownWire {
            arena: match basis {
                Basis::Axes(seen) => BasisWire::Axes(SnapshotWire::of(seen)),
                Basis::Names(key) => BasisWire::Names(key.0),
            },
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

impl<A: Into<BasisWire>> TryFrom<PlayerWire<A>> for Player {
    type Error = Error;

    fn try_from(PlayerWire { known }: PlayerWire<A>) -> Result<Self, Error> {
        let Some(wire) = known else { return Ok(Self::new()) };
        let size = check::count(
            "the number of effects",
            wire.offsets.len(),
            SLOPES + 1,
            SLOPES + MAX_SETTINGS,
        )?;
        let [alone, in_company] = wire.tracks.map(|track| -> Result<Track, Error> {
            Ok(Track {
                last: track
                    .last
                    .map(|last| numbers(last, size - SLOPES, 2.0 * MAX_WIDTH))
                    .transpose()?,
                surplus: Surplus::load(track.surplus)?,
                coarseness: check::within("the loss to rounding", track.coarseness, 0.0, 1.0)?,
                run: check::within("a run of surprises", track.run, -100.0, 100.0)?,
                jump: track.jump,
            })
        });
        let own = Own {
            pivot: numbers(wire.pivot, size - SLOPES, 2.0 * MAX_WIDTH)?,
            offsets: numbers(wire.offsets, size, MAX_ENTRY)?,
            reliance: matrix(wire.reliance, size, size + ONLY_SHARED)?,
            covariance: matrix(wire.covariance, size, size)?,
        };
        let basis = match wire.arena.into() {
            BasisWire::Axes(seen) => {
                check::count("the number of a player's effects", seen.means.len(), size, size)?;
                Basis::Axes(seen.load(0)?)
            }
            BasisWire::Names(key) => Basis::Names(Key(key)),
        };
        let (rounds, tracks) = (wire.rounds, [alone?, in_company?]);
        Ok(Self { known: Some(Known { basis, own, rounds, tracks }) })
    }
}

/// Saves a type as `$newest`, and opens it from that or from `$oldest`.
macro_rules! saved_as {
    ($type:ty, $oldest:ty, $newest:ty) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                save_v3(&<$newest>::from(self), serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let loaded = match Versioned::<$oldest, Absent, $newest>::deserialize(deserializer)?
                {
                    Versioned::V1(wire) => Self::try_from(wire),
                    Versioned::V3(wire) => Self::try_from(wire),
                };
                loaded.map_err(D::Error::custom)
            }
        }
    };
}

saved_as!(Arena, ArenaWire, ArenaV3);
saved_as!(Player, PlayerWire<[u32; 3]>, PlayerWire<BasisWire>);
