//! Reads, checks and writes the files in `v1/`, `v2/` and `v3/`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats");
const FOLDERS: [&str; 3] = ["v1", "v2", "v3"];

/// How the names begin of the older fixtures whose type has changed in the newest format.
const CHANGED: &[&str] = &[
    "arena",
    "bank",
    "bridge_",
    "calibration_",
    "coach_",
    "evidence_",
    "homework",
    "imitation_game",
    "knob",
    "layered",
    "learner_",
    "margin_knob",
    "math_game",
    "model_hills.",
    "model_linear.",
    "model_single_network.",
    "model_with_appeals",
    "pack",
    "pocket_",
    "progress",
    "service",
    "study",
    "survey.",
];

/// The library's tags take one byte in postcard, and this is the last that fits.
const FUTURE_FORMAT: u8 = 128;

pub trait Saved: Serialize + DeserializeOwned {}

impl<T: Serialize + DeserializeOwned> Saved for T {}

/// Each method takes `make`, which runs only to write a missing fixture, and `check`, which reads
/// plain values from the loaded one. So a better algorithm does not disturb these tests.
pub struct Fixtures {
    writes_missing: bool,
    opened: BTreeSet<PathBuf>,
}

impl Fixtures {
    pub fn checking() -> Self {
        Self { writes_missing: false, opened: BTreeSet::new() }
    }

    pub fn writing_missing() -> Self {
        Self { writes_missing: true, ..Self::checking() }
    }

    /// A type that is saved under a format tag.
    pub fn tagged<T: Saved>(
        &mut self,
        name: &str,
        make: impl Fn() -> Result<T>,
        check: impl Fn(T),
    ) {
        let (json, mut bytes) = self.plain(name, make, check);
        let refusal = serde_json::from_str::<T>(&from_the_future(&json)).err().unwrap();
        assert_says_newer(&refusal.to_string());
        assert_eq!(bytes[0], json.as_bytes()[3] - b'1', "the first byte is the format, less one");
        bytes[0] = FUTURE_FORMAT - 1;
        // postcard drops every message, and keeps only that the type refused.
        assert_eq!(postcard::from_bytes::<T>(&bytes).err(), Some(postcard::Error::SerdeDeCustom));
    }

    /// A value with no tag of its own. Returns its newest JSON and postcard.
    pub fn plain<T: Saved>(
        &mut self,
        name: &str,
        make: impl Fn() -> Result<T>,
        check: impl Fn(T),
    ) -> (String, Vec<u8>) {
        let mut texts = self.json(name, || Ok(serde_json::to_string(&make()?)?));
        let mut bytes =
            self.read(&format!("{name}.postcard"), || Ok(postcard::to_allocvec(&make()?)?));
        for (age, (json, bytes)) in texts.iter().zip(&bytes).rev().enumerate() {
            let (from_bytes, rest) = postcard::take_from_bytes::<T>(bytes).unwrap();
            assert!(rest.is_empty());
            for loaded in [serde_json::from_str(json).unwrap(), from_bytes] {
                let saved = (
                    serde_json::to_string(&loaded).unwrap(),
                    postcard::to_allocvec(&loaded).unwrap(),
                );
                assert_eq!((saved.0 == *json, saved.1 == *bytes), (age == 0, age == 0));
                check(loaded);
                check(serde_json::from_str(&saved.0).unwrap());
            }
        }
        (texts.pop().unwrap(), bytes.pop().unwrap())
    }

    /// The JSON in each format, oldest first.
    pub fn json(&mut self, name: &str, make: impl FnOnce() -> Result<String>) -> Vec<String> {
        let saves = self.read(&format!("{name}.json"), || Ok(make()?.into()));
        saves.into_iter().map(|bytes| String::from_utf8(bytes).unwrap()).collect()
    }

    pub fn released_json(&mut self, name: &str) -> String {
        self.json(name, || unreachable!("only the release can write this")).remove(0)
    }

    /// The bytes in each format, oldest first.
    pub fn read(&mut self, file: &str, make: impl FnOnce() -> Result<Vec<u8>>) -> Vec<Vec<u8>> {
        println!("{file}");
        let [released @ .., newest] = FOLDERS.map(|it| Path::new(FOLDER).join(it).join(file));
        let mut paths: Vec<PathBuf> = released.into_iter().filter(|path| path.exists()).collect();
        if paths.is_empty() || CHANGED.iter().any(|prefix| file.starts_with(prefix)) {
            paths.push(newest.clone());
        }
        if self.writes_missing && paths.contains(&newest) && !newest.exists() {
            let bytes = make().unwrap();
            fs::create_dir_all(newest.parent().unwrap()).unwrap();
            File::create_new(&newest).unwrap().write_all(&bytes).unwrap();
        }
        let read = |path| fs::read(path).expect("run `cargo test --test formats -- --ignored`");
        self.opened.extend(paths.iter().cloned());
        paths.into_iter().map(read).collect()
    }

    pub fn assert_none_was_left_out(&self) {
        for folder in FOLDERS {
            for entry in fs::read_dir(Path::new(FOLDER).join(folder)).into_iter().flatten() {
                let path = entry.unwrap().path();
                assert!(self.opened.contains(&path), "no test opens {}", path.display());
            }
        }
    }
}

/// The same save, with a later tag outermost.
pub fn from_the_future(json: &str) -> String {
    let (tag, rest) = json.split_once(':').unwrap();
    assert!(tag.starts_with(r#"{"V"#), "{tag} is no format tag");
    format!(r#"{{"V{FUTURE_FORMAT}":{rest}"#)
}

#[track_caller]
pub fn assert_says_newer(refusal: &str) {
    assert!(refusal.contains("newer"), "{refusal}");
}
