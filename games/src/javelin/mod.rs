//! Javelin: judging a throw on a field drawn in text, and a contest built on that rule.
//!
//! ```
//! use games::javelin::Field;
//!
//! let field: Field = "..xx\n...#\n..xx".parse()?;
//! let javelin = field.javelin()?;
//! assert_eq!((javelin.x, javelin.y), (3, 1));
//! assert!(field.is_valid(javelin));
//! # Ok::<(), framework::Error>(())
//! ```

mod contest;
mod field;
mod judge;
mod paste;
mod punctuation;

pub use contest::{Javelin, Move};
pub use field::Field;
