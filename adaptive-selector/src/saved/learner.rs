//! Saving and loading a learner, apart from their skill.

use alloc::boxed::Box;

use playfit_core::internal::check;

use super::{Saved, v2, v3, within};
use crate::choice::goal::Goal;
use crate::error::Error;
use crate::items::Key;
use crate::learner::{
    Card, LatestAnswer, Learner, OpenTurn, OpenTurns, Profile, ShownScore, Usage,
};
use crate::limits::{INTERVAL_DAYS, MOST_OPEN_TURNS, NUDGE};
use crate::model::LearnerModel;
use crate::model::units::Points;
use crate::signals::monitor::Monitor;

impl<M: LearnerModel<Skill: Saved, Lesson: Saved>> Saved for Learner<M> {
    type Wire = v3::Learner<<M::Skill as Saved>::Wire, <M::Lesson as Saved>::Wire>;

    fn save(&self) -> Self::Wire {
        let latest = self.latest.as_ref().map(|latest| v2::LatestAnswer {
            took_millis: latest.took_millis,
            before: latest.before.save(),
            item: (*latest.item).into(),
            turn: latest.turn.as_ref().map(OpenTurn::save),
            at: latest.at,
            has_sitting_ended: latest.has_sitting_ended,
            salt: [(latest.salt >> 32) as u32, latest.salt as u32],
            evidence: latest.evidence.as_ref().map(Saved::save),
        });
        let learner = v2::Learner {
            profile: self.profile.save(),
            open: self.open.iter().map(OpenTurn::save).collect(),
            next_turn: self.open.next_id,
            last_played: self.last_played,
            shown: self.shown.map(|shown| (shown.points, shown.rating)),
            latest,
        };
        v3::Learner { learner, rotas: self.open.rotas.save(), doubtful_times: self.doubtful_times }
    }

    fn load(
        v3::Learner { learner: wire, rotas, doubtful_times }: Self::Wire,
    ) -> Result<Self, Error> {
        let rotas = Saved::load(rotas)?;
        let mut open = OpenTurns { next_id: wire.next_turn, rotas, ..OpenTurns::NONE };
        let on_worksheets = wire.open.iter().filter(|turn| turn.is_on_worksheet).count();
        check::count("the number of open turns", on_worksheets, 0, MOST_OPEN_TURNS)?;
        check::count("the number of pending turns", wire.open.len() - on_worksheets, 0, 1)?;
        for turn in wire.open {
            let (id, times) =
                (turn.turn.id, open.iter().filter(|it| it.turn.id == turn.turn.id).count());
            check::that("an open turn's id", f64::from(id), times == 0, "unique")?;
            open.add(OpenTurn::load(turn)?);
        }
        let load_shown = |(points, rating)| -> Result<_, Error> {
            let points = check::within("the shown score", points, 0.0, check::MAX_RATING)?;
            Ok(ShownScore { points, rating: check::rating(rating)? })
        };
        let load_latest = |latest: v2::LatestAnswer<_, _, _>| -> Result<_, Error> {
            Ok(Box::new(LatestAnswer {
                took_millis: latest.took_millis,
                before: Profile::load(latest.before)?,
                item: latest.item.into(),
                turn: latest.turn.map(OpenTurn::load).transpose()?,
                at: latest.at,
                has_sitting_ended: latest.has_sitting_ended,
                salt: u64::from(latest.salt[0]) << 32 | u64::from(latest.salt[1]),
                evidence: latest.evidence.map(Saved::load).transpose()?,
            }))
        };
        Ok(Self {
            profile: Profile::load(wire.profile)?,
            open,
            last_played: wire.last_played,
            shown: wire.shown.map(load_shown).transpose()?,
            latest: wire.latest.map(load_latest).transpose()?,
            doubtful_times,
        })
    }
}

impl<S: Saved> Profile<S, Usage> {
    fn save(&self) -> v2::Profile<S::Wire, v3::Usage> {
        let Usage { tests, met, cards } = &self.usage;
        let usage = v3::Usage { tests: tests.save(), met: met.save(), cards: cards.save() };
        v2::Profile {
            skill: self.skill.save(),
            slowness: self.slowness.save(),
            progress: self.progress.clone(),
            monitor: self.monitor.save(),
            jump: self.jump.save(),
            just_skipped: self.just_skipped,
            answers: self.answers,
            usage,
        }
    }

    fn load(wire: v2::Profile<S::Wire, v3::Usage>) -> Result<Self, Error> {
        let v3::Usage { tests, met, cards } = wire.usage;
        let (tests, met, cards) = (Saved::load(tests)?, Saved::load(met)?, Saved::load(cards)?);
        Ok(Self {
            skill: Saved::load(wire.skill)?,
            slowness: Saved::load(wire.slowness)?,
            progress: wire.progress,
            monitor: Monitor::load(wire.monitor)?,
            jump: Saved::load(wire.jump)?,
            just_skipped: wire.just_skipped,
            answers: wire.answers,
            usage: Usage { tests, met, cards },
        })
    }
}

impl Saved for Card {
    type Wire = v3::Card;

    fn save(&self) -> v3::Card {
        (self.at, self.interval, self.misses)
    }

    fn load((at, interval, misses): v3::Card) -> Result<Self, Error> {
        Ok(Self { at, interval: within("a review's interval", interval, INTERVAL_DAYS)?, misses })
    }
}

impl OpenTurn {
    fn save(&self) -> v2::OpenTurn {
        v2::OpenTurn {
            turn: self.turn.clone(),
            goal: match self.goal {
                Goal::Policy => v2::Goal::Policy,
                Goal::Target(target) => v2::Goal::Target(target),
                Goal::Information(test) => v2::Goal::Information(test.0),
            },
            nudge: self.nudge.0,
            given: self.given,
            is_on_worksheet: self.is_on_worksheet,
        }
    }

    fn load(wire: v2::OpenTurn) -> Result<Self, Error> {
        Ok(Self {
            key: Key::of(wire.turn.item()),
            turn: wire.turn,
            goal: match wire.goal {
                v2::Goal::Policy => Goal::Policy,
                v2::Goal::Target(target) => Goal::Target(target),
                v2::Goal::Information(test) => Goal::Information(Key(test)),
            },
            nudge: Points(check::within("the nudge", wire.nudge, NUDGE.0.0, NUDGE.1.0)?),
            given: wire.given,
            is_on_worksheet: wire.is_on_worksheet,
        })
    }
}
