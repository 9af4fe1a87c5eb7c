//! What a pool needs of a rating system. A ladder learns as it rates, so it is no `RatingSystem`.

use playfit::elo::{Elo, EloRating};
use playfit::glicko::{Glicko2, Glicko2Rating, GlickoRating, Ladder, LadderRating, TeamGlicko};
use playfit::{Conditions, Estimate, RatingSystem, Score, Timestamp};

use super::messages::{Chance, Rating};

pub trait Rater<R> {
    fn start_from(&self, guess: Option<Estimate>) -> R;
    fn read(&self, player: &R, now: Timestamp) -> Rating;
    fn expect(&self, players: &[R; 2], conditions: Conditions) -> Chance;
    fn play(&mut self, players: [R; 2], score: Score, conditions: Conditions) -> [R; 2];
}

/// Each row is `type => rating, |it| system`, where the last gives its `RatingSystem`.
macro_rules! published {
    ($($type:ty => $rating:ty, |$it:ident| $system:expr;)*) => {$(
        impl Rater<$rating> for $type {
            fn start_from(&self, guess: Option<Estimate>) -> $rating {
                let $it = self;
                guess.map_or($system.new_rating(), |guess| $system.rating_from(guess))
            }

            fn read(&self, player: &$rating, now: Timestamp) -> Rating {
                let $it = self;
                Rating { rating: $system.points(player), deviation: $system.deviation(player, now) }
            }

            fn expect(&self, [a, b]: &[$rating; 2], conditions: Conditions) -> Chance {
                let $it = self;
                Chance { p: $system.chance(a, b, conditions).get(), draw: None }
            }

            fn play(&mut self, [a, b]: [$rating; 2], score: Score, conditions: Conditions) -> [$rating; 2] {
                let $it = &*self;
                let rated = $system.rate(&a, &b, score, conditions);
                [rated.first, rated.second]
            }
        }
    )*};
}

published! {
    Elo => EloRating, |it| it;
    TeamGlicko => GlickoRating, |it| it.glicko();
    Glicko2 => Glicko2Rating, |it| it;
}

impl Rater<LadderRating> for Ladder {
    fn start_from(&self, guess: Option<Estimate>) -> LadderRating {
        guess.map(Into::into).unwrap_or_default()
    }

    fn read(&self, player: &LadderRating, now: Timestamp) -> Rating {
        Rating { rating: player.rating(), deviation: Some(self.estimate(player, now).deviation()) }
    }

    fn expect(&self, [a, b]: &[LadderRating; 2], conditions: Conditions) -> Chance {
        let forecast = self.forecast(a, b, conditions);
        Chance { p: forecast.expected_score().get(), draw: Some(forecast.tie().get()) }
    }

    fn play(
        &mut self,
        [mut a, mut b]: [LadderRating; 2],
        score: Score,
        conditions: Conditions,
    ) -> [LadderRating; 2] {
        // A request cannot hold the one thing that it refuses, which is a time in milliseconds.
        _ = self.rate(&mut a, &mut b, score, conditions);
        [a, b]
    }
}
