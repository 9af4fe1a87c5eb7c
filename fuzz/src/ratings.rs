//! Any settings and any matches, in Elo, Glicko, Glicko-2 and the ladder.

use playfit::elo::{Elo, EloRating};
use playfit::glicko::{
    Glicko, Glicko2, Glicko2Rating, GlickoRating, History, Ladder, LadderRating, TeamGlicko,
};
use playfit::{Conditions, Encounter, Estimate, MatchLog, RatingSystem, Real, Score, Side};
use serde::{Deserialize, Serialize};

use crate::input::Input;
use crate::subject::{
    Refused, Saved, Subject, assert_opens_as, assert_share, exercise, through_json,
};

/// Plays a league in the system and precision that `bytes` choose.
pub fn fuzz(bytes: &[u8]) {
    let input = &mut Input(bytes);
    match input.below(8) {
        0 => play(elo(input), *input),
        1 => play(elo(input).to_f32(), *input),
        2 => play(glicko(input), *input),
        3 => play(glicko(input).to_f32(), *input),
        4 => play(glicko2(input), *input),
        5 => exercise(TeamGlicko::new(glicko(input)), *input),
        6 => exercise(OnLadder::default(), *input),
        _ => play(glicko2(input).to_f32(), *input),
    }
}

pub(crate) fn elo(input: &mut Input<'_>) -> Elo {
    input.configure(Elo::default(), |elo, input| match input.below(5) {
        0 => elo.with_k(input.number()),
        1 => elo.with_newcomer(input.number()),
        2 => elo.with_early_k(input.number(), input.size() as u32),
        3 => elo.with_master_k(input.number(), input.number()),
        _ => elo.with_advantage(input.number()),
    })
}

pub(crate) fn glicko(input: &mut Input<'_>) -> Glicko {
    input.configure(Glicko::default(), |glicko, input| match input.below(5) {
        0 => glicko.with_newcomer(input.number(), input.number()),
        1 => glicko.with_daily_drift(input.number()),
        2 => glicko.with_unknown_after(input.duration(), input.number()),
        3 => glicko.with_max_change(input.number()),
        _ => glicko.with_advantage(input.number()),
    })
}

pub(crate) fn glicko2(input: &mut Input<'_>) -> Glicko2 {
    input.configure(Glicko2::default(), |glicko, input| match input.below(6) {
        0 => glicko.with_newcomer(input.number(), input.number(), input.number()),
        1 => glicko.with_tau(input.number()),
        2 => glicko.with_period(input.duration()),
        3 => glicko.with_max_change(input.number()),
        4 => glicko.with_max_volatility(input.number()),
        _ => glicko.with_advantage(input.number()),
    })
}

pub(crate) fn play<S: System>(system: S, input: Input<'_>) {
    exercise(League { players: [system.new_rating(); 2], system }, input);
}

/// The calls that a system has beyond those of `RatingSystem`.
pub(crate) trait System: RatingSystem<Rating: Saved + Copy> + Saved {
    /// The system and its players, in `f64`.
    type Double: Saved;

    fn own_call(
        &mut self,
        players: &mut [Self::Rating; 2],
        input: &mut Input<'_>,
    ) -> Result<(), Refused>;
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct League<S: System> {
    system: S,
    players: [S::Rating; 2],
}

impl<S: System> Subject for League<S> {
    fn call(&mut self, input: &mut Input<'_>) -> Result<(), Refused> {
        let Self { system, players } = self;
        match input.below(5) {
            0 => players[0] = system.rating_from(Estimate::new(input.number(), input.number())?),
            1 => players.swap(0, 1),
            2 => system.own_call(players, input)?,
            _ => {
                let ([first, second], conditions) = (*players, conditions(input));
                assert_share(system.chance(&first, &second, conditions).get());
                let rate = |score| system.rate(&first, &second, score, conditions);
                let points = |score| system.points(&rate(score).first);
                assert!(points(Score::WIN) >= system.points(&first), "a win cost points");
                assert!(points(Score::LOSS) <= system.points(&first), "a loss earned points");
                let rated = rate(input.score());
                *players = [rated.first, rated.second];
            }
        }
        assert_opens_as::<S::Double>(&(system, players));
        Ok(())
    }
}

fn conditions(input: &mut Input<'_>) -> Conditions {
    let neutral = Conditions::at(input.time());
    input.pick(&[
        neutral,
        neutral.with_advantage(Side::First),
        neutral.with_advantage(Side::Second),
    ])
}

fn encounters<R: Copy, F: Real>(opponent: R, input: &mut Input<'_>) -> Vec<Encounter<R, F>> {
    vec![Encounter::new(opponent, input.score()); input.byte().into()]
}

fn log<F: Real>(input: &mut Input<'_>) -> Result<MatchLog<usize, F>, Refused> {
    let mut log = MatchLog::new();
    for _ in 0..input.below(4) {
        log.record(input.below(2), 1 + input.below(3), input.score(), conditions(input))?;
    }
    Ok(log)
}

impl<F: Real> System for Elo<F> {
    type Double = (Elo, [EloRating; 2]);

    fn own_call(
        &mut self,
        [first, second]: &mut [EloRating<F>; 2],
        input: &mut Input<'_>,
    ) -> Result<(), Refused> {
        let conditions = conditions(input);
        match input.byte() {
            255 => *self = self.clone().fit(&log(input)?)?,
            0..32 => *first = first.with_matches(input.size() as u32).with_peak(input.number())?,
            32..96 => *first = self.rate_period(first, encounters(*second, input)),
            96..160 => {
                *first = self.rate_by_margin(first, second, input.number(), conditions)?.first
            }
            _ => {
                let (score, weight) = (input.score(), input.number());
                *first = self.rate_weighted(first, second, score, weight, conditions)?.first;
            }
        }
        Ok(())
    }
}

impl<F: Real> System for Glicko<F> {
    type Double = (Glicko, [GlickoRating; 2]);

    fn own_call(
        &mut self,
        [first, second]: &mut [GlickoRating<F>; 2],
        input: &mut Input<'_>,
    ) -> Result<(), Refused> {
        match input.byte() {
            255 => *self = self.clone().fit(&log(input)?)?,
            0..32 => *first = first.with_last_played(input.time()),
            32..192 => *first = self.rate_period(first, encounters(*second, input), input.time()),
            _ => {
                let (score, conditions) = (input.score(), conditions(input));
                let (mut firsts, mut seconds) = ([*first; 33], [*second; 33]);
                self.rate_batch(&mut firsts, &mut seconds, &[score; 33], conditions)?;
                let rated = self.rate(first, second, score, conditions);
                assert_eq!((firsts, seconds), ([rated.first; 33], [rated.second; 33]));
            }
        }
        Ok(())
    }
}

impl<F: Real> System for Glicko2<F> {
    type Double = (Glicko2, [Glicko2Rating; 2]);

    fn own_call(
        &mut self,
        [first, second]: &mut [Glicko2Rating<F>; 2],
        input: &mut Input<'_>,
    ) -> Result<(), Refused> {
        match input.byte() {
            255 => *self = self.clone().fit(&log(input)?)?,
            0..32 => *first = first.with_last_played(input.time()),
            32..128 => *first = Glicko2Rating::new(input.number(), input.number(), input.number())?,
            _ => *first = self.rate_period(first, encounters(*second, input), input.time()),
        }
        Ok(())
    }
}

impl Subject for TeamGlicko {
    fn call(&mut self, input: &mut Input<'_>) -> Result<(), Refused> {
        let team = |input: &mut Input<'_>| -> Result<Vec<GlickoRating>, Refused> {
            let (size, rating) =
                (input.below(4), GlickoRating::new(input.number(), input.number())?);
            Ok(vec![rating; size])
        };
        let mut teams = (0..input.below(5)).map(|_| team(input)).collect::<Result<Vec<_>, _>>()?;
        let ranks: Vec<u32> = teams.iter().map(|_| input.below(3) as u32).collect();
        let conditions = Conditions::at(input.time());
        self.win_chances(&teams, conditions)?.iter().for_each(|chance| assert_share(chance.get()));
        self.rate(&mut teams, &ranks, conditions)?;
        through_json(&teams);
        Ok(())
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct OnLadder {
    pub ladder: Ladder,
    pub players: [LadderRating; 3],
}

impl Subject for OnLadder {
    fn call(&mut self, input: &mut Input<'_>) -> Result<(), Refused> {
        let (Self { ladder, players }, conditions) = (self, conditions(input));
        match input.below(12) {
            0 => ladder.fix_advantage(input.number())?,
            1 => players[input.below(3)] = Estimate::new(input.number(), input.number())?.into(),
            2 => {
                let ranks = [(); 2].map(|()| input.below(2) as u32);
                ladder.rate_teams(
                    &mut <[_; 2]>::from(players.split_at_mut(1)),
                    &ranks,
                    conditions,
                )?;
            }
            3 => {
                _ = ladder.pair(
                    &players.map(|it| (it, input.time())),
                    input.time(),
                    input.duration(),
                )
            }
            4 => _ = ladder.standings([0, 1, 2].iter().zip(&*players), input.time()).leaderboard(),
            5 => {
                let log = log(input)?;
                let board = History::new(&log).standings().leaderboard();
                assert!(board.iter().all(|line| line.rating().abs() < 1e5));
            }
            _ => {
                let [first, second] = players.get_disjoint_mut([input.below(3), input.below(3)])?;
                assert!(ladder.forecast(first, second, conditions).expected_score().get() > 0.0);
                ladder.rate(first, second, input.score(), conditions)?;
            }
        }
        Ok(())
    }
}
