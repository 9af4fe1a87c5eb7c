//! The knob, the rival, the director and streaks.

use playfit::selector::{Cue, Director, Knob, Outcome, Rival, Streak, Wish};
use playfit::{Probability, Real, Signal};

use crate::input::Input;
use crate::subject::{Refused, Subject, assert_opens_as, assert_share};

pub fn knob<F: Real>(input: &mut Input<'_>) -> Result<Knob<F>, Refused> {
    let (easiest, hardest) = (input.number(), input.number());
    Ok(if input.flag() { Knob::log(easiest, hardest)? } else { Knob::linear(easiest, hardest)? })
}

/// Loading checks that the setting is on the knob's scale.
impl<F: Real> Subject for Knob<F> {
    fn call(&mut self, input: &mut Input<'_>) -> Result<(), Refused> {
        match input.below(18) {
            0 => *self = self.clone().with_start(input.number())?,
            1 => *self = self.clone().with_target(input.number())?,
            2 => *self = self.clone().with_levels(input.size())?,
            3 => *self = self.clone().with_max_step(input.number())?,
            4 => self.set_target(input.number())?,
            5 => self.set_frozen(input.flag()),
            6 => self.record(input.number(), input.score())?,
            7 => self
                .record_outcome(input.number(), Outcome::from(input.flag()).by(input.number())?)?,
            8 => *self = self.clone().with_choices(input.size().try_into().unwrap_or(u32::MAX))?,
            9 => *self = self.clone().with_seconds_per_setback(input.number())?,
            10 => *self = self.clone().with_max_easing(input.number(), input.number())?,
            11 => self.set_seconds_per_setback(input.number())?,
            12 => self.record_time(input.number(), input.number(), input.size() as u32)?,
            _ if self.seconds_per_setback().is_some() => {
                self.record_time(self.setting(), input.number(), input.byte().into())?
            }
            _ => {
                let score = input.score();
                for _ in 0..=input.below(8) {
                    self.record(self.setting(), score).unwrap();
                }
            }
        }
        // Lapses keep every chance above zero, which is where a NaN would be held.
        assert!(self.chance().get() > F::zero() || self.seconds_per_setback().is_some());
        assert_opens_as::<Knob>(self);
        let _ = (self.level(), self.shortfall());
        Ok(())
    }
}

pub fn rival(input: &mut Input<'_>) -> Result<Rival, Refused> {
    Ok(Rival::new(input.size())?)
}

impl Subject for Rival {
    fn call(&mut self, input: &mut Input<'_>) -> Result<(), Refused> {
        match input.below(12) {
            0 => *self = self.clone().with_target(input.number())?,
            1 => *self = self.clone().with_learner_chance(input.number())?,
            2 => self.abandon_match(),
            3 => _ = self.shortfall(),
            _ => {
                let is_last = self.rounds_left() == 1;
                assert_eq!(self.play(input.flag(), input).result().is_some(), is_last);
            }
        }
        assert_share(self.target().get());
        Ok(())
    }
}

pub fn director(input: &mut Input<'_>) -> Result<Director, Refused> {
    let budgets: Vec<_> = (0..input.below(5)).map(|_| input.duration()).collect();
    Ok(Director::new(input.duration(), &budgets)?)
}

impl Subject for Director {
    fn call(&mut self, input: &mut Input<'_>) -> Result<(), Refused> {
        let (now, time_left) = (input.time(), self.time_left());
        let signal = input.pick(&[Signal::Praise, Signal::Struggling, Signal::Rushing]);
        match input.below(12) {
            0 => *self = self.clone().with_extra_time(input.duration())?,
            1 => *self = self.clone().with_quiet_time(input.duration())?,
            2 => self.switch_to(input.size(), now)?,
            3 => self.stop(),
            4 | 5 => self.reply(input.pick(&[Wish::Stay, Wish::Switch, Wish::Stop]), now)?,
            6 | 7 => self.record(input.flag().then_some(signal), now)?,
            _ => match self.next(now) {
                Cue::Ask { game, .. } => assert_eq!(game, self.game()),
                Cue::Suggest { game, .. } => assert_ne!(game, self.game()),
                _ => {}
            },
        }
        assert!(self.time_left() <= time_left, "the sitting grew longer");
        Ok(())
    }
}

impl<F: Real> Subject for Streak<F> {
    fn call(&mut self, input: &mut Input<'_>) -> Result<(), Refused> {
        self.record(input.score(), Probability::new(input.number())?, Some(input.number()));
        Ok(())
    }
}
