use core::time::Duration;

use playfit::SeededRng;
use playfit::neuroevo::FunModel;
use playfit::tiles::{Board, Error, Fixed, TileGame, TileRules};

use super::rig::{Rig, STUCK_TILE};
use super::{Fanfare, fun, model};
use crate::{Check, Fault};

const SEED: u64 = 2006;
const LENGTH_MILLIS: u32 = 420_000;
/// The game has found the player by the last so many bugs.
const SETTLED_BUGS: u32 = 100;

type Game<Fun> = TileGame<'static, Fixed<36>, f32, Fun>;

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
    // These are borrowed where they lie: moving one out of its `Result` would put a second copy on the stack.
    let Ok(fun) = &fun::load() else { return Err(Fault::Refused) };
    let Ok(game) = &mut new_game(fun) else { return Err(Fault::Refused) };
    play(game, fun, report)
}

#[inline(never)]
fn new_game<Fun: FunModel<f32>>(fun: &Fun) -> Result<Game<&Fun>, Error> {
    let rules = TileRules::default().with_length(Duration::from_millis(LENGTH_MILLIS.into()));
    Game::new(&board(), &rules.with_fun(fun)?)
}

/// The game copies the board, and a `static` one would stay in an AVR's RAM for good.
#[inline(never)]
fn board() -> Board<Fixed<36>> {
    Board::paper()
}

#[inline(never)]
fn play<Fun: FunModel<f32>>(
    game: &mut Game<&Fun>,
    fun: &Fun,
    report: &mut dyn FnMut(&Summary),
) -> Result<(), Fault> {
    let (rig, mut rng, mut pin_failures) = (Rig::default(), SeededRng::new(SEED), 0);
    let mut floor = rig.floor(Fanfare::new()?);
    while let Err(error) = game.run(&mut floor, &mut rng) {
        match error {
            Error::Floor(_) if pin_failures < 3 => pin_failures += 1,
            _ => return Err(Fault::Hardware),
        }
    }
    summarise(game, fun, &rig, floor.fanfare.rating(), pin_failures, report)
}

#[inline(never)]
fn summarise<Fun: FunModel<f32>>(
    game: &Game<&Fun>,
    fun: &Fun,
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
    let (settings, traits, fun_on_desktop) = model::SURFACE_PROBE;
    let fun_here = fun.fun(&settings, &traits);
    let avoids_stuck_tile = seen.last_bug_on_stuck_tile < LENGTH_MILLIS / 2;
    // The switch that jams makes one.
    let presses = game.features().interactions() - 1;
    let checks = [
        Check::that(
            "each step was one press, though the switches bounce",
            presses == u64::from(seen.steps),
        ),
        Check::that(
            "the stuck switch was found and avoided",
            game.stuck_tiles().eq([STUCK_TILE]) && avoids_stuck_tile,
        ),
        Check::that("the pin's failure was reported, and the game went on", pin_failures == 1),
        Check::that(
            "the game ended on time, though the clock wrapped",
            rig.millis.get() == LENGTH_MILLIS,
        ),
        Check::that("the player hit 60 to 80%", (60..=80).contains(&settled_hits)),
        Check::that(
            "the lights had the entropy asked for",
            game.walk().entropy().is_some_and(|had| (had - entropy).abs() <= 0.03),
        ),
        // The surveyed children who are this quick like an entropy of about 0.63.
        Check::that("the tuner moved the entropy to its peak", (0.53..0.73).contains(&entropy)),
        Check::that("the model agrees with the desktop", (fun_here - fun_on_desktop).abs() < 1e-4),
        // Bugs that last 1.4 s are rated 1214, and hitting 60 to 85% of them is worth this.
        Check::that("the rating fits the script", (1284.0..1515.0).contains(&rating)),
        Check::that("streaks were praised", seen.fanfares > 0),
    ];
    let (digest, fanfares) = (seen.digest.get(), seen.fanfares);
    report(&Summary { digest, settled_hits, rating: rating as i32, fanfares, checks });
    Ok(())
}
