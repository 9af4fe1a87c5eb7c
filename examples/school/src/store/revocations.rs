//! Which tokens have been ended, and which pupils deleted.

use std::time::SystemTime;

use deadpool_postgres::{GenericClient, Object};

use super::Store;
use super::connections::QUICK;
use crate::api::Id;
use crate::refusal::Refusal;

const REVOKE: &str = "
    INSERT INTO playfit.revoked
    SELECT DISTINCT sha256(convert_to(name, 'UTF8')), now() FROM unnest($1::text[]) AS name
    ON CONFLICT (digest) DO UPDATE SET at = greatest(revoked.at, excluded.at)";
const IS_REVOKED: &str = "
    SELECT EXISTS (
        SELECT FROM unnest($1::text[]) AS name
        JOIN playfit.revoked ON digest = sha256(convert_to(name, 'UTF8')) WHERE at >= $2
    )";

/// The names under which something can be revoked.
pub struct Subjects(Vec<String>);

impl Subjects {
    /// The tokens that name this device or one of these pupils.
    pub fn tokens_of(device: Option<&Id>, pupils: Option<&[Id]>) -> Self {
        let pupils = pupils.into_iter().flatten().map(|id| format!("pupil {}", id.as_str()));
        Self(pupils.chain(device.map(|id| format!("device {}", id.as_str()))).collect())
    }

    /// The right to enrol this pupil, which their deletion revokes.
    pub(super) fn enrolment_of(pupil: &str) -> Self {
        Self(vec![format!("enrolment {pupil}")])
    }

    pub(super) async fn revoke(&self, client: &impl GenericClient) -> Result<(), Refusal> {
        Ok(client.execute(REVOKE, &[&self.0]).await.map(drop)?)
    }

    pub(super) async fn any_revoked(
        &self,
        client: &impl GenericClient,
        since: SystemTime,
    ) -> Result<bool, Refusal> {
        let select = client.prepare_cached(IS_REVOKED).await?;
        Ok(client.query_one(&select, &[&self.0, &since]).await?.get(0))
    }
}

impl Store {
    /// The one clock that all servers share.
    pub async fn now(&self) -> Result<SystemTime, Refusal> {
        let ask =
            async |connection: &mut Object| Ok(connection.query_one("SELECT now()", &[]).await?);
        Ok(self.connections.within(QUICK, ask).await?.get(0))
    }

    pub async fn revoke(&self, subjects: &Subjects) -> Result<(), Refusal> {
        self.connections.within(QUICK, async |connection| subjects.revoke(connection).await).await
    }

    pub async fn any_revoked(
        &self,
        subjects: &Subjects,
        since: SystemTime,
    ) -> Result<bool, Refusal> {
        let ask = async |connection: &mut Object| subjects.any_revoked(connection, since).await;
        self.connections.within(QUICK, ask).await
    }
}
