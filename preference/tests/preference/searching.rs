//! A study looks over its ranges before it settles, and takes up what it finds there.

use playfit_preference::{Choice, Recommendation, SeededRng, Study, Survey};

use crate::assert_near;

fn choice(fun: impl Fn(f64) -> f64, first: f64, second: f64) -> Choice {
    if fun(first) > fun(second) { Choice::First } else { Choice::Second }
}

/// Runs a study of one setting from 0 to 1, whose games pass through `played`, until it is settled.
fn settled(fun: impl Fn(f64) -> f64, played: impl Fn(f64) -> f64) -> Recommendation {
    let mut rng = SeededRng::new(1);
    let mut study = Study::new([("x", 0.0..=1.0)], &mut rng).unwrap();
    let mut sit = |tester| {
        for _ in 0..8 {
            let pair = study.next(tester, &mut rng).unwrap();
            let [a, b] = [pair.first()[0], pair.second()[0]].map(&played);
            study.record(tester, &[a], &[b], choice(&fun, a, b), &mut rng).unwrap();
        }
        study.best().unwrap()
    };
    (0..16).map(&mut sit).find(Recommendation::is_settled).expect("it never settled")
}

/// A broad hill at 0.3, and a peak at 0.85 that is twice as high.
fn hill_and_peak(x: f64) -> f64 {
    let bump = |top: f64, width: f64| (-((x - top) / width).powi(2)).exp();
    bump(0.3, 0.3).max(2.0 * bump(0.85, 0.05))
}

#[test]
fn a_narrow_peak_is_found() {
    assert_near(settled(hill_and_peak, |x| x).settings()[0], 0.85, 0.02);
}

#[test]
fn a_study_settles_just_short_of_a_cliff() {
    let best = settled(|x| if x < 0.7 { x } else { -1.0 }, |x| x);
    assert!((0.63..0.7).contains(&best.settings()[0]), "{best:?}");
}

#[test]
fn a_setting_that_the_game_rounds_can_settle_and_its_resolution_is_coarse() {
    // The logarithms of the whole numbers from 1 to 8, to base 8. The widest gap is a third, and the
    // resolution leaves out its middle 0.05.
    let best = settled(|x| -(x - 0.8).abs(), |x| 8_f64.powf(x).round().log(8.0));
    assert_near(best.settings()[0], 0.8, 0.08);
    assert_near(best.resolution(), 0.283, 0.04);
}

#[test]
fn answers_about_half_of_a_range_do_not_settle_it() {
    let mut rng = SeededRng::new(1);
    let mut study = Study::new([("x", 0.0..=1.0)], &mut rng).unwrap();
    assert_eq!(study.best().unwrap().resolution(), 1.0);
    for tester in (0..60).map(|at| at / 6) {
        let [a, b] = [(); 2].map(|()| 0.6 * rng.uniform());
        study.record(tester, &[a], &[b], choice(hill_and_peak, a, b), &mut rng).unwrap();
    }
    // A twentieth of the range lies 0.35 or more above 0.6.
    let best = study.best().unwrap();
    assert!(!best.is_settled(), "{best:?}");
    assert_near(best.resolution(), 0.7, 0.06);
}

#[test]
fn a_fit_takes_up_a_narrow_peak_that_a_few_answers_show() {
    let (mut survey, mut rng) = (Survey::new(&["x", "y"], &[]).unwrap(), SeededRng::new(1));
    let (hill, peak) = ([0.3, 0.6], [0.85, 0.15]);
    let bump = |[x, y]: [f64; 2], top: [f64; 2], width: f64| {
        (-((x - top[0]).hypot(y - top[1]) / width).powi(2)).exp()
    };
    let fun = |game| bump(game, hill, 0.4).max(2.0 * bump(game, peak, 0.08));
    // Random pairs, and then six that set the peak against the hill's top.
    for at in 0..126 {
        let mut game = |top: [f64; 2]| {
            top.map(|x| if at < 120 { rng.uniform() } else { x + 0.01 * rng.normal() })
        };
        let [a, b] = [game(peak), game(hill)];
        let [winner, loser] = if fun(a) - fun(b) > 0.2 * rng.normal() { [a, b] } else { [b, a] };
        survey.record(at % 12, &winner, &loser, &[]).unwrap();
    }
    let best = Study::from_survey(&survey, &mut rng).unwrap().best().unwrap();
    assert!((best.settings()[0] - 0.85).hypot(best.settings()[1] - 0.15) < 0.05, "{best:?}");
}
