//! The rules behind each peer's traits, written the way that its documentation shows.

use std::fmt;
use std::marker::PhantomData;

use board_game::board::{
    Alternating, Board, BoardDone, BoardMoves, BoardSymmetry, Outcome, PlayError, Player,
};
use board_game::symmetry::UnitSymmetry;
use internal_iterator::{Internal, InternalIterator, IteratorExt};
use minimax::Winner;

use crate::rules::{Rules, places};

/// With `ORDERED`, it lists moves as our searches get them.
pub struct Minimax<R, const ORDERED: bool>(pub PhantomData<R>);

impl<R: Rules, const ORDERED: bool> minimax::Game for Minimax<R, ORDERED> {
    type S = R;
    type M = u8;

    fn generate_moves(state: &R, moves: &mut Vec<u8>) -> Option<Winner> {
        match state.open() {
            0 => return Self::get_winner(state),
            _ if ORDERED => state.search_moves(moves),
            open => places(open).for_each(|place| moves.push(place)),
        }
        None
    }

    fn apply(state: &mut R, place: u8) -> Option<R> {
        let mut next = *state;
        next.play(place);
        Some(next)
    }

    fn get_winner(state: &R) -> Option<Winner> {
        (state.open() == 0).then(|| match state.result() {
            1.. => Winner::PlayerToMove,
            0 => Winner::Draw,
            _ => Winner::PlayerJustMoved,
        })
    }

    fn zobrist_hash(state: &R) -> u64 {
        Rules::hash(state)
    }

    fn table_index(place: u8) -> u16 {
        place.into()
    }

    fn max_table_index() -> u16 {
        63
    }
}

impl<R: Rules> minimax::Evaluator for Minimax<R, true> {
    type G = Self;

    fn evaluate(&self, state: &R) -> minimax::Evaluation {
        state.evaluate()
    }
}

/// `minimax`'s hook for quick playouts.
pub struct Rollouts<R>(pub PhantomData<R>);

impl<R: Rules> minimax::RolloutPolicy for Rollouts<R> {
    type G = Minimax<R, false>;

    fn random_move(
        &self,
        state: &mut R,
        _: &mut Vec<u8>,
        rng: &mut rand09::rngs::SmallRng,
    ) -> Result<u8, Winner> {
        match <Self::G as minimax::Game>::get_winner(state) {
            Some(winner) => Err(winner),
            None => Ok(state.random_move(|| rand09::RngCore::next_u64(rng))),
        }
    }
}

/// With `HOOKED`, it has its own `random_available_move`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardGame<R, const HOOKED: bool>(pub R);

#[derive(Clone)]
pub struct Places(u64);

impl Iterator for Places {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        let place = places(self.0).next();
        self.0 &= self.0.wrapping_sub(1);
        place
    }
}

impl<R: Rules, const HOOKED: bool> Board for BoardGame<R, HOOKED> {
    type Move = u8;

    fn next_player(&self) -> Player {
        if self.0.second_to_move() {
            Player::B
        } else {
            Player::A
        }
    }

    fn is_available_move(&self, place: u8) -> Result<bool, BoardDone> {
        self.check_done().map(|()| self.0.open() >> place & 1 == 1)
    }

    fn random_available_move(&self, rng: &mut impl rand08::Rng) -> Result<u8, BoardDone> {
        self.check_done()?;
        if HOOKED {
            return Ok(self.0.random_move(|| rng.next_u64()));
        }
        // The trait's own default, which cannot be called from here.
        let index = rng.gen_range(0..self.available_moves()?.count());
        Ok(self.available_moves()?.nth(index).expect("a move"))
    }

    fn play(&mut self, place: u8) -> Result<(), PlayError> {
        self.check_can_play(place).map(|()| self.0.play(place))
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0.open() == 0).then(|| match self.0.result() {
            1.. => Outcome::WonBy(self.next_player()),
            0 => Outcome::Draw,
            _ => Outcome::WonBy(self.next_player().other()),
        })
    }

    fn can_lose_after_move() -> bool {
        true
    }
}

impl<'a, R: Rules, const HOOKED: bool> BoardMoves<'a, Self> for BoardGame<R, HOOKED> {
    type AllMovesIterator = Internal<std::ops::Range<u8>>;
    type AvailableMovesIterator = Internal<Places>;

    fn all_possible_moves() -> Self::AllMovesIterator {
        (0..64).into_internal()
    }

    fn available_moves(&'a self) -> Result<Self::AvailableMovesIterator, BoardDone> {
        self.check_done()
            .map(|()| Places(self.0.open()).into_internal())
    }
}

impl<R: Rules, const HOOKED: bool> BoardSymmetry<Self> for BoardGame<R, HOOKED> {
    type Symmetry = UnitSymmetry;
    type CanonicalKey = ();

    fn map(&self, _: UnitSymmetry) -> Self {
        self.clone()
    }

    fn map_move(&self, _: UnitSymmetry, place: u8) -> u8 {
        place
    }

    fn canonical_key(&self) {}
}

impl<R, const HOOKED: bool> Alternating for BoardGame<R, HOOKED> {}

impl<R: Rules, const HOOKED: bool> fmt::Display for BoardGame<R, HOOKED> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}
