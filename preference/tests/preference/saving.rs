use std::fmt::Debug;
use std::ops::ControlFlow;

use playfit_neuroevo::Evolution;
use playfit_preference::{PairwiseFitness, PreferenceModel, SeededRng, Survey, Tuner};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{MODELS, paper_shape, small_algorithm, survey};

/// Copies through JSON and through postcard, each equal to the original.
pub fn copies<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) -> [T; 2] {
    let copies = [
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap(),
    ];
    copies.iter().for_each(|copy| assert_eq!(copy, value));
    copies
}

#[track_caller]
pub fn assert_refused<T: Serialize + DeserializeOwned>(value: &T, edits: &[(&str, Value)]) {
    for (field, damage) in edits {
        let mut saved = serde_json::to_value(value).unwrap();
        let content = saved.as_object_mut().unwrap().values_mut().next().unwrap();
        *content.pointer_mut(field).unwrap() = damage.clone();
        assert!(serde_json::from_value::<T>(saved).is_err(), "{field} = {damage}");
    }
}

/// The fitness's cache is not saved, and must start again.
#[test]
fn a_pairwise_evolution_goes_on_across_a_save() {
    let fitness = PairwiseFitness::paper(&survey(56, 1)).unwrap();
    let rng = &mut SeededRng::new(1);
    let mut paused = Evolution::new(&small_algorithm(100), paper_shape(), rng).unwrap();
    let champion = paused.clone().run(&fitness).unwrap();
    let at_fifty = |now: &Evolution| match now.generation() {
        50 => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    };
    paused.run_with_progress(&fitness, at_fifty).unwrap();
    assert_eq!(paused.generation(), 50);
    for mut resumed in copies(&paused) {
        assert_eq!(resumed.run(&fitness).unwrap(), champion);
    }
}

/// Release 0.2 reads no cliff, and reads the paper's network only in format 1.
#[test]
fn every_model_is_saved_in_a_format_that_older_releases_refuse_as_newer() {
    MODELS.iter().for_each(|model| assert!(json!(model)["V3"].is_object()));
}

#[test]
fn models_surveys_and_tuners_load_as_they_were() {
    MODELS.iter().for_each(|model| drop(copies(model)));
    copies(&survey(9, 1));
    copies(&Tuner::default().with_max_step(0.3_f32).unwrap().with_frozen(127).unwrap());
}

#[test]
fn saves_that_break_a_rule_are_refused() {
    let edits = [
        ("/model/surface", json!([])),
        ("/model/surface/2", json!(1e9)),
        ("/model/traits", json!([])),
    ];
    assert_refused::<PreferenceModel>(&MODELS[0], &edits);
    // The paper's network has no offsets.
    assert_refused::<PreferenceModel>(&MODELS[1], &[("/order", json!(0.5))]);
    let edits = [("/pairs/0/pair/other", json!([1.0])), ("/settings/0", json!("entropy"))];
    assert_refused::<Survey>(&survey(2, 1), &edits);
    assert_refused::<Tuner>(&Tuner::default(), &[("/max_step", json!(2.0))]);
}

#[test]
fn the_shortest_single_precision_step_opens_in_double() {
    let tuner = Tuner::default().with_max_step(1e-4_f32).unwrap();
    assert_eq!(serde_json::from_value::<Tuner>(json!(tuner)).unwrap().max_step(), 1e-4);
}
