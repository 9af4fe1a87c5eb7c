//! Checks for any type that can be saved. The tests of playfit-sitting use them too.

use std::fmt::Debug;

use playfit_core::SeededRng;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Saves and loads before every step, in each format, beside a run that is never broken.
pub fn assert_resumes<T>(start: T, step: impl Fn(&mut T, &mut SeededRng))
where
    T: Clone + Debug + PartialEq + Serialize + DeserializeOwned,
{
    let reloads: [fn(&T) -> T; 2] = [
        |state| serde_json::from_str(&serde_json::to_string(state).unwrap()).unwrap(),
        |state| postcard::from_bytes(&postcard::to_allocvec(state).unwrap()).unwrap(),
    ];
    for reload in reloads {
        let (mut unbroken, mut resumed) = (start.clone(), start.clone());
        for seed in 0..150 {
            resumed = reload(&resumed);
            step(&mut unbroken, &mut SeededRng::new(seed));
            step(&mut resumed, &mut SeededRng::new(seed));
            assert_eq!(resumed, unbroken);
        }
    }
}

/// Each edit of a good save must be refused, with a message that holds the given words.
pub fn assert_refused<T: Debug + Serialize + DeserializeOwned>(
    good: &T,
    edits: &[(&str, Value, &str)],
) {
    let saved = serde_json::to_value(good).unwrap();
    let (tag, content) = saved.as_object().unwrap().iter().next().unwrap();
    let refusal = |edited: Value| serde_json::from_value::<T>(edited).unwrap_err().to_string();
    for (path, value, words) in edits {
        let mut edited = saved.clone();
        *edited[tag].pointer_mut(path).unwrap() = value.clone();
        let message = refusal(edited);
        assert!(message.contains(words), "{path}: {message}");
    }
    assert!(refusal(json!({ "V4": content })).contains("newer playfit"));
}

/// A save with each of these values, as a release with other tuning might write, must open. The value
/// must then have been brought within today's bounds.
pub fn assert_brought_within<T: Serialize + DeserializeOwned>(good: &T, edits: &[(&str, Value)]) {
    for (path, value) in edits {
        let mut edited: Value = json!(good);
        *edited.pointer_mut(path).unwrap() = value.clone();
        let loaded: T = serde_json::from_value(edited).unwrap();
        assert_ne!(json!(loaded).pointer(path).unwrap(), value, "{path}");
    }
}
