//! Saving and loading a coach's parts, as far as they do not depend on the layered model.

use alloc::vec::Vec;
use core::time::Duration;

use playfit_core::Timestamp;
use playfit_core::internal::check;

use super::{Saved, v1, v2};
use crate::calibration::{Calibration, EffectId, Evidence, ItemRecord, Lessons};
use crate::choice::Policy;
use crate::coach::options::{Options, Sharing};
use crate::coach::{Coach, DomainPolicy};
use crate::error::Error;
use crate::items::Key;
use crate::learner::Recent;
use crate::model::LearnerModel;
use crate::model::effect::{Effect, MAX_MEAN, MAX_VARIANCE, MIN_VARIANCE};
use crate::model::jump::JumpTest;
use crate::model::rating_system::{Counted, Match, RatedItem, RatedSkill};
use crate::model::tuning::{JUMP_CEILING, TIME_NOISE_LIMITS};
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
    type Wire = v1::Effect;

    fn save(&self) -> v1::Effect {
        (self.mean(), self.variance())
    }

    fn load((mean, variance): v1::Effect) -> Result<Self, Error> {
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
        let checked = |ratio| check::within("the evidence of a jump", ratio, 1.0, JUMP_CEILING);
        Ok(Self { ratios: [checked(rise)?, checked(fall)?] })
    }
}

impl<V: Saved, const CAPACITY: usize> Saved for Recent<V, CAPACITY> {
    type Wire = v1::Recent<v2::Key, V::Wire>;

    fn save(&self) -> Self::Wire {
        let (hand, entries) = self.parts();
        (hand, entries.map(|(key, touched, value)| (key.0, touched, value.save())).collect())
    }

    fn load((hand, entries): Self::Wire) -> Result<Self, Error> {
        let load = |(key, touched, value)| Ok((Key(key), touched, V::load(value)?));
        Ok(Self::from_parts(hand, entries.into_iter().map(load).collect::<Result<_, Error>>()?)?)
    }
}

impl Options {
    pub(super) fn save(&self) -> v2::Options {
        let Self { repeats, adaptation, signal_rules, sitting_gap_millis, .. } = *self;
        let sharing = match &self.sharing {
            Sharing::Any => v1::Sharing::Any,
            Sharing::WeakestFirst => v1::Sharing::WeakestFirst,
            Sharing::Mix(weights) => v1::Sharing::Mix(weights.clone()),
        };
        v2::Options {
            general: v1::Options { repeats, adaptation, sharing, signal_rules, sitting_gap_millis },
            memory: (self.memory.items as u32, self.memory.domains as u32),
            allows_take_backs: self.allows_take_backs,
        }
    }
}

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// Fills a new coach with what a saved one had learnt and been told.
    pub(super) fn resume(
        &mut self,
        calibration: &Calibration<M>,
        ranks: &[Option<u32>],
        v2::Options { general: options, memory, allows_take_backs }: v2::Options,
    ) -> Result<(), Error> {
        let items = self.bank.len();
        let pairs = calibration.items.iter().zip(&self.calibration.items);
        let matching = pairs.filter(|(saved, ours)| saved.key == ours.key).count();
        check::count("saved items", matching, items, items)?;
        check::count("saved ranks", ranks.len(), items, items)?;
        self.adopt_with_ranks(calibration, ranks);
        self.set_repeats(options.repeats)?;
        self.set_memory(memory.0 as usize, memory.1 as usize)?;
        self.set_take_backs(allows_take_backs);
        self.set_adaptation(options.adaptation);
        self.set_signal_rules(options.signal_rules);
        self.set_sitting_gap(Duration::from_millis(options.sitting_gap_millis.into()))?;
        self.set_domain_policy(match options.sharing {
            v1::Sharing::Any => DomainPolicy::any(),
            v1::Sharing::WeakestFirst => DomainPolicy::weakest_first(),
            v1::Sharing::Mix(weights) => DomainPolicy::mix(weights)?,
        })
    }
}

impl Pace {
    fn save(&self) -> v1::Pace {
        v1::Pace { game: self.game.save(), noise: self.noise.into() }
    }

    pub(super) fn load(wire: v1::Pace) -> Result<Self, Error> {
        let (least, most) = TIME_NOISE_LIMITS;
        let noise = check::within("time noise", wire.noise, least, most)? as f32;
        Ok(Self { game: Effect::load(wire.game)?, noise })
    }
}

impl<M: LearnerModel<Population: Saved, Item: Saved>> Saved for Calibration<M> {
    type Wire = v2::Calibration<<M::Population as Saved>::Wire, <M::Item as Saved>::Wire>;

    fn save(&self) -> Self::Wire {
        let items = self.items.iter().map(|item| v2::ItemRecord {
            key: item.key.0,
            state: item.state.save(),
            errors: item.errors.map(|id| (id != EffectId::NONE).then_some(id.0)),
            slowness: item.slowness.save(),
            resets: item.resets,
            answers: item.answers,
        });
        v2::Calibration {
            population: self.population.save(),
            pace: self.pace.save(),
            effects: self.effects.iter().map(|(key, effect)| (key.0, effect.save())).collect(),
            items: items.collect(),
        }
    }

    fn load(wire: Self::Wire) -> Result<Self, Error> {
        let count = wire.effects.len();
        let load_item = |item: v2::ItemRecord<_>| {
            for id in item.errors.into_iter().flatten() {
                check::that(
                    "an item's group",
                    f64::from(id),
                    (id as usize) < count,
                    "a saved one",
                )?;
            }
            Ok(ItemRecord {
                key: Key(item.key),
                state: Saved::load(item.state)?,
                errors: item.errors.map(|id| id.map_or(EffectId::NONE, EffectId)),
                slowness: Saved::load(item.slowness)?,
                resets: item.resets,
                answers: item.answers,
            })
        };
        let load_effect = |(key, effect)| Ok((Key(key), Effect::load(effect)?));
        Ok(Self {
            population: Saved::load(wire.population)?,
            pace: Pace::load(wire.pace)?,
            items: wire.items.into_iter().map(load_item).collect::<Result<Vec<_>, Error>>()?,
            effects: wire.effects.into_iter().map(load_effect).collect::<Result<_, Error>>()?,
        })
    }
}

impl<M: LearnerModel<Lesson: Saved>> Saved for Evidence<M> {
    type Wire = v2::Evidence<<M::Lesson as Saved>::Wire>;

    fn save(&self) -> Self::Wire {
        let Lessons { result, time } = &self.lessons;
        v2::Evidence {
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

impl<R: Clone> Saved for Counted<R> {
    type Wire = v1::Counted<R>;

    fn save(&self) -> Self::Wire {
        v1::Counted { rating: self.rating.clone(), answers: self.answers }
    }

    fn load(v1::Counted { rating, answers }: Self::Wire) -> Result<Self, Error> {
        Ok(Self { rating, answers })
    }
}

impl<R: Clone> Saved for RatedItem<R> {
    type Wire = v1::RatedItem<R>;

    fn save(&self) -> Self::Wire {
        v1::RatedItem { side: self.side.save(), last_played: self.last_played }
    }

    fn load(wire: Self::Wire) -> Result<Self, Error> {
        Ok(Self { side: Saved::load(wire.side)?, last_played: wire.last_played })
    }
}

impl<R: Clone> Saved for RatedSkill<R> {
    type Wire = v1::RatedSkill<v2::Key, R>;

    fn save(&self) -> Self::Wire {
        v1::RatedSkill { overall: self.overall.save(), domains: self.domains.save() }
    }

    fn load(wire: Self::Wire) -> Result<Self, Error> {
        Ok(Self { overall: Saved::load(wire.overall)?, domains: Saved::load(wire.domains)? })
    }
}

impl<R: Clone> Saved for Match<R> {
    type Wire = v2::Match<R>;

    fn save(&self) -> Self::Wire {
        v2::Match { learner: self.learner.clone(), score: self.score, at: self.at }
    }

    fn load(v2::Match { learner, score, at }: Self::Wire) -> Result<Self, Error> {
        Ok(Self { learner, score, at })
    }
}
