//! `replay`: checks records, and shows them.

use std::io::{self, BufWriter, Seek, Write};
use std::path::PathBuf;

use clap::Args;
use framework::{Error, Game, Record, Referee, Result};

use crate::commands::flags::Common;
use crate::files::records::Reader;
use crate::present::output::{self, counted, printable};
use crate::present::screen;

#[derive(Args)]
pub(crate) struct Replay {
    /// A file from `play --save` or `match --out`; - is standard input
    file: PathBuf,
    /// Show only the file's Nth game, from 1, move by move
    #[arg(long, value_name = "N", value_parser = game_number)]
    game: Option<u64>,
}

fn game_number(text: &str) -> Result<u64> {
    text.parse()
        .ok()
        .filter(|&number| number > 0)
        .ok_or_else(|| Error::new("games count from 1"))
}

impl Replay {
    pub(crate) fn run(self, common: Common) -> Result<()> {
        let mut reader = Reader::open(&self.file)?;
        let (mut number, mut shown) = (0, 0);
        // The JSON waits until every game has passed, and on disk, since there may be millions.
        let mut array = BufWriter::new(tempfile::spooled_tempfile(1 << 20));
        let mut upcoming = reader.next()?;
        while let Some(record) = upcoming.take() {
            number += 1;
            if self.game.is_some_and(|wanted| wanted != number) {
                upcoming = reader.next()?;
                continue;
            }
            let referee = record.replay().map_err(|error| error.at(reader.place()))?;
            if self.game.is_none() {
                upcoming = reader.next()?;
            }
            if common.json {
                write!(
                    array,
                    "{}{}",
                    if shown == 0 { '[' } else { ',' },
                    record.to_json()
                )?;
            } else if shown == 0 && upcoming.is_none() {
                show_moves(&record, &referee)?;
            } else {
                let verdict = screen::verdict(&referee).replace('\n', " ");
                output::print(printable(format!(
                    "{number}. {}. {verdict}",
                    title(&record)
                )))?;
            }
            shown += 1;
        }
        match shown {
            0 => Err(Error::new(format!(
                "{} holds {}",
                self.file.display(),
                counted(number, "whole game")
            ))),
            _ if common.json => {
                let mut array = array.into_inner().map_err(io::IntoInnerError::into_error)?;
                array.rewind()?;
                io::copy(&mut array, &mut io::stdout())?;
                output::print_raw(']')
            }
            _ => output::print(format!("{} checked.", counted(shown, "game"))),
        }
    }
}

fn title(record: &Record) -> String {
    let moves = counted(record.moves.len() as u64, "move");
    format!(
        "{}: {}, {moves}",
        record.game,
        record.players.join(" against ")
    )
}

fn show_moves(record: &Record, referee: &Referee) -> Result<()> {
    let (mut game, fancy) = (referee.setup().start().clone(), screen::is_terminal());
    output::print(printable(title(record)))?;
    output::print(screen::picture(&game, fancy))?;
    for (number, ply) in (1..).zip(referee.history()) {
        game.play(&ply.mv);
        output::print(format!(
            "\n{number}. {}",
            screen::announcement(&game, ply, None)
        ))?;
        output::print(screen::picture(&game, fancy))?;
    }
    output::print(screen::verdict(referee))
}
