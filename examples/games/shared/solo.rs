//! A sitting of one game, with a save file and a rival if they are asked for.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use playfit::selector::HeadStart;
use playfit::selector::{MatchResult, Rival, RivalRound};
use playfit::{Coach, Learner, SeededRng, Signal, Timestamp};
use serde::{Deserialize, Serialize};
use support::{SaveFile, say};

use super::{Bot, Game, Person, Player, is_right, play_turn};

const ROUNDS_PER_MATCH: usize = 5;

#[derive(clap::Args)]
pub struct Options {
    /// Let a simulated child play.
    #[arg(long)]
    bot: bool,
    /// Remember the player, and what they taught about the items, in this file.
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Repeat an earlier run.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many questions.
    #[arg(long, value_name = "N", default_value_t = 30)]
    questions: u32,
    /// A new player's age in years, for a better first question.
    #[arg(long, value_name = "YEARS")]
    age: Option<f64>,
    /// Take turns with a robot, in matches of five questions each.
    #[arg(long)]
    rival: bool,
}

/// All that the game keeps.
#[derive(Serialize, Deserialize)]
struct State {
    game: String,
    coach: Coach,
    learner: Learner,
    rival: Rival,
}

impl State {
    fn new<G: Game>(age: Option<f64>, rng: &mut SeededRng) -> Result<Self> {
        let coach = Coach::new(G::bank(rng)?);
        let head_start = match age {
            Some(age) => super::head_start::<G>(age)?,
            None => HeadStart::new(G::norms()?),
        };
        let learner = coach.new_learner_from(head_start.estimate([]));
        let rival = Rival::new(ROUNDS_PER_MATCH)?.with_learner_chance(0.7)?;
        Ok(Self { game: G::NAME.into(), coach, learner, rival })
    }
}

pub fn play<G: Game>(options: &Options) -> Result<()> {
    let seed = super::seed(options.seed, options.bot);
    let mut rng = SeededRng::new(seed);
    let (file, saved) = options.save.as_ref().map(SaveFile::open).transpose()?.unzip();
    let store = |state: &State| file.as_ref().map_or(Ok(()), |file| file.store(state));
    let mut state = saved.flatten().map_or_else(|| State::new::<G>(options.age, &mut rng), Ok)?;
    ensure!(state.game == G::NAME, "that file is a save of {:?}; name another", state.game);

    let player: &mut dyn Player = if options.bot {
        let last_played = state.learner.last_played().unwrap_or(Timestamp::ZERO);
        &mut Bot::new(G::BOT_SKILL, last_played + Duration::from_secs(86_400), seed)
    } else {
        say!("{}\nAn empty line skips a question, and `q` stops.", G::INSTRUCTIONS)?;
        &mut Person
    };
    let skill = state.coach.skill(&state.learner, player.now());
    say!("Rating {skill}, after {} earlier answers.\n", state.learner.answers())?;

    let (mut asked, mut right) = (0, 0);
    while asked < options.questions {
        let turn = state.coach.next(&mut state.learner, player.now(), &mut rng)?;
        // Saved with its turn pending, a game that is killed now comes back to the same question.
        store(&state)?;
        let Some((answer, feedback)) =
            play_turn::<G>(&mut state.coach, &mut state.learner, turn, player)?
        else {
            break;
        };
        (asked, right) = (asked + 1, right + u32::from(is_right(answer)));
        feedback.signals().try_for_each(respond)?;
        if options.rival {
            announce(&state.rival.play(is_right(answer), &mut rng))?;
        }
    }
    store(&state)?;

    let State { coach, learner, .. } = &state;
    say!("\n{right} of {asked} right. Rating {}.", coach.skill(learner, player.now()))?;
    for domain in coach.domains() {
        say!("  {domain:12} {}", coach.skill_in(learner, domain, player.now())?)?;
    }
    for feature in coach.feature_reports() {
        say!("  {feature}")?;
    }
    Ok(())
}

fn respond(signal: Signal) -> std::io::Result<()> {
    match signal {
        Signal::Praise => say!("  That was a fine run!"),
        Signal::Struggling => say!("  Those were hard. Let's try some easier ones."),
        Signal::Rushing => say!("  Take your time."),
        _ => Ok(()),
    }
}

fn announce(round: &RivalRound) -> std::io::Result<()> {
    let verdict = if round.rival_is_right() { "gets its own right" } else { "misses its own" };
    let ending = match round.result() {
        Some(MatchResult::LearnerWon) => " You win the match!\n",
        Some(MatchResult::RivalWon) => " The robot wins the match.\n",
        Some(_) => " The match is a draw.\n",
        None => "",
    };
    let (you, robot) = (round.learner_points(), round.rival_points());
    say!("  The robot {verdict}: you {you}, robot {robot}.{ending}")
}
