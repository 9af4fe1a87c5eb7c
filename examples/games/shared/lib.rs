//! What the games share with each other and with the tests. `math_game`, `imitation_game` and `sitting`
//! are each a [`Game`] and a [`Player`].

mod bot;
pub mod bug_smasher;
pub mod imitation;
mod person;
pub mod solo;
pub mod sums;

use anyhow::{Context, Result};
use playfit::selector::{GameNorms, HeadStart};
use playfit::{Answer, Bank, Coach, Feedback, Item, Learner, SeededRng, Timestamp, Turn};
use support::Table;

pub use self::bot::Bot;
pub use self::person::Person;

/// The content of a game. playfit sees only its items' ids, ratings and features.
pub trait Game {
    const NAME: &str;
    const INSTRUCTIONS: &str;
    /// The true skill of the bot.
    const BOT_SKILL: f64;

    fn bank(rng: &mut SeededRng) -> Result<Bank>;
    fn question(id: &str) -> Result<Question>;
    /// Where players of each age usually stand.
    fn norms() -> Result<GameNorms>;
}

pub struct Question {
    /// Shown one after another, each gone before the next, ahead of the prompt.
    pub flashes: Vec<String>,
    pub prompt: String,
    pub solution: String,
    /// A reply, in capitals with single spaces, as the solution would be written; or else what to
    /// tell someone who has mistyped.
    pub read: fn(&str) -> Result<String, &'static str>,
}

pub trait Player {
    fn now(&self) -> Timestamp;

    /// `None` if the player has left. Only a bot looks at `difficulty`.
    fn answer(&mut self, question: &Question, difficulty: f64) -> Result<Option<Answer>>;
}

/// Puts a turn's item to the player, and records the answer. `None` if they have left.
pub fn play_turn<G: Game>(
    coach: &mut Coach,
    learner: &mut Learner,
    turn: Turn,
    player: &mut dyn Player,
) -> Result<Option<(Answer, Feedback)>> {
    let declared = coach.bank().get(turn.item()).and_then(Item::rating);
    let difficulty = declared.context("every item of a game has a rating")?;
    let Some(answer) = player.answer(&G::question(turn.item())?, difficulty)? else {
        return Ok(None);
    };
    Ok(Some((answer, coach.record(learner, turn, answer, player.now())?)))
}

/// The seed that was asked for. Otherwise a bot always plays the same game, and a person a new one.
pub fn seed(asked: Option<u64>, is_bot: bool) -> u64 {
    asked.unwrap_or_else(|| if is_bot { 1 } else { Person.now().as_millis().unsigned_abs() })
}

/// A first guess from a player's age. The trend with age is that of primary school, and ends there.
pub fn head_start<G: Game>(age: f64) -> Result<HeadStart> {
    Ok(HeadStart::new(G::norms()?).with_age(age)?.with_age(age.clamp(5.0, 13.0))?)
}

/// Reads one of the thesis's banks. `name` makes each row's text into an item.
pub fn thesis_items(csv: &str, mut name: impl FnMut(&str) -> Result<Item>) -> Result<Vec<Item>> {
    let mut table = Table::built_in("the bank", csv, &["item"])?;
    let [text, rating, deviation] = table.columns(["item", "rating", "deviation"])?;
    let mut items = Vec::new();
    while let Some(row) = table.next_row()? {
        let item = name(&row.text(text)?)?;
        items.push(item.with_rating(row.number(rating)?).with_deviation(row.number(deviation)?));
    }
    Ok(items)
}

pub fn is_right(answer: Answer) -> bool {
    answer.score() == playfit::Score::WIN
}
