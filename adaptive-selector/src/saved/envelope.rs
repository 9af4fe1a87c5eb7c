//! The serde implementations: which format each public type writes, and which it reads.

use playfit_core::internal::saved::{Versioned, save_v2};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::migration::{self, Format1};
use super::{Saved, v1, v2};
use crate::calibration::Calibration;
use crate::choice::Policy;
use crate::coach::Coach;
use crate::error::Error;
use crate::items::Bank;
use crate::learner::Learner;
use crate::model::LearnerModel;

in_first_format!([M: LearnerModel] Calibration<M>);

impl Serialize for Bank {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        save_v2(&self.save(), serializer)
    }
}

impl<'de> Deserialize<'de> for Bank {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let wire = match Versioned::<_, _>::deserialize(deserializer)? {
            Versioned::V1(old) => migration::bank(old),
            Versioned::V2(wire) => wire,
        };
        Self::load(wire).map_err(D::Error::custom)
    }
}

impl<M> Serialize for Learner<M>
where
    M: LearnerModel<Skill: Saved<Wire: Serialize>, Lesson: Saved<Wire: Serialize>>,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        save_v2(&self.save(), serializer)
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
        let wire = match Versioned::<_, _>::deserialize(deserializer)? {
            Versioned::V1(old) => migration::learner::<M, _>(old),
            Versioned::V2(wire) => wire,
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
        save_v2(&wire, serializer)
    }
}

impl<'de, M, P> Deserialize<'de> for Coach<M, P>
where
    M: Format1<SharedV1: Deserialize<'de>, ItemV1: Deserialize<'de>> + Deserialize<'de>,
    P: Policy + Deserialize<'de>,
    Calibration<M>: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let coach = match Versioned::<v1::Coach<M, P, _, _>, _>::deserialize(deserializer)? {
            Versioned::V1(old) => migration::coach(old),
            Versioned::V2(wire) => resumed(wire),
        };
        coach.map_err(D::Error::custom)
    }
}

fn resumed<M: LearnerModel, P: Policy>(
    wire: v2::Coach<Bank, M, P, Calibration<M>>,
) -> Result<Coach<M, P>, Error> {
    let mut coach = Coach::from_parts(wire.bank, wire.model, wire.policy);
    coach.resume(&wire.calibration, &wire.ranks, wire.options)?;
    coach.absorbed = Saved::load(wire.absorbed)?;
    Ok(coach)
}
