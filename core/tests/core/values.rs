//! The checked values at their edges.

use core::time::Duration;

use playfit_core::{Estimate, Probability, Score, Timestamp};

#[test]
fn refusals_name_the_value_and_the_range() {
    let refusals = [
        (Score::new(f64::NAN).err(), "score is NaN, but must be from 0 to 1"),
        (Probability::new(-1e-300).err(), "probability is -1e-300, but must be from 0 to 1"),
        (Estimate::new(1e300, 1.0).err(), "rating is 1e300, but must be from -100000 to 100000"),
        (Estimate::new(0.0, 0.0).err(), "deviation is 0, but must be from 0.001 to 10000"),
    ];
    for (refusal, message) in refusals {
        assert_eq!(refusal.unwrap().to_string(), message);
    }
}

#[test]
fn saturating_values_pass_the_checks() {
    for value in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0] {
        let estimate = Estimate::saturating(value, value);
        assert_eq!(Estimate::new(estimate.rating(), estimate.deviation()), Ok(estimate));
        assert!(Score::new(Score::saturating(value).get()).is_ok());
    }
}

#[test]
fn time_saturates_instead_of_overflowing() {
    let (first, last) = (Timestamp::from_days(i64::MIN), Timestamp::from_days(i64::MAX));
    assert_eq!(first + Duration::MAX, last);
    assert_eq!(last.since(first), Duration::from_secs(2_000_000_000_000));
    assert_eq!(first.days_since(last), 0.0);
    assert!(Timestamp::from_secs_f64(f64::NAN).is_err());
}

/// The first values are from xoshiro128++ and the Box-Muller transform, written out in Python. The
/// digest is pinned seeded output: it fails if an update of libm changes a bit of `log` or `cos`.
#[test]
fn normal_values_are_the_same_in_every_release() {
    let mut rng = playfit_core::SeededRng::new(1);
    for expected in [-0.9439795190574141, -1.6231185487568631, -0.12095010051781373] {
        assert!((rng.normal() - expected).abs() < 1e-15);
    }
    let bits = (0..100_000).map(|_| rng.normal().to_bits());
    assert_eq!(
        bits.fold(0_u64, |digest, bits| digest.wrapping_mul(31).wrapping_add(bits)),
        5_175_551_834_406_658_860
    );
}

#[cfg(feature = "serde")]
mod saved {
    use playfit_core::{Estimate, Score, SeededRng};

    #[test]
    fn a_generator_resumes_where_it_was_saved() {
        let mut rng = SeededRng::new(1);
        rng.normal();
        let mut from_json: SeededRng = serde_json::from_value(serde_json::json!(rng)).unwrap();
        let mut from_postcard: SeededRng =
            postcard::from_bytes(&postcard::to_allocvec(&rng).unwrap()).unwrap();
        assert_eq!([from_json.uniform(), from_postcard.uniform()], [rng.uniform(); 2]);
    }

    #[test]
    fn a_newer_format_is_refused_by_name() {
        let refusal = serde_json::from_str::<Estimate>(r#"{"V7":{}}"#).unwrap_err();
        assert!(refusal.to_string().contains("newer playfit, in format 7"), "{refusal}");
        let mut bytes = postcard::to_allocvec(&Estimate::<f64>::default()).unwrap();
        bytes[0] += 1;
        assert!(postcard::from_bytes::<Estimate>(&bytes).is_err());
    }

    #[test]
    fn loading_runs_the_checks() {
        assert!(serde_json::from_str::<Score>("2").is_err());
        assert!(serde_json::from_str::<Estimate>(r#"{"V1":{"rating":0,"deviation":0}}"#).is_err());
        assert!(postcard::from_bytes::<SeededRng>(&[0; 17]).is_err());
    }
}
