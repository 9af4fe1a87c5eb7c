//! The service for JavaScript. The classes in `../src` make its requests.

use playfit_service::{ErrorKind, Service};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen]
extern "C" {
    type TypeError;
    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> TypeError;

    type RangeError;
    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> RangeError;
}

/// One service, in WebAssembly's memory.
#[wasm_bindgen]
#[derive(Default)]
pub struct Native(Service);

#[wasm_bindgen]
impl Native {
    /// Makes an empty one.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers a JSON request, or throws its refusal.
    pub fn call(&mut self, request: &str) -> Result<String, JsValue> {
        self.0.call(request).map_err(|error| match error.kind() {
            ErrorKind::WrongType => TypeError::new(&error.to_string()).into(),
            _ => RangeError::new(&error.to_string()).into(),
        })
    }
}
