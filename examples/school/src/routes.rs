//! The HTTP service.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::StatusCode;
use axum::middleware::map_request_with_state;
use axum::routing::{get, post, put};
use axum::{Extension, Json, Router};
use playfit::Coach;
use tokio::sync::watch;

use crate::api::*;
use crate::extract::{Body, PupilId, School};
use crate::gate::Gate;
use crate::refusal::Refusal;
use crate::store::{Published, Store, Subjects};
use crate::teaching::{self, Allowance};
use crate::token::{Caller, Claims, Secret, must_name_someone};

pub struct Service {
    store: Store,
    secret: Secret,
    target: f64,
    allowance: Allowance,
    /// A request takes the coach of the moment, so adopting another makes none wait.
    coach: watch::Sender<(i64, Arc<Coach>)>,
    is_absorbing: AtomicBool,
}

/// How often a server looks for a new version.
pub const FOLLOW_EVERY: Duration = Duration::from_millis(250);

type Shared = State<Arc<Service>>;
type Reply<T> = Result<Json<T>, Refusal>;

impl Service {
    pub async fn new(
        store: Store,
        secret: Secret,
        target: f64,
        allowance: Allowance,
    ) -> Result<Arc<Self>, Refusal> {
        let published = store.published().await?;
        let coach = watch::Sender::new((published.version, coach_at(target, &published)?));
        Ok(Arc::new(Self {
            store,
            secret,
            target,
            allowance,
            coach,
            is_absorbing: AtomicBool::new(false),
        }))
    }

    /// Absorbs evidence while this server holds the lease, and adopts what is published. Never returns.
    pub async fn keep_learning(&self, server: i64, period: Duration) {
        let follow = async {
            loop {
                tokio::time::sleep(FOLLOW_EVERY).await;
                if let Err(refusal) = self.catch_up().await {
                    eprintln!("following: {refusal}");
                }
            }
        };
        tokio::join!(
            self.store.absorb_in_turn((server, period), &self.is_absorbing, teaching::absorb),
            follow,
        );
    }

    pub fn router(self: Arc<Self>, gate: Gate) -> Router {
        let closed = Router::new()
            .route("/pupils/{id}", put(enrol).get(standing).delete(delete))
            .route("/pupils/{id}/next", post(next))
            .route("/pupils/{id}/answers", post(answer))
            .route("/bank", put(replace_bank))
            .route("/coach", get(saved_coach))
            .route("/tokens", post(grant))
            .route("/revocations", post(revoke))
            .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "there is no such path"))
            .method_not_allowed_fallback(async || {
                Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "this path takes another method")
            })
            .layer(map_request_with_state(self.clone(), unless_revoked))
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
            .with_state(self.clone());
        gate.around(closed, Router::new().route("/health", get(health)).with_state(self))
    }

    fn coach(&self) -> Arc<Coach> {
        self.coach.borrow().1.clone()
    }

    /// Adopts what has been published, if that is not what this server has.
    async fn catch_up(&self) -> Result<(), Refusal> {
        let version = self.coach.borrow().0;
        self.store.published_since(version).await?.iter().try_for_each(|it| self.adopt(it))
    }

    fn adopt(&self, published: &Published) -> Result<(), Refusal> {
        let coach = tokio::task::block_in_place(|| coach_at(self.target, published))?;
        self.coach.send_replace((published.version, coach));
        Ok(())
    }
}

fn coach_at(target: f64, published: &Published) -> Result<Arc<Coach>, Refusal> {
    let mut coach = teaching::coach(published)?;
    coach.set_target(target)?;
    Ok(Arc::new(coach))
}

/// Every request asks the database, so a revocation holds at once on every server.
async fn unless_revoked(
    State(service): Shared,
    Extension(caller): Extension<Caller>,
    request: Request,
) -> Result<Request, Refusal> {
    if let Caller::Player(Claims { grant, issued }) = caller {
        let subjects = Subjects::tokens_of(grant.device.as_ref(), grant.pupils.as_deref());
        if service.store.any_revoked(&subjects, issued).await? {
            return Err(Refusal::unauthorised("the token has been revoked"));
        }
    }
    Ok(request)
}

async fn enrol(
    State(service): Shared,
    Extension(caller): Extension<Caller>,
    PupilId(pupil): PupilId,
    Body(body): Body<Enrolment>,
) -> Result<StatusCode, Refusal> {
    let state = teaching::newcomer(&service.coach(), body.cohort.as_deref())?;
    let since = caller.undoes_deletions_before();
    service.store.enrol(pupil.as_str(), &state, since).await.map(|()| StatusCode::NO_CONTENT)
}

async fn standing(State(service): Shared, PupilId(pupil): PupilId) -> Reply<Standing> {
    let state = service.store.read(pupil.as_str()).await?;
    teaching::standing(&service.coach(), &state).map(Json)
}

async fn delete(
    State(service): Shared,
    _: School,
    PupilId(pupil): PupilId,
) -> Result<StatusCode, Refusal> {
    service.store.delete(pupil.as_str()).await.map(|()| StatusCode::NO_CONTENT)
}

async fn next(State(service): Shared, PupilId(pupil): PupilId) -> Reply<Question> {
    let work = |state: &[u8], _| teaching::next(&service.coach(), state);
    service.store.change(pupil.as_str(), (&[], None), work).await.map(Json)
}

async fn answer(
    State(service): Shared,
    Extension(caller): Extension<Caller>,
    PupilId(pupil): PupilId,
    Body(mut sent): Body<Answers>,
) -> Reply<Graded> {
    sent.device = caller.device(sent.device)?;
    if sent.answers.len() > MAX_ANSWERS {
        return Err(Refusal::bad_request(format!("send at most {MAX_ANSWERS} answers at once")));
    }
    if sent.device.is_none() && sent.answers.iter().any(|answer| answer.evidence.is_some()) {
        return Err(Refusal::bad_request("evidence needs a `device`"));
    }
    // Another server may have asked this question from a bank that is a moment newer.
    if sent.answers.iter().any(|answer| service.coach().bank().get(answer.item.as_str()).is_none())
    {
        service.catch_up().await?;
    }
    let ids: Vec<&str> = sent.answers.iter().map(|answer| answer.id.as_str()).collect();
    let device = sent.device.as_ref().map(Id::as_str);
    let allowance = service.allowance;
    let work =
        |state: &[u8], known| teaching::grade(&service.coach(), state, known, (&sent, allowance));
    service.store.change(pupil.as_str(), (&ids, device), work).await.map(Json)
}

async fn replace_bank(
    State(service): Shared,
    _: School,
    Body(bank): Body<NewBank>,
) -> Result<StatusCode, Refusal> {
    let published = service.store.replace_bank(|old| teaching::with_bank(old, bank)).await?;
    // So that the caller's next request finds the new items here.
    service.adopt(&published).map(|()| StatusCode::NO_CONTENT)
}

async fn grant(State(service): Shared, _: School, Body(grant): Body<Grant>) -> Reply<Granted> {
    let claims = Claims { grant, issued: service.store.now().await? };
    Ok(Json(Granted { token: service.secret.sign(&claims)? }))
}

async fn revoke(
    State(service): Shared,
    _: School,
    Body(revocation): Body<Revocation>,
) -> Result<StatusCode, Refusal> {
    let (device, pupils) = (revocation.device.as_ref(), revocation.pupils.as_deref());
    must_name_someone(device, pupils)?;
    service
        .store
        .revoke(&Subjects::tokens_of(device, pupils))
        .await
        .map(|()| StatusCode::NO_CONTENT)
}

async fn saved_coach(State(service): Shared) -> Reply<SavedCoach> {
    Ok(Json(SavedCoach {
        coach: tokio::task::block_in_place(|| teaching::json(&*service.coach()))?,
    }))
}

async fn health(State(service): Shared) -> Reply<Health> {
    let counts = service.store.evidence_counts().await?;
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
