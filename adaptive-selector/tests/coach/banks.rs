use crate::*;

#[test]
fn a_bad_item_is_named_and_none_of_its_list_is_added() {
    let bad = || Item::new("bad");
    for (item, cause) in [
        (bad().with_rating(f64::NAN), "item \"bad\": rating is NaN"),
        (bad().with_rating(1e300), "item \"bad\": rating is 1e300"),
        (bad().with_deviation(0.0), "item \"bad\": deviation is 0"),
        (bad().with_choices(1), "item \"bad\": choices is 1"),
        (bad().with_domain(""), "the domain's length is 0"),
        (bad().with_domains(["a", "b", "a"]), "the number of times that a domain is named is 2"),
        (bad().with_domains((0..40).map(|n| n.to_string())), "the number of domains is 40"),
        (bad().with_time_limit(Duration::ZERO), "the time limit in seconds is 0"),
        (Item::new(""), "the id's length is 0"),
        (Item::new("good"), "two items have the id \"good\""),
        (Item::new("item 0"), "two items have the id \"item 0\""),
    ] {
        let mut game = Game::new(ladder(3));
        let before = game.state();
        let message = game.coach.add_items([Item::new("good"), item]).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(game.state(), before);
        game.coach.add_items([Item::new("good")]).unwrap();
    }
}

#[test]
fn an_endless_list_is_refused_at_once() {
    assert!(Bank::from_ids((0_u64..).map(|n| n.to_string())).is_err());
}

#[test]
fn levels_are_spread_about_1500_and_later_ones_keep_the_scale() {
    let ratings =
        |coach: &Coach| coach.items().map(|item| item.difficulty().rating()).collect::<Vec<_>>();
    let mut few = Coach::new(Bank::from_levels([("a", 1), ("b", 2), ("c", 3)]).unwrap());
    few.add_items([Item::new("d").with_level(5)]).unwrap();
    assert_eq!(ratings(&few), [1250.0, 1500.0, 1750.0, 2250.0]);
    let many = Coach::new(Bank::from_levels([("a", 1), ("b", 29)]).unwrap());
    assert_eq!(ratings(&many), [100.0, 2900.0]);
    let extreme = Coach::new(Bank::from_levels([("a", i32::MIN), ("b", i32::MAX)]).unwrap());
    assert!((ratings(&extreme)[1] - 2900.0).abs() < 1e-6);
}

#[test]
fn what_is_declared_is_reported_back_before_any_play() {
    let game = Game::new([Item::new("a").with_rating(1234.5).with_deviation(150.0)]);
    let item = game.difficulties()[0];
    assert_eq!(item.rating(), 1234.5);
    assert!((item.deviation() - 150.0).abs() < 1e-3);
    for deviation in [40.0, 350.0, 900.0] {
        let learner = game.coach.new_learner_from(Estimate::new(777.0, deviation).unwrap());
        let skill = game.coach.skill(&learner, game.now);
        assert_eq!(skill.rating(), 777.0);
        assert!((skill.deviation() - deviation).abs() < 1e-3, "{skill}");
    }
}
