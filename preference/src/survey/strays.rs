//! Values that lie far from all the others of their feature.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::{Survey, Warning};
use crate::scaling::width;
use crate::summary::sort;

/// Among fewer values than this, wide gaps are common.
const FEWEST_VALUES: usize = 16;

impl Survey {
    pub(super) fn without_strays(&self) -> Self {
        let pair = |stray| if let Warning::Stray { pair, .. } = stray { Some(pair) } else { None };
        let strays: BTreeSet<usize> = self.strays().into_iter().filter_map(pair).collect();
        self.picked(|at| !strays.contains(&at))
    }

    /// A warning for each stray value.
    pub(super) fn strays(&self) -> Vec<Warning> {
        let mut strays = Vec::new();
        for feature in 0..self.names.all().len() {
            let sides = if feature < self.setting_names().len() { 2 } else { 1 };
            let values = || {
                let pairs = self.pairs().map(|pair| pair.feature(feature).into_iter().take(sides));
                pairs.enumerate().flat_map(|(pair, values)| values.map(move |value| (pair, value)))
            };
            let Some(usual) = usual_range(values().map(|(_, value)| value).collect()) else {
                continue;
            };
            for (pair, value) in values().filter(|(_, value)| !usual.contains(value)) {
                let (feature, usual) = (self.names.all()[feature].clone(), usual.clone());
                strays.push(Warning::Stray { pair, feature, value, usual });
            }
        }
        // With more strays than half the pairs, such values are normal for this survey.
        if 2 * strays.len() > self.len() { Vec::new() } else { strays }
    }
}

/// The range of the values without strays. A stray is among the few outermost values at either end,
/// and lies beyond a gap that is wider than the range of the rest.
fn usual_range(mut values: Vec<f64>) -> Option<RangeInclusive<f64>> {
    let count = values.len();
    if count < FEWEST_VALUES {
        return None;
    }
    sort(&mut values);
    // At each end, 1 to 3 values may be strays, or one in 200 of a long survey's.
    let few = (count / FEWEST_VALUES).min(3).max(count / 200);
    let (low, high) = (few, count - 1 - few);
    width(&(values[low]..=values[high]))?;
    let gap_after = |at: usize| values[at + 1] - values[at];
    let last = (high..count - 1).find(|&at| gap_after(at) > values[at] - values[low]);
    let first = (1..=low).rev().find(|&at| gap_after(at - 1) > values[high] - values[at]);
    Some(values[first.unwrap_or(0)]..=values[last.unwrap_or(count - 1)])
}
