use anyhow::Result;
use playfit_core::Timestamp;
use playfit_tables::{Input, MAX_ROW_BYTES, Row, Table, TableOptions};

use crate::options;

const MARCH_4: i64 = 1_709_510_400;

#[derive(Debug, PartialEq)]
struct Answer(String, bool, Option<f64>, Option<Timestamp>);

fn parse_time(text: &str) -> Result<Timestamp> {
    options(&[]).parse_time(text)
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<Answer>> {
    read_with(bytes, &options(&[]))
}

fn read_with(bytes: impl AsRef<[u8]>, options: &TableOptions) -> Result<Vec<Answer>> {
    let mut table =
        Table::new(&Input::bytes("log.csv", bytes.as_ref()), &["item", "correct"], options)?;
    let [item, correct] = table.columns(["item", "correct"])?;
    let (seconds, date) = (table.optional_column("seconds")?, table.optional_column("date")?);
    let mut answers = Vec::new();
    while let Some(row) = table.next_row()? {
        let (took, on) = (row.optional(seconds, Row::number)?, row.optional(date, Row::time)?);
        answers.push(Answer(row.text(item)?.into_owned(), row.flag(correct)?, took, on));
    }
    Ok(answers)
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, phrases: &[&str]) {
    let message = format!("{:#}", read(bytes).unwrap_err());
    assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{message}");
}

#[test]
fn tables_as_people_save_them_give_the_clean_result() {
    let expected = [
        Answer("é + 1".to_owned(), true, Some(1.718), Some(Timestamp::from_secs(MARCH_4))),
        Answer("b".to_owned(), false, Some(2.5), None),
        Answer("NA".to_owned(), false, None, None),
    ];
    for table in [
        "item,correct,seconds,date\né + 1,1,1.718,2024-03-04\nb,0,2.5,\nNA,0,,\n",
        "\u{feff}item,correct,seconds,date\r\né + 1,1,1.718,1709510400\r\nb,0,2.5,\r\nNA,0,,",
        "item\tcorrect\tseconds\tdate\ré + 1\tTRUE\t1,718\t4.3.2024\rb\tFALSE\t2,5\t\rNA\tno\r",
        "item;correct;seconds;date\né + 1;Yes;1,718;04.03.2024\nb;No;2,5;\nNA;0,0;NA;NA\n",
        "item;correct;seconds;date\né + 1;WAHR;1,718;4.3.2024\nb;FALSCH;2,5;\nNA;FAUX;;\n",
        "sep=;\nitem;correct;seconds;date\né + 1;1;1.718;2024/03/04\nb;0;2.5;\nNA;0;;\n",
        "Class 3, week 9\n\n,,\n Date ,SECONDS,note, Correct,Item,\n2024-03-04T01:00+01:00,\"1,718\",\"a,\n\"\"b\",1.0, é + 1 ,\n , ,\n\n,\"2,5\",,0,b\n,,,0,NA,,,\n",
    ] {
        assert_eq!(read(table).unwrap(), expected, "{table}");
    }
}

#[test]
fn three_decimals_follow_the_separators_custom_when_nothing_else_decides() {
    assert_eq!(read("item;correct;seconds\na;1;1,500\n").unwrap()[0].2, Some(1.5));
    assert_eq!(read("item,correct,seconds\na,1,1.500\n").unwrap()[0].2, Some(1.5));
    assert_eq!(read("item;correct;seconds\n1.1;1;1,500\n1.2;1;2,5\n").unwrap()[0].2, Some(1.5));
}

#[test]
fn what_is_ambiguous_is_refused_with_the_cure() {
    for table in [
        "item,correct,seconds\na,1,\"1,500\"\n",
        "item;correct;seconds\na;1;1.500\nb;1;2,5\n",
        "item\tcorrect\tseconds\na\t1\t1,500\n",
    ] {
        assert_refused(table, &["log.csv, row 2, column `seconds`", "ambiguous", "thousands"]);
    }
    for date in ["03/04/2024", "03-04-2024", "03.04.24"] {
        assert_refused(
            format!("item,correct,date\na,1,{date}\n"),
            &[date, "ambiguous", "--date-format"],
        );
    }
    assert_refused("item,correct,date\na,1,1709510400000\n", &["milliseconds"]);
    for number in ["20240304", "45355", "2024"] {
        assert_refused(
            format!("item,correct,date\na,1,{number}\n"),
            &[number, "ambiguous", "--date-format"],
        );
    }
}

#[test]
fn seconds_from_any_origin_may_pass_through_what_looks_like_a_date() {
    let answers = read("item,correct,date\na,1,0\na,1,45355\na,1,20240304\n").unwrap();
    assert_eq!(answers[2].3, Some(Timestamp::from_secs(20_240_304)));
}

#[test]
fn times_of_day_are_utc_unless_they_say_otherwise() {
    let half_past_nine = Timestamp::from_secs(MARCH_4 + 34_200);
    for text in [
        "2024-03-04 09:30",
        "4.3.2024 9:30:00",
        "2024-03-04T15:00:00+05:30",
        "2024-03-04 09:30:00 UTC",
        "2024-03-04T09:30:00.000Z",
        "2024-03-04T10:30[Europe/Paris]",
        "2024-03-04 10:30:00 +0100",
        "2024-03-04 9:30 AM",
        "2024/3/4 9:30:00.0 am",
        "4.3.2024 10:30:00+01:00",
        "Mon Mar 4 2024 09:30",
        "Mon, 04 Mar 2024 09:30:00 GMT",
        "March 4, 2024, 9:30\u{202f}AM",
        "3 March 2024 9:30 PM -1200",
        "04-Mar-2024 09:30",
    ] {
        assert_eq!(parse_time(text).unwrap(), half_past_nine, "{text}");
    }
    assert_eq!(parse_time("1872-11-30").unwrap(), Timestamp::from_days(-35_460));
    assert!(
        [
            "2023-02-29",
            "31.04.2024",
            "noon",
            "",
            "4-Mar-24",
            "Tue Mar 4 2024",
            "2024-03-04T09:30[Europe/Nowhere]",
            "2024-03-04 13:30 PM",
            "NaN"
        ]
        .iter()
        .all(|text| parse_time(text).is_err())
    );
}

#[test]
fn rows_are_numbered_as_in_a_spreadsheet() {
    for line_end in ["\n", "\r\n", "\r"] {
        let table =
            "\nTitle\nitem,correct\n\"two\nlines\",1\n\n,\nb,maybe\n".replace('\n', line_end);
        assert_refused(table, &["row 7, column `correct`", "\"maybe\""]);
    }
}

#[test]
fn other_encodings_are_refused_with_the_cure() {
    assert_refused(b"item,correct\na,1\nJos\xe9,1\n", &["row 3, column `item`", "CSV UTF-8"]);
    assert_refused(b"item,correct\n\xc3,\xa9\n", &["row 2", "CSV UTF-8"]);
    assert_refused(utf16("item,correct\na,1\n"), &["CSV UTF-8", "--encoding"]);
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_mark_or_a_flag_names_the_encoding() {
    let expected = read("item,correct\nJosé,1\n").unwrap();
    assert_eq!(read(utf16("\u{feff}item\tcorrect\r\nJosé\t1\r\n")).unwrap(), expected);
    let western = options(&["--encoding", "windows-1252"]);
    assert_eq!(read_with(b"item,correct\nJos\xe9,1\n", &western).unwrap(), expected);
    assert_eq!(read_with("\u{feff}item,correct\nJosé,1\n", &western).unwrap(), expected);
}

/// The seconds were worked out with GNU `date`.
#[test]
fn a_flag_names_the_form_of_the_dates() {
    for (format, cell, seconds) in [
        ("%Y%m%d", "20191014", 1_571_011_200),
        ("%m/%d/%Y", "10/14/2019", 1_571_011_200),
        ("%d/%m/%y", "4/3/24", MARCH_4),
        ("%a %b %d %Y", "Fri Aug 10 2018", 1_533_859_200),
        ("%m/%d/%Y %I:%M %p", "10/14/2019 9:30 PM", 1_571_088_600),
        ("%I:%M %p", "9:30 PM", 77_400),
        ("%H:%M:%S %z", "09:30:00 +0100", 30_600),
        ("%F %R %Q", "2024-03-04 09:30 Europe/Paris", MARCH_4 + 30_600),
        ("%Y", "2024", 1_704_067_200),
        ("%s", "45355", 45_355),
        ("spreadsheet", "45355.5", MARCH_4 + 43_200),
        ("milliseconds", "1709510400000", MARCH_4),
    ] {
        let flags = options(&["--date-format", format]);
        let answers = read_with(format!("item,correct,date\na,1,{cell}\n"), &flags).unwrap();
        assert_eq!(answers[0].3, Some(Timestamp::from_secs(seconds)), "{cell}");
        assert_eq!(flags.parse_time("2024-03-04").unwrap(), Timestamp::from_secs(MARCH_4));
    }
    for cell in ["14/10/2019", "02/30/2019", "10/14/19", "10/14/2019 9:30", "2019-10-14"] {
        let flags = options(&["--date-format", "%m/%d/%Y"]);
        let error = read_with(format!("item,correct,date\na,1,{cell}\n"), &flags).unwrap_err();
        assert!(error.to_string().contains("row 2, column `date`"), "{error}");
    }
}

#[test]
fn flags_map_columns_and_a_mistyped_one_is_refused() {
    let table = "Title\nProblem Name,item,ok,seconds\na,other,1,slow\n";
    let mapped = |last: &str| {
        let flags = ["--column", "item=problem name", "--column", "correct=OK", "--column", last];
        read_with(table, &options(&flags)).map_err(|error| format!("{error:#}"))
    };
    assert_eq!(mapped("seconds=").unwrap(), read("item,correct\na,1\n").unwrap());
    assert!(mapped("seconds=tiem").unwrap_err().contains("no column `tiem`"));
    assert!(mapped("secs=seconds").unwrap_err().contains("no column `secs` is read"));
    assert!(mapped("item=ok").unwrap_err().contains("more than one"));
}

#[test]
fn broken_tables_say_where() {
    assert_refused("", &["no header"]);
    assert_refused("item,correct\n\n", &["no rows"]);
    assert_refused("a,1\nb,0\n", &["row 1", "no column `item`, `correct`", "add a header"]);
    assert_refused(
        "Title\nitem;right\na;1\n",
        &["row 2", "no column `correct`", "`item`, `right`", "--column correct="],
    );
    assert_refused("item,correct,Item\na,1,b\n", &["more than one column is called `item`"]);
    assert_refused("item,correct\n,1\n", &["row 2, column `item`", "empty"]);
    assert_refused("item,correct,seconds\na,1,2,5\n", &["row 2, column 4", "more cells"]);
    assert_refused("item,correct,note\na,1,\"oops\nb,0,\n", &["row 2", "never closes"]);
    assert_refused(
        format!("item,correct\n{},1\n", "x".repeat(2 * MAX_ROW_BYTES)),
        &["row 2", "longer than"],
    );
    for number in ["inf", "1e999", "3 s", "1.23,5", "1.234.5", "12 34"] {
        assert_refused(format!("item;correct;seconds\na;1;{number}\n"), &[number, "not a number"]);
    }
}

#[test]
fn a_table_longer_than_its_opening_is_read_whole() {
    let answers = read(format!("item,correct\r\n{}", "a long name,1\r\n".repeat(40_000))).unwrap();
    assert_eq!(answers.iter().filter(|answer| answer.0 == "a long name").count(), 40_000);
}

#[test]
fn a_row_without_end_is_refused() {
    let endless = std::io::Read::chain(b"item\n".as_slice(), std::io::repeat(b'x'));
    assert!(
        Table::new(&Input::stream("pipe", endless), &["item"], &options(&[]))
            .unwrap()
            .next_row()
            .is_err()
    );
}

#[test]
fn thousands_separators_are_read_where_they_have_one_meaning() {
    let seconds = |separator: char, cells: &[&str]| -> Vec<f64> {
        let rows = cells.iter().map(|cell| format!("a{separator}1{separator}\"{cell}\"\n"));
        let table =
            format!("item{separator}correct{separator}seconds\n{}", String::from_iter(rows));
        read(table).unwrap().iter().filter_map(|answer| answer.2).collect()
    };
    for separator in [',', ';', '\t'] {
        for cell in ["1,100.5", "1.100,5", "1 100,5", "1\u{202f}100,5", "1’100.5", "１１００．５"]
        {
            assert_eq!(seconds(separator, &[cell]), [1100.5], "{cell}");
        }
        assert_eq!(seconds(separator, &["-1,100,000", "1,200"]), [-1_100_000.0, 1200.0]);
        assert_eq!(seconds(separator, &["1.200", "1.100,5", "1,200"]), [1200.0, 1100.5, 1.2]);
        assert_eq!(seconds(separator, &["1,200", "950.5"]), [1200.0, 950.5]);
        assert_eq!(seconds(separator, &["NaN", "nan", "n/a", "-", "\\N", "2"]), [2.0]);
    }
}

/// The seconds were worked out with GNU `date`.
#[test]
fn one_date_of_a_column_settles_the_order_of_day_and_month() {
    let table = |first: &str, count: usize, last: &str| {
        format!("item,correct,date\n{}a,1,{last}\n", format!("a,1,{first}\n").repeat(count))
    };
    let [april_3, march_4, october_14] = [1_554_249_600, 1_551_657_600, 1_571_011_200];
    for (first, last, seconds) in [
        ("03/04/2019", "14/10/2019", april_3),
        ("03/04/2019", "10/14/2019", march_4),
        ("3-4-2019 0:00", "14-10-2019 0:00", april_3),
        ("3/4/2019 12:00:00 AM", "\"10/14/2019, 12:00 AM\"", march_4),
    ] {
        // The longer table has its only clue far beyond its opening.
        for count in [1, 20_000] {
            let answers = read(table(first, count, last)).unwrap();
            assert_eq!(answers[0].3, Some(Timestamp::from_secs(seconds)), "{first} {last}");
            assert_eq!(answers[count].3, Some(Timestamp::from_secs(october_14)));
        }
    }
    assert_refused(table("14/10/2019", 1, "10/14/2019"), &["row 3", "another order"]);
    assert_refused(table("03/04/2019", 1, "05/05/2019"), &["row 2", "--date-format"]);
}

#[test]
fn flags_map_values_and_supply_constants() {
    let table =
        "item,grade,split\na,1,train\nb,3.0,train\nc,4,test\n\"d, e\",Again,train\nf,,train\n";
    let flags = options(&[
        "--column=correct=grade",
        "--map=correct:1=0,>1=1,again=0,=no",
        "--map=split:test=skip",
        "--map=item:d, e=d",
        "--constant=seconds=2.5",
    ]);
    let clean = "item,correct,seconds\na,0,2.5\nb,1,2.5\nd,0,2.5\nf,0,2.5\n";
    assert_eq!(read_with(table, &flags).unwrap(), read(clean).unwrap());

    assert_refused("item,correct\na,3\n", &["row 2", "--map 'correct:3="]);
    for flag in ["--map=corect:1=0", "--constant=secs=2"] {
        let error = read_with(clean, &options(&[flag])).unwrap_err();
        assert!(format!("{error:#}").contains("is read here"), "{error:#}");
    }
}

#[test]
fn rows_that_hold_no_data_are_left_out() {
    let clean = read("item,correct\na,1\nb,0\n").unwrap();
    for table in [
        "item,correct\na,correct\nb,Incorrect\nTotal,1\n",
        "item,correct\na,100%\nSubtotal,\nb,0%\n\nGrand Total:,1\nAverage,50%\n",
        "```csv\nitem,correct\na,1\nb,0\n```\n",
        "item,correct\na,1\nitem,correct\nb,0\n",
    ] {
        assert_eq!(read(table).unwrap(), clean, "{table}");
    }
    assert_eq!(read("item,correct\nTotal,1\n'Total,1\nmean,0\n").unwrap().len(), 3);
}
