//! One pupil's rows.

use std::collections::HashMap;
use std::time::SystemTime;

use axum::http::StatusCode;
use deadpool_postgres::{Object, Transaction};

use super::connections::QUICK;
use super::{Store, Subjects};
use crate::refusal::Refusal;

/// What a request does to a pupil. All of it is committed, or none.
#[derive(Default)]
pub struct Change {
    pub state: Vec<u8>,
    pub answers: Vec<Logged>,
    /// Each piece, and when it is due to be absorbed.
    pub evidence: Vec<(Vec<u8>, SystemTime)>,
    pub device_booked_until: Option<SystemTime>,
}

/// What the database has that bears on a request's answers.
#[derive(Default)]
pub struct Known {
    /// The item and the score of those that are in the log, by id.
    pub answers: HashMap<String, (String, f64)>,
    /// How far their device, if they have one, has used up its allowance.
    pub device_booked_until: Option<SystemTime>,
}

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
    INSERT INTO playfit.evidence (device, body, due) SELECT $1, * FROM unnest($2::bytea[], $3::timestamptz[])";
const BOOK: &str = "UPDATE playfit.devices SET booked_until = $2 WHERE id = $1";
/// Locks a device's row, and returns the start of its free time.
const LOCK_DEVICE: &str = "
    INSERT INTO playfit.devices AS device VALUES ($1, now())
    ON CONFLICT (id) DO UPDATE SET booked_until = greatest(device.booked_until, now())
    RETURNING booked_until";

impl Store {
    /// A pupil who exists stays as they are. One who was deleted at the time `unless_deleted_since`, or
    /// later, is refused.
    pub async fn enrol(
        &self,
        pupil: &str,
        state: &[u8],
        unless_deleted_since: Option<SystemTime>,
    ) -> Result<(), Refusal> {
        let insert = "INSERT INTO playfit.pupils VALUES ($1, $2) ON CONFLICT DO NOTHING";
        let work = async |connection: &mut Object| {
            let transaction = connection.transaction().await?;
            // The insert comes first, since it waits for a deletion that is under way.
            if transaction.execute(insert, &[&pupil, &state]).await? > 0
                && let Some(since) = unless_deleted_since
                && Subjects::enrolment_of(pupil).any_revoked(&transaction, since).await?
            {
                let cause = "this pupil was deleted; to enrol them again needs the school's token, or a new one that names them";
                return Err(Refusal::new(StatusCode::FORBIDDEN, cause));
            }
            Ok(transaction.commit().await?)
        };
        self.connections.within(QUICK, work).await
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
        let work = async |connection: &mut Object| {
            let transaction = connection.transaction().await?;
            transaction.execute(delete, &[&pupil]).await?;
            Subjects::enrolment_of(pupil).revoke(&transaction).await?;
            Ok(transaction.commit().await?)
        };
        self.connections.within(QUICK, work).await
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
        let mut known = Known::default();
        if !answer_ids.is_empty() {
            let select = transaction.prepare_cached(KNOWN).await?;
            let rows = transaction.query(&select, &[&pupil, &answer_ids]).await?;
            known.answers.extend(rows.iter().map(|row| (row.get(0), (row.get(1), row.get(2)))));
        }
        if let Some(device) = device {
            let lock = transaction.prepare_cached(LOCK_DEVICE).await?;
            known.device_booked_until = transaction.query_one(&lock, &[&device]).await?.get(0);
        }

        let (change, reply) = work(row.get(0), known)?;
        transaction
            .execute(&transaction.prepare_cached(UPDATE).await?, &[&pupil, &change.state])
            .await?;
        if !change.answers.is_empty() {
            log(&transaction, pupil, &change.answers).await?;
            share(&transaction, &change, device).await?;
        }
        transaction.commit().await?;
        Ok(reply)
    }
}

async fn share(
    transaction: &Transaction<'_>,
    change: &Change,
    device: Option<&str>,
) -> Result<u64, tokio_postgres::Error> {
    if let Some(until) = change.device_booked_until {
        transaction.execute(&transaction.prepare_cached(BOOK).await?, &[&device, &until]).await?;
    }
    let (pieces, times): (Vec<_>, Vec<_>) = change.evidence.iter().map(|it| (&it.0, it.1)).unzip();
    transaction
        .execute(&transaction.prepare_cached(SHARE).await?, &[&device, &pieces, &times])
        .await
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
