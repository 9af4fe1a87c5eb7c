use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use tempfile::SpooledTempFile;

use crate::notes::{Note, Notes};

/// So much of a stream is kept in memory, before it all moves to a temporary file.
const STREAM_BYTES_IN_MEMORY: usize = 1 << 20;

/// The bytes of one table, which can be read more than once, and the notes made while reading them.
///
/// Clones share both.
#[derive(Clone)]
pub struct Input {
    name: Arc<str>,
    store: Arc<Mutex<Store>>,
    notes: Arc<Mutex<Notes>>,
}

trait Storage: Read + Write + Seek + Send {}
impl<T: Read + Write + Seek + Send> Storage for T {}

struct Store {
    kept: Box<dyn Storage>,
    /// Fixed when a file is opened, so that every pass sees the same rows of a log that is growing.
    length: u64,
    /// The part of a stream that has not been copied to `kept` yet.
    rest: Option<Box<dyn Read + Send>>,
    on_progress: Option<Box<dyn FnMut(u64) + Send>>,
}

impl Input {
    /// A file, or a pipe that has a path.
    ///
    /// # Errors
    /// If it cannot be opened.
    pub fn file(path: impl AsRef<Path>) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        Ok(match file.metadata() {
            Ok(metadata) if metadata.is_file() => Self::new(&name, file, metadata.len()),
            _ => Self::stream(&name, file),
        })
    }

    /// Bytes in memory. Messages call them `name`.
    pub fn bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes: Vec<u8> = bytes.into();
        let length = bytes.len() as u64;
        Self::new(name, Cursor::new(bytes), length)
    }

    /// A stream. What has been read of it is kept in a temporary file.
    pub fn stream(name: &str, stream: impl Read + Send + 'static) -> Self {
        let input = Self::new(name, SpooledTempFile::new(STREAM_BYTES_IN_MEMORY), 0);
        locked(&input.store).rest = Some(Box::new(stream));
        input
    }

    fn new(name: &str, kept: impl Storage + 'static, length: u64) -> Self {
        let store = Store { kept: Box::new(kept), length, rest: None, on_progress: None };
        Self { name: name.into(), store: Arc::new(store.into()), notes: Arc::default() }
    }

    /// Calls `on_progress` with the number of bytes that the current pass has read.
    #[must_use]
    pub fn with_progress(self, on_progress: impl FnMut(u64) + Send + 'static) -> Self {
        locked(&self.store).on_progress = Some(Box::new(on_progress));
        self
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What there is to say about all that has been read so far. A second pass repeats nothing.
    pub fn notes(&self) -> Vec<Note> {
        self.notebook().all(&self.name)
    }

    pub(crate) fn notebook(&self) -> MutexGuard<'_, Notes> {
        locked(&self.notes)
    }

    pub(crate) fn reader(&self) -> impl Read + Send + use<> {
        Reader { store: Arc::clone(&self.store), offset: 0 }
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("name", &self.name).finish_non_exhaustive()
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One pass over the bytes.
struct Reader {
    store: Arc<Mutex<Store>>,
    offset: u64,
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Store { kept, length, rest, on_progress } = &mut *locked(&self.store);
        kept.seek(SeekFrom::Start(self.offset))?;
        let count = match rest {
            Some(stream) if self.offset == *length && !buffer.is_empty() => {
                let count = stream.read(buffer)?;
                kept.write_all(&buffer[..count])?;
                *length += count as u64;
                rest.take_if(|_| count == 0);
                count
            }
            _ => kept.take(*length - self.offset).read(buffer)?,
        };
        self.offset += count as u64;
        on_progress.iter_mut().for_each(|report| report(self.offset));
        Ok(count)
    }
}
