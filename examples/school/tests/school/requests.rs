//! Bad requests, bad rows, and deleting a pupil.

use std::io::Write;
use std::net::TcpStream;

use crate::*;

fn right(id: &str, item: &str) -> Value {
    json!({"id": id, "item": item, "score": 1})
}

#[test]
fn ids_stay_text_and_a_deleted_pupil_leaves_no_row() -> Result<()> {
    let (database, server) = school(&[])?;
    let pupils = ["'); DROP TABLE playfit.pupils; --", "a/b?c#d %20", "..", "Zoë", "007", "7"];
    for pupil in pupils {
        server.enrol(pupil)?;
        assert_eq!(
            server.answer(pupil, json!({"answers": [right(pupil, "7 x 8")]}))?.outcomes[0].status,
            Status::Counted
        );
    }
    eventually("they were absorbed", || Ok(server.learnt()? == 6))?;
    let calibration: Vec<u8> = query(&database, "SELECT calibration FROM playfit.coach")?[0].get(0);
    assert!(calibration.windows(10).all(|text| text != b"DROP TABLE"));
    for pupil in pupils {
        assert_eq!(server.standing(pupil)?.answers, 1);
        server.client.call::<()>("DELETE", &pupil_path(pupil))?;
        assert!(server.standing(pupil).err().unwrap().to_string().starts_with("404"));
    }
    assert_eq!(
        ["pupils", "answers", "evidence"].map(|table| count(&database, table).unwrap()),
        [1, 0, 0]
    );
    Ok(())
}

#[test]
fn a_bad_answer_is_named_and_holds_back_no_other() -> Result<()> {
    let (_database, server) = school(&[])?;
    let graded = server.answer(
        "mia",
        json!({"answers": [
            right("a", "7 x 8"),
            right("a", "7 x 8"),
            {"id": "a", "item": "7 x 8", "score": 0},
            right("b", "art"),
            {"id": "c", "item": "2 x 2", "score": 2},
            {"id": "d", "item": "2 x 2", "score": 1, "seconds": -1},
            {"id": "e", "item": "2 x 2", "score": 1, "at": 1.7e12},
        ]}),
    )?;
    use Status::{Counted, CountedBefore, Refused};
    assert_eq!(
        statuses(&graded),
        [Counted, CountedBefore, Refused, Refused, Refused, Refused, Counted]
    );
    for (outcome, cause) in
        graded.outcomes[2..].iter().zip(["belongs to", "\"art\"", "score is 2", "`seconds`"])
    {
        assert!(outcome.note.as_ref().unwrap().contains(cause), "{:?}", outcome.note);
    }
    assert_eq!(server.standing("mia")?.answers, 2);
    Ok(())
}

#[test]
fn a_bad_request_is_refused_and_changes_nothing() -> Result<()> {
    let (_database, server) = school(&[])?;
    let (before, many) = (server.standing("mia")?.state, vec![right("a", "7 x 8"); 1001]);
    for (method, path, body, cause) in [
        ("POST", "/pupils/mia/answers", json!({"answers": many}), "at most 1000"),
        ("POST", "/pupils/mia/answers", json!({"answers": [right("\0", "7 x 8")]}), "no NUL"),
        ("POST", "/pupils/mia/answers", json!({"answer": []}), "unknown field"),
        ("POST", "/pupils/nobody/answers", json!({"answers": []}), "no pupil has the id"),
        (
            "POST",
            "/pupils/mia/answers",
            json!({"answers": [{"id": "a", "item": "7 x 8", "score": 1, "evidence": ""}]}),
            "needs a `device`",
        ),
        ("PATCH", "/bank", json!({}), "another method"),
        ("PUT", "/pupils/%00", json!({}), "no NUL"),
        ("PUT", "/pupils/leo", json!({"cohort": ""}), "cohort"),
        ("PUT", "/bank", json!({"items": []}), "needs an item"),
        ("PUT", "/bank", json!({"items": [{"id": "a"}, {"id": "a"}]}), "two items"),
    ] {
        let refusal = server.client.send::<Value>(method, path, &body).unwrap_err().to_string();
        assert!(refusal.starts_with("40") && refusal.contains(cause), "{refusal}");
    }
    assert_eq!((server.standing("mia")?.state, server.health()?.version), (before, 1));

    // The refusal comes although no byte of the body is ever sent.
    let mut stream = TcpStream::connect(server.url.replace("http://", ""))?;
    stream.set_read_timeout(Some(Duration::from_secs(60)))?;
    let headers = format!("Authorization: Bearer {TOKEN}\r\nContent-Type: application/json");
    write!(
        stream,
        "PUT /bank HTTP/1.1\r\nHost: localhost\r\n{headers}\r\nContent-Length: 4194305\r\n\r\n"
    )?;
    assert!(BufReader::new(stream).lines().next().unwrap()?.contains("413"));
    Ok(())
}

#[test]
fn a_row_from_a_newer_release_is_kept_and_blocks_nothing() -> Result<()> {
    let (database, server) = school(&[])?;
    query(&database, r"INSERT INTO playfit.evidence (body, due) VALUES ('\x7f00', now())")?;
    query(&database, r"INSERT INTO playfit.pupils VALUES ('later', '\x7f00')")?;
    server.answer("mia", json!({"answers": [right("a", "7 x 8")]}))?;
    eventually("the sound piece was absorbed", || Ok(server.learnt()? == 1))?;
    let [(cause, 1)] = &server.health()?.refused_evidence[..] else { panic!("none was refused") };
    assert!(cause.contains("newer release"));
    let refusal = server.client.call::<Question>("POST", "/pupils/later/next").err().unwrap();
    assert!(refusal.to_string().contains("newer release"));
    assert_eq!(count(&database, r"pupils WHERE state = '\x7f00'")?, 1);
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn a_row_that_stays_locked_is_refused_and_holds_up_no_other_pupil() -> Result<()> {
    let (database, server) = school(&[])?;
    server.enrol("leo")?;
    let (frozen, connection) = tokio_postgres::connect(&database.url(), NoTls).await?;
    tokio::spawn(connection);
    frozen.batch_execute("BEGIN; SELECT FROM playfit.pupils WHERE id = 'mia' FOR UPDATE").await?;
    let next =
        |pupil: &str| server.client.call::<Question>("POST", &format!("/pupils/{pupil}/next"));
    // More requests than the pool has connections.
    std::thread::scope(|scope| {
        for _ in 0..20 {
            scope.spawn(|| assert!(next("mia").err().unwrap().to_string().starts_with("503")));
        }
    });
    next("leo").map(drop)
}
