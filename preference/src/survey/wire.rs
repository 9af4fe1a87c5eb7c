//! A survey of plain choices is saved in format 1. Format 2 adds order, ties and rankings.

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

impl From<Pair<'_>> for PairV1 {
    fn from(pair: Pair<'_>) -> Self {
        let [preferred, other, traits] = [pair.preferred, pair.other, pair.traits].map(Vec::from);
        Self { player: pair.player(), preferred, other, traits }
    }
}

impl From<Pair<'_>> for PairV2 {
    fn from(pair: Pair<'_>) -> Self {
        let Entry { preferred_first, is_tie, games, .. } = pair.entry;
        Self { pair: pair.into(), preferred_first, tie: is_tie, games }
    }
}

impl From<PairV1> for PairV2 {
    fn from(pair: PairV1) -> Self {
        Self { pair, preferred_first: None, tie: false, games: 2 }
    }
}

impl<P> Wire<P> {
    fn new<'a>(survey: &'a Survey) -> Self
    where
        P: From<Pair<'a>>,
    {
        Self {
            settings: survey.setting_names().into(),
            traits: survey.trait_names().into(),
            pairs: survey.pairs().map(P::from).collect(),
        }
    }

    fn open(self) -> Result<Survey, Error>
    where
        P: Into<PairV2>,
    {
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
        if self.entries.iter().all(|entry| *entry == Entry::plain(entry.player)) {
            saved::save(&Wire::<PairV1>::new(self), serializer)
        } else {
            saved::save_v2(&Wire::<PairV2>::new(self), serializer)
        }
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
