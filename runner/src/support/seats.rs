//! What the front ends need to know about kinds of players.

use framework::registry::{self, PlayerEntry};
use framework::{Error, OptionKind, PlayerSetup, Result};

pub(crate) const HUMAN: &str = "human";

pub(crate) fn is_human(player: &PlayerSetup) -> bool {
    player.entry().info().name() == HUMAN && player.entry().is_built_in()
}

/// A player for a command that has no person at the keyboard.
pub(crate) fn bot(text: &str) -> Result<PlayerSetup> {
    let player = PlayerSetup::parse(text)?;
    match is_human(&player) {
        true => Err(Error::new(
            "this command is for bots; a person can use `play`",
        )),
        false => Ok(player),
    }
}

/// Whether no option of a player could name a file or a program. Only such a player may be seated
/// on the word of a record or a web page.
pub(crate) fn is_self_contained(entry: &PlayerEntry) -> bool {
    let could_name = |kind: &OptionKind| matches!(kind, OptionKind::Text | OptionKind::File);
    !entry
        .options()
        .iter()
        .any(|option| could_name(&option.kind))
}

/// The kind of player that a record names, if it is known and self-contained.
pub(crate) fn recorded_entry(text: &str) -> Option<&'static PlayerEntry> {
    registry::player(text.split(':').next()?)
        .ok()
        .filter(|entry| is_self_contained(entry))
}
