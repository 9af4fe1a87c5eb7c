//! The speed and the entropy that a model of fun picks for one player.

use playfit_core::Real;
use playfit_core::internal::check;
use playfit_preference::{FunModel, Tuner};

use super::rules::seconds;

/// The response time is a running mean over about this many hits, which is about one game.
const MEMORY_IN_HITS: u8 = 50;
/// A response time from earlier games has the weight of this many hits, so it lasts into a new game.
const EARLIER_HITS: u8 = 20;
/// A guessed response time has the weight of this many hits, so the first real ones replace it.
const GUESSED_HITS: u8 = 2;

#[derive(Clone, Debug)]
pub(super) struct Taste<F, M> {
    model: M,
    /// The speed and the entropy, within the model's limits.
    settings: [F; 2],
    response_seconds: F,
    /// The weight of `response_seconds`.
    hits: u8,
}

impl<F: Real, M: FunModel<F>> Taste<F, M> {
    /// Searches the model for the best start. An unknown player's response time is taken to be
    /// midway between the model's limits.
    pub fn new(model: M, known_response: Option<F>) -> Self {
        let middle = |&[least, greatest]: &[F; 2]| (least + greatest) * F::of(0.5);
        let response_seconds = model.trait_limits().first().map_or(F::one(), |limits| {
            // A game in which the player was slower than the model's limit was probably a distracted one.
            known_response.map_or(middle(limits), |time| time.min(limits[1]))
        });
        let hits = known_response.map_or(GUESSED_HITS, |_| EARLIER_HITS);
        let mut settings = [F::zero(); 2];
        settings
            .iter_mut()
            .zip(model.setting_limits())
            .for_each(|(setting, it)| *setting = middle(it));
        let mut taste = Self { model, settings, response_seconds, hits };
        let traits = &[response_seconds][..taste.trait_count()];
        // A setting stays in the middle if the fun does not depend on it, or is not finite for this player.
        let _ = Tuner::default().best(&taste.model, &mut taste.settings, traits);
        taste
    }

    /// Updates the response time if the bug was hit, and takes one step towards more fun.
    pub fn record(&mut self, response_millis: Option<u32>) {
        if let Some(millis) = response_millis {
            self.hits = (self.hits + 1).min(MEMORY_IN_HITS);
            let error = seconds::<F>(millis.into()) - self.response_seconds;
            self.response_seconds += error / F::of(self.hits.into());
        }
        let traits = &[self.response_seconds][..self.trait_count()];
        // If the model has no finite fun here, the settings stay as they are.
        let _ = Tuner::default().step(&self.model, &mut self.settings, traits);
    }

    /// The model's speed, in proportion for a player beyond its limits: one who is twice as quick as
    /// its quickest gets twice that player's speed, and likewise at the slow end.
    pub fn speed(&self) -> F {
        let (own, limits) = (self.response_seconds, self.model.trait_limits().first());
        let nearest = limits.map_or(own, |&[quickest, slowest]| own.max(quickest).min(slowest));
        self.settings[0] * nearest / own
    }

    pub fn slowest_speed(&self) -> F {
        self.model.setting_limits().first().map_or(F::zero(), |limits| limits[0])
    }

    pub fn entropy(&self) -> F {
        check::clamped(self.settings[1], 0.0, 1.0)
    }

    fn trait_count(&self) -> usize {
        self.model.trait_limits().len().min(1)
    }
}
