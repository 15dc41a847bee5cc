//! The commands that fit in one file.

pub(crate) mod bench;
pub(crate) mod catalog;
pub(crate) mod check;
pub(crate) mod inspect;
pub(crate) mod new;
pub(crate) mod replay;
pub(crate) mod solve;
