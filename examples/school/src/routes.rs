//! The HTTP service. It signs nobody in: put it behind an app that does.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, FromRequestParts, Path, Request, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::routing::{get, post, put};
use axum::{Json, Router};
use playfit::Coach;
use serde::de::DeserializeOwned;
use tokio::sync::watch;

use crate::api::*;
use crate::refusal::Refusal;
use crate::store::{Published, Store};
use crate::teaching;

pub struct Service {
    store: Store,
    target: f64,
    /// A request takes the coach of the moment, so adopting another makes none wait.
    coach: watch::Sender<(i64, Arc<Coach>)>,
    is_absorbing: AtomicBool,
}

const DEADLINE: Duration = Duration::from_secs(15);

type Shared = State<Arc<Service>>;
type Reply<T> = Result<Json<T>, Refusal>;

impl Service {
    pub async fn new(store: Store, target: f64) -> Result<Arc<Self>, Refusal> {
        let published = store.published().await?;
        let coach = watch::Sender::new((published.version, coach_at(target, &published)?));
        Ok(Arc::new(Self { store, target, coach, is_absorbing: AtomicBool::new(false) }))
    }

    /// Absorbs evidence while this server holds the lock, and adopts what is published. Never returns.
    pub async fn keep_learning(&self, period: Duration) {
        tokio::join!(
            self.store.absorb_in_turn(period, &self.is_absorbing, teaching::absorb),
            self.store.follow(|published| self.adopt(published)),
        );
    }

    pub fn router(self: Arc<Self>) -> Router {
        Router::new()
            .route("/pupils/{id}", put(enrol).get(standing).delete(delete))
            .route("/pupils/{id}/next", post(next))
            .route("/pupils/{id}/answers", post(answer))
            .route("/bank", put(replace_bank))
            .route("/coach", get(saved_coach))
            .route("/health", get(health))
            .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "there is no such path"))
            .method_not_allowed_fallback(async || {
                Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "this path takes another method")
            })
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
            .with_state(self)
    }

    fn coach(&self) -> Arc<Coach> {
        self.coach.borrow().1.clone()
    }

    fn adopt(&self, published: &Published) -> Result<(), Refusal> {
        self.coach.send_replace((published.version, coach_at(self.target, published)?));
        Ok(())
    }
}

/// A database that has frozen gives no error by itself.
async fn in_time<T>(query: impl Future<Output = Result<T, Refusal>>) -> Result<T, Refusal> {
    tokio::time::timeout(DEADLINE, query).await.map_err(Refusal::unavailable)?
}

fn coach_at(target: f64, published: &Published) -> Result<Arc<Coach>, Refusal> {
    let mut coach = teaching::coach(published)?;
    coach.set_target(target)?;
    Ok(Arc::new(coach))
}

async fn enrol(
    State(service): Shared,
    pupil: Id,
    Body(body): Body<Enrolment>,
) -> Result<StatusCode, Refusal> {
    let state = teaching::newcomer(&service.coach(), body.cohort.as_deref())?;
    in_time(service.store.enrol(pupil.as_str(), &state)).await.map(|()| StatusCode::NO_CONTENT)
}

async fn standing(State(service): Shared, pupil: Id) -> Reply<Standing> {
    let state = in_time(service.store.read(pupil.as_str())).await?;
    teaching::standing(&service.coach(), &state).map(Json)
}

async fn delete(State(service): Shared, pupil: Id) -> Result<StatusCode, Refusal> {
    in_time(service.store.delete(pupil.as_str())).await.map(|()| StatusCode::NO_CONTENT)
}

async fn next(State(service): Shared, pupil: Id) -> Reply<Question> {
    let work = |state: &[u8], _| teaching::next(&service.coach(), state);
    in_time(service.store.change(pupil.as_str(), (&[], None), work)).await.map(Json)
}

async fn answer(State(service): Shared, pupil: Id, Body(sent): Body<Answers>) -> Reply<Graded> {
    if sent.answers.len() > MAX_ANSWERS {
        return Err(Refusal::bad_request(format!("send at most {MAX_ANSWERS} answers at once")));
    }
    if sent.device.is_none() && sent.answers.iter().any(|answer| answer.evidence.is_some()) {
        return Err(Refusal::bad_request("evidence needs a `device`"));
    }
    let ids: Vec<&str> = sent.answers.iter().map(|answer| answer.id.as_str()).collect();
    let device = sent.device.as_ref().map(Id::as_str);
    let work = |state: &[u8], known| teaching::grade(&service.coach(), state, known, &sent);
    in_time(service.store.change(pupil.as_str(), (&ids, device), work)).await.map(Json)
}

async fn replace_bank(
    State(service): Shared,
    Body(bank): Body<NewBank>,
) -> Result<StatusCode, Refusal> {
    let published =
        in_time(service.store.replace_bank(|old| teaching::with_bank(old, bank))).await?;
    // So that the caller's next request finds the new items here.
    tokio::task::block_in_place(|| service.adopt(&published)).map(|()| StatusCode::NO_CONTENT)
}

async fn saved_coach(State(service): Shared) -> Reply<SavedCoach> {
    Ok(Json(SavedCoach {
        coach: tokio::task::block_in_place(|| teaching::json(&*service.coach()))?,
    }))
}

async fn health(State(service): Shared) -> Reply<Health> {
    let counts = in_time(service.store.evidence_counts()).await?;
    Ok(Json(Health {
        is_absorbing: service.is_absorbing.load(Ordering::Relaxed),
        version: service.coach.borrow().0,
        pending_evidence: counts.iter().filter(|(cause, _)| cause.is_none()).map(|it| it.1).sum(),
        refused_evidence: counts
            .into_iter()
            .filter_map(|(cause, count)| Some((cause?, count)))
            .collect(),
    }))
}

impl<S: Send + Sync> FromRequestParts<S> for Id {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Refusal> {
        let path = Path::<String>::from_request_parts(parts, state).await;
        Self::try_from(path.map_err(Refusal::bad_request)?.0).map_err(Refusal::bad_request)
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
