use std::fmt::Debug;
use std::ops::ControlFlow;

use playfit_neuroevo::{Activation, Crossover, Evolution, SeededRng};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{paper_shape, small_algorithm, weight_sum};

/// Copies through JSON and through postcard, each equal to the original.
fn copies<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) -> [T; 2] {
    let copies = [
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap(),
    ];
    copies.iter().for_each(|copy| assert_eq!(copy, value));
    copies
}

#[track_caller]
fn assert_refused<T: Serialize + DeserializeOwned>(value: &T, edits: &[(&str, Value)]) {
    for (field, damage) in edits {
        let mut saved = serde_json::to_value(value).unwrap();
        let content = saved.as_object_mut().unwrap().values_mut().next().unwrap();
        *content.pointer_mut(field).unwrap() = damage.clone();
        assert!(serde_json::from_value::<T>(saved).is_err(), "{field} = {damage}");
    }
}

fn evolution() -> Evolution {
    Evolution::new(&small_algorithm(100), paper_shape(), &mut SeededRng::new(1)).unwrap()
}

#[test]
fn fifty_and_fifty_generations_across_a_save_equal_a_hundred() {
    let fitness = weight_sum;
    let [mut unbroken, mut paused] = copies(&evolution());
    let champion = unbroken.run(&fitness).unwrap();
    let at_fifty = |now: &Evolution| match now.generation() {
        50 => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    };
    paused.run_with_progress(&fitness, at_fifty).unwrap();
    assert_eq!(paused.generation(), 50);
    for mut resumed in copies(&paused) {
        assert_eq!(resumed.run(&fitness).unwrap(), champion);
        assert_eq!(resumed, unbroken);
    }
    copies(&unbroken);
    copies(&champion);
}

#[test]
fn shapes_and_algorithms_load_as_they_were() {
    copies(&paper_shape().with_hidden_activation(Activation::Relu));
    let algorithm =
        small_algorithm(7).with_crossover(Crossover::Uniform).with_tournament_size(5).unwrap();
    let algorithm = algorithm.with_patience(3).unwrap().with_target_fitness(-0.1).unwrap();
    copies(
        &algorithm.with_mutation_chance(0.3).unwrap().with_elites(4).unwrap().with_runs(2).unwrap(),
    );
}

#[test]
fn saves_that_break_a_rule_are_refused() {
    let mut evolution = evolution();
    evolution.tell(&[1.0; 30]).unwrap();
    assert_refused(
        &evolution,
        &[
            ("/algorithm/population", json!(1_000_000)),
            ("/algorithm/elites", json!(30)),
            ("/shape/sizes", json!([2000, 2000])),
            ("/genes/0", json!(5.5)),
            ("/generation", json!(0)),
            ("/generation", json!(101)),
            ("/champion", Value::Null),
            ("/champion/shape/hidden", json!("Relu")),
            ("/champion/weights", json!([])),
        ],
    );
}
