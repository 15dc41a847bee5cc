//! Games, moves and players whose types are known only at run time.
//!
//! Types are erased once, here. Searches are compiled for the game's own type behind one virtual
//! call, because searching through `dyn` costs several times as much.

pub(crate) mod game;
pub(crate) mod mv;
mod object;
pub(crate) mod player;
