//! The log that is replayed when none is given.

use std::fmt::Write;

use anyhow::Result;
use playfit::SeededRng;
use playfit::selector::simulation::SimulatedLearner;

const DOMAINS: [(&str, f64); 4] =
    [("adding", 1150.0), ("subtracting", 1300.0), ("times tables", 1400.0), ("fractions", 1650.0)];
const ITEMS: usize = 200;
const PUPILS: usize = 28;
const WEEKS: usize = 30;
const FIRST_DAY: usize = 1_725_267_600;

/// A simulated class that answers 20 random items a week, as CSV. Two items have a wrong key, and
/// two pupils never get to fractions.
pub fn log(seed: u64) -> Result<String> {
    let mut rng = SeededRng::new(seed);
    let items: Vec<f64> =
        (0..ITEMS).map(|item| DOMAINS[item % 4].1 + 180.0 * rng.normal()).collect();
    let mut class = Vec::new();
    for _ in 0..PUPILS {
        let bot = SimulatedLearner::new(1450.0 + 200.0 * rng.normal())?;
        let leads = DOMAINS.map(|_| 90.0 * rng.normal());
        class.push((bot.with_growth(0.3 + 0.3 * rng.normal())?, leads));
    }
    let mut csv = String::from("learner,item,correct,seconds,timestamp,domain\n");
    for week in 0..WEEKS {
        for answer in 0..20 {
            let at = FIRST_DAY + week * 7 * 86_400 + 30 * answer;
            for (pupil, (bot, leads)) in (1..).zip(&mut class) {
                let item = rng.index(ITEMS);
                let item = if pupil % 14 == 0 && item % 4 == 3 { item - 1 } else { item };
                let given = bot.answer(items[item] - leads[item % 4], &mut rng);
                let is_right = (given.score().get() == 1.0) != (item % 100 == 42);
                let seconds = given.response_time().unwrap_or_default().as_secs_f64();
                let domain = DOMAINS[item % 4].0;
                writeln!(csv, "bot {pupil},item {item},{is_right},{seconds:.2},{at},{domain}")?;
            }
        }
    }
    Ok(csv)
}
