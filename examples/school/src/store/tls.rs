//! Reading a database's URL, with the TLS settings that libpq knows and the client does not.

use std::fs;

use anyhow::{Context, Result, bail};
use native_tls::{Certificate, TlsConnector};
use percent_encoding::percent_decode_str;
use postgres_native_tls::MakeTlsConnector;
use regex_lite::Regex;
use tokio_postgres::Config;
use tokio_postgres::config::SslMode;

/// `url` is a URL or a list of `key=value`. As in libpq, `sslmode=require` encrypts, `verify-ca` also
/// checks who signed the certificate, and `verify-full` also checks its name. `sslrootcert` is a PEM
/// file of the authorities to trust in place of the system's, and makes any mode check the signature.
pub fn read_url(url: &str) -> Result<(Config, MakeTlsConnector)> {
    let (url, roots) = take_setting(url, "sslrootcert")?;
    let (url, mode) = take_setting(&url, "sslmode")?;
    let mut config: Config = url.parse().context("the database's URL cannot be read")?;
    let uses_system = roots.as_deref() == Some("system");
    let mode = if uses_system { "verify-full" } else { mode.as_deref().unwrap_or("prefer") };
    config.ssl_mode(match mode {
        "disable" => SslMode::Disable,
        "prefer" => SslMode::Prefer,
        "require" | "verify-ca" | "verify-full" => SslMode::Require,
        _ => bail!(
            "sslmode is {mode:?}, but must be disable, prefer, require, verify-ca or verify-full"
        ),
    });
    let mut tls = TlsConnector::builder();
    tls.danger_accept_invalid_certs(!mode.starts_with("verify") && roots.is_none());
    tls.danger_accept_invalid_hostnames(mode != "verify-full");
    if let Some(path) = roots.filter(|_| !uses_system) {
        let pem = fs::read(&path).with_context(|| format!("cannot read sslrootcert, {path}"))?;
        tls.disable_built_in_roots(true);
        for certificate in Certificate::stack_from_pem(&pem)? {
            tls.add_root_certificate(certificate);
        }
    }
    Ok((config, MakeTlsConnector::new(tls.build()?)))
}

/// The URL without this setting, and its value.
fn take_setting(url: &str, key: &str) -> Result<(String, Option<String>)> {
    let setting = Regex::new(&format!(r"(^|[?&\s]){key}\s*=\s*(?:'([^']*)'|([^&\s]*))&?"))?;
    let found = setting.captures(url).and_then(|found| found.get(2).or(found.get(3)));
    let found = found.map(|value| percent_decode_str(value.as_str()).decode_utf8_lossy().into());
    Ok((setting.replace(url, "$1").into(), found))
}
