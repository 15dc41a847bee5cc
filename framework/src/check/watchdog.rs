//! Runs plugin code on a thread of its own, and notices when a method stops answering.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crate::plugin::erased::mv::AnyMove;
use crate::support::error::{Error, ErrorKind, Result};

pub(super) const PATIENCE_SECONDS: u32 = 5;
/// Time is counted in ticks, so that a machine that has slept accuses nobody.
const TICKS_PER_SECOND: u32 = 10;

/// The moves that lead to a position. Positions share the start of their lines.
#[derive(Clone, Default)]
pub(super) struct Line(Option<Arc<(Line, AnyMove)>>);

impl Line {
    pub(super) fn then(&self, mv: &AnyMove) -> Self {
        Self(Some(Arc::new((self.clone(), mv.clone()))))
    }

    pub(super) fn moves(&self) -> Vec<AnyMove> {
        let links = std::iter::successors(self.0.as_deref(), |(earlier, _)| earlier.0.as_deref());
        let mut moves: Vec<AnyMove> = links.map(|(_, mv)| mv.clone()).collect();
        moves.reverse();
        moves
    }
}

impl Drop for Line {
    /// Link by link, since a line may be too long for the stack.
    fn drop(&mut self) {
        while let Some((mut earlier, _)) = self.0.take().and_then(Arc::into_inner) {
            self.0 = earlier.0.take();
        }
    }
}

/// The latest call into the plugin.
#[derive(Clone, Default)]
pub(super) struct Call {
    number: u64,
    /// The game with its options.
    pub(super) game: Arc<str>,
    /// `None` between calls.
    pub(super) method: Option<&'static str>,
    pub(super) line: Line,
}

#[derive(Clone, Default)]
pub(super) struct Trace(Arc<Mutex<Call>>);

impl Trace {
    fn call(&self) -> MutexGuard<'_, Call> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn name_game(&self, game: &str) {
        self.call().game = game.into();
    }

    pub(super) fn during<T>(
        &self,
        method: &'static str,
        line: &Line,
        work: impl FnOnce() -> T,
    ) -> T {
        {
            let mut call = self.call();
            (call.number, call.method, call.line) = (call.number + 1, Some(method), line.clone());
        }
        let result = work();
        self.call().method = None;
        result
    }
}

/// What `work` returns, or the call in which it is stuck. A stuck thread cannot be stopped, so it
/// is left behind until the program ends.
pub(super) fn watched<T: Send + 'static>(
    work: impl FnOnce(&Trace) -> T + Send + 'static,
) -> Result<Result<T, Call>> {
    let (trace, (deliver, delivery)) = (Trace::default(), mpsc::channel());
    let shared = trace.clone();
    let spawned = thread::Builder::new()
        .stack_size(8 << 20)
        .spawn(move || deliver.send(work(&shared)).is_ok());
    let worker = spawned.map_err(|error| {
        Error::of_kind(ErrorKind::System, format!("cannot start a thread: {error}"))
    })?;
    let (mut last_number, mut idle_ticks) = (0, 0);
    while idle_ticks < PATIENCE_SECONDS * TICKS_PER_SECOND {
        match delivery.recv_timeout(Duration::from_secs(1) / TICKS_PER_SECOND) {
            Ok(result) => return Ok(Ok(result)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => match worker.join() {
                Err(panic) => std::panic::resume_unwind(panic),
                Ok(_) => return Err(Error::failed("the checks ended without a result")),
            },
        }
        let number = trace.call().number;
        idle_ticks = if number == last_number {
            idle_ticks + 1
        } else {
            0
        };
        last_number = number;
    }
    let stuck = trace.call().clone();
    Ok(Err(stuck))
}
