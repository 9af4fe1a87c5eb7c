//! The coach that needs no heap.

use allocation_counter::measure;
use playfit_adaptive_selector::{
    DomainPolicy, Error, Observation, PocketCoach, PocketLearner, Reason, Repeats, Shortfall,
    Steering,
};
use siphasher::sip::SipHasher13;

use crate::*;

type Pocket<'a, const ITEMS: usize = 0> = PocketCoach<'a, 64, ITEMS>;

/// One child at one pocket coach, ten seconds a turn.
#[derive(Clone)]
struct Toy<'a, const ITEMS: usize = 0> {
    coach: Pocket<'a, ITEMS>,
    child: PocketLearner,
    rng: SeededRng,
    now: Timestamp,
}

impl<'a, const ITEMS: usize> Toy<'a, ITEMS> {
    fn new(pack: &'a [u8]) -> Self {
        let coach = Pocket::new(pack).unwrap();
        let (rng, now) = (SeededRng::new(1), Timestamp::from_days(20_000));
        Self { child: coach.new_learner(), coach, rng, now }
    }

    /// A turn of a bot, for whom the item at each position has the rating that `truth` gives.
    fn play(&mut self, skill: f64, truth: impl Fn(usize) -> f64) -> (usize, Answer, Observation) {
        let Self { coach, child, rng, now } = self;
        let turn = coach.next(child, *now, rng).unwrap();
        let answer = bot(skill).answer(truth(turn.index()), rng);
        *now += Duration::from_secs(10);
        (turn.index(), answer, coach.record(child, turn, answer, *now, rng).unwrap())
    }

    /// The share of right answers, in sittings of 30.
    fn practise(&mut self, skill: f64, answers: u32, truth: impl Fn(usize) -> f64) -> f64 {
        let mut right = 0.0;
        for answer in 0..answers {
            if answer % 30 == 0 {
                self.child.begin_sitting();
            }
            right += self.play(skill, &truth).1.score().get();
        }
        right / f64::from(answers)
    }

    fn saves(&self) -> [Vec<u8>; 2] {
        let mut buffer = [0; 4096];
        let coach = self.coach.save(&mut buffer).unwrap().to_vec();
        [coach, self.child.save(&mut buffer).unwrap().to_vec()]
    }
}

const COUNT: usize = 200;

fn declared(index: usize) -> f64 {
    100.0 + 2800.0 * index as f64 / (COUNT - 1) as f64
}

/// Ten levels in three domains, with some items of every sort.
fn home() -> Coach {
    let dress = |(item, n): (Item, usize)| {
        let item = item.with_level(n as i32 / 20).with_domain(["a", "b", "c"][n % 3]);
        match n % 25 {
            0 => item.with_time_limit(Duration::from_secs(60)),
            1 => item.with_domains(["a", "b"]),
            2 => item.with_choices(50),
            _ => item,
        }
    };
    Coach::new(Bank::new(ladder(COUNT).into_iter().zip(0..).map(dress)).unwrap())
}

#[test]
fn it_believes_what_the_heap_coach_believes_after_the_same_answers() {
    let mut home = home();
    // A recorded item has no nudge, so the toy's must have none.
    home.set_policy(Steering::new(0.7).unwrap().with_exploration(0.0).unwrap());
    home.set_memory(8, 4).unwrap();
    let pack = home.pack().unwrap();
    let mut toy = Toy::<COUNT>::new(&pack);
    for skill in [900.0, 1600.0, 2100.0] {
        let mut twin = home.new_learner();
        toy.child = toy.coach.new_learner();
        for _ in 0..60 {
            let Toy { coach, child, rng, now } = &mut toy;
            let turn = coach.next(child, *now, rng).unwrap();
            // With no time, since only the heap coach learns each item's pace.
            let score = bot(skill).answer(declared(turn.index()), rng).score();
            let seen = coach.record(child, turn, score, *now, rng).unwrap();
            let expected = home.record_item(&mut twin, turn.item(), score, *now).unwrap();
            let gap = seen.feedback.skill().rating() - expected.skill().rating();
            // A pack rounds what it knows of each item.
            assert!(gap.abs() < 0.5, "{gap}");
            assert!(seen.feedback.signals().eq(expected.signals()));
        }
    }
}

#[test]
fn nothing_on_the_device_allocates() {
    let pack = home().pack().unwrap();
    let counted = measure(|| {
        let (mut toy, mut buffer) = (Toy::<COUNT>::new(&pack), [0; 4096]);
        toy.practise(1500.0, 200, declared);
        let saved = toy.coach.save(&mut buffer).unwrap();
        toy.coach.restore(saved).unwrap();
        let saved = toy.child.save(&mut buffer).unwrap();
        toy.child.restore(saved).unwrap();
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_child_is_held_at_the_target_for_ten_thousand_answers_on_a_misjudged_bank() {
    let pack = home().pack().unwrap();
    let mut toy = Toy::<0>::new(&pack);
    let truth = |index: usize| 1.3 * declared(index) - 300.0 + [150.0, 0.0, -150.0][index % 3];
    for (skill, target) in [(1000.0, 0.7), (1800.0, 0.7), (1800.0, 0.85), (2200.0, 0.5)] {
        toy.coach.set_target(target).unwrap();
        let rate = toy.practise(skill, 2500, truth);
        assert!((rate - target).abs() < 0.03, "{rate} for {target}");
    }
}

#[test]
fn a_restored_toy_goes_on_as_if_nothing_had_happened() {
    let pack = home().pack().unwrap();
    let mut toy = Toy::<COUNT>::new(&pack);
    toy.practise(1500.0, 100, declared);
    let asked = toy.coach.next(&mut toy.child, toy.now, &mut toy.rng).unwrap();
    let [coach, child] = toy.saves().map(|save| [save, vec![0xFF; 100]].concat());

    let mut woken = Toy::<COUNT> { rng: toy.rng.clone(), now: toy.now, ..Toy::new(&pack) };
    woken.coach.restore(&coach).unwrap();
    woken.child.restore(&child).unwrap();
    assert_eq!(woken.coach.next(&mut woken.child, toy.now, &mut SeededRng::new(9)), Ok(asked));
    for toy in [&mut toy, &mut woken] {
        (0..100).for_each(|_| _ = toy.play(1500.0, declared));
    }
    assert_eq!(woken.saves(), toy.saves());
}

#[test]
fn a_blank_torn_or_damaged_save_is_refused_and_changes_nothing() {
    let pack = home().pack().unwrap();
    let mut toy = Toy::<0>::new(&pack);
    toy.practise(1500.0, 40, declared);
    let old = toy.saves();
    toy.practise(1500.0, 40, declared);
    let new = toy.saves();
    for (which, (old, save)) in old.iter().zip(&new).enumerate() {
        let mut spoilt =
            vec![vec![0; 2048], vec![0xFF; 2048], new[1 - which].clone(), pack.clone()];
        for at in 0..save.len() {
            let mut flipped = save.clone();
            flipped[at] ^= 1 << (at % 8);
            let torn = [&save[..at], old.get(at..).unwrap_or_default()].concat();
            spoilt.extend([flipped, save[..at].to_vec(), torn]);
        }
        for bytes in spoilt.iter().filter(|it| !it.starts_with(old) && !it.starts_with(save)) {
            let result =
                if which == 0 { toy.coach.restore(bytes) } else { toy.child.restore(bytes) };
            assert!(matches!(result, Err(Error::Unreadable { .. })), "{result:?}");
        }
    }
    assert_eq!(toy.saves(), new);
}

#[test]
fn under_a_new_pack_the_child_carries_on_and_the_coach_starts_from_the_pack() {
    let old_pack = home().pack().unwrap();
    let mut old = Toy::<0>::new(&old_pack);
    old.practise(2000.0, 100, declared);
    let stale = old.coach.next(&mut old.child, old.now, &mut old.rng).unwrap();
    let [coach, child] = old.saves();

    let mut home = home();
    home.retire(stale.item()).unwrap();
    let pack = home.pack().unwrap();
    let mut coach_now = Pocket::<0>::new(&pack).unwrap();
    assert!(coach_now.restore(&coach).unwrap_err().to_string().contains("another pack"));
    let mut smaller: PocketLearner<2, 1> = coach_now.new_learner();
    smaller.restore(&child).unwrap();
    let rating = old.coach.skill(&old.child, old.now).rating();
    assert!(rating > 1600.0 && coach_now.skill(&smaller, old.now).rating() == rating, "{rating}");
    let result = coach_now.record(&mut smaller, stale, true, old.now, &mut old.rng);
    assert_eq!(result.err(), Some(Error::StaleTurn));
    assert_ne!(coach_now.next(&mut smaller, old.now, &mut old.rng).unwrap().item(), stale.item());
}

#[cfg(feature = "serde")]
#[test]
fn evidence_teaches_home_and_a_pack_carries_that_to_the_next_toy() {
    // Domain "a" is 300 points harder than declared, and "c" as much easier.
    let truth = |index: usize| declared(index) + [300.0, 0.0, -300.0][index % 3];
    let first_pack = home().pack().unwrap();
    let taught_pack = |run: u64| {
        let (mut home, mut pieces) = (home(), 0);
        for child in 0..60 {
            let mut toy =
                Toy::<0> { rng: SeededRng::new(1000 * run + child), ..Toy::new(&first_pack) };
            for _ in 0..60 {
                let seen = toy.play(1000.0 + 20.0 * child as f64, truth).2;
                // The odd answer teaches nothing, and gives no evidence.
                let Some(evidence) = seen.evidence else { continue };
                pieces += 1;
                // As it would travel.
                let bytes = postcard::to_allocvec(&evidence).unwrap();
                assert!(bytes.len() < 200, "{}", bytes.len());
                let evidence = postcard::from_bytes(&bytes).unwrap();
                assert_eq!(home.absorb([&evidence, &evidence]), Ok(1));
            }
        }
        assert!(pieces > 3550, "{pieces} of 3600");
        home.pack().unwrap()
    };
    // How far from the target the first ten items of 40 new toys really are.
    let early_miss = |pack: &[u8], run: u64| {
        let mut total = 0.0;
        for seed in 100..140 {
            let mut toy = Toy::<0> { rng: SeededRng::new(1000 * run + seed), ..Toy::new(pack) };
            toy.child = toy.coach.new_learner_from(Estimate::new(1600.0, 50.0).unwrap());
            for _ in 0..10 {
                let rating = truth(toy.play(1600.0, truth).0);
                total += (1.0 / (1.0 + 10f64.powf((rating - 1600.0) / 400.0)) - 0.7).abs() / 400.0;
            }
        }
        total
    };
    let before = mean((0..4).map(|run| early_miss(&first_pack, run)));
    let after = mean((0..4).map(|run| early_miss(&taught_pack(run), run)));
    // The ratio is about 0.63, with a standard error of 0.03.
    assert!(after < 0.78 * before, "{before} and then {after}");
}

#[test]
fn it_keeps_to_a_domain_repeats_only_when_it_must_and_owns_up_to_a_shortfall() {
    let items = [("x1", "x"), ("x2", "x"), ("y1", "y")]
        .map(|(id, domain)| Item::new(id).with_rating(500.0).with_domain(domain));
    let pack = Coach::new(Bank::new(items).unwrap()).pack().unwrap();
    let Toy::<0> { mut coach, mut rng, now, .. } = Toy::new(&pack);
    let mut child: PocketLearner = coach.new_learner_from(Estimate::new(2000.0, 50.0).unwrap());
    assert_eq!(coach.next_in_domain(&mut child, "z", now, &mut rng), Err(Error::NothingToServe));
    let turns = [(); 3].map(|()| {
        let turn = coach.next_in_domain(&mut child, "x", now, &mut rng).unwrap();
        coach.record(&mut child, turn, true, now, &mut rng).unwrap();
        let again = coach.record(&mut child, turn, true, now, &mut rng);
        assert_eq!(
            (again.err(), turn.shortfall()),
            (Some(Error::StaleTurn), Some(Shortfall::NothingHarder))
        );
        turn
    });
    assert!(turns.iter().all(|turn| turn.item().starts_with('x')));
    assert_ne!(turns[0].item(), turns[1].item());
    assert_eq!(turns.map(|turn| turn.reason() == Reason::Repeated), [false, false, true]);
}

#[test]
fn what_does_not_fit_is_refused_with_the_cause() {
    let mut home = home();
    let pack = home.pack().unwrap();
    let says = |error: Error, words: &str| assert!(error.to_string().contains(words), "{error}");
    says(PocketCoach::<3>::new(&pack).unwrap_err(), "`SHARED`");
    says(Pocket::<199>::new(&pack).unwrap_err(), "200");
    says(Pocket::<0>::new(&pack[..pack.len() - 1]).unwrap_err(), "cut short");
    says(Toy::<0>::new(&pack).child.save(&mut [0; 100]).unwrap_err(), "SAVE_BYTES");

    home.set_repeats(Repeats::UnseenFirst).unwrap();
    says(home.pack().unwrap_err(), "UnseenFirst");
    home.set_domain_policy(DomainPolicy::weakest_first()).unwrap();
    says(home.pack().unwrap_err(), "next_in_domain");
}

#[test]
fn forged_packs_and_saves_give_no_panic_and_no_nan() {
    let (pack, mut rng) = (home().pack().unwrap(), SeededRng::new(1));
    let mut toy = Toy::<0>::new(&pack);
    toy.practise(1500.0, 40, declared);
    let [coach, child] = toy.saves();
    let mut forge = |bytes: &[u8]| {
        let mut forged = bytes.to_vec();
        for _ in 0..1 << rng.index(8) {
            let byte = [0, 0x7f, 0x80, 0xff, rng.index(256) as u8][rng.index(5)];
            forged[16 + rng.index(bytes.len() - 16)] = byte;
        }
        let checksum = SipHasher13::new().hash(&forged[16..]);
        forged[8..16].copy_from_slice(&checksum.to_le_bytes());
        forged
    };
    let mut played = 0;
    for round in 0..600 {
        let pack = if round % 2 == 0 { forge(&pack) } else { pack.clone() };
        if Pocket::<0>::new(&pack).is_err() {
            continue;
        }
        let mut toy = Toy::<0>::new(&pack);
        let _ = toy.coach.restore(&forge(&coach));
        toy.child.restore(&forge(&child)).unwrap();
        for _ in 0..5 {
            let feedback = toy.play(1500.0, |_| 1400.0).2.feedback;
            assert!(feedback.skill().rating().is_finite() && feedback.chance().get().is_finite());
        }
        toy.saves();
        played += 1;
    }
    assert!(played > 350, "{played}");
}

#[test]
fn the_fullest_saves_take_just_their_stated_bytes() {
    let item = |n| Item::new(format!("{n}")).with_rating(0.0).with_domain(format!("{}", n % 4));
    let pack = Coach::new(Bank::new((0..100).map(item)).unwrap()).pack().unwrap();
    let mut toy = Toy::<100>::new(&pack);
    toy.play(1500.0, declared);
    toy.child = toy.coach.new_learner_from(Estimate::default());
    toy.play(1500.0, declared);
    toy.now = Timestamp::ZERO;
    (0..130).for_each(|_| _ = toy.play(1500.0, |_| 0.0));
    assert!(toy.coach.next(&mut toy.child, toy.now, &mut toy.rng).unwrap().shortfall().is_some());
    let needed = (0..64).find(|&shared| {
        PocketCoach::<0>::new(&pack).unwrap_err().to_string().contains(&format!("from {shared} "))
    });
    let spare = 8 * (64 - needed.unwrap());
    let most = [Pocket::<100>::SAVE_BYTES - spare, <PocketLearner>::SAVE_BYTES];
    assert_eq!(toy.saves().map(|save| save.len()), most);
}

/// The sizes that the docs state, with room for a 64-bit host's wider pointers.
#[test]
fn coaches_learners_and_packs_are_small() {
    let ids: usize = ladder(COUNT).iter().map(|item| item.id().len()).sum();
    let sizes = [
        size_of::<PocketCoach<'_, 0>>(),
        size_of::<PocketLearner>(),
        (size_of::<PocketLearner<108, 4>>() - size_of::<PocketLearner>()) / 100,
        (size_of::<PocketLearner<8, 104>>() - size_of::<PocketLearner>()) / 100,
        (home().pack().unwrap().len() - ids) / COUNT,
    ];
    let stated = [640, 1700, 52, 64, 27];
    assert!(sizes.iter().zip(stated).all(|(&size, most)| size <= most), "{sizes:?}");
}
