//! What positions stand for, and how beliefs carry over when that changes.
//!
//! Log-odds are `skill + Σ slope × position`. If each old position is `offset + gain × new position`,
//! the same log-odds have `skill + Σ offset × slope` as their skill and `gain × slope` as their slopes.
//! That is a linear map, so it applies to means and covariances alike. A dropped setting is taken to
//! stay where it was, and an added one to have been at its preferred value.

use alloc::vec;
use alloc::vec::Vec;

use playfit_core::internal::check::clamped;
use playfit_core::internal::name::Name;

use super::Setting;
use super::matrix::{Matrix, add};
use super::model::{ONLY_SHARED, Own, SKILL, SLOPES, Shared, chosen, tilt};
use super::setting::preferred;
use super::tuning::{
    ADDED_SLOPE, CIRCUMSTANCE_DEVIATION, DRIFTS, SLOPE_DEVIATION, SPREADS, UNSEEN_POSITION,
};
use crate::scale::Scale;

/// The largest width of a setting. Frozen: released saves rely on this limit, so it may only grow.
pub(super) const MAX_WIDTH: f64 = 100.0;
/// A range that has moved or changed its size by more than this many times is taken for another setting.
const MOST_CHANGE: f64 = 1000.0;

/// One setting's name, and the real value that each of its positions stands for.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Axis {
    pub name: Name,
    /// The setting's scale without its levels, which do not change what a position means.
    pub scale: Scale<f64>,
    pub width: f64,
}

/// The means of some effects, with the axes that they refer to.
#[derive(Clone, Debug)]
pub(super) struct Snapshot {
    pub axes: Vec<Axis>,
    pub means: Vec<f64>,
}

impl From<&Setting> for Axis {
    fn from(setting: &Setting) -> Self {
        let scale = Scale { levels: None, ..setting.scale };
        Self { name: setting.name.clone(), scale, width: setting.width }
    }
}

pub(super) fn axes_of(settings: &[Setting]) -> Vec<Axis> {
    settings.iter().map(Axis::from).collect()
}

impl Axis {
    pub fn value(&self, position: f64) -> f64 {
        self.scale.setting(position / self.width)
    }

    /// As [`Scale::line_to`], for positions.
    pub fn line_to(&self, other: &Self, value: f64) -> Option<[f64; 2]> {
        let [offset, gain] = self.scale.line_to(&other.scale, value)?;
        let (offset, gain) = (offset * other.width, gain * other.width / self.width);
        let is_like = (1.0 / MOST_CHANGE..=MOST_CHANGE).contains(&gain.abs());
        (is_like && offset.abs() <= MOST_CHANGE).then_some([offset, gain])
    }
}

/// A setting that both lists have. Its old position is `offset + gain × new position`.
#[derive(Clone, Copy)]
struct Link {
    old: usize,
    new: usize,
    offset: f64,
    gain: f64,
}

/// A change from one list of axes to another.
pub(super) struct Change<'a> {
    settings: &'a [Setting],
    links: Vec<Link>,
    /// The old positions of the game that was being played.
    before: Vec<f64>,
    /// The positions of the same game on the new axes.
    after: Vec<f64>,
}

impl<'a> Change<'a> {
    /// `before` has a position for each old axis.
    pub fn new(old: &[Axis], before: &[f64], settings: &'a [Setting]) -> Self {
        let link = |(new, axis): (usize, &Axis)| {
            let at = old.iter().position(|other| other.name == axis.name)?;
            let [offset, gain] = axis.line_to(&old[at], old[at].value(before[at]))?;
            Some(Link { old: at, new, offset, gain })
        };
        let links = axes_of(settings).iter().enumerate().filter_map(link).collect();
        let mut change =
            Self { settings, links, before: before.into(), after: preferred(settings) };
        change.after = change.positions(before);
        change
    }

    /// The new positions of a game that had these.
    pub fn positions(&self, old: &[f64]) -> Vec<f64> {
        let mut positions = self.after.clone();
        for link in &self.links {
            let (position, width) =
                ((old[link.old] - link.offset) / link.gain, self.settings[link.new].width);
            positions[link.new] = clamped(position, -width, 2.0 * width);
        }
        positions
    }

    /// The shared effects on the new axes.
    pub fn shared(&self, old: &Shared) -> Shared {
        let (map, even_slope) = (self.forward(ONLY_SHARED), old.even_slope());
        let mut means = vec![0.0; SLOPES + self.settings.len() + ONLY_SHARED];
        add(&mut means, 1.0, &map.times(&old.means));
        let is_chosen = chosen(self.settings);
        for added in self.added().filter(|&added| is_chosen[added]) {
            let tilt = tilt(means.len(), added, &self.after);
            add(&mut means, -ADDED_SLOPE * even_slope, &tilt);
        }
        let covariance = self.covariance(&map, &old.covariance, even_slope, |added| {
            if is_chosen[added] { SLOPE_DEVIATION * even_slope } else { CIRCUMSTANCE_DEVIATION }
        });
        let mut new = Shared { means, covariance, is_chosen, ..*old };
        // The spread and the drift are relative to the total slope, and must stay the same in log-odds.
        let ratio = old.total_slope() / new.total_slope();
        new.spread.0 = clamped(old.spread.0 * ratio * ratio, SPREADS.0, SPREADS.1);
        new.drift = clamped(old.drift * ratio, DRIFTS.0, DRIFTS.1);
        new
    }

    /// A player on the new axes. `effects` are theirs on the old axes, and `shared` is on the new ones.
    pub fn own(&self, old: &Own, effects: &[f64], shared: &Shared) -> Own {
        let (map, even_slope) = (self.forward(0), shared.even_slope());
        let mut reliance = map.product(&old.reliance).product(&self.backward(ONLY_SHARED));
        let mut offsets = map.times(effects);
        for added in self.added() {
            let tilt = tilt(offsets.len(), added, &self.after);
            let mut slope = vec![0.0; shared.means.len()];
            slope[SLOPES + added] = 1.0;
            reliance.add_product(1.0, &tilt, &slope);
            add(&mut offsets, shared.means[SLOPES + added], &tilt);
        }
        add(&mut offsets, -1.0, &reliance.times(&shared.means));
        let covariance =
            self.covariance(&map, &old.covariance, even_slope, |added| shared.weak_spot(added));
        Own { pivot: self.positions(&old.pivot), offsets, reliance, covariance }
    }

    /// Maps a covariance to the new axes. It adds variance for each added slope, whose deviation is
    /// `deviation`, and for the unknown positions of added and dropped settings.
    fn covariance(
        &self,
        map: &Matrix,
        old: &Matrix,
        even_slope: f64,
        deviation: impl Fn(usize) -> f64,
    ) -> Matrix {
        let (mut covariance, variance) = (map.propagate(old), even_slope * even_slope);
        for added in self.added() {
            let tilt = tilt(covariance.columns, added, &self.after);
            covariance.add_product(deviation(added) * deviation(added), &tilt, &tilt);
        }
        let unlinked = (self.before.len() + self.after.len() - 2 * self.links.len()) as f64;
        let doubt = unlinked * UNSEEN_POSITION * UNSEEN_POSITION * variance;
        covariance.add_to_diagonal(SKILL, doubt);
        covariance
    }

    fn added(&self) -> impl Iterator<Item = usize> {
        (0..self.settings.len()).filter(|&new| self.links.iter().all(|link| link.new != new))
    }

    /// From old effects to new ones, with `extra` effects after the slopes.
    fn forward(&self, extra: usize) -> Matrix {
        effect_map(self.links.iter().copied(), &self.before, self.after.len(), extra)
    }

    fn backward(&self, extra: usize) -> Matrix {
        let reversed = self.links.iter().map(|&Link { old, new, offset, gain }| Link {
            old: new,
            new: old,
            offset: -offset / gain,
            gain: 1.0 / gain,
        });
        effect_map(reversed, &self.after, self.before.len(), extra)
    }
}

/// The map of the module's formula, to `settings` new slopes. Old settings with no link stay at `held`.
fn effect_map(
    links: impl Iterator<Item = Link>,
    held: &[f64],
    settings: usize,
    extra: usize,
) -> Matrix {
    let (rows, columns) = (SLOPES + settings + extra, SLOPES + held.len() + extra);
    let mut map = Matrix::zeros(rows, columns);
    (0..SLOPES).for_each(|at| *map.at(at, at) = 1.0);
    (1..=extra).for_each(|back| *map.at(rows - back, columns - back) = 1.0);
    held.iter().enumerate().for_each(|(old, &position)| *map.at(SKILL, SLOPES + old) = position);
    for Link { old, new, offset, gain } in links {
        *map.at(SKILL, SLOPES + old) = offset;
        *map.at(SLOPES + new, SLOPES + old) = gain;
    }
    map
}
