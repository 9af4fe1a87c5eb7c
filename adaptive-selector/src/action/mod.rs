//! Games that have settings in place of items.

mod knob;

pub use self::knob::Knob;
