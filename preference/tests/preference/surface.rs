use playfit_preference::{FunModel, SeededRng, StreamedSurface, Surface, Tuner};

use crate::{MODELS, assert_near};

#[test]
fn gradients_match_finite_differences() {
    let mut rng = SeededRng::new(1);
    for surface in MODELS.iter().map(|model| model.surface()) {
        for _ in 0..50 {
            let ([x, y], traits) = ([rng.uniform(), rng.uniform()], [rng.uniform()]);
            let fun = |x, y| surface.fun(&[x, y], &traits).unwrap();
            let mut gradient = [0.0; 2];
            assert_eq!(surface.gradient(&[x, y], &traits, &mut gradient), Ok(fun(x, y)));
            assert_near(gradient[0], (fun(x + 1e-6, y) - fun(x - 1e-6, y)) / 2e-6, 1e-6);
            assert_near(gradient[1], (fun(x, y + 1e-6) - fun(x, y - 1e-6)) / 2e-6, 1e-6);
        }
    }
}

#[test]
fn a_copy_in_single_precision_agrees_with_the_model() {
    for model in &*MODELS {
        let numbers: Vec<f32> = model.surface().numbers().iter().map(|&n| n as f32).collect();
        let small = Surface::new(&numbers).unwrap().chance(&[0.25, 0.5], &[0.75, 0.5], &[0.5]);
        let full = model.chance(&[0.25, 0.5], &[0.75, 0.5], &[0.5]);
        assert_near(small.unwrap().get().into(), full.unwrap().get(), 1e-5);
    }
}

#[test]
fn damaged_numbers_are_refused_or_give_sound_answers() {
    for model in &*MODELS {
        let whole: Vec<f32> = model.surface().numbers().iter().map(|&n| n as f32).collect();
        assert!(Surface::new(&[&whole[..], &[0.0]].concat()).is_err());
        for at in 0..whole.len() {
            assert!(Surface::new(&whole[..at]).is_err());
            for damage in [f32::NAN, f32::MAX, -1e6, 1e6, -1.0, 0.0, 0.5, 1.0, 2.0, 3.0] {
                let mut numbers = whole.clone();
                numbers[at] = damage;
                let Ok(surface) = Surface::new(&numbers) else { continue };
                let mut settings = vec![1e9; surface.setting_ranges().len()];
                let traits = vec![0.5; surface.trait_ranges().len()];
                assert!((0.0..=1.0).contains(&surface.fun(&settings, &traits).unwrap()));
                Tuner::default().step(surface, &mut settings, &traits).unwrap();
                assert!(
                    surface.setting_ranges().zip(&settings).all(|(range, x)| range.contains(x))
                );
            }
        }
    }
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let refusal = Surface::new(&[2.0, 0.0, 1.0, 0.0]).unwrap_err().to_string();
    assert_eq!(refusal, "the surface's format is 2, but must be 1; a newer playfit may read it");
}

#[test]
fn a_streamed_surface_gives_the_same_bits_and_refuses_the_same_damage() {
    let (mut rng, mut ensembles) = (SeededRng::new(1), 0);
    for surface in MODELS.iter().map(|model| model.surface()) {
        let stream = |numbers: &[f64]| StreamedSurface::<_, 3>::new(Vec::from(numbers).into_iter());
        let Ok(streamed) = stream(surface.numbers()) else { continue };
        ensembles += 1;
        for _ in 0..50 {
            let point = [rng.uniform(), rng.uniform(), rng.uniform()];
            let (mut expected, mut found) = ([0.0; 2], [0.0; 2]);
            let fun = surface.scaled_fun(&point, &mut expected);
            assert_eq!((streamed.scaled_fun(&point, &mut found), found), (fun, expected));
            let (settings, traits) = point.split_at(2);
            assert_eq!(Ok(streamed.fun(settings, traits)), surface.fun(settings, traits));
        }
        assert!(StreamedSurface::<_, 2>::new(surface.numbers().iter().copied()).is_err());
        for at in 0..surface.numbers().len().min(200) {
            assert!(stream(&surface.numbers()[..at]).is_err());
            for damage in [f64::NAN, 1e7, -1.0, 0.5, 2.0] {
                let mut numbers = surface.numbers().to_vec();
                numbers[at] = damage;
                assert_eq!(stream(&numbers).is_ok(), Surface::new(&numbers).is_ok());
            }
        }
    }
    // Only the paper's single network is refused.
    assert_eq!(ensembles, MODELS.len() - 1);
}
