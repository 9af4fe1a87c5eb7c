//! The paper's survey, and the trial of real-time adaptation that it leaves as future work.

use std::ops::RangeInclusive;

use anyhow::Result;
use playfit::SeededRng;
use playfit::neuroevo::{PreferenceModel, SimulatedChildren, Survey, Trainer, Tuner};
use playfit::tiles::TileRules;

use super::child::{Child, ENTROPIES, SPEEDS, Settings, along};
use super::player::Player;

pub const TRIAL_CHILDREN: usize = 100;
pub const TRIAL_GAMES: usize = 3;
/// The paper's children also make two choices, but on one pair of games in both orders.
const PAIRS_PER_CHILD: usize = 2;

/// The pilot covers every setting, and the rest of the survey this share of each range to either
/// side of the pilot's favourite. Two dull games say little about where the peak is.
const CLOSE_UP: f64 = 0.3;

/// A survey in two stages: a third of the pairs as a pilot, and the rest near the pilot's peak.
pub fn survey(tastes: &SimulatedChildren, pairs: usize, rng: &mut SeededRng) -> Result<Survey> {
    let mut survey = even_survey(tastes, pairs / 3, rng)?;
    let near = |range: RangeInclusive<f64>, peak: f64| {
        let reach = CLOSE_UP * (range.end() - range.start());
        range.start().max(peak - reach)..=range.end().min(peak + reach)
    };
    let [speed, entropy] = best_by_survey(&survey, rng)?;
    extend(&mut survey, tastes, pairs, &[near(SPEEDS, speed), near(ENTROPIES, entropy)], rng)?;
    Ok(survey)
}

/// A survey with settings drawn evenly from all that the game allows.
pub fn even_survey(
    tastes: &SimulatedChildren,
    pairs: usize,
    rng: &mut SeededRng,
) -> Result<Survey> {
    let mut survey = Survey::new(&["speed", "entropy"], &["response_time"])?;
    extend(&mut survey, tastes, pairs, &[SPEEDS, ENTROPIES], rng)?;
    Ok(survey)
}

/// New children play pairs of games and say which was more fun, until the survey has `pairs`.
fn extend(
    survey: &mut Survey,
    tastes: &SimulatedChildren,
    pairs: usize,
    ranges: &[RangeInclusive<f64>; 2],
    rng: &mut SeededRng,
) -> Result<()> {
    while survey.len() < pairs {
        let (mut child, mut player) = (Child::new(tastes, rng), Player::default());
        let mut choices = Vec::new();
        for _ in 0..PAIRS_PER_CHILD.min(pairs - survey.len()) {
            let mut pair = [[0.0; 2]; 2];
            for played in &mut pair {
                let [speed, entropy] = ranges.each_ref().map(|range| along(range, rng.uniform()));
                player = player.after(&child.play(&fixed_at([speed, entropy])?, rng)?.features());
                *played = [speed, child.entropy_seen()?];
            }
            let [first, second] = pair;
            choices.push(if child.prefers(first, second)? {
                [first, second]
            } else {
                [second, first]
            });
        }
        let id = u32::try_from(survey.len())?;
        if let Some(response_seconds) = player.response_seconds() {
            for [preferred, other] in choices {
                survey.record(id, &preferred, &other, &[response_seconds])?;
            }
        }
    }
    Ok(())
}

fn fixed_at([speed, entropy]: Settings) -> Result<TileRules<'static>> {
    Ok(TileRules::default().with_speeds(speed..=speed)?.with_entropy(entropy)?)
}

/// A fixed setting, and the mean true fun that it gave.
#[derive(Clone, Copy, Debug)]
pub struct FixedResult {
    pub settings: Settings,
    pub fun: f64,
}

/// The mean true fun of new children, from 0 to 1, under each way of setting the game.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub adaptive: f64,
    /// The best setting for everyone that the same survey suggests.
    pub surveyed: FixedResult,
    /// The best setting for these very children, found from their true fun, which no designer has.
    pub hindsight: FixedResult,
}

pub fn trial(
    tastes: &SimulatedChildren,
    survey: &Survey,
    model: &PreferenceModel,
    rng: &mut SeededRng,
) -> Result<Trial> {
    let children: Vec<Child> = (0..TRIAL_CHILDREN).map(|_| Child::new(tastes, rng)).collect();
    let surveyed = best_by_survey(survey, rng)?;
    let hindsight = best_in_hindsight(&children)?;
    let fixed = |settings: Settings| -> Result<FixedResult> {
        Ok(FixedResult { settings, fun: mean_fun(&children, fixed_at(settings)?, rng.clone())? })
    };
    Ok(Trial {
        adaptive: mean_fun(
            &children,
            TileRules::default().with_fun(model.surface())?,
            rng.clone(),
        )?,
        surveyed: fixed(surveyed)?,
        hindsight: fixed(hindsight)?,
    })
}

/// Every child starts as a stranger, and the first game counts.
fn mean_fun(children: &[Child], rules: TileRules, mut rng: SeededRng) -> Result<f64> {
    let mut total = 0.0;
    for mut child in children.iter().cloned() {
        let mut player = Player::default();
        for _ in 0..TRIAL_GAMES {
            player = player.after(&child.play(&player.fit(rules), &mut rng)?.features());
            total += child.fun_had()?;
        }
    }
    Ok(total / (children.len() * TRIAL_GAMES) as f64)
}

/// The peak of a model that is not told response times.
fn best_by_survey(survey: &Survey, rng: &mut SeededRng) -> Result<Settings> {
    let mut impersonal = Survey::new(&["speed", "entropy"], &[])?;
    for pair in survey.pairs() {
        impersonal.record(pair.player(), pair.preferred(), pair.other(), &[])?;
    }
    let model = Trainer::default().fit(&impersonal, rng)?;
    let mut settings = [*SPEEDS.start(), *ENTROPIES.start()];
    Tuner::default().best(model.surface(), &mut settings, &[])?;
    Ok(settings)
}

fn best_in_hindsight(children: &[Child]) -> Result<Settings> {
    let steps = |range| (0..=50).map(move |step| along(&range, f64::from(step) / 50.0));
    let (mut best, mut most) = ([0.0; 2], f64::NEG_INFINITY);
    for settings in
        steps(SPEEDS).flat_map(|speed| steps(ENTROPIES).map(move |entropy| [speed, entropy]))
    {
        let fun = children.iter().map(|child| child.fun_at(settings)).sum::<Result<f64>>()?;
        if fun > most {
            (best, most) = (settings, fun);
        }
    }
    Ok(best)
}
