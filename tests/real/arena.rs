//! Holding a target on real answers. docs/results/arena.md says where to get the file.

use std::collections::BTreeMap;

use anyhow::Result;
use playfit::{Arena, Knob, Player, SeededRng, Setting};
use support::Table;

/// In milliseconds, from easiest to hardest.
pub const DELAYS: [f64; 5] = [133.3, 66.7, 33.3, 16.7, 8.3];
const ROUNDS: usize = 100;
const SEEDS: std::ops::Range<u64> = 500..520;

/// One person's answers at each level.
pub type Answers = [Vec<bool>; 5];

pub fn people() -> Result<Vec<Answers>> {
    let file = support::data_dir().join("trials_masking.csv");
    let names = ["player", "setting", "correct"];
    let mut table = Table::open(file, &names, &Default::default())?;
    let [player, setting, correct] = table.columns(names)?;
    let mut people = BTreeMap::<String, Answers>::new();
    while let Some(row) = table.next_row()? {
        let delay = row.number(setting)?;
        let level =
            DELAYS.iter().position(|&other| other == delay).expect("one of the five delays");
        people.entry(row.text(player)?.into()).or_default()[level].push(row.flag(correct)?);
    }
    Ok(people.into_values().collect())
}

#[test]
#[ignore = "needs trials_masking.csv"]
fn real_answers_are_held_at_each_target() -> Result<()> {
    let (people, mut misses) = (people()?, Vec::new());
    for target in [0.7, 0.8, 0.9] {
        let (mut rates, share) = ([0.0; 4], 100.0 / (SEEDS.count() * people.len() * ROUNDS) as f64);
        for seed in SEEDS {
            let (mut arena, mut rng) =
                (Arena::new([Setting::whole("level", 0, 4)?])?, SeededRng::new(seed));
            arena.set_target(target)?;
            let mut smooth = Arena::new([Setting::linear("level", 0.0, 4.0)?])?;
            smooth.set_target(target)?;
            for answers in &people {
                let mut answer = |method: usize, level: f64| {
                    let answers = &answers[level as usize];
                    let is_right = answers[rng.index(answers.len())];
                    rates[method] += share * f64::from(is_right);
                    is_right
                };
                let mut knob = Knob::linear(0.0, 4.0)?.with_levels(5)?.with_target(target)?;
                let (mut player, mut twin, mut stair) = (Player::new(), Player::new(), 0.25_f64);
                for number in 0..ROUNDS {
                    let round = arena.next([&player])?;
                    let is_right = answer(0, round.value("level").unwrap_or_default());
                    arena.record([&mut player], round.values(), is_right)?;

                    let level = smooth.next([&twin])?.value("level").unwrap_or_default().round();
                    smooth.record([&mut twin], [("level", level)], answer(1, level))?;

                    knob.record(knob.setting(), answer(2, knob.setting()))?;

                    let step = (0.4 / (1.0 + 0.1 * number as f64)).max(0.1);
                    let is_right = answer(3, (4.0 * stair).round());
                    stair = (stair + step * (f64::from(is_right) - target)).clamp(0.0, 1.0);
                }
            }
        }
        println!("target {target}: arena, one that the game rounds, knob, staircase {rates:.1?}");
        misses.extend(rates[..2].iter().map(|rate| (rate - 100.0 * target).abs()));
    }
    assert!(misses.iter().all(|&miss| miss <= 2.0));
    Ok(())
}
