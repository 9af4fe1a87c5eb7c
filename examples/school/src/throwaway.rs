//! A PostgreSQL server in a private temporary folder, for trying things and for tests. It listens
//! only on a socket there, and is stopped and deleted when dropped.

use std::ffi::OsStr;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65_534;
/// Without TCP, a port only names the socket.
const USUAL_PORT: u16 = 5432;
const MISSING: &str =
    "PostgreSQL was not found; install it with `pg_config` on the PATH, or pass --database";

pub struct Throwaway {
    programs: PathBuf,
    folder: TempDir,
    is_root: bool,
    port: u16,
}

impl Throwaway {
    pub fn start() -> Result<Self> {
        Self::start_with(USUAL_PORT, "")
    }

    /// `settings` are further arguments for `postgres`, such as `-c listen_addresses=127.0.0.1`.
    pub fn start_with(port: u16, settings: &str) -> Result<Self> {
        let found = Command::new("pg_config").arg("--bindir").output().context(MISSING)?;
        let programs = PathBuf::from(String::from_utf8(found.stdout)?.trim());
        ensure!(programs.join("initdb").is_file(), MISSING);
        let folder =
            tempfile::Builder::new().permissions(PermissionsExt::from_mode(0o700)).tempdir()?;
        let is_root = folder.path().metadata()?.uid() == 0;
        if is_root {
            chown(&folder, Some(NOBODY), Some(NOBODY))?;
        }
        let database = Self { programs, folder, is_root, port };
        database.run(
            "initdb",
            ["--username=school", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"],
        )?;
        let options = format!(
            "-c listen_addresses='' -p {port} -k '{}' {settings}",
            database.folder.path().display()
        );
        database.run("pg_ctl", ["start", "--log=log", "-o", &options])?;
        Ok(database)
    }

    pub fn url(&self) -> String {
        format!(
            "host='{}' port={} user=school dbname=postgres",
            self.folder.path().display(),
            self.port
        )
    }

    /// The path of its socket.
    pub fn socket(&self) -> PathBuf {
        self.folder.path().join(format!(".s.PGSQL.{}", self.port))
    }

    /// Stops it as a crash would, and waits until it has recovered.
    pub fn crash_and_restart(&self) -> Result<()> {
        self.run("pg_ctl", ["restart", "--mode=immediate", "--log=log"])
    }

    fn run(&self, program: &str, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<()> {
        let mut command = Command::new(self.programs.join(program));
        command
            .args(arguments)
            .current_dir(&self.folder)
            .env("PGDATA", self.folder.path().join("data"))
            .env_remove("PGPORT");
        if self.is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        let output = command.output().with_context(|| format!("cannot run {program}"))?;
        ensure!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    }
}

impl Drop for Throwaway {
    fn drop(&mut self) {
        if let Err(error) = self.run("pg_ctl", ["stop", "--mode=immediate"]) {
            eprintln!("{error:#}");
        }
    }
}
