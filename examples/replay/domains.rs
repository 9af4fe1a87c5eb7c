//! The part of the report that says who has mastered which domain.
//!
//! A pupil is judged by their own answers in the domain. The coach's rating there also carries their
//! later answers in other domains, which misleads when a class takes the domains one after another.

use std::cmp::Reverse;
use std::collections::HashMap;

use playfit::Coach;
use playfit::selector::LearnerModel;
use support::Report;

use crate::pupil::{LATEST_IN_DOMAIN, Pupil};
use crate::words::{first_of, percent};

/// The most pupils and domains in the table of one by the other.
const GRID: (usize, usize) = (200, 12);
/// The chance on a typical item that counts as mastery.
const MASTERY: f64 = 0.8;
/// A verdict may be wrong with this chance.
const DOUBT: f64 = 0.05;
/// A pupil's chance on a typical item is worked out to one part in this many.
const STEPS: usize = 50;

pub struct Domains<'a, M: LearnerModel> {
    pupils: &'a [Pupil<M>],
    /// Those with the most pupils to teach come first.
    domains: Vec<Domain<'a>>,
}

#[derive(Default)]
struct Domain<'a> {
    name: &'a str,
    items: u32,
    total_difficulty: f64,
    /// By the number of each pupil who practised it, in order.
    standings: Vec<(usize, Standing)>,
}

/// What a pupil's answers say about their chance on a domain's typical item.
#[derive(Clone, Copy)]
struct Standing {
    answers: u64,
    chance: f64,
    /// `None` if it is unclear.
    is_mastered: Option<bool>,
}

/// An answer, with the odds of knowing its item as a multiple of those of a typical item.
struct Attempt {
    ease: f64,
    guess: f64,
    score: f64,
}

impl Standing {
    /// By Bayes' rule, from a prior in which every chance is as likely.
    fn new(answers: u64, latest: &[Attempt]) -> Self {
        let (mut total, mut weighted, mut mastered) = (0.0, 0.0, 0.0);
        for chance in (0..STEPS).map(|step| (step as f64 + 0.5) / STEPS as f64) {
            let log_likelihood = |attempt: &Attempt| {
                let miss = (1.0 - attempt.guess) / (1.0 + attempt.ease * chance / (1.0 - chance));
                attempt.score * (1.0 - miss).ln() + (1.0 - attempt.score) * miss.ln()
            };
            let weight: f64 = latest.iter().map(log_likelihood).sum::<f64>().exp();
            (total, weighted) = (total + weight, weighted + weight * chance);
            mastered += if chance > MASTERY { weight } else { 0.0 };
        }
        let belief = mastered / total;
        let is_mastered = (belief.min(1.0 - belief) < DOUBT).then_some(belief > 0.5);
        Self { answers, chance: weighted / total, is_mastered }
    }

    fn cell(self) -> String {
        let mark = self.is_mastered.map_or("", |is| if is { "✓\u{a0}" } else { "*\u{a0}" });
        format!("{mark}{}\u{a0}({})", percent(self.chance), self.answers)
    }
}

impl Domain<'_> {
    fn count(&self, is_mastered: Option<bool>) -> usize {
        self.standings.iter().filter(|(_, it)| it.is_mastered == is_mastered).count()
    }

    fn cell(&self, pupil: usize) -> String {
        let found = self.standings.binary_search_by_key(&pupil, |&(number, _)| number);
        found.map_or("untried".into(), |at| self.standings[at].1.cell())
    }
}

impl<'a, M: LearnerModel> Domains<'a, M> {
    pub fn new(coach: &'a Coach<M>, pupils: &'a [Pupil<M>]) -> Self {
        let mut domains: Vec<Domain<'_>> =
            coach.domains().map(|name| Domain { name, ..Domain::default() }).collect();
        let positions: HashMap<&str, usize> = coach.domains().zip(0..).collect();
        let reports: Vec<_> = coach.items().collect();
        // A wrong key says nothing of a pupil, and an item that nobody met has only a guess for a rating.
        let counts = |item: usize| !reports[item].is_suspect();
        for report in reports.iter().filter(|it| !it.is_suspect() && it.answers() > 0) {
            for name in report.item().domains() {
                domains[positions[name]].items += 1;
                domains[positions[name]].total_difficulty += report.difficulty().rating();
            }
        }
        for (number, pupil) in pupils.iter().enumerate() {
            for (name, practice) in pupil.domains() {
                let Some(domain) = positions.get(name).map(|&at| &mut domains[at]) else {
                    continue;
                };
                let typical = domain.total_difficulty / f64::from(domain.items.max(1));
                let attempt = |&(item, score): &(u32, f32)| {
                    let report = &reports[item as usize];
                    let lead = (typical - report.difficulty().rating()).clamp(-1200.0, 1200.0);
                    let guess = report.item().choices().map_or(0.0, |it| 1.0 / f64::from(it));
                    Attempt { ease: 10_f64.powf(lead / 400.0), guess, score: score.into() }
                };
                let latest: Vec<Attempt> = practice
                    .latest
                    .iter()
                    .filter(|it| counts(it.0 as usize))
                    .map(attempt)
                    .collect();
                domain.standings.push((number, Standing::new(practice.answers, &latest)));
            }
        }
        domains.sort_by_cached_key(|domain| Reverse(domain.count(Some(false))));
        Self { pupils, domains }
    }

    /// Names the domain that the most pupils have not mastered.
    pub fn advice(&self) -> Option<String> {
        let [domain, _, ..] = &self.domains[..] else { return None };
        let (name, left, all) = (domain.name, domain.count(Some(false)), domain.standings.len());
        let has = if left == 1 { "has" } else { "have" };
        (left > 0).then(|| {
            format!("Spend time on \u{201c}{name}\u{201d}: {left} of the {all} who practised it {has} clearly not mastered it.")
        })
    }

    pub fn write(&self, page: &mut Report) {
        page.heading("The class by domain");
        if self.domains.is_empty() {
            page.paragraph("No domains were rated. That takes a column named domain or domains, and the layered model.");
            return;
        }
        page.paragraph(format!(
            "A pupil has mastered a domain if they know a typical question of it four times in five. They are judged \
             by their latest {LATEST_IN_DOMAIN} answers there, allowing for how hard those were, and a verdict is given \
             only if it is 95% sure. A low figure may mean a hard domain as well as a weak class."
        ));
        let header = [
            "domain",
            "not yet mastered",
            "mastered",
            "unclear",
            "untried",
            "answers",
            "mean chance",
        ];
        page.table(&header, self.domains.iter().map(|domain| self.row(domain)));

        let shown = &self.domains[..self.domains.len().min(GRID.1)];
        let pupils = &self.pupils[..self.pupils.len().min(GRID.0)];
        page.paragraph(format!(
            "Each pupil's chance on a typical question, and their answers in brackets. A tick marks a domain that is \
             mastered, and a star one that is not yet.{}{}",
            first_of(pupils.len(), self.pupils.len(), "pupils"),
            first_of(shown.len(), self.domains.len(), "domains"),
        ));
        let header: Vec<&str> =
            ["pupil"].into_iter().chain(shown.iter().map(|it| it.name)).collect();
        page.table(
            &header,
            pupils.iter().enumerate().map(|(number, pupil)| {
                [pupil.name.clone()].into_iter().chain(shown.iter().map(move |it| it.cell(number)))
            }),
        );
    }

    fn row(&self, domain: &Domain<'_>) -> [String; 7] {
        let standings = || domain.standings.iter().map(|(_, standing)| standing);
        let tried = domain.standings.len();
        let mean = standings().map(|it| it.chance).sum::<f64>() / tried as f64;
        [
            domain.name.into(),
            domain.count(Some(false)).to_string(),
            domain.count(Some(true)).to_string(),
            domain.count(None).to_string(),
            (self.pupils.len() - tried).to_string(),
            standings().map(|it| it.answers).sum::<u64>().to_string(),
            if tried > 0 { percent(mean) } else { String::new() },
        ]
    }
}
