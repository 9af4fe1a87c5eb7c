//! One reply for each line, whatever the line holds.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use playfit_service::Service;
use serde_json::json;

/// The memory that a loaded state's line took is given back, down to this many bytes.
const KEPT_CAPACITY: usize = 1 << 20;

pub fn serve(
    service: &mut Service,
    input: impl Read,
    output: impl Write,
    max_line: u64,
) -> io::Result<()> {
    let (mut input, mut output) = (BufReader::new(input), BufWriter::new(output));
    let (mut line, limit) = (Vec::new(), max_line.saturating_add(1));
    while input.by_ref().take(limit).read_until(b'\n', &mut line)? > 0 {
        let reply = if line.ends_with(b"\n") || (line.len() as u64) < limit {
            service.call(&line).unwrap_or_else(|error| error.to_reply())
        } else {
            input.skip_until(b'\n')?;
            let cause = format!("the line is longer than {max_line} bytes");
            json!({"error": format!("{cause}; split it, or raise --max-line")}).to_string()
        };
        writeln!(output, "{reply}")?;
        // Replies wait only for requests that have arrived already.
        if !input.buffer().contains(&b'\n') {
            output.flush()?;
        }
        line.clear();
        line.shrink_to(KEPT_CAPACITY);
    }
    Ok(())
}
