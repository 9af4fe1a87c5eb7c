//! The arena and margins, on simulated players. Lower seeds than these were used for tuning.

use anyhow::Result;
use playfit::{Knob, Player, SeededRng};
use shared::arena::game::{Bot, HEALTH, KINDS, Margin, NO_MARGIN};
use shared::arena::trial::{Figures, Trial, lockstep, new_arena, solo, values};

const SEEDS: std::ops::Range<u64> = 500..505;

fn over_seeds(measure: impl Fn(u64) -> Result<Figures>) -> Result<Figures> {
    let (mut mean, share) = (Figures::default(), 1.0 / SEEDS.count() as f64);
    for seed in SEEDS {
        let figures = measure(seed)?;
        mean.first_round += share * figures.first_round;
        mean.overall += share * figures.overall;
        mean.gap += share * figures.gap;
    }
    Ok(mean)
}

#[test]
#[ignore = "a measurement"]
fn the_arena_beats_a_lockstep_knob() -> Result<()> {
    let mut ratios = [0.0; 2];
    for kind in KINDS {
        let trial = |margin, seed| Trial { kind, target: 0.7, players: 300, margin, seed };
        let knob = over_seeds(|seed| trial(NO_MARGIN, seed).under_knobs())?;
        print!("| {} | {:.0}; {:.1}; {:.1} ", kind.name, knob.first_round, knob.overall, knob.gap);
        for (margin, ratio) in [NO_MARGIN, HEALTH].into_iter().zip(&mut ratios) {
            let arena = over_seeds(|seed| Ok(trial(margin, seed).under_arena()?.0))?;
            let Figures { first_round, overall, gap } = arena;
            print!("| {first_round:.0}; {overall:.1}; {gap:.1} ({:.2}) ", gap / knob.gap);
            assert!((first_round - 70.0).abs() <= 6.0 && (overall - 70.0).abs() <= 3.0);
            *ratio += gap / knob.gap / KINDS.len() as f64;
        }
        println!("|");
    }
    println!("mean ratio to the knob's gap, without and with margins: {ratios:.2?}");
    assert!(ratios[0] <= 0.88 && ratios[1] <= 0.78);
    Ok(())
}

#[test]
#[ignore = "a measurement"]
fn margins_help_as_far_as_they_are_true() -> Result<()> {
    let margins: [(&str, Margin); 6] = [
        ("none", NO_MARGIN),
        ("health", HEALTH),
        ("one to three stars", |clearness, _| Some(clearness.ceil().min(3.0))),
        ("noisy", |clearness, rng| Some(clearness + 1.5 * rng.normal())),
        ("pure noise", |_, rng| Some(rng.uniform())),
        ("upside down", |clearness, _| Some(-clearness)),
    ];
    let mut gaps = Vec::new();
    for (name, margin) in margins {
        let trial = |seed| Trial { kind: KINDS[0], target: 0.7, players: 300, margin, seed };
        let arena = over_seeds(|seed| Ok(trial(seed).under_arena()?.0))?;
        let knob = over_seeds(|seed| trial(seed).under_knobs())?;
        println!(
            "| {name} | {:.1}; {:.1} | {:.1}; {:.1} |",
            arena.overall, arena.gap, knob.overall, knob.gap
        );
        assert!((arena.overall - 70.0).abs() <= 3.0 && (knob.overall - 70.0).abs() <= 3.0);
        gaps.push([arena.gap, knob.gap]);
    }
    assert!(gaps.iter().all(|gap| gap[0] <= 1.05 * gaps[0][0]));
    Ok(())
}

#[test]
#[ignore = "a measurement"]
fn margins_help_a_knob_to_follow_a_changing_player() -> Result<()> {
    for kind in [KINDS[0], KINDS[6], KINDS[7]] {
        let mut figures = [[0.0; 2]; 2];
        for (margin, [rate, gap]) in [NO_MARGIN, HEALTH].into_iter().zip(&mut figures) {
            let rng = &mut SeededRng::new(SEEDS.start);
            for _ in 0..500 {
                let (mut knob, mut bot) = (Knob::linear(0.0, 1.0)?, Bot::new(kind, rng));
                for _ in 0..200 {
                    let chance = lockstep(&mut knob, &mut bot, margin, rng)?;
                    (*rate, *gap) = (*rate + chance / 1000.0, *gap + (chance - 0.7).abs() / 1000.0);
                }
            }
        }
        println!(
            "{}: a knob's rate and gap over 200 rounds, without and with margins {figures:.1?}",
            kind.name
        );
        assert!((figures[1][0] - 70.0).abs() < 1.0 && figures[1][1] < 1.02 * figures[0][1]);
    }
    Ok(())
}

#[test]
#[ignore = "a measurement"]
fn a_strong_partner_does_not_spoil_the_next_solo_round() -> Result<()> {
    type Together = fn([f64; 2]) -> f64;
    let ways: [(&str, Together); 3] = [
        ("the mean", |[a, b]| 0.5 * (a + b)),
        ("the better player", |[a, b]| a.max(b)),
        ("the better player, and help", |[a, b]| a.max(b) + 1.5),
    ];
    // With none alone, the weaker player is a newcomer to the party.
    for ((name, together), alone) in ways.into_iter().flat_map(|way| [(way, 20), (way, 0)]) {
        let (mut arena, rng) = (new_arena(0.7)?, &mut SeededRng::new(SEEDS.start));
        // The party's chance, the weak player's next one, and theirs under a knob that they shared.
        let mut figures = [0.0; 3];
        for pair in 0..300 {
            let mut bots = [0.45, 0.8].map(|skill| {
                let mut bot = Bot::new(KINDS[0], rng);
                bot.skill = skill + 0.05 * rng.normal();
                bot
            });
            let (mut players, mut knob) = ([Player::new(), Player::new()], Knob::linear(0.0, 1.0)?);
            for _ in 0..20 {
                solo(&mut arena, &mut players[1], &mut bots[1], NO_MARGIN, rng)?;
            }
            for _ in 0..alone {
                solo(&mut arena, &mut players[0], &mut bots[0], NO_MARGIN, rng)?;
                lockstep(&mut knob, &mut bots[0], NO_MARGIN, rng)?;
            }
            // Others keep the arena's idea of a typical player true.
            let (mut other, mut bot) = (Player::new(), Bot::new(KINDS[0], rng));
            for _ in 0..20 {
                solo(&mut arena, &mut other, &mut bot, NO_MARGIN, rng)?;
            }
            let share = if pair < 50 { 0.0 } else { 100.0 / 250.0 };
            for _ in 0..15 {
                let round = arena.next(&players)?;
                let lead = together(bots.each_ref().map(|bot| bot.lead(values(&round))));
                arena.record(&mut players, round.values(), bots[0].play(lead, rng) > 0.0)?;
                figures[0] += share * bots[0].chance(lead) / 15.0;
                let lead = together(bots.each_ref().map(|bot| bot.lead([knob.setting(); 3])));
                knob.record(knob.setting(), bots[0].play(lead, rng) > 0.0)?;
            }
            figures[1] += share * solo(&mut arena, &mut players[0], &mut bots[0], NO_MARGIN, rng)?;
            figures[2] += share * lockstep(&mut knob, &mut bots[0], NO_MARGIN, rng)?;
        }
        println!(
            "| {name} | {alone} | {:.0} | {:.0} | {:.0} |",
            figures[0], figures[1], figures[2]
        );
        let (party_miss, solo_miss) = ((figures[0] - 70.0).abs(), (figures[1] - 70.0).abs());
        assert!(if alone == 0 {
            party_miss <= 7.0
        } else {
            party_miss <= 5.0 && solo_miss <= 10.0
        });
    }
    Ok(())
}

#[test]
#[ignore = "a measurement"]
fn ten_players_are_held_for_three_thousand_rounds_each() -> Result<()> {
    for (kind, target) in KINDS.into_iter().zip([0.7, 0.5, 0.85].into_iter().cycle()) {
        let (mut arena, rng) = (new_arena(target)?, &mut SeededRng::new(SEEDS.start));
        let mut players = [(); 10].map(|()| (Player::new(), Bot::new(kind, rng)));
        let mut knobs = players.clone().map(|(_, bot)| (Knob::linear(0.0, 1.0), bot));
        let [mut rate, mut gap, mut knob_gap] = [0.0; 3];
        for _ in 0..3000 {
            for ((player, bot), (knob, twin)) in players.iter_mut().zip(&mut knobs) {
                let chance = solo(&mut arena, player, bot, HEALTH, rng)?;
                let knob = knob.as_mut().map_err(|error| error.clone())?;
                knob.set_target(target)?;
                knob_gap += (lockstep(knob, twin, NO_MARGIN, rng)? - target).abs() / 300.0;
                (rate, gap) = (rate + chance / 300.0, gap + (chance - target).abs() / 300.0);
            }
        }
        println!(
            "{}: {rate:.1} for {target}, with a gap of {gap:.1}; a knob's is {knob_gap:.1}",
            kind.name
        );
        assert!((rate - 100.0 * target).abs() <= 1.5 && gap < knob_gap);
    }
    Ok(())
}
