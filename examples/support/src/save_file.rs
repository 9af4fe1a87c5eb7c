use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::output::{Output, cannot_write, write_atomically};

#[derive(Serialize, Deserialize)]
enum Tagged<T> {
    V1(T),
}

/// A JSON save file, tagged with its format as the library's saves are. The only way to get one is
/// to read it, so a file that could not be read is never overwritten.
#[derive(Debug)]
pub struct SaveFile<T> {
    path: PathBuf,
    contents: PhantomData<T>,
}

impl<T: Serialize + DeserializeOwned> SaveFile<T> {
    /// Opens a save file, with what it holds: `None` if it does not exist yet.
    ///
    /// # Errors
    /// If the file exists and is not a saved `T`, or could not be written later.
    pub fn open(path: impl AsRef<Path>) -> Result<(Self, Option<T>)> {
        let path = path.as_ref();
        let saved = read(path).with_context(|| {
            format!(
                "cannot load {}; it is left as it is, so mend it or name another file",
                path.display()
            )
        })?;
        // Better to learn of a missing folder now than after an hour's play.
        Output::open(path)
            .and_then(|output| output.scratch())
            .with_context(|| cannot_write(path))?;
        Ok((Self { path: path.to_owned(), contents: PhantomData }, saved))
    }

    /// Replaces the file's contents, wholly or not at all.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn store(&self, value: &T) -> Result<()> {
        write_atomically(&self.path, serde_json::to_vec(&Tagged::V1(value))?)
    }
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    match File::open(path) {
        Ok(file) => {
            let tagged: HashMap<String, Value> = serde_json::from_reader(BufReader::new(file))?;
            let format = tagged.keys().find_map(|tag| tag.strip_prefix('V')?.parse().ok());
            if let Some(format @ 2_u64..) = format {
                bail!(
                    "this was saved by a newer playfit, in format {format}; this version reads up to format 1"
                );
            }
            let Tagged::V1(value) = serde_json::from_value(Value::from_iter(tagged))?;
            Ok(Some(value))
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error.into()),
    }
}
