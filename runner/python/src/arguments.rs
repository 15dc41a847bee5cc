//! Whole numbers from Python, with errors that name the argument and its range.

use std::ops::RangeInclusive;

use framework::DEFAULT_MAX_MOVES;
use pyo3::exceptions::{PyOSError, PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;

const LONGEST_GAME: usize = 1_000_000;

/// An argument that may be left out, or be `None`.
pub(crate) type Optional<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

fn within(name: &str, value: &Bound<PyAny>, range: RangeInclusive<u64>) -> PyResult<u64> {
    match value.extract::<u64>() {
        Ok(number) if range.contains(&number) => Ok(number),
        Err(error) if !error.is_instance_of::<PyOverflowError>(value.py()) => {
            let kind = value.get_type().name()?;
            Err(PyTypeError::new_err(format!(
                "{name} must be an integer, not {kind}"
            )))
        }
        _ => Err(PyValueError::new_err(format!(
            "{name} must be from {} to {}, not {value}",
            range.start(),
            range.end()
        ))),
    }
}

pub(crate) fn count(
    name: &str,
    value: &Bound<PyAny>,
    range: RangeInclusive<usize>,
) -> PyResult<usize> {
    let range = *range.start() as u64..=*range.end() as u64;
    within(name, value, range).map(|number| number as usize)
}

/// Without a seed, one from the operating system, so that forked workers play different games.
pub(crate) fn seed(value: Optional) -> PyResult<u64> {
    match value {
        Some(value) => within("seed", value, 0..=u64::MAX),
        None => getrandom::u64().map_err(|error| PyOSError::new_err(error.to_string())),
    }
}

pub(crate) fn max_moves(value: Optional) -> PyResult<usize> {
    value.map_or(Ok(DEFAULT_MAX_MOVES), |value| {
        count("max_moves", value, 1..=LONGEST_GAME)
    })
}
