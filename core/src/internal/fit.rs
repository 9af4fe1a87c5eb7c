//! Fitting a rating system's settings to a match log.

use super::search;
use crate::{InvalidValue, MatchLog, RatingSystem};

/// The search converges within this many sweeps on logs of real sports. Later sweeps then cost nothing.
const SWEEPS: usize = 40;

/// The system with the lowest log loss among `given` and those that `candidate` builds from points
/// within `bounds`. The search begins at `start`.
pub fn by_log_loss<S, P, E, const N: usize>(
    given: S,
    log: &MatchLog<P, S::Float>,
    start: [f64; N],
    bounds: [(f64, f64); N],
    candidate: impl Fn(S, [f64; N]) -> Result<S, E>,
) -> Result<S, E>
where
    S: RatingSystem + Clone,
    P: Ord,
    E: From<InvalidValue>,
{
    let loss_at = |point: &[f64; N]| {
        let system = candidate(given.clone(), *point).ok();
        system.and_then(|system| log.log_loss(&system).ok()).unwrap_or(f64::INFINITY)
    };
    let loss_given = log.log_loss(&given)?;
    let best = search::minimise(start, bounds, SWEEPS, loss_at);
    if loss_at(&best) < loss_given { candidate(given, best) } else { Ok(given) }
}
