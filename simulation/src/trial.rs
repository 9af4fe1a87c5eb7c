use alloc::vec::Vec;

use playfit_core::{Estimate, Probability, Score};

/// An item is harsh if its true chance is more than this far under the target.
const HARSH: f64 = 0.3;

/// What happened when a [`Classroom`](super::Classroom) played, beside the truth.
#[derive(Clone, Debug)]
pub struct Trial {
    pub(crate) difficulties: Vec<f64>,
    pub(crate) paths: Vec<Vec<Served>>,
}

/// One turn of a [`Trial`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Served {
    /// The item's position in the bank.
    pub index: usize,
    /// The policy's target for this turn.
    pub target: Probability,
    /// The coach's chance of a right answer.
    pub chance: Probability,
    /// The true chance of a right answer.
    pub true_chance: Probability,
    /// What the learner scored.
    pub score: Score,
    /// The coach's estimate of the learner, after the answer.
    pub skill: Estimate,
    /// The learner's true skill, before the answer.
    pub true_skill: f64,
}

/// How well a selector held its target, by the true chances of what it served. All are shares from
/// 0 to 1, and nearer to 0 is better.
#[derive(Clone, Debug, PartialEq)]
pub struct TargetMeasures {
    bias: f64,
    learner_gap: f64,
    item_gap: f64,
    harsh: f64,
}

impl TargetMeasures {
    /// The class's mean chance minus the target.
    pub fn bias(&self) -> f64 {
        self.bias
    }

    /// The mean distance between a learner's own mean chance and the target.
    pub fn learner_gap(&self) -> f64 {
        self.learner_gap
    }

    /// The mean distance between a served item's chance and the target.
    pub fn item_gap(&self) -> f64 {
        self.item_gap
    }

    /// The share of items whose chance was more than 0.3 under the target.
    pub fn harsh(&self) -> f64 {
        self.harsh
    }
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (count, sum) = values.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    sum / count
}

impl Trial {
    /// Each learner's turns, in order.
    pub fn learners(&self) -> impl ExactSizeIterator<Item = &[Served]> {
        self.paths.iter().map(Vec::as_slice)
    }

    /// The items' true difficulties, in the bank's order.
    pub fn true_difficulties(&self) -> &[f64] {
        &self.difficulties
    }

    /// The mean score.
    pub fn success_rate(&self) -> Probability {
        Probability::saturating(mean(self.paths.iter().flatten().map(|served| served.score.get())))
    }

    /// How well the policy's target for each turn was held.
    pub fn measures(&self) -> TargetMeasures {
        let miss = |served: &Served| served.true_chance.get() - served.target.get();
        let misses = || self.paths.iter().flatten().map(miss);
        TargetMeasures {
            bias: mean(misses()),
            learner_gap: mean(self.paths.iter().map(|path| mean(path.iter().map(miss)).abs())),
            item_gap: mean(misses().map(f64::abs)),
            harsh: mean(misses().map(|miss| f64::from(u8::from(miss < -HARSH)))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_four_measures_match_a_calculation_by_hand() {
        let served = |chance| Served {
            index: 0,
            target: Probability::saturating(0.7),
            chance: Probability::saturating(0.7),
            true_chance: Probability::saturating(chance),
            score: Score::WIN,
            skill: Estimate::default(),
            true_skill: 1500.0,
        };
        let paths = [[0.9, 0.7], [0.3, 0.7]].map(|path| path.map(served).to_vec()).to_vec();
        let trial = Trial { difficulties: Vec::new(), paths };
        let TargetMeasures { bias, learner_gap, item_gap, harsh } = trial.measures();
        for (ours, by_hand) in [(bias, -0.05), (learner_gap, 0.15), (item_gap, 0.15), (harsh, 0.25)]
        {
            assert!((ours - by_hand).abs() < 1e-12, "{ours} against {by_hand}");
        }
    }
}
