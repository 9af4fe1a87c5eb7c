use playfit_preference::{FunModel, SeededRng, Surface, Tuner};

use crate::{MODELS, assert_near};

#[test]
fn steps_are_bounded_stay_in_range_never_lose_and_come_to_rest() {
    let (tuner, mut rng) = (Tuner::default().with_max_step(0.1).unwrap(), SeededRng::new(1));
    for surface in MODELS.iter().map(|model| model.surface()) {
        let mut settings = [0.1, 0.1].map(|least| least + 0.8 * rng.uniform());
        let rested = (0..2000).any(|_| {
            let before = settings;
            let tuning = tuner.step(surface, &mut settings, &[0.4]).unwrap();
            assert_eq!(tuning.moved(), settings != before);
            assert_near(tuning.fun(), surface.fun(&settings, &[0.4]).unwrap(), 1e-12);
            assert!(tuning.fun() >= surface.fun(&before, &[0.4]).unwrap());
            for ((range, now), before) in surface.setting_ranges().zip(settings).zip(before) {
                assert!(range.contains(&now));
                assert_near(now, before, 0.1 * (range.end() - range.start()) + 1e-12);
            }
            !tuning.moved()
        });
        assert!(rested);
    }
}

fn grid_best(surface: Surface<'_>, traits: &[f64]) -> f64 {
    let levels: Vec<Vec<f64>> = surface
        .setting_ranges()
        .map(|range| {
            (0..=40)
                .map(|at| range.start() + f64::from(at) / 40.0 * (range.end() - range.start()))
                .collect()
        })
        .collect();
    let games = levels[0].iter().flat_map(|&x| levels[1].iter().map(move |&y| [x, y]));
    games.map(|game| surface.fun(&game, traits).unwrap()).fold(0.0, f64::max)
}

#[test]
fn best_matches_a_fine_grid_from_any_start() {
    for surface in MODELS.iter().map(|model| model.surface()) {
        for mut settings in [[0.0, 0.0], [-9.0, 9.0]] {
            let best = Tuner::default().best(surface, &mut settings, &[0.6]).unwrap();
            assert!(best.fun() > grid_best(surface, &[0.6]) - 1e-3);
            assert_near(surface.fun(&settings, &[0.6]).unwrap(), best.fun(), 1e-12);
        }
    }
}

#[test]
fn a_frozen_setting_stays_even_outside_its_range() {
    let (tuner, surface) = (Tuner::default().with_frozen(1).unwrap(), MODELS[0].surface());
    for tune in [Tuner::step, Tuner::best] {
        let mut settings = [0.1, 1.1];
        tune(&tuner, surface, &mut settings, &[0.4]).unwrap();
        assert!(settings[0] != 0.1 && settings[1] == 1.1);
    }
}

#[test]
fn a_refused_step_changes_nothing() {
    let mut settings = [7.0, 0.5];
    for traits in [&[][..], &[f64::NAN]] {
        assert!(Tuner::default().step(MODELS[0].surface(), &mut settings, traits).is_err());
    }
    assert_eq!(settings, [7.0, 0.5]);
    assert!(Tuner::default().with_max_step(0.0).is_err());
    assert!(Tuner::<f32>::default().with_frozen(usize::MAX).is_err());
}

/// A model of settings alone.
struct Formula<'a>(&'a [[f64; 2]], fn(&[f64]) -> f64);

impl FunModel for Formula<'_> {
    fn setting_limits(&self) -> &[[f64; 2]] {
        self.0
    }

    fn fun(&self, settings: &[f64], _: &[f64]) -> f64 {
        let is_inside = |(value, [least, most]): (&f64, &[f64; 2])| least <= value && value <= most;
        assert!(settings.len() == self.0.len() && settings.iter().zip(self.0).all(is_inside));
        self.1(settings)
    }
}

#[test]
fn a_formula_is_tuned_to_its_optimum_within_its_limits() {
    // In units far apart: a peak at 700, a slope that rises to its limit, and a constant.
    let limits = [[100.0, 1000.0], [-0.003, 0.007], [5.0, 5.0]];
    let model = Formula(&limits, |x| 100.0 * x[1] - (x[0] / 700.0 - 1.0).powi(2));
    let (mut jumped, mut stepped) = ([0.0; 3], [0.0; 3]);
    Tuner::default().best(&model, &mut jumped, &[]).unwrap();
    assert!((0..200).any(|_| !Tuner::default().step(&model, &mut stepped, &[]).unwrap().moved()));
    for settings in [jumped, stepped] {
        assert_near(settings[0], 700.0, 1.0);
        assert_eq!(settings[1..], [0.007, 5.0]);
    }
}

#[test]
fn the_default_gradient_is_the_derivative_by_each_scaled_setting() {
    let model = Formula(&[[1.0, 3.0], [0.0, 10.0]], |x| x[0] * x[0] * x[1]);
    for (point, expected) in [([0.5, 0.3], [24.0, 40.0]), ([0.0, 1.0], [40.0, 10.0])] {
        let mut gradient = [0.0; 2];
        model.scaled_fun(&point, &mut gradient);
        (0..2).for_each(|at| assert_near(gradient[at], expected[at], 1e-3));
    }
    assert_eq!(model.scaled_fun(&[0.5], &mut []), f64::NEG_INFINITY);
    assert_eq!(MODELS[0].surface().scaled_fun(&[0.5], &mut []), f64::NEG_INFINITY);
}

#[test]
fn the_tuner_keeps_out_of_where_the_fun_is_not_finite() {
    let cliffs: [fn(&[f64]) -> f64; 2] = [
        |x| if x[0] > 0.6 { f64::NAN } else { x[0] },
        |x| if x[0] > 0.6 { f64::INFINITY } else { x[0] },
    ];
    for fun in cliffs {
        let (model, mut settings) = (Formula(&[[0.0, 1.0]], fun), [0.9]);
        let refusal = Tuner::default().step(&model, &mut settings, &[]).unwrap_err();
        assert!(refusal.to_string().starts_with("the model's fun is") && settings == [0.9]);
        assert_near(Tuner::default().best(&model, &mut settings, &[]).unwrap().fun(), 0.6, 1e-3);
        assert!(Tuner::default().step(&model, &mut settings, &[]).unwrap().fun() <= 0.6);
    }
}

#[test]
fn an_unsound_model_is_refused_by_name_and_changes_nothing() {
    for (model, words) in [
        (Formula(&[], |_| 0.0), "number of settings is 0"),
        (Formula(&[[0.0, 1.0]; 129], |_| 0.0), "number of settings is 129"),
        (Formula(&[[0.0, 1.0]; 2], |_| 0.0), "settings has 1 values, but needs 2"),
        (Formula(&[[2.0, 1.0]], |_| 0.0), "end is 1"),
        (Formula(&[[f64::NAN, 1.0]], |_| 0.0), "start is NaN"),
        (Formula(&[[0.0, f64::INFINITY]], |_| 0.0), "end is inf"),
        (Formula(&[[0.0, 1.0]], |_| f64::NAN), "fun is NaN"),
        (Formula(&[[0.0, 1.0]], |_| f64::NEG_INFINITY), "fun is -inf"),
    ] {
        for tune in [Tuner::step, Tuner::best] {
            let mut settings = [7.0];
            let refusal = tune(&Tuner::default(), &model, &mut settings, &[]).unwrap_err();
            assert!(refusal.to_string().contains(words) && settings == [7.0], "{refusal}");
        }
    }
}
