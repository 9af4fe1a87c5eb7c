//! Whether a study that says it is settled is right, where fun is not one smooth hill for everyone. The
//! testers are simulated, and no seed here was used in tuning.

use anyhow::Result;
use playfit::SeededRng;
use playfit::neuroevo::{Choice, Recommendation, Study};

use super::NAMES;
use super::world::{COMPARISONS, NOISE};

const FIRST_SEED: u64 = 9000;
/// A study that is not settled after so many testers is given up.
const MOST_TESTERS: u32 = 35;
/// The camps are judged after so many.
const CAMP_TESTERS: u32 = 20;
/// Settings are wrong if they miss more than this share of the attainable fun.
const WRONG: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
enum Shape {
    Hill,
    /// A peak `exp(-(distance / width)²)`, beside a broad hill half as high.
    Peak {
        width: f64,
    },
    /// Fun rises along the first setting, and then drops to nothing.
    Cliff,
    /// One tester in ten has another ideal.
    SmallCamp,
    /// The last four testers have another ideal.
    LateCamp,
}

struct Landscape {
    shape: Shape,
    /// The broad hill's top.
    centre: Vec<f64>,
    /// The peak, or the other ideal. It lies at least 0.45 from the centre.
    elsewhere: Vec<f64>,
}

fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

impl Landscape {
    fn new(shape: Shape, settings: usize, rng: &mut SeededRng) -> Self {
        let mut place = |margin: f64| -> Vec<f64> {
            (0..settings).map(|_| margin + (1.0 - 2.0 * margin) * rng.uniform()).collect()
        };
        let centre = place(0.25);
        let mut places = std::iter::repeat_with(|| place(0.05));
        let elsewhere = places.find(|it| squared_distance(it, &centre) > 0.45 * 0.45).unwrap();
        Self { shape, centre, elsewhere }
    }

    fn differs(&self, tester: u32) -> bool {
        match self.shape {
            Shape::SmallCamp => tester % 10 == 7,
            Shape::LateCamp => tester >= CAMP_TESTERS - 4,
            _ => false,
        }
    }

    /// From 0 to 1, which the tester's ideal gives.
    fn fun(&self, tester: u32, game: &[f64]) -> f64 {
        let bump = |top: &[f64], width: f64| (-squared_distance(game, top) / (width * width)).exp();
        let hill = bump(if self.differs(tester) { &self.elsewhere } else { &self.centre }, 0.4);
        let edge = self.centre[0] + 0.15;
        match self.shape {
            Shape::Peak { width } => bump(&self.elsewhere, width).max(0.5 * hill),
            Shape::Cliff if game[0] > edge => 0.0,
            Shape::Cliff => {
                game[0] / edge * (-4.0 * squared_distance(&game[1..], &self.centre[1..])).exp()
            }
            _ => hill,
        }
    }

    /// 0 for the ideal game, and 1 for one as good as a random one.
    fn regret(&self, tester: u32, best: &Recommendation) -> f64 {
        let mut rng = SeededRng::new(0);
        let mut random = || Vec::from_iter(self.centre.iter().map(|_| rng.uniform()));
        let mean = (0..2000).map(|_| self.fun(tester, &random())).sum::<f64>() / 2000.0;
        (1.0 - self.fun(tester, best.settings())) / (1.0 - mean)
    }

    fn new_study(&self, rng: &mut SeededRng) -> Result<Study> {
        Ok(Study::new(NAMES[..self.centre.len()].iter().map(|&name| (name, 0.0..=1.0)), rng)?)
    }

    fn sit(&self, study: &mut Study, tester: u32, rng: &mut SeededRng) -> Result<()> {
        for _ in 0..COMPARISONS {
            let pair = study.next(tester, rng)?;
            let (first, second) = (pair.first(), pair.second());
            let lead = self.fun(tester, first) - self.fun(tester, second) + NOISE * rng.normal();
            let choice = if lead > 0.0 { Choice::First } else { Choice::Second };
            study.record(tester, first, second, choice, rng)?;
        }
        Ok(())
    }
}

/// The recommendations that were settled.
#[derive(Default)]
struct Tally {
    asked: usize,
    /// For each: its pairs, resolution, stated regret and true regret.
    settled: Vec<[f64; 4]>,
}

impl Tally {
    fn add(&mut self, study: &Study, best: &Recommendation, regret: f64) {
        self.asked += 1;
        let figures = [study.survey().len() as f64, best.resolution(), best.regret(), regret];
        self.settled.extend(best.is_settled().then_some(figures));
    }

    fn wrong(&self) -> usize {
        self.settled.iter().filter(|[.., regret]| *regret > WRONG).count()
    }

    fn report(self, shape: Shape, settings: usize) -> Self {
        let count = self.settled.len();
        let [pairs, resolution, stated, regret] = [0, 1, 2, 3]
            .map(|at| self.settled.iter().fold(0.0, |sum, it| sum + it[at]) / count.max(1) as f64);
        println!(
            "{shape:?}, {settings} settings: of {}, {count} settled and {} wrongly; after {pairs:.0} \
             pairs, resolution {resolution:.2}, regret {stated:.2} stated and {regret:.2} true",
            self.asked,
            self.wrong()
        );
        self
    }
}

/// With `PLAYFIT_MORE_SEEDS` set there are three times as many, as in the manual's table.
fn seeds(count: u64) -> impl Iterator<Item = SeededRng> {
    let factor = if std::env::var_os("PLAYFIT_MORE_SEEDS").is_some() { 3 } else { 1 };
    (FIRST_SEED..FIRST_SEED + factor * count).map(SeededRng::new)
}

/// Stops each study at the first tester after whom it is settled.
fn run_until_settled(shape: Shape, settings: usize, runs: u64) -> Result<Tally> {
    let mut tally = Tally::default();
    for mut rng in seeds(runs) {
        let landscape = Landscape::new(shape, settings, &mut rng);
        let mut study = landscape.new_study(&mut rng)?;
        for tester in 0..MOST_TESTERS {
            landscape.sit(&mut study, tester, &mut rng)?;
            let best = study.best()?;
            if best.is_settled() || tester + 1 == MOST_TESTERS {
                tally.add(&study, &best, landscape.regret(0, &best));
                break;
            }
        }
    }
    Ok(tally.report(shape, settings))
}

#[test]
#[ignore = "a measurement"]
fn a_narrow_peak_is_found_before_the_study_settles() -> Result<()> {
    let tally = run_until_settled(Shape::Peak { width: 0.08 }, 2, 6)?;
    assert!(tally.wrong() <= tally.asked.div_ceil(8) && !tally.settled.is_empty());
    Ok(())
}

#[test]
#[ignore = "a measurement"]
fn a_study_settles_near_a_cliffs_edge() -> Result<()> {
    let tally = run_until_settled(Shape::Cliff, 2, 2)?;
    assert!(tally.wrong() <= tally.asked / 6 && !tally.settled.is_empty());
    Ok(())
}

#[test]
#[ignore = "a measurement"]
fn a_smooth_hill_settles_more_coarsely_over_five_settings() -> Result<()> {
    for (settings, resolutions) in [(2, 0.05..0.12), (5, 0.4..0.7)] {
        let tally = run_until_settled(Shape::Hill, settings, 1)?;
        assert!(tally.settled.len() == tally.asked && tally.wrong() == 0);
        assert!(tally.settled.iter().all(|[_, resolution, ..]| resolutions.contains(resolution)));
    }
    Ok(())
}

#[test]
#[ignore = "a measurement"]
fn the_few_who_differ_get_no_confident_wrong_answer() -> Result<()> {
    for shape in [Shape::SmallCamp, Shape::LateCamp] {
        let (mut tally, mut regret) = (Tally::default(), 0.0);
        for mut rng in seeds(1) {
            let landscape = Landscape::new(shape, 2, &mut rng);
            let mut study = landscape.new_study(&mut rng)?;
            (0..CAMP_TESTERS).try_for_each(|tester| landscape.sit(&mut study, tester, &mut rng))?;
            for tester in (0..CAMP_TESTERS).filter(|&tester| landscape.differs(tester)) {
                let best = study.best_for(tester)?;
                regret += landscape.regret(tester, &best);
                tally.add(&study, &best, landscape.regret(tester, &best));
            }
        }
        println!("{shape:?}: true regret {:.2}, settled or not", regret / tally.asked as f64);
        assert_eq!(tally.report(shape, 2).wrong(), 0);
    }
    Ok(())
}
