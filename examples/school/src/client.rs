//! Calling a server.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use ureq::Agent;
use ureq::http::{Request, header};
use ureq::tls::{RootCerts, TlsConfig, TlsProvider};

use crate::api::Id;
use crate::token::{Claims, claims_of};

/// Enough for the coach of the largest bank that can be sent.
const MAX_REPLY_BYTES: u64 = 256 << 20;

#[derive(Clone)]
pub struct Client {
    url: String,
    token: String,
    agent: Agent,
}

impl Client {
    pub fn new(url: &str, token: &str) -> Self {
        let tls = TlsConfig::builder()
            .provider(TlsProvider::NativeTls)
            .root_certs(RootCerts::PlatformVerifier);
        let config =
            Agent::config_builder().http_status_as_error(false).proxy(None).tls_config(tls.build());
        let agent = config.timeout_global(Some(Duration::from_secs(60))).build().into();
        Self { url: url.trim_end_matches('/').into(), token: token.into(), agent }
    }

    /// The device that its token names, or `None` for the school's token, which may name any.
    pub fn device(&self) -> Result<Option<Id>> {
        let device =
            |it: Claims| it.grant.device.context("a tablet needs a token that names a `device`");
        claims_of(&self.token).map(device).transpose()
    }

    /// A reply with no body reads as `()`.
    pub fn send<T: DeserializeOwned>(
        &self,
        method: &str,
        path: &str,
        body: &impl Serialize,
    ) -> Result<T> {
        self.exchange(method, path, serde_json::to_vec(body)?)
    }

    /// A request that has no body.
    pub fn call<T: DeserializeOwned>(&self, method: &str, path: &str) -> Result<T> {
        self.exchange(method, path, Vec::new())
    }

    fn exchange<T: DeserializeOwned>(&self, method: &str, path: &str, body: Vec<u8>) -> Result<T> {
        ensure!(
            self.url.contains("://"),
            "the server's URL, {}, must begin with http:// or https://",
            self.url
        );
        ensure!(!self.token.is_empty(), "there is no token; pass --token, or set PLAYFIT_TOKEN");
        let request = Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.url))
            .header(header::AUTHORIZATION, format!("Bearer {}", self.token))
            .header(header::CONTENT_TYPE, "application/json")
            .body(body)?;
        let mut reply =
            self.agent.run(request).with_context(|| format!("cannot reach {}", self.url))?;
        let text = reply.body_mut().with_config().limit(MAX_REPLY_BYTES).read_to_string()?;
        ensure!(reply.status().is_success(), "{}: {text}", reply.status());
        Ok(serde_json::from_str(if text.is_empty() { "null" } else { &text })?)
    }
}

/// The path of a pupil, whatever their id holds.
pub fn pupil_path(id: &str) -> String {
    format!("/pupils/{}", utf8_percent_encode(id, NON_ALPHANUMERIC))
}
