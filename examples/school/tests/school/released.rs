//! `tests/released` holds a dump of a database and a tablet's file, both made by release 0.2. The
//! figures here are those that it reported.

use school::tablet::Tablet;

use crate::*;

#[test]
fn a_database_and_a_tablet_from_0_2_open_whole() -> Result<()> {
    let database = Throwaway::start()?;
    run_sql(&database, include_str!("../released/school.sql"))?;
    // Ten pieces were waiting for their device's allowance.
    query(&database, "UPDATE playfit.evidence SET due = now() + interval '1 day'")?;
    let server = Server::start(&database, &[])?;
    for (pupil, rating, answers) in [("mia", 1521.4165, 6), ("leo", 1451.2718, 20)] {
        let standing = server.standing(pupil)?;
        assert!((standing.rating - rating).abs() < 0.01 && standing.answers == answers);
    }
    assert_eq!((server.learnt()?, server.health()?.pending_evidence), (16, 10));
    assert_eq!(server.next("mia")?.item, "1 + 1");
    server.play("mia", 1)?;

    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/tablet.json");
    let mut tablet = Tablet::open(file.as_ref())?;
    let device = server.granting(json!({"device": tablet.device()}))?;
    assert_eq!((tablet.unsent(), tablet.sync(&device), tablet.unsent()), (10, vec![], 0));
    assert_eq!((server.standing("leo")?.answers, count(&database, "answers")?), (30, 37));
    query(&database, "UPDATE playfit.evidence SET due = now()")?;
    eventually("every answer was absorbed", || Ok(server.learnt()? == 37))
}
