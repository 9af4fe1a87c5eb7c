//! One learner of a log, with the little of their past that the report needs.

use std::collections::VecDeque;

use playfit::selector::LearnerModel;
use playfit::{Estimate, Learner, Score, Timestamp};

/// A path keeps from half this many points to this many, evenly spaced.
const PATH_POINTS: usize = 24;
pub const LATEST_ANSWERS: usize = 20;
/// Before this many answers a rating is mostly where it started.
const SETTLED_AFTER: u32 = 20;

pub struct Pupil<M: LearnerModel> {
    pub name: String,
    pub learner: Learner<M>,
    /// Their rating after every `stride` answers, and after the latest.
    path: Vec<(u32, Estimate)>,
    stride: u32,
    latest: VecDeque<f32>,
}

impl<M: LearnerModel> Pupil<M> {
    pub fn new(name: &str, learner: Learner<M>) -> Self {
        let (path, latest) = (Vec::new(), VecDeque::new());
        Self { name: name.into(), learner, path, stride: 1, latest }
    }

    pub fn note(&mut self, score: Score, skill: Estimate) {
        let answers = self.learner.answers();
        if self.path.len() > PATH_POINTS {
            self.stride *= 2;
        }
        self.path.retain(|(then, _)| then % self.stride == 0);
        self.path.push((answers, skill));
        if self.latest.len() == LATEST_ANSWERS {
            self.latest.pop_front();
        }
        self.latest.push_back(score.get() as f32);
    }

    pub fn last_visit(&self) -> Timestamp {
        self.learner.last_played().unwrap_or(Timestamp::ZERO)
    }

    pub fn path(&self) -> &[(u32, Estimate)] {
        &self.path
    }

    /// The change since the first point of the path at which their rating had settled.
    pub fn growth(&self) -> Option<Estimate> {
        let &(answers, now) = self.path.last()?;
        let &(since, then) = self.path.iter().find(|(count, _)| *count >= SETTLED_AFTER)?;
        let deviation = then.deviation().hypot(now.deviation());
        (answers >= since + SETTLED_AFTER)
            .then(|| Estimate::saturating(now.rating() - then.rating(), deviation))
    }

    /// Their success on their latest answers, if there are enough.
    pub fn lately(&self) -> Option<f64> {
        let total: f32 = self.latest.iter().sum();
        (self.latest.len() == LATEST_ANSWERS).then(|| f64::from(total) / LATEST_ANSWERS as f64)
    }
}
