//! The HTML report: what to ship and what to test, then the fun surface for several judges, as in
//! figure 5 of the Playware paper.

use anyhow::Result;
use playfit::neuroevo::{Agreement, PreferenceModel, Survey};
use support::{Chart, HeatMap, Report};

use crate::advice::{ADVICE_COLUMNS, Advice};
use crate::judges::Judge;
use crate::pairs::Source;
use crate::{Findings, SCORE_COLUMNS, Scores, score_row, short};

/// Points on each line.
const STEPS: u32 = 60;
/// So many of a camp's judges are plotted.
const PLOTTED: usize = 15;

pub fn build(
    findings: &Findings,
    advice: &Advice,
    model: &PreferenceModel,
    judges: &[Judge],
) -> Result<Report> {
    let best: Vec<_> = advice.rows().map(|[name, best, ..]| format!("{name} {best}")).collect();
    let is_doubtful =
        !advice.best.is_settled() || findings.notes.iter().any(|it| it.starts_with("Warning"));
    let lead = if is_doubtful {
        "So far, the best guess for these judges is"
    } else {
        "The best game for these judges has"
    };
    let verdict = format!("{lead} {}. {}", best.join(", "), advice.verdict().join(" "));
    let mut report = Report::new("What is preferred", verdict);
    report.heading("Recommended settings").table(&ADVICE_COLUMNS, advice.rows());
    for sentence in &findings.notes {
        report.paragraph(sentence);
    }
    add_next_pairs(&mut report, advice);
    add_camps(&mut report, advice, &findings.source)?;
    if !findings.scores.is_empty() {
        report.heading("Accuracy").paragraph(
            "Confidence is the mean chance given to the favourite; a calibrated model's is near \
             its accuracy. A coin has a log loss of 0.693.",
        );
    }
    for Scores { method, results } in &findings.scores {
        report.paragraph(format!("{method}:")).table(&SCORE_COLUMNS, results.iter().map(score_row));
    }
    add_surface(&mut report, model, judges)?;
    add_agreement(&mut report, &findings.source.survey);
    Ok(report)
}

/// A table with a row for each game, and a column for each setting.
fn add_games<'a>(
    report: &mut Report,
    advice: &Advice,
    games: impl Iterator<Item = (String, &'a [f64])>,
) {
    let header: Vec<&str> =
        [""].into_iter().chain(advice.names().iter().map(String::as_str)).collect();
    let row = |(label, game): (String, &'a [f64])| {
        [label].into_iter().chain(game.iter().copied().map(short))
    };
    report.table(&header, games.map(row));
}

fn add_next_pairs(report: &mut Report, advice: &Advice) {
    report.heading("What to test next").paragraph(
        "A new judge's answers to these pairs should do most to improve the recommendation.",
    );
    let games = advice.next.iter().zip(1..).flat_map(|(pair, number)| {
        [(format!("pair {number}, a"), pair.first()), (format!("pair {number}, b"), pair.second())]
    });
    add_games(report, advice, games);
}

fn add_camps(report: &mut Report, advice: &Advice, source: &Source) -> Result<()> {
    let [one, other, ..] = &advice.camps[..] else { return Ok(()) };
    let camps =
        || advice.camps.iter().zip(1..).map(|(camp, number)| (format!("camp {number}"), camp));
    report.heading("The camps");
    add_games(report, advice, camps().map(|(name, camp)| (name, camp.best().settings())));
    report.list(camps().map(|(name, camp)| {
        let judges: Vec<String> = camp.testers().iter().map(|&at| source.judge(at)).collect();
        format!("{name}, {} judges: {}", judges.len(), judges.join(", "))
    }));

    let ranges = advice.study.setting_ranges();
    let gap = |&at: &usize| {
        let gap = one.best().settings()[at] - other.best().settings()[at];
        gap.abs() / (ranges[at].end() - ranges[at].start())
    };
    let mut settings: Vec<usize> = (0..ranges.len()).filter(|at| gap(at).is_finite()).collect();
    settings.sort_by(|a, b| gap(b).total_cmp(&gap(a)));
    let [x, y, ..] = settings[..] else { return Ok(()) };
    let span = |at: usize| *ranges[at].start()..*ranges[at].end();
    let chart = Chart::new("Judges' own best settings", &advice.names()[x], &advice.names()[y]);
    let mut chart = chart.with_x_range(span(x)).with_y_range(span(y));
    for (name, camp) in camps() {
        let bests = camp.testers().iter().take(PLOTTED).map(|&at| advice.study.best_for(at));
        let bests = bests.collect::<Result<Vec<_>, _>>()?;
        chart =
            chart.scatter(&name, bests.iter().map(|best| (best.settings()[x], best.settings()[y])));
    }
    report.chart(&chart)?;
    Ok(())
}

fn add_surface(report: &mut Report, model: &PreferenceModel, judges: &[Judge]) -> Result<()> {
    let (surface, names) = (model.surface(), model.setting_names());
    let ranges: Vec<_> =
        surface.setting_ranges().map(|range| *range.start()..*range.end()).collect();
    let varied: Vec<usize> = (0..ranges.len()).filter(|&at| !ranges[at].is_empty()).collect();
    let fun = |peak: &[f64], changes: &[(usize, f64)], traits: &[f64]| {
        let mut settings = peak.to_vec();
        changes.iter().for_each(|&(at, value)| settings[at] = value);
        surface.fun(&settings, traits).unwrap_or(f64::NAN)
    };

    if let [x, y, ..] = varied[..] {
        report.heading("The fun surface").paragraph(
            "The mark is the model's best. Any other settings are held there. Choices only rank \
             games for one judge, so compare the shapes of the maps, not their levels.",
        );
        for judge @ Judge { best: peak, .. } in judges {
            let map = HeatMap::new(
                &judge.label,
                (&names[x], ranges[x].clone()),
                (&names[y], ranges[y].clone()),
                |across, up| fun(peak, &[(x, across), (y, up)], &judge.traits),
            );
            report.heat_map(&map.marker(peak[x], peak[y]))?;
        }
    }

    report.heading("One setting at a time").paragraph("The others are held at the model's best.");
    for &at in &varied {
        let mut chart = Chart::new(&names[at], &names[at], "fun");
        for judge @ Judge { best: peak, .. } in judges {
            let point = |step: u32| {
                let share = f64::from(step) / f64::from(STEPS);
                let value = ranges[at].start + share * (ranges[at].end - ranges[at].start);
                (value, fun(peak, &[(at, value)], &judge.traits))
            };
            chart = chart.line(&judge.label, (0..=STEPS).map(point));
        }
        report.chart(&chart)?;
    }
    Ok(())
}

fn add_agreement(report: &mut Report, survey: &Survey) {
    let (names, survey) = (survey.setting_names(), survey.filtered(|pair| !pair.is_tie()));
    report.heading("Is more preferred?").paragraph(
        "c(z) is 1 if the option with more of a setting always wins, and -1 if it always loses. \
         The one-sided p-value treats pairs as independent. A peak in mid-range does not show here.",
    );
    let rows = names.iter().enumerate().filter_map(|(at, name)| {
        let (preferred, other): (Vec<f64>, Vec<f64>) =
            survey.pairs().map(|pair| (pair.preferred()[at], pair.other()[at])).unzip();
        let agreement = Agreement::of_feature(&preferred, &other).ok()?;
        let (c, p) = (format!("{:.4}", agreement.coefficient()), agreement.p_value().get());
        let p = if p < 1e-4 { "under 0.0001".into() } else { format!("{p:.4}") };
        Some([name.clone(), agreement.pairs().to_string(), c, p])
    });
    report.table(&["setting", "pairs that differ", "c(z)", "p-value"], rows);
}
