use playfit_core::internal::codec::saved_fields;
use playfit_core::internal::sip;
use playfit_core::rand_core::Rng;
use playfit_core::{Key, Timestamp};
use playfit_learner_model::response_time::TimeLesson;
use playfit_learner_model::retries::RetryLesson;
use playfit_learner_model::swing::SwingLesson;
use playfit_learner_model::{Layered, LearnerModel};

/// What one answer says about its item and about learners in general.
///
/// [`Coach::observe`](crate::Coach::observe) gives it, and any coach with that item and the same
/// model can [`absorb`](crate::Coach::absorb) it, however much later. It is small, can be saved, and
/// names no learner. It does hold the result, the strength of whoever gave it, and a hash of their
/// cohort. With features, it also holds a summary of the values that they have played. Evidence about a
/// [candidate](crate::Coach::choose) holds that item, so any coach can absorb it.
#[derive(Clone, Debug)]
pub struct Evidence<M: LearnerModel = Layered> {
    pub(crate) id: [u32; 4],
    pub(crate) item: Key,
    /// How often the item had been reset.
    pub(crate) resets: u16,
    result: Option<M::Lesson>,
    time: Option<TimeLesson>,
    retries: Option<RetryLesson>,
    swing: Option<SwingLesson>,
    /// The item, if it was a candidate and so is in no bank.
    pub(crate) candidate: Option<Candidate>,
}

#[cfg(feature = "alloc")]
type Candidate = alloc::boxed::Box<playfit_bank::Item>;
#[cfg(not(feature = "alloc"))]
type Candidate = playfit_core::internal::codec::Absent;

saved_fields! {
    #[codecs(tagged)]
    #[parts(M::Lesson)]
    impl[M: LearnerModel] Evidence<M> as struct {
        id,
        item,
        resets,
        #[before(3, Option<Untagged<M::Lesson, 2>>, |old| old.map(|lesson| lesson.0))]
        result,
        time,
        #[since(3, None)]
        retries,
        #[since(3, None)]
        swing,
        #[since(3, None)]
        candidate,
    }
}

/// What an answer's result, its response time, its later tries and its swing each teach.
#[derive(Clone, Debug)]
pub(crate) struct Lessons<L> {
    pub result: Option<L>,
    pub time: Option<TimeLesson>,
    pub retries: Option<RetryLesson>,
    pub swing: Option<SwingLesson>,
}

impl<L> Lessons<L> {
    #[inline]
    pub fn as_ref(&self) -> Lessons<&L> {
        let Self { ref result, time, retries, swing, .. } = *self;
        Lessons { result: result.as_ref(), time, retries, swing }
    }
}

/// The random part of an evidence's id. It is in two halves, which any JSON library keeps exact.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub(crate) struct Salt([u32; 2]);

impl Salt {
    /// `Coach::record` has no generator, so the evidence that it leaves with a learner has no random
    /// part. It gets one if `Coach::observe` hands it out.
    pub const NONE: Self = Self([0; 2]);

    pub fn draw<R: Rng + ?Sized>(rng: &mut R) -> Self {
        let bits = rng.next_u64();
        Self([(bits >> 32) as u32, bits as u32])
    }

    fn bits(self) -> u64 {
        u64::from(self.0[0]) << 32 | u64::from(self.0[1])
    }
}

impl<M: LearnerModel> Evidence<M> {
    /// Tells this answer from all others, as a unique key in a database can use.
    pub fn id(&self) -> u128 {
        self.id.iter().fold(0, |id, &word| id << 32 | u128::from(word))
    }

    /// Whether it is about a candidate, whose features and domains any coach would take in.
    pub fn is_about_candidate(&self) -> bool {
        self.candidate.is_some()
    }

    /// The evidence of an answer, or `None` if it teaches nothing. The id is a hash of the salt, the
    /// time, the item and the learner's number of answers, so it is unique even if two devices share a
    /// seed.
    pub(crate) fn new(
        Lessons { result, time, retries, swing }: Lessons<M::Lesson>,
        (item, resets): (Key, u16),
        (answers, now): (u32, Timestamp),
        salt: Salt,
    ) -> Option<Self> {
        let Key([first, second, third]) = item;
        let id = hash([salt.bits(), now.as_millis() as u64], [first, second, third, answers]);
        let teaches = result.is_some() || time.is_some();
        teaches.then_some(Self { id, item, resets, result, time, retries, swing, candidate: None })
    }

    /// The same evidence, with a random number mixed into its id.
    #[cfg(feature = "alloc")]
    pub(crate) fn salted(self, salt: Salt) -> Self {
        Self { id: hash([salt.bits(), 0], self.id), ..self }
    }

    pub(crate) fn lessons(&self) -> Lessons<&M::Lesson> {
        let Self { ref result, time, retries, swing, .. } = *self;
        Lessons { result: result.as_ref(), time, retries, swing }
    }

    /// The first 96 bits of the id, by which a coach recognises evidence that it has absorbed.
    pub(crate) fn key(&self) -> Key {
        Key([self.id[0], self.id[1], self.id[2]])
    }
}

fn hash(key: [u64; 2], words: [u32; 4]) -> [u32; 4] {
    let hash = sip::hash_128(key, words.map(u32::to_le_bytes).as_flattened());
    [96, 64, 32, 0].map(|shift| (hash >> shift) as u32)
}
