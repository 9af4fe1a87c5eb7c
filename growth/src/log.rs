//! Telling a learner's growth from the difficulty of the items that they happened to meet.
//!
//! The model is Rasch's with a trend: the log-odds of a right answer are
//! `level + growth × position + ease`, where the position runs from -½ at a learner's first answer to
//! ½ at their last, and each item has its own ease. `rasch` makes the model linear, `regression`
//! solves it, `trends` finds the errors, and this file keeps the answers and gives the verdicts.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use playfit_bank::Item;
use playfit_core::internal::math::normal_below;
use playfit_core::{Estimate, Points};
use playfit_learner_model::Answer;

use crate::rasch::{Answered, Declared, Measure};
use crate::{repeats, trends};

/// A trend through fewer answers is uncertain by more than 600 points.
const FEWEST_ANSWERS: usize = 20;
/// A learner's record is thinned to every other answer when it has this many, which bounds memory.
/// Half as many still give their growth to within about 100 points.
const MOST_ANSWERS: usize = 2048;
/// The share of verdicts of change that may be false.
const FALSE_DISCOVERY_RATE: f64 = 0.05;
/// A class is tested as if it had this many more learners. That makes the test stricter in a very
/// small class, whose errors are only roughly known: one learner is tested at 1%.
const SPARE_TESTS: usize = 4;
/// A rating is relied on if its declared deviation is at most this. A coach's own deviations are
/// larger, which matters because ratings learnt from one fixed order of items are biased by growth.
const TRUSTED_DEVIATION: f64 = 25.0;

/// What a [`GrowthLog`] shows of one learner. An estimate is the change in points from their first
/// answer to their last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Growth {
    /// They gave fewer than 20 answers.
    TooFewAnswers,
    /// A change in them cannot be told from a change in the difficulty of their items, as when
    /// everyone takes the same items in the same order.
    Confounded,
    /// The change may be chance.
    Unclear(Estimate),
    /// They clearly improved.
    Improved(Estimate),
    /// They clearly fell back.
    FellBack(Estimate),
}

/// Answers from which to judge who has improved.
///
/// The change in a coach's rating does not show that, because a rating also falls when the items get
/// harder than the coach expected. This fits a trend for each learner together with every item's
/// difficulty, so growth shows only where the same items were met both early and late. Failing that,
/// it relies on items that were measured: those with a rating and a deviation of at most 25.
///
/// ```
/// use playfit_growth::{Growth, GrowthLog, Item};
///
/// let quiz: Vec<Item> = (0..40).map(|n| Item::new(format!("question {n}"))).collect();
/// let mut log = GrowthLog::new();
///
/// // Ada gets the first ten right. Did she tire, or do the questions get harder?
/// quiz.iter().enumerate().for_each(|(n, item)| log.record("Ada", item, n < 10));
/// assert_eq!(log.growth()["Ada"], Growth::Confounded);
///
/// // She takes the quiz twice more.
/// for known in [22, 36] {
///     quiz.iter().enumerate().for_each(|(n, item)| log.record("Ada", item, n < known));
/// }
/// assert!(matches!(log.growth()["Ada"], Growth::Improved(_)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct GrowthLog {
    records: BTreeMap<String, Record>,
    item_numbers: BTreeMap<String, u32>,
    items: Vec<Declared>,
}

/// An evenly spaced sample of one learner's answers.
#[derive(Clone, Debug, Default)]
struct Record {
    answers: Vec<Answered>,
    given: u64,
    /// How often the sample was halved. It holds every `2^thinnings`-th of the `given` answers.
    thinnings: u32,
}

impl Record {
    fn push(&mut self, answer: Answered) {
        if self.given.trailing_zeros() >= self.thinnings {
            self.answers.push(answer);
        }
        self.given += 1;
        if self.answers.len() == MOST_ANSWERS {
            self.answers = self.answers.iter().copied().step_by(2).collect();
            self.thinnings += 1;
        }
    }
}

impl GrowthLog {
    /// An empty log.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a learner's next answer. An item counts as it was declared when it first came.
    pub fn record(&mut self, learner: &str, item: &Item, answer: impl Into<Answer>) {
        let answer: Answer = answer.into();
        let score = item.time_limit().map_or(answer, |limit| answer.within(limit)).score();
        let answered = Answered { item: self.number_of(item), score: score.get() as f32 };
        match self.records.get_mut(learner) {
            Some(record) => record.push(answered),
            None => self.records.entry(learner.into()).or_default().push(answered),
        }
    }

    fn number_of(&mut self, item: &Item) -> u32 {
        self.item_numbers.get(item.id()).copied().unwrap_or_else(|| {
            let number = self.items.len() as u32;
            self.item_numbers.insert(item.id().into(), number);
            self.items.push(declared(item));
            number
        })
    }

    /// Each learner's growth. Where nobody changes, at most 5% of learners get a verdict of change,
    /// in any order of items. The time is about proportional to the number of answers, and the same
    /// log always gives the same result.
    pub fn growth(&self) -> BTreeMap<&str, Growth> {
        let all: Vec<&[Answered]> = self.records.values().map(|it| it.answers.as_slice()).collect();
        let usable = repeats::usable(&all, self.items.len());
        let (names, records): (Vec<&str>, Vec<_>) = (self.records.keys().map(String::as_str))
            .zip(usable.iter().map(|record| &**record))
            .filter(|(_, record)| record.len() >= FEWEST_ANSWERS)
            .unzip();
        let changes: Vec<Option<Estimate>> = self.changes(&records);
        let threshold = benjamini_hochberg(changes.iter().flatten().map(p_value).collect());
        let verdicts = changes.iter().map(|change| match change {
            None => Growth::Confounded,
            Some(change) if p_value(change) > threshold => Growth::Unclear(*change),
            Some(change) if change.rating() > 0.0 => Growth::Improved(*change),
            Some(change) => Growth::FellBack(*change),
        });
        let unjudged = |record: &Record| match record.answers.len() {
            ..FEWEST_ANSWERS => Growth::TooFewAnswers,
            _ => Growth::Confounded,
        };
        let everyone = self.records.iter().map(|(name, record)| (name.as_str(), unjudged(record)));
        let mut growth: BTreeMap<&str, Growth> = everyone.collect();
        growth.extend(names.into_iter().zip(verdicts));
        growth
    }

    /// Fits without the items' measured ratings first, and uses them only for learners who are then
    /// confounded. So a wrong rating does no harm to the others.
    fn changes(&self, records: &[&[Answered]]) -> Vec<Option<Estimate>> {
        let unrated: Vec<Declared> =
            self.items.iter().map(|&item| Declared { measure: None, ..item }).collect();
        let mut changes = trends::changes(records, &unrated);
        if changes.contains(&None) && self.items.iter().any(|item| item.measure.is_some()) {
            for (change, anchored) in changes.iter_mut().zip(trends::changes(records, &self.items))
            {
                *change = change.or(anchored);
            }
        }
        changes
    }
}

fn declared(item: &Item) -> Declared {
    // Only a bank checks an item's values, and this item may be in none.
    if item.check().is_err() {
        return Declared { guess: 0.0, measure: None };
    }
    let deviation = item.deviation().filter(|&deviation| deviation <= TRUSTED_DEVIATION);
    let measure = item.rating().zip(deviation).map(|(rating, deviation)| Measure {
        ease: -Points(rating).log_odds().0,
        deviation: Points(deviation).log_odds().0,
    });
    Declared { guess: item.guess_floor(), measure }
}

/// The chance of a change this large, either way, in a learner who does not change.
fn p_value(change: &Estimate) -> f64 {
    2.0 * normal_below(-change.rating().abs() / change.deviation())
}

/// The largest p-value that counts as a discovery. It is strict when one learner of many stands
/// out, which luck alone would bring about, and lenient when most do.
fn benjamini_hochberg(mut p_values: Vec<f64>) -> f64 {
    p_values.sort_by(f64::total_cmp);
    let step = FALSE_DISCOVERY_RATE / (p_values.len() + SPARE_TESTS) as f64;
    let limits = (1..).map(|rank: u32| step * f64::from(rank));
    limits.zip(p_values).filter(|(limit, p)| p <= limit).last().map_or(0.0, |(limit, _)| limit)
}
