//! The open games.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;
use framework::{DEFAULT_MAX_MOVES, Error, Game, PlayerSetup, Record, Referee, Result};
use serde::Deserialize;

use super::bots;
use super::failure::Failure;
use crate::support::seats::is_human;
use crate::support::start::{ensure_sound, random_seed};

/// One more makes the server forget the game that was used longest ago.
const MAX_OPEN_GAMES: usize = 64;

#[derive(Deserialize)]
pub(super) struct Seating {
    pub(super) players: Vec<String>,
    /// How long the bots think.
    pub(super) ms: u64,
}

#[derive(Clone)]
pub(super) struct Table {
    pub(super) id: String,
    /// Rises with every change, so that a request made for an older state can be refused.
    pub(super) version: u64,
    pub(super) referee: Referee,
    pub(super) players: Vec<PlayerSetup>,
    pub(super) ms: u64,
}

impl Table {
    pub(super) fn new(referee: Referee, seating: &Seating) -> Result<Self> {
        let id = format!("{:x}{:x}", random_seed()?, random_seed()?);
        let mut table = Self {
            id,
            version: 0,
            referee,
            players: Vec::new(),
            ms: seating.ms,
        };
        table.seat(seating).map(|()| table)
    }

    pub(super) fn seat(&mut self, Seating { players, ms }: &Seating) -> Result<()> {
        let game = self.referee.setup().start();
        if players.len() != game.seats() {
            return Err(Error::new(format!(
                "the game needs {} players, not {}",
                game.seats(),
                players.len()
            )));
        }
        let player = |name: &String| {
            bots::player(name, *ms).and_then(|player| player.seat(game).map(|_| player))
        };
        (self.players, self.ms) = (players.iter().map(player).collect::<Result<_>>()?, *ms);
        if !self.players.iter().all(is_human) {
            self.referee.end_endless_play(DEFAULT_MAX_MOVES);
        }
        Ok(())
    }

    pub(super) fn record(&self) -> Record {
        Record::new(
            &self.referee,
            self.players.iter().map(PlayerSetup::to_string).collect(),
        )
    }

    /// A changed table is kept only if it passes this.
    pub(super) fn ensure_keepable(&self) -> Result<()> {
        ensure_within_limit(self.referee.history().len())?;
        ensure_sound(&self.referee)
    }
}

pub(super) fn ensure_within_limit(moves: usize) -> Result<()> {
    match moves > DEFAULT_MAX_MOVES {
        true => Err(Error::new(format!(
            "a game in the browser has a limit of {DEFAULT_MAX_MOVES} moves"
        ))),
        false => Ok(()),
    }
}

/// Handlers work on a copy and put it back, so a slow or failing one blocks and changes nothing.
#[derive(Default)]
pub(super) struct Tables(Mutex<VecDeque<Table>>);

impl Tables {
    fn lock(&self) -> MutexGuard<'_, VecDeque<Table>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn open(&self, table: Table) {
        let mut tables = self.lock();
        tables.push_front(table);
        tables.truncate(MAX_OPEN_GAMES);
    }

    /// A copy of a table, if it is still at `version`.
    pub(super) fn get(&self, id: &str, version: Option<u64>) -> Result<Table, Failure> {
        Ok(touch(&mut self.lock(), id, version)?.clone())
    }

    /// Replaces the version before this one.
    pub(super) fn put(&self, table: Table) -> Result<(), Failure> {
        let mut tables = self.lock();
        let old = touch(&mut tables, &table.id, Some(table.version - 1))?;
        *old = table;
        Ok(())
    }
}

/// Finds a table, and makes it the most recently used.
fn touch<'a>(
    tables: &'a mut VecDeque<Table>,
    id: &str,
    version: Option<u64>,
) -> Result<&'a mut Table, Failure> {
    let table = tables
        .iter()
        .position(|table| table.id == id)
        .and_then(|place| tables.remove(place));
    tables.push_front(
        table.ok_or_else(|| Failure::new(StatusCode::NOT_FOUND, "that game is no longer open"))?,
    );
    match version.is_none_or(|version| version == tables[0].version) {
        true => Ok(&mut tables[0]),
        false => Err(Failure::new(
            StatusCode::CONFLICT,
            "the game has moved on since then",
        )),
    }
}
