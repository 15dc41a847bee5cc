//! What several front ends share.

pub(crate) mod parallel;
pub(crate) mod seats;
pub(crate) mod start;
