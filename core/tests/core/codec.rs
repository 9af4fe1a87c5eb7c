//! One table gives both codecs of a struct, in its newest format and in an older one.

use playfit_core::internal::codec::{Flat, Reader, saved_fields};

/// Format 2 had two weights and no bonus.
#[derive(Debug, PartialEq)]
struct Sample {
    share: f32,
    weights: [u8; 3],
    bonus: u8,
}

saved_fields! {
    #[codecs(pocket, tagged)]
    impl[] Sample as struct {
        share as "part" in (0.0, 1.0),
        #[grown(3, 2, [9; 3])]
        weights,
        #[since(3, 7)]
        bonus,
    }
}

const NEW: Sample = Sample { share: 0.5, weights: [1, 2, 3], bonus: 4 };
const OLD: Sample = Sample { share: 0.5, weights: [1, 2, 9], bonus: 7 };
/// 0.5 as an `f32`, and then the weights and the bonus.
const NEW_BYTES: [u8; 8] = [0, 0, 0, 0x3f, 1, 2, 3, 4];

fn pocket(bytes: &[u8], format: u8) -> Sample {
    let (mut in_place, mut from) = (NEW, Reader { rest: bytes, format });
    let read = Sample::read(&mut { from });
    in_place.take(&mut from);
    assert_eq!((&in_place, from.rest), (&read, &[][..]));
    read
}

#[test]
fn the_newest_format_is_written_and_read_back() {
    let json = r#"{"V3":{"part":0.5,"weights":[1,2,3],"bonus":4}}"#;
    assert_eq!(serde_json::to_string(&NEW).unwrap(), json);
    assert_eq!(serde_json::from_str::<Sample>(json).unwrap(), NEW);
    assert_eq!(postcard::to_allocvec(&NEW).unwrap(), [&[2], &NEW_BYTES[..]].concat());
    let mut bytes = Vec::new();
    NEW.put(&mut |more| bytes.extend_from_slice(more));
    assert_eq!((&bytes[..], pocket(&bytes, 3)), (&NEW_BYTES[..], NEW));
}

#[test]
fn an_older_format_gets_what_it_lacks() {
    let json = r#"{"V2":{"weights":[1,2],"unknown":[{}],"part":0.5}}"#;
    assert_eq!(serde_json::from_str::<Sample>(json).unwrap(), OLD);
    assert_eq!(postcard::take_from_bytes(&[1, 0, 0, 0, 0x3f, 1, 2, 99]), Ok((OLD, &[99][..])));
    assert_eq!(pocket(&NEW_BYTES[..6], 1), OLD);
}

#[test]
fn serde_refuses_what_the_pocket_codec_clamps() {
    assert_eq!(pocket(&[0, 0, 0, 0x40, 1, 2, 3, 4], 3), Sample { share: 1.0, ..NEW });
    for (fields, cause) in [
        (r#""part":2,"weights":[1,2,3],"bonus":4"#, "`share` is 2, but must be from 0 to 1"),
        (r#""part":1,"weights":[1,2,3]"#, "missing field `bonus`"),
        (r#""part":1,"part":1"#, "duplicate field `part`"),
        (r#""part":1,"weights":[1,2],"bonus":4"#, "invalid length 2"),
    ] {
        let refusal = serde_json::from_str::<Sample>(&format!(r#"{{"V3":{{{fields}}}}}"#));
        assert!(refusal.is_err_and(|error| error.to_string().contains(cause)), "{fields}");
    }
}
