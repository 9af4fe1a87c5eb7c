use core::time::Duration;

/// The six figures by which the Playware paper describes a player, and one that it proposes, from a
/// [`PlayTracker`](crate::PlayTracker). A mean is `None` until there is something to average.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayFeatures<F = f64> {
    pub(crate) hits: u64,
    pub(crate) interactions: u64,
    pub(crate) mean_response_time: Option<Duration>,
    pub(crate) mean_distance: Option<F>,
    pub(crate) mean_pressure: Option<F>,
    pub(crate) mean_bug_distance: Option<F>,
    pub(crate) entropy: Option<F>,
}

impl<F: Copy> PlayFeatures<F> {
    /// The bugs smashed: the paper's P.
    pub fn hits(&self) -> u64 {
        self.hits
    }

    /// All presses: the paper's N_I.
    pub fn interactions(&self) -> u64 {
        self.interactions
    }

    /// From a bug's appearing to the press that smashed it: the paper's E{r_t}. Bugs that got away
    /// are not counted, so a game that is too fast for the player reads low.
    pub fn mean_response_time(&self) -> Option<Duration> {
        self.mean_response_time
    }

    /// From the pressed tile to the bug, over presses made while one showed: the paper's E{D_b}.
    pub fn mean_distance(&self) -> Option<F> {
        self.mean_distance
    }

    /// From each bug to the next: how far the game makes the player move. The paper proposes it
    /// (section VII).
    pub fn mean_bug_distance(&self) -> Option<F> {
        self.mean_bug_distance
    }

    /// Over the presses that had a pressure: the paper's E{p}.
    pub fn mean_pressure(&self) -> Option<F> {
        self.mean_pressure
    }

    /// The [tile entropy](crate::tile_entropy) of the player's presses: the paper's H_C.
    pub fn entropy(&self) -> Option<F> {
        self.entropy
    }
}
