//! The operations of a playtest: a study, and the names of its judges.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use playfit::SeededRng;
use playfit::neuroevo::{Camp, Choice, Error, Recommendation, Study};
use serde::{Deserialize, Serialize};

use crate::protocol::{AboutJudge, AddStudy, Judge, LearnerId, Preferred, Side, ensure_ascending};
use crate::reply::{Advice, CampAdvice, Reply};

#[derive(Serialize, Deserialize)]
pub struct Playtest {
    study: Study,
    /// A judge's position here is their number in the study.
    judges: Vec<LearnerId>,
}

impl Playtest {
    /// The same settings keep what has been learnt, so a game may send them at every start.
    pub fn begin(
        kept: &mut Option<Box<Self>>,
        request: &AddStudy,
        rng: &mut SeededRng,
    ) -> Result<Reply<'static>> {
        for new in &request.settings {
            ensure!(!new.name.is_empty(), "a setting's `name` must not be empty");
            ensure_ascending(new.min, new.max)
                .with_context(|| format!("the setting {:?}", new.name))?;
        }
        let settings = || request.settings.iter().map(|new| (new.name.as_str(), new.min..=new.max));
        let is_same = |old: &Self| {
            let known = || old.names().zip(old.study.setting_ranges().iter().cloned());
            known().count() == settings().count()
                && known().all(|old| settings().any(|new| new == old))
        };
        let pairs =
            |kept: &Option<Box<Self>>| kept.as_ref().map_or(0, |it| it.study.survey().len());
        let before = pairs(kept);
        if request.restart == Some(true) || !kept.as_deref().is_some_and(is_same) {
            *kept =
                Some(Box::new(Self { study: Study::new(settings(), rng)?, judges: Vec::new() }));
        }
        Ok(Reply::Begun { ok: true, pairs: pairs(kept), dropped: before - pairs(kept) })
    }

    pub fn pair(&self, Judge { judge }: &Judge, rng: &mut SeededRng) -> Result<Reply<'_>> {
        let pair = self.study.next(self.number(judge), rng)?;
        Ok(Reply::Pair { a: self.named(pair.first()), b: self.named(pair.second()) })
    }

    pub fn prefer(&mut self, request: Preferred, rng: &mut SeededRng) -> Result<Reply<'_>> {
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
        if judge as usize == self.judges.len() {
            self.judges.push(request.judge);
        }
        Ok(Reply::DONE)
    }

    pub fn best(&self, request: &AboutJudge) -> Result<Reply<'_>> {
        if let Some(judge) = &request.judge {
            let number = self.number(judge);
            let pairs = self.study.survey().pairs().filter(|pair| pair.player() == number).count();
            return Ok(Reply::Best { advice: self.advice(&self.study.best_for(number)?), pairs });
        }
        let camp = |camp: &Camp| CampAdvice {
            judges: camp.testers().iter().filter_map(|&at| self.judges.get(at as usize)).collect(),
            advice: self.advice(camp.best()),
        };
        Ok(Reply::BestForAll {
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
            settled: best.is_settled(),
        }
    }

    fn number(&self, judge: &LearnerId) -> u32 {
        self.judges.iter().position(|known| known == judge).unwrap_or(self.judges.len()) as u32
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.study.survey().setting_names().iter().map(String::as_str)
    }

    fn named(&self, game: &[f64]) -> BTreeMap<&str, f64> {
        self.names().zip(game.iter().copied()).collect()
    }

    fn game(&self, field: &str, values: &BTreeMap<String, f64>) -> Result<Vec<f64>> {
        for name in values.keys() {
            let is_known = self.names().any(|known| known == name);
            ensure!(is_known, "`{field}` has {name:?}, which is no setting of the study");
        }
        let value = |name| values.get(name).with_context(|| format!("`{field}` lacks {name:?}"));
        self.names().map(|name| value(name).copied()).collect()
    }
}
