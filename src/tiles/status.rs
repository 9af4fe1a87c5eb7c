use core::time::Duration;

use playfit_action::Shortfall;

/// How a [`TileGame`](super::TileGame) stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Status {
    pub(super) lit: Option<usize>,
    pub(super) hits: u32,
    pub(super) bugs: u32,
    pub(super) speed: f64,
    pub(super) entropy: f64,
    pub(super) shortfall: Option<Shortfall>,
    pub(super) millis_left: u64,
    pub(super) millis_to_tick: u32,
}

impl Status {
    /// The tile that should be lit.
    pub fn lit(&self) -> Option<usize> {
        self.lit
    }

    /// The bugs smashed.
    pub fn hits(&self) -> u32 {
        self.hits
    }

    /// The bugs that were smashed or got away. One that is still showing does not count.
    pub fn bugs(&self) -> u32 {
        self.bugs
    }

    /// Bugs a second. Each shows for `1 / speed` seconds at most.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// The entropy at which the bug's walk aims.
    pub fn entropy(&self) -> f64 {
        self.entropy
    }

    /// Set while the speed is at an end of its range and still does not suit the player.
    pub fn shortfall(&self) -> Option<Shortfall> {
        self.shortfall
    }

    /// The time until the game is over.
    pub fn time_left(&self) -> Duration {
        Duration::from_millis(self.millis_left)
    }

    /// Whether the time is up.
    pub fn is_over(&self) -> bool {
        self.millis_left == 0
    }

    /// How long you may sleep before the next [`tick`](super::TileGame::tick), if nobody presses.
    pub fn until_next_tick(&self) -> Duration {
        Duration::from_millis(self.millis_to_tick.into())
    }
}

/// What a [press](super::TileGame::press) came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It smashed the bug.
    Hit,
    /// It was on another tile, or too early or too late. It costs the player nothing.
    Miss,
    /// The switch is bouncing or held down. The press does not count.
    Repeat,
    /// The game has not begun, or is over, by the ticks or by the time of this press.
    NotPlaying,
}
