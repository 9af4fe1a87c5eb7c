//! Lets simulated players play under an arena or under knobs, and judges each by the true chances.

use anyhow::Result;
use playfit::selector::Round;
use playfit::{Arena, Knob, Player, SeededRng, Setting};

use super::game::{Bot, Kind, Margin, NAMES, Values, outcome};

/// The players who come before those that are judged.
pub const WARM_UP: usize = 100;
pub const ROUNDS: usize = 30;

pub fn new_arena(target: f64) -> Result<Arena> {
    let settings = NAMES.iter().map(|name| Setting::linear(name, 0.0, 1.0));
    let mut arena = Arena::new(settings.collect::<Result<Vec<_>, _>>()?)?;
    arena.set_target(target)?;
    Ok(arena)
}

pub fn values(round: &Round) -> Values {
    NAMES.map(|name| round.value(name).unwrap_or_default())
}

/// Plays one round alone, and returns its true chance.
pub fn solo(
    arena: &mut Arena,
    player: &mut Player,
    bot: &mut Bot,
    margin: Margin,
    rng: &mut SeededRng,
) -> Result<f64> {
    let round = arena.next([&*player])?;
    let lead = bot.lead(values(&round));
    let result = bot.play(lead, rng);
    arena.record([player], round.values(), outcome(result, margin, rng)?)?;
    Ok(bot.chance(lead))
}

/// The same, with one knob that moves all three settings.
pub fn lockstep(
    knob: &mut Knob,
    bot: &mut Bot,
    margin: Margin,
    rng: &mut SeededRng,
) -> Result<f64> {
    let lead = bot.lead([knob.setting(); 3]);
    let result = bot.play(lead, rng);
    knob.record_outcome(knob.setting(), outcome(result, margin, rng)?)?;
    Ok(bot.chance(lead))
}

/// Means of the true chance, in percent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Figures {
    pub first_round: f64,
    pub overall: f64,
    /// The distance of a single round from the target, from round 11 on.
    pub gap: f64,
}

pub struct Trial {
    pub kind: Kind,
    pub target: f64,
    pub players: usize,
    pub margin: Margin,
    pub seed: u64,
}

impl Trial {
    pub fn under_arena(&self) -> Result<(Figures, Arena)> {
        let mut arena = new_arena(self.target)?;
        let figures = self.judge(|mut bot, rng| {
            let mut player = Player::new();
            (0..ROUNDS).map(|_| solo(&mut arena, &mut player, &mut bot, self.margin, rng)).collect()
        })?;
        Ok((figures, arena))
    }

    pub fn under_knobs(&self) -> Result<Figures> {
        self.judge(|mut bot, rng| {
            let mut knob = Knob::linear(0.0, 1.0)?.with_target(self.target)?;
            (0..ROUNDS).map(|_| lockstep(&mut knob, &mut bot, self.margin, rng)).collect()
        })
    }

    fn judge(
        &self,
        mut play: impl FnMut(Bot, &mut SeededRng) -> Result<Vec<f64>>,
    ) -> Result<Figures> {
        let (mut bots, mut luck) = (SeededRng::new(self.seed), SeededRng::new(!self.seed));
        let (mut figures, share) = (Figures::default(), 100.0 / self.players as f64);
        for number in 0..WARM_UP + self.players {
            let chances = play(Bot::new(self.kind, &mut bots), &mut luck)?;
            if number >= WARM_UP {
                let gaps = chances[10..].iter().map(|chance| (chance - self.target).abs());
                figures.first_round += share * chances[0];
                figures.overall += share * chances.iter().sum::<f64>() / ROUNDS as f64;
                figures.gap += share * gaps.sum::<f64>() / (ROUNDS - 10) as f64;
            }
        }
        Ok(figures)
    }
}
