//! Updates the arena and its players after a round.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use playfit_core::Error;
use playfit_core::internal::check::{TARGETS, clamped};
use playfit_core::internal::jump::JumpTest;

use super::choose::Party;
use super::model::Member;
use super::player::{Basis, History, Known};
use super::setting::preferred;
use super::tuning::{COARSENESS_KEPT, ROUNDING, RUN_KEPT, SPREAD_SAMPLED_AT, USUAL_CHANCE_MEMORY};
use super::{Arena, Player, party};
use crate::outcome::Outcome;

impl Arena {
    /// Learns from a round. `values` are those that were really played, whatever was proposed, each
    /// with its setting's name. One far outside its range counts as a range's width outside.
    /// `outcome` is a `bool`, or an [`Outcome`] with a margin.
    ///
    /// # Errors
    /// If a setting is unknown, missing or given twice, or a value is not finite, not above 0 on a log
    /// scale, or over 50 times beyond the ends of its range. Also for players whom [`next`](Self::next) would refuse.
    pub fn record<'a, 'b>(
        &mut self,
        players: impl IntoIterator<Item = &'a mut Player>,
        values: impl IntoIterator<Item = (&'b str, f64)>,
        outcome: impl Into<Outcome>,
    ) -> Result<(), Error> {
        let (mut players, played) = (party(players)?, self.positions(values)?);
        // Every player is adapted before any is changed, so that an error changes nothing.
        let changed = |player: &&mut Player| match self.adapted(player)? {
            Cow::Owned(changed) => Ok(Some(changed)),
            Cow::Borrowed(_) => Ok(None),
        };
        let changed: Vec<Option<Player>> =
            players.iter().map(changed).collect::<Result<_, Error>>()?;
        for (player, changed) in players.iter_mut().zip(changed) {
            changed.into_iter().for_each(|changed| **player = changed);
        }
        self.learn(players, &played, outcome.into());
        Ok(())
    }

    fn learn(&mut self, players: Vec<&mut Player>, played: &[f64], outcome: Outcome) {
        let (score, in_company) = (f64::from(outcome.is_win), players.len() > 1);
        let seen: Vec<&Player> = players.iter().map(|player| &**player).collect();
        let party = Party::new(self, &seen);
        let proposal = party.propose();
        let is_overruled =
            played.iter().zip(&proposal.positions).any(|(a, b)| (a - b).abs() > ROUNDING);
        let gift = if is_overruled {
            party.chance(played) - party.chance(&proposal.positions)
        } else {
            0.0
        };
        let rounded_by = (party.log_odds(played) - proposal.log_odds).abs().min(1.0);
        let before = self.predict(&seen, played);
        let evidence = before.evidence(
            outcome.is_win,
            self.margins[usize::from(in_company)].record(outcome),
            self.usual_chance,
        );

        let chance = before.chance();
        let (surprise, mut taught) = (score - chance, Vec::new());
        for (place, player) in players.into_iter().enumerate() {
            let known = player.known.get_or_insert_with(|| Known {
                basis: Basis::Axes(self.snapshot(Vec::new())),
                own: self.shared.newcomer(played),
                rounds: 0,
                histories: [History::NEW; 2],
            });
            let history = &mut known.histories[usize::from(in_company)];
            history.last = Some(played.into());
            history.surplus.record(score, self.target, gift);
            history.surplus.note_block(proposal.too_easy);
            if !is_overruled {
                history.coarseness =
                    rounded_by + COARSENESS_KEPT * (history.coarseness - rounded_by);
            }
            if !in_company {
                self.shared.learn_drift(history.run, surprise);
            }
            history.run = RUN_KEPT * history.run + surprise;
            history.jump.record(score as f32, chance as f32);
            let has_jumped = history.jump.is_alarmed();
            if has_jumped {
                history.jump = JumpTest::QUIET;
            }
            self.shared.teach(&mut known.own, place, &before, &evidence);
            self.shared.drift(&mut known.own, in_company, has_jumped);
            known.rounds = known.rounds.saturating_add(1);
            taught.push(known);
        }
        self.shared.learn(&preferred(&self.settings), &before, &evidence);
        for known in taught {
            if SPREAD_SAMPLED_AT.contains(&known.rounds) {
                self.shared.learn_spread(Member { own: &known.own, rounds: known.rounds });
            }
            known.basis = Basis::Axes(self.snapshot(known.own.effects(&self.shared.means)));
        }
        let share = 1.0 / (f64::from(self.shared.rounds) + 10.0).min(USUAL_CHANCE_MEMORY);
        self.usual_chance =
            clamped(self.usual_chance + share * (score - self.usual_chance), TARGETS.0, TARGETS.1);
    }
}
