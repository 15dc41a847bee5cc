//! How results are shown: on a terminal, and as JSON.

pub(crate) mod json;
pub(crate) mod output;
pub(crate) mod screen;
