//! Holds a win rate with several settings, and learns about them from all players.
//! `docs/action-model.md` has the filter's equations, and a glossary for this folder.

mod axes;
mod candidates;
mod choose;
mod matrix;
mod model;
mod party;
mod player;
mod record;
mod redeclare;
mod round;
#[cfg(feature = "serde")]
mod saved;
mod setting;
mod slump;
mod tuning;

use alloc::borrow::Cow;
use alloc::vec;
use alloc::vec::Vec;

use playfit_core::internal::check;
use playfit_core::{Error, Probability};

use self::axes::Snapshot;
use self::model::Shared;
use self::party::Party;
pub use self::player::Player;
pub use self::round::Round;
pub use self::setting::Setting;
use self::setting::{check_frozen, declared};
use self::tuning::VARIETY;
use crate::easing::MaxEasing;
use crate::goal::Goal;
use crate::margins::Margins;

const USUAL_TARGET: f64 = 0.7;
const MAX_PARTY: usize = 100;
/// The limits of the variety. At 0.5, a setting in the middle of its range may stray to either end.
const VARIETIES: (f64, f64) = (0.0, 0.5);
/// This many margins of losses are kept, and as many of wins. Frozen: saves hold this many.
const MARGINS_KEPT: usize = 63;

/// Holds the players of an action game at a win rate or a time between setbacks, with one or more named settings.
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
    goal: Goal<f64>,
    max_easing: Option<MaxEasing<f64>>,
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
    /// Unless there are from 1 to 32 settings with different names, which are not all circumstances.
    pub fn new(settings: impl IntoIterator<Item = Setting>) -> Result<Self, Error> {
        let mut settings = declared(settings)?;
        settings.iter_mut().for_each(Setting::settle_preference);
        Ok(Self {
            shared: Shared::new(&settings),
            settings,
            first: None,
            goal: Goal::Rate(USUAL_TARGET),
            max_easing: None,
            variety: VARIETY,
            margins: [Margins::new(), Margins::new()],
            usual_chance: USUAL_TARGET,
        })
    }

    /// The settings, in their order.
    pub fn settings(&self) -> &[Setting] {
        &self.settings
    }

    /// The rate of wins that it aims at. Without rounds, it is the chance of a second with no setback.
    pub fn target(&self) -> Probability {
        self.goal.as_chance()
    }

    /// The time between setbacks that it aims at, or `None` if play has rounds.
    pub fn seconds_per_setback(&self) -> Option<f64> {
        self.goal.in_seconds()
    }

    /// Aims at another rate of wins in rounds, keeping all that has been learnt. For one player, see
    /// [`Player::set_target`].
    ///
    /// # Errors
    /// If `target` is not from 0.01 to 0.99, or play has no rounds.
    pub fn set_target(&mut self, target: f64) -> Result<(), Error> {
        self.goal.expect(false)?;
        self.goal = Goal::rate(target)?;
        Ok(())
    }

    /// Makes play one without rounds, and aims at this mean time between setbacks. Call
    /// [`record_time`](Self::record_time) in place of `record`. `None` returns to rounds. All that has been learnt is kept.
    ///
    /// What it learns moves each setting by at most 1.5% of its range in a second, while a new wanted time
    /// or circumstance moves it at once. A [step limit](Setting::with_max_step) under 1 replaces that
    /// speed, and holds for both.
    ///
    /// # Errors
    /// If `seconds` is not from 0.5 to 3,600.
    pub fn set_seconds_per_setback(
        &mut self,
        seconds: impl Into<Option<f64>>,
    ) -> Result<(), Error> {
        self.goal = match seconds.into() {
            Some(seconds) => Goal::seconds(seconds)?,
            None if self.goal.is_timed() => Goal::Rate(USUAL_TARGET),
            None => self.goal,
        };
        Ok(())
    }

    /// Bounds how far and how fast losses ease each player's game, as
    /// [`Knob::with_max_easing`](crate::Knob::with_max_easing) does. The shares are of every setting's
    /// range at once, and 1 for both is no bound.
    ///
    /// # Errors
    /// If a share is not from 0 to 1.
    pub fn set_max_easing(&mut self, total: f64, step: f64) -> Result<(), Error> {
        self.max_easing = Some(MaxEasing::new(total, step)?).filter(|_| total < 1.0 || step < 1.0);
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
    /// If no setting has this name, it cannot take this value, or it is a circumstance.
    pub fn set_frozen(&mut self, name: &str, value: Option<f64>) -> Result<(), Error> {
        let at = self.position_of(name)?;
        value.map(|value| self.settings[at].check_chosen("the frozen value", value)).transpose()?;
        self.settings[at].frozen_at = check_frozen(&self.settings[at].scale, value)?;
        Ok(())
    }

    /// The settings for these players' next round, or for the play that comes next. It changes nothing.
    ///
    /// # Errors
    /// Unless there are from 1 to 100 players, who are new or last played with one of these settings. A
    /// player's own target must be for rounds if the arena's is, and not otherwise.
    pub fn next<'a>(&self, players: impl IntoIterator<Item = &'a Player>) -> Result<Round, Error> {
        self.next_given(players, [])
    }

    /// Like [`next`](Self::next), with the values of some [circumstances](Setting::circumstance).
    ///
    /// ```
    /// use playfit_action::{Arena, Outcome, Player, Setting};
    ///
    /// let depth = Setting::linear("depth", 1.0, 12.0)?;
    /// let mut arena = Arena::new([depth, Setting::circumstance("is_black", 0.0, 1.0)?])?;
    /// let mut ann = Player::new();
    /// let round = arena.next_given([&ann], [("is_black", 1.0)])?;
    /// arena.record([&mut ann], round.values(), Outcome::draw())?; // the values include the side
    /// # Ok::<(), playfit_action::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `next`. Also if a name is not that of a circumstance or stands twice, or a value is outside
    /// its range.
    pub fn next_given<'a, 'b>(
        &self,
        players: impl IntoIterator<Item = &'a Player>,
        circumstances: impl IntoIterator<Item = (&'b str, f64)>,
    ) -> Result<Round, Error> {
        let (players, given) = (self.checked(players)?, self.positions(circumstances, false)?);
        let players = borrowed(&players);
        let party = Party::new(self, &players);
        let positions = party.propose(&given).positions;
        let is_at = |end: f64| {
            let mut settings = self.settings.iter().zip(&positions).zip(&party.slopes);
            settings.all(|((it, &at), &slope)| {
                !it.is_free() || slope <= 0.0 || (at / it.width - end).abs() <= party.probe() + 1e-9
            })
        };
        Ok(party.round(&positions, [is_at(0.0) || party.withheld() > 0.0, is_at(1.0)]))
    }

    /// These players' chance of a win at any values, each given with its setting's name. Without rounds, it
    /// is that of a second with no setback, so the mean time between setbacks is `-1 / ln(chance)`.
    ///
    /// # Errors
    /// As for [`record`](Self::record).
    pub fn chance<'a, 'b>(
        &self,
        players: impl IntoIterator<Item = &'a Player>,
        values: impl IntoIterator<Item = (&'b str, f64)>,
    ) -> Result<Probability, Error> {
        let (players, positions) = (self.checked(players)?, self.positions(values, true)?);
        Ok(self.goal.chance(Party::new(self, &borrowed(&players)).losses(&positions)))
    }

    /// How much each setting matters to a player: the log-odds of a win that they lose from its easiest
    /// value to its hardest. A [new player](Player::new) gives the typical figures, and a player's weak
    /// spots are the settings that matter more to them than that. Their common scale is rough.
    /// It is negative for a setting that was declared the wrong way round, and for a circumstance that helps.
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
        party(players)?.into_iter().map(|player| self.admitted(player)).collect()
    }

    fn admitted<'a>(&self, player: &'a Player) -> Result<Cow<'a, Player>, Error> {
        if player.goal.is_some_and(|goal| goal.is_timed() != self.goal.is_timed()) {
            let expected = "a player's own target must be a rate if the arena has rounds, and otherwise a time";
            return Err(Error::OutOfOrder { expected });
        }
        self.adapted(player)
    }

    /// Where each setting's value lies, from 0 for its easiest to its width for its hardest. A circumstance
    /// may be left out. The other settings must all be given if `with_chosen`, and otherwise none may be.
    fn positions<'a>(
        &self,
        values: impl IntoIterator<Item = (&'a str, f64)>,
        with_chosen: bool,
    ) -> Result<Vec<f64>, Error> {
        let mut positions = vec![None; self.settings.len()];
        for (name, value) in values {
            let at = self.position_of(name)?;
            let is_allowed = with_chosen || !self.settings[at].is_chosen;
            let allowed = "left to the arena, or declared as a circumstance";
            let position = check::that("the value", value, is_allowed, allowed)
                .and_then(|value| self.settings[at].played(value));
            let position =
                position.map_err(|cause| Error::InvalidSetting { name: name.into(), cause })?;
            if positions[at].replace(position).is_some() {
                return Err(Error::DuplicateSetting { name: name.into() });
            }
        }
        let given = |(position, setting): (Option<f64>, &Setting)| {
            let is_needed = with_chosen && setting.is_chosen;
            let usual = (!is_needed).then(|| setting.preferred_share() * setting.width);
            position.or(usual).ok_or_else(|| Error::MissingSetting { name: setting.name().into() })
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
