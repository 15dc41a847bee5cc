//! Tournaments between bots.

pub(crate) mod distinct;
pub(crate) mod elo;
pub(crate) mod journal;
pub(crate) mod plan;
pub(crate) mod report;
pub(crate) mod sides;
pub(crate) mod sprt;
pub(crate) mod tally;
