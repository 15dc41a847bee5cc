//! The one hash of positions and moves.

use std::hash::{BuildHasher, Hash};

/// The same in every run. Bots trust it, and so the checks test it.
#[inline]
pub(crate) fn hash_of(value: &impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// For a table in which a collision does no harm.
#[inline(always)]
pub(crate) fn quick_hash_of(value: &impl Hash) -> u64 {
    foldhash::fast::FixedState::default().hash_one(value)
}
