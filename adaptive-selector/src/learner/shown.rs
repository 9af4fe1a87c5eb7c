//! The score that a child sees.

use playfit_core::Estimate;
use playfit_core::internal::codec::saved_fields;

use crate::tuning::SHOWN_CAUTION;

#[derive(Clone, Copy, Debug)]
pub(crate) struct ShownScore {
    pub points: f64,
    /// Their latest rating. A new sitting lowers the points to this if they are higher.
    pub rating: f64,
}

saved_fields! {
    #[codecs(serde)]
    impl[] ShownScore as tuple { points in (0.0, crate::limits::RATING.1), rating in crate::limits::RATING }
}

impl ShownScore {
    #[inline]
    pub fn of(skill: Estimate) -> Self {
        let points = (skill.rating() - SHOWN_CAUTION * skill.deviation()).max(0.0);
        Self { points, rating: skill.rating() }
    }

    #[inline]
    pub fn raised_by(self, skill: Estimate) -> Self {
        let now = Self::of(skill);
        Self { points: now.points.max(self.points), ..now }
    }

    pub fn in_next_sitting(self) -> Self {
        Self { points: self.points.min(self.rating).max(0.0), ..self }
    }
}
