//! The bot that does not think.

use crate::game::{Game, draw, no_moves};
use crate::player::{Context, Player};
use crate::plugin::info::{Info, Plugin};
use crate::plugin::options::form::Form;
use crate::support::error::Result;
use crate::support::moves::Moves;

pub(crate) struct Random;

impl Plugin for Random {
    const INFO: Info = Info::new("random", "Picks any legal move, each equally likely");

    fn new(_: &mut Form) -> Result<Self> {
        Ok(Self)
    }
}

impl<G: Game> Player<G> for Random {
    fn choose(&mut self, game: &G, cx: &mut Context) -> Result<G::Move> {
        draw(game, cx.rng(), &mut Moves::new()).ok_or_else(no_moves)
    }

    fn reusable(&self) -> bool {
        true
    }
}
