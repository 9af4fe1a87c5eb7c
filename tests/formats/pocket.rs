//! A pack, and what a pocket coach and its learner saved under it.

use anyhow::Result;
use playfit::selector::{PocketCoach, PocketLearner, Reason};
use playfit::{Bank, Coach, Estimate, Item, SeededRng};

use crate::fixtures::Fixtures;
use crate::ratings::NOW;

type Pocket<'a> = PocketCoach<'a, 16, 3>;

pub fn list(fixtures: &mut Fixtures) {
    let packs = fixtures.read("pack.bin", pack);
    let newest = packs.last().unwrap();
    let [coaches, children] = [("pocket_coach.bin", 0), ("pocket_learner.bin", 1)]
        .map(|(file, at)| fixtures.read(file, || Ok(saves(newest)?[at].clone())));
    for ((pack, coach), child) in packs.iter().zip(coaches).zip(children) {
        let saved_again = open(pack, &coach, &child);
        assert_eq!(saved_again == [coach, child], pack == newest);
        assert_eq!(open(pack, &saved_again[0], &saved_again[1]), saved_again);
    }
    // Devices lay out their storage by these, as release 0.2 stated them.
    assert_eq!([Pocket::SAVE_BYTES, <PocketLearner>::SAVE_BYTES], [417, 1487]);
}

/// Checks the saves, and writes them again.
fn open(pack: &[u8], saved_coach: &[u8], saved_child: &[u8]) -> [Vec<u8>; 2] {
    let mut coach = Pocket::new(pack).unwrap();
    let mut child: PocketLearner = coach.new_learner();
    coach.restore(saved_coach).unwrap();
    child.restore(saved_child).unwrap();
    let mut buffer = [0; 2048];
    let saves =
        [coach.save(&mut buffer).unwrap().to_vec(), child.save(&mut buffer).unwrap().to_vec()];

    // A nearly certain start, and then one right answer and one wrong.
    assert!(child.answers() == 2 && (coach.skill(&child, NOW).rating() - 1200.0).abs() < 30.0);
    let pending = coach.next(&mut child, NOW, &mut SeededRng::new(7)).unwrap();
    assert_eq!((pending.item(), pending.index()), ("é", 2));
    let again = coach.next_in_domain(&mut child, "x", NOW, &mut SeededRng::new(7)).unwrap();
    assert_eq!(again.reason(), Reason::Repeated);
    saves
}

fn pack() -> Result<Vec<u8>> {
    let item = |id: &str, domain: &str| Item::new(id).with_rating(1000.0).with_domain(domain);
    let items = [item("a", "x").with_level(1), item("b", "x").with_choices(4), item("é", "y")];
    Ok(Coach::new(Bank::new(items)?).pack()?)
}

fn saves(pack: &[u8]) -> Result<[Vec<u8>; 2]> {
    let (mut coach, rng) = (Pocket::new(pack)?, &mut SeededRng::new(1));
    let mut child: PocketLearner = coach.new_learner_from(Estimate::new(1200.0, 10.0)?);
    for is_right in [true, false] {
        let turn = coach.next_in_domain(&mut child, "x", NOW, rng)?;
        coach.record(&mut child, turn, is_right, NOW, rng)?;
    }
    coach.next_in_domain(&mut child, "y", NOW, rng)?;
    let mut buffer = [0; 2048];
    Ok([coach.save(&mut buffer)?.to_vec(), child.save(&mut buffer)?.to_vec()])
}
