//! Two servers with simulated pupils, which share what they learn as JSON.

use std::collections::BTreeSet;

use playfit::selector::{Calibration, Error, Evidence, Observation};
use playfit::{Bank, Coach, Learner, SeededRng, Timestamp};

use crate::Outcome;

const NOW: Timestamp = Timestamp::from_secs(1_700_000_000);

fn server() -> Outcome<Coach> {
    Ok(Coach::new(Bank::from_ratings((0..100).map(|n| (format!("sum {n}"), difficulty(n))))?))
}

fn difficulty(index: usize) -> f64 {
    500.0 + 20.0 * index as f64
}

/// A sitting for a new pupil of this true skill, which only reads the coach.
fn sitting(coach: &Coach, cohort: &str, skill: f64, seed: u64) -> Outcome<(Learner, String)> {
    let (mut pupil, mut rng) = (coach.new_learner_in(cohort, None)?, SeededRng::new(seed));
    let mut outbox: Vec<Evidence> = Vec::new();
    for _question in 0..25 {
        let turn = coach.next(&mut pupil, NOW, &mut rng)?;
        let chance = 1.0 / (1.0 + 10f64.powf((difficulty(turn.index()) - skill) / 400.0));
        let is_right = rng.uniform() < chance;
        let Observation { feedback, evidence, .. } =
            coach.observe(&mut pupil, turn, is_right, NOW, &mut rng)?;
        assert!((feedback.skill().rating() - coach.skill(&pupil, NOW).rating()).abs() < 1.0);
        outbox.extend(evidence);
    }
    Ok((pupil, serde_json::to_string(&outbox)?))
}

#[test]
fn one_server_absorbs_and_the_other_adopts() -> Outcome {
    let (mut main, mut other) = (server()?, server()?);
    for seed in 0..20 {
        let (cohort, skill) = if seed % 2 == 0 { ("year 3", 1100.0) } else { ("year 6", 1900.0) };
        let (pupil, message) = sitting(&other, cohort, skill, seed)?;
        let evidence: Vec<Evidence> = serde_json::from_str(&message)?;
        let ids: BTreeSet<u128> = evidence.iter().map(Evidence::id).collect();
        assert_eq!(main.absorb(evidence.iter().rev())?, ids.len());
        assert_eq!(main.absorb(&evidence)?, 0, "a message that is sent twice counts once");

        let message = serde_json::to_string(main.calibration())?;
        other.adopt(&serde_json::from_str::<Calibration>(&message)?)?;
        let moved: Learner = serde_json::from_str(&serde_json::to_string(&pupil)?)?;
        assert_eq!(main.skill(&moved, NOW), other.skill(&pupil, NOW));
    }
    assert!(other.items().map(|item| item.answers()).sum::<u32>() > 250);
    assert!(main.items().zip(other.items()).all(|(a, b)| a.difficulty() == b.difficulty()));

    let start = |cohort| other.new_learner_in(cohort, None).map(|it| other.skill(&it, NOW));
    let gap = start("year 6")?.rating() - start("year 3")?.rating();
    assert!((400.0..1200.0).contains(&gap), "the cohorts are truly 800 apart, not {gap}");
    Ok(())
}

#[test]
fn a_restarted_server_remembers_what_it_has_absorbed() -> Outcome {
    let (mut main, mut rng) = (server()?, SeededRng::new(1));
    let mut pupil = main.new_learner();
    let observed = main.observe_item(&mut pupil, "sum 50", true, NOW, &mut rng)?;
    assert_eq!(main.item("sum 50")?.answers(), 0);
    assert_eq!(main.absorb(&observed.evidence)?, 1);

    let mut restarted: Coach = serde_json::from_str(&serde_json::to_string(&main)?)?;
    assert_eq!(restarted.absorb(&observed.evidence)?, 0);
    assert_eq!(restarted.item("sum 50")?.answers(), 1);

    let mut spelling = Coach::new(Bank::from_ids(["rhythm"])?);
    let refusal = spelling.absorb(&observed.evidence);
    assert!(matches!(refusal, Err(Error::ForeignEvidence { position: 0, .. })));
    assert_eq!(spelling.adopt(main.calibration()), Err(Error::ForeignCalibration));
    Ok(())
}
