//! The knob in play without rounds.

use playfit_core::internal::check::clamped;
use playfit_core::{Error, Real};

use super::Knob;
use crate::goal::Goal;
use crate::stretch::Stretch;

impl<F: Real> Knob<F> {
    /// Starts afresh as a knob for play without rounds, which holds this mean time between setbacks. A
    /// setback is whatever should not come too often: a hit, a crash or a lost life.
    ///
    /// What it learns moves the setting by at most 1.5% of the range in a second, and a
    /// [new wanted time](Self::set_seconds_per_setback) moves it at once. A
    /// [step limit](Self::with_max_step) under 1 replaces that speed, and holds for both.
    ///
    /// ```
    /// use playfit_action::Knob;
    ///
    /// let mut speed = Knob::log(2.0, 30.0)?.with_seconds_per_setback(30.0)?;
    /// for _frame in 0..60 * 600 {
    ///     let hits = u32::from(speed.setting() > 12.0); // run for a frame
    ///     speed.record_time(speed.setting(), 1.0 / 60.0, hits)?;
    /// }
    /// assert!((8.0..12.1).contains(&speed.setting()));
    /// # Ok::<(), playfit_action::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `seconds` is not from 0.5 to 3,600, or the knob has [choices](Self::with_choices).
    pub fn with_seconds_per_setback(mut self, seconds: F) -> Result<Self, Error> {
        self.goal = self.checked(Goal::seconds(seconds)?)?;
        self.restart(self.position());
        Ok(self)
    }

    /// Aims at another time between setbacks, keeping what has been learnt. It may change in every
    /// frame, so that the game can build up to a peak and then rest.
    ///
    /// # Errors
    /// If `seconds` is not from 0.5 to 3,600, or the knob is for rounds.
    pub fn set_seconds_per_setback(&mut self, seconds: F) -> Result<(), Error> {
        self.goal.expect(true)?;
        self.retarget(Goal::seconds(seconds)?);
        Ok(())
    }

    /// The time between setbacks that the knob aims at, or `None` if it is for rounds.
    pub fn seconds_per_setback(&self) -> Option<F> {
        self.goal.in_seconds()
    }

    /// Learns from so many `seconds` at the setting `played`, with so many `setbacks`, and moves the
    /// setting. Call it for each frame, or for longer slices. Leave out time in which no setback could
    /// happen, such as a pause.
    ///
    /// # Errors
    /// If the knob is for rounds, `seconds` is not from 0 to 3,600, or there are over 10,000 setbacks.
    /// Also for a setting that [`record`](Self::record) would refuse.
    pub fn record_time(&mut self, played: F, seconds: F, setbacks: u32) -> Result<(), Error> {
        self.goal.expect(true)?;
        let (played, stretch) = (self.scale.played(played)?, Stretch::new(seconds, setbacks)?);
        if self.is_frozen {
            return Ok(());
        }
        self.surplus.record_stretch(self.goal, stretch, self.gift(played));
        self.belief.learn_stretch(played, stretch, self.unguessed_target());
        self.guard([stretch.count(), seconds]);

        let (wanted, reach) = (self.wanted(), stretch.reach(self.max_step));
        self.surplus.note_block(self.goal, wanted - clamped(wanted, 0.0, 1.0));
        self.glide((wanted - self.position() - self.remainder).max(-reach).min(reach));
        Ok(())
    }

    /// Moves by a distance that may be less than a level, or than `F` can show in the setting.
    pub(super) fn glide(&mut self, distance: F) {
        let position = clamped(self.position() + (self.remainder + distance), 0.0, 1.0);
        self.setting = self.scale.setting(position);
        self.remainder = position - self.position();
    }
}
