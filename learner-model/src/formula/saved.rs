//! How a formula and an exposure are saved. Released saves rely on these ranges, so they may only grow.

use alloc::vec::Vec;

use playfit_core::InvalidValue;
use playfit_core::internal::check;
use playfit_core::internal::codec::saved_fields;

use super::matrix::Matrix;
use super::{Curve, Exposure, FIRST_KNOT, Formula, MOST_CURVES};

const HEIGHT: (f32, f32) = (-100.0, 100.0);
const MEAN: (f32, f32) = (-2000.0, 2000.0);
const ENTRY: (f64, f64) = (-1e15, 1e15);
const MOST_CELLS: usize = 64;
const MOST_KNOTS: usize = 16;
const _: () = assert!(crate::tuning::CELLS <= MOST_CELLS && crate::tuning::KNOTS <= MOST_KNOTS);

saved_fields! {
    #[codecs(serde)]
    impl[] Curve as struct { label, seen, knots, first, explained in (0.0, 1e5) }

    #[codecs(serde)]
    impl[] Matrix<f32> as tuple { size, cells in (ENTRY.0 as f32, ENTRY.1 as f32) }

    #[codecs(serde)]
    impl[] Matrix<f64> as tuple { size, cells in ENTRY }

    #[codecs(serde)]
    #[validate(Formula::check)]
    impl[] Formula as struct {
        curves,
        heights in HEIGHT,
        covariance,
        precision,
        information in ENTRY,
        settled_heights in HEIGHT,
        revision,
        answers in (0.0, 1e9),
        refit_at in (0.0, 1e9),
        usual_log_odds in HEIGHT,
        usual_other in MEAN,
    }

    #[codecs(serde)]
    #[validate(Exposure::check)]
    impl[] Exposure as tuple { played, anchor in MEAN, other in MEAN }
}

impl Formula {
    fn check(&self) -> Result<(), InvalidValue> {
        check::count("the number of features", self.curves.len(), 0, MOST_CURVES)?;
        let mut size = FIRST_KNOT;
        for (at, Curve { label, seen, knots, first, .. }) in self.curves.iter().enumerate() {
            let is_in_order =
                *first == size && self.curves[..at].iter().all(|it| it.label < *label);
            let is_sound = is_in_order && seen.is_sound(MOST_CELLS) && knots.is_sound(MOST_KNOTS);
            check::that("a feature's position", at as f64, is_sound, "that of a sound curve")?;
            size += knots.0.len();
        }
        let Self { heights, settled_heights, information, covariance, precision, .. } = self;
        let sizes = [
            heights.len(),
            settled_heights.len(),
            information.len(),
            covariance.size,
            precision.size,
        ];
        let sizes = sizes.into_iter().map(|it| (it, size));
        let areas = [covariance.cells.len(), precision.cells.len()].map(|it| (it, size * size));
        sizes.chain(areas).try_for_each(|(it, right)| {
            check::count("the length of a list of knots", it, right, right).map(drop)
        })
    }
}

impl Exposure {
    fn check(&self) -> Result<usize, InvalidValue> {
        let lengths: Vec<usize> = self.played.iter().map(|(_, values)| values.0.len()).collect();
        check::count("the number of features played", lengths.len(), 0, MOST_CURVES)?;
        check::count(
            "the number of values played",
            lengths.into_iter().max().unwrap_or(0),
            0,
            MOST_KNOTS,
        )
    }
}
