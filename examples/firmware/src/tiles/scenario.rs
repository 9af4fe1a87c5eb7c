use core::time::Duration;

use playfit::SeededRng;
use playfit::neuroevo::Surface;
use playfit::tiles::{Board, Error, Fixed, TileGame, TileRules};

use super::rig::{Rig, STUCK_TILE};
use super::{Fanfare, model};
use crate::{Check, Fault};

const SEED: u64 = 2006;
const LENGTH_MILLIS: u32 = 420_000;
/// The game has found the player by the last so many bugs.
const SETTLED_BUGS: u32 = 100;

static BOARD: Board<Fixed<36>> = Board::paper();

type Game = TileGame<'static, Fixed<36>, f32>;

/// How a scripted game went.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    /// Of every bug's tile and time, and of the last speed, entropy and rating.
    pub digest: u64,
    /// Hits among the last 100 bugs.
    pub settled_hits: u32,
    pub rating: i32,
    pub fanfares: u32,
    pub checks: [Check; 10],
}

/// Plays for seven minutes on worn hardware, and checks the game against what the player saw.
/// The summary is lent, since one that is returned would take up stack during play.
pub fn play_scripted_game(report: &mut dyn FnMut(&Summary)) -> Result<(), Fault> {
    // Borrowed where it lies: moving it out of the `Result` would put a second copy on the stack.
    play(new_game().as_mut().map_err(|_| Fault::Refused)?, report)
}

/// The board and the model's numbers stay in flash.
#[inline(never)]
fn new_game() -> Result<Game, Error> {
    let mut rules = TileRules::default().with_length(Duration::from_millis(LENGTH_MILLIS.into()));
    // With a damaged model, the game still holds its hit rate.
    if let Ok(fun) = Surface::new(&model::SURFACE) {
        rules = rules.with_fun(fun)?;
    }
    Game::new(&BOARD, &rules)
}

#[inline(never)]
fn play(game: &mut Game, report: &mut dyn FnMut(&Summary)) -> Result<(), Fault> {
    let (rig, mut rng, mut pin_failures) = (Rig::default(), SeededRng::new(SEED), 0);
    let mut floor = rig.floor(Fanfare::new()?);
    while let Err(error) = game.run(&mut floor, &mut rng) {
        match error {
            Error::Floor(_) if pin_failures < 3 => pin_failures += 1,
            _ => return Err(Fault::Hardware),
        }
    }
    summarise(game, &rig, floor.fanfare.rating(), pin_failures, report)
}

#[inline(never)]
fn summarise(
    game: &Game,
    rig: &Rig,
    rating: f32,
    pin_failures: u32,
    report: &mut dyn FnMut(&Summary),
) -> Result<(), Fault> {
    let (status, mut seen) = (game.status(), rig.seen.get());
    for number in [status.speed(), status.entropy(), rating.into()] {
        seen.digest.add(number);
    }
    let settled_hits = (seen.latest_hits << (u128::BITS - SETTLED_BUGS)).count_ones();
    let entropy = status.entropy() as f32;
    let (settings, traits, fun) = model::SURFACE_PROBE;
    let fun_here = Surface::new(&model::SURFACE)?.fun(&settings, &traits)?;
    let avoids_stuck_tile = seen.last_bug_on_stuck_tile < LENGTH_MILLIS / 2;
    // The switch that jams makes one.
    let presses = game.features().interactions() - 1;
    let checks = [
        ("each step was one press, though the switches bounce", presses == u64::from(seen.steps)),
        (
            "the stuck switch was found and avoided",
            game.stuck_tiles().eq([STUCK_TILE]) && avoids_stuck_tile,
        ),
        ("the pin's failure was reported, and the game went on", pin_failures == 1),
        ("the game ended on time, though the clock wrapped", rig.millis.get() == LENGTH_MILLIS),
        ("the player hit 60 to 80%", (60..=80).contains(&settled_hits)),
        (
            "the lights had the entropy asked for",
            game.walk().entropy().is_some_and(|had| (had - entropy).abs() <= 0.03),
        ),
        // The surveyed children who are this quick like an entropy of about 0.63.
        ("the tuner moved the entropy to its peak", (0.53..0.73).contains(&entropy)),
        ("the model agrees with the desktop", (fun_here - fun).abs() < 1e-4),
        // Bugs that last 1.4 s are rated 1214, and hitting 60 to 85% of them is worth this.
        ("the rating fits the script", (1284.0..1515.0).contains(&rating)),
        ("streaks were praised", seen.fanfares > 0),
    ];
    let (digest, fanfares) = (seen.digest.get(), seen.fanfares);
    report(&Summary { digest, settled_hits, rating: rating as i32, fanfares, checks });
    Ok(())
}
