use playfit_core::Estimate;
use playfit_sitting::{GameNorms, HeadStart};

fn norms(rating: f64, deviation: f64) -> GameNorms {
    GameNorms::new(rating, deviation).unwrap()
}

fn known(rating: f64) -> Estimate {
    Estimate::new(rating, 0.001).unwrap()
}

#[track_caller]
fn assert_near(estimate: Estimate, rating: f64, deviation: f64) {
    let error = (estimate.rating() - rating).abs() + (estimate.deviation() - deviation).abs();
    assert!(error < 1e-6, "{estimate:.6}");
}

#[test]
fn age_alone_moves_the_mean() {
    let sums = HeadStart::new(norms(2400.0, 250.0).with_age_trend(10.0, 300.0).unwrap());
    assert_near(sums.estimate([]), 2400.0, 250.0);
    assert_near(sums.with_age(8.5).unwrap().estimate([]), 1950.0, 250.0);
}

/// For standard normals, `E[y | x] = c S^-1 x` and `Var = 1 - c S^-1 c`.
#[test]
fn other_games_count_as_in_a_multivariate_normal() {
    let start = HeadStart::new(norms(1000.0, 100.0)).with_correlation(0.6).unwrap();
    let (first, second) = (norms(2000.0, 200.0), norms(0.0, 50.0));
    assert_near(start.estimate([(first, known(2400.0))]), 1120.0, 80.0);

    // An error as large as the spread makes S = 2.
    let unsure = Estimate::new(2400.0, 200.0).unwrap();
    assert_near(start.estimate([(first, unsure)]), 1060.0, 100.0 * 0.82_f64.sqrt());

    // With S = [[1, 0.6], [0.6, 1]], each weight is 0.6 / 1.6.
    let both = start.estimate([(first, known(2400.0)), (second, known(-50.0))]);
    assert_near(both, 1037.5, 100.0 * 0.55_f64.sqrt());
}

#[test]
fn a_rating_that_age_explains_adds_nothing_to_age() {
    let sums = norms(2400.0, 250.0).with_age_trend(10.0, 300.0).unwrap();
    let start = HeadStart::new(norms(1350.0, 200.0)).with_age(12.0).unwrap();
    assert_eq!(start.estimate([(sums, known(3000.0))]).rating(), 1350.0);
}

#[test]
fn extremes_saturate_and_nonsense_is_refused() {
    let start = HeadStart::new(norms(0.0, 10_000.0));
    assert_eq!(start.estimate([(norms(-1e5, 0.001), known(1e5))]).rating(), 1e5);
    assert!(start.clone().with_age(-1.0).is_err());
    assert!(start.with_correlation(1.0).is_err());
    assert!(GameNorms::new(1500.0, 0.0).is_err());
    assert!(norms(0.0, 1.0).with_age_trend(10.0, f64::NAN).is_err());
}
