//! A tablet in a file, on which a bot plays.

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand};
use playfit::SeededRng;
use school::client::Client;
use school::tablet::Tablet;

/// Takes pupils from a server, lets a bot play as them offline, and syncs.
#[derive(Parser)]
struct Options {
    /// Where the tablet is kept
    file: PathBuf,
    #[command(subcommand)]
    step: Step,
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8080", global = true)]
    server: String,
    /// This device's token, from `POST /tokens`
    #[arg(
        long,
        value_name = "TOKEN",
        env = "PLAYFIT_TOKEN",
        hide_env_values = true,
        default_value = "",
        hide_default_value = true,
        global = true
    )]
    token: String,
}

#[derive(Subcommand)]
enum Step {
    /// Fetch a pupil
    Take { pupil: String },
    /// Give ten answers, with no server
    Play { pupil: String },
    /// Send the answers, and fetch the latest pupils and calibration
    Sync,
    /// Print a pupil's unsent answers, and stop sending them
    GiveUp { pupil: String },
    /// Sync, and delete a pupil from the tablet unless they still have unsent answers
    Forget { pupil: String },
}

fn main() -> Result<()> {
    let Options { file, step, server, token } = Options::parse();
    let (server, mut troubles) = (Client::new(&server, &token), Vec::new());
    let _lock = Tablet::lock(&file)?;
    let is_new = matches!(step, Step::Take { .. }) && !file.exists();
    let mut tablet = if is_new { Tablet::new(&server)? } else { Tablet::open(&file)? };
    match step {
        Step::Take { pupil } => tablet.take(&server, &pupil)?,
        Step::Forget { pupil } => {
            troubles = if tablet.unsent() > 0 { tablet.sync(&server) } else { Vec::new() };
            match tablet.forget(&pupil) {
                Ok(()) => troubles.clear(),
                Err(refusal) => troubles.push(format!("{refusal}: `give-up` prints them")),
            }
        }
        Step::GiveUp { pupil } => {
            println!("{}", serde_json::to_string(&tablet.give_up_on(&pupil)?)?)
        }
        Step::Sync => troubles = tablet.sync(&server),
        Step::Play { pupil } => {
            let mut bot = SeededRng::new(tablet.unsent() as u64);
            for _ in 0..10 {
                let now = SystemTime::now().into();
                let turn = tablet.next(&pupil, now)?;
                let is_right = bot.happens(turn.chance());
                let feedback = tablet.answer(&pupil, turn.item(), (is_right.into(), None), now)?;
                tablet.save(&file)?;
                let result = if is_right { "right" } else { "wrong" };
                println!("{:>8} {result}, rated {}", turn.item(), feedback.skill());
            }
        }
    }
    tablet.save(&file)?;
    println!("{} answers wait to be sent from device {}.", tablet.unsent(), tablet.device());
    ensure!(troubles.is_empty(), "{}", troubles.join("\n"));
    Ok(())
}
