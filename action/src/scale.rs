//! The map between a game's settings and positions from 0 (easiest) to 1 (hardest).

use playfit_core::internal::{check, math};
use playfit_core::{InvalidValue, Real};

/// The largest end of a range. It is small enough that a range times a count of levels is finite in
/// `f32`.
pub(super) const MAX_SETTING: f64 = 1e30;
/// The smallest end of a log range, and the narrowest linear one.
const MIN_SETTING: f64 = 1e-30;
/// A setting that is played may be up to this many times an end. Minutes taken for seconds are 60
/// times.
const MOST_EXCESS: f64 = 50.0;
const MAX_LEVELS: usize = 10_000;
/// The limits of a largest step, as a share of the range.
pub(super) const STEPS: (f64, f64) = (0.0001, 1.0);

pub(super) fn check_step<F: Real>(share: F) -> Result<F, InvalidValue> {
    check::within("largest step", share, STEPS.0, STEPS.1)
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Scale<F> {
    pub(super) easiest: F,
    pub(super) hardest: F,
    pub(super) is_log: bool,
    pub(super) levels: Option<u16>,
}

impl<F: Real> Scale<F> {
    pub(super) fn new(easiest: F, hardest: F, is_log: bool) -> Result<Self, InvalidValue> {
        let min = if is_log { MIN_SETTING } else { -MAX_SETTING };
        check::within("easiest setting", easiest, min, MAX_SETTING)?;
        check::within("hardest setting", hardest, min, MAX_SETTING)?;
        let scale = Self { easiest, hardest, is_log, levels: None };
        let is_wide = scale.span().abs() >= F::of(MIN_SETTING);
        check::that("hardest setting", hardest, is_wide, "different from the easiest")?;
        Ok(scale)
    }

    pub(super) fn with_levels(self, levels: usize) -> Result<Self, InvalidValue> {
        let levels = check::count("number of levels", levels, 2, MAX_LEVELS)?;
        Ok(Self { levels: Some(levels as u16), ..self })
    }

    #[cfg(feature = "serde")]
    pub(super) fn load(
        easiest: F,
        hardest: F,
        is_log: bool,
        levels: Option<u16>,
    ) -> Result<Self, InvalidValue> {
        let scale = Self::new(easiest, hardest, is_log)?;
        levels.into_iter().try_fold(scale, |scale, levels| scale.with_levels(levels.into()))
    }

    /// Accepts a setting between the ends.
    pub(super) fn check_inside(&self, name: &'static str, setting: F) -> Result<F, InvalidValue> {
        let (min, max) = self.bounds();
        check::within(name, setting, min.as_f64(), max.as_f64())
    }

    /// Where a setting lies. One that is far outside the range counts as a range's width outside.
    pub(super) fn position(&self, setting: F) -> Result<F, InvalidValue> {
        check::finite("setting", setting)?;
        let is_on_scale = !self.is_log || setting > F::zero();
        check::that("setting", setting, is_on_scale, "above 0 on a log scale")?;
        Ok(check::clamped(self.place(setting), -1.0, 2.0))
    }

    /// The position of a setting that was played. One far beyond the ends is refused as being in
    /// another unit.
    pub(super) fn played(&self, setting: F) -> Result<F, InvalidValue> {
        let (position, (min, max)) = (self.position(setting)?, self.bounds());
        let is_huge = setting.abs() > F::of(MOST_EXCESS) * max.max(-min);
        let is_tiny = self.is_log && F::of(MOST_EXCESS) * setting < min;
        let allowed = "within 50 times the ends of its range; is it in another unit?";
        check::that("the setting played", setting, !is_huge && !is_tiny, allowed).map(|_| position)
    }

    /// The setting at a position from 0 to 1, or at the level nearest to it.
    pub(super) fn setting(&self, position: F) -> F {
        let (part, whole) = match self.gaps() {
            Some(gaps) => ((position * gaps).round(), gaps),
            None => (position, F::one()),
        };
        if part <= F::zero() {
            return self.easiest;
        }
        if part >= whole {
            return self.hardest;
        }
        // Dividing last keeps the levels of a ladder of whole numbers exact.
        let warped = self.warp(self.easiest) + self.span() * part / whole;
        self.held(if self.is_log { math::exp(warped) } else { warped })
    }

    /// The nearest setting between the ends.
    pub(super) fn held(&self, setting: F) -> F {
        let (min, max) = self.bounds();
        setting.max(min).min(max)
    }

    /// The `[offset, gain]` that turn a position `x` on this scale into `offset + gain x` on `other`.
    /// Between a linear and a log scale, this line is the tangent at `setting`. There is none if
    /// `other` cannot place that setting.
    pub(super) fn line_to(&self, other: &Self, setting: F) -> Option<[F; 2]> {
        let setting = self.held(setting);
        if other.is_log && setting <= F::zero() {
            return None;
        }
        let length = |scale: &Self| scale.span() * if scale.is_log { setting } else { F::one() };
        let gain = length(self) / length(other);
        let offset = other.place(setting) - gain * self.place(setting);
        (offset.is_finite() && gain.is_normal()).then_some([offset, gain])
    }

    /// The nearest position that can be played.
    pub(super) fn snap(&self, position: F) -> F {
        let position = check::clamped(position, 0.0, 1.0);
        self.gaps().map_or(position, |gaps| (position * gaps).round() / gaps)
    }

    /// The lowest and the highest position within `max_step` of `from`. There is always room for one
    /// level, and for the finest change that `F` can represent.
    pub(super) fn room(&self, from: F, max_step: F) -> [F; 2] {
        let ends = self.warp(self.easiest).abs().max(self.warp(self.hardest).abs());
        let ends = if self.is_log { ends.max(F::one()) } else { ends };
        let finest = F::of(2.0) * F::epsilon() * ends / self.span().abs();
        // The small excess lets a share of 0.2 mean two steps of ten despite rounding.
        let whole_levels = |gaps: F| {
            (max_step * gaps + F::of(0.001)).floor().max((finest * gaps).ceil()).max(F::one())
                / gaps
        };
        let (from, reach) =
            (self.snap(from), self.gaps().map_or(max_step.max(finest), whole_levels));
        [(from - reach).max(F::zero()), (from + reach).min(F::one())]
    }

    /// The number of steps from the first level to the last.
    pub(super) fn gaps(&self) -> Option<F> {
        self.levels.map(|levels| F::of(f64::from(levels - 1)))
    }

    fn place(&self, setting: F) -> F {
        (self.warp(setting) - self.warp(self.easiest)) / self.span()
    }

    fn bounds(&self) -> (F, F) {
        (self.easiest.min(self.hardest), self.easiest.max(self.hardest))
    }

    fn span(&self) -> F {
        self.warp(self.hardest) - self.warp(self.easiest)
    }

    fn warp(&self, setting: F) -> F {
        if self.is_log { math::ln(setting) } else { setting }
    }
}
