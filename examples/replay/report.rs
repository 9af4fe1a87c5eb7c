//! The replay's scores, and the statistics of its report.

use std::collections::HashMap;

use anyhow::Result;
use playfit::comparison::Selector;
use playfit::selector::simulation::{Classroom, Trial};
use playfit::selector::{Evaluation, Feedback, GrowthLog, ItemReport, LearnerModel};
use playfit::{Answer, Bank, Coach, Item, SeededRng};
use shared::plots;
use support::Report;

use crate::pupil::Pupil;
use crate::words::{counted, with_interval};

const TARGET: f64 = 0.7;
const PLOTTED_ANSWERS: usize = 40;
/// With fewer answers, the 95% interval of a success rate reaches over ten points to each side.
const FEWEST_FOR_SUCCESS: u64 = 80;
const FEWEST_TO_JUDGE: u64 = 200;
/// A sitting that ends this many points from the target gets an explanation.
const SAG: f64 = 4.0;

/// The little of a log that the report needs.
#[derive(Default)]
pub struct History {
    /// The sum of the squared scores of the answers that were evaluated.
    pub squares: f64,
    item_starts: Vec<f64>,
    positions: HashMap<String, u32>,
    growth: GrowthLog,
    /// The count and total score of each item's answers, in the bank's order.
    by_item: Vec<(f64, f64)>,
    /// The count and total score of learners' first answers, their second, and so on.
    by_answer: Vec<(f64, f64)>,
}

impl History {
    pub fn note_new_items<M: LearnerModel>(&mut self, coach: &Coach<M>) {
        let new = &coach.bank().items()[self.item_starts.len()..];
        for report in new.iter().filter_map(|item| coach.item(item.id()).ok()) {
            self.positions.insert(report.item().id().into(), self.item_starts.len() as u32);
            self.item_starts.push(report.difficulty().rating());
            self.by_item.push((0.0, 0.0));
        }
    }

    pub fn success_on(&self, item: &str) -> f64 {
        let (count, total) = self.by_item[self.positions[item] as usize];
        total / count.max(1.0)
    }

    pub fn growth(&self) -> &GrowthLog {
        &self.growth
    }

    /// Notes an answer that the coach has just recorded, here and with the pupil.
    pub fn note_answer<M: LearnerModel>(
        &mut self,
        pupil: &mut Pupil<M>,
        item: &Item,
        answer: Answer,
        feedback: &Feedback,
    ) {
        let (position, score) = (self.positions[item.id()], answer.score());
        pupil.note(item, position, score, feedback.skill());
        self.growth.record(&pupil.name, item, answer);
        let (count, total) = &mut self.by_item[position as usize];
        (*count, *total) = (*count + 1.0, *total + score.get());
        let answers = pupil.learner.answers();
        self.by_answer.resize(PLOTTED_ANSWERS, (0.0, 0.0));
        if let Some((count, total)) = self.by_answer.get_mut((answers as usize).wrapping_sub(1)) {
            *count += 1.0;
            *total += score.get();
        }
    }
}

fn mean_score(evaluation: &Evaluation) -> f64 {
    let total: f64 =
        evaluation.calibration().map(|bin| bin.observed().get() * bin.count() as f64).sum();
    total / evaluation.count() as f64
}

/// Whether the work suited the learners.
pub fn success(evaluation: &Evaluation) -> String {
    let rate = mean_score(evaluation);
    let [percent, target] = [rate, TARGET].map(|share| 100.0 * share);
    if evaluation.count() < FEWEST_FOR_SUCCESS {
        let answers = counted(evaluation.count() as usize, "answer");
        return format!(
            "Pupils got {percent:.0}% right, but {answers} cannot show whether the work suited them."
        );
    }
    let how = match rate - TARGET {
        ..-0.1 => "hard for them",
        0.1.. => "easy for them",
        _ => "about right",
    };
    format!(
        "Pupils got {percent:.0}% right, so against a target of {target:.0}% the work was {how}."
    )
}

/// Each score beside that of always forecasting the mean success of the scored answers.
pub fn scores(evaluation: &Evaluation, history: &History) -> [[String; 3]; 4] {
    let rate = mean_score(evaluation).clamp(1e-12, 1.0 - 1e-12);
    let entropy = -(rate * rate.ln() + (1.0 - rate) * (1.0 - rate).ln());
    [
        ("AUC", evaluation.auc(), 0.5),
        ("log loss", evaluation.log_loss(), entropy),
        (
            "Brier score",
            evaluation.brier_score(),
            (history.squares / evaluation.count() as f64 - rate * rate).max(0.0),
        ),
        ("calibration error", evaluation.calibration_error(), 0.0),
    ]
    .map(|(name, ours, baseline)| {
        [
            name.to_owned(),
            ours.map_or("none".to_owned(), |score| format!("{score:.4}")),
            format!("{baseline:.4}"),
        ]
    })
}

/// How far the model can be trusted, by its AUC and its calibration error.
pub fn verdict(evaluation: &Evaluation) -> String {
    if evaluation.count() < FEWEST_TO_JUDGE {
        return "Too few answers were scored to tell how far the ratings can be trusted.".into();
    }
    let (Some(auc), Some(error)) = (evaluation.auc(), evaluation.calibration_error()) else {
        return "The log needs both right and wrong answers to test the ratings.".into();
    };
    let how = match auc {
        ..0.6 => "hardly better than chance, so take all this as a guess",
        ..0.7 => "only roughly",
        _ => "well",
    };
    let points = 100.0 * error;
    format!(
        "The ratings predict answers {how}; a stated chance is off by {points:.1} percentage points on average."
    )
}

pub fn write_statistics<M: LearnerModel>(
    page: &mut Report,
    coach: &Coach<M>,
    evaluation: &Evaluation,
    history: &History,
    seed: u64,
) -> Result<()> {
    if !coach.feature_reports().is_empty() {
        page.heading("What makes an item hard").paragraph(
            "Each line holds the other features equal, and gives a 95% interval. An item that is 100 points harder \
             takes a chance of 70% down to about 57%.",
        );
        page.list(coach.feature_reports());
    }
    page.heading("How far to trust this").paragraph("Each answer was predicted before it was seen. A higher AUC is better, and so is a lower figure in the other rows.");
    page.table(&["", "model", "constant forecast"], scores(evaluation, history));
    page.chart(&plots::calibration([("model", evaluation)]))?;

    write_success(page, coach, history, seed)?;

    write_misjudged(page, coach, history);
    Ok(())
}

fn write_success<M: LearnerModel>(
    page: &mut Report,
    coach: &Coach<M>,
    history: &History,
    seed: u64,
) -> Result<()> {
    page.heading("Success against the target").paragraph(
        "How the log's learners did on their first answers, beside how a simulated class would do on the calibrated \
         items under each selector, in two sittings of 20. The logged line follows the order of the questions as well \
         as the learners, so it does not show growth. playfit's line zigzags a little on purpose: easier and harder items \
         in turn let it check the scale.",
    );
    let logged = (1..).zip(&history.by_answer).filter(|(_, (count, _))| *count > 0.0);
    let logged = logged.map(|(answer, (count, total))| (f64::from(answer), 100.0 * total / count));
    let mut chart =
        plots::success("Logged and simulated success", TARGET).line("as logged", logged);

    let doubt: f64 = coach.items().map(|report| report.difficulty().deviation()).sum();
    let class = Classroom::new(200)?
        .with_level_error(0.0)?
        .with_item_error(doubt / coach.bank().len() as f64)?;
    let bank = Bank::new(coach.items().map(|report| {
        let difficulty = report.difficulty();
        Item::new(report.item().id())
            .with_rating(difficulty.rating())
            .with_deviation(difficulty.deviation())
    }))?;
    for &selector in Selector::ALL {
        let outcome = selector.run(&class, &bank, TARGET, &mut SeededRng::new(seed))?;
        chart = chart.line(selector.name(), plots::true_chances([outcome.trial()]));
        let late = late_success(outcome.trial());
        if selector == Selector::Default && (late - 100.0 * TARGET).abs() > SAG {
            let missing = if late < 100.0 * TARGET { "easy" } else { "hard" };
            page.paragraph(format!(
                "By the end of a sitting playfit is at {late:.0}%. Going by their ratings, the items include too few that are \
                 {missing} enough for such a class, so more items over a wider range would help.",
            ));
        }
    }
    page.chart(&chart)?;
    Ok(())
}

/// The true chance over the last four answers, in percent.
fn late_success(trial: &Trial) -> f64 {
    plots::true_chances([trial]).iter().rev().take(4).map(|(_, chance)| chance / 4.0).sum()
}

/// An item with no declared difficulty was never judged, and one within its interval may be right.
fn write_misjudged<M: LearnerModel>(page: &mut Report, coach: &Coach<M>, history: &History) {
    let is_misjudged = |(report, start): &(ItemReport<'_>, &f64)| {
        let is_declared = report.item().rating().is_some() || report.item().level().is_some();
        is_declared && !report.difficulty().interval().contains(start)
    };
    let mut items: Vec<_> = coach.items().zip(&history.item_starts).filter(is_misjudged).collect();
    if items.is_empty() {
        return;
    }
    let moved =
        |(report, start): &(ItemReport<'_>, &f64)| (report.difficulty().rating() - *start).abs();
    items.sort_by(|a, b| moved(b).total_cmp(&moved(a)));
    page.heading("The most misjudged items").paragraph(
        "The items that moved furthest from what the bank declared, of those whose 95% interval now leaves it out.",
    );
    let row = |(report, start): (ItemReport<'_>, &f64)| {
        [
            report.item().id().to_owned(),
            report.answers().to_string(),
            format!("{start:.0}"),
            with_interval(report.difficulty()),
        ]
    };
    page.table(&["item", "answers", "declared", "now"], items.into_iter().take(15).map(row));
}
