//! A model from outside the library runs under a coach.

use playfit_adaptive_selector::{DomainPolicy, Steering};

use crate::knowledge_tracing::KnowledgeTracing;
use crate::*;

const DOMAINS: usize = 12;
const NOW: Timestamp = Timestamp::ZERO;

/// Twenty unrated items in each domain.
fn coach() -> Coach<KnowledgeTracing> {
    let item =
        |n: usize| Item::new(format!("item {n}")).with_domain(format!("domain {}", n % DOMAINS));
    let bank = Bank::new((0..20 * DOMAINS).map(item)).unwrap();
    Coach::from_parts(bank, KnowledgeTracing(0.1), Steering::default())
}

/// The true chance on an item. Items run from hard to easy, whether or not their domain is known.
fn true_chance(item: usize, is_known: bool) -> f64 {
    let ease = (item / DOMAINS) as f64 / 19.0;
    if is_known { 0.6 + 0.39 * ease } else { 0.05 + 0.55 * ease }
}

/// The true chances that 300 pupils met, less those of the first 100. They learn as the model says.
fn class(coach: &mut Coach<KnowledgeTracing>, is_coached: bool) -> Vec<f64> {
    let (mut rng, mut chances) = (SeededRng::new(1), Vec::new());
    for _ in 0..300 {
        let mut learner = coach.new_learner();
        let mut knows: [bool; DOMAINS] = std::array::from_fn(|_| rng.uniform() < 0.5);
        for _ in 0..60 {
            let turn = coach.next(&mut learner, NOW, &mut rng).unwrap();
            let item = if is_coached { turn.index() } else { rng.index(20 * DOMAINS) };
            let chance = true_chance(item, knows[item % DOMAINS]);
            coach
                .record_item(&mut learner, &format!("item {item}"), rng.uniform() < chance, NOW)
                .unwrap();
            knows[item % DOMAINS] |= rng.uniform() < 0.1;
            chances.push(chance);
        }
    }
    chances.split_off(100 * 60)
}

#[test]
fn knowledge_tracing_gives_the_chances_of_a_calculation_by_hand() {
    let mut coach = coach();
    let mut learner = coach.new_learner();
    let first = coach.record_item(&mut learner, "item 0", true, NOW).unwrap().chance().get();
    // Known: 0.5 × 0.9 / 0.6 = 0.75, then 0.75 + 0.25 × 0.1 = 0.775. Right: 0.775 × 0.9 + 0.225 × 0.3.
    let [same_domain, other] =
        ["item 12", "item 1"].map(|id| coach.chance(&learner, id, NOW).unwrap().get());
    for (ours, by_hand) in [(first, 0.6), (same_domain, 0.765), (other, 0.6)] {
        assert!((ours - by_hand).abs() < 1e-12, "{ours} against {by_hand}");
    }
}

#[test]
fn a_coach_holds_its_target_with_knowledge_tracing() {
    for target in [0.6, 0.7, 0.8] {
        let [coached, at_random] = [true, false].map(|is_coached| {
            let mut coach = coach();
            coach.set_target(target).unwrap();
            let chances = class(&mut coach, is_coached);
            (mean(chances.iter().copied()), mean(chances.iter().map(|it| (it - target).abs())))
        });
        println!("Target {target}: rate and item gap {coached:.3?}, and at random {at_random:.3?}");
        assert!((coached.0 - target).abs() < 0.04 && coached.1 < at_random.1);
    }
}

#[test]
fn the_coach_counts_answers_by_domain_and_finds_the_weakest() {
    let mut coach = coach();
    let (mut learner, mut rng) = (coach.new_learner(), SeededRng::new(1));
    for item in 0..3 * DOMAINS {
        coach.record_item(&mut learner, &format!("item {item}"), item % DOMAINS != 7, NOW).unwrap();
    }
    assert!(coach.domain_reports(&learner, NOW).map(|it| it.answers()).eq([3; DOMAINS]));
    coach.set_domain_policy(DomainPolicy::weakest_first()).unwrap();
    assert_eq!(coach.next(&mut learner, NOW, &mut rng).unwrap().index() % DOMAINS, 7);
}

#[cfg(feature = "serde")]
#[test]
fn a_coach_with_a_model_of_ones_own_is_saved_shared_and_resumed() {
    fn reloaded<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
        let value: T = serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap();
        postcard::from_bytes(&postcard::to_allocvec(&value).unwrap()).unwrap()
    }
    let (mut unbroken, mut resumed) = (coach(), coach());
    let (mut learner, mut copy) = (unbroken.new_learner(), resumed.new_learner());
    for seed in 0..30 {
        let turn = unbroken.next(&mut learner, NOW, &mut SeededRng::new(seed)).unwrap();
        let feedback = unbroken.record(&mut learner, turn.clone(), seed % 3 > 0, NOW).unwrap();

        (resumed, copy) = reloaded(&(resumed, copy));
        let rng = &mut SeededRng::new(seed);
        assert_eq!(resumed.next(&mut copy, NOW, rng).unwrap(), turn);
        let observed = resumed.observe(&mut copy, turn, seed % 3 > 0, NOW, rng).unwrap();
        assert_eq!(observed.feedback, feedback);
        assert_eq!(resumed.absorb(&reloaded(&observed.evidence)), Ok(1));
    }
    let mut other = coach();
    other.adopt(&reloaded(resumed.calibration())).unwrap();
    assert!(other.items().map(|it| it.difficulty()).eq(unbroken.items().map(|it| it.difficulty())));
}
