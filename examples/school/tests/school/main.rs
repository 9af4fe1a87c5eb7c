//! Real servers on loopback, on a real PostgreSQL. Every pupil here is simulated.

mod access;
mod databases;
mod failures;
mod losses;
mod proxy;
mod released;
mod requests;
mod tablets;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use playfit::Coach;
use school::api::{Graded, Granted, Health, Question, SavedCoach, Standing, Status};
use school::client::{Client, pupil_path};
use school::throwaway::Throwaway;
use serde_json::{Value, json};
use tokio_postgres::{NoTls, Row};

const TOKEN: &str = "the-token-of-a-test-school";

/// Killed without warning when dropped.
struct Server {
    process: Child,
    url: String,
    client: Client,
}

impl Server {
    fn start(database: &Throwaway, flags: &[&str]) -> Result<Self> {
        Self::on(&database.url(), flags)
    }

    fn on(database: &str, flags: &[&str]) -> Result<Self> {
        Self::run(
            Self::command(database).env("PLAYFIT_TOKEN", TOKEN).args(flags).stderr(Stdio::null()),
        )
    }

    fn command(database: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_playfit-school"));
        command.args(["--database", database, "--listen=127.0.0.1:0", "--publish-every=50"]);
        command.env_remove("PLAYFIT_TOKEN");
        command
    }

    fn run(command: &mut Command) -> Result<Self> {
        let mut process = command.stdout(Stdio::piped()).spawn()?;
        let line = BufReader::new(process.stdout.take().context("no pipe")?).lines().next();
        let url = line.context("the server did not start")??.replace("Listening on ", "");
        Ok(Self { process, client: Client::new(&url, TOKEN), url })
    }

    /// A client with a token that plays.
    fn granting(&self, grant: Value) -> Result<Client> {
        let Granted { token } = self.client.send("POST", "/tokens", &grant)?;
        Ok(Client::new(&self.url, &token))
    }

    fn next(&self, pupil: &str) -> Result<Question> {
        self.client.call("POST", &format!("{}/next", pupil_path(pupil)))
    }

    /// Two right answers in three, which no test takes for a jump, so each gives evidence.
    fn play(&self, pupil: &str, turns: usize) -> Result<()> {
        for _ in 0..turns {
            let Question { turn_id, item, .. } = self.next(pupil)?;
            let score = f64::from(turn_id % 3 > 0);
            let answer = json!({"id": format!("turn {turn_id}"), "turn_id": turn_id, "item": item, "score": score});
            ensure!(
                statuses(&self.answer(pupil, json!({"answers": [answer]}))?) == [Status::Counted]
            );
        }
        Ok(())
    }

    fn set_bank(&self, items: &Value) -> Result<()> {
        self.client.send("PUT", "/bank", &json!({"items": items}))
    }

    fn coach(&self) -> Result<Coach> {
        Ok(serde_json::from_str(&self.client.call::<SavedCoach>("GET", "/coach")?.coach)?)
    }

    fn enrol(&self, pupil: &str) -> Result<()> {
        self.client.call("PUT", &pupil_path(pupil))
    }

    fn standing(&self, pupil: &str) -> Result<Standing> {
        self.client.call("GET", &pupil_path(pupil))
    }

    fn answer(&self, pupil: &str, body: Value) -> Result<Graded> {
        self.client.send("POST", &format!("{}/answers", pupil_path(pupil)), &body)
    }

    fn health(&self) -> Result<Health> {
        self.client.call("GET", "/health")
    }

    /// The number of answers that its calibration has learnt from.
    fn learnt(&self) -> Result<u32> {
        Ok(self.coach()?.items().map(|item| item.answers()).sum())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// One server on its own database, with the times tables and a pupil named `mia`.
fn school(flags: &[&str]) -> Result<(Throwaway, Server)> {
    let database = Throwaway::start()?;
    let server = Server::start(&database, flags)?;
    server.enrol("mia")?;
    Ok((database, server))
}

fn statuses(graded: &Graded) -> Vec<Status> {
    graded.outcomes.iter().map(|outcome| outcome.status).collect()
}

/// The limit only ends a test that would hang.
fn eventually(what: &str, mut holds: impl FnMut() -> Result<bool>) -> Result<()> {
    let start = Instant::now();
    while !holds().unwrap_or(false) {
        ensure!(start.elapsed() < Duration::from_secs(120), "it never happened that {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn query(database: &Throwaway, sql: &str) -> Result<Vec<Row>> {
    let (client, connection) = tokio_postgres::connect(&database.url(), NoTls).await?;
    tokio::spawn(connection);
    Ok(client.query(sql, &[]).await?)
}

/// Runs several statements.
#[tokio::main(flavor = "current_thread")]
async fn run_sql(database: &Throwaway, script: &str) -> Result<()> {
    let (client, connection) = tokio_postgres::connect(&database.url(), NoTls).await?;
    tokio::spawn(connection);
    Ok(client.batch_execute(script).await?)
}

fn count(database: &Throwaway, table: &str) -> Result<i64> {
    Ok(query(database, &format!("SELECT count(*) FROM playfit.{table}"))?[0].get(0))
}
