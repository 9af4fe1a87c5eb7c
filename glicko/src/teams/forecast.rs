//! The chance of each result.

use alloc::vec::Vec;

use playfit_core::internal::math::{LOGITS_PER_POINT, exp};
use playfit_core::{Conditions, Probability};

use super::game::Matchup;
use super::{Team, TeamGlicko, check_sizes};
use crate::error::Error;
use crate::forecast::Forecast;
use crate::rating::GlickoRating;

impl TeamGlicko {
    /// How `first` will do in a match against `second`.
    ///
    /// # Errors
    /// If a team is empty.
    pub fn forecast(
        &self,
        first: &[GlickoRating],
        second: &[GlickoRating],
        conditions: Conditions,
    ) -> Result<Forecast, Error> {
        let teams = self.teams(&[first, second], conditions)?;
        let expected = self.game.expected_score(&self.matchup(&teams, [0, 1], conditions));
        Ok(Forecast { expected, tie: self.game.tie_chance(expected) })
    }

    /// Each team's chance of coming first, were ties broken by lot.
    ///
    /// # Errors
    /// Unless there are from 2 to 1000 teams, each with a member.
    pub fn win_chances(
        &self,
        teams: &[impl AsRef<[GlickoRating]>],
        conditions: Conditions,
    ) -> Result<Vec<Probability>, Error> {
        let strengths = self.strengths(teams, conditions)?;
        let total: f64 = strengths.iter().sum();
        Ok(strengths.iter().map(|strength| Probability::saturating(strength / total)).collect())
    }

    /// The chance that the teams finish in just this order, were ties broken by lot (Plackett-Luce).
    ///
    /// # Errors
    /// As for [`win_chances`](Self::win_chances).
    pub fn order_chance(
        &self,
        teams: &[impl AsRef<[GlickoRating]>],
        conditions: Conditions,
    ) -> Result<Probability, Error> {
        let (mut chance, mut left) = (1.0, 0.0);
        for strength in self.strengths(teams, conditions)?.into_iter().rev() {
            left += strength;
            chance *= strength / left;
        }
        Ok(Probability::saturating(chance))
    }

    /// How close a match should be, from 0 to 1. It is 1 for teams that are known to be equal, and
    /// lower for uneven or unknown ones: about the mean of `4 p (1 - p)` over each two teams' true chance.
    ///
    /// # Errors
    /// As for [`win_chances`](Self::win_chances).
    pub fn quality(
        &self,
        teams: &[impl AsRef<[GlickoRating]>],
        conditions: Conditions,
    ) -> Result<f64, Error> {
        let teams = self.teams(teams, conditions)?;
        let closeness = |matchup: Matchup| {
            let expected = self.game.expected_score(&matchup);
            let reliability = self.game.reliability(&matchup);
            let doubt =
                Matchup { variance: reliability * reliability * matchup.variance, ..matchup };
            4.0 * expected * (1.0 - expected) * doubt.slope() / LOGITS_PER_POINT
        };
        let total: f64 = self.matchups(&teams, conditions).map(closeness).sum();
        Ok((total / (teams.len() * (teams.len() - 1) / 2) as f64).min(1.0))
    }

    pub(super) fn teams(
        &self,
        teams: &[impl AsRef<[GlickoRating]>],
        conditions: Conditions,
    ) -> Result<Vec<Team>, Error> {
        check_sizes(teams.iter().map(|team| team.as_ref().len()))?;
        Ok(teams.iter().map(|team| self.team(team.as_ref(), conditions)).collect())
    }

    pub(super) fn matchups(
        &self,
        teams: &[Team],
        conditions: Conditions,
    ) -> impl Iterator<Item = Matchup> {
        let pairs =
            (0..teams.len()).flat_map(|at| (at + 1..teams.len()).map(move |other| [at, other]));
        pairs.map(move |pair| self.matchup(teams, pair, conditions))
    }

    /// Plackett-Luce weights, which are proportional to each team's odds of winning. Each is held above
    /// zero, so that a sum of them can be divided by.
    fn strengths(
        &self,
        teams: &[impl AsRef<[GlickoRating]>],
        conditions: Conditions,
    ) -> Result<Vec<f64>, Error> {
        let teams = self.teams(teams, conditions)?;
        let variance =
            2.0 * teams.iter().map(|team| team.variance).sum::<f64>() / teams.len() as f64;
        let over_first = |at: usize| {
            let matchup = Matchup { variance, ..self.matchup(&teams, [at, 0], conditions) };
            if at == 0 { 0.0 } else { matchup.slope() * self.game.shown_lead(&matchup) }
        };
        let leads: Vec<f64> = (0..teams.len()).map(over_first).collect();
        let best = leads.iter().copied().fold(0.0, f64::max);
        Ok(leads.into_iter().map(|lead| exp((lead - best).max(-500.0))).collect())
    }
}
