use core::marker::PhantomData;
use core::ops::RangeInclusive;
use core::time::Duration;

use playfit_core::Real;
use playfit_core::internal::check;
use playfit_preference::{FunModel, Surface};

use super::Error;

/// The speeds that rules accept, in bugs a second: a bug shows for between 20 ms and 20 s.
const SPEEDS: (f64, f64) = (0.05, 50.0);
/// Switches bounce for some milliseconds, so a longer time is probably in the wrong unit.
const LONGEST_DEBOUNCE: Duration = Duration::from_secs(1);

/// How a [`TileGame`](super::TileGame) is played, and how it follows its player.
///
/// By default a game lasts 90 seconds, and the speed moves between 0.25 and 3 bugs a second to hold
/// 70% hits. That needs no survey. For a chip without double precision, use `TileRules::<f32>`.
///
/// `M` is the type of the model of fun, which [`with_fun`](Self::with_fun) sets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileRules<'a, F = f64, M = Surface<'a, F>> {
    pub(super) hit_rate: F,
    pub(super) slowest: F,
    pub(super) fastest: F,
    pub(super) entropy: F,
    pub(super) fun: Option<M>,
    pub(super) response_seconds: Option<F>,
    pub(super) radius: f32,
    pub(super) debounce_millis: u32,
    pub(super) length_millis: i64,
    /// The lifetime is that of the default `M`'s numbers.
    lifetime: PhantomData<&'a ()>,
}

impl<F: Real> Default for TileRules<'_, F> {
    fn default() -> Self {
        Self {
            hit_rate: F::of(0.7),
            slowest: F::of(0.25),
            fastest: F::of(3.0),
            entropy: F::of(0.95),
            fun: None,
            response_seconds: None,
            radius: 3.0,
            debounce_millis: 100,
            length_millis: 90_000,
            lifetime: PhantomData,
        }
    }
}

impl<'a, F: Real, M> TileRules<'a, F, M> {
    /// Sets the share of bugs that the player should hit.
    ///
    /// # Errors
    /// If `share` is not from 0.01 to 0.99.
    pub fn with_hit_rate(self, share: F) -> Result<Self, Error> {
        Ok(Self { hit_rate: check::within("the hit rate", share, 0.01, 0.99)?, ..self })
    }

    /// Sets the slowest and the fastest speed, in bugs a second. Equal ends fix the speed, as a
    /// survey needs.
    ///
    /// # Errors
    /// If an end is not from 0.05 to 50, or the range is empty.
    pub fn with_speeds(self, speeds: RangeInclusive<F>) -> Result<Self, Error> {
        let (slowest, fastest) = speeds.into_inner();
        check::within("the slowest speed", slowest, SPEEDS.0, SPEEDS.1)?;
        check::within("the fastest speed", fastest, SPEEDS.0, SPEEDS.1)?;
        check::that("the fastest speed", fastest, fastest >= slowest, "at least the slowest")?;
        Ok(Self { slowest, fastest, ..self })
    }

    /// Sets how widely the bug roams, as for a [`Walk`](crate::entropy::Walk). By default, 0.95.
    /// Of `n` tiles, it keeps to about `n` to this power. A model of fun overrules it.
    ///
    /// # Errors
    /// If `entropy` is not from 0 to 1.
    pub fn with_entropy(self, entropy: F) -> Result<Self, Error> {
        Ok(Self { entropy: check::within("the entropy", entropy, 0.0, 1.0)?, ..self })
    }

    /// Lets a model of fun choose the speed and the entropy for the player's response time. The hit
    /// rate becomes a floor: a player who misses more gets a slower game, whatever the model says.
    ///
    /// The model is a learnt [`Surface`] or your own [`FunModel`]. Each game clones it, so pass a
    /// large one by reference. Where it gives no finite fun, the game keeps the settings that it has.
    ///
    /// # Errors
    /// Unless the model's settings are the speed and then the entropy, and its trait, if it has one,
    /// is the mean response time in seconds. Also if its fun is not finite midway between its limits.
    pub fn with_fun<N: FunModel<F>>(self, fun: N) -> Result<TileRules<'a, F, N>, Error> {
        check_model(&fun)?;
        Ok(TileRules {
            hit_rate: self.hit_rate,
            slowest: self.slowest,
            fastest: self.fastest,
            entropy: self.entropy,
            fun: Some(fun),
            response_seconds: self.response_seconds,
            radius: self.radius,
            debounce_millis: self.debounce_millis,
            length_millis: self.length_millis,
            lifetime: PhantomData,
        })
    }

    /// Starts at a speed that suits this response time, such as the
    /// [mean](crate::entropy::PlayFeatures::mean_response_time) of the player's last game. A
    /// stranger starts slowly.
    #[must_use]
    pub fn with_response_time(self, time: Duration) -> Self {
        Self { response_seconds: Some(seconds(whole_millis(time))), ..self }
    }

    /// Sets the bug's longest step, in the board's unit. By default, 3. The game checks it.
    #[must_use]
    pub fn with_radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Sets how long a tile must be silent before it can be pressed again. By default, 100 ms. If your
    /// driver keeps reporting a closed switch, this must be longer than its scan of all the tiles.
    ///
    /// # Errors
    /// If `time` is over a second.
    pub fn with_debounce(self, time: Duration) -> Result<Self, Error> {
        let millis = whole_millis(time);
        check::that("the debounce in ms", millis as f32, time <= LONGEST_DEBOUNCE, "at most 1000")?;
        Ok(Self { debounce_millis: millis as u32, ..self })
    }

    /// Sets the length of the game. With `Duration::MAX` it never ends.
    #[must_use]
    pub fn with_length(self, length: Duration) -> Self {
        Self { length_millis: whole_millis(length), ..self }
    }
}

// Out of line, its errors take none of a chip's stack while the game is made.
#[inline(never)]
fn check_model<F: Real>(model: &impl FunModel<F>) -> Result<(), Error> {
    let (settings, traits) = (model.setting_limits(), model.trait_limits());
    check::count("the model's number of settings (speed, entropy)", settings.len(), 2, 2)?;
    check::count("the model's number of traits (response time)", traits.len(), 0, 1)?;
    let check_limits = |name, [start, end]: [F; 2], (least, most): (f64, f64)| {
        check::within(name, start, least, most)?;
        check::within(name, end, start.as_f64(), most)
    };
    check_limits("a limit of the model's speed", settings[0], SPEEDS)?;
    check_limits("a limit of the model's entropy", settings[1], (0.0, 1.0))?;
    if let Some(&limits) = traits.first() {
        check_limits("a limit of the model's response time, in seconds", limits, (0.001, 60.0))?;
    }
    let middle = &[F::of(0.5); 3][..2 + traits.len()];
    check::finite("the model's fun midway between its limits", model.scaled_fun(middle, &mut []))?;
    Ok(())
}

fn whole_millis(time: Duration) -> i64 {
    time.as_millis().try_into().unwrap_or(i64::MAX)
}

/// A response time in seconds. It is held from 1 ms to a minute, so it can be divided by.
pub(super) fn seconds<F: Real>(millis: i64) -> F {
    F::of(f64::from(millis.clamp(1, 60_000) as u16) / 1000.0)
}
