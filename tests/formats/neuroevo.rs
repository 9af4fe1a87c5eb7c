//! Networks, an evolution in progress, surveys and trained models.

use anyhow::Result;
use playfit::SeededRng;
use playfit::neuroevo::{
    Activation, Choice, Crossover, Evolution, GeneticAlgorithm, Shape, Study, Survey, Trainer,
    Tuner,
};

use crate::fixtures::{FOLDER, Fixtures};

pub fn list(fixtures: &mut Fixtures) {
    fixtures.tagged("shape", shape, |shape| {
        assert!(shape.sizes().eq([2, 2, 1]));
        assert_eq!(shape.hidden_activation(), Activation::Relu);
        assert_eq!(shape.output_activation(), Activation::Linear);
    });
    fixtures.tagged(
        "genetic_algorithm",
        || {
            let algorithm = algorithm()?.with_crossover(Crossover::Uniform).with_runs(3)?;
            let algorithm = algorithm.with_tournament_size(2)?.with_mutation_chance(0.1)?;
            Ok(algorithm.with_target_fitness(0.95)?.with_patience(5)?)
        },
        |algorithm| {
            assert_eq!((algorithm.population(), algorithm.generations()), (4, 10));
            assert_eq!((algorithm.runs(), algorithm.target_fitness()), (3, Some(0.95)));
        },
    );
    fixtures.tagged("evolution", evolution, |mut evolution| {
        assert_eq!((evolution.generation(), evolution.ask().len()), (2, 4));
        evolution.tell(&[0.0, 0.8, 0.0, 0.0]).unwrap();
        assert_eq!(evolution.champion().unwrap().generation(), 3);
    });
    fixtures.tagged(
        "champion",
        || Ok(evolution()?.champion().unwrap().clone()),
        |best| {
            assert_eq!((best.fitness(), best.generation()), (0.75, 1));
            assert_eq!(best.network().weights().len(), 9);
        },
    );
    fixtures.tagged("survey", survey, |survey| {
        assert_eq!((survey.len(), &*survey.trait_names()[0]), (2, "age"));
        let pair = survey.pairs().last().unwrap();
        assert_eq!(
            (pair.player(), pair.preferred(), pair.traits()),
            (8, &[3.0, 0.1][..], &[9.0][..])
        );
    });
    fixtures.tagged("survey_of_answers", answers, |survey| {
        let pairs: Vec<_> = survey.pairs().map(|it| (it.preferred_first(), it.is_tie())).collect();
        assert_eq!(pairs[2..5], [(Some(false), false), (Some(true), true), (None, false)]);
    });
    fixtures.tagged("study", study, |mut study| {
        let mut rng = SeededRng::new(1);
        assert_eq!((study.survey().len(), &study.setting_ranges()[0]), (7, &(1.0..=4.0)));
        let pair = study.next(8, &mut rng).unwrap();
        study.record(8, pair.first(), pair.second(), Choice::Same, &mut rng).unwrap();
        assert!(study.best_for(8).unwrap().regret() <= 1.0);
    });
    fixtures.tagged("study_redeclared", redeclared_study, |mut study| {
        // Four pairs have a speed of 1, which is more than the range's width below it.
        assert_eq!((study.survey().len(), study.pairs_set_aside()), (3, 4));
        let settings = [("speed", 1.0..=4.0), ("entropy", 0.0..=1.0)];
        study.redeclare(settings, &mut SeededRng::new(1)).unwrap();
        assert!(study.survey().pairs().eq(answers().unwrap().pairs()));
    });
    fixtures.tagged("model_with_appeals", model_with_appeals, |model| {
        // Of two equal games the second won four times in five, and 2 always beat 3.
        assert!(model.chance_of_first(&[1.0], &[1.0], &[]).unwrap().get() < 0.3);
        assert!(model.chance(&[2.0], &[3.0], &[]).unwrap().get() > 0.75);
    });
    fixtures.tagged(
        "tuner",
        || Ok(Tuner::default().with_max_step(0.1)?.with_frozen(33)?),
        |it| assert_eq!((it.max_step(), it.is_frozen(33), it.is_frozen(1)), (0.1, true, false)),
    );
    for name in ["model_hills", "model_linear", "model_single_network"] {
        list_model(fixtures, name);
    }
}

/// A model's numbers must also keep their meaning, so what it predicted is kept beside it. A later
/// format's fixture is therefore the first one, saved again.
fn list_model(fixtures: &mut Fixtures, name: &str) {
    let first = || -> Result<playfit::neuroevo::PreferenceModel> {
        let json = std::fs::read_to_string(format!("{FOLDER}/v1/{name}.json"))?;
        Ok(serde_json::from_str(&json)?)
    };
    let predict = |model: &playfit::neuroevo::PreferenceModel| {
        model.chance(&[0.4, 0.6], &[0.7, 0.3], &[0.8]).unwrap().get()
    };
    let predicted = fixtures.released_json(&format!("{name}_chance"));
    fixtures.tagged(name, first, |model| {
        assert_eq!((model.setting_names().len(), model.trait_names().len()), (2, 1));
        assert!((predict(&model) - predicted.parse::<f64>().unwrap()).abs() < 1e-9);
    });
}

fn shape() -> Result<Shape> {
    let shape = Shape::new(&[2, 2, 1])?.with_hidden_activation(Activation::Relu);
    Ok(shape.with_output_activation(Activation::Linear))
}

fn algorithm() -> Result<GeneticAlgorithm> {
    Ok(GeneticAlgorithm::paper().with_population(4)?.with_generations(10)?)
}

fn evolution() -> Result<Evolution> {
    let shape = Shape::new(&[2, 2, 1])?.with_hidden_activation(Activation::Tanh);
    let mut evolution = Evolution::new(&algorithm()?, shape, &mut SeededRng::new(1))?;
    evolution.tell(&[0.25, 0.75, 0.5, 0.0])?;
    evolution.tell(&[0.5, 0.25, 0.5, 0.5])?;
    Ok(evolution)
}

fn survey() -> Result<Survey> {
    let mut survey = Survey::new(&["speed", "entropy"], &["age"])?;
    survey.record(7, &[1.0, 0.5], &[2.0, 0.9], &[6.5])?;
    survey.record(8, &[3.0, 0.1], &[1.0, 0.5], &[9.0])?;
    Ok(survey)
}

fn answers() -> Result<Survey> {
    let mut survey = survey()?;
    survey.record_choice(8, &[2.0, 0.2], &[4.0, 0.3], Choice::Second, &[9.0])?;
    survey.record_choice(9, &[2.0, 0.2], &[2.5, 0.3], Choice::Same, &[7.0])?;
    survey.record_ranking(9, &[[3.0, 0.5], [2.0, 0.5], [1.0, 0.5]], &[7.0])?;
    Ok(survey)
}

fn study() -> Result<Study> {
    cut_short(&Study::from_survey(&answers()?, &mut SeededRng::new(1))?)
}

fn redeclared_study() -> Result<Study> {
    let mut study = study()?;
    study.redeclare([("speed", 2.5..=3.5)], &mut SeededRng::new(1))?;
    cut_short(&study)
}

/// Cuts a study to four members, to keep the files small.
fn cut_short(study: &Study) -> Result<Study> {
    let mut saved = serde_json::to_value(study)?;
    saved["V3"]["study"]["members"].as_array_mut().unwrap().truncate(4);
    Ok(serde_json::from_value(saved)?)
}

fn model_with_appeals() -> Result<playfit::neuroevo::PreferenceModel> {
    let mut survey = Survey::new(&["level"], &[])?;
    for player in 0..200 {
        let choice = if player % 5 == 0 { Choice::First } else { Choice::Second };
        survey.record_choice(player, &[1.0], &[1.0], choice, &[])?;
        survey.record_choice(player, &[2.0], &[3.0], Choice::First, &[])?;
        survey.record_choice(player, &[3.0], &[2.0], Choice::Second, &[])?;
    }
    Ok(Trainer::default().with_members(6)?.fit(&survey, &mut SeededRng::new(1))?)
}
