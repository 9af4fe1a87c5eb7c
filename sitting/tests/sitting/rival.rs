use playfit_core::SeededRng;
use playfit_sitting::{MatchResult, Rival, RivalRound, Shortfall};

/// The last round of a match against a learner who is right with this chance.
fn play_match(rival: &mut Rival, right: f64, rng: &mut SeededRng) -> RivalRound {
    let rounds = (0..rival.rounds_left()).map(|_| rival.play(rng.uniform() < right, rng));
    rounds.collect::<Vec<_>>().pop().unwrap()
}

fn wins(rival: &mut Rival, matches: u32, right: f64, rng: &mut SeededRng) -> f64 {
    let won = (0..matches).map(|_| play_match(rival, right, rng).result());
    won.filter(|&result| result == Some(MatchResult::LearnerWon)).count() as f64
        / f64::from(matches)
}

#[test]
fn the_learner_wins_the_target_share_however_many_items_are_right() {
    let mut rng = SeededRng::new(1);
    for (rounds, right, target) in [(10, 0.5, 0.7), (3, 0.9, 0.7), (50, 0.2, 0.7), (8, 1.0, 0.4)] {
        let mut rival = Rival::new(rounds).unwrap().with_target(target).unwrap();
        let share = wins(&mut rival, 400, right, &mut rng);
        assert!((share - target).abs() < 0.03, "{share} with {right} right");
        assert_eq!(rival.shortfall(), None);
    }
}

#[test]
fn the_first_match_is_fair_when_the_learners_chance_is_given() {
    let mut rng = SeededRng::new(2);
    let fresh = Rival::new(10).unwrap().with_learner_chance(0.5).unwrap();
    let share = (0..3000).map(|_| wins(&mut fresh.clone(), 1, 0.5, &mut rng)).sum::<f64>() / 3000.0;
    assert!((share - 0.7).abs() < 0.025, "{share}");
}

#[test]
fn with_the_same_luck_one_more_right_answer_never_worsens_the_margin() {
    for seed in 0..20 {
        let margin = |answers: u32| {
            let (mut rival, mut rng) = (Rival::new(5).unwrap(), SeededRng::new(seed));
            let rounds =
                [0, 1, 2, 3, 4].map(|round| rival.play(answers >> round & 1 == 1, &mut rng));
            rounds[4].learner_points() as i32 - rounds[4].rival_points() as i32
        };
        let margins: Vec<i32> = (0..32).map(margin).collect();
        for (answers, round) in
            (0..32).flat_map(|answers| (0..5).map(move |round| (answers, round)))
        {
            assert!(margins[answers | 1 << round] >= margins[answers]);
        }
    }
}

#[test]
fn points_and_results_follow_the_answers() {
    let (mut rival, mut rng) = (Rival::new(4).unwrap(), SeededRng::new(3));
    for _ in 0..50 {
        let (mut mine, mut theirs) = (0, 0);
        for left in (1..=4).rev() {
            assert_eq!(rival.rounds_left(), left);
            let is_right = rng.uniform() < 0.6;
            let round = rival.play(is_right, &mut rng);
            mine += usize::from(is_right);
            theirs += usize::from(round.rival_is_right());
            assert_eq!((round.learner_points(), round.rival_points()), (mine, theirs));
            let expected = match mine.cmp(&theirs) {
                std::cmp::Ordering::Greater => MatchResult::LearnerWon,
                std::cmp::Ordering::Equal => MatchResult::Drawn,
                std::cmp::Ordering::Less => MatchResult::RivalWon,
            };
            assert_eq!(round.result(), (left == 1).then_some(expected));
        }
    }
    rival.play(true, &mut rng);
    rival.abandon_match();
    assert_eq!((rival.rounds_left(), rival.play(false, &mut rng).learner_points()), (4, 0));
}

#[test]
fn a_learner_who_cannot_win_is_reported_and_not_owed_wins_for_ever() {
    let (mut rival, mut rng) = (Rival::new(10).unwrap(), SeededRng::new(4));
    assert_eq!(wins(&mut rival, 300, 0.0, &mut rng), 0.0);
    assert_eq!(rival.shortfall(), Some(Shortfall::NothingEasier));
    let share = wins(&mut rival, 200, 0.6, &mut rng);
    assert!((0.66..0.76).contains(&share), "{share}");
}

#[test]
fn refuses_impossible_settings() {
    for rounds in [0, 51, usize::MAX] {
        assert!(Rival::new(rounds).unwrap_err().to_string().starts_with("number of rounds"));
    }
    assert!(Rival::new(5).unwrap().with_target(1.0).is_err());
    assert!(Rival::new(5).unwrap().with_learner_chance(f64::NAN).is_err());
}
