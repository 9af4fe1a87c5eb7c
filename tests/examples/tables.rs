//! Ordinary tables that are easy to misread. The reader's own tests are in `examples/support`.

use std::fs::File;

use crate::run::{Folder, assert_says};

fn table(header: &str, rows: impl IntoIterator<Item = String>) -> String {
    rows.into_iter().fold(format!("{header}\n"), |text, row| text + &row + "\n")
}

/// Each of four players beats those after them, twenty times.
fn ladder(header: &str, row: impl Fn(u32, &str, &str) -> String) -> String {
    let pairs = ["Ash Bay", "Ash Cob", "Ash Dew", "Bay Cob", "Bay Dew", "Cob Dew"];
    let rows = (0..120).map(|day| {
        let (winner, loser) = pairs[day as usize % 6].split_once(' ').unwrap();
        row(1_600_000_000 + 86_400 * day, winner, loser)
    });
    table(header, rows)
}

/// The rating and the rest of the line after the date, from the top of the board.
fn board(out: &str) -> Vec<(f64, String)> {
    let lines = out.lines().skip_while(|line| !line.starts_with("rank")).skip(1);
    let line = |line: &str| {
        let rating = line.split_whitespace().nth(1)?.parse().ok()?;
        Some((rating, line.rsplit_once("  ")?.1.to_owned()))
    };
    lines.map_while(line).collect()
}

#[test]
fn every_way_to_say_who_won_gives_one_board() {
    let folder =
        Folder::with("first.csv", &ladder("date,a,b,score", |at, w, l| format!("{at},{w},{l},1")))
            .and("second.csv", &ladder("date,a,b,score", |at, w, l| format!("{at},{l},{w},0")))
            .and("chess.csv", &ladder("date,a,b,score", |at, w, l| format!("{at},{l},{w},0-1")))
            .and("named.csv", &ladder("date,loser,winner", |at, w, l| format!("{at},{l},{w}")))
            .and(
                "goals.csv",
                &ladder("date,a,b,a_points,b_points", |at, w, l| format!("{at},{w},{l},3,1")),
            );
    let rate = |file: &str| folder.run(&format!("ratings {file} --fit-until 2020-12-01"));
    let named = rate("named.csv");
    let expected = board(&named.out);
    assert_eq!(Vec::from_iter(expected.iter().map(|line| &line.1)), ["Ash", "Bay", "Cob", "Dew"]);
    assert!(expected[0].0 - expected[3].0 > 500.0 && !named.err.contains("warning"));
    for (file, warning) in [
        ("first.csv", "a wins 120"),
        ("second.csv", "b wins 120"),
        ("chess.csv", "b wins 120"),
        ("goals.csv", "a wins 120"),
    ] {
        let run = rate(file);
        assert_says(&run.err, &["warning", warning]);
        assert_says(&run.out, &["advantage 0"]);
        assert_eq!(board(&run.out), expected, "{file}");
    }
}

#[test]
fn neither_a_lucky_visitor_nor_a_team_of_1928_leads_the_board() {
    let old = (10..30).map(|day| format!("1928-05-{day},Old,Older,1"));
    let regular =
        (0..100).map(|game| format!("2024-01-01,Rival,Regular,{}", u8::from(game % 4 == 0)));
    let rows = old.chain(regular).chain(["2024-01-02,Visitor,Regular,1".into()]);
    let out = Folder::with("m.csv", &table("date,a,b,score", rows)).run("ratings m.csv").out;
    let names = Vec::from_iter(board(&out).into_iter().map(|line| line.1));
    assert_eq!(
        names,
        ["Regular", "Rival", "Visitor (provisional)", "Old (inactive)", "Older (inactive)"]
    );
    assert_says(&out, &["  1  2024-01-02  Visitor", " 20  1928-05-29  Old "]);
}

#[test]
fn a_strange_header_is_named_and_flags_map_it() {
    let folder =
        Folder::with("m.csv", "tourney_date,winner_name,loser_name,score\n20191014,A,Bay,6-4\n")
            .and("teams.csv", "match,date,team,player,score\n1,2024-01-01,x,y,1\n");
    let found = "`tourney_date`, `winner_name`, `loser_name`";
    assert_says(
        &folder.refusal("ratings m.csv"),
        &["row 1", "`date`, `a`, `b`", found, "--winner"],
    );
    let mapped = "ratings m.csv --column date=tourney_date --winner winner_name --loser loser_name";
    assert_says(&folder.refusal(mapped), &["20191014", "--date-format with %Y%m%d"]);
    let run = folder.run(&format!("{mapped} --date-format %Y%m%d"));
    assert_says(&run.out, &["2019-10-14  A "]);
    assert_says(&run.err, &["`date=tourney_date`", "not using `score`"]);
    assert_says(&folder.refusal("ratings teams.csv"), &["--teams"]);
}

#[test]
fn a_bank_on_another_scale_or_under_another_heading_gets_a_warning() {
    let bank = |header, rating: fn(f64) -> f64| {
        table(header, (0..=50).map(|n| format!("q{n},{}", rating(f64::from(n - 25) / 10.0))))
    };
    let folder = Folder::with("logits.csv", &bank("item,rating", |logit| logit))
        .and("points.csv", &bank("item,difficulty", |logit| 1500.0 + 174.0 * logit))
        .and("log.csv", "learner,item,correct\nx,q1,1\n");
    for program in ["classroom --classes 1", "replay log.csv"] {
        let said = |bank: &str| folder.run(&format!("{program} --bank {bank}")).err;
        assert_says(&said("logits.csv"), &["warning", "column `rating`", "-2.5 to 2.5"]);
        assert_says(&said("points.csv"), &["warning", "--column rating=difficulty"]);
    }
    let mapped = folder.run("classroom --classes 1 --bank points.csv --column rating=difficulty");
    assert!(!mapped.err.contains("warning"), "{}", mapped.err);
}

#[test]
fn a_log_that_would_be_misread_gets_a_warning() {
    let said = |rows: &str| {
        let log = format!("learner,item,correct,timestamp,domain,cohort,seconds\n{rows}");
        Folder::with("log.csv", &log).run("replay log.csv").err
    };
    assert_says(&said("x,a,1,20\nx,b,0,10\n"), &["row 3, column `timestamp`", "oldest first"]);
    assert_says(&said("x,a,1,,nouns\ny,a,0,,verbs\n"), &["row 3, column `domain`", "\"verbs\""]);
    assert_says(&said("x,a,1,,,3a\nx,b,0,,,4a\n"), &["row 3, column `cohort`"]);
    assert_says(&said("x,a,1,,,,2500\nx,b,0,,,,4100\n"), &["column `seconds`", "milliseconds"]);
    let odd = said("1.23457E+11,7,1,,NA\nx,7.0,1,,NA\n");
    assert_says(&odd, &["has rounded", "missing value", "two items"]);
    let sorted_by_learner = said("x,1 - 1,1,10,sums,3a,2\nx,11,0,20\ny,1 - 1,1,5,sums,4a,900\n");
    assert!(!sorted_by_learner.contains("warning"), "{sorted_by_learner}");
}

#[test]
fn two_spellings_of_any_kind_of_name_get_a_warning() {
    let [one, other] = ["red fox", "red\u{a0}fox"];
    let log = format!(
        "learner,item,correct,domain,domains,cohort\nZoë,{one},1,nouns,,3a\nZoe\u{308},{other},0,,Nouns|x,3A\n"
    );
    let bank = format!("item,rating,domain\n{one},1400,nouns\n{other},1500,Nouns\nTotal,2900,\n");
    let teams = format!(
        "match,date,team,player,score\nm1,0,{one},O'Neil,1\nm1,0,b,x,0\nM1,0,{other},O’Neil,1\nM1,0,b,x,0\n"
    );
    let folder = Folder::with("log.csv", &log)
        .and("bank.csv", &bank)
        .and("teams.csv", &teams)
        .and("capitals.csv", "learner,item,correct\nx,TOTAL,1\n")
        .and("matches.csv", &format!("date,a,b,score\n0,{one},x,1\n0,{other},x,0\n"))
        .and("pairs.csv", &format!("judge,a_x,b_x,preferred\n{one},0,1,a\n{other},1,2,b\n"));
    for (line, phrases) in [
        ("replay log.csv", &["two learners", "two items", "two domains", "two cohorts"][..]),
        ("replay capitals.csv --bank bank.csv", &["\"TOTAL\" and \"Total\""]),
        ("classroom --classes 1 --bank bank.csv", &["two items", "two domains", "row of totals"]),
        ("ratings matches.csv", &["row 3, column `a`", "two players"]),
        ("ratings --teams teams.csv", &["two matches", "two teams", "two players"]),
        ("preferences pairs.csv --preset linear", &["two judges"]),
    ] {
        assert_says(&folder.run(line).err, phrases);
    }
}

#[test]
fn one_mistyped_cell_of_a_survey_is_named_and_moves_nothing() {
    let rows = (0..60).map(|n| {
        let [a, b] = [n * 7 % 11, n * 3 % 10].map(|step| f64::from(step) / 10.0);
        let preferred = if (a - 0.6).abs() < (b - 0.6).abs() { "a" } else { "b" };
        format!("j{},{},{b},{preferred}", n % 2, if n == 9 { 1000.0 } else { a })
    });
    let folder = Folder::with("pairs.csv", &table("judge,a_speed,b_speed,preferred", rows));
    let out = folder.run("preferences pairs.csv --predict pairs.csv").out;
    assert_says(&out, &["row 11, column `a_speed`"]);
    let best: f64 = out.split_once("any judge: speed ").unwrap().1.trim().parse().unwrap();
    assert!((best - 0.6).abs() < 0.1, "{out}");
}

#[cfg(unix)]
#[test]
fn writing_to_standard_output_adds_to_the_file_behind_it() {
    let folder = Folder::with("log.csv", "learner,item,correct\nx,a,1\n").and("out.txt", "kept\n");
    let appending = File::options().append(true).open(folder.path("out.txt")).unwrap();
    let fresh = File::create(folder.path("new.txt")).unwrap();
    for (file, name, start) in [(appending, "out.txt", "kept\nitem,"), (fresh, "new.txt", "item,")]
    {
        let mut replay = folder.command("replay log.csv --bank-out /dev/stdout");
        assert!(replay.stdout(file).output().unwrap().status.success());
        let text = folder.read(name);
        assert!(text.starts_with(start) && text.contains("1 answers scored"), "{text}");
    }
}
