//! A pack, and what a pocket coach and its learner saved under it.

use anyhow::Result;
use playfit::selector::{PocketCoach, PocketLearner};
use playfit::{Bank, Coach, Estimate, Item, SeededRng};

use crate::fixtures::Fixtures;
use crate::ratings::NOW;

type Pocket<'a> = PocketCoach<'a, 16, 3>;

pub fn list(fixtures: &mut Fixtures) {
    let pack = fixtures.read("pack.bin", pack).remove(0);
    let [saved_coach, saved_child] = [("pocket_coach.bin", 0), ("pocket_learner.bin", 1)]
        .map(|(file, at)| fixtures.read(file, || Ok(saves(&pack)?[at].clone())).remove(0));

    let mut coach = Pocket::new(&pack).unwrap();
    let mut child: PocketLearner = coach.new_learner();
    coach.restore(&saved_coach).unwrap();
    child.restore(&saved_child).unwrap();
    let mut buffer = [0; 2048];
    assert_eq!(coach.save(&mut buffer).unwrap(), saved_coach);
    assert_eq!(child.save(&mut buffer).unwrap(), saved_child);

    // A nearly certain start, and then one right answer and one wrong.
    assert!(child.answers() == 2 && (coach.skill(&child, NOW).rating() - 1200.0).abs() < 30.0);
    let pending = coach.next(&mut child, NOW, &mut SeededRng::new(7)).unwrap();
    assert_eq!((pending.item(), pending.index()), ("é", 2));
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
