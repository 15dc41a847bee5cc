//! `check`: the conformance checks.

use clap::Args;
use framework::{Error, GameSetup, Result, registry};
use serde_json::{Value, json};

use crate::commands::flags::Common;
use crate::present::output::{self, counted, printable};
use crate::support::start::load_game;

#[derive(Args)]
#[group(required = true, multiple = false)]
pub(crate) struct Check {
    /// The game, as NAME or NAME:KEY=VALUE,...
    game: Option<String>,
    /// Check every registered game
    #[arg(long)]
    all: bool,
}

impl Check {
    pub(crate) fn run(self, common: Common) -> Result<()> {
        let setups: Vec<(&str, Result<GameSetup>)> = match &self.game {
            Some(game) => vec![(game, Ok(load_game(game)?))],
            None => (registry::games()?.iter().map(|entry| entry.info().name()))
                .map(|name| (name, GameSetup::parse(name)))
                .collect(),
        };
        let (mut reports, mut failures) = (Vec::new(), 0);
        for (name, setup) in setups {
            let checked = setup.map_err(|error| error.to_string()).and_then(|setup| {
                framework::check(&setup, common.seed.unwrap_or(0))
                    .map_err(|fault| fault.to_string())
            });
            failures += u64::from(checked.is_err());
            reports.push(json!({ "game": name, "fault": checked.as_ref().err() }));
            if !common.json {
                let passed = |positions: usize| {
                    format!(
                        "{name}: ok, {} checked",
                        counted(positions as u64, "position")
                    )
                };
                output::print(printable(checked.map_or_else(|report| report, passed)))?;
            }
        }
        if common.json {
            output::print_json(Value::from(reports))?;
        }
        match failures {
            0 => Ok(()),
            _ => Err(Error::failed(format!(
                "{} failed the checks",
                counted(failures, "game")
            ))),
        }
    }
}
