//! Monte Carlo tree search, for any number of seats, chance, teams and secrets.

mod hidden;
mod proof;
mod search;
mod tree;

use std::thread;

use foldhash::HashMap;

use self::hidden::HiddenSearch;
use self::proof::Proof;
use self::search::Search;
use super::budget::{Budget, time_option};
use crate::game::{Game, Turn, no_moves};
use crate::player::{Context, Limits, Player};
use crate::plugin::info::{Info, Plugin};
use crate::plugin::options::form::Form;
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::guard::guard;
use crate::support::rng::Rng;
use crate::support::thought::Thought;

const DEFAULT_SIMS: u64 = 20_000;

const SIMS_AT_DEPTH_ZERO: u64 = 32;

const HELP: &str = "\
Plays many random games from the position, and spends more of them on the moves that do well. It \
proves wins and losses where it can, and keeps its tree from one move to the next. With neither sims \
nor ms it runs 20,000 simulations. Each thread grows a tree of its own, and they vote.";

pub(crate) struct Options {
    limits: Limits,
    threads: usize,
    memory: usize,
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
            memory: form.memory("memory", "The most that its trees may take", 256 << 20),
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
        budget: &Budget,
        cx: &mut Context,
    ) -> Result<Ballot<G::Move>> {
        let Options {
            threads, memory, ..
        } = self.options;
        self.searches
            .retain_mut(|search| search.follow(game, cx.history));
        let fresh = || Search::new(game, &moves[0], cx.history.len(), memory / threads);
        self.searches.resize_with(threads, fresh);
        let sims = on_threads(
            &mut self.searches,
            budget,
            &mut cx.rng,
            |search, sims, rng| Ok(search.run(sims, budget, rng)),
        )?;
        cx.add_nodes(sims);
        let mut ballot = Ballot::default();
        for (node, mean) in self.searches.iter().flat_map(Search::choices) {
            ballot.add(&node.mv, node.proof, node.visits, mean);
        }
        Ok(ballot)
    }

    fn search_hidden(
        &self,
        seen: &G,
        seat: usize,
        budget: &Budget,
        cx: &mut Context,
    ) -> Result<Ballot<G::Move>> {
        let Options {
            threads, memory, ..
        } = self.options;
        let fresh = |_| HiddenSearch::new(seen.clone(), seat, memory / threads);
        let mut searches: Vec<HiddenSearch<G>> = (0..threads).map(fresh).collect();
        let sims = on_threads(&mut searches, budget, &mut cx.rng, |search, sims, rng| {
            search.run(sims, budget, rng)
        })?;
        cx.add_nodes(sims);
        let mut ballot = Ballot::default();
        for edge in searches.iter().flat_map(HiddenSearch::choices) {
            ballot.add(&edge.mv, Proof::Unknown, edge.visits, edge.mean);
        }
        Ok(ballot)
    }
}

/// Runs each search's share of the simulations on a thread of its own, and counts those run.
fn on_threads<S: Send>(
    searches: &mut [S],
    budget: &Budget,
    rng: &mut Rng,
    run: impl Fn(&mut S, u64, &mut Rng) -> Result<u64> + Sync,
) -> Result<u64> {
    let (threads, run) = (searches.len() as u64, &run);
    let mut jobs = (0..).zip(searches).map(|(number, search)| {
        let sims = budget.nodes / threads + u64::from(number < budget.nodes % threads);
        let mut rng = Rng::new(rng.next_u64());
        move || guard(|| run(search, sims, &mut rng))
    });
    thread::scope(|scope| {
        let own = jobs.next();
        let others: Vec<_> = jobs
            .map(|job| thread::Builder::new().spawn_scoped(scope, job))
            .collect();
        let mut total = own.map_or(Ok(0), |mut job| job())?;
        for other in others {
            let other = other.map_err(|error| {
                Error::of_kind(ErrorKind::System, format!("cannot start a thread: {error}"))
            })?;
            total += other
                .join()
                .map_err(|_| Error::failed("a search thread died"))??;
        }
        Ok(total)
    })
}

#[derive(Default)]
struct Votes {
    proof: Proof,
    visits: u64,
    total: f64,
}

/// What all the threads have found about each move, in the order that the first listed them.
struct Ballot<M>(Vec<M>, HashMap<M, Votes>);

impl<M> Default for Ballot<M> {
    fn default() -> Self {
        Self(Vec::new(), HashMap::default())
    }
}

impl<M: Clone + Eq + std::hash::Hash> Ballot<M> {
    fn add(&mut self, mv: &M, proof: Proof, visits: u32, mean: f32) {
        let votes = self.1.entry(mv.clone()).or_insert_with(|| {
            self.0.push(mv.clone());
            Votes::default()
        });
        if proof.is_known() {
            votes.proof = proof;
        }
        votes.visits += u64::from(visits);
        votes.total += f64::from(mean) * f64::from(visits);
    }

    /// The quickest proven win, or else the most visited move not proven to lose, or else the
    /// slowest loss.
    fn winner(&self, team: usize) -> Option<(&M, &Votes)> {
        let rank = |votes: &Votes| (votes.proof.appeal(team), votes.visits);
        let candidates = self.0.iter().map(|mv| (mv, &self.1[mv]));
        candidates.min_by(|(_, a), (_, b)| rank(b).cmp(&rank(a)).then(b.total.total_cmp(&a.total)))
    }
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
        let ballot = match game.seen_by(seat) {
            Some(seen) => self.search_hidden(&seen, seat, &budget, cx)?,
            None => self.search_openly(game, &moves, &budget, cx)?,
        };
        let (team, teams) = (
            game.scoring().team_of(seat),
            game.scoring().team_count(game.seats()),
        );
        let (best, votes) = ballot.winner(team).ok_or_else(no_moves)?;
        budget.tell(|| Thought {
            nodes: cx.nodes,
            payoff: match votes.proof.is_known() {
                true => Some(votes.proof.payoff(team, teams).into()),
                false => (votes.visits > 0).then(|| votes.total / votes.visits as f64),
            },
            line: vec![best.to_string()],
            ..Thought::default()
        });
        Ok(best.clone())
    }
}
