use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use core::time::Duration;

use playfit_core::internal::check;
use playfit_core::internal::name::{MAX_NAME_BYTES, Name};
use playfit_core::{Error, Features, InvalidValue};

/// A question, puzzle or task, as you declare it. Only the id is required.
///
/// The item's content stays with you: playfit hands the id back. Values are checked when the item
/// joins a [`Bank`](crate::Bank), so that the error can name the item.
///
/// ```
/// use playfit_bank::{Bank, Item};
///
/// let bank = Bank::new([
///     Item::new("7 x 8").with_rating(1300.0).with_domain("times tables"),
///     Item::new("capital of Peru").with_choices(4),
/// ])?;
/// assert_eq!(bank.len(), 2);
/// # Ok::<(), playfit_bank::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub(crate) id: Name,
    pub(crate) domains: Box<[Name]>,
    pub(crate) declared: Declared,
    pub(crate) deviation: Option<f64>,
    pub(crate) choices: Option<u32>,
    pub(crate) time_limit_millis: Option<u32>,
    pub(crate) is_template: bool,
    pub(crate) features: Features,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Declared {
    Unknown,
    Level(i32),
    Rating(f64),
}

impl Item {
    /// The most domains that an item can have.
    pub const MAX_DOMAINS: usize = 16;

    /// An item of unknown difficulty. Ids have 1 to 4,096 bytes, and are unique within a bank.
    pub fn new(id: impl AsRef<str>) -> Self {
        let id = id.as_ref().into();
        Self {
            id,
            domains: Box::default(),
            declared: Declared::Unknown,
            deviation: None,
            choices: None,
            time_limit_millis: None,
            is_template: false,
            features: Features::default(),
        }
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
        self.with_domains([domain])
    }

    /// Names up to 16 topics, in place of any others. The mean of a learner's skill in them counts,
    /// and an answer teaches about each.
    #[must_use]
    pub fn with_domains<S: AsRef<str>>(self, domains: impl IntoIterator<Item = S>) -> Self {
        let names = domains.into_iter().take(check::MOST_COUNTED);
        Self { domains: names.map(|name| name.as_ref().into()).collect(), ..self }
    }

    /// Sets a time limit, from a millisecond to a day. An answer that takes longer counts as
    /// timed out, unless its time seems to be in milliseconds.
    #[must_use]
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { time_limit_millis: Some(limit.as_millis().try_into().unwrap_or(u32::MAX)), ..self }
    }

    /// Makes this a multiple-choice item with 2 to 1,000 choices, which a guess can get right.
    #[must_use]
    pub fn with_choices(self, choices: u32) -> Self {
        Self { choices: Some(choices), ..self }
    }

    /// Makes this stand for many questions, of which the game generates a new one for each turn. It
    /// may come again at once, whatever the rule for repeats says, and a learner is not expected
    /// to remember it.
    #[must_use]
    pub fn into_template(self) -> Self {
        Self { is_template: true, ..self }
    }

    /// Describes it by up to 32 named numbers, in place of any others, such as a maze's size and its
    /// number of dead ends. They need no scaling, and no direction. The default model learns from play
    /// what each adds to the difficulty, and so can rate an item that nobody has played.
    ///
    /// Leave out a value that is unknown. A declared rating or level is the starting guess, which the
    /// features then correct.
    #[must_use]
    pub fn with_features<S: AsRef<str>>(
        self,
        features: impl IntoIterator<Item = (S, f64)>,
    ) -> Self {
        Self { features: features.into_iter().collect(), ..self }
    }

    /// The id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The id as shared text, which can be kept without allocating.
    #[inline]
    #[doc(hidden)]
    pub fn shared_id(&self) -> &Name {
        &self.id
    }

    /// The declared level.
    pub fn level(&self) -> Option<i32> {
        if let Declared::Level(level) = self.declared { Some(level) } else { None }
    }

    /// The declared rating. For what play has taught, ask the coach.
    pub fn rating(&self) -> Option<f64> {
        if let Declared::Rating(rating) = self.declared { Some(rating) } else { None }
    }

    /// The declared deviation.
    pub fn deviation(&self) -> Option<f64> {
        self.deviation
    }

    /// The first of its domains.
    pub fn domain(&self) -> Option<&str> {
        self.domains().next()
    }

    /// All of its domains.
    pub fn domains(&self) -> impl ExactSizeIterator<Item = &str> {
        self.domains.iter().map(|name| &**name)
    }

    /// The time limit.
    #[inline]
    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit_millis.map(|millis| Duration::from_millis(millis.into()))
    }

    /// The number of choices.
    pub fn choices(&self) -> Option<u32> {
        self.choices
    }

    /// Whether it is a [template](Self::into_template).
    pub fn is_template(&self) -> bool {
        self.is_template
    }

    /// Its features.
    #[inline]
    pub fn features(&self) -> &Features {
        &self.features
    }

    /// Whether it has a level or a rating.
    pub fn is_declared(&self) -> bool {
        self.rating().is_some() || self.level().is_some()
    }

    /// The chance that a blind guess is right.
    pub fn guess_floor(&self) -> f64 {
        self.choices.map_or(0.0, |choices| 1.0 / f64::from(choices))
    }

    /// Checks the values, as a bank does when the item joins it.
    ///
    /// # Errors
    /// [`Error::InvalidItem`] or [`Error::InvalidFeature`] if one is out of its range.
    pub fn check(&self) -> Result<(), Error> {
        self.check_values().map_err(|cause| self.refusal(cause))?;
        self.features.check().map_err(|(name, cause)| Error::InvalidFeature {
            id: shortened(&self.id),
            name: shortened(name),
            cause,
        })
    }

    /// Checks items that are used together without a bank, as candidates are.
    ///
    /// # Errors
    /// As for [`check`](Self::check), and if they have over 32 features between them.
    #[doc(hidden)]
    pub fn check_together(items: &[Self]) -> Result<(), Error> {
        let mut names = FeatureNames::default();
        items.iter().try_for_each(|item| item.check().and_then(|()| names.admit(item)))
    }

    pub(crate) fn refusal(&self, cause: InvalidValue) -> Error {
        Error::InvalidItem { id: shortened(&self.id), cause }
    }

    fn check_values(&self) -> Result<(), InvalidValue> {
        check::count("the id's length", self.id.len(), 1, MAX_NAME_BYTES)?;
        check::count("the number of domains", self.domains.len(), 0, Self::MAX_DOMAINS)?;
        check::count("the number of features", self.features.iter().len(), 0, Features::MAX_NAMES)?;
        for domain in &self.domains {
            check::count("the domain's length", domain.len(), 1, MAX_NAME_BYTES)?;
            let times = self.domains.iter().filter(|&other| other == domain).count();
            check::that(
                "the number of times that a domain is named",
                times as f64,
                times == 1,
                "1",
            )?;
        }
        if let Some(limit) = self.time_limit() {
            check::within("the time limit in seconds", limit.as_secs_f64(), 0.001, 86_400.0)?;
        }
        self.rating().map(check::rating).transpose()?;
        self.deviation.map(check::deviation).transpose()?;
        let check_choices = |choices| check::within("choices", f64::from(choices), 2.0, 1000.0);
        self.choices.map(check_choices).transpose().map(drop)
    }
}

fn shortened(text: &str) -> String {
    text.chars().take(200).collect()
}

/// The names of the features of some items. The values that come with them mean nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct FeatureNames(Features);

impl FeatureNames {
    /// Adds an item's names, unless there would be too many.
    pub fn admit(&mut self, item: &Item) -> Result<(), Error> {
        // Both lists are in order, so one pass finds whether all the names are known.
        let mut known = self.0.iter();
        if item.features.iter().all(|(name, _)| known.any(|(other, _)| other == name)) {
            return Ok(());
        }
        drop(known);
        let all: BTreeMap<&str, f64> = self.0.iter().chain(item.features.iter()).collect();
        let what = "the number of features that it and the other items have between them";
        check::count(what, all.len(), 0, Features::MAX_NAMES)
            .map_err(|cause| item.refusal(cause))?;
        self.0 = all.into_iter().collect();
        Ok(())
    }
}
