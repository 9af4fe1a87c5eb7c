//! How a model is saved. Format 2 added the offsets to the names and the surface of format 1.
//! Format 3 has the same fields, but its surface may have cliffs or be the paper's network.

use alloc::string::String;
use alloc::vec::Vec;

use playfit_core::internal::check;
use playfit_core::internal::saved::{self, Versioned};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::PreferenceModel;
use super::offsets::{MemberAppeals, Offsets};
use crate::error::{Error, check_length};
use crate::limits::{MAX_DESIGNS, MAX_VALUE, MAX_WEIGHT};
use crate::scaling::check_magnitudes;
use crate::survey::designs::Designs;
use crate::survey::names::Names;

#[derive(Serialize, Deserialize)]
struct V1 {
    settings: Vec<String>,
    traits: Vec<String>,
    surface: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
struct V2 {
    model: V1,
    order: f64,
    designs: Vec<Vec<f64>>,
    members: Vec<MemberAppeals>,
}

fn open(V2 { model, order, designs, members }: V2) -> Result<PreferenceModel, Error> {
    let names = Names::new(&model.settings, &model.traits)?;
    let model = PreferenceModel::new(names, model.surface, Offsets::default())?;
    let count = model.surface().members();
    let fits_kind = count.is_some() || (order == 0.0 && designs.is_empty());
    check::that("the surface's kind", 0.0, fits_kind, "1 in a model with order or designs")?;
    check::within("the order effect", order, -MAX_WEIGHT, MAX_WEIGHT)?;
    check::count("the number of designs", designs.len(), 0, MAX_DESIGNS)?;
    let is_sorted = designs.is_sorted_by(|a, b| a < b);
    check::that("the number of designs", designs.len() as f64, is_sorted, "in order")?;
    for design in &designs {
        check_length("a design", design.len(), model.setting_names().len())?;
        check_magnitudes("a setting", design, MAX_VALUE)?;
    }
    let expected = count.filter(|_| !designs.is_empty()).unwrap_or(0);
    check_length("the list of members", members.len(), expected)?;
    for MemberAppeals { of_design, .. } in &members {
        check_length("a member's appeals", of_design.len(), designs.len())?;
        check_magnitudes("an appeal", of_design, MAX_VALUE)?;
    }
    Ok(PreferenceModel { offsets: Offsets { order, designs: Designs(designs), members }, ..model })
}

impl Serialize for PreferenceModel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (settings, traits) = (self.setting_names().into(), self.trait_names().into());
        let model = V1 { settings, traits, surface: self.numbers.clone() };
        let Offsets { order, designs: Designs(designs), members } = self.offsets.clone();
        saved::save_v3(&V2 { model, order, designs, members }, serializer)
    }
}

impl<'de> Deserialize<'de> for PreferenceModel {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        open(match Versioned::<V1, V2, V2>::deserialize(deserializer)? {
            Versioned::V1(model) => {
                V2 { model, order: 0.0, designs: [].into(), members: [].into() }
            }
            Versioned::V2(wire) | Versioned::V3(wire) => wire,
        })
        .map_err(serde::de::Error::custom)
    }
}
