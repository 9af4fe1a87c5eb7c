use unicode_normalization::UnicodeNormalization;

/// What stands between a number's whole part and its fraction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum DecimalMark {
    #[default]
    Point,
    Comma,
}

/// How a column's numbers are written.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Notation {
    pub(crate) mark: DecimalMark,
    /// Whether the other mark is known to set off thousands.
    pub(crate) has_thousands: bool,
    /// Whether the decimal mark may set off thousands too.
    pub(crate) doubts_own_mark: bool,
}

/// What the numbers that can be read only one way show.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MarksSeen {
    point: bool,
    comma: bool,
    /// A number such as `1,100.5`.
    grouped: bool,
    /// A number such as `950`, which is of a size with `1,100` read as thousands.
    hundreds: bool,
    /// A number such as `2`, which is of a size with `1,100` read as a fraction.
    units: bool,
}

impl MarksSeen {
    pub(crate) fn note(&mut self, cell: &str) {
        if may_be_thousands(cell) {
            return;
        }
        let mark = if let Some(number) = plain(cell) {
            self.hundreds |= (100.0..1000.0).contains(&number.abs());
            self.units |= (1.0..100.0).contains(&number.abs());
            match cell.chars().find(|symbol| ".,".contains(*symbol)) {
                Some('.') => DecimalMark::Point,
                Some(_) => DecimalMark::Comma,
                None => return,
            }
        } else if let Some((_, Some(mark))) = grouped(cell) {
            self.grouped = true;
            mark
        } else {
            return;
        };
        self.point |= mark == DecimalMark::Point;
        self.comma |= mark == DecimalMark::Comma;
    }

    /// Settles what `1,500` and `1.500` mean in a column: by its own numbers, or else by those of its
    /// `table`, or else by the `custom` that goes with the table's separator.
    pub(crate) fn notation(self, table: Self, custom: DecimalMark) -> Notation {
        let shown = self.only().or(table.only());
        let is_large = self.hundreds && !self.units;
        match shown {
            // Beside only `900` and `950`, custom is too little to make a fraction of `1.030`.
            None if is_large => {
                Notation { mark: custom, has_thousands: true, doubts_own_mark: true }
            }
            None => Notation { mark: custom, ..Notation::default() },
            Some(mark) => {
                let has_thousands = self.hundreds || self.grouped || table.grouped;
                Notation { mark, has_thousands, doubts_own_mark: false }
            }
        }
    }

    fn only(self) -> Option<DecimalMark> {
        match (self.point, self.comma) {
            (true, false) => Some(DecimalMark::Point),
            (false, true) => Some(DecimalMark::Comma),
            _ => None,
        }
    }
}

const AMBIGUOUS: &str = "is ambiguous: its mark may set off thousands or decimals; write it \
                         without a thousands separator, or with a fourth decimal";
const NOT_A_NUMBER: &str = "is not a number; write digits with no unit, as in 1500 or 0.5";

/// A finite number, or what is wrong with the cell.
#[inline]
pub(crate) fn parse(cell: &str, notation: Notation) -> Result<f64, &'static str> {
    if !cell.is_ascii() {
        return parse_ascii(&in_ascii(cell), notation);
    }
    parse_ascii(cell, notation)
}

#[inline]
fn parse_ascii(cell: &str, notation: Notation) -> Result<f64, &'static str> {
    let other_mark = if notation.mark == DecimalMark::Point { b',' } else { b'.' };
    if cell.as_bytes().contains(&other_mark) && may_be_thousands(cell) {
        let thousands = grouped(cell).filter(|_| notation.has_thousands);
        return thousands.map(|(number, _)| number).ok_or(AMBIGUOUS);
    }
    if notation.doubts_own_mark && may_be_thousands(cell) {
        return Err(AMBIGUOUS);
    }
    plain(cell).or_else(|| Some(grouped(cell)?.0)).ok_or(NOT_A_NUMBER)
}

/// With ASCII for full-width digits, typographic spaces, minus signs and apostrophes.
fn in_ascii(cell: &str) -> String {
    let mut ascii = String::new();
    for symbol in cell.chars() {
        match symbol {
            '−' => ascii.push('-'),
            '’' => ascii.push('\''),
            '！'..='～' => ascii.extend(symbol.nfkc()),
            _ => ascii.push(if symbol.is_whitespace() { ' ' } else { symbol }),
        }
    }
    ascii
}

#[inline]
fn plain(cell: &str) -> Option<f64> {
    let number: f64 = cell.parse().or_else(|_| cell.replace(',', ".").parse()).ok()?;
    number.is_finite().then_some(number)
}

/// A number whose digits are in groups of three, and the decimal mark that it implies.
fn grouped(cell: &str) -> Option<(f64, Option<DecimalMark>)> {
    let unsigned = cell.strip_prefix(['+', '-']).unwrap_or(cell);
    let separator = unsigned.chars().find(|symbol| !symbol.is_ascii_digit())?;
    let mark = match separator {
        ',' => Some(DecimalMark::Point),
        '.' => Some(DecimalMark::Comma),
        _ if separator == '\'' || separator.is_whitespace() => None,
        _ => return None,
    };
    let is_mark = |symbol: char| symbol != separator && ".,".contains(symbol);
    let (whole, fraction) = unsigned.split_once(is_mark).unwrap_or((unsigned, "0"));
    let (head, tail) = whole.split_once(separator)?;
    let is_grouped = is_leading_group(head)
        && tail.split(separator).all(|group| group.len() == 3 && is_digits(group))
        && is_digits(fraction);
    let sign = &cell[..cell.len() - unsigned.len()];
    let number = plain(&format!("{sign}{}.{fraction}", whole.replace(separator, "")));
    Some((number.filter(|_| is_grouped)?, mark))
}

/// Whether the cell has the shape of `1,500` or `12.345`.
fn may_be_thousands(cell: &str) -> bool {
    let halves = cell.trim_start_matches(['+', '-']).split_once(['.', ',']);
    halves.is_some_and(|(head, tail)| is_leading_group(head) && tail.len() == 3 && is_digits(tail))
}

fn is_leading_group(text: &str) -> bool {
    (1..=3).contains(&text.len()) && !text.starts_with('0') && is_digits(text)
}

pub(crate) fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}
