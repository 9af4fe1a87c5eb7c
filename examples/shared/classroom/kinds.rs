//! Twelve ways for a game to be wrong about its players and items, and nine awkward banks.

use anyhow::Result;
use playfit::selector::simulation::{Classroom, SimulatedLearner};
use playfit::{Bank, Item, SeededRng};

use crate::bank;

/// A class, the bank that it plays and the success rate wanted.
pub struct Kind {
    pub name: &'static str,
    pub classroom: Classroom,
    pub bank: Bank,
    pub target: f64,
}

pub fn sums() -> Result<Bank> {
    bank::shipped("bank_math.csv", include_str!("../../data/bank_math.csv"))
}

/// Classes that play the thesis's banks.
pub fn classrooms() -> Result<Vec<Kind>> {
    let sums = sums()?;
    let moves = bank::shipped("bank_imitation.csv", include_str!("../../data/bank_imitation.csv"))?;
    let class = || Classroom::new(22)?.with_declared_ratings(&[1500.0]);
    let longer = || class()?.with_sittings(&[25, 25, 25]);
    let bot = SimulatedLearner::default;
    let kind = |name, classroom, target| Kind { name, classroom, bank: sums.clone(), target };
    Ok(vec![
        kind("thesis maths", Classroom::thesis_maths(), 0.7),
        Kind { bank: moves, ..kind("thesis imitation", Classroom::thesis_imitation(), 0.7) },
        kind("overrated by 600", class()?.with_offset(-600.0)?, 0.7),
        kind(
            "no starting ratings",
            Classroom::new(22)?.with_offset(300.0)?.with_spread(350.0)?,
            0.7,
        ),
        kind("steady growth", longer()?.with_behaviour(bot().with_growth(4.0)?), 0.7),
        kind("growth in leaps", longer()?.with_behaviour(bot().with_leaps(0.02, 200.0)?), 0.7),
        kind(
            "guess and slip",
            class()?.with_behaviour(bot().with_guessing(0.2)?.with_slips(0.08)?),
            0.7,
        ),
        kind("flat bank", class()?.with_steepness(0.5)?, 0.7),
        kind("noisy bank", class()?.with_level_error(150.0)?.with_item_error(200.0)?, 0.7),
        kind("large class", Classroom::new(100)?.with_offset(-200.0)?, 0.7),
        kind("target 55%", class()?.with_offset(300.0)?, 0.55),
        kind("target 85%", class()?.with_offset(300.0)?, 0.85),
    ])
}

/// `count` items, evenly over the levels from 1 to `levels`.
fn levelled(count: i32, levels: i32) -> impl Iterator<Item = Item> {
    (0..count).map(move |n| Item::new(format!("item {n}")).with_level(1 + n * levels / count))
}

/// Ordinary classes that play the kinds of bank that apps have.
pub fn awkward_banks() -> Result<Vec<Kind>> {
    let world = |name, items: Vec<Item>, classroom| -> Result<Kind> {
        Ok(Kind { name, classroom, bank: Bank::new(items)?, target: 0.7 })
    };
    let class = |learners: usize, sittings: usize, answers: usize| {
        Classroom::new(learners)?.with_sittings(&vec![answers; sittings])
    };
    let rated = |n: i32, rating: i32| Item::new(format!("item {n}")).with_rating(rating.into());
    let twenty = (0..20).map(|n| rated(n, 550 + 100 * n).with_deviation(30.0));
    let well_rated = class(22, 1, 20)?.with_level_error(0.0)?.with_item_error(30.0)?;
    let words = (0..200).map(|n| Item::new(format!("word {n}")));
    let beginner = class(1, 20, 20)?.with_offset(-1200.0)?.with_recall(0.99)?;
    let two_heaps = (0..100).map(|n| rated(n, if n < 50 { 700 } else { 2300 }));
    let mistyped = levelled(300, 10).chain([Item::new("mistyped").with_level(999)]);
    let mut rng = SeededRng::new(1);
    let tagged = levelled(1000, 10).map(|item| {
        let first = rng.index(100);
        item.with_domains([first, (first + 1 + rng.index(99)) % 100].map(|n| n.to_string()))
    });
    Ok(vec![
        world("20 items", twenty.collect(), well_rated)?,
        world("15 kinds of question", levelled(15, 15).collect(), class(10, 5, 20)?)?,
        world("endless sitting", levelled(300, 10).collect(), class(4, 1, 300)?)?,
        world("deck of words", words.collect(), beginner)?,
        world("too easy or too hard", two_heaps.collect(), class(22, 2, 20)?)?,
        world("3,000 items", levelled(3000, 10).collect(), class(2, 10, 20)?)?,
        world(
            "levels reversed",
            levelled(300, 10).collect(),
            class(22, 3, 20)?.with_steepness(-1.0)?,
        )?,
        world("a mistyped level", mistyped.collect(), class(22, 1, 20)?)?,
        world("2 of 100 domains", tagged.collect(), class(22, 2, 20)?)?,
    ])
}
