use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Study, check_inside, check_range, count_testers};
use crate::Error;
use crate::error::check_length;
use crate::preference::Survey;
use crate::preference::hills::{MemberWire, Panel};

#[derive(Serialize, Deserialize)]
struct Wire {
    survey: Survey,
    ranges: Vec<[f64; 2]>,
    members: Vec<MemberWire>,
}

impl From<&Study> for Wire {
    fn from(study: &Study) -> Self {
        Self {
            survey: study.survey.clone(),
            ranges: study.ranges.iter().map(|range| [*range.start(), *range.end()]).collect(),
            members: study.panel.to_wire(),
        }
    }
}

impl TryFrom<Wire> for Study {
    type Error = Error;

    fn try_from(Wire { survey, ranges, members }: Wire) -> Result<Self, Error> {
        let ranges: Vec<_> = ranges.iter().map(|&[start, end]| start..=end).collect();
        check_length("the list of ranges", ranges.len(), survey.names.all().len())?;
        ranges.iter().try_for_each(check_range)?;
        for pair in survey.pairs() {
            for game in [pair.preferred(), pair.other()] {
                check_inside(&[game, pair.traits()].concat(), &ranges)?;
            }
        }
        let testers = count_testers(survey.pairs().map(|pair| pair.player()))?;
        Ok(Self { panel: Panel::from_wire(members, &survey, testers)?, survey, ranges })
    }
}

playfit_core::internal::saved::saved_as!([] Study => Wire);
