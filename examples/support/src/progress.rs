use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A progress bar on standard error, drawn only on a terminal and cleared when dropped.
#[derive(Clone, Debug)]
pub struct Progress(ProgressBar);

impl Progress {
    /// A bar that is full after `total` steps.
    pub fn new(label: &str, total: u64) -> Self {
        let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}%, {eta} left")
            .expect("the template is valid")
            .progress_chars("=> ");
        let bar = ProgressBar::new(total).with_style(style).with_message(crate::printable(label));
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    /// Adds `steps` to those done.
    pub fn advance(&self, steps: u64) {
        self.0.inc(steps);
    }

    /// Sets the number of steps done.
    pub fn set(&self, done: u64) {
        self.0.set_position(done);
    }

    /// Clears the bar now.
    pub fn finish(&self) {
        self.0.finish_and_clear();
    }
}
