//! A position that tells the watchdog of every call into its plugin.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::watchdog::{Line, Trace};
use crate::board::planes::Planes;
use crate::board::scoring::Scoring;
use crate::board::view::View;
use crate::game::{Game, Turn, listed_moves, play_if_legal};
use crate::plugin::erased::game::AnyGame;
use crate::plugin::erased::mv::AnyMove;
use crate::support::error::Result;
use crate::support::moves::Moves;
use crate::support::rng::Rng;

pub(super) struct Traced {
    game: AnyGame,
    line: Line,
    trace: Trace,
}

impl Traced {
    pub(super) fn new(start: &AnyGame, trace: &Trace) -> Self {
        let line = Line::default();
        Self {
            game: trace.during("clone", &line, || start.clone()),
            line,
            trace: trace.clone(),
        }
    }

    fn during<T>(&self, method: &'static str, work: impl FnOnce() -> T) -> T {
        self.trace.during(method, &self.line, work)
    }

    fn beside(&self, game: AnyGame) -> Self {
        Self {
            game,
            line: self.line.clone(),
            trace: self.trace.clone(),
        }
    }
}

macro_rules! forward {
    ($($method:ident($($name:ident: $type:ty),*) -> $result:ty;)+) => {$(
        fn $method(&self, $($name: $type),*) -> $result {
            self.during(stringify!($method), || self.game.$method($($name),*))
        }
    )+};
}

#[deny(clippy::missing_trait_methods)]
impl Game for Traced {
    type Move = AnyMove;

    forward! {
        turn() -> Turn;
        moves(out: &mut Moves<AnyMove>) -> ();
        score(seat: usize) -> i64;
        seats() -> usize;
        weight(mv: &AnyMove) -> u64;
        scoring() -> Scoring;
        payoff(seat: usize) -> f64;
        is_secret(mv: &AnyMove, seat: usize) -> bool;
        seat_name(seat: usize) -> String;
        parse_move(text: &str) -> Result<AnyMove>;
        move_hint() -> String;
        view() -> Option<View<AnyMove>>;
        random_move(rng: &mut Rng) -> Option<AnyMove>;
        search_moves(out: &mut Moves<AnyMove>) -> ();
        evaluate(seat: usize) -> i64;
        key() -> Option<u64>;
        can_repeat() -> bool;
        every_move() -> Option<Vec<AnyMove>>;
        observe(seat: usize, out: &mut Planes) -> ();
        is_legal(mv: &AnyMove) -> bool;
    }

    fn play(&mut self, mv: &AnyMove) {
        self.line = self.line.then(mv);
        self.trace.during("play", &self.line, || self.game.play(mv));
    }

    fn seen_by(&self, seat: usize) -> Option<Self> {
        Some(self.beside(self.during("seen_by", || self.game.seen_by(seat))?))
    }

    fn imagine(&self, seat: usize, rng: &mut Rng) -> Option<Self> {
        Some(self.beside(self.during("imagine", || self.game.imagine(seat, rng))?))
    }

    fn with_key(&self, key: u64) -> Option<Self> {
        Some(self.beside(self.during("with_key", || self.game.with_key(key))?))
    }

    fn legal_moves(&self) -> Vec<AnyMove> {
        listed_moves(self)
    }

    fn try_play(&mut self, mv: &AnyMove) -> Result<()> {
        play_if_legal(self, mv)
    }
}

impl Clone for Traced {
    fn clone(&self) -> Self {
        self.beside(self.during("clone", || self.game.clone()))
    }
}

impl PartialEq for Traced {
    fn eq(&self, other: &Self) -> bool {
        self.during("eq", || self.game == other.game)
    }
}

impl Eq for Traced {}

impl Hash for Traced {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.during("hash", || self.game.hash(hasher));
    }
}

impl fmt::Display for Traced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.during("Display", || self.game.fmt(f))
    }
}
