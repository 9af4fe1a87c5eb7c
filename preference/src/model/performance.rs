use playfit_core::Probability;
use playfit_core::internal::math::log_loss;

/// How well a model predicted choices that it had not seen.
#[derive(Clone, Debug, PartialEq)]
pub struct Performance {
    pairs: usize,
    hits: f64,
    confidence: f64,
    loss: f64,
}

impl Performance {
    pub(crate) fn empty() -> Self {
        Self { pairs: 0, hits: 0.0, confidence: 0.0, loss: 0.0 }
    }

    /// Adds the chance that the model gave to what was then chosen.
    pub(crate) fn record(&mut self, chance: Probability) {
        let chance = chance.get();
        self.pairs += 1;
        self.hits += if chance == 0.5 { 0.5 } else { f64::from(chance > 0.5) };
        self.confidence += chance.max(1.0 - chance);
        self.loss += log_loss(chance, 1.0);
    }

    pub(crate) fn merged(self, other: &Self) -> Self {
        Self {
            pairs: self.pairs + other.pairs,
            hits: self.hits + other.hits,
            confidence: self.confidence + other.confidence,
            loss: self.loss + other.loss,
        }
    }

    /// How many choices were predicted.
    pub fn pairs(&self) -> usize {
        self.pairs
    }

    /// The share of choices that went to the model's favourite. An even forecast counts as half.
    pub fn accuracy(&self) -> f64 {
        self.hits / self.pairs as f64
    }

    /// The mean chance that the model gave its favourite. A calibrated model's is near its accuracy.
    pub fn confidence(&self) -> f64 {
        self.confidence / self.pairs as f64
    }

    /// The mean cross-entropy, in nats. Lower is better, and a coin scores 0.693.
    pub fn log_loss(&self) -> f64 {
        self.loss / self.pairs as f64
    }
}
