//! Compares an arena with a knob that moves three settings in lockstep, on simulated players.

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, value_parser};
use playfit::Player;
use shared::arena::game::{HEALTH, KINDS, NO_MARGIN};
use shared::arena::trial::{Figures, ROUNDS, Trial, WARM_UP, new_arena};
use support::say;

/// Compares an arena with a knob that moves three settings in lockstep, on simulated players.
#[derive(Parser)]
#[command(name = "arena")]
struct Options {
    /// The win rate to hold
    #[arg(long, value_name = "P", default_value_t = 0.7)]
    target: f64,
    /// How many players to judge in each game, after the first hundred
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = value_parser!(u32).range(1..=100_000))]
    players: u32,
    /// The same seed gives the same players
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

fn main() -> ExitCode {
    let options = Options::parse();
    support::run(|| compare(&options))
}

fn compare(&Options { target, players, seed }: &Options) -> Result<()> {
    new_arena(target)?;
    say!(
        "In each game, {players} simulated players play {ROUNDS} rounds, after {WARM_UP} others."
    )?;
    say!("Figures are true chances in percent, and the target is {:.0}.", 100.0 * target)?;
    say!("The gap is a round's mean distance from it, from round 11 on.")?;
    for kind in KINDS {
        let bare = Trial { kind, target, players: players as usize, margin: NO_MARGIN, seed };
        let (with_margins, arena) = Trial { margin: HEALTH, ..bare }.under_arena()?;
        say!("\n{:<26}first round  overall   gap", kind.name)?;
        for (name, Figures { first_round, overall, gap }) in [
            ("knob", bare.under_knobs()?),
            ("arena", bare.under_arena()?.0),
            ("arena, with margins", with_margins),
        ] {
            say!("  {name:<24}{first_round:11.1}{overall:9.1}{gap:6.1}")?;
        }
        let importance = arena.importance(&Player::new())?;
        let learnt: Vec<_> =
            importance.iter().map(|(name, slope)| format!("{name} {slope:.1}")).collect();
        say!("  log-odds across each setting, as learnt: {}", learnt.join(", "))?;
    }
    Ok(())
}
