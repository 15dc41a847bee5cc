//! Write a turn-based board game's rules once, and get everything else.
//!
//! - **To write a game**, implement [`Game`] and [`Plugin`], and call [`register_game!`].
//!   [`Grid`], [`Square`] and [`View`] help with boards, and [`assert_conforms`] tests it.
//! - **To write a bot**, implement [`Player`] and [`Plugin`], and call [`register_player!`].
//! - **To run games**, name one in a [`GameSetup`], hand it to a [`Referee`], seat a
//!   [`PlayerSetup`] for each seat, and keep a [`Record`]. A [`Solver`] finds exact values.

mod bits;
mod bots;
mod check;
mod console;
mod erased;
mod error;
mod fixed;
mod game;
mod grid;
mod moves;
mod names;
mod options;
mod outcome;
mod player;
mod playout;
mod plugin;
mod record;
mod referee;
pub mod registry;
mod rng;
mod setup;
mod solver;
mod text;
mod turner;
mod view;

pub use bits::set_bits;
pub use check::{Fault, Rule, assert_conforms, check};
pub use console::{Answer, Console, parse_number};
pub use erased::{AnyGame, AnyMove};
pub use error::{Error, ErrorKind, Result, guard};
pub use fixed::Fixed;
pub use game::{Game, Turn};
pub use grid::{Grid, Square};
pub use moves::Moves;
pub use options::{Form, OptionInfo, OptionKind};
pub use outcome::{End, Outcome};
pub use player::{AnyPlayer, Context, Limits, Player};
pub use plugin::{Info, Plugin, ToolOutput};
pub use record::Record;
pub use referee::{DEFAULT_MAX_MOVES, Ply, Referee};
pub use rng::Rng;
pub use setup::{GameSetup, PlayerSetup};
pub use solver::{DEFAULT_SOLVER_MEMORY, Solution, Solver};
pub use text::{parse_bytes, read_text};
pub use turner::{Clockwise, Direction, MadlyRotatingBuccaneer, Turner};
pub use view::{Emphasis, Tile, View, seat_symbol};

/// What the registration macros expand to. No part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::erased::{erase, typed};
    pub use inventory::submit;
}
