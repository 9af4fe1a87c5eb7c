use alloc::vec;
use alloc::vec::Vec;

use super::GeneticAlgorithm;
use crate::internal::Draws;

/// How parents are picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Selection {
    /// With a chance in proportion to fitness. If a fitness is negative, all are measured from the
    /// lowest; if that leaves nothing, every network has the same chance.
    Proportional,
    /// The fittest of a few that are drawn at random.
    Tournament,
}

/// Picks parents from one scored generation.
pub(super) enum Selector<'a> {
    Wheel {
        /// Each fitness as a share of the greatest.
        shares: Vec<f32>,
        running_totals: Vec<f64>,
    },
    Tournament {
        fitnesses: &'a [f64],
        size: usize,
    },
}

impl<'a> Selector<'a> {
    pub fn new(algorithm: &GeneticAlgorithm, fitnesses: &'a [f64]) -> Self {
        if algorithm.selection == Selection::Tournament {
            return Self::Tournament { fitnesses, size: algorithm.tournament_size };
        }
        let (mut floor, mut top) = (0.0, f64::MIN);
        for &fitness in fitnesses {
            floor = if fitness < floor { fitness } else { floor };
            top = if fitness > top { fitness } else { top };
        }
        // Halving first keeps the span of any two finite numbers finite.
        let span = top / 2.0 - floor / 2.0;
        if span == 0.0 {
            return Self::Tournament { fitnesses, size: 1 };
        }
        let share = |fitness: &f64| ((fitness / 2.0 - floor / 2.0) / span) as f32;
        let shares: Vec<f32> = fitnesses.iter().map(share).collect();
        let mut total = 0.0;
        let running_totals = shares.iter().map(|&share| {
            total += f64::from(share);
            total
        });
        Self::Wheel { running_totals: running_totals.collect(), shares }
    }

    /// Picks so many parents, and lists them in order by a counting sort. Related children then lie
    /// side by side, so a fitness that caches their shared neurons reads memory in order.
    pub fn pick_in_order(
        &self,
        count: usize,
        draws: &mut Draws,
    ) -> impl Iterator<Item = usize> + use<> {
        let mut broods = vec![0; self.population()];
        (0..count).for_each(|_| broods[self.pick(draws)] += 1);
        // `broods` counts each parent's children. A child's parent is the number of broods that end
        // at or before the child's position.
        let (mut ending, mut children) = (vec![0; count + 1], 0);
        for brood in broods {
            children += brood;
            ending[children] += 1;
        }
        ending.into_iter().take(count).scan(0, |parent, ended| {
            *parent += ended;
            Some(*parent)
        })
    }

    fn population(&self) -> usize {
        match self {
            Self::Wheel { shares, .. } => shares.len(),
            Self::Tournament { fitnesses, .. } => fitnesses.len(),
        }
    }

    #[inline(always)]
    pub fn pick(&self, draws: &mut Draws) -> usize {
        match self {
            Self::Wheel { shares, running_totals } => {
                // Stochastic acceptance is quickest while fitnesses are close. After three
                // refusals, a binary search gives the same chances in bounded time.
                for _ in 0..3 {
                    let member = draws.index(shares.len());
                    if draws.happens(shares[member]) {
                        return member;
                    }
                }
                let total = running_totals[shares.len() - 1];
                let mark = f64::from(draws.bits()) / 4_294_967_296.0 * total;
                running_totals.partition_point(|&sum| sum <= mark)
            }
            &Self::Tournament { fitnesses, size } => {
                (1..size).fold(draws.index(fitnesses.len()), |best, _| {
                    let rival = draws.index(fitnesses.len());
                    if fitnesses[rival] > fitnesses[best] { rival } else { best }
                })
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Draws, GeneticAlgorithm, Selector};

    #[track_caller]
    fn assert_chances(algorithm: &GeneticAlgorithm, fitnesses: [f64; 4], expected: [f64; 4]) {
        let (selector, mut draws) = (Selector::new(algorithm, &fitnesses), Draws::new(1));
        let mut seen = [0.0_f64; 4];
        for parent in selector.pick_in_order(40_000, &mut draws) {
            seen[parent] += 1.0 / 40_000.0;
        }
        for (seen, expected) in seen.into_iter().zip(expected) {
            assert!((seen - expected).abs() < 0.01, "{fitnesses:?}: {seen}, not {expected}");
            assert_eq!(seen == 0.0, expected == 0.0);
        }
    }

    #[test]
    fn proportional_selection_is_defined_for_any_finite_fitnesses() {
        let paper = GeneticAlgorithm::paper();
        assert_chances(&paper, [1.0, 2.0, 3.0, 4.0], [0.1, 0.2, 0.3, 0.4]);
        assert_chances(&paper, [0.0, 9.0, 1.0, 0.0], [0.0, 0.9, 0.1, 0.0]);
        assert_chances(&paper, [-4.0, -3.0, -2.0, -2.0], [0.0, 0.2, 0.4, 0.4]);
        assert_chances(&paper, [f64::MIN, 0.0, 0.0, f64::MAX], [0.0, 0.25, 0.25, 0.5]);
        for equal in [0.0, 7.0, -7.0, f64::MAX, f64::MIN, 5e-324] {
            assert_chances(&paper, [equal; 4], [0.25; 4]);
        }
    }

    #[test]
    fn a_tournament_of_three_follows_the_cube_of_the_rank() {
        let expected = [1.0, 37.0, 7.0, 19.0].map(|ways| ways / 64.0);
        assert_chances(&GeneticAlgorithm::default(), [-5.0, 9.0, 0.0, 1.0], expected);
    }
}
