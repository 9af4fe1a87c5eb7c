pub(crate) mod offsets;
mod performance;
#[cfg(feature = "serde")]
mod wire;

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
