//! How a game ended.

use serde::{Deserialize, Serialize};
use strum::Display;

/// Why a game ended. Its `Display` is its name in a record.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum End {
    /// By the game's own rules.
    Rules,
    /// A draw: the same position a third time, with no chance move in between.
    Repetition,
    /// A draw: the most moves allowed were played.
    MoveLimit,
    /// A forfeit: the player's move was not legal.
    IllegalMove,
    /// A forfeit: the player took too long.
    Timeout,
    /// A forfeit: the player panicked, exited or failed.
    Crash,
    /// The game's plugin panicked or broke its contract. Nobody wins or loses.
    Error,
}

impl End {
    /// Whether the seat to move lost by misconduct.
    pub fn is_forfeit(self) -> bool {
        matches!(self, Self::IllegalMove | Self::Timeout | Self::Crash)
    }
}

/// The result of a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// Why it ended.
    pub end: End,
    /// Each seat's payoff. `None` after an [`End::Error`].
    pub payoffs: Option<Vec<f64>>,
    /// What went wrong, after a forfeit or an error.
    pub reason: Option<String>,
}
