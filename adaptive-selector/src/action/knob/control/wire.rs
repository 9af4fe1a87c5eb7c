//! How a [`Knob`] is saved. Format 2 is format 1 and the margins.

use playfit_core::internal::saved::{self, Versioned, save_v2};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Belief, Error, Knob, MARGINS_KEPT, Margins, Real, STEPS, Scale, Surplus};
use crate::action::knob::belief;
use crate::action::scale::MAX_SETTING;
use crate::model::tuning::TARGETS;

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

impl<F: Real> TryFrom<Wire> for Knob<F> {
    type Error = Error;

    fn try_from(wire: Wire) -> Result<Self, Error> {
        let setting = |value| saved::number::<F>(value, (-MAX_SETTING, MAX_SETTING));
        let scale =
            Scale::load(setting(wire.easiest), setting(wire.hardest), wire.is_log, wire.levels)?;
        let knob = Self {
            is_frozen: wire.is_frozen,
            setting: scale.check_inside("setting", setting(wire.setting))?,
            surplus: Surplus::load(wire.surplus)?,
            belief: Belief::load(&wire.tracks)?,
            ..Self::on(scale)
        };
        knob.with_target(saved::number(wire.target, TARGETS))?
            .with_max_step(saved::number(wire.max_step, STEPS))
    }
}

#[derive(Serialize, Deserialize)]
struct V2 {
    knob: Wire,
    margins: ([u16; 2], [f64; 2 * MARGINS_KEPT]),
}

/// A knob that has had no margin stays in format 1, which older releases can read.
impl<F: Real> Serialize for Knob<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (knob, (seen, mut margins)) = (Wire::from(self), self.margins.save());
        if seen == [0; 2] {
            return saved::save(&knob, serializer);
        }
        let margins = (seen, core::array::from_fn(|_| margins.next().unwrap_or_default()));
        save_v2(&V2 { knob, margins }, serializer)
    }
}

impl<'de, F: Real> Deserialize<'de> for Knob<F> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (wire, margins) = match Versioned::<Wire, V2>::deserialize(deserializer)? {
            Versioned::V1(wire) => (wire, Ok(Margins::new())),
            Versioned::V2(V2 { knob, margins }) => (knob, Margins::load(margins.0, &margins.1)),
        };
        let knob = Self::try_from(wire).map_err(D::Error::custom)?;
        Ok(Self { margins: margins.map_err(D::Error::custom)?, ..knob })
    }
}
