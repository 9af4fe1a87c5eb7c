use playfit_core::Error;
use playfit_core::internal::check;

/// A win, a draw or a loss, and perhaps how clear it was. A `bool` converts to one.
///
/// ```
/// use playfit_action::Outcome;
///
/// let survived = Outcome::win().by(35.0)?; // health left
/// let died = Outcome::loss().by(80.0)?; // seconds still to go
/// # Ok::<(), playfit_action::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    /// 1, 0.5 or 0.
    pub(super) score: f64,
    pub(super) margin: Option<f64>,
}

impl Outcome {
    /// The player succeeded.
    pub const fn win() -> Self {
        Self { score: 1.0, margin: None }
    }

    /// The player failed.
    pub const fn loss() -> Self {
        Self { score: 0.0, margin: None }
    }

    /// Neither side won. It counts as half a win, so the target becomes a mean score.
    pub const fn draw() -> Self {
        Self { score: 0.5, margin: None }
    }

    /// Adds a margin, which is higher for a clearer win and for a clearer loss. Only its order among
    /// earlier wins, or earlier losses, counts, so each may have any scale. It tells more about the
    /// player, and never changes the rate of wins that is aimed at.
    ///
    /// # Errors
    /// If `margin` is not finite, or this is a draw.
    pub fn by(self, margin: f64) -> Result<Self, Error> {
        check::that("the margin", margin, self.score != 0.5, "left out of a draw")?;
        Ok(Self { margin: Some(check::finite("the margin", margin)?), ..self })
    }
}

impl From<bool> for Outcome {
    fn from(is_win: bool) -> Self {
        Self { score: is_win.into(), margin: None }
    }
}
