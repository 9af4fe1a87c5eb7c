//! One reply for each line, whatever the line holds.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use anyhow::{Context, Result, ensure};

use crate::reply::Reply;
use crate::service::Bridge;

/// An error may quote the request, which may be huge.
const MAX_MESSAGE_CHARS: usize = 500;

pub fn serve(
    bridge: &mut Bridge,
    input: impl Read,
    output: impl Write,
    max_line: u32,
) -> io::Result<()> {
    let (mut input, mut output) = (BufReader::new(input), BufWriter::new(output));
    let (mut line, limit) = (Vec::new(), u64::from(max_line) + 1);
    while input.by_ref().take(limit).read_until(b'\n', &mut line)? > 0 {
        let fits = line.ends_with(b"\n") || (line.len() as u64) < limit;
        if !fits {
            input.skip_until(b'\n')?;
        }
        let reply = text(&line, fits, max_line).and_then(|request| bridge.handle(request));
        let reply = reply.unwrap_or_else(|error| Reply::Error {
            error: format!("{error:#}").chars().take(MAX_MESSAGE_CHARS).collect(),
        });
        serde_json::to_writer(&mut output, &reply)?;
        output.write_all(b"\n")?;
        // Replies wait only for requests that have arrived already.
        if !input.buffer().contains(&b'\n') {
            output.flush()?;
        }
        line.clear();
    }
    Ok(())
}

fn text(line: &[u8], fits: bool, max_line: u32) -> Result<&str> {
    ensure!(fits, "the line is longer than {max_line} bytes; split it, or raise --max-line");
    let text = str::from_utf8(line).context("the line must be UTF-8")?;
    // Some Windows programs begin their output with a byte-order mark.
    Ok(text.trim_start_matches('\u{feff}'))
}
