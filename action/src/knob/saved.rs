//! How a [`Knob`] is saved. Its numbers are written as `f64`, so a save opens in either precision.

use playfit_core::Real;
use playfit_core::internal::check;
use playfit_core::internal::codec::{Body, saved_fields};
use playfit_core::internal::saved::{Versioned, number, save_v3};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::belief::Belief;
use super::{Knob, MARGINS_KEPT, check_choices};
use crate::easing::{Easing, MaxEasing};
use crate::goal::{Goal, SavedGoal};
use crate::margins::Margins;
use crate::scale::{MAX_SETTING, STEPS, Scale, check_step};
use crate::surplus::{SavedSurplus, Surplus};

const SETTINGS: (f64, f64) = (-MAX_SETTING, MAX_SETTING);

type SavedMargins = ([u16; 2], [f64; 2 * MARGINS_KEPT]);

fn save_margins<F: Real>((seen, samples): ([u16; 2], &[F])) -> SavedMargins {
    (seen, core::array::from_fn(|at| samples[at].as_f64()))
}

saved_fields! {
    #[codecs(body)]
    #[validate(|knob: &Self| knob.checked(knob.goal))]
    impl[F: Real] Knob<F> as struct {
        easiest: f64 = (scale.easiest.as_f64()),
        hardest: f64 = (scale.hardest.as_f64()),
        is_log: bool = (scale.is_log),
        levels: Option<u16> = (scale.levels),
        #[before(3, f64, |rate| (rate, false))]
        target: SavedGoal = (goal.save()),
        max_step: f64 = (max_step.as_f64()),
        is_frozen,
        setting: f64 = (setting.as_f64()),
        #[before(3, f64, |sum| (sum, 0.0, None))]
        surplus: SavedSurplus = (surplus.save()),
        tracks: Belief<f64> = (belief.converted::<f64>()),
        #[since(3, SavedMargins::default())]
        margins: SavedMargins = (save_margins(margins.save())),
        #[since(3, None)]
        choices: Option<u16> = (choices.map(u16::from)),
        #[since(3, 0.0)]
        remainder: f64 = (remainder.as_f64()),
        #[since(3, None)]
        max_easing: Option<[f64; 2]> = (MaxEasing::save(max_easing)),
        #[since(3, [0.0; 5])]
        easing: [f64; 5] = (easing.save());

        scale = Scale::load(number(easiest, SETTINGS), number(hardest, SETTINGS), is_log, levels)?,
        goal = Goal::load(target)?,
        remainder = check::within("the remainder", F::of(remainder), -1.0, 1.0)?,
        max_easing = MaxEasing::load(max_easing)?,
        easing = Easing::load(easing)?,
        max_step = check_step(number(max_step, STEPS))?,
        setting = scale.check_inside("setting", number(setting, SETTINGS))?,
        surplus = Surplus::load(surplus)?,
        belief = tracks.converted().held(),
        margins = Margins::load(margins)?,
        choices = choices.map_or(Ok(None), |choices| check_choices(choices.into()))?,
    }
}

/// Format 2 kept the margins beside a knob in format 1.
#[derive(Deserialize)]
#[serde(bound = "")]
struct V2<F: Real> {
    knob: Body<Knob<F>, 1>,
    margins: SavedMargins,
}

impl<F: Real> Serialize for Knob<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        save_v3(&Body(self), serializer)
    }
}

impl<'de, F: Real> Deserialize<'de> for Knob<F> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Versioned::<Body<Self, 1>, V2<F>, Body<Self>>::deserialize(deserializer)? {
            Versioned::V1(Body(knob)) | Versioned::V3(Body(knob)) => Ok(knob),
            Versioned::V2(V2 { knob: Body(knob), margins }) => Ok(Self {
                margins: Margins::load(margins).map_err(serde::de::Error::custom)?,
                ..knob
            }),
        }
    }
}
