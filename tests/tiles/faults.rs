//! Hardware that misbehaves.

use playfit::tiles::{Error, Verdict};

use crate::*;

#[test]
fn a_counter_that_wraps_gives_the_same_game() {
    let shown = |clock| {
        let mut wall = Wall { clock, ..Wall::new(person(700.0, 1)) };
        wall.play(&TileRules::default(), 1);
        wall.shown
    };
    let clocks: [fn(i64) -> i64; 3] = [
        |elapsed| ((elapsed - 30_000) as u32).into(),
        |elapsed| (elapsed as i32).wrapping_add(i32::MAX - 30_000).into(),
        |elapsed| (elapsed as u16).into(),
    ];
    for clock in clocks {
        assert_eq!(shown(clock), shown(|elapsed| elapsed));
    }
}

#[test]
fn a_clock_that_is_set_back_costs_no_more_than_a_bug_of_time() {
    let clock = |elapsed| if elapsed < 40_000 { elapsed + 5_000_000 } else { elapsed };
    let mut wall = Wall { clock, ..Wall::new(person(700.0, 1)) };
    assert!(wall.play(&TileRules::default(), 1).is_over());
    assert!((90_000..=94_000).contains(&wall.elapsed), "{}", wall.elapsed);
}

#[test]
fn a_calendar_clock_that_is_set_back_is_not_taken_for_a_counter() {
    for back in (2..300).map(|seconds| 1000 * seconds) {
        let (mut game, mut rng) = (game(&TileRules::default()), SeededRng::new(1));
        let first = game.tick(at(1_700_000_000_000), &mut rng);
        assert_eq!(game.tick(at(1_700_000_000_000 - back), &mut rng), first);
    }
}

#[test]
fn a_clock_that_stands_still_is_an_error() {
    let mut wall = Wall { clock: |_| 5, ..Wall::new(|_, _| None) };
    let result = game(&TileRules::default()).run(&mut wall, &mut SeededRng::new(1));
    assert_eq!(result, Err(Error::ClockStopped));
}

#[test]
fn the_most_distant_times_give_no_panic() {
    let times = [i64::MIN, i64::MAX, 0, i64::MIN, -1, i64::MAX];
    let (mut game, mut rng) =
        (game(&TileRules::default().with_length(Duration::MAX)), SeededRng::new(1));
    for (tick, press) in times.iter().flat_map(|&tick| times.map(|press| (tick, press))) {
        let lit = game.tick(at(tick), &mut rng).lit();
        game.press(Press::new(lit.unwrap_or(0), at(press))).unwrap();
    }
    assert!((0.25..=3.0).contains(&game.status().speed()));
}

/// Its `fault` strikes once, at the first wait after 20 seconds.
struct Faulty<W> {
    wall: W,
    fault: Option<Result<Option<Press>, &'static str>>,
}

impl<W: TileFloor<Error = ()>> TileFloor for Faulty<W> {
    type Error = &'static str;

    fn now(&mut self) -> Timestamp {
        self.wall.now()
    }

    fn light(&mut self, tile: Option<usize>) -> Result<(), Self::Error> {
        self.wall.light(tile).map_err(|()| "light")
    }

    fn wait(&mut self, at_most: Duration) -> Result<Option<Press>, Self::Error> {
        let is_due = self.now() > at(20_000);
        self.fault
            .take_if(|_| is_due)
            .unwrap_or_else(|| self.wall.wait(at_most).map_err(|()| "wait"))
    }
}

#[test]
fn a_failed_pin_or_a_press_off_the_board_is_reported_and_the_game_can_go_on() {
    let whole = Wall::new(|_, _| Some(700)).play(&TileRules::default(), 1);
    for (fault, words) in [(Err("pin 7"), "pin 7"), (Ok(Some(Press::new(24, at(20_000)))), "24")] {
        let mut floor = Faulty { wall: Wall::new(|_, _| Some(700)), fault: Some(fault) };
        let (mut game, mut rng) = (game(&TileRules::default()), SeededRng::new(1));
        let message = game.run(&mut floor, &mut rng).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
        assert_eq!(game.run(&mut floor, &mut rng), Ok(whole));
    }
}

#[test]
fn a_bouncing_switch_is_one_press() {
    let mut game = game(&TileRules::default());
    let tile = game.tick(at(0), &mut SeededRng::new(1)).lit().unwrap();
    let verdicts =
        [500, 503, 511, 590, 800].map(|time| game.press(Press::new(tile, at(time))).unwrap());
    assert_eq!(
        verdicts,
        [Verdict::Hit, Verdict::Repeat, Verdict::Repeat, Verdict::Repeat, Verdict::Miss]
    );
    assert_eq!((game.status().hits(), game.features().interactions()), (1, 2));
}

#[test]
fn a_stuck_switch_scores_nothing_and_is_avoided_until_it_opens() {
    let rules = TileRules::default().with_entropy(1.0).unwrap().with_speeds(5.0..=5.0).unwrap();
    let (mut game, mut rng) = (game(&rules.with_length(Duration::MAX)), SeededRng::new(1));
    game.tick(at(0), &mut rng);
    let stuck = (game.status().lit().unwrap() + 1) % 24;
    for now in (0..100_000).step_by(10) {
        game.press(Press::new(stuck, at(now))).unwrap();
        let lit = game.tick(at(now), &mut rng).lit();
        assert!(now < 3200 || (lit != Some(stuck) && game.stuck_tiles().eq([stuck])));
    }
    assert_eq!(game.status().hits(), 0);
    assert!(
        (100_000..130_000)
            .step_by(200)
            .any(|now| game.tick(at(now), &mut rng).lit() == Some(stuck))
    );
}

/// The tiles that are called stuck after a game of so many seconds, in which one may be dead.
fn called_stuck(dead: Option<usize>, hit_rate: f64, seconds: u64, seed: u64) -> Vec<usize> {
    let rules = TileRules::default().with_length(Duration::from_secs(seconds));
    let mut usual = person(700.0, 1000 + seed);
    let mut wall = Wall::new(|tile, now| usual(tile, now).filter(|_| Some(tile) != dead));
    let mut game = game(&rules.with_hit_rate(hit_rate).unwrap());
    game.run(&mut wall, &mut SeededRng::new(seed)).unwrap();
    game.stuck_tiles().collect()
}

#[test]
fn working_tiles_are_seldom_called_dead_at_any_hit_rate() {
    // A game has under 1,000 hits, and each begins a run of silence that misleads once in 160,000.
    for hit_rate in [0.1, 0.3, 0.5, 0.7, 0.9] {
        let alarms = (0..200).filter(|&seed| !called_stuck(None, hit_rate, 900, seed).is_empty());
        let alarms = alarms.count();
        println!("{alarms} of 200 games at {hit_rate}");
        assert!(alarms <= 4);
    }
}

#[test]
fn a_dead_tile_is_found_for_good_and_poor_players() {
    for (hit_rate, seconds) in [(0.9, 600), (0.7, 600), (0.3, 900)] {
        let is_found = |&seed: &u64| called_stuck(Some(11), hit_rate, seconds, seed).contains(&11);
        let found = (0..100).filter(is_found).count();
        println!("{found} of 100 games at {hit_rate}");
        assert!(found >= 95);
    }
}

#[test]
fn a_player_who_walks_away_leaves_no_tile_dead() {
    let rules = TileRules::default().with_entropy(0.0).unwrap();
    let mut wall = Wall::new(|_, now| (now < 30_000).then_some(200));
    let mut game = game(&rules.with_length(Duration::from_secs(900)));
    game.run(&mut wall, &mut SeededRng::new(1)).unwrap();
    assert_eq!(game.stuck_tiles().count(), 0);
}
