//! Ordinary tables that are easy to misread. The reader's own tests are in `bindings/tables`.

use std::fs::File;

use playfit::SeededRng;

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
    for (file, note) in [
        ("first.csv", "a wins 120"),
        ("second.csv", "b wins 120"),
        ("chess.csv", "b wins 120"),
        ("goals.csv", "a wins 120"),
    ] {
        let run = rate(file);
        assert_says(&run.err, &["note", note]);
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
        [
            "Regular",
            "Rival",
            "Visitor (provisional)",
            "Old (inactive, unlinked group 2)",
            "Older (inactive, unlinked group 2)"
        ]
    );
    assert_says(&out, &["  1  2024-01-02  Visitor", " 20  1928-05-29  Old "]);
}

#[test]
fn a_strange_header_is_named_and_flags_map_it() {
    let folder =
        Folder::with("m.csv", "tourney_date,winner_name,loser_name,score\n20191014,A,Bay,6-4\n")
            .and("teams.csv", "match,date,team,player,score\n1,2024-01-01,x,y,1\n");
    let found = "`tourney_date`, `winner_name`, `loser_name`";
    assert_says(&folder.refusal("ratings m.csv"), &["row 1", "`a`, `b`", found, "--winner"]);
    let mapped = "ratings m.csv --column date=tourney_date --winner winner_name --loser loser_name";
    assert_says(&folder.refusal(mapped), &["20191014", "--date-format with %Y%m%d"]);
    let run = folder.run(&format!("{mapped} --date-format %Y%m%d"));
    assert_says(&run.out, &["2019-10-14  A "]);
    assert_says(&run.err, &["`date=tourney_date`", "`winner=winner_name`"]);
    assert_says(&folder.refusal("ratings teams.csv"), &["--teams"]);
}

/// The lines of a file below its header.
fn lines(folder: &Folder, name: &str) -> Vec<String> {
    folder.read(name).lines().skip(1).map(String::from).collect()
}

/// The positions of `rows` newest first, and sorted by each of two of their cells.
fn other_orders(rows: &[String], cells: [usize; 2]) -> [Vec<usize>; 3] {
    let sorted_by = |cell: usize| {
        let mut order = Vec::from_iter(0..rows.len());
        order.sort_by_key(|&at| rows[at].split(',').nth(cell));
        order
    };
    [(0..rows.len()).rev().collect(), sorted_by(cells[0]), sorted_by(cells[1])]
}

/// Each order of the rows prints the same, and forecasts each row alike.
fn assert_order_is_no_matter(
    line: &str,
    header: &str,
    rows: &[String],
    cells: [usize; 2],
) -> Folder {
    let line = format!("{line} t.csv --predictions p.csv");
    let mut folder = Folder::with("t.csv", &table(header, rows.to_vec()));
    let (clean, chances) = (folder.run(&line).out, lines(&folder, "p.csv"));
    for order in other_orders(rows, cells) {
        folder = folder.and("t.csv", &table(header, order.iter().map(|&at| rows[at].clone())));
        assert_eq!(folder.run(&line).out, clean);
        assert!(lines(&folder, "p.csv").iter().eq(order.iter().map(|&at| &chances[at])));
    }
    folder
}

#[test]
fn sixty_growing_pupils_improve_in_any_order_of_the_log() {
    let mut rng = SeededRng::new(1);
    let items = Vec::from_iter((0..100).map(|_| 1500.0 + 200.0 * rng.normal()));
    let rows = Vec::from_iter((0..60 * 300).map(|turn| {
        let (item, skill) = (rng.index(items.len()), 1100.0 + 900.0 * f64::from(turn) / 18_000.0);
        let is_right = rng.uniform() < 1.0 / (1.0 + 10_f64.powf((items[item] - skill) / 400.0));
        format!("p{},q{item},{is_right},{}", turn % 60, 1_700_000_000 + 60 * turn)
    }));
    let bank =
        table("item,rating", (0..).zip(&items).map(|(id, rating)| format!("q{id},{rating}")));
    let header = "learner,item,correct,timestamp";
    let folder = assert_order_is_no_matter("replay", header, &rows, [0, 1])
        .and("bank.csv", &bank)
        .and("t.csv", &table(header, rows.into_iter().rev()));
    folder.run("replay t.csv --bank bank.csv --report r.html");
    assert_says(&folder.read("r.html"), &["60 clearly improved", "newest first"]);
}

/// Matches among eight players, the first of whom are the strongest.
fn league(row: impl Fn(u32, [usize; 2], bool) -> String) -> Vec<String> {
    let mut rng = SeededRng::new(2);
    let game = |day: u32| {
        let a = rng.index(8);
        let b = (a + 1 + rng.index(7)) % 8;
        row(
            1_600_000_000 + 86_400 * day,
            [a, b],
            rng.uniform() < 0.5 + (b as f64 - a as f64) / 15.0,
        )
    };
    (0..300).map(game).collect()
}

#[test]
fn matches_give_one_board_in_any_order_with_dates_or_without() {
    let dated = league(|at, [a, b], won| format!("{at},p{a},p{b},{}", u8::from(won)));
    assert_order_is_no_matter("ratings --fit-until 2021-01-01", "date,a,b,score", &dated, [1, 2]);

    let undated = league(|_, [a, b], won| format!("p{a},p{b},{}", u8::from(won)));
    let rate = |order: &[usize]| {
        let rows = order.iter().map(|&at| undated[at].clone());
        Folder::with("t.csv", &table("a,b,score", rows)).run("ratings t.csv").out
    };
    let [reversed, by_player, by_result] = other_orders(&undated, [0, 2]).map(|it| rate(&it));
    assert!(reversed == by_player && reversed == by_result && !reversed.contains("1970"));
    let rating = |name: &str| board(&reversed).iter().find(|line| line.1 == name).unwrap().0;
    assert!(rating("p0") > rating("p4") && rating("p4") > rating("p7"), "{reversed}");
}

#[test]
fn teams_give_one_board_in_any_order_with_dates_or_without() {
    let games = league(|at, [a, b], won| {
        format!("m{at},{at},Red,p{a},{}\nm{at},{at},Blue,p{b},{}", u8::from(won), u8::from(!won))
    });
    let header = "match,date,team,player,score";
    assert_order_is_no_matter("ratings --teams", header, &games, [3, 4]);
    let rate = |rows: Vec<String>| {
        Folder::with("t.csv", &table(header, rows)).run("ratings --teams t.csv --column date=").out
    };
    assert_eq!(rate(games.iter().rev().cloned().collect()), rate(games));
}

#[cfg(unix)]
#[test]
fn a_log_that_is_out_of_order_may_come_through_a_pipe() {
    use std::io::Write;
    use std::process::Stdio;

    let log = "learner,item,correct,timestamp\nx,a,1,30\nx,a,0,20\nx,b,0,10\n";
    let folder = Folder::with("log.csv", log);
    folder.run("replay log.csv --warm-up 2 --fit --predictions file.csv");
    let mut replay = folder.command("replay /dev/stdin --warm-up 2 --fit --predictions pipe.csv");
    let mut child = replay.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(log.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(folder.read("pipe.csv"), folder.read("file.csv"));
}

#[test]
fn results_in_words_are_read_and_unplayed_fixtures_and_totals_are_left_out() {
    let rate = |header: &str, words: [&str; 3], tail: &str| {
        let rows = ["Ash,Bay", "Bay,Cob", "Cob,Ash", "Ash,Cob"].into_iter().zip([0, 1, 2, 1]);
        let rows = (14..)
            .zip(rows)
            .map(|(day, (sides, at))| format!("{day}/10/2019,{sides},{}", words[at]));
        let folder = Folder::with("m.csv", &(table(header, rows) + tail));
        folder.typing("ratings m.csv", "")
    };
    let clean = rate("date,a,b,score", ["1", "0", "0.5"], "");
    assert_says(&clean.out, &["2019-10-17  Ash"]);
    for (result, words) in [
        ("winner", ["model_a", "model_b", "tie"]),
        ("winner", ["ash", "Cob", "draw"]),
        ("score", ["H", "A", "D"]),
        ("score", ["A", "B", "tie"]),
        ("score", ["3-1", "0:2", "2 - 2"]),
    ] {
        assert_eq!(rate(&format!("date,a,b,{result}"), words, "").out, clean.out, "{words:?}");
    }
    let tail = "03/11/2019,Ash,Dew,\nTBD,Dew,Bay,n/a\n04/11/2019,Ash,Dew,NC\nTotal,,,1.5\n";
    let run = rate("date,a,b,score", ["1", "0", "0.5"], tail);
    assert_eq!(run.out, clean.out);
    assert_says(&run.err, &["rows 6, 7, 8: left out", "row 9: left out, as totals"]);
    let points =
        rate("date,a,b,a_points,b_points", ["2,0", "0,1", "1,1"], "03/11/2019,Ash,Dew,NA,NA\n");
    assert_eq!(points.out, clean.out);
    assert_says(&rate("date,a,b,score", ["A", "A", "D"], "").err, &["error", "score:A=away"]);
    assert_says(&rate("date,a,b,winner", ["Ash", "Cob", ""], "").err, &["error", "winner:=draw"]);
}

/// Four matches on four days, as a's win, b's win, a draw and b's win.
fn four_matches(header: &str, rows: [&str; 4]) -> String {
    table(header, (1..).zip(rows).map(|(day, row)| format!("2024-01-0{day},{row}")))
}

#[test]
fn other_forms_of_results_give_the_clean_board() {
    let rate = |text: &str, flags: &str| {
        Folder::with("m.csv", text).typing(&format!("ratings m.csv --system glicko {flags}"), "")
    };
    let with_results = |heading: &str, [a, b, c, d]: [&str; 4]| {
        let rows = [("Ash,Bay", a), ("Bay,Cob", b), ("Cob,Ash", c), ("Ash,Cob", d)];
        let rows = rows.map(|(sides, result)| format!("{sides},{result}"));
        four_matches(&format!("date,a,b,{heading}"), rows.each_ref().map(String::as_str))
    };
    let clean = with_results("score", ["1", "0", "0.5", "0"]);
    let winner_first = with_results("winner,score", ["Ash,2-1", "Cob,3-0", "draw,1-1", "Cob,1-0"]);
    let drawn = |heading: &str, [won, level]: [&str; 2]| {
        let rows = [("Ash,Bay", won), ("Cob,Bay", won), ("Cob,Ash", level), ("Cob,Ash", won)];
        let rows = rows.map(|(sides, result)| format!("{sides},{result}"));
        four_matches(&format!("date,winner,loser,{heading}"), rows.each_ref().map(String::as_str))
    };
    let expected = board(&rate(&clean, "").out);
    assert_eq!(expected.len(), 3);
    for (text, flags) in [
        (with_results("score", ["1", "2", "X", "2"]), ""),
        (with_results("winner", ["1", "2", "x", "2"]), ""),
        (with_results("score", ["2:1 (0:1)", "0:1 (0:0)", "1:1 (1:0)", "2:3 (2:0)"]), ""),
        (clean.clone() + "2024-01-05,Ash,BYE,1\n2024-01-06,Ash,Bay,-:-\n", ""),
        (winner_first.clone(), "--column score="),
        (drawn("score", ["2-1", "1-1"]), "--winner winner --loser loser"),
        (drawn("draw", ["no", "yes"]), ""),
    ] {
        let run = rate(&text, flags);
        assert_eq!(board(&run.out), expected, "{text}{}", run.err);
    }
    let mirrored = four_matches("", ["Bay,Ash,0", "Cob,Bay,1", "Ash,Cob,0.5", "Cob,Ash,1"]);
    for (text, phrase) in [
        (winner_first, "row 3, column `winner`: this contradicts `score`"),
        (with_results("score", ["2", "0", "1", "0"]), "row 2, column `score`"),
        (with_results("score", ["1", "0", "1-1 (4-3)", "0"]), "row 4, column `score`"),
        (clean + &mirrored, "4 matches seem to be listed twice"),
    ] {
        assert_says(&rate(&text, "").err, &["error", phrase]);
    }
}

#[test]
fn teams_may_have_won_or_lost_and_a_bye_is_no_match() {
    let rate = |[won, lost]: [&str; 2], tail: &str| {
        let text = format!("match,team,player,score\n1,r,x,{won}\n1,b,y,{lost}\n{tail}");
        Folder::with("t.csv", &text).run("ratings --teams t.csv").out
    };
    assert_eq!(rate(["Won", "Lost"], "2,r,y,Won\n2,BYE,BYE,Lost\n"), rate(["1", "0"], ""));
}

#[test]
fn finishing_places_never_rank_the_last_first() {
    let races = |heading: &str, places: [&str; 3]| {
        let rows = (0..12).flat_map(|race| {
            let runners = ["Ash", "Bay", "Cob"].into_iter().zip(places);
            runners.map(move |(name, place)| format!("{race},2024-01-01,{name},{place}"))
        });
        Folder::with("t.csv", &table(&format!("match,date,player,{heading}"), rows))
    };
    let numbers = ["1", "2", "3"];
    for (heading, places, flags) in [
        ("place", numbers, ""),
        ("place", ["1st", "2nd", "DNF"], ""),
        ("place", numbers, "--column score=place"),
        ("positionOrder", numbers, "--column score=positionOrder"),
        ("result", numbers, "--column place=result"),
        ("result", ["3", "2", "1"], "--column points=result"),
        ("result", ["25", "18", "15"], "--column score=result"),
    ] {
        let out = races(heading, places).run(&format!("ratings --teams t.csv {flags}")).out;
        let names = Vec::from_iter(board(&out).into_iter().map(|line| line.1));
        assert_eq!(names, ["Ash", "Bay", "Cob"], "{heading} {flags}");
    }
    for (heading, places, flags) in [
        ("result", numbers, ""),
        ("result", numbers, "--column score=result"),
        ("rank", ["2", "5", "9"], "--column score=rank"),
    ] {
        let refusal = races(heading, places).refusal(&format!("ratings --teams t.csv {flags}"));
        assert_says(&refusal, &["--column place="]);
    }
}

#[test]
fn two_spellings_of_a_team_or_a_judge_are_one() {
    let teams = |[team, player]: [&str; 2]| {
        let rows = format!("1,Red Fox,Zoë,1\n1,{team},x,1\n1,b,y,0\n2,a,{player},1\n2,b,y,0\n");
        let folder = Folder::with("t.csv", &format!("match,team,player,score\n{rows}"));
        folder.run("ratings --teams t.csv").out
    };
    assert_eq!(teams(["red\u{a0}fox", "Zoe\u{308}"]), teams(["Red Fox", "Zoë"]));
    let matches = |name: &str| {
        let folder = Folder::with("m.csv", &format!("a,b,score\nRed Fox,x,1\n{name},x,0\n"));
        folder.run("ratings m.csv").out
    };
    assert_eq!(matches("RED\u{a0}FOX"), matches("Red Fox"));
    let pairs = "judge,a_x,b_x,preferred\nZoë,0,1,left\nZoe\u{308},1,2,model_b\n";
    let out = Folder::with("p.csv", pairs).run("preferences p.csv --preset linear").out;
    assert_says(&out, &["names only one"]);
}

#[test]
fn a_rewritten_bank_keeps_the_users_own_columns() {
    let bank = "Question;item;Elo;Answer;answers\n1, 2 or é?;a;1400;-5;x|y\n=1+1;b;1600;1/2;007\n";
    let log = "learner,item,correct\nx,a,0\nx,new,1\n";
    let (folder, mut rating) = (Folder::with("bank.csv", bank).and("log.csv", log), 1400.0);
    for _ in 0..2 {
        folder.run("replay log.csv --bank bank.csv --bank-out bank.csv --column rating=elo");
        let text = folder.read("bank.csv").replace('"', "");
        let [header, a, b, new] = Vec::from_iter(text.lines())[..] else { panic!("{text}") };
        assert!(header.ends_with("template,suspect,Question,Elo,Answer,answers"), "{header}");
        let updated: f64 = a.split(',').nth(1).unwrap().parse().unwrap();
        assert!(updated > std::mem::replace(&mut rating, updated), "a was missed: {a}");
        assert!(a.ends_with(&format!(",1, 2 or é?,{updated},-5,x|y")), "{a}");
        assert!(
            b.contains(",'=1+1,") && b.ends_with(",1/2,007") && new.starts_with("new,"),
            "{text}"
        );
    }
}

#[test]
fn every_report_repeats_what_was_said_of_its_input() {
    let pairs = (0..40).map(|n| format!("{},{},{},a", ["<b>", "<B>"][n % 2], n % 7, n % 5 + 7));
    let folder = Folder::with("log.csv", "learner,item,correct,room\n<b>,a,1\n<B>,a,0\n")
        .and("bank.csv", "item,rating\na,1400\nb,1500\nTotal,2900\n")
        .and("pairs.csv", &table("judge,a_x,b_x,preferred", pairs));
    let warning = "&quot;&lt;B&gt;&quot; and &quot;&lt;b&gt;&quot; count as two";
    for (line, phrases) in [
        (
            "replay log.csv --bank bank.csv",
            &[warning, "left out, as totals", "taken to be oldest first", "not using `room`"][..],
        ),
        ("preferences pairs.csv --preset linear", &[warning]),
        ("classroom --classes 1 --bank bank.csv", &["left out, as totals"]),
    ] {
        folder.run(&format!("{line} --report r.html"));
        assert_says(&folder.read("r.html"), phrases);
    }
}

#[test]
fn one_mistyped_cell_of_a_survey_is_refused_with_the_cure() {
    let rows = (0..60).map(|n| {
        let [a, b] = [n * 7 % 11, n * 3 % 10].map(|step| f64::from(step) / 10.0);
        let preferred = if (a - 0.6).abs() < (b - 0.6).abs() { "a" } else { "b" };
        format!("j{},{},{b},{preferred}", n % 2, if n == 9 { 1000.0 } else { a })
    });
    let folder = Folder::with("pairs.csv", &table("judge,a_speed,b_speed,preferred", rows));
    let (line, cure) = ("preferences pairs.csv --predict pairs.csv", "--map a_speed:1000=skip");
    assert_says(&folder.refusal(line), &["row 11, column `a_speed`", cure]);
    let out = folder.run(&format!("{line} {cure}")).out;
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
        assert!(text.starts_with(start) && text.contains("1 answer scored"), "{text}");
    }
}
