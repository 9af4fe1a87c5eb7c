use core::fmt;

/// A number was refused. The message says which one, and what is allowed.
///
/// An AVR copies all text to its few kilobytes of RAM, so there the error holds the number alone.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{name} is {}, but must be {allowed}", Short(*value))]
pub struct InvalidValue {
    name: &'static str,
    value: f64,
    allowed: Allowed,
}

impl InvalidValue {
    /// A refusal for your own implementations of playfit's traits. `allowed` completes the sentence
    /// "must be ...".
    pub fn new(name: &'static str, value: f64, allowed: &'static str) -> Self {
        Self::refuse(name, value, Allowed::Described(allowed))
    }

    #[cold]
    #[cfg_attr(target_arch = "avr", inline(always))]
    pub(crate) fn refuse(name: &'static str, value: f64, allowed: Allowed) -> Self {
        if cfg!(target_arch = "avr") {
            return Self { name: "a value", value, allowed: Allowed::Described("valid") };
        }
        Self { name, value, allowed }
    }

    /// What the number stood for, such as `"deviation"`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The number that was refused.
    pub fn value(&self) -> f64 {
        self.value
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Allowed {
    Range { min: f64, max: f64 },
    Described(&'static str),
}

impl fmt::Display for Allowed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Range { min, max } => write!(formatter, "from {} to {}", Short(min), Short(max)),
            Self::Described(text) => formatter.write_str(text),
        }
    }
}

/// Prints 1e300 as that, not as 301 digits.
struct Short(f64);

impl fmt::Display for Short {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0.0 || (1e-6..1e12).contains(&self.0.abs()) {
            write!(formatter, "{}", self.0)
        } else {
            write!(formatter, "{:e}", self.0)
        }
    }
}
