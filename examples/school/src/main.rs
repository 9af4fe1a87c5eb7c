//! A server. Any number of them can share one database.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Parser;
use school::routes::Service;
use school::store::Store;
use school::teaching;
use school::throwaway::Throwaway;
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};

/// Serves a school's pupils over HTTP. It signs nobody in: that is the host app's job.
#[derive(Parser)]
struct Options {
    /// A PostgreSQL URL [default: a throwaway local server, deleted on exit]
    #[arg(long, value_name = "URL", env = "PLAYFIT_DATABASE", hide_env_values = true)]
    database: Option<String>,
    /// The address to listen on
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    listen: SocketAddr,
    /// The rate of success to hold
    #[arg(long, value_name = "P", default_value_t = 0.7)]
    target: f64,
    /// How often pending evidence is absorbed and published
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(10..=3_600_000))]
    publish_every: u32,
    /// How many pieces of one device's evidence are absorbed in a day; the rest wait
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..))]
    device_allowance: u32,
}

#[tokio::main]
async fn main() -> Result<()> {
    let options = Options::parse();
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
    let store = Store::open(&url, options.device_allowance, &teaching::first_bank()?).await?;
    let service = Service::new(store, options.target).await?;
    eprintln!(
        "Anyone who reaches this server can read and change every pupil. Signing in is the host app's job."
    );
    println!("Listening on http://{}", listener.local_addr()?);

    // Clients retry, and each request is one transaction, so there is nothing to wait for on exit.
    tokio::select! {
        served = axum::serve(listener, service.clone().router()).into_future() => served?,
        () = service.keep_learning(Duration::from_millis(options.publish_every.into())) => {}
        _ = interrupt.recv() => {}
        _ = terminate.recv() => {}
        _ = hang_up.recv() => {}
    }
    Ok(())
}
