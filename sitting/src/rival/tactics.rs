//! How well a rival plays, and the strength that gives the learner a wanted chance of winning.

use playfit_core::internal::math;

pub(super) const MAX_ROUNDS: usize = 50;
/// Strengths, in log-odds, lie within this of zero. The weakest rival is right once in 3,000 answers.
pub(super) const MAX_STRENGTH: f64 = 8.0;
/// Log-odds that the rival gains for each point that it is behind, which keeps matches close.
const CATCH_UP: f64 = 0.4;
/// The range of strengths is halved this often, which finds one to a thousandth of a logit.
const BISECTIONS: usize = 14;

/// The chance that the rival answers correctly while the learner is `lead` points ahead.
pub(super) fn rival_chance(strength: f64, lead: i32) -> f64 {
    math::logistic(strength + CATCH_UP * f64::from(lead))
}

/// The strength at which the learner wins a match with the chance `aim`, or comes nearest to it.
pub(super) fn strength_for(rounds: usize, learner_chance: f64, aim: f64) -> f64 {
    let (mut weak, mut strong) = (-MAX_STRENGTH, MAX_STRENGTH);
    for _ in 0..BISECTIONS {
        let middle = f64::midpoint(weak, strong);
        let is_too_weak = win_chance(rounds, learner_chance, middle) > aim;
        *if is_too_weak { &mut weak } else { &mut strong } = middle;
    }
    f64::midpoint(weak, strong)
}

/// The learner's exact chance of winning a match. It carries the distribution of their lead through the
/// rounds, in an array where the index `level` stands for a level score.
pub(super) fn win_chance(rounds: usize, learner_chance: f64, strength: f64) -> f64 {
    let level = rounds;
    let mut leads = [0.0; 2 * MAX_ROUNDS + 1];
    let mut replies = leads;
    for (index, reply) in replies[..=2 * level].iter_mut().enumerate() {
        *reply = rival_chance(strength, index as i32 - level as i32);
    }
    leads[level] = 1.0;
    for round in 1..=rounds {
        for index in (level + 1 - round..level + round).rev() {
            let moved = leads[index] * learner_chance;
            leads[index] -= moved;
            leads[index + 1] += moved;
        }
        for index in level + 1 - round..=level + round {
            let moved = leads[index] * replies[index];
            leads[index] -= moved;
            leads[index - 1] += moved;
        }
    }
    leads[level + 1..].iter().sum()
}

#[cfg(test)]
mod tests {
    use super::{rival_chance, win_chance};

    #[test]
    fn the_win_chance_is_the_sum_over_every_way_that_a_match_can_go() {
        fn enumerated(rounds: usize, lead: i32) -> f64 {
            if rounds == 0 {
                return f64::from(lead > 0);
            }
            let reply = |lead: i32| {
                let right = rival_chance(-0.7, lead);
                right * enumerated(rounds - 1, lead - 1)
                    + (1.0 - right) * enumerated(rounds - 1, lead)
            };
            0.6 * reply(lead + 1) + 0.4 * reply(lead)
        }
        for rounds in 1..=6 {
            let computed = win_chance(rounds, 0.6, -0.7);
            assert!((computed - enumerated(rounds, 0)).abs() < 1e-12, "{rounds} rounds");
        }
    }
}
