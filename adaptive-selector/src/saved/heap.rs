//! Saving and loading what a coach and its learners keep on the heap.

use alloc::vec::Vec;
use core::time::Duration;

use playfit_core::internal::check;

use super::migration::{Class, Reliance};
use super::{Saved, plain, v1, v2, v3, within};
use crate::calibration::order::OrderTest;
use crate::calibration::{Calibration, EffectId, Intake, ItemRecord};
use crate::choice::Policy;
use crate::coach::options::{Options, Sharing};
use crate::coach::{Coach, DomainPolicy};
use crate::error::Error;
use crate::items::Key;
use crate::limits::ORDER_EVIDENCE;
use crate::model::LearnerModel;
use crate::model::effect::{Effect, MAX_MEAN};
use crate::model::layered::attendance::Attendance;
use crate::model::layered::history::Count;
use crate::model::layered::population::Population;
use crate::model::layered::recall::{Curve, RECALLS};
use crate::model::layered::scale::Pivot;
use crate::model::layered::settings::Settings;
use crate::model::layered::skill::Skill;
use crate::model::layered::tracked::Tracked;
use crate::model::rating_system::{Counted, Match, RatedItem, RatedSkill};
use crate::model::units::{Logits, Points};
use crate::signals::pace::Pace;
use crate::storage::{Recent, Value};

impl<V: Saved + Value, const CAPACITY: usize> Saved for Recent<V, CAPACITY> {
    type Wire = v1::Recent<plain::Key, V::Wire>;

    fn save(&self) -> Self::Wire {
        let (hand, entries) = self.parts();
        (hand, entries.map(|(key, touched, value)| (key.0, touched, value.save())).collect())
    }

    fn load((hand, entries): Self::Wire) -> Result<Self, Error> {
        let mut recent = Self::new();
        check::count("the number of names remembered", entries.len(), 0, CAPACITY)?;
        check::count("the next name to forget", hand.into(), 0, CAPACITY - 1)?;
        recent.reopen(hand);
        for (key, touched, value) in entries {
            let times = 1 + usize::from(recent.get(Key(key)).is_some());
            check::count("the number of times that one name is remembered", times, 1, 1)?;
            recent.put_back(Key(key), touched, V::load(value)?);
        }
        Ok(recent)
    }
}

impl Options {
    pub(super) fn save(&self) -> v2::Options {
        let Self { repeats, adaptation, signal_rules, sitting_gap_millis, .. } = *self;
        let sharing = match &self.sharing {
            Sharing::Any => v1::Sharing::Any,
            Sharing::WeakestFirst => v1::Sharing::WeakestFirst,
            Sharing::Mix(mix) => {
                v1::Sharing::Mix(mix.weights().map(|(name, it)| (name.into(), it)).collect())
            }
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

impl<M: LearnerModel<Population: Saved, Item: Saved>> Saved for Calibration<M> {
    type Wire = v3::Calibration<<M::Population as Saved>::Wire, <M::Item as Saved>::Wire>;

    fn save(&self) -> Self::Wire {
        let position = |id: EffectId| (id != EffectId::NONE).then_some(id.0);
        let items = self.items.iter().map(|item| v2::ItemRecord {
            key: item.key.0,
            state: item.state.save(),
            errors: [position(item.errors[0]), position(item.errors[1])],
            slowness: item.slowness.save(),
            resets: item.resets,
            answers: item.answers,
        });
        let calibration = v2::Calibration {
            population: self.population.save(),
            pace: self.pace.save(),
            effects: self.effects.iter().map(|(key, effect)| (key.0, effect.save())).collect(),
            items: items.collect(),
        };
        let Intake { batch, items, has_seen_play } = self.intake;
        v3::Calibration {
            calibration,
            batches: self.items.iter().map(|item| position(item.errors[2])).collect(),
            intake: (batch.map(|key| key.0), items, has_seen_play),
            level_range: self.level_range.save(),
            order: self.order.evidence,
        }
    }

    fn load(whole: Self::Wire) -> Result<Self, Error> {
        let (wire, (batch, items, has_seen_play)) = (whole.calibration, whole.intake);
        let count = wire.effects.len();
        check::count("saved batches", whole.batches.len(), wire.items.len(), wire.items.len())?;
        let load_item = |(item, batch): (v2::ItemRecord<_>, Option<u32>)| {
            let errors = [item.errors[0], item.errors[1], batch];
            for id in errors.into_iter().flatten() {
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
                errors: errors.map(|id| id.map_or(EffectId::NONE, EffectId)),
                slowness: Saved::load(item.slowness)?,
                resets: item.resets,
                answers: item.answers,
            })
        };
        let load_effect = |(key, effect)| Ok((Key(key), Effect::load(effect)?));
        Ok(Self {
            population: Saved::load(wire.population)?,
            pace: Pace::load(wire.pace)?,
            order: OrderTest {
                evidence: within("the evidence on the order", whole.order, ORDER_EVIDENCE)?,
            },
            intake: Intake { batch: batch.map(Key), items, has_seen_play },
            level_range: Saved::load(whole.level_range)?,
            items: wire
                .items
                .into_iter()
                .zip(whole.batches)
                .map(load_item)
                .collect::<Result<Vec<_>, Error>>()?,
            effects: wire.effects.into_iter().map(load_effect).collect::<Result<_, Error>>()?,
        })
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

impl<R: Value> Saved for RatedSkill<R> {
    type Wire = v1::RatedSkill<plain::Key, R>;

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

impl Saved for Skill {
    type Wire = v2::LayeredSkill;

    fn save(&self) -> Self::Wire {
        v2::LayeredSkill {
            rating: self.rating.0,
            cohort: self.cohort.0,
            settings: self.settings.save(),
            lasting: self.lasting.save(),
            form: self.form.save(),
            fluency: self.fluency.save(),
            across_domains: self.across_domains.0,
            familiarity: self.familiarity.0,
            clock: self.clock,
            answers: self.answers.0,
            last_answer: self.attendance.last_answer,
            set_back_from: self.attendance.set_back_from,
            domains: self.domains.save(),
            items: self.items.save(),
            format_1: self.format_1.map(|Reliance { declared, weight }| (declared, weight)),
        }
    }

    fn load(wire: Self::Wire) -> Result<Self, Error> {
        let reliance =
            |(declared, weight)| check::rating(weight).map(|weight| Reliance { declared, weight });
        Ok(Self {
            rating: Points(check::rating(wire.rating)?),
            cohort: Key(wire.cohort),
            settings: Settings::load(wire.settings)?,
            lasting: Tracked::load(wire.lasting)?,
            form: Tracked::load(wire.form)?,
            fluency: Saved::load(wire.fluency)?,
            across_domains: Logits(check::rating(wire.across_domains)?),
            familiarity: Logits(check::rating(wire.familiarity)?),
            clock: wire.clock,
            answers: Count(wire.answers),
            attendance: Attendance {
                last_answer: wire.last_answer,
                set_back_from: wire.set_back_from,
            },
            domains: Saved::load(wire.domains)?,
            items: Saved::load(wire.items)?,
            format_1: wire.format_1.map(reliance).transpose()?,
        })
    }
}

impl Saved for Population {
    type Wire = v2::Population;

    fn save(&self) -> Self::Wire {
        v2::Population {
            settings: self.settings.save(),
            cohorts: self.cohorts.save(),
            pivot: (self.pivot.difficulty.0, self.pivot.answers, self.pivot.zero.0),
            curve: self.curve.gains().map(|gain| gain.save()),
            format_1: self.format_1.as_ref().map(Class::save),
        }
    }

    fn load(wire: Self::Wire) -> Result<Self, Error> {
        let mut gains = [Effect::NONE; RECALLS];
        for (gain, saved) in gains.iter_mut().zip(wire.curve) {
            *gain = Effect::load(saved)?;
        }
        Ok(Self {
            curve: Curve::of(gains),
            settings: Settings::load(wire.settings)?,
            cohorts: Saved::load(wire.cohorts)?,
            pivot: Pivot {
                difficulty: Logits(check::rating(wire.pivot.0)?),
                answers: wire.pivot.1,
                zero: Logits(check::within("the scale's zero", wire.pivot.2, -MAX_MEAN, MAX_MEAN)?),
            },
            format_1: wire.format_1.map(Class::load).transpose()?,
        })
    }
}

impl Class {
    fn save(&self) -> v2::Format1Class {
        v2::Format1Class {
            starts: self.starts.map(|start| start.save()),
            drift: self.drift.save(),
            fluency_gain: self.fluency_gain.save(),
            practice_gains: self.practice_gains.iter().map(|(&at, by)| (at, by.save())).collect(),
            pivot: self.pivot.0,
        }
    }

    pub(super) fn load(wire: v2::Format1Class) -> Result<Self, Error> {
        let gains = wire.practice_gains.into_iter().map(|(at, by)| Ok((at, Effect::load(by)?)));
        Ok(Self {
            starts: [Effect::load(wire.starts[0])?, Effect::load(wire.starts[1])?],
            drift: Effect::load(wire.drift)?,
            fluency_gain: Effect::load(wire.fluency_gain)?,
            practice_gains: gains.collect::<Result<_, Error>>()?,
            pivot: Logits(check::rating(wire.pivot)?),
        })
    }
}
