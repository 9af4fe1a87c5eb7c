use std::io::Cursor;

use anyhow::Result;
use playfit_bank::Item;
use playfit_tables::{Input, Log};

use crate::{assert_says, notes, options};

/// Each answer as `learner item score`, and `@seconds` if it has a time.
fn answers_of(log: &mut Log) -> Result<Vec<String>> {
    let mut answers = Vec::new();
    while let Some(entry) = log.next_entry()? {
        let at = entry.at.map(|at| format!(" @{}", at.as_millis() / 1000)).unwrap_or_default();
        let (id, score) = (entry.item.id(), entry.answer.score().get());
        answers.push(format!("{} {id} {score}{at}", entry.learner));
    }
    Ok(answers)
}

fn open(table: &str, flags: &[&str]) -> Result<Log> {
    Log::open(&Input::bytes("log.csv", table), &options(flags), &[])
}

#[track_caller]
fn answers(table: &str, flags: &[&str]) -> Vec<String> {
    answers_of(&mut open(table, flags).unwrap()).unwrap()
}

#[track_caller]
fn refusal(table: &str) -> String {
    format!("{:#}", open(table, &[]).unwrap_err())
}

fn timed(rows: &str) -> String {
    format!("learner,item,correct,timestamp\n{}\n", rows.replace(' ', "\n"))
}

#[test]
fn equal_times_keep_their_order_which_is_upwards_in_a_log_that_is_newest_first() {
    let expected = ["x a 1 @1", "x b 0 @1", "y a 0 @2", "y b 1 @2", "x c 1 @3", "y c 0 @4"];
    for rows in [
        "x,a,1,1 x,b,0,1 y,a,0,2 y,b,1,2 x,c,1,3 y,c,0,4",
        "y,c,0,4 x,c,1,3 y,b,1,2 y,a,0,2 x,b,0,1 x,a,1,1",
        "y,a,0,2 y,b,1,2 y,c,0,4 x,a,1,1 x,b,0,1 x,c,1,3",
        "x,c,1,3 x,b,0,1 x,a,1,1 y,c,0,4 y,b,1,2 y,a,0,2",
        "x,a,1,1 y,a,0,2 x,b,0,1 y,b,1,2 x,c,1,3 y,c,0,4",
    ] {
        assert_eq!(answers(&timed(rows), &[]), expected, "{rows}");
    }
}

#[test]
fn a_row_with_no_time_stays_beside_its_learners_other_answers() {
    let expected = ["x a 1 @1", "x b 0 @1", "x c 0 @1", "y a 0 @5", "y b 1 @5", "x d 1 @9"];
    for rows in [
        "x,a,1, x,b,0,1 x,c,0,NaN y,a,0,5 y,b,1, x,d,1,9",
        "x,a,1, x,b,0,1 x,c,0, x,d,1,9 y,a,0, y,b,1,5",
        "x,d,1,9 y,b,1, y,a,0,5 x,c,0, x,b,0,1 x,a,1,",
    ] {
        assert_eq!(answers(&timed(rows), &[]), expected, "{rows}");
    }
}

#[test]
fn entries_know_their_rows_and_only_a_log_out_of_order_is_held() -> Result<()> {
    for (rows, expected, is_streamed) in [
        ("x,a,1,1  y,a,0,2", [(2, 0, 0), (4, 1, 1)], true),
        ("x,a,1,2  y,a,0,1", [(4, 1, 0), (2, 0, 1)], false),
    ] {
        let mut log = open(&timed(rows), &[])?;
        assert_eq!((log.is_in_file_order(), log.positions()), (is_streamed, 2));
        for _ in 0..2 {
            for place in expected {
                let entry = log.next_entry()?.unwrap();
                assert_eq!((entry.row, entry.position, entry.learner_number), place);
            }
            assert!(log.next_entry()?.is_none() && log.next_entry()?.is_none());
            log.rewind()?;
        }
    }
    Ok(())
}

#[test]
fn a_long_stream_is_sorted_too() -> Result<()> {
    let rows = String::from_iter(
        (0..70_000).rev().map(|at| format!("some name,a,1,{}\n", at + 1_000_000)),
    );
    let input = Input::stream("pipe", Cursor::new(timed("") + &rows));
    let found = answers_of(&mut Log::open(&input, &options(&[]), &[])?)?;
    assert!(found.into_iter().eq((1_000_000..1_070_000).map(|at| format!("some name a 1 @{at}"))));
    assert_eq!(notes(&input).matches("newest first").count(), 1);
    Ok(())
}

#[test]
fn times_under_another_heading_are_not_passed_over() {
    let table = |heading: &str, [first, second]: [u8; 2]| {
        format!("learner,item,correct,{heading}\nx,a,1,1970-01-0{first}\nx,b,0,1970-01-0{second}\n")
    };
    assert_eq!(answers(&table("Date", [2, 1]), &[]), ["x b 0 @0", "x a 1 @86400"]);
    assert_says(&refusal(&table("Started", [2, 1])), &["--column timestamp=started"]);
    assert_eq!(answers(&table("Started", [2, 1]), &["--column=timestamp="]), ["x a 1", "x b 0"]);
    assert_eq!(answers(&table("Started", [1, 2]), &[]), ["x a 1", "x b 0"]);
    let split = "learner,item,correct,day,hour\nx,a,1,1970-01-01,0:02\nx,b,0,1970-01-01,0:01\n";
    assert_eq!(answers(split, &["--column=timestamp=day+hour"]), ["x b 0 @60", "x a 1 @120"]);
}

#[test]
fn a_log_that_names_no_learner_is_one_learners() {
    assert_eq!(answers("item,correct,user_answer\na,1,c\n", &[]), ["the learner a 1"]);
    let class = "Student ID,item,correct\n7,a,1\n";
    assert_says(&refusal(class), &["--column learner=student_id", "--constant learner="]);
    assert_eq!(answers(class, &["--constant=learner=Mia"]), ["Mia a 1"]);
}

#[test]
fn a_wide_table_is_read_as_its_long_form() -> Result<()> {
    let expected = ["Ann Q1 1", "Ann sum 0", "Ann Q3 0.5", "Bo Q1 0", "Bo Q3 1"];
    for table in [
        "learner,Q1,sum,Q3\nAnn,1,0,0.5\nBo,0,,1\n",
        "Quiz 4,,,,\nName,Q1,sum,Q3,Total\nAnn,yes,no,50%,1.5\nBo,no,NA,yes,1\nTotal,1,0,1.5,2.5\n",
        ";Q1;sum;Q3\nAnn;1;0;0,5\nBo;0;-;1\n",
    ] {
        assert_eq!(answers(table, &[]), expected, "{table}");
    }
    assert_eq!(
        answers("a,b\n1,0\n0,1\n", &[]),
        ["row 2 a 1", "row 2 b 0", "row 3 a 0", "row 3 b 1"]
    );
    assert_eq!(answers("pupil,a,b\nx,2,1\n", &["--map=correct:2=1,1=0.5"]), ["x a 1", "x b 0.5"]);
    assert_says(&refusal("learner,a,b\nx,1,0\ny,0,1\nz,11,1\n"), &["row 4, column `a`"]);

    assert_eq!(answers("Name,Class,a,b,c,d\nx,3a,1,0,1,1\ny,3a,0,0,1,0\n", &[]).len(), 8);
    let mixed = "learner,age,Q1,sum,Q3,teacher\nAnn,9,1,0,0.5,Ms Li\nBo,8,0,,1,Ms Li\n";
    assert_says(&refusal(mixed), &["--wide"]);
    let mut log = Log::open(&Input::bytes("log.csv", mixed), &options(&[]).with_wide(true), &[])?;
    assert_eq!(answers_of(&mut log)?, expected);
    // A long log with foreign headings must not pass for a wide one.
    assert_says(&refusal("user,task,is_right,hint\nx,t1,1,0\nx,t2,0,1\n"), &["--column item="]);
    Ok(())
}

#[test]
fn counted_wins_are_spread_among_their_attempts() {
    let table = |rows: &str| format!("learner,item,attempts,wins\n{rows}\n");
    let expected = ["x a 0", "x a 1", "x a 0", "y a 1", "y a 1"];
    assert_eq!(answers(&table("x,a,3,1\nx,b,0,0\ny,a,2,2"), &[]), expected);
    let many = answers(&table("x,a,\"1,000\",333"), &[]);
    assert_eq!((many.len(), many.iter().filter(|it| it.ends_with('1')).count()), (1000, 333));
    assert_says(&refusal(&table("x,a,2,3")), &["row 2, column `wins`"]);
    assert_says(&refusal(&table("x,a,4000000000,3")), &["at most 100000"]);
}

#[test]
fn one_name_in_two_encodings_is_one_and_only_ids_mind_their_case() -> Result<()> {
    let table = "learner,item,correct,domain,cohort\n\
                 Zoe\u{308} O'Neil,red\u{a0}fox,1,Nouns,3a\n\
                 Zoë  O’Neil,7.0,0,NOUNS,3A\n\
                 zoë o'neil,red fox\u{200b},1,NaN,NaN\n";
    let known = [Item::new("7").with_domain("nouns")];
    let input = Input::bytes("log.csv", table);
    let mut log = Log::open(&input, &options(&[]), &known)?;
    assert_eq!(log.items(), [known[0].clone(), Item::new("red fox").with_domain("nouns")]);
    let expected = ["Zoë O'Neil red fox 1", "Zoë O'Neil 7 0", "zoë o'neil red fox 1"];
    assert_eq!(answers_of(&mut log)?, expected);
    assert_eq!(notes(&input).matches("warning").count(), 1, "{}", notes(&input));
    Ok(())
}

#[test]
fn a_name_that_a_spreadsheet_destroyed_is_refused() {
    assert_says(&refusal(&timed("1.23457E+11,a,1,1")), &["column `learner`", "has rounded"]);
    assert_says(&refusal(&timed("x,#REF!,1,1")), &["column `item`", "spreadsheet's error"]);
    assert_eq!(answers(&timed("NA,null,1,1"), &[]), ["NA null 1 @1"]);
}

#[test]
fn an_item_has_every_domain_that_any_row_gives_it() -> Result<()> {
    for rows in ["x,a,1,verbs\ny,a,0,nouns\nz,a,1,", "z,a,1,\ny,a,0,nouns\nx,a,1,verbs"] {
        let log = open(&format!("learner,item,correct,domain\n{rows}"), &[])?;
        assert_eq!(log.items(), [Item::new("a").with_domains(["nouns", "verbs"])]);
    }
    Ok(())
}

#[test]
fn a_learner_may_move_cohort_but_not_be_in_two_at_once() -> Result<()> {
    let table = |rows: &str| format!("learner,item,correct,timestamp,cohort\n{rows}\n");
    let mut moved = open(&table("x,a,1,9,4a\nx,b,1,5,3a\nx,c,1,1,"), &[])?;
    assert_eq!(moved.next_entry()?.unwrap().cohort, Some("3a"));
    let namesakes = table("x,a,1,1,3a\nx,a,0,2,3b\nx,b,1,3,3a");
    assert_says(&refusal(&namesakes), &["row 3, column `cohort`", "learner=cohort+learner"]);
    let expected = ["3a x a 1 @1", "3b x a 0 @2", "3a x b 1 @3"];
    assert_eq!(answers(&namesakes, &["--column=learner=cohort+learner"]), expected);
    Ok(())
}

#[test]
fn milliseconds_are_not_taken_for_seconds() {
    let table = |[first, second]: [&str; 2]| {
        format!("item,correct,seconds,timestamp\na,1,2500,{first}\nb,0,4100,{second}\n")
    };
    for times in [["", ""], ["10", "15"], ["15", "10"]] {
        assert_says(&refusal(&table(times)), &["--column milliseconds=seconds"]);
        assert!(open(&table(times), &["--column=seconds=seconds"]).is_ok());
    }
    assert!(open(&table(["10", "5000"]), &[]).is_ok(), "the clock shows that it took so long");
}

#[test]
fn an_answers_time_may_be_in_milliseconds_or_on_a_clock() -> Result<()> {
    for (heading, cell, flags) in [
        ("seconds", "62.5", &[][..]),
        ("seconds", "1:02.5", &[]),
        ("milliseconds", "62500", &[]),
        ("seconds", "62500", &["--column=milliseconds=seconds"]),
    ] {
        let mut log = open(&format!("learner,item,correct,{heading}\nx,a,1,{cell}\n"), flags)?;
        let took = log.next_entry()?.unwrap().answer.response_time();
        assert_eq!(took.map(|it| it.as_millis()), Some(62_500), "{heading} {cell}");
    }
    Ok(())
}

/// Two answers under one more column.
fn with_column(heading: &str, [first, second]: [&str; 2]) -> String {
    format!("learner,item,correct,{heading}\nx,a,1,{first}\nx,b,0,{second}\n")
}

#[test]
fn dates_in_any_form_and_counters_show_that_a_log_is_newest_first() {
    for (heading, cells) in [
        ("submitted", ["03/31/25 12:56 PM", "03/30/25 1:00 PM"]),
        ("submitted", ["31.03.25", "30.03.25"]),
        ("played", ["31-Mar-25", "30-Mar-25"]),
        ("terminé", ["31 mars 2025 12:56", "3 févr. 2025 9:00"]),
        ("wann", ["31. März 2025", "3. März 2025"]),
        ("week", ["5", "4"]),
        ("session_no", ["S10", "S9"]),
        ("time", ["1:05 PM", "11:30 AM"]),
    ] {
        let table = with_column(heading, cells);
        assert_says(&refusal(&table), &[&format!("--column timestamp={heading}")]);
        assert_eq!(answers(&table, &["--column=timestamp="]), ["x a 1", "x b 0"]);
    }
    let long_day = with_column("submitted", ["31/03/25"; 2]) + &"x,a,1,31/03/25\n".repeat(300);
    assert!(open(&long_day, &[]).is_ok());
    assert_says(&refusal(&(long_day + "x,a,1,30/03/25\n")), &["timestamp=submitted"]);
    for (heading, cells) in [
        ("week", ["4", "5"]),
        ("time", ["0:45", "0:12"]),
        ("standard", ["3.2.1", "3.1.4"]),
        ("text", ["2000 + 12", "1999 + 3"]),
    ] {
        assert_eq!(answers(&with_column(heading, cells), &[]), ["x a 1", "x b 0"]);
    }
    let classes = "class,name,item,correct,week\na,x,q,1,1\na,x,q,1,2\nb,x,q,1,1\nb,x,q,1,2\n";
    assert!(open(classes, &["--column=learner=class+name"]).is_ok());
}

#[test]
fn a_time_of_day_beside_the_date_is_not_passed_over() {
    let [early, late] = ["1970-01-01,09:00:00", "1970-01-01,10:00:00"];
    let table = with_column("Date,Time", [late, early]);
    assert_says(&refusal(&table), &["--column timestamp=date+time", "--column time="]);
    let joined = answers(&table, &["--column=timestamp=date+time"]);
    assert_eq!(joined, ["x b 0 @32400", "x a 1 @36000"]);
    assert!(open(&table, &["--column=time="]).is_ok());
    assert!(open(&with_column("Date,Time", [late, "1970-01-02,09:00:00"]), &[]).is_ok());
}

#[test]
fn answers_that_are_sorted_by_result_are_refused_unless_times_restore_them() {
    let log = |results: &str, time: fn(usize) -> String| {
        let answers = results.chars().enumerate();
        let rows = answers.flat_map(|(at, it)| (0..20).map(move |who| (who, at, it)));
        timed(&String::from_iter(
            rows.map(|(who, at, it)| format!("p{who},q{at},{it},{} ", time(at))),
        ))
    };
    let none = |_| String::new();
    for table in [
        log("000111", none),
        log("1111100", |_| "2025-03-03".into()),
        log("00001111", |at| format!("2025-03-0{}", 1 + at % 2)),
    ] {
        assert_says(&refusal(&table), &["sorted by their results", "--column timestamp="]);
        assert!(open(&table, &["--column=timestamp="]).is_ok());
    }
    for counts in ["9,0 9,2 2,1 9,6 1,1", "9,0 1,1 9,2 3,3 9,4"] {
        let rows =
            (0..9).flat_map(|who| counts.split(' ').map(move |it| format!("p{who},a,{it}\n")));
        let table = format!("learner,item,attempts,wins\n{}", String::from_iter(rows));
        assert_says(&refusal(&table), &["sorted by their results"]);
    }
    for table in [log("000111", |at| at.to_string()), log("001011", none), log("111110", none)] {
        assert!(open(&table, &[]).is_ok(), "{table}");
    }
}

#[test]
fn a_gradebook_gives_only_its_pupils_and_its_questions() {
    let clean = answers("Name,Q1,Q2,Q3,Q4,Q5\nMax,1,0,1,1,0\nBo,0,0,1,0,1\n", &[]);
    assert_eq!(clean.len(), 10);
    for table in [
        "Class,Name,Q1,Q2,Q3,Q4,Q5\nAverage,Max,1,0,1,1,0\nAverage,Bo,0,0,1,0,1\n",
        "No,Pupil,Q1,Q2,Q3,Q4,Q5\n1,Max,1,0,1,1,0\n2,Bo,0,0,1,0,1\n",
        "Name,Q1,Q2,Q3,Q4,Q5\nPoints Possible,1,1,1,1,1\nMax,1,0,1,1,0\nBo,0,0,1,0,1\n",
        "Name;Q1;Q2;Q3;Q4;Q5;Quote\nMax;1;0;1;1;0;0,6\nBo;0;0;1;0;1;0,4\nMittelwert;0,5;0;1;0,5;0,5;\n",
        "Name,EAL,Q1,Q2,Q3,Q4,Q5,Passed\nMax,no,1,0,1,1,0,yes\nBo,yes,0,0,1,0,1,no\n",
    ] {
        assert_eq!(answers(table, &[]), clean, "{table}");
    }
    for (table, cure) in [
        ("Question,Max,Bo\nfirst,1,0\nsecond,0,0\n", "transpose"),
        (",Max,Bo\nQ1,1,0\nQ2,0,0\n", "transpose"),
        ("Class,Name,Q1,Q2\n5a,Max,1,0\n5b,Max,0,0\n", "--column learner=class+name"),
        ("Class,Kind,Q1,Q2\n5a,Max,1,0\n5a,Bo,0,0\n", "--column learner=class+kind"),
        ("Vorname,Name,Q1,Q2\nMax,Li,1,0\nBo,Li,0,0\n", "--column learner=vorname+name"),
    ] {
        let log = Log::open(&Input::bytes("log.csv", table), &options(&[]).with_wide(true), &[]);
        assert_says(&log.unwrap_err().to_string(), &[cure]);
    }
}

#[test]
fn a_count_under_correct_is_pointed_to_wins() {
    let table = "learner,item,attempts,correct\nx,a,2,2\n";
    assert_says(&refusal(table), &["--column wins=correct"]);
    assert_eq!(answers(table, &["--column=wins=correct"]), ["x a 1", "x a 1"]);
    assert_eq!(answers("learner,item,attempts,correct\nx,a,2,1\n", &[]), ["x a 1"]);
}

#[test]
fn feature_columns_describe_items_and_may_have_gaps_flags_and_rounding() {
    let table =
        "item,correct,feature_size,Feature Boss\na,1,,yes\nb,0,1.5,\na,1,0.3333,1\na,0,0.333,\n";
    let mut log = open(table, &[]).unwrap();
    let mut features = || {
        let item = log.next_entry().unwrap().unwrap().item;
        format!("{:?}", Vec::from_iter(item.features().iter()))
    };
    assert_eq!(features(), r#"[("boss", 1.0), ("size", 0.3333)]"#);
    assert_eq!(features(), r#"[("size", 1.5)]"#);
}

#[test]
fn a_feature_that_varies_within_an_item_or_is_no_number_is_refused() {
    let table = "item,correct,feature_size\na,1,2\na,0,3\n";
    assert_says(&refusal(table), &["3 here and 2 elsewhere", "--column item=item+feature_size"]);
    assert_eq!(answers(table, &["--column", "item=item+feature_size"]).len(), 2);
    assert_eq!(answers(table, &["--column", "feature_size="]).len(), 2);
    assert_says(&refusal("item,correct,feature_size\na,1,big\n"), &["feature_size", "big"]);
}
