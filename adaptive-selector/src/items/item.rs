use playfit_core::InvalidValue;
use playfit_core::internal::check;

use super::{MAX_NAME_BYTES, Name};
use crate::error::Error;

/// A question, puzzle or task, as you declare it. Only the id is required.
///
/// The item's content stays with you: playfit hands the id back. Values are checked when the item
/// joins a [`Bank`](crate::Bank), so that the error can name the item.
///
/// ```
/// use playfit_adaptive_selector::{Bank, Item};
///
/// let bank = Bank::new([
///     Item::new("7 x 8").with_rating(1300.0).with_domain("times tables"),
///     Item::new("capital of Peru").with_choices(4),
/// ])?;
/// assert_eq!(bank.len(), 2);
/// # Ok::<(), playfit_adaptive_selector::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub(crate) id: Name,
    pub(crate) domain: Option<Name>,
    pub(crate) declared: Declared,
    pub(crate) deviation: Option<f64>,
    pub(crate) choices: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Declared {
    Unknown,
    Level(i32),
    Rating(f64),
}

impl Item {
    /// An item of unknown difficulty. Ids have 1 to 4,096 bytes, and are unique within a bank.
    pub fn new(id: impl AsRef<str>) -> Self {
        let id = id.as_ref().into();
        Self { id, domain: None, declared: Declared::Unknown, deviation: None, choices: None }
    }

    /// Declares a rough level, in place of a rating. Higher is harder.
    #[must_use]
    pub fn with_level(self, level: i32) -> Self {
        Self { declared: Declared::Level(level), ..self }
    }

    /// Declares a rating from -100,000 to 100,000, in place of a level. A learner with the same
    /// rating has an even chance.
    #[must_use]
    pub fn with_rating(self, rating: f64) -> Self {
        Self { declared: Declared::Rating(rating), ..self }
    }

    /// Says how far off the difficulty may be, from 0.001 to 10,000 points. A declared difficulty
    /// is otherwise taken as a guess, good to 150 points.
    #[must_use]
    pub fn with_deviation(self, deviation: f64) -> Self {
        Self { deviation: Some(deviation), ..self }
    }

    /// Names the topic. Learners get a rating in each domain.
    #[must_use]
    pub fn with_domain(self, domain: impl AsRef<str>) -> Self {
        Self { domain: Some(domain.as_ref().into()), ..self }
    }

    /// Makes this a multiple-choice item with 2 to 1,000 choices, which a guess can get right.
    #[must_use]
    pub fn with_choices(self, choices: u32) -> Self {
        Self { choices: Some(choices), ..self }
    }

    /// The id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The declared level.
    pub fn level(&self) -> Option<i32> {
        if let Declared::Level(level) = self.declared { Some(level) } else { None }
    }

    /// The declared rating. For what play has taught, ask the [`Coach`](crate::Coach).
    pub fn rating(&self) -> Option<f64> {
        if let Declared::Rating(rating) = self.declared { Some(rating) } else { None }
    }

    /// The declared deviation.
    pub fn deviation(&self) -> Option<f64> {
        self.deviation
    }

    /// The domain.
    pub fn domain(&self) -> Option<&str> {
        self.domain.as_deref()
    }

    /// The number of choices.
    pub fn choices(&self) -> Option<u32> {
        self.choices
    }

    /// The chance that a blind guess is right.
    pub(crate) fn guess_floor(&self) -> f64 {
        self.choices.map_or(0.0, |choices| 1.0 / f64::from(choices))
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.check_values().map_err(|cause| self.refusal(cause))
    }

    pub(crate) fn refusal(&self, cause: InvalidValue) -> Error {
        Error::InvalidItem { id: self.id.chars().take(200).collect(), cause }
    }

    fn check_values(&self) -> Result<(), InvalidValue> {
        check::count("the id's length", self.id.len(), 1, MAX_NAME_BYTES)?;
        if let Some(domain) = &self.domain {
            check::count("the domain's length", domain.len(), 1, MAX_NAME_BYTES)?;
        }
        self.rating().map(check::rating).transpose()?;
        self.deviation.map(check::deviation).transpose()?;
        let check_choices = |choices| check::within("choices", f64::from(choices), 2.0, 1000.0);
        self.choices.map(check_choices).transpose().map(drop)
    }
}
