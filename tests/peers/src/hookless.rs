//! A game with its hooks taken away, to show what four methods get.

use std::fmt;

use framework::{AnyGame, Game, Moves, Turn};
use games::alak::Alak;
use games::connect_four::ConnectFour;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Hookless<G>(G);

impl<G: Game> Game for Hookless<G> {
    type Move = G::Move;

    fn turn(&self) -> Turn {
        self.0.turn()
    }

    fn moves(&self, out: &mut Moves<G::Move>) {
        self.0.moves(out);
    }

    fn play(&mut self, mv: &G::Move) {
        self.0.play(mv);
    }

    fn score(&self, seat: usize) -> i64 {
        self.0.score(seat)
    }
}

impl<G: Game> fmt::Display for Hookless<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub fn hookless(game: &AnyGame) -> AnyGame {
    let alak = game
        .downcast_ref::<Alak>()
        .map(|&game| AnyGame::new(Hookless(game)));
    let connect_four = game
        .downcast_ref::<ConnectFour>()
        .map(|&game| AnyGame::new(Hookless(game)));
    alak.or(connect_four)
        .expect("only these two games are measured")
}
