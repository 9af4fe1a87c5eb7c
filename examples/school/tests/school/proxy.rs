//! A way to the database whose open connections can be silenced, as a failover does.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use crate::*;

pub struct Proxy {
    pub url: String,
    /// A connection passes bytes on only while this is what it was when the connection was made.
    silencings: Arc<AtomicUsize>,
}

impl Proxy {
    pub fn to(database: &Throwaway) -> Result<Self> {
        let (listener, socket) = (TcpListener::bind("127.0.0.1:0")?, database.socket());
        let url = format!("postgres://school@{}/postgres", listener.local_addr()?);
        let silencings = Arc::new(AtomicUsize::new(0));
        let count = silencings.clone();
        let join = move |near: std::net::TcpStream| -> io::Result<()> {
            near.set_nodelay(true)?;
            let (far, born) = (UnixStream::connect(&socket)?, count.load(Relaxed));
            let count = count.clone();
            let is_live = move || count.load(Relaxed) == born;
            let (near_too, far_too, is_live_too) =
                (near.try_clone()?, far.try_clone()?, is_live.clone());
            thread::spawn(move || relay(&near, &far, is_live, || far.shutdown(Shutdown::Both)));
            thread::spawn(move || {
                relay(&far_too, &near_too, is_live_too, || near_too.shutdown(Shutdown::Both));
            });
            Ok(())
        };
        thread::spawn(move || listener.incoming().flatten().for_each(|near| _ = join(near)));
        Ok(Self { url, silencings })
    }

    /// The open connections stay open and carry nothing more. New ones work.
    pub fn silence(&self) {
        self.silencings.fetch_add(1, Relaxed);
    }
}

/// A silenced connection does not even pass on its end.
fn relay(
    mut from: impl Read,
    mut to: impl Write,
    is_live: impl Fn() -> bool,
    close: impl Fn() -> io::Result<()>,
) {
    let mut buffer = [0; 16_384];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        if is_live() && to.write_all(&buffer[..length]).is_err() {
            break;
        }
    }
    while !is_live() {
        thread::park();
    }
    _ = close();
}
