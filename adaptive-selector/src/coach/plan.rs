//! What a turn aims at, and the open turn that comes of it. The bank's items and candidates share this.

use playfit_bank::Item;
use playfit_core::internal::check::TARGETS;
use playfit_core::internal::math::logit;
use playfit_core::{Key, Logits, Points, Probability, Timestamp};
use playfit_learner_model::LearnerModel;
use playfit_learner_model::refinements::chance_at;
use playfit_policy::{Policy, Progress, TurnContext};

use super::Coach;
use crate::choice::Request;
use crate::choice::goal::Goal;
use crate::choice::rule::{Demand, Offer, Pick};
use crate::learner::{Learner, OpenTurn, Turn, Usage};
use crate::tuning::USUAL_TARGET_STEP;

#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub goal: Goal,
    pub demand: Demand,
    /// How far the predicted log-odds should be from the learner's usual ones.
    swing: Logits,
}

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    #[inline]
    pub(super) fn plan(
        &self,
        learner: &Learner<M>,
        progress: &Progress,
        request: &Request,
        now: Timestamp,
    ) -> Plan {
        let goal = self.goal_of_turn(learner, progress, request, now);
        let mut plan = Plan {
            goal,
            demand: Demand::of(goal, &self.policy, progress, Points(0.0)),
            swing: Logits(0.0),
        };
        if let Some([usual, target]) =
            self.targets(&learner.profile.usage, goal, learner.answers() == 0)
        {
            plan.swing = self.calibration.swing.swing_for(target - usual);
            plan.demand.correction = self.calibration.swing.correction(plan.swing);
        }
        plan
    }

    /// The log-odds of the learner's usual target and of this goal's. It is `None` for a placement test, and
    /// for as long as the learner has had only the policy's own target.
    #[inline]
    fn targets(&self, usage: &Usage, goal: Goal, is_first: bool) -> Option<[Logits; 2]> {
        if goal == Goal::Policy && usage.usual_target.is_none() {
            return None;
        }
        let log_odds =
            |target: Probability| Logits(logit(target.get().clamp(TARGETS.0, TARGETS.1)) as f32);
        let target = log_odds(goal.target(&self.policy)?);
        let at_first = || if is_first { target } else { log_odds(self.policy.target()) };
        Some([usage.usual_target.unwrap_or_else(at_first), target])
    }

    /// Moves the learner's usual target towards that of a turn which they have answered.
    #[inline]
    pub(super) fn note_target(&self, usage: &mut Usage, goal: Goal, is_first: bool) {
        if let Some([usual, target]) = self.targets(usage, goal, is_first) {
            // A tiny difference ends, so that a steady target has no swing.
            let is_near = (target - usual).0.abs() < 0.01;
            usage.usual_target =
                Some(if is_near { target } else { usual + (target - usual) * USUAL_TARGET_STEP });
        }
    }

    /// The request's goal, or else the policy's target for this turn.
    #[inline]
    fn goal_of_turn(
        &self,
        learner: &Learner<M>,
        progress: &Progress,
        request: &Request,
        now: Timestamp,
    ) -> Goal {
        if request.goal != Goal::Policy {
            return request.goal;
        }
        let number = learner.answers().wrapping_add(learner.open.on_worksheets.len() as u32);
        let skill = || self.skill(learner, now);
        let turn = TurnContext::new(number, now, progress, &skill);
        if let Some(tries) = request.tries.or_else(|| self.policy.tries_for(&turn)) {
            return Goal::Target(self.calibration.retries.first_chance_for(tries));
        }
        match self.policy.target_for(&turn) {
            usual if usual == self.policy.target() => Goal::Policy,
            target => {
                Goal::Target(Probability::saturating(target.get().clamp(TARGETS.0, TARGETS.1)))
            }
        }
    }

    /// Makes the turn for an item that was picked, and counts it as given.
    #[inline]
    pub(super) fn open_turn(
        &self,
        learner: &mut Learner<M>,
        (item, key): (&Item, Key),
        Plan { goal, demand, mut swing }: Plan,
        Pick { offer, reason, shortfall, is_aimed }: Pick<usize>,
        now: Timestamp,
    ) -> OpenTurn {
        let Offer { item: number, log_odds, guess_floor, .. } = offer;
        if swing.0 != 0.0 {
            // An item that fell short of the aim swings less.
            let reached = swing.0 + (log_odds - demand.wanted(guess_floor)).0 as f32;
            swing = Logits(reached.max(swing.0.min(0.0)).min(swing.0.max(0.0)));
        }
        let chance = chance_at(log_odds + self.calibration.swing.correction(swing), guess_floor);
        let (item, id, aim) =
            (item.shared_id().clone(), learner.next_turn, demand.aim.chance(guess_floor));
        learner.attend(now, self.options.sitting_gap_millis);
        learner.next_turn = id.wrapping_add(1);
        OpenTurn {
            turn: Turn { item, number: number as u32, id, chance, aim, reason, shortfall },
            key,
            goal,
            nudge: if is_aimed { demand.nudge } else { Points(0.0) },
            swing,
            given: now,
            is_on_worksheet: false,
            candidate: None,
        }
    }
}
