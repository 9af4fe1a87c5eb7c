//! Runs the Rust blocks of the README and the manual as doctests.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => { $(#[doc = include_str!($path)] struct $name;)* };
}

pages! {
    Readme: "../README.md",
    Arena: "../docs/arena.md",
    Entropy: "../docs/entropy.md",
    GettingStarted: "../docs/getting-started.md",
    Knob: "../docs/knob.md",
    Preferences: "../docs/preferences.md",
    Ratings: "../docs/ratings.md",
    Saving: "../docs/saving.md",
    School: "../docs/school.md",
    Selector: "../docs/selector.md",
    Sitting: "../docs/sitting.md",
    SmallTargets: "../docs/small-targets.md",
    Study: "../docs/study.md",
    Tiles: "../docs/tiles.md",
}
