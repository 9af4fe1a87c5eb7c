//! The players of one round, as the arena sees them when it chooses.

use alloc::borrow::Cow;
use alloc::vec;
use alloc::vec::Vec;

use playfit_core::internal::math::dot;

use super::matrix::add;
use super::model::{Member, Own, Prediction, SLOPES};
use super::player::History;
use super::setting::preferred;
use super::tuning::{LEAN, LEAST_SLOPE};
use super::{Arena, Player, Round};
use crate::goal::Goal;

/// The players of one round, with their log-odds as a linear function of the positions.
pub(super) struct Party<'a> {
    pub arena: &'a Arena,
    players: &'a [&'a Player],
    /// The mean of their goals.
    pub goal: Goal<f64>,
    /// The mean of their last positions: of solo rounds for one player, and of co-op rounds for
    /// several.
    pub last: Option<Vec<f64>>,
    /// The positions at which the linear function equals the model.
    pub anchor: Vec<f64>,
    at_anchor: Prediction,
    /// The log-odds lost for each unit of each position. They are positive, except for a circumstance or a
    /// reversed setting.
    pub slopes: Vec<f64>,
}

impl<'a> Party<'a> {
    pub fn new(arena: &'a Arena, players: &'a [&'a Player]) -> Self {
        let (count, share) = (arena.settings.len(), 1.0 / players.len() as f64);
        let last = mean_positions(players, |history| &history.last);
        let anchor = last.clone().unwrap_or_else(|| preferred(&arena.settings));
        let mut slopes = vec![0.0; count];
        for own in arena.owns(players, &anchor) {
            add(&mut slopes, -share, &own.effects(&arena.shared.means)[SLOPES..]);
        }
        for (at, slope) in slopes.iter_mut().enumerate().filter(|it| arena.settings[it.0].is_chosen)
        {
            let least = LEAST_SLOPE / count as f64;
            *slope = if arena.shared.is_reversed(at) { slope.min(0.0) } else { slope.max(least) };
        }
        let own_losses = |player: &&Player| player.goal.unwrap_or(arena.goal).losses();
        let losses = share * players.iter().map(own_losses).sum::<f64>();
        let goal = match arena.goal {
            Goal::Rate(_) => Goal::Rate(1.0 - losses),
            Goal::Seconds(_) => Goal::Seconds(1.0 / losses),
        };
        let at_anchor = arena.predict(players, &anchor);
        Self { arena, players, goal, last, anchor, at_anchor, slopes }
    }

    pub fn log_odds(&self, positions: &[f64]) -> f64 {
        self.at_anchor.mean - dot(&self.slopes, positions) + dot(&self.slopes, &self.anchor)
    }

    /// The expected losses in a round, or setbacks in a second.
    pub fn losses(&self, positions: &[f64]) -> f64 {
        self.goal.losses_at(self.damping(positions) * self.log_odds(positions))
    }

    /// Without rounds the filter follows the expected rate itself, which needs no damping.
    pub fn damping(&self, positions: &[f64]) -> f64 {
        match self.goal {
            Goal::Seconds(_) => 1.0,
            Goal::Rate(_) if positions == self.anchor => self.at_anchor.damping(),
            Goal::Rate(_) => self.arena.predict(self.players, positions).damping(),
        }
    }

    /// The damped log-odds to aim at, with any easing withheld.
    pub fn aim(&self) -> f64 {
        self.aim_for(self.goal) - self.withheld() * self.total_slope() * self.damping(&self.anchor)
    }

    /// How much harder the bound on easing keeps all settings than the filter would, as a share of their ranges.
    pub fn withheld(&self) -> f64 {
        let withheld = |History { easing, .. }: &History| {
            easing
                .reference(self.goal)
                .map_or(0.0, |goal| (easing.floor - self.level(goal)).max(0.0))
        };
        self.arena.max_easing.map_or(0.0, |_| self.mean(withheld))
    }

    /// A goal's log-odds, less the surplus's lean.
    fn aim_for(&self, goal: Goal<f64>) -> f64 {
        let lean = |it: &History| {
            it.surplus.lean(goal, goal.information(), LEAN.0 + LEAN.1 * it.coarseness)
        };
        goal.log_odds() - self.mean(lean)
    }

    /// How far all settings would rise together to meet a goal, from where the last one leaves its easy end.
    /// It stops where the last one reaches its hard end, since no play can prove more.
    pub fn level(&self, goal: Goal<f64>) -> f64 {
        let (settings, aim) =
            (&self.arena.settings, self.aim_for(goal) / self.damping(&self.anchor));
        let furthest = |share: fn(f64) -> f64| {
            let chosen = settings.iter().filter(|it| it.is_chosen);
            chosen.map(|it| it.width * share(it.preferred_share())).fold(0.0, f64::max)
        };
        let shift = (self.log_odds(&preferred(settings)) - aim) / self.total_slope();
        shift.min(furthest(|share| 1.0 - share)) + furthest(|share| share)
    }

    /// The mean over the members, in which a newcomer counts as 0.
    fn mean(&self, of: impl Fn(&History) -> f64) -> f64 {
        histories(self.players).map(of).sum::<f64>() / self.players.len() as f64
    }

    fn total_slope(&self) -> f64 {
        let settings = self.slopes.iter().zip(&self.arena.settings);
        settings
            .filter(|(_, setting)| setting.is_chosen)
            .map(|(slope, _)| slope.max(0.0))
            .sum::<f64>()
            .max(LEAST_SLOPE)
    }

    pub fn lag(&self) -> Option<Vec<f64>> {
        mean_positions(self.players, |history| &history.lag)
    }

    /// The members' rounds together. It seeds the choice, so that asking again gives the same round.
    pub fn rounds(&self) -> u64 {
        self.players.iter().map(|player| u64::from(player.rounds())).sum()
    }

    /// The round at these positions, given whether nothing is easier and whether nothing is harder.
    pub fn round(&self, positions: &[f64], [is_easiest, is_hardest]: [bool; 2]) -> Round {
        let (losses, settings) =
            (self.losses(positions), self.arena.settings.iter().zip(positions));
        Round {
            values: settings
                .map(|(setting, &at)| (setting.name.clone(), setting.value(at)))
                .collect(),
            chance: self.goal.chance(losses),
            shortfall: self.goal.shortfall(losses, is_easiest, is_hardest),
        }
    }
}

/// The solo or the co-op histories, as the party's size requires. Newcomers have none.
fn histories<'a>(players: &'a [&'a Player]) -> impl Iterator<Item = &'a History> {
    let known = players.iter().filter_map(|player| player.known.as_ref());
    known.map(|known| &known.histories[usize::from(players.len() > 1)])
}

/// The mean of some positions, over the players who have them.
fn mean_positions(players: &[&Player], of: fn(&History) -> &Option<Vec<f64>>) -> Option<Vec<f64>> {
    let all: Vec<&Vec<f64>> =
        histories(players).filter_map(|history| of(history).as_ref()).collect();
    let mut mean = vec![0.0; all.first()?.len()];
    all.iter().for_each(|positions| add(&mut mean, 1.0 / all.len() as f64, positions));
    Some(mean)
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
