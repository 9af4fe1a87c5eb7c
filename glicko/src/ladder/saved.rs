//! How a [`Ladder`] and its ratings are saved. Frozen: saves rely on these ranges, so they may only grow.

use playfit_core::internal::advantage;
use playfit_core::internal::check::{self, MAX_DEVIATION, MAX_RATING};
use playfit_core::internal::codec::saved_fields;

use super::draws::{Draws, MAX_LOG_ODDS, Unknown};
use super::{ADVANTAGE_VARIANCE, Ladder, LadderRating};

saved_fields! {
    #[codecs(first)]
    #[validate(|it: &Self| check::within("the sum of the weights", it.weights.iter().sum::<f64>(), 1.0 - 1e-12, 1.0 + 1e-12))]
    impl[] Ladder as struct {
        weights in (0.0, 1.0),
        advantages in (-advantage::MAX, advantage::MAX),
        advantage_variances in (0.0, ADVANTAGE_VARIANCE),
        reliability,
        draws,
        links,
        teams,
    }

    #[codecs(first)]
    impl[] LadderRating as struct {
        ratings in (-MAX_RATING, MAX_RATING),
        variances in (0.0, MAX_DEVIATION * MAX_DEVIATION),
        start in (-MAX_RATING, MAX_RATING),
        shown,
        draws,
        games,
        contacts,
    }

    #[codecs(serde)]
    impl[] Draws as struct { base, slope }

    #[codecs(serde)]
    impl[] Unknown as tuple { mean in (-MAX_LOG_ODDS, MAX_LOG_ODDS), variance in (0.0, 100.0) }
}
