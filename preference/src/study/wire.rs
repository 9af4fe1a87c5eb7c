//! How a study is saved. Format 3 added cliffs, and the answers to earlier declarations.

use alloc::vec::Vec;

use playfit_core::internal::check;
use playfit_core::internal::saved::{self, Absent, Versioned};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::history::History;
use super::{Study, check_inside, check_testers};
use crate::error::{Error, check_length};
use crate::hills::{MemberWire, Posterior};
use crate::limits::{EARLIER_GAME_SLACK, ROUNDING_SLACK};
use crate::scaling::check_range;
use crate::surface::ensemble::Form;
use crate::survey::Survey;

#[derive(Serialize, Deserialize)]
struct Wire<F> {
    survey: Survey,
    ranges: Vec<[f64; 2]>,
    members: Vec<MemberWire<F>>,
}

#[derive(Serialize, Deserialize)]
struct WireV3 {
    study: Wire<Form>,
    /// The answers to each earlier declaration.
    earlier: Vec<Survey>,
    /// How many of the study's first pairs came from those.
    applied: usize,
}

impl<F: Into<Form>> Wire<F> {
    fn open(self, history: History) -> Result<Study, Error> {
        let Self { survey, ranges, members } = self;
        ranges.iter().copied().try_for_each(check_range)?;
        let ranges: Vec<_> = ranges.iter().map(|&[start, end]| start..=end).collect();
        check_length("the list of ranges", ranges.len(), survey.names.all().len())?;
        let most = survey.len().min(history.surveys.iter().map(Survey::len).sum());
        check::count("the number of earlier pairs that apply", history.applied, 0, most)?;
        let trait_ranges = &ranges[survey.setting_names().len()..];
        for pair in history.surveys.iter().flat_map(Survey::pairs) {
            check_inside(pair.traits(), trait_ranges, ROUNDING_SLACK)?;
        }
        for (at, pair) in survey.pairs().enumerate() {
            let slack = if at < history.applied { EARLIER_GAME_SLACK } else { ROUNDING_SLACK };
            for game in [pair.preferred(), pair.other()] {
                check_inside(&[game, pair.traits()].concat(), &ranges, slack)?;
            }
        }
        check_testers(&survey, None)?;
        let posterior = Posterior::from_wire(members, &survey)?;
        Ok(Study { posterior, survey, ranges, history })
    }
}

impl Serialize for Study {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ranges = self.ranges.iter().map(|range| [*range.start(), *range.end()]).collect();
        let study = Wire { survey: self.survey.clone(), ranges, members: self.posterior.to_wire() };
        let History { surveys, applied } = self.history.clone();
        saved::save_v3(&WireV3 { study, earlier: surveys, applied }, serializer)
    }
}

impl<'de> Deserialize<'de> for Study {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Versioned::<Wire<bool>, Absent, WireV3>::deserialize(deserializer)? {
            Versioned::V1(study) => study.open(History::default()),
            Versioned::V3(WireV3 { study, earlier, applied }) => {
                study.open(History { surveys: earlier, applied })
            }
        }
        .map_err(serde::de::Error::custom)
    }
}
