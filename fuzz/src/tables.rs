//! The table reader, and the round trip through the examples' CSV writer.

use anyhow::Result;
use libfuzzer_sys::arbitrary::{Arbitrary, Unstructured};
use support::{BankTable, Column, CsvWriter, Field, Input, Log, Names, Row, Table, TableOptions};

const FILE: &str = "fuzzed.csv";

/// Reads `bytes` as a table, or writes them into one.
pub fn fuzz(bytes: &[u8]) {
    match bytes {
        [0, cells @ ..] => {
            let rows = Vec::arbitrary_take_rest(Unstructured::new(cells)).unwrap_or_default();
            write_and_read_back(rows).expect("what we write must read back");
        }
        [1, text @ ..] => drop(TableOptions::default().parse_time(&String::from_utf8_lossy(text))),
        _ => {
            explained(read(bytes, &[]));
            explained(read(bytes, &["id", "at"]));
            let input = Input::bytes(FILE, bytes);
            let bank = explained(BankTable::read(&input, &TableOptions::default()));
            for is_wide in [false, true] {
                let options = TableOptions::default().with_wide(is_wide);
                let known = bank.as_ref().map_or(&[][..], BankTable::items);
                explained(Log::open(&input, &options, known)).into_iter().for_each(read_log);
            }
        }
    }
}

/// A refusal must name the file.
fn explained<T>(result: Result<T>) -> Option<T> {
    result.map_err(|error| assert!(format!("{error:#}").contains(FILE), "{error:#}")).ok()
}

fn read(bytes: &[u8], expected: &[&str]) -> Result<()> {
    let mut table = Table::new(&Input::bytes(FILE, bytes), expected, &TableOptions::default())?;
    let (names, mut seen) = (table.names().take(6), Names::labels("names"));
    let columns: Vec<Column> = names.filter_map(|name| explained(table.column(name))).collect();
    let mut previous = 0;
    while let Some(row) = table.next_row()? {
        assert!(row.position() > previous && row.position() <= bytes.len() as u64);
        previous = row.position();
        for &column in &columns {
            read_every_way(&row, column);
            explained(seen.read(&row, column));
        }
    }
    Ok(())
}

/// A log that opens yields every answer, in time order.
fn read_log(mut log: Log) {
    let (mut is_seen, mut latest) = (vec![false; log.positions()], None);
    // A few short rows can count millions of attempts.
    for _ in 0..200_000 {
        let Some(entry) = log.next_entry().expect("the log was checked") else {
            return assert!(is_seen.iter().all(|&it| it));
        };
        assert!(std::mem::replace(&mut latest, entry.at) <= entry.at);
        assert_eq!(std::mem::replace(&mut is_seen[entry.position], true), entry.attempt > 0);
    }
}

fn read_every_way(row: &Row<'_>, column: Column) {
    assert_ne!(explained(row.text(column)).as_deref(), Some(""));
    let number = explained(row.optional(column, Row::number)).flatten();
    assert!(number.is_none_or(f64::is_finite));
    if let Some(count) = explained(row.count(column)) {
        // `1,500` can be only one count, even where it could be two numbers.
        assert!(number.is_none_or(|number| number == f64::from(count)));
    }
    if let Some(flag) = explained(row.flag(column)) {
        assert_eq!(explained(row.score(column)), Some(flag.into()));
    }
    explained(row.duration(column));
    explained(row.time(column));
}

fn write_and_read_back(mut rows: Vec<(&str, Option<f64>)>) -> Result<()> {
    // The reader trims cells, makes all line ends alike, and refuses empty ones and numbers that are not finite.
    rows.iter_mut().for_each(|(id, _)| *id = id.trim());
    rows.retain(|(id, rating)| {
        !id.is_empty() && !id.contains('\r') && rating.is_none_or(f64::is_finite)
    });
    if rows.is_empty() {
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    let path = folder.path().join(FILE);
    let mut writer = CsvWriter::create(&path, &["id", "rating"])?;
    for &(id, rating) in &rows {
        writer.row(&[Field::Text(id), rating.into()])?;
    }
    writer.finish()?;

    for record in csv::Reader::from_path(&path)?.records() {
        for part in record?[0].split([';', '\t', '\n']) {
            assert!(!part.trim_start().starts_with(['=', '+', '-', '@']), "a formula");
        }
    }
    let mut table = Table::open(&path, &["id"], &TableOptions::default())?;
    let (id, rating) = (table.column("id")?, table.column("rating")?);
    for written in rows {
        let row = table.next_row()?.expect("a row is missing");
        assert_eq!((&*row.text(id)?, row.optional(rating, Row::number)?), written);
    }
    assert!(table.next_row()?.is_none());
    Ok(())
}
