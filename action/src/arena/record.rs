//! Updates the arena and its players after a round, or after a stretch of play without rounds.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ops::Range;

use playfit_core::Error;
use playfit_core::internal::check::{TARGETS, clamped};
use playfit_core::internal::jump::JumpTest;
use playfit_core::internal::math::{USUAL_INFORMATION, exp, sqrt};

use super::matrix::add;
use super::model::{Evidence, Member, Prediction, SKILL};
use super::party::Party;
use super::player::{Basis, History, Known, MAX_RUN};
use super::slump::{Expectation, Slump};
use super::tuning::{
    COARSENESS_FADE, NEWCOMER_ROUNDS, ROUNDING, RUN_FADE, SPREAD_SAMPLED_AT, USUAL_CHANCE_MEMORY,
};
use super::{Arena, Player, party};
use crate::easing::Easing;
use crate::goal::Goal;
use crate::outcome::Outcome;
use crate::stretch::{ROUND_SECONDS, Stretch};

#[derive(Clone, Copy)]
enum Play {
    Round(Outcome),
    Stretch(Stretch<f64>),
}

/// How the settings that were played stand to the party's goal.
#[derive(Clone, Copy)]
struct Steering {
    goal: Goal<f64>,
    /// The losses that the game spared the party by playing other settings than those proposed.
    gift: f64,
    /// How far the proposal's log-odds stayed above the aim.
    too_easy: f64,
    /// How far rounding moved the log-odds. It is `None` if the game overruled the proposal.
    rounded_by: Option<f64>,
}

/// What some play says, in the terms of a round.
struct Lesson {
    evidence: Evidence,
    /// For a stretch, whether it passed with no setback, and the chance of that.
    score: f64,
    chance: f64,
    /// How much better it went than expected, scaled to have about the variance of a round's.
    surprise: f64,
    rounds: f64,
}

impl Arena {
    /// Learns from a round. `values` are those that were really played, whatever was proposed, each
    /// with its setting's name. A value may be outside its range, but counts as at most one width of the
    /// range beyond it. `outcome` is a `bool`, or an [`Outcome`] for a draw or a margin.
    ///
    /// # Errors
    /// If a setting is unknown, missing or given twice, or a value is not finite, not above 0 on a log
    /// scale, or over 50 times beyond the ends of its range. Also for players or circumstances that
    /// [`next_given`](Self::next_given) would refuse, and if play has no rounds.
    pub fn record<'a, 'b>(
        &mut self,
        players: impl IntoIterator<Item = &'a mut Player>,
        values: impl IntoIterator<Item = (&'b str, f64)>,
        outcome: impl Into<Outcome>,
    ) -> Result<(), Error> {
        self.learn(party(players)?, &self.positions(values, true)?, Play::Round(outcome.into()))
    }

    /// Learns from so many `seconds` of [play without rounds](Self::set_seconds_per_setback), in which the
    /// players had so many `setbacks` between them. Call it for each frame, or for longer slices. Leave out
    /// time in which no setback could happen, such as a pause.
    ///
    /// # Errors
    /// If play has rounds, `seconds` is not from 0 to 3,600, or there are over 10,000 setbacks. Also for
    /// players or values that [`record`](Self::record) would refuse.
    pub fn record_time<'a, 'b>(
        &mut self,
        players: impl IntoIterator<Item = &'a mut Player>,
        values: impl IntoIterator<Item = (&'b str, f64)>,
        seconds: f64,
        setbacks: u32,
    ) -> Result<(), Error> {
        let play = Play::Stretch(Stretch::new(seconds, setbacks)?);
        self.learn(party(players)?, &self.positions(values, true)?, play)
    }

    fn learn(
        &mut self,
        mut players: Vec<&mut Player>,
        played: &[f64],
        play: Play,
    ) -> Result<(), Error> {
        self.goal.expect(matches!(play, Play::Stretch(_)))?;
        self.adapt_all(&mut players)?;
        let seen = seen(&players);
        let party = Party::new(self, &seen);
        let (goal, proposal) = (party.goal, party.propose(played));
        let is_overruled =
            played.iter().zip(&proposal.positions).any(|(a, b)| (a - b).abs() > ROUNDING);
        let rounded_by =
            (party.log_odds(played) - party.log_odds(&proposal.unrounded)).abs().min(1.0);
        let steering = Steering {
            goal,
            gift: if is_overruled {
                party.losses(&proposal.positions) - party.losses(played)
            } else {
                0.0
            },
            too_easy: proposal.too_easy,
            rounded_by: (!is_overruled).then_some(rounded_by),
        };
        let before = self.predict(&seen, played);
        for player in &mut players {
            player.known.get_or_insert_with(|| Known {
                basis: Basis::Axes(self.snapshot(Vec::new())),
                own: self.shared.newcomer(played),
                rounds: 0,
                round_left: 0.0,
                histories: Default::default(),
                slump: Slump::default(),
            });
        }
        for history in histories(&mut players) {
            (history.last, history.lag) = (Some(played.into()), None);
        }
        if !self.follow_slumps(&mut players, &before, play, goal) {
            self.teach(&mut players, &before, play, steering);
        }
        for known in known(&mut players) {
            known.basis = Basis::Axes(self.snapshot(known.own.effects(&self.shared.means)));
        }

        self.guard(&mut players, play);
        if let Play::Stretch(stretch) = play {
            let [last, lag] =
                Party::new(self, &self::seen(&players)).glide(&proposal.unrounded, stretch);
            for history in histories(&mut players) {
                (history.last, history.lag) = (Some(last.clone()), Some(lag.clone()));
            }
        }
        Ok(())
    }

    /// Moves the skill of each player who is in a [slump](super::slump), and tells whether there is one.
    fn follow_slumps(
        &self,
        players: &mut [&mut Player],
        before: &Prediction,
        play: Play,
        goal: Goal<f64>,
    ) -> bool {
        let Play::Stretch(stretch) = play else { return false };
        let expected = Expectation {
            rate: self.goal.losses_at(before.mean),
            wanted_rate: goal.losses(),
            variance: before.variance(),
            total_slope: self.shared.total_slope(),
            is_newcomer: players.iter().any(|player| player.rounds() < NEWCOMER_ROUNDS),
        };
        let mut has_slump = false;
        for Known { own, slump, .. } in known(players) {
            let change = slump.record(stretch, expected);
            add(&mut own.offsets[SKILL..], 1.0, change.as_slice());
            has_slump |= change.is_some();
        }
        if has_slump {
            known(players).for_each(|known| _ = known.count(stretch.rounds()));
        }
        has_slump
    }

    /// Updates the filter, and each player's steering.
    fn teach(
        &mut self,
        players: &mut [&mut Player],
        before: &Prediction,
        play: Play,
        Steering { goal, gift, too_easy, rounded_by }: Steering,
    ) {
        let (in_company, mut begun) = (players.len() > 1, Vec::new());
        let lesson = self.lesson(before, play, in_company);
        for (place, known) in known(players).enumerate() {
            let history = &mut known.histories[usize::from(in_company)];
            match play {
                Play::Round(outcome) => history.surplus.record(goal, outcome.score, gift),
                Play::Stretch(stretch) => history.surplus.record_stretch(goal, stretch, gift),
            }
            history.surplus.note_block(goal, too_easy);
            if let Some(rounded_by) = rounded_by {
                history.coarseness +=
                    lesson.fade(COARSENESS_FADE) * (rounded_by - history.coarseness);
            }
            if !in_company {
                self.shared.learn_drift(history.run, lesson.surprise);
            }
            let has_jumped = history.follow(&lesson);
            self.shared.teach(&mut known.own, place, before, &lesson.evidence);
            self.shared.drift(&mut known.own, lesson.rounds, in_company, has_jumped);
            begun.push(known.count(lesson.rounds));
        }
        self.shared.learn(before, &lesson.evidence);
        begun[0].clone().for_each(|_| self.shared.count_round(&self.settings));
        for (known, begun) in known(players).zip(begun) {
            if SPREAD_SAMPLED_AT.iter().any(|round| begun.contains(&(round - 1))) {
                self.shared.learn_spread(Member { own: &known.own, rounds: known.rounds });
            }
        }
    }

    /// Updates each player's bound on easing. With no bound, their proven level is forgotten.
    fn guard(&self, players: &mut [&mut Player], play: Play) {
        let mut easings: Vec<_> = histories(players).map(|it| (it.easing, it.surplus)).collect();
        let Some(limit) = self.max_easing else {
            return histories(players).for_each(|history| history.easing = Easing::default());
        };
        let losses_and_steps = match play {
            Play::Round(outcome) => [1.0 - outcome.score, 1.0],
            Play::Stretch(stretch) => [stretch.count(), stretch.seconds],
        };
        let seen = seen(players);
        let party = Party::new(self, &seen);
        for (easing, surplus) in &mut easings {
            easing.record(limit, surplus.usual(party.goal), losses_and_steps, |goal| {
                party.level(goal)
            });
        }
        histories(players).zip(easings).for_each(|(history, (easing, _))| history.easing = easing);
    }

    /// Every player is adapted before any is changed, so that an error changes nothing.
    fn adapt_all(&self, players: &mut [&mut Player]) -> Result<(), Error> {
        let changed = |player: &&mut Player| match self.admitted(player)? {
            Cow::Owned(changed) => Ok(Some(changed)),
            Cow::Borrowed(_) => Ok(None),
        };
        let changed: Vec<Option<Player>> =
            players.iter().map(changed).collect::<Result<_, Error>>()?;
        for (player, changed) in players.iter_mut().zip(changed) {
            changed.into_iter().for_each(|changed| **player = changed);
        }
        Ok(())
    }

    /// For a round, this also adds the margin to the sample and the score to the usual chance.
    fn lesson(&mut self, before: &Prediction, play: Play, in_company: bool) -> Lesson {
        match play {
            Play::Round(outcome @ Outcome { score, .. }) => {
                let rank = self.margins[usize::from(in_company)].record(outcome);
                let (usual, chance) = (self.usual_chance, before.chance());
                let share = 1.0 / (f64::from(self.shared.rounds) + 11.0).min(USUAL_CHANCE_MEMORY);
                self.usual_chance = clamped(usual + share * (score - usual), TARGETS.0, TARGETS.1);
                let evidence = before.evidence(score, rank, usual);
                Lesson { evidence, score, chance, surprise: score - chance, rounds: 1.0 }
            }
            Play::Stretch(stretch) => {
                let (rate, rounds) = (self.goal.losses_at(before.mean), stretch.rounds());
                let expected = rate * stretch.seconds;
                let variance = (rate * ROUND_SECONDS).max(expected).max(USUAL_INFORMATION);
                let surprise = (expected - stretch.count()) * sqrt(USUAL_INFORMATION / variance);
                Lesson {
                    evidence: before.stretch_evidence(stretch, rate),
                    score: f64::from(stretch.setbacks == 0),
                    chance: exp(-expected),
                    surprise: clamped(surprise, -1.0, 1.0),
                    rounds,
                }
            }
        }
    }
}

impl Lesson {
    /// The share of a running mean that is renewed, if one round renews this `share`.
    fn fade(&self, share: f64) -> f64 {
        (share * self.rounds).min(1.0)
    }
}

impl History {
    /// Adds a lesson to the run and to the jump test, and tells whether the player has jumped.
    fn follow(&mut self, lesson: &Lesson) -> bool {
        let run = (1.0 - lesson.fade(RUN_FADE)) * self.run + lesson.surprise;
        self.run = clamped(run, -MAX_RUN, MAX_RUN);
        self.jump.record(lesson.score as f32, lesson.chance as f32);
        let has_jumped = self.jump.is_alarmed();
        if has_jumped {
            self.jump = JumpTest::QUIET;
        }
        has_jumped
    }
}

impl Known {
    /// Counts so many rounds, and returns the numbers, from 0, of those that this play began.
    fn count(&mut self, rounds: f64) -> Range<u32> {
        let (first, begun) = (self.rounds, ceil((rounds - self.round_left).max(0.0)));
        self.round_left = clamped(self.round_left + begun - rounds, 0.0, 1.0);
        self.rounds = first.saturating_add(begun as u32);
        first..self.rounds
    }
}

fn seen<'a>(players: &'a [&mut Player]) -> Vec<&'a Player> {
    players.iter().map(|player| &**player).collect()
}

fn known<'a>(players: &'a mut [&mut Player]) -> impl Iterator<Item = &'a mut Known> {
    players.iter_mut().filter_map(|player| player.known.as_mut())
}

/// The players' solo or co-op histories, as their number requires.
fn histories<'a>(players: &'a mut [&mut Player]) -> impl Iterator<Item = &'a mut History> {
    let in_company = players.len() > 1;
    known(players).map(move |known| &mut known.histories[usize::from(in_company)])
}

fn ceil<F: playfit_core::Real>(value: F) -> F {
    value.ceil()
}
