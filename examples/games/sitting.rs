//! The director runs both games for one sitting. The bot tires halfway, and starts to rush.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use games::imitation::Imitation;
use games::sums::Sums;
use games::{Bot, Game, Person, Player, Question, is_right, play_turn};
use playfit::selector::{Director, FinishReason, GameHost, RunError, SwitchReason, Wish};
use playfit::{Answer, Coach, Learner, SeededRng, Signal, Timestamp};
use support::say;

/// The director's numbers for the games are their places here.
const NAMES: [&str; 2] = [Sums::NAME, Imitation::NAME];
const SUMS: usize = 0;
/// A new game wakes the bot up for this long.
const NOVELTY: Duration = Duration::from_secs(120);

/// Runs a sitting of sums and imitation, with praise, check-ins and a change of game.
#[derive(Parser)]
struct Args {
    /// Play it yourself, in place of the bot.
    #[arg(long)]
    play: bool,
    /// The length of the sitting. Either game may take 70% of it.
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = 1..=600)]
    minutes: i64,
    /// The player's age in years.
    #[arg(long, value_name = "YEARS", default_value_t = 9.0)]
    age: f64,
    /// Repeat an earlier run.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn main() -> ExitCode {
    support::run(|| {
        let args = Args::parse();
        let seed = games::seed(args.seed, !args.play);
        let length = Duration::from_secs(60 * args.minutes.unsigned_abs());
        let mut director = Director::new(length, &[length * 7 / 10; 2])?;
        if args.play {
            Sitting::new(Person, args.age, seed).run(&mut director)
        } else {
            let bot = Bot::new(Sums::BOT_SKILL, Timestamp::ZERO, seed);
            let tires_at = Timestamp::ZERO + length / 2;
            Sitting::new(TiringBot { bot, tires_at, check_ins: 0 }, args.age, seed)
                .run(&mut director)
        }
    })
}

/// The part of a sitting that is the same whoever plays.
struct Sitting<P> {
    player: P,
    age: f64,
    rng: SeededRng,
    began: Timestamp,
    /// The games that have begun, in order.
    tables: Vec<Table>,
    has_left: bool,
}

struct Table {
    coach: Coach,
    learner: Learner,
    right: u32,
}

impl<P: Guest> Sitting<P> {
    fn new(player: P, age: f64, seed: u64) -> Self {
        let (began, rng) = (player.now(), SeededRng::new(seed));
        Self { player, age, rng, began, tables: Vec::new(), has_left: false }
    }

    fn run(&mut self, director: &mut Director) -> Result<()> {
        let ending = director.run(self).map_err(|error| match error {
            RunError::Host(error) => error,
            RunError::Clock(cause) => cause.into(),
        })?;
        let goodbye = match ending {
            FinishReason::SittingTimeUp => "Our time is up.",
            FinishReason::NoGameLeft => "That was the last game.",
            _ => "Let's stop there.",
        };
        self.tell("finish", &format!("{goodbye} Goodbye!"))?;
        for (name, Table { coach, learner, right }) in NAMES.iter().zip(&self.tables) {
            let skill = coach.skill(learner, self.player.now());
            say!("{name}: {right} of {} right, rating {skill}", learner.answers())?;
        }
        Ok(())
    }

    /// Starts a game from the player's age and, once there is one, their rating at sums.
    fn begin<G: Game>(&mut self) -> Result<()> {
        let (norms, now) = (Sums::norms()?, self.player.now());
        let at_sums = self.tables.get(SUMS).map(|it| (norms, it.coach.skill(&it.learner, now)));
        let guess = games::head_start::<G>(self.age)?.estimate(at_sums);
        self.tell("begin", &format!("We play {}, from a rating of {guess}.", G::NAME))?;
        self.player.begin::<G>()?;
        let coach = Coach::new(G::bank(&mut self.rng)?);
        self.tables.push(Table { learner: coach.new_learner_from(guess), coach, right: 0 });
        Ok(())
    }

    fn ask_from<G: Game>(&mut self, game: usize) -> Result<Option<Signal>> {
        if game == self.tables.len() {
            self.begin::<G>()?;
        }
        let Table { coach, learner, right } = &mut self.tables[game];
        let turn = coach.next(learner, self.player.now(), &mut self.rng)?;
        let Some((answer, feedback)) = play_turn::<G>(coach, learner, turn, &mut self.player)?
        else {
            self.has_left = true;
            return Ok(None);
        };
        *right += u32::from(is_right(answer));
        Ok(feedback.signals().next())
    }

    fn tell(&self, cue: &str, words: &str) -> Result<()> {
        let seconds = self.player.now().since(self.began).as_secs();
        Ok(say!("[{}:{:02} {cue}] {words}", seconds / 60, seconds % 60)?)
    }
}

impl<P: Guest> GameHost for Sitting<P> {
    type Error = anyhow::Error;

    fn now(&mut self) -> Timestamp {
        self.player.now()
    }

    fn play(&mut self, game: usize) -> Result<Option<Signal>> {
        if game == SUMS { self.ask_from::<Sums>(game) } else { self.ask_from::<Imitation>(game) }
    }

    fn praise(&mut self) -> Result<()> {
        self.tell("praise", "That was a fine run!")
    }

    fn check_in(&mut self, concern: Signal) -> Result<Wish> {
        let words = match concern {
            Signal::Rushing => "You are rushing. Is something on your mind?",
            _ => "Those were hard. How are you doing?",
        };
        self.tell("check in", words)?;
        self.player.reply_to_check_in()
    }

    fn suggest(&mut self, game: usize, reason: SwitchReason) -> Result<Wish> {
        let why = match reason {
            SwitchReason::GameTimeUp => "We have played this for a while.",
            _ => "You seem to have had enough of this.",
        };
        self.tell("suggest", &format!("{why} How about {}?", NAMES[game]))?;
        self.player.reply_to_suggestion()
    }

    fn player_has_left(&mut self) -> bool {
        self.has_left
    }
}

/// A player who can be talked to.
trait Guest: Player {
    fn begin<G: Game>(&mut self) -> Result<()>;
    fn reply_to_check_in(&mut self) -> Result<Wish>;
    fn reply_to_suggestion(&mut self) -> Result<Wish>;
}

impl Guest for Person {
    fn begin<G: Game>(&mut self) -> Result<()> {
        Ok(say!("{}", G::INSTRUCTIONS)?)
    }

    fn reply_to_check_in(&mut self) -> Result<Wish> {
        loop {
            match self.ask("Enter stays, `s` switches game, and `q` stops:")?.as_deref() {
                None => return Ok(Wish::Stop),
                Some("S") => return Ok(Wish::Switch),
                Some("") => return Ok(Wish::Stay),
                Some(_) => {}
            }
        }
    }

    fn reply_to_suggestion(&mut self) -> Result<Wish> {
        self.reply_to_check_in()
    }
}

/// It brushes off the first check-in, takes any new game, and stops at a later check-in.
struct TiringBot {
    bot: Bot,
    tires_at: Timestamp,
    check_ins: u32,
}

impl Player for TiringBot {
    fn now(&self) -> Timestamp {
        self.bot.now()
    }

    fn answer(&mut self, question: &Question, difficulty: f64) -> Result<Option<Answer>> {
        let is_tired = self.now() >= self.tires_at;
        if is_tired && !self.bot.is_tired {
            say!("(The bot tires. Nobody tells the director.)")?;
        }
        self.bot.is_tired = is_tired;
        self.bot.answer(question, difficulty)
    }
}

impl Guest for TiringBot {
    fn begin<G: Game>(&mut self) -> Result<()> {
        self.bot.skill = G::BOT_SKILL;
        if self.bot.is_tired {
            self.tires_at = self.now() + NOVELTY;
        }
        Ok(())
    }

    fn reply_to_check_in(&mut self) -> Result<Wish> {
        self.check_ins += u32::from(self.bot.is_tired);
        let has_had_enough = self.check_ins > 1;
        say!("Bot: {}", if has_had_enough { "I am tired." } else { "I'm fine." })?;
        Ok(if has_had_enough { Wish::Stop } else { Wish::Stay })
    }

    fn reply_to_suggestion(&mut self) -> Result<Wish> {
        say!("Bot: Yes, please.")?;
        Ok(Wish::Switch)
    }
}
