//! The manual, with a module for each page.

/// Declares a module for each file in the `docs` folder.
///
/// Of two definitions of a link the first counts, so those in `rustdoc-links.md` replace a page's own.
macro_rules! pages {
    ($($name:ident: $file:literal,)*) => {$(
        #[doc = include_str!("../docs/rustdoc-links.md")]
        #[doc = ""]
        #[doc = include_str!(concat!("../docs/", $file, ".md"))]
        pub mod $name {}
    )*};
}

pages! {
    action_model: "action-model",
    arena: "arena",
    bridge: "bridge",
    comparison: "comparison",
    entropy: "entropy",
    extending: "extending",
    fuzzing: "fuzzing",
    generated: "generated",
    getting_started: "getting-started",
    ideas: "ideas",
    knob: "knob",
    ladder: "ladder",
    model: "model",
    model_of_fun: "model-of-fun",
    preferences: "preferences",
    protocol: "protocol",
    ratings: "ratings",
    real_time: "real-time",
    saving: "saving",
    school: "school",
    selector: "selector",
    servers: "servers",
    sitting: "sitting",
    small_targets: "small-targets",
    speed: "speed",
    study: "study",
    tables: "tables",
    tiles: "tiles",
    recipes_backend: "recipes/backend",
    recipes_bot: "recipes/bot",
    recipes_comparing_targets: "recipes/comparing-targets",
    recipes_device: "recipes/device",
    recipes_flash_cards: "recipes/flash-cards",
    recipes_generated_levels: "recipes/generated-levels",
    recipes_ladder: "recipes/ladder",
    recipes_own_model: "recipes/own-model",
    recipes_playtest: "recipes/playtest",
    recipes_quiz: "recipes/quiz",
    recipes_real_time: "recipes/real-time",
    recipes_unlocking: "recipes/unlocking",
    results: "results/README",
    results_arena: "results/arena",
    results_entropy: "results/entropy",
    results_generated: "results/generated",
    results_preferences: "results/preferences",
    results_ratings: "results/ratings",
    results_real_time: "results/real-time",
    results_school: "results/school",
    results_selector: "results/selector",
    results_sitting: "results/sitting",
}
