//! The rating systems on real matches. docs/results/ratings.md says where to get the files.

use anyhow::Result;
use playfit::elo::{Elo, EloRating};
use playfit::glicko::{Glicko, Glicko2};
use playfit::{Conditions, MatchLog, RatingSystem, Score, Side};
use std::collections::HashMap;
use support::{Column, Row, Table};

fn conditions(row: &Row<'_>, date: Column, neutral: Column) -> Result<Conditions> {
    let conditions = Conditions::at(row.time(date)?);
    Ok(if row.flag(neutral)? { conditions } else { conditions.with_advantage(Side::First) })
}

pub fn open<const N: usize>(file: &str, names: [&str; N]) -> Result<(Table, [Column; N])> {
    let table = Table::open(support::data_dir().join(file), &names, &Default::default())?;
    let columns = table.columns(names)?;
    Ok((table, columns))
}

#[test]
#[ignore = "needs matches_nfl.csv"]
fn elo_reproduces_fivethirtyeights_nfl_ratings() -> Result<()> {
    let (mut table, [date, neutral, season, a, b, a_points, b_points, a_rating, b_rating]) = open(
        "matches_nfl.csv",
        [
            "date",
            "neutral",
            "season",
            "a",
            "b",
            "a_points",
            "b_points",
            "published_elo_a",
            "published_elo_b",
        ],
    )?;
    let elo = Elo::default().with_k(20.0)?.with_advantage(65.0)?;

    // What we expect each team's next rating in a season to be, with the margin and without it.
    let mut expected: HashMap<(String, u32), [EloRating; 2]> = HashMap::new();
    let (mut compared, mut worst) = (0, [0.0_f64; 2]);
    while let Some(row) = table.next_row()? {
        let first = EloRating::new(row.number(a_rating)?)?;
        let second = EloRating::new(row.number(b_rating)?)?;
        let margin = row.number(a_points)? - row.number(b_points)?;
        let conditions = conditions(&row, date, neutral)?;
        let weighted = elo.rate_by_margin(&first, &second, margin, conditions)?;
        let plain = elo.rate(&first, &second, Score::saturating(0.5 + margin), conditions);
        for (team, published, next) in [
            (a, first, [weighted.first, plain.first]),
            (b, second, [weighted.second, plain.second]),
        ] {
            let key = (row.text(team)?.into_owned(), row.count(season)?);
            if let Some(ours) = expected.insert(key, next) {
                compared += 1;
                worst = [0, 1]
                    .map(|rule| worst[rule].max((ours[rule].rating() - published.rating()).abs()));
            }
        }
    }
    println!(
        "NFL, {compared} ratings: largest error {:.6} (without the margin {:.1})",
        worst[0], worst[1]
    );
    assert!(compared > 30_000 && worst[0] <= 0.001);
    Ok(())
}

#[test]
#[ignore = "needs matches_football.csv"]
fn settings_fitted_on_half_of_football_forecast_the_rest() -> Result<()> {
    let (mut table, [date, neutral, a, b, score]) =
        open("matches_football.csv", ["date", "neutral", "a", "b", "score"])?;
    let mut matches = Vec::new();
    while let Some(row) = table.next_row()? {
        let teams = (row.text(a)?.into_owned(), row.text(b)?.into_owned());
        matches.push((teams, row.score(score)?, conditions(&row, date, neutral)?));
    }
    let log_of = |count: usize| -> Result<MatchLog<&String>> {
        let mut log = MatchLog::new();
        for ((a, b), score, conditions) in &matches[..count] {
            log.record(a, b, *score, *conditions)?;
        }
        Ok(log)
    };
    let halves = Halves { first: log_of(matches.len() / 2)?, both: log_of(matches.len())? };
    println!(
        "football: fitted on {} matches, log loss on the rest of {}",
        halves.first.len(),
        matches.len()
    );

    let elo = halves.compare("Elo", Elo::default(), Elo::fit)?;
    let glicko = halves.compare("Glicko", Glicko::default(), Glicko::fit)?;
    let glicko2 = halves.compare("Glicko-2", Glicko2::default(), Glicko2::fit)?;
    assert!(elo <= 0.565 && glicko <= 0.558 && glicko2 <= 0.558);
    Ok(())
}

struct Halves<'a> {
    first: MatchLog<&'a String>,
    both: MatchLog<&'a String>,
}

impl<'a> Halves<'a> {
    /// Prints the second half's log loss before and after fitting, and returns the latter.
    fn compare<S: RatingSystem<Float = f64> + std::fmt::Debug, E>(
        &self,
        name: &str,
        default: S,
        fit: fn(&S, &MatchLog<&'a String>) -> Result<S, E>,
    ) -> Result<f64>
    where
        anyhow::Error: From<E>,
    {
        let before = self.second_half_loss(&default)?;
        let fitted = fit(&default, &self.first)?;
        let after = self.second_half_loss(&fitted)?;
        println!("{name}: {after:.4} (default settings {before:.4})\n  {fitted:.4?}");
        Ok(after)
    }

    fn second_half_loss(&self, system: &impl RatingSystem<Float = f64>) -> Result<f64> {
        let total = |log: &MatchLog<_>| log.log_loss(system).map(|mean| mean * log.len() as f64);
        Ok((total(&self.both)? - total(&self.first)?) / (self.both.len() - self.first.len()) as f64)
    }
}
