//! Splitting a lobby into fair teams.

use alloc::vec;
use alloc::vec::Vec;

use playfit_core::SeededRng;
use playfit_core::internal::check;
use playfit_core::internal::math::{ln, sqrt};

use super::TeamGlicko;
use crate::error::Error;
use crate::rating::GlickoRating;

const MAX_LOBBY: usize = 1000;
/// The search restarts `TRIALS / players²` times, so a small lobby gets many restarts and a large one few.
const TRIALS: usize = 4000;
const MOST_STARTS: usize = 40;
const MOST_PASSES: usize = 20;

impl TeamGlicko {
    /// Splits a lobby into `count` teams, as equal in strength as a short search can make them. Each
    /// is a list of positions in the lobby. Their sizes differ by one at most, and the same call gives
    /// the same teams.
    ///
    /// ```
    /// use playfit_glicko::{GlickoRating, TeamGlicko};
    ///
    /// let lobby = [1900.0, 1600.0, 1500.0, 1200.0].map(|points| GlickoRating::new(points, 80.0).unwrap());
    /// assert_eq!(TeamGlicko::default().fair_teams(&lobby, 2)?, [[0, 3], [1, 2]]);
    /// # Ok::<(), playfit_glicko::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless the lobby has from 2 to 1000 players, and `count` is from 2 to that number.
    pub fn fair_teams(
        &self,
        lobby: &[GlickoRating],
        count: usize,
    ) -> Result<Vec<Vec<usize>>, Error> {
        let players =
            check::count("the number of players in the lobby", lobby.len(), 2, MAX_LOBBY)?;
        check::count("the number of teams", count, 2, players)?;
        let (mut seats, mut rng): (Vec<usize>, _) = ((0..players).collect(), SeededRng::new(0));
        let mut best = (f64::INFINITY, seats.clone());
        for _ in 0..(TRIALS / (players * players)).clamp(1, MOST_STARTS) {
            (1..players).for_each(|last| seats.swap(last, rng.index(last + 1)));
            let spread = self.even_out(lobby, count, &mut seats);
            if spread < best.0 {
                best = (spread, seats.clone());
            }
        }
        let mut teams = vec![Vec::new(); count];
        best.1.iter().enumerate().for_each(|(seat, &player)| teams[seat % count].push(player));
        teams.iter_mut().for_each(|team| team.sort_unstable());
        teams.sort_unstable();
        Ok(teams)
    }

    /// Swaps players while that lowers the variance of the teams' strengths, which it returns. The player
    /// in seat `i` is on team `i % count`.
    fn even_out(&self, lobby: &[GlickoRating], count: usize, seats: &mut [usize]) -> f64 {
        let (mut strengths, mut weights) = (Vec::new(), Vec::new());
        let root = sqrt(seats.len() as f64 / count as f64);
        for team in 0..count {
            let ratings = seats.iter().skip(team).step_by(count).map(|&at| lobby[at].rating());
            let size = ratings.len() as f64;
            strengths.push(self.game.strength(root * ratings.sum::<f64>() / size, ln(size)));
            weights.push(root / size);
        }
        let mean = |strengths: &[f64]| strengths.iter().sum::<f64>() / count as f64;
        for _ in 0..MOST_PASSES {
            let (centre, mut has_swapped) = (mean(&strengths), false);
            for (a, b) in (0..seats.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let (ours, theirs) = (a % count, b % count);
                let gain = lobby[seats[b]].rating() - lobby[seats[a]].rating();
                let before = [strengths[ours], strengths[theirs]];
                let after = [before[0] + weights[ours] * gain, before[1] - weights[theirs] * gain];
                let cost =
                    |[x, y]: [f64; 2]| (x - centre) * (x - centre) + (y - centre) * (y - centre);
                if ours != theirs && cost(after) < cost(before) - 1e-6 {
                    [strengths[ours], strengths[theirs]] = after;
                    seats.swap(a, b);
                    has_swapped = true;
                }
            }
            if !has_swapped {
                break;
            }
        }
        let centre = mean(&strengths);
        strengths.iter().map(|strength| (strength - centre) * (strength - centre)).sum()
    }
}
