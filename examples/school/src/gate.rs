//! The checks of a request's headers, which come before any route.

use std::net::IpAddr;

use axum::Router;
use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::response::IntoResponse;
use tower_http::cors::CorsLayer;
use tower_http::validate_request::ValidateRequestHeaderLayer;

use crate::refusal::Refusal;
use crate::token::Secret;

/// Who may come in.
#[derive(Clone)]
pub struct Gate {
    pub secret: Secret,
    /// The address that the server listens on.
    pub address: IpAddr,
    /// The names by which it is reached, besides that address and `localhost`.
    pub hosts: Vec<String>,
    /// The web pages that may call it.
    pub origins: Vec<HeaderValue>,
}

impl Gate {
    /// Joins two sets of routes. All but the `open` ones need a token, and find the
    /// [`Caller`](crate::token::Caller) among the request's extensions.
    pub fn around(self, closed: Router, open: Router) -> Router {
        let cors = CorsLayer::new()
            .allow_origin(self.origins.clone())
            .allow_methods([Method::GET, Method::POST, Method::PUT])
            .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE]);
        let secret = self.secret.clone();
        let closed = checking(closed, |request| check_content_type(request.headers()));
        let closed = checking(closed, move |request| {
            let caller = secret.verify(bearer_token(request.headers())?)?;
            request.extensions_mut().insert(caller);
            Ok(())
        });
        checking(open.fallback_service(closed).layer(cors), move |request| {
            self.check_host(request.headers())?;
            self.check_origin(request.headers())
        })
    }

    /// A page can point its own name at this machine, and its requests then carry that name.
    fn check_host(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let authority = text(headers, header::HOST).and_then(|it| it.parse::<Authority>().ok());
        let host = authority.as_ref().map_or("", Authority::host);
        let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
        let is_ours = address.is_ok_and(|it| it == self.address || self.address.is_unspecified());
        let mut names = self.hosts.iter().map(String::as_str).chain(["localhost"]);
        if is_ours || names.any(|name| name.eq_ignore_ascii_case(host)) {
            return Ok(());
        }
        let cause = format!("the Host {host:?} is not expected; the server's --host can allow it");
        Err(Refusal::new(StatusCode::FORBIDDEN, cause))
    }

    fn check_origin(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
        let its_host = text(headers, header::ORIGIN).and_then(|it| it.split_once("://"));
        let is_own = its_host.is_some_and(|(_, host)| Some(host) == text(headers, header::HOST));
        if is_own || self.origins.contains(origin) {
            return Ok(());
        }
        let cause = format!("the Origin {origin:?} is foreign; the server's --origin can allow it");
        Err(Refusal::new(StatusCode::FORBIDDEN, cause))
    }
}

fn checking(
    router: Router,
    check: impl Fn(&mut Request) -> Result<(), Refusal> + Clone + Send + Sync + 'static,
) -> Router {
    let validate = move |request: &mut Request| check(request).map_err(Refusal::into_response);
    router.layer(ValidateRequestHeaderLayer::custom(validate))
}

fn bearer_token(headers: &HeaderMap) -> Result<&str, Refusal> {
    let credentials = text(headers, header::AUTHORIZATION).and_then(|it| it.split_once(' '));
    match credentials {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("Bearer") => Ok(token.trim()),
        _ => Err(Refusal::unauthorised("send the header `Authorization: Bearer TOKEN`")),
    }
}

/// A form on any web page can send text, but not JSON.
fn check_content_type(headers: &HeaderMap) -> Result<(), Refusal> {
    let has_body = headers.contains_key(header::TRANSFER_ENCODING)
        || text(headers, header::CONTENT_LENGTH).is_some_and(|length| length != "0");
    let kind = text(headers, header::CONTENT_TYPE).and_then(|it| it.parse::<mime::Mime>().ok());
    if !has_body || kind.is_some_and(|kind| kind.essence_str() == "application/json") {
        return Ok(());
    }
    let cause = "a body needs the header `Content-Type: application/json`";
    Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, cause))
}

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}
