use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, Write};

use crate::printable;

const WARNINGS_PER_TOPIC: usize = 3;

/// What a table says on standard error about things that are allowed, but may be mistakes.
#[derive(Debug, Default)]
pub(super) struct Notes {
    pub(super) is_shown: bool,
    warnings: RefCell<HashMap<&'static str, Vec<String>>>,
}

impl Notes {
    pub(super) fn say(&self, text: &str) {
        if self.is_shown {
            // A note that cannot be shown is no reason to stop.
            let _ = writeln!(io::stderr(), "{}", printable(text));
        }
    }

    /// Shows the first few different messages on a topic.
    pub(super) fn warn(
        &self,
        place: impl FnOnce() -> String,
        topic: &'static str,
        message: impl Display,
    ) {
        let mut warnings = self.warnings.borrow_mut();
        let given = warnings.entry(topic).or_default();
        if given.len() > WARNINGS_PER_TOPIC {
            return;
        }
        let message = message.to_string();
        if !given.contains(&message) {
            let is_last = given.len() == WARNINGS_PER_TOPIC;
            let ending = if is_last { " (and no more of this kind are shown)" } else { "" };
            self.say(&format!("warning: {}: {message}{ending}", place()));
            given.push(message);
        }
    }
}
