//! How a study's members are saved. The field names are frozen; the conversions give today's names.

use alloc::vec::Vec;

use playfit_core::internal::check;
use serde::{Deserialize, Serialize};

use super::appeal::Appeals;
use super::data::sign;
use super::member::Member;
use super::posterior::Posterior;
use super::taste::Tastes;
use super::unit::{Axis, Unit};
use crate::error::{Error, check_length};
use crate::limits::{CAMPS, MAX_AXES, MAX_DESIGNS, MAX_MEMBERS, MAX_UNITS, MAX_WEIGHT, MAX_Z};
use crate::scaling::check_magnitudes;
use crate::surface::ensemble::Form;
use crate::survey::Survey;
use crate::survey::designs::Designs;

#[derive(Serialize, Deserialize)]
pub(crate) struct MemberWire {
    slopes: Vec<f32>,
    steepness: f32,
    units: Vec<UnitWire>,
    carelessness: f32,
    order: f32,
    appeal_spread: f32,
    appeals: Vec<f32>,
    camps: Vec<f32>,
    camp_of: Vec<u8>,
    quirk_spread: f32,
    quirks: Vec<f32>,
}

#[derive(Serialize, Deserialize)]
struct UnitWire {
    /// It is false for a product. A cliff is written as a hill, and listed in
    /// [`Posterior::cliffs`].
    hill: bool,
    upright: bool,
    size: f32,
    narrowness: f32,
    /// The setting, its partner, and the z-scores of the centre, the narrowness and the shift.
    axes: Vec<(u8, Option<u8>, [f32; 3])>,
}

impl Posterior {
    pub fn to_wire(&self) -> Vec<MemberWire> {
        self.members.iter().cloned().map(MemberWire::from).collect()
    }

    /// The member and the unit of each cliff.
    pub fn cliffs(&self) -> Vec<[usize; 2]> {
        let mut cliffs = Vec::new();
        for (at, Member { units, .. }) in self.members.iter().enumerate() {
            let own = (0..units.len()).filter(|&unit| units[unit].form == Form::Cliff);
            cliffs.extend(own.map(|unit| [at, unit]));
        }
        cliffs
    }

    pub fn from_wire(
        saved: Vec<MemberWire>,
        cliffs: &[[usize; 2]],
        survey: &Survey,
        testers: usize,
    ) -> Result<Self, Error> {
        check::count("the number of members", saved.len(), 1, MAX_MEMBERS)?;
        let sizes = Sizes {
            settings: survey.setting_names().len(),
            features: survey.names.all().len(),
            designs: Designs::with_appeals(&survey.wins()).0.len(),
            testers,
        };
        let members = saved.into_iter().take(super::MEMBERS).map(|member| member.open(&sizes));
        let mut members: Vec<Member> = members.collect::<Result<_, _>>()?;
        for &[member, unit] in cliffs {
            let Some(member) = members.get_mut(member) else { continue };
            let ridge =
                member.units.get_mut(unit).filter(|it| it.form == Form::Hill && it.axis_count == 1);
            check::that("a cliff's unit", unit as f64, ridge.is_some(), "a hill with one axis")?;
            ridge.into_iter().for_each(|ridge| ridge.form = Form::Cliff);
        }
        Ok(Self { members })
    }
}

struct Sizes {
    settings: usize,
    features: usize,
    designs: usize,
    testers: usize,
}

impl From<Member> for MemberWire {
    fn from(member: Member) -> Self {
        let Tastes { camps, camp_of, scale_z, quirks } = member.tastes.unwrap_or_default();
        Self {
            slopes: member.slopes,
            steepness: member.slope_scale_z,
            units: member.units.iter().map(UnitWire::from).collect(),
            carelessness: member.lapse_z,
            order: member.order_z,
            appeal_spread: member.appeals.scale_z,
            appeals: member.appeals.of_design,
            camps,
            camp_of,
            quirk_spread: scale_z,
            quirks,
        }
    }
}

impl MemberWire {
    fn open(self, sizes: &Sizes) -> Result<Member, Error> {
        let Self { slopes, steepness, carelessness, order, camps, camp_of, quirks, .. } = self;
        let Self { units, appeal_spread, mut appeals, quirk_spread, .. } = self;
        check_length("a member's slopes", slopes.len(), sizes.settings)?;
        check::count("the number of a member's appeals", appeals.len(), 0, MAX_DESIGNS)?;
        check_length("a member's camps", camps.len(), CAMPS * sizes.settings)?;
        check_length("a member's testers", camp_of.len(), sizes.testers)?;
        check_length("a member's quirks", quirks.len(), sizes.testers * sizes.settings)?;
        check::count("the number of units", units.len(), 0, MAX_UNITS)?;
        let z_scores = [steepness, carelessness, order, appeal_spread, quirk_spread];
        check_magnitudes("a z-score", z_scores.iter().chain(&camps), MAX_Z)?;
        check_magnitudes("a weight", slopes.iter().chain(&appeals).chain(&quirks), MAX_WEIGHT)?;
        for &camp in &camp_of {
            check::count("a tester's camp", camp.into(), 0, CAMPS - 1)?;
        }
        // Which designs get an appeal is tuned. Appeals saved for another list are refitted.
        if appeals.len() != sizes.designs {
            appeals = alloc::vec![0.0; sizes.designs];
        }
        Ok(Member {
            slopes,
            slope_scale_z: steepness,
            units: units.iter().map(|unit| unit.open(sizes)).collect::<Result<_, _>>()?,
            lapse_z: carelessness,
            order_z: order,
            appeals: Appeals { scale_z: appeal_spread, of_design: appeals },
            tastes: Some(Tastes { camps, camp_of, scale_z: quirk_spread, quirks }),
        })
    }
}

impl From<&Unit> for UnitWire {
    fn from(unit: &Unit) -> Self {
        let axis = |&Axis { setting, centre, narrowness, partner, shift }| {
            (setting as u8, partner.map(|at| at as u8), [centre, narrowness, shift])
        };
        Self {
            hill: unit.form != Form::Product,
            upright: unit.sign > 0.0,
            size: unit.height_z,
            narrowness: unit.narrowness,
            axes: unit.axes[..unit.axis_count].iter().map(axis).collect(),
        }
    }
}

impl UnitWire {
    fn open(&self, sizes: &Sizes) -> Result<Unit, Error> {
        let &Self { hill, upright, size, narrowness, .. } = self;
        let most = if hill { MAX_AXES } else { 1 };
        let axis_count = check::count("the number of axes", self.axes.len(), 1, most)?;
        let of_axes = self.axes.iter().flat_map(|axis| &axis.2);
        check_magnitudes("a z-score", [size, narrowness].iter().chain(of_axes), MAX_Z)?;
        let mut axes = [Axis::default(); MAX_AXES];
        for (axis, &(setting, partner, [centre, narrowness, shift])) in
            axes.iter_mut().zip(&self.axes)
        {
            let setting = check::count("an axis's setting", setting.into(), 0, sizes.settings - 1)?;
            let checked =
                |at: u8| check::count("an axis's partner", at.into(), 0, sizes.features - 1);
            let partner = partner.map(checked).transpose()?;
            *axis = Axis { setting, centre, narrowness, partner, shift };
        }
        let form = if hill { Form::Hill } else { Form::Product };
        Ok(Unit { form, sign: sign(upright), height_z: size, narrowness, axes, axis_count })
    }
}
