pub(crate) mod offsets;
mod performance;

use alloc::string::String;
use alloc::vec::Vec;

use playfit_core::Probability;

use self::offsets::Offsets;
pub use self::performance::Performance;
use crate::error::{Error, check_length};
use crate::surface::Surface;
use crate::survey::Survey;
use crate::survey::names::Names;

/// What a [`Trainer`](crate::Trainer) learnt from a [`Survey`]: a [`Surface`], and its features' names.
///
/// ```
/// use playfit_preference::{SeededRng, SimulatedChildren, Trainer};
///
/// let (children, mut rng) = (SimulatedChildren::one_hill(), SeededRng::new(1));
/// let model = Trainer::default().fit(&children.survey(100, &mut rng)?, &mut rng)?;
///
/// let new_children = children.survey(500, &mut rng)?;
/// assert!(model.evaluate(&new_children)?.accuracy() > 0.65);
/// # Ok::<(), playfit_preference::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct PreferenceModel {
    names: Names,
    numbers: Vec<f64>,
    offsets: Offsets,
}

impl PreferenceModel {
    pub(crate) fn new(names: Names, numbers: Vec<f64>, offsets: Offsets) -> Result<Self, Error> {
        let surface = Surface::new(&numbers)?;
        check_length("setting names", names.settings().len(), surface.setting_ranges().len())?;
        check_length("trait names", names.traits().len(), surface.trait_ranges().len())?;
        Ok(Self { names, numbers, offsets })
    }

    /// The learnt fun, to query or to hand to a [`Tuner`](crate::Tuner). It knows only the settings'
    /// effects: every design is new to it, and it has no order effect.
    pub fn surface(&self) -> Surface<'_> {
        Surface::trusted(&self.numbers)
    }

    /// The names of the settings, in the order that the surface takes them.
    pub fn setting_names(&self) -> &[String] {
        self.names.settings()
    }

    /// The names of the traits, in the order that the surface takes them.
    pub fn trait_names(&self) -> &[String] {
        self.names.traits()
    }

    /// The chance that a player with these traits prefers settings `a` to settings `b`, if either
    /// may be played first.
    ///
    /// A design that the survey showed often is known by its exact settings, and counts with its
    /// own appeal. The more that such designs departed from their settings, the nearer to even is
    /// the chance between new ones.
    ///
    /// # Errors
    /// As for [`Surface::fun`].
    pub fn chance(&self, a: &[f64], b: &[f64], traits: &[f64]) -> Result<Probability, Error> {
        self.offsets.chance(self.surface(), [a, b], None, traits)
    }

    /// The chance that the game played first is preferred. It differs from
    /// [`chance`](Self::chance) only if the survey showed a clear order effect. Pass one game twice
    /// to see that effect alone.
    ///
    /// # Errors
    /// As for [`Surface::fun`].
    pub fn chance_of_first(
        &self,
        first: &[f64],
        second: &[f64],
        traits: &[f64],
    ) -> Result<Probability, Error> {
        self.offsets.chance(self.surface(), [first, second], Some(true), traits)
    }

    /// Scores the model on choices that it was not fitted to. On those that it was fitted to, the
    /// result flatters it. Features are matched by name, and ties are not scored.
    ///
    /// # Errors
    /// If no pair has a winner, or the survey lacks one of the model's features.
    pub fn evaluate(&self, held_out: &Survey) -> Result<Performance, Error> {
        held_out.check_has_winner()?;
        let positions = self.names.positions_in(&held_out.names)?;
        let mut performance = Performance::empty();
        for pair in held_out.decided().projected(self.names.clone(), &positions).pairs() {
            let (games, first) = ([pair.preferred(), pair.other()], pair.preferred_first());
            performance.record(self.offsets.chance(self.surface(), games, first, pair.traits())?);
        }
        Ok(performance)
    }
}

/// A model that is only a surface is saved in format 1. Format 2 adds the offsets.
#[cfg(feature = "serde")]
mod wire {
    use playfit_core::internal::check;
    use playfit_core::internal::saved::{self, Versioned};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Error, Names, Offsets, PreferenceModel, String, Vec, check_length};
    use crate::limits::{MAX_DESIGNS, MAX_VALUE, MAX_WEIGHT};
    use crate::model::offsets::MemberAppeals;
    use crate::survey::designs::Designs;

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
        members: Vec<MemberWire>,
    }

    #[derive(Serialize, Deserialize)]
    struct MemberWire {
        doubt: f64,
        appeals: Vec<f64>,
    }

    impl V1 {
        fn open(self) -> Result<PreferenceModel, Error> {
            let names = Names::new(&self.settings, &self.traits)?;
            PreferenceModel::new(names, self.surface, Offsets::default())
        }
    }

    impl V2 {
        fn open(self) -> Result<PreferenceModel, Error> {
            let (order, designs, members) = (&self.order, &self.designs, &self.members);
            let model = self.model.open()?;
            let count = model.surface().members();
            check::that("the surface's kind", 0.0, count.is_some(), "1 in this format")?;
            check::within("the order effect", *order, -MAX_WEIGHT, MAX_WEIGHT)?;
            check::count("the number of designs", designs.len(), 0, MAX_DESIGNS)?;
            let is_sorted = designs.is_sorted_by(|a, b| a < b);
            check::that("the number of designs", designs.len() as f64, is_sorted, "in order")?;
            for design in designs {
                check_length("a design", design.len(), model.setting_names().len())?;
                within("a setting", design, MAX_VALUE)?;
            }
            let expected = count.filter(|_| !designs.is_empty()).unwrap_or(0);
            check_length("the list of members", members.len(), expected)?;
            for MemberWire { doubt, appeals } in members {
                check::within("the doubt about a design", *doubt, 0.0, MAX_VALUE)?;
                check_length("a member's appeals", appeals.len(), designs.len())?;
                within("an appeal", appeals, MAX_VALUE)?;
            }
            let member =
                |MemberWire { doubt, appeals }| MemberAppeals { doubt, of_design: appeals };
            let members = self.members.into_iter().map(member).collect();
            let offsets = Offsets { order: self.order, designs: Designs(self.designs), members };
            Ok(PreferenceModel { offsets, ..model })
        }
    }

    fn within(name: &'static str, values: &[f64], most: f64) -> Result<(), Error> {
        values.iter().try_for_each(|&value| check::within(name, value, -most, most).map(drop))?;
        Ok(())
    }

    impl Serialize for PreferenceModel {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let model = V1 {
                settings: self.setting_names().into(),
                traits: self.trait_names().into(),
                surface: self.numbers.clone(),
            };
            if self.offsets == Offsets::default() {
                return saved::save(&model, serializer);
            }
            let Offsets { order, designs: Designs(designs), members } = self.offsets.clone();
            let member =
                |MemberAppeals { doubt, of_design }| MemberWire { doubt, appeals: of_design };
            let members = members.into_iter().map(member).collect();
            saved::save_v2(&V2 { model, order, designs, members }, serializer)
        }
    }

    impl<'de> Deserialize<'de> for PreferenceModel {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            match Versioned::<V1, V2>::deserialize(deserializer)? {
                Versioned::V1(wire) => wire.open(),
                Versioned::V2(wire) => wire.open(),
            }
            .map_err(serde::de::Error::custom)
        }
    }
}
