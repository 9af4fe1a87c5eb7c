use alloc::format;

use playfit_core::internal::check;
use playfit_core::rand_core::Rng;
use playfit_core::{Error, Key, Timestamp};
use playfit_learner_model::LearnerModel;
use playfit_policy::Policy;

use crate::choice::Request;
use crate::choice::goal::Goal;
use crate::coach::Coach;
use crate::learner::{Learner, Turn};

/// Finds a learner's rating in few answers, with the items that tell most about it.
///
/// Those are items with about an even chance, and with no choices to guess from if the bank has
/// such. The answers count as any do, but the policy does not steer by them.
///
/// ```
/// use playfit_adaptive_selector::{Bank, Coach, PlacementTest, SeededRng, Timestamp};
///
/// let mut coach = Coach::new(Bank::from_levels((0..90).map(|n| (format!("sum {n}"), n / 10)))?);
/// let (mut learner, now, mut rng) = (coach.new_learner(), Timestamp::ZERO, SeededRng::new(1));
///
/// let test = PlacementTest::new(150.0, 30)?;
/// while let Some(turn) = coach.next_in_test(&mut learner, &test, now, &mut rng)? {
///     let is_right = turn.index() < 60;
///     coach.record(&mut learner, turn, is_right, now)?;
/// }
/// assert!(coach.skill(&learner, now).deviation() <= 150.0 && learner.answers() < 30);
/// # Ok::<(), playfit_adaptive_selector::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct PlacementTest {
    deviation: f64,
    most_items: u32,
    request: Request,
}

impl PlacementTest {
    /// Ends once the learner's deviation is at most `deviation`, or after `most_items` of its
    /// answers. It may span sittings, and the count starts again after 30 days without one.
    ///
    /// A deviation of 110 takes about 12 answers.
    ///
    /// # Errors
    /// If `deviation` is not from 0.001 to 10,000, or `most_items` not from 1 to 4,096.
    pub fn new(deviation: f64, most_items: usize) -> Result<Self, Error> {
        Ok(Self {
            deviation: check::deviation(deviation)?,
            most_items: check::count("the most items of a test", most_items, 1, 4096)? as u32,
            request: Request::default(),
        })
    }

    /// Tests only these domains, until the deviation in each of them is small enough.
    ///
    /// # Errors
    /// As for [`Request::in_domains`].
    pub fn in_domains<S: AsRef<str>>(
        self,
        names: impl IntoIterator<Item = S>,
    ) -> Result<Self, Error> {
        Ok(Self { request: self.request.in_domains(names)?, ..self })
    }

    /// Equal tests share a count of answers.
    fn key(&self) -> Key {
        let limits = format!("{} {}", self.deviation, self.most_items);
        Key::of(&self.request.domains.iter().fold(limits, |text, (_, name)| text + "\0" + name))
    }
}

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// Like [`next`](Self::next) in a placement test; `None` once that is over.
    ///
    /// # Errors
    /// As for [`next_with`](Self::next_with).
    pub fn next_in_test<R: Rng + ?Sized>(
        &self,
        learner: &mut Learner<M>,
        test: &PlacementTest,
        now: Timestamp,
        rng: &mut R,
    ) -> Result<Option<Turn>, Error> {
        self.check_request(&test.request, now)?;
        let (skill, mut request) = (self.opened(learner), test.request.clone());
        let is_unsure =
            |domain| self.model.rating(&skill, domain, now).deviation() > test.deviation;
        request.domains.retain(|&(key, _)| is_unsure(Some(key)));
        let goes_on = if test.request.domains.is_empty() {
            is_unsure(None)
        } else {
            !request.domains.is_empty()
        };
        let key = test.key();
        request.goal = Goal::Information(key);
        let has_room = learner.profile.usage.answers_in_test(key, now) < test.most_items;
        (goes_on && has_room).then(|| self.next_with(learner, &request, now, rng)).transpose()
    }
}
