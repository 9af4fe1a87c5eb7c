//! Saves that are well formed and have a few values changed, so that they reach the loaders' checks.

use std::fs;
use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::input::Input;
use crate::saves;

/// The fixtures of format 2, but for their twins in postcard.
static FIXTURES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/formats/v2")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|kind| kind != "postcard"));
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
});

/// Changes the fixture that `bytes` choose, and loads it.
pub fn fuzz(bytes: &[u8]) {
    let input = &mut Input(bytes);
    let mut save = input.pick(&FIXTURES);
    if let Ok(mut json) = serde_json::from_slice::<Value>(&save) {
        forge(&mut json, input);
        save = json.to_string().into();
    } else {
        for _ in 0..=input.below(4) {
            let at = (input.below(256) * 256 + input.below(256)) % save.len();
            let number = input.number::<f32>().to_le_bytes();
            let new = if input.flag() { &number[..] } else { &[input.byte()] };
            save[at..].iter_mut().zip(new).for_each(|(old, new)| *old = *new);
        }
    }
    saves::fuzz(&save);
}

/// Changes from one to four parts of a value.
pub(crate) fn forge(value: &mut Value, input: &mut Input<'_>) {
    (0..=input.below(4)).for_each(|_| change(value, input));
}

fn change(value: &mut Value, input: &mut Input<'_>) {
    match value {
        Value::Object(map) if !map.is_empty() => {
            let at = input.below(map.len());
            change(map.values_mut().nth(at).unwrap(), input);
        }
        Value::Array(list) if !list.is_empty() => {
            match (input.below(16), input.below(list.len())) {
                (0, at) => drop(list.remove(at)),
                (1, at) => list.push(list[at].clone()),
                (2, at) => list.swap(0, at),
                (_, at) => change(&mut list[at], input),
            }
        }
        Value::Bool(flag) => *flag = !*flag,
        // Opaque strings hold JSON.
        Value::String(text) => match text.parse::<Value>() {
            Ok(mut inner @ Value::Object(_)) => {
                change(&mut inner, input);
                *text = inner.to_string();
            }
            _ => *text = input.pick(&["", "a", "b", "x", "y", "mia", "bo", "log", "é\0"]).into(),
        },
        Value::Number(number) if !number.is_f64() && input.flag() => {
            let edges = [255, 256, 65_535, i32::MAX as i64, u32::MAX.into(), 1 << 53, i64::MAX, -1];
            *value = if input.flag() { json!(input.below(20)) } else { json!(input.pick(&edges)) };
        }
        _ => *value = json!(input.number::<f64>()),
    }
}
