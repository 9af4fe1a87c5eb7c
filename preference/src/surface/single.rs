//! The body of the paper's model: the log-odds of a unit lead in fun, then one network's weights.

use playfit_core::Real;
use playfit_core::internal::math::logistic;
use playfit_neuroevo::{Network, Shape};

use super::reader::Reader;
use super::scratch::with_lists;
use crate::error::Error;

const HIDDEN: usize = 10;

pub(crate) fn shape(features: usize) -> Result<Shape, Error> {
    Ok(Shape::new(&[features, HIDDEN, 1])?)
}

pub(super) fn check<F: Real>(reader: &mut Reader<'_, F>, features: usize) -> Result<(), Error> {
    reader.skip(1 + shape(features)?.weight_count())
}

pub(super) fn fun<F: Real>(body: &[F], point: &[F], slopes: &mut [F]) -> Result<F, Error> {
    let network = Network::new(shape(point.len())?, &body[1..])?;
    let mut neurons = [F::zero(); HIDDEN + 1];
    if slopes.is_empty() {
        return Ok(network.evaluate(point, &mut neurons)?[0]);
    }
    with_lists(point.len(), |[gradient]| {
        let fun = network.gradient(point, 0, gradient, &mut neurons)?;
        slopes.copy_from_slice(&gradient[..slopes.len()]);
        Ok(fun)
    })
}

pub(super) fn chance<F: Real>(body: &[F], a: &[F], b: &[F]) -> Result<F, Error> {
    Ok(logistic(body[0] * (fun(body, a, &mut [])? - fun(body, b, &mut [])?)))
}
