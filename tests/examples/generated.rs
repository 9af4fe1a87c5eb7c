//! Features in the examples.

use playfit::SeededRng;

use crate::run::{Folder, assert_says};

#[test]
fn the_mazes_follow_the_curve() {
    let out = Folder::new().run("mazes --players 30 --candidates 20 --curve 0.85,0.45").out;
    let rows = out.lines().skip_while(|line| !line.contains("wanted")).skip(1).take(2);
    let chances = rows.map(|row| row.split_whitespace().nth(2).unwrap().parse::<f64>().unwrap());
    let misses = Vec::from_iter(chances.zip([0.85, 0.45]).map(|(it, wanted)| (it - wanted).abs()));
    assert!(misses.len() == 2 && misses.iter().all(|&miss| miss < 0.07), "{out}");
}

#[test]
fn replay_learns_feature_columns_and_writes_them_back_with_the_bank() {
    let (mut log, mut rng) = ("learner,item,correct,feature_<b>\n".to_owned(), SeededRng::new(1));
    for row in 0..1500 {
        let carries = rng.index(5);
        let is_right = rng.uniform() < 0.9 - 0.15 * carries as f64;
        log += &format!("{},sum {row},{is_right},{carries}\n", row / 50);
    }
    let folder = Folder::with("log.csv", &log);
    let run = folder.run("replay log.csv --bank-out bank.csv --report page.html");
    assert_says(&run.out, &["<b>: each 1 more adds"]);
    assert_says(&folder.read("page.html"), &["&lt;b&gt;: each 1 more adds"]);
    assert!(folder.read("bank.csv").lines().next().unwrap().ends_with(",feature_<b>"));
    folder.run("replay log.csv --bank bank.csv");
}
