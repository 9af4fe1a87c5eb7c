//! Any calls on a coach, a knob, an arena, a rival or a director.

pub(crate) mod arena;
pub(crate) mod coach;
mod sitting;

use playfit::selector::{Bands, FixedChance};

use crate::input::Input;
use crate::ratings::{elo, glicko, glicko2};
use crate::subject::{Refused, exercise};

/// Makes calls on the type that `bytes` choose.
pub fn fuzz(bytes: &[u8]) {
    // A refused constructor leaves nothing to call.
    let _ = start(&mut Input(bytes));
}

fn start(input: &mut Input<'_>) -> Result<(), Refused> {
    match input.below(11) {
        0..=2 => coach::start(coach::layered(input), coach::steering(input), *input),
        3 => coach::start(elo(input), FixedChance::new(input.number())?, *input),
        4 => coach::start(glicko(input), Bands::thesis(), *input),
        5 => coach::start(glicko2(input), coach::steering(input), *input),
        6 => exercise(sitting::knob::<f64>(input)?, *input),
        7 => exercise(sitting::knob::<f32>(input)?, *input),
        8 => exercise(sitting::rival(input)?, *input),
        9 => exercise(arena::party(input)?, *input),
        _ => exercise(sitting::director(input)?, *input),
    }
    Ok(())
}
