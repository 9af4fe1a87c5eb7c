//! A model of fun that is written by hand, with the public API alone, drives the game.

use std::cell::Cell;

use crate::*;

/// Limits, and a formula of the speed, the entropy and the response time.
#[derive(Clone)]
struct Formula<G> {
    settings: &'static [[f64; 2]],
    traits: &'static [[f64; 2]],
    fun: G,
}

impl<G: Fn(f64, f64, f64) -> f64> FunModel for Formula<G> {
    fn setting_limits(&self) -> &[[f64; 2]] {
        self.settings
    }

    fn trait_limits(&self) -> &[[f64; 2]] {
        self.traits
    }

    fn fun(&self, settings: &[f64], traits: &[f64]) -> f64 {
        (self.fun)(settings[0], settings[1], traits[0])
    }
}

fn formula<G: Fn(f64, f64, f64) -> f64>(fun: G) -> Formula<G> {
    Formula { settings: &[[0.25, 3.0], [0.0, 1.0]], traits: &[[0.2, 1.4]], fun }
}

/// It peaks where a bug shows for two response times, and the entropy is `1 - response / 2`.
fn twice_the_response(speed: f64, entropy: f64, response: f64) -> f64 {
    -(2.0 * speed * response).ln().powi(2) - 4.0 * (entropy - 1.0 + response / 2.0).powi(2)
}

#[test]
fn a_formula_drives_the_game_to_its_optimum_for_each_player() {
    let rules = TileRules::default().with_fun(formula(twice_the_response)).unwrap();
    for (response, speed, entropy) in [(250, 2.0, 0.875), (500, 1.0, 0.75), (1000, 0.5, 0.5)] {
        // The player misses one bug in twenty. Only a miss can undo an overshoot of the speed.
        let mut bugs = 1..;
        let mut wall = Wall::new(|_, _| (bugs.next()? % 20 != 0).then_some(response));
        let end = wall.play(&rules.clone().with_length(Duration::from_secs(300)), 1);
        assert!((end.speed() / speed - 1.0).abs() < 0.02, "{end:?}");
        assert!((end.entropy() - entropy).abs() < 0.01, "{end:?}");

        // A known player starts there.
        let mut wall = Wall::new(|_, _| Some(response));
        wall.play(&rules.clone().with_response_time(millis(response as u64)), 1);
        let first = wall.shown[0];
        assert!((first.speed() / speed - 1.0).abs() < 0.02, "{first:?}");
        assert!((first.entropy() - entropy).abs() < 0.01, "{first:?}");
    }
}

#[test]
fn a_setting_that_the_fun_does_not_depend_on_starts_in_the_middle() {
    let rules = TileRules::default().with_fun(formula(|speed, _, _| -(speed - 1.0).powi(2)));
    let mut wall = Wall::new(|_, _| Some(400));
    wall.play(&rules.unwrap(), 1);
    assert!((wall.shown[0].entropy() - 0.5).abs() < 0.01, "{:?}", wall.shown[0]);
}

#[test]
fn a_single_precision_model_with_no_trait_plays_by_reference_and_without_a_heap() {
    struct Hill;
    impl FunModel<f32> for Hill {
        fn setting_limits(&self) -> &[[f32; 2]] {
            &[[0.3, 2.0], [0.0, 1.0]]
        }
        fn fun(&self, settings: &[f32], _: &[f32]) -> f32 {
            // `ln(x) - x / a` peaks at `a`. At an entropy of 0, where the search starts, it is infinite.
            settings[0].ln() - settings[0] / 1.2 + settings[1].ln() - settings[1] / 0.6
        }
    }
    let board = Board::<Fixed<24>>::fixed_grid(8, 3).unwrap();
    let mut wall = Wall { shown: Vec::with_capacity(1000), ..Wall::new(|_, _| Some(400)) };
    let counted = allocation_counter::measure(|| {
        let rules = TileRules::default().with_fun(&Hill as &dyn FunModel<f32>).unwrap();
        let mut game = TileGame::new(&board, &rules).unwrap();
        let end = game.run(&mut wall, &mut SeededRng::new(1)).unwrap();
        assert!((end.speed() - 1.2).abs() < 0.02 && (end.entropy() - 0.6).abs() < 0.01, "{end:?}");
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn wrong_sizes_wrong_limits_and_a_fun_that_is_not_finite_are_refused_by_name() {
    let refusal = |model| TileRules::default().with_fun(model).err().unwrap().to_string();
    let sound = || formula(twice_the_response as fn(f64, f64, f64) -> f64);
    for (model, words) in [
        (Formula { settings: &[], ..sound() }, "number of settings"),
        (Formula { settings: &[[0.5, 1.0]; 3], ..sound() }, "number of settings"),
        (Formula { traits: &[[0.5, 1.0]; 2], ..sound() }, "number of traits"),
        (Formula { settings: &[[2.0, 1.0], [0.0, 1.0]], ..sound() }, "speed is 1"),
        (Formula { settings: &[[1.0, f64::INFINITY], [0.0, 1.0]], ..sound() }, "speed is inf"),
        (Formula { settings: &[[1.0, 2.0], [f64::NAN, 1.0]], ..sound() }, "entropy is NaN"),
        (Formula { traits: &[[200.0, 1400.0]], ..sound() }, "in seconds"),
        (Formula { fun: |_, _, _| f64::NAN, ..sound() }, "fun midway between its limits is NaN"),
        (Formula { fun: |_, _, _| f64::INFINITY, ..sound() }, "is inf"),
    ] {
        let refusal = refusal(model);
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn a_model_that_fails_during_play_leaves_a_sound_game() {
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX] {
        for (sound_calls, period) in [(1, 1), (1, 2), (1, 7), (900, 1)] {
            let calls = Cell::new(0);
            let model = formula(|speed, entropy, response| {
                let call = calls.replace(calls.get() + 1);
                let fails = call >= sound_calls && call % period == 0;
                if fails { bad } else { twice_the_response(speed, entropy, response) }
            });
            let mut wall = Wall::new(person(600.0, 1));
            let end = wall.play(&TileRules::default().with_fun(&model).unwrap(), 1);
            assert!(end.is_over() && end.hits() > 15, "{end:?}");
            for status in &wall.shown {
                assert!((0.25..=3.0).contains(&status.speed()), "{status:?}");
                assert!((0.0..=1.0).contains(&status.entropy()), "{status:?}");
            }
        }
    }
}
