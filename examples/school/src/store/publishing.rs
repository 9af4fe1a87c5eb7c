//! The bank and the calibration: one server absorbs evidence into them, and all follow.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use deadpool_postgres::{GenericClient, Object, Transaction};
use tokio::task::block_in_place;
use tokio::time::sleep;

use super::Store;
use super::connections::{BULK, QUICK};
use crate::refusal::Refusal;

const PIECES_AT_ONCE: usize = 20_000;
/// A lease lasts this much longer than the period at which it is renewed.
const LEASE_MARGIN: Duration = Duration::from_secs(3);

pub struct Published {
    pub version: i64,
    /// With the retired items.
    pub bank: Vec<u8>,
    pub retired: Vec<String>,
    pub calibration: Vec<u8>,
}

pub struct Absorbed {
    pub calibration: Vec<u8>,
    /// For each piece, why it was refused, if it was.
    pub refusals: Vec<Option<String>>,
}

const SELECT: &str = "
    SELECT version, bank, ARRAY(SELECT item FROM playfit.retired), calibration FROM playfit.coach";
const TAKE_LEASE: &str = "
    INSERT INTO playfit.absorber AS lease (server, until) VALUES ($1, now() + $2::float8 * interval '1 s')
    ON CONFLICT (is_only) DO UPDATE SET server = excluded.server, until = excluded.until
    WHERE lease.server = excluded.server OR lease.until < now()";
const ANY_PENDING: &str =
    "SELECT EXISTS (SELECT FROM playfit.evidence WHERE refusal IS NULL AND due <= now())";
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

impl Store {
    pub async fn published(&self) -> Result<Published, Refusal> {
        self.connections.within(BULK, async |connection| read(connection).await).await
    }

    /// Publishes what `work` makes of the bank and the calibration, and returns it.
    pub async fn replace_bank(
        &self,
        work: impl FnOnce(&Published) -> Result<Published, Refusal>,
    ) -> Result<Published, Refusal> {
        let replace = async |connection: &mut Object| {
            let transaction = connection.transaction().await?;
            // The absorber may hold this row for longer than a request holds a pupil's.
            transaction.batch_execute("SET LOCAL lock_timeout = '10s'").await?;
            let old = lock(&transaction).await?;
            let new = Published { version: old.version + 1, ..block_in_place(|| work(&old))? };
            transaction.execute("UPDATE playfit.coach SET bank = $1", &[&new.bank]).await?;
            transaction.execute("DELETE FROM playfit.retired", &[]).await?;
            let retire = "INSERT INTO playfit.retired SELECT unnest($1::text[])";
            transaction.execute(retire, &[&new.retired]).await?;
            transaction.execute(RETRY_REFUSED, &[]).await?;
            publish(transaction, &new.calibration).await.map(|()| new)
        };
        self.connections.within(BULK, replace).await
    }

    /// The number of pieces of evidence for each cause of refusal; `None` for those that wait.
    pub async fn evidence_counts(&self) -> Result<Vec<(Option<String>, i64)>, Refusal> {
        let select = "SELECT refusal, count(*) FROM playfit.evidence GROUP BY 1 ORDER BY 1";
        let count = async |connection: &mut Object| Ok(connection.query(select, &[]).await?);
        let rows = self.connections.within(QUICK, count).await?;
        Ok(rows.iter().map(|row| (row.get(0), row.get(1))).collect())
    }

    /// Every `period`, asks for the lease under the number `server`, and while it has that, absorbs
    /// what is pending. Never returns.
    ///
    /// Nobody waits inside the database, since a waiting statement holds a snapshot, and VACUUM
    /// must keep every row that a snapshot can see. The lease only saves work: it is the lock on the
    /// calibration's row that makes each piece count once.
    pub async fn absorb_in_turn(
        &self,
        (server, period): (i64, Duration),
        is_absorbing: &AtomicBool,
        absorb: impl Fn(&Published, &[&[u8]]) -> Result<Absorbed, Refusal>,
    ) {
        loop {
            let was_absorbing = is_absorbing.load(Ordering::Relaxed);
            let lease = self.take_lease(server, period + LEASE_MARGIN, was_absorbing).await;
            is_absorbing.store(matches!(lease, Ok(Some(_))), Ordering::Relaxed);
            if let Ok(Some(Backlog::Pending)) = lease {
                let work = async |connection: &mut Object| absorb_some(connection, &absorb).await;
                match self.connections.within(BULK, work).await {
                    Ok(PIECES_AT_ONCE) => continue,
                    Ok(_) => {}
                    Err(refusal) => eprintln!("absorbing: {refusal}"),
                }
            }
            sleep(period).await;
        }
    }

    /// What is published, unless that is still this version.
    pub async fn published_since(&self, version: i64) -> Result<Option<Published>, Refusal> {
        let latest = async |connection: &mut Object| {
            let select = connection.prepare_cached("SELECT version FROM playfit.coach").await?;
            Ok(connection.query_one(&select, &[]).await?.get::<_, i64>(0))
        };
        if self.connections.within(QUICK, latest).await? == version {
            return Ok(None);
        }
        self.published().await.map(Some)
    }

    /// `None` if another server holds the lease.
    async fn take_lease(
        &self,
        server: i64,
        length: Duration,
        is_renewal: bool,
    ) -> Result<Option<Backlog>, Refusal> {
        let take = async |connection: &mut Object| {
            if connection.execute(TAKE_LEASE, &[&server, &length.as_secs_f64()]).await? == 0 {
                return Ok(None);
            }
            if !is_renewal {
                // This server may be a newer release than the last one.
                connection.execute(RETRY_REFUSED, &[]).await?;
            }
            let is_pending: bool = connection.query_one(ANY_PENDING, &[]).await?.get(0);
            Ok(Some(if is_pending { Backlog::Pending } else { Backlog::Empty }))
        };
        self.connections.within(QUICK, take).await
    }
}

enum Backlog {
    Empty,
    Pending,
}

/// Returns how many pieces it looked at.
async fn absorb_some(
    connection: &mut Object,
    absorb: impl Fn(&Published, &[&[u8]]) -> Result<Absorbed, Refusal>,
) -> Result<usize, Refusal> {
    let transaction = connection.transaction().await?;
    let published = lock(&transaction).await?;
    let pending = transaction.query(PENDING, &[&(PIECES_AT_ONCE as i64)]).await?;
    let (ids, pieces): (Vec<i64>, Vec<&[u8]>) =
        pending.iter().map(|row| (row.get::<_, i64>(0), row.get::<_, &[u8]>(1))).unzip();
    let absorbed = block_in_place(|| absorb(&published, &pieces))?;
    transaction.execute(SETTLE, &[&ids, &absorbed.refusals]).await?;
    transaction.execute(FORGET_IDLE_DEVICES, &[]).await?;
    publish(transaction, &absorbed.calibration).await.map(|()| ids.len())
}

async fn read(client: &impl GenericClient) -> Result<Published, Refusal> {
    let row = client.query_one(SELECT, &[]).await?;
    Ok(Published {
        version: row.get(0),
        bank: row.get(1),
        retired: row.get(2),
        calibration: row.get(3),
    })
}

/// It reads in a statement of its own, so that it sees all that the last holder of the lock wrote.
async fn lock(transaction: &Transaction<'_>) -> Result<Published, Refusal> {
    transaction.execute("SELECT FROM playfit.coach FOR UPDATE", &[]).await?;
    read(transaction).await
}

async fn publish(transaction: Transaction<'_>, calibration: &[u8]) -> Result<(), Refusal> {
    let update = "UPDATE playfit.coach SET version = version + 1, calibration = $1";
    transaction.execute(update, &[&calibration]).await?;
    Ok(transaction.commit().await?)
}
