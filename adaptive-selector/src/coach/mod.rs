//! The front door: a bank, what play has taught about it, and the two calls that drive a game.

mod answer_log;
mod bank;
mod candidates;
pub(crate) mod options;
mod order;
mod overruns;
mod plan;
mod record;
mod report;
mod search;
mod select;
mod share;
mod take_back;

use alloc::borrow::Cow;

use playfit_bank::Bank;
use playfit_core::internal::check;
use playfit_core::internal::name::MAX_NAME_BYTES;
use playfit_core::{Error, Estimate};
use playfit_learner_model::{Layered, LearnerModel, Recent, Start};
use playfit_policy::{Policy, Steering};

pub use self::answer_log::AnswerLog;
pub use self::options::DomainPolicy;
use self::options::Options;
pub use self::report::ItemReport;
use crate::calibration::Calibration;
use crate::index::Index;
use crate::learner::Learner;
use crate::limits::REMEMBERED_EVIDENCE;

/// Serves each learner items on which they succeed at the target rate, and learns from every answer.
///
/// A coach is what all players share: the items, and what play has taught about them. Each player
/// is a small [`Learner`] that you own and store. A game calls [`next`](Self::next) and
/// [`record`](Self::record) in turn; the rest is optional.
///
/// ```
/// use playfit_adaptive_selector::{Answer, Bank, Coach, SeededRng, Timestamp};
///
/// let bank = Bank::from_levels([("1 + 1", 1), ("7 x 8", 13), ("95 x 84", 28)])?;
/// let mut coach = Coach::new(bank);
/// let mut learner = coach.new_learner();
/// let (now, mut rng) = (Timestamp::from_secs(1_700_000_000), SeededRng::new(1));
/// let before = coach.skill(&learner, now);
///
/// let turn = coach.next(&mut learner, now, &mut rng)?;
/// println!("What is {}?", turn.item());
/// let feedback = coach.record(&mut learner, turn, Answer::right(), now)?;
/// assert!(feedback.skill().rating() > before.rating());
/// # Ok::<(), playfit_adaptive_selector::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Coach<M: LearnerModel = Layered, P = Steering> {
    pub(crate) bank: Bank,
    pub(crate) model: M,
    pub(crate) policy: P,
    pub(crate) options: Options,
    pub(crate) calibration: Calibration<M>,
    pub(crate) index: Index,
    /// The ids of the latest evidence.
    pub(crate) absorbed: Recent<(), REMEMBERED_EVIDENCE>,
}

impl Coach {
    /// A coach with the default model and policy, which holds learners at 70%.
    pub fn new(bank: Bank) -> Self {
        Self::from_parts(bank, Layered::default(), Steering::default())
    }
}

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// A coach with another model, such as any [`RatingSystem`](playfit_core::RatingSystem), or
    /// another [`Policy`].
    pub fn from_parts(bank: Bank, model: M, policy: P) -> Self {
        let mut coach = Self {
            calibration: Calibration::new(&model),
            bank,
            model,
            policy,
            options: Options::default(),
            index: Index::default(),
            absorbed: Recent::new(),
        };
        coach.file_new_items(|_| None);
        coach
    }

    /// A learner of whom nothing is known. They start where the latest such learners turned out to
    /// be, or else in the middle of the bank.
    pub fn new_learner(&self) -> Learner<M> {
        self.newcomer(None, None)
    }

    /// A learner whose skill you can guess, on the scale of the items. A deviation of 350 suits a
    /// rough guess; if earlier guesses were off in one direction, the default model corrects this one.
    ///
    /// A guess in logits, such as 0 ± 1 beside items rated about 1500, counts as no guess.
    pub fn new_learner_from(&self, guess: Estimate) -> Learner<M> {
        self.newcomer(None, check::in_points(guess, self.bank.middle()).ok())
    }

    /// A learner in a cohort, such as a school or a year group, with or without a `guess`.
    ///
    /// The default model learns where each cohort starts from its first few learners, and no other
    /// cohort moves that. A name that is new begins a cohort.
    ///
    /// # Errors
    /// If the name does not have from 1 to 4,096 bytes, or the guess is in logits.
    pub fn new_learner_in(
        &self,
        cohort: &str,
        guess: Option<Estimate>,
    ) -> Result<Learner<M>, Error> {
        check::count("the length of a cohort's name", cohort.len(), 1, MAX_NAME_BYTES)?;
        let guess = guess.map(|guess| check::in_points(guess, self.bank.middle())).transpose()?;
        Ok(self.newcomer(Some(cohort), guess))
    }

    fn newcomer(&self, cohort: Option<&str>, guess: Option<Estimate>) -> Learner<M> {
        let unknown = || Start::unknown(self.bank.middle(), self.bank.spread());
        let start = guess.map_or_else(unknown, Start::from).with_cohort(cohort);
        Learner::new(self.model.new_skill(&self.calibration.population, &start))
    }

    /// Makes a learner who was saved by playfit 0.1 independent of this coach, with the rating that
    /// they had under it. Their next answer does that too, so call this only to send them to
    /// another coach first. Any other learner stays as they are.
    pub fn migrate(&self, learner: &mut Learner<M>) {
        if let Cow::Owned(skill) = self.opened(learner) {
            learner.profile.skill = skill;
        }
    }

    /// The model's settings.
    pub fn model(&self) -> &M {
        &self.model
    }

    /// The policy.
    pub fn policy(&self) -> &P {
        &self.policy
    }
}
