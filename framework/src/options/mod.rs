//! Options: declared once, then parsed, checked, explained and recorded from that declaration.

mod declared;
mod form;
pub(crate) mod spec;

pub use declared::{OptionInfo, OptionKind};
pub use form::Form;
pub(crate) use form::Given;
