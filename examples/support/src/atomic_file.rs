use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

/// Replaces the file at `path` with `contents`, wholly or not at all.
///
/// # Errors
/// If the file cannot be written.
pub fn write_atomically(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
    let path = path.as_ref();
    let write = || {
        let mut file = AtomicFile::create(path)?;
        file.write_all(contents.as_ref())?;
        file.commit()
    };
    write().with_context(|| cannot_write(path))
}

pub(crate) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// A draft that takes its destination's place when committed, and vanishes if dropped.
#[derive(Debug)]
pub(crate) struct AtomicFile {
    file: File,
    /// The draft and its destination. A device or a pipe has none: it is written directly.
    rename: Option<(TempPath, PathBuf)>,
}

impl AtomicFile {
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        let destination = match &existing {
            Some(found) if !found.is_file() => {
                return Ok(Self { file: File::create(path)?, rename: None });
            }
            // Through a link, it is the linked file that is replaced.
            Some(_) => fs::canonicalize(path)?,
            None => std::path::absolute(path)?,
        };
        let folder = destination.parent().ok_or(io::ErrorKind::IsADirectory)?;
        let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let (file, draft) = draft.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { file, rename: Some((draft, destination)) })
    }

    pub(crate) fn commit(self) -> io::Result<()> {
        if let Some((draft, destination)) = self.rename {
            self.file.sync_all()?;
            drop(self.file);
            draft.persist(destination)?;
        }
        Ok(())
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Call this before any work, with every file that a run names.
///
/// # Errors
/// If an output would replace an input or another output.
pub fn ensure_apart(inputs: &[&Option<PathBuf>], outputs: &[&Option<PathBuf>]) -> Result<()> {
    let resolved =
        |path: &PathBuf| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    let mut taken: Vec<_> = inputs.iter().copied().flatten().filter_map(resolved).collect();
    // Several outputs may share a device or a pipe.
    for output in outputs.iter().copied().flatten().filter(|path| path.is_file() || !path.exists())
    {
        let place = resolved(output);
        let is_free = place.as_ref().is_none_or(|place| !taken.contains(place));
        ensure!(
            is_free,
            "{} is named twice, and would be overwritten; choose another name",
            output.display()
        );
        taken.extend(place);
    }
    Ok(())
}
