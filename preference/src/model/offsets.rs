//! What decides a choice besides the games' settings: their order, and each design's own appeal.

use alloc::vec::Vec;
use core::f64::consts::FRAC_PI_8;

use playfit_core::Probability;
use playfit_core::internal::math::{logistic, sqrt};

use crate::error::Error;
use crate::surface::Surface;
use crate::survey::designs::Designs;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Offsets {
    /// The log-odds that a game gains by going first.
    pub order: f64,
    pub designs: Designs,
    /// One for each member of the surface, or none if no design has an appeal.
    pub members: Vec<MemberAppeals>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MemberAppeals {
    /// The variance of an unknown design's appeal.
    pub variance: f64,
    pub of_design: Vec<f64>,
}

/// The factor `k` for which `sigmoid(k lead)` is about the mean of `sigmoid(lead + noise)`, for
/// normal noise of this variance (MacKay, 1992).
pub(crate) fn shrinkage(variance: f64) -> f64 {
    1.0 / sqrt(1.0 + FRAC_PI_8 * variance)
}

impl Offsets {
    /// The chance that `a` is preferred, given whether it goes first. With `None`, either may.
    pub fn chance(
        &self,
        surface: Surface<'_>,
        [a, b]: [&[f64]; 2],
        a_first: Option<bool>,
        traits: &[f64],
    ) -> Result<Probability, Error> {
        if *self == Self::default() {
            return surface.chance(a, b, traits);
        }
        let orders = match a_first {
            Some(true) => [self.order; 2],
            Some(false) => [-self.order; 2],
            None => [self.order, -self.order],
        };
        let (of_a, of_b) = (surface.predictions(a, traits)?, surface.predictions(b, traits)?);
        let known = [a, b].map(|game| self.designs.position(game));
        let unknown = known.iter().filter(|design| design.is_none()).count() as f64;
        let mut edge = 0.0;
        for (at, (one, other)) in of_a.iter().zip(&of_b).enumerate() {
            let member = self.members.get(at);
            let variance = member.map_or(0.0, |member| member.variance);
            let [appeal_a, appeal_b] = known.map(|design| {
                member.zip(design).map_or(0.0, |(member, design)| member.of_design[design])
            });
            // The surface was shrunk for two unknown designs, so that is undone first.
            let lead =
                (one.utility - other.utility) / shrinkage(2.0 * variance) + appeal_a - appeal_b;
            let chances =
                orders.map(|order| logistic((lead + order) * shrinkage(unknown * variance)));
            edge += (1.0 - 2.0 * one.lapse) * (0.5 * (chances[0] + chances[1]) - 0.5);
        }
        Ok(Probability::saturating(0.5 + edge / of_a.len() as f64))
    }
}

playfit_core::internal::codec::saved_fields! {
    #[codecs(serde)]
    impl[] MemberAppeals as struct {
        variance as "doubt" in (0.0, crate::limits::MAX_VALUE),
        of_design as "appeals",
    }
}
