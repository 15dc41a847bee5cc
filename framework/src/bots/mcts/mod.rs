//! Monte Carlo tree search, for any number of seats, chance, teams and secrets.

mod ballot;
mod hidden;
mod lore;
mod proof;
mod search;
mod tree;

use std::time::{Duration, Instant};

use self::ballot::Ballot;
use self::hidden::HiddenSearch;
use self::lore::Style;
use self::proof::Proof;
use self::search::Search;
use super::budget::{Budget, time_option};
use crate::game::{Game, Turn, no_moves};
use crate::player::{Context, Limits, Player};
use crate::plugin::info::{Info, Plugin};
use crate::plugin::options::form::Form;
use crate::support::error::Result;
use crate::support::memory::affordable;
use crate::support::rng::Rng;
use crate::support::thought::Thought;
use crate::support::threads::side_by_side;

const DEFAULT_SIMS: u64 = 20_000;

const SIMS_AT_DEPTH_ZERO: u64 = 32;
/// A long search pauses this often to tell a listener what it thinks.
const SIMS_PER_THOUGHT: u64 = 1 << 14;
const TIME_BETWEEN_THOUGHTS: Duration = Duration::from_millis(250);
const LONGEST_LINE: usize = 12;

const HELP: &str = "\
Plays many random games from the position, and spends more of them on the moves that do well. It \
proves wins and losses where it can, and keeps its tree from one move to the next. If its first \
games show that a move is about as good at any time, it also learns which moves those are. With \
secrets, it imagines a new world for each game.

With neither sims nor ms it runs 20,000 simulations. Each thread grows a tree of its own, and they vote.";

pub(crate) struct Options {
    limits: Limits,
    threads: usize,
    memory: usize,
    plain: bool,
}

impl Plugin for Options {
    const INFO: Info = Info::new("mcts", "Monte Carlo tree search; plays any game").with_help(HELP);

    fn new(form: &mut Form) -> Result<Self> {
        let nodes = form.optional_number("sims", "Simulations for each move", 1..=1_000_000_000);
        let time = time_option(form);
        Ok(Self {
            limits: Limits {
                nodes,
                time,
                ..Limits::default()
            },
            threads: form.number("threads", "Threads to search on", 1..=256, 1),
            memory: affordable(form.memory(
                "memory",
                "The most that its trees may take",
                256 << 20,
            )),
            plain: form.flag(
                "plain",
                "Textbook UCT, which learns nothing about moves",
                false,
            ),
        })
    }
}

pub(super) struct Mcts<G: Game> {
    options: Options,
    searches: Vec<Search<G>>,
}

impl<G: Game> Mcts<G> {
    pub(super) fn new(options: Options) -> Self {
        Self {
            options,
            searches: Vec::new(),
        }
    }

    /// Searches an open game, with the trees that are left from earlier moves.
    fn search_openly(
        &mut self,
        game: &G,
        moves: &[G::Move],
        threads: usize,
        budget: &Budget,
        cx: &mut Context,
    ) -> Result<G::Move> {
        let memory = self.options.memory / threads;
        if self.searches.len() != threads {
            self.searches.clear();
        }
        for search in &mut self.searches {
            search.follow(game, cx.history);
        }
        let style = if self.options.plain || moves.len() > lore::MOST_MOVES {
            Style::Plain
        } else {
            Style::Starting
        };
        self.searches.resize_with(threads, || {
            Search::new(game, &moves[0], cx.history.len(), memory, style)
        });
        let opinion = |searches: &[Search<G>]| {
            let mut ballot = Ballot::new(searches.len());
            for (node, mean) in searches.iter().flat_map(Search::choices) {
                ballot.add(&node.mv, node.proof, node.visits, mean);
            }
            verdict(
                game,
                &ballot,
                |best| {
                    searches[0]
                        .line_after(best)
                        .take(LONGEST_LINE)
                        .map(ToString::to_string)
                        .collect()
                },
                budget,
            )
        };
        think(
            &mut self.searches,
            budget,
            cx,
            &|search, sims, rng| Ok(search.run(sims, budget, rng)),
            &opinion,
        )
    }

    fn search_hidden(
        &self,
        game: &G,
        seen: &G,
        seat: usize,
        threads: usize,
        budget: &Budget,
        cx: &mut Context,
    ) -> Result<G::Move> {
        let fresh = |_| HiddenSearch::new(seen.clone(), seat, self.options.memory / threads);
        let mut searches: Vec<HiddenSearch<G>> = (0..threads).map(fresh).collect();
        let opinion = |searches: &[HiddenSearch<G>]| {
            let mut ballot = Ballot::new(searches.len());
            for edge in searches.iter().flat_map(HiddenSearch::choices) {
                ballot.add(&edge.mv, Proof::Unknown, edge.visits, edge.mean);
            }
            verdict(game, &ballot, |_| Vec::new(), budget)
        };
        think(
            &mut searches,
            budget,
            cx,
            &|search, sims, rng| search.run(sims, budget, rng),
            &opinion,
        )
    }
}

type Run<'a, S> = &'a (dyn Fn(&mut S, u64, &mut Rng) -> Result<u64> + Sync);
type Opinion<'a, S, M> = &'a dyn Fn(&[S]) -> Result<(M, Thought)>;

/// Spends the budget, each search on a thread of its own, and returns the move that they then favour.
fn think<S: Send, M>(
    searches: &mut [S],
    budget: &Budget,
    cx: &mut Context,
    run: Run<S>,
    opinion: Opinion<S, M>,
) -> Result<M> {
    let threads = searches.len() as u64;
    let (mut left, mut last_told) = (budget.nodes, Instant::now());
    loop {
        let stint = if budget.is_heard() {
            left.min(SIMS_PER_THOUGHT * threads)
        } else {
            left
        };
        let mut jobs = (0..).zip(searches.iter_mut()).map(|(number, search)| {
            let sims = stint / threads + u64::from(number < stint % threads);
            let mut rng = Rng::new(cx.rng.next_u64());
            move || run(search, sims, &mut rng)
        });
        let mut own = jobs.next().ok_or_else(no_moves)?;
        let others = jobs.map(|job| Box::new(job) as _).collect();
        let done = side_by_side(&mut own, others)
            .into_iter()
            .sum::<Result<u64>>()?;
        cx.add_nodes(done);
        left = left.saturating_sub(done);
        let is_last = done < stint || left == 0 || budget.time_is_up();
        if is_last || last_told.elapsed() >= TIME_BETWEEN_THOUGHTS {
            let (best, thought) = opinion(searches)?;
            budget.tell(|| Thought {
                nodes: cx.nodes,
                ..thought
            });
            last_told = Instant::now();
            if is_last {
                return Ok(best);
            }
        }
    }
}

fn verdict<G: Game>(
    game: &G,
    ballot: &Ballot<G::Move>,
    line_after: impl Fn(&G::Move) -> Vec<String>,
    budget: &Budget,
) -> Result<(G::Move, Thought)> {
    let (Turn::Seat(seat), scoring) = (game.turn(), game.scoring()) else {
        return Err(no_moves());
    };
    let team = scoring.team_of(seat);
    let (best, votes) = ballot.winner(team).ok_or_else(no_moves)?;
    let mut thought = Thought::default();
    if budget.is_heard() {
        thought.payoff = votes.payoff(team, scoring.team_count(game.seats()));
        thought.forced = votes.proof.forced(team);
        thought.line = [best.to_string()]
            .into_iter()
            .chain(line_after(best))
            .collect();
        thought.depth = Some(thought.line.len() as u32);
    }
    Ok((best.clone(), thought))
}

impl<G: Game> Player<G> for Mcts<G> {
    fn choose(&mut self, game: &G, cx: &mut Context) -> Result<G::Move> {
        let moves = game.legal_moves();
        let (Turn::Seat(seat), [first, others @ ..]) = (game.turn(), moves.as_slice()) else {
            return Err(no_moves());
        };
        // A forced move needs no thought, unless a number of simulations was asked for.
        if others.is_empty() && cx.limits.nodes.is_none() {
            return Ok(first.clone());
        }
        // A tree has no fixed depth, so each ply that is asked for doubles the simulations.
        let by_depth = (cx.limits.depth).map(|depth| SIMS_AT_DEPTH_ZERO << depth.min(40));
        let asked = Limits {
            depth: None,
            nodes: cx.limits.nodes.into_iter().chain(by_depth).min(),
            ..cx.limits.clone()
        };
        let budget = Budget::new(&self.options.limits, &asked, DEFAULT_SIMS);
        // Every thread needs room for the moves, and a simulation to run.
        let with_room = self.options.memory / Search::<G>::least_memory(moves.len());
        let threads = (self.options.threads.min(with_room))
            .min(budget.nodes.try_into().unwrap_or(usize::MAX))
            .max(1);
        match game.seen_by(seat) {
            Some(seen) => self.search_hidden(game, &seen, seat, threads, &budget, cx),
            None => self.search_openly(game, &moves, threads, &budget, cx),
        }
    }
}
