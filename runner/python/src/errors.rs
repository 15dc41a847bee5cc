//! The framework's errors as Python's own exceptions.

use framework::{Error, ErrorKind};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

const MOVES_LISTED: usize = 12;

pub(crate) fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error.kind() {
        ErrorKind::Input => PyValueError::new_err(message),
        ErrorKind::Memory => PyMemoryError::new_err(message),
        ErrorKind::Timeout => PyTimeoutError::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}

pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for framework::Result<T> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}

/// The first few legal moves or actions, for a message.
pub(crate) fn some_of(all: &[impl ToString]) -> String {
    let first: Vec<String> = (all.iter().take(MOVES_LISTED).map(ToString::to_string)).collect();
    match all.len() - first.len() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}
