//! Holds a win rate with several settings, and learns about them from all players.
//! `docs/action-model.md` has the filter's equations, and a glossary for this folder.

mod axes;
mod choose;
mod matrix;
mod model;
mod player;
mod record;
mod redeclare;
mod round;
#[cfg(feature = "serde")]
mod saved;
mod setting;
mod tuning;

use alloc::borrow::Cow;
use alloc::vec;
use alloc::vec::Vec;

use playfit_core::internal::check;
use playfit_core::{Error, Probability};

use self::axes::Snapshot;
use self::choose::Party;
use self::model::Shared;
pub use self::player::Player;
pub use self::round::Round;
pub use self::setting::Setting;
use self::setting::{check_frozen, declared, preferred};
use self::tuning::VARIETY;
use crate::margins::Margins;
use crate::scale::shortfall;

const MAX_PARTY: usize = 100;
/// The limits of the variety. At 0.5, a setting in the middle of its range may stray to either end.
const VARIETIES: (f64, f64) = (0.0, 0.5);
/// This many margins of losses are kept, and as many of wins. Frozen: saves hold this many.
const MARGINS_KEPT: usize = 63;

/// Holds the players of an action game at a win rate, with one or more named settings.
///
/// From all players it learns how much each setting matters and where newcomers start. From each
/// [`Player`] it learns their skill and weak spots. A round has one player, or several who win or lose
/// together. It reads no clock and needs no generator.
///
/// ```
/// use playfit_action::{Arena, Outcome, Player, Setting};
///
/// let mut arena = Arena::new([
///     Setting::log("speed", 1.0, 8.0)?,
///     Setting::whole("enemies", 1, 12)?.with_max_step(0.2)?,
/// ])?;
/// let mut ann = Player::new();
///
/// let round = arena.next([&ann])?;
/// println!("{:?} enemies", round.value("enemies"));
/// let health_left = 35.0; // play the round
/// arena.record([&mut ann], round.values(), Outcome::win().by(health_left)?)?;
/// # Ok::<(), playfit_action::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Arena {
    settings: Vec<Setting>,
    /// The shared effects before the axes first changed. Players saved by release 0.2 refer to these.
    first: Option<Snapshot>,
    target: f64,
    variety: f64,
    shared: Shared,
    /// The margins of solo rounds, and those of co-op rounds.
    margins: [Margins<f64, MARGINS_KEPT>; 2],
    /// A running mean of wins, which stands for the chance of the rounds whose margins were kept.
    usual_chance: f64,
}

impl Arena {
    /// An arena that aims at 70% wins.
    ///
    /// # Errors
    /// Unless there are from 1 to 32 settings, with different names.
    pub fn new(settings: impl IntoIterator<Item = Setting>) -> Result<Self, Error> {
        let mut settings = declared(settings)?;
        settings.iter_mut().for_each(Setting::settle_preference);
        let (shared, target) = (Shared::new(&preferred(&settings)), 0.7);
        let (variety, margins) = (VARIETY, [Margins::new(), Margins::new()]);
        Ok(Self { settings, first: None, target, variety, shared, margins, usual_chance: target })
    }

    /// The settings, in their order.
    pub fn settings(&self) -> &[Setting] {
        &self.settings
    }

    /// The rate of wins that it aims at.
    pub fn target(&self) -> Probability {
        Probability::saturating(self.target)
    }

    /// Aims at another rate of wins, keeping all that has been learnt.
    ///
    /// # Errors
    /// If `target` is not from 0.01 to 0.99.
    pub fn set_target(&mut self, target: f64) -> Result<(), Error> {
        self.target = check::target(target)?;
        Ok(())
    }

    /// Lets each setting stray from the [preferred balance](Setting::with_preferred) by up to this
    /// share of its range, while the others make up for it. By default, 0.07. With 0 the settings move
    /// in lockstep, and the arena cannot learn which of them matter.
    ///
    /// # Errors
    /// If `share` is not from 0 to 0.5.
    pub fn set_variety(&mut self, share: f64) -> Result<(), Error> {
        self.variety = check::within("the variety", share, VARIETIES.0, VARIETIES.1)?;
        Ok(())
    }

    /// Holds a setting at a value for everyone, or with `None` frees it. The others make up for it.
    ///
    /// # Errors
    /// If no setting has this name, or it cannot take this value.
    pub fn set_frozen(&mut self, name: &str, value: Option<f64>) -> Result<(), Error> {
        let at = self.position_of(name)?;
        self.settings[at].frozen_at = check_frozen(&self.settings[at].scale, value)?;
        Ok(())
    }

    /// The settings for these players' next round. It changes nothing.
    ///
    /// # Errors
    /// Unless there are from 1 to 100 players, who are new or last played with one of these settings.
    pub fn next<'a>(&self, players: impl IntoIterator<Item = &'a Player>) -> Result<Round, Error> {
        let adapted = self.checked(players)?;
        let players = borrowed(&adapted);
        let party = Party::new(self, &players);
        let positions = party.propose().positions;
        let chance = party.chance(&positions);
        let settings = || self.settings.iter().zip(&positions);
        let is_at =
            |end: f64| settings().all(|(it, &at)| it.frozen_at.is_some() || at == end * it.width);
        let shortfall = shortfall(chance - self.target, is_at(0.0), is_at(1.0));
        let values = settings().map(|(it, &at)| (it.name.clone(), it.value(at)));
        Ok(Round { values: values.collect(), chance: Probability::saturating(chance), shortfall })
    }

    /// These players' chance of a win at any values, each given with its setting's name.
    ///
    /// # Errors
    /// As for [`record`](Self::record).
    pub fn chance<'a, 'b>(
        &self,
        players: impl IntoIterator<Item = &'a Player>,
        values: impl IntoIterator<Item = (&'b str, f64)>,
    ) -> Result<Probability, Error> {
        let (players, positions) = (self.checked(players)?, self.positions(values)?);
        Ok(Probability::saturating(Party::new(self, &borrowed(&players)).chance(&positions)))
    }

    /// How much each setting matters to a player: the log-odds of a win that they lose from its easiest
    /// value to its hardest. A [new player](Player::new) gives the typical figures, and a player's weak
    /// spots are the settings that matter more to them than that. Their common scale is rough.
    ///
    /// # Errors
    /// If they last played with none of these settings.
    pub fn importance(&self, player: &Player) -> Result<Vec<(&str, f64)>, Error> {
        let slopes = Party::new(self, &[&*self.adapted(player)?]).slopes;
        let importance = self.settings.iter().zip(slopes);
        Ok(importance.map(|(it, slope)| (it.name(), slope * it.width)).collect())
    }

    fn position_of(&self, name: &str) -> Result<usize, Error> {
        let found = self.settings.iter().position(|setting| setting.name() == name);
        found.ok_or_else(|| Error::UnknownSetting { name: name.into() })
    }

    fn checked<'a>(
        &self,
        players: impl IntoIterator<Item = &'a Player>,
    ) -> Result<Vec<Cow<'a, Player>>, Error> {
        party(players)?.into_iter().map(|player| self.adapted(player)).collect()
    }

    /// Where each setting's value lies, from 0 for its easiest to its width for its hardest.
    fn positions<'a>(
        &self,
        values: impl IntoIterator<Item = (&'a str, f64)>,
    ) -> Result<Vec<f64>, Error> {
        let mut positions = vec![None; self.settings.len()];
        for (name, value) in values {
            let at = self.position_of(name)?;
            let position = self.settings[at].played(value);
            let position =
                position.map_err(|cause| Error::InvalidSetting { name: name.into(), cause })?;
            if positions[at].replace(position).is_some() {
                return Err(Error::DuplicateSetting { name: name.into() });
            }
        }
        let given = |(position, setting): (Option<f64>, &Setting)| {
            position.ok_or_else(|| Error::MissingSetting { name: setting.name().into() })
        };
        positions.into_iter().zip(&self.settings).map(given).collect()
    }
}

fn party<P>(players: impl IntoIterator<Item = P>) -> Result<Vec<P>, Error> {
    Ok(check::list("the number of players in a round", players, 1, MAX_PARTY)?)
}

fn borrowed<'a>(players: &'a [Cow<'_, Player>]) -> Vec<&'a Player> {
    players.iter().map(Cow::as_ref).collect()
}
