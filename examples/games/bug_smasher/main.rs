//! Bug-Smasher, the game of Yannakakis, Lund and Hallam's Playware paper (2006), with the real-time
//! adaptation that the paper proposes: survey, model, then games that climb the model as you play.

mod export;
mod terminal;

use std::io::{IsTerminal, stdin, stdout};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::{Parser, ValueEnum, value_parser};
use games::bug_smasher::child::{Child, Game};
use games::bug_smasher::player::Player;
use games::bug_smasher::study::{self, FixedResult, TRIAL_CHILDREN, TRIAL_GAMES};
use playfit::neuroevo::{PreferenceModel, SimulatedChildren, Survey, Trainer};
use playfit::tiles::TileRules;
use playfit::{SeededRng, Shortfall};
use support::{Progress, SaveFile, say, write_atomically};

use terminal::Terminal;

/// Smash bugs on 36 tiles, while their speed and entropy adapt to you.
///
/// The model of fun is learnt from a survey of simulated children, not real ones.
#[derive(Parser)]
struct Options {
    /// Let simulated children play, and compare adapting with the best fixed setting
    #[arg(long)]
    bot: bool,
    /// What sets the speed
    #[arg(long, value_enum, default_value_t = Follow::Fun, conflicts_with = "export")]
    follow: Follow,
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
    /// Instead of playing, write a small model as Rust source for a microcontroller
    #[arg(long, value_name = "OUT.rs", conflicts_with_all = ["bot", "save", "tastes"])]
    export: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Follow {
    /// A model of fun, and a slower game for a player who hits under 70%
    Fun,
    /// The hit rate alone, held at 70%, with no survey
    Hits,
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

    let survey = match options.follow {
        Follow::Fun => Some(study::survey(&tastes, options.pairs as usize, &mut rng)?),
        Follow::Hits => None,
    };
    if let (Some(path), Some(survey)) = (&options.export, &survey) {
        let Options { seed, pairs, .. } = options;
        let command = format!(
            "cargo run --release --example bug_smasher -- --seed {seed} --pairs {pairs} --export FILE"
        );
        return write_atomically(path, export::source(survey, &command, &mut rng)?);
    }
    let model = survey.as_ref().map(|survey| fit(survey, &mut rng)).transpose()?;

    let mut rules =
        player.fit(TileRules::default()).with_length(Duration::from_secs(options.seconds));
    if let Some(model) = &model {
        rules = rules.with_fun(model.surface())?;
    }
    let is_bot = options.bot || !(stdin().is_terminal() && stdout().is_terminal());
    // A returning player meets new bugs.
    let mut bugs = SeededRng::new(options.seed ^ (u64::from(player.games) + 1) << 32);
    let game = if is_bot {
        Child::new(&tastes, &mut rng).play(&rules, &mut bugs)?
    } else {
        Terminal::open()?.play(&rules, &mut bugs)?
    };
    player = player.after(&game.features());
    if let Some(file) = save_file {
        file.store(&player)?;
    }

    if is_bot && !options.bot {
        say!("This is not a terminal, so the bot plays.")?;
    }
    match survey.as_ref().zip(model.as_ref()) {
        Some((survey, model)) if is_bot => report_study(&tastes, survey, model, &mut rng)?,
        Some(_) => say!("The game followed a model of simulated children. Your taste may differ.")?,
        None => say!("The game aimed at 70% hits.")?,
    }
    let first_speed = Game::new(game.walk().board(), &rules)?.status().speed();
    report_game(if is_bot { "One simulated child's" } else { "Your" }, &game, first_speed, &player)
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

fn report_game(whose: &str, game: &Game, first_speed: f64, player: &Player) -> Result<()> {
    let (features, status) = (game.features(), game.status());
    let shown = |value: Option<f64>| value.map_or("-".to_owned(), |value| format!("{value:.2}"));
    say!(
        "{whose} game {}: {} of {} bugs smashed (best so far {}).",
        player.games,
        status.hits(),
        status.bugs(),
        player.best_hits
    )?;
    for (name, value) in [
        ("presses", features.interactions().to_string()),
        (
            "mean response time (s)",
            shown(features.mean_response_time().map(|time| time.as_secs_f64())),
        ),
        ("mean distance to the bug", shown(features.mean_distance())),
        ("mean distance between bugs", shown(features.mean_bug_distance())),
        ("mean pressure", shown(features.mean_pressure())),
        ("entropy of the presses", shown(features.entropy())),
        ("entropy of the bugs", shown(game.walk().entropy())),
        ("bugs a second, at the start", shown(Some(first_speed))),
        ("bugs a second, at the end", shown(Some(status.speed()))),
    ] {
        say!("  {name:<38}{value}")?;
    }
    match status.shortfall() {
        Some(Shortfall::NothingEasier) => say!("Even the slowest bugs were too quick.")?,
        Some(Shortfall::NothingHarder) => say!("Even the quickest bugs were too slow.")?,
        _ => {}
    }
    Ok(())
}
