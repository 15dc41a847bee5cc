//! Plugins that the three main crates know nothing of.

pub mod faulty;
pub mod outsiders;
