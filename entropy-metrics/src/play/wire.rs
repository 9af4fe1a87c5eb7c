//! How a [`PlayTracker`] is saved. Format 2 adds to format 1 the distances between bugs.

use playfit_core::internal::check;
use playfit_core::internal::saved::{Versioned, save_v2};
use playfit_core::{Real, Timestamp};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Bug, Mean, PlayTracker, Seen};
use crate::board::Board;
use crate::error::{Error, check_saved_tile};
use crate::size::Size;
use crate::tracker::Tracker;

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct V1<S: Size, F: Real> {
    board: Board<S>,
    presses: Tracker<S, F>,
    bug: Option<(u32, Timestamp)>,
    response_millis: (f64, u64),
    distance: (f64, u64),
    pressure: (f64, u64),
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct V2<S: Size, F: Real> {
    play: V1<S, F>,
    last_bug_tile: Option<u32>,
    bug_distance: (f64, u64),
}

impl<S: Size, F: Real> Serialize for PlayTracker<S, F> {
    fn serialize<Ser: Serializer>(&self, serializer: Ser) -> Result<Ser::Ok, Ser::Error> {
        let (seen, pair) = (self.seen, |mean: Mean| (mean.sum, mean.count));
        let play = V1 {
            board: self.board.clone(),
            presses: self.presses.clone(),
            bug: seen.bug.map(|bug| (bug.tile as u32, bug.since)),
            response_millis: pair(seen.response_millis),
            distance: pair(seen.distance),
            pressure: pair(seen.pressure),
        };
        let last_bug_tile = seen.last_bug_tile.map(|tile| tile as u32);
        save_v2(&V2 { play, last_bug_tile, bug_distance: pair(seen.bug_distance) }, serializer)
    }
}

impl<'de, S: Size, F: Real> Deserialize<'de> for PlayTracker<S, F> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let wire = match Versioned::<V1<S, F>, _>::deserialize(deserializer)? {
            Versioned::V1(play) => {
                V2 { last_bug_tile: play.bug.map(|(tile, _)| tile), bug_distance: (0.0, 0), play }
            }
            Versioned::V2(wire) => wire,
        };
        load(wire).map_err(D::Error::custom)
    }
}

fn load<S: Size, F: Real>(wire: V2<S, F>) -> Result<PlayTracker<S, F>, Error> {
    let V1 { board, presses, bug, response_millis, distance, pressure } = wire.play;
    check::count("number of tiles with presses", presses.tiles(), board.tiles(), board.tiles())?;
    for (_, count) in [response_millis, distance, pressure] {
        let is_possible = count <= presses.visits();
        check::that("count of values", count as f64, is_possible, "at most the number of presses")?;
    }
    // The limit is far above any real sum. Adding a value to it is lost in rounding, so play cannot pass it.
    let mean = |(sum, count): (f64, u64)| {
        check::within("sum of values", sum, 0.0, 1e100).map(|sum| Mean { sum, count })
    };
    let on_board = |tile: u32| check_saved_tile(tile, board.tiles());
    let seen = Seen {
        bug: bug.map(|(tile, since)| on_board(tile).map(|tile| Bug { tile, since })).transpose()?,
        last_bug_tile: wire.last_bug_tile.map(on_board).transpose()?,
        response_millis: mean(response_millis)?,
        distance: mean(distance)?,
        pressure: mean(pressure)?,
        bug_distance: mean(wire.bug_distance)?,
    };
    Ok(PlayTracker { board, presses, seen })
}
