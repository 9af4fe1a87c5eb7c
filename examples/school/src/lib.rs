//! playfit on many servers and offline tablets, with PostgreSQL. See `docs/servers.md`.
//!
//! `store` holds all of the SQL and knows nothing of playfit; `teaching` holds all calls to playfit
//! on a server, and knows nothing of SQL or HTTP.

pub mod api;
pub mod client;
pub mod extract;
pub mod gate;
pub mod refusal;
pub mod routes;
pub mod store;
pub mod tablet;
pub mod teaching;
pub mod throwaway;
pub mod token;
