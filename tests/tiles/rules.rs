//! What the rules accept, and the state machine's own promises.

use playfit::tiles::Verdict;

use crate::*;

#[test]
fn values_out_of_range_are_refused_by_name() {
    let rules = TileRules::<f64>::default();
    let board = Board::<Fixed<24>>::fixed_grid(8, 3).unwrap();
    for (error, words) in [
        (rules.with_hit_rate(70.0).err(), "hit rate"),
        (rules.with_entropy(f64::NAN).err(), "entropy"),
        (rules.with_speeds(0.0..=1.0).err(), "slowest speed"),
        (rules.with_speeds(2.0..=1.0).err(), "at least the slowest"),
        (rules.with_debounce(Duration::MAX).err(), "debounce"),
        (TileGame::new(&board, &rules.with_radius(0.5)).err(), "radius"),
    ] {
        assert!(error.unwrap().to_string().contains(words), "{words}");
    }
}

#[test]
fn presses_count_only_during_the_game_and_while_the_bug_shows() {
    let rules = TileRules::default().with_speeds(1.0..=1.0).unwrap().with_length(millis(2500));
    let (mut game, mut rng) = (game(&rules), SeededRng::new(1));
    assert_eq!(game.press(Press::new(0, at(0))), Ok(Verdict::NotPlaying));
    let first = game.tick(at(1000), &mut rng).lit().unwrap();
    assert_eq!(game.press(Press::new(first, at(2000))), Ok(Verdict::Miss));
    let second = game.tick(at(2000), &mut rng).lit().unwrap();
    assert_eq!(game.press(Press::new(second, at(2999))), Ok(Verdict::Hit));
    let third = game.tick(at(3000), &mut rng).lit().unwrap();
    assert_eq!(game.press(Press::new(third, at(3500))), Ok(Verdict::NotPlaying));
    let end = game.tick(at(3500), &mut rng);
    assert_eq!((end.is_over(), end.lit(), end.hits(), end.bugs()), (true, None, 1, 2));
}

#[test]
fn a_late_tick_lets_only_one_bug_get_away() {
    let (mut game, mut rng) = (game(&TileRules::default()), SeededRng::new(1));
    assert_eq!([0, 60_000].map(|now| game.tick(at(now), &mut rng).bugs()), [0, 1]);
}

#[test]
fn any_board_and_range_plays_in_single_precision() {
    let scattered = Board::new([(0.0, 0.0), (2.5, 0.1), (1.0, 2.0)]).unwrap();
    for board in [
        Board::grid(1, 1).unwrap(),
        Board::grid(2, 1).unwrap(),
        scattered,
        Board::grid(30, 20).unwrap(),
    ] {
        for speeds in [0.05..=50.0, 1.0..=1.0, 1.0..=1.0_f32.next_up(), 49.0..=50.0] {
            let rules = TileRules::<f32>::default().with_speeds(speeds.clone()).unwrap();
            let mut game = TileGame::new(&board, &rules).unwrap();
            let end = game.run(&mut Wall::new(person(600.0, 1)), &mut SeededRng::new(1)).unwrap();
            assert!(end.is_over() && end.bugs() > 3 && speeds.contains(&(end.speed() as f32)));
        }
    }
}

#[test]
fn a_game_does_not_allocate() {
    let mut wall = Wall { shown: Vec::with_capacity(1000), ..Wall::new(person(700.0, 1)) };
    let counted =
        allocation_counter::measure(|| assert!(wall.play(&TileRules::default(), 1).hits() > 0));
    assert_eq!(counted.count_total, 0);
}
