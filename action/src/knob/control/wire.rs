//! How a [`Knob`] is saved. Format 2 is format 1 and the margins, and format 3 adds the choices.

use playfit_core::internal::check::TARGETS;
use playfit_core::internal::saved::{self, Versioned, save_v3};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Belief, Error, Knob, MARGINS_KEPT, Margins, Real, STEPS, Scale, Surplus};
use crate::knob::belief;
use crate::scale::MAX_SETTING;

#[derive(Serialize, Deserialize)]
struct Wire {
    easiest: f64,
    hardest: f64,
    is_log: bool,
    levels: Option<u16>,
    target: f64,
    max_step: f64,
    is_frozen: bool,
    setting: f64,
    surplus: f64,
    tracks: belief::wire::Wire,
}

impl<F: Real> From<&Knob<F>> for Wire {
    fn from(knob: &Knob<F>) -> Self {
        Self {
            easiest: knob.scale.easiest.as_f64(),
            hardest: knob.scale.hardest.as_f64(),
            is_log: knob.scale.is_log,
            levels: knob.scale.levels,
            target: knob.target.as_f64(),
            max_step: knob.max_step.as_f64(),
            is_frozen: knob.is_frozen,
            setting: knob.setting.as_f64(),
            surplus: knob.surplus.0.as_f64(),
            tracks: knob.belief.save(),
        }
    }
}

/// How many margins of each side were seen, and those that are kept.
type MarginsWire = ([u16; 2], [f64; 2 * MARGINS_KEPT]);

#[derive(Serialize, Deserialize)]
struct V2 {
    knob: Wire,
    margins: MarginsWire,
}

#[derive(Serialize, Deserialize)]
struct V3 {
    knob: Wire,
    margins: MarginsWire,
    choices: Option<u16>,
}

impl From<Wire> for V2 {
    fn from(knob: Wire) -> Self {
        Self { knob, margins: MarginsWire::default() }
    }
}

impl From<V2> for V3 {
    fn from(V2 { knob, margins }: V2) -> Self {
        Self { knob, margins, choices: None }
    }
}

impl<F: Real> TryFrom<V3> for Knob<F> {
    type Error = Error;

    fn try_from(V3 { knob: wire, margins, choices }: V3) -> Result<Self, Error> {
        let setting = |value| saved::number::<F>(value, (-MAX_SETTING, MAX_SETTING));
        let scale =
            Scale::load(setting(wire.easiest), setting(wire.hardest), wire.is_log, wire.levels)?;
        let knob = Self {
            is_frozen: wire.is_frozen,
            setting: scale.check_inside("setting", setting(wire.setting))?,
            surplus: Surplus::load(wire.surplus)?,
            margins: Margins::load(margins.0, &margins.1)?,
            belief: Belief::load(&wire.tracks)?,
            ..Self::on(scale)
        };
        let knob = choices.map(u32::from).into_iter().try_fold(knob, Self::with_choices)?;
        knob.with_target(saved::number(wire.target, TARGETS))?
            .with_max_step(saved::number(wire.max_step, STEPS))
    }
}

impl<F: Real> Serialize for Knob<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (seen, mut margins) = self.margins.save();
        let margins = (seen, core::array::from_fn(|_| margins.next().unwrap_or_default()));
        save_v3(
            &V3 { knob: self.into(), margins, choices: self.choices.map(u16::from) },
            serializer,
        )
    }
}

impl<'de, F: Real> Deserialize<'de> for Knob<F> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let newest: V3 = match Versioned::<Wire, V2, V3>::deserialize(deserializer)? {
            Versioned::V1(wire) => V2::from(wire).into(),
            Versioned::V2(wire) => wire.into(),
            Versioned::V3(wire) => wire,
        };
        Self::try_from(newest).map_err(D::Error::custom)
    }
}
