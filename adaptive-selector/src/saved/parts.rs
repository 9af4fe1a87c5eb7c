//! Saving and loading the small parts of a coach and a learner, which need no heap.

use playfit_core::Timestamp;
use playfit_core::internal::check;

use super::{Saved, plain, within};
use crate::calibration::{Evidence, Lessons};
use crate::error::Error;
use crate::items::Key;
use crate::limits;
use crate::model::LearnerModel;
use crate::model::effect::{Effect, MAX_MEAN, MAX_VARIANCE, MIN_VARIANCE};
use crate::model::jump::JumpTest;
use crate::signals::monitor::{GoodRun, HastyRun, Monitor};
use crate::signals::pace::{Pace, TimeLesson};

macro_rules! saved_as_it_is {
    ($($type:ty),*) => {$(
        impl Saved for $type {
            type Wire = Self;

            fn save(&self) -> Self {
                *self
            }

            fn load(wire: Self) -> Result<Self, Error> {
                Ok(wire)
            }
        }
    )*};
}

saved_as_it_is!((), u32, (u32, Timestamp));

impl Saved for Effect {
    type Wire = plain::Effect;

    fn save(&self) -> plain::Effect {
        (self.mean(), self.variance())
    }

    fn load((mean, variance): plain::Effect) -> Result<Self, Error> {
        check::within("an effect's mean", mean, -MAX_MEAN, MAX_MEAN)?;
        check::within("an effect's variance", variance, MIN_VARIANCE, MAX_VARIANCE)?;
        Ok(Self::new(mean, variance))
    }
}

impl Saved for JumpTest {
    type Wire = [f32; 2];

    fn save(&self) -> [f32; 2] {
        self.ratios
    }

    fn load([rise, fall]: [f32; 2]) -> Result<Self, Error> {
        let checked = |ratio| within("the evidence of a jump", ratio, limits::JUMP_RATIO);
        Ok(Self { ratios: [checked(rise)?, checked(fall)?] })
    }
}

impl Pace {
    pub(crate) fn save(&self) -> plain::Pace {
        plain::Pace { game: self.game.save(), noise: self.noise.into() }
    }

    pub(crate) fn load(wire: plain::Pace) -> Result<Self, Error> {
        let (least, most) = limits::TIME_NOISE;
        let noise = check::within("time noise", wire.noise, least, most)? as f32;
        Ok(Self { game: Effect::load(wire.game)?, noise })
    }
}

impl<M: LearnerModel<Lesson: Saved>> Saved for Evidence<M> {
    type Wire = plain::Evidence<<M::Lesson as Saved>::Wire>;

    fn save(&self) -> Self::Wire {
        let Lessons { result, time } = &self.lessons;
        plain::Evidence {
            id: self.id,
            item: self.item.0,
            resets: self.resets,
            result: result.as_ref().map(Saved::save),
            time: time.map(|time| (time.log_time.save(), time.teaches_game, time.teaches_item)),
        }
    }

    fn load(wire: Self::Wire) -> Result<Self, Error> {
        let load_time = |(log_time, teaches_game, teaches_item)| {
            Effect::load(log_time).map(|log_time| TimeLesson {
                log_time,
                teaches_game,
                teaches_item,
            })
        };
        let lessons = Lessons {
            result: wire.result.map(Saved::load).transpose()?,
            time: wire.time.map(load_time).transpose()?,
        };
        Ok(Self { id: wire.id, item: Key(wire.item), resets: wire.resets, lessons })
    }
}

impl Monitor {
    pub(super) fn save(&self) -> plain::Monitor {
        let GoodRun { chance, length, expected_misses } = self.run;
        let HastyRun { evidence, poor_results, misses, noticed } = self.rushing;
        plain::Monitor {
            streak: self.streak.clone(),
            run: plain::GoodRun { chance, length, expected_misses },
            struggling: self.struggling,
            rushing: plain::HastyRun { evidence, poor_results, misses, noticed },
        }
    }

    pub(super) fn load(wire: plain::Monitor) -> Result<Self, Error> {
        let plain::GoodRun { chance, length, expected_misses } = wire.run;
        let plain::HastyRun { evidence, poor_results, misses, noticed } = wire.rushing;
        check::within("expected misses", expected_misses, 0.0, f64::from(length))?;
        within("rushing evidence", evidence, limits::SIGNAL_EVIDENCE)?;
        within("rushing results", poor_results, limits::RUSHING_RESULTS)?;
        Ok(Self {
            streak: wire.streak,
            run: GoodRun { chance, length, expected_misses },
            struggling: within("struggling evidence", wire.struggling, limits::SIGNAL_EVIDENCE)?,
            rushing: HastyRun { evidence, poor_results, misses, noticed },
        })
    }
}
