//! The serde implementations: which format each public type writes, and which it reads.

use playfit_core::internal::saved::{Absent, Versioned, save_v3};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::migration::{self, Format1};
use super::{Saved, from_v2, v1, v2};
use crate::calibration::Calibration;
use crate::choice::Policy;
use crate::coach::Coach;
use crate::error::Error;
use crate::items::Bank;
use crate::learner::Learner;
use crate::model::LearnerModel;

impl<M> Serialize for Calibration<M>
where
    M: LearnerModel<Population: Saved<Wire: Serialize>, Item: Saved<Wire: Serialize>>,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        save_v3(&self.save(), serializer)
    }
}

impl<'de, M> Deserialize<'de> for Calibration<M>
where
    M: LearnerModel<Population: Saved<Wire: Deserialize<'de>>, Item: Saved<Wire: Deserialize<'de>>>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Release 0.2 was the first to save a calibration, so it tagged it `V1`.
        let wire = match Versioned::<_, Absent, _>::deserialize(deserializer)? {
            Versioned::V1(old) => from_v2::calibration(old),
            Versioned::V3(wire) => wire,
        };
        Self::load(wire).map_err(D::Error::custom)
    }
}

impl Serialize for Bank {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        save_v3(&self.save(), serializer)
    }
}

impl<'de> Deserialize<'de> for Bank {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let wire = match Versioned::deserialize(deserializer)? {
            Versioned::V1(old) => from_v2::bank(migration::bank(old)),
            Versioned::V2(old) => from_v2::bank(old),
            Versioned::V3(wire) => wire,
        };
        Self::load(wire).map_err(D::Error::custom)
    }
}

impl<M> Serialize for Learner<M>
where
    M: LearnerModel<Skill: Saved<Wire: Serialize>, Lesson: Saved<Wire: Serialize>>,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        save_v3(&self.save(), serializer)
    }
}

impl<'de, M> Deserialize<'de> for Learner<M>
where
    M: Format1<
            SkillV1: Deserialize<'de>,
            Skill: Saved<Wire: Deserialize<'de>>,
            Lesson: Saved<Wire: Deserialize<'de>>,
        >,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let wire = match Versioned::deserialize(deserializer)? {
            Versioned::V1(old) => from_v2::learner(migration::learner::<M, _>(old)),
            Versioned::V2(old) => from_v2::learner(old),
            Versioned::V3(wire) => wire,
        };
        Self::load(wire).map_err(D::Error::custom)
    }
}

impl<M: LearnerModel + Serialize, P: Serialize> Serialize for Coach<M, P>
where
    Calibration<M>: Serialize,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let wire = v2::Coach {
            bank: &self.bank,
            model: &self.model,
            policy: &self.policy,
            options: self.options.save(),
            calibration: &self.calibration,
            ranks: self.index.ranks.clone(),
            absorbed: self.absorbed.save(),
        };
        save_v3(&wire, serializer)
    }
}

impl<'de, M, P> Deserialize<'de> for Coach<M, P>
where
    M: Format1<SharedV1: Deserialize<'de>, ItemV1: Deserialize<'de>> + Deserialize<'de>,
    P: Policy + Deserialize<'de>,
    Calibration<M>: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let coach = match Versioned::<v1::Coach<M, P, _, _>, Resumable<M, P>, _>::deserialize(
            deserializer,
        )? {
            Versioned::V1(old) => migration::coach(old),
            Versioned::V2(mut wire) => {
                wire.options.general = from_v2::options(wire.options.general);
                wire.calibration.level_range = wire.bank.level_range;
                resumed(wire)
            }
            Versioned::V3(wire) => resumed(wire),
        };
        coach.map_err(D::Error::custom)
    }
}

/// Formats 2 and 3 of a coach differ only in their parts, and in the default for repeats.
type Resumable<M, P> = v2::Coach<Bank, M, P, Calibration<M>>;

fn resumed<M: LearnerModel, P: Policy>(wire: Resumable<M, P>) -> Result<Coach<M, P>, Error> {
    let mut coach = Coach::from_parts(wire.bank, wire.model, wire.policy);
    coach.resume(&wire.calibration, &wire.ranks, wire.options)?;
    coach.absorbed = Saved::load(wire.absorbed)?;
    Ok(coach)
}
