//! The bank and the calibration: one server absorbs evidence into them, and all follow.

use std::future::poll_fn;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, anyhow};
use tokio::sync::Notify;
use tokio::task::block_in_place;
use tokio::time::{sleep, timeout};
use tokio_postgres::{Client, NoTls, Row, Transaction};

use super::Store;
use crate::refusal::Refusal;

const PIECES_AT_ONCE: i64 = 20_000;
const RETRY_AFTER: Duration = Duration::from_millis(500);
/// In case a connection dies in silence.
const CHECK_AFTER: Duration = Duration::from_secs(30);

pub struct Published {
    pub version: i64,
    pub bank: Vec<u8>,
    pub calibration: Vec<u8>,
}

pub struct Absorbed {
    pub calibration: Vec<u8>,
    /// For each piece, why it was refused, if it was.
    pub refusals: Vec<Option<String>>,
}

const SELECT: &str = "SELECT version, bank, calibration FROM playfit.coach";
const RETRY_REFUSED: &str = "UPDATE playfit.evidence SET refusal = NULL WHERE refusal IS NOT NULL";
const PENDING: &str = "
    SELECT id, body FROM playfit.evidence WHERE refusal IS NULL AND due <= now() ORDER BY id LIMIT $1";
const SETTLE: &str = "
    WITH piece AS (SELECT * FROM unnest($1::bigint[], $2::text[]) AS piece (id, refusal)),
    absorbed AS (DELETE FROM playfit.evidence WHERE id IN (SELECT id FROM piece WHERE refusal IS NULL))
    UPDATE playfit.evidence SET refusal = piece.refusal
    FROM piece WHERE evidence.id = piece.id AND piece.refusal IS NOT NULL";
const FORGET_IDLE_DEVICES: &str = "
    DELETE FROM playfit.devices
    WHERE id IN (SELECT id FROM playfit.devices WHERE booked_until < now() FOR UPDATE SKIP LOCKED)";

impl From<Row> for Published {
    fn from(row: Row) -> Self {
        Self { version: row.get(0), bank: row.get(1), calibration: row.get(2) }
    }
}

impl Store {
    pub async fn published(&self) -> Result<Published, Refusal> {
        Ok(self.pool.get().await?.query_one(SELECT, &[]).await?.into())
    }

    /// Publishes what `work` makes of the bank and the calibration, and returns it.
    pub async fn replace_bank(
        &self,
        work: impl FnOnce(&Published) -> Result<Published, Refusal>,
    ) -> Result<Published, Refusal> {
        let mut connection = self.pool.get().await?;
        let transaction = connection.transaction().await?;
        // The absorber may hold this row for longer than a request holds a pupil's.
        transaction.batch_execute("SET LOCAL lock_timeout = '10s'").await?;
        let old = lock(&transaction).await?;
        let new = Published { version: old.version + 1, ..block_in_place(|| work(&old))? };
        transaction.execute("UPDATE playfit.coach SET bank = $1", &[&new.bank]).await?;
        transaction.execute(RETRY_REFUSED, &[]).await?;
        publish(&transaction, &new.calibration).await?;
        transaction.commit().await?;
        Ok(new)
    }

    /// The number of pieces of evidence for each cause of refusal; `None` for those that wait.
    pub async fn evidence_counts(&self) -> Result<Vec<(Option<String>, i64)>, Refusal> {
        let select = "SELECT refusal, count(*) FROM playfit.evidence GROUP BY 1 ORDER BY 1";
        let rows = self.pool.get().await?.query(select, &[]).await?;
        Ok(rows.iter().map(|row| (row.get(0), row.get(1))).collect())
    }

    /// Waits for the absorber's lock, and then absorbs what is pending every `period`. Never returns.
    pub async fn absorb_in_turn(
        &self,
        period: Duration,
        is_absorbing: &AtomicBool,
        absorb: impl Fn(&Published, &[&[u8]]) -> Result<Absorbed, Refusal>,
    ) {
        loop {
            // The lock belongs to the connection that does the work, so neither outlives the other.
            let ended = self
                .connected(&Notify::new(), async |mut client| {
                    let limit = (3 * period + CHECK_AFTER).as_millis();
                    client
                        .batch_execute(&format!(
                            "SET idle_session_timeout = {limit}; SET lock_timeout = 0"
                        ))
                        .await?;
                    client
                        .batch_execute("SELECT pg_advisory_lock(hashtext('playfit absorber'))")
                        .await?;
                    is_absorbing.store(true, Ordering::Relaxed);
                    // This server may be a newer release than the last one.
                    client.execute(RETRY_REFUSED, &[]).await?;
                    loop {
                        if absorb_some(&mut client, &absorb).await? < PIECES_AT_ONCE as usize {
                            sleep(period).await;
                        }
                    }
                })
                .await;
            is_absorbing.store(false, Ordering::Relaxed);
            eprintln!("absorbing: {ended:#}");
            sleep(RETRY_AFTER).await;
        }
    }

    /// Calls `adopt` with each new version. Never returns.
    pub async fn follow(&self, adopt: impl Fn(&Published) -> Result<(), Refusal>) {
        let (news, select) = (Notify::new(), format!("{SELECT} WHERE version <> $1"));
        loop {
            let ended = self
                .connected(&news, async |client| {
                    client.batch_execute("LISTEN playfit_published").await?;
                    let mut version: i64 = 0;
                    loop {
                        if let Some(row) = client.query_opt(&select, &[&version]).await? {
                            let published = Published::from(row);
                            block_in_place(|| adopt(&published))?;
                            version = published.version;
                        }
                        _ = timeout(CHECK_AFTER, news.notified()).await;
                    }
                })
                .await;
            eprintln!("following: {ended:#}");
            sleep(RETRY_AFTER).await;
        }
    }

    /// Runs `work` on a connection of its own until either fails. Notifications wake `news`.
    async fn connected(
        &self,
        news: &Notify,
        work: impl AsyncFnOnce(Client) -> Result<()>,
    ) -> anyhow::Error {
        let (client, mut connection) = match self.config.connect(NoTls).await {
            Ok(connected) => connected,
            Err(error) => return error.into(),
        };
        let listen = async {
            while poll_fn(|context| connection.poll_message(context)).await.transpose()?.is_some() {
                news.notify_one();
            }
            Ok(())
        };
        let ended = tokio::select! { ended = listen => ended, ended = work(client) => ended };
        ended.err().unwrap_or_else(|| anyhow!("the connection was closed"))
    }
}

/// Returns how many pieces it looked at.
async fn absorb_some(
    client: &mut Client,
    absorb: impl Fn(&Published, &[&[u8]]) -> Result<Absorbed, Refusal>,
) -> Result<usize> {
    let pending = client.query(PENDING, &[&PIECES_AT_ONCE]).await?;
    if pending.is_empty() {
        return Ok(0);
    }
    let (ids, pieces): (Vec<i64>, Vec<&[u8]>) =
        pending.iter().map(|row| (row.get::<_, i64>(0), row.get::<_, &[u8]>(1))).unzip();
    let transaction = client.transaction().await?;
    let published = lock(&transaction).await?;
    let absorbed = block_in_place(|| absorb(&published, &pieces))?;
    transaction.execute(SETTLE, &[&ids, &absorbed.refusals]).await?;
    transaction.execute(FORGET_IDLE_DEVICES, &[]).await?;
    publish(&transaction, &absorbed.calibration).await?;
    transaction.commit().await?;
    Ok(ids.len())
}

async fn lock(transaction: &Transaction<'_>) -> Result<Published, tokio_postgres::Error> {
    Ok(transaction.query_one(&format!("{SELECT} FOR UPDATE"), &[]).await?.into())
}

async fn publish(
    transaction: &Transaction<'_>,
    calibration: &[u8],
) -> Result<(), tokio_postgres::Error> {
    let update = "UPDATE playfit.coach SET version = version + 1, calibration = $1";
    transaction.execute(update, &[&calibration]).await?;
    transaction.batch_execute("NOTIFY playfit_published").await
}
