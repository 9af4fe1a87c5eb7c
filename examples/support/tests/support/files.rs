use std::fs;

use anyhow::Result;
use support::{CsvWriter, Row, SaveFile, Table, write_atomically};
use tempfile::tempdir;

#[test]
fn ids_read_back_unchanged_and_none_is_a_formula() -> Result<()> {
    let ids = [
        "=1+1",
        "-3 + 5",
        "+1",
        "@sum",
        "'=x",
        "''-x",
        "'tis",
        "a;=b",
        "a,\"b\"\nc",
        "007",
        "-1",
        "item",
        "x;=1+1;y",
        "x\t\"@y",
        "x;'=y",
        "＝1+1",
        "'007",
        "1/2",
        "17",
    ];
    let folder = tempdir()?;
    let path = folder.path().join("bank.csv");
    let mut writer = CsvWriter::create(&path, &["item", "rating", "deviation"])?;
    for id in ids {
        writer.row(&[id.into(), (-0.1 - 0.2).into(), None::<f64>.into()])?;
    }
    writer.finish()?;

    for record in csv::Reader::from_path(&path)?.records() {
        assert!(!record?[0].starts_with(['=', '+', '-', '@']));
    }
    let mut table = Table::open(&path, &["item"], &Default::default())?;
    let (item, rating, deviation) =
        (table.column("item")?, table.column("rating")?, table.column("deviation")?);
    for id in ids {
        let row = table.next_row()?.unwrap();
        assert_eq!(
            (&*row.text(item)?, row.number(rating)?, row.optional(deviation, Row::number)?),
            (id, -0.1 - 0.2, None)
        );
    }
    Ok(())
}

fn written(text: &str) -> Result<String> {
    let folder = tempdir()?;
    let path = folder.path().join("out.csv");
    let mut writer = CsvWriter::create(&path, &["n", "id"])?;
    writer.row(&[1.0.into(), text.into()])?;
    writer.finish()?;
    Ok(fs::read_to_string(path)?)
}

#[test]
fn text_stays_text_under_any_separator() -> Result<()> {
    for (text, cell) in [
        ("x;=1+1;y", r#""x;'=1+1;y""#),
        ("x\t+1", "\"x\t'+1\""),
        ("＝1+1", r#""'＝1+1""#),
        ("007", r#""'007""#),
        ("1.50", r#""'1.50""#),
        ("2E3", r#""'2E3""#),
        ("1/2", r#""'1/2""#),
        ("1234567890123456", r#""'1234567890123456""#),
        ("17", "17"),
        ("TL;BR", r#""TL;BR""#),
    ] {
        assert_eq!(written(text)?.trim_start_matches('\u{feff}'), format!("n,id\n1,{cell}\n"));
    }
    Ok(())
}

#[test]
fn a_file_with_accents_has_the_mark_that_excel_needs() -> Result<()> {
    assert_eq!(written("José")?, "\u{feff}n,id\n1,\"José\"\n");
    assert_eq!(written("Jose")?, "n,id\n1,\"Jose\"\n");
    Ok(())
}

#[cfg(unix)]
#[test]
fn an_unfinished_file_leaves_the_old_one_and_no_litter() -> Result<()> {
    let folder = tempdir()?;
    let path = folder.path().join("p.csv");
    write_atomically(&path, "old")?;
    let mut writer = CsvWriter::create(&path, &["p"])?;
    (0..10_000).try_for_each(|_| writer.row(&[0.5.into()]))?;
    // As when the program is killed, nothing is cleaned up.
    std::mem::forget(writer);
    assert_eq!((fs::read_to_string(&path)?.as_str(), fs::read_dir(&folder)?.count()), ("old", 1));
    Ok(())
}

#[cfg(unix)]
#[test]
fn writing_through_a_link_keeps_the_link() -> Result<()> {
    let folder = tempdir()?;
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old")?;
    std::os::unix::fs::symlink(&file, &link)?;
    write_atomically(&link, "new")?;
    assert!(link.is_symlink() && fs::read_to_string(&file)? == "new");
    Ok(())
}

#[test]
fn a_save_comes_back_and_an_unreadable_one_is_left_alone() -> Result<()> {
    let folder = tempdir()?;
    let path = folder.path().join("save.json");
    let (file, saved) = SaveFile::<f64>::open(&path)?;
    assert_eq!((saved, path.exists()), (None, false));
    file.store(&(0.1 + 0.2))?;
    assert_eq!(SaveFile::<f64>::open(&path)?.1, Some(0.1 + 0.2));

    for contents in ["my diary", ""] {
        fs::write(&path, contents)?;
        assert!(SaveFile::<f64>::open(&path).is_err());
        assert_eq!(fs::read_to_string(&path)?, contents);
    }
    assert!(SaveFile::<f64>::open(folder.path().join("no folder/save.json")).is_err());
    Ok(())
}

#[test]
fn an_output_may_not_replace_an_input_or_another_output() {
    let folder = tempfile::tempdir().unwrap();
    let [log, same, page] =
        ["log.csv", "./log.csv", "page.html"].map(|name| Some(folder.path().join(name)));
    std::fs::write(log.as_ref().unwrap(), "").unwrap();
    assert!(support::ensure_apart(&[&log], &[&page, &None, &None]).is_ok());
    assert!(
        support::ensure_apart(&[&log], &[&same]).unwrap_err().to_string().contains("named twice")
    );
    assert!(support::ensure_apart(&[], &[&page, &page]).is_err());
}
