use playfit_preference::{Agreement, Correlation};

use crate::assert_near;

#[test]
fn table_one_and_the_order_effect_match_the_paper() {
    for (agreeing, pairs, coefficient, p_value) in [
        (25, 52, -0.0384, 0.4449),
        (31, 52, 0.1923, 0.1058),
        (23, 52, -0.1153, 0.2442),
        (20, 52, -0.2307, 0.0631),
        (28, 52, 0.0769, 0.3389),
        (26, 56, -0.0714, 0.3444),
    ] {
        let agreement = Agreement::new(agreeing, pairs).unwrap();
        assert_near(agreement.coefficient(), coefficient, 1e-4);
        assert_near(agreement.p_value().get(), p_value, 1e-4);
    }
}

#[test]
fn table_two_matches_the_paper() {
    for (coefficient, p_value) in [
        (-0.4058, 2.80e-5),
        (-0.4324, 7.01e-6),
        (0.3305, 7.82e-4),
        (0.2175, 0.0296),
        (0.0494, 0.6249),
    ] {
        let found = Correlation::new(coefficient, 100).unwrap().p_value().get();
        assert_near(found / p_value, 1.0, 0.005);
    }
}

#[test]
fn binomial_tails_equal_sums_of_pascals_triangle() {
    let mut row = vec![1_u64];
    for pairs in 1..=60 {
        row = (0..=pairs)
            .map(|at| row.get(at).unwrap_or(&0) + if at > 0 { row[at - 1] } else { 0 })
            .collect();
        for agreeing in pairs.div_ceil(2)..=pairs {
            let exact = row[agreeing..].iter().sum::<u64>() as f64 / (1_u64 << pairs) as f64;
            assert_near(
                Agreement::new(agreeing, pairs).unwrap().p_value().get() / exact,
                1.0,
                1e-11,
            );
        }
    }
}

#[test]
fn a_billion_pairs_follow_the_normal_distribution() {
    let one_deviation_up = Agreement::new(500_015_812, 1_000_000_000).unwrap();
    assert_near(one_deviation_up.p_value().get(), 0.158_655, 1e-4);
}

#[test]
fn ties_are_left_out_and_orders_are_counted() {
    let feature = Agreement::of_feature(&[2.0, 1.0, 5.0, 9.0], &[1.0, 1.0, 7.0, 0.0]);
    assert_eq!(feature, Agreement::new(2, 3));
    assert_eq!(Agreement::of_order(&[true, false, false]), Agreement::new(1, 3));
}

#[test]
fn with_four_samples_the_p_value_is_one_less_the_correlation() {
    let correlation = Correlation::between(&[1.0, 2.0, 3.0, 4.0], &[1.0, 3.0, 2.0, 4.0]).unwrap();
    assert_near(correlation.p_value().get(), 0.2, 1e-12);
    assert_near(correlation.t_statistic(), 0.8 * (2.0_f64 / 0.36).sqrt(), 1e-12);
    assert_eq!(Correlation::new(-1.0, 4).unwrap().p_value().get(), 0.0);
}

#[test]
fn what_cannot_be_tested_is_refused() {
    assert!(Agreement::new(0, 0).is_err() && Agreement::new(3, 2).is_err());
    assert!(Agreement::new(0, usize::MAX).is_err());
    assert!(Agreement::of_feature(&[1.0], &[1.0]).is_err());
    assert!(Agreement::of_feature(&[f64::NAN], &[1.0]).is_err());
    assert!(Correlation::between(&[0.1; 3], &[1.0, 2.0, 3.0]).is_err());
    assert!(Correlation::between(&[], &[]).is_err() && Correlation::new(1.1, 9).is_err());
}
