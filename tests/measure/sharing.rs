//! Whether coaches that share evidence do as well as one coach, on simulated players. None of these
//! seeds was used for tuning.
//!
//! `cargo test --release --test measure sharing:: -- --ignored --show-output`

use anyhow::Result;
use playfit::selector::{Evidence, Layered, Steering};
use playfit::{Coach, Learner, SeededRng};
use serde_json::{Value, json};
use shared::classroom::school::{Habits, Items, Pupil, School, bank, mean};

const PUPILS: usize = 200;
const DAYS: usize = 20;
const SEEDS: std::ops::Range<u64> = 9000..9010;

/// The school's own coach is the one that absorbs everything.
struct Network {
    school: School<Layered, Steering>,
    pupils: Vec<Pupil<Learner>>,
    ids: SeededRng,
}

impl Network {
    fn new(seed: u64) -> Result<Self> {
        let mut school =
            School::new(Coach::new(bank()?), Items { error: 200.0, steepness: 1.0 }, seed);
        let pupils = (0..PUPILS).map(|_| school.enrol((1500.0, 300.0), Habits::LIVELY, None));
        Ok(Self {
            pupils: pupils.collect::<Result<_>>()?,
            school,
            ids: SeededRng::new(seed + 1000),
        })
    }

    /// Plays on `coach`, which also learns if it is a device. Gives each item's gap, and the evidence.
    fn sit(
        &mut self,
        pupil: usize,
        answers: u32,
        coach: &mut Coach,
        is_device: bool,
    ) -> Result<(Vec<f64>, Vec<Evidence>)> {
        let mut evidence = Vec::new();
        std::mem::swap(&mut self.school.coach, coach);
        let chances = self.school.sit_with(
            &mut self.pupils[pupil],
            answers,
            |coach, learner, turn, is_right, now| {
                let seen = coach.observe(learner, turn, is_right, now, &mut self.ids)?;
                coach.absorb(seen.evidence.iter().filter(|_| is_device))?;
                evidence.extend(seen.evidence);
                Ok(())
            },
        )?;
        std::mem::swap(&mut self.school.coach, coach);
        Ok((chances.iter().map(|chance| 100.0 * (chance - 0.7).abs()).collect(), evidence))
    }

    /// A day on devices, which then sync in random order if `sync`. Gives the item gap.
    fn day_on_devices(&mut self, devices: &mut [Coach], sync: bool) -> Result<f64> {
        let (mut gaps, mut outboxes) = (Vec::new(), Vec::new());
        self.school.wait(1);
        let count = devices.len();
        for (number, device) in devices.iter_mut().enumerate() {
            let mut outbox = Vec::new();
            for pupil in (number..PUPILS).step_by(count) {
                let (misses, evidence) = self.sit(pupil, 20, device, true)?;
                gaps.extend(misses);
                outbox.extend(evidence);
            }
            outboxes.push((device, outbox));
        }
        while sync && !outboxes.is_empty() {
            let (device, outbox) = outboxes.swap_remove(self.ids.index(outboxes.len()));
            self.school.coach.absorb(&outbox)?;
            device.adopt(self.school.coach.calibration())?;
        }
        Ok(mean(gaps))
    }

    /// A day on servers. Each sitting is on any of them; after every 20 the evidence is absorbed,
    /// and each server has an even chance of adopting that calibration.
    fn day_on_servers(&mut self, servers: &mut [Coach]) -> Result<f64> {
        let (mut gaps, mut pending) = (Vec::new(), Vec::new());
        self.school.wait(1);
        for pupil in 0..PUPILS {
            let server = &mut servers[self.ids.index(servers.len())];
            let (misses, evidence) = self.sit(pupil, 20, server, false)?;
            gaps.extend(misses);
            pending.extend(evidence);
            if pupil % 20 == 19 {
                self.school.coach.absorb(&std::mem::take(&mut pending))?;
                for server in servers.iter_mut().filter(|_| self.ids.index(2) == 0) {
                    server.adopt(self.school.coach.calibration())?;
                }
            }
        }
        Ok(mean(gaps))
    }
}

/// The item gap over the first two days, and over the last five.
fn item_gaps(
    coaches: usize,
    day: impl Fn(&mut Network, &mut [Coach]) -> Result<f64>,
) -> Result<[f64; 2]> {
    let (mut first, mut last) = (Vec::new(), Vec::new());
    for seed in SEEDS {
        let (mut network, mut coaches) = (Network::new(seed)?, vec![Coach::new(bank()?); coaches]);
        let gaps =
            (0..DAYS).map(|_| day(&mut network, &mut coaches)).collect::<Result<Vec<_>>>()?;
        first.extend(&gaps[..2]);
        last.extend(&gaps[DAYS - 5..]);
    }
    Ok([mean(first), mean(last)])
}

#[test]
#[ignore = "slow"]
fn servers_and_devices_end_as_near_the_target_as_one_coach() -> Result<()> {
    let one = item_gaps(1, |network, coach| network.day_on_devices(coach, false))?;
    let servers = item_gaps(4, Network::day_on_servers)?;
    let synced = item_gaps(20, |network, devices| network.day_on_devices(devices, true))?;
    let apart = item_gaps(20, |network, devices| network.day_on_devices(devices, false))?;
    println!(
        "item gap at first and at last: one coach {one:.2?}, four servers {servers:.2?}, \
         twenty devices {synced:.2?}, the same with no sync {apart:.2?}"
    );
    assert!(servers[1] <= one[1] + 1.0 && synced[1] <= one[1] + 1.0);
    Ok(())
}

/// Makes a piece say that the strongest of learners failed, and that every setting is to blame.
fn forge(piece: &Evidence, weight: f64) -> Result<Evidence> {
    let mut saved: Value = serde_json::to_value(piece)?;
    let lesson = &mut saved["V3"]["result"]["V3"];
    lesson["outcome"] = json!({"Score": 0.0});
    lesson["learner"] = json!([2000.0, 1e-6]);
    if weight != 0.0 {
        lesson["weights"] = json!(vec![weight; 16]);
        lesson["recall"] = json!(vec![weight.clamp(-20.0, 20.0); 7]);
    }
    Ok(serde_json::from_value(saved)?)
}

/// The item gap on the day after one device sent this many forged pieces, and ten days later.
fn after_forgery(pieces: usize, weight: f64) -> Result<[f64; 2]> {
    let (mut next_day, mut later) = (Vec::new(), Vec::new());
    for seed in SEEDS {
        let (mut network, mut servers) = (Network::new(seed)?, [Coach::new(bank()?)]);
        (0..DAYS).try_for_each(|_| network.day_on_servers(&mut servers).map(drop))?;
        for pupil in 0..pieces / 20 {
            let before = network.pupils[pupil].clone();
            let (_, evidence) = network.sit(pupil, 20, &mut servers[0], false)?;
            let forged = evidence.iter().map(|piece| forge(piece, weight));
            network.school.coach.absorb(&forged.collect::<Result<Vec<_>>>()?)?;
            network.pupils[pupil] = before;
        }
        let gaps =
            (0..10).map(|_| network.day_on_servers(&mut servers)).collect::<Result<Vec<_>>>()?;
        next_day.push(gaps[0]);
        later.push(gaps[9]);
    }
    Ok([mean(next_day), mean(later)])
}

#[test]
#[ignore = "slow"]
fn a_days_allowance_of_forged_evidence_does_bounded_harm() -> Result<()> {
    let clean = after_forgery(0, 0.0)?;
    println!("item gap a day and ten days after no forgery: {clean:.2?}");
    for weight in [0.0, 1.0, -1.0, -3.0, -7.0, 1e4, -1e4] {
        let gaps = after_forgery(500, weight)?;
        println!("after 500 forged pieces with weights of {weight}: {gaps:.2?}");
        assert!(gaps.iter().all(|&gap| gap <= clean[0] + 5.0));
    }
    Ok(())
}
