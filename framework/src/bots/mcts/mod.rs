//! Monte Carlo tree search, for any number of seats and for chance.

mod proof;
mod search;
mod tree;

use std::thread;

use foldhash::HashMap;

use self::proof::Proof;
use self::search::Search;
use super::budget::{Budget, time_option};
use crate::game::{Game, Turn, no_moves};
use crate::player::{Context, Limits, Player};
use crate::plugin::info::{Info, Plugin};
use crate::plugin::options::form::Form;
use crate::support::error::{Error, Result};
use crate::support::guard::guard;
use crate::support::rng::Rng;

const DEFAULT_SIMS: u64 = 20_000;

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

    /// Runs every tree's share of the simulations, and counts those run.
    fn simulate(&mut self, budget: &Budget, rng: &mut Rng) -> Result<u64> {
        let threads = self.searches.len() as u64;
        let mut jobs = (0..).zip(&mut self.searches).map(|(number, search)| {
            let sims = budget.nodes / threads + u64::from(number < budget.nodes % threads);
            let mut rng = Rng::new(rng.next_u64());
            move || guard(|| Ok(search.run(sims, budget, &mut rng)))
        });
        thread::scope(|scope| {
            let own = jobs.next();
            let others: Vec<_> = jobs
                .map(|job| thread::Builder::new().spawn_scoped(scope, job))
                .collect();
            let mut total = own.map_or(Ok(0), |mut job| job())?;
            for other in others {
                total += other?
                    .join()
                    .map_err(|_| Error::failed("a search thread died"))??;
            }
            Ok(total)
        })
    }

    /// The quickest proven win, or else the most visited move not proven to lose, or else the
    /// slowest loss.
    fn vote(&self, seat: usize) -> Option<G::Move> {
        let mut tallies: HashMap<&G::Move, (Proof, u64, f64)> = HashMap::default();
        for (node, mean) in self.searches.iter().flat_map(Search::choices) {
            let (proof, visits, total) = tallies.entry(&node.mv).or_default();
            *proof = if node.proof.is_known() {
                node.proof
            } else {
                *proof
            };
            *visits += u64::from(node.visits);
            *total += f64::from(mean) * f64::from(node.visits);
        }
        let best = self
            .searches
            .first()?
            .choices()
            .map(|(node, _)| &node.mv)
            .min_by(|a, b| {
                let [(a, a_total), (b, b_total)] = [a, b].map(|mv| {
                    let (proof, visits, total) = tallies[*mv];
                    ((proof.appeal(seat), visits), total)
                });
                b.cmp(&a).then(b_total.total_cmp(&a_total))
            });
        best.cloned()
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
        // A tree has no fixed depth, so a limit on depth would be no limit.
        let asked = Limits {
            depth: None,
            ..cx.limits.clone()
        };
        let budget = Budget::new(&self.options.limits, &asked, DEFAULT_SIMS);
        let Options {
            threads, memory, ..
        } = self.options;
        self.searches
            .retain_mut(|search| search.follow(game, cx.history));
        let fresh = || Search::new(game, first, cx.history.len(), memory / threads);
        self.searches.resize_with(threads, fresh);
        let sims = self.simulate(&budget, &mut cx.rng)?;
        cx.add_nodes(sims);
        self.vote(seat).ok_or_else(no_moves)
    }
}
