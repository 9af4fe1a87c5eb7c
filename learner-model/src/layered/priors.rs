use playfit_core::internal::check;
use playfit_core::internal::codec::saved_fields;
use playfit_core::{Error, Points};

use super::{Layer, Timing, limits};
use crate::effect::Effect;

/// The default learner model: Glicko's idea, with more than two unknowns.
///
/// The log-odds of success are a weighted sum of Gaussian effects, one for each [`Layer`]. With
/// means `μ`, variances `σ²` and weights `x`, an answer updates every effect in the sum:
///
/// ```text
/// m = Σ x μ     v = Σ x² σ²     g = 1 / √(1 + π v / 8)     p = logistic(g m)
/// μ += σ² x g (score - p)       σ² -= (σ² x g)² p (1 - p)
/// ```
///
/// `g` is the probit approximation, with π / 8 where Glicko's has 3 / π².
///
/// So what one child's answers teach about an item, its level and its domain helps the next child.
/// The same step fits the model's parameters: where each cohort starts, and how much learners differ,
/// drift, gain and forget. A learner's own effects are absolute, and only their own answers move them.
///
/// An answer takes constant time. A learner remembers a
/// [limited number](crate::Response::memory) of items and domains.
///
/// This value holds only the priors. What play teaches lives in a
/// coach's calibration and its learners. The defaults need no tuning, but can be
/// [fitted](Self::fit) to your log.
///
/// ```
/// use playfit_learner_model::{Layer, Layered};
///
/// // Players range from toddlers to adults.
/// let model = Layered::default().with_prior(Layer::Learner, 400.0)?;
/// assert_eq!(model.prior(Layer::Learner), 400.0);
/// # Ok::<(), playfit_learner_model::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Layered {
    pub(super) priors: [f64; Layer::SLOTS],
    pub(super) timing: Timing,
}

saved_fields! {
    #[codecs(pocket, tagged)]
    impl[] Layered as struct {
        #[grown(3, 15, Layer::DEFAULT_PRIORS)]
        priors in limits::PRIOR,
        timing,
    }
}

impl Layered {
    /// Sets a layer's prior standard deviation, in rating points. Zero turns the layer off.
    ///
    /// # Errors
    /// If `deviation` is not from 0 to 2,000.
    pub fn with_prior(mut self, layer: Layer, deviation: f64) -> Result<Self, Error> {
        self.priors[layer as usize] =
            check::within("prior deviation", deviation, limits::PRIOR.0, limits::PRIOR.1)?;
        Ok(self)
    }

    /// Sets how response times enter the ratings.
    #[must_use]
    pub fn with_timing(self, timing: Timing) -> Self {
        Self { timing, ..self }
    }

    /// A layer's prior standard deviation, in rating points.
    pub fn prior(&self, layer: Layer) -> f64 {
        self.priors[layer as usize]
    }

    #[inline]
    pub(crate) fn prior_effect(&self, layer: Layer) -> Effect {
        Effect::new(0.0, self.variance(layer))
    }

    /// A layer's prior variance, in logits squared.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn variance(&self, layer: Layer) -> f32 {
        Points(self.prior(layer)).variance()
    }
}

impl Default for Layered {
    fn default() -> Self {
        Self { priors: Layer::DEFAULT_PRIORS, timing: Timing::default() }
    }
}
