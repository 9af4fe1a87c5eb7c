//! Someone at the terminal.

use std::io::{self, BufRead, IsTerminal, Write};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use crossterm::cursor::MoveToColumn;
use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType};
use playfit::{Answer, Timestamp};
use support::say;

use super::{Player, Question};

const FLASH_TIME: Duration = Duration::from_millis(1000);
/// The blank between flashes, which sets two equal ones apart.
const BLANK_TIME: Duration = Duration::from_millis(200);

pub struct Person;

impl Person {
    /// A line of reply, in capitals with single spaces. `None` for `q` or the end of input.
    pub fn ask(&self, prompt: &str) -> Result<Option<String>> {
        write!(io::stdout(), "{prompt} ")?;
        io::stdout().flush()?;
        let Some(line) = io::stdin().lock().split(b'\n').next().transpose()? else {
            say!()?;
            return Ok(None);
        };
        let line = String::from_utf8_lossy(&line).to_uppercase();
        let reply = line.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok((reply != "Q").then_some(reply))
    }
}

impl Player for Person {
    fn now(&self) -> Timestamp {
        SystemTime::now().into()
    }

    fn answer(&mut self, question: &Question, _difficulty: f64) -> Result<Option<Answer>> {
        question.flashes.iter().try_for_each(|text| flash(text))?;
        let asked = Instant::now();
        let reply = loop {
            let Some(typed) = self.ask(&question.prompt)? else { return Ok(None) };
            match (question.read)(&typed) {
                Ok(reply) => break reply,
                Err(_) if typed.is_empty() => break typed,
                Err(hint) => say!("  {hint}")?,
            }
        };
        let took = asked.elapsed();

        let is_right = reply == question.solution;
        match is_right {
            true => say!("  Right.")?,
            false => say!("  It was {}.", question.solution)?,
        }
        let answer = if reply.is_empty() { Answer::skipped() } else { Answer::from(is_right) };
        // Replies from a pipe take no time, and would look like rushing.
        Ok(Some(if io::stdin().is_terminal() { answer.after(took) } else { answer }))
    }
}

fn flash(text: &str) -> io::Result<()> {
    if !io::stdout().is_terminal() {
        return say!("{text}");
    }
    execute!(io::stdout(), Print(text))?;
    sleep(FLASH_TIME);
    execute!(io::stdout(), MoveToColumn(0), Clear(ClearType::CurrentLine))?;
    sleep(BLANK_TIME);
    Ok(())
}
