//! What a C pointer stands for.
#![forbid(unsafe_code)]

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ffi::{CStr, CString};
use std::panic::{AssertUnwindSafe, catch_unwind};

use playfit_service::Service;
use serde_json::{Value, json};

/// A service and its last reply.
#[derive(Default)]
pub struct Playfit {
    service: Service,
    pub(crate) reply: Reply,
    is_broken: bool,
}

/// How a call went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum PlayfitStatus {
    /// The request was carried out.
    Ok = 0,
    /// The request was refused, and changed nothing.
    Refused = 1,
    /// An argument was `NULL`.
    Null = 2,
    /// playfit has met a bug of its own. This service can now only be freed.
    Broken = 3,
}

#[derive(Default)]
pub(crate) struct Reply {
    json: String,
    tree: OnceCell<Option<Value>>,
    /// The parts that C may still hold, by pointer.
    lent: BTreeMap<String, CString>,
    /// The keys of the objects that C has asked about, by pointer.
    keys: BTreeMap<String, Vec<Option<CString>>>,
}

impl Playfit {
    pub(crate) fn call(&mut self, request: Option<&CStr>) -> PlayfitStatus {
        self.guarded(|service| match request.map(|request| service.call(request.to_bytes())) {
            Some(Ok(reply)) => (PlayfitStatus::Ok, reply),
            Some(Err(error)) => (PlayfitStatus::Refused, error.to_reply()),
            None => (PlayfitStatus::Null, json!({"error": "the request is NULL"}).to_string()),
        })
    }

    fn guarded(
        &mut self,
        work: impl FnOnce(&mut Service) -> (PlayfitStatus, String),
    ) -> PlayfitStatus {
        let attempt = || catch_unwind(AssertUnwindSafe(|| work(&mut self.service))).ok();
        let (status, json) = (!self.is_broken).then(attempt).flatten().unwrap_or_else(|| {
            let error = json!({"error": "playfit met a bug of its own; make a new service"});
            (PlayfitStatus::Broken, error.to_string())
        });
        self.is_broken = status == PlayfitStatus::Broken;
        self.reply = Reply { json, ..Reply::default() };
        status
    }
}

impl Reply {
    pub(crate) fn text(&mut self, pointer: &str) -> Option<&CStr> {
        if !self.lent.contains_key(pointer) {
            let text = match pointer {
                "" => self.json.clone(),
                _ => self
                    .part(pointer)
                    .map(|it| it.as_str().map_or_else(|| it.to_string(), String::from))?,
            };
            self.lent.insert(pointer.into(), CString::new(text).ok()?);
        }
        self.lent.get(pointer).map(CString::as_c_str)
    }

    pub(crate) fn number(&self, pointer: &str) -> Option<f64> {
        let part = self.part(pointer)?;
        part.as_f64().or(part.as_bool().map(f64::from))
    }

    pub(crate) fn length(&self, pointer: &str) -> Option<usize> {
        let part = self.part(pointer)?;
        part.as_array().map(Vec::len).or(part.as_object().map(|object| object.len()))
    }

    pub(crate) fn key(&mut self, pointer: &str, index: usize) -> Option<&CStr> {
        if !self.keys.contains_key(pointer) {
            let keys =
                self.part(pointer)?.as_object()?.keys().map(|key| CString::new(key.as_str()).ok());
            self.keys.insert(pointer.into(), keys.collect());
        }
        self.keys[pointer].get(index)?.as_deref()
    }

    fn part(&self, pointer: &str) -> Option<&Value> {
        self.tree
            .get_or_init(|| serde_json::from_str(&self.json).ok())
            .as_ref()?
            .pointer(pointer)
            .filter(|part| !part.is_null())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_the_service_is_not_used_again() {
        let mut playfit = Playfit::default();
        assert_eq!(playfit.guarded(|_| panic!("a bug")), PlayfitStatus::Broken);
        assert_eq!(playfit.call(Some(cr#"{"op":"bank"}"#)), PlayfitStatus::Broken);
        assert!(playfit.reply.text("/error").unwrap().to_str().unwrap().contains("bug"));
    }
}
