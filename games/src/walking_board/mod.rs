//! WalkingBoard: every player moves one shared figure over numbered tiles.
//!
//! ```
//! use framework::{Clockwise, MadlyRotatingBuccaneer};
//! use games::walking_board::{Board, Walk};
//!
//! let mut walk = Walk::new(Board::square(4)?, vec![Box::new(MadlyRotatingBuccaneer), Box::new(Clockwise)])?;
//! assert_eq!(walk.walk(&[2, 3, 3, 1, 2, 1]), [6, 15]);
//! assert_eq!(walk.board().tiles()[1], [11, 10, 9, 8]);
//! # Ok::<(), framework::Error>(())
//! ```

mod board;
mod board_file;
mod game;
mod limits;
mod table_doubts;
mod tool;
mod walk;

pub use board::{BASE_TILE_SCORE, Board};
pub use game::WalkingBoard;
pub use walk::{SCORE_EACH_STEP, Walk};
