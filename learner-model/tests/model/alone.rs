//! The layered model under a driver other than a coach, which may pass it anything.

use std::time::Duration;

use playfit_core::SeededRng;
use playfit_learner_model::refinements::{Memory, Points};
use playfit_learner_model::{
    Answer, ItemView, Key, Layered, LearnerModel, Probability, Response, Start, Timestamp, Timing,
};

#[test]
fn no_input_gives_a_panic_or_a_state_that_cannot_be_loaded() {
    const NUMBERS: [f64; 8] = [0.0, 0.3, 1.0, -1.0, 1500.0, 1e300, f64::NEG_INFINITY, f64::NAN];
    let (mut rng, domains) = (SeededRng::new(1), [Key::of("a"), Key::of("b"), Key::of("a")]);
    for timing in
        [Timing::fluency(), Timing::high_speed_high_stakes(Duration::from_secs(9)).unwrap()]
    {
        let (model, mut population) = (Layered::default().with_timing(timing), Default::default());
        for _ in 0..200 {
            let mut any = || NUMBERS[rng.index(NUMBERS.len())];
            let mut skill = model.new_skill(&population, &Start::unknown(any(), any()));
            let mut state = model.new_item(&Start::declared(any()).with_deviation(Some(any())));
            for _ in 0..10 {
                let mut item = ItemView::new(Key::of(&any().to_string()), &state);
                item.domains = &domains[..(any() as usize).min(3)];
                item.guess_floor = Probability::saturating(any());
                let (shares, seconds) = ([any() as f32], |it: f64| Duration::from_secs(it as u64));
                let answer = Answer::from(any() > 0.5).after(seconds(any()));
                let mut response = Response::new(answer, Timestamp::from_secs(any() as i64));
                (response.domain_shares, response.time_limit) = (&shares, Some(seconds(any())));
                (response.quickness, response.nudge) = (Some(any() as f32), Points(any()));
                response.memory = Memory { items: any() as usize, domains: any() as usize };

                assert!(model.predict(&population, &skill, &item, response.now).get().is_finite());
                let lesson = model.observe(&population, &mut skill, &item, &response);
                state = model.absorb(&mut population, &item, &lesson);
                #[cfg(feature = "serde")]
                assert_loads(&(population.clone(), skill.clone(), state.clone(), lesson));
            }
        }
    }
}

#[cfg(feature = "serde")]
fn assert_loads<T: serde::Serialize + serde::de::DeserializeOwned>(state: &T) {
    let json = serde_json::to_string(state).unwrap();
    let loaded: T = serde_json::from_str(&json).unwrap_or_else(|error| panic!("{error}: {json}"));
    assert_eq!(postcard::to_allocvec(&loaded), postcard::to_allocvec(state));
}
