//! Flash cards under `Repeats::Review`, beside a Leitner queue.

use playfit_adaptive_selector::{Reason, Repeats, Request};

use crate::*;

const WORDS: usize = 400;
const DAYS: u32 = 60;

fn deck(words: usize) -> Game {
    let mut game = Game::new((0..words).map(|n| Item::new(n.to_string())));
    game.coach.set_repeats(Repeats::Review).unwrap();
    game
}

/// A word's half-life in days after a review: from the one before, the gap, and whether it was recalled.
type Growth = fn(f64, f64, bool) -> f64;

/// A learner who recalls a word with a chance of `2^(-gap / half-life)`, and guesses one new word in ten.
struct Memory {
    growth: Growth,
    /// The half-life and the day of the latest review.
    words: Vec<Option<(f64, f64)>>,
    rng: SeededRng,
}

impl Memory {
    fn new(growth: Growth, seed: u64) -> Self {
        Self { growth, words: vec![None; WORDS], rng: SeededRng::new(seed) }
    }

    fn recall(&self, word: usize, day: f64) -> Option<f64> {
        self.words[word].map(|(half_life, then)| 0.5_f64.powf((day - then) / half_life))
    }

    fn review(&mut self, word: usize, day: f64) -> bool {
        let is_right = self.rng.uniform() < self.recall(word, day).unwrap_or(0.1);
        let first = 2.0 * (0.4 * self.rng.normal()).exp();
        let grown = |(half_life, then): (f64, f64)| (self.growth)(half_life, day - then, is_right);
        self.words[word] = Some((self.words[word].map_or(first, grown), day));
        is_right
    }

    /// The words that they would recall a week after the end.
    fn learnt(&self) -> f64 {
        (0..WORDS).filter_map(|word| self.recall(word, f64::from(DAYS + 7))).sum()
    }
}

/// Twenty turns a day, ten seconds apart, in days.
fn turns() -> impl Iterator<Item = f64> {
    (0..DAYS).flat_map(|day| (0..20).map(move |turn| f64::from(day) + f64::from(turn) / 8640.0))
}

/// A miss comes back the next day, and each success doubles the wait. What is due comes before a new word.
fn leitner(mut memory: Memory) -> f64 {
    let mut boxes: Vec<(f64, i32)> = Vec::new();
    for day in turns() {
        let oldest = (0..boxes.len()).min_by(|&a, &b| boxes[a].0.total_cmp(&boxes[b].0));
        let word = oldest.filter(|&word| boxes[word].0 <= day).unwrap_or(boxes.len());
        boxes.resize(boxes.len().max(word + 1), (0.0, 0));
        let number = if memory.review(word, day) { boxes[word].1 + 1 } else { 0 };
        boxes[word] = (day.floor() + 2_f64.powi(number), number);
    }
    memory.learnt()
}

/// The words learnt, and the longest wait in days of a missed word, whether it came back or not.
fn coached(mut memory: Memory, repeats: Repeats) -> [f64; 2] {
    let Game { mut coach, mut learner, mut rng, .. } = deck(WORDS);
    coach.set_repeats(repeats).unwrap();
    let (mut missed_on, mut longest) = ([None; WORDS], 0.0_f64);
    for day in turns() {
        let now = Timestamp::from_secs((day * 86_400.0) as i64);
        let turn = coach.next(&mut learner, now, &mut rng).unwrap();
        let is_right = memory.review(turn.index(), day);
        longest = missed_on.iter().flatten().fold(longest, |longest, then| longest.max(day - then));
        missed_on[turn.index()] = (!is_right).then_some(day);
        coach.record(&mut learner, turn, is_right, now).unwrap();
    }
    [memory.learnt(), longest]
}

#[test]
fn every_missed_word_returns_and_about_as_many_are_learnt_as_by_leitner() {
    let worlds: [(&str, Growth); 4] = [
        (
            "any success doubles",
            |half, _, right| if right { 2.0 * half } else { (0.5 * half).max(1.0) },
        ),
        (
            "the gap adds",
            |half, gap, right| if right { half + 2.5 * gap } else { (0.6 * half).max(2.0) },
        ),
        ("a miss starts afresh", |half, gap, right| match (right, gap > 0.4) {
            (true, true) => 2.5 * half,
            (true, false) => half,
            (false, _) => 2.0,
        }),
        ("a miss teaches too", |half, gap, right| {
            half * if right && gap > 0.4 { 2.2 } else { 1.2 }
        }),
    ];
    let mut ratios = Vec::new();
    for (name, growth) in worlds {
        let learners = || (0..8).map(|seed| Memory::new(growth, seed));
        let runs: Vec<[f64; 2]> = learners().map(|it| coached(it, Repeats::Review)).collect();
        let (ours, theirs) = (mean(runs.iter().map(|run| run[0])), mean(learners().map(leitner)));
        let longest = runs.iter().fold(0.0_f64, |longest, run| longest.max(run[1]));
        let usual = mean(learners().map(|it| coached(it, Repeats::WhenNeeded)[0]));
        println!(
            "{name}: {ours:.0} words, Leitner {theirs:.0}, the default rule {usual:.0}; longest wait {longest:.0} days"
        );
        assert!(longest < 7.0 && ours > 0.88 * theirs);
        ratios.push(ours / theirs);
    }
    assert!(mean(ratios) > 0.96);
}

#[test]
fn a_review_comes_on_its_date_and_each_success_doubles_the_wait() {
    let mut game = deck(100);
    let start = game.now;
    let date = |game: &Game| game.coach.next_review(&game.learner, "7").unwrap();
    assert_eq!(date(&game), None);
    game.coach.record_item(&mut game.learner, "7", false, start).unwrap();
    // Once its day has come, a review is due at any hour near the learner's usual one.
    for day in [1, 3, 7, 15] {
        let due = date(&game).unwrap();
        assert!(start + (day - 1) * DAY < due && due < start + day * DAY, "day {day}");
        let mut early = Game { now: start + (day - 1) * DAY, ..game.clone() };
        assert_ne!(early.next().item(), "7");
        game.now = start + day * DAY;
        let (turn, _) = game.play(Answer::right());
        assert_eq!((turn.item(), turn.reason()), ("7", Reason::Review));
    }
    assert!(game.coach.next_review(&game.learner, "no such word").is_err());
}

#[test]
fn missed_words_return_under_a_clock_that_stands_still_or_was_far_ahead() {
    let mut game = deck(100);
    let (missed, _) = game.play(Answer::wrong());
    let next_forty = (0..40).map(|_| {
        let turn = game.coach.next(&mut game.learner, game.now, &mut game.rng).unwrap();
        game.coach.record(&mut game.learner, turn.clone(), true, game.now).unwrap();
        turn.index()
    });
    assert_eq!(next_forty.filter(|&index| index == missed.index()).count(), 1);

    let mut game = deck(100);
    game.coach.record_item(&mut game.learner, "7", true, game.now + 3650 * DAY).unwrap();
    assert_eq!(game.next().item(), "7");
}

#[test]
fn a_worksheet_has_each_due_review_once_and_then_new_words_however_little_is_remembered() {
    let mut game = deck(100);
    game.coach.set_memory(2, 2).unwrap();
    for word in 0..5 {
        game.coach.record_item(&mut game.learner, &word.to_string(), false, game.now).unwrap();
    }
    game.coach.retire("4").unwrap();
    let Game { coach, learner, now, rng } = &mut game;
    let sheet = coach.worksheet(learner, 8, &Request::default(), *now + DAY, rng).unwrap();
    assert!(sheet[..4].iter().map(Turn::index).eq(0..4));
    assert!(sheet[4..].iter().all(|turn| turn.index() > 4 && turn.reason() != Reason::Review));
}

#[test]
fn neither_an_unanswered_turn_nor_a_lost_worksheet_holds_back_a_review() {
    let mut game = deck(100);
    let (missed, _) = game.play(Answer::wrong());
    game.next();
    game.now += DAY;
    assert_eq!(game.clone().next().item(), missed.item());

    let Game { coach, learner, now, rng } = &mut game;
    let sheet = coach.worksheet(learner, 5, &Request::default(), *now, rng).unwrap();
    assert_eq!(sheet.iter().filter(|turn| turn.item() == missed.item()).count(), 1);
    game.now += DAY;
    assert_eq!(game.next().item(), missed.item());

    game.coach.retire(missed.item()).unwrap();
    assert_eq!(game.coach.next_review(&game.learner, missed.item()), Ok(None));
}
