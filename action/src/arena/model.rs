//! The arena's Kalman filter. The log-odds of a win are a weighted sum of a player's effects: skill,
//! company, growth with practice, and a slope for each setting.
//!
//! Stronger players are given harder settings, so the estimates of slopes and skills are correlated, and
//! the filter keeps full covariances. A player's effects are stored as a linear function of the shared
//! ones, so whatever is later learnt about those corrects every player without replaying their rounds.

use alloc::vec;
use alloc::vec::Vec;
use core::f64::consts::{LN_2, PI};

use playfit_core::internal::check::clamped;
use playfit_core::internal::math::{USUAL_INFORMATION, dot, ln, logistic, sqrt};

use super::matrix::{Matrix, add};
use super::setting::{Setting, preferred};
use super::tuning::*;
use crate::margins::Rank;
use crate::stretch::Stretch;

/// The indices of a player's effects, and of the first shared ones. The slopes begin at `SLOPES`.
pub(super) const SKILL: usize = 0;
const COMPANY: usize = 1;
const GROWTH: usize = 2;
pub(super) const SLOPES: usize = 3;
/// Three more shared effects follow the slopes: carrying, and the trust in margins of losses and of
/// wins.
pub(super) const ONLY_SHARED: usize = 3;

/// The Gaussian belief about the shared effects, and the variances that are learnt from all players.
#[derive(Clone, Debug)]
pub(super) struct Shared {
    pub means: Vec<f64>,
    pub covariance: Matrix,
    /// The variance of skills over the squared total slope, and the number of samples behind it.
    pub spread: (f64, u32),
    /// The deviation of a skill's change in one round, as a share of the total slope.
    pub drift: f64,
    pub rounds: u32,
    /// For each slope, whether it is that of a setting. If not, it is that of a circumstance.
    pub is_chosen: Vec<bool>,
}

/// A player's effects are Gaussian about `offsets + reliance × shared`.
#[derive(Clone, Debug)]
pub(super) struct Own {
    /// The positions of their first round. Under the prior, their own slopes change nothing there.
    pub pivot: Vec<f64>,
    pub offsets: Vec<f64>,
    pub reliance: Matrix,
    pub covariance: Matrix,
}

/// One player of a party.
#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub own: &'a Own,
    pub rounds: u32,
}

/// The belief about a party's log-odds at some positions.
pub(super) struct Prediction {
    pub mean: f64,
    own_variance: f64,
    shared_variance: f64,
    /// The derivatives of the log-odds by each member's effects.
    weights: Vec<Vec<f64>>,
    /// The derivatives of the log-odds by the shared effects.
    shared_weights: Vec<f64>,
}

/// The gradient and the information of a round's log-likelihood, with respect to its log-odds.
pub(super) struct Evidence {
    gradient: f64,
    information: f64,
    /// The index of the margin's trust effect, and the gradient and information that it adds at a trust
    /// of 1.
    margin: Option<(usize, f64, f64)>,
}

impl Own {
    /// The means of the player's effects, given those of the shared ones.
    pub fn effects(&self, shared: &[f64]) -> Vec<f64> {
        let mut effects = self.reliance.times(shared);
        add(&mut effects, 1.0, &self.offsets);
        effects
    }
}

impl Prediction {
    pub fn variance(&self) -> f64 {
        self.own_variance + self.shared_variance
    }

    /// The factor by which uncertainty shrinks the log-odds, by the probit approximation.
    pub fn damping(&self) -> f64 {
        1.0 / sqrt(1.0 + PI / 8.0 * self.variance())
    }

    pub fn chance(&self) -> f64 {
        logistic(self.damping() * self.mean)
    }

    pub fn evidence(&self, score: f64, rank: Option<Rank<f64>>, usual_chance: f64) -> Evidence {
        let (damping, chance) = (self.damping(), self.chance());
        let margin = rank.map(|rank| {
            let (gradient, information) =
                rank.evidence(chance, usual_chance, damping / USUAL_DAMPING);
            let trust = self.shared_weights.len() - 2 + usize::from(score > 0.5);
            (trust, damping * gradient, damping * damping * information)
        });
        let information = damping * damping * chance * (1.0 - chance);
        Evidence { gradient: damping * (score - chance), information, margin }
    }

    /// The evidence of a stretch in which this `rate` of setbacks was expected.
    pub fn stretch_evidence(&self, stretch: Stretch<f64>, rate: f64) -> Evidence {
        let (gradient, information) = stretch.evidence(rate, self.variance());
        Evidence { gradient, information, margin: None }
    }
}

impl Shared {
    pub fn new(settings: &[Setting]) -> Self {
        let (own, is_chosen) = (SLOPES + settings.len(), chosen(settings));
        let mut means = vec![0.0; own + ONLY_SHARED];
        for (slope, _) in means[SLOPES..].iter_mut().zip(&is_chosen).filter(|it| *it.1) {
            *slope = -TOTAL_SLOPE.0 / count(&is_chosen);
        }
        means[SKILL] = FIRST_LOG_ODDS - dot(&means[SLOPES..], &preferred(settings));
        means[own..].copy_from_slice(&[CARRYING.0, MARGIN_TRUST.0, MARGIN_TRUST.0]);
        Self {
            means,
            covariance: Self::prior_covariance(settings),
            spread: (FIRST_SPREAD, 0),
            drift: FIRST_DRIFT,
            rounds: 0,
            is_chosen,
        }
    }

    fn prior_covariance(settings: &[Setting]) -> Matrix {
        let (own, count) = (SLOPES + settings.len(), count(&chosen(settings)));
        let size = own + ONLY_SHARED;
        let mut covariance = Matrix::diagonal(size, size, |at| {
            let deviation = match at {
                SKILL => START_DEVIATION,
                COMPANY => COMPANY_DEVIATION,
                GROWTH => GROWTH_DEVIATION,
                _ if at < own => 0.0,
                _ if at == own => CARRYING.1,
                _ => MARGIN_TRUST.1,
            };
            deviation * deviation
        });
        let (mut together, each) = (vec![0.0; size], SLOPE_DEVIATION * TOTAL_SLOPE.0 / count);
        let preferred = preferred(settings);
        for (at, setting) in settings.iter().enumerate() {
            let tilt = tilt(size, at, &preferred);
            let deviation = if setting.is_chosen { each } else { CIRCUMSTANCE_DEVIATION };
            covariance.add_product(deviation * deviation, &tilt, &tilt);
            add(&mut together, f64::from(setting.is_chosen) * TOTAL_SLOPE.1 / count, &tilt);
        }
        covariance.add_product(1.0, &together, &together);
        covariance
    }

    /// Whether play has shown a setting to be easier at the end that was declared the harder. A run of
    /// luck can make all settings look so at once, so that takes more proof.
    pub fn is_reversed(&self, setting: usize) -> bool {
        let wrongness = self.wrongness(setting);
        wrongness > REVERSED_AT.0
            && (!self.is_in_doubt() || (wrongness > REVERSED_AT.1 && self.has_crowd()))
    }

    /// Whether settings should keep varying at the ends of their ranges. Otherwise one that is reversed
    /// could drive them all there, where nothing more would be learnt.
    pub fn needs_probing(&self) -> bool {
        self.has_crowd() && self.is_in_doubt()
    }

    fn has_crowd(&self) -> bool {
        self.spread.1 >= PROBE_AFTER
    }

    /// Whether no setting is known to be harder at the end that was declared so.
    fn is_in_doubt(&self) -> bool {
        (0..self.is_chosen.len()).all(|at| !self.is_chosen[at] || self.wrongness(at) > -RIGHT_AT)
    }

    /// How many deviations a setting's slope is on the wrong side of 0.
    fn wrongness(&self, setting: usize) -> f64 {
        let at = SLOPES + setting;
        self.means[at] / sqrt(self.covariance.entries[at * self.covariance.columns + at].max(1e-12))
    }

    /// The log-odds that a typical player loses from the easiest game to the hardest.
    pub fn total_slope(&self) -> f64 {
        let slopes = self.means[SLOPES..].iter().zip(&self.is_chosen).filter(|it| *it.1);
        slopes.map(|(&slope, _)| (-slope).max(0.0)).sum::<f64>().max(1.0)
    }

    /// The total slope, divided equally among the settings.
    pub fn even_slope(&self) -> f64 {
        self.total_slope() / count(&self.is_chosen)
    }

    /// The deviation of a player's own slope, for a setting or a circumstance.
    pub fn weak_spot(&self, setting: usize) -> f64 {
        OWN_SLOPE * if self.is_chosen[setting] { self.even_slope() } else { CIRCUMSTANCE_DEVIATION }
    }

    fn squared_slope(&self) -> f64 {
        self.total_slope() * self.total_slope()
    }

    /// The prior of a player whose first round is at these positions.
    pub fn newcomer(&self, positions: &[f64]) -> Own {
        let (size, spread) = (SLOPES + positions.len(), self.spread.0 * self.squared_slope());
        let mut covariance = Matrix::diagonal(size, size, |at| match at {
            SKILL => spread,
            COMPANY => spread * OWN_COMPANY * OWN_COMPANY,
            GROWTH => spread * OWN_GROWTH * OWN_GROWTH,
            _ => 0.0,
        });
        for setting in 0..positions.len() {
            let (tilt, weak_spot) = (tilt(size, setting, positions), self.weak_spot(setting));
            covariance.add_product(weak_spot * weak_spot, &tilt, &tilt);
        }
        let reliance = Matrix::diagonal(size, self.means.len(), |_| 1.0);
        Own { pivot: positions.into(), offsets: vec![0.0; size], reliance, covariance }
    }

    /// A party's log-odds are its members' mean, plus carrying times the best member's lead over that.
    pub fn predict(&self, party: &[Member<'_>], positions: &[f64]) -> Prediction {
        let (share, carrying) = (1.0 / party.len() as f64, SLOPES + positions.len());
        let (mut shared_weights, mut all_weights) = (vec![0.0; self.means.len()], Vec::new());
        let (mut mean, mut own_variance, mut mean_alone, mut best_alone) =
            (0.0, 0.0, 0.0, f64::MIN);
        for &Member { own, rounds } in party {
            let mut weights = weights(rounds, party.len(), positions);
            let effects = own.effects(&self.means);
            let alone = dot(&weights, &effects) - weights[COMPANY] * effects[COMPANY];
            (mean_alone, best_alone) = (mean_alone + share * alone, best_alone.max(alone));

            weights.iter_mut().for_each(|weight| *weight *= share);
            mean += dot(&weights, &effects);
            own_variance += own.covariance.variance(&weights);
            for (row, &weight) in own.reliance.rows().zip(&weights) {
                add(&mut shared_weights, weight, row);
            }
            all_weights.push(weights);
        }
        shared_weights[carrying] += best_alone - mean_alone;
        mean += (best_alone - mean_alone) * self.means[carrying];
        let shared_variance = self.covariance.variance(&shared_weights);
        Prediction { mean, own_variance, shared_variance, weights: all_weights, shared_weights }
    }

    /// The Kalman update of the member at this place in the party, conditional on the shared effects.
    pub fn teach(&self, own: &mut Own, place: usize, before: &Prediction, evidence: &Evidence) {
        // This takes the shared effects' variance back out of the damping. The floor limits it to 4.
        let given_shared = 1.0 / (1.0 - before.shared_variance * evidence.information).max(0.25);
        let gain = own.covariance.times(&before.weights[place]);
        let mut information = given_shared * evidence.information;
        if let Some((trust, _, more)) = evidence.margin {
            information += more * (self.means[trust] * self.means[trust]).min(1.0);
        }
        let information = information.max(0.0).min(MOST_TAUGHT / before.own_variance.max(1e-9));

        let assumed = dot(&before.shared_weights, &self.means);
        add(&mut own.offsets, given_shared * evidence.gradient + information * assumed, &gain);
        let mut reliance_step = vec![0.0; self.means.len()];
        add(&mut reliance_step, -information, &before.shared_weights);
        if let Some((trust, gradient, _)) = evidence.margin {
            // The player moves by `gradient × trust`, so their later results are evidence on the trust.
            reliance_step[trust] += gradient;
        }
        own.reliance.add_product(1.0, &gain, &reliance_step);
        own.covariance.add_product(-information, &gain, &gain);
    }

    /// Adds the process noise of so many rounds to a player, and much more if their results `have_jumped`.
    pub fn drift(&self, own: &mut Own, rounds: f64, in_company: bool, have_jumped: bool) {
        let mut widen = |effect: usize, share: f64, times: f64| {
            own.covariance.add_to_diagonal(effect, times * share * share * self.squared_slope());
        };
        widen(SKILL, self.drift, rounds);
        if in_company {
            widen(COMPANY, COMPANY_DRIFT, rounds);
        }
        if have_jumped {
            widen(if in_company { COMPANY } else { SKILL }, JUMP, 1.0);
        }
    }

    /// The Kalman update of the shared effects. It ignores the margin, so that wins alone set the
    /// trust.
    pub fn learn(&mut self, before: &Prediction, evidence: &Evidence) {
        let gain = self.covariance.times(&before.shared_weights);
        add(&mut self.means, evidence.gradient, &gain);
        self.covariance.add_product(-evidence.information, &gain, &gain);
    }

    /// Counts a round, and adds the shared effects' process noise.
    pub fn count_round(&mut self, settings: &[Setting]) {
        self.rounds = self.rounds.saturating_add(1);
        if self.rounds.is_multiple_of(NOISE_EVERY) || self.rounds == u32::MAX {
            let age = f64::from(self.rounds) + EARLY_NOISE.1;
            let noise = f64::from(NOISE_EVERY) * (EARLY_NOISE.0 / (age * age) + LASTING_NOISE);
            add(&mut self.covariance.entries, noise, &Self::prior_covariance(settings).entries);
        }
    }

    /// With the right drift, surprises are uncorrelated. So the drift rises when a surprise has the
    /// sign of the player's recent `run`, and falls otherwise.
    pub fn learn_drift(&mut self, run: f64, surprise: f64) {
        let change = DRIFT_RATE * run * surprise / USUAL_INFORMATION;
        self.drift = clamped(self.drift * (1.0 + change), DRIFTS.0, DRIFTS.1);
    }

    /// A step of online expectation-maximisation. The sample is the expected squared distance between
    /// this player and the typical one at the pivot, less what drift explains.
    pub fn learn_spread(&mut self, Member { own, rounds }: Member<'_>) {
        let weights = weights(0, 1, &own.pivot);
        let apart = dot(&weights, &own.effects(&self.means)) - dot(&weights, &self.means);
        let sample = apart * apart + own.covariance.variance(&weights);
        let sample = sample / self.squared_slope() - f64::from(rounds) * self.drift * self.drift;
        let (spread, samples) = self.spread;
        let share = (2.0 / (f64::from(samples) + 6.0)).max(1.0 / SPREAD_MEMORY);
        let spread = spread + share * (sample.min(MOST_SPREAD_SAMPLE * spread) - spread);
        self.spread = (clamped(spread, SPREADS.0, SPREADS.1), samples.saturating_add(1));
    }
}

pub(super) fn chosen(settings: &[Setting]) -> Vec<bool> {
    settings.iter().map(|setting| setting.is_chosen).collect()
}

fn count(is_chosen: &[bool]) -> f64 {
    is_chosen.iter().copied().map(f64::from).sum()
}

/// What each effect is multiplied by in the log-odds of one member of a party of this size.
fn weights(rounds: u32, party: usize, positions: &[f64]) -> Vec<f64> {
    let practice = ln(1.0 + f64::from(rounds) / GROWTH_ROUNDS);
    [&[1.0, ln(party as f64) / LN_2, practice], positions].concat()
}

/// The change of effects that adds 1 to one slope and leaves the log-odds at `pivot` as they were.
pub(super) fn tilt(size: usize, setting: usize, pivot: &[f64]) -> Vec<f64> {
    let mut tilt = vec![0.0; size];
    (tilt[SKILL], tilt[SLOPES + setting]) = (-pivot[setting], 1.0);
    tilt
}
