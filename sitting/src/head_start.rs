//! A starting rating for a new game, from the player's age and ratings in other games.

use playfit_core::internal::{check, math};
use playfit_core::{Error, Estimate, InvalidValue};

/// The correlation of children's ratings in the thesis's two games (Schadenberg 2012, section 5.4).
const THESIS_CORRELATION: f64 = 0.54;

/// Guesses a player's rating in a game that they have not played (Schadenberg 2012, section 6.2.4).
///
/// Age sets the mean. A player who stands `z` spreads above their age group in one other game is
/// then expected `r z` spreads above it in this one, with `sqrt(1 - r^2)` of the spread left, where
/// `r` is the correlation between games. An uncertain rating counts for less. Several games are
/// taken to share one common factor, so each adds less than the one before.
///
/// ```
/// use playfit_sitting::{GameNorms, HeadStart};
/// use playfit_core::Estimate;
///
/// let sums = GameNorms::new(2500.0, 250.0)?.with_age_trend(10.5, 300.0)?;
/// let imitation = GameNorms::new(1350.0, 200.0)?;
///
/// // 2300 at sums is a spread above the mean for a nine-year-old.
/// let at_sums = Estimate::new(2300.0, 60.0)?;
/// let start = HeadStart::new(imitation).with_age(9.0)?.estimate([(sums, at_sums)]);
/// assert_eq!(start.to_string(), "1452 ± 170");
/// # Ok::<(), playfit_sitting::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct HeadStart {
    norms: GameNorms,
    age: Option<f64>,
    correlation: f64,
}

impl HeadStart {
    /// A guess for the game with these norms, for a player of typical age.
    pub fn new(norms: GameNorms) -> Self {
        Self { norms, age: None, correlation: THESIS_CORRELATION }
    }

    /// The player's age in years.
    ///
    /// # Errors
    /// If `years` is not from 0 to 150.
    pub fn with_age(self, years: f64) -> Result<Self, Error> {
        Ok(Self { age: Some(check_age(years)?), ..self })
    }

    /// The correlation between skills at any two games, among players of one age. The default, 0.54,
    /// was measured on 21 children for the thesis's two games.
    ///
    /// # Errors
    /// If `correlation` is not from 0 to 0.99.
    pub fn with_correlation(self, correlation: f64) -> Result<Self, Error> {
        Ok(Self { correlation: check::within("correlation", correlation, 0.0, 0.99)?, ..self })
    }

    /// The starting rating, given the norms of any other games and the player's rating in each.
    pub fn estimate(
        &self,
        other_games: impl IntoIterator<Item = (GameNorms, Estimate)>,
    ) -> Estimate {
        let shared = self.correlation;
        // The posterior of the common factor, in standard units.
        let (mut precision, mut evidence) = (1.0, 0.0);
        for (norms, skill) in other_games {
            let standing = (skill.rating() - norms.mean(self.age)) / norms.spread();
            let noise = skill.deviation() / norms.spread();
            let weight = shared / (1.0 - shared + noise * noise);
            precision += weight;
            evidence += weight * standing;
        }
        Estimate::saturating(
            self.norms.mean(self.age) + self.norms.spread() * evidence / precision,
            self.norms.spread() * math::sqrt(1.0 - shared + shared / precision),
        )
    }
}

/// How the ratings of one game are spread among its players. See [`HeadStart`].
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
    fn mean(&self, age: Option<f64>) -> f64 {
        let years = age.map_or(0.0, |age| age - self.typical_age);
        self.typical.rating() + self.points_per_year * years
    }

    fn spread(&self) -> f64 {
        self.typical.deviation()
    }
}

fn check_age(years: f64) -> Result<f64, InvalidValue> {
    check::within("age", years, 0.0, 150.0)
}
