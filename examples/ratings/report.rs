//! A page with the leaderboard and the leading players' curves.

use std::path::Path;

use anyhow::Result;
use playfit::glicko::History;
use playfit::{Standing, Timestamp};
use support::{Chart, Report, format_date};

use crate::board::{self, Line};

/// More curves than this cannot be told apart in one plot.
const CURVES_TOGETHER: usize = 4;
const DAYS_PER_YEAR: f64 = 365.2425;

pub fn write(file: &Path, history: &History<'_, &str>, top: usize, is_dated: bool) -> Result<()> {
    let board = history.standings().leaderboard();
    let (lines, glicko) = (board::lines(&board, top), history.glicko());
    let verdict = format!(
        "{} leads {} players. Each rating is worked out from all matches, earlier and later. The advantage \
         is worth {:.0} points.",
        board[0].player(),
        board.iter().filter(|it| it.group() == 0).count(),
        glicko.advantage()
    );
    let mut page = Report::new("Ratings", verdict);
    let shown: Vec<&str> = lines.iter().map(|line| *line.standing.player()).collect();
    if is_dated {
        let leaders = lines.iter().filter(|line| line.standing.group() == 0).take(CURVES_TOGETHER);
        let leaders: Vec<&str> = leaders.map(|line| *line.standing.player()).collect();
        page.chart(&curves("The leaders, with 95% intervals", history, &leaders))?;
    }
    page.heading("Leaderboard").paragraph(board::explanation(&board));
    page.table(
        &["Player", "Rank", "Rating", "95% interval", "Games", "Note"],
        lines.iter().map(cells),
    );
    if is_dated {
        page.heading("Each player");
        page.paragraph(format!(
            "A skill typically moves by {:.1} points in a day.",
            glicko.daily_drift()
        ));
        for player in shown.iter().filter(|player| history.curve(player).len() > 1) {
            page.chart(&curves(player, history, &[player]))?;
        }
    }
    page.write(file)
}

fn cells(line: &Line<'_>) -> [String; 6] {
    let standing: &Standing<'_, &str> = line.standing;
    let (rating, games) = (format!("{:.0}", standing.rating()), standing.games().to_string());
    [
        standing.player().to_string(),
        line.rank.to_string(),
        rating,
        line.interval(),
        games,
        line.notes(),
    ]
}

/// The time axis is in years, or in days if all curves fit in three years.
fn curves(title: &str, history: &History<'_, &str>, players: &[&str]) -> Chart {
    let times = || players.iter().flat_map(|player| history.curve(player)).map(|point| point.0);
    let (first, last) = (times().min().unwrap_or_default(), times().max().unwrap_or_default());
    let days = |time: Timestamp| time.as_millis() as f64 / 86_400_000.0;
    let (label, origin, unit) = if days(last) - days(first) > 3.0 * DAYS_PER_YEAR {
        ("year".into(), -1970.0 * DAYS_PER_YEAR, DAYS_PER_YEAR)
    } else {
        (format!("days since {}", format_date(first)), days(first), 1.0)
    };
    players.iter().fold(Chart::new(title, &label, "rating"), |chart, player| {
        let points = history
            .curve(player)
            .iter()
            .map(|&(time, skill)| ((days(time) - origin) / unit, skill));
        let chart =
            chart.band(player, points.clone().map(|(x, skill)| (x, skill.interval().into_inner())));
        chart.line(player, points.map(|(x, skill)| (x, skill.rating())))
    })
}
