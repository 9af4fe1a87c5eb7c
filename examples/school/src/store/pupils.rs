//! One pupil's rows.

use std::collections::HashMap;
use std::time::SystemTime;

use deadpool_postgres::{Object, Transaction};

use super::Store;
use super::connections::QUICK;
use crate::refusal::Refusal;

/// What a request does to a pupil. All of it is committed, or none.
#[derive(Default)]
pub struct Change {
    pub state: Vec<u8>,
    pub answers: Vec<Logged>,
    pub evidence: Vec<Vec<u8>>,
}

/// The item and the score of answers that are in the log, by id.
pub type Known = HashMap<String, (String, f64)>;

pub struct Logged {
    pub id: String,
    pub item: String,
    pub score: f64,
    pub given: SystemTime,
}

const LOCK: &str = "SELECT state FROM playfit.pupils WHERE id = $1 FOR UPDATE";
const KNOWN: &str = "SELECT id, item, score FROM playfit.answers WHERE pupil = $1 AND id = ANY($2)";
const UPDATE: &str = "UPDATE playfit.pupils SET state = $2 WHERE id = $1";
const LOG: &str = "
    INSERT INTO playfit.answers
    SELECT $1, * FROM unnest($2::text[], $3::text[], $4::float8[], $5::timestamptz[])";
const SHARE: &str = "
    INSERT INTO playfit.evidence (body, due) SELECT unnest($1::bytea[]), now()";
/// Each piece books `$3` of a day of the device's time. It is due a day before its share ends, so a
/// day's worth is due at once. Pieces that would wait over a week are dropped, and book nothing.
const SHARE_FROM_DEVICE: &str = "
    WITH piece AS (
        SELECT body, $4::timestamptz + number * $3::float8 * interval '1 day' AS booked_until
        FROM unnest($1::bytea[]) WITH ORDINALITY AS piece (body, number)
    ),
    kept AS (SELECT * FROM piece WHERE booked_until <= now() + interval '8 days'),
    booking AS (
        UPDATE playfit.devices SET booked_until = (SELECT coalesce(max(booked_until), $4) FROM kept)
        WHERE id = $2
    )
    INSERT INTO playfit.evidence (body, device, due)
    SELECT body, $2, booked_until - interval '1 day' FROM kept";
/// Locks a device's row, and returns the start of its free time.
const LOCK_DEVICE: &str = "
    INSERT INTO playfit.devices AS device VALUES ($1, now())
    ON CONFLICT (id) DO UPDATE SET booked_until = greatest(device.booked_until, now())
    RETURNING booked_until";

impl Store {
    /// A pupil who exists stays as they are.
    pub async fn enrol(&self, pupil: &str, state: &[u8]) -> Result<(), Refusal> {
        let insert = "INSERT INTO playfit.pupils VALUES ($1, $2) ON CONFLICT DO NOTHING";
        let work = async |connection: &mut Object| {
            Ok(connection.execute(insert, &[&pupil, &state]).await?)
        };
        self.connections.within(QUICK, work).await.map(drop)
    }

    pub async fn read(&self, pupil: &str) -> Result<Vec<u8>, Refusal> {
        let select = "SELECT state FROM playfit.pupils WHERE id = $1";
        let work =
            async |connection: &mut Object| Ok(connection.query_opt(select, &[&pupil]).await?);
        let row = self.connections.within(QUICK, work).await?;
        Ok(row.ok_or_else(|| Refusal::unknown_pupil(pupil))?.get(0))
    }

    pub async fn delete(&self, pupil: &str) -> Result<(), Refusal> {
        let delete = "DELETE FROM playfit.pupils WHERE id = $1";
        let work =
            async |connection: &mut Object| Ok(connection.execute(delete, &[&pupil]).await?);
        self.connections.within(QUICK, work).await.map(drop)
    }

    /// Locks the pupil's row, and commits what `work` makes of their state. It is also told
    /// which of `answer_ids` are in the log already.
    pub async fn change<T>(
        &self,
        pupil: &str,
        sent: (&[&str], Option<&str>),
        work: impl FnOnce(&[u8], Known) -> Result<(Change, T), Refusal>,
    ) -> Result<T, Refusal> {
        let change =
            async |connection: &mut Object| self.change_on(connection, pupil, sent, work).await;
        self.connections.within(QUICK, change).await
    }

    async fn change_on<T>(
        &self,
        connection: &mut Object,
        pupil: &str,
        (answer_ids, device): (&[&str], Option<&str>),
        work: impl FnOnce(&[u8], Known) -> Result<(Change, T), Refusal>,
    ) -> Result<T, Refusal> {
        let transaction = connection.transaction().await?;
        let row =
            transaction.query_opt(&transaction.prepare_cached(LOCK).await?, &[&pupil]).await?;
        let row = row.ok_or_else(|| Refusal::unknown_pupil(pupil))?;
        // A statement of its own, so that it sees what the last holder of the lock wrote.
        let mut known = HashMap::new();
        if !answer_ids.is_empty() {
            let select = transaction.prepare_cached(KNOWN).await?;
            let rows = transaction.query(&select, &[&pupil, &answer_ids]).await?;
            known.extend(rows.iter().map(|row| (row.get(0), (row.get(1), row.get(2)))));
        }

        let (change, reply) = work(row.get(0), known)?;
        transaction
            .execute(&transaction.prepare_cached(UPDATE).await?, &[&pupil, &change.state])
            .await?;
        if !change.answers.is_empty() {
            log(&transaction, pupil, &change.answers).await?;
            self.share(&transaction, &change.evidence, device).await?;
        }
        transaction.commit().await?;
        Ok(reply)
    }

    async fn share(
        &self,
        transaction: &Transaction<'_>,
        evidence: &[Vec<u8>],
        device: Option<&str>,
    ) -> Result<u64, tokio_postgres::Error> {
        let Some(device) = device else {
            return transaction
                .execute(&transaction.prepare_cached(SHARE).await?, &[&evidence])
                .await;
        };
        let lock = transaction.prepare_cached(LOCK_DEVICE).await?;
        let free_from: SystemTime = transaction.query_one(&lock, &[&device]).await?.get(0);
        let insert = transaction.prepare_cached(SHARE_FROM_DEVICE).await?;
        transaction
            .execute(&insert, &[&evidence, &device, &(1.0 / f64::from(self.allowance)), &free_from])
            .await
    }
}

async fn log(
    transaction: &Transaction<'_>,
    pupil: &str,
    answers: &[Logged],
) -> Result<u64, tokio_postgres::Error> {
    let (ids, items): (Vec<_>, Vec<_>) = answers.iter().map(|it| (&it.id, &it.item)).unzip();
    let (scores, times): (Vec<_>, Vec<_>) = answers.iter().map(|it| (it.score, it.given)).unzip();
    transaction
        .execute(&transaction.prepare_cached(LOG).await?, &[&pupil, &ids, &items, &scores, &times])
        .await
}
