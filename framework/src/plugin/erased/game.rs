//! A position of any game.

use std::any::Any;
use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};

use super::object::Object;
use crate::board::planes::Planes;
use crate::board::scoring::Scoring;
use crate::board::view::View;
use crate::bots::Builtin;
use crate::game::{Game, Turn, listed_moves, play_if_legal};
#[cfg(feature = "learning")]
use crate::learning::rules::Rules;
use crate::player::AnyPlayer;
use crate::plugin::erased::mv::AnyMove;
use crate::solver::AnySolver;
use crate::support::error::Result;
use crate::support::moves::Moves;
use crate::support::rng::Rng;

/// A position of any game. It is itself a [`Game`], so one [`Player`](crate::Player) trait serves
/// for all. Playing a move of another game on it panics; `try_play` refuses one.
#[derive(Clone)]
pub struct AnyGame(Box<dyn Object>);

impl AnyGame {
    /// Wraps a position. The game need not be registered.
    pub fn new<G: Game>(game: G) -> Self {
        match (&game as &dyn Any).downcast_ref::<Self>() {
            Some(wrapped) => wrapped.clone(),
            None => Self(Box::new(game)),
        }
    }

    /// The position inside, if it is a `G`.
    pub fn downcast_ref<G: Game>(&self) -> Option<&G> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// How many sequences of exactly `depth` moves start here.
    pub fn perft(&self, depth: u8) -> u64 {
        self.0.any_perft(depth)
    }

    /// Plays `games` random games from here, as `mcts` does, and counts their moves.
    /// A game that goes on for 10,000 moves is cut off.
    pub fn playouts(&self, games: u64, rng: &mut Rng) -> u64 {
        self.0.any_playouts(games, rng)
    }

    pub(crate) fn builtin(&self, bot: Builtin) -> AnyPlayer {
        self.0.any_builtin(bot)
    }

    pub(crate) fn solver(&self, memory: usize) -> Box<dyn AnySolver> {
        self.0.any_solver(memory)
    }

    /// The game that starts here, compiled for Python.
    #[cfg(feature = "learning")]
    #[doc(hidden)]
    pub fn rules(&self) -> Box<dyn Rules> {
        self.0.any_rules()
    }
}

// A hook that is not forwarded would take its default in silence.
#[deny(clippy::missing_trait_methods)]
impl Game for AnyGame {
    type Move = AnyMove;

    fn turn(&self) -> Turn {
        self.0.any_turn()
    }

    fn score(&self, seat: usize) -> i64 {
        self.0.any_score(seat)
    }

    fn seats(&self) -> usize {
        self.0.any_seats()
    }

    fn seat_name(&self, seat: usize) -> String {
        self.0.any_seat_name(seat)
    }

    fn payoff(&self, seat: usize) -> f64 {
        self.0.any_payoff(seat)
    }

    fn move_hint(&self) -> String {
        self.0.any_move_hint()
    }

    fn evaluate(&self, seat: usize) -> i64 {
        self.0.any_evaluate(seat)
    }

    fn key(&self) -> Option<u64> {
        self.0.any_key()
    }

    fn can_repeat(&self) -> bool {
        self.0.any_can_repeat()
    }

    fn moves(&self, out: &mut Moves<AnyMove>) {
        self.0.any_moves(out);
    }

    fn play(&mut self, mv: &AnyMove) {
        self.0.any_play(mv);
    }

    fn weight(&self, mv: &AnyMove) -> u64 {
        self.0.any_weight(mv)
    }

    fn parse_move(&self, text: &str) -> Result<AnyMove> {
        self.0.any_parse_move(text)
    }

    fn view(&self) -> Option<View<AnyMove>> {
        self.0.any_view()
    }

    fn random_move(&self, rng: &mut Rng) -> Option<AnyMove> {
        self.0.any_random_move(rng)
    }

    fn search_moves(&self, out: &mut Moves<AnyMove>) {
        self.0.any_search_moves(out);
    }

    fn with_key(&self, key: u64) -> Option<AnyGame> {
        self.0.any_with_key(key)
    }

    fn is_legal(&self, mv: &AnyMove) -> bool {
        self.0.any_is_legal(mv)
    }

    fn scoring(&self) -> Scoring {
        self.0.any_scoring()
    }

    fn seen_by(&self, seat: usize) -> Option<AnyGame> {
        self.0.any_seen_by(seat)
    }

    fn is_secret(&self, mv: &AnyMove, seat: usize) -> bool {
        self.0.any_is_secret(mv, seat)
    }

    fn imagine(&self, seat: usize, rng: &mut Rng) -> Option<AnyGame> {
        self.0.any_imagine(seat, rng)
    }

    fn every_move(&self) -> Option<Vec<AnyMove>> {
        self.0.any_every_move()
    }

    fn observe(&self, seat: usize, out: &mut Planes) {
        self.0.any_observe(seat, out);
    }

    /// Not forwarded: front ends must see the very list that `moves` gives to the searches.
    fn legal_moves(&self) -> Vec<AnyMove> {
        listed_moves(self)
    }

    /// Not forwarded, so that it refuses a move of another game.
    fn try_play(&mut self, mv: &AnyMove) -> Result<()> {
        play_if_legal(self, mv)
    }
}

impl PartialEq for AnyGame {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(&*other.0)
    }
}

impl Eq for AnyGame {}

impl Hash for AnyGame {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (*self.0).hash_into(hasher);
    }
}

impl Display for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Debug for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
