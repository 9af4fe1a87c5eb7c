//! Picks among games that the caller offers, such as bots or hand-made waves.

use alloc::vec::Vec;

use playfit_core::Error;
use playfit_core::internal::check;

use super::party::Party;
use super::{Arena, Player, Round, borrowed};

const MAX_CANDIDATES: usize = 10_000;
/// Multiples of this, less their whole parts, spread evenly from 0 to 1 over any run of rounds.
const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;

impl Arena {
    /// Picks one of some candidates, and returns its position in the list with its round. Each has values
    /// as for [`chance`](Self::chance), which scores one. It changes nothing.
    ///
    /// It alternates between the nearest that is too easy and the nearest that is too hard, in the
    /// proportion that meets the target. Step limits and frozen values do not apply.
    ///
    /// ```
    /// use playfit_action::{Arena, Player, Setting};
    ///
    /// let mut arena = Arena::new([Setting::linear("aim", 0.0, 1.0)?, Setting::log("speed", 1.0, 8.0)?])?;
    /// let bots = [(0.1, 1.0), (0.3, 3.0), (0.9, 6.0)].map(|(aim, speed)| [("aim", aim), ("speed", speed)]);
    /// let mut ann = Player::new();
    /// let (bot, round) = arena.choose([&ann], bots)?;
    /// println!("Bot {bot} gives Ann a chance of {:.2}", round.chance().get());
    /// arena.record([&mut ann], round.values(), true)?;
    /// # Ok::<(), playfit_action::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless there are from 1 to 10,000 candidates. Also as for [`record`](Self::record).
    pub fn choose<'a, 'b>(
        &self,
        players: impl IntoIterator<Item = &'a Player>,
        candidates: impl IntoIterator<Item: IntoIterator<Item = (&'b str, f64)>>,
    ) -> Result<(usize, Round), Error> {
        let players = self.checked(players)?;
        let players = borrowed(&players);
        let party = Party::new(self, &players);
        let candidates: Vec<_> =
            check::list("the number of candidates", candidates, 1, MAX_CANDIDATES)?;
        let mut scored = Vec::new();
        for (index, values) in candidates.into_iter().enumerate() {
            // One value too many is enough for `positions` to refuse them.
            let values: Vec<_> = values.into_iter().take(self.settings.len() + 1).collect();
            scored.push((party.losses(&self.positions(values.clone(), true)?), index, values));
        }
        scored.sort_by(|a, b| a.0.total_cmp(&b.0));

        let (aim, last) = (party.goal.losses_at(party.aim()), scored.len() - 1);
        let too_hard = scored.partition_point(|candidate| candidate.0 < aim);
        let (easier, harder) = (too_hard.saturating_sub(1), too_hard.min(last));
        let lot = party.rounds() as f64 * GOLDEN_RATIO + 0.5;
        let cut = scored[easier].0 + (lot % 1.0) * (scored[harder].0 - scored[easier].0);
        let (_, index, values) = &scored[if cut < aim { harder } else { easier }];

        let positions = self.positions(values.iter().copied(), true)?;
        let mut round = party.round(&positions, [too_hard == 0, too_hard > last]);
        for &(name, value) in values {
            round.values[self.position_of(name)?].1 = value;
        }
        Ok((*index, round))
    }
}
