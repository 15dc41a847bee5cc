//! Long work that Ctrl-C can stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use framework::{Limits, Result, guard};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::OrRaise;

pub(crate) const STACK_BYTES: usize = 8 << 20;
const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
/// Work that does not heed `stop` within this time is left to end by itself.
const TIME_TO_STOP: Duration = Duration::from_millis(500);

/// Runs `work` without the GIL on another thread, since Python hears signals only on this one.
pub(crate) fn interruptibly<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(Limits) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let stop = Arc::new(AtomicBool::new(false));
    let mut limits = Limits::default();
    limits.stop = Some(Arc::clone(&stop));
    let (sender, mut receiver) = mpsc::channel();
    thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || drop(sender.send(guard(|| work(limits)))))?;
    let mut wait = |time: Duration| {
        let receiver = &mut receiver;
        py.detach(move || receiver.recv_timeout(time))
    };
    loop {
        match wait(BETWEEN_LOOKS) {
            Ok(result) => return result.or_raise(),
            Err(RecvTimeoutError::Timeout) => {}
            Err(_) => return Err(PyRuntimeError::new_err("the search ended with no answer")),
        }
        if let Err(signal) = py.check_signals() {
            stop.store(true, Ordering::Relaxed);
            drop(wait(TIME_TO_STOP));
            return Err(signal);
        }
    }
}
