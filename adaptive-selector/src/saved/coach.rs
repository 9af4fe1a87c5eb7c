//! Formats 2 and 3 of a coach. They differ only in their parts, and in the default rule for repeats.

use alloc::vec::Vec;

use playfit_bank::Bank;
use playfit_core::Error;
use playfit_core::internal::check;
use playfit_core::internal::saved::{Versioned, save_v3};
use playfit_learner_model::{LearnerModel, Recent};
use playfit_policy::Policy;
use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::format_1::FirstCoach;
use super::options::SavedOptions;
use crate::calibration::Calibration;
use crate::coach::Coach;
use crate::limits::REMEMBERED_EVIDENCE;

/// It is generic over its parts, so that saving can borrow what loading must own.
#[derive(Serialize, Deserialize)]
struct SavedCoach<B, M, P, C, R, A> {
    bank: B,
    model: M,
    policy: P,
    options: SavedOptions,
    calibration: C,
    /// Each item's place in its group, or `None` if it is retired. The places decide ties between
    /// items, so a resumed run needs them.
    ranks: R,
    absorbed: A,
}

type Loaded<M, P> =
    SavedCoach<Bank, M, P, Calibration<M>, Vec<Option<u32>>, Recent<(), REMEMBERED_EVIDENCE>>;

impl<M: LearnerModel + Serialize, P: Serialize> Serialize for Coach<M, P>
where
    Calibration<M>: Serialize,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { bank, model, policy, options, calibration, index, absorbed } = self;
        let (options, ranks) = (options.into(), &index.ranks);
        save_v3(
            &SavedCoach { bank, model, policy, options, calibration, ranks, absorbed },
            serializer,
        )
    }
}

impl<'de, M, P> Deserialize<'de> for Coach<M, P>
where
    M: LearnerModel<Population: DeserializeOwned, Item: DeserializeOwned> + Deserialize<'de>,
    P: Policy + Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        type Any<M, P, S, I> = Versioned<FirstCoach<M, P, S, I>, Loaded<M, P>, Loaded<M, P>>;
        let coach = match Any::<M, P, _, _>::deserialize(deserializer)? {
            Versioned::V1(old) => old.open(),
            Versioned::V2(mut saved) => {
                saved.options.replace_old_default();
                saved.calibration.level_range = saved.bank.level_range();
                saved.open()
            }
            Versioned::V3(saved) => saved.open(),
        };
        coach.map_err(de::Error::custom)
    }
}

impl<M: LearnerModel, P: Policy> Loaded<M, P> {
    fn open(self) -> Result<Coach<M, P>, Error> {
        let mut coach = Coach::from_parts(self.bank, self.model, self.policy);
        let items = coach.bank.len();
        let pairs = self.calibration.items.iter().zip(&coach.calibration.items);
        let matching = pairs.filter(|(saved, ours)| saved.key == ours.key).count();
        check::count("saved items", matching, items, items)?;
        check::count("saved ranks", self.ranks.len(), items, items)?;
        coach.adopt_with_ranks(&self.calibration, &self.ranks);
        self.options.apply(&mut coach)?;
        Ok(Coach { absorbed: self.absorbed, ..coach })
    }
}
