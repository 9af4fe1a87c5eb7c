//! The body of the paper's model: the log-odds that a lead of 1 in fun is worth, and then the
//! weights of one network, whose output is the fun.

use playfit_core::Real;
use playfit_core::internal::math::logistic;
use playfit_neuroevo::{Network, Shape};

use crate::scratch::with_lists;

/// The paper's number of hidden neurons. Exported surfaces rely on it.
const HIDDEN: usize = 10;

pub(crate) fn shape(features: usize) -> Result<Shape, playfit_neuroevo::Error> {
    Shape::new(&[features, HIDDEN, 1])
}

/// As for `FunModel::scaled_fun`. The body is checked, so the network refuses no point in range.
// Out of line, its network takes none of a chip's stack while an ensemble is read.
#[inline(never)]
pub(super) fn fun<F: Real>(body: &[F], point: &[F], gradient: &mut [F]) -> F {
    let Ok(network) = shape(point.len()).and_then(|shape| Network::new(shape, &body[1..])) else {
        return F::neg_infinity();
    };
    let mut neurons = [F::zero(); HIDDEN + 1];
    if gradient.is_empty() {
        return network.evaluate(point, &mut neurons).map_or(F::neg_infinity(), |output| output[0]);
    }
    with_lists(point.len(), |[by_feature]| {
        let fun = network.gradient(point, 0, by_feature, &mut neurons);
        gradient.iter_mut().zip(by_feature).for_each(|(slope, found)| *slope = *found);
        fun.unwrap_or(F::neg_infinity())
    })
}

pub(super) fn chance<F: Real>(body: &[F], a: &[F], b: &[F]) -> F {
    logistic(body[0] * (fun(body, a, &mut []) - fun(body, b, &mut [])))
}
