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
use crate::survey::names::Names;

/// `F` is what tells a unit's form: a [`Form`], or in format 1, which had no cliffs, a `bool`.
#[derive(Serialize, Deserialize)]
pub(crate) struct MemberWire<F = Form> {
    slopes: Vec<f32>,
    steepness: f32,
    units: Vec<UnitWire<F>>,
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
struct UnitWire<F> {
    #[serde(alias = "hill")]
    form: F,
    upright: bool,
    size: f32,
    narrowness: f32,
    /// The setting, its partner, and the z-scores of the centre, the narrowness and the shift.
    axes: Vec<(u8, Option<u8>, [f32; 3])>,
}

impl From<bool> for Form {
    fn from(is_hill: bool) -> Self {
        if is_hill { Self::Hill } else { Self::Product }
    }
}

impl Posterior {
    pub fn to_wire(&self) -> Vec<MemberWire> {
        self.members.iter().cloned().map(MemberWire::from).collect()
    }

    pub fn from_wire(
        saved: Vec<MemberWire<impl Into<Form>>>,
        survey: &Survey,
    ) -> Result<Self, Error> {
        check::count("the number of members", saved.len(), 1, MAX_MEMBERS)?;
        let (testers, designs) =
            (survey.players().len(), Designs::with_appeals(&survey.wins()).0.len());
        let members = saved.into_iter().take(super::MEMBERS);
        let members = members.map(|member| member.open(&survey.names, testers, designs));
        Ok(Self { members: members.collect::<Result<_, _>>()? })
    }
}

impl From<Member> for MemberWire {
    fn from(member: Member) -> Self {
        let Tastes { camps, camp_of, scale_z, quirks } = member.tastes;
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

impl<F: Into<Form>> MemberWire<F> {
    fn open(self, names: &Names, testers: usize, designs: usize) -> Result<Member, Error> {
        let settings = names.settings().len();
        let Self { slopes, steepness, carelessness, order, camps, camp_of, quirks, .. } = self;
        let Self { units, appeal_spread, mut appeals, quirk_spread, .. } = self;
        check_length("a member's slopes", slopes.len(), settings)?;
        check::count("the number of a member's appeals", appeals.len(), 0, MAX_DESIGNS)?;
        check_length("a member's camps", camps.len(), CAMPS * settings)?;
        check_length("a member's testers", camp_of.len(), testers)?;
        check_length("a member's quirks", quirks.len(), testers * settings)?;
        check::count("the number of units", units.len(), 0, MAX_UNITS)?;
        let z_scores = [steepness, carelessness, order, appeal_spread, quirk_spread];
        check_magnitudes("a z-score", z_scores.iter().chain(&camps), MAX_Z)?;
        check_magnitudes("a weight", slopes.iter().chain(&appeals).chain(&quirks), MAX_WEIGHT)?;
        for &camp in &camp_of {
            check::count("a tester's camp", camp.into(), 0, CAMPS - 1)?;
        }
        // Which designs get an appeal is tuned. Appeals saved for another list are refitted.
        if appeals.len() != designs {
            appeals = alloc::vec![0.0; designs];
        }
        Ok(Member {
            slopes,
            slope_scale_z: steepness,
            units: units.into_iter().map(|unit| unit.open(names)).collect::<Result<_, _>>()?,
            lapse_z: carelessness,
            order_z: order,
            appeals: Appeals { scale_z: appeal_spread, of_design: appeals },
            tastes: Tastes { camps, camp_of, scale_z: quirk_spread, quirks },
        })
    }
}

impl From<&Unit> for UnitWire<Form> {
    fn from(unit: &Unit) -> Self {
        let axis = |&Axis { setting, centre, narrowness, partner, shift }| {
            (setting as u8, partner.map(|at| at as u8), [centre, narrowness, shift])
        };
        Self {
            form: unit.form,
            upright: unit.sign > 0.0,
            size: unit.height_z,
            narrowness: unit.narrowness,
            axes: unit.axes[..unit.axis_count].iter().map(axis).collect(),
        }
    }
}

impl<F: Into<Form>> UnitWire<F> {
    fn open(self, names: &Names) -> Result<Unit, Error> {
        let Self { upright, size, narrowness, .. } = self;
        let (form, settings, features) =
            (self.form.into(), names.settings().len(), names.all().len());
        let most = if form == Form::Hill { MAX_AXES } else { 1 };
        let axis_count = check::count("the number of axes", self.axes.len(), 1, most)?;
        let of_axes = self.axes.iter().flat_map(|axis| &axis.2);
        check_magnitudes("a z-score", [size, narrowness].iter().chain(of_axes), MAX_Z)?;
        let mut axes = [Axis::default(); MAX_AXES];
        for (axis, &(setting, partner, [centre, narrowness, shift])) in
            axes.iter_mut().zip(&self.axes)
        {
            let setting = check::count("an axis's setting", setting.into(), 0, settings - 1)?;
            let checked = |at: u8| check::count("an axis's partner", at.into(), 0, features - 1);
            let partner = partner.map(checked).transpose()?;
            *axis = Axis { setting, centre, narrowness, partner, shift };
        }
        Ok(Unit { form, sign: sign(upright), height_z: size, narrowness, axes, axis_count })
    }
}
