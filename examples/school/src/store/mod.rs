//! The database. States, evidence and calibrations are only bytes here.

mod publishing;
mod pupils;

use std::time::Duration;

use anyhow::{Context, Result};
use deadpool_postgres::{Manager, Pool, Runtime};
use tokio_postgres::{Config, NoTls};

pub use publishing::{Absorbed, Published};
pub use pupils::{Change, Known, Logged};

const CONNECTIONS: usize = 16;
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Store {
    pool: Pool,
    config: Config,
    /// The pieces of evidence that are absorbed from one device in a day.
    device_allowance: u32,
}

impl Store {
    /// Makes the tables if need be, with `first` as the bank and the calibration.
    pub async fn open(url: &str, device_allowance: u32, first: &Published) -> Result<Self> {
        let mut config: Config = url.parse().context("the database's URL cannot be read")?;
        // A server that freezes must not keep a row locked, nor those who wait for it the pool.
        let options = config.get_options().unwrap_or_default();
        let options =
            format!("-c idle_in_transaction_session_timeout=10s -c lock_timeout=1s {options}");
        config.options(options).connect_timeout(PATIENCE);
        let pool = Pool::builder(Manager::new(config.clone(), NoTls))
            .max_size(CONNECTIONS)
            .wait_timeout(Some(PATIENCE))
            .create_timeout(Some(PATIENCE))
            .runtime(Runtime::Tokio1)
            .build()?;

        let mut connection = pool.get().await.context("cannot reach the database")?;
        let transaction = connection.transaction().await?;
        transaction.batch_execute(include_str!("schema.sql")).await?;
        let begin =
            "INSERT INTO playfit.coach (bank, calibration) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        transaction.execute(begin, &[&first.bank, &first.calibration]).await?;
        transaction.commit().await?;
        Ok(Self { pool, config, device_allowance })
    }
}
