//! Bearer tokens.
//!
//! The school's token is a secret that may do anything. A token that plays is its [`Claims`] in base64,
//! a full stop, and an HMAC-SHA-256 of the first part under that secret. So the database keeps no tokens,
//! only revocations.

use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Result, anyhow, ensure};
use axum::http::StatusCode;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha2::Sha256;
use subtle::ConstantTimeEq;

use crate::api::{Grant, Id};
use crate::refusal::Refusal;

const SHORTEST_SECRET: usize = 16;
/// A token travels in a header, and common proxies allow those 8 KiB.
const LONGEST_TOKEN: usize = 8000;

/// The school's token.
#[derive(Clone)]
pub struct Secret(String);

/// Who sent a request.
#[derive(Clone)]
pub enum Caller {
    School,
    Player(Claims),
}

/// What a token that plays says.
#[derive(Clone, Serialize, Deserialize)]
pub struct Claims {
    pub grant: Grant,
    /// By the database's clock, which also dates revocations.
    pub issued: SystemTime,
}

impl Secret {
    pub fn new(text: String) -> Result<Self> {
        ensure!(
            text.len() >= SHORTEST_SECRET && text.bytes().all(|byte| byte.is_ascii_graphic()),
            "the token must have {SHORTEST_SECRET} or more ASCII characters, and no space; \
             `openssl rand -hex 32` makes a good one"
        );
        Ok(Self(text))
    }

    pub fn random() -> Result<Self> {
        let mut bytes = [0_u8; 32];
        getrandom::fill(&mut bytes).map_err(|error| anyhow!("no random number: {error}"))?;
        Ok(Self(bytes.iter().map(|byte| format!("{byte:02x}")).collect()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Makes a token that plays.
    pub fn sign(&self, claims: &Claims) -> Result<String, Refusal> {
        let grant = &claims.grant;
        // Otherwise it could enrol pupils without end, each with an allowance of evidence.
        must_name_someone(grant.device.as_ref(), grant.pupils.as_deref())?;
        if grant.has_expired() || grant.expires.is_some_and(|seconds| seconds >= 1e11) {
            return Err(Refusal::bad_request(
                "`expires` must be in the future, and in Unix seconds, not milliseconds",
            ));
        }
        let claims = BASE64.encode(serde_json::to_vec(claims).map_err(Refusal::bad_request)?);
        let token = format!("{claims}.{}", self.signature(&claims));
        if token.len() > LONGEST_TOKEN {
            return Err(Refusal::bad_request("the token would be too long; name fewer `pupils`"));
        }
        Ok(token)
    }

    /// Whose token this is. Both comparisons take a time that does not depend on where they differ.
    pub fn verify(&self, token: &str) -> Result<Caller, Refusal> {
        let are_equal = |a: &str, b: &str| bool::from(a.as_bytes().ct_eq(b.as_bytes()));
        if are_equal(token, &self.0) {
            return Ok(Caller::School);
        }
        let is_signed = |(claims, signature)| are_equal(signature, &self.signature(claims));
        match token.split_once('.').is_some_and(is_signed).then(|| claims_of(token)).flatten() {
            Some(claims) if claims.grant.has_expired() => {
                Err(Refusal::unauthorised("the token has expired"))
            }
            Some(claims) => Ok(Caller::Player(claims)),
            None => Err(Refusal::unauthorised("the token is not one of this school's")),
        }
    }

    fn signature(&self, claims: &str) -> String {
        let mac = Hmac::<Sha256>::new_from_slice(self.0.as_bytes()).expect("HMAC takes any key");
        BASE64.encode(mac.chain_update(claims).finalize().into_bytes())
    }
}

pub fn must_name_someone(device: Option<&Id>, pupils: Option<&[Id]>) -> Result<(), Refusal> {
    match (device, pupils) {
        (None, None) => Err(Refusal::bad_request("name the `pupils`, the `device`, or both")),
        (_, Some([])) => Err(Refusal::bad_request("`pupils` is empty; name one, or leave it out")),
        _ => Ok(()),
    }
}

/// What a token says of itself, unchecked.
pub fn claims_of(token: &str) -> Option<Claims> {
    serde_json::from_slice(&BASE64.decode(token.split_once('.')?.0).ok()?).ok()
}

impl Grant {
    fn has_expired(&self) -> bool {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        self.expires.is_some_and(|seconds| seconds <= now.as_secs_f64())
    }
}

impl Caller {
    pub fn must_be_school(&self) -> Result<(), Refusal> {
        match self {
            Self::School => Ok(()),
            Self::Player(_) => Err(forbidden("this needs the school's token, not one that plays")),
        }
    }

    pub fn must_reach(&self, pupil: &Id) -> Result<(), Refusal> {
        match self {
            Self::Player(Claims { grant: Grant { pupils: Some(pupils), .. }, .. })
                if !pupils.contains(pupil) =>
            {
                Err(forbidden("this token is for other pupils"))
            }
            _ => Ok(()),
        }
    }

    /// The caller may enrol again a pupil who was deleted before this time, or at any time if it is `None`.
    /// That takes the school's word: its own token, or a later one that names the pupil.
    pub fn undoes_deletions_before(&self) -> Option<SystemTime> {
        let Self::Player(Claims { grant, issued }) = self else { return None };
        Some(if grant.pupils.is_some() { *issued } else { UNIX_EPOCH })
    }

    /// The device that answers come from. Only the school may name any device that it likes.
    pub fn device(&self, named: Option<Id>) -> Result<Option<Id>, Refusal> {
        match self {
            Self::School => Ok(named),
            Self::Player(Claims { grant, .. }) if named.is_none() || named == grant.device => {
                Ok(grant.device.clone())
            }
            Self::Player(_) => Err(forbidden("this token is not that device's")),
        }
    }
}

fn forbidden(cause: &str) -> Refusal {
    Refusal::new(StatusCode::FORBIDDEN, cause)
}
