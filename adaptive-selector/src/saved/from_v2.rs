//! Opening format 2.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::plain::Key;
use super::{v1, v2, v3};
use crate::choice::Repeats;
use crate::limits::MOST_REMEMBERED;
use crate::signals::SignalRules;

/// An item that is only known to have been seen counts as met this many answers ago.
const LONG_AGO: u32 = 10_000;

pub(super) fn bank(bank: v2::Bank) -> v3::Bank {
    v3::Bank { bank, outliers: Vec::new() }
}

/// `NextSitting` was the default, and a save does not say whether a game chose it. The thesis's
/// system, which has its own signals, keeps it.
pub(super) fn options(mut options: v1::Options) -> v1::Options {
    if options.repeats == Repeats::NextSitting && options.signal_rules != SignalRules::Thesis {
        options.repeats = Repeats::default();
    }
    options
}

pub(super) fn calibration<S, I>(calibration: v2::Calibration<S, I>) -> v3::Calibration<S, I> {
    v3::Calibration {
        batches: vec![None; calibration.items.len()],
        intake: (None, 0, calibration.items.iter().any(|item| item.answers > 0)),
        level_range: None,
        order: 0.0,
        calibration,
    }
}

pub(super) fn learner<S, L>(old: v2::Learner<S, L>) -> v3::Learner<S, L> {
    let v2::Learner { profile: old_profile, open, next_turn, last_played, shown, latest } = old;
    let latest = latest.map(|it| v2::LatestAnswer {
        before: profile(it.before),
        item: it.item,
        turn: it.turn,
        at: it.at,
        took_millis: it.took_millis,
        has_sitting_ended: it.has_sitting_ended,
        salt: it.salt,
        evidence: it.evidence,
    });
    let profile = profile(old_profile);
    let learner = v2::Learner { profile, open, next_turn, last_played, shown, latest };
    v3::Learner { learner, rotas: (0, Vec::new()), doubtful_times: 0 }
}

/// Format 2 kept the items of this sitting apart from those seen before.
fn profile<S>(old: v2::Profile<S>) -> v2::Profile<S, v3::Usage> {
    let v2::Profile { skill, slowness, progress, monitor, jump, just_skipped, answers, usage } =
        old;
    let seen = usage.seen.1.iter().map(|&(key, ..)| (key, LONG_AGO));
    let used = usage.used.1.iter().map(|&(key, _, then)| (key, answers.wrapping_sub(then)));
    let ages: BTreeMap<Key, u32> = seen.chain(used).collect();
    let mut ages: Vec<(Key, u32)> = ages.into_iter().collect();
    ages.sort_by_key(|&(_, age)| age);
    ages.truncate(MOST_REMEMBERED);
    let met = ages.into_iter().rev().map(|(key, age)| (key, false, answers.wrapping_sub(age)));
    let usage = v3::Usage { tests: usage.tests, met: (0, met.collect()), cards: (0, Vec::new()) };
    v2::Profile { skill, slowness, progress, monitor, jump, just_skipped, answers, usage }
}
