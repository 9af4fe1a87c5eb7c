//! Packs and pocket saves, with their checksums made good so that the bodies are read.

use playfit::Timestamp;
use playfit::selector::{PocketCoach, PocketLearner};
use siphasher::sip::SipHasher13;

use crate::input::Input;
use crate::subject::{assert_estimate, assert_share};

const PACK: &[u8] = include_bytes!("../../tests/formats/v2/pack.bin");

/// Opens `bytes` as each of the three, and plays on.
pub fn open(bytes: &[u8], mut input: Input<'_>) {
    let mut bytes = bytes.to_vec();
    let Some((header @ [b'p', b'f', ..], body)) = bytes.split_first_chunk_mut::<16>() else {
        return;
    };
    header[4..8].copy_from_slice(&(body.len() as u32).to_le_bytes());
    header[8..].copy_from_slice(&SipHasher13::new().hash(body).to_le_bytes());

    let mut coach = PocketCoach::<16, 3>::new(&bytes).or_else(|_| PocketCoach::new(PACK)).unwrap();
    let mut child: PocketLearner = coach.new_learner();
    let _ = (coach.restore(&bytes), child.restore(&bytes));
    let mut buffer = [0; 4096];
    for second in 0..6 {
        let now = Timestamp::from_secs(1_700_000_000 + 600 * second);
        let Ok(turn) = coach.next(&mut child, now, &mut input) else { return };
        assert_share(turn.chance().get());
        coach.record(&mut child, turn, input.flag(), now, &mut input).unwrap();
        assert_estimate(coach.skill(&child, now));
        child.restore(child.save(&mut buffer).unwrap()).unwrap();
        coach.restore(coach.save(&mut buffer).unwrap()).unwrap();
    }
}
