use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

/// Replaces the file at `path` with `contents`, wholly or not at all.
///
/// # Errors
/// If the file cannot be written.
pub fn write_atomically(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
    let path = path.as_ref();
    Output::open(path)
        .and_then(|to| to.write(contents.as_ref()))
        .with_context(|| cannot_write(path))
}

pub(crate) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Where finished contents go.
#[derive(Debug)]
pub(crate) enum Output {
    /// A file to replace.
    File(PathBuf),
    /// A device, a pipe or a file that the shell has opened, which is only added to.
    Stream(File),
}

impl Output {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let Ok(found) = fs::metadata(path) else {
            return std::path::absolute(path).map(Self::File);
        };
        if found.is_file() {
            let file = Handle::from_path(path).ok();
            let mut standard = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
            // A copy of the stream shares its position, so what is printed later comes after.
            if let Some(stream) = standard.find(|stream| Some(stream) == file.as_ref()) {
                return stream.as_file().try_clone().map(Self::Stream);
            }
            if !path.starts_with("/dev/fd") && !path.starts_with("/proc") {
                // Through a link, it is the linked file that is replaced.
                return fs::canonicalize(path).map(Self::File);
            }
        }
        File::options().append(true).open(path).map(Self::Stream)
    }

    /// A file with no name, which vanishes however the program ends. That it can be made shows that
    /// the output can.
    pub(crate) fn scratch(&self) -> io::Result<File> {
        match self {
            Self::File(path) => tempfile::tempfile_in(folder_of(path)?),
            Self::Stream(_) => tempfile::tempfile(),
        }
    }

    pub(crate) fn write(self, mut contents: impl Read) -> io::Result<()> {
        match self {
            Self::File(path) => replace(&path, contents),
            Self::Stream(mut stream) => {
                io::stdout().flush()?;
                io::copy(&mut contents, &mut stream).map(drop)
            }
        }
    }
}

fn folder_of(path: &Path) -> io::Result<&Path> {
    path.parent().ok_or(io::ErrorKind::IsADirectory.into())
}

/// The file's own name may leave no room for more.
fn draft_prefix(path: &Path) -> String {
    let mut hasher = DefaultHasher::new();
    path.file_name().hash(&mut hasher);
    format!(".playfit-draft-{:x}-", hasher.finish())
}

/// Writes a draft and renames it. A draft that an interrupted run left for this file is removed.
fn replace(path: &Path, mut contents: impl Read) -> io::Result<()> {
    let (folder, prefix) = (folder_of(path)?, draft_prefix(path));
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes()) {
            // Someone else's draft may not be ours to remove, and does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
    let mut draft =
        tempfile::Builder::new().prefix(&prefix).make_in(folder, |path| File::create_new(path))?;
    if let Ok(existing) = fs::metadata(path) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    io::copy(&mut contents, draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    Ok(draft.into_temp_path().persist(path)?)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_draft_of_an_interrupted_run_goes_at_the_next() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let (path, other) = (folder.path().join("out.csv"), folder.path().join("other.csv"));
        let [ours, others] = [&path, &other].map(|it| folder.path().join(draft_prefix(it) + "x"));
        fs::write(&ours, "half")?;
        fs::write(&others, "half")?;
        replace(&path, b"whole".as_slice())?;
        assert!(!ours.exists() && others.exists() && fs::read(path)? == b"whole");
        Ok(())
    }
}
