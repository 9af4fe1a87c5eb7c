//! The teacher's half of the report: what to do, the domains, the pupils and the suspect items.

use playfit::Coach;
use playfit::selector::{ItemReport, LearnerModel};
use support::Report;

use crate::domains::Domains;
use crate::growth::ClassGrowth;
use crate::pupil::{LATEST_ANSWERS, Pupil};
use crate::report::History;
use crate::words::{named, percent};

pub struct Class<'a, M: LearnerModel> {
    pupils: &'a [Pupil<M>],
    domains: Domains<'a, M>,
    growth: ClassGrowth<'a, M>,
    /// With the share of right answers, lowest first.
    suspects: Vec<(ItemReport<'a>, f64)>,
    is_layered: bool,
}

impl<'a, M: LearnerModel> Class<'a, M> {
    pub fn new(
        coach: &'a Coach<M>,
        pupils: &'a [Pupil<M>],
        history: &History,
        is_layered: bool,
    ) -> Self {
        let with_success =
            |report: ItemReport<'a>| (report.clone(), history.success_on(report.item().id()));
        let mut suspects: Vec<_> =
            coach.items().filter(ItemReport::is_suspect).map(with_success).collect();
        suspects.sort_by(|a, b| a.1.total_cmp(&b.1));
        let growth = ClassGrowth::new(pupils, history.growth());
        Self { pupils, domains: Domains::new(coach, pupils), growth, suspects, is_layered }
    }

    pub fn verdict(&self) -> String {
        let growth = self.growth.verdict();
        match self.suspects.len() {
            0 => growth,
            1 => format!("{growth} One item may have a wrong answer key."),
            count => format!("{growth} {count} items may have a wrong answer key."),
        }
    }

    pub fn write(&self, page: &mut Report) {
        page.heading("What to do").list(self.advice());
        self.domains.write(page);
        self.growth.write(page);
        self.write_suspects(page);
    }

    fn advice(&self) -> Vec<String> {
        let suspects = self.suspects.iter().map(|(report, _)| report.item().id());
        let mut struggling: Vec<_> =
            self.pupils.iter().filter_map(|it| Some((it.lately()?, it.name.as_str()))).collect();
        struggling.retain(|&(success, _)| success < 0.5);
        struggling.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut advice: Vec<String> = [
            named(suspects).map(|names| {
                format!("Check the answer key of {names}. Pupils who should know the answer seem to be marked wrong.")
            }),
            self.domains.advice(),
            named(struggling.iter().map(|&(_, name)| name)).map(|names| {
                format!("Give easier items or help to {names}, who missed most of their last {LATEST_ANSWERS}.")
            }),
            named(self.growth.fallen())
                .map(|names| format!("Talk to {names}, whose results have clearly fallen.")),
            (self.growth.confounded() > 0).then(|| {
                "To see growth, give each pupil the questions in a different order, or ask the early ones again later.".into()
            }),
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

    fn write_suspects(&self, page: &mut Report) {
        page.heading("Suspect items");
        if self.suspects.is_empty() {
            page.paragraph("None was found. It takes the layered model, and some dozens of answers to an item.");
            return;
        }
        page.paragraph("The answers to these look as if knowing the subject made one fail. The key may be wrong, or the question misleading.");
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
