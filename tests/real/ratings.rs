//! The rating systems on real matches. docs/results/ratings.md says where to get the files.

use anyhow::Result;
use playfit::elo::{Elo, EloRating};
use playfit::glicko::{Glicko, Glicko2, History, Ladder};
use playfit::{Conditions, MatchLog, Probability, RatingSystem, Score, Side};
use std::collections::{HashMap, HashSet};
use support::{Column, Row, Table, format_date};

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

type Match = ([String; 2], Score, Conditions);

fn read_matches(file: &str) -> Result<Vec<Match>> {
    let (mut table, [date, neutral, a, b, score]) =
        open(file, ["date", "neutral", "a", "b", "score"])?;
    let mut matches = Vec::new();
    while let Some(row) = table.next_row()? {
        let teams = [row.text(a)?.into_owned(), row.text(b)?.into_owned()];
        matches.push((teams, row.score(score)?, conditions(&row, date, neutral)?));
    }
    Ok(matches)
}

fn log_of(matches: &[Match]) -> Result<MatchLog<&String>> {
    let mut log = MatchLog::new();
    for ([a, b], score, conditions) in matches {
        log.record(a, b, *score, *conditions)?;
    }
    Ok(log)
}

/// Each match's forecast by the ladder, and by Glicko as fitted on the first half.
fn forecasts(matches: &[Match]) -> Result<[Vec<Probability>; 2]> {
    let (log, fitted) =
        (log_of(matches)?, Glicko::default().fit(&log_of(&matches[..matches.len() / 2])?)?);
    Ok([Ladder::new().replay(&log).chances().into(), log.replay(&fitted).chances().into()])
}

#[test]
#[ignore = "needs matches_football.csv and matches_nfl.csv"]
fn the_ladder_needs_no_fitting_to_match_fitted_glicko() -> Result<()> {
    for (file, most) in [("matches_football.csv", 0.556), ("matches_nfl.csv", 1.0)] {
        let matches = read_matches(file)?;
        let later = matches.len() / 2..matches.len();
        let [ladder, glicko] = forecasts(&matches)?.map(|chances| {
            later.clone().map(|at| chances[at].log_loss(matches[at].1)).sum::<f64>()
                / later.len() as f64
        });
        println!("{file}, second half: ladder {ladder:.4}, fitted Glicko {glicko:.4}");
        assert!(ladder <= most && ladder <= glicko + 0.002);
    }
    Ok(())
}

/// Refits before each quarter of the second half, and forecasts the matches in which neither side has played since.
#[test]
#[ignore = "needs matches_football.csv"]
fn a_whole_log_forecasts_as_well_as_whole_history_rating() -> Result<()> {
    /// The number of matches and the log loss that `whr_on_football.py` prints.
    const WHR: (usize, f64) = (6552, 0.5567);
    let matches = read_matches("matches_football.csv")?;
    let ([ladder, glicko], mut at, mut losses) =
        (forecasts(&matches)?, matches.len() / 2, Vec::new());
    let quarter_of = |(.., conditions): &Match| {
        let date = format_date(conditions.time());
        (date[..4].to_owned(), date[5..7].parse::<u8>().map(|month| (month - 1) / 3))
    };
    for quarter in matches[at..].chunk_by(|a, b| quarter_of(a) == quarter_of(b)) {
        let log = log_of(&matches[..at])?;
        let (history, mut seen) = (History::new(&log), HashSet::new());
        for ([a, b], score, conditions) in quarter {
            if seen.insert(a) & seen.insert(b) {
                let chances = [history.chance(&a, &b, *conditions), ladder[at], glicko[at]];
                losses.push(chances.map(|chance| chance.log_loss(*score)));
            }
            at += 1;
        }
    }
    let [history, ladder, glicko] =
        [0, 1, 2].map(|at| losses.iter().map(|it| it[at]).sum::<f64>() / losses.len() as f64);
    println!(
        "{} matches: History {history:.4}, ladder {ladder:.4}, fitted Glicko {glicko:.4}",
        losses.len()
    );
    assert!(losses.len() == WHR.0 && history <= WHR.1);
    Ok(())
}

#[test]
#[ignore = "needs matches_football.csv"]
fn settings_fitted_on_half_of_football_forecast_the_rest() -> Result<()> {
    let matches = read_matches("matches_football.csv")?;
    let halves = Halves { first: log_of(&matches[..matches.len() / 2])?, both: log_of(&matches)? };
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
