//! Null-window search to the end of the game, for two seats and no chance.
//!
//! A score is for the seat to move: `WIN - n` wins in n plies, its negative loses, and 0 draws.

use super::codec::Codec;
use super::sides::{Stakes, side_of};
use super::table::Table;
use super::{POSITIONS_BETWEEN_REPORTS, Value, Watch, out_of_memory};
use crate::game::{Game, Turn, after, no_moves};
use crate::support::bits::accelerated;
use crate::support::error::Error;
use crate::support::moves::Moves;

const WIN: i16 = 30_000;
/// Any win, however long. Lines are far shorter than the gap between this and `WIN`.
const SOME_WIN: i16 = WIN / 2;
/// A line this long probably goes round in circles.
const MAX_PLIES: usize = 600;
/// The part of a thread's stack that one line may take.
const STACK_BYTES: usize = 1 << 19;
/// A search that has overwritten its table this often is repeating itself, and would not end soon.
const MAX_TURNOVER: u64 = 64;
/// In positions. Below these, searching is quicker than waiting for memory.
const WORK_WORTH_STORING: u64 = 2;
const WORK_WORTH_A_LOOK_AHEAD: u64 = 32;

pub(super) enum Stop {
    /// The game has chance, cycles or payoffs other than win, draw and loss.
    Unsuitable,
    Failed(Box<Error>),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}

pub(super) struct Search<G: Game, C: Codec<G>> {
    table: Table<C::Key>,
    memory: usize,
    /// One for each ply that a line may have.
    levels: Vec<Level<G::Move>>,
}

/// What the search keeps for one distance from the root.
#[derive(Clone)]
struct Level<M> {
    moves: Moves<M>,
    /// A running mean of the positions searched below one here.
    usual_work: u64,
}

/// One problem's work on a [`Search`].
struct Prover<'a, G: Game, C: Codec<G>> {
    table: &'a mut Table<C::Key>,
    memory: usize,
    watch: Watch<'a>,
    positions: u64,
    stack_start: usize,
}

/// How much stack a ply takes depends on the game and on the build, so it is measured.
#[inline(always)]
fn stack_address() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(&marker).addr()
}

/// A child's score as its parent's: one ply further from the end.
#[inline]
fn one_ply_earlier(score: i16) -> i16 {
    score - score.signum()
}

impl<G: Game, C: Codec<G>> Search<G, C> {
    pub(super) fn new(game: &G, memory: usize) -> Self {
        Self {
            table: Table::new(memory, C::heap_bytes(game)),
            memory,
            levels: vec![
                Level {
                    moves: Moves::new(),
                    usual_work: 0
                };
                MAX_PLIES
            ],
        }
    }

    fn prover<'a>(&'a mut self, watch: Watch<'a>) -> (Prover<'a, G, C>, &'a mut [Level<G::Move>]) {
        self.table.restart();
        (
            Prover {
                table: &mut self.table,
                memory: self.memory,
                watch,
                positions: 0,
                stack_start: stack_address(),
            },
            &mut self.levels,
        )
    }

    pub(super) fn value(&mut self, game: &G, lengths: bool, watch: Watch) -> Result<Value, Stop> {
        let Turn::Seat(seat) = game.turn() else {
            return Err(Stop::Unsuitable);
        };
        let seat = side_of(game, seat);
        let (mut prover, levels) = self.prover(watch);
        let (mut low, mut high) = (1 - WIN, WIN - 1);
        let mut horizon = 2;
        let mut losses_next = false;
        while low < high && (lengths || low.signum() != high.signum()) {
            // Short wins are far cheaper to find than an outcome, so they are looked for first.
            let target = match (low.signum(), high.signum()) {
                (1, _) | (_, -1) => low + (high - low + 1) / 2,
                (-1, 1) if horizon <= 16 && losses_next => horizon - WIN + 1,
                (-1, 1) if horizon <= 16 => WIN - horizon,
                (_, 1) => SOME_WIN,
                _ => 0,
            };
            horizon = if losses_next && horizon <= 16 {
                2 * horizon
            } else {
                horizon
            };
            losses_next = !losses_next;
            let target = target.clamp(low + 1, high);
            match prover.bound(game, seat, target, levels)? {
                bound if bound >= target => low = bound,
                bound => high = bound,
            }
        }
        let plies = (low == high && low != 0).then(|| u32::from((WIN - low.abs()).unsigned_abs()));
        Ok(Value::new(
            Stakes::Win,
            seat,
            f64::from(low.signum() + 1) / 2.0,
            plies,
        ))
    }

    /// The first of `moves` that is worth `value`.
    pub(super) fn best(
        &mut self,
        game: &G,
        moves: &[G::Move],
        value: Value,
        watch: Watch,
    ) -> Result<Option<G::Move>, Stop> {
        let Turn::Seat(seat) = game.turn() else {
            return Ok(None);
        };
        let seat = side_of(game, seat);
        let target = match (value.payoffs[seat], value.plies) {
            (1.0, Some(plies)) => WIN - plies as i16,
            (0.0, Some(plies)) => plies as i16 - WIN,
            (1.0, None) => SOME_WIN,
            (0.0, None) => return Ok(moves.first().cloned()),
            _ => 0,
        };
        let (mut prover, levels) = self.prover(watch);
        for mv in moves {
            if prover.bound_after(&after(game, mv), seat, target, levels)? >= target {
                return Ok(Some(mv.clone()));
            }
        }
        Ok(None)
    }
}

impl<G: Game, C: Codec<G>> Prover<'_, G, C> {
    /// A score that the position is worth at least, if that reaches `target`, or else at most.
    fn bound(
        &mut self,
        game: &G,
        seat: usize,
        target: i16,
        levels: &mut [Level<G::Move>],
    ) -> Result<i16, Stop> {
        accelerated(
            #[inline(always)]
            || self.bound_inline(game, seat, target, levels),
        )
    }

    #[inline(always)]
    fn bound_inline(
        &mut self,
        game: &G,
        seat: usize,
        target: i16,
        levels: &mut [Level<G::Move>],
    ) -> Result<i16, Stop> {
        let (Level { moves, usual_work }, deeper) =
            levels.split_first_mut().ok_or(Stop::Unsuitable)?;
        if self.stack_start.abs_diff(stack_address()) > STACK_BYTES {
            return Err(Stop::Unsuitable);
        }
        let positions_before = self.count()?;
        moves.clear();
        game.search_moves(moves);
        match &moves[..] {
            [] => return Err(no_moves().into()),
            // A forced move is not worth a trip to memory.
            [only] => return self.bound_after(&after(game, only), seat, target, deeper),
            _ => {}
        }
        let key = C::encode(game);
        match self.table.bounds(&key) {
            (low, _) if low >= target => return Ok(low),
            (_, high) if high < target => return Ok(high),
            _ => {}
        }
        let mut best = match *usual_work >= WORK_WORTH_A_LOOK_AHEAD {
            true => self.best_known(game, seat, moves),
            false => -WIN,
        };
        if best < target {
            best = -WIN;
            for mv in moves.iter() {
                best = best.max(self.bound_after(&after(game, mv), seat, target, deeper)?);
                if best >= target {
                    break;
                }
            }
        }
        if best != 0 && best.abs() <= SOME_WIN + MAX_PLIES as i16 {
            return Err(Stop::Unsuitable);
        }
        let work = self.positions - positions_before;
        *usual_work = (15 * *usual_work + work).div_ceil(16);
        if work >= WORK_WORTH_STORING {
            let bounds = if best >= target {
                (best, i16::MAX)
            } else {
                (-i16::MAX, best)
            };
            self.table.narrow(key, bounds, work);
        }
        Ok(best)
    }

    /// The most that the table already proves for any move. Looking all the children up at once
    /// saves whole subtrees, and lets the memory fetch their entries side by side.
    #[inline(always)]
    fn best_known(&self, game: &G, seat: usize, moves: &[G::Move]) -> i16 {
        let mut best = -i16::MAX;
        for child in moves.iter().map(|mv| after(game, mv)) {
            if let Turn::Seat(mover) = child.turn() {
                let (low, high) = self.table.bounds(&C::encode(&child));
                best = best.max(if side_of(game, mover) == seat {
                    low
                } else {
                    -high
                });
            }
        }
        one_ply_earlier(best)
    }

    /// As [`Prover::bound`], for the `seat` whose move has led to `child`.
    #[inline(always)]
    fn bound_after(
        &mut self,
        child: &G,
        seat: usize,
        target: i16,
        levels: &mut [Level<G::Move>],
    ) -> Result<i16, Stop> {
        let target = target + target.signum();
        let score = match child.turn() {
            Turn::Over => match Stakes::Win.final_payoff(child, seat)? {
                1.0 => WIN,
                0.5 => 0,
                0.0 => -WIN,
                _ => return Err(Stop::Unsuitable),
            },
            Turn::Chance => return Err(Stop::Unsuitable),
            // An unfinished game is at least a ply from its end.
            _ if target >= WIN => WIN - 1,
            _ if target <= 1 - WIN => 1 - WIN,
            Turn::Seat(mover) if side_of(child, mover) == seat => {
                self.bound(child, seat, target, levels)?
            }
            Turn::Seat(_) => -self.bound(child, 1 - seat, 1 - target, levels)?,
        };
        Ok(one_ply_earlier(score))
    }

    #[inline(always)]
    fn count(&mut self) -> Result<u64, Stop> {
        self.positions += 1;
        if self.positions.is_multiple_of(POSITIONS_BETWEEN_REPORTS) {
            (self.watch)(POSITIONS_BETWEEN_REPORTS)?;
            if self.table.turnover() >= MAX_TURNOVER {
                return Err(out_of_memory(self.memory, self.positions).into());
            }
        }
        Ok(self.positions)
    }
}
