//! Null-window alpha-beta, driven as in MTD(f). Values are for the seat to move, which need not alternate.

use std::hash::Hash;

use super::table::{Bound, Entry, Table};
use crate::bots::budget::Budget;
use crate::solver::sides::side_of;
use crate::support::thought::Thought;

use crate::game::{Game, Turn, after};
use crate::support::bits::accelerated;
use crate::support::hash::hash_of;
use crate::support::moves::Moves;

pub(super) const MAX_DEPTH: u8 = 200;
/// The depth stored for a position that was searched to the end of the game.
const EXHAUSTED: u8 = u8::MAX;
/// A win at the root. Each ply that it takes costs a point.
const WIN: i32 = 1 << 30;
const MAX_EVALUATION: i32 = 1 << 29;
/// How many tests of the root move their target by the least amount.
const PATIENT_TESTS: u32 = 3;
const NODES_BETWEEN_CLOCK_CHECKS: u64 = 1024;
const NARROW: usize = 10;
const HISTORY_SLOTS: usize = 1 << 12;

/// The lists that one ply of the search reuses.
struct Lists<M> {
    moves: Moves<M>,
    /// A rank in the high half and a place in `moves`, inverted, in the low half.
    order: Vec<i64>,
}

pub(super) struct Search<G: Game> {
    /// Whether `search_moves` knows better than the search's own guesses.
    pub(super) game_orders_moves: bool,
    table: Table,
    /// How often each move, by its hash, has refuted another.
    history: Vec<i32>,
    /// The hashes of this game's earlier positions, each with its ply.
    earlier: Vec<(usize, u64)>,
    /// Those that have come up twice, so that reaching one draws the game.
    drawing: Vec<u64>,
    root_best: Option<G::Move>,
    nodes: u64,
    next_check: u64,
    /// Counts the values that rest on an evaluation, and not on a finished game.
    guesses: u64,
}

/// Moves a win or loss `plies` nearer, or further if that is negative.
fn hasten(value: i32, plies: i32) -> i32 {
    if value.abs() > MAX_EVALUATION {
        value + value.signum() * plies
    } else {
        value
    }
}

impl<G: Game> Search<G> {
    pub(super) fn new(memory: usize) -> Self {
        Self {
            game_orders_moves: false,
            table: Table::new(memory),
            history: vec![0; HISTORY_SLOTS],
            earlier: Vec::new(),
            drawing: Vec::new(),
            root_best: None,
            nodes: 0,
            next_check: 0,
            guesses: 0,
        }
    }

    /// The best move found within the budget, and the number of positions searched.
    pub(super) fn best_move(
        &mut self,
        game: &G,
        ply: usize,
        budget: &Budget,
    ) -> (Option<G::Move>, u64) {
        let Turn::Seat(seat) = game.turn() else {
            return (None, 0);
        };
        self.earlier.retain(|&(earlier, _)| earlier < ply);
        self.remember(game, ply);
        let mut moves = Moves::new();
        game.search_moves(&mut moves);
        self.root_best = moves.first().cloned();
        (self.nodes, self.next_check) = (0, 0);
        self.history.iter_mut().for_each(|count| *count /= 2);
        let deepest = if moves.len() > 1 {
            budget.depth.min(MAX_DEPTH.into()) as u8
        } else {
            0
        };
        let mut lists = Vec::new();
        // Whoever moves last tends to look better, so a value is guessed from two plies before.
        let mut values = [None; 2];
        // Shallow passes give an answer in time, and a move order. With a fixed depth, the first is
        // not needed, and a game that orders its own moves has little use for the second, so
        // while it is narrow enough for a pass to be cheap, it skips some.
        let stride = match (budget.is_depth_only(), self.game_orders_moves) {
            (false, true) if moves.len() <= NARROW => 2,
            (false, _) => 1,
            (true, false) => 2,
            (true, true) => 6,
        };
        for depth in (1..=deepest).filter(|depth| (deepest - depth) % stride == 0) {
            lists.resize_with(depth.into(), || Lists {
                moves: Moves::new(),
                order: Vec::new(),
            });
            self.guesses = 0;
            let parity = usize::from(depth % 2);
            let guess = values[parity].or(values[1 - parity]).unwrap_or(0);
            let Some(value) = self.converge(game, seat, guess, &mut lists, budget) else {
                break;
            };
            values[parity] = Some(value);
            budget.tell(|| self.thought(game, depth, value));
            if self.guesses == 0 || WIN - value.abs() <= depth.into() {
                break;
            }
        }
        if let Some(best) = self.root_best.clone() {
            self.remember(&after(game, &best), ply + 1);
        }
        (self.root_best.take(), self.nodes)
    }

    fn thought(&self, root: &G, depth: u8, value: i32) -> Thought {
        let (mut game, mut line) = (root.clone(), Vec::new());
        let mut next = self.root_best.clone();
        while let Some(mv) = next.filter(|_| line.len() < depth.into()) {
            line.push(mv.to_string());
            game.play(&mv);
            let mut moves = Moves::new();
            if let Turn::Seat(_) = game.turn() {
                game.search_moves(&mut moves);
            }
            next = (self.table.get(hash_of(&game)))
                .and_then(|entry| moves.get(usize::from(entry.best)).cloned());
        }
        let is_forced = value.abs() > MAX_EVALUATION;
        Thought {
            depth: Some(depth.into()),
            nodes: self.nodes,
            evaluation: (!is_forced).then_some(value.into()),
            forced: is_forced.then(|| value.signum() * (WIN - value.abs())),
            line,
            ..Thought::default()
        }
    }

    fn remember(&mut self, game: &G, ply: usize) {
        if !game.can_repeat() {
            return;
        }
        self.earlier.push((ply, hash_of(game)));
        let mut hashes: Vec<u64> = self.earlier.iter().map(|&(_, hash)| hash).collect();
        hashes.sort_unstable();
        self.drawing = hashes
            .windows(2)
            .filter(|pair| pair[0] == pair[1])
            .map(|pair| pair[0])
            .collect();
    }

    /// Closes in on the root's value from `guess`, by tests that each ask "at least this much?".
    /// Such tests cut off the most, and the table keeps them from repeating each other's work.
    fn converge(
        &mut self,
        game: &G,
        seat: usize,
        guess: i32,
        lists: &mut [Lists<G::Move>],
        budget: &Budget,
    ) -> Option<i32> {
        let (mut low, mut high, mut target) = (-WIN, WIN, guess);
        for tests in 0_u32.. {
            let bound = self.search(game, seat, target, 0, lists, budget)?;
            // A fine-grained evaluation would creep a point at a time, so the steps grow.
            let step = 1 << tests.saturating_sub(PATIENT_TESTS).min(28);
            let passed = bound >= target;
            *(if passed { &mut low } else { &mut high }) = bound;
            if low >= high {
                break;
            }
            let middle = low.midpoint(high).max(low + 1);
            target = if passed {
                (low + step).min(middle)
            } else {
                (high + 1 - step).max(middle)
            };
        }
        Some(low)
    }

    /// A value that the position is worth at least, if that reaches `target`, or else at most.
    /// It looks one ply ahead for each of `lists`. `None` if the budget ran out.
    fn search(
        &mut self,
        game: &G,
        seat: usize,
        target: i32,
        ply: i32,
        lists: &mut [Lists<G::Move>],
        budget: &Budget,
    ) -> Option<i32> {
        accelerated(
            #[inline(always)]
            || self.search_inline(game, seat, target, ply, lists, budget),
        )
    }

    #[inline(always)]
    fn search_inline(
        &mut self,
        game: &G,
        seat: usize,
        target: i32,
        ply: i32,
        lists: &mut [Lists<G::Move>],
        budget: &Budget,
    ) -> Option<i32> {
        self.check(budget)?;
        let depth = lists.len() as u8;
        let (Lists { moves, order }, deeper) = lists.split_first_mut()?;
        // One ply from the horizon, searching is quicker than waiting for memory.
        let hash = (depth > 1).then(|| hash_of(game));
        let known = hash.and_then(|hash| self.table.get(hash));
        if let Some(entry) = known.filter(|entry| ply > 0 && entry.depth >= depth) {
            let value = hasten(entry.value, -ply);
            if (entry.bound == Bound::AtLeast) == (value >= target) {
                self.guesses += u64::from(entry.depth != EXHAUSTED);
                return Some(value);
            }
        }
        moves.clear();
        game.search_moves(moves);
        if moves.is_empty() {
            return Some(self.evaluate(game, seat));
        }
        let favourite = known
            .map(|entry| usize::from(entry.best))
            .filter(|&place| place < moves.len());
        let (guesses_before, mut best, mut refutation) = (self.guesses, -WIN, None);
        order.clear();
        for tried in 0..moves.len() {
            let place = match favourite {
                Some(place) if tried == 0 => place,
                Some(place) if self.game_orders_moves => tried - usize::from(tried <= place),
                None if self.game_orders_moves || depth == 1 => tried,
                _ => self.most_promising(game, seat, moves, order, favourite, depth),
            };
            best = best.max(self.judge(
                &after(game, &moves[place]),
                seat,
                target,
                ply + 1,
                deeper,
                budget,
            )?);
            if best >= target {
                self.reward(seat, &moves[place], ply, depth);
                refutation = Some(place);
                break;
            }
        }
        if let Some(hash) = hash {
            self.table.put(Entry {
                hash,
                value: hasten(best, ply),
                best: refutation
                    .or(favourite)
                    .map_or(u16::MAX, |place| place as u16),
                depth: if self.guesses == guesses_before {
                    EXHAUSTED
                } else {
                    depth
                },
                bound: if best >= target {
                    Bound::AtLeast
                } else {
                    Bound::AtMost
                },
            });
        }
        Some(best)
    }

    #[inline(always)]
    fn check(&mut self, budget: &Budget) -> Option<()> {
        if self.nodes >= self.next_check {
            if self.nodes >= budget.nodes || budget.time_is_up() {
                return None;
            }
            self.next_check = budget.nodes.min(self.nodes + NODES_BETWEEN_CLOCK_CHECKS);
        }
        Some(())
    }

    /// Remembers a move that has reached its target.
    #[inline(always)]
    fn reward(&mut self, seat: usize, mv: &G::Move, ply: i32, depth: u8) {
        if ply == 0 {
            self.root_best = Some(mv.clone());
        }
        if !self.game_orders_moves {
            let count = &mut self.history[history_slot(seat, mv)];
            *count = count.saturating_add(i32::from(depth).pow(2));
        }
    }

    /// As [`Search::search`], for the `seat` whose move has led to `game`.
    #[inline(always)]
    fn judge(
        &mut self,
        game: &G,
        seat: usize,
        target: i32,
        ply: i32,
        lists: &mut [Lists<G::Move>],
        budget: &Budget,
    ) -> Option<i32> {
        self.nodes += 1;
        Some(match game.turn() {
            // In the units of the default evaluation, which is the lead.
            Turn::Over if game.scoring().is_for_points() => {
                ((2.0 * game.payoff(seat)) as i32).clamp(-MAX_EVALUATION, MAX_EVALUATION)
            }
            Turn::Over => match game.payoff(seat) {
                1.0 => WIN - ply,
                0.0 => ply - WIN,
                share => ((2.0 * share - 1.0).clamp(-1.0, 1.0) * f64::from(MAX_EVALUATION)) as i32,
            },
            _ if ply <= 2 && self.would_repeat(game) => {
                self.guesses += 1;
                0
            }
            Turn::Seat(mover) if !lists.is_empty() => {
                match side_of(game, mover) == side_of(game, seat) {
                    true => self.search(game, mover, target, ply, lists, budget)?,
                    false => -self.search(game, mover, 1 - target, ply, lists, budget)?,
                }
            }
            _ => self.evaluate(game, seat),
        })
    }

    fn would_repeat(&self, game: &G) -> bool {
        !self.drawing.is_empty() && self.drawing.binary_search(&hash_of(game)).is_ok()
    }

    /// Always asks for the first seat's view, so that the two seats' values are exact opposites.
    #[inline(always)]
    fn evaluate(&mut self, game: &G, seat: usize) -> i32 {
        self.guesses += 1;
        let value = game
            .evaluate(0)
            .clamp((-MAX_EVALUATION).into(), MAX_EVALUATION.into()) as i32;
        if side_of(game, seat) == 0 {
            value
        } else {
            -value
        }
    }

    /// The place of the best move not yet tried: by how it looks at once, then by its history.
    #[inline(always)]
    fn most_promising(
        &self,
        game: &G,
        seat: usize,
        moves: &[G::Move],
        order: &mut Vec<i64>,
        tried: Option<usize>,
        depth: u8,
    ) -> usize {
        if order.is_empty() {
            for (place, mv) in moves
                .iter()
                .enumerate()
                .filter(|&(place, _)| Some(place) != tried)
            {
                let mut rank = i64::from(self.history[history_slot(seat, mv)].min(0xF_FFFF));
                if depth > 2 {
                    let child = after(game, mv);
                    let look = if child.turn() == Turn::Over {
                        i64::MAX
                    } else {
                        child.evaluate(seat)
                    };
                    rank += look.clamp(-1000, 1000) << 20;
                }
                order.push(rank << 32 | i64::from(!(place as u32)));
            }
            order.sort_unstable();
        }
        order.pop().map_or(0, |ranked| !(ranked as u32) as usize)
    }
}

#[inline]
fn history_slot(seat: usize, mv: &impl Hash) -> usize {
    (hash_of(mv) as usize ^ seat) % HISTORY_SLOTS
}
