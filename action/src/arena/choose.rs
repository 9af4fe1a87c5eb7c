//! Finds the settings at which a party has the chance that is aimed at.

use alloc::borrow::Cow;
use alloc::vec;
use alloc::vec::Vec;

use playfit_core::SeededRng;
use playfit_core::internal::math::{logistic, logit};

use super::matrix::{add, dot};
use super::model::{Member, Own, Prediction, SLOPES};
use super::player::History;
use super::setting::preferred;
use super::tuning::{LEAN, LEAST_SLOPE};
use super::{Arena, Player};
use crate::surplus::Surplus;

/// A shift of this many widths takes every setting to its end, whatever its preference and variety.
const FURTHEST_SHIFT: f64 = 2.0;
/// The steps of the bisection, which find the shift to about 10^-12 of its range.
const HALVINGS: usize = 40;

/// The players of one round, with their log-odds as a linear function that falls with every position.
pub(super) struct Party<'a> {
    arena: &'a Arena,
    players: &'a [&'a Player],
    /// The mean of their last positions: of solo rounds for one player, and of co-op rounds for
    /// several.
    last: Option<Vec<f64>>,
    /// The positions at which the linear function equals the model.
    anchor: Vec<f64>,
    at_anchor: Prediction,
    /// The log-odds lost for each unit of each position. All are positive.
    pub slopes: Vec<f64>,
}

pub(super) struct Proposal {
    pub positions: Vec<f64>,
    /// How far the log-odds stay above the aim, because of ends, step limits and frozen settings.
    pub too_easy: f64,
    /// The log-odds before any rounding.
    pub log_odds: f64,
}

impl<'a> Party<'a> {
    pub fn new(arena: &'a Arena, players: &'a [&'a Player]) -> Self {
        let count = arena.settings.len();
        let lasts: Vec<_> =
            histories(players).filter_map(|history| history.last.as_ref()).collect();
        let last = (!lasts.is_empty()).then(|| {
            let mut mean = vec![0.0; count];
            lasts.iter().for_each(|last| add(&mut mean, 1.0 / lasts.len() as f64, last));
            mean
        });
        let anchor = last.clone().unwrap_or_else(|| preferred(&arena.settings));
        let mut slopes = vec![0.0; count];
        for own in arena.owns(players, &anchor) {
            add(
                &mut slopes,
                -1.0 / players.len() as f64,
                &own.effects(&arena.shared.means)[SLOPES..],
            );
        }
        slopes.iter_mut().for_each(|slope| *slope = slope.max(LEAST_SLOPE / count as f64));
        let at_anchor = arena.predict(players, &anchor);
        Self { arena, players, last, anchor, at_anchor, slopes }
    }

    pub fn log_odds(&self, positions: &[f64]) -> f64 {
        self.at_anchor.mean - dot(&self.slopes, positions) + dot(&self.slopes, &self.anchor)
    }

    pub fn chance(&self, positions: &[f64]) -> f64 {
        logistic(self.damping(positions) * self.log_odds(positions))
    }

    fn damping(&self, positions: &[f64]) -> f64 {
        self.arena.predict(self.players, positions).damping()
    }

    pub fn propose(&self) -> Proposal {
        let (settings, target) = (&self.arena.settings, self.arena.target);
        let mean = |of: fn(&History) -> f64| {
            histories(self.players).map(of).sum::<f64>() / self.players.len() as f64
        };
        let lean = Surplus(mean(|history| history.surplus.0)).lean(target);
        let aim = logit(target) - lean * (LEAN.0 + LEAN.1 * mean(|history| history.coarseness));
        let last = |at: usize| self.last.as_ref().map(|last| last[at]);
        let mut rooms: Vec<_> = (0..settings.len()).map(|at| settings[at].room(last(at))).collect();
        let balance = self.varied_balance();

        // The damping depends on the answer, so start from the anchor's.
        let rough = self.solve(&balance, &rooms, aim / self.at_anchor.damping());
        let wanted = aim / self.damping(&rough);
        let mut positions = self.solve(&balance, &rooms, wanted);
        let too_easy = self.log_odds(&positions) - wanted;

        // The coarsest setting is rounded first, so that finer ones can make up for it.
        let step = |at: usize| {
            settings[at].scale.gaps().map(|gaps| self.slopes[at] * settings[at].width / gaps)
        };
        let mut steps: Vec<_> =
            (0..settings.len()).filter_map(|at| Some((step(at)?, at))).collect();
        steps.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, at) in steps {
            rooms[at] = [settings[at].snap(positions[at]); 2];
            positions = self.solve(&balance, &rooms, wanted);
        }
        Proposal {
            positions,
            log_odds: wanted + too_easy,
            too_easy: if too_easy.abs() > 1e-6 { too_easy } else { 0.0 },
        }
    }

    /// The preferred positions plus noise, without which the settings' slopes could not be told apart.
    /// The seed is the players' count of rounds, so that asking again gives the same round.
    fn varied_balance(&self) -> Vec<f64> {
        let mut rng =
            SeededRng::new(self.players.iter().map(|player| u64::from(player.rounds())).sum());
        let is_first = self.players.iter().all(|player| player.rounds() == 0);
        let variety = if is_first { 0.0 } else { self.arena.variety };
        let varied = |position: f64| position + variety * (2.0 * rng.uniform() - 1.0);
        preferred(&self.arena.settings).into_iter().map(varied).collect()
    }

    /// Adds one shift to all of `balance`, clamped to `rooms`, and bisects it to reach these log-odds.
    fn solve(&self, balance: &[f64], rooms: &[[f64; 2]], wanted: f64) -> Vec<f64> {
        let mut positions = vec![0.0; balance.len()];
        let widest = self.arena.settings.iter().map(|setting| setting.width).fold(1.0, f64::max);
        let (mut shift, mut step) = (0.0, FURTHEST_SHIFT * widest);
        for _ in 0..HALVINGS {
            for ((position, start), &[lowest, highest]) in
                positions.iter_mut().zip(balance).zip(rooms)
            {
                *position = (start + shift).max(lowest).min(highest);
            }
            step *= 0.5;
            shift += if self.log_odds(&positions) > wanted { step } else { -step };
        }
        positions
    }
}

/// The solo or the co-op histories, as the party's size requires. Newcomers have none.
fn histories<'a>(players: &'a [&'a Player]) -> impl Iterator<Item = &'a History> {
    let known = players.iter().filter_map(|player| player.known.as_ref());
    known.map(|known| &known.histories[usize::from(players.len() > 1)])
}

impl Arena {
    /// The players' effects. Newcomers are taken to start at these positions.
    fn owns<'a>(&self, players: &[&'a Player], positions: &[f64]) -> Vec<Cow<'a, Own>> {
        let own = |player: &&'a Player| match &player.known {
            Some(known) => Cow::Borrowed(&known.own),
            None => Cow::Owned(self.shared.newcomer(positions)),
        };
        players.iter().map(own).collect()
    }

    pub(super) fn predict(&self, players: &[&Player], positions: &[f64]) -> Prediction {
        let owns = self.owns(players, positions);
        let members =
            owns.iter().zip(players).map(|(own, player)| Member { own, rounds: player.rounds() });
        self.shared.predict(&members.collect::<Vec<_>>(), positions)
    }
}
