//! Syncs that come twice, out of order, or are cut off.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

use playfit::{Score, Timestamp};
use school::tablet::Tablet;

use crate::*;

fn tablet(server: &Server, pupils: &[&str]) -> Result<Tablet> {
    let mut tablet = Tablet::new(&server.client)?;
    pupils.iter().try_for_each(|pupil| tablet.take(&server.client, pupil))?;
    Ok(tablet)
}

/// Two right answers in three, which no test takes for a jump, so each gives evidence.
fn play(tablet: &mut Tablet, pupil: &str, day: i64, answers: u32) -> Result<()> {
    for number in 0..answers {
        let now = Timestamp::from_days(19_000 + day) + Duration::from_secs(number.into());
        let turn = tablet.next(pupil, now)?;
        tablet.answer(pupil, turn.item(), (Score::from(number % 3 > 0), None), now)?;
    }
    Ok(())
}

#[test]
fn one_pupil_on_two_tablets_and_online_loses_no_answer_and_repeats_none() -> Result<()> {
    let (database, server) = school(&[])?;
    let (mut home, mut class) = (tablet(&server, &["mia"])?, tablet(&server, &["mia"])?);
    let folder = tempfile::tempdir()?;
    play(&mut home, "mia", 0, 9)?;
    home.save(&folder.path().join("backup"))?;
    play(&mut home, "mia", 2, 9)?;
    play(&mut class, "mia", 1, 9)?;
    server.answer("mia", json!({"answers": [{"id": "online", "item": "7 x 8", "score": 1}]}))?;

    let mut restored = Tablet::open(&folder.path().join("backup"))?;
    play(&mut restored, "mia", 3, 3)?;
    let mut twin = home.clone();
    thread::scope(|scope| {
        for tablet in [&mut home, &mut twin, &mut class, &mut restored] {
            // One may have to wait too long for the pupil's row, and then tries again.
            let is_synced = |tablet: &mut Tablet| {
                tablet.sync(&server.client).is_empty() && tablet.unsent() == 0
            };
            scope.spawn(move || eventually("it synced", || Ok(is_synced(tablet))).unwrap());
        }
    });
    assert_eq!((server.standing("mia")?.answers, count(&database, "answers")?), (31, 31));
    eventually("all was absorbed", || {
        Ok(count(&database, "evidence")? == 0 && server.learnt()? == 31)
    })
}

/// Passes requests on, and breaks every connection in place of the reply to the first answers.
fn cutting_proxy(server: &Server) -> Result<Client> {
    let (listener, address) =
        (TcpListener::bind("127.0.0.1:0")?, server.url.replace("http://", ""));
    let client = Client::new(&format!("http://{}", listener.local_addr()?), TOKEN);
    thread::spawn(move || -> io::Result<()> {
        let (mut tablet, mut upstream) = (listener.accept()?.0, TcpStream::connect(address)?);
        drop(listener);
        let (mut requests, mut onward) = (tablet.try_clone()?, upstream.try_clone()?);
        thread::spawn(move || io::copy(&mut requests, &mut onward));
        let mut buffer = [0; 4096];
        loop {
            let length = upstream.read(&mut buffer)?;
            if length == 0 || buffer[..length].windows(8).any(|text| text == b"outcomes") {
                return tablet.shutdown(std::net::Shutdown::Both);
            }
            tablet.write_all(&buffer[..length])?;
        }
    });
    Ok(client)
}

#[test]
fn a_sync_that_is_cut_off_is_finished_by_the_next() -> Result<()> {
    let (_database, server) = school(&[])?;
    server.enrol("zoe")?;
    let mut tablet = tablet(&server, &["mia", "zoe"])?;
    (0..60).try_for_each(|day| play(&mut tablet, "mia", day, 20))?;
    play(&mut tablet, "zoe", 0, 5)?;
    assert_eq!((tablet.sync(&cutting_proxy(&server)?).len(), tablet.unsent()), (2, 1205));
    assert_eq!((server.standing("mia")?.answers, server.standing("zoe")?.answers), (1000, 0));
    assert_eq!((tablet.sync(&server.client), tablet.unsent()), (vec![], 0));
    assert_eq!((server.standing("mia")?.answers, server.standing("zoe")?.answers), (1200, 5));
    Ok(())
}

#[test]
fn an_answer_to_a_retired_item_counts_and_one_of_a_deleted_pupil_waits() -> Result<()> {
    let (_database, server) = school(&[])?;
    server.enrol("gone")?;
    let mut tablet = tablet(&server, &["gone", "mia"])?;
    for (pupil, item) in [("gone", "2 x 2"), ("mia", "7 x 8"), ("mia", "2 x 2")] {
        tablet.answer(pupil, item, (Score::WIN, None), Timestamp::ZERO)?;
    }
    server.client.call::<()>("DELETE", "/pupils/gone")?;
    server.set_bank(&json!([{"id": "2 x 2"}]))?;
    let troubles = tablet.sync(&server.client);
    assert!(troubles.len() == 1 && troubles[0].contains("no pupil"), "{troubles:?}");
    assert_eq!((tablet.unsent(), server.standing("mia")?.answers), (1, 2));
    assert!(tablet.forget("gone").is_err());
    assert_eq!(tablet.give_up_on("gone")?[0].item.as_str(), "2 x 2");
    tablet.forget("gone")?;
    assert_eq!(tablet.next("mia", Timestamp::ZERO)?.item(), "2 x 2");
    Ok(())
}

#[test]
fn a_devices_evidence_waits_beyond_its_allowance_and_holds_back_no_other() -> Result<()> {
    let (database, server) = school(&["--device-allowance=10"])?;
    let (mut flood, mut other) = (tablet(&server, &["mia"])?, tablet(&server, &["mia"])?);
    for day in 0..2 {
        play(&mut flood, "mia", day, 15)?;
        flood.sync(&server.client);
    }
    play(&mut other, "mia", 2, 3)?;
    other.sync(&server.client);
    eventually("the allowances were absorbed", || Ok(server.learnt()? == 13))?;
    assert_eq!((server.health()?.pending_evidence, server.standing("mia")?.answers), (20, 33));
    query(&database, "UPDATE playfit.evidence SET due = due - interval '1 day'")?;
    eventually("another day's was absorbed", || Ok(server.learnt()? == 23))?;

    // Three of the eight days that can be booked are taken. The rest counts only for the pupil.
    (3..10).try_for_each(|day| play(&mut flood, "mia", day, 15))?;
    flood.sync(&server.client);
    assert_eq!((server.health()?.pending_evidence, server.standing("mia")?.answers), (60, 138));
    Ok(())
}

#[test]
fn evidence_about_a_generated_item_is_made_anew() -> Result<()> {
    let (_database, server) = school(&[])?;
    let (other, mut rng) = (Coach::new(playfit::Bank::default()), playfit::SeededRng::new(1));
    let (mut learner, level) = (other.new_learner(), playfit::Item::new("7 x 8").with_domain("x"));
    let turn = other.choose(&mut learner, &[level], Timestamp::ZERO, &mut rng)?;
    let seen = other.observe(&mut learner, turn, true, Timestamp::ZERO, &mut rng)?;
    let evidence = serde_json::to_string(&seen.evidence)?;
    let answer = json!({"id": "a", "item": "7 x 8", "score": 1, "evidence": evidence});
    let graded = server.answer("mia", json!({"device": "d", "answers": [answer]}))?;
    assert!(graded.outcomes[0].note.as_ref().unwrap().contains("generated item"));
    eventually("the school's own was absorbed", || Ok(server.learnt()? == 1))
}

#[test]
fn unreadable_evidence_is_made_anew_and_foreign_evidence_is_set_aside() -> Result<()> {
    let (_database, server) = school(&[])?;
    let other = Coach::new(playfit::Bank::from_ids(["art"])?);
    let seen = other.observe_item(
        &mut other.new_learner(),
        "art",
        true,
        Timestamp::ZERO,
        &mut playfit::SeededRng::new(1),
    )?;
    let answer =
        |id, evidence: &str| json!({"id": id, "item": "7 x 8", "score": 1, "evidence": evidence});
    let answers =
        [answer("a", &serde_json::to_string(&seen.evidence)?), answer("b", r#"{"V9":{}}"#)];
    let graded = server.answer("mia", json!({"device": "d", "answers": answers}))?;
    assert_eq!(statuses(&graded), [Status::Counted; 2]);
    assert!(graded.outcomes[1].note.as_ref().unwrap().contains("newer playfit"));
    eventually("the second was absorbed", || Ok(server.learnt()? == 1))?;
    assert_eq!(server.health()?.refused_evidence, [("its item is not in the bank".into(), 1)]);
    server.client.send::<()>(
        "PUT",
        "/bank",
        &json!({"items": [{"id": "7 x 8"}, {"id": "art"}]}),
    )?;
    eventually("the first was absorbed too", || Ok(server.learnt()? == 2))
}

#[test]
fn two_processes_cannot_hold_one_tablet() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("tablet.json");
    let _held = Tablet::lock(&file)?;
    let other =
        Command::new(env!("CARGO_BIN_EXE_tablet")).arg(&file).args(["play", "mia"]).output()?;
    assert!(String::from_utf8(other.stderr)?.contains("another process is using"));
    Ok(())
}

#[test]
fn a_tablet_that_is_killed_while_saving_keeps_nothing_of_a_forgotten_pupil() -> Result<()> {
    let (_database, server) = school(&[])?;
    let folder = tempfile::tempdir()?;
    let (file, draft) =
        (folder.path().join("tablet.json"), folder.path().join("tablet.json.draft"));
    let command = |step: &str, server: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tablet"));
        command.arg(&file).args([step, "Wilhelmina", "--server", server, "--token", TOKEN]);
        command
    };
    server.enrol("Wilhelmina")?;
    for is_online in [true, false] {
        ensure!(command("take", &server.url).output()?.status.success());
        for _ in 0..12 {
            let mut playing = command("play", &server.url).stdout(Stdio::piped()).spawn()?;
            BufReader::new(playing.stdout.as_mut().context("no pipe")?).lines().next();
            while !draft.exists() && playing.try_wait()?.is_none() {}
            playing.kill()?;
            playing.wait()?;
        }
        // The last kill may have come too late to leave a draft. The second name is one of release 0.2's.
        std::fs::copy(&file, &draft)?;
        std::fs::copy(&file, folder.path().join(".tmpA1b2C3"))?;
        let (unsent, counted) =
            (Tablet::open(&file)?.unsent(), server.standing("Wilhelmina")?.answers);
        if !is_online {
            let refusal = command("forget", &format!("{}/nowhere", server.url)).output()?.stderr;
            assert!(String::from_utf8(refusal)?.contains(&format!("{unsent} unsent answers")));
            let printed = String::from_utf8(command("give-up", &server.url).output()?.stdout)?;
            assert_eq!(printed.matches("\"score\"").count(), unsent);
        }
        ensure!(command("forget", &server.url).output()?.status.success());
        let sent = (server.standing("Wilhelmina")?.answers - counted) as usize;
        assert_eq!(sent, if is_online { unsent } else { 0 });
        let left = std::fs::read_dir(&folder)?.map(|entry| std::fs::read_to_string(entry?.path()));
        let left = left.collect::<io::Result<Vec<String>>>()?;
        assert!(unsent >= 12 && left.len() == 2 && !left.concat().contains("Wilhelmina"));
    }
    Ok(())
}
