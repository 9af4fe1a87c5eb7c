//! Banks that change, turns that are answered twice, and floods of answers.

use crate::*;

#[test]
fn items_that_leave_the_bank_are_not_served_and_come_back_with_what_was_learnt() -> Result<()> {
    let (database, server) = school(&[])?;
    let bank =
        Value::from_iter((0..20).map(|n| json!({"id": n.to_string(), "rating": 1000 + 50 * n})));
    server.set_bank(&bank)?;
    server.play("mia", 60)?;
    eventually("all was absorbed", || Ok(server.learnt()? == 60))?;
    let known = |server: &Server| -> Result<Vec<_>> {
        let coach = server.coach()?;
        Ok(coach.items().take(20).map(|item| (item.difficulty(), item.answers())).collect())
    };
    let before = known(&server)?;
    assert_eq!(server.coach()?.bank().len(), 20);

    let Question { turn_id, item, .. } = server.next("mia")?;
    server.set_bank(&json!([{"id": "mistake"}]))?;
    let restarted = Server::start(&database, &[])?;
    assert_eq!([server.next("mia")?.item, restarted.next("mia")?.item], ["mistake"; 2]);
    restarted.set_bank(&bank)?;
    assert_eq!(known(&restarted)?, before);
    let late = json!({"id": "late", "turn_id": turn_id, "item": item, "score": 1});
    assert_eq!(statuses(&server.answer("mia", json!({"answers": [late]}))?), [Status::Counted]);
    eventually("the other server had it too", || Ok(server.next("mia")?.item != "mistake"))
}

#[test]
fn a_new_item_can_be_answered_at_once_on_another_server() -> Result<()> {
    let (database, server) = school(&[])?;
    let other = Server::start(&database, &[])?;
    for item in ["a", "b", "c", "d"] {
        server.set_bank(&json!([{"id": item}]))?;
        let answers = json!({"answers": [{"id": item, "item": item, "score": 1}]});
        assert_eq!(statuses(&other.answer("mia", answers)?), [Status::Counted]);
    }
    Ok(())
}

#[test]
fn of_two_tabs_that_answer_one_question_one_counts() -> Result<()> {
    let (_database, server) = school(&[])?;
    let mut counted = 0;
    for (names_turn, moves_on) in [(true, false), (true, true), (false, false), (false, true)] {
        let question = server.next("mia")?;
        let answer = |tab: &str| -> Result<Vec<Status>> {
            let (id, turn_id) =
                (format!("{tab} {counted}"), names_turn.then_some(question.turn_id));
            let answer = json!({"id": id, "turn_id": turn_id, "item": question.item, "score": 1});
            Ok(statuses(&server.answer("mia", json!({"answers": [answer]}))?))
        };
        assert_eq!(answer("left")?, [Status::Counted]);
        let next = moves_on.then(|| server.next("mia")).transpose()?;
        assert_eq!(
            [answer("right")?, answer("left")?],
            [[Status::Refused], [Status::CountedBefore]]
        );
        if let Some(next) = next {
            assert_eq!(server.next("mia")?.turn_id, next.turn_id);
        }
        counted += 1;
        assert_eq!(server.standing("mia")?.answers, counted);
    }
    Ok(())
}

#[test]
fn an_answer_that_comes_many_turns_late_counts_once() -> Result<()> {
    let (_database, server) = school(&[])?;
    let send = |id: &str, turn_id: u64, item: &str| -> Result<Vec<Status>> {
        let answer = json!({"id": id, "turn_id": turn_id, "item": item, "score": 1});
        Ok(statuses(&server.answer("mia", json!({"answers": [answer]}))?))
    };
    let waiting = server.next("mia")?;
    let offline = json!({"id": "offline", "item": "12 x 12", "score": 0});
    server.answer("mia", json!({"device": "d", "answers": [offline]}))?;
    let answered = server.next("mia")?;
    server.play("mia", 30)?;
    assert_eq!(send("late", waiting.turn_id, &waiting.item)?, [Status::Counted]);
    for turn_id in [waiting.turn_id, answered.turn_id, 1 << 40] {
        assert_eq!(send("again", turn_id, &waiting.item)?, [Status::Refused]);
    }
    assert_eq!(server.standing("mia")?.answers, 32);
    Ok(())
}

#[test]
fn a_flood_of_online_answers_teaches_the_bank_no_more_than_the_allowance() -> Result<()> {
    let (database, server) = school(&["--device-allowance=20"])?;
    server.enrol("leo")?;
    for batch in 0..3 {
        let answer = |n| json!({"id": format!("{batch} {n}"), "item": format!("{} x 7", 1 + n % 12), "score": n % 3 % 2});
        server.answer("mia", json!({"answers": Value::from_iter((0..100).map(answer))}))?;
    }
    server.play("leo", 5)?;
    eventually("all that was due was absorbed", || {
        Ok(count(&database, "evidence WHERE due <= now()")? == 0 && server.learnt()? >= 25)
    })?;
    assert_eq!((server.learnt()?, server.standing("mia")?.answers), (25, 300));
    // A week's worth waits, as a device's does.
    assert_eq!(server.health()?.pending_evidence, 7 * 20);
    Ok(())
}
