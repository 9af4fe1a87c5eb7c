//! A tablet's file. Beside it lie a lock and, only while it is being saved, a draft.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::Tablet;

/// The file's format, tagged as playfit's own saves are.
#[derive(Serialize, Deserialize)]
enum Saved<T> {
    V1(T),
}

/// Enough of a file to hold its device's random id.
const HEAD_BYTES: u64 = 50;

impl Tablet {
    /// Hold this from opening the file until the last save, or another process may save over answers.
    /// It removes the draft of a save that was interrupted, since that may hold a pupil who is then forgotten.
    pub fn lock(path: &Path) -> Result<File> {
        let lock = File::create(beside(path, ".lock"))
            .with_context(|| format!("cannot write beside {}", path.display()))?;
        lock.try_lock().with_context(|| format!("another process is using {}", path.display()))?;
        remove_drafts(path)
            .with_context(|| format!("cannot remove a draft of {}", path.display()))?;
        Ok(lock)
    }

    /// Replaces the file wholly or not at all.
    pub fn save(&self, path: &Path) -> Result<()> {
        let (json, draft_path) = (serde_json::to_vec(&Saved::V1(self))?, beside(path, ".draft"));
        let replace = || -> io::Result<()> {
            let mut options = File::options();
            let mut draft =
                options.write(true).create(true).truncate(true).mode(0o600).open(&draft_path)?;
            draft.write_all(&json)?;
            draft.sync_all()?;
            fs::rename(&draft_path, path)?;
            File::open(folder_of(path)?)?.sync_all()
        };
        replace().with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn open(path: &Path) -> Result<Self> {
        let read = || anyhow::Ok(serde_json::from_slice(&fs::read(path)?)?);
        let Saved::V1(tablet) =
            read().with_context(|| format!("cannot read {}", path.display()))?;
        Ok(tablet)
    }
}

/// Release 0.2 gave its drafts random names. They are known by the device's id at their start.
fn remove_drafts(path: &Path) -> io::Result<()> {
    let (draft, ours) = (std::path::absolute(beside(path, ".draft"))?, head(path));
    for entry in fs::read_dir(folder_of(path)?)? {
        let entry = entry?;
        let is_temporary = entry.file_name().as_encoded_bytes().starts_with(b".tmp")
            && Some(&*entry.file_name()) != path.file_name()
            && entry.file_type()?.is_file();
        if entry.path() == draft || (is_temporary && ours.is_some() && head(&entry.path()) == ours)
        {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

fn head(path: &Path) -> Option<Vec<u8>> {
    let mut head = Vec::new();
    File::open(path).ok()?.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    (head.len() as u64 == HEAD_BYTES).then_some(head)
}

fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

fn folder_of(path: &Path) -> io::Result<PathBuf> {
    Ok(std::path::absolute(path)?.with_file_name(""))
}
