//! One thread's answer to "is this position worth at least so much?", by search to the end.
//!
//! A score is for the side to move. For the win, `WIN - n` wins in n plies, its negative loses, and
//! 0 draws. For points, it is the points.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::codec::Codec;
use super::sides::{Stakes, side_of};
use super::table::{Bounds, Table};
use super::{POSITIONS_BETWEEN_REPORTS, Watch};
use crate::game::{Game, Turn, after, no_moves};
use crate::support::bits::accelerated;
use crate::support::error::Error;
use crate::support::hash::quick_hash_of;
use crate::support::moves::Moves;

pub(super) const WIN: i16 = 30_000;
/// Any win, however long. Lines are far shorter than the gap between this and `WIN`.
pub(super) const SOME_WIN: i16 = WIN / 2;
/// A line this long probably goes round in circles.
const MAX_PLIES: usize = 600;
/// The part of a thread's stack that one line may take.
const STACK_BYTES: usize = 1 << 19;
/// In positions. Below these, just searching is quicker than each way of saving work.
const WORK_WORTH_STORING: u64 = 2;
const WORK_WORTH_ORDERING: u64 = 6;
const WORK_WORTH_A_LOOK_AHEAD: u64 = 32;
const WORK_WORTH_SHARING: u64 = 200;
const BUSY_SLOTS: usize = 1 << 10;

pub(super) enum Stop {
    /// The game has chance, cycles, or payoffs that a score cannot hold.
    Unsuitable,
    /// Another thread has the answer, or the table must grow.
    Halted,
    Failed(Box<Error>),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}

/// What the threads of one attempt share.
pub(super) struct Attempt<'a, K> {
    pub(super) table: &'a Table<K>,
    pub(super) stakes: Stakes,
    /// Whether `search_moves` may be used, and knows a good order.
    pub(super) game_orders_moves: bool,
    pub(super) halt: AtomicBool,
    /// Positions visited that nobody has been told of.
    pub(super) untold: AtomicU64,
    pub(super) stores: AtomicU64,
    /// The hashes of positions that some thread is at, which the others put off (ABDADA).
    /// A collision changes only the order of the work. It is empty with one thread.
    pub(super) busy: Vec<AtomicU64>,
}

pub(super) fn busy_slots(threads: usize) -> Vec<AtomicU64> {
    (0..BUSY_SLOTS)
        .take_while(|_| threads > 1)
        .map(|_| AtomicU64::new(0))
        .collect()
}

/// What a thread keeps for one distance from the root.
pub(super) struct Level<M> {
    moves: Moves<M>,
    /// Places in `moves` in the low half, in the order to try them.
    order: Vec<u64>,
    /// A running mean of the positions searched below one here.
    usual_work: u64,
}

pub(super) fn levels<M>() -> Vec<Level<M>> {
    (0..MAX_PLIES)
        .map(|_| Level {
            moves: Moves::new(),
            order: Vec::new(),
            usual_work: 0,
        })
        .collect()
}

pub(super) struct Prover<'a, G: Game, C: Codec<G>> {
    attempt: &'a Attempt<'a, C::Key>,
    /// Only one thread has it.
    watch: Option<Watch<'a>>,
    replies: Moves<G::Move>,
    pub(super) positions: u64,
    stores: u64,
    stack_start: usize,
}

/// How much stack a ply takes depends on the game and on the build, so it is measured.
#[inline(always)]
fn stack_address() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(&marker).addr()
}

/// Not generic, so that it is compiled once.
#[inline(never)]
fn sort(order: &mut [u64]) {
    order.sort_unstable();
}

impl<'a, G: Game, C: Codec<G>> Prover<'a, G, C> {
    pub(super) fn new(attempt: &'a Attempt<'a, C::Key>, watch: Option<Watch<'a>>) -> Self {
        Self {
            attempt,
            watch,
            replies: Moves::new(),
            positions: 0,
            stores: 0,
            stack_start: stack_address(),
        }
    }

    /// A score that the position is worth at least, if that reaches `target`, or else at most.
    #[inline(never)]
    pub(super) fn bound(
        &mut self,
        game: &G,
        side: usize,
        target: i16,
        levels: &mut [Level<G::Move>],
    ) -> Result<i16, Stop> {
        accelerated(
            #[inline(always)]
            || self.bound_inline(game, side, target, levels),
        )
    }

    #[inline(always)]
    fn bound_inline(
        &mut self,
        game: &G,
        side: usize,
        target: i16,
        levels: &mut [Level<G::Move>],
    ) -> Result<i16, Stop> {
        let (level, deeper) = levels.split_first_mut().ok_or(Stop::Unsuitable)?;
        if self.stack_start.abs_diff(stack_address()) > STACK_BYTES {
            return Err(Stop::Unsuitable);
        }
        self.positions += 1;
        if self.positions.is_multiple_of(POSITIONS_BETWEEN_REPORTS) {
            self.report()?;
        }
        let key = C::encode(game);
        let bucket = self.attempt.table.bucket(&key);
        level.moves.clear();
        match self.attempt.game_orders_moves {
            true => game.search_moves(&mut level.moves),
            false => game.moves(&mut level.moves),
        }
        if level.moves.is_empty() {
            return Err(no_moves().into());
        }
        // A forced move is not worth a trip to memory.
        let is_forced = level.moves.len() == 1;
        let known = if is_forced {
            Bounds::NONE
        } else {
            bucket.bounds(&key)
        };
        if known.low >= target {
            return Ok(known.low);
        } else if known.high < target {
            return Ok(known.high);
        }
        let positions_before = self.positions;
        let mut best = match !is_forced && level.usual_work >= WORK_WORTH_A_LOOK_AHEAD {
            true => (self.best_known(game, side, &level.moves), known.best.into()),
            false => (-WIN, 0),
        };
        if best.0 < target {
            best = self.try_moves(game, side, target, known.best.into(), level, deeper)?;
        }
        let (score, place) = best;
        if self.attempt.stakes == Stakes::Win
            && score != 0
            && score.abs() <= SOME_WIN + MAX_PLIES as i16
        {
            return Err(Stop::Unsuitable);
        }
        if is_forced {
            return Ok(score);
        }
        let work = self.positions - positions_before + 1;
        level.usual_work = (15 * level.usual_work + work).div_ceil(16);
        if work > WORK_WORTH_STORING {
            let bounds = match score >= target {
                true => Bounds {
                    low: score,
                    best: place as u8,
                    ..Bounds::NONE
                },
                false => Bounds {
                    high: score,
                    best: known.best,
                    ..Bounds::NONE
                },
            };
            self.stores += 1;
            bucket.narrow(key, bounds, work);
        }
        Ok(score)
    }

    /// The best score found, and its move's place. It stops at one that reaches `target`.
    #[inline(always)]
    fn try_moves(
        &mut self,
        game: &G,
        side: usize,
        target: i16,
        favourite: usize,
        level: &mut Level<G::Move>,
        deeper: &mut [Level<G::Move>],
    ) -> Result<(i16, usize), Stop> {
        let count = level.moves.len();
        let orders =
            !self.attempt.game_orders_moves && level.usual_work >= WORK_WORTH_ORDERING && count > 1;
        let shares = !self.attempt.busy.is_empty() && level.usual_work >= WORK_WORTH_SHARING;
        let is_reordered = orders || shares || favourite != 0;
        if is_reordered {
            self.order(game, favourite, orders, level);
        }
        let (mut best, mut tried, mut put_off) = (-WIN, 0, 0);
        while tried < count + put_off {
            let place = if is_reordered {
                level.order[tried] as u32 as usize
            } else {
                tried
            };
            let child = after(game, &level.moves[place]);
            // The first move often settles it, so every thread helps with that one.
            let claim = (shares && (1..count).contains(&tried)).then(|| self.claim(&child));
            tried += 1;
            if let Some(None) = claim {
                level.order.push(place as u64);
                put_off += 1;
                continue;
            }
            let score = self.bound_after(&child, side, target, deeper);
            claim.flatten().inspect(|slot| slot.store(0, Relaxed));
            best = best.max(score?);
            if best >= target {
                return Ok((best, place));
            } else if tried == 1 && level.usual_work < WORK_WORTH_A_LOOK_AHEAD {
                // Once the first move fails, most often all do.
                self.fetch_children(game, &level.moves[1..]);
            }
        }
        Ok((best, 0))
    }

    /// Marks a position as being searched, unless another thread has.
    #[inline(never)]
    fn claim(&self, game: &G) -> Option<&'a AtomicU64> {
        let hash = quick_hash_of(game);
        let slot = &self.attempt.busy[(hash >> 32) as usize % BUSY_SLOTS];
        (slot.swap(hash, Relaxed) != hash).then_some(slot)
    }

    /// The favourite comes first. `by_looks`, the rest go by the evaluation and by how few replies
    /// they leave, since a narrow tree is soon proven.
    #[inline(always)]
    fn order(&mut self, game: &G, favourite: usize, by_looks: bool, level: &mut Level<G::Move>) {
        let Turn::Seat(seat) = game.turn() else {
            return;
        };
        level.order.clear();
        for (place, mv) in level.moves.iter().enumerate() {
            let mut appeal = 0;
            if by_looks {
                let child = after(game, mv);
                self.replies.clear();
                appeal = match child.turn() {
                    Turn::Over => 1 << 29,
                    turn => {
                        if turn != Turn::Seat(seat) {
                            child.moves(&mut self.replies);
                        }
                        child.evaluate(seat).clamp(-1 << 28, 1 << 28)
                            - 4 * self.replies.len() as i64
                    }
                };
            }
            let rank = if place == favourite && place != 0 {
                0
            } else {
                (1 << 30) - appeal
            };
            level.order.push((rank as u64) << 32 | place as u64);
        }
        sort(&mut level.order);
    }

    /// Memory fetches the entries side by side if it is asked for them all first.
    #[inline(always)]
    fn fetch_children(&self, game: &G, moves: &[G::Move]) {
        for child in moves.iter().map(|mv| after(game, mv)) {
            if child.turn() != Turn::Over {
                self.attempt.table.bucket(&C::encode(&child));
            }
        }
    }

    /// The most that the table already proves for any move. That saves whole subtrees.
    #[inline(always)]
    fn best_known(&self, game: &G, side: usize, moves: &[G::Move]) -> i16 {
        self.fetch_children(game, moves);
        let mut best = -i16::MAX;
        for child in moves.iter().map(|mv| after(game, mv)) {
            if let Turn::Seat(mover) = child.turn() {
                let key = C::encode(&child);
                let Bounds { low, high, .. } = self.attempt.table.bucket(&key).bounds(&key);
                best = best.max(if side_of(game, mover) == side {
                    low
                } else {
                    -high
                });
            }
        }
        best - self.ply_cost(best)
    }

    /// What a score loses by being one ply further from the end.
    #[inline(always)]
    fn ply_cost(&self, score: i16) -> i16 {
        if self.attempt.stakes == Stakes::Win {
            score.signum()
        } else {
            0
        }
    }

    /// As [`Prover::bound`], for the `side` whose move has led to `child`.
    #[inline(always)]
    pub(super) fn bound_after(
        &mut self,
        child: &G,
        side: usize,
        target: i16,
        levels: &mut [Level<G::Move>],
    ) -> Result<i16, Stop> {
        let target = target + self.ply_cost(target);
        let score = match child.turn() {
            Turn::Over => self.final_score(child, side)?,
            Turn::Chance => return Err(Stop::Unsuitable),
            // An unfinished game is at least a ply from its end.
            _ if target >= WIN => WIN - 1,
            _ if target <= 1 - WIN => 1 - WIN,
            Turn::Seat(mover) if side_of(child, mover) == side => {
                self.bound(child, side, target, levels)?
            }
            Turn::Seat(_) => -self.bound(child, 1 - side, 1 - target, levels)?,
        };
        Ok(score - self.ply_cost(score))
    }

    #[inline(never)]
    fn final_score(&self, game: &G, side: usize) -> Result<i16, Stop> {
        match (
            self.attempt.stakes,
            self.attempt.stakes.final_payoff(game, side)?,
        ) {
            (Stakes::Win, 1.0) => Ok(WIN),
            (Stakes::Win, 0.5) => Ok(0),
            (Stakes::Win, 0.0) => Ok(-WIN),
            (_, points) if points == f64::from(points as i16) && points.abs() < SOME_WIN.into() => {
                Ok(points as i16)
            }
            _ => Err(Stop::Unsuitable),
        }
    }

    #[cold]
    fn report(&mut self) -> Result<(), Stop> {
        let Attempt {
            untold,
            halt,
            table,
            ..
        } = self.attempt;
        untold.fetch_add(POSITIONS_BETWEEN_REPORTS, Relaxed);
        if let Some(watch) = &mut self.watch {
            watch(untold.swap(0, Relaxed))?;
        }
        let stores = self
            .attempt
            .stores
            .fetch_add(std::mem::take(&mut self.stores), Relaxed);
        if stores > table.patience() || halt.load(Relaxed) {
            Err(Stop::Halted)
        } else {
            Ok(())
        }
    }
}

impl<G: Game, C: Codec<G>> Drop for Prover<'_, G, C> {
    /// However one thread ends, the others must not search on for nothing.
    fn drop(&mut self) {
        self.attempt.stores.fetch_add(self.stores, Relaxed);
        self.attempt.halt.store(true, Relaxed);
    }
}
