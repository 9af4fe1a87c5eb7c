//! Runs the examples as programs.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// Where an example runs, and finds its files.
pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    pub is_success: bool,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, contents: &str) -> Self {
        Self::new().and(name, contents)
    }

    pub fn and(self, name: &str, contents: &str) -> Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `line` is an example's name and its arguments, with spaces between. Cargo makes sure that
    /// the program is up to date.
    pub fn command(&self, line: &str) -> Command {
        let (name, arguments) = line.split_once(' ').unwrap_or((line, ""));
        let mut command = Command::new(env!("CARGO"));
        command.args(["run", "--quiet", "--manifest-path", env!("CARGO_MANIFEST_PATH")]);
        command.args((!cfg!(debug_assertions)).then_some("--release"));
        command.args(["--example", name, "--"]).args(arguments.split_whitespace());
        command.current_dir(&self.0);
        command
    }

    pub fn typing(&self, line: &str, typed: &str) -> Run {
        fs::write(self.path("typed"), typed).unwrap();
        let input = Stdio::from(fs::File::open(self.path("typed")).unwrap());
        let output = self.command(line).stdin(input).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Run { is_success: output.status.success(), out, err }
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> Run {
        let run = self.typing(line, "");
        assert!(run.is_success, "{run:?}");
        run
    }

    /// The error message.
    #[track_caller]
    pub fn refusal(&self, line: &str) -> String {
        let run = self.typing(line, "");
        assert!(!run.is_success, "{run:?}");
        run.err
    }
}

#[track_caller]
pub fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}
