//! A playtest that chooses its own questions. A *place* is a game as a share of each setting's
//! range. `docs/model-of-fun.md` has the rules for choosing pairs and for stopping.

mod camps;
mod comparison;
mod coverage;
mod group;
mod history;
mod proposal;
mod recommendation;
mod upsets;
#[cfg(feature = "serde")]
mod wire;

use alloc::vec::Vec;
use core::ops::{ControlFlow, RangeInclusive};

use playfit_core::internal::check;
use playfit_core::rand_core::Rng;
use playfit_neuroevo::internal::Draws;

pub use self::camps::Camp;
pub use self::comparison::Comparison;
use self::group::Roster;
use self::history::History;
pub use self::recommendation::Recommendation;
use crate::error::Error;
use crate::hills::Posterior;
use crate::limits::{MAX_FEATURES, MAX_TESTERS, ROUNDING_SLACK};
use crate::model::PreferenceModel;
use crate::observer::Observer;
use crate::scaling::{check_range, scaled, width};
use crate::survey::names::Names;
use crate::survey::{Choice, Survey, Warning};

/// Runs a playtest: says which two games a tester should try next, learns from the answer, and
/// gives the best settings so far, for everyone and for each tester.
///
/// It holds the default [`Trainer`](crate::Trainer)'s model, with a taste for each tester, and
/// updates it after every answer. A tester is any number that is the same for all their answers.
///
/// The methods that only report pass on any error of the model's [`Tuner`](crate::Tuner). No answer
/// that a study accepts is known to cause one.
///
/// ```
/// use playfit_preference::{Choice, SeededRng, Study};
///
/// let mut rng = SeededRng::new(1);
/// let mut study = Study::new([("speed", 1.0..=10.0)], &mut rng)?;
/// for tester in 0..4 {
///     for _ in 0..5 {
///         let pair = study.next(tester, &mut rng)?;
///         // In your game, the tester plays both. These testers like a speed of 7.
///         let [first, second] = [pair.first(), pair.second()].map(|game| (game[0] - 7.0).abs());
///         let choice = if first < second { Choice::First } else { Choice::Second };
///         study.record(tester, pair.first(), pair.second(), choice, &mut rng)?;
///     }
/// }
/// assert!((study.best()?.settings()[0] - 7.0).abs() < 1.0);
/// # Ok::<(), playfit_preference::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    survey: Survey,
    /// The ranges of the settings, and then those of any traits.
    ranges: Vec<RangeInclusive<f64>>,
    posterior: Posterior,
    history: History,
}

impl Study {
    /// Begins a study of these settings, each with its name and the range to search.
    ///
    /// # Errors
    /// Unless there are 1 to 128 settings, with distinct names, and ranges that rise and lie within
    /// ±1e15.
    pub fn new<'a, R: Rng + ?Sized>(
        settings: impl IntoIterator<Item = (&'a str, RangeInclusive<f64>)>,
        rng: &mut R,
    ) -> Result<Self, Error> {
        let (names, ranges) = read_settings(settings)?;
        Self::fitted(Survey::new(&names, &[])?, ranges, Observer::SILENT, rng)
    }

    /// Declares the settings again, and keeps every answer by the settings' names and real values.
    /// The same settings change nothing, so a game may call this at every start. Any others cost one
    /// fit, and games are from then on in their order.
    ///
    /// Earlier games count as played at the middle of an added setting's range. The effect of a
    /// dropped setting counts as noise. Pairs that no longer apply are
    /// [set aside](Self::pairs_set_aside) until a later declaration suits them.
    ///
    /// ```
    /// use playfit_preference::{Choice, SeededRng, Study};
    ///
    /// let mut rng = SeededRng::new(1);
    /// let mut study = Study::new([("speed", 1.0..=10.0)], &mut rng)?;
    /// study.record(0, &[3.0], &[7.0], Choice::Second, &mut rng)?;
    /// study.redeclare([("fog", 0.0..=1.0), ("speed", 1.0..=12.0)], &mut rng)?;
    /// assert_eq!(study.survey().pairs().next().unwrap().preferred(), [0.5, 7.0]);
    /// # Ok::<(), playfit_preference::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`new`](Self::new), or [`Error::NoAnswerApplies`] if there are answers and all would be
    /// set aside.
    pub fn redeclare<'a, R: Rng + ?Sized>(
        &mut self,
        settings: impl IntoIterator<Item = (&'a str, RangeInclusive<f64>)>,
        rng: &mut R,
    ) -> Result<(), Error> {
        let (names, mut ranges) = read_settings(settings)?;
        if names == self.survey.setting_names() && ranges == self.setting_ranges() {
            return Ok(());
        }
        let traits: Vec<&str> = self.survey.trait_names().iter().map(AsRef::as_ref).collect();
        let names = Names::new(&names, &traits)?;
        let (history, survey) = self.history.carry(&self.survey, names, &ranges)?;
        if survey.is_empty() && history.set_aside() > 0 {
            return Err(Error::NoAnswerApplies { pairs: history.set_aside() });
        }
        ranges.extend_from_slice(&self.ranges[self.setting_ranges().len()..]);
        *self = Self { history, ..Self::fitted(survey, ranges, Observer::SILENT, rng)? };
        Ok(())
    }

    /// Goes on from answers that were gathered another way, within the ranges that they cover. It
    /// leaves out any pair with a [stray](Warning::Stray) value.
    ///
    /// The survey's players are the testers, and keep their traits. Newcomers have average traits.
    ///
    /// # Errors
    /// If the survey is empty, or has more than 10,000 players.
    pub fn from_survey<R: Rng + ?Sized>(survey: &Survey, rng: &mut R) -> Result<Self, Error> {
        Self::from_survey_with_progress(survey, |_| ControlFlow::Continue(()), rng)
    }

    /// Like [`from_survey`](Self::from_survey), with the callback of
    /// [`Trainer::fit_with_progress`](crate::Trainer::fit_with_progress).
    ///
    /// # Errors
    /// As for [`from_survey`](Self::from_survey), or if `progress` breaks.
    pub fn from_survey_with_progress<R: Rng + ?Sized>(
        survey: &Survey,
        progress: impl Fn(f64) -> ControlFlow<()> + Sync,
        rng: &mut R,
    ) -> Result<Self, Error> {
        let survey = survey.prepared();
        let ranges = survey.ranges()?;
        Self::fitted(survey, ranges, Observer::new(&progress), rng)
    }

    /// The two games that this tester, who may be new, should try next. It changes nothing, so any
    /// number of testers may be playing at once.
    ///
    /// # Errors
    /// If the tester is new, and the study already has 10,000.
    pub fn next<R: Rng + ?Sized>(&self, tester: u32, rng: &mut R) -> Result<Comparison, Error> {
        check_testers(&self.survey, Some(tester))?;
        let roster = Roster::new(self);
        proposal::propose(&roster.group_of(tester), tester, &mut Draws::new(rng.next_u64()))
    }

    /// Learns from a choice between any two games, proposed or not. Pass the settings as they were
    /// really played, in the order of play.
    ///
    /// # Errors
    /// If a game has the wrong length or lies outside the ranges, or the study is full.
    pub fn record<R: Rng + ?Sized>(
        &mut self,
        tester: u32,
        first: &[f64],
        second: &[f64],
        choice: Choice,
        rng: &mut R,
    ) -> Result<(), Error> {
        self.check_games([first, second])?;
        let add = |survey: &mut Survey, traits: &[f64]| {
            survey.record_choice(tester, first, second, choice, traits)
        };
        self.learn(tester, add, rng)
    }

    /// Learns from the stars that a tester gave to several games, as [`Survey::record_stars`] does.
    ///
    /// # Errors
    /// As for [`record`](Self::record) and [`Survey::record_stars`].
    pub fn record_stars<R: Rng + ?Sized>(
        &mut self,
        tester: u32,
        games: &[(impl AsRef<[f64]>, f64)],
        rng: &mut R,
    ) -> Result<(), Error> {
        self.check_games(games.iter().map(|(game, _)| game.as_ref()))?;
        self.learn(tester, |survey, traits| survey.record_stars(tester, games, traits), rng)
    }

    /// Learns from a tester's ranking of several games, best first.
    ///
    /// # Errors
    /// As for [`record_stars`](Self::record_stars).
    pub fn record_ranking<R: Rng + ?Sized>(
        &mut self,
        tester: u32,
        games: &[impl AsRef<[f64]>],
        rng: &mut R,
    ) -> Result<(), Error> {
        self.check_games(games.iter().map(AsRef::as_ref))?;
        self.learn(tester, |survey, traits| survey.record_ranking(tester, games, traits), rng)
    }

    /// The best settings for all the testers together. If they fall into [`camps`](Self::camps),
    /// these may suit only one.
    pub fn best(&self) -> Result<Recommendation, Error> {
        Recommendation::new(&Roster::new(self).everyone())
    }

    /// The best settings for one tester, from their own choices and those of testers like them. One
    /// who has not answered gets [`best`](Self::best).
    pub fn best_for(&self, tester: u32) -> Result<Recommendation, Error> {
        Recommendation::new(&Roster::new(self).group_of(tester))
    }

    /// The groups of testers who clearly prefer different games, largest first. Where testers agree
    /// there is one, and before any answer there is none.
    pub fn camps(&self) -> Result<Vec<Camp>, Error> {
        let roster = Roster::new(self);
        camps::find(&roster)?.into_iter().map(|testers| Camp::new(&roster.group(testers))).collect()
    }

    /// The [survey's warnings](Survey::warnings), after a [`Warning::Disagreement`] or a
    /// [`Warning::Indifference`] if there is one.
    pub fn warnings(&self) -> Result<Vec<Warning>, Error> {
        let roster = Roster::new(self);
        let camps = camps::find(&roster)?.len();
        let of_testers = match camps {
            0 | 1 => {
                let everyone = roster.everyone();
                let best = Recommendation::new(&everyone)?;
                best.is_indifferent(&everyone)?.then_some(Warning::Indifference)
            }
            _ => Some(Warning::Disagreement { camps }),
        };
        // A study leaves out no pair, so it does not warn of strays.
        let others = self.survey.warnings().into_iter();
        let others = others.filter(|warning| !matches!(warning, Warning::Stray { .. }));
        Ok(of_testers.into_iter().chain(others).collect())
    }

    /// The model of a newcomer, to forecast with, to plot or to ship.
    pub fn model(&self) -> Result<PreferenceModel, Error> {
        let numbers = Roster::new(self).everyone().sample();
        let offsets = self.posterior.offsets(&self.survey, &self.ranges);
        PreferenceModel::new(self.survey.names.clone(), numbers, offsets)
    }

    /// Every answer that applies to the present settings, and the settings' names.
    pub fn survey(&self) -> &Survey {
        &self.survey
    }

    /// How many more pairs are kept, but do not apply since the settings were
    /// [declared again](Self::redeclare). They have a game more than a range's width outside that
    /// range, or they differ only in dropped settings.
    pub fn pairs_set_aside(&self) -> usize {
        self.history.set_aside()
    }

    /// For each setting, the range that is searched.
    pub fn setting_ranges(&self) -> &[RangeInclusive<f64>] {
        &self.ranges[..self.survey.setting_names().len()]
    }

    fn fitted<R: Rng + ?Sized>(
        survey: Survey,
        ranges: Vec<RangeInclusive<f64>>,
        observer: Observer<'_>,
        rng: &mut R,
    ) -> Result<Self, Error> {
        check_testers(&survey, None)?;
        let posterior = Posterior::fit(&survey, &ranges, rng.next_u64(), observer)?;
        Ok(Self { survey, ranges, posterior, history: History::default() })
    }

    fn learn<R: Rng + ?Sized>(
        &mut self,
        tester: u32,
        add: impl FnOnce(&mut Survey, &[f64]) -> Result<(), Error>,
        rng: &mut R,
    ) -> Result<(), Error> {
        check_testers(&self.survey, Some(tester))?;
        let (known, traits) = (self.survey.len(), Roster::new(self).group_of(tester).traits);
        add(&mut self.survey, &traits)?;
        self.posterior.learn(&self.survey, known, &self.ranges, rng.next_u64());
        Ok(())
    }

    /// A game as shares of each range.
    fn place_of(&self, game: &[f64]) -> Vec<f64> {
        game.iter().zip(&self.ranges).map(|(&value, range)| scaled(value, range)).collect()
    }

    /// The game within the ranges that is nearest to a place.
    fn game_at(&self, place: &[f64]) -> Vec<f64> {
        let value = |(share, range): (&f64, &RangeInclusive<f64>)| {
            let (start, end) = (*range.start(), *range.end());
            (start + share * (end - start)).clamp(start, end)
        };
        place.iter().zip(&self.ranges).map(value).collect()
    }

    fn check_games<'a>(&self, games: impl IntoIterator<Item = &'a [f64]>) -> Result<(), Error> {
        games
            .into_iter()
            .try_for_each(|game| check_inside(game, self.setting_ranges(), ROUNDING_SLACK))
    }
}

fn read_settings<'a>(
    settings: impl IntoIterator<Item = (&'a str, RangeInclusive<f64>)>,
) -> Result<(Vec<&'a str>, Vec<RangeInclusive<f64>>), Error> {
    let (names, ranges): (Vec<_>, Vec<_>) =
        check::list("the number of settings", settings, 1, MAX_FEATURES)?;
    for range in &ranges {
        check_range([*range.start(), *range.end()])?;
        let has_width = width(range).is_some();
        check::that("a range's end", *range.end(), has_width, "clearly above its start")?;
    }
    Ok((names, ranges))
}

fn check_inside(values: &[f64], ranges: &[RangeInclusive<f64>], slack: f64) -> Result<(), Error> {
    crate::error::check_length("a game", values.len(), ranges.len())?;
    for (setting, (&value, range)) in values.iter().zip(ranges).enumerate() {
        if !is_within(value, range, slack) {
            let (least, greatest) = range.clone().into_inner();
            return Err(Error::OutsideStudy { setting, value, least, greatest });
        }
    }
    Ok(())
}

/// Whether the value lies in the range, or at most `slack` times its width outside.
fn is_within(value: f64, range: &RangeInclusive<f64>, slack: f64) -> bool {
    let margin = slack * (range.end() - range.start());
    (range.start() - margin..=range.end() + margin).contains(&value)
}

/// Checks that a study can hold the survey's players, and perhaps one who is about to answer.
fn check_testers(survey: &Survey, next: Option<u32>) -> Result<usize, Error> {
    let mut testers = survey.players();
    testers.extend(next);
    Ok(check::count("the number of testers", testers.len(), 0, MAX_TESTERS)?)
}
