//! Conformance checks: seeded random games that look for broken rules of the `Game` contract.

mod hooks;
mod position;
pub(crate) mod rule;
mod walk;

use std::fmt;

use self::rule::Rule;
use crate::game::Game;
use crate::plugin::info::Plugin;
use crate::plugin::options::declared::OptionKind;
use crate::plugin::setup::GameSetup;
use crate::support::error::ErrorKind;

/// The work spent on the options as given, and on each variation of them.
const EFFORT: usize = 600_000;
const EDGE_EFFORT: usize = 100_000;

/// A broken rule, and how to see it again. Its `Display` is the full report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// Which rule.
    pub rule: Rule,
    /// What was seen.
    pub detail: String,
    /// The game with its options, as the command line takes it.
    pub game: String,
    /// The moves that lead to the position.
    pub moves: Vec<String>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} breaks a rule: {}", self.game, self.rule)?;
        writeln!(f, "  Seen:    {}", self.detail)?;
        writeln!(f, "  To mend: {}", self.rule.advice())?;
        write!(
            f,
            "  To see it (in a plugin's folder, `runner` is `cargo run --`):\n    "
        )?;
        write!(f, "runner show {}", shell_word(&self.game))?;
        match self.moves.is_empty() {
            true => Ok(()),
            false => write!(f, " --moves {}", shell_word(&self.moves.join(" "))),
        }
    }
}

impl std::error::Error for Fault {}

/// Only a NUL cannot be quoted, and no shell could pass one on.
fn shell_word(text: &str) -> String {
    let quoted = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
    // These two are harmless in an argument, and nearly every game's options have them.
    let bare = text.replace(['=', ','], "");
    match quoted(&bare) == bare {
        true => text.to_owned(),
        false => quoted(&text.replace('\0', "")),
    }
}

/// Checks a game as set up, and at the edges of each option that was not given.
/// Returns how many positions were examined.
///
/// # Errors
/// The first broken rule, with the shortest way to it that was found.
pub fn check(setup: &GameSetup, seed: u64) -> Result<usize, Fault> {
    let mut positions = walk::examine(setup, seed, EFFORT)?;
    for changes in variations(setup) {
        match changes
            .iter()
            .try_fold(setup.clone(), |setup, (key, value)| setup.with(key, value))
        {
            Ok(varied) => positions += walk::examine(&varied, seed, EDGE_EFFORT)?,
            Err(error) if error.kind() == ErrorKind::Panic => {
                let game = changes
                    .iter()
                    .fold(setup.to_string(), |game, (key, value)| {
                        format!(
                            "{game}{}{key}={value}",
                            if game.contains(':') { ',' } else { ':' }
                        )
                    });
                return Err(Fault {
                    rule: Rule::Panic,
                    detail: error.to_string(),
                    game,
                    moves: Vec::new(),
                });
            }
            // A game may refuse options that do not fit together.
            Err(_) => {}
        }
    }
    Ok(positions)
}

/// Runs [`check`] on a registered game. For a plugin's own tests.
///
/// # Panics
/// With the full report, if the game breaks a rule or is not registered.
#[track_caller]
pub fn assert_conforms<G: Game + Plugin>() {
    let setup = GameSetup::parse(G::INFO.name()).map_err(|error| error.to_string());
    if let Err(report) = setup.and_then(|setup| check(&setup, 0).map_err(|fault| fault.to_string()))
    {
        panic!("{report}");
    }
}

/// Each edge of each option alone, then all the lowest together, then all the highest.
fn variations(setup: &GameSetup) -> Vec<Vec<(&'static str, String)>> {
    let (mut all, mut lowest, mut highest) = (Vec::new(), Vec::new(), Vec::new());
    for option in setup
        .entry()
        .options()
        .into_iter()
        .filter(|option| !setup.is_given(option.name))
    {
        let mut edges: Vec<String> = match option.kind {
            OptionKind::Number(range) => (range.clone().take(2).chain([*range.end()]))
                .map(|edge| edge.to_string())
                .collect(),
            OptionKind::Decimal(range) => vec![range.start().to_string(), range.end().to_string()],
            OptionKind::Choice(words) => words.into_iter().map(str::to_owned).collect(),
            _ => continue,
        };
        edges.dedup();
        lowest.extend(edges.first().map(|edge| (option.name, edge.clone())));
        highest.extend(edges.last().map(|edge| (option.name, edge.clone())));
        edges.retain(|edge| *edge != option.default);
        all.extend(edges.into_iter().map(|edge| vec![(option.name, edge)]));
    }
    all.extend(
        [lowest, highest]
            .into_iter()
            .filter(|changes| changes.len() > 1),
    );
    all
}
