//! Declaring an arena's settings again, and bringing players up to date with them.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use playfit_core::internal::check::{self, clamped};
use playfit_core::{Error, Key};

use super::axes::{Axis, Change, MAX_WIDTH, Snapshot};
use super::choose::Party;
use super::matrix::add;
use super::model::{SLOPES, Shared};
use super::player::{Basis, Known};
use super::{Arena, MAX_SETTINGS, Player, Setting};

impl Arena {
    /// Replaces the settings, and keeps all that still applies, by name and by real value. They may be
    /// reordered, widened, narrowed, added or dropped, so a game can call this at every start. Players
    /// need no change. No setting is frozen afterwards.
    ///
    /// Once rounds have been played, a setting with no preferred value keeps the one it had, and a
    /// widened one moves in steps of the same real size, so play goes on at the same values. An
    /// added setting is taken to have been at its preferred value, and a dropped one to stay where it was.
    ///
    /// ```
    /// use playfit_action::{Arena, Player, Setting};
    ///
    /// let (mut arena, mut ann) = (Arena::new([Setting::linear("speed", 1.0, 10.0)?])?, Player::new());
    /// arena.record([&mut ann], [("speed", 7.0)], true)?;
    /// let before = arena.next([&ann])?.value("speed").unwrap();
    /// arena.set_settings([Setting::linear("speed", 1.0, 20.0)?])?;
    /// assert!((arena.next([&ann])?.value("speed").unwrap() - before).abs() < 0.001);
    /// # Ok::<(), playfit_action::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`new`](Self::new). Also [`Error::ForeignSettings`] if rounds have been played and no
    /// setting is kept, since all learning would be lost.
    pub fn set_settings(
        &mut self,
        settings: impl IntoIterator<Item = Setting>,
    ) -> Result<(), Error> {
        let (mut settings, is_played) = (declared(settings)?, self.shared.rounds > 0);
        if is_played {
            let kept = settings.iter_mut().filter_map(|new| self.hand_down(new));
            if kept.count() == 0 {
                return Err(Error::ForeignSettings);
            }
        }
        settings.iter_mut().for_each(Setting::settle_preference);
        let axes: Vec<Axis> = settings.iter().map(Axis::from).collect();
        let shared = if !is_played {
            Shared::new(&preferred(&settings))
        } else if axes == self.axes {
            self.shared.clone()
        } else {
            let typical = Party::new(self, &[&Player::new()]).propose().positions;
            Change::new(&self.axes, &typical, &axes, &preferred(&settings)).shared(&self.shared)
        };
        if axes != self.axes && self.first.is_none() {
            self.first =
                Some(Snapshot { axes: self.axes.clone(), means: self.shared.means.clone() });
        }
        (self.settings, self.axes, self.shared) = (settings, axes, shared);
        Ok(())
    }

    /// Gives a setting the real preferred value and the unit of position that it had. `None` if the
    /// arena has no such setting.
    fn hand_down(&self, new: &mut Setting) -> Option<()> {
        let at = self.position_of(new.name()).ok()?;
        let (old, axis) = (&self.settings[at], Axis::from(&*new));
        if axis.scale == self.axes[at].scale {
            (new.width, new.preferred) = (old.width, new.preferred.or(old.preferred));
            return Some(());
        }
        let value = self.axes[at].value(old.preferred_share() * old.width);
        let [_, gain] = axis.line_to(&self.axes[at], value)?;
        new.width = clamped(gain.abs(), 1.0, MAX_WIDTH);
        new.preferred = new.preferred.or(new.scale.position(new.scale.held(value)).ok());
        Some(())
    }

    /// The player, with their effects and positions on this arena's axes.
    pub(super) fn adapted<'a>(&self, player: &'a Player) -> Result<Cow<'a, Player>, Error> {
        let Some(known) = &player.known else { return Ok(Cow::Borrowed(player)) };
        let seen = match &known.basis {
            Basis::Axes(seen) => seen,
            Basis::Names(key) => &self.recalled(known, *key)?,
        };
        if seen.axes == self.axes {
            return Ok(Cow::Borrowed(player));
        }
        if seen.axes.iter().all(|axis| self.position_of(&axis.name).is_err()) {
            return Err(Error::ForeignSettings);
        }
        let mut lasts = known.tracks.iter().filter_map(|track| track.last.as_ref());
        let before = lasts.next().unwrap_or(&known.own.pivot);
        let change = Change::new(&seen.axes, before, &self.axes, &self.preferred());
        let (own, mut tracks) =
            (change.own(&known.own, &seen.means, &self.shared), known.tracks.clone());
        for last in tracks.iter_mut().filter_map(|track| track.last.as_mut()) {
            *last = change.positions(last);
        }
        let basis =
            Basis::Axes(Snapshot { axes: self.axes.clone(), means: self.shared.effects_of(&own) });
        Ok(Cow::Owned(Player { known: Some(Known { basis, own, rounds: known.rounds, tracks }) }))
    }

    /// A player in format 2 can only have played under the settings that this arena had first.
    fn recalled(&self, known: &Known, key: Key) -> Result<Snapshot, Error> {
        let (axes, shared) = match &self.first {
            Some(first) => (&first.axes, &first.means),
            None => (&self.axes, &self.shared.means),
        };
        let names: Vec<&str> = axes.iter().map(|axis| &*axis.name).collect();
        if Key::of(&names.join("\0")) != key || known.own.offsets.len() != SLOPES + axes.len() {
            return Err(Error::ForeignSettings);
        }
        let mut means = known.own.reliance.times(shared);
        add(&mut means, 1.0, &known.own.offsets);
        Ok(Snapshot { axes: axes.clone(), means })
    }
}

/// Checks a list of settings, and clears what an arena may have left in them.
pub(super) fn declared(settings: impl IntoIterator<Item = Setting>) -> Result<Vec<Setting>, Error> {
    let fresh = settings.into_iter().map(|it| Setting { width: 1.0, frozen_at: None, ..it });
    let settings: Vec<Setting> = check::list("the number of settings", fresh, 1, MAX_SETTINGS)?;
    for (at, setting) in settings.iter().enumerate() {
        if settings[..at].iter().any(|earlier| earlier.name == setting.name) {
            return Err(Error::DuplicateSetting { name: setting.name().into() });
        }
    }
    Ok(settings)
}

/// Each setting's preferred position.
pub(super) fn preferred(settings: &[Setting]) -> Vec<f64> {
    settings.iter().map(|setting| setting.preferred_share() * setting.width).collect()
}
