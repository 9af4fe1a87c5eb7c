//! The teacher's half of the report: what to do, the domains, the pupils and the suspect items.

use std::cmp::Reverse;
use std::collections::HashMap;

use anyhow::Result;
use playfit::selector::{ItemReport, LearnerModel, Mastery};
use playfit::{Coach, Estimate};
use support::{Report, Sparkline};

use crate::pupil::{LATEST_ANSWERS, Pupil};
use crate::report::History;

const LISTED_PUPILS: usize = 5000;
/// The most pupils and domains in the table of one by the other.
const GRID: (usize, usize) = (200, 12);
const NAMED: usize = 5;
/// Fewer answers in a domain say too little about a pupil there.
const ENOUGH_ANSWERS: u32 = 5;

pub struct Class<'a, M: LearnerModel> {
    coach: &'a Coach<M>,
    pupils: &'a [Pupil<M>],
    /// Those with the most pupils to teach come first.
    domains: Vec<Domain<'a>>,
    /// With the share of right answers, lowest first.
    suspects: Vec<(ItemReport<'a>, f64)>,
    is_layered: bool,
}

#[derive(Default)]
struct Domain<'a> {
    name: &'a str,
    items: u32,
    total_difficulty: f64,
    answers: u64,
    /// Pupils with no answer, with a few, and with enough.
    untried: u32,
    begun: u32,
    judged: u32,
    /// Of those with enough.
    mastered: u32,
    total_rating: f64,
}

impl Domain<'_> {
    fn difficulty(&self) -> f64 {
        self.total_difficulty / f64::from(self.items.max(1))
    }

    fn is_mastered_by<M: LearnerModel>(&self, pupil: &Pupil<M>, coach: &Coach<M>) -> Result<bool> {
        let mastery = Mastery::of_rating(self.difficulty())?.in_domain(self.name);
        Ok(coach.chance_of_mastery(&pupil.learner, &mastery, pupil.last_visit())?.get() > 0.5)
    }

    fn to_teach(&self) -> u32 {
        self.judged - self.mastered
    }
}

impl<'a, M: LearnerModel> Class<'a, M> {
    pub fn new(
        coach: &'a Coach<M>,
        pupils: &'a [Pupil<M>],
        history: &History,
        is_layered: bool,
    ) -> Result<Self> {
        let with_success =
            |report: ItemReport<'a>| (report.clone(), history.success_on(report.item().id()));
        let mut suspects: Vec<_> =
            coach.items().filter(ItemReport::is_suspect).map(with_success).collect();
        suspects.sort_by(|a, b| a.1.total_cmp(&b.1));
        Ok(Self { coach, pupils, domains: domains(coach, pupils)?, suspects, is_layered })
    }

    pub fn verdict(&self) -> String {
        let growths: Vec<Estimate> = self.pupils.iter().filter_map(Pupil::growth).collect();
        let grown = growths.iter().filter(|&&by| has_grown(by)).count();
        let fallen = growths.iter().filter(|&&by| has_fallen(by)).count();
        let pupils = match growths.len() {
            0 => "No pupil has enough answers to show growth.".to_owned(),
            judged => format!(
                "Of {judged} pupils with enough answers, {grown} clearly improved and {fallen} clearly fell back."
            ),
        };
        match self.suspects.len() {
            0 => pupils,
            1 => format!("{pupils} One item may have a wrong answer key."),
            count => format!("{pupils} {count} items may have a wrong answer key."),
        }
    }

    pub fn write(&self, page: &mut Report) {
        page.heading("What to do").list(self.advice());
        self.write_domains(page);
        self.write_growth(page);
        self.write_suspects(page);
    }

    fn advice(&self) -> Vec<String> {
        let suspects = self.suspects.iter().map(|(report, _)| report.item().id());
        let mut struggling: Vec<_> =
            self.pupils.iter().filter_map(|it| Some((it.lately()?, it.name.as_str()))).collect();
        struggling.retain(|&(success, _)| success < 0.5);
        struggling.sort_by(|a, b| a.0.total_cmp(&b.0));
        let fell_back = |it: &&Pupil<M>| it.growth().is_some_and(has_fallen);
        let weakest =
            self.domains.first().filter(|domain| domain.to_teach() > 0 && self.domains.len() > 1);
        let mut advice: Vec<String> = [
            named(suspects).map(|names| {
                format!("Check the answer key of {names}. Pupils who should know the answer are marked wrong.")
            }),
            weakest.map(|domain| {
                let (name, left, all) = (domain.name, domain.to_teach(), domain.judged);
                format!("Spend time on \u{201c}{name}\u{201d}: {left} of the {all} who practised it have probably not mastered it.")
            }),
            named(struggling.iter().map(|&(_, name)| name)).map(|names| {
                format!("Give easier items or help to {names}, who missed most of their last {LATEST_ANSWERS}.")
            }),
            named(self.pupils.iter().filter(fell_back).map(|it| it.name.as_str()))
                .map(|names| format!("Talk to {names}, whose results have clearly fallen.")),
        ]
        .into_iter()
        .flatten()
        .collect();
        if !self.is_layered {
            advice.push(
                "Run this without --model to have the domains rated and the answer keys checked."
                    .into(),
            );
        } else if advice.is_empty() {
            advice.push("Nothing stands out. A longer log may show more.".into());
        }
        advice
    }

    fn write_domains(&self, page: &mut Report) {
        page.heading("The class by domain");
        if self.domains.is_empty() {
            page.paragraph("No domains were rated. That takes a column named domain or domains, and the layered model.");
            return;
        }
        page.paragraph(format!(
            "A pupil has mastered a domain if they probably get four in five of its typical items right. \
             Pupils are judged as of their last visit, if they have {ENOUGH_ANSWERS} answers there. Ratings are in points: a pupil \
             has an even chance on an item with the same rating, and a 70% chance on one 150 lower."
        ));
        let header = [
            "domain",
            "not yet mastered",
            "mastered",
            "too few answers",
            "untried",
            "answers",
            "mean pupil",
            "mean item",
        ];
        page.table(
            &header,
            self.domains.iter().map(|domain| {
                let mean = domain.total_rating / f64::from(domain.judged);
                let counts = [domain.to_teach(), domain.mastered, domain.begun, domain.untried];
                [domain.name.to_owned()]
                    .into_iter()
                    .chain(counts.map(|count| count.to_string()))
                    .chain([
                        domain.answers.to_string(),
                        if domain.judged > 0 { format!("{mean:.0}") } else { String::new() },
                        format!("{:.0}", domain.difficulty()),
                    ])
            }),
        );

        let shown: Vec<&str> = self.domains.iter().take(GRID.1).map(|domain| domain.name).collect();
        let pupils = &self.pupils[..self.pupils.len().min(GRID.0)];
        page.paragraph(format!(
            "Each pupil's rating with its 95% interval, and their answers in brackets. A star marks a domain that is not yet mastered.{}{}",
            first_of(pupils.len(), self.pupils.len(), "pupils"),
            first_of(shown.len(), self.domains.len(), "domains"),
        ));
        page.table(
            &[&["pupil"], &shown[..]].concat(),
            pupils.iter().map(|pupil| {
                let reports = self.coach.domain_reports(&pupil.learner, pupil.last_visit());
                let reports: HashMap<_, _> =
                    reports.map(|report| (report.name(), report)).collect();
                let cell = |domain: &Domain<'_>| {
                    let (skill, answers) =
                        (reports[domain.name].skill(), reports[domain.name].answers());
                    let needs_work = answers >= ENOUGH_ANSWERS
                        && domain.is_mastered_by(pupil, self.coach).is_ok_and(|is| !is);
                    let star = if needs_work { "*\u{a0}" } else { "" };
                    match answers {
                        0 => "untried".to_owned(),
                        _ => format!("{star}{}\u{a0}({answers})", with_interval(skill)),
                    }
                };
                let cells = self.domains.iter().take(GRID.1).map(cell);
                [pupil.name.clone()].into_iter().chain(cells).collect::<Vec<_>>()
            }),
        );
    }

    fn write_growth(&self, page: &mut Report) {
        let pupils = &self.pupils[..self.pupils.len().min(LISTED_PUPILS)];
        page.heading("Each pupil's growth").paragraph(format!(
            "Growth is counted from after a pupil's first few dozen answers, and is clear if its 95% interval leaves \
             out zero. Each plot shows the rating and its interval, answer by answer, in a frame 800 points high.{}",
            first_of(pupils.len(), self.pupils.len(), "pupils"),
        ));
        let header = [
            "pupil",
            "answers",
            "latest rating",
            "growth",
            "verdict",
            "right lately",
            "rating by answer",
        ];
        page.table_with_sparklines(
            &header,
            pupils.iter().filter_map(|pupil| {
                let (&(answers, latest), growth) = (pupil.path().last()?, pupil.growth());
                let verdict = match growth {
                    None => "too few answers",
                    Some(by) if has_grown(by) => "has grown",
                    Some(by) if has_fallen(by) => "has fallen",
                    Some(_) => "no clear change",
                };
                let middle = latest.rating() - 0.5 * growth.map_or(0.0, |by| by.rating());
                let path = pupil.path().iter().map(|&(answer, skill)| {
                    let (low, high) = skill.interval().into_inner();
                    (f64::from(answer), [low, skill.rating(), high])
                });
                let growth = growth.map(with_interval).unwrap_or_default();
                let cells = [
                    pupil.name.clone(),
                    answers.to_string(),
                    with_interval(latest),
                    growth,
                    verdict.into(),
                    pupil.lately().map(percent).unwrap_or_default(),
                ];
                Some((cells, Sparkline::new(path, middle - 400.0..middle + 400.0)))
            }),
        );
    }

    fn write_suspects(&self, page: &mut Report) {
        page.heading("Suspect items");
        if self.suspects.is_empty() {
            page.paragraph("None was found. It takes the layered model, and some dozens of answers to an item.");
            return;
        }
        page.paragraph("Strong pupils fail these at least as often as weak ones do. The key may be wrong, or the question misleading.");
        page.table(
            &["item", "domains", "answers", "marked right"],
            self.suspects.iter().map(|(report, success)| {
                let domains = report.item().domains().collect::<Vec<_>>().join(", ");
                [
                    report.item().id().to_owned(),
                    domains,
                    report.answers().to_string(),
                    percent(*success),
                ]
            }),
        );
    }
}

fn domains<'a, M: LearnerModel>(
    coach: &'a Coach<M>,
    pupils: &[Pupil<M>],
) -> Result<Vec<Domain<'a>>> {
    let mut domains: Vec<_> =
        coach.domains().map(|name| Domain { name, ..Domain::default() }).collect();
    let positions: HashMap<&str, usize> = coach.domains().zip(0..).collect();
    for report in coach.items() {
        for name in report.item().domains() {
            domains[positions[name]].items += 1;
            domains[positions[name]].total_difficulty += report.difficulty().rating();
        }
    }
    for pupil in pupils {
        let (learner, now) = (&pupil.learner, pupil.last_visit());
        for (domain, report) in domains.iter_mut().zip(coach.domain_reports(learner, now)) {
            domain.answers += u64::from(report.answers());
            match report.answers() {
                0 => domain.untried += 1,
                1..ENOUGH_ANSWERS => domain.begun += 1,
                _ => {
                    domain.mastered += u32::from(domain.is_mastered_by(pupil, coach)?);
                    domain.judged += 1;
                    domain.total_rating += report.skill().rating();
                }
            }
        }
    }
    domains.sort_by_key(|domain| Reverse(domain.to_teach()));
    Ok(domains)
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn with_interval(estimate: Estimate) -> String {
    let reach = estimate.interval().end() - estimate.rating();
    format!("{:.0}\u{a0}±\u{a0}{reach:.0}", estimate.rating().round() + 0.0)
}

/// The first few names in quotes, and how many follow. `None` if there are none.
fn named<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<String> {
    let quoted = |name| format!("\u{201c}{name}\u{201d}");
    let mut first: Vec<String> = names.by_ref().take(NAMED).map(quoted).collect();
    let last = match names.count() {
        0 => first.pop()?,
        more => format!("{more} more"),
    };
    Some(if first.is_empty() { last } else { format!("{} and {last}", first.join(", ")) })
}

fn first_of(shown: usize, all: usize, what: &str) -> String {
    if shown < all {
        format!(" These are the first {shown} of {all} {what}.")
    } else {
        String::new()
    }
}

fn has_grown(growth: Estimate) -> bool {
    *growth.interval().start() > 0.0
}

fn has_fallen(growth: Estimate) -> bool {
    *growth.interval().end() < 0.0
}
