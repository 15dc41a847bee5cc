//! Expected values with chance and cycles.
//!
//! Each node has two guarantees: the least that its own seat can secure, and the least that the
//! rival can. Both only ever rise, and a value counts as found when they meet. So slow convergence
//! cannot pass for an answer. In a solo game the rival is imaginary, and gets minus the score.

use super::Watch;
use super::graph::{Edge, Graph};
use super::sides::Stakes;
use crate::support::error::{Error, Result};

/// The guarantees, a copy of them, the distance, and the component search's marks and stacks.
pub(super) const BYTES_PER_NODE: usize = 64;

/// How closely the guarantees must meet, as a share of the range of payoffs.
const PRECISION: f64 = 1e-13;
/// What is accepted when rounding keeps them from getting any closer.
const ROUNDING: f64 = 1e-10;
const MAX_SWEEPS: usize = 10_000_000;
const NEVER: u32 = u32::MAX;

/// Whether `payoff` is as good as `best`, but for rounding.
pub(super) fn ties(payoff: f64, best: f64) -> bool {
    payoff >= best - 1e-11 * best.abs().max(1.0)
}

/// Each node's expected payoff for its own seat, and its distance to go.
pub(super) fn solve(graph: &Graph, watch: Watch) -> Result<Vec<(f64, u32)>> {
    let mut solver = Solver::new(graph);
    for_each_component(graph, |component| solver.settle(component, watch))?;
    let values = solver.sure.into_iter().zip(solver.distances);
    Ok(values.map(|([own, _], distance)| (own, distance)).collect())
}

struct Solver<'a> {
    graph: &'a Graph,
    sure: Vec<[f64; 2]>,
    distances: Vec<u32>,
    /// What the two sides' payoffs add up to.
    total: f64,
    /// What each gets from endless play. Alone, that is no better than the worst ending.
    endless: [f64; 2],
    range: f64,
}

impl<'a> Solver<'a> {
    fn new(graph: &'a Graph) -> Self {
        let mut low = graph.endings.iter().copied().fold(0.0, f64::min);
        let mut high = graph.endings.iter().copied().fold(1.0, f64::max);
        if matches!(graph.stakes, Stakes::ZeroSum | Stakes::Margin) {
            // The endings are for either side.
            high = high.max(-low);
            low = -high;
        }
        let total = graph.stakes.total();
        let endless = if graph.stakes == Stakes::Alone {
            [low, -low]
        } else {
            [total / 2.0; 2]
        };
        let sure = vec![[low, total - high]; graph.len()];
        Self {
            graph,
            sure,
            distances: vec![NEVER; graph.len()],
            total,
            endless,
            range: high - low,
        }
    }

    /// Values positions that all lead to each other. All else that they lead to is valued already.
    fn settle(&mut self, component: &[u32], watch: Watch) -> Result<()> {
        let nodes = || component.iter().map(|&node| node as usize);
        for sweep in 1.. {
            let mut rise = self.sweep(component, |old, new| old.max(new));
            let gap = nodes().map(|node| self.total - self.sure[node][0] - self.sure[node][1]);
            let gap = gap.fold(0.0, f64::max) / self.range;
            if gap <= PRECISION {
                break;
            }
            watch(0)?;
            if rise < gap * 1e-6 {
                rise = rise.max(self.claim_endless_play(component, watch)?);
            }
            if rise == 0.0 && gap <= ROUNDING {
                break;
            } else if rise == 0.0 || sweep > MAX_SWEEPS {
                return Err(Error::failed(
                    "the expected values do not converge, so there is no exact answer",
                ));
            }
        }
        nodes().for_each(|node| self.sure[node][1] = self.total - self.sure[node][0]);
        while nodes().filter(|&node| self.shorten_distance(node)).count() > 0 && component.len() > 1
        {
        }
        Ok(())
    }

    /// Updates each guarantee from the node's moves, and returns the largest change.
    fn sweep(&mut self, component: &[u32], mut combine: impl FnMut(f64, f64) -> f64) -> f64 {
        let mut change: f64 = 0.0;
        for &node in component {
            let backed_up = self.back_up(node as usize);
            for (sure, backed_up) in self.sure[node as usize].iter_mut().zip(backed_up) {
                let new = combine(*sure, backed_up);
                change = change.max((new - *sure).abs());
                *sure = new;
            }
        }
        change / self.range
    }

    /// Raises the guarantees of a side that can keep the game going for ever. It grants both sides
    /// the payoff of endless play, then takes back all that their moves cannot uphold.
    fn claim_endless_play(&mut self, component: &[u32], watch: Watch) -> Result<f64> {
        if self.graph.stakes == Stakes::ZeroSum {
            // Such a game is stopped at its scores so far, which depend on when.
            return Err(Error::failed(
                "best play for points can go on for ever, so there is no exact answer",
            ));
        }
        let before: Vec<[f64; 2]> = component
            .iter()
            .map(|&node| self.sure[node as usize])
            .collect();
        for &node in component {
            let sure = &mut self.sure[node as usize];
            *sure = [0, 1].map(|side| sure[side].max(self.endless[side]));
        }
        let floors = || before.as_flattened().iter().copied();
        loop {
            let mut floors = floors();
            let lower = |old: f64, new: f64| old.min(new).max(floors.next().unwrap_or(old));
            if self.sweep(component, lower) <= f64::EPSILON / 4.0 {
                break;
            }
            watch(0)?;
        }
        let after = component.iter().flat_map(|&node| self.sure[node as usize]);
        Ok(after
            .zip(floors())
            .map(|(after, before)| after - before)
            .fold(0.0, f64::max)
            / self.range)
    }

    /// The guarantees after a move, for the sides as they were before it.
    fn after(&self, edge: Edge) -> [f64; 2] {
        if edge.ends() {
            let payoff = self.graph.endings[edge.target()];
            return [payoff, self.total - payoff];
        }
        let [own, rival] = self.sure[edge.target()];
        if edge.flips() {
            [rival, own]
        } else {
            [own, rival]
        }
    }

    fn odds(&self, node: usize) -> Option<&'a [f64]> {
        self.graph
            .odds
            .get(self.graph.edge_places(node))
            .filter(|odds| odds[0] > 0.0)
    }

    fn back_up(&self, node: usize) -> [f64; 2] {
        let children = self.graph.edges[self.graph.edge_places(node)]
            .iter()
            .map(|&edge| self.after(edge));
        match self.odds(node) {
            Some(odds) => children.zip(odds).fold([0.0; 2], |sum, (child, odds)| {
                [sum[0] + odds * child[0], sum[1] + odds * child[1]]
            }),
            None => children.fold([f64::MIN, f64::MAX], |best, child| {
                [best[0].max(child[0]), best[1].min(child[1])]
            }),
        }
    }

    /// Among best moves, the side that is ahead hurries and the other delays; chance helps.
    fn shorten_distance(&mut self, node: usize) -> bool {
        let (value, is_chance) = (self.sure[node][0], self.odds(node).is_some());
        let edges = self.graph.edges[self.graph.edge_places(node)].iter();
        let distances =
            (edges.filter(|&&edge| is_chance || ties(self.after(edge)[0], value))).map(|edge| {
                if edge.ends() {
                    0
                } else {
                    self.distances[edge.target()]
                }
            });
        let hurries =
            is_chance || self.graph.stakes == Stakes::Alone || !ties(self.total / 2.0, value);
        let next = if hurries {
            distances.min()
        } else {
            distances.max()
        };
        let distance = next.map_or(NEVER, |next| next.saturating_add(1));
        std::mem::replace(&mut self.distances[node], distance) > distance
    }
}

/// Visits the strongly connected components, each after all those that it leads to.
/// This is Tarjan's method, without recursion, since a game may be a million moves deep.
fn for_each_component(graph: &Graph, mut visit: impl FnMut(&[u32]) -> Result<()>) -> Result<()> {
    const UNSEEN: u32 = 0;
    const DONE: u32 = u32::MAX;
    // Nodes whose component is not complete are open, and numbered from 1 as they are found.
    // This is the earliest that each is known to lead back to.
    let mut earliest = vec![UNSEEN; graph.len()];
    let mut open = 1;
    // The open nodes that are off the line: children before parents, so a sweep carries values far.
    let mut finished = Vec::new();
    // Each node on the present line, with its number and its next edge.
    let mut line = vec![(0_u32, 1_u32, graph.starts[0])];
    earliest[0] = 1;
    while let Some(&mut (node, place, ref mut next)) = line.last_mut() {
        let node = node as usize;
        if *next == graph.starts[node + 1] {
            line.pop();
            finished.push(node as u32);
            if earliest[node] == place {
                let first = finished.len() - (open + 1 - place) as usize;
                visit(&finished[first..])?;
                finished
                    .drain(first..)
                    .for_each(|member| earliest[member as usize] = DONE);
                open = place - 1;
            }
            continue;
        }
        let edge = graph.edges[*next as usize];
        if edge.ends() {
            *next += 1;
        } else if earliest[edge.target()] == UNSEEN {
            open += 1;
            earliest[edge.target()] = open;
            line.push((edge.target() as u32, open, graph.starts[edge.target()]));
        } else {
            earliest[node] = earliest[node].min(earliest[edge.target()]);
            *next += 1;
        }
    }
    Ok(())
}
