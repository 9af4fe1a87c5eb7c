use playfit_core::internal::math::exp;
use playfit_core::internal::{check, sample};
use playfit_core::rand_core::Rng;

use crate::error::Error;
#[cfg(feature = "alloc")]
use crate::survey::Survey;

/// Made-up children whose fun is known, for trying a survey's design or a model. They are not
/// fitted to any real child.
///
/// A game's settings are `[speed, entropy]`, each from 0 to 1. A child's one trait is a response
/// time from 0 to 1, which shifts the settings that it likes best. The best settings give a fun of 1.
///
/// ```
/// use playfit_preference::{SeededRng, SimulatedChildren};
///
/// let children = SimulatedChildren::one_hill();
/// assert!(children.fun([0.5, 0.5], 0.5)? > 0.999);
/// assert_eq!(children.survey(56, &mut SeededRng::new(1))?.len(), 56);
/// # Ok::<(), playfit_preference::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SimulatedChildren {
    has_two_hills: bool,
    flip_chance: f64,
}

impl SimulatedChildren {
    /// A child with response time `r` likes speed `0.3 + 0.4 r` and entropy `0.4 + 0.2 r` best, and
    /// minds too fast a game more than too slow a one.
    pub fn one_hill() -> Self {
        Self { has_two_hills: false, flip_chance: 0.2 }
    }

    /// A child with response time `r` likes speed `0.5 + 0.3 r` and entropy `0.3 + 0.2 r` best.
    /// Every child finds a slow, unpredictable game at `[0.1, 0.9]` 80% as good.
    pub fn two_hills() -> Self {
        Self { has_two_hills: true, ..Self::one_hill() }
    }

    /// Sets how often a child names the game that it liked less. The default is 0.2, so no model
    /// can predict more than 80% of the answers.
    ///
    /// # Errors
    /// Unless `chance` is from 0 to 0.5.
    pub fn with_flip_chance(self, chance: f64) -> Result<Self, Error> {
        Ok(Self { flip_chance: check::within("the flip chance", chance, 0.0, 0.5)?, ..self })
    }

    /// Draws a child's response time, from Beta(2.5, 4).
    pub fn response_time<R: Rng + ?Sized>(&self, rng: &mut R) -> f64 {
        let mut chi_squared =
            |freedom: u32| (0..freedom).map(|_| sample::normal(rng)).map(|z| z * z).sum::<f64>();
        let (slow, quick) = (chi_squared(5), chi_squared(8));
        check::clamped(slow / (slow + quick), 0.0, 1.0)
    }

    /// The true fun of a game for a child, from 0 to 1.
    ///
    /// # Errors
    /// Unless every value is from 0 to 1.
    pub fn fun(&self, [speed, entropy]: [f64; 2], response_time: f64) -> Result<f64, Error> {
        check::within("speed", speed, 0.0, 1.0)?;
        check::within("entropy", entropy, 0.0, 1.0)?;
        let r = check::within("response time", response_time, 0.0, 1.0)?;
        let bell = |x: f64, y: f64| exp(-(x * x + y * y) / 2.0);
        if self.has_two_hills {
            let own = bell((speed - 0.5 - 0.3 * r) / 0.2, (entropy - 0.3 - 0.2 * r) / 0.2);
            return Ok(own.max(0.8 * bell((speed - 0.1) / 0.2, (entropy - 0.9) / 0.2)));
        }
        let too_fast = speed - 0.3 - 0.4 * r;
        let tolerance = if too_fast > 0.0 { 0.2 } else { 0.35 };
        Ok(bell(too_fast / tolerance, (entropy - 0.4 - 0.2 * r) / 0.3))
    }

    /// Asks a child whether game `a` was more fun than game `b`.
    ///
    /// # Errors
    /// As for [`fun`](Self::fun).
    pub fn prefers<R: Rng + ?Sized>(
        &self,
        a: [f64; 2],
        b: [f64; 2],
        response_time: f64,
        rng: &mut R,
    ) -> Result<bool, Error> {
        let truly = self.fun(a, response_time)? > self.fun(b, response_time)?;
        Ok(truly != (sample::unit(rng) < self.flip_chance))
    }

    /// Surveys new children, two pairs of games each, with settings drawn evenly. (The paper's
    /// children played one pair in both orders.) The features are named
    /// `speed`, `entropy` and `response_time`.
    ///
    /// # Errors
    /// If `pairs` is more than a survey holds.
    #[cfg(feature = "alloc")]
    pub fn survey<R: Rng + ?Sized>(&self, pairs: usize, rng: &mut R) -> Result<Survey, Error> {
        let mut survey = Survey::new(&["speed", "entropy"], &["response_time"])?;
        survey.check_size(pairs)?;
        let mut response_time = 0.0;
        for pair in 0..pairs as u32 {
            if pair % 2 == 0 {
                response_time = self.response_time(rng);
            }
            let [a, b] = [(); 2].map(|()| [sample::unit(rng), sample::unit(rng)]);
            let (preferred, other) =
                if self.prefers(a, b, response_time, rng)? { (a, b) } else { (b, a) };
            survey.record(pair / 2, &preferred, &other, &[response_time])?;
        }
        Ok(survey)
    }
}
