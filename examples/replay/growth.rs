//! The part of the report that says who has improved, or why the log cannot tell.

use playfit::Estimate;
use playfit::selector::{Growth, GrowthLog, LearnerModel};
use support::{Report, Sparkline};

use crate::pupil::Pupil;
use crate::words::{counted, first_of, percent, reach, with_interval};

const LISTED_PUPILS: usize = 5000;

pub struct ClassGrowth<'a, M: LearnerModel> {
    pupils: Vec<(&'a Pupil<M>, Growth)>,
}

impl<'a, M: LearnerModel> ClassGrowth<'a, M> {
    pub fn new(pupils: &'a [Pupil<M>], log: &GrowthLog) -> Self {
        let growth = log.growth();
        Self { pupils: pupils.iter().map(|pupil| (pupil, growth[pupil.name.as_str()])).collect() }
    }

    fn names(&self, is_wanted: fn(&Growth) -> bool) -> impl Iterator<Item = &str> {
        self.pupils.iter().filter(move |it| is_wanted(&it.1)).map(|it| it.0.name.as_str())
    }

    pub fn fallen(&self) -> impl Iterator<Item = &str> {
        self.names(|growth| matches!(growth, Growth::FellBack(_)))
    }

    pub fn confounded(&self) -> usize {
        self.names(|growth| *growth == Growth::Confounded).count()
    }

    fn changes(&self) -> impl Iterator<Item = Estimate> {
        self.pupils.iter().filter_map(|&(_, growth)| change(growth))
    }

    pub fn verdict(&self) -> String {
        let why = "cannot be told from the difficulty of the questions";
        let because = "since too few questions were met both early and late, or their order followed the results";
        let counts = format!(
            "Of {} with enough answers, {} clearly improved and {} clearly fell back.",
            counted(self.changes().count(), "pupil"),
            self.names(|growth| matches!(growth, Growth::Improved(_))).count(),
            self.fallen().count(),
        );
        match (self.changes().count(), self.confounded()) {
            (0, 0) => "No pupil has enough answers to show growth.".into(),
            (0, _) => format!("Growth {why} here, {because}."),
            (_, 0) => counts,
            (_, others) => format!("{counts} For {others} more, growth {why}, {because}."),
        }
    }

    pub fn write(&self, page: &mut Report) {
        page.heading("Each pupil's growth");
        if self.confounded() > 0 {
            page.paragraph(
                "When everyone takes the questions in much the same order, a pupil who improves looks just like \
                 questions that get easier. Nor does it help to repeat only what was missed, since that ends on a \
                 right answer anyway. A bank's ratings settle it only if they were measured elsewhere, and are \
                 given with a deviation of 25 or less. Where the verdict is \u{201c}cannot tell\u{201d}, the \
                 rating is left out, as it is blurred in the same way.",
            );
        }
        let mut reaches: Vec<f64> = self.changes().map(reach).collect();
        reaches.sort_by(f64::total_cmp);
        if let Some(usual) = reaches.get(reaches.len() / 2) {
            page.paragraph(format!(
                "Growth is the change in points from a pupil's first answer to their last, with its 95% interval. It \
                 allows for how hard their questions were, and includes remembering those that came again. A gain of \
                 150 turns an even chance into 70%. In this log, a change of under about {:.0} is usually too small \
                 to see. In any class a few intervals leave out zero by luck, so a verdict takes more than that \
                 unless most of the class has changed.",
                10.0 * (usual / 10.0).round(),
            ));
            page.paragraph(
                "Each plot shows the running rating and its interval, in a frame 800 points high. A rating also \
                 moves while it settles and when questions are easier or harder than expected, so go by the verdict.",
            );
        }
        let listed = &self.pupils[..self.pupils.len().min(LISTED_PUPILS)];
        if listed.len() < self.pupils.len() {
            page.paragraph(first_of(listed.len(), self.pupils.len(), "pupils").trim_start());
        }
        let header = [
            "pupil",
            "answers",
            "right",
            "right lately",
            "growth",
            "verdict",
            "latest rating",
            "rating by answer",
        ];
        page.table_with_sparklines(
            &header,
            listed.iter().map(|&(pupil, growth)| row(pupil, growth)),
        );
    }
}

fn change(growth: Growth) -> Option<Estimate> {
    match growth {
        Growth::TooFewAnswers | Growth::Confounded => None,
        Growth::Unclear(by) | Growth::Improved(by) | Growth::FellBack(by) => Some(by),
    }
}

fn row<M: LearnerModel>(pupil: &Pupil<M>, growth: Growth) -> ([String; 7], Sparkline) {
    let verdict = match growth {
        Growth::TooFewAnswers => "too few answers",
        Growth::Confounded => "cannot tell",
        Growth::Unclear(_) => "no clear change",
        Growth::Improved(_) => "has grown",
        Growth::FellBack(_) => "has fallen",
    };
    let path = if growth == Growth::Confounded { &[] } else { pupil.path() };
    let cells = [
        pupil.name.clone(),
        pupil.learner.answers().to_string(),
        percent(pupil.success()),
        pupil.lately().map(percent).unwrap_or_default(),
        change(growth).map(with_interval).unwrap_or_default(),
        verdict.into(),
        path.last().map(|&(_, latest)| with_interval(latest)).unwrap_or_default(),
    ];
    let middle = path.iter().map(|(_, skill)| skill.rating()).sum::<f64>() / path.len() as f64;
    let points = path.iter().map(|&(answer, skill)| {
        let (low, high) = skill.interval().into_inner();
        (f64::from(answer), [low, skill.rating(), high])
    });
    (cells, Sparkline::new(points, middle - 400.0..middle + 400.0))
}
