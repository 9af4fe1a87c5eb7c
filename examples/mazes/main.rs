//! Generated levels with retries and a boss. The coach has no bank: for each level the game generates some
//! mazes, and the coach picks one by its features.

mod bot;
mod maze;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, value_parser};
use playfit::selector::Layered;
use playfit::{Bank, Coach, Item, Pacing, Probability, SeededRng, Timestamp};
use support::{Chart, Progress, Report, say};

use bot::Bot;
use maze::Maze;

/// The number of levels that are plotted for the last player.
const PLOTTED: usize = 24;

/// Bots play generated mazes, and the coach learns what makes one hard while it follows a pacing curve.
#[derive(Parser)]
#[command(name = "mazes")]
struct Options {
    /// The share of first tries that should succeed at each step of the curve
    #[arg(long, value_name = "P,P,...", value_delimiter = ',', default_value = "0.8,0.8,0.4,0.9")]
    curve: Vec<f64>,
    /// In place of --curve, the mean number of tries that each step should take
    #[arg(long, value_name = "N,N,...", value_delimiter = ',', conflicts_with = "curve")]
    tries: Vec<f64>,
    /// How many bots play, one after another
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = value_parser!(u32).range(1..=10_000))]
    players: u32,
    /// How many levels each plays
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=10_000))]
    levels: u32,
    /// How many mazes are generated for each level
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..=10_000))]
    candidates: u32,
    /// Write a page with plots of the chances served and of what was learnt
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,
    /// The same seed gives the same mazes and bots
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

/// One level, as it was played.
struct Played {
    step: usize,
    /// The true chance on the first try.
    chance: f64,
    tries: f64,
}

type MazeCoach = Coach<Layered, Pacing>;

fn main() -> ExitCode {
    let options = Options::parse();
    support::run(|| {
        let (pacing, wanted) = match options.tries.is_empty() {
            true => (Pacing::new(options.curve.clone())?, &options.curve),
            false => (Pacing::in_tries(options.tries.clone())?, &options.tries),
        };
        let mut coach = Coach::from_parts(Bank::default(), Layered::default(), pacing);
        let played = play(&mut coach, &options)?;
        let rows = step_rows(&played[played.len() / 2..], wanted);
        print(&coach, &played, &rows, options.levels as usize)?;
        options.report.map_or(Ok(()), |path| write_report(&path, &coach, &played, rows))
    })
}

fn play(coach: &mut MazeCoach, options: &Options) -> Result<Vec<Played>> {
    let (mut rng, mut played, mut last) = (SeededRng::new(options.seed), Vec::new(), None);
    let progress = Progress::new("playing", u64::from(options.players) * u64::from(options.levels));
    for _ in 0..options.players {
        let (bot, mut player) = (Bot { sense: 0.1 + 0.6 * rng.uniform() }, coach.new_learner());
        for _ in 0..options.levels {
            let now = Timestamp::from_secs(60 * played.len() as i64);
            let mut mazes: Vec<Maze> =
                (0..options.candidates).map(|_| Maze::generate(&mut rng)).collect();
            let candidates: Vec<Item> = mazes.iter().map(Maze::described).collect();

            let step = coach.policy().step(player.answers());
            let turn = coach.choose(&mut player, &candidates, now, &mut rng)?;
            let maze = last.insert(mazes.swap_remove(turn.index()));
            let (last_try, failures) = bot.play(maze, &mut rng);
            coach.record(&mut player, turn, last_try.after_failures(failures), now)?;

            played.push(Played {
                step,
                chance: bot.chance(maze, &mut rng),
                tries: f64::from(failures + 1),
            });
            progress.advance(1);
        }
    }
    progress.finish();
    if let Some(maze) = last {
        say!("The last maze, with a torch that lasts {} steps:\n{maze}\n", maze.torch)?;
    }
    Ok(played)
}

const COLUMNS: [&str; 4] = ["step", "wanted", "true chance on the first try", "tries"];

fn step_rows(played: &[Played], wanted: &[f64]) -> Vec<[String; 4]> {
    let row = |(step, wanted): (usize, &f64)| {
        let levels: Vec<&Played> = played.iter().filter(|level| level.step == step).collect();
        let mean = |of: fn(&Played) -> f64| {
            levels.iter().map(|&it| of(it)).sum::<f64>() / levels.len() as f64
        };
        let [chance, tries] =
            [mean(|it| it.chance), mean(|it| it.tries)].map(|it| format!("{it:.2}"));
        (!levels.is_empty())
            .then(|| [(step + 1).to_string(), format!("{wanted:.2}"), chance, tries])
    };
    wanted.iter().enumerate().filter_map(row).collect()
}

fn print(coach: &MazeCoach, played: &[Played], rows: &[[String; 4]], levels: usize) -> Result<()> {
    say!("The last player's true chance on the first try, in their last levels:")?;
    for Played { step, chance, tries } in &played[played.len() - levels.min(PLOTTED)..] {
        let bar = "#".repeat((40.0 * chance).round() as usize);
        say!("  step {:<2} {:>3.0}% {bar:<40} tries: {tries}", step + 1, 100.0 * chance)?;
    }
    say!("\nOver the second half of all {} levels, which simulated players played:", played.len())?;
    for [step, wanted, chance, tries] in [COLUMNS.map(String::from)].iter().chain(rows) {
        say!("  {step:<5} {wanted:>6} {chance:>30} {tries:>6}")?;
    }
    say!("\nWhat makes a maze hard, in rating points with 95% intervals:")?;
    coach.feature_reports().iter().try_for_each(|feature| say!("  {feature}"))?;
    Ok(say!("{}", retry_gain(coach))?)
}

fn retry_gain(coach: &MazeCoach) -> String {
    let (gain, tries) = (
        coach.retry_gain(Probability::saturating(0.4)),
        coach.expected_tries(Probability::saturating(0.4)),
    );
    format!(
        "A maze with a chance of 40% takes {tries:.1} tries. The second is {gain} points easier than the first was forecast."
    )
}

fn write_report(
    path: &Path,
    coach: &MazeCoach,
    played: &[Played],
    rows: Vec<[String; 4]>,
) -> Result<()> {
    let verdict = format!(
        "Simulated players played {} generated mazes, of which none was rated beforehand.",
        played.len()
    );
    let mut page = Report::new("Generated mazes", verdict);
    let mut chart = Chart::new(
        "The chances served, as means of 25 levels",
        "level, over all players",
        "true chance, %",
    )
    .with_y_range(0.0..100.0);
    for step in 0..=played.iter().map(|level| level.step).max().unwrap_or(0).min(5) {
        let levels: Vec<(usize, &Played)> =
            played.iter().enumerate().filter(|(_, it)| it.step == step).collect();
        let point = |run: &[(usize, &Played)]| {
            (
                run[run.len() / 2].0 as f64,
                100.0 * run.iter().map(|it| it.1.chance).sum::<f64>() / run.len() as f64,
            )
        };
        chart = chart.line(&format!("step {}", step + 1), levels.chunks(25).map(point));
    }
    page.chart(&chart)?.paragraph("Over the second half of the levels:").table(&COLUMNS, rows);
    page.heading("What makes a maze hard")
        .list(coach.feature_reports())
        .paragraph(retry_gain(coach));
    let mut chart = Chart::new(
        "What each feature adds",
        "from its lowest value to its highest, %",
        "rating points",
    );
    for feature in coach.feature_reports() {
        let (low, high) = feature.range().into_inner();
        let point = |percent: f64| {
            (percent, feature.points_at(low + (high - low) * percent / 100.0).rating())
        };
        chart = chart.line(feature.name(), (0..=100).map(f64::from).map(point));
    }
    page.chart(&chart)?.write(path)
}
