//! Matches of teams on a ladder.

use alloc::vec::Vec;
use core::array::from_fn;

use playfit_core::internal::links::Contacts;
use playfit_core::internal::math::sqrt;
use playfit_core::internal::{advantage, check};
use playfit_core::{Conditions, Estimate};

use super::{FILTERS, Ladder, LadderRating, grown};
use crate::error::Error;
use crate::evidence::Evidence;
use crate::glicko::Glicko;
use crate::rating::GlickoRating;
use crate::rules::Updated;
use crate::teams::TeamGlicko;

impl Ladder {
    /// Rates a match between any number of teams in place, as [`TeamGlicko::rate`] does, with the drift and
    /// the advantage learnt so far. A match of two teams teaches the advantage, but only
    /// [one against one](Self::rate) teaches the drift.
    ///
    /// # Errors
    /// Unless there are from 2 to 1000 teams, each with a member and a rank. Also as for [`rate`](Self::rate).
    pub fn rate_teams(
        &mut self,
        teams: &mut [impl AsMut<[LadderRating]>],
        ranks: &[u32],
        conditions: Conditions,
    ) -> Result<(), Error> {
        let (mut teams, now): (Vec<&mut [LadderRating]>, _) =
            (teams.iter_mut().map(AsMut::as_mut).collect(), check::time(conditions.time())?);
        let mut shown = ratings_of(&teams, |player| self.estimate(player, now));
        // A match that is refused must change nothing, so copies rate it.
        let mut system = self.teams();
        let evidence = system.evidence_of_advantage(&shown, ranks, conditions);
        system.rate(&mut shown, ranks, conditions)?;
        // The shown ratings are already scaled by the reliability, so each filter rates the match from its own.
        let mut filtered: [_; FILTERS] = from_fn(|at| {
            ratings_of(&teams, |it| Estimate::saturating(it.ratings[at], sqrt(grown(it, now)[at])))
        });
        for ratings in &mut filtered {
            self.teams().rate(ratings, ranks, conditions)?;
        }

        self.teams = system;
        if let Some(Evidence { surprise, information }) = evidence {
            let holder: f64 = advantage::for_first(1.0, conditions.advantage());
            self.learn_advantage(holder, &[surprise; FILTERS], &[information; FILTERS]);
        }
        let mut contacts: Vec<Contacts> =
            teams.iter().flat_map(|team| team.iter().map(|it| it.contacts)).collect();
        self.links.join(&mut contacts);
        let (shown, filtered) = (shown.concat(), filtered.map(|ratings| ratings.concat()));
        for (number, player) in teams.iter_mut().flat_map(|team| team.iter_mut()).enumerate() {
            let filters = filtered.each_ref().map(|ratings| ratings[number]);
            player.ratings = filters.map(|it| it.rating());
            player.variances = filters.map(|it| it.deviation() * it.deviation());
            let (rating, deviation) = (shown[number].rating(), shown[number].deviation());
            player.shown = player.shown.played(Updated { rating, deviation }, now);
            (player.games, player.contacts) = (player.games.saturating_add(1), contacts[number]);
        }
        Ok(())
    }

    /// What has been learnt about teams, to forecast their matches or to make fair ones. It takes ratings as
    /// `GlickoRating::from(ladder.estimate(player, now))`.
    pub fn teams(&self) -> TeamGlicko {
        let mut system = self.teams.clone();
        // The advantage is always in the range that Glicko allows.
        system.set_glicko(Glicko::default().with_advantage(self.advantage()).unwrap_or_default());
        system
    }
}

fn ratings_of(
    teams: &[&mut [LadderRating]],
    estimate: impl Fn(&LadderRating) -> Estimate,
) -> Vec<Vec<GlickoRating>> {
    teams.iter().map(|team| team.iter().map(|player| estimate(player).into()).collect()).collect()
}
