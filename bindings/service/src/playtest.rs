//! The operations of a playtest: a study, and the names of its judges.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use playfit::SeededRng;
use playfit::neuroevo::{self, Choice, Comparison, Error, Recommendation, Study};
use serde::{Deserialize, Serialize};

use crate::fields::{Done, Id, ensure_ascending};
use crate::reading::Unread;

#[derive(Serialize, Deserialize)]
pub struct Playtest {
    study: Study,
    /// A judge's position here is their number in the study. One who was forgotten has no id.
    judges: Vec<Option<Id>>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AddStudy {
    settings: Vec<Unread<StudiedSetting>>,
    restart: Option<bool>,
}

/// A setting of a study, with the range to search.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct StudiedSetting {
    name: String,
    min: f64,
    max: f64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Begun {
    ok: bool,
    /// How many answers were kept.
    pairs: usize,
    /// How many of those do not apply to these settings, and wait for a declaration that suits them.
    set_aside: usize,
    /// How many were discarded, which only `restart` does.
    dropped: usize,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Judge {
    judge: Id,
}

/// Two games, of which `a` is to be played first.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Pair<'a> {
    a: BTreeMap<&'a str, f64>,
    b: BTreeMap<&'a str, f64>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Preferred {
    judge: Id,
    a: Game,
    b: Game,
    preferred: Side,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum Side {
    A,
    B,
    Same,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AboutJudge {
    judge: Option<Id>,
}

type Game = BTreeMap<String, f64>;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Ranked {
    judge: Id,
    /// Without `stars`, the best first. With them, in the order of play.
    games: Vec<Game>,
    /// What the judge gave each game, where more is better.
    stars: Option<Vec<f64>>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Games {
    games: Vec<Game>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Design<'a> {
    /// For each judge, two games in one order and then in the other.
    sittings: Vec<Vec<Pair<'a>>>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TwoGames {
    a: Game,
    b: Game,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Preference {
    /// The chance that a judge prefers `a`.
    p: f64,
}

/// The best settings so far.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Best<'a> {
    #[serde(flatten)]
    advice: Advice<'a>,
    /// How many answers it rests on.
    pairs: usize,
    /// Groups of judges who want different games. One judge's `best` has none.
    camps: Vec<Camp<'a>>,
    warnings: Vec<String>,
}

/// Judges who like much the same game.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Camp<'a> {
    judges: Vec<&'a Id>,
    #[serde(flatten)]
    advice: Advice<'a>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Advice<'a> {
    values: BTreeMap<&'a str, f64>,
    /// Two ends that hold the ideal value about four times in five.
    ranges: BTreeMap<&'a str, [f64; 2]>,
    /// The share of the attainable fun that these settings are expected to miss.
    regret: f64,
    /// The width of the narrowest peak that the study would have met, as a share of each range.
    resolution: f64,
    /// Whether the study has looked over its ranges, and more pairs will add little.
    settled: bool,
}

impl Playtest {
    /// Only `restart` discards answers, so a game may send its settings at every start.
    pub fn begin(
        kept: &mut Option<Box<Self>>,
        request: &AddStudy,
        is_strict: bool,
        rng: &mut SeededRng,
    ) -> Result<Begun> {
        let studied = Unread::each(&request.settings, "settings", is_strict)?;
        for new in &studied {
            ensure!(!new.name.is_empty(), "a setting's `name` must not be empty");
            ensure_ascending(new.min, new.max)
                .with_context(|| format!("the setting {:?}", new.name))?;
        }
        let mut settings: Vec<_> =
            studied.iter().map(|new| (new.name.as_str(), new.min..=new.max)).collect();
        let held = |study: &Study| study.survey().len() + study.pairs_set_aside();
        let Some(old) = kept.as_mut().filter(|_| request.restart != Some(true)) else {
            let new = Self { study: Study::new(settings, rng)?, judges: Vec::new() };
            let dropped = kept.replace(Box::new(new)).map_or(0, |old| held(&old.study));
            return Ok(Begun { ok: true, pairs: 0, set_aside: 0, dropped });
        };
        // Games go by name here, so another order is no change.
        settings.sort_by_cached_key(|(name, _)| old.names().take_while(|it| it != name).count());
        match old.study.redeclare(settings, rng) {
            Err(error @ Error::NoAnswerApplies { .. }) => {
                bail!("{error}; set `restart` to true to discard its answers and begin afresh")
            }
            declared => declared?,
        }
        let (pairs, set_aside) = (held(&old.study), old.study.pairs_set_aside());
        Ok(Begun { ok: true, pairs, set_aside, dropped: 0 })
    }

    pub fn pair(&self, Judge { judge }: &Judge, rng: &mut SeededRng) -> Result<Pair<'_>> {
        let pair = self.study.next(self.number(judge), rng)?;
        Ok(Pair { a: self.named(pair.first()), b: self.named(pair.second()) })
    }

    pub fn prefer(&mut self, request: Preferred, rng: &mut SeededRng) -> Result<Done> {
        let (a, b) = (self.game("a", &request.a)?, self.game("b", &request.b)?);
        let choice = match request.preferred {
            Side::A => Choice::First,
            Side::B => Choice::Second,
            Side::Same => Choice::Same,
        };
        let judge = self.number(&request.judge);
        match self.study.record(judge, &a, &b, choice, rng) {
            Err(Error::OutsideStudy { setting, value, least, greatest, .. }) => {
                let name = &self.study.survey().setting_names()[setting];
                let field = if a[setting] == value { "a" } else { "b" };
                bail!(
                    "{name:?} of `{field}` is {value:?}, but must be from {least:?} to {greatest:?}"
                )
            }
            recorded => recorded?,
        }
        self.admit(request.judge)
    }

    pub fn rank(
        &mut self,
        Ranked { judge, games, stars }: Ranked,
        rng: &mut SeededRng,
    ) -> Result<Done> {
        let (number, games) = (self.number(&judge), self.games(&games)?);
        match stars {
            None => self.study.record_ranking(number, &games, rng)?,
            Some(stars) => {
                ensure!(
                    stars.len() == games.len(),
                    "there are {} `stars`, but {} `games`",
                    stars.len(),
                    games.len()
                );
                self.study.record_stars(
                    number,
                    &Vec::from_iter(games.into_iter().zip(stars)),
                    rng,
                )?;
            }
        }
        self.admit(judge)
    }

    pub fn all_pairs(&self, request: &Games, rng: &mut SeededRng) -> Result<Design<'_>> {
        let pair =
            |pair: Comparison| Pair { a: self.named(pair.first()), b: self.named(pair.second()) };
        let sittings = self.study.all_pairs(&self.games(&request.games)?, rng)?;
        Ok(Design {
            sittings: sittings.into_iter().map(|sitting| sitting.map(pair).into()).collect(),
        })
    }

    pub fn compare(&self, TwoGames { a, b }: &TwoGames) -> Result<Preference> {
        Ok(Preference {
            p: self.study.model()?.chance(&self.game("a", a)?, &self.game("b", b)?, &[])?.get(),
        })
    }

    /// Their answers stay, under no name.
    pub fn forget(&mut self, judge: &Id) -> bool {
        let number = self.number(judge) as usize;
        self.judges.get_mut(number).and_then(Option::take).is_some()
    }

    fn admit(&mut self, judge: Id) -> Result<Done> {
        if self.number(&judge) as usize == self.judges.len() {
            self.judges.push(Some(judge));
        }
        Ok(Done::OK)
    }

    fn games(&self, games: &[Game]) -> Result<Vec<Vec<f64>>> {
        games
            .iter()
            .enumerate()
            .map(|(at, game)| self.game(&format!("games[{at}]"), game))
            .collect()
    }

    pub fn best(&self, request: &AboutJudge) -> Result<Best<'_>> {
        if let Some(judge) = &request.judge {
            let number = self.number(judge);
            let pairs = self.study.survey().pairs().filter(|pair| pair.player() == number).count();
            let advice = self.advice(&self.study.best_for(number)?);
            return Ok(Best { advice, pairs, camps: Vec::new(), warnings: Vec::new() });
        }
        let camp = |camp: &neuroevo::Camp| Camp {
            judges: camp
                .testers()
                .iter()
                .filter_map(|&at| self.judges.get(at as usize)?.as_ref())
                .collect(),
            advice: self.advice(camp.best()),
        };
        Ok(Best {
            advice: self.advice(&self.study.best()?),
            pairs: self.study.survey().len(),
            camps: self.study.camps()?.iter().map(camp).collect(),
            warnings: self.study.warnings()?.iter().map(ToString::to_string).collect(),
        })
    }

    fn advice(&self, best: &Recommendation) -> Advice<'_> {
        let ranges = best.ranges().iter().map(|range| [*range.start(), *range.end()]);
        Advice {
            values: self.named(best.settings()),
            ranges: self.names().zip(ranges).collect(),
            regret: best.regret(),
            resolution: best.resolution(),
            settled: best.is_settled(),
        }
    }

    fn number(&self, judge: &Id) -> u32 {
        self.judges
            .iter()
            .position(|known| known.as_ref() == Some(judge))
            .unwrap_or(self.judges.len()) as u32
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.study.survey().setting_names().iter().map(String::as_str)
    }

    fn named(&self, game: &[f64]) -> BTreeMap<&str, f64> {
        self.names().zip(game.iter().copied()).collect()
    }

    fn game(&self, field: &str, values: &Game) -> Result<Vec<f64>> {
        for name in values.keys() {
            let is_known = self.names().any(|known| known == name);
            ensure!(is_known, "`{field}` has {name:?}, which is no setting of the study");
        }
        let value = |name| values.get(name).with_context(|| format!("`{field}` lacks {name:?}"));
        self.names().map(|name| value(name).copied()).collect()
    }
}
