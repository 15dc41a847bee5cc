//! The bot that does not think.

use crate::game::no_moves;
use crate::{Context, Form, Game, Info, Moves, Player, Plugin, Result, playout};

pub(crate) struct Random;

impl Plugin for Random {
    const INFO: Info = Info::new("random", "Picks any legal move, each equally likely");

    fn new(_: &mut Form) -> Result<Self> {
        Ok(Self)
    }
}

impl<G: Game> Player<G> for Random {
    fn choose(&mut self, game: &G, cx: &mut Context) -> Result<G::Move> {
        playout::draw(game, cx.rng(), &mut Moves::new()).ok_or_else(no_moves)
    }

    fn reusable(&self) -> bool {
        true
    }
}
