//! `--years`: one school over years, under the default coach and under Glicko.

use anyhow::Result;
use playfit::comparison::Selector;
use playfit::glicko::Glicko;
use playfit::selector::{FixedChance, LearnerModel, Policy, SignalRules};
use playfit::{Coach, Estimate};
use shared::classroom::school::{self, Accuracy, Habits, Items, School};
use support::{Chart, Progress, Report};

const PUPILS: usize = 250;
const WEEKS: u32 = 40;
const WEEKS_BETWEEN_CHECKS: u32 = 5;
/// The mean true skill of each year's new pupils, round and round.
const INTAKES: [f64; 5] = [1700.0, 1700.0, 1000.0, 1300.0, 1500.0];
const SELECTORS: [Selector; 2] = [Selector::Default, Selector::AimedGlicko];

pub const SETTING: &str = "\
Simulated players: each year 250 new pupils play 40 weekly sittings of 20 answers. They have good and
bad days, grow by 300 points, and in any third year start 700 points lower. The 300 items are declared
with errors of 100 points. One child leaves after the first year.";

pub const HEADER: [&str; 7] =
    ["selector", "year", "answers", "slope", "items %", "pupils %", "absent child"];

pub const LEGEND: &str = "\
Slope: of item ratings on the truth; 1 is right, and more is stretched. Items and pupils: the share
whose 95% interval holds the truth. Absent child: their rating, which should stay where they left it.";

struct Check {
    year: f64,
    slope: f64,
    items: Accuracy,
    pupils: Accuracy,
    child: Estimate,
    childs_skill: f64,
}

/// The checks on each of the two selectors.
pub struct Years([Vec<Check>; 2]);

fn play<M: LearnerModel, P: Policy>(
    mut school: School<M, P>,
    years: u16,
    progress: &Progress,
) -> Result<Vec<Check>> {
    let habits = Habits { growth_per_answer: 300.0 / f64::from(20 * WEEKS), ..Habits::LIVELY };
    let (mut child, mut checks) = (school.enrol((INTAKES[0], 0.0), habits, None)?, Vec::new());
    for (year, &intake) in (0..years).zip(INTAKES.iter().cycle()) {
        let enrol = |_| school.enrol((intake, 250.0), habits, None);
        let mut pupils = (0..PUPILS).map(enrol).collect::<Result<Vec<_>>>()?;
        for week in 1..=WEEKS {
            school.wait(7);
            school.teach(&mut pupils)?;
            if year == 0 {
                school.sit(&mut child, 20)?;
            }
            if week % WEEKS_BETWEEN_CHECKS == 0 {
                checks.push(Check {
                    year: f64::from(year) + f64::from(week) / f64::from(WEEKS),
                    slope: school.slope(),
                    items: school.item_accuracy(),
                    pupils: school.pupil_accuracy(&pupils),
                    child: school.coach.skill(&child.learner, school.today),
                    childs_skill: child.true_skill(),
                });
            }
        }
        school.wait(365 - 7 * WEEKS);
        progress.advance(1);
    }
    Ok(checks)
}

impl Years {
    pub fn run(years: u16, target: f64, seed: u64) -> Result<Self> {
        let mut ours = Coach::new(school::bank()?);
        ours.set_target(target)?;
        let mut glicko =
            Coach::from_parts(school::bank()?, Glicko::thesis(), FixedChance::new(target)?);
        glicko.set_signal_rules(SignalRules::Thesis);
        let items = Items { error: 100.0, steepness: 1.0 };
        let progress = Progress::new("school years", 2 * u64::from(years));
        let ours = play(School::new(ours, items, seed), years, &progress)?;
        let glicko = play(School::new(glicko, items, seed), years, &progress)?;
        progress.finish();
        Ok(Self([ours, glicko]))
    }

    /// One for the end of each year.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let row = |name: &str, check: &Check| {
            vec![
                name.to_owned(),
                format!("{:.0}", check.year),
                format!("{:.0}", check.year * f64::from(20 * WEEKS) * PUPILS as f64),
                format!("{:.2}", check.slope),
                format!("{:.0}", check.items.coverage),
                format!("{:.0}", check.pupils.coverage),
                check.child.to_string(),
            ]
        };
        let of = |(name, checks): (&'static str, &Vec<Check>)| -> Vec<_> {
            checks.iter().filter(|at| at.year.fract() == 0.0).map(|at| row(name, at)).collect()
        };
        SELECTORS.map(Selector::name).into_iter().zip(&self.0).flat_map(of).collect()
    }

    fn chart(&self, title: &str, unit: &str, figure: fn(&Check) -> f64) -> Chart {
        let chart = shared::plots::chart(title, "school year", unit);
        SELECTORS.map(Selector::name).into_iter().zip(&self.0).fold(
            chart,
            |chart, (name, checks)| {
                chart.line(name, checks.iter().map(|check| (check.year, figure(check))))
            },
        )
    }

    pub fn scale(&self) -> Chart {
        self.chart("The scale of the items", "slope on the truth", |check| check.slope)
            .reference_level("true", 1.0)
    }

    fn verdict(&self) -> String {
        let sentence = |(selector, checks): (Selector, &Vec<Check>)| {
            let Check { slope, pupils, .. } = checks.last()?;
            let scale = match slope {
                ..0.9 => format!("has shrunk to {slope:.1} of its true size"),
                1.12.. => format!("has stretched to {slope:.1} times its true size"),
                _ => "is still true".into(),
            };
            let honesty =
                if pupils.coverage >= 85.0 { "can be trusted" } else { "are far too sure" };
            Some(format!(
                "With {}, the scale of the items {scale} at the end, and pupils' ratings {honesty}: {:.0}% of their 95% intervals hold the truth.",
                selector.name(),
                pupils.coverage
            ))
        };
        SELECTORS.into_iter().zip(&self.0).filter_map(sentence).collect::<Vec<_>>().join(" ")
    }

    pub fn page(&self) -> Result<Report> {
        let coverage = |title, figure| {
            let chart = self.chart(title, "intervals that hold the truth, %", figure);
            chart.with_y_range(0.0..100.0).reference_level("promised", 95.0)
        };
        let left_with = self.0[0].last().map_or(0.0, |check| check.childs_skill);
        let child = self.chart("The child who left", "rating", |check| check.child.rating());
        let mut page = Report::new("A simulated school, over years", self.verdict());
        page.paragraph(SETTING).table(&HEADER, self.rows()).paragraph(LEGEND);
        page.chart(&self.scale())?;
        page.chart(&coverage("Items' 95% intervals", |check| check.items.coverage))?;
        page.chart(&coverage("Pupils' 95% intervals", |check| check.pupils.coverage))?;
        let line = |figure: fn(Accuracy) -> f64| {
            self.0[0].iter().map(move |check| (check.year, figure(check.pupils)))
        };
        let honesty =
            shared::plots::chart("Pupils' ratings under the default", "school year", "points")
                .line("stated deviation", line(|pupils| pupils.deviation))
                .line("real error", line(|pupils| pupils.error));
        page.chart(&honesty)?;
        page.chart(&child.reference_level("true skill on leaving", left_with))?;
        Ok(page)
    }
}
