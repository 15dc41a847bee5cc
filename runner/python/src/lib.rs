//! The compiled half of the Python package, for every game that is linked with it.
//!
//! The classes' documentation is their docstrings.

mod arguments;
mod batch;
mod errors;
mod game;
mod interrupt;
mod kind;
mod player;
mod solve;
mod workers;

use framework::registry;
use games as _;
use pyo3::prelude::*;

use crate::errors::OrRaise;

/// The name of every game.
#[pyfunction(name = "games")]
fn game_names() -> PyResult<Vec<&'static str>> {
    let entries = registry::games().or_raise()?;
    Ok(entries.iter().map(|entry| entry.info().name()).collect())
}

/// The name of every bot.
#[pyfunction(name = "players")]
fn player_names() -> PyResult<Vec<&'static str>> {
    let entries = registry::players().or_raise()?;
    Ok(entries.iter().map(|entry| entry.info().name()).collect())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        game::Game,
        game_names,
        player::Player,
        player_names,
        solve::{Solution, solve},
    };
}
