//! A server. Any number of them can share one database.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::http::HeaderValue;
use axum::http::uri::Authority;
use clap::Parser;
use school::gate::Gate;
use school::routes::Service;
use school::store::Store;
use school::teaching;
use school::throwaway::Throwaway;
use school::token::Secret;
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};

/// Serves a school's pupils over HTTP. Every request but `/health` needs a bearer token.
#[derive(Parser)]
struct Options {
    /// A PostgreSQL URL [default: a throwaway local server, deleted on exit]
    #[arg(long, value_name = "URL", env = "PLAYFIT_DATABASE", hide_env_values = true)]
    database: Option<String>,
    /// The address to listen on
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    listen: SocketAddr,
    /// The school's token, of 16 or more characters, which may do anything [default: one that is kept in the database, and printed]
    #[arg(long, value_name = "TOKEN", env = "PLAYFIT_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// A name by which clients reach this server, such as `school.example.org`; may be repeated
    #[arg(long = "host", value_name = "NAME", value_parser = host)]
    hosts: Vec<String>,
    /// A site whose pages may call this server, such as `https://app.example.org`; may be repeated
    #[arg(long = "origin", value_name = "ORIGIN", value_parser = origin)]
    origins: Vec<HeaderValue>,
    /// The rate of success to hold
    #[arg(long, value_name = "P", default_value_t = 0.7)]
    target: f64,
    /// How often pending evidence is absorbed and published
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(10..=3_600_000))]
    publish_every: u32,
    /// How many pieces of evidence are absorbed in a day from one device, or from one pupil online
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..))]
    device_allowance: u32,
}

/// Any port will do, so one that is given is dropped.
fn host(text: &str) -> Result<String> {
    let authority = text.parse::<Authority>().ok().filter(|_| !text.contains('*'));
    Ok(authority
        .context("a host is a name with no scheme, such as school.example.org")?
        .host()
        .into())
}

fn origin(text: &str) -> Result<HeaderValue> {
    let origin = text.trim_end_matches('/').to_ascii_lowercase();
    let is_site = origin.split_once("://").is_some_and(|(_, host)| !host.contains(['/', '*']));
    ensure!(is_site, "an origin is a scheme and a host, such as https://app.example.org");
    Ok(origin.parse()?)
}

#[tokio::main]
async fn main() -> Result<()> {
    let options = Options::parse();
    let given_secret = options.token.map(Secret::new).transpose()?;
    // Caught from the start, so that a throwaway database is always stopped.
    let [mut interrupt, mut terminate, mut hang_up] = [
        signal(SignalKind::interrupt())?,
        signal(SignalKind::terminate())?,
        signal(SignalKind::hangup())?,
    ];
    let listener = TcpListener::bind(options.listen).await;
    let listener = listener.with_context(|| format!("cannot listen on {}", options.listen))?;
    let throwaway;
    let url = match options.database {
        Some(url) => url,
        None => {
            throwaway = Throwaway::start()?;
            eprintln!(
                "Started a throwaway database. To add a server: --database \"{}\"",
                throwaway.url()
            );
            throwaway.url()
        }
    };
    let store = Store::open(&url, &teaching::first_bank()?).await?;
    let secret = match given_secret {
        Some(secret) => secret,
        None => {
            let secret = Secret::new(store.shared_secret(Secret::random()?.as_str()).await?)?;
            eprintln!("No token was given, so the school's is: PLAYFIT_TOKEN={}", secret.as_str());
            secret
        }
    };
    let allowance = teaching::Allowance(options.device_allowance);
    let service = Service::new(store, secret.clone(), options.target, allowance).await?;
    let (address, hosts, origins) = (options.listen.ip(), options.hosts, options.origins);
    let router = service.clone().router(Gate { secret, address, hosts, origins });
    let server = getrandom::u64().ok().context("no random number")?.cast_signed();
    println!("Listening on http://{}", listener.local_addr()?);

    // Clients retry, and each request is one transaction, so there is nothing to wait for on exit.
    tokio::select! {
        served = axum::serve(listener, router).into_future() => served?,
        () = service.keep_learning(server, Duration::from_millis(options.publish_every.into())) => {}
        _ = interrupt.recv() => {}
        _ = terminate.recv() => {}
        _ = hang_up.recv() => {}
    }
    Ok(())
}
