//! Sets the speed and the entropy of each bug.

use playfit_adaptive_selector::{Knob, Shortfall};
use playfit_core::Real;
use playfit_core::internal::math::sqrt;
use playfit_preference::{Surface, Tuner};

use super::TileRules;
use super::rules::seconds;

/// The most that the knob moves from one bug to the next, as a share of its range.
const MAX_STEP: f64 = 0.1;
/// A known player's first bug shows for this many of their response times.
const FIRST_ALLOWANCE: f64 = 1.5;
/// The response time is a mean over about this many hits.
const MEMORY_IN_HITS: u8 = 50;
/// A response time from earlier games counts as this many hits, and a guess as this many.
const EARLIER_HITS: u8 = 20;
const GUESSED_HITS: u8 = 2;

#[derive(Clone, Debug)]
pub(super) struct Pace<'a, F> {
    pub speed: F,
    pub entropy: F,
    pub shortfall: Option<Shortfall>,
    slowest: F,
    fastest: F,
    hit_rate: F,
    /// Finds the speed that gives the hit rate. There is none before the first bug, or at a fixed speed.
    knob: Option<Knob<F>>,
    taste: Option<Taste<'a, F>>,
}

/// Where a model of fun puts this player.
#[derive(Clone, Debug)]
struct Taste<'a, F> {
    fun: Surface<'a, F>,
    /// Speed and entropy, within the survey's ranges.
    settings: [F; 2],
    response_seconds: F,
    hits: u8,
}

impl<'a, F: Real> Pace<'a, F> {
    pub fn new(rules: &TileRules<'a, F>) -> Self {
        let TileRules { hit_rate, slowest, fastest, entropy, .. } = *rules;
        let taste = rules.fun.map(|fun| Taste::new(fun, rules.response_seconds));
        // Hits cannot slow the game, so a stranger starts low: at the survey's slowest speed, or else a
        // quarter of the way up the range, in ratios.
        let start = match (&taste, rules.response_seconds) {
            (Some(taste), Some(_)) => taste.speed(),
            (Some(taste), None) => {
                taste.fun.setting_ranges().next().map_or(slowest, |it| *it.start())
            }
            (None, Some(time)) => (F::of(FIRST_ALLOWANCE) * time).recip(),
            (None, None) => slowest * sqrt(sqrt(fastest / slowest)),
        };
        let speed = start.max(slowest).min(fastest);
        let entropy = taste.as_ref().map_or(entropy, Taste::entropy);
        Self { speed, entropy, shortfall: None, slowest, fastest, hit_rate, knob: None, taste }
    }

    /// The rules are checked, so the knob refuses only a range with no width.
    // Not made with the rest of the game, for the sake of a chip's stack.
    #[inline(never)]
    fn make_knob(&mut self) {
        let Self { slowest, fastest, speed, hit_rate, .. } = *self;
        Knob::log_in_place(&mut self.knob, [slowest, speed, fastest], hit_rate, F::of(MAX_STEP));
    }

    /// Learns from a bug that was smashed after so many milliseconds, or got away.
    pub fn record(&mut self, response_millis: Option<u32>) {
        if self.knob.is_none() {
            self.make_knob();
        }
        if let Some(taste) = &mut self.taste {
            taste.step(response_millis);
            self.entropy = taste.entropy();
        }
        let (Some(knob), is_hit) = (&mut self.knob, response_millis.is_some()) else { return };
        // A speed within the range is never refused.
        let _ = knob.record(self.speed, is_hit);
        let liked = self.taste.as_ref().map_or(self.fastest, Taste::speed);
        let wanted = knob.setting().min(liked).max(self.slowest);
        // A game that slows after a hit, or speeds up after a miss, feels deaf.
        self.speed = if is_hit { wanted.max(self.speed) } else { wanted.min(self.speed) };
        self.shortfall = knob.shortfall().filter(|_| self.speed == knob.setting());
    }
}

/// The rules have checked the model's shape, so the tuner refuses nothing.
impl<'a, F: Real> Taste<'a, F> {
    /// A stranger is taken for a middling player of the survey.
    fn new(fun: Surface<'a, F>, known_response: Option<F>) -> Self {
        let response_seconds = fun.trait_ranges().next().map_or(F::one(), |surveyed| {
            let (quickest, slowest) = surveyed.into_inner();
            // A game in which they were slower than anyone was probably a distracted one.
            known_response.map_or((quickest + slowest) * F::of(0.5), |time| time.min(slowest))
        });
        let mut settings = [F::zero(); 2];
        let traits = &[response_seconds][..fun.trait_ranges().len()];
        let _ = Tuner::default().best(fun, &mut settings, traits);
        Self {
            fun,
            settings,
            response_seconds,
            hits: known_response.map_or(GUESSED_HITS, |_| EARLIER_HITS),
        }
    }

    fn step(&mut self, response_millis: Option<u32>) {
        if let Some(millis) = response_millis {
            self.hits = (self.hits + 1).min(MEMORY_IN_HITS);
            let surprise = seconds::<F>(millis.into()) - self.response_seconds;
            self.response_seconds += surprise / F::of(self.hits.into());
        }
        let traits = &[self.response_seconds][..self.fun.trait_ranges().len()];
        let _ = Tuner::default().step(self.fun, &mut self.settings, traits);
    }

    /// The model knows nobody beyond its survey. A player twice as quick as its quickest gets twice
    /// that player's speed, and likewise at the slow end.
    fn speed(&self) -> F {
        let own = self.response_seconds;
        let surveyed = self.fun.trait_ranges().next();
        let nearest = surveyed.map_or(own, |range| own.max(*range.start()).min(*range.end()));
        self.settings[0] * nearest / own
    }

    fn entropy(&self) -> F {
        self.settings[1]
    }
}
