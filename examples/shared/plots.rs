//! What the reports of `classroom` and `replay` share.

use playfit::comparison::Selector;
use playfit::selector::Evaluation;
use playfit::selector::simulation::Trial;
use support::Chart;

/// An empty chart on which each selector has the colour that it has everywhere.
pub fn chart(title: &str, x_label: &str, y_label: &str) -> Chart {
    let names = Selector::ALL.iter().map(|selector| selector.name());
    Chart::new(title, x_label, y_label).with_colours_kept_for(names)
}

pub fn calibration<'a>(forecasts: impl IntoIterator<Item = (&'a str, &'a Evaluation)>) -> Chart {
    let chart = chart("Calibration", "predicted success, %", "observed success, %")
        .with_x_range(0.0..100.0)
        .with_y_range(0.0..100.0)
        .reference_line("perfect", (0.0, 0.0), (100.0, 100.0));
    forecasts.into_iter().fold(chart, |chart, (name, evaluation)| {
        // A bin of a few answers is noise.
        let bins = evaluation.calibration().filter(|bin| bin.count() >= 30);
        chart.line(
            name,
            bins.map(|bin| (100.0 * bin.predicted().get(), 100.0 * bin.observed().get())),
        )
    })
}

/// An empty chart of success by answer number, with the target marked.
pub fn success(title: &str, target: f64) -> Chart {
    chart(title, "a learner's answer number", "success, %")
        .reference_level("target", 100.0 * target)
}

/// The mean true chance at each answer number, over all learners of these trials.
pub fn true_chances<'a>(trials: impl IntoIterator<Item = &'a Trial>) -> Vec<(f64, f64)> {
    let paths: Vec<_> = trials.into_iter().flat_map(Trial::learners).collect();
    let mean_at = |answer: usize| {
        let total: f64 = paths.iter().map(|path| path[answer].true_chance.get()).sum();
        ((answer + 1) as f64, 100.0 * total / paths.len() as f64)
    };
    (0..paths.first().map_or(0, |path| path.len())).map(mean_at).collect()
}
