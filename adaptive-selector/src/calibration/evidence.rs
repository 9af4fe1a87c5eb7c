use core::hash::Hasher;

use playfit_core::Timestamp;
use siphasher::sip128::{Hasher128, SipHasher13};

use crate::items::Key;
use crate::model::{Layered, LearnerModel};
use crate::signals::pace::TimeLesson;

/// What one answer says about its item and about learners in general.
///
/// [`Coach::observe`](crate::Coach::observe) gives it, and any coach with that item and the same
/// model can [`absorb`](crate::Coach::absorb) it, however much later. It is small, can be saved, and
/// names no learner. It does hold the result, the strength of whoever gave it, and a hash of their
/// cohort.
#[derive(Clone, Debug)]
pub struct Evidence<M: LearnerModel = Layered> {
    pub(crate) id: [u32; 4],
    pub(crate) item: Key,
    /// How often the item had been reset.
    pub(crate) resets: u16,
    pub(crate) lessons: Lessons<M::Lesson>,
}

#[derive(Clone, Debug)]
pub(crate) struct Lessons<L> {
    pub result: Option<L>,
    pub time: Option<TimeLesson>,
}

impl<M: LearnerModel> Evidence<M> {
    /// Tells this answer from all others, as a unique key in a database can use.
    pub fn id(&self) -> u128 {
        self.id.iter().fold(0, |id, &word| id << 32 | u128::from(word))
    }

    /// `None` if the answer teaches nothing. The id mixes a random number with the circumstances,
    /// since devices may share a seed.
    pub(crate) fn new(
        lessons: Lessons<M::Lesson>,
        (item, resets): (Key, u16),
        (answers, now): (u32, Timestamp),
        salt: u64,
    ) -> Option<Self> {
        let id = hash([salt, now.as_millis() as u64], item.0.iter().chain([&answers]));
        let teaches = lessons.result.is_some() || lessons.time.is_some();
        teaches.then_some(Self { id, item, resets, lessons })
    }

    /// The same evidence, with a random number mixed into its id.
    #[cfg(feature = "alloc")]
    pub(crate) fn salted(self, salt: u64) -> Self {
        Self { id: hash([salt, 0], self.id.iter()), ..self }
    }

    /// Enough of the id for a coach to remember.
    pub(crate) fn key(&self) -> Key {
        Key([self.id[0], self.id[1], self.id[2]])
    }
}

fn hash<'a>(keys: [u64; 2], words: impl Iterator<Item = &'a u32>) -> [u32; 4] {
    let mut hasher = SipHasher13::new_with_keys(keys[0], keys[1]);
    words.for_each(|word| hasher.write(&word.to_le_bytes()));
    let hash = hasher.finish128().as_u128();
    [96, 64, 32, 0].map(|shift| (hash >> shift) as u32)
}
