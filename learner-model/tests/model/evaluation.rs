use playfit_core::SeededRng;
use playfit_learner_model::{Evaluation, Probability, Score};

fn evaluate(forecasts: &[(f64, bool)]) -> Evaluation {
    let mut evaluation = Evaluation::default();
    for &(chance, right) in forecasts {
        evaluation.record(Probability::new(chance).unwrap(), Score::from(right));
    }
    evaluation
}

#[test]
fn scores_match_a_calculation_by_hand() {
    let evaluation =
        evaluate(&[(0.1, false), (0.45, false), (0.35, true), (0.8, true), (0.8, false)]);
    let log_loss = -(0.9_f64 * 0.55 * 0.35 * 0.8 * 0.2).ln() / 5.0;
    for (ours, by_hand) in [
        (evaluation.auc(), 3.5 / 6.0),
        (evaluation.log_loss(), log_loss),
        (evaluation.brier_score(), (0.01 + 0.2025 + 0.4225 + 0.04 + 0.64) / 5.0),
        (evaluation.calibration_error(), (0.1 + 0.45 + 0.65 + 0.6) / 5.0),
    ] {
        assert!((ours.unwrap() - by_hand).abs() < 1e-12, "{ours:?} against {by_hand}");
    }
    assert!(evaluation.calibration().map(|bin| bin.count()).eq([1, 1, 1, 2]));
}

#[test]
fn auc_is_within_a_ten_thousandth_of_counting_every_pair() {
    let mut rng = SeededRng::new(3);
    let mut forecast = |_| {
        let chance = rng.uniform();
        (chance, rng.uniform() < chance)
    };
    let forecasts: Vec<_> = (0..2000).map(&mut forecast).collect();
    let (right, wrong): (Vec<_>, Vec<_>) =
        forecasts.iter().copied().partition(|forecast| forecast.1);
    let ordered: usize = right.iter().map(|a| wrong.iter().filter(|b| a.0 > b.0).count()).sum();
    let exact = ordered as f64 / (right.len() * wrong.len()) as f64;
    assert!((evaluate(&forecasts).auc().unwrap() - exact).abs() < 1e-4);
}

#[test]
fn too_little_gives_no_value_and_certainty_stays_finite() {
    assert_eq!(evaluate(&[]).log_loss(), None);
    assert_eq!(evaluate(&[(0.5, true)]).auc(), None);
    let wrong = evaluate(&[(0.0, true), (1.0, false)]);
    assert!(wrong.log_loss().unwrap().is_finite() && wrong.auc() == Some(0.0));
}
