//! The service as a guest: other roles, TLS, a pooler, and VACUUM.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;

use tempfile::TempDir;

use crate::*;

/// Neither PostgreSQL nor PgBouncer runs as root.
const NOBODY: u32 = 65_534;

fn free_port() -> Result<u16> {
    Ok(TcpListener::bind("127.0.0.1:0")?.local_addr()?.port())
}

/// A folder, and a command that runs in it as the user that the database runs as.
fn as_database_user(program: &str) -> Result<(TempDir, Command)> {
    let (folder, mut command) = (tempfile::tempdir()?, Command::new(program));
    if folder.path().metadata()?.uid() == 0 {
        chown(&folder, Some(NOBODY), Some(NOBODY))?;
        command.uid(NOBODY).gid(NOBODY);
    }
    command.current_dir(&folder).stderr(Stdio::null());
    Ok((folder, command))
}

fn plays_and_learns(database: &str) -> Result<Server> {
    let server = Server::on(database, &[])?;
    let before = server.learnt()?;
    server.enrol("mia")?;
    server.play("mia", 3)?;
    eventually("it learnt", || Ok(server.learnt()? == before + 3)).map(|()| server)
}

#[test]
fn it_starts_under_a_role_with_rights_on_its_schema_alone() -> Result<()> {
    let database = Throwaway::start()?;
    run_sql(
        &database,
        "CREATE ROLE guest LOGIN; CREATE SCHEMA playfit; GRANT ALL ON SCHEMA playfit TO guest",
    )?;
    plays_and_learns(&format!("{} user=guest", database.url()))?;
    let grants = "CREATE ROLE other LOGIN; GRANT ALL ON SCHEMA playfit TO other; GRANT ALL ON ALL TABLES IN SCHEMA playfit TO other";
    run_sql(&database, grants)?;
    plays_and_learns(&format!("{} user=other", database.url())).map(drop)
}

#[test]
fn it_speaks_tls_and_checks_as_much_as_the_url_asks() -> Result<()> {
    let (folder, mut openssl) = as_database_user("openssl")?;
    let request =
        "req -x509 -newkey rsa:2048 -nodes -keyout key -out certificate -subj /CN=localhost";
    ensure!(openssl.args(request.split(' ')).status()?.success());
    fs::set_permissions(folder.path().join("key"), PermissionsExt::from_mode(0o600))?;
    let (files, port) = (folder.path().display(), free_port()?);
    let settings = format!(
        "-c listen_addresses=127.0.0.1 -c ssl=on -c ssl_key_file={files}/key -c ssl_cert_file={files}/certificate"
    );
    let database = Throwaway::start_with(port, &settings)?;
    let url = |host: &str, query: &str| format!("postgres://school@{host}:{port}/postgres?{query}");
    let root = format!("sslrootcert={files}/certificate");
    for sound in [
        url("127.0.0.1", "sslmode=require"),
        url("127.0.0.1", &format!("{root}&sslmode=verify-ca&application_name=school")),
        url("localhost", &format!("sslmode=verify-full&{root}").replace('/', "%2F")),
        format!(
            "sslmode = verify-full host=localhost sslrootcert='{files}/certificate' port={port} user=school dbname=postgres"
        ),
    ] {
        let _server = plays_and_learns(&sound).context(sound)?;
        let over_tcp = "SELECT bool_and(ssl) FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE client_addr IS NOT NULL";
        assert!(query(&database, over_tcp)?[0].get::<_, bool>(0));
    }
    let plain = Throwaway::start()?;
    for unsound in [
        url("localhost", "sslmode=verify-full"),
        url("127.0.0.1", &format!("sslmode=verify-full&{root}")),
        url("localhost", "sslmode=verify"),
        format!("{} sslmode=require", plain.url()),
    ] {
        assert!(Server::on(&unsound, &[]).is_err(), "{unsound}");
    }
    Ok(())
}

#[test]
fn it_works_through_pgbouncer_in_session_mode() -> Result<()> {
    let (database, port) = (Throwaway::start()?, free_port()?);
    let (folder, mut command) = as_database_user("/usr/sbin/pgbouncer")?;
    let settings = format!(
        "listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any"
    );
    let ini = format!("[databases]\nschool = {}\n[pgbouncer]\n{settings}\n", database.url());
    fs::write(folder.path().join("pgbouncer.ini"), ini)?;
    let mut pooler = command.arg("pgbouncer.ini").spawn().context("is pgbouncer installed?")?;
    let played = eventually("it listened", || Ok(TcpStream::connect(("127.0.0.1", port)).is_ok()))
        .and_then(|()| plays_and_learns(&format!("postgres://school@127.0.0.1:{port}/school")));
    pooler.kill()?;
    pooler.wait()?;
    played.map(drop)
}

/// Three servers play this many turns between VACUUMs, ten times over. Returns the size of the tables
/// after each time, without the log of answers.
fn sizes(pupils: usize, turns: usize) -> Result<Vec<i64>> {
    let database = Throwaway::start()?;
    let servers = (0..3).map(|_| Server::start(&database, &[])).collect::<Result<Vec<_>>>()?;
    // So few items are soon all met, and a pupil's own state then stops growing.
    servers[0].set_bank(
        &(0..12).map(|n| json!({"id": n.to_string(), "rating": 1000 + 80 * n})).collect(),
    )?;
    eventually("all had the bank", || {
        Ok(servers.iter().all(|it| it.health().is_ok_and(|it| it.version == 2)))
    })?;
    let size = "SELECT sum(pg_total_relation_size(relid))::bigint FROM pg_stat_user_tables WHERE relname <> 'answers'";
    let round = |round: usize| {
        for pupil in 0..pupils {
            let (server, name) = (&servers[(pupil + round) % 3], pupil.to_string());
            server.enrol(&name)?;
            server.play(&name, turns / pupils)?;
        }
        query(&database, "VACUUM")?;
        Ok(query(&database, size)?[0].get(0))
    };
    (0..10).map(round).collect()
}

/// Were dead rows kept, the second half would add as much as the first.
fn assert_levels_off(sizes: &[i64]) {
    println!("Bytes after each VACUUM: {sizes:?}");
    let most = |sizes: &[i64]| sizes.iter().copied().max().unwrap_or_default();
    assert!(most(&sizes[5..]) < most(&sizes[..5]) * 3 / 2);
}

#[test]
fn with_three_servers_vacuum_keeps_the_tables_from_growing() -> Result<()> {
    sizes(5, 150).map(|sizes| assert_levels_off(&sizes))
}

#[test]
#[ignore = "takes minutes"]
fn the_tables_stop_growing_over_20_000_turns() -> Result<()> {
    sizes(50, 2000).map(|sizes| assert_levels_off(&sizes))
}
