//! Finds the settings at which a party has the chance that is aimed at.

use alloc::vec;
use alloc::vec::Vec;

use playfit_core::SeededRng;

use super::Setting;
use super::party::Party;
use super::setting::preferred;
use super::tuning::PROBE;
use crate::stretch::Stretch;

/// A shift of this many widths takes every setting to its end, whatever its preference and variety.
const FURTHEST_SHIFT: f64 = 2.0;
/// The steps of the bisection, which find the shift to about 10^-12 of its range.
const HALVINGS: usize = 40;

pub(super) struct Proposal {
    pub positions: Vec<f64>,
    /// The positions before any rounding.
    pub unrounded: Vec<f64>,
    /// How far the log-odds stay above the aim, because of ends, step limits and frozen settings.
    pub too_easy: f64,
}

impl Party<'_> {
    /// `given` has the circumstances' positions, and its others are ignored.
    pub fn propose(&self, given: &[f64]) -> Proposal {
        if self.goal.is_timed() { self.propose_gliding(given) } else { self.propose_round(given) }
    }

    fn propose_round(&self, given: &[f64]) -> Proposal {
        let (settings, aim) = (&self.arena.settings, self.aim());
        let (balance, mut rooms) = (self.varied_balance(), self.rooms(given, self.last.as_deref()));

        // The damping depends on the answer, so start from the anchor's.
        let rough = self.solve(&balance, &rooms, aim / self.damping(&self.anchor));
        let wanted = aim / self.damping(&rough);
        let unrounded = self.solve(&balance, &rooms, wanted);

        // The coarsest setting is rounded first, so that finer ones can make up for it.
        let step = |at: usize| {
            settings[at].scale.gaps().map(|gaps| self.slopes[at].abs() * settings[at].width / gaps)
        };
        let mut steps: Vec<_> =
            (0..settings.len()).filter_map(|at| Some((step(at)?, at))).collect();
        steps.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut positions = unrounded.clone();
        for (_, at) in steps {
            rooms[at] = [settings[at].snap(positions[at]); 2];
            positions = self.solve(&balance, &rooms, wanted);
        }
        Proposal { positions, too_easy: self.excess(&unrounded, wanted), unrounded }
    }

    /// A setting with a step limit stays where it has glided to. Any other keeps its lag behind the ideal
    /// position, so it follows at once if a new goal or circumstance has moved that.
    fn propose_gliding(&self, given: &[f64]) -> Proposal {
        let (settings, lag, mut unrounded) = (&self.arena.settings, self.lag(), self.ideal(given));
        let too_easy = self.excess(&unrounded, self.aim());
        for (at, position) in unrounded.iter_mut().enumerate().filter(|it| settings[it.0].is_free())
        {
            let glided = match (&self.last, &lag) {
                (_, Some(lag)) if settings[at].max_step == 1.0 => *position + lag[at],
                (Some(last), _) => last[at],
                (None, _) => *position,
            };
            *position = glided.max(0.0).min(settings[at].width);
        }
        let positions = settings.iter().zip(&unrounded).map(|(it, &at)| it.snap(at)).collect();
        Proposal { positions, unrounded, too_easy }
    }

    /// The positions after a stretch of gliding from `from` towards the ideal ones, and their lag.
    pub fn glide(&self, from: &[f64], stretch: Stretch<f64>) -> [Vec<f64>; 2] {
        let ideal = self.ideal(from);
        let glided = |(at, setting): (usize, &Setting)| {
            let reach = stretch.reach(setting.max_step) * setting.width;
            let position = ideal[at].max(from[at] - reach).min(from[at] + reach);
            (position, position - ideal[at])
        };
        <(Vec<f64>, Vec<f64>)>::into(self.arena.settings.iter().enumerate().map(glided).unzip())
    }

    /// The positions that would meet the aim without rounds, were there no step limits.
    fn ideal(&self, given: &[f64]) -> Vec<f64> {
        self.solve(&self.varied_balance(), &self.rooms(given, None), self.aim())
    }

    /// How far the log-odds are above those wanted, beyond the error of the bisection.
    fn excess(&self, positions: &[f64], wanted: f64) -> f64 {
        let excess = self.log_odds(positions) - wanted;
        if excess.abs() > 1e-6 { excess } else { 0.0 }
    }

    /// The lowest and the highest of each position, after a round at `last`.
    fn rooms(&self, given: &[f64], last: Option<&[f64]>) -> Vec<[f64; 2]> {
        let (probe, mut rng) = (self.probe(), SeededRng::new(!self.rounds()));
        let room = |(at, setting): (usize, &Setting)| {
            let inset = probe * rng.uniform() * setting.width;
            let [lowest, highest] = if setting.is_chosen {
                setting.room(last.map(|last| last[at]))
            } else {
                [given[at]; 2]
            };
            [inset, setting.width - inset].map(|end| end.max(lowest).min(highest))
        };
        self.arena.settings.iter().enumerate().map(room).collect()
    }

    /// The largest share of its range by which a setting is kept from its ends.
    pub fn probe(&self) -> f64 {
        if self.arena.shared.needs_probing() { (PROBE * self.arena.variety).min(0.5) } else { 0.0 }
    }

    /// The preferred positions plus noise, without which the settings' slopes could not be told apart.
    fn varied_balance(&self) -> Vec<f64> {
        let mut rng = SeededRng::new(self.rounds());
        let variety = if self.rounds() == 0 { 0.0 } else { self.arena.variety };
        let varied = |position: f64| position + variety * (2.0 * rng.uniform() - 1.0);
        preferred(&self.arena.settings).into_iter().map(varied).collect()
    }

    /// Adds one shift to `balance`, clamped to `rooms`, and bisects it to reach these log-odds. A reversed
    /// setting is not shifted. It keeps its variety, so that play can still prove it right.
    fn solve(&self, balance: &[f64], rooms: &[[f64; 2]], wanted: f64) -> Vec<f64> {
        let mut positions = vec![0.0; balance.len()];
        let widest = self.arena.settings.iter().map(|setting| setting.width).fold(1.0, f64::max);
        let (mut shift, mut step) = (0.0, FURTHEST_SHIFT * widest);
        for _ in 0..HALVINGS {
            for (at, (position, &[lowest, highest])) in positions.iter_mut().zip(rooms).enumerate()
            {
                *position = (balance[at] + shift * f64::from(self.slopes[at] > 0.0))
                    .max(lowest)
                    .min(highest);
            }
            step *= 0.5;
            shift += if self.log_odds(&positions) > wanted { step } else { -step };
        }
        positions
    }
}
