//! One learner of a log, with the little of their past that the report needs.

use std::collections::{BTreeMap, VecDeque};

use playfit::selector::LearnerModel;
use playfit::{Estimate, Item, Learner, Score};

/// A path keeps from half this many points to this many, evenly spaced.
const PATH_POINTS: usize = 24;
pub const LATEST_ANSWERS: usize = 20;
/// Older answers in a domain say little of a pupil's skill today.
pub const LATEST_IN_DOMAIN: usize = 40;

pub struct Pupil<M: LearnerModel> {
    pub name: String,
    pub learner: Learner<M>,
    /// Their rating after every `stride` answers, and after the latest.
    path: Vec<(u32, Estimate)>,
    stride: u32,
    latest: VecDeque<f32>,
    total_score: f64,
    domains: BTreeMap<String, Practice>,
}

/// A pupil's answers in one domain.
#[derive(Default)]
pub struct Practice {
    pub answers: u64,
    /// Each item's position in the bank, and the score.
    pub latest: VecDeque<(u32, f32)>,
}

impl<M: LearnerModel> Pupil<M> {
    pub fn new(name: &str, learner: Learner<M>) -> Self {
        let (path, latest, domains) = Default::default();
        Self { name: name.into(), learner, path, stride: 1, latest, total_score: 0.0, domains }
    }

    /// `position` is the item's, in the bank.
    pub fn note(&mut self, item: &Item, position: u32, score: Score, skill: Estimate) {
        let answers = self.learner.answers();
        if self.path.len() > PATH_POINTS {
            self.stride *= 2;
        }
        self.path.retain(|(then, _)| then % self.stride == 0);
        self.path.push((answers, skill));
        push_latest(&mut self.latest, score.get() as f32, LATEST_ANSWERS);
        self.total_score += score.get();
        for name in item.domains() {
            let practice = self.domains.entry(name.into()).or_default();
            practice.answers += 1;
            push_latest(&mut practice.latest, (position, score.get() as f32), LATEST_IN_DOMAIN);
        }
    }

    pub fn domains(&self) -> impl Iterator<Item = (&str, &Practice)> {
        self.domains.iter().map(|(name, practice)| (name.as_str(), practice))
    }

    pub fn path(&self) -> &[(u32, Estimate)] {
        &self.path
    }

    /// Their success on all of their answers.
    pub fn success(&self) -> f64 {
        self.total_score / f64::from(self.learner.answers())
    }

    /// Their success on their latest answers, if there are enough.
    pub fn lately(&self) -> Option<f64> {
        let total: f32 = self.latest.iter().sum();
        (self.latest.len() == LATEST_ANSWERS).then(|| f64::from(total) / LATEST_ANSWERS as f64)
    }
}

fn push_latest<T>(latest: &mut VecDeque<T>, value: T, most: usize) {
    if latest.len() == most {
        latest.pop_front();
    }
    latest.push_back(value);
}
