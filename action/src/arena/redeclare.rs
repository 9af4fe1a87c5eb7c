//! Declaring an arena's settings again, and bringing players up to date with them.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use playfit_core::internal::check::clamped;
use playfit_core::{Error, Key};

use super::axes::{Axis, Change, MAX_WIDTH, Snapshot, axes_of};
use super::model::{SLOPES, Shared, chosen};
use super::party::Party;
use super::player::{Basis, Known};
use super::setting::{declared, preferred};
use super::{Arena, Player, Setting};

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
        let (old, new) = (axes_of(&self.settings), axes_of(&settings));
        if old != new && self.first.is_none() {
            self.first = Some(self.snapshot(self.shared.means.clone()));
        }
        if !is_played {
            self.shared = Shared::new(&settings);
        } else if old != new || self.shared.is_chosen != chosen(&settings) {
            let typical = Party::new(self, &[&Player::new()]).propose(&preferred(&self.settings));
            self.shared = Change::new(&old, &typical.positions, &settings).shared(&self.shared);
        }
        self.settings = settings;
        Ok(())
    }

    /// Gives a redeclared setting the real preferred value and the unit of position that it had. It
    /// returns `None` if the arena has no such setting, or the new range is too unlike the old one.
    fn hand_down(&self, new: &mut Setting) -> Option<()> {
        let old = &self.settings[self.position_of(new.name()).ok()?];
        let (old_axis, axis) = (Axis::from(old), Axis::from(&*new));
        if axis.scale == old_axis.scale {
            (new.width, new.preferred) = (old.width, new.preferred.or(old.preferred));
            return Some(());
        }
        let value = old_axis.value(old.preferred_share() * old.width);
        let [_, gain] = axis.line_to(&old_axis, value)?;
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
        let axes = axes_of(&self.settings);
        if seen.axes == axes {
            return Ok(Cow::Borrowed(player));
        }
        if seen.axes.iter().all(|axis| self.position_of(&axis.name).is_err()) {
            return Err(Error::ForeignSettings);
        }
        let mut lasts = known.histories.iter().filter_map(|history| history.last.as_ref());
        let before = lasts.next().unwrap_or(&known.own.pivot);
        let change = Change::new(&seen.axes, before, &self.settings);
        let (own, mut histories) =
            (change.own(&known.own, &seen.means, &self.shared), known.histories.clone());
        for history in &mut histories {
            history.last = history.last.as_ref().map(|last| change.positions(last));
            (history.lag, history.easing) = Default::default();
        }
        let basis = Basis::Axes(self.snapshot(own.effects(&self.shared.means)));
        Ok(Cow::Owned(Player { known: Some(Known { basis, own, histories, ..*known }), ..*player }))
    }

    /// The snapshot that a player saved by release 0.2 lacks. They can only have played under the
    /// settings that this arena had first.
    fn recalled(&self, known: &Known, key: Key) -> Result<Snapshot, Error> {
        let first = self.first.clone().unwrap_or_else(|| self.snapshot(self.shared.means.clone()));
        let Snapshot { axes, means } = first;
        let names: Vec<&str> = axes.iter().map(|axis| &*axis.name).collect();
        if Key::of(&names.join("\0")) != key || known.own.offsets.len() != SLOPES + axes.len() {
            return Err(Error::ForeignSettings);
        }
        Ok(Snapshot { axes, means: known.own.effects(&means) })
    }

    /// These means of effects, with the arena's present axes.
    pub(super) fn snapshot(&self, means: Vec<f64>) -> Snapshot {
        Snapshot { axes: axes_of(&self.settings), means }
    }
}
