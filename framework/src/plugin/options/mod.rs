//! Options: declared once, then parsed, checked, explained and recorded from that declaration.

pub(crate) mod declared;
pub(crate) mod form;
pub(crate) mod spec;
