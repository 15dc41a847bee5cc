//! The built-in bots. Each is compiled for the type of the game that it plays.

mod alphabeta;
mod budget;
mod cfr;
mod mcts;
mod perfect;
pub(crate) mod playout;
mod random;
pub(crate) mod survey;

use crate::game::Game;
use crate::player::{AnyPlayer, Context, Player};
use crate::plugin::erased::player::erase;
use crate::plugin::info::Plugin;
use crate::plugin::registry::PlayerEntry;
use crate::plugin::setup::GameSetup;
use crate::support::error::Result;
use crate::support::guard::guard;

/// A built-in bot's options, before the game's type is known.
pub(crate) enum Builtin {
    Random(random::Random),
    Mcts(mcts::Options),
    AlphaBeta(alphabeta::Options),
    Perfect(perfect::Options),
}

impl Builtin {
    pub(crate) fn compile<G: Game>(self) -> AnyPlayer {
        match self {
            Self::Random(random) => erase::<G, _>(Blameless(random)),
            Self::Mcts(options) => erase(Blameless(mcts::Mcts::<G>::new(options))),
            Self::AlphaBeta(options) => erase(Blameless(alphabeta::AlphaBeta::<G>::new(options))),
            Self::Perfect(options) => erase(Blameless(perfect::Perfect::<G>::new(options))),
        }
    }
}

macro_rules! register_builtin {
    ($($variant:ident($options:ty)),+) => {$(
        inventory::submit! {
            PlayerEntry::of::<$options>(module_path!(), |form, game| {
                Ok(game.builtin(Builtin::$variant(Plugin::new(form)?)))
            })
        }
    )+};
}

register_builtin!(
    Random(random::Random),
    Mcts(mcts::Options),
    AlphaBeta(alphabeta::Options),
    Perfect(perfect::Options)
);

/// Passes a panic on as an error, so that the referee blames the game and not the bot.
struct Blameless<P>(P);

#[deny(clippy::missing_trait_methods)]
impl<G: Game, P: Player<G>> Player<G> for Blameless<P> {
    fn choose(&mut self, game: &G, cx: &mut Context) -> Result<G::Move> {
        guard(|| self.0.choose(game, cx))
    }

    fn start(&mut self, game: &G) -> Result<()> {
        self.0.start(game)
    }

    fn reusable(&self) -> bool {
        self.0.reusable()
    }

    fn join(&mut self, seat: usize, setup: &GameSetup) -> Result<()> {
        self.0.join(seat, setup)
    }

    fn finish(&mut self, game: &G, payoffs: Option<&[f64]>) {
        self.0.finish(game, payoffs);
    }
}
