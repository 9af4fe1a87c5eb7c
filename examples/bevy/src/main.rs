//! An endless runner with no window. Three simulated players each run for 15 minutes at 60 frames a second.
//!
//! `cargo run --manifest-path examples/bevy/Cargo.toml`

mod difficulty;

use std::process::ExitCode;
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use playfit_action::SeededRng;

use difficulty::{Difficulty, DifficultyPlugin, Hits};

const FRAMES_PER_SECOND: u32 = 60;
const MINUTES: u32 = 15;
const METRES_BETWEEN_HURDLES: f32 = 12.0;
/// A hurdle comes into sight this far ahead, in metres.
const SIGHT: f32 = 8.0;
/// Each player's name and usual reaction time in seconds.
const PLAYERS: [(&str, f32); 3] = [("slow", 0.7), ("average", 0.35), ("quick", 0.2)];

/// A simulated player. In a real game, input and collisions take its place.
#[derive(Component)]
struct Runner {
    name: &'static str,
    reaction: f32,
    metres_to_hurdle: f32,
    all_hits: u32,
}

#[derive(Resource)]
struct Luck(SeededRng);

fn spawn(mut commands: Commands) -> Result {
    for (name, reaction) in PLAYERS {
        let runner =
            Runner { name, reaction, metres_to_hurdle: METRES_BETWEEN_HURDLES, all_hits: 0 };
        commands.spawn((runner, Difficulty::new()?));
    }
    Ok(())
}

/// A runner hits a hurdle if they reach it before they have reacted.
fn run(
    time: Res<Time>,
    mut luck: ResMut<Luck>,
    mut runners: Query<(&mut Runner, &Difficulty, &mut Hits)>,
) {
    for (mut runner, difficulty, mut hits) in &mut runners {
        runner.metres_to_hurdle -= difficulty.speed() * time.delta_secs();
        if runner.metres_to_hurdle <= 0.0 {
            runner.metres_to_hurdle += METRES_BETWEEN_HURDLES;
            let reaction = runner.reaction * (0.25 * luck.0.normal() as f32).exp();
            let is_hit = reaction > SIGHT / difficulty.speed();
            hits.0 += u32::from(is_hit);
            runner.all_hits += u32::from(is_hit);
        }
    }
}

fn main() -> ExitCode {
    let mut app = App::new();
    app.add_plugins((TimePlugin, DifficultyPlugin))
        // With no window, each update is one frame however long it takes.
        .insert_resource(TimeUpdateStrategy::ManualDuration(
            Duration::from_secs(1) / FRAMES_PER_SECOND,
        ))
        .insert_resource(Luck(SeededRng::new(1)))
        .add_systems(Startup, spawn)
        .add_systems(Update, run);
    (0..MINUTES * 60 * FRAMES_PER_SECOND).for_each(|_| app.update());

    let mut is_on_target = true;
    for (runner, difficulty) in app.world_mut().query::<(&Runner, &Difficulty)>().iter(app.world())
    {
        let seconds = (60 * MINUTES) as f32 / runner.all_hits as f32;
        println!(
            "{:>8}: hit once in {seconds:.0} s, and now runs at {:.1} m/s",
            runner.name,
            difficulty.speed()
        );
        is_on_target &= (22.0..40.0).contains(&seconds);
    }
    if is_on_target { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
