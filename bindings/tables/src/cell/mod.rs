//! What the text of one cell means.

pub(crate) mod guard;
pub(crate) mod number;
pub(crate) mod time;
pub(crate) mod words;
