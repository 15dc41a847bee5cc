//! How large a board may be.

pub(super) const MAX_SIDE: usize = 64;
/// Keeps the sum of all tiles exact in JSON.
pub(super) const MAX_TILE: i64 = 1_000_000_000_000;
