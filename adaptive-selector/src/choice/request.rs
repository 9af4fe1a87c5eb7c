use alloc::vec::Vec;

use playfit_core::internal::check;
use playfit_core::internal::name::Name;
use playfit_core::{Error, Key, Probability};

use super::goal::Goal;

const MOST_NAMES: usize = 100_000;

/// Names in the order of their keys. An empty list allows every name.
type Names = Vec<(Key, Name)>;

/// What one call asks for in place of the coach's settings: a target, domains or items.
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
    /// A target on the mean number of tries, which the coach turns into a goal.
    pub(crate) tries: Option<f64>,
    pub(crate) domains: Names,
    pub(crate) items: Names,
}

impl Request {
    /// Asks for this success rate, in place of the policy's target or of its pacing curve.
    ///
    /// # Errors
    /// If `target` is not from 0.01 to 0.99.
    pub fn with_target(self, target: f64) -> Result<Self, Error> {
        let goal = Goal::Target(Probability::new(check::target(target)?)?);
        Ok(Self { goal, tries: None, ..self })
    }

    /// Asks for a level that takes so many [tries](playfit_learner_model::Answer::after_failures) on
    /// average, in place of a success rate on first tries.
    ///
    /// # Errors
    /// If `tries` is not from 1.02 to 20.
    pub fn with_tries(self, tries: f64) -> Result<Self, Error> {
        Ok(Self { goal: Goal::Policy, tries: Some(check::tries(tries)?), ..self })
    }

    /// Asks for items in at least one of these domains, in place of a
    /// [mix](crate::DomainPolicy::mix). They take turns, however hard or large each is.
    ///
    /// # Errors
    /// If there are not from 1 to 100,000 names.
    pub fn in_domains<S: AsRef<str>>(
        self,
        names: impl IntoIterator<Item = S>,
    ) -> Result<Self, Error> {
        Ok(Self { domains: keyed("the number of domains", names)?, ..self })
    }

    /// Asks for these items only, such as those that are [due](crate::Coach::due_for_review). The
    /// search may take time in proportion to their number.
    ///
    /// # Errors
    /// If there are not from 1 to 100,000 ids.
    pub fn among_items<S: AsRef<str>>(
        self,
        ids: impl IntoIterator<Item = S>,
    ) -> Result<Self, Error> {
        Ok(Self { items: keyed("the number of items asked for", ids)?, ..self })
    }

    /// The key of the rota for this set of domains, if several were asked for.
    #[inline]
    pub(crate) fn rota(&self) -> Option<Key> {
        let merge = |Key(all): Key, (Key(one), _): &(Key, Name)| {
            Key(core::array::from_fn(|at| all[at].wrapping_add(one[at])))
        };
        (self.domains.len() > 1).then(|| self.domains.iter().fold(Key([0; 3]), merge))
    }

    /// Whether an item with these domains will do.
    #[inline]
    pub(crate) fn allows(&self, domains: &[Key]) -> bool {
        self.domains.is_empty() || domains.iter().any(|&domain| is_among(&self.domains, domain))
    }

    #[inline]
    pub(crate) fn allows_item(&self, item: Key) -> bool {
        self.items.is_empty() || is_among(&self.items, item)
    }
}

fn keyed<S: AsRef<str>>(
    what: &'static str,
    names: impl IntoIterator<Item = S>,
) -> Result<Names, Error> {
    let with_key = |name: S| (Key::of(name.as_ref()), name.as_ref().into());
    let mut names: Names = names.into_iter().take(MOST_NAMES + 1).map(with_key).collect();
    check::count(what, names.len(), 1, MOST_NAMES)?;
    names.sort_unstable();
    names.dedup();
    Ok(names)
}

fn is_among(names: &Names, key: Key) -> bool {
    names.binary_search_by_key(&key, |named| named.0).is_ok()
}
