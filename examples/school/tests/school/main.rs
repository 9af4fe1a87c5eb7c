//! Real servers on loopback, on a real PostgreSQL. Every pupil here is simulated.

mod failures;
mod requests;
mod tablets;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use playfit::Coach;
use school::api::{Graded, Health, SavedCoach, Standing, Status};
use school::client::{Client, pupil_path};
use school::throwaway::Throwaway;
use serde_json::{Value, json};
use tokio_postgres::{NoTls, Row};

/// Killed without warning when dropped.
struct Server {
    process: Child,
    url: String,
    client: Client,
}

impl Server {
    fn start(database: &Throwaway, flags: &[&str]) -> Result<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_playfit-school"));
        command.args(["--database", &database.url(), "--listen=127.0.0.1:0", "--publish-every=50"]);
        let mut process =
            command.args(flags).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let line = BufReader::new(process.stdout.take().context("no pipe")?).lines().next();
        let url = line.context("the server did not start")??.replace("Listening on ", "");
        Ok(Self { process, client: Client::new(&url), url })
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
        let coach: Coach =
            serde_json::from_str(&self.client.call::<SavedCoach>("GET", "/coach")?.coach)?;
        Ok(coach.items().map(|item| item.answers()).sum())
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

fn count(database: &Throwaway, table: &str) -> Result<i64> {
    Ok(query(database, &format!("SELECT count(*) FROM playfit.{table}"))?[0].get(0))
}
