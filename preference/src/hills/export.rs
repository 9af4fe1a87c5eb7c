//! Writes members as the numbers of a surface, in the layout of `surface::ensemble`.

use alloc::vec::Vec;
use core::ops::Range;

use playfit_core::internal::check;
use playfit_core::internal::math::sqrt;

use super::member::Member;
use super::prior;
use super::unit::Wiring;
use crate::columns::{Columns, Moments};
use crate::lanes::lanes;
use crate::limits::MAX_WEIGHT;
use crate::model::offsets::shrinkage;
use crate::summary::mean_and_variance;
use crate::surface::Kind;

/// A prime above `MAX_TESTERS`, so stepping by it visits every tester, in a scattered order.
const STRIDE: u32 = 61_813;

pub(crate) struct Exporter<'a> {
    pub(super) members: Vec<Summarised<'a>>,
    header: Vec<f64>,
    moments: Vec<Moments>,
}

/// A member, with the numbers that turn its utilities into fun and chances.
pub(super) struct Summarised<'a> {
    member: &'a Member,
    pub lapse: f64,
    /// The mean of its utility over some games, and 1 over the standard deviation.
    mean: f64,
    gain: f64,
    /// A factor on every utility. A surface describes designs that were not surveyed, so its leads
    /// are shrunk for the variance of two unknown appeals.
    shrinkage: f64,
}

impl<'a> Exporter<'a> {
    /// Fun is standardised over `games`. `share` is as for `Appeals::variance`.
    pub(super) fn new(
        members: &'a [Member],
        games: &Columns,
        moments: Vec<Moments>,
        share: f32,
    ) -> Self {
        let summarised = |member: &'a Member| {
            let sides = [[1.0, 0.0], [0.0, 1.0]].map(|sides| member.utilities(games, sides));
            let utilities = || sides.iter().flat_map(|side| lanes(side).take(games.pairs));
            let (mean, variance) = mean_and_variance(|| utilities().map(f64::from));
            Summarised {
                member,
                lapse: prior::lapse(member.lapse_z).into(),
                mean,
                // The floor keeps the gain finite for a member whose utility is flat.
                gain: 1.0 / sqrt(variance).max(1e-3),
                shrinkage: shrinkage(2.0 * member.appeals.variance(share)),
            }
        };
        let header = games.surface_header(Kind::Ensemble);
        Self { members: members.iter().map(summarised).collect(), header, moments }
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// The members' mean chance that a tester names the worse game, however large the gap.
    pub fn lapse(&self) -> f64 {
        self.members.iter().map(|member| member.lapse).sum::<f64>() / self.len() as f64
    }

    /// The numbers of a surface with `copies` of each of these members. The copies take the
    /// testers' tastes in turn, if there are any testers.
    pub fn surface(&self, members: Range<usize>, testers: &[usize], copies: usize) -> Vec<f64> {
        let (mut numbers, mut displacement) = (self.header.clone(), Vec::new());
        numbers.push((members.len() * copies) as f64);
        for turn in members.start * copies..members.end * copies {
            let summarised = &self.members[turn / copies];
            if let Some(at) = (turn as u32 * STRIDE).checked_rem(testers.len() as u32) {
                displacement.clear();
                displacement.extend(summarised.member.tastes.displacement(testers[at as usize]));
            }
            summarised.write(&self.moments, &displacement, &mut numbers);
        }
        for number in &mut numbers[self.header.len()..] {
            *number = check::clamped(*number, -MAX_WEIGHT, MAX_WEIGHT);
        }
        numbers
    }
}

impl Summarised<'_> {
    /// Appends the member, with its ideal moved along each setting by `displacement`, which may be
    /// empty. A member reads standardised features and a surface reads them scaled to 0..=1, so
    /// weights and biases are converted.
    fn write(&self, moments: &[Moments], displacement: &[f32], numbers: &mut Vec<f64>) {
        let &Self { member: Member { slopes, units, .. }, lapse, mean, gain, shrinkage } = self;
        let rescaled = |weight: f32, at: usize| f64::from(weight) * moments[at].stretch;
        let centring = |weight: f32, at: usize| rescaled(weight, at) * moments[at].mean;
        let offset = |weight: f32, at: usize| {
            centring(weight, at) + f64::from(weight * displacement.get(at).unwrap_or(&0.0))
        };
        let slopes = || slopes.iter().enumerate();
        let typical = mean + slopes().map(|(at, &slope)| centring(slope, at)).sum::<f64>();
        numbers.extend([lapse, shrinkage * typical, gain / shrinkage, units.len() as f64]);
        numbers.extend(slopes().map(|(at, &slope)| shrinkage * rescaled(slope, at)));
        for unit in units {
            let (wiring, count) = unit.wiring();
            let height = shrinkage * f64::from(unit.height());
            numbers.extend([f64::from(unit.form as u8), height, count as f64]);
            for &Wiring { setting, weight, partner, partner_weight, bias } in &wiring[..count] {
                numbers.extend([
                    setting as f64,
                    rescaled(weight, setting),
                    partner as f64,
                    rescaled(partner_weight, partner),
                    f64::from(bias) - offset(weight, setting) - offset(partner_weight, partner),
                ]);
            }
        }
    }
}
