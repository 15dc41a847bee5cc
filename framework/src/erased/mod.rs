//! Games, moves and players whose types are known only at run time.
//!
//! Types are erased once, here. Searches are compiled for the game's own type behind one virtual
//! call, because searching through `dyn` costs several times as much.

mod game;
mod mv;
mod object;
mod player;

pub use game::AnyGame;
pub use mv::AnyMove;
pub use player::{erase, typed};
