//! The selector's types, in the middle of play.

use std::time::Duration;

use anyhow::Result;
use playfit::elo::Elo;
use playfit::glicko::{Glicko, Glicko2};
use playfit::selector::{
    Adaptation, Bands, Calibration, Cue, Director, DomainPolicy, Evidence, FixedChance, Knob,
    Layer, Layered, LearnerModel, Pacing, Policy, Reason, Repeats, Request, Rival, SignalRules,
    Steering, Streak, Timing,
};
use playfit::{
    Answer, Bank, Coach, Estimate, Item, Learner, Probability, Score, SeededRng, Shortfall, Signal,
};

use crate::fixtures::{Fixtures, Saved};
use crate::ratings::NOW;

const MINUTE: Duration = Duration::from_secs(60);

pub fn list(fixtures: &mut Fixtures) {
    let (any, weakest) = (DomainPolicy::any(), DomainPolicy::weakest_first());
    let mix = DomainPolicy::mix([("sums", 2.0), ("words", 1.0)]).unwrap();
    let (steering, fixed) = (Steering::new(0.7).unwrap(), FixedChance::new(0.7).unwrap());
    list_game(fixtures, "layered", (Layered::default(), steering.clone(), mix));
    list_game(fixtures, "elo", (Elo::default(), fixed, weakest));
    list_game(fixtures, "glicko", (Glicko::thesis(), Bands::thesis(), any.clone()));
    list_game(fixtures, "glicko2", (Glicko2::default(), steering, any));
    list_school(fixtures);
    list_flash_cards(fixtures);
    list_generated_levels(fixtures);
    list_doubtful_times(fixtures);
    list_parts(fixtures);
    list_enums(fixtures);
    list_sitting(fixtures);
}

fn bank() -> Result<Bank> {
    Ok(Bank::new([
        Item::new("2 + 2").with_level(1).with_domain("sums"),
        Item::new("7 × 8").with_level(3).with_domain("sums").with_choices(4),
        Item::new("naïve").with_rating(1650.5).with_deviation(40.0).with_domain("words"),
        Item::new("unrated"),
    ])?)
}

/// After a timed answer to each item and one more, with an item retired and a turn pending.
fn mid_play<M: LearnerModel, P: Policy>(
    (model, policy, domains): (M, P, DomainPolicy),
) -> Result<(Coach<M, P>, Learner<M>)> {
    let mut coach = Coach::from_parts(bank()?, model, policy);
    coach.set_domain_policy(domains)?;
    coach.set_repeats(Repeats::After(2))?;
    let mut learner = coach.new_learner();
    for (turn, id) in (0..).zip(["2 + 2", "7 × 8", "naïve", "unrated", "7 × 8"]) {
        let answer = Answer::from(turn != 1).after(Duration::from_secs(4 + turn));
        coach.record_item(&mut learner, id, answer, NOW + Duration::from_secs(20 * turn))?;
    }
    coach.retire("2 + 2")?;
    let now = NOW + 2 * MINUTE;
    coach.next_where(&mut learner, now, |item| item.id() == "naïve", &mut SeededRng::new(1))?;
    Ok((coach, learner))
}

fn list_game<M, P>(fixtures: &mut Fixtures, name: &str, parts: (M, P, DomainPolicy))
where
    M: LearnerModel + Clone,
    P: Policy + Clone,
    Coach<M, P>: Saved,
    Learner<M>: Saved,
    Calibration<M>: Saved,
    Evidence<M>: Saved,
{
    let coach = std::cell::OnceCell::new();
    fixtures.tagged(
        &format!("coach_{name}"),
        || Ok(mid_play(parts.clone())?.0),
        |loaded| {
            let items: Vec<_> = loaded.items().map(|it| (it.answers(), it.is_retired())).collect();
            assert_eq!(items, [(1, true), (2, false), (1, false), (1, false)]);
            assert!(loaded.domains().eq(["sums", "words"]));
            assert_eq!(loaded.policy().target().get(), 0.7);
            coach.get_or_init(|| loaded);
        },
    );
    fixtures.tagged(
        &format!("learner_{name}"),
        || Ok(mid_play(parts.clone())?.1),
        |mut learner| {
            assert_eq!((learner.answers(), learner.last_played()), (5, Some(NOW + 2 * MINUTE)));
            let (mut coach, now) = (coach.get().unwrap().clone(), NOW + 3 * MINUTE);
            let (turn, before) = (learner.pending().unwrap().clone(), coach.skill(&learner, now));
            assert_eq!(turn.item(), "naïve");
            let feedback = coach.record(&mut learner, turn, Answer::right(), now).unwrap();
            assert!(feedback.skill().rating() > before.rating());
        },
    );
    let fresh = || Coach::from_parts(bank().unwrap(), parts.0.clone(), parts.1.clone());
    let answers = |coach: &Coach<M, P>| coach.items().map(|it| it.answers()).collect::<Vec<_>>();
    fixtures.tagged(
        &format!("calibration_{name}"),
        || Ok(mid_play(parts.clone())?.0.calibration().clone()),
        |calibration| {
            let mut coach = fresh();
            coach.adopt(&calibration).unwrap();
            assert_eq!(answers(&coach), [1, 2, 1, 1]);
            if name == "layered" {
                // Levels 1 and 3 stood for 1250 and 1750.
                let items = [bank().unwrap().items(), &[Item::new("new").with_level(5)]].concat();
                let mut wider =
                    Coach::from_parts(Bank::new(items).unwrap(), parts.0.clone(), parts.1.clone());
                wider.adopt(&calibration).unwrap();
                assert_eq!(wider.item("new").unwrap().difficulty().rating().round(), 2250.0);
            }
        },
    );
    fixtures.tagged(
        &format!("evidence_{name}"),
        || {
            let ((coach, mut learner), mut rng) = (mid_play(parts.clone())?, SeededRng::new(1));
            let miss = Answer::wrong().after(Duration::from_secs(6));
            let seen =
                coach.observe_item(&mut learner, "naïve", miss, NOW + 3 * MINUTE, &mut rng)?;
            Ok(seen.evidence.unwrap())
        },
        |evidence| {
            let mut coach = fresh();
            assert_eq!((coach.absorb([&evidence]), answers(&coach)), (Ok(1), vec![0, 0, 1, 0]));
            assert!(coach.item("naïve").unwrap().difficulty().rating() > 1650.5);
        },
    );
}

/// With a worksheet open, and an answer that can be taken back.
fn list_school(fixtures: &mut Fixtures) {
    let item = || {
        Item::new("6 × _").with_domains(["sums", "gaps"]).with_time_limit(MINUTE).into_template()
    };
    let make = || {
        let (mut coach, mut learner) = mid_play::<Layered, Steering>(Default::default())?;
        coach.add_items([item()])?;
        coach.set_repeats(Repeats::UnseenFirst)?;
        coach.set_memory(100, 10)?;
        coach.set_take_backs(true);
        let (request, now) = (Request::default().with_target(0.9)?, NOW + 3 * MINUTE);
        let sheet = coach.worksheet(&mut learner, 3, &request, now, &mut SeededRng::new(1))?;
        coach.record(&mut learner, sheet[1].clone(), false, now)?;
        Ok((coach, learner))
    };
    fixtures.plain("homework", make, |(coach, mut learner): (Coach, Learner)| {
        assert_eq!(coach.bank().get("6 × _"), Some(&item()));
        coach.regrade(&mut learner, true).unwrap();
        coach.take_back(&mut learner).unwrap();
        assert!(learner.open_turns().map(|turn| turn.id()).eq([1, 2, 3, 0]));
        assert_eq!(learner.answers(), 5);
    });
}

/// With reviews, a mistyped level, a later batch, a rota of domains, a balance, and doubt about the order.
fn list_flash_cards(fixtures: &mut Fixtures) {
    let both = || Request::default().in_domains(["odd", "even"]).unwrap();
    let card = |level: i32| {
        Item::new(level.to_string())
            .with_level(level)
            .with_domain(["even", "odd"][level as usize % 2])
    };
    let make = || {
        let mut coach = Coach::new(Bank::new((1..=10).chain([999]).map(card))?);
        coach.set_repeats(Repeats::Review)?;
        let mut learner = coach.new_learner_from(Estimate::new(1000.0, 50.0)?);
        coach.record_item(&mut learner, "10", true, NOW)?;
        coach.add_items([card(11)])?;
        coach.record_item(&mut learner, "11", false, NOW)?;
        coach.worksheet(&mut learner, 1, &both(), NOW, &mut SeededRng::new(1))?;
        Ok((coach, learner))
    };
    fixtures.plain("flash_cards", make, |(coach, mut learner): (Coach, Learner)| {
        let [typo, late] = ["999", "11"].map(|id| coach.item(id).unwrap().difficulty());
        assert!((typo.rating() - 1500.0).abs() < 50.0 && late.deviation() > 250.0);
        let days = ["10", "11"]
            .map(|id| coach.next_review(&learner, id).unwrap().unwrap().days_since(NOW).ceil());
        assert_eq!(days, [3.0, 1.0]);
        let first = learner.open_turns().next().unwrap().index();
        let second =
            coach.next_with(&mut learner, &both(), NOW, &mut SeededRng::new(2)).unwrap().index();
        let [first, second] = [first, second].map(|at| coach.bank().items()[at].domain());
        assert_ne!(first, second);
    });
    let variants = (Reason::Review, [Repeats::WhenNeeded, Repeats::Review]);
    fixtures.plain("review_enums", || Ok(variants), |loaded| assert_eq!(loaded, variants));
}

/// With features learnt on a bank's item and on candidates, retries, a boss, and a candidate's turn pending.
fn list_generated_levels(fixtures: &mut Fixtures) {
    let level = |size: u32| {
        Item::new("level").with_features([("size", f64::from(size))]).with_domain("caves")
    };
    let pacing = || Pacing::in_tries([1.2, 3.0]).unwrap();
    let make = || {
        let bank = Bank::new([level(3).with_rating(1400.0)])?;
        let (mut coach, mut rng) =
            (Coach::from_parts(bank, Layered::default(), pacing()), SeededRng::new(1));
        let mut learner = coach.new_learner();
        coach.record_item(&mut learner, "level", true, NOW)?;
        let mut evidence = None;
        for size in (0..40).map(|turn| 1 + turn % 4) {
            let turn = coach.choose(&mut learner, &[level(size)], NOW, &mut rng)?;
            let answer = Answer::right().after_failures(u32::from(size > 2));
            evidence = coach.observe(&mut learner, turn, answer, NOW, &mut rng)?.evidence;
            coach.absorb(&evidence)?;
        }
        coach.choose(&mut learner, &[level(9)], NOW, &mut rng)?;
        Ok((coach, learner, evidence))
    };
    type Game = (Coach<Layered, Pacing>, Learner, Option<Evidence>);
    fixtures.plain("generated_levels", make, |(mut coach, mut learner, evidence): Game| {
        let reports = coach.feature_reports();
        assert!(
            reports
                .iter()
                .map(|it| (it.is_correction(), it.range()))
                .eq([(false, 1.0..=4.0), (true, 3.0..=3.0)])
        );
        assert!(reports[0].points_per_step().rating() > 100.0);
        assert!(coach.retry_gain(Probability::saturating(0.3)).rating() > 100.0);
        assert_eq!(Coach::new(Bank::default()).absorb(&evidence), Ok(1));
        let pending = learner.pending().unwrap().clone();
        assert!(coach.record(&mut learner, pending, false, NOW).unwrap().chance().get() < 0.3);
        assert_eq!(coach.item("level").unwrap().answers(), 1);
    });
    fixtures.tagged("pacing", || Ok(pacing()), |loaded| assert_eq!(loaded, pacing()));
    fixtures.tagged("item", || Ok(level(3)), |loaded| assert_eq!(loaded, level(3)));
}

/// A learner whose last two response times seemed to be milliseconds.
fn list_doubtful_times(fixtures: &mut Fixtures) {
    let coach = || Coach::new(Bank::new([Item::new("7 × 8").with_time_limit(MINUTE)]).unwrap());
    let answer = |learner: &mut Learner| {
        coach().record_item(learner, "7 × 8", Answer::right().after(Duration::from_secs(4000)), NOW)
    };
    let make = || {
        let mut learner = coach().new_learner();
        (0..2).try_for_each(|_| answer(&mut learner).map(drop))?;
        Ok(learner)
    };
    fixtures.tagged("doubtful_times", make, |mut learner| assert!(answer(&mut learner).is_err()));
}

fn list_parts(fixtures: &mut Fixtures) {
    let learner = || Ok::<_, anyhow::Error>(mid_play::<Layered, Steering>(Default::default())?.1);
    fixtures.tagged("bank", bank, |loaded| assert_eq!(loaded.items(), bank().unwrap().items()));
    fixtures.tagged(
        "turn",
        || Ok(learner()?.pending().unwrap().clone()),
        |turn| assert_eq!((turn.item(), turn.index()), ("naïve", 2)),
    );
    fixtures.tagged(
        "progress",
        || Ok(learner()?.progress().clone()),
        |it| assert_eq!((it.answers(), it.success_rate().unwrap().get()), (5, 0.8)),
    );
    // Each layer has its own prior, so that two which changed places would show.
    let priors = || Layer::ALL.iter().map(|&layer| (layer, f64::from(layer as u8 + 1) * 10.0));
    fixtures.tagged(
        "layered",
        || {
            let model = Layered::default().with_timing(Timing::high_speed_high_stakes(MINUTE)?);
            Ok(priors().try_fold(model, |model, (layer, prior)| model.with_prior(layer, prior))?)
        },
        |model| {
            let layers = [Layer::Class, Layer::Form, Layer::Item, Layer::Repetition];
            assert_eq!(layers.map(|layer| model.prior(layer)), [10.0, 60.0, 110.0, 150.0]);
        },
    );
    fixtures.tagged(
        "steering",
        || Ok(Steering::new(0.8)?.with_gain(0.1)?.with_exploration(0.25)?),
        |policy| assert_eq!((policy.target().get(), policy.exploration().get()), (0.8, 0.25)),
    );
    fixtures.tagged(
        "fixed_chance",
        || Ok(FixedChance::new(0.6)?),
        |policy| assert_eq!(policy.target().get(), 0.6),
    );
    fixtures.tagged("bands", || Ok(Bands::thesis()), |policy| assert_eq!(policy, Bands::thesis()));
}

/// postcard saves a variant's position, so new ones go last.
fn list_enums(fixtures: &mut Fixtures) {
    use Reason::{Calibrating, DomainMix, NearestToAim, Repeated, WeakestDomain};
    let variants = (
        [Shortfall::NothingEasier, Shortfall::NothingHarder],
        [NearestToAim, Calibrating, WeakestDomain, DomainMix, Repeated],
        [Repeats::NextSitting, Repeats::After(3)],
        [Adaptation::Full, Adaptation::ItemsFrozen, Adaptation::Frozen],
        [SignalRules::Standard, SignalRules::Thesis],
    );
    fixtures.plain("selector_enums", || Ok(variants), |loaded| assert_eq!(loaded, variants));
}

fn list_sitting(fixtures: &mut Fixtures) {
    fixtures.tagged("knob", knob, |knob| {
        assert_eq!((knob.target().get(), knob.is_frozen()), (0.8, true));
        assert!(knob.level().is_some_and(|level| level < 12));
    });
    fixtures
        .tagged("rival", rival, |it| assert_eq!((it.rounds_left(), it.target().get()), (3, 0.6)));
    fixtures.tagged("director", director, |mut director| {
        assert_eq!((director.game(), director.time_left()), (0, 18 * MINUTE));
        let cue = director.next(NOW + 2 * MINUTE);
        assert!(matches!(cue, Cue::CheckIn { concern: Signal::Rushing, .. }), "{cue:?}");
    });
    // Wins at 0.25 and 0.25 are together rarer than the thesis's 0.1, but neither is alone.
    let win = |streak: &mut Streak| streak.record(Score::WIN, Probability::saturating(0.25), None);
    fixtures.tagged(
        "streak",
        || {
            let mut streak = Streak::thesis();
            win(&mut streak);
            Ok(streak)
        },
        |mut streak| assert_eq!(win(&mut streak), Some(Signal::Praise)),
    );
}

fn knob() -> Result<Knob> {
    let mut knob = Knob::log(1.0, 50.0)?.with_levels(12)?.with_target(0.8)?.with_max_step(0.2)?;
    for won in [true, true, true, false, true] {
        knob.record(knob.setting(), won)?;
    }
    knob.set_frozen(true);
    Ok(knob)
}

/// Two rounds into the second match.
fn rival() -> Result<Rival> {
    let (mut rival, mut rng) = (Rival::new(5)?.with_target(0.6)?, SeededRng::new(1));
    for round in 0..7 {
        rival.play(round % 3 > 0, &mut rng);
    }
    Ok(rival)
}

/// Waiting for the reply to a check-in.
fn director() -> Result<Director> {
    let mut director = Director::new(20 * MINUTE, &[10 * MINUTE, 5 * MINUTE])?;
    let _ = director.next(NOW);
    director.record([Signal::Rushing], NOW + 2 * MINUTE)?;
    let _ = director.next(NOW + 2 * MINUTE);
    Ok(director)
}
