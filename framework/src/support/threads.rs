//! The threads of one search.

use std::thread;

use crate::support::error::{Error, ErrorKind, Result};
use crate::support::guard::guard;

/// Does `own` here and each of `others` on a thread of its own, and returns all results in order.
pub(crate) fn side_by_side<T: Send>(
    own: &mut dyn FnMut() -> Result<T>,
    others: Vec<Box<dyn FnOnce() -> Result<T> + Send + '_>>,
) -> Vec<Result<T>> {
    if others.is_empty() {
        return vec![guard(own)];
    }
    thread::scope(|scope| {
        let spawn = |job| {
            thread::Builder::new()
                .stack_size(8 << 20)
                .spawn_scoped(scope, || guard(job))
        };
        let others: Vec<_> = others.into_iter().map(spawn).collect();
        let mut results = vec![guard(own)];
        results.extend(others.into_iter().map(|other| {
            let other = other.map_err(|error| {
                Error::of_kind(ErrorKind::System, format!("cannot start a thread: {error}"))
            })?;
            other
                .join()
                .map_err(|_| Error::failed("a search thread died"))?
        }));
        results
    })
}
