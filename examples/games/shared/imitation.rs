//! The thesis's imitation game: repeat a sequence of arm movements (Schadenberg 2012, 3.4.2).

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use playfit::selector::GameNorms;
use playfit::{Bank, Item, SeededRng};

use super::{Game, Question, thesis_items};

/// The thesis's bank has few long sequences, and none over 11 movements.
const NEW_LENGTHS: std::ops::RangeInclusive<usize> = 2..=13;
const NEW_PER_LENGTH: usize = 10;
const POINTS_PER_MOVEMENT: f64 = 300.0;
const NEW_DEVIATION: f64 = 200.0;

struct Movement {
    /// Top or bottom, then left or right, for each arm that moves.
    name: &'static str,
    figure: &'static str,
    /// What it adds to a sequence: more for two arms, and most if they go different ways.
    extra_points: f64,
}

static MOVEMENTS: [Movement; 8] = [
    Movement { name: "TL", figure: r"\o-", extra_points: 0.0 },
    Movement { name: "TR", figure: r"-o/", extra_points: 0.0 },
    Movement { name: "BL", figure: r"/o-", extra_points: 0.0 },
    Movement { name: "BR", figure: r"-o\", extra_points: 0.0 },
    Movement { name: "TLTR", figure: r"\o/", extra_points: 100.0 },
    Movement { name: "BLBR", figure: r"/o\", extra_points: 100.0 },
    Movement { name: "TLBR", figure: r"\o\", extra_points: 200.0 },
    Movement { name: "BLTR", figure: r"/o/", extra_points: 200.0 },
];

pub struct Imitation;

impl Game for Imitation {
    const NAME: &str = "imitation";
    const INSTRUCTIONS: &str = "Watch the arms, then type the movements in order, such as \
        `tl br tltr`.\nT is top, B bottom, L left and R right.";
    const BOT_SKILL: f64 = 1300.0;

    fn bank(rng: &mut SeededRng) -> Result<Bank> {
        let thesis = include_str!("../../data/bank_imitation.csv");
        let mut items = thesis_items(thesis, described)?;
        let mut ids: BTreeSet<String> = items.iter().map(|item| item.id().into()).collect();
        for length in NEW_LENGTHS {
            let wanted = items.len() + NEW_PER_LENGTH;
            while items.len() < wanted {
                let names = (0..length).map(|_| MOVEMENTS[rng.index(MOVEMENTS.len())].name);
                let id = names.collect::<Vec<_>>().join(";");
                if ids.insert(id.clone()) {
                    let item = described(&id)?.with_rating(formula_rating(&id)?);
                    items.push(item.with_deviation(NEW_DEVIATION));
                }
            }
        }
        Ok(Bank::new(items)?)
    }

    fn question(id: &str) -> Result<Question> {
        let flashes =
            movements(id)?.into_iter().map(|it| format!("    {}   {}", it.figure, it.name));
        let solution = id.replace(';', " ");
        Ok(Question { flashes: flashes.collect(), prompt: "Repeat:".into(), solution, read })
    }

    /// The thesis started everyone at 1500, and says nothing of age in this game.
    fn norms() -> Result<GameNorms> {
        Ok(GameNorms::new(1500.0, 350.0)?)
    }
}

fn read(reply: &str) -> Result<String, &'static str> {
    let words: Vec<&str> = reply.split([' ', ',', ';']).filter(|word| !word.is_empty()).collect();
    let is_sequence = movements(&words.join(";")).is_ok();
    is_sequence
        .then(|| words.join(" "))
        .ok_or("Type TL, TR, BL, BR, TLTR, BLBR, TLBR or BLTR for each.")
}

/// A sequence with what may make it hard. The coach learns from these where the thesis's rule is wrong.
fn described(id: &str) -> Result<Item> {
    let movements = movements(id)?;
    let with_extra = |points: f64| movements.iter().filter(|it| it.extra_points == points).count();
    let repeats = movements.windows(2).filter(|pair| pair[0].name == pair[1].name).count();
    let counts = [
        ("movements", movements.len()),
        ("both arms alike", with_extra(100.0)),
        ("both arms apart", with_extra(200.0)),
        ("repeats", repeats),
    ];
    Ok(Item::new(id).with_features(counts.map(|(name, count)| (name, count as f64))))
}

/// The thesis's rule: 300 points a movement, plus the extra for the hardest one.
pub fn formula_rating(id: &str) -> Result<f64> {
    let movements = movements(id)?;
    let extra = movements.iter().map(|movement| movement.extra_points).fold(0.0, f64::max);
    Ok(POINTS_PER_MOVEMENT * movements.len() as f64 + extra)
}

fn movements(id: &str) -> Result<Vec<&'static Movement>> {
    let named = |name: &str| MOVEMENTS.iter().find(|movement| movement.name == name);
    id.split(';')
        .map(named)
        .collect::<Option<_>>()
        .with_context(|| format!("{id:?} is no sequence"))
}
