use alloc::vec::Vec;

use playfit_core::internal::check;
use playfit_core::internal::name::{MAX_NAME_BYTES, Name};
use playfit_core::{Error, InvalidValue};

use crate::scale::{Scale, check_step};

pub(super) const MAX_SETTINGS: usize = 32;
/// The default preferred value, as a share of the range. It leaves more room for players to improve.
const USUAL_PREFERENCE: f64 = 0.4;

/// One named thing that makes a game harder, for an [`Arena`](super::Arena). In each constructor,
/// `hardest` may be the smaller number, as for the time between enemies. If play shows a setting to be
/// the wrong way round, the arena holds it near its preferred value, and its
/// [importance](super::Arena::importance) turns negative.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub(super) name: Name,
    pub(super) scale: Scale<f64>,
    /// The position of its hardest value. It is 1 at first. When the range is widened, a unit of
    /// position keeps its real size, and this grows.
    pub(super) width: f64,
    /// The preferred value as a share of the range. Inside an arena it is never `None`.
    pub(super) preferred: Option<f64>,
    pub(super) max_step: f64,
    pub(super) frozen_at: Option<f64>,
    /// Whether the arena chooses it. If not, it is a circumstance.
    pub(super) is_chosen: bool,
}

impl Setting {
    /// A setting on which equal differences feel equal.
    ///
    /// # Errors
    /// If the name is empty or over 4,096 bytes, the ends are equal, or one is beyond ±10^30.
    pub fn linear(name: &str, easiest: f64, hardest: f64) -> Result<Self, Error> {
        Self::on(name, Scale::new(easiest, hardest, false)?)
    }

    /// A setting on which equal ratios feel equal.
    ///
    /// # Errors
    /// As for [`linear`](Self::linear), and if an end is under 10^-30.
    pub fn log(name: &str, easiest: f64, hardest: f64) -> Result<Self, Error> {
        Self::on(name, Scale::new(easiest, hardest, true)?)
    }

    /// A setting that takes only whole numbers, such as a count of enemies.
    ///
    /// # Errors
    /// As for [`linear`](Self::linear), and if it has over 10,000 values.
    pub fn whole(name: &str, easiest: i32, hardest: i32) -> Result<Self, Error> {
        let levels = (easiest.abs_diff(hardest) as usize).saturating_add(1);
        Self::on(name, Scale::new(easiest.into(), hardest.into(), false)?.with_levels(levels)?)
    }

    /// A circumstance, which counts in the chance but is not the arena's to choose: the player's side,
    /// the map, or the lag. Either end may prove the harder. If you leave out its value, it is `usual`,
    /// unless you have set a [preferred](Self::with_preferred) value. For a choice among several maps,
    /// declare each map from 0 to 1, and give only the one that is played.
    ///
    /// # Errors
    /// As for [`linear`](Self::linear).
    pub fn circumstance(name: &str, usual: f64, other: f64) -> Result<Self, Error> {
        Ok(Self { is_chosen: false, preferred: Some(0.0), ..Self::linear(name, usual, other)? })
    }

    fn on(name: &str, scale: Scale<f64>) -> Result<Self, Error> {
        let (name, preferred, frozen_at) = (check_name(name)?, None, None);
        Ok(Self { name, scale, width: 1.0, preferred, max_step: 1.0, frozen_at, is_chosen: true })
    }

    /// Sets its value in the game as you designed it. The preferred values of all settings are your
    /// balance: until players show otherwise it is taken to give 70%, and the arena moves them all
    /// up or down from it, by equal shares of their ranges. By default it is 40% of the way up.
    ///
    /// # Errors
    /// If `value` is outside the range.
    pub fn with_preferred(self, value: f64) -> Result<Self, Error> {
        let value = self.scale.check_inside("the preferred value", value)?;
        Ok(Self { preferred: Some(self.scale.position(value)?), ..self })
    }

    /// Keeps it within this share of its range of the value that the player last played. A whole
    /// number may always move by one. By default there is no limit.
    /// [Without rounds](super::Arena::set_seconds_per_setback), it is per second.
    ///
    /// # Errors
    /// If `share` is not from 0.0001 to 1, or this is a circumstance.
    pub fn with_max_step(self, share: f64) -> Result<Self, Error> {
        self.check_chosen("largest step", share)?;
        Ok(Self { max_step: check_step(share)?, ..self })
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where a value lies, from 0 for the easiest to the width for the hardest.
    pub(super) fn played(&self, value: f64) -> Result<f64, InvalidValue> {
        if !self.is_chosen {
            self.scale.check_inside("the circumstance", value)?;
        }
        Ok(self.scale.played(value)? * self.width)
    }

    /// Refuses a value that has no meaning for a circumstance.
    pub(super) fn check_chosen(&self, name: &'static str, value: f64) -> Result<f64, InvalidValue> {
        check::that(name, value, self.is_chosen, "left out for a circumstance")
    }

    /// Whether the arena may move it.
    pub(super) fn is_free(&self) -> bool {
        self.is_chosen && self.frozen_at.is_none()
    }

    /// The value to play at a position.
    pub(super) fn value(&self, position: f64) -> f64 {
        self.frozen_at.unwrap_or_else(|| self.scale.setting(position / self.width))
    }

    /// The nearest position that can be played.
    pub(super) fn snap(&self, position: f64) -> f64 {
        self.scale.snap(position / self.width) * self.width
    }

    /// Replaces a missing preference with the default, so that the setting equals its own loaded save.
    pub(super) fn settle_preference(&mut self) {
        self.preferred = Some(self.preferred_share());
    }

    pub(super) fn preferred_share(&self) -> f64 {
        self.preferred.unwrap_or(USUAL_PREFERENCE)
    }

    /// The lowest and the highest position for the round after one at `last`.
    pub(super) fn room(&self, last: Option<f64>) -> [f64; 2] {
        if let Some(value) = self.frozen_at {
            return [self.played(value).unwrap_or_default(); 2];
        }
        let shares =
            last.map_or([0.0, 1.0], |last| self.scale.room(last / self.width, self.max_step));
        shares.map(|share| share * self.width)
    }
}

pub(super) fn check_name(name: &str) -> Result<Name, InvalidValue> {
    check::count("the length of a setting's name", name.len(), 1, MAX_NAME_BYTES)?;
    Ok(name.into())
}

/// Accepts `None`, or a value that a setting on this scale can take.
pub(super) fn check_frozen(scale: &Scale<f64>, value: Option<f64>) -> Result<Option<f64>, Error> {
    let Some(value) = value else { return Ok(None) };
    let position = scale.position(scale.check_inside("the frozen value", value)?)?;
    let is_allowed = scale.levels.is_none() || scale.setting(position) == value;
    Ok(Some(check::that("the frozen value", value, is_allowed, "a whole number")?))
}

/// Accepts from 1 to 32 settings or axes, with different names.
pub(super) fn check_list<T>(
    items: impl IntoIterator<Item = T>,
    name: fn(&T) -> &str,
) -> Result<Vec<T>, Error> {
    let items: Vec<T> = check::list("the number of settings", items, 1, MAX_SETTINGS)?;
    for (at, item) in items.iter().enumerate() {
        if items[..at].iter().any(|earlier| name(earlier) == name(item)) {
            return Err(Error::DuplicateSetting { name: name(item).into() });
        }
    }
    Ok(items)
}

/// Checks a list of settings. One that was copied from an arena loses its width and its frozen value.
pub(super) fn declared(settings: impl IntoIterator<Item = Setting>) -> Result<Vec<Setting>, Error> {
    let fresh = settings.into_iter().map(|it| Setting { width: 1.0, frozen_at: None, ..it });
    check_settings(fresh)
}

/// Accepts a list in which the arena has something to choose.
pub(super) fn check_settings(
    settings: impl Iterator<Item = Setting>,
) -> Result<Vec<Setting>, Error> {
    let settings = check_list(settings, Setting::name)?;
    let chosen = settings.iter().filter(|setting| setting.is_chosen).count();
    check::count("the number of settings that are not circumstances", chosen, 1, MAX_SETTINGS)?;
    Ok(settings)
}

/// Each setting's preferred position.
pub(super) fn preferred(settings: &[Setting]) -> Vec<f64> {
    settings.iter().map(|setting| setting.preferred_share() * setting.width).collect()
}
