//! Chooses the method and the storage for a game, and picks best moves.

use super::codec::{Codec, Compact, Whole};
use super::listing::Solved;
use super::search::{Search, Stop};
use super::sides::{Stakes, side_of};
use super::{Value, Watch, ensure_solvable};
use crate::game::{Game, Turn, after, no_moves};
use crate::support::error::Result;

pub(crate) struct Exact<G: Game> {
    memory: usize,
    compact: Method<G, Compact>,
    whole: Method<G, Whole>,
}

impl<G: Game> Exact<G> {
    pub(crate) fn new(memory: usize) -> Self {
        Self {
            memory,
            compact: Method::Untried,
            whole: Method::Untried,
        }
    }

    /// With `lengths`, a forced win's plies are exact; without, they may be missing.
    pub(crate) fn value(&mut self, game: &G, lengths: bool, watch: Watch) -> Result<Value> {
        match game.turn() {
            Turn::Over => finished(game),
            _ if game.key().is_some() => self.compact.value(game, lengths, self.memory, watch),
            _ => self.whole.value(game, lengths, self.memory, watch),
        }
    }

    /// The first of `moves` that achieves the position's `value`, and brings a win nearer.
    pub(crate) fn best(
        &mut self,
        game: &G,
        moves: Vec<G::Move>,
        value: Value,
        watch: Watch,
    ) -> Result<G::Move> {
        match game.key() {
            Some(_) => self.compact.best(game, moves, value, self.memory, watch),
            None => self.whole.best(game, moves, value, self.memory, watch),
        }
    }
}

fn finished<G: Game>(game: &G) -> Result<Value> {
    let stakes = ensure_solvable(game)?;
    let payoff = stakes.final_payoff(game, 0)?;
    let won = stakes == Stakes::Win && (payoff == 0.0 || payoff == 1.0);
    Ok(Value::new(stakes, 0, payoff, won.then_some(0)))
}

enum Method<G: Game, C: Codec<G>> {
    Untried,
    Search(Search<G, C>),
    /// Search does not suit the game. This holds the positions that were listed last, if any.
    Graph(Option<Solved<G, C>>),
}

impl<G: Game, C: Codec<G>> Method<G, C> {
    fn value(&mut self, game: &G, lengths: bool, memory: usize, watch: Watch) -> Result<Value> {
        loop {
            match self {
                Self::Untried if ensure_solvable(game)? != Stakes::Win => *self = Self::Graph(None),
                Self::Untried => *self = Self::Search(Search::new(game, memory)),
                Self::Search(search) => match search.value(game, lengths, watch) {
                    Ok(value) => return Ok(value),
                    Err(Stop::Failed(error)) => return Err(*error),
                    Err(Stop::Unsuitable) => *self = Self::Graph(None),
                },
                Self::Graph(solved) => {
                    if let Some(value) = solved.as_ref().and_then(|solved| solved.value(game)) {
                        return Ok(value);
                    }
                    // The old graph must go before the new one takes its memory.
                    *solved = None;
                    return Ok(solved
                        .insert(Solved::new(game, memory, watch)?)
                        .root_value(game));
                }
            }
        }
    }

    fn best(
        &mut self,
        game: &G,
        moves: Vec<G::Move>,
        value: Value,
        memory: usize,
        watch: Watch,
    ) -> Result<G::Move> {
        let Turn::Seat(seat) = game.turn() else {
            return Err(no_moves());
        };
        let (stakes, side) = (ensure_solvable(game)?, side_of(game, seat));
        if let Self::Search(search) = self {
            match search.best(game, &moves, value, watch) {
                Ok(best) => return best.ok_or_else(no_moves),
                Err(Stop::Failed(error)) => return Err(*error),
                Err(Stop::Unsuitable) => *self = Self::Graph(None),
            }
        }
        self.value(game, true, memory, watch)?;
        let mut valued = Vec::new();
        for mv in moves {
            let child = after(game, &mv);
            valued.push(match child.turn() {
                Turn::Over => (finished(&child)?, mv),
                _ => (self.value(&child, true, memory, watch)?, mv),
            });
        }
        let best = valued
            .iter()
            .map(|(value, _)| value.payoffs[side])
            .fold(f64::MIN, f64::max);
        valued.retain(|(value, _)| super::expectation::ties(value.payoffs[side], best));
        let hurry =
            stakes == Stakes::Alone || !super::expectation::ties(stakes.total() / 2.0, best);
        let haste = |value: &Value| {
            if hurry {
                i64::from(value.distance)
            } else {
                -i64::from(value.distance)
            }
        };
        let chosen = valued.into_iter().min_by_key(|(value, _)| haste(value));
        chosen.map(|(_, mv)| mv).ok_or_else(no_moves)
    }
}
