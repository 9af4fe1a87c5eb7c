//! Real choices: Dutch travellers between two train trips (`Train` in R's mlogit), and adults'
//! ratings of Sokoban puzzles (Chu, Zheng and Fan, 2025).

use anyhow::Result;
use playfit::SeededRng;
use playfit::neuroevo::{Choice, Pair, Performance, Survey, Trainer};
use support::{Column, Table};

/// `a` came first. A judge's name is a number, after any letters.
fn read(file: &str, settings: &[&str], traits: &[&str]) -> Result<Survey> {
    let mut table = Table::open(support::data_dir().join(file), &["judge"], &Default::default())?;
    let columns = |prefix: &str, names: &[&str]| -> Result<Vec<Column>> {
        names.iter().map(|name| table.column(&format!("{prefix}_{name}"))).collect()
    };
    let lists = [columns("a", settings)?, columns("b", settings)?, columns("judge", traits)?];
    let (judge, preferred) = (table.column("judge")?, table.column("preferred")?);
    let mut survey = Survey::new(settings, traits)?;
    while let Some(row) = table.next_row()? {
        let list = |at: usize| -> Result<Vec<f64>> {
            lists[at].iter().map(|&column| row.number(column)).collect()
        };
        let judge = row.text(judge)?.trim_start_matches(char::is_alphabetic).parse()?;
        let choice = row.one_of(preferred, &[("a", Choice::First), ("b", Choice::Second)])?;
        survey.record_choice(judge, &list(0)?, &list(1)?, choice, &list(2)?)?;
    }
    Ok(survey)
}

fn train_trips() -> Result<Survey> {
    read("preferences_train.csv", &["change", "comfort", "price", "time"], &[])
}

fn sokoban() -> Result<Survey> {
    let settings = ["area", "completion", "floor", "log_search", "shortest", "walls"];
    read("preferences_sokoban.csv", &settings, &["age", "familiarity", "gaming"])
}

fn print(case: &str, results: [&Performance; 2]) {
    for (name, result) in ["default", "linear"].into_iter().zip(results) {
        println!(
            "{case}, {} pairs, {name}: accuracy {:.1}, confidence {:.1}, log loss {:.4}",
            result.pairs(),
            100.0 * result.accuracy(),
            100.0 * result.confidence(),
            result.log_loss()
        );
    }
}

/// The default's and the linear model's results on the pairs that are held out.
fn score(
    case: &str,
    survey: &Survey,
    is_held_out: impl Fn(&Pair<'_>) -> bool,
) -> Result<[Performance; 2]> {
    let (training, held_out) =
        (survey.filtered(|pair| !is_held_out(pair)), survey.filtered(&is_held_out));
    let result =
        |trainer: Trainer| trainer.fit(&training, &mut SeededRng::new(1))?.evaluate(&held_out);
    let results = [result(Trainer::default())?, result(Trainer::linear())?];
    print(case, results.each_ref());
    Ok(results)
}

#[test]
#[ignore = "needs the data in PLAYFIT_DATA"]
fn held_out_travellers_are_predicted_at_least_as_well_as_by_the_linear_model() -> Result<()> {
    let survey = train_trips()?;
    let mut overconfidence = 0.0;
    for remainder in 0..3 {
        let case = format!("trains, judge % 3 = {remainder}");
        let [default, linear] = score(&case, &survey, |pair| pair.player() % 3 == remainder)?;
        assert!(default.log_loss() < linear.log_loss());
        overconfidence += (default.confidence() - default.accuracy()) / 3.0;
        // The other two thirds were seen in tuning.
        assert!(remainder != 0 || default.accuracy() >= 0.70);
    }
    assert!(overconfidence.abs() < 0.04, "{overconfidence}");
    Ok(())
}

#[test]
#[ignore = "needs the data in PLAYFIT_DATA"]
fn new_train_trips_are_still_predicted_with_confidence() -> Result<()> {
    let trainer = Trainer::default().with_held_out_designs(true).with_folds(3)?;
    let validation = trainer.cross_validate(&train_trips()?, &mut SeededRng::new(1))?;
    let designs = validation.new_designs().unwrap();
    print("trains, new trips", [designs.model(), designs.linear()]);
    assert!(designs.model().log_loss() < designs.linear().log_loss().min(0.60));
    Ok(())
}

#[test]
#[ignore = "needs the data in PLAYFIT_DATA"]
fn new_sokoban_players_are_predicted_well() -> Result<()> {
    let (survey, mut loss) = (sokoban()?, 0.0);
    for remainder in 0..3 {
        let case = format!("Sokoban, judge % 3 = {remainder}");
        loss += score(&case, &survey, |pair| pair.player() % 3 == remainder)?[0].log_loss() / 3.0;
    }
    assert!(loss <= 0.60, "{loss}");
    Ok(())
}

#[test]
#[ignore = "needs the data in PLAYFIT_DATA"]
fn new_sokoban_puzzles_are_doubted() -> Result<()> {
    let (survey, mut loss) = (sokoban()?, 0.0);
    // No pair joins two sets, and each player met all eight puzzles of theirs.
    let mut sets: Vec<Vec<&[f64]>> = Vec::new();
    for games in survey.pairs().map(|pair| [pair.preferred(), pair.other()]) {
        let touched = sets.extract_if(.., |set| games.iter().any(|game| set.contains(game)));
        let mut joined: Vec<_> = touched.flatten().filter(|game| !games.contains(game)).collect();
        joined.extend(games);
        sets.push(joined);
    }
    assert_eq!(sets.iter().map(Vec::len).collect::<Vec<_>>(), [8; 3]);
    for set in &sets {
        let is_in_set = |pair: &Pair<'_>| set.contains(&pair.preferred());
        loss += score("Sokoban, a set of puzzles", &survey, is_in_set)?[0].log_loss() / 3.0;
    }
    assert!(loss <= 0.72, "{loss}");
    Ok(())
}
