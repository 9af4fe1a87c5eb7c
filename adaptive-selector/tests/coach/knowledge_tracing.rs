//! Bayesian knowledge tracing (Corbett and Anderson, 1995) as a learner model, written with the public
//! API alone. Each item has its own chances of a guess and a slip, as in Pardos and Heffernan (2011).

use std::collections::BTreeMap;

use playfit_adaptive_selector::{
    Estimate, ItemView, Key, LearnerModel, Probability, Response, Start, Timestamp,
};

/// The field is the chance of learning a domain with each answer.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct KnowledgeTracing(pub f64);

/// An item's successes and tries among learners who do not know its domain, and among those who do.
type Counts = [(f64, f64); 2];
/// A learner's chance of knowing each domain that they have tried.
type Known = BTreeMap<Key, f64>;

fn domain(item: &ItemView<Counts>) -> Key {
    item.domains.first().copied().unwrap_or(Key::of(""))
}

fn chance(known: f64, [unknowing, knowing]: &Counts) -> f64 {
    (1.0 - known) * unknowing.0 / unknowing.1 + known * knowing.0 / knowing.1
}

fn points(chance: f64) -> f64 {
    400.0 * (chance / (1.0 - chance)).log10()
}

/// A new item is guessed three times in ten, and slipped on once in ten.
const NEW_ITEM: Counts = [(1.5, 5.0), (4.5, 5.0)];
const KNOWN_AT_FIRST: f64 = 0.5;

impl LearnerModel for KnowledgeTracing {
    type Population = ();
    type Item = Counts;
    type Skill = Known;
    /// The chance that the learner knew the domain, given their answer, and their score.
    type Lesson = (f64, f64);

    fn new_item(&self, _: &Start) -> Counts {
        NEW_ITEM
    }

    fn new_skill(&self, (): &(), _: &Start) -> Known {
        Known::new()
    }

    fn difficulty(&self, (): &(), item: &ItemView<Counts>) -> Estimate {
        let ease = |counts| points(chance(KNOWN_AT_FIRST, counts));
        Estimate::saturating(1500.0 + ease(&NEW_ITEM) - ease(item.state), 100.0)
    }

    fn rating(&self, skill: &Known, domain: Option<Key>, _: Timestamp) -> Estimate {
        let mean = (KNOWN_AT_FIRST + skill.values().sum::<f64>()) / (1 + skill.len()) as f64;
        let known = domain.map_or(mean, |domain| *skill.get(&domain).unwrap_or(&KNOWN_AT_FIRST));
        Estimate::saturating(1500.0 + points(chance(known, &NEW_ITEM)), 100.0)
    }

    fn predict(
        &self,
        (): &(),
        skill: &Known,
        item: &ItemView<Counts>,
        _: Timestamp,
    ) -> Probability {
        let known = *skill.get(&domain(item)).unwrap_or(&KNOWN_AT_FIRST);
        Probability::saturating(chance(known, item.state))
    }

    fn observe(
        &self,
        (): &(),
        skill: &mut Known,
        item: &ItemView<Counts>,
        response: &Response,
    ) -> (f64, f64) {
        let (known, score) =
            (skill.entry(domain(item)).or_insert(KNOWN_AT_FIRST), response.answer.score().get());
        let likelihood = |right: f64| score * right + (1.0 - score) * (1.0 - right);
        let knew =
            *known * likelihood(chance(1.0, item.state)) / likelihood(chance(*known, item.state));
        *known = knew + (1.0 - knew) * self.0;
        (knew, score)
    }

    fn absorb(&self, (): &mut (), item: &ItemView<Counts>, &(knew, score): &(f64, f64)) -> Counts {
        let add = |(successes, tries), weight: f64| (successes + weight * score, tries + weight);
        [add(item.state[0], 1.0 - knew), add(item.state[1], knew)]
    }
}
