use fearless_simd::{Level, dispatch};
use playfit_core::{Conditions, RatingSystem, Real, Score, Timestamp};

use crate::error::Error;
use crate::evidence::{Belief, Evidence, bits_per_point};
use crate::glicko::Glicko;
use crate::rating::GlickoRating;

/// Matches rated together. The lanes of both sides take 3 KiB of stack in `f64`.
const BLOCK: usize = 32;

impl<F: Real> Glicko<F> {
    /// Rates many independent matches in place: `first[i]` got `scores[i]` against `second[i]`.
    ///
    /// The results are those of [`rate`](RatingSystem::rate), bit for bit. With the feature `std`
    /// the vector instructions are chosen at run time.
    ///
    /// ```
    /// use playfit_glicko::{Conditions, Glicko, RatingSystem, Score};
    ///
    /// let glicko = Glicko::default();
    /// let (mut white, mut black) = ([glicko.new_rating(); 3], [glicko.new_rating(); 3]);
    /// let scores = [Score::WIN, Score::DRAW, Score::LOSS];
    /// glicko.rate_batch(&mut white, &mut black, &scores, Conditions::default())?;
    /// assert_eq!(white.map(|player| player.rating().round()), [1662.0, 1500.0, 1338.0]);
    /// # Ok::<(), playfit_glicko::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the slices differ in length.
    pub fn rate_batch(
        &self,
        first: &mut [GlickoRating<F>],
        second: &mut [GlickoRating<F>],
        scores: &[Score<F>],
        conditions: Conditions,
    ) -> Result<(), Error> {
        if first.len() != scores.len() || second.len() != scores.len() {
            return Err(Error::UnevenBatch {
                first: first.len(),
                second: second.len(),
                scores: scores.len(),
            });
        }
        let level = Level::try_detect().unwrap_or(Level::baseline());
        let (first_blocks, first_rest) = first.as_chunks_mut();
        let (second_blocks, second_rest) = second.as_chunks_mut();
        let (score_blocks, score_rest) = scores.as_chunks();
        dispatch!(level, _ => self.rate_blocks(first_blocks, second_blocks, score_blocks, conditions));
        for ((first, second), &score) in first_rest.iter_mut().zip(second_rest).zip(score_rest) {
            let rated = self.rate(first, second, score, conditions);
            (*first, *second) = (rated.first, rated.second);
        }
        Ok(())
    }

    #[inline(always)]
    fn rate_blocks(
        &self,
        first: &mut [[GlickoRating<F>; BLOCK]],
        second: &mut [[GlickoRating<F>; BLOCK]],
        scores: &[[Score<F>; BLOCK]],
        conditions: Conditions,
    ) {
        let (time, holder) = (conditions.time(), conditions.advantage());
        let (mut ours, mut theirs) = (Lanes::new(), Lanes::new());
        for ((first, second), scores) in first.iter_mut().zip(second).zip(scores) {
            ours.load(self, first, time);
            theirs.load(self, second, time);
            for (lane, score) in scores.iter().enumerate() {
                let lead = self.rules.lead(ours.rating[lane], theirs.rating[lane], holder);
                ours.note(lane, Evidence::of(lead, theirs.slope[lane], score.get()));
                theirs.note(lane, Evidence::of(-lead, ours.slope[lane], score.complement().get()));
            }
            ours.store(self, first, time);
            theirs.store(self, second, time);
        }
    }
}

/// One side of a block of matches, part-way through the steps of `rate`.
///
/// Each step is a loop of its own, which the compiler vectorises. In one long loop the processor
/// would mostly wait for a chain of four roots and divisions.
struct Lanes<F> {
    rating: [F; BLOCK],
    variance: [F; BLOCK],
    slope: [F; BLOCK],
    surprise: [F; BLOCK],
    information: [F; BLOCK],
}

impl<F: Real> Lanes<F> {
    #[inline(always)]
    fn new() -> Self {
        let zeros = [F::zero(); BLOCK];
        Self { rating: zeros, variance: zeros, slope: zeros, surprise: zeros, information: zeros }
    }

    #[inline(always)]
    fn load(&mut self, system: &Glicko<F>, players: &[GlickoRating<F>; BLOCK], time: Timestamp) {
        for (lane, player) in players.iter().enumerate() {
            let Belief { rating, variance } = system.belief(player, time);
            (self.rating[lane], self.variance[lane]) = (rating, variance);
            self.slope[lane] = bits_per_point(variance);
        }
    }

    #[inline(always)]
    fn note(&mut self, lane: usize, evidence: Evidence<F>) {
        (self.surprise[lane], self.information[lane]) = (evidence.surprise, evidence.information);
    }

    #[inline(always)]
    fn store(&self, system: &Glicko<F>, players: &mut [GlickoRating<F>; BLOCK], time: Timestamp) {
        for (lane, player) in players.iter_mut().enumerate() {
            let prior = Belief { rating: self.rating[lane], variance: self.variance[lane] };
            let evidence =
                Evidence { surprise: self.surprise[lane], information: self.information[lane] };
            *player = player.played(system.update(prior, evidence), time);
        }
    }
}
