use alloc::vec::Vec;

use playfit_core::internal::check;

use super::goal::Goal;
use super::policy::checked_target;
use crate::error::Error;
use crate::items::{Key, Name};

/// What one call asks for in place of the coach's settings: a target, a set of domains, or both.
///
/// ```
/// use playfit_adaptive_selector::{Bank, Coach, Item, Request, SeededRng, Timestamp};
///
/// let items = [Item::new("2 + 2").with_domain("add"), Item::new("2 x 3").with_domain("times")];
/// let coach = Coach::new(Bank::new(items)?);
/// let (mut learner, mut rng) = (coach.new_learner(), SeededRng::new(1));
///
/// let easy_tables = Request::default().with_target(0.85)?.in_domains(["times"])?;
/// let turn = coach.next_with(&mut learner, &easy_tables, Timestamp::ZERO, &mut rng)?;
/// assert_eq!(turn.item(), "2 x 3");
/// # Ok::<(), playfit_adaptive_selector::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Request {
    pub(crate) goal: Goal,
    /// In order of their keys. Empty if any domain will do.
    pub(crate) domains: Vec<(Key, Name)>,
}

impl Request {
    /// Asks for this success rate. The policy steers about it as it does about its own.
    ///
    /// # Errors
    /// If `target` is not from 0.01 to 0.99.
    pub fn with_target(self, target: f64) -> Result<Self, Error> {
        Ok(Self { goal: Goal::Target(checked_target(target)?), ..self })
    }

    /// Asks for items in at least one of these domains, in place of a
    /// [mix](crate::DomainPolicy::mix). The bank's other domains add nothing to the time it takes.
    ///
    /// # Errors
    /// If there are not from 1 to 100,000 names.
    pub fn in_domains<S: AsRef<str>>(
        self,
        names: impl IntoIterator<Item = S>,
    ) -> Result<Self, Error> {
        let named = |name: S| (Key::of(name.as_ref()), name.as_ref().into());
        let mut domains: Vec<_> = names.into_iter().take(100_001).map(named).collect();
        check::count("the number of domains", domains.len(), 1, 100_000)?;
        domains.sort_unstable();
        domains.dedup();
        Ok(Self { domains, ..self })
    }

    /// Whether an item with these domains will do.
    #[inline]
    pub(crate) fn allows(&self, domains: &[Key]) -> bool {
        let is_named = |key| self.domains.binary_search_by(|named| named.0.cmp(key)).is_ok();
        self.domains.is_empty() || domains.iter().any(is_named)
    }
}
