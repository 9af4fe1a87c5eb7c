//! A school plays on while servers are killed, the database crashes, and its connections go silent.

use std::collections::BTreeSet;
use std::sync::RwLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use playfit::SeededRng;
use playfit::selector::simulation::SimulatedLearner;
use serde::de::DeserializeOwned;

use crate::proxy::Proxy;
use crate::*;

const ITEMS: usize = 1500;
const CLASSES: usize = 6;
const PUPILS_PER_CLASS: usize = 20;
const ANSWERS_PER_PUPIL: usize = 50;
const ANSWERS: usize = CLASSES * PUPILS_PER_CLASS * ANSWERS_PER_PUPIL;

const RECOVERY: Duration = Duration::from_secs(30);

struct Network {
    clients: RwLock<Vec<Client>>,
    difficulties: Vec<f64>,
    acknowledged: AtomicUsize,
    retries: AtomicUsize,
}

impl Network {
    /// Tries one server after another until one replies.
    fn send<T: DeserializeOwned>(
        &self,
        method: &str,
        path: &str,
        body: Option<&Value>,
        rng: &mut SeededRng,
    ) -> Result<T> {
        let mut reply = None;
        eventually("a server replied", || {
            let client = self.clients.read().unwrap()[rng.index(3)].clone();
            reply = body
                .map_or_else(|| client.call(method, path), |body| client.send(method, path, body))
                .ok();
            self.retries.fetch_add(reply.is_none().into(), Relaxed);
            Ok(reply.is_some())
        })?;
        reply.context("no reply")
    }

    /// Returns each acknowledged answer's pupil, id and true chance.
    fn teach(&self, class: usize) -> Result<Vec<(String, String, f64)>> {
        let (mut rng, mut given) = (SeededRng::new(class as u64), Vec::new());
        for seat in 0..PUPILS_PER_CLASS {
            let (pupil, bot) =
                (format!("{class}/{seat}"), SimulatedLearner::new(1700.0 + 200.0 * rng.normal())?);
            let path = pupil_path(&pupil);
            self.send::<()>("PUT", &path, None, &mut rng)?;
            for number in 0..ANSWERS_PER_PUPIL {
                let question: Question =
                    self.send("POST", &format!("{path}/next"), None, &mut rng)?;
                let chance = bot.chance(self.difficulties[question.item.parse::<usize>()?]);
                let answer = json!({"id": number.to_string(), "turn_id": question.turn_id, "item": question.item, "score": f64::from(rng.happens(chance))});
                // Some replies are lost on the way back, and those answers are sent again.
                for _ in 0..=usize::from(rng.index(10) == 0) {
                    let graded: Graded = self.send(
                        "POST",
                        &format!("{path}/answers"),
                        Some(&json!({"answers": [answer]})),
                        &mut rng,
                    )?;
                    ensure!(statuses(&graded) != [Status::Refused]);
                }
                given.push((pupil.clone(), number.to_string(), chance.get()));
                self.acknowledged.fetch_add(1, Relaxed);
            }
        }
        Ok(given)
    }

    fn wreak_havoc(
        &self,
        (database, proxy): (&Throwaway, &Proxy),
        servers: &mut [Server],
    ) -> Result<()> {
        for step in 1..=10 {
            eventually("the school played on", || {
                Ok(self.acknowledged.load(Relaxed) >= step * ANSWERS / 12)
            })?;
            let mut absorbing = None;
            eventually("a server absorbed", || {
                absorbing =
                    servers.iter().position(|it| it.health().is_ok_and(|it| it.is_absorbing));
                Ok(absorbing.is_some())
            })?;
            if step == 10 {
                return self.silence(proxy, servers);
            } else if step % 3 == 0 {
                database.crash_and_restart()?;
                continue;
            }
            // The absorbing server, or else another.
            let victim = (absorbing.context("none")? + step % 3 - 1) % servers.len();
            servers[victim].process.kill()?;
            servers[victim] = Server::on(&proxy.url, &[])?;
            self.clients.write().unwrap()[victim] = servers[victim].client.clone();
        }
        Ok(())
    }

    /// Every server must again take a turn and adopt what is learnt from it.
    fn silence(&self, proxy: &Proxy, servers: &[Server]) -> Result<()> {
        let (version, start) = (servers[0].health()?.version, Instant::now());
        proxy.silence();
        for server in servers {
            eventually("it took a turn", || {
                server.enrol("probe").and_then(|()| server.next("probe")).map(|_| true)
            })?;
            eventually("it learnt", || Ok(server.health()?.version > version + 2))?;
        }
        println!("After a silence, all servers served and learnt within {:.1?}", start.elapsed());
        ensure!(start.elapsed() < RECOVERY, "they took too long to recover");
        Ok(())
    }
}

#[test]
fn every_acknowledged_answer_counts_once_and_the_target_is_held() -> Result<()> {
    let (database, mut rng) = (Throwaway::start()?, SeededRng::new(100));
    let proxy = Proxy::to(&database)?;
    let mut servers = (0..3).map(|_| Server::on(&proxy.url, &[])).collect::<Result<Vec<_>>>()?;
    let declared = |item: usize| 700.0 + 1600.0 * item as f64 / ITEMS as f64;
    let items: Vec<_> =
        (0..ITEMS).map(|item| json!({"id": item.to_string(), "rating": declared(item)})).collect();
    servers[0].client.send::<()>("PUT", "/bank", &json!({"items": items}))?;
    eventually("all had the bank", || {
        Ok(servers.iter().all(|it| it.health().is_ok_and(|it| it.version == 2)))
    })?;
    // What is inserted here is what the calibration must have learnt from.
    for statement in [
        "CREATE TABLE playfit.audit (id bigint)",
        "CREATE FUNCTION audit() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO playfit.audit VALUES (NEW.id); RETURN NEW; END'",
        "CREATE TRIGGER audit AFTER INSERT ON playfit.evidence FOR EACH ROW EXECUTE FUNCTION audit()",
    ] {
        query(&database, statement)?;
    }

    let network = &Network {
        clients: RwLock::new(servers.iter().map(|server| server.client.clone()).collect()),
        difficulties: (0..ITEMS).map(|item| declared(item) + 140.0 * rng.normal()).collect(),
        acknowledged: AtomicUsize::new(0),
        retries: AtomicUsize::new(0),
    };
    let given = thread::scope(|scope| {
        let classes: Vec<_> =
            (0..CLASSES).map(|class| scope.spawn(move || network.teach(class))).collect();
        network.wreak_havoc((&database, &proxy), &mut servers)?;
        classes.into_iter().map(|class| class.join().unwrap()).collect::<Result<Vec<_>>>()
    })?
    .concat();

    let rows = query(&database, "SELECT pupil, id FROM playfit.answers")?;
    let logged: BTreeSet<(&str, &str)> = rows.iter().map(|row| (row.get(0), row.get(1))).collect();
    assert_eq!(logged, given.iter().map(|(pupil, id, _)| (&**pupil, &**id)).collect());
    eventually("all servers were back", || Ok(servers.iter().all(|it| it.health().is_ok())))?;
    for (pupil, ..) in given.iter().step_by(ANSWERS_PER_PUPIL) {
        assert_eq!(servers[0].standing(pupil)?.answers as usize, ANSWERS_PER_PUPIL);
    }
    eventually("all evidence was absorbed", || Ok(count(&database, "evidence")? == 0))?;
    let (pieces, version) = (
        count(&database, "audit")?,
        query(&database, "SELECT version FROM playfit.coach")?[0].get::<_, i64>(0),
    );
    for server in &servers {
        eventually("it adopted the last calibration", || Ok(server.health()?.version == version))?;
        assert_eq!(i64::from(server.learnt()?), pieces);
    }

    let success = given.iter().map(|(.., chance)| chance).sum::<f64>() / ANSWERS as f64;
    let retries = network.retries.load(Relaxed);
    println!(
        "{ANSWERS} answers, {pieces} pieces of evidence, {retries} failed requests; success {:.1}%",
        100.0 * success
    );
    // An answer teaches nothing about items while its pupil seems to have jumped.
    assert!((ANSWERS * 98 / 100..=ANSWERS).contains(&(pieces as usize)));
    assert!(retries > 0 && (success - 0.7).abs() < 0.03);
    Ok(())
}
