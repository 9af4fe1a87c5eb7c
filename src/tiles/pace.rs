//! Sets the speed and the entropy of each bug.

use playfit_action::{Knob, Shortfall};
use playfit_core::Real;
use playfit_core::internal::math::sqrt;
use playfit_preference::FunModel;

use super::TileRules;
use super::taste::Taste;

/// The most that the knob moves from one bug to the next, as a share of its range. Larger jumps
/// would break the player's rhythm.
const MAX_STEP: f64 = 0.1;
/// A known player's first bug shows for this many times their mean response time, so that they
/// will probably hit it.
const FIRST_ALLOWANCE: f64 = 1.5;

#[derive(Clone, Debug)]
pub(super) struct Pace<F, M> {
    pub speed: F,
    pub entropy: F,
    pub shortfall: Option<Shortfall>,
    slowest: F,
    fastest: F,
    hit_rate: F,
    /// Finds the speed that gives the hit rate. There is none before the first bug, or at a fixed speed.
    knob: Option<Knob<F>>,
    taste: Option<Taste<F, M>>,
}

impl<F: Real, M: FunModel<F> + Clone> Pace<F, M> {
    pub fn new(rules: &TileRules<'_, F, M>) -> Self {
        let TileRules { hit_rate, slowest, fastest, entropy, .. } = *rules;
        let taste = rules.fun.clone().map(|fun| Taste::new(fun, rules.response_seconds));
        // A hit never slows the game, so an unknown player starts low: at the model's slowest speed,
        // or else a quarter of the way up the range on a logarithmic scale.
        let start = match (&taste, rules.response_seconds) {
            (Some(taste), Some(_)) => taste.speed(),
            (Some(taste), None) => taste.slowest_speed(),
            (None, Some(time)) => (F::of(FIRST_ALLOWANCE) * time).recip(),
            (None, None) => slowest * sqrt(sqrt(fastest / slowest)),
        };
        let speed = start.max(slowest).min(fastest);
        let entropy = taste.as_ref().map_or(entropy, Taste::entropy);
        Self { speed, entropy, shortfall: None, slowest, fastest, hit_rate, knob: None, taste }
    }

    /// Makes the knob, unless the speed is fixed: equal ends are refused, and that leaves `None`. The
    /// rules have checked the other numbers.
    // It is made after the first bug and out of line, since `TileGame::new` needs the most stack.
    #[inline(never)]
    fn make_knob(&mut self) {
        let Self { slowest, fastest, speed, hit_rate, .. } = *self;
        let _ = Knob::log_in_place(
            &mut self.knob,
            [slowest, speed, fastest],
            hit_rate,
            F::of(MAX_STEP),
        );
    }

    /// Learns from a bug that was smashed after so many milliseconds, or got away.
    pub fn record(&mut self, response_millis: Option<u32>) {
        if self.knob.is_none() {
            self.make_knob();
        }
        if let Some(taste) = &mut self.taste {
            taste.record(response_millis);
            self.entropy = taste.entropy();
        }
        self.move_speed(response_millis.is_some());
    }

    // Out of line, its stack does not add to that of the tuner or of `make_knob`.
    #[inline(never)]
    fn move_speed(&mut self, is_hit: bool) {
        let Some(knob) = &mut self.knob else { return };
        // A speed within the range is never refused.
        let _ = knob.record(self.speed, is_hit);
        let liked = self.taste.as_ref().map_or(self.fastest, Taste::speed);
        let wanted = knob.setting().min(liked).max(self.slowest);
        // Slowing after a hit, or speeding up after a miss, would seem to ignore the player.
        self.speed = if is_hit { wanted.max(self.speed) } else { wanted.min(self.speed) };
        self.shortfall = knob.shortfall().filter(|_| self.speed == knob.setting());
    }
}
