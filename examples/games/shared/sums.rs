//! The thesis's maths game: 310 sums in 29 levels (Schadenberg 2012, section 3.4.1).

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail};
use playfit::selector::GameNorms;
use playfit::{Bank, Item, SeededRng};

use super::{Game, Question, thesis_items};

/// Ids are unique but sums need not be, so the second `6 x 31` has this after it.
const AGAIN: &str = " again";

pub struct Sums;

impl Game for Sums {
    const NAME: &str = "sums";
    const INSTRUCTIONS: &str = "Type each answer. `x` is times, and `:` is divided by.";
    const BOT_SKILL: f64 = 1900.0;

    fn bank(_rng: &mut SeededRng) -> Result<Bank> {
        let mut seen = BTreeSet::new();
        let items = thesis_items(include_str!("../../data/bank_math.csv"), |sum| {
            let suffix = if seen.insert(sum.to_owned()) { "" } else { AGAIN };
            Ok(Item::new(format!("{sum}{suffix}")).with_domain(solve(sum)?.domain))
        })?;
        Ok(Bank::new(items)?)
    }

    fn question(id: &str) -> Result<Question> {
        let sum = id.trim_end_matches(AGAIN);
        let solution = solve(sum)?.value.to_string();
        Ok(Question { flashes: Vec::new(), prompt: format!("{sum} ="), solution, read })
    }

    /// The thesis started its class, aged 10.6, at about 2100, and counts 300 points a school year.
    fn norms() -> Result<GameNorms> {
        Ok(GameNorms::new(2100.0, 350.0)?.with_age_trend(10.6, 300.0)?)
    }
}

fn read(reply: &str) -> Result<String, &'static str> {
    let number = reply.parse::<f64>().ok().filter(|number| number.is_finite());
    number.map(|number| number.to_string()).ok_or("Type a number, in digits alone.")
}

struct Solution {
    value: u32,
    domain: &'static str,
}

fn solve(sum: &str) -> Result<Solution> {
    let [left, sign, right] = sum.split(' ').collect::<Vec<_>>()[..] else {
        bail!("{sum:?} is not a sum");
    };
    let (left, right): (u32, u32) = (left.parse()?, right.parse()?);
    let (value, domain) = match sign {
        "+" => (left.checked_add(right), "adding"),
        "-" => (left.checked_sub(right), "subtracting"),
        "x" => (left.checked_mul(right), "multiplying"),
        ":" => (left.checked_div(right), "dividing"),
        _ => bail!("{sum:?} is not a sum"),
    };
    Ok(Solution { value: value.with_context(|| format!("{sum:?} has no answer"))?, domain })
}
