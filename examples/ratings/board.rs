//! Prints a leaderboard.

use anyhow::Result;
use playfit::{Estimate, Standing};
use support::{format_date, printable, say};

pub fn print(board: &[Standing<'_, &str>], top: usize, is_dated: bool) -> Result<()> {
    let has_intervals = board.iter().any(|line| line.deviation().is_some());
    let interval_heading = if has_intervals { "95% interval  " } else { "" };
    let date_heading = if is_dated { "last match  " } else { "" };
    say!("rank  rating  {interval_heading}games  {date_heading}player")?;
    for (rank, line) in (1..).zip(board.iter().take(top)) {
        let (rating, games) = (line.rating(), line.games());
        let date = if is_dated { format_date(line.last_played()) + "  " } else { String::new() };
        let interval = line.deviation().map_or(String::new(), |deviation| {
            let (low, high) = Estimate::saturating(rating, deviation).interval().into_inner();
            format!("{low:4.0} to {high:4.0}  ")
        });
        let mark = match (line.is_inactive(), line.is_provisional()) {
            (true, _) => " (inactive)",
            (false, true) => " (provisional)",
            (false, false) => "",
        };
        say!(
            "{rank:4}  {rating:6.0}  {interval}{games:5}  {date}{}{mark}",
            printable(line.player())
        )?;
    }
    if board.len() > top {
        say!("and {} more; --top lists them", board.len() - top)?;
    }
    let order =
        if has_intervals { "Players are ranked by the low end of their interval. " } else { "" };
    Ok(say!("{order}Those with under 10 games, or none in a year, come last.")?)
}
