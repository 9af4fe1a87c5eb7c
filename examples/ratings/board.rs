//! Prints a leaderboard.

use std::collections::HashMap;

use anyhow::Result;
use playfit::{Estimate, Standing};
use support::{format_date, printable, say};

pub struct Line<'a> {
    pub standing: &'a Standing<'a, &'a str>,
    /// From 1, within their group.
    pub rank: usize,
}

impl Line<'_> {
    /// It is empty if the system has no deviations.
    pub fn interval(&self) -> String {
        self.standing.deviation().map_or(String::new(), |deviation| {
            let (low, high) =
                Estimate::saturating(self.standing.rating(), deviation).interval().into_inner();
            format!("{low:4.0} to {high:4.0}")
        })
    }

    pub fn notes(&self) -> String {
        let standing = self.standing;
        let state = match (standing.is_inactive(), standing.is_provisional()) {
            (true, _) => Some("inactive".into()),
            (false, true) => Some("provisional".into()),
            (false, false) => None,
        };
        let group =
            (standing.group() > 0).then(|| format!("unlinked group {}", standing.group() + 1));
        state.into_iter().chain(group).collect::<Vec<String>>().join(", ")
    }
}

pub fn lines<'a>(board: &'a [Standing<'a, &'a str>], top: usize) -> Vec<Line<'a>> {
    let mut ranks: HashMap<u32, usize> = HashMap::new();
    let line = |standing: &'a Standing<'a, &'a str>| {
        let rank = ranks.entry(standing.group()).or_default();
        *rank += 1;
        Line { standing, rank: *rank }
    };
    board.iter().take(top).map(line).collect()
}

pub fn explanation(board: &[Standing<'_, &str>]) -> String {
    let has_intervals = board.iter().any(|line| line.deviation().is_some());
    let order =
        if has_intervals { "Players are ranked by the low end of their interval. " } else { "" };
    let apart = match board.iter().filter(|line| line.group() > 0).count() {
        0 => String::new(),
        count => format!(
            " No chain of matches links {count} players to the main group, so they are ranked apart."
        ),
    };
    format!("{order}Those with under 10 games, or none in a year, come last.{apart}")
}

pub fn print(board: &[Standing<'_, &str>], top: usize, is_dated: bool) -> Result<()> {
    let has_intervals = board.iter().any(|line| line.deviation().is_some());
    let (interval_heading, gap) = if has_intervals { ("95% interval  ", "  ") } else { ("", "") };
    let date_heading = if is_dated { "last match  " } else { "" };
    say!("rank  rating  {interval_heading}games  {date_heading}player")?;
    for line @ Line { standing, rank } in &lines(board, top) {
        let (rating, games, interval) = (standing.rating(), standing.games(), line.interval());
        let date =
            if is_dated { format_date(standing.last_played()) + "  " } else { String::new() };
        let notes = Some(line.notes()).filter(|it| !it.is_empty()).map(|it| format!(" ({it})"));
        let (player, notes) = (printable(standing.player()), notes.unwrap_or_default());
        say!("{rank:4}  {rating:6.0}  {interval}{gap}{games:5}  {date}{player}{notes}")?;
    }
    if board.len() > top {
        say!("and {} more; --top lists them", board.len() - top)?;
    }
    Ok(say!("{}", explanation(board))?)
}
