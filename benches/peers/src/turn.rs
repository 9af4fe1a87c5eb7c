//! One `next` and one `record` of the default coach.
//!
//! No peer does this job, so the yardsticks are one skillratings Glicko match, and our own turn on
//! a small bank.

use std::hint::black_box;
use std::thread;

use anyhow::Result;
use workload::{Arcade, School};

use crate::harness::{Case, Contender, Contest, timed};
use crate::ratings::skillratings_glicko;

const TURNS: usize = 300_000;

pub fn cases() -> Vec<Case> {
    let case = |name, baseline, prepare| Case { name, unit: "turn", baseline, prepare };
    vec![
        case("turn", "one skillratings Glicko match", || {
            Ok(Contest { ours: turns(School::new(310)?), baseline: skillratings_glicko() })
        }),
        case("turn-1m", "our turn on 310 items", || {
            Ok(Contest { ours: turns(School::new(1_000_000)?), baseline: turns(School::new(310)?) })
        }),
        case("turn-domain", "our turn on 310 items", || {
            Ok(Contest {
                ours: turns(School::in_domains(1000)?),
                baseline: turns(School::new(310)?),
            })
        }),
        case("turn-tags", "our turn with one domain an item", || {
            Ok(Contest {
                ours: turns(School::with_tags(3)?),
                baseline: turns(School::with_tags(1)?),
            })
        }),
        case("turn-candidates", "our turn on 310 items", || {
            Ok(Contest { ours: choosing()?, baseline: turns(School::new(310)?) })
        }),
        case("turn-threads", "ours on one thread", || {
            Ok(Contest { ours: shared_turns(2)?, baseline: shared_turns(1)? })
        }),
        case("absorb", "our turn on 310 items", || {
            Ok(Contest { ours: absorbing()?, baseline: turns(School::new(310)?) })
        }),
    ]
}

fn turns(mut school: School) -> Contender {
    Contender::new(TURNS, move || timed(|| Ok((0..TURNS).try_for_each(|_| school.turn())?)))
}

fn choosing() -> Result<Contender> {
    let (mut arcade, turns) = (Arcade::new()?, TURNS / 10);
    Ok(Contender::new(turns, move || timed(|| Ok((0..turns).try_for_each(|_| arcade.turn())?))))
}

/// Each thread has its own learners, and all read one coach.
fn shared_turns(threads: usize) -> Result<Contender> {
    let School { coach, class } = School::new(310)?;
    let play = move || {
        let play_alone = || {
            let mut class = class.clone();
            (0..TURNS).try_for_each(|_| class.shared_turn(&coach).map(|it| _ = black_box(it)))
        };
        thread::scope(|scope| {
            let running: Vec<_> = (0..threads).map(|_| scope.spawn(play_alone)).collect();
            running.into_iter().try_for_each(|thread| Ok(thread.join().expect("no panic")?))
        })
    };
    Ok(Contender::new(threads * TURNS, move || timed(&play)))
}

fn absorbing() -> Result<Contender> {
    let School { coach, mut class } = School::new(310)?;
    let pieces = (0..TURNS).filter_map(|_| class.shared_turn(&coach).transpose());
    let evidence = pieces.collect::<Result<Vec<_>, _>>()?;
    Ok(Contender::new(evidence.len(), move || {
        let mut coach = coach.clone();
        timed(|| Ok(coach.absorb(&evidence)?))
    }))
}
