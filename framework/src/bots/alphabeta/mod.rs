//! Alpha-beta search with iterative deepening, for two seats and no chance.

mod search;
mod table;

use self::search::Search;
use super::budget::{Budget, time_option};
use crate::bots::survey::survey;
use crate::game::{Game, no_moves};
use crate::player::{Context, Limits, Player};
use crate::plugin::info::{Info, Plugin};
use crate::plugin::options::form::Form;
use crate::solver::sides::Stakes;
use crate::support::error::{Error, Result};
use crate::support::memory::affordable;

const DEFAULT_NODES: u64 = 1_000_000;

const HELP: &str = "\
Looks one ply deeper at a time, and judges where it stops by the game's evaluation, which is the lead \
in points unless the game gives a better one. With neither depth nor ms it searches a million \
positions. It uses no randomness, so give a match --openings.";

pub(crate) struct Options {
    limits: Limits,
    memory: usize,
}

impl Plugin for Options {
    const INFO: Info = Info::new(
        "alphabeta",
        "Looks ahead move by move; two sides, no chance or secrets",
    )
    .with_help(HELP);

    fn new(form: &mut Form) -> Result<Self> {
        let depth =
            form.optional_number("depth", "Plies to look ahead", 1..=search::MAX_DEPTH.into());
        let time = time_option(form);
        Ok(Self {
            limits: Limits {
                depth,
                time,
                ..Limits::default()
            },
            memory: affordable(form.memory("memory", "The most that its table may take", 64 << 20)),
        })
    }
}

pub(super) struct AlphaBeta<G: Game> {
    limits: Limits,
    search: Search<G>,
}

impl<G: Game> AlphaBeta<G> {
    pub(super) fn new(Options { limits, memory }: Options) -> Self {
        Self {
            limits,
            search: Search::new(memory),
        }
    }
}

fn unsuitable(cause: &str) -> Error {
    Error::new(format!(
        "it needs two sides, with no chance or secrets, but this game has {cause}; use mcts"
    ))
}

impl<G: Game> Player<G> for AlphaBeta<G> {
    fn start(&mut self, game: &G) -> Result<()> {
        match Stakes::of(game) {
            Ok(Stakes::Alone) if game.seats() == 1 => return Err(unsuitable("one seat")),
            Ok(Stakes::Alone) => return Err(unsuitable("one team")),
            Ok(_) => {}
            Err(obstacle) => return Err(unsuitable(&obstacle)),
        }
        let findings = survey(game);
        self.search.game_orders_moves = findings.orders_moves;
        match findings.has_chance {
            true => Err(unsuitable("chance")),
            false => Ok(()),
        }
    }

    fn choose(&mut self, game: &G, cx: &mut Context) -> Result<G::Move> {
        let budget = Budget::new(&self.limits, &cx.limits, DEFAULT_NODES);
        let (best, nodes) = self.search.best_move(game, cx.history.len(), &budget);
        cx.add_nodes(nodes);
        best.ok_or_else(no_moves)
    }
}
