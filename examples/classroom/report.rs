//! The classroom's page of plots.

use anyhow::Result;
use playfit::comparison::{Selector, SelectorRun};
use playfit::selector::Evaluation;
use shared::classroom::comparison::{Comparison, Figures, HEADER, LEGEND};
use shared::classroom::kinds::Kind;
use shared::plots;
use support::{Chart, Report};

pub fn page(kind: &Kind, comparison: &Comparison) -> Result<Report> {
    let (_, default_outcomes) = &comparison.0[0];
    let mut page = Report::new("A simulated classroom", verdict(kind, comparison));
    page.paragraph(format!(
        "All players are simulated: {}. The bank has {} items and the target is {:.0}%. Figures are means of {} classes.",
        kind.name,
        kind.bank.len(),
        100.0 * kind.target,
        default_outcomes.len(),
    ));
    page.heading("Success against the target").table(&HEADER, comparison.rows()).paragraph(LEGEND);
    page.chart(&success(kind, comparison))?;

    page.heading("Rating paths").paragraph("The first class, under the default selector. Children play in turn, and later ones start nearer the truth, since the coach has learnt how far off the class is.");
    page.chart(&rating_paths(&default_outcomes[0]))?;

    let evaluations: Vec<_> =
        comparison.0.iter().map(|(selector, all)| (selector.name(), evaluate(all))).collect();
    page.heading("Calibration");
    page.chart(&plots::calibration(
        evaluations.iter().map(|(name, evaluation)| (*name, evaluation)),
    ))?;

    page.heading("The most misjudged items")
        .paragraph("The items that the first class moved furthest from where they started.");
    page.table(
        &["item", "answers", "start", "now", "truth"],
        misjudged(kind, &default_outcomes[0]),
    );
    Ok(page)
}

fn verdict(kind: &Kind, comparison: &Comparison) -> String {
    let figures = Selector::ALL.iter().filter_map(|&it| Some((it.name(), comparison.figures(it)?)));
    let figures: Vec<(&str, Figures)> = figures.collect();
    let (_, ours) = figures[0];
    let how = match ours.bias {
        ..-3.0 => "too few: the bank may lack easy items",
        3.0.. => "too many: the bank may lack hard items",
        _ => "which is on target",
    };
    let others = figures[1..].iter().map(|(name, it)| format!("{:.0}% with {name}", it.success));
    format!(
        "Aiming at {:.0}%, playfit had these simulated children get {:.0}% right, {how}. Under simpler ways to choose items they got {}.",
        100.0 * kind.target,
        ours.success,
        others.collect::<Vec<_>>().join(", "),
    )
}

pub fn success(kind: &Kind, comparison: &Comparison) -> Chart {
    let chart = plots::success("True chance of success, simulated children", kind.target);
    comparison.0.iter().fold(chart, |chart, (selector, outcomes)| {
        chart.line(
            selector.name(),
            plots::true_chances(outcomes.iter().map(|outcome| outcome.trial())),
        )
    })
}

fn rating_paths(outcome: &SelectorRun) -> Chart {
    let chart = Chart::new("Estimated minus true skill", "answer number", "rating points")
        .reference_level("truth", 0.0);
    outcome.trial().learners().enumerate().step_by(5).fold(chart, |chart, (child, path)| {
        let errors = (1..)
            .zip(path)
            .map(|(answer, turn)| (f64::from(answer), turn.skill.rating() - turn.true_skill));
        chart.line(&format!("child {}", child + 1), errors)
    })
}

fn evaluate(outcomes: &[SelectorRun]) -> Evaluation {
    let mut evaluation = Evaluation::default();
    for turn in outcomes.iter().flat_map(|outcome| outcome.trial().learners()).flatten() {
        evaluation.record(turn.chance, turn.score);
    }
    evaluation
}

fn misjudged(kind: &Kind, outcome: &SelectorRun) -> Vec<[String; 5]> {
    let untaught = playfit::Coach::new(kind.bank.clone());
    let mut rows: Vec<_> =
        (untaught.items().zip(outcome.items()).zip(outcome.trial().true_difficulties()))
            .filter(|((_, (_, answers)), _)| *answers > 0)
            .map(|((start, (now, answers)), truth)| {
                let (id, start) = (start.item().id(), start.difficulty().rating());
                let cells = [
                    id.to_owned(),
                    answers.to_string(),
                    format!("{start:.0}"),
                    now.to_string(),
                    format!("{truth:.0}"),
                ];
                ((now.rating() - start).abs(), cells)
            })
            .collect();
    rows.sort_by(|a, b| b.0.total_cmp(&a.0));
    rows.into_iter().take(12).map(|(_, cells)| cells).collect()
}
