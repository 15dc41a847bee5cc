//! The reachable positions and their moves, as numbers.

use super::sides::Stakes;

/// A move: the node or the ending that it leads to, in 32 bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge(u32);

impl Edge {
    const FLIPS: u32 = 1 << 31;
    const ENDS: u32 = 1 << 30;
    pub(super) const MAX_NODES: usize = Self::ENDS as usize;

    pub(super) fn to_node(node: usize, flips: bool) -> Self {
        Self(node as u32 | if flips { Self::FLIPS } else { 0 })
    }

    pub(super) fn to_ending(place: u32) -> Self {
        Self(place | Self::ENDS)
    }

    pub(super) fn target(self) -> usize {
        (self.0 & (Self::ENDS - 1)) as usize
    }

    /// Whether the target is valued for the other seat.
    pub(super) fn flips(self) -> bool {
        self.0 & Self::FLIPS != 0
    }

    /// Whether the target is a place in [`Graph::endings`], and no node.
    pub(super) fn ends(self) -> bool {
        self.0 & Self::ENDS != 0
    }
}

/// The unfinished positions and their moves. Each is valued for its own seat: the one to move, or
/// at a chance turn the first. That lets a position share a node with its colour-swapped twin.
#[derive(Default)]
pub(super) struct Graph {
    /// Where each node's edges start, and where the last one's end.
    pub(super) starts: Vec<u32>,
    pub(super) edges: Vec<Edge>,
    /// Each edge's probability, or 0 if a seat chooses it. It stops after the last chance node.
    pub(super) odds: Vec<f64>,
    /// The distinct payoffs that a move ends the game with, for the seat of its node.
    pub(super) endings: Vec<f64>,
    pub(super) stakes: Stakes,
}

impl Graph {
    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn edge_places(&self, node: usize) -> std::ops::Range<usize> {
        self.starts[node] as usize..self.starts[node + 1] as usize
    }

    pub(super) fn is_win_draw_or_loss(&self) -> bool {
        let plain = |payoff: &f64| [0.0, 0.5, 1.0].contains(payoff);
        self.stakes == Stakes::Win
            && self.odds.is_empty()
            && self.endings.len() <= 3
            && self.endings.iter().all(plain)
    }
}
