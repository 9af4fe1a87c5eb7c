//! Play without rounds, on simulated runners. Lower seeds than these were used for tuning.

use anyhow::Result;
use playfit::{Arena, Knob, Player, SeededRng, Setting};

const SEED: u64 = 700;
const WANTED: f64 = 30.0;
/// Each length of slice, with the number of runners of each kind.
const SLICES: [(f64, usize); 3] = [(10.0, 160), (1.0, 40), (1.0 / 60.0, 3)];
const SESSION: f64 = 1800.0;
/// A knob knows nothing of a newcomer, and sees only about ten setbacks in this time.
const FIRST_SECONDS: f64 = 300.0;
/// The two-line controller's step for one setback. Of 0.03, 0.04, 0.05 and 0.07, it is the smallest that
/// keeps the mean rate within about 10%, and larger ones are less steady.
const GAIN: f64 = 0.04;

#[derive(Clone, Copy)]
struct Kind {
    name: &'static str,
    /// The rate of setbacks as a multiple of one in 30 s, at a position and for a skill.
    rate: fn(f64, f64) -> f64,
    /// The change in skill, after this share of the session.
    change: fn(f64) -> f64,
    /// One mistake costs from 1 to this many setbacks.
    burst: usize,
}

const STEADY: Kind = Kind {
    name: "steady",
    rate: |at, skill| (7.0 * (at - skill)).exp(),
    change: |_| 0.0,
    burst: 1,
};
const KINDS: [Kind; 9] = [
    STEADY,
    Kind { name: "gentle slope", rate: |at, skill| (3.0 * (at - skill)).exp(), ..STEADY },
    Kind { name: "steep slope", rate: |at, skill| (20.0 * (at - skill)).exp(), ..STEADY },
    Kind {
        name: "cube of the speed",
        rate: |at, skill| ((at + 0.05) / (skill + 0.05)).powi(3),
        ..STEADY
    },
    Kind {
        name: "an obstacle a second, and slips",
        rate: |at, skill| 0.2 + 30.0 / (1.0 + 36.5 * (12.0 * (skill - at)).exp()),
        ..STEADY
    },
    Kind { name: "improving", change: |share| 0.4 * (0.5 - (-2.0 * share).exp()), ..STEADY },
    Kind { name: "tiring", change: |share| 0.25 * (0.5 - share), ..STEADY },
    Kind { name: "suddenly better", change: |share| 0.1 * (share - 0.5).signum(), ..STEADY },
    Kind { name: "hit once or twice at a time", burst: 2, ..STEADY },
];

/// Whatever sets the game's position, from 0 to 1.
trait Controller {
    fn join(&mut self) -> Result<()>;
    fn position(&mut self, wanted: f64) -> Result<f64>;
    fn record(&mut self, seconds: f64, setbacks: u32) -> Result<()>;
}

#[derive(Default)]
struct TwoLines {
    position: f64,
    wanted: f64,
}

impl Controller for TwoLines {
    fn join(&mut self) -> Result<()> {
        self.position = 0.25;
        Ok(())
    }

    fn position(&mut self, wanted: f64) -> Result<f64> {
        self.wanted = wanted;
        Ok(self.position)
    }

    fn record(&mut self, seconds: f64, setbacks: u32) -> Result<()> {
        let step = GAIN * (seconds / self.wanted - f64::from(setbacks));
        self.position = (self.position + step).clamp(0.0, 1.0);
        Ok(())
    }
}

fn new_knob() -> Result<Knob> {
    Ok(Knob::linear(0.0, 1.0)?.with_seconds_per_setback(WANTED)?)
}

impl Controller for Knob {
    fn join(&mut self) -> Result<()> {
        *self = new_knob()?;
        Ok(())
    }

    fn position(&mut self, wanted: f64) -> Result<f64> {
        self.set_seconds_per_setback(wanted)?;
        Ok(self.setting())
    }

    fn record(&mut self, seconds: f64, setbacks: u32) -> Result<()> {
        Ok(self.record_time(self.setting(), seconds, setbacks)?)
    }
}

/// An arena with two settings, of which one matters twice as much.
struct InArena {
    arena: Arena,
    player: Player,
    values: [(&'static str, f64); 2],
}

impl InArena {
    fn new() -> Result<Self> {
        let mut arena =
            Arena::new([Setting::linear("speed", 0.0, 1.0)?, Setting::linear("gaps", 0.0, 1.0)?])?;
        arena.set_seconds_per_setback(WANTED)?;
        Ok(Self { arena, player: Player::new(), values: [("speed", 0.0), ("gaps", 0.0)] })
    }
}

impl Controller for InArena {
    fn join(&mut self) -> Result<()> {
        self.player = Player::new();
        Ok(())
    }

    fn position(&mut self, wanted: f64) -> Result<f64> {
        self.player.set_seconds_per_setback(wanted)?;
        for (played, (_, value)) in
            self.values.iter_mut().zip(self.arena.next([&self.player])?.values())
        {
            played.1 = value;
        }
        Ok((2.0 * self.values[0].1 + self.values[1].1) / 3.0)
    }

    fn record(&mut self, seconds: f64, setbacks: u32) -> Result<()> {
        Ok(self.arena.record_time([&mut self.player], self.values, seconds, setbacks)?)
    }
}

/// Plays whole sessions, and reports the time into the session and the true rate of each slice.
fn run(
    controller: &mut dyn Controller,
    (kind, slice, runners): (Kind, f64, usize),
    wanted: fn(f64) -> f64,
    mut report: impl FnMut(f64, f64),
) -> Result<()> {
    let rng = &mut SeededRng::new(SEED + kind.name.bytes().map(u64::from).sum::<u64>());
    for runner in 0..runners {
        controller.join()?;
        // The skills cover the range evenly, in a scattered order.
        let skill = 0.25 + 0.5 * (runner as f64 * 0.618_034).fract();
        for time in (0..(SESSION / slice) as u32).map(|number| f64::from(number) * slice) {
            let position = controller.position(wanted(time))?;
            let rate =
                (kind.rate)(position, skill + (kind.change)(time / SESSION)).min(150.0) / WANTED;
            let (mut mistakes, mut setbacks) = (rate * slice * 2.0 / (1 + kind.burst) as f64, 0);
            loop {
                mistakes += (1.0 - rng.uniform()).ln();
                if mistakes <= 0.0 {
                    break;
                }
                setbacks += 1 + rng.index(kind.burst) as u32;
            }
            controller.record(slice, setbacks)?;
            report(time, rate);
        }
    }
    Ok(())
}

/// The mean rate of setbacks over the wanted one, and the percentage of time within a factor of two of
/// it: in the whole session, and after its first five minutes.
fn figures(controller: &mut dyn Controller, trial: (Kind, f64, usize)) -> Result<[f64; 3]> {
    let (mut sums, mut slices) = ([0.0; 3], 0.0);
    run(
        controller,
        trial,
        |_| WANTED,
        |time, rate| {
            let near = 100.0 * f64::from((0.5..=2.0).contains(&(rate * WANTED)));
            let later = f64::from(time >= FIRST_SECONDS) * SESSION / (SESSION - FIRST_SECONDS);
            sums = [sums[0] + rate * WANTED, sums[1] + near, sums[2] + later * near];
            slices += 1.0;
        },
    )?;
    Ok(sums.map(|sum| sum / slices))
}

#[test]
#[ignore = "a measurement"]
fn runners_are_held_at_one_setback_in_thirty_seconds() -> Result<()> {
    for (slice, runners) in SLICES {
        println!("slices of {slice:.3} s: the two-line controller, the knob, the arena");
        let mut means = [[0.0; 3]; 3];
        for kind in KINDS {
            print!("| {} ", kind.name);
            let controllers: [&mut dyn Controller; 3] =
                [&mut TwoLines::default(), &mut new_knob()?, &mut InArena::new()?];
            for (at, controller) in controllers.into_iter().enumerate() {
                let figures @ [rate, near, later] = figures(controller, (kind, slice, runners))?;
                print!("| {rate:.2}; {near:.0}; {later:.0} ");
                means[at] = [0, 1, 2].map(|it| means[at][it] + figures[it] / KINDS.len() as f64);
                // Only the longest slices have enough runners to judge each kind.
                assert!(at == 0 || slice < 10.0 || ((rate - 1.0).abs() <= 0.13 && later >= 78.0));
            }
            println!("|");
        }
        println!("mean {means:.2?}");
        let [baseline, knob, arena] = means;
        for [rate, _, later] in [knob, arena] {
            assert!((rate - 1.0).abs() <= 0.1 && later >= 90.0 && later > baseline[2]);
        }
    }
    Ok(())
}

/// Each minute builds up for 20 s, peaks for 5 s and rests for 35 s.
const PHASES: [(f64, f64); 3] = [(20.0, 30.0), (25.0, 6.0), (60.0, 90.0)];

fn phase(time: f64) -> usize {
    PHASES.iter().filter(|(end, _)| time % 60.0 >= *end).count()
}

#[test]
#[ignore = "a measurement"]
fn a_cycle_of_peaks_and_rests_is_followed() -> Result<()> {
    for kind in [KINDS[0], KINDS[2], KINDS[4], KINDS[5]] {
        print!("| {} ", kind.name);
        let controllers: [&mut dyn Controller; 3] =
            [&mut TwoLines::default(), &mut new_knob()?, &mut InArena::new()?];
        for (at, controller) in controllers.into_iter().enumerate() {
            let mut sums = [[0.0; 2]; 3];
            run(
                controller,
                (kind, 1.0, 40),
                |time| PHASES[phase(time)].1,
                |time, rate| {
                    let [setbacks, seconds] = &mut sums[phase(time)];
                    (*setbacks, *seconds) = (*setbacks + rate, *seconds + 1.0);
                },
            )?;
            let [build_up, peak, rest] = sums.map(|[setbacks, seconds]| seconds / setbacks);
            print!("| {build_up:.0}; {peak:.1}; {rest:.0} ");
            let mut ratios =
                [build_up, peak, rest].into_iter().zip(PHASES).map(|(it, phase)| it / phase.1);
            assert!(at == 0 || ratios.all(|ratio| (0.75..1.25).contains(&ratio)));
        }
        println!("|");
    }
    Ok(())
}
