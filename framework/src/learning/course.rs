//! A game in progress: the referee's rules, at a small part of its cost.

use crate::game::{Game, Turn, draw, endless_payoff, no_moves};
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::hash::hash_of;
use crate::support::moves::Moves;
use crate::support::rng::Rng;

/// Where a game starts, and when it is stopped as endless.
pub(super) struct Terms<'a, G> {
    pub(super) start: &'a G,
    pub(super) max_moves: usize,
}

#[derive(Clone)]
pub(super) struct Course<G: Game> {
    pub(super) position: G,
    /// `Over` once the game has ended in any way.
    pub(super) turn: Turn,
    pub(super) is_truncated: bool,
    pub(super) history: Vec<G::Move>,
    pub(super) chance_moves: u64,
    /// How long the history was after the last chance move. Repetition counts from there.
    calm_since: usize,
    /// The positions since then. Hashes are quicker to keep and to copy.
    hashes: Vec<u64>,
}

impl<G: Game> Course<G> {
    pub(super) fn new(terms: &Terms<G>) -> Result<Self> {
        let mut course = Self {
            position: terms.start.clone(),
            turn: Turn::Over,
            is_truncated: false,
            history: Vec::new(),
            chance_moves: 0,
            calm_since: 0,
            hashes: Vec::new(),
        };
        course.judge(terms).map(|()| course)
    }

    /// Goes back to the start, and keeps its memory.
    #[inline(always)]
    pub(super) fn restart(&mut self, terms: &Terms<G>) -> Result<()> {
        self.position.clone_from(terms.start);
        self.is_truncated = false;
        self.history.clear();
        self.chance_moves = 0;
        self.calm_since = 0;
        self.hashes.clear();
        self.judge(terms)
    }

    /// Makes a move that is known to be legal.
    #[inline(always)]
    pub(super) fn play(&mut self, mv: G::Move, terms: &Terms<G>) -> Result<()> {
        self.position.play(&mv);
        self.history.push(mv);
        if self.turn == Turn::Chance {
            self.chance_moves += 1;
            self.calm_since = self.history.len();
            self.hashes.clear();
        }
        self.judge(terms)
    }

    /// Makes a chance move.
    #[inline]
    pub(super) fn roll(
        &mut self,
        rng: &mut Rng,
        scratch: &mut Moves<G::Move>,
        terms: &Terms<G>,
    ) -> Result<()> {
        let mv = draw(&self.position, rng, scratch).ok_or_else(no_moves)?;
        self.play(mv, terms)
    }

    /// What a seat gets, once the game has ended.
    #[inline]
    pub(super) fn payoff(&self, seat: usize) -> Result<f64> {
        let payoff = match self.is_truncated {
            true => endless_payoff(&self.position, seat),
            false => self.position.payoff(seat),
        };
        match payoff.is_finite() {
            true => Ok(payoff),
            false => Err(breach("a payoff is not a number")),
        }
    }

    #[inline(always)]
    fn judge(&mut self, terms: &Terms<G>) -> Result<()> {
        self.turn = self.position.turn();
        match self.turn {
            Turn::Over => return Ok(()),
            Turn::Seat(seat) if seat >= self.position.seats() => return Err(no_such_seat(seat)),
            _ => {}
        }
        if self.history.len() >= terms.max_moves
            || (self.position.can_repeat() && self.comes_up_a_third_time(terms.start))
        {
            self.turn = Turn::Over;
            self.is_truncated = true;
        }
        Ok(())
    }

    fn comes_up_a_third_time(&mut self, start: &G) -> bool {
        let hash = hash_of(&self.position);
        self.hashes.push(hash);
        // Unequal positions may share a hash, so a replay has the last word.
        self.hashes.iter().filter(|&&other| other == hash).count() >= 3
            && self.times_seen(start) >= 3
    }

    #[cold]
    fn times_seen(&self, start: &G) -> usize {
        let mut earlier = start.clone();
        let mut times = 1;
        for (ply, mv) in self.history.iter().enumerate() {
            times += usize::from(ply >= self.calm_since && earlier == self.position);
            earlier.play(mv);
        }
        times
    }
}

/// What to say of a plugin that breaks its contract.
#[cold]
pub(super) fn breach(fault: &str) -> Error {
    let message = format!("{fault}; `check` can find out why");
    Error::of_kind(ErrorKind::Rules, message)
}

#[cold]
fn no_such_seat(seat: usize) -> Error {
    breach(&format!(
        "it is the turn of seat {seat}, which does not exist"
    ))
}
