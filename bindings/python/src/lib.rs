//! The service and the reader of tables, for Python. The classes in `../python` make its requests.

mod tables;

#[pyo3::pymodule]
mod _native {
    use std::sync::{Mutex, PoisonError};

    use playfit_service::{ErrorKind, Service};
    use pyo3::exceptions::{PyKeyError, PyTypeError, PyValueError};
    use pyo3::prelude::*;

    use crate::tables::{Answers, Bank, Source};

    #[pyfunction]
    fn read_bank(python: Python<'_>, source: Source) -> PyResult<Bank> {
        python.detach(|| source.read_bank()).map_err(refusal)
    }

    #[pyfunction]
    fn read_log(
        python: Python<'_>,
        source: Source,
        known: Vec<(String, Vec<String>)>,
    ) -> PyResult<Answers> {
        python.detach(|| source.read_log(known)).map_err(refusal)
    }

    fn refusal(error: anyhow::Error) -> PyErr {
        PyValueError::new_err(format!("{error:#}"))
    }

    #[pyclass(frozen, module = "playfit._native")]
    struct Native(Mutex<Service>);

    #[pymethods]
    impl Native {
        #[new]
        fn new() -> Self {
            Self(Mutex::default())
        }

        fn call(&self, python: Python<'_>, request: &[u8]) -> PyResult<String> {
            // A long replay must not stop other threads.
            let reply = python
                .detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).call(request));
            reply.map_err(|error| match error.kind() {
                ErrorKind::WrongType => PyTypeError::new_err(error.to_string()),
                ErrorKind::NotFound => PyKeyError::new_err(error.to_string()),
                _ => PyValueError::new_err(error.to_string()),
            })
        }
    }
}
