//! The object-safe twin of `Game`.

use dyn_clone::DynClone;

use super::mv::Value;
use crate::board::planes::Planes;
use crate::board::scoring::Scoring;
use crate::board::view::View;
use crate::bots::{Builtin, playout};
use crate::game::{Game, Turn};
#[cfg(feature = "learning")]
use crate::learning::rules::{Compiled, Rules};
use crate::player::AnyPlayer;
use crate::plugin::erased::game::AnyGame;
use crate::plugin::erased::mv::AnyMove;
use crate::solver::AnySolver;
use crate::solver::exact::Exact;
use crate::support::error::Result;
use crate::support::moves::Moves;
use crate::support::rng::Rng;

pub(super) trait Object: Value + DynClone {
    fn any_turn(&self) -> Turn;
    fn any_score(&self, seat: usize) -> i64;
    fn any_seats(&self) -> usize;
    fn any_seat_name(&self, seat: usize) -> String;
    fn any_payoff(&self, seat: usize) -> f64;
    fn any_move_hint(&self) -> String;
    fn any_evaluate(&self, seat: usize) -> i64;
    fn any_key(&self) -> Option<u64>;
    fn any_can_repeat(&self) -> bool;
    fn any_moves(&self, out: &mut Moves<AnyMove>);
    fn any_play(&mut self, mv: &AnyMove);
    fn any_weight(&self, mv: &AnyMove) -> u64;
    fn any_parse_move(&self, text: &str) -> Result<AnyMove>;
    fn any_view(&self) -> Option<View<AnyMove>>;
    fn any_random_move(&self, rng: &mut Rng) -> Option<AnyMove>;
    fn any_search_moves(&self, out: &mut Moves<AnyMove>);
    fn any_with_key(&self, key: u64) -> Option<AnyGame>;
    fn any_is_legal(&self, mv: &AnyMove) -> bool;
    fn any_scoring(&self) -> Scoring;
    fn any_seen_by(&self, seat: usize) -> Option<AnyGame>;
    fn any_is_secret(&self, mv: &AnyMove, seat: usize) -> bool;
    fn any_imagine(&self, seat: usize, rng: &mut Rng) -> Option<AnyGame>;
    fn any_every_move(&self) -> Option<Vec<AnyMove>>;
    fn any_observe(&self, seat: usize, out: &mut Planes);
    fn any_perft(&self, depth: u8) -> u64;
    fn any_playouts(&self, games: u64, rng: &mut Rng) -> u64;
    fn any_builtin(&self, bot: Builtin) -> AnyPlayer;
    fn any_solver(&self, memory: usize) -> Box<dyn AnySolver>;
    #[cfg(feature = "learning")]
    fn any_rules(&self) -> Box<dyn Rules>;
}

dyn_clone::clone_trait_object!(Object);

impl<G: Game> Object for G {
    fn any_turn(&self) -> Turn {
        self.turn()
    }

    fn any_score(&self, seat: usize) -> i64 {
        self.score(seat)
    }

    fn any_seats(&self) -> usize {
        self.seats()
    }

    fn any_seat_name(&self, seat: usize) -> String {
        self.seat_name(seat)
    }

    fn any_payoff(&self, seat: usize) -> f64 {
        self.payoff(seat)
    }

    fn any_move_hint(&self) -> String {
        self.move_hint()
    }

    fn any_evaluate(&self, seat: usize) -> i64 {
        self.evaluate(seat)
    }

    fn any_key(&self) -> Option<u64> {
        self.key()
    }

    fn any_can_repeat(&self) -> bool {
        self.can_repeat()
    }

    fn any_moves(&self, out: &mut Moves<AnyMove>) {
        out.extend(listed(self, G::moves));
    }

    fn any_play(&mut self, mv: &AnyMove) {
        self.play(own(mv));
    }

    fn any_weight(&self, mv: &AnyMove) -> u64 {
        self.weight(own(mv))
    }

    fn any_parse_move(&self, text: &str) -> Result<AnyMove> {
        self.parse_move(text).map(AnyMove::new)
    }

    fn any_view(&self) -> Option<View<AnyMove>> {
        Some(self.view()?.map_moves(AnyMove::new))
    }

    fn any_random_move(&self, rng: &mut Rng) -> Option<AnyMove> {
        self.random_move(rng).map(AnyMove::new)
    }

    fn any_search_moves(&self, out: &mut Moves<AnyMove>) {
        out.extend(listed(self, G::search_moves));
    }

    fn any_with_key(&self, key: u64) -> Option<AnyGame> {
        self.with_key(key).map(AnyGame::new)
    }

    fn any_is_legal(&self, mv: &AnyMove) -> bool {
        mv.downcast_ref().is_some_and(|mv| self.is_legal(mv))
    }

    fn any_scoring(&self) -> Scoring {
        self.scoring()
    }

    fn any_seen_by(&self, seat: usize) -> Option<AnyGame> {
        self.seen_by(seat).map(AnyGame::new)
    }

    fn any_is_secret(&self, mv: &AnyMove, seat: usize) -> bool {
        self.is_secret(own(mv), seat)
    }

    fn any_imagine(&self, seat: usize, rng: &mut Rng) -> Option<AnyGame> {
        self.imagine(seat, rng).map(AnyGame::new)
    }

    fn any_every_move(&self) -> Option<Vec<AnyMove>> {
        Some(self.every_move()?.into_iter().map(AnyMove::new).collect())
    }

    fn any_observe(&self, seat: usize, out: &mut Planes) {
        self.observe(seat, out);
    }

    fn any_perft(&self, depth: u8) -> u64 {
        playout::perft(self, depth)
    }

    fn any_playouts(&self, games: u64, rng: &mut Rng) -> u64 {
        playout::playouts(self, games, rng)
    }

    fn any_builtin(&self, bot: Builtin) -> AnyPlayer {
        bot.compile::<G>()
    }

    fn any_solver(&self, memory: usize) -> Box<dyn AnySolver> {
        Box::new(Exact::<G>::new(memory))
    }

    #[cfg(feature = "learning")]
    fn any_rules(&self) -> Box<dyn Rules> {
        Box::new(Compiled::new(self.clone()))
    }
}

fn own<M: 'static>(mv: &AnyMove) -> &M {
    mv.downcast_ref().expect("this is a move of another game")
}

fn listed<G: Game>(game: &G, list: fn(&G, &mut Moves<G::Move>)) -> impl Iterator<Item = AnyMove> {
    let mut moves = Moves::new();
    list(game, &mut moves);
    moves.into_iter().map(AnyMove::new)
}
