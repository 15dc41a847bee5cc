//! `show`, `perft` and `tool`: questions about one position.

use clap::Args;
use framework::{Game, Result, Turn, registry};

use crate::commands::flags::{Common, Start};
use crate::present::json::position_json;
use crate::present::output;
use crate::present::screen;
use crate::support::start::load_game;

#[derive(Args)]
pub(crate) struct Show {
    #[command(flatten)]
    start: Start,
}

impl Show {
    pub(crate) fn run(self, common: Common) -> Result<()> {
        let referee = self.start.referee()?;
        let game = referee.position();
        if common.json {
            return output::print_json(position_json(game));
        }
        output::print(screen::picture(game, screen::is_terminal()))?;
        let moves = output::wrap(&screen::legal_moves(game));
        output::print(match game.turn() {
            Turn::Seat(seat) => format!("{} to move.\n{moves}", game.seat_name(seat)),
            Turn::Chance => format!("Chance to move.\n{moves}"),
            _ => screen::verdict(&referee),
        })
    }
}

#[derive(Args)]
pub(crate) struct Perft {
    #[command(flatten)]
    start: Start,
    /// The length of the sequences, up to 255
    depth: u8,
}

impl Perft {
    pub(crate) fn run(self) -> Result<()> {
        output::print(self.start.referee()?.position().perft(self.depth))
    }
}

#[derive(Args)]
pub(crate) struct Tool {
    /// The game, as NAME or NAME:KEY=VALUE,...
    game: String,
    /// The tool; `info GAME` lists them
    name: String,
    /// The tool's arguments
    #[arg(allow_negative_numbers = true)]
    arguments: Vec<String>,
}

impl Tool {
    pub(crate) fn run(self, common: Common) -> Result<()> {
        let setup = load_game(&self.game)?;
        let answer = registry::tool(setup.entry(), &self.name)?.run(&setup, &self.arguments)?;
        output::print_raw(if common.json {
            answer.json()
        } else {
            answer.text()
        })
    }
}
