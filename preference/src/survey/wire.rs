//! How a survey is saved. Format 2 added order, ties and rankings to the plain choices of format 1.

use alloc::string::String;
use alloc::vec::Vec;

use playfit_core::internal::check;
use playfit_core::internal::saved::{self, Versioned};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Entry, Names, Pair, Survey};
use crate::error::Error;
use crate::limits::MAX_GAMES;

#[derive(Serialize, Deserialize)]
struct Wire<P> {
    settings: Vec<String>,
    traits: Vec<String>,
    pairs: Vec<P>,
}

#[derive(Serialize, Deserialize)]
struct PairV1 {
    player: u32,
    preferred: Vec<f64>,
    other: Vec<f64>,
    traits: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
struct PairV2 {
    pair: PairV1,
    preferred_first: Option<bool>,
    tie: bool,
    games: u8,
}

impl From<PairV1> for PairV2 {
    fn from(pair: PairV1) -> Self {
        Self { pair, preferred_first: None, tie: false, games: 2 }
    }
}

impl<P: Into<PairV2>> Wire<P> {
    fn open(self) -> Result<Survey, Error> {
        let mut survey = Survey::empty(Names::new(&self.settings, &self.traits)?);
        survey.check_size(self.pairs.len())?;
        for saved in self.pairs {
            let PairV2 { pair, preferred_first, tie, games } = saved.into();
            check::count("the number of games", games.into(), 2, MAX_GAMES)?;
            let PairV1 { player, ref preferred, ref other, ref traits } = pair;
            let entry = Entry { player, preferred_first, is_tie: tie, games };
            survey.add(&[Pair { entry, preferred, other, traits }])?;
        }
        Ok(survey)
    }
}

impl Serialize for Survey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pair = |Pair { entry, preferred, other, traits }| {
            let Entry { player, preferred_first, is_tie, games } = entry;
            let [preferred, other, traits] = [preferred, other, traits].map(Vec::from);
            let pair = PairV1 { player, preferred, other, traits };
            PairV2 { pair, preferred_first, tie: is_tie, games }
        };
        let (settings, traits) = (self.setting_names().into(), self.trait_names().into());
        let pairs = self.pairs().map(pair).collect();
        saved::save_v2(&Wire { settings, traits, pairs }, serializer)
    }
}

impl<'de> Deserialize<'de> for Survey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Versioned::<Wire<PairV1>, Wire<PairV2>>::deserialize(deserializer)? {
            Versioned::V1(wire) => wire.open(),
            Versioned::V2(wire) => wire.open(),
        }
        .map_err(serde::de::Error::custom)
    }
}
