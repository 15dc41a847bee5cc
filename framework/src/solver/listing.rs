//! Lists every reachable position, and looks their values up afterwards.

use std::marker::PhantomData;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::codec::Codec;
use super::graph::{Edge, Graph};
use super::sides::{Stakes, own_side};
use super::{POSITIONS_BETWEEN_REPORTS, Value, Watch, expectation, out_of_memory, retrograde};
use crate::game::{Game, Turn, after, no_moves};
use crate::support::bits::accelerated;
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::hash::hash_of;
use crate::support::moves::Moves;

enum Values {
    /// Plies to a win, negative for a loss, or 0 for a draw.
    Forced(Vec<i32>),
    /// The expected payoff, and the distance to go.
    Expected(Vec<(f64, u32)>),
}

pub(super) struct Solved<G: Game, C: Codec<G>> {
    keys: Vec<C::Key>,
    index: HashTable<u32>,
    values: Values,
    stakes: Stakes,
    codec: PhantomData<(G, C)>,
}

impl<G: Game, C: Codec<G>> Solved<G, C> {
    pub(super) fn new(root: &G, stakes: Stakes, memory: usize, watch: Watch) -> Result<Self> {
        let mut explorer = Explorer::<G, C>::new(stakes);
        accelerated(
            #[inline(always)]
            || explorer.explore(root, memory, watch),
        )?;
        // The index is cheap to build again, and valuing needs its memory.
        let Explorer {
            keys, graph, index, ..
        } = explorer;
        drop(index);
        let values = match graph.is_win_draw_or_loss() {
            true => Values::Forced(retrograde::solve(graph, watch)?),
            false => Values::Expected(expectation::solve(&graph, watch)?),
        };
        let mut index = HashTable::with_capacity(keys.len());
        for (node, key) in (0..).zip(&keys) {
            index.insert_unique(hash_of(key), node, |&node| hash_of(&keys[node as usize]));
        }
        Ok(Self {
            keys,
            index,
            values,
            stakes,
            codec: PhantomData,
        })
    }

    pub(super) fn root_value(&self, root: &G) -> Value {
        self.value_of(0, root)
    }

    /// `None` if the position cannot be reached from the root.
    pub(super) fn value(&self, game: &G) -> Option<Value> {
        let key = C::encode(game);
        let node = self
            .index
            .find(hash_of(&key), |&node| self.keys[node as usize] == key)?;
        Some(self.value_of(*node as usize, game))
    }

    fn value_of(&self, node: usize, game: &G) -> Value {
        let side = own_side(game, game.turn());
        match &self.values {
            Values::Forced(plies) => {
                let (plies, payoff) = (plies[node], f64::from(plies[node].signum() + 1) / 2.0);
                Value::new(
                    self.stakes,
                    side,
                    payoff,
                    (plies != 0).then_some(plies.unsigned_abs()),
                )
            }
            Values::Expected(values) => Value {
                distance: values[node].1,
                ..Value::new(self.stakes, side, values[node].0, None)
            },
        }
    }
}

struct Explorer<G: Game, C: Codec<G>> {
    keys: Vec<C::Key>,
    index: HashTable<u32>,
    ending_places: foldhash::HashMap<u64, u32>,
    heap_bytes: usize,
    graph: Graph,
}

impl<G: Game, C: Codec<G>> Explorer<G, C> {
    fn new(stakes: Stakes) -> Self {
        let graph = Graph {
            starts: vec![0],
            stakes,
            ..Graph::default()
        };
        Self {
            keys: Vec::new(),
            index: HashTable::new(),
            ending_places: Default::default(),
            heap_bytes: 0,
            graph,
        }
    }

    #[inline(always)]
    fn explore(&mut self, root: &G, memory: usize, watch: Watch) -> Result<()> {
        self.node_of(root);
        let mut moves = Moves::new();
        while let Some(key) = self.keys.get(self.graph.len()) {
            let game = C::decode(root, key);
            moves.clear();
            game.moves(&mut moves);
            self.add_edges(&game, &moves)?;
            let too_many =
                self.keys.len() >= Edge::MAX_NODES || self.graph.edges.len() > u32::MAX as usize;
            if too_many || self.peak_bytes() > memory {
                return Err(out_of_memory(memory, self.keys.len() as u64));
            }
            self.graph.starts.push(self.graph.edges.len() as u32);
            if (self.graph.len() as u64).is_multiple_of(POSITIONS_BETWEEN_REPORTS) {
                watch(POSITIONS_BETWEEN_REPORTS)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_edges(&mut self, game: &G, moves: &[G::Move]) -> Result<()> {
        if moves.is_empty() {
            return Err(no_moves());
        }
        if game.turn() == Turn::Chance {
            if moves.iter().any(|mv| game.weight(mv) == 0) {
                return Err(Error::of_kind(
                    ErrorKind::Rules,
                    "a chance move has no weight; `check` can find out where",
                ));
            }
            let total: f64 = moves.iter().map(|mv| game.weight(mv) as f64).sum();
            self.graph.odds.resize(self.graph.edges.len(), 0.0);
            self.graph
                .odds
                .extend(moves.iter().map(|mv| game.weight(mv) as f64 / total));
        }
        let side = own_side(game, game.turn());
        for mv in moves {
            let child = after(game, mv);
            let edge = match child.turn() {
                Turn::Over => self.ending(self.graph.stakes.final_payoff(&child, side)?),
                turn => Edge::to_node(self.node_of(&child), own_side(game, turn) != side),
            };
            self.graph.edges.push(edge);
        }
        Ok(())
    }

    #[inline(always)]
    fn node_of(&mut self, game: &G) -> usize {
        let (key, keys) = (C::encode(game), &self.keys);
        let is_same = |&node: &u32| keys[node as usize] == key;
        match self.index.entry(hash_of(&key), is_same, |&node| {
            hash_of(&keys[node as usize])
        }) {
            Entry::Occupied(found) => *found.get() as usize,
            Entry::Vacant(vacant) => {
                vacant.insert(keys.len() as u32);
                self.keys.push(key);
                self.heap_bytes += C::heap_bytes(game);
                self.keys.len() - 1
            }
        }
    }

    fn ending(&mut self, payoff: f64) -> Edge {
        let endings = &mut self.graph.endings;
        let place = self
            .ending_places
            .entry(payoff.to_bits())
            .or_insert_with(|| {
                endings.push(payoff);
                endings.len() as u32 - 1
            });
        Edge::to_ending(*place)
    }

    /// The most memory that listing and then valuing this many positions will need.
    #[inline]
    fn peak_bytes(&self) -> usize {
        let (nodes, edges) = (self.keys.len(), self.graph.edges.len());
        let held = nodes * (size_of::<C::Key>() + size_of::<u32>())
            + self.heap_bytes
            + edges * size_of::<Edge>()
            + (self.graph.odds.len() + 5 * self.graph.endings.len()) * size_of::<f64>();
        // While the index doubles, the old one is still there.
        let listing = self.index.allocation_size() * 3 / 2;
        let valuing = match self.graph.is_win_draw_or_loss() {
            true => retrograde::extra_bytes(nodes, edges),
            false => nodes * expectation::BYTES_PER_NODE,
        };
        held + listing.max(valuing)
    }
}
