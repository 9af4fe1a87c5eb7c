//! The choices that a designer can make about a coach.

use alloc::vec::Vec;
use core::time::Duration;

use playfit_core::Error;
use playfit_core::internal::check;
use playfit_learner_model::LearnerModel;
use playfit_learner_model::refinements::Memory;
use playfit_policy::{Policy, Steering};
use playfit_signals::SignalRules;

use super::Coach;
use crate::calibration::Adaptation;
use crate::choice::{Mix, Repeats};
use crate::limits::REMEMBERED_IN_SITTING;

/// How turns are shared between domains.
///
/// ```
/// use playfit_adaptive_selector::{Bank, Coach, DomainPolicy, Item};
///
/// let items = [Item::new("2 + 2").with_domain("add"), Item::new("2 x 3").with_domain("times")];
/// let mut coach = Coach::new(Bank::new(items)?);
/// coach.set_domain_policy(DomainPolicy::mix([("add", 1.0), ("times", 3.0)])?)?;
/// # Ok::<(), playfit_adaptive_selector::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DomainPolicy(pub(crate) Sharing);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Sharing {
    #[default]
    Any,
    WeakestFirst,
    Mix(Mix),
}

impl DomainPolicy {
    /// The default: a domain in proportion to its items, if it has a suitable one, or else another.
    pub const fn any() -> Self {
        Self(Sharing::Any)
    }

    /// The domain in which the learner's rating is lowest. Each rating is blurred by half of its
    /// deviation, so that untried domains get their turn and near ties alternate.
    pub const fn weakest_first() -> Self {
        Self(Sharing::WeakestFirst)
    }

    /// Domains by turns, in proportion to their `(name, weight)`. Others are never served.
    ///
    /// # Errors
    /// If a weight is not from 0 to 10^9, or none is above 0.
    pub fn mix<S: AsRef<str>>(weights: impl IntoIterator<Item = (S, f64)>) -> Result<Self, Error> {
        let mut mix = Vec::new();
        for (name, weight) in weights {
            check::count("the number of domains", mix.len() + 1, 1, 100_000)?;
            if check::within("a domain's weight", weight, 0.0, 1e9)? > 0.0 {
                mix.push((name.as_ref().into(), weight));
            }
        }
        check::count("the number of domains with a weight", mix.len(), 1, 100_000)?;
        Ok(Self(Sharing::Mix(Mix::new(mix))))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub repeats: Repeats,
    pub adaptation: Adaptation,
    pub sharing: Sharing,
    pub signal_rules: SignalRules,
    pub sitting_gap_millis: u32,
    pub memory: Memory,
    pub allows_take_backs: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            repeats: Repeats::default(),
            adaptation: Adaptation::default(),
            sharing: Sharing::default(),
            signal_rules: SignalRules::default(),
            sitting_gap_millis: 3_600_000,
            memory: Memory::default(),
            allows_take_backs: false,
        }
    }
}

impl<M: LearnerModel> Coach<M, Steering> {
    /// Sets the success rate at which learners are held. The default is 0.7.
    ///
    /// # Errors
    /// If `target` is not from 0.01 to 0.99.
    pub fn set_target(&mut self, target: f64) -> Result<(), Error> {
        self.policy = self.policy.clone().with_target(target)?;
        Ok(())
    }
}

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// Replaces the policy. Learners and items keep what is known of them.
    pub fn set_policy(&mut self, policy: P) {
        self.policy = policy;
    }

    /// Sets when a learner may meet an item again.
    ///
    /// # Errors
    /// If the cooldown is over 4,096 answers.
    pub fn set_repeats(&mut self, repeats: Repeats) -> Result<(), Error> {
        if let Repeats::After(answers) = repeats {
            check::within("cooldown", f64::from(answers), 0.0, REMEMBERED_IN_SITTING as f64)?;
        }
        self.options.repeats = repeats;
        Ok(())
    }

    /// Sets what play may change.
    pub fn set_adaptation(&mut self, adaptation: Adaptation) {
        self.options.adaptation = adaptation;
    }

    /// Sets how turns are shared between domains.
    ///
    /// # Errors
    /// If a mix names a domain that has no item.
    pub fn set_domain_policy(&mut self, DomainPolicy(sharing): DomainPolicy) -> Result<(), Error> {
        if let Sharing::Mix(mix) = &sharing {
            mix.weights().try_for_each(|(name, _)| self.index.domain_named(name).map(drop))?;
        }
        self.options.sharing = sharing;
        Ok(())
    }

    /// Sets which rules raise signals.
    pub fn set_signal_rules(&mut self, rules: SignalRules) {
        self.options.signal_rules = rules;
    }

    /// Sets how many items and domains each learner remembers. The default is 2,048 and 256. Beyond
    /// that, those met longest ago count as never met. No [review](Self::next_review) is forgotten for this.
    ///
    /// # Errors
    /// If a limit is not from 1 to 65,535.
    pub fn set_memory(&mut self, items: usize, domains: usize) -> Result<(), Error> {
        check::count("the number of items to remember", items, 1, Memory::MOST)?;
        check::count("the number of domains to remember", domains, 1, Memory::MOST)?;
        self.options.memory = Memory { items, domains };
        Ok(())
    }

    /// Sets the pause after which a new sitting begins by itself. The default is an hour.
    ///
    /// # Errors
    /// If `gap` is not from a second to 30 days.
    pub fn set_sitting_gap(&mut self, gap: Duration) -> Result<(), Error> {
        check::within("sitting gap in seconds", gap.as_secs_f64(), 1.0, 30.0 * 86_400.0)?;
        self.options.sitting_gap_millis = gap.as_millis() as u32;
        Ok(())
    }
}
