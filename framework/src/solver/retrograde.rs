//! Wins and losses, worked backwards from the endings. What is never reached is a draw.

use super::graph::{Edge, Graph};
use super::{POSITIONS_BETWEEN_REPORTS, Watch};
use crate::support::error::Result;

/// What [`solve`] needs beside the graph: reversed edges, and then in the forward edges' place,
/// the results and a queue.
pub(super) fn extra_bytes(nodes: usize, edges: usize) -> usize {
    size_of::<u32>() * (nodes + edges.max(2 * nodes))
}

/// For each node, the plies to its seat's win, or minus the plies to its loss, or 0.
pub(super) fn solve(mut graph: Graph, watch: Watch) -> Result<Vec<i32>> {
    let nodes = graph.len();
    let parents = Parents::of(&graph);
    graph.edges = Vec::new();
    // From here on `starts` counts each node's moves that are not yet known to lose.
    let mut hopes = graph.starts;
    for node in 0..nodes {
        hopes[node] = hopes[node + 1] - hopes[node];
    }
    let mut results = vec![0; nodes];
    let mut queue: Vec<u32> = Vec::new();
    let mut tell_parents =
        |child: usize, won: bool, plies: i32, results: &mut [i32], queue: &mut Vec<u32>| {
            for edge in parents.of_node(child) {
                let parent = edge.target();
                if results[parent] != 0 {
                    continue;
                }
                let wins = won != edge.flips();
                hopes[parent] -= u32::from(!wins);
                if wins || hopes[parent] == 0 {
                    results[parent] = if wins { plies + 1 } else { -plies - 1 };
                    queue.push(parent as u32);
                }
            }
        };
    for (place, &payoff) in graph
        .endings
        .iter()
        .enumerate()
        .filter(|&(_, &payoff)| payoff != 0.5)
    {
        tell_parents(nodes + place, payoff == 1.0, 0, &mut results, &mut queue);
    }
    // In order of distance, a win is found by its quickest move and a loss by its slowest.
    let mut done = 0;
    while let Some(&node) = queue.get(done) {
        let result = results[node as usize];
        tell_parents(
            node as usize,
            result > 0,
            result.abs(),
            &mut results,
            &mut queue,
        );
        done += 1;
        if (done as u64).is_multiple_of(POSITIONS_BETWEEN_REPORTS) {
            watch(0)?;
        }
    }
    Ok(results)
}

/// The edges reversed. The endings count as nodes after the last one.
struct Parents {
    starts: Vec<u32>,
    edges: Vec<Edge>,
}

impl Parents {
    fn of(graph: &Graph) -> Self {
        let child_of = |edge: Edge| edge.target() + if edge.ends() { graph.len() } else { 0 };
        let mut starts = vec![0_u32; graph.len() + graph.endings.len() + 1];
        for &edge in &graph.edges {
            starts[child_of(edge)] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each list is filled from its end, which leaves `starts` at its beginning.
        let mut edges = vec![Edge::default(); graph.edges.len()];
        for parent in 0..graph.len() {
            for &edge in &graph.edges[graph.edge_places(parent)] {
                let start = &mut starts[child_of(edge)];
                *start -= 1;
                edges[*start as usize] = Edge::to_node(parent, edge.flips());
            }
        }
        Self { starts, edges }
    }

    fn of_node(&self, node: usize) -> &[Edge] {
        &self.edges[self.starts[node] as usize..self.starts[node + 1] as usize]
    }
}
