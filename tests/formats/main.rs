//! What a release saved opens in every later one: `v1/` holds a save of each type as 0.1 wrote
//! it, and each later folder a save of each type that is new or has changed in that format.
//!
//! A released fixture is never rewritten. To write those that are missing, run
//! `cargo test --test formats -- --ignored`. See `docs/saving.md`.

mod action;
mod entropy;
mod fixtures;
mod migration;
mod neuroevo;
mod pocket;
mod programs;
mod ratings;
mod selector;

use crate::fixtures::Fixtures;

fn list(fixtures: &mut Fixtures) {
    ratings::list(fixtures);
    selector::list(fixtures);
    action::list(fixtures);
    pocket::list(fixtures);
    entropy::list(fixtures);
    neuroevo::list(fixtures);
    programs::list(fixtures);
    migration::list(fixtures);
}

#[test]
fn every_fixture_opens_whole_and_a_newer_format_is_refused() {
    let mut fixtures = Fixtures::checking();
    list(&mut fixtures);
    fixtures.assert_none_was_left_out();
}

#[test]
#[ignore = "writes to tests/formats/v3"]
fn write_missing_fixtures() {
    list(&mut Fixtures::writing_missing());
}
