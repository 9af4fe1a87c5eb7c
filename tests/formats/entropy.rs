//! Boards, trackers and the walk.

use std::time::Duration;

use anyhow::Result;
use playfit::SeededRng;
use playfit::entropy::{
    Board, Error, Fixed, PlayTracker, Press, Tracker, Transitions, Walk, Window,
};

use crate::fixtures::Fixtures;
use crate::ratings::NOW;

const PATH: [usize; 7] = [0, 1, 3, 1, 1, 2, 3];

fn along_the_path<T>(mut it: T, record: fn(&mut T, usize) -> Result<(), Error>) -> Result<T> {
    PATH.into_iter().try_for_each(|tile| record(&mut it, tile))?;
    Ok(it)
}

pub fn list(fixtures: &mut Fixtures) {
    fixtures.tagged(
        "board",
        || Ok(Board::new([(0.0, 0.0), (3.0, 4.0), (-1.5, 0.1)])?),
        |board| {
            assert_eq!((board.distance(0, 1), board.tile_at((-1.5, 0.1))), (Some(5.0), Some(2)))
        },
    );
    fixtures.tagged(
        "tracker",
        || along_the_path(Tracker::new(4)?, Tracker::record),
        |tracker| assert_eq!(tracker.counts(), [1, 3, 1, 2]),
    );
    // The same files open without a heap, and in single precision.
    fixtures.tagged(
        "tracker",
        || along_the_path(Tracker::new(Fixed::<4>)?.to_f32(), Tracker::record),
        |tracker| assert_eq!(tracker.counts(), [1, 3, 1, 2]),
    );
    fixtures.tagged(
        "window",
        || along_the_path(Window::new(4, 5)?, Window::record),
        |mut window| {
            assert_eq!(window.counts(), [0, 2, 1, 2]);
            window.record(0).unwrap();
            assert_eq!(window.counts(), [1, 2, 1, 1]);
        },
    );
    fixtures.tagged(
        "transitions",
        || along_the_path(Transitions::new(4)?, Transitions::record),
        |transitions| assert_eq!((transitions.tiles(), transitions.moves()), (4, 6)),
    );
    fixtures.tagged("play_tracker", play_tracker, |mut play| {
        let features = play.features();
        assert_eq!((play.bug(), features.hits(), features.interactions()), (Some(2), 1, 2));
        assert_eq!((features.mean_distance(), features.mean_pressure()), (Some(0.5), Some(0.25)));
        assert_eq!(features.mean_response_time(), Some(Duration::from_secs(2)));
        // The bug crosses the diagonal again. Format 1 did not keep the first crossing.
        play.show_bug(1, NOW).unwrap();
        assert_eq!(play.features().mean_bug_distance(), Some(2.0_f64.sqrt()));
    });
    fixtures.tagged("walk", walk, |walk| {
        assert_eq!((walk.target(), walk.radius(), walk.horizon()), (0.8, 1.5, 10));
        assert!(walk.board().tiles() == 6 && walk.tile().is_some() && walk.entropy().is_some());
    });
}

/// A miss, a hit and a new bug.
fn play_tracker() -> Result<PlayTracker<usize>> {
    let mut play = PlayTracker::new(Board::grid(2, 2)?);
    play.show_bug(1, NOW)?;
    play.record(Press::new(0, NOW + Duration::from_secs(1)).with_pressure(0.25)?)?;
    play.record(Press::new(1, NOW + Duration::from_secs(2)))?;
    play.show_bug(2, NOW + Duration::from_secs(3))?;
    Ok(play)
}

fn walk() -> Result<Walk<usize, usize>> {
    let mut walk = Walk::new(Board::grid(3, 2)?, 1.5, 0.8)?.with_horizon(10)?;
    let mut rng = SeededRng::new(1);
    for _ in 0..13 {
        walk.next(&mut rng);
    }
    Ok(walk)
}
