use playfit_preference::{SeededRng, Surface, Tuner};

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
