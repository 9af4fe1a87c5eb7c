//! Numbers and names as the report writes them.

use playfit::Estimate;

/// The most names in one sentence.
const NAMED: usize = 5;

/// Such as "1 answer" or "2 answers".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// The distance from an estimate to either end of its 95% interval.
pub fn reach(estimate: Estimate) -> f64 {
    estimate.interval().end() - estimate.rating()
}

pub fn with_interval(estimate: Estimate) -> String {
    format!("{:.0}\u{a0}±\u{a0}{:.0}", estimate.rating().round() + 0.0, reach(estimate))
}

/// The first few names in quotes, and how many follow. `None` if there are none.
pub fn named<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<String> {
    let quoted = |name| format!("\u{201c}{name}\u{201d}");
    let mut first: Vec<String> = names.by_ref().take(NAMED).map(quoted).collect();
    let last = match names.count() {
        0 => first.pop()?,
        more => format!("{more} more"),
    };
    Some(if first.is_empty() { last } else { format!("{} and {last}", first.join(", ")) })
}

/// A sentence to add to a paragraph about a table that was cut short.
pub fn first_of(shown: usize, all: usize, what: &str) -> String {
    if shown < all {
        format!(" These are the first {shown} of {all} {what}.")
    } else {
        String::new()
    }
}
