//! One game in the terminal.

pub(crate) mod saves;
pub(crate) mod session;
