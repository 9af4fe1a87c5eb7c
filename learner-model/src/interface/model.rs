use core::fmt::Debug;

use playfit_core::{Estimate, Key, Probability, Timestamp};

use super::refinements::Unrefined;
use super::{ItemView, Refinements, Response, Start};

/// Turns answers into ratings and chances. A coach runs on any model: the default
/// [`Layered`](crate::Layered), any [`RatingSystem`](playfit_core::RatingSystem), or your own.
///
/// The model itself holds only fixed settings. What it learns lives in four types of its choosing,
/// and any of them may be `()`. An answer changes the learner's `Skill` at once, and leaves a
/// `Lesson`. The lesson changes the `Item` and the `Population` when it is absorbed, which may happen
/// later and on another machine. A coach and its learners can be saved if the model and these types can.
///
/// A coach does not ask for a prediction on every item. It looks first where the learner's
/// [`rating`](Self::rating) and the items' [`difficulty`](Self::difficulty) suggest, so those two
/// should roughly agree with [`predict`](Self::predict): equal numbers mean an even chance, and a lead
/// of 400 points means odds of ten to one.
///
/// ```
/// use playfit_learner_model::{Answer, Estimate, ItemView, Key, LearnerModel};
/// use playfit_learner_model::{Probability, Response, Start, Timestamp};
///
/// /// Moves a learner 50 points up after a success and 100 down after a miss. Items never move.
/// struct Staircase;
///
/// impl LearnerModel for Staircase {
///     type Population = ();
///     type Item = f64;
///     type Skill = f64;
///     type Lesson = ();
///
///     fn new_item(&self, start: &Start) -> f64 {
///         start.rating()
///     }
///     fn new_skill(&self, _: &(), start: &Start) -> f64 {
///         start.rating()
///     }
///     fn difficulty(&self, _: &(), item: &ItemView<f64>) -> Estimate {
///         Estimate::saturating(*item.state, 100.0)
///     }
///     fn rating(&self, skill: &f64, _: Option<Key>, _: Timestamp) -> Estimate {
///         Estimate::saturating(*skill, 100.0)
///     }
///     fn predict(&self, _: &(), skill: &f64, item: &ItemView<f64>, _: Timestamp) -> Probability {
///         Probability::saturating(1.0 / (1.0 + 10_f64.powf((item.state - skill) / 400.0)))
///     }
///     fn observe(&self, _: &(), skill: &mut f64, _: &ItemView<f64>, response: &Response) {
///         *skill += 150.0 * response.answer.score().get() - 100.0;
///     }
///     fn absorb(&self, _: &mut (), item: &ItemView<f64>, _: &()) -> f64 {
///         *item.state
///     }
/// }
///
/// let mut skill = Staircase.new_skill(&(), &Start::declared(1500.0));
/// let item = ItemView::new(Key::of("7 x 8"), &1300.0);
/// Staircase.observe(&(), &mut skill, &item, &Response::new(Answer::right(), Timestamp::ZERO));
/// assert_eq!(skill, 1550.0);
/// ```
pub trait LearnerModel: Sized {
    /// What play has taught about learners in general.
    type Population: Clone + Debug + Default;
    /// What play has taught about one item.
    type Item: Clone + Debug;
    /// What one learner's answers have taught about them.
    type Skill: Clone + Debug;
    /// What one answer says about its item and about learners in general. It should not name the learner.
    type Lesson: Clone + Debug;

    /// An item that nobody has answered.
    fn new_item(&self, start: &Start<'_>) -> Self::Item;

    /// A learner who has answered nothing.
    fn new_skill(&self, population: &Self::Population, start: &Start<'_>) -> Self::Skill;

    /// The item's rating and its deviation, in points.
    fn difficulty(
        &self,
        population: &Self::Population,
        item: &ItemView<'_, Self::Item>,
    ) -> Estimate;

    /// The learner's rating and its deviation, in one domain or overall.
    fn rating(&self, skill: &Self::Skill, domain: Option<Key>, now: Timestamp) -> Estimate;

    /// The chance of a right answer, whether known or guessed. It should be at least the item's
    /// [`guess_floor`](ItemView::guess_floor).
    fn predict(
        &self,
        population: &Self::Population,
        skill: &Self::Skill,
        item: &ItemView<'_, Self::Item>,
        now: Timestamp,
    ) -> Probability;

    /// Updates the learner with their answer, and says what everyone else can learn from it.
    fn observe(
        &self,
        population: &Self::Population,
        skill: &mut Self::Skill,
        item: &ItemView<'_, Self::Item>,
        response: &Response<'_>,
    ) -> Self::Lesson;

    /// Updates the population with a lesson, and returns the item's new state.
    fn absorb(
        &self,
        population: &mut Self::Population,
        item: &ItemView<'_, Self::Item>,
        lesson: &Self::Lesson,
    ) -> Self::Item;

    /// Optional knowledge that makes a coach quicker or its reports fuller. The default has none.
    fn refinements(&self) -> impl Refinements<Self> {
        Unrefined(self)
    }
}
