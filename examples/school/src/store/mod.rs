//! The database. States, evidence and calibrations are only bytes here.

mod connections;
mod publishing;
mod pupils;
mod revocations;
mod tls;

use anyhow::{Context, Result};

use self::connections::{BULK, Connections, QUICK};
pub use self::publishing::{Absorbed, Published};
pub use self::pupils::{Change, Known, Logged};
pub use self::revocations::Subjects;
use crate::refusal::Refusal;

#[derive(Clone)]
pub struct Store {
    connections: Connections,
}

impl Store {
    /// Makes the tables if need be, with `first` as the bank and the calibration.
    pub async fn open(url: &str, first: &Published) -> Result<Self> {
        let connections = Connections::new(url)?;
        let begin =
            "INSERT INTO playfit.coach (bank, calibration) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        let prepared = connections.within(BULK, async |connection| {
            let transaction = connection.transaction().await?;
            transaction.batch_execute(include_str!("schema.sql")).await?;
            transaction.execute(begin, &[&first.bank, &first.calibration]).await?;
            Ok(transaction.commit().await?)
        });
        prepared.await.ok().context("cannot open the database; the line above says why")?;
        Ok(Self { connections })
    }

    /// The secret that the first server to ask has stored, which may be `candidate`.
    pub async fn shared_secret(&self, candidate: &str) -> Result<String, Refusal> {
        let insert = "INSERT INTO playfit.secret (secret) VALUES ($1) ON CONFLICT DO NOTHING";
        let work = async |connection: &mut deadpool_postgres::Object| {
            connection.execute(insert, &[&candidate]).await?;
            Ok(connection.query_one("SELECT secret FROM playfit.secret", &[]).await?.get(0))
        };
        self.connections.within(QUICK, work).await
    }
}
