//! The service for JavaScript. The classes in `../src` make its requests.

use playfit_service::Service;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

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
    pub fn call(&mut self, request: &str) -> Result<String, JsError> {
        Ok(self.0.call(request)?)
    }
}
