//! Items of a bank that are rated by their features.

use playfit_adaptive_selector::{
    Adaptation, Error, FeatureReport, Layer, Layered, PocketCoach, PocketLearner, Steering,
};

use crate::*;

/// A sum, and its true difficulty: 90 points for each carry and 160 for each digit. Its font does nothing.
pub fn sum(id: impl AsRef<str>, rng: &mut SeededRng) -> (Item, f64) {
    let digits = 1 + rng.index(5);
    let (carries, digits) = (rng.index(digits + 1) as f64, digits as f64);
    let features =
        [("carries", carries), ("digits", digits), ("font", rng.normal().exp()), ("base", 10.0)];
    (Item::new(id).with_features(features), 900.0 + 90.0 * carries + 160.0 * digits)
}

fn sums(count: usize, rng: &mut SeededRng) -> (Vec<Item>, Vec<f64>) {
    (0..count).map(|n| sum(format!("sum {n}"), rng)).unzip()
}

/// Children about 1600 play 40 turns each. Returns the true chances.
fn class(coach: &mut Coach, truth: &[f64], children: usize, rng: &mut SeededRng) -> Vec<f64> {
    let mut chances = Vec::new();
    for _ in 0..children {
        let (mut learner, skill) = (coach.new_learner(), 1600.0 + 150.0 * rng.normal());
        for _ in 0..40 {
            let turn = coach.next(&mut learner, Timestamp::ZERO, rng).unwrap();
            chances.push(true_chance(skill, truth[turn.index()]));
            let is_right = rng.uniform() < chances[chances.len() - 1];
            coach.record(&mut learner, turn, is_right, Timestamp::ZERO).unwrap();
        }
    }
    chances
}

fn gap(chances: &[f64]) -> f64 {
    mean(chances.iter().map(|chance| (chance - 0.7).abs()))
}

fn report<'a>(coach: &'a Coach, name: &str) -> FeatureReport<'a> {
    coach.feature_reports().into_iter().find(|report| report.name() == name).unwrap()
}

/// A coach that has replayed a log in which no item comes twice. `item` makes each.
fn replayed(answers: usize, mut item: impl FnMut(String, &mut SeededRng) -> (Item, f64)) -> Coach {
    let (mut coach, mut rng) = (Coach::new(Bank::default()), SeededRng::new(1));
    for child in 0..answers / 50 {
        let (mut learner, skill) = (coach.new_learner(), 1500.0 + 150.0 * rng.normal());
        for number in 0..50 {
            let (new, difficulty) = item(format!("{child} {number}"), &mut rng);
            coach.add_items([new.clone()]).unwrap();
            let is_right = rng.uniform() < true_chance(skill, difficulty + 110.0 * rng.normal());
            coach.record_item(&mut learner, new.id(), is_right, Timestamp::ZERO).unwrap();
        }
    }
    coach
}

#[test]
fn the_true_weights_are_found_and_put_in_words() {
    let coach = replayed(10_000, sum);
    for (name, truth) in [("carries", 90.0), ("digits", 160.0), ("font", 0.0)] {
        let learnt = report(&coach, name).points_per_step();
        assert!((learnt.rating() - truth).abs() < 28.0, "{name}: {learnt}");
        assert!(learnt.deviation() < 9.0 + 0.15 * truth, "{name}: {learnt}");
    }
    let words = |name| report(&coach, name).to_string();
    assert!(words("carries").starts_with("carries: each 1 more adds "), "{}", words("carries"));
    assert!(words("digits").contains("), between 1 and 5"), "{}", words("digits"));
    assert_eq!(words("base"), "base: it has always been 10, so nothing can be said");
}

#[test]
fn a_hump_a_rare_flag_and_a_feature_that_is_only_sometimes_there_are_learnt() {
    let coach = replayed(10_000, |id, rng| {
        let (share, is_rare, is_boss) = (rng.uniform(), rng.uniform() < 0.03, rng.uniform() < 0.2);
        let features = [("share", share), ("rare", f64::from(is_rare))]
            .into_iter()
            .chain(is_boss.then_some(("boss", 1.0)));
        let difficulty = 1600.0 - 1600.0 * (share - 0.5).powi(2) - 300.0 * f64::from(is_rare)
            + 250.0 * f64::from(is_boss);
        (Item::new(id).with_features(features), difficulty)
    });
    let [share, rare, boss] = ["share", "rare", "boss"].map(|name| report(&coach, name));
    let hump = share.points_at(0.5).rating()
        - 0.5 * (share.points_at(0.1).rating() + share.points_at(0.9).rating());
    assert!((hump - 256.0).abs() < 150.0 && share.to_string().contains("but unevenly"), "{share}");
    assert!(
        (rare.points_per_step().rating() + 300.0).abs() < 130.0
            && rare.to_string().contains("takes off"),
        "{rare}"
    );
    assert!(
        (boss.points_at(1.0).rating() - 250.0).abs() < 60.0
            && boss.to_string().starts_with("boss: having it adds"),
        "{boss}"
    );
}

#[test]
fn a_large_bank_is_served_better_with_features_and_a_new_item_is_rated_at_once() {
    let mut rng = SeededRng::new(1);
    let (items, truth) = sums(5000, &mut rng);
    let mut bare = Coach::new(Bank::from_ids(items.iter().map(Item::id)).unwrap());
    let mut coach = Coach::new(Bank::new(items).unwrap());
    let [without, with] =
        [&mut bare, &mut coach].map(|it| gap(&class(it, &truth, 75, &mut rng)[1000..]));
    assert!(with < 0.14 && without > with + 0.07, "{with} against {without}");

    let new = |id, digits| Item::new(id).with_features([("carries", 1.0), ("digits", digits)]);
    coach.add_items([new("short", 2.0), new("long", 4.0)]).unwrap();
    let [short, long] = ["short", "long"].map(|id| coach.item(id).unwrap().difficulty().rating());
    assert!(long > short + 200.0, "{short}, {long}");

    let pack = coach.pack().unwrap();
    let pocket = PocketCoach::<4>::new(&pack).unwrap();
    let first_digits = |skill: f64| {
        let mut child: PocketLearner = pocket.new_learner_from(Estimate::new(skill, 50.0).unwrap());
        let turn = pocket.next(&mut child, Timestamp::ZERO, &mut SeededRng::new(1)).unwrap();
        coach.item(turn.item()).unwrap().difficulty().rating()
    };
    assert!(first_digits(1900.0) > first_digits(1400.0) + 300.0);
}

#[test]
fn serving_strong_children_the_long_sums_does_not_inflate_the_weights() {
    let ratios = (0..6).map(|seed| {
        let mut rng = SeededRng::new(seed);
        let (items, mut truth) = sums(5000, &mut rng);
        truth.iter_mut().for_each(|it| *it += 100.0 * rng.normal());
        let mut coach = Coach::new(Bank::new(items).unwrap());
        class(&mut coach, &truth, 300, &mut rng);
        report(&coach, "digits").points_per_step().rating() / 160.0
    });
    let ratio = mean(ratios);
    assert!((0.8..1.33).contains(&ratio), "{ratio}");
}

#[test]
fn an_item_that_its_features_misdescribe_learns_its_own_error() {
    let (mut coach, mut rng) = (replayed(3000, sum), SeededRng::new(2));
    let twins = ["plain", "tricky"]
        .map(|id| Item::new(id).with_features([("carries", 1.0), ("digits", 2.0)]));
    coach.add_items(twins).unwrap();
    for _ in 0..400 {
        let mut learner = coach.new_learner();
        for (id, difficulty) in [("plain", 1310.0), ("tricky", 1710.0)] {
            let is_right = rng.uniform() < true_chance(1500.0, difficulty);
            coach.record_item(&mut learner, id, is_right, Timestamp::ZERO).unwrap();
        }
    }
    let [plain, tricky] =
        ["plain", "tricky"].map(|id| coach.item(id).unwrap().difficulty().rating());
    assert!((tricky - plain - 400.0).abs() < 140.0, "{plain}, {tricky}");
}

#[test]
fn useless_features_do_no_harm_to_a_rated_bank() {
    let mean_gap = |features: usize| {
        mean((0..6).map(|seed| {
            let mut rng = SeededRng::new(seed);
            let truth: Vec<f64> =
                ladder(300).iter().map(|it| it.rating().unwrap() + 100.0 * rng.normal()).collect();
            let mut noise =
                || Vec::from_iter((0..features).map(|at| (at.to_string(), rng.normal())));
            let items = ladder(300).into_iter().map(|item| item.with_features(noise()));
            gap(&class(
                &mut Coach::new(Bank::new(items).unwrap()),
                &truth,
                40,
                &mut SeededRng::new(seed),
            ))
        }))
    };
    let (without, with) = (mean_gap(0), mean_gap(6));
    assert!(with < without + 0.012, "{with} against {without}");
}

#[test]
fn what_unrated_items_teach_does_not_move_those_that_are_rated() {
    let mut coach = replayed(3000, sum);
    let (item, _) = sum("rated", &mut SeededRng::new(1));
    coach
        .add_items([item.with_features([("carries", 5.0), ("digits", 5.0)]).with_rating(2150.0)])
        .unwrap();
    assert!((coach.item("rated").unwrap().difficulty().rating() - 2150.0).abs() < 1.0);
}

#[test]
fn features_correct_a_wrong_formula_and_hardly_move_a_measured_item() {
    // The designer's formula leaves out the carries.
    let guessed = |item: Item| {
        let digits = item.features().iter().find(|(name, _)| *name == "digits").unwrap().1;
        item.with_rating(1000.0 + 160.0 * digits)
    };
    let mut coach = replayed(5000, |id, rng| {
        let (item, difficulty) = sum(id, rng);
        (guessed(item), difficulty)
    });
    let carries = report(&coach, "carries");
    assert!(
        carries.is_correction() && (carries.points_per_step().rating() - 90.0).abs() < 35.0,
        "{carries}"
    );

    let pair = |name: &str, deviation: f64| {
        let item = |carries: f64| {
            guessed(
                Item::new(format!("{name} {carries}"))
                    .with_features([("carries", carries), ("digits", 4.0)]),
            )
        };
        [0.0, 4.0].map(|carries| item(carries).with_deviation(deviation))
    };
    coach.add_items([pair("rough", 150.0), pair("measured", 20.0)].concat()).unwrap();
    let apart = |name: &str| {
        let [none, four] =
            [0, 4].map(|it| coach.item(&format!("{name} {it}")).unwrap().difficulty().rating());
        four - none
    };
    assert!(apart("rough") > 200.0 && apart("measured") < 25.0);
}

#[test]
fn frozen_items_keep_their_ratings_and_the_layer_can_be_turned_off() {
    let mut rng = SeededRng::new(1);
    let (items, truth) = sums(200, &mut rng);
    let bank = Bank::new(items).unwrap();
    let mut coach = Coach::new(bank.clone());
    class(&mut coach, &truth, 5, &mut rng);
    coach.set_adaptation(Adaptation::ItemsFrozen);
    let ratings =
        |coach: &Coach| Vec::from_iter(coach.items().map(|item| item.difficulty().rating()));
    let before = ratings(&coach);
    class(&mut coach, &truth, 5, &mut rng);
    assert_eq!(ratings(&coach), before);

    let off = Layered::default().with_prior(Layer::Features, 0.0).unwrap();
    let mut coach = Coach::from_parts(bank, off, Steering::default());
    let mut bare = Coach::new(Bank::from_ids(coach.bank().items().iter().map(Item::id)).unwrap());
    let [off, bare] =
        [&mut coach, &mut bare].map(|it| class(it, &truth, 5, &mut SeededRng::new(2)));
    assert_eq!(off, bare);
}

#[test]
fn a_bank_refuses_bad_features_by_name_and_keeps_its_room() {
    let named = |id: &str, names: std::ops::Range<usize>| {
        Item::new(id).with_features(names.map(|at| (at.to_string(), 1.0)))
    };
    let mut coach = Coach::new(Bank::new([named("first", 0..20)]).unwrap());
    for (features, cause) in [
        (vec![("size", f64::NAN)], "item \"a\", feature \"size\": the value is NaN"),
        (vec![("size", f64::INFINITY)], "feature \"size\""),
        (vec![("size", 1.0), ("size", 2.0)], "named is 2"),
        (vec![("", 1.0)], "the name's length is 0"),
    ] {
        let refusal = coach.add_items([Item::new("a").with_features(features)]).unwrap_err();
        assert!(
            matches!(refusal, Error::InvalidFeature { .. }) && refusal.to_string().contains(cause),
            "{refusal}"
        );
    }
    let refusal = coach.add_items([named("a", 20..30), named("b", 30..33)]).unwrap_err();
    assert!(refusal.to_string().contains("between them is 33"), "{refusal}");
    coach.add_items([named("a", 50..62)]).unwrap();
}
