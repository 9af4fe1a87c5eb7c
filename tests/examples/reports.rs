//! The HTML reports.

use std::collections::BTreeSet;

use crate::run::{Folder, assert_says};

fn verdict(page: &str) -> &str {
    page.split_once("</h1>\n<p>").unwrap().1.split_once("</p>").unwrap().0
}

/// The colours of the strokes that stand before this name in the legends.
fn colours<'a>(pages: &'a [String], name: &str) -> BTreeSet<&'a str> {
    let entry = format!(">\n{name}\n</text>");
    let legends =
        pages.iter().flat_map(|page| page.match_indices(&entry).map(|(at, _)| &page[..at]));
    legends.map(|before| &before.rsplit_once("stroke=\"").unwrap().1[..7]).collect()
}

#[test]
fn each_opens_with_its_verdict_and_a_selector_keeps_its_colour() {
    let folder = Folder::new();
    let page = |line: &str| {
        folder.run(&format!("{line} --report page.html"));
        folder.read("page.html")
    };
    let bank: String = (0..60).map(|n| format!("q{n},{}\n", 600 + 30 * n)).collect();
    std::fs::write(folder.path("bank.csv"), format!("item,rating\n{bank}")).unwrap();
    std::fs::write(folder.path("flat.csv"), "item,level\na,1\nb,1\nc,1\n").unwrap();
    let pages = [
        page("classroom --classes 2 --bank bank.csv"),
        // The thesis's bands cannot aim at this, and are left out.
        page("classroom --classes 2 --bank flat.csv --target 0.99"),
        page("replay"),
    ];
    assert_says(verdict(&pages[0]), &["Aiming at 70%", "with thesis bands"]);
    assert_says(verdict(&pages[1]), &["may lack easy items"]);
    assert_says(verdict(&pages[2]), &["Of 28 pupils", "2 items may have a wrong answer key"]);
    assert!(!pages[2].contains("too few that are"), "200 items are enough");

    let names = playfit::comparison::Selector::ALL.iter().map(|selector| selector.name());
    let mut taken = BTreeSet::new();
    for name in names.chain(["as logged"]) {
        let colours = colours(&pages, name);
        assert!(colours.len() == 1 && colours.is_disjoint(&taken), "{name}: {colours:?}");
        taken.extend(colours);
    }
}

#[test]
fn a_small_bank_does_not_sag_and_one_with_no_range_is_explained() {
    let rows = (0..3000).map(|n| {
        let (learner, item) = (n / 30, n * 7 % 30);
        format!("{learner},{item},{}\n", n * 13 % 29 + learner % 10 > item + 3)
    });
    let folder =
        Folder::with("log.csv", &format!("learner,item,correct\n{}", rows.collect::<String>()));
    folder.run("replay log.csv --report page.html");
    assert!(!folder.read("page.html").contains("By the end of a sitting"));

    let rows = (0..3000).map(|n| format!("{},{},{}\n", n / 30, n % 30, (n / 30 + n) % 2));
    let folder =
        Folder::with("log.csv", &format!("learner,item,correct\n{}", rows.collect::<String>()));
    folder.run("replay log.csv --report page.html");
    assert_says(&folder.read("page.html"), &["By the end of a sitting", "too few that are easy"]);
}

#[test]
fn a_short_log_of_partial_scores_gets_a_fair_baseline_and_no_praise() {
    let folder = Folder::with("log.csv", "learner,item,correct\nx,a,0.25\nx,b,0.75\n");
    let out = folder.run("replay log.csv --report page.html").out;
    // Always forecasting 0.5 is off by 0.25 each time.
    assert!(out.lines().any(|line| line.starts_with("Brier") && line.ends_with("0.0625")), "{out}");
    assert_says(verdict(&folder.read("page.html")), &["50% right", "Too few answers"]);
}
