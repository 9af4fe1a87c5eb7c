//! The parts of a request that routes take as arguments. Each refuses a request that lacks it.

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use serde::de::DeserializeOwned;

use crate::api::{Id, MAX_BODY_BYTES};
use crate::refusal::Refusal;
use crate::token::Caller;

/// A route that was put outside the gate has no caller, and so refuses everyone.
fn caller(parts: &Parts) -> Result<&Caller, Refusal> {
    parts.extensions.get().ok_or_else(|| Refusal::unauthorised("no token was checked"))
}

/// Proof that the caller has the school's own token.
pub struct School;

impl<S: Send + Sync> FromRequestParts<S> for School {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        caller(parts)?.must_be_school().map(|()| Self)
    }
}

/// The pupil in the path, whom the caller's token reaches.
pub struct PupilId(pub Id);

impl<S: Send + Sync> FromRequestParts<S> for PupilId {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Refusal> {
        let path = Path::<String>::from_request_parts(parts, state).await;
        let id =
            Id::try_from(path.map_err(Refusal::bad_request)?.0).map_err(Refusal::bad_request)?;
        caller(parts)?.must_reach(&id).map(|()| Self(id))
    }
}

/// A JSON body. An empty one counts as `{}`.
pub struct Body<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let too_long = || {
            Refusal::new(
                StatusCode::PAYLOAD_TOO_LARGE,
                format!("a body may have {MAX_BODY_BYTES} bytes"),
            )
        };
        let length = request.headers().get(header::CONTENT_LENGTH);
        if length.and_then(|it| it.to_str().ok()?.parse::<u64>().ok()) > Some(MAX_BODY_BYTES as u64)
        {
            return Err(too_long());
        }
        let bytes =
            Bytes::from_request(request, state).await.map_err(|rejection| {
                match rejection.status() {
                    StatusCode::PAYLOAD_TOO_LARGE => too_long(),
                    status => Refusal::new(status, rejection),
                }
            })?;
        serde_json::from_slice(if bytes.is_empty() { b"{}" } else { &bytes })
            .map(Self)
            .map_err(Refusal::bad_request)
    }
}
