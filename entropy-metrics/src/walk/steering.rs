use playfit_core::Real;
use playfit_core::internal::sample;
use playfit_core::rand_core::Rng;

use super::radius::Radius;
use crate::board::Position;
use crate::size::Size;
use crate::tracker::Tracker;

/// Steps that leave the entropy this near the target are all good enough.
const SLACK: f64 = 0.01;
/// While the entropy exceeds the target by less than this, any step that lowers it is accepted. Always
/// taking the step that lowers it most would make the walk bounce between two tiles.
const GENTLE_EXCESS: f64 = 0.025;
/// A visit adds this much to a tile's weight, which is 1 for an unvisited tile.
const WEIGHT_OF_A_VISIT: u32 = 64;
/// Tiles with at least this many visits weigh the same, which keeps the next one hard to guess.
const WELL_VISITED: u32 = 8;

/// What decides a walk's next tile.
pub(super) struct Steering<'a, S: Size, F> {
    pub(super) positions: &'a [Position],
    pub(super) radius: Radius,
    pub(super) may_stay: bool,
    pub(super) target: F,
    pub(super) recent: &'a Tracker<S, F>,
}

impl<S: Size, F: Real> Steering<'_, S, F> {
    pub(super) fn step<R: Rng + ?Sized>(&self, from: usize, rng: &mut R) -> usize {
        let here = self.positions[from];
        let homewards = self.distant_home(here).and_then(|home| {
            let is_nearer =
                |there: Position| there.squared_distance(home) < here.squared_distance(home);
            self.choose(from, &is_nearer, rng)
        });
        // Only the tile of a one-tile board has no neighbour.
        homewards.or_else(|| self.choose(from, &|_| true, rng)).unwrap_or(from)
    }

    /// How far the entropy is above the target, if that is more than [`SLACK`].
    fn excess(&self) -> Option<F> {
        Some(self.recent.entropy()? - self.target).filter(|&excess| excess > F::of(SLACK))
    }

    /// The busiest tile, if the entropy is too high and it is more than a step away. A walk that
    /// did not go back would make a second busy patch, and raise the entropy further.
    fn distant_home(&self, here: Position) -> Option<Position> {
        self.excess()?;
        let (&home, _) =
            self.positions.iter().zip(self.recent.counts()).max_by_key(|&(_, count)| count)?;
        (!self.radius.spans(here, home)).then_some(home)
    }

    /// Draws among the neighbours that keep the entropy near the target, or else bring it nearest.
    ///
    /// Visited tiles are favoured. An even draw would settle on two busy tiles amid a scatter of
    /// single visits, which has the right entropy and is dull to chase.
    fn choose<R: Rng + ?Sized>(
        &self,
        from: usize,
        is_allowed: &dyn Fn(Position) -> bool,
        rng: &mut R,
    ) -> Option<usize> {
        let (here, entropy_after) = (self.positions[from], self.recent.outlook());
        let slack =
            self.excess().filter(|&excess| excess < F::of(GENTLE_EXCESS)).unwrap_or(F::of(SLACK));
        let (mut chosen, mut least_miss, mut total_weight) = (None, F::infinity(), 0);
        for (tile, (&there, &count)) in self.positions.iter().zip(self.recent.counts()).enumerate()
        {
            if !(self.radius.spans(here, there)
                && (self.may_stay || tile != from)
                && is_allowed(there))
            {
                continue;
            }
            let miss = (entropy_after(count) - self.target).abs().max(slack);
            if miss < least_miss {
                (least_miss, total_weight) = (miss, 0);
            }
            if miss == least_miss {
                let weight = 1 + WEIGHT_OF_A_VISIT * count.min(WELL_VISITED);
                total_weight += weight;
                if sample::below(rng, total_weight) < weight {
                    chosen = Some(tile);
                }
            }
        }
        chosen
    }
}
