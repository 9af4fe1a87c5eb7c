//! Why a request failed.

use std::fmt;

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

#[derive(Debug)]
pub struct Refusal {
    status: StatusCode,
    cause: String,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl fmt::Display) -> Self {
        Self { status, cause: cause.to_string() }
    }

    pub fn bad_request(cause: impl fmt::Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause)
    }

    pub fn unauthorised(cause: &str) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, cause)
    }

    pub fn unknown_pupil(id: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, format!("no pupil has the id {id:?}"))
    }

    /// The database's own words go to the log, and not to the client.
    pub fn unavailable(cause: impl Into<anyhow::Error>) -> Self {
        eprintln!("database: {:#}", cause.into());
        Self::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "the database failed; send the same request again",
        )
    }

    pub fn is_from_database(&self) -> bool {
        self.status == StatusCode::SERVICE_UNAVAILABLE
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.cause)
    }
}

impl std::error::Error for Refusal {}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let challenge = (self.status == StatusCode::UNAUTHORIZED)
            .then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (self.status, challenge, Json(serde_json::json!({ "error": self.cause }))).into_response()
    }
}

impl From<playfit::selector::Error> for Refusal {
    fn from(error: playfit::selector::Error) -> Self {
        Self::bad_request(error)
    }
}

impl From<tokio_postgres::Error> for Refusal {
    fn from(error: tokio_postgres::Error) -> Self {
        Self::unavailable(error)
    }
}

impl From<deadpool_postgres::PoolError> for Refusal {
    fn from(error: deadpool_postgres::PoolError) -> Self {
        Self::unavailable(error)
    }
}
