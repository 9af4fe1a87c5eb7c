//! The figures of docs/results/generated.md. The defaults were tuned on the seeds from 100.

mod choosers;
mod world;

use choosers::{Chooser, Coached, Regression, Telling, trial};
use world::{Kind, World};

fn worlds(kind: Kind, count: u32) -> impl Iterator<Item = World> {
    (0..count).map(move |seed| World::new(kind, 9000 + u64::from(seed)))
}

/// The mean figures over so many worlds of one kind.
fn over<C: Chooser>(kind: Kind, count: u32, make: impl Fn(&mut World) -> C) -> [f64; 4] {
    let mut means = [0.0; 4];
    for mut world in worlds(kind, count) {
        let mut chooser = make(&mut world);
        let figures = trial(&mut world, &mut chooser);
        means.iter_mut().zip(figures).for_each(|(mean, it)| *mean += it / f64::from(count));
    }
    means
}

fn show(name: &str, [early, late, early_bias, late_bias]: [f64; 4]) {
    println!(
        "  {name:<38} gap {early:4.1} early, {late:4.1} late; bias {early_bias:+.1}, {late_bias:+.1}"
    );
}

#[test]
#[ignore = "slow"]
fn candidates_are_served_near_the_target() {
    let (mut ours, mut ratios, mut covered) = ([0.0; 4], Vec::new(), 0);
    for mut world in worlds(Kind::Usual, 20) {
        let mut coached = Coached::new(Telling::Features);
        let figures = trial(&mut world, &mut coached);
        ours.iter_mut().zip(figures).for_each(|(mean, it)| *mean += it / 20.0);
        for (name, slope) in world.true_slopes() {
            let reports = coached.coach.feature_reports();
            let report = reports.iter().find(|report| report.name() == name).unwrap();
            let (learnt, truth) = (report.points_per_step(), slope * report.step());
            ratios.push(learnt.rating() / truth);
            covered += usize::from(learnt.interval().contains(&truth));
        }
    }
    show("features", ours);
    let ratio = ratios.iter().sum::<f64>() / 40.0;
    println!(
        "  learnt weights are {ratio:.2} of the true ones; {covered} of 40 intervals hold them"
    );
    assert!((ratio - 1.0).abs() < 0.15 && covered >= 34);
    show(
        "the true formula as ratings",
        over(Kind::Usual, 20, |_| Coached::new(Telling::TrueFormula)),
    );
    // Each baseline is the best of several set-ups, with hindsight.
    for (features, bins) in [(2, 5), (3, 3), (5, 2), (5, 3)] {
        let theirs = over(Kind::Usual, 20, |world| Coached::with_templates(world, features, bins));
        show(&format!("templates: {features} features in {bins} bins"), theirs);
        assert!(ours[1] < theirs[1]);
    }
    for rates in [(0.15, 0.3), (0.3, 0.3), (0.3, 0.6), (0.6, 0.6)] {
        show(
            &format!("online regression, steps {rates:?}"),
            over(Kind::Usual, 20, |_| Regression::new(rates)),
        );
    }
    let [early, late, early_bias, late_bias] = ours;
    assert!(early <= 13.5 && late <= 9.5 && early_bias.abs() <= 2.0 && late_bias.abs() <= 2.0);
}

#[test]
#[ignore = "slow"]
fn worlds_unlike_the_model_do_little_harm() {
    use Kind::*;
    for kind in [Noisy, Interacting, Humped, Lopsided, Solo, Damaged, Cluttered] {
        let worlds = if kind == Cluttered { 3 } else { 8 };
        let ours = over(kind, worlds, |_| Coached::new(Telling::Features));
        let regression = over(kind, worlds, |_| Regression::new((0.3, 0.6)));
        println!("{kind:?}");
        show("features", ours);
        show("online regression", regression);
        assert!(ours[1] < regression[1] + 1.0 && ours[3].abs() < 4.0);
    }
}
