//! Closes in on a position's value by null-window searches, for two sides and no chance.

use std::sync::atomic::{AtomicBool, AtomicU64};

use super::codec::Codec;
use super::prover::{self, Attempt, Level, Prover, SOME_WIN, Stop, WIN};
use super::sides::{Stakes, side_of};
use super::table::Table;
use super::{Settings, Value, Watch, out_of_memory};
use crate::bots::survey::survey;
use crate::game::{Game, Turn, after};
use crate::support::threads::side_by_side;

/// How much further each look for a short win goes.
const HORIZON_STEP: i16 = 4;
/// A win is looked for this far ahead even if its length is not wanted.
const SHORT_HORIZON: i16 = 16;
/// Starting threads costs as much as searching about this many positions.
const WORK_WORTH_THREADS: u64 = 2000;

pub(super) struct Search<G: Game, C: Codec<G>> {
    table: Table<C::Key>,
    settings: Settings,
    stakes: Stakes,
    game_orders_moves: bool,
    /// Each thread's.
    levels: Vec<Vec<Level<G::Move>>>,
    /// For the present problem.
    stores: u64,
    positions: u64,
}

/// What to prove: a bound for `side`, at `game` or for the move that has led to it.
#[derive(Clone, Copy)]
struct Question {
    side: usize,
    target: i16,
    is_after_move: bool,
}

impl Question {
    fn at(side: usize, target: i16) -> Self {
        Self {
            side,
            target,
            is_after_move: false,
        }
    }
}

impl<G: Game, C: Codec<G>> Search<G, C> {
    pub(super) fn new(game: &G, stakes: Stakes, settings: Settings) -> Self {
        // Every thread has lists of its own, which come out of the memory too.
        let threads = settings.threads.min(settings.memory >> 20).max(1);
        Self {
            table: Table::new(settings.memory, C::heap_bytes(game)),
            settings,
            stakes,
            // `search_moves` may leave out a move that wins by more.
            game_orders_moves: stakes != Stakes::Margin && survey(game).orders_moves,
            levels: (0..threads).map(|_| prover::levels()).collect(),
            stores: 0,
            positions: 0,
        }
    }

    pub(super) fn value(&mut self, game: &G, lengths: bool, watch: Watch) -> Result<Value, Stop> {
        let Turn::Seat(seat) = game.turn() else {
            return Err(Stop::Unsuitable);
        };
        let side = side_of(game, seat);
        (self.stores, self.positions) = (0, 0);
        if self.stakes != Stakes::Win {
            return Ok(Value::new(
                self.stakes,
                side,
                self.points(game, side, watch)?.into(),
                None,
            ));
        }
        // With cycles, a far look is dear, while one to the end soon finds them and gives up.
        let looks_far = lengths && !game.can_repeat();
        let (mut low, mut high) = (1 - WIN, WIN - 1);
        let (mut horizon, mut losses_next, mut work_before) = (HORIZON_STEP, false, 0);
        while low < high && (lengths || low.signum() != high.signum()) {
            // Short wins are far cheaper to find than an outcome, so they are looked for first.
            let target = match (low.signum(), high.signum()) {
                (1, _) | (_, -1) => low + (high - low + 1) / 2,
                (-1, _) if losses_next || high == 0 => {
                    if horizon < SOME_WIN {
                        horizon - WIN + 1
                    } else {
                        0
                    }
                }
                _ => WIN - horizon,
            };
            let target = target.clamp(low + 1, high);
            match self.prove(game, Question::at(side, target), watch)? {
                bound if bound >= target => low = bound,
                bound => high = bound,
            }
            if losses_next || low == 0 || high == 0 {
                // Once a further look costs little more, it might as well go to the end.
                let pays =
                    horizon < SHORT_HORIZON || (looks_far && self.positions > 2 * work_before);
                horizon = if pays {
                    (horizon + HORIZON_STEP).min(SOME_WIN)
                } else {
                    SOME_WIN
                };
                work_before = self.positions;
            }
            losses_next = !losses_next;
        }
        let plies = (low == high && low != 0).then(|| u32::from((WIN - low.abs()).unsigned_abs()));
        Ok(Value::new(
            self.stakes,
            side,
            f64::from(low.signum() + 1) / 2.0,
            plies,
        ))
    }

    /// Walks from 0 towards the value in growing steps, and halves the gap once it has passed it.
    fn points(&mut self, game: &G, side: usize, watch: Watch) -> Result<i16, Stop> {
        let (mut low, mut high, mut target, mut step) = (-SOME_WIN, SOME_WIN, 0_i16, 1_i16);
        while low < high {
            let bound = self.prove(game, Question::at(side, target), watch)?;
            let passed = bound >= target;
            *(if passed { &mut low } else { &mut high }) = bound;
            let middle = low.midpoint(high).max(low + 1);
            target = if passed {
                (low + step).min(middle)
            } else {
                (high + 1 - step).max(middle)
            };
            step = (2 * step).min(SOME_WIN / 2);
        }
        Ok(low)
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
        let side = side_of(game, seat);
        let target = match (value.payoffs[side], value.plies) {
            (points, _) if self.stakes != Stakes::Win => points as i16,
            (1.0, Some(plies)) => WIN - plies as i16,
            (0.0, Some(plies)) => plies as i16 - WIN,
            (1.0, None) => SOME_WIN,
            (0.0, None) => return Ok(moves.first().cloned()),
            _ => 0,
        };
        self.stores = 0;
        for mv in moves {
            if self.prove(
                &after(game, mv),
                Question {
                    side,
                    target,
                    is_after_move: true,
                },
                watch,
            )? >= target
            {
                return Ok(Some(mv.clone()));
            }
        }
        Ok(None)
    }

    /// The table can grow only between attempts. It keeps what they have proven.
    #[inline(never)]
    fn prove(&mut self, game: &G, question: Question, watch: Watch) -> Result<i16, Stop> {
        loop {
            let answer = self.attempt(game, question, watch);
            if self.stores > self.table.patience()
                && !self.table.grow()
                && matches!(answer, Err(Stop::Halted))
            {
                return Err(out_of_memory(self.settings.memory, self.positions).into());
            } else if !matches!(answer, Err(Stop::Halted)) {
                return answer;
            }
        }
    }

    fn attempt(
        &mut self,
        game: &G,
        Question {
            side,
            target,
            is_after_move,
        }: Question,
        watch: Watch,
    ) -> Result<i16, Stop> {
        let threads = if self.positions < WORK_WORTH_THREADS {
            1
        } else {
            self.levels.len()
        };
        let attempt = Attempt {
            table: &self.table,
            stakes: self.stakes,
            game_orders_moves: self.game_orders_moves,
            halt: AtomicBool::new(false),
            untold: AtomicU64::new(0),
            stores: AtomicU64::new(self.stores),
            busy: prover::busy_slots(threads),
        };
        let work = |levels: &mut [Level<G::Move>], watch: Option<Watch>| {
            let mut prover = Prover::<G, C>::new(&attempt, watch.map(|watch| watch as Watch));
            let answer = match is_after_move {
                true => prover.bound_after(game, side, target, levels),
                false => prover.bound(game, side, target, levels),
            };
            Ok((answer, prover.positions))
        };
        let (own, others) = self.levels[..threads].split_at_mut(1);
        let others = others
            .iter_mut()
            .map(|levels| Box::new(|| work(levels, None)) as _)
            .collect();
        let mut verdict = Err(Stop::Halted);
        for result in side_by_side(&mut || work(&mut own[0], Some(watch)), others) {
            let (answer, positions) = result?;
            self.positions += positions;
            if matches!(verdict, Err(Stop::Halted)) {
                verdict = answer;
            }
        }
        self.stores = attempt.stores.into_inner();
        verdict
    }
}
