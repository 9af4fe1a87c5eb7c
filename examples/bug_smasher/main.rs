//! Bug-Smasher, the game of Yannakakis, Lund and Hallam's Playware paper (2006), with the real-time
//! adaptation that the paper proposes: survey, model, then games that climb the model as you play.

mod child;
mod export;
mod floor;
mod game;
mod player;
mod study;
mod terminal;

use std::io::{IsTerminal, stdin, stdout};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::{Parser, ValueEnum, value_parser};
use playfit::SeededRng;
use playfit::neuroevo::{PreferenceModel, SimulatedChildren, Survey, Trainer};
use support::{Progress, SaveFile, say, write_atomically};

use child::Child;
use game::{Control, Outcome, play};
use player::Player;
use study::{FixedResult, TRIAL_CHILDREN, TRIAL_GAMES};
use terminal::Terminal;

/// Smash bugs on 6 x 6 tiles, while their speed and entropy adapt to your response time.
///
/// The model of fun is learnt from a survey of simulated children, not real ones.
#[derive(Parser)]
struct Options {
    /// Let simulated children play, and compare adapting with the best fixed setting
    #[arg(long)]
    bot: bool,
    /// Remember the player in this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The same seed gives the same survey, model and bot
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Pairs of games in the survey
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u32).range(10..=100_000))]
    pairs: u32,
    /// What the simulated children like
    #[arg(long, value_enum, default_value_t = Tastes::OneHill)]
    tastes: Tastes,
    /// The length of the player's game
    #[arg(long, value_name = "N", default_value_t = 90, value_parser = value_parser!(u64).range(1..=3600))]
    seconds: u64,
    /// Instead of playing, write a small network as Rust source for a microcontroller
    #[arg(long, value_name = "OUT.rs", conflicts_with_all = ["bot", "save", "tastes"])]
    export: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Tastes {
    /// Each child has one favourite speed and entropy
    OneHill,
    /// They also like a slow, unpredictable game
    TwoHills,
}

fn main() -> ExitCode {
    support::run(|| run(&Options::parse()))
}

fn run(options: &Options) -> Result<()> {
    support::ensure_apart(&[&options.save], &[&options.export])?;
    let (save_file, saved) =
        options.save.as_ref().map(SaveFile::<Player>::open).transpose()?.unzip();
    let mut player = saved.flatten().unwrap_or_default();
    let mut rng = SeededRng::new(options.seed);
    let tastes = match options.tastes {
        Tastes::OneHill => SimulatedChildren::one_hill(),
        Tastes::TwoHills => SimulatedChildren::two_hills(),
    };

    let survey = study::survey(&tastes, options.pairs as usize, &mut rng)?;
    if let Some(path) = &options.export {
        let Options { seed, pairs, .. } = options;
        let command = format!(
            "cargo run --release --example bug_smasher -- --seed {seed} --pairs {pairs} --export FILE"
        );
        return write_atomically(path, export::network_source(&survey, &command, &mut rng)?);
    }
    let model = fit(&survey, &mut rng)?;

    let is_bot = options.bot || !(stdin().is_terminal() && stdout().is_terminal());
    let (control, length) =
        (Control::Adaptive(model.surface()), Duration::from_secs(options.seconds));
    // A returning player meets new bugs.
    let mut bugs = SeededRng::new(options.seed ^ (u64::from(player.games) + 1) << 32);
    let game = if is_bot {
        play(&mut Child::new(&tastes, &mut rng), control, &mut player, length, &mut bugs)?
    } else {
        play(&mut Terminal::open()?, control, &mut player, length, &mut bugs)?
    };
    if let Some(file) = save_file {
        file.store(&player)?;
    }

    if is_bot {
        if !options.bot {
            say!("This is not a terminal, so the bot plays.")?;
        }
        report_study(&tastes, &survey, &model, &mut rng)?;
    } else {
        say!("The game followed a model of simulated children. Your taste may differ.")?;
    }
    report_game(if is_bot { "One simulated child's" } else { "Your" }, &game, &player)
}

fn fit(survey: &Survey, rng: &mut SeededRng) -> Result<PreferenceModel> {
    let progress = Progress::new("Learning what is fun", 1_000_000);
    let advance = |share: f64| {
        progress.advance((share * 1e6) as u64);
        ControlFlow::Continue(())
    };
    Ok(Trainer::default().fit_with_progress(survey, advance, rng)?)
}

fn report_study(
    tastes: &SimulatedChildren,
    survey: &Survey,
    model: &PreferenceModel,
    rng: &mut SeededRng,
) -> Result<()> {
    say!("Every child here is simulated. None of this shows what real children enjoy.\n")?;
    say!("Survey: {} pairs of 90-second games, with one answer in five reversed.", survey.len())?;
    let trial = study::trial(tastes, survey, model, rng)?;
    let held_out = model.evaluate(&study::even_survey(tastes, 500, rng)?)?;
    let accuracy = 100.0 * held_out.accuracy();
    say!(
        "Model:  predicts {accuracy:.1}% of {} answers from new children (a coin 50%, the truth about 80%).\n",
        held_out.pairs()
    )?;

    say!(
        "True fun of {TRIAL_CHILDREN} new children over {TRIAL_GAMES} games each (1 is each child's ideal):"
    )?;
    say!("  {:<38}{:.3}", "adapting live", trial.adaptive)?;
    for (name, FixedResult { settings: [speed, entropy], fun }) in [
        ("best fixed setting, by the survey", trial.surveyed),
        ("best fixed setting, by the true fun", trial.hindsight),
    ] {
        let lead = trial.adaptive - fun;
        say!(
            "  {name:<38}{fun:.3}  ({speed:.2} bugs/s, entropy {entropy:.2}; adapting {lead:+.3})"
        )?;
    }
    Ok(say!()?)
}

fn report_game(whose: &str, game: &Outcome, player: &Player) -> Result<()> {
    let Outcome { features, speeds, entropy, last_settings: [speed, _] } = game;
    let shown = |value: Option<f64>| value.map_or("-".to_owned(), |value| format!("{value:.2}"));
    say!(
        "{whose} game {}: {} of {} bugs smashed (best so far {}).",
        player.games,
        features.hits(),
        speeds.len(),
        player.best_hits
    )?;
    for (name, value) in [
        ("presses", features.interactions().to_string()),
        (
            "mean response time (s)",
            shown(features.mean_response_time().map(|time| time.as_secs_f64())),
        ),
        ("mean distance to the bug", shown(features.mean_distance())),
        ("mean pressure", shown(features.mean_pressure())),
        ("entropy of the presses", shown(features.entropy())),
        ("entropy of the bugs", shown(Some(*entropy))),
        ("bugs a second, at the start", shown(speeds.first().copied())),
        ("bugs a second, at the end", shown(Some(*speed))),
    ] {
        say!("  {name:<38}{value}")?;
    }
    Ok(())
}
