//! What a study of the table recommends, in words and rows for the terminal and the page alike.

use anyhow::Result;
use playfit::SeededRng;
use playfit::neuroevo::{Camp, Comparison, Recommendation, Study, Survey, Warning};

use crate::{progress_bar, short};

/// As many as a study holds.
const MAX_JUDGES: u32 = 10_000;
const NEXT_PAIRS: usize = 3;

pub struct Advice {
    pub study: Study,
    pub best: Recommendation,
    /// None, unless there are several.
    pub camps: Vec<Camp>,
    /// For a new judge.
    pub next: Vec<Comparison>,
    /// That the judges disagree, or hardly care.
    warning: Option<Warning>,
    is_partial: bool,
}

impl Advice {
    pub fn new(survey: &Survey, rng: &mut SeededRng) -> Result<Self> {
        let studied = survey.filtered(|pair| pair.player() < MAX_JUDGES - 1);
        let study = Study::from_survey_with_progress(&studied, progress_bar("Studying"), rng)?;
        let next = (0..NEXT_PAIRS).map(|_| study.next(u32::MAX, rng)).collect::<Result<_, _>>()?;
        let of_judges =
            |it: &Warning| matches!(it, Warning::Disagreement { .. } | Warning::Indifference);
        let warning = study.warnings()?.into_iter().find(of_judges);
        let has_camps = matches!(warning, Some(Warning::Disagreement { .. }));
        Ok(Self {
            best: study.best()?,
            camps: if has_camps { study.camps()? } else { Vec::new() },
            warning,
            next,
            is_partial: studied.len() < survey.len(),
            study,
        })
    }

    pub fn names(&self) -> &[String] {
        self.study.survey().setting_names()
    }

    /// How far the recommendation can be trusted.
    pub fn verdict(&self) -> Vec<String> {
        let missed = 100.0 * self.best.regret();
        let outlook = if self.best.is_settled() { "will add little" } else { "would help" };
        let mut sentences = vec![match &self.warning {
            Some(warning) => format!("Warning: {warning}."),
            None => format!(
                "These settings are expected to miss {missed:.0}% of the attainable fun. More pairs \
                 {outlook}."
            ),
        }];
        if self.is_partial {
            sentences.push(format!("This rests on the first {} judges.", MAX_JUDGES - 1));
        }
        sentences
    }

    /// A row for each setting: its name, the best value, its likely range and the surveyed one.
    pub fn rows(&self) -> impl Iterator<Item = [String; 4]> {
        let span = |range: &std::ops::RangeInclusive<f64>| {
            let [start, end] = [range.start(), range.end()].map(|&end| short(end));
            if start == end { start } else { format!("{start} to {end}") }
        };
        self.names().iter().enumerate().map(move |(at, name)| {
            let (likely, surveyed) = (&self.best.ranges()[at], &self.study.setting_ranges()[at]);
            [name.clone(), short(self.best.settings()[at]), span(likely), span(surveyed)]
        })
    }
}

pub const ADVICE_COLUMNS: [&str; 4] = ["setting", "recommended", "likely range (80%)", "surveyed"];
