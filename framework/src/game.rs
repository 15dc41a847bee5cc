//! The rules of a game: four required methods, and hooks that add polish or speed.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use crate::board::view::View;
use crate::support::error::{Error, Result};
use crate::support::moves::Moves;
use crate::support::rng::Rng;

/// After this many moves a game with a bot in it is a draw, unless another limit is set.
pub const DEFAULT_MAX_MOVES: usize = 10_000;

/// Who acts next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turn {
    /// The player in this seat, counted from 0.
    Seat(usize),
    /// A die, a shuffle or the wind.
    Chance,
    /// Nobody: the game has ended.
    Over,
}

/// A position, and the rules that lead on from it.
///
/// Equal positions must play on alike. So leave out of `Eq` and `Hash` only what never changes
/// during a game, and keep no move counter unless the rules need one: it would hide repetition.
pub trait Game: Clone + Eq + Hash + Display + Send + Sync + 'static {
    /// One action. Its `Display` is its notation: no white space, and unique in its position.
    type Move: Clone + Eq + Hash + Debug + Display + Send + Sync + 'static;

    /// Who acts next. Seats need not alternate.
    fn turn(&self) -> Turn;

    /// Adds every legal move to `out`, which arrives empty. Never called once the game is over.
    fn moves(&self, out: &mut Moves<Self::Move>);

    /// Makes a legal move. [`Game::try_play`] is the checked form.
    fn play(&mut self, mv: &Self::Move);

    /// A seat's points so far. The highest score at the end wins.
    fn score(&self, seat: usize) -> i64;

    /// How many seats there are, throughout the game.
    fn seats(&self) -> usize {
        2
    }

    /// What people call a seat.
    fn seat_name(&self, seat: usize) -> String {
        format!("Player {}", seat + 1)
    }

    /// A seat's share of the win in a finished game; the shares add up to 1.
    /// In a solo game it is the score.
    #[inline]
    fn payoff(&self, seat: usize) -> f64 {
        let own = self.score(seat);
        if self.seats() == 1 {
            return own as f64;
        }
        let scores = || (0..self.seats()).map(|seat| self.score(seat));
        if scores().any(|score| score > own) {
            return 0.0;
        }
        1.0 / scores().filter(|&score| score == own).count() as f64
    }

    /// How likely a chance move is, beside the others of its turn. At least 1.
    fn weight(&self, _mv: &Self::Move) -> u64 {
        1
    }

    /// The move that a person means by a line of text. It need not be legal.
    ///
    /// # Errors
    /// A sentence for that person, if the text names no move.
    fn parse_move(&self, text: &str) -> Result<Self::Move> {
        let word = text.split_whitespace().next().unwrap_or_default();
        let mut near = None;
        for mv in self.legal_moves() {
            let notation = mv.to_string();
            if notation == word {
                return Ok(mv);
            } else if notation.eq_ignore_ascii_case(word) {
                near = Some(mv);
            }
        }
        near.ok_or_else(not_legal)
    }

    /// What to type, shown in brackets in the prompt.
    fn move_hint(&self) -> String {
        let moves: Vec<String> = self.legal_moves().iter().map(|mv| mv.to_string()).collect();
        match moves.as_slice() {
            [first, _, _, _, _, _, _, _, _, _, ..] => format!("such as {first}"),
            few => few.join(", "),
        }
    }

    /// The position as a grid, for the browser and for colour on a terminal.
    fn view(&self) -> Option<View<Self::Move>> {
        None
    }

    /// Speed hook: a random legal move, found without listing them all. Every move must be
    /// equally likely, or at a chance turn as likely as its weight says.
    #[inline]
    fn random_move(&self, _rng: &mut Rng) -> Option<Self::Move> {
        None
    }

    /// Speed hook: the moves of a seat that a search should try, the most promising first.
    /// A move may be left out if a listed one is sure to do as well: as quick a win, as slow a loss.
    #[inline]
    fn search_moves(&self, out: &mut Moves<Self::Move>) {
        self.moves(out);
    }

    /// Strength hook: how good an unfinished position looks for a seat, where 0 is level.
    /// By default it is the lead over the best other score.
    #[inline]
    fn evaluate(&self, seat: usize) -> i64 {
        let others = (0..self.seats()).filter(|&other| other != seat);
        let rival = others.map(|other| self.score(other)).max().unwrap_or(0);
        self.score(seat).saturating_sub(rival)
    }

    /// Speed hook: an unfinished position in 64 bits, which the solver stores in its place.
    ///
    /// Positions may share a key only if they are the same game for the seat to move, such as
    /// mirror images, or with the colours swapped. Give a key for every position of a game or for
    /// none, and write [`Game::with_key`] too.
    #[inline]
    fn key(&self) -> Option<u64> {
        None
    }

    /// The inverse of [`Game::key`]: a position with this key, and with the options of `self`.
    #[inline]
    fn with_key(&self, _key: u64) -> Option<Self> {
        None
    }

    /// Speed hook: `false` promises that no position ever comes up twice in one game.
    #[inline]
    fn can_repeat(&self) -> bool {
        true
    }

    /// The legal moves in a new list, which is empty once the game is over.
    fn legal_moves(&self) -> Vec<Self::Move> {
        listed_moves(self)
    }

    /// Whether a move may be made now.
    fn is_legal(&self, mv: &Self::Move) -> bool {
        self.legal_moves().contains(mv)
    }

    /// Makes a move if it is legal.
    ///
    /// # Errors
    /// If it is not. The position is then untouched.
    fn try_play(&mut self, mv: &Self::Move) -> Result<()> {
        play_if_legal(self, mv)
    }
}

pub(crate) fn listed_moves<G: Game>(game: &G) -> Vec<G::Move> {
    let mut moves = Moves::new();
    if game.turn() != Turn::Over {
        game.moves(&mut moves);
    }
    moves.into_iter().collect()
}

pub(crate) fn play_if_legal<G: Game>(game: &mut G, mv: &G::Move) -> Result<()> {
    if !game.is_legal(mv) {
        return Err(not_legal());
    }
    game.play(mv);
    Ok(())
}

pub(crate) fn not_legal() -> Error {
    Error::new("That is not a legal move!")
}

/// What to say of a game that breaks that rule.
pub fn no_moves() -> Error {
    Error::failed("the game is not over, yet it has no legal move; `check` can find out why")
}

/// The legal move that `text` names.
pub(crate) fn read_move<G: Game>(game: &G, text: &str) -> Result<G::Move> {
    let mv = game.parse_move(text)?;
    game.is_legal(&mv).then_some(mv).ok_or_else(not_legal)
}

/// The position that a legal move leads to.
#[inline(always)]
pub(crate) fn after<G: Game>(game: &G, mv: &G::Move) -> G {
    let mut next = game.clone();
    next.play(mv);
    next
}

pub(crate) fn payoffs<G: Game>(game: &G) -> Vec<f64> {
    (0..game.seats()).map(|seat| game.payoff(seat)).collect()
}

/// What a seat gets from a game that is stopped as endless: an equal share, or alone, the score.
pub(crate) fn endless_payoff<G: Game>(game: &G) -> f64 {
    match game.seats() {
        1 => game.score(0) as f64,
        seats => 1.0 / seats as f64,
    }
}
