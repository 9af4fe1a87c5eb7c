//! How a coach's options are saved. Loading passes them to the setters, which check them.

use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

use playfit_core::Error;
use playfit_learner_model::LearnerModel;
use playfit_policy::Policy;
use playfit_signals::SignalRules;
use serde::{Deserialize, Serialize};

use crate::calibration::Adaptation;
use crate::choice::Repeats;
use crate::coach::options::{Options, Sharing};
use crate::coach::{Coach, DomainPolicy};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedOptions {
    pub general: GeneralOptions,
    /// The numbers of items and of domains.
    memory: (u32, u32),
    allows_take_backs: bool,
}

/// The options that format 1 had.
#[derive(Serialize, Deserialize)]
pub(super) struct GeneralOptions {
    repeats: Repeats,
    adaptation: Adaptation,
    sharing: SavedSharing,
    signal_rules: SignalRules,
    sitting_gap_millis: u32,
}

#[derive(Serialize, Deserialize)]
enum SavedSharing {
    Any,
    WeakestFirst,
    Mix(Vec<(String, f64)>),
}

impl From<&Options> for SavedOptions {
    fn from(options: &Options) -> Self {
        let Options { repeats, adaptation, signal_rules, sitting_gap_millis, memory, .. } =
            *options;
        let sharing = match &options.sharing {
            Sharing::Any => SavedSharing::Any,
            Sharing::WeakestFirst => SavedSharing::WeakestFirst,
            Sharing::Mix(mix) => {
                SavedSharing::Mix(mix.weights().map(|(name, it)| (name.into(), it)).collect())
            }
        };
        Self {
            general: GeneralOptions {
                repeats,
                adaptation,
                sharing,
                signal_rules,
                sitting_gap_millis,
            },
            memory: (memory.items as u32, memory.domains as u32),
            allows_take_backs: options.allows_take_backs,
        }
    }
}

impl SavedOptions {
    /// Before format 3 the default rule was `NextSitting`, and a save does not say whether a game chose
    /// it. It becomes today's default, except in the thesis's system, which is known by its signals.
    pub fn replace_old_default(&mut self) {
        let GeneralOptions { repeats, signal_rules, .. } = &mut self.general;
        if *repeats == Repeats::NextSitting && *signal_rules != SignalRules::Thesis {
            *repeats = Repeats::default();
        }
    }

    pub fn apply<M: LearnerModel, P: Policy>(self, coach: &mut Coach<M, P>) -> Result<(), Error> {
        let Self { general, memory, allows_take_backs } = self;
        coach.set_repeats(general.repeats)?;
        coach.set_memory(memory.0 as usize, memory.1 as usize)?;
        coach.set_take_backs(allows_take_backs);
        coach.set_adaptation(general.adaptation);
        coach.set_signal_rules(general.signal_rules);
        coach.set_sitting_gap(Duration::from_millis(general.sitting_gap_millis.into()))?;
        coach.set_domain_policy(match general.sharing {
            SavedSharing::Any => DomainPolicy::any(),
            SavedSharing::WeakestFirst => DomainPolicy::weakest_first(),
            SavedSharing::Mix(weights) => DomainPolicy::mix(weights)?,
        })
    }
}
