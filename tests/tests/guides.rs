//! The games of the guides to boards and to secrets.

#[path = "../guide/breakthrough.rs"]
mod breakthrough;
#[path = "../guide/hunch.rs"]
mod hunch;
