use playfit_core::internal::check;
use playfit_core::{Error, Estimate, InvalidValue};

/// How the ratings of one game are spread among its players. See [`HeadStart`](super::HeadStart).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameNorms {
    typical: Estimate,
    typical_age: f64,
    points_per_year: f64,
}

impl GameNorms {
    /// Players of one age have this mean `rating`, and differ with this standard `deviation`.
    ///
    /// # Errors
    /// As for [`Estimate::new`].
    pub fn new(rating: f64, deviation: f64) -> Result<Self, Error> {
        let typical = Estimate::new(rating, deviation)?;
        Ok(Self { typical, typical_age: 0.0, points_per_year: 0.0 })
    }

    /// The mean rating is that of players aged `typical_age`, and each year adds `points_per_year`.
    /// On the thesis's sums a year of school is 300 points (Schadenberg 2012, section 3.1).
    ///
    /// # Errors
    /// If `typical_age` is not from 0 to 150, or `points_per_year` not from -10,000 to 10,000.
    pub fn with_age_trend(self, typical_age: f64, points_per_year: f64) -> Result<Self, Error> {
        Ok(Self {
            typical_age: check_age(typical_age)?,
            points_per_year: check::within("points per year", points_per_year, -1e4, 1e4)?,
            ..self
        })
    }

    /// The mean rating at an age, or at the typical age.
    pub(super) fn mean(&self, age: Option<f64>) -> f64 {
        let years = age.map_or(0.0, |age| age - self.typical_age);
        self.typical.rating() + self.points_per_year * years
    }

    pub(super) fn spread(&self) -> f64 {
        self.typical.deviation()
    }
}

pub(super) fn check_age(years: f64) -> Result<f64, InvalidValue> {
    check::within("age", years, 0.0, 150.0)
}
