//! The HTML reports.

use std::collections::BTreeSet;

use playfit::SeededRng;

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

/// A timed log of pupils who start near 1500 and gain `growth` points over their answers. The 100
/// questions run from 900 to 1900, in four domains from "t0", the easiest, to "t3". `question`
/// picks one from the answer's number.
fn class_log(
    [pupils, answers]: [usize; 2],
    growth: f64,
    question: fn(usize, &mut SeededRng) -> usize,
) -> Folder {
    let mut rng = SeededRng::new(7);
    let mut log = String::from("learner,item,correct,timestamp,domain\n");
    for answer in 0..answers {
        let at = 1_725_267_600 + answer / 20 * 86_400 + answer % 20 * 30;
        for pupil in 0..pupils {
            let item = question(answer, &mut rng);
            let gained = growth * (answer as f64 / answers as f64 - 0.5);
            let lead =
                1400.0 + 200.0 * pupil as f64 / pupils as f64 + gained - 900.0 - 10.0 * item as f64;
            let is_right = rng.uniform() < 1.0 / (1.0 + 10_f64.powf(-lead / 400.0));
            log += &format!("p{pupil},q{item},{is_right},{at},t{}\n", item / 25);
        }
    }
    Folder::with("log.csv", &log)
}

/// The counts of pupils who have not mastered a domain, and who have.
fn mastery(page: &str, domain: &str) -> [u32; 2] {
    let row = page.split_once(&format!("<tr><td>{domain}</td><td>")).unwrap().1;
    let mut cells = row.split("</td><td>");
    [(); 2].map(|()| cells.next().unwrap().parse().unwrap())
}

#[test]
fn questions_in_one_order_get_no_claim_of_change_and_the_page_says_why() {
    let orders: [fn(usize, &mut SeededRng) -> usize; 2] = [|n, _| n, |n, _| 99 - n];
    for order in orders {
        let folder = class_log([25, 100], 0.0, order);
        // A bank that was calibrated on such a log cannot vouch for it either.
        for flags in ["--bank-out bank.csv", "--bank bank.csv", "--model elo"] {
            let out = folder.run(&format!("replay log.csv --report page.html {flags}")).out;
            let page = folder.read("page.html");
            for text in [&out, verdict(&page)] {
                assert_says(text, &["Growth cannot be told from the difficulty of the questions"]);
            }
            assert_says(&page, &["in a different order"]);
            assert!(["has grown", "has fallen", "Talk to"].iter().all(|it| !page.contains(it)));
        }
    }
}

#[test]
fn mastery_does_not_depend_on_which_domain_came_last() {
    let orders: [fn(usize, &mut SeededRng) -> usize; 2] = [|n, _| n, |n, _| 99 - n];
    for order in orders {
        let folder = class_log([25, 100], 0.0, order);
        folder.run("replay log.csv --report page.html");
        // Every pupil's true chance is over 89% on a typical "t0", and under 57% on a typical "t2".
        let [easy, hard] = ["t0", "t2"].map(|it| mastery(&folder.read("page.html"), it));
        assert!(easy[0] == 0 && easy[1] >= 5, "{easy:?}");
        assert!(hard[0] >= 20 && hard[1] == 0, "{hard:?}");
    }
}

#[test]
fn sixty_who_grow_on_questions_in_varied_orders_all_improve_and_steady_ones_do_not() {
    let bank: String = (0..100).map(|n| format!("q{n},{}\n", 900 + 10 * n)).collect();
    let growing = class_log([60, 400], 600.0, |_, rng| rng.index(100))
        .and("bank.csv", &format!("item,rating\n{bank}"));
    for flags in ["", "--bank bank.csv"] {
        let out = growing.run(&format!("replay log.csv --report page.html {flags}")).out;
        for text in [&out, verdict(&growing.read("page.html"))] {
            assert_says(text, &["60 clearly improved and 0 clearly fell back"]);
        }
    }
    let steady = class_log([60, 400], 0.0, |_, rng| rng.index(100));
    steady.run("replay log.csv --report page.html");
    let page = steady.read("page.html");
    assert!(page.matches("<td>no clear change</td>").count() >= 57);
    assert!(!page.contains("misjudged"), "no difficulty was declared");
}

#[test]
fn a_single_answer_is_written_in_the_singular_and_shows_nothing() {
    let folder = Folder::with("log.csv", "learner,item,correct,domain\nx,a,1,sums\n");
    let out = folder.run("replay log.csv --report page.html").out;
    assert_says(&out, &["1 answer, 1 learner, 1 item\n", "No pupil has enough answers"]);
    let page = folder.read("page.html");
    assert_says(verdict(&page), &["1 answer cannot show whether the work suited them"]);
    assert_eq!(mastery(&page, "sums"), [0, 0]);
}
