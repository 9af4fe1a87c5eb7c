//! A coach and its learner.

use playfit::selector::{
    Adaptation, DomainPolicy, Layer, Layered, LearnerModel, Mastery, PlacementTest, Policy,
    Repeats, Request, SignalRules, Steering, Timing,
};
use playfit::{Answer, Bank, Coach, Estimate, Item, Learner, Timestamp, Turn};
use serde::{Deserialize, Serialize};

use crate::input::Input;
use crate::subject::{Refused, Saved, Subject, assert_estimate, assert_share, exercise};

/// The last two have the same FNV-1a hash, which is a third of a name's key.
const NAMES: &[&str] =
    &["", "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "é\0", "costarring", "liquid"];

#[derive(Serialize, Deserialize)]
#[serde(bound = "Coach<M, P>: Saved, Learner<M>: Saved")]
pub struct Game<M: LearnerModel, P> {
    pub coach: Coach<M, P>,
    pub learner: Learner<M>,
    pub now: Timestamp,
}

pub fn start<M: LearnerModel, P: Policy>(model: M, policy: P, mut input: Input<'_>)
where
    Game<M, P>: Subject,
{
    let coach = Coach::from_parts(Bank::new(items(&mut input)).unwrap_or_default(), model, policy);
    exercise(Game { learner: coach.new_learner(), coach, now: Timestamp::ZERO }, input);
}

pub fn layered(input: &mut Input<'_>) -> Layered {
    input.configure(Layered::default(), |model, input| match input.below(6) {
        0 => Timing::high_speed_high_stakes(input.duration()).map(|rule| model.with_timing(rule)),
        1 => Ok(model.with_timing(Timing::ignored())),
        _ => model.with_prior(input.pick(Layer::ALL), input.number()),
    })
}

pub fn steering(input: &mut Input<'_>) -> Steering {
    input.configure(Steering::default(), |policy, input| match input.below(3) {
        0 => Steering::new(input.number()),
        1 => policy.with_gain(input.number()),
        _ => policy.with_exploration(input.number()),
    })
}

fn items(input: &mut Input<'_>) -> Vec<Item> {
    let count = input.below(5);
    let mut item = || {
        (0..input.below(4)).fold(Item::new(input.pick(NAMES)), |item, _| match input.below(9) {
            0 => item.with_rating(input.number()),
            1 => item.with_level(input.number::<f64>() as i32),
            2 => item.with_deviation(input.number()),
            3 => item.with_domain(input.pick(NAMES)),
            4 => item.with_domains([input.pick(NAMES), input.pick(NAMES)]),
            5 => item.with_time_limit(input.duration()),
            6 => item.into_template(),
            7 => item.with_features([(input.pick(NAMES), input.number::<f64>())]),
            _ => item.with_choices(input.size() as u32),
        })
    };
    (0..count).map(|_| item()).collect()
}

fn answer(input: &mut Input<'_>) -> Answer {
    let answer = match input.below(8) {
        0 => Answer::skipped(),
        1 => Answer::timed_out(),
        2 => input.score::<f64>().into(),
        3 => Answer::right().after_failures(input.size() as u32),
        _ => input.flag().into(),
    };
    if input.flag() { answer.after(input.duration()) } else { answer }
}

impl<M: LearnerModel, P: Policy> Subject for Game<M, P>
where
    Self: Saved,
{
    fn call(&mut self, input: &mut Input<'_>) -> Result<(), Refused> {
        let Self { coach, learner, now } = self;
        match input.below(16) {
            0 | 1 => coach.add_items(items(input))?,
            2 => coach.retire(input.pick(NAMES))?,
            3 => coach.restore(input.pick(NAMES))?,
            4 => change_a_setting(coach, input)?,
            5 => *now = input.time(),
            6 => match input.below(4) {
                0 => learner.begin_sitting(),
                2 => *learner = coach.new_learner_in(input.pick(NAMES), None)?,
                1 => *learner = coach.new_learner(),
                _ => {
                    *learner =
                        coach.new_learner_from(Estimate::new(input.number(), input.number())?)
                }
            },
            7 => {
                // The same answer many times over is what drives state to its bounds.
                let (id, answer) = (input.pick(NAMES), answer(input));
                coach.record_item(learner, id, answer, *now)?;
                // A time that seems to be in milliseconds is refused from its third repeat on.
                (0..input.below(40))
                    .for_each(|_| drop(coach.record_item(learner, id, answer, *now)));
            }
            8 => {
                let barred = input.pick(NAMES);
                let turn = coach.next_where(learner, *now, |item| item.id() != barred, input)?;
                assert_ne!(turn.item(), barred);
            }
            9 => self.check_reports(),
            10 => {
                let (id, answer) = (input.pick(NAMES), answer(input));
                let seen = coach.observe_item(learner, id, answer, *now, input)?;
                coach.absorb(&seen.evidence).unwrap();
                assert_eq!(coach.absorb(&seen.evidence), Ok(0), "counted twice");
            }
            11 => self.run_the_school(input)?,
            12 => self.play_a_candidate(input)?,
            _ => self.play_a_turn(input)?,
        }
        Ok(())
    }
}

impl<M: LearnerModel, P: Policy> Game<M, P> {
    fn play_a_turn(&mut self, input: &mut Input<'_>) -> Result<(), Refused> {
        let Self { coach, learner, now } = self;
        let turn = coach.next(learner, *now, input)?;
        assert!(!coach.item(turn.item()).unwrap().is_retired());
        assert_eq!(coach.bank().items()[turn.index()].id(), turn.item());
        self.answer_once(turn, answer(input));
        Ok(())
    }

    fn play_a_candidate(&mut self, input: &mut Input<'_>) -> Result<(), Refused> {
        let candidates = items(input);
        let turn = self.coach.choose(&mut self.learner, &candidates, self.now, input)?;
        assert_eq!(candidates[turn.index()].id(), turn.item());
        self.answer_once(turn, answer(input));
        Ok(())
    }

    /// An answer to an open turn counts once, unless its time seems to be in milliseconds.
    fn answer_once(&mut self, turn: Turn, answer: Answer) {
        let Self { coach, learner, now } = self;
        match coach.record(learner, turn.clone(), answer, *now) {
            Ok(feedback) => assert_estimate(feedback.skill()),
            Err(error) => return assert!(error.to_string().contains("milliseconds"), "{error}"),
        }
        assert!(coach.record(learner, turn, Answer::right(), *now).is_err(), "counted twice");
    }

    fn run_the_school(&mut self, input: &mut Input<'_>) -> Result<(), Refused> {
        let Self { coach, learner, now } = self;
        match input.below(9) {
            0 => coach.edit_items(items(input))?,
            1 => coach.set_bank(Bank::new(items(input))?)?,
            2 => coach.reset_item(input.pick(NAMES))?,
            3 => coach.take_back(learner)?,
            4 => assert_estimate(coach.regrade(learner, answer(input))?.skill()),
            5 => {
                let request = input.configure(Request::default(), |request, input| {
                    if input.flag() {
                        request.with_target(input.number())
                    } else {
                        request.in_domains([input.pick(NAMES)])
                    }
                });
                coach.worksheet(learner, input.size(), &request, *now, input)?;
            }
            6 => {
                let test = PlacementTest::new(input.number(), input.size())?;
                coach.next_in_test(learner, &test, *now, input)?;
            }
            7 => {
                let level = Mastery::of_level(input.number::<f64>() as i32);
                let mastery = input.configure(level, |mastery, input| match input.below(3) {
                    0 => Mastery::of_rating(input.number()),
                    1 => mastery.with_success(input.number()),
                    _ => Ok(mastery.in_domain(input.pick(NAMES))),
                });
                assert_share(coach.chance_of_mastery(learner, &mastery, *now)?.get());
            }
            _ => {
                let turn = learner.open_turns().nth(input.below(4)).cloned();
                turn.map(|turn| coach.record(learner, turn, answer(input), *now)).transpose()?;
            }
        }
        Ok(())
    }

    fn check_reports(&self) {
        let Self { coach, learner, now } = self;
        for report in coach.items() {
            assert_estimate(report.difficulty());
            assert_share(coach.chance(learner, report.item().id(), *now).unwrap().get());
        }
        for domain in coach.domains() {
            assert_estimate(coach.skill_in(learner, domain, *now).unwrap());
        }
    }
}

fn change_a_setting<M: LearnerModel, P: Policy>(
    coach: &mut Coach<M, P>,
    input: &mut Input<'_>,
) -> Result<(), Refused> {
    use Adaptation::{Frozen, Full, ItemsFrozen};
    match input.below(10) {
        0 => coach.set_repeats(Repeats::After(input.size() as u32))?,
        1 => coach.set_repeats(Repeats::NextSitting)?,
        2 => coach.set_adaptation(input.pick(&[Full, ItemsFrozen, Frozen])),
        3 => coach.set_signal_rules(input.pick(&[SignalRules::Standard, SignalRules::Thesis])),
        4 => coach.set_sitting_gap(input.duration())?,
        5 => {
            let policy = input.pick(&[DomainPolicy::any(), DomainPolicy::weakest_first()]);
            coach.set_domain_policy(policy)?;
        }
        6 => {
            let rules = [Repeats::UnseenFirst, Repeats::WhenNeeded, Repeats::Review];
            coach.set_repeats(rules[input.size() % 3])?;
        }
        7 => coach.set_take_backs(input.flag()),
        8 => coach.set_memory(input.size(), input.size())?,
        _ => {
            let weights = (0..input.below(4)).map(|_| (input.pick(NAMES), input.number()));
            coach.set_domain_policy(DomainPolicy::mix(weights)?)?;
        }
    }
    Ok(())
}
