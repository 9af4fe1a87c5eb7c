//! The ways in which a table of matches says who won.

use anyhow::{Result, anyhow};
use playfit::Score;
use support::{Column, Row, Table};

const WIN: Outcome = Outcome::Known(Score::WIN);
const LOSS: Outcome = Outcome::Known(Score::LOSS);
const DRAW: Outcome = Outcome::Known(Score::DRAW);

/// Results in words, from a's side.
#[rustfmt::skip]
const WORDS: [(&str, Outcome); 28] = [
    ("win", WIN), ("W", WIN), ("white", WIN), ("home", WIN), ("H", WIN), ("model_a", WIN),
    ("first", WIN), ("left", WIN),
    ("loss", LOSS), ("lose", LOSS), ("L", LOSS), ("black", LOSS), ("away", LOSS), ("B", LOSS),
    ("model_b", LOSS), ("second", LOSS), ("right", LOSS),
    ("draw", DRAW), ("drawn", DRAW), ("D", DRAW), ("tie", DRAW), ("tied", DRAW), ("T", DRAW),
    ("tie (bothbad)", DRAW), ("both_bad", DRAW), ("1/2-1/2", DRAW), ("½-½", DRAW),
    ("A", Outcome::LetterA),
];
#[rustfmt::skip]
const UNPLAYED: [(&str, ()); 11] = [
    ("*", ()), ("NC", ()), ("no contest", ()), ("no result", ()), ("postponed", ()), ("P-P", ()),
    ("cancelled", ()), ("canceled", ()), ("abandoned", ()), ("TBD", ()), ("TBA", ()),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Known(Score),
    /// `A` is the side a beside `B`, and the away side beside `H`.
    LetterA,
}

/// Which columns hold the result.
#[derive(Clone, Copy)]
pub enum Results {
    Score(Column),
    Points([Column; 2]),
    /// A column with the name of a or of b, or a word.
    Winner(Column),
    WinnerFirst,
}

impl Results {
    /// With the columns of the two players.
    pub fn find(table: &Table) -> Result<(Self, [Column; 2])> {
        if !table.has(&["a", "b", "score"]) {
            if table.has(&["a", "b", "a_points", "b_points"]) {
                let points = table.columns(["a_points", "b_points"])?;
                return Ok((Self::Points(points), table.columns(["a", "b"])?));
            }
            if table.has(&["winner", "loser"]) {
                return Ok((Self::WinnerFirst, table.columns(["winner", "loser"])?));
            }
            if table.has(&["a", "b", "winner"]) {
                return Ok((Self::Winner(table.column("winner")?), table.columns(["a", "b"])?));
            }
        }
        let [a, b, score] = table.columns(["a", "b", "score"]).map_err(|missing| {
            anyhow!(
                "{missing}. In place of a, b and score, you may name a --winner and a --loser \
                 column; in place of score, `winner`, or `a_points` and `b_points`"
            )
        })?;
        Ok((Self::Score(score), [a, b]))
    }

    /// The first side's result, or `None` if the match has not been played.
    pub fn read(self, row: &Row<'_>, sides: [Column; 2]) -> Result<Option<Outcome>> {
        let names = |winner: Column, side: Column| {
            let [winner, side] = [winner, side].map(|it| row.text(it).map(|it| it.to_lowercase()));
            winner.is_ok_and(|winner| side.is_ok_and(|side| side == winner))
        };
        let named = |column: Column| match sides.map(|side| names(column, side)) {
            [true, _] => Some(WIN),
            [_, true] => Some(LOSS),
            _ => None,
        };
        let outcome = match self {
            Self::Winner(column) if named(column).is_some() => return Ok(named(column)),
            Self::Winner(column) if row.is_missing(column) => {
                let cell = row.text(column).unwrap_or_default();
                let message = format_args!(
                    "a match with no winner may be drawn or unplayed; add --map 'winner:{cell}=draw' \
                     or --map 'winner:{cell}=skip'"
                );
                return Err(row.error(column, message));
            }
            Self::Score(column) | Self::Winner(column) if is_unplayed(row, column) => {
                return Ok(None);
            }
            Self::Points(both) if both.iter().all(|&it| is_unplayed(row, it)) => return Ok(None),
            Self::WinnerFirst if sides.iter().all(|&it| is_unplayed(row, it)) => return Ok(None),
            Self::Winner(column) => row.word(column, &WORDS).ok_or_else(|| {
                let message = "this names neither side; write a name, `home`, `away` or `draw`, \
                               or say what yours mean, as in --map winner:1=home,2=away";
                row.error(column, message)
            })?,
            Self::Score(column) => match row.word(column, &WORDS) {
                Some(outcome) => outcome,
                None => row.score(column).map(Outcome::Known).or_else(|fault| {
                    points_in(&row.text(column)?).or_else(|| named(column)).ok_or(fault)
                })?,
            },
            Self::Points([a, b]) => Outcome::Known(score_of(row.number(a)?, row.number(b)?)),
            Self::WinnerFirst => WIN,
        };
        Ok(Some(outcome))
    }

    /// What `A` means in a table that has this row, if the row shows it.
    pub fn meaning_of_a(self, row: &Row<'_>) -> Option<Score> {
        let (Self::Score(column) | Self::Winner(column)) = self else { return None };
        row.word(column, &[("B", Score::WIN), ("H", Score::LOSS)])
    }
}

pub fn is_unplayed(row: &Row<'_>, column: Column) -> bool {
    row.is_missing(column) || row.word(column, &UNPLAYED).is_some()
}

/// The outcome of `1-0` or `2:3`.
fn points_in(text: &str) -> Option<Outcome> {
    let (first, second) = text.split_once(['-', '–', ':'])?;
    let [first, second] = [first, second].map(|points| points.trim().parse::<u16>().ok());
    Some(Outcome::Known(score_of(first?.into(), second?.into())))
}

/// The first side's score, if more points win.
pub fn score_of(first: f64, second: f64) -> Score {
    if first == second { Score::DRAW } else { (first > second).into() }
}
