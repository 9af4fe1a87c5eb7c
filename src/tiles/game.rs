use core::marker::PhantomData;

use playfit_core::rand_core::Rng;
use playfit_core::{Real, Timestamp};
use playfit_entropy_metrics::{self as entropy, Board, Fixed, PlayFeatures, PlayTracker};
use playfit_entropy_metrics::{Press, Size, Walk};
use playfit_preference::{FunModel, Surface};

use super::clock::Clock;
use super::pace::Pace;
use super::switch::Switch;
use super::{Error, Status, TileRules, Verdict};

/// How many more steps a bug takes, at most, to get off stuck tiles. The bound keeps a tick short
/// when most tiles are stuck.
const DETOURS: usize = 8;

/// One game for one player, as a state machine. It reads no clock and never waits.
///
/// Call [`tick`](Self::tick) as often as you like, and light the tile that it names. Pass each
/// press to [`press`](Self::press). Or let [`run`](Self::run) do both.
///
/// ```
/// use core::time::Duration;
/// use playfit::tiles::{Board, Fixed, Press, TileGame, TileRules, Verdict};
/// use playfit::{SeededRng, Timestamp};
///
/// let board = Board::<Fixed<24>>::fixed_grid(8, 3)?;
/// let mut game = TileGame::new(&board, &TileRules::<f32>::default())?;
/// let (mut now, mut rng) = (Timestamp::ZERO, SeededRng::new(1));
///
/// let first = game.tick(now, &mut rng);
/// let tile = first.lit().unwrap();
/// assert_eq!(game.press(Press::new(tile, now + Duration::from_millis(600)))?, Verdict::Hit);
///
/// now += first.until_next_tick();
/// let second = game.tick(now, &mut rng);
/// assert!(second.hits() == 1 && second.speed() > first.speed());
/// # Ok::<(), playfit::tiles::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileGame<'a, S: Size, F = f64, M = Surface<'a, F>> {
    walk: Walk<S, Fixed<100>, F>,
    play: PlayTracker<S>,
    switches: S::Array<Switch>,
    pace: Pace<F, M>,
    round: Option<Beat>,
    hits: u32,
    escapes: u32,
    debounce_millis: u32,
    length_millis: i64,
    /// The lifetime is that of the default `M`'s numbers.
    lifetime: PhantomData<&'a ()>,
}

/// One bug's time, which runs on after a hit so that bugs come at an even beat. Times are
/// milliseconds of play.
#[derive(Clone, Copy, Debug)]
struct Beat {
    clock: Clock,
    start: i64,
    end: i64,
    response_millis: Option<u32>,
    /// A bit for each of the eight bugs before this one, which is set if that was hit.
    recent_hits: u8,
}

impl<'a, S: Size, F: Real, M: FunModel<F> + Clone> TileGame<'a, S, F, M> {
    /// A game that begins at its first [`tick`](Self::tick). With a model of fun, this searches it
    /// for the best start, which takes a few hundred times as long as a tick.
    ///
    /// # Errors
    /// If the rules' radius leaves some tile out of reach, or the board has more than 16,384.
    #[inline(never)]
    pub fn new(board: &Board<S>, rules: &TileRules<'a, F, M>) -> Result<Self, Error> {
        // A part that is made out of line is written straight to its field, with no copy on the
        // stack.
        #[inline(never)]
        fn made<T>(make: impl FnOnce() -> T) -> T {
            make()
        }
        let walk = Walk::plan(board, rules.radius)?;
        Ok(made(|| Self {
            walk: made(walk),
            play: made(|| PlayTracker::new(board.clone())),
            switches: made(|| board.size().filled(Switch::default())),
            pace: made(|| Pace::new(rules)),
            round: None,
            hits: 0,
            escapes: 0,
            debounce_millis: rules.debounce_millis,
            length_millis: rules.length_millis,
            lifetime: PhantomData,
        }))
    }

    /// Moves the game on to `now`. Pass in any presses that are waiting first.
    ///
    /// However late the call, at most one bug gets away. A clock that wraps or is set back does not
    /// disturb the game.
    pub fn tick<R: Rng + ?Sized>(&mut self, now: Timestamp, rng: &mut R) -> Status {
        let round = self.round.get_or_insert(Beat {
            clock: Clock::starting_at(now),
            start: 0,
            end: 0,
            response_millis: None,
            recent_hits: 0,
        });
        let elapsed = round.clock.advance(now);
        let round = *round;
        if round.end <= elapsed.min(self.length_millis) {
            self.end_round(&round, elapsed);
        }
        if elapsed >= self.length_millis {
            self.play.hide_bug();
        } else if round.end <= elapsed {
            self.begin_round(&round, elapsed, rng);
        }
        self.status()
    }

    /// Judges a press, whose time is on the clock of the ticks. It does little work, and so suits an
    /// interrupt. After a hit, the tile should go dark.
    ///
    /// # Errors
    /// If the tile is not on the board. The game goes on unchanged.
    pub fn press(&mut self, press: Press) -> Result<Verdict, Error> {
        Ok(self.judge(press)?)
    }

    /// How the game stood at the last tick, with the presses since.
    pub fn status(&self) -> Status {
        let (elapsed, end) = self.round.map_or((0, 0), |round| (round.clock.elapsed(), round.end));
        let until = |time: i64| time.saturating_sub(elapsed).max(0).unsigned_abs();
        Status {
            lit: self.play.bug(),
            hits: self.hits,
            bugs: self.hits.saturating_add(self.escapes),
            speed: self.pace.speed.as_f64(),
            entropy: self.pace.entropy.as_f64(),
            shortfall: self.pace.shortfall,
            millis_left: until(self.length_millis),
            millis_to_tick: until(end.min(self.length_millis)) as u32,
        }
    }

    /// The paper's description of the player, from the presses so far.
    pub fn features(&self) -> PlayFeatures {
        self.play.features()
    }

    /// The bug's walk, for the entropy that it has really had.
    pub fn walk(&self) -> &Walk<S, Fixed<100>, F> {
        &self.walk
    }

    /// The tiles that seem broken, which the bug avoids until they are pressed afresh: those held down
    /// for three seconds, and those that stayed silent under more bugs than the player's hit rate explains.
    pub fn stuck_tiles(&self) -> impl Iterator<Item = usize> {
        (0..self.switches.as_ref().len()).filter(|&tile| self.is_stuck(tile))
    }

    #[inline(never)]
    pub(super) fn judge(&mut self, press: Press) -> Result<Verdict, entropy::Error> {
        let tile = self.walk.board().check_tile(press.tile())?;
        let Some(round) = &mut self.round else { return Ok(Verdict::NotPlaying) };
        let at = round.clock.elapsed_at(press.time());
        if at.max(round.clock.elapsed()) >= self.length_millis {
            return Ok(Verdict::NotPlaying);
        }
        if !self.switches.as_mut()[tile].report(at, self.debounce_millis) {
            return Ok(Verdict::Repeat);
        }
        // The tracker does not know when a bug ends. A late press gets a time before the game, so
        // that the tracker counts it as a miss.
        let time = Timestamp::from_millis(if at < round.end { at } else { -1 });
        let timed = Press::new(tile, time);
        let timed = press.pressure().map_or(Ok(timed), |pressure| timed.with_pressure(pressure))?;
        if !self.play.record(timed)? {
            return Ok(Verdict::Miss);
        }
        round.response_millis = Some((at - round.start) as u32);
        self.hits = self.hits.saturating_add(1);
        Ok(Verdict::Hit)
    }

    fn end_round(&mut self, round: &Beat, elapsed: i64) {
        let Some(tile) = self.walk.tile() else { return };
        if self.play.bug().is_some() {
            self.escapes = self.escapes.saturating_add(1);
            // The player is not to blame for a broken tile.
            if self.is_stuck(tile) {
                return;
            }
            self.switches.as_mut()[tile].note_unanswered_bug(round.recent_hits);
        }
        if elapsed < self.length_millis {
            self.pace.record(round.response_millis);
        }
    }

    /// Shows the next bug. The pace's entropy and the walk's tile are valid, so no call here fails.
    // Out of line, it takes none of a chip's stack while a round ends.
    #[inline(never)]
    fn begin_round<R: Rng + ?Sized>(&mut self, last: &Beat, start: i64, rng: &mut R) {
        let _ = self.walk.set_target(self.pace.entropy);
        let mut tile = self.walk.next(rng);
        for _ in 0..DETOURS {
            if self.is_stuck(tile) {
                tile = self.walk.next(rng);
            }
        }
        let _ = self.play.show_bug(tile, Timestamp::from_millis(start));
        let millis = (F::of(1000.0) / self.pace.speed).round().as_f64() as i64;
        let end = start.saturating_add(millis);
        let recent_hits = last.recent_hits << 1 | u8::from(last.response_millis.is_some());
        self.round = Some(Beat { start, end, response_millis: None, recent_hits, ..*last });
    }

    fn is_stuck(&self, tile: usize) -> bool {
        let now = self.round.map_or(0, |round| round.clock.elapsed());
        self.switches.as_ref()[tile].is_stuck(now, self.debounce_millis)
    }
}
