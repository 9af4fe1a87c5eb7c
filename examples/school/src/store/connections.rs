//! The pool, through which every query runs under a deadline.

use std::time::Duration;

use anyhow::{Result, anyhow};
use deadpool_postgres::{Hook, HookError, Manager, Object, Pool};
use tokio::time::timeout;

use super::tls::read_url;
use crate::refusal::Refusal;

const CONNECTIONS: usize = 16;
/// For getting a connection, and for work on small rows.
pub const QUICK: Duration = Duration::from_secs(5);
/// For work on the bank and the calibration, which may be large.
pub const BULK: Duration = Duration::from_secs(20);

/// The database's own limits, which free the rows of a server that has frozen or been cut off.
/// They are not sent as start-up options, which PgBouncer refuses.
const SESSION_LIMITS: &str = "
    SET lock_timeout = '1s';
    SET idle_in_transaction_session_timeout = '10s';
    SET statement_timeout = '20s';
    SET tcp_user_timeout = '10s'";

#[derive(Clone)]
pub struct Connections(Pool);

/// A connection that is closed when it is dropped, unless it has been given back. After a timeout or
/// a cancelled request, it may be in the middle of a query.
struct Lent(Option<Object>);

impl Drop for Lent {
    fn drop(&mut self) {
        drop(self.0.take().map(Object::take));
    }
}

impl Connections {
    pub fn new(url: &str) -> Result<Self> {
        let (config, tls) = read_url(url)?;
        let set_limits = Hook::async_fn(|client: &mut deadpool_postgres::ClientWrapper, _| {
            Box::pin(async {
                client.batch_execute(SESSION_LIMITS).await.map_err(HookError::Backend)
            })
        });
        let pool = Pool::builder(Manager::new(config, tls)).max_size(CONNECTIONS);
        Ok(Self(pool.post_create(set_limits).build()?))
    }

    /// Runs `work` on a connection, which is used again only if the database did its part in time.
    pub async fn within<T>(
        &self,
        deadline: Duration,
        work: impl AsyncFnOnce(&mut Object) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let late = |what: &str| Refusal::unavailable(anyhow!("{what} took too long"));
        let connection =
            timeout(QUICK, self.0.get()).await.map_err(|_| late("getting a connection"))??;
        let mut lent = Lent(None);
        let Ok(outcome) = timeout(deadline, work(lent.0.insert(connection))).await else {
            // After a failover the idle connections are as silent, and each would cost another wait.
            self.0.retain(|_, _| false);
            return Err(late("a query"));
        };
        if !outcome.as_ref().is_err_and(Refusal::is_from_database) {
            drop(lent.0.take());
        }
        outcome
    }
}
