//! Any shapes, weights, evolutions, surveys, studies and surfaces.

use playfit::Real;
use playfit::neuroevo::{
    Activation, Choice, Crossover, Evolution, GeneticAlgorithm, Network, PairwiseFitness,
    PreferenceModel, Selection, Shape, Study, Surface, Survey, Trainer, Tuner,
};

use crate::input::Input;
use crate::subject::{Refused, Subject, assert_share, exercise, through_json};

const CHOICES: [Choice; 3] = [Choice::First, Choice::Second, Choice::Same];

/// Builds and uses what `bytes` choose.
pub fn fuzz(bytes: &[u8]) {
    // A refused constructor leaves nothing to call.
    let _ = start(&mut Input(bytes));
}

fn start(input: &mut Input<'_>) -> Result<(), Refused> {
    match input.below(8) {
        0 | 1 => run::<f64>(shape(input)?, input)?,
        2 => run::<f32>(shape(input)?, input)?,
        3 | 4 => {
            let shape = shape(input)?;
            if shape.weight_count() <= 100 {
                exercise(Evolution::new(&algorithm(input), shape, input)?, *input);
            }
        }
        5 if input.byte() == 0 => {
            let mut study = Study::new([("a", input.number()..=input.number())], input)?;
            for _ in 0..3 {
                let _ = study.call(input);
            }
            through_json(&study);
        }
        5 => train(&survey(input)?, input)?,
        _ => {
            // Counts and kinds are small whole numbers, so offer many of those.
            let length = input.below(60);
            let numbers = (0..length).map(|_| match input.byte() {
                small @ 0..192 => f32::from(small % 4),
                _ => input.number(),
            });
            tune(Surface::new(&numbers.collect::<Vec<_>>())?, &Tuner::default(), input);
        }
    }
    Ok(())
}

fn shape(input: &mut Input<'_>) -> Result<Shape, Refused> {
    let activations = [Activation::Sigmoid, Activation::Tanh, Activation::Relu, Activation::Linear];
    let sizes: Vec<usize> = (0..input.below(18)).map(|_| input.size()).collect();
    let shape = Shape::new(&sizes)?.with_hidden_activation(input.pick(&activations));
    Ok(through_json(&shape.with_output_activation(input.pick(&activations))))
}

fn run<F: Real>(shape: Shape, input: &mut Input<'_>) -> Result<(), Refused> {
    let pattern = input.numbers::<F>(5);
    let weights: Vec<F> = pattern.into_iter().cycle().take(shape.weight_count()).collect();
    evaluate(Network::new(shape, &weights)?, input)
}

pub(crate) fn evaluate<F: Real>(
    network: Network<'_, F>,
    input: &mut Input<'_>,
) -> Result<(), Refused> {
    let shape = network.shape();
    let inputs = input.numbers(shape.input_count());
    let mut scratch = vec![F::nan(); shape.neuron_count() + 1 - input.below(3)];
    let outputs = network.evaluate(&inputs, &mut scratch)?.to_vec();
    assert!(outputs.len() == shape.output_count() && outputs.iter().all(|x| x.is_finite()));

    let (output, mut gradient) = (input.size(), vec![F::nan(); inputs.len()]);
    match network.gradient(&inputs, output, &mut gradient, &mut scratch) {
        Ok(value) => assert!(value == outputs[output] && gradient.iter().all(|x| x.is_finite())),
        Err(_) => assert!(gradient.iter().all(|x| x.is_nan()), "a refused call wrote a gradient"),
    }
    Ok(())
}

fn algorithm(input: &mut Input<'_>) -> GeneticAlgorithm {
    let small = GeneticAlgorithm::default().with_population(4).unwrap().with_generations(8);
    input.configure(small.unwrap(), |algorithm, input| match input.below(12) {
        0 => algorithm.with_population(input.size()),
        1 => algorithm.with_elites(input.size()),
        2 => algorithm.with_tournament_size(input.size()),
        3 => Ok(algorithm.with_selection(Selection::Proportional)),
        4 => Ok(algorithm.with_crossover(Crossover::Uniform)),
        5 => algorithm.with_crossover_chance(input.number()),
        6 => algorithm.with_mutation_chance(input.number()),
        7 => algorithm.with_mutation_deviation(input.number()),
        8 => algorithm.with_bounds(input.number()..=input.number()),
        9 => algorithm.with_generations(input.size()),
        10 => algorithm.with_target_fitness(input.number()),
        _ => algorithm.with_patience(input.size()),
    })
}

/// Loading checks that every weight is within the algorithm's bounds.
impl Subject for Evolution {
    fn call(&mut self, input: &mut Input<'_>) -> Result<(), Refused> {
        let best = self.champion().map(|champion| champion.fitness());
        let count = self.ask().len() + usize::from(input.byte() == 255);
        self.tell(&input.numbers(count))?;
        assert!(self.champion().map(|champion| champion.fitness()) >= best);
        Ok(())
    }
}

fn survey(input: &mut Input<'_>) -> Result<Survey, Refused> {
    let (settings, traits) = (input.below(4), input.below(2));
    let mut survey = Survey::new(&["a", "b", "c"][..settings], &["age"][..traits])?;
    for _ in 0..input.below(12) {
        let [preferred, other, traits] = [settings, settings, traits].map(|n| input.numbers(n));
        let (before, player) = (survey.clone(), input.below(4) as u32);
        let recorded = match input.below(4) {
            0 => survey.record_choice(player, &preferred, &other, input.pick(&CHOICES), &traits),
            1 => {
                let games = [&preferred, &other, &other].map(|game| (game, input.number()));
                survey.record_stars(player, &games, &traits)
            }
            _ => survey.record(player, &preferred, &other, &traits),
        };
        if recorded.is_err() {
            assert_eq!(survey, before);
        }
    }
    Ok(through_json(&survey))
}

/// Every survey with a winner in it can be fitted.
pub(crate) fn train(survey: &Survey, input: &mut Input<'_>) -> Result<(), Refused> {
    let _ = (survey.warnings(), PairwiseFitness::paper(survey)?);
    let model = match input.below(8) {
        0 => Trainer::default().with_members(1)?.fit(survey, input).unwrap(),
        1..4 => Trainer::linear().fit(survey, input).unwrap(),
        _ => Trainer::single_network(algorithm(input)).fit(survey, input)?,
    };
    assert!(model.evaluate(survey).unwrap().log_loss().is_finite());
    ask(&through_json(&model), input)
}

pub(crate) fn ask(model: &PreferenceModel, input: &mut Input<'_>) -> Result<(), Refused> {
    tune(model.surface(), &Tuner::default(), input);
    let (settings, traits) = (model.setting_names().len(), model.trait_names().len());
    let [a, b, traits] = [settings, settings, traits].map(|count| input.numbers(count));
    assert_share(model.chance_of_first(&a, &b, &traits)?.get());
    Ok(())
}

impl Subject for Study {
    fn call(&mut self, input: &mut Input<'_>) -> Result<(), Refused> {
        let tester = input.below(3) as u32;
        let pair = self.next(tester, input)?;
        let second = if input.below(4) == 0 { input.numbers(1) } else { pair.second().into() };
        self.record(tester, pair.first(), &second, input.pick(&CHOICES), input)?;
        let best = self.best_for(tester).unwrap();
        assert_share(best.regret());
        assert!(self.setting_ranges().iter().zip(best.settings()).all(|(it, at)| it.contains(at)));
        assert!(!self.camps().unwrap().is_empty() && self.model().is_ok());
        Ok(())
    }
}

pub(crate) fn tune<F: Real>(surface: Surface<'_, F>, tuner: &Tuner<F>, input: &mut Input<'_>) {
    let start = input.numbers(surface.setting_ranges().len());
    let traits = input.numbers(surface.trait_ranges().len());
    let (mut settings, mut gradient) = (start.clone(), start.clone());
    let tuning = match input.below(16) {
        0 => tuner.best(surface, &mut settings, &traits),
        _ => tuner.step(surface, &mut settings, &traits),
    };
    let Ok(tuning) = tuning else {
        return assert_eq!(format!("{settings:?}"), format!("{start:?}"));
    };
    assert_share(tuning.fun());
    for (at, range) in surface.setting_ranges().enumerate() {
        let is_kept = settings[at] == start[at];
        assert!(if tuner.is_frozen(at) { is_kept } else { range.contains(&settings[at]) });
    }
    assert_share(surface.gradient(&settings, &traits, &mut gradient).unwrap());
    assert!(gradient.iter().all(|slope| slope.is_finite()));
    assert_share(surface.chance(&start, &settings, &traits).unwrap().get());
}
