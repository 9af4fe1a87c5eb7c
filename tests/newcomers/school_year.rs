//! A practice app with placement, homework, a teacher's view and a changing bank. Its pupils are
//! simulated.

use std::time::Duration;

use playfit::selector::{Error, Mastery, PlacementTest, Request};
use playfit::{Answer, Bank, Coach, Item, SeededRng, Timestamp};

use crate::Outcome;

const MONDAY: Timestamp = Timestamp::from_days(20_003);
const FRIDAY: Timestamp = Timestamp::from_days(20_007);

fn sums(count: i32) -> Result<Bank, Error> {
    let sum = |n| Item::new(format!("sum {n}")).with_level(n / 10);
    Bank::new((0..count).map(|n| sum(n).with_domain(if n % 2 == 0 { "add" } else { "times" })))
}

#[test]
fn a_placement_test_finds_what_a_pupil_has_mastered() -> Outcome {
    let (mut coach, mut rng) = (Coach::new(sums(100)?), SeededRng::new(1));
    let mut pupil = coach.new_learner_in("year 3", None)?;
    let test = PlacementTest::new(110.0, 25)?.in_domains(["add"])?;
    while let Some(turn) = coach.next_in_test(&mut pupil, &test, MONDAY, &mut rng)? {
        let is_right = turn.index() < 60; // this pupil knows levels 0 to 5
        coach.record(&mut pupil, turn, is_right, MONDAY)?;
        assert!(pupil.answers() <= 25);
    }

    let mastery = |standard| coach.chance_of_mastery(&pupil, &standard, MONDAY);
    assert!(mastery(Mastery::of_level(1).in_domain("add"))?.get() > 0.8);
    assert!(mastery(Mastery::of_rating(3000.0)?.with_success(0.9)?)?.get() < 0.2);
    let reports = coach.domain_reports(&pupil, MONDAY);
    let reports: Vec<_> = reports.map(|it| (it.name(), it.answers(), it.forgotten())).collect();
    assert_eq!(reports, [("add", pupil.answers(), 0.0), ("times", 0, 0.0)]);
    assert!(f64::from(coach.shown_score(&pupil, MONDAY)) < coach.skill(&pupil, MONDAY).rating());
    Ok(())
}

#[test]
fn homework_comes_back_late_and_its_misses_are_reviewed() -> Outcome {
    let (mut coach, mut rng) = (Coach::new(sums(100)?), SeededRng::new(2));
    coach.set_memory(500, 10)?;
    let mut pupil = coach.new_learner();
    let easy_tables = Request::default().with_target(0.85)?.in_domains(["times"])?;
    let homework = coach.worksheet(&mut pupil, 10, &easy_tables, MONDAY, &mut rng)?;
    assert!(homework.iter().all(|turn| turn.index() % 2 == 1));

    pupil.withdraw(&homework[0])?;
    for printed in homework[1..].iter().rev() {
        let turn = pupil.open_turns().find(|it| it.id() == printed.id()).ok_or("lost")?.clone();
        coach.record(&mut pupil, turn, printed.id() != homework[3].id(), FRIDAY)?;
    }
    let again = coach.record(&mut pupil, homework[3].clone(), true, FRIDAY);
    assert_eq!(again, Err(Error::StaleTurn));
    assert_eq!((pupil.answers(), pupil.open_turns().count()), (9, 0));

    let due = coach.due_for_review(&pupil, 0.99, FRIDAY)?;
    assert!(due.is_sorted_by_key(|it| it.chance()));
    assert!(due.iter().any(|it| it.item().id() == homework[3].item()));
    let review = Request::default().among_items(due.iter().map(|it| it.item().id()))?;
    let turn =
        coach.next_with(&mut pupil, &review, FRIDAY + Duration::from_secs(7200), &mut rng)?;
    assert!(due.iter().any(|it| it.item().id() == turn.item()));
    Ok(())
}

#[test]
fn a_misclick_on_a_generated_question_is_taken_back() -> Outcome {
    let template = Item::new("sums to 20").with_time_limit(Duration::from_secs(10)).into_template();
    let (mut coach, mut rng) = (Coach::new(Bank::new([template])?), SeededRng::new(3));
    coach.set_take_backs(true);
    let mut pupil = coach.new_learner();
    let turn = coach.next(&mut pupil, MONDAY, &mut rng)?;
    let misclick = coach.record(&mut pupil, turn.clone(), false, MONDAY)?.skill().rating();
    let meant = coach.regrade(&mut pupil, true)?.skill().rating();
    assert!(meant > misclick && coach.item(turn.item())?.item().is_template());

    coach.take_back(&mut pupil)?;
    assert_eq!(pupil.answers(), 0);
    let too_late = Answer::right().after(Duration::from_secs(11));
    assert!(coach.record(&mut pupil, turn, too_late, MONDAY)?.skill().rating() < meant);
    Ok(())
}

#[test]
fn what_was_learnt_outlasts_an_edit_and_a_new_bank_but_not_a_reset() -> Outcome {
    let mut coach = Coach::new(sums(100)?);
    let mut pupil = coach.new_learner();
    coach.record_item(&mut pupil, "sum 50", true, MONDAY)?;
    coach.edit_items([coach.item("sum 50")?.item().clone().with_domains(["add", "money"])])?;
    assert!(coach.item("sum 50")?.item().domains().eq(["add", "money"]));
    coach.set_bank(sums(120)?)?;
    assert_eq!((coach.bank().len(), coach.item("sum 50")?.answers()), (120, 1));
    coach.reset_item("sum 50")?;
    assert!(coach.items().all(|item| item.answers() == 0 && !item.is_suspect()));
    Ok(())
}
