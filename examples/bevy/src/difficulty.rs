//! All that playfit needs in a Bevy game: one component and one system. Copy this file.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::prelude::*;
use playfit_action::{Error, Knob};

pub struct DifficultyPlugin;

impl Plugin for DifficultyPlugin {
    fn build(&self, app: &mut App) {
        // The game counts hits in `Update`, so they are all in by then.
        app.add_systems(PostUpdate, adapt);
    }
}

/// One player's difficulty. With playfit's `serde` feature, the knob can be kept between runs.
#[derive(Component)]
#[require(Hits)]
pub struct Difficulty(Knob<f32>);

/// The player's hits in this frame. The game adds to it.
#[derive(Component, Default)]
pub struct Hits(pub u32);

impl Difficulty {
    /// Speeds from 4 to 40 metres a second, held where the player is hit once in 30 seconds.
    pub fn new() -> Result<Self, Error> {
        Ok(Self(Knob::log(4.0, 40.0)?.with_start(8.0)?.with_seconds_per_setback(30.0)?))
    }

    pub fn speed(&self) -> f32 {
        self.0.setting()
    }
}

/// While the game's `Time<Virtual>` is paused, no time passes here either, so a pause is not taken for skill.
fn adapt(time: Res<Time>, mut players: Query<(&mut Difficulty, &mut Hits)>) -> Result {
    for (mut difficulty, mut hits) in &mut players {
        let speed = difficulty.speed();
        difficulty.0.record_time(speed, time.delta_secs(), std::mem::take(&mut hits.0))?;
    }
    Ok(())
}
