//! Holds a target with one difficulty setting, such as a speed, and no item bank.
//! `docs/action-model.md` has the filter's equations, and a glossary for this folder.

mod belief;
#[cfg(feature = "serde")]
mod saved;
mod timed;
mod track;

use core::num::NonZeroU16;

use playfit_core::internal::check::{self, clamped};
use playfit_core::internal::math::exp;
use playfit_core::{Error, Probability, Real, Score, Shortfall};

use self::belief::Belief;
use self::track::Target;
use crate::easing::{Easing, MaxEasing};
use crate::goal::Goal;
use crate::margins::{Margins, Rank};
use crate::outcome::Outcome;
use crate::scale::{Scale, check_step};
use crate::surplus::Surplus;

/// This many margins of losses are kept, and as many of wins, to fit a chip. Frozen: saves hold this
/// many.
const MARGINS_KEPT: usize = 7;
/// The default first position. It is low, since a first round is better too easy than too hard.
const START: f64 = 0.25;
/// Without rounds the surplus leans this share as far, since the filter follows a trend with less bias.
const TIMED_LEAN: f64 = 0.25;
/// How strongly the surplus scales the steps of [`Knob::share_of_step`].
const STEP_LEAN: f64 = 1.5;

/// One player's difficulty setting, such as a speed or an enemy's health, kept where that player
/// succeeds at a target rate. It needs no heap, clock or generator.
///
/// The chance of success at position `x` in the range is taken to be
/// `logistic(slope (spot - x) + logit(target))`. A Gaussian-sum filter follows the player's `spot`
/// under three slopes, with and without a trend, and allows for jumps and lapses. Successes above or
/// below the target are added up, and the aim leans the other way until they are paid back. When the
/// game plays what was proposed, a win never makes it easier and a loss never makes it harder.
/// If a guess can be right, give the [number of choices](Self::with_choices). If play has no rounds, give the
/// [seconds per setback](Self::with_seconds_per_setback).
///
/// ```
/// use playfit_action::Knob;
///
/// let mut speed = Knob::linear(1.0, 20.0)?.with_start(4.0)?;
/// for _round in 0..40 {
///     let setting = speed.setting();
///     let survived = setting < 12.0; // play a round
///     speed.record(setting, survived)?;
/// }
/// assert!((10.0..13.0).contains(&speed.setting()));
/// # Ok::<(), playfit_action::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Knob<F = f64> {
    scale: Scale<F>,
    /// A rate of success counts lucky guesses.
    goal: Goal<F>,
    choices: Option<NonZeroU16>,
    max_step: F,
    max_easing: Option<MaxEasing<F>>,
    is_frozen: bool,
    setting: F,
    /// The part of a move that the setting did not make. In rounds, it is what the step limit cut from the
    /// last long move. Without rounds, it is what rounding has left over.
    remainder: F,
    easing: Easing<F>,
    surplus: Surplus<F>,
    margins: Margins<F, MARGINS_KEPT>,
    belief: Belief<F>,
}

impl<F: Real> Knob<F> {
    /// A knob on which equal differences feel equal. It aims at 70% and starts a quarter of the way
    /// up. `hardest` may be the smaller number, as for the time between enemies.
    ///
    /// # Errors
    /// If the ends are equal, or one is not from -10^30 to 10^30.
    pub fn linear(easiest: F, hardest: F) -> Result<Self, Error> {
        Ok(Self::on(Scale::new(easiest, hardest, false)?))
    }

    /// Like [`linear`](Self::linear), but equal ratios feel equal: from 1 to 2 is as big a step as
    /// from 10 to 20.
    ///
    /// # Errors
    /// If the ends are equal, or one is not from 10^-30 to 10^30.
    pub fn log(easiest: F, hardest: F) -> Result<Self, Error> {
        Ok(Self::on(Scale::new(easiest, hardest, true)?))
    }

    /// Makes a [`log`](Self::log) knob with a [start](Self::with_start), a [target](Self::with_target)
    /// and a [largest step](Self::with_max_step), directly in `place`. Use it on a chip with little
    /// stack, where each builder call would copy the whole knob.
    ///
    /// # Errors
    /// As for those four calls. `place` is then unchanged.
    pub fn log_in_place(
        place: &mut Option<Self>,
        [easiest, start, hardest]: [F; 3],
        target: F,
        max_step: F,
    ) -> Result<(), Error> {
        let scale = Scale::new(easiest, hardest, true)?;
        let checked =
            (scale.check_inside("start", start)?, Goal::rate(target)?, check_step(max_step)?);
        let knob = place.insert(Self::unstarted(scale));
        (knob.setting, knob.goal, knob.max_step) = checked;
        knob.restart(knob.position());
        Ok(())
    }

    fn on(scale: Scale<F>) -> Self {
        let mut knob = Self { setting: scale.setting(F::of(START)), ..Self::unstarted(scale) };
        knob.restart(F::of(START));
        knob
    }

    /// The caller must set the setting and restart the belief.
    fn unstarted(scale: Scale<F>) -> Self {
        Self {
            setting: F::zero(),
            scale,
            goal: Goal::Rate(F::of(0.7)),
            choices: None,
            max_step: F::one(),
            max_easing: None,
            is_frozen: false,
            remainder: F::zero(),
            easing: Easing::default(),
            surplus: Surplus::default(),
            margins: Margins::new(),
            belief: Belief::default(),
        }
    }

    /// Forgets the player, and looks for them from this position.
    fn restart(&mut self, position: F) {
        (self.surplus, self.easing, self.remainder) = Default::default();
        self.belief.restart(position, self.goal);
    }

    /// Starts afresh from this setting, or on a ladder from the level nearest to it.
    ///
    /// # Errors
    /// If `setting` is outside the range.
    pub fn with_start(mut self, setting: F) -> Result<Self, Error> {
        let position = self.scale.position(self.scale.check_inside("start", setting)?)?;
        self.setting = self.scale.levels.map_or(setting, |_| self.scale.setting(position));
        self.restart(position);
        Ok(self)
    }

    /// Aims at this rate of success. Once play has begun, use [`set_target`](Self::set_target).
    ///
    /// # Errors
    /// If `target` is not from 0.01 to 0.99, a [guess](Self::with_choices) would meet it, or play has no rounds.
    pub fn with_target(mut self, target: F) -> Result<Self, Error> {
        self.goal.expect(false)?;
        self.goal = self.checked(Goal::rate(target)?)?;
        Ok(self)
    }

    /// Says that the player picks one of this many answers, so that a guess can be right. The chance
    /// of success becomes `1/n + (1 - 1/n) p`, where `p` is the chance of knowing the answer. The
    /// target still counts every success, guessed or not.
    ///
    /// ```
    /// use playfit_action::Knob;
    ///
    /// // Was the flash on the left or on the right? It lasts from 200 ms down to 5.
    /// let flash = Knob::log(200.0, 5.0)?.with_choices(2)?.with_target(0.75)?;
    /// assert!(flash.with_target(0.5).is_err());
    /// # Ok::<(), playfit_action::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `choices` is not from 2 to 1,000, the target is not above `1 / choices`, or play has no rounds.
    pub fn with_choices(mut self, choices: u32) -> Result<Self, Error> {
        self.choices = check_choices(choices)?;
        self.checked(self.goal)?;
        Ok(self)
    }

    /// Makes a ladder: only this many settings are proposed, both ends among them, evenly spaced on
    /// the knob's scale.
    ///
    /// ```
    /// use playfit_action::Knob;
    ///
    /// let stage = Knob::linear(1.0, 8.0)?.with_levels(8)?.with_start(3.0)?;
    /// assert_eq!((stage.setting(), stage.level()), (3.0, Some(2)));
    /// # Ok::<(), playfit_action::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `levels` is not from 2 to 10,000.
    pub fn with_levels(mut self, levels: usize) -> Result<Self, Error> {
        self.scale = self.scale.with_levels(levels)?;
        self.setting = self.scale.setting(self.position());
        Ok(self)
    }

    /// Keeps each setting within this share of the range of the one last played, on the knob's
    /// scale. It may always move by one level of a ladder, or by the least that `F` can represent.
    /// By default there is no limit. [Without rounds](Self::with_seconds_per_setback), it is per second.
    ///
    /// # Errors
    /// If `share` is not from 0.0001 to 1.
    pub fn with_max_step(mut self, share: F) -> Result<Self, Error> {
        self.max_step = check_step(share)?;
        Ok(self)
    }

    /// Bounds how losses ease the game. Below the hardest level that the player has kept up over some tens of
    /// losses, it eases by at most `step` in a round and by at most `total` in all. Both are shares of the
    /// range, and without rounds `step` is per second. A change of target is not bounded. By default there is
    /// no bound, and a knob that [resumes](Self::resuming) with none, or on another range, forgets that level.
    ///
    /// # Errors
    /// If a share is not from 0 to 1.
    pub fn with_max_easing(mut self, total: F, step: F) -> Result<Self, Error> {
        self.max_easing = Some(MaxEasing::new(total, step)?);
        Ok(self)
    }

    /// Takes over what `saved` has learnt about its player, so that a game can declare its knob at
    /// every start. Call it last.
    ///
    /// The range, levels, limits, choices and target are this knob's. The setting and the
    /// player's skill keep their real values, as far as the range allows. This knob's start counts
    /// only if `saved` has learnt nothing. If the player was beyond an end of the old range, and the new
    /// one goes further, the knob searches for them afresh from that end. So it does if the easy and the
    /// hard end have changed places, or if only one of the two knobs has rounds.
    ///
    /// ```
    /// use playfit_action::Knob;
    ///
    /// let mut saved = Knob::linear(1.0, 20.0)?;
    /// saved.record(15.0, true)?;
    /// let wider = Knob::linear(1.0, 40.0)?.with_start(4.0)?.resuming(&saved);
    /// assert_eq!(wider.setting(), saved.setting());
    /// # Ok::<(), playfit_action::Error>(())
    /// ```
    #[must_use]
    pub fn resuming(mut self, saved: &Self) -> Self {
        self.is_frozen |= saved.is_frozen;
        if !saved.belief.has_learnt() {
            return self;
        }
        // If the sweet spot is beyond an end, its distance is unknown, so a wider range must search afresh.
        let end = saved.belief.end_passed().map(|position| saved.scale.setting(position));
        let reopens = |end: F| {
            let position = self.scale.position(end).unwrap_or_default();
            if end == saved.scale.hardest { position < F::one() } else { position > F::zero() }
        };
        let (is_lost, nearest) = (end.is_some_and(reopens), self.scale.held(saved.setting));
        if is_lost && nearest != saved.setting {
            return self;
        }
        self.setting = nearest;
        if self.scale.levels.is_some() {
            self.setting = self.scale.setting(self.position());
        }
        match saved.scale.line_to(&self.scale, self.setting) {
            _ if saved.goal.is_timed() != self.goal.is_timed() => {
                self.restart(self.position());
                return self;
            }
            Some(line) if line == [F::zero(), F::one()] => {
                self.belief = saved.belief.clone();
                self.remainder = saved.remainder;
                self.easing = self.max_easing.map_or(self.easing, |_| saved.easing);
            }
            Some(line @ [_, gain]) if gain > F::zero() && !is_lost => {
                self.belief = saved.belief.rescaled(line, self.goal)
            }
            _ => self.restart(self.position()),
        }
        if !is_lost {
            self.surplus = saved.surplus;
        }
        self.margins = saved.margins.clone();
        let goal = core::mem::replace(&mut self.goal, saved.goal);
        self.retarget(goal);
        self
    }

    /// Aims at another rate of success, keeping what has been learnt, and moves the setting to suit. It
    /// may change before every round, as for a boss.
    ///
    /// # Errors
    /// As for [`with_target`](Self::with_target).
    pub fn set_target(&mut self, target: F) -> Result<(), Error> {
        self.goal.expect(false)?;
        self.retarget(self.checked(Goal::rate(target)?)?);
        Ok(())
    }

    fn retarget(&mut self, goal: Goal<F>) {
        if goal == self.goal {
            return;
        }
        let (position, old) = (self.position(), self.unguessed_target());
        let wanted_before = clamped(self.wanted(), 0.0, 1.0);
        self.goal = goal;
        self.belief.retarget(old, self.unguessed_target());
        let change = clamped(self.wanted(), 0.0, 1.0) - wanted_before;
        match goal {
            _ if self.is_frozen => {}
            Goal::Rate(_) => _ = self.move_towards(position + change, position, F::one()),
            // No time has passed, so a step limit allows no move yet.
            Goal::Seconds(_) if self.max_step < F::one() => {}
            Goal::Seconds(_) => self.glide(change),
        }
    }

    /// A frozen knob keeps its setting and learns nothing.
    pub fn set_frozen(&mut self, is_frozen: bool) {
        self.is_frozen = is_frozen;
    }

    /// The setting for the next round.
    pub fn setting(&self) -> F {
        self.setting
    }

    /// On a ladder, the level for the next round, from 0 for the easiest.
    pub fn level(&self) -> Option<usize> {
        self.scale.gaps().and_then(|gaps| (self.position() * gaps).round().to_usize())
    }

    /// The player's expected chance at [`setting`](Self::setting). Without rounds, it is that of a second
    /// with no setback.
    pub fn chance(&self) -> Probability<F> {
        self.goal.chance(self.losses(self.position()))
    }

    /// The [`chance`](Self::chance) that the knob aims at.
    pub fn target(&self) -> Probability<F> {
        self.goal.as_chance()
    }

    /// Whether the knob is [frozen](Self::set_frozen).
    pub fn is_frozen(&self) -> bool {
        self.is_frozen
    }

    /// What is missing, if the knob is pinned at an end or by a [bound](Self::with_max_easing), and still expects to miss the target by
    /// more than five percentage points, or the rate of setbacks by more than a factor of 1.25.
    pub fn shortfall(&self) -> Option<Shortfall> {
        let (is_easiest, is_hardest) =
            (self.setting == self.scale.easiest, self.setting == self.scale.hardest);
        let is_easiest = is_easiest || self.withheld() > F::zero();
        self.goal.shortfall(self.losses(self.position()), is_easiest, is_hardest)
    }

    /// Learns from a round and moves the setting. `played` is the setting that the game really
    /// used, whatever was proposed. `score` is a `bool`, or a [`Score`] for partial credit. It is
    /// the mean score that is held at the target, so pass health left or time survived to
    /// [`record_outcome`](Self::record_outcome) as a margin.
    ///
    /// # Errors
    /// If `played` is not finite, not above 0 on a log scale, or over 50 times beyond the ends of the
    /// range, as when it is in another unit. Also if play has no rounds.
    pub fn record(&mut self, played: F, score: impl Into<Score<F>>) -> Result<(), Error> {
        self.goal.expect(false)?;
        let played = self.scale.played(played)?;
        if !self.is_frozen {
            self.learn(played, score.into().get(), None);
        }
        Ok(())
    }

    /// Like [`record`](Self::record), for a draw, or a win or a loss that may have a margin.
    ///
    /// # Errors
    /// As for `record`.
    pub fn record_outcome(&mut self, played: F, outcome: Outcome) -> Result<(), Error> {
        self.goal.expect(false)?;
        let played = self.scale.played(played)?;
        if !self.is_frozen {
            let rank = self.margins.record(outcome);
            self.learn(played, F::of(outcome.score), rank);
        }
        Ok(())
    }

    fn learn(&mut self, played: F, score: F, rank: Option<Rank<F>>) {
        let proposed = self.position();
        self.surplus.record(self.goal, score, self.gift(played));
        self.belief.learn(played, (score, rank), self.unguessed_target());
        self.guard([F::one() - score, F::one()]);

        // A trend can outweigh one round, but a game that gets harder after a loss feels unfair.
        let (wanted, surprise) = (self.wanted(), score - self.target().get());
        if (wanted - played) * surprise < F::zero() && played == proposed {
            return;
        }
        let short = self.move_towards(wanted, played, self.share_of_step(surprise));
        if surprise.abs() > F::of(0.5) {
            self.remainder = short;
        }
    }

    /// The share of the step limit that may be used after a result that is this far above the target.
    ///
    /// The rarer result calls for the longer move. If the limit cut that move short, full steps back would
    /// bias the rate. So they shrink to those of a weighted staircase, which holds the target, and grow
    /// again as a surplus builds up.
    fn share_of_step(&self, surprise: F) -> F {
        if self.remainder * surprise >= F::zero() {
            return F::one();
        }
        let lean = self.surplus.lean(self.goal, self.goal.information(), F::of(STEP_LEAN));
        let balanced = surprise.abs() / (F::one() - surprise.abs());
        (balanced * exp(lean * surprise.signum())).min(F::one())
    }

    fn losses(&self, position: F) -> F {
        self.belief.losses(position, self.unguessed_target())
    }

    /// The losses that the game spared the player by playing this position and not the one proposed.
    fn gift(&self, played: F) -> F {
        let proposed = self.position();
        if played == proposed { F::zero() } else { self.losses(proposed) - self.losses(played) }
    }

    /// Updates the bound on easing after play that had so many losses, and allows so many steps.
    fn guard(&mut self, losses_and_steps: [F; 2]) {
        let Some(limit) = self.max_easing else { return };
        let (mut easing, usual) = (self.easing, self.surplus.usual(self.goal));
        easing.record(limit, usual, losses_and_steps, |goal| self.position_for(goal).min(F::one()));
        self.easing = easing;
    }

    /// How much harder the bound on easing keeps the game than the filter would.
    fn withheld(&self) -> F {
        let Some(reference) = self.easing.reference(self.goal) else { return F::zero() };
        (self.easing.floor - self.position_for(reference)).max(F::zero())
    }

    /// The position to play, before any step limit or rounding.
    fn wanted(&self) -> F {
        self.position_for(self.goal) + self.withheld()
    }

    /// The position that meets a goal, with the surplus's lean.
    fn position_for(&self, goal: Goal<F>) -> F {
        let (target, gain) =
            (Target::new(goal, self.floor()), if goal.is_timed() { TIMED_LEAN } else { 1.0 });
        let aim = target.aim(self.surplus.lean(goal, target.goal.information(), F::of(gain)));
        self.belief.position_for(aim, self.unguessed_target())
    }

    fn unguessed_target(&self) -> Target<F> {
        Target::new(self.goal, self.floor())
    }

    /// The chance that a guess is right.
    fn floor(&self) -> F {
        self.choices.map_or(F::zero(), |choices| F::one() / F::of(choices.get().into()))
    }

    /// Accepts a goal that suits the number of choices.
    fn checked(&self, goal: Goal<F>) -> Result<Goal<F>, Error> {
        let Goal::Rate(target) = goal else {
            let choices = self.floor().recip();
            check::that(
                "choices",
                choices,
                self.choices.is_none(),
                "left out of play without rounds",
            )?;
            return Ok(goal);
        };
        // The comparison is in single precision, so that a save opens in either.
        let is_above = target.as_f64() as f32 > self.floor().as_f64() as f32;
        let allowed = "above the chance of a right guess, which is 1 / choices";
        Ok(check::that("target", target, is_above, allowed).map(|_| goal)?)
    }

    /// Moves the setting as near to the position `wanted` as the ends and this share of the step limit
    /// from `from` allow. It returns the distance that the step limit kept it from going.
    fn move_towards(&mut self, wanted: F, from: F, share: F) -> F {
        let (in_range, from) = (clamped(wanted, 0.0, 1.0), self.scale.snap(from));
        let [lowest, highest] =
            self.scale.room(from, self.max_step).map(|end| end + (F::one() - share) * (from - end));
        let allowed = in_range.max(lowest).min(highest);
        self.surplus.note_block(self.goal, wanted - in_range);
        self.setting = self.scale.setting(allowed);
        in_range - allowed
    }

    fn position(&self) -> F {
        self.scale.position(self.setting).unwrap_or_default()
    }
}

fn check_choices(choices: u32) -> Result<Option<NonZeroU16>, Error> {
    check::within("choices", f64::from(choices), 2.0, 1000.0)?;
    Ok(NonZeroU16::new(choices as u16))
}
