use std::time::Duration;

use playfit_core::SeededRng;
use playfit_sitting::{
    Cue, Director, FinishReason, GameHost, RunError, Signal, SwitchReason, Timestamp, Wish,
};

/// A sitting and its games, in seconds.
pub fn director(sitting: u64, games: &[u64]) -> Director {
    let games: Vec<Duration> = games.iter().copied().map(Duration::from_secs).collect();
    Director::new(Duration::from_secs(sitting), &games).unwrap()
}

/// Takes ten seconds for each item, raises signals at set times, and replies from a list.
#[derive(Default)]
struct Script {
    seconds: i64,
    signals: Vec<(i64, Signal)>,
    wishes: Vec<Wish>,
    log: String,
}

impl Script {
    fn wish(&mut self, entry: String) -> Result<Wish, &'static str> {
        self.log += &entry;
        if self.wishes.is_empty() { Err("no reply") } else { Ok(self.wishes.remove(0)) }
    }
}

impl GameHost for Script {
    type Error = &'static str;

    fn now(&mut self) -> Timestamp {
        Timestamp::from_secs(1_700_000_000 + self.seconds)
    }

    fn play(&mut self, game: usize) -> Result<Option<Signal>, Self::Error> {
        self.seconds += 10;
        self.log += &game.to_string();
        let due = self.signals.iter().find(|(at, _)| *at == self.seconds);
        Ok(due.map(|&(_, signal)| signal))
    }

    fn praise(&mut self) -> Result<(), Self::Error> {
        self.log += "!";
        Ok(())
    }

    fn check_in(&mut self, concern: Signal) -> Result<Wish, Self::Error> {
        self.wish(format!(" {concern}? "))
    }

    fn suggest(&mut self, game: usize, reason: SwitchReason) -> Result<Wish, Self::Error> {
        self.wish(format!(" {reason:?}, {game}? "))
    }
}

/// Each item's game, `!` for praise, the questions, and the ending.
fn story(mut director: Director, signals: &[(i64, Signal)], wishes: &[Wish]) -> String {
    let mut script = Script { signals: signals.into(), wishes: wishes.into(), ..Script::default() };
    let ending = director.run(&mut script).unwrap();
    format!("{} {ending:?}", script.log.trim_end())
}

#[test]
fn games_get_their_budgets_until_the_sitting_or_the_games_run_out() {
    let told = |sitting| story(director(sitting, &[30, 25]), &[], &[Wish::Switch]);
    assert_eq!(told(45), "000 GameTimeUp, 1? 11 SittingTimeUp");
    assert_eq!(told(600), "000 GameTimeUp, 1? 111 NoGameLeft");
}

#[test]
fn a_player_who_stays_gets_extra_time_but_no_longer_a_sitting() {
    let patient = director(70, &[20, 20]).with_extra_time(Duration::from_secs(30)).unwrap();
    let told = story(patient, &[], &[Wish::Stay; 2]);
    assert_eq!(told, "00 GameTimeUp, 1? 000 GameTimeUp, 1? 00 SittingTimeUp");
}

#[test]
fn praise_comes_once_even_for_the_last_item() {
    let signals = [(10, Signal::Praise), (30, Signal::Praise)];
    assert_eq!(story(director(30, &[60]), &signals, &[]), "0!00! SittingTimeUp");
}

#[test]
fn poor_play_brings_a_check_in_then_a_suggestion_without_nagging() {
    let signals: Vec<_> = (2..30).map(|item| (10 * item, Signal::Rushing)).collect();
    let wishes = [Wish::Stay, Wish::Switch, Wish::Stay, Wish::Stop];
    assert_eq!(
        story(director(600, &[300, 300]), &signals, &wishes),
        "00 rushing? 000 PoorPlay, 1? 111 rushing? 111 rushing? PlayerStopped"
    );
}

#[test]
fn a_game_that_was_left_is_not_offered_again() {
    let signals = [(10, Signal::Struggling), (50, Signal::Struggling)];
    let told = story(director(600, &[300, 300]), &signals, &[Wish::Switch; 2]);
    assert_eq!(told, "0 struggling? 1111 struggling? NoGameLeft");
}

#[test]
fn nothing_breaks_into_an_item() {
    let mut director = director(60, &[30, 30]);
    let asked = director.next(Timestamp::ZERO);
    let late = Timestamp::from_days(1);
    assert!(matches!(asked, Cue::Ask { game: 0, .. }));
    assert_eq!(director.next(late), asked);
    assert!(director.switch_to(1, late).is_err());
    director.record([], late).unwrap();
    assert!(matches!(director.next(late), Cue::Finish { reason: FinishReason::SittingTimeUp, .. }));
}

#[test]
fn the_player_may_choose_a_game_or_walk_away() {
    let mut director = director(600, &[30, 30, 30]);
    director.switch_to(2, Timestamp::ZERO).unwrap();
    assert!(matches!(director.next(Timestamp::ZERO), Cue::Ask { game: 2, .. }));
    director.stop();
    let cue = director.next(Timestamp::ZERO);
    assert!(matches!(cue, Cue::Finish { reason: FinishReason::PlayerStopped, .. }));
}

#[test]
fn a_clock_that_is_set_back_gives_no_time_and_does_not_stop_the_count() {
    let mut director = director(60, &[60]);
    let _ = director.next(Timestamp::from_secs(1000));
    director.record([], Timestamp::ZERO).unwrap();
    assert_eq!(director.time_left(), Duration::from_secs(60));
    let _ = director.next(Timestamp::from_secs(10));
    assert_eq!(director.time_left(), Duration::from_secs(50));
}

#[test]
fn a_run_that_failed_takes_up_the_same_question() {
    let (mut director, mut script) = (director(30, &[10, 60]), Script::default());
    assert_eq!(director.run(&mut script), Err(RunError::Host("no reply")));
    script.wishes.push(Wish::Switch);
    assert_eq!(director.run(&mut script), Ok(FinishReason::SittingTimeUp));
    assert_eq!(script.log, "0 GameTimeUp, 1?  GameTimeUp, 1? 11");
}

#[test]
fn a_clock_that_gives_milliseconds_as_seconds_is_an_error() {
    // The second is sound until its first item has been played.
    for (seconds, log) in [(1_700_000_000_000, ""), (1_000_000_000_000 - 1_700_000_005, "0")] {
        let mut script = Script { seconds, ..Script::default() };
        let error = director(30, &[30]).run(&mut script).unwrap_err();
        assert!(error.to_string().contains("milliseconds") && script.log == log, "{error}");
    }
}

/// One call of any kind, in order or not. Returns whether it was accepted.
pub fn any_call(director: &mut Director, rng: &mut SeededRng) -> bool {
    let now = Timestamp::from_secs(rng.index(30) as i64);
    let signal = [Signal::Praise, Signal::Struggling, Signal::Rushing].get(rng.index(4)).copied();
    match rng.index(20) {
        0..8 => {
            let _ = director.next(now);
            true
        }
        8..14 => director.record(signal, now).is_ok(),
        14..17 => director.reply(Wish::Stay, now).is_ok(),
        17..19 => director.reply([Wish::Switch, Wish::Stop][rng.index(4) / 3], now).is_ok(),
        _ => director.switch_to(rng.index(4), now).is_ok(),
    }
}

#[test]
fn a_refused_call_changes_nothing() {
    let (mut rng, mut refusals) = (SeededRng::new(1), 0);
    for _ in 0..200 {
        let mut director = director(400, &[60, 60, 60]);
        for _ in 0..100 {
            let before = director.clone();
            if !any_call(&mut director, &mut rng) {
                refusals += 1;
                assert_eq!(director, before);
            }
        }
    }
    assert!(refusals > 1000);
}

#[test]
fn refuses_impossible_timetables() {
    let minute = Duration::from_secs(60);
    assert!(Director::new(minute, &[]).is_err());
    assert!(Director::new(minute, &[minute; 1001]).is_err());
    assert!(Director::new(minute, &[Duration::ZERO]).is_err());
    assert!(Director::new(Duration::MAX, &[minute]).is_err());
    assert!(director(60, &[60]).with_quiet_time(Duration::MAX).is_err());
}
