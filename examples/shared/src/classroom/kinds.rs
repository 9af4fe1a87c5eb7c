//! Twelve ways for a game to be wrong about its players and items.

use anyhow::Result;
use playfit::Bank;
use playfit::selector::simulation::{Classroom, SimulatedLearner};

use crate::bank;

/// A class, the bank that it plays and the success rate wanted.
pub struct Kind {
    pub name: &'static str,
    pub classroom: Classroom,
    pub bank: Bank,
    pub target: f64,
}

pub fn sums() -> Result<Bank> {
    bank::shipped("bank_math.csv", include_str!("../../../data/bank_math.csv"))
}

pub fn all() -> Result<Vec<Kind>> {
    let sums = sums()?;
    let moves =
        bank::shipped("bank_imitation.csv", include_str!("../../../data/bank_imitation.csv"))?;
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
