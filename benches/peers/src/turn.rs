//! One `next` and one `record` of the default coach.
//!
//! No peer does this job, so the yardsticks are one skillratings Glicko match, and our own turn on
//! a small bank.

#[path = "../../common/school.rs"]
mod school;

use anyhow::Result;

use crate::harness::{Case, Contender, Contest, timed};
use crate::ratings::skillratings_glicko;
use school::School;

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
    ]
}

fn turns(mut school: School) -> Contender {
    Contender::new(TURNS, move || timed(|| Ok((0..TURNS).try_for_each(|_| school.turn())?)))
}
