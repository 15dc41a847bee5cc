//! Plugins that the three main crates know nothing of.

pub mod contest_plugins;
pub mod faulty;
pub mod leaky;
pub mod outsiders;
pub mod page_plugins;
pub mod relay;
