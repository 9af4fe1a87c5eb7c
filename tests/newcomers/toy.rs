//! A toy that asks sums and has a pad of lights to smash. Its children are simulated.

use std::convert::Infallible;
use std::time::Duration;

use playfit::selector::{Error, PocketCoach, PocketLearner};
use playfit::tiles::{Board, Fixed, Press, TileFloor, TileGame, TileRules, Verdict};
use playfit::{Bank, Coach, Item, SeededRng, Timestamp};

use crate::Outcome;

type Toy<'pack> = PocketCoach<'pack, 64, 100>;

#[test]
fn the_toy_survives_power_cuts_and_sends_its_evidence_home() -> Outcome {
    let sum = |n: i32| Item::new(format!("sum {n}")).with_level(n / 10).with_domain("add");
    let mut home = Coach::new(Bank::new((0..100).map(sum))?);
    let (pack, now, mut rng) = (home.pack()?, Timestamp::ZERO, SeededRng::new(1));
    let mut toy = Toy::new(&pack)?;
    let mut child: PocketLearner = toy.new_learner();
    let (mut toy_slot, mut child_slot) = ([0; Toy::SAVE_BYTES], [0; <PocketLearner>::SAVE_BYTES]);
    assert!(matches!(child.restore(&child_slot), Err(Error::Unreadable { .. })), "it is blank");

    let (mut wins, mut absorbed) = (0, 0);
    for question in 0..200 {
        if question % 20 == 0 {
            child.begin_sitting();
        }
        let asked = toy.next_in_domain(&mut child, "add", now, &mut rng)?;
        toy.save(&mut toy_slot)?;
        child.save(&mut child_slot)?;

        // The power fails before the answer.
        toy = Toy::new(&pack)?;
        toy.restore(&toy_slot)?;
        child = toy.new_learner();
        child.restore(&child_slot)?;
        let turn = toy.next(&mut child, now, &mut rng)?;
        assert_eq!(turn.item(), asked.item());

        let is_right = (turn.index() as f64) < 60.0 + 12.0 * rng.normal();
        absorbed +=
            home.absorb(&toy.record(&mut child, turn, is_right, now, &mut rng)?.evidence)?;
        wins += u32::from(is_right);
    }
    assert!((115..=165).contains(&wins), "{wins} right of 200");
    assert!(child.answers() == 200 && absorbed > 100);
    assert!(toy.skill(&child, now).deviation() < 200.0);
    Ok(())
}

/// The pad, and a child who needs about `reaction` seconds to reach a light.
struct Pad {
    now: Timestamp,
    reaching: Option<(usize, Timestamp)>,
    reaction: f64,
    rng: SeededRng,
}

impl TileFloor for Pad {
    type Error = Infallible;

    fn now(&mut self) -> Timestamp {
        self.now
    }

    fn light(&mut self, tile: Option<usize>) -> Result<(), Infallible> {
        let delay = Duration::from_secs_f64(self.reaction * (0.7 + 0.6 * self.rng.uniform()));
        self.reaching = tile.map(|tile| (tile, self.now + delay));
        Ok(())
    }

    fn wait(&mut self, at_most: Duration) -> Result<Option<Press>, Infallible> {
        self.now += at_most.clamp(Duration::from_millis(1), Duration::from_millis(10));
        let arrived = self.reaching.take_if(|(_, at)| *at <= self.now);
        Ok(arrived.map(|(tile, _)| Press::new(tile, self.now)))
    }
}

#[test]
fn slow_and_quick_children_both_smash_about_four_bugs_in_five() -> Outcome {
    let board = Board::<Fixed<16>>::fixed_grid(4, 4)?;
    let rules = TileRules::<f32>::default().with_hit_rate(0.8)?.with_speeds(0.2..=4.0)?;
    let rules = rules.with_entropy(0.9)?.with_length(Duration::from_secs(300));
    for reaction in [1.5, 0.5] {
        let mut pad =
            Pad { now: Timestamp::ZERO, reaching: None, reaction, rng: SeededRng::new(2) };
        let mut game = TileGame::new(&board, &rules)?;
        let end = game.run(&mut pad, &mut SeededRng::new(3))?;
        let share = f64::from(end.hits()) / f64::from(end.bugs());
        assert!((0.7..0.9).contains(&share), "{share}");
        assert!(end.is_over() && end.shortfall().is_none() && game.stuck_tiles().count() == 0);
        assert!((0.5..1.5).contains(&(end.speed() * reaction)), "{}", end.speed());
    }

    // An engine with a loop of its own needs no driver.
    let mut game = TileGame::new(&board, &rules.with_response_time(Duration::from_secs(1)))?;
    let tile = game.tick(Timestamp::ZERO, &mut SeededRng::new(4)).lit().ok_or("no bug")?;
    assert_eq!(game.press(Press::new(tile, Timestamp::from_millis(400)))?, Verdict::Hit);
    assert_eq!(game.press(Press::new(tile, Timestamp::from_millis(420)))?, Verdict::Repeat);
    assert_eq!(game.status().hits(), 1);
    Ok(())
}
