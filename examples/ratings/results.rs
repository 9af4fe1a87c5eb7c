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
const UNPLAYED: [(&str, ()); 14] = [
    ("*", ()), ("NC", ()), ("no contest", ()), ("no result", ()), ("postponed", ()), ("P-P", ()),
    ("cancelled", ()), ("canceled", ()), ("abandoned", ()), ("TBD", ()), ("TBA", ()),
    ("-:-", ()), ("- : -", ()), ("–:–", ()),
];
const BYES: [(&str, ()); 4] = [("bye", ()), ("(bye)", ()), ("spielfrei", ()), ("Freilos", ())];
/// The results of football pools.
const POOLS: [(&str, Score); 3] = [("1", Score::WIN), ("X", Score::DRAW), ("2", Score::LOSS)];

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
    /// The winner is named first, unless a `draw`, a level `score` or level `points` say otherwise.
    WinnerFirst {
        draw: Column,
        score: Column,
        points: [Column; 2],
    },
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
                let any_of = |names: &[&str]| {
                    let found = names.iter().find(|name| table.has(&[name]));
                    table.optional_column(found.unwrap_or(&names[0]))
                };
                let results = Self::WinnerFirst {
                    draw: any_of(&["draw", "is_draw", "drawn", "tie", "tied"])?,
                    score: any_of(&["score", "result"])?,
                    points: [
                        any_of(&["winner_points", "winner_score", "winner_goals"])?,
                        any_of(&["loser_points", "loser_score", "loser_goals"])?,
                    ],
                };
                return Ok((results, table.columns(["winner", "loser"])?));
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
            Self::WinnerFirst { .. } if sides.iter().all(|&it| is_unplayed(row, it)) => {
                return Ok(None);
            }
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
            Self::WinnerFirst { draw, score, points } => {
                let is_level = |results: Self| matches!(results.read(row, sides), Ok(Some(DRAW)));
                let is_drawn = row.optional(draw, Row::flag)? == Some(true)
                    || is_level(Self::Score(score))
                    || is_level(Self::Points(points));
                if is_drawn { DRAW } else { WIN }
            }
        };
        Ok(Some(outcome))
    }

    /// Refuses a row whose `winner` contradicts the `outcome` that these columns give.
    pub fn confirm(
        self,
        row: &Row<'_>,
        sides: [Column; 2],
        winner: Column,
        outcome: Outcome,
    ) -> Result<()> {
        let side = |score: Score| score.get().total_cmp(&0.5);
        if winner.is_present()
            && let Ok(Some(Outcome::Known(named))) = Self::Winner(winner).read(row, sides)
            && matches!(outcome, Outcome::Known(score) if side(score) != side(named))
        {
            let name = if matches!(self, Self::Points(_)) { "a_points" } else { "score" };
            let message = format_args!(
                "this contradicts `{name}`, which is read as a's; add --column {name}= to go by the \
                 winner, or --column winner= to go by `{name}`"
            );
            return Err(row.error(winner, message));
        }
        Ok(())
    }

    /// The row's result, if it can be one of the pools' `1`, `X` and `2`.
    pub fn as_in_pools(self, row: &Row<'_>) -> Option<Score> {
        let (Self::Score(column) | Self::Winner(column)) = self else { return None };
        row.word(column, &POOLS)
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

pub fn is_bye(row: &Row<'_>, side: Column) -> bool {
    row.word(side, &BYES).is_some()
}

/// A team's own result, in a word such as `Won` or `L`.
pub fn own_result(row: &Row<'_>, column: Column) -> Option<Score> {
    let (win, loss, draw) = (Score::WIN, Score::LOSS, Score::DRAW);
    let words = [("W", win), ("L", loss), ("lose", loss), ("drew", draw)];
    let is_drawn = row.word(column, &WORDS) == Some(DRAW);
    row.score(column).ok().or(row.word(column, &words)).or(is_drawn.then_some(draw))
}

/// The outcome of `1-0`, `2:3`, or `2:1 (0:0)` with the score at half time.
fn points_in(text: &str) -> Option<Outcome> {
    let pair = |text: &str| {
        let (first, second) = text.split_once(['-', '–', ':'])?;
        first.trim().parse::<u16>().ok().zip(second.trim().parse::<u16>().ok())
    };
    let (full, half) = text.split_once('(').unwrap_or((text, "0:0)"));
    let (full, half) = (pair(full)?, pair(half.strip_suffix(')')?)?);
    let outcome = Outcome::Known(score_of(full.0.into(), full.1.into()));
    (half.0 <= full.0 && half.1 <= full.1).then_some(outcome)
}

/// The first side's score, if more points win.
pub fn score_of(first: f64, second: f64) -> Score {
    if first == second { Score::DRAW } else { (first > second).into() }
}
