//! What the Python package needs compiled for each game's own type. No part of the API.

pub mod rules;
pub mod shard;
pub mod single;

mod course;
mod numbering;
mod observer;
mod view_planes;
