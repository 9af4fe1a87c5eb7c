use playfit_core::Real;
use playfit_core::internal::check;
use playfit_core::internal::math::sqrt;

use crate::limits::MAX_FEATURES;
use crate::scaling::unscaled;
use crate::scratch::with_lists;

/// Fun as a function of a game's settings and a player's traits: what a [`Tuner`](crate::Tuner) and
/// the tile game maximise. It needs no heap.
///
/// A [`Surface`](crate::Surface) is one that was learnt from players. To use a formula of your own,
/// state its limits and write [`fun`](Self::fun).
///
/// ```
/// use playfit_preference::{FunModel, Tuner};
///
/// /// Players like two enemies for each year of their age.
/// struct Crowd;
///
/// impl FunModel for Crowd {
///     fn setting_limits(&self) -> &[[f64; 2]] {
///         &[[1.0, 40.0]]
///     }
///
///     fn trait_limits(&self) -> &[[f64; 2]] {
///         &[[4.0, 16.0]]
///     }
///
///     fn fun(&self, settings: &[f64], traits: &[f64]) -> f64 {
///         -(settings[0] - 2.0 * traits[0]).powi(2)
///     }
/// }
///
/// let mut enemies = [1.0];
/// Tuner::default().best(Crowd, &mut enemies, &[9.0])?;
/// assert_eq!(enemies[0].round(), 18.0);
/// # Ok::<(), playfit_preference::Error>(())
/// ```
pub trait FunModel<F: Real = f64> {
    /// The least and the greatest value of each setting. A tuner keeps the settings between them.
    fn setting_limits(&self) -> &[[F; 2]];

    /// The least and the greatest value of each trait. A player beyond them counts as the nearest
    /// end. By default there are no traits.
    fn trait_limits(&self) -> &[[F; 2]] {
        &[]
    }

    /// How much this player would like these settings. Higher is better, on any scale.
    ///
    /// A tuner passes one value for each pair of limits, and within them unless the setting is
    /// [frozen](crate::Tuner::with_frozen). It never moves to where the result is NaN or infinite.
    fn fun(&self, settings: &[F], traits: &[F]) -> F;

    /// The fun at `point`, which holds the settings and then the traits, each scaled so that its
    /// limits become 0 and 1. Unless `gradient` is empty, it takes the derivative by each scaled setting.
    ///
    /// This is the method that a tuner calls. By default it takes central differences of
    /// [`fun`](Self::fun), which costs two more calls for each setting. Override it if you know the
    /// derivatives. A point of the wrong length gives negative infinity.
    fn scaled_fun(&self, point: &[F], gradient: &mut [F]) -> F {
        let (settings, traits) = (self.setting_limits(), self.trait_limits());
        if point.len() != settings.len() + traits.len() || point.len() > MAX_FEATURES {
            return F::neg_infinity();
        }
        // Near the cube root of the precision, rounding and truncation errors are about equal.
        let step = sqrt(sqrt(F::epsilon())) / F::of(8.0);
        with_lists(point.len(), |[values]| {
            let limits = settings.iter().chain(traits);
            for ((value, &share), &limits) in values.iter_mut().zip(point).zip(limits) {
                *value = unscaled(share, limits);
            }
            let (values, traits) = values.split_at_mut(settings.len());
            let fun = self.fun(values, traits);
            for (at, (slope, &limits)) in gradient.iter_mut().zip(settings).enumerate() {
                // The difference is one-sided at a limit, and next to where there is no finite fun.
                let [(low, low_fun), (high, high_fun)] = [-step, step].map(|offset| {
                    let share = check::clamped(point[at] + offset, 0.0, 1.0);
                    values[at] = unscaled(share, limits);
                    let nearby = self.fun(values, traits);
                    if nearby.is_finite() { (share, nearby) } else { (point[at], fun) }
                });
                values[at] = unscaled(point[at], limits);
                *slope = if high > low { (high_fun - low_fun) / (high - low) } else { F::zero() };
            }
            fun
        })
    }
}

impl<F: Real, M: FunModel<F> + ?Sized> FunModel<F> for &M {
    fn setting_limits(&self) -> &[[F; 2]] {
        M::setting_limits(self)
    }

    fn trait_limits(&self) -> &[[F; 2]] {
        M::trait_limits(self)
    }

    fn fun(&self, settings: &[F], traits: &[F]) -> F {
        M::fun(self, settings, traits)
    }

    fn scaled_fun(&self, point: &[F], gradient: &mut [F]) -> F {
        M::scaled_fun(self, point, gradient)
    }
}
