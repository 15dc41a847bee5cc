//! One thread's simulations.

use super::proof::Proof;
use super::tree::{Node, ROOT, Tree};
use crate::bots::budget::Budget;
use crate::bots::playout::play_out;
use crate::game::{Game, Turn, endless_payoff};
use crate::plugin::erased::mv::Ply;
use crate::support::bits::accelerated;
use crate::support::moves::Moves;
use crate::support::rng::Rng;

/// A leaf gets children after this many visits. Most leaves are never worth them.
const VISITS_BEFORE_EXPANDING: u32 = 3;
/// More moves than this may never all be tried, so their listed order must not favour any.
const WIDE: usize = 16;
/// Reading the clock costs a good part of a short simulation.
const SIMS_BETWEEN_CLOCK_CHECKS: u64 = 16;

/// Aligned, so that two threads never write to one cache line.
#[repr(align(128))]
pub(super) struct Search<G: Game> {
    tree: Tree<G::Move>,
    root: G,
    /// How many moves the game had had at the root.
    root_ply: usize,
    /// The lowest and highest payoff seen, which in a solo game may be any score.
    span: (f32, f32),
    /// The nodes of this simulation, each with whoever moved into it.
    path: Vec<(usize, Turn)>,
    payoffs: Vec<f32>,
    moves: Moves<G::Move>,
}

impl<G: Game> Search<G> {
    pub(super) fn new(root: &G, any_move: &G::Move, root_ply: usize, memory: usize) -> Self {
        Self {
            tree: Tree::new(any_move.clone(), memory),
            root: root.clone(),
            root_ply,
            span: if root.scoring().is_for_points() {
                (f32::MAX, f32::MIN)
            } else {
                (0.0, 1.0)
            },
            path: Vec::new(),
            payoffs: Vec::new(),
            moves: Moves::new(),
        }
    }

    /// Moves the root along the moves played since. Says whether that led to `game`.
    pub(super) fn follow(&mut self, game: &G, history: &[Ply]) -> bool {
        let reached = history.get(self.root_ply..).and_then(|plies| {
            plies.iter().try_fold(ROOT, |node, ply| {
                let mv = ply.mv.downcast_ref()?;
                let child = self.tree.child_by_move(node, mv)?;
                self.root.play(mv);
                Some(child)
            })
        });
        let Some(node) = reached.filter(|_| self.root == *game) else {
            return false;
        };
        self.tree.keep_subtree(node);
        self.root_ply = history.len();
        true
    }

    /// The root's moves, each with its mean payoff.
    pub(super) fn choices(&self) -> impl Iterator<Item = (&Node<G::Move>, f32)> {
        self.tree
            .children(ROOT)
            .map(|child| (&self.tree.nodes[child], self.tree.mean(child)))
    }

    /// Runs up to `sims` simulations, fewer if the root gets proven, and says how many.
    pub(super) fn run(&mut self, sims: u64, budget: &Budget, rng: &mut Rng) -> u64 {
        // Allocated by this thread, these lie apart from the other threads' too.
        (self.path, self.moves) = Default::default();
        self.payoffs = vec![0.0; self.root.scoring().team_count(self.root.seats())];
        if self.tree.children(ROOT).is_empty() {
            self.expand(ROOT, &self.root.clone(), rng);
        }
        accelerated(
            #[inline(always)]
            || {
                let mut done = 0;
                while done < sims && !self.tree.nodes[ROOT].proof.is_known() {
                    self.simulate(rng);
                    done += 1;
                    if done % SIMS_BETWEEN_CLOCK_CHECKS == 0 && budget.time_is_up() {
                        break;
                    }
                }
                done
            },
        )
    }

    #[inline(always)]
    fn simulate(&mut self, rng: &mut Rng) {
        let (leaf, game) = self.descend(rng);
        let (proof, seats) = (self.tree.nodes[leaf].proof, self.payoffs.len());
        let finished = game.turn() == Turn::Over;
        if proof.is_known() {
            self.set_payoffs(|team, _| proof.payoff(team, seats));
        } else {
            let (end, _) = play_out(game, rng, &mut self.moves);
            match end.turn() {
                Turn::Over => self.set_payoffs(|_, seat| end.payoff(seat) as f32),
                _ => self.set_payoffs(|_, seat| endless_payoff(&end, seat) as f32),
            }
        }
        self.tree.record(ROOT, 0.0);
        for &(node, chooser) in &self.path {
            let payoff = if let Turn::Seat(seat) = chooser {
                self.payoffs[seat]
            } else {
                0.0
            };
            self.tree.record(node, payoff);
        }
        if finished && !proof.is_known() && !self.root.scoring().is_for_points() {
            self.spread(Proof::of_payoffs(&self.payoffs));
        }
    }

    /// Walks down to a node that is proven, finished, or too young for children.
    #[inline(always)]
    fn descend(&mut self, rng: &mut Rng) -> (usize, G) {
        let (mut at, mut game) = (ROOT, self.root.clone());
        self.path.clear();
        loop {
            let (node, turn) = (&self.tree.nodes[at], game.turn());
            if node.proof.is_known() || turn == Turn::Over {
                return (at, game);
            }
            if self.tree.children(at).is_empty() {
                if node.visits >= VISITS_BEFORE_EXPANDING && self.tree.has_room() {
                    self.expand(at, &game, rng);
                }
                if self.tree.children(at).is_empty() {
                    return (at, game);
                }
            }
            at = match turn {
                Turn::Chance => self.sample(at, &game, rng),
                _ => self.tree.select(at, self.span),
            };
            game.play(&self.tree.nodes[at].mv);
            self.path.push((
                at,
                if let Turn::Seat(seat) = turn {
                    Turn::Seat(game.scoring().team_of(seat))
                } else {
                    turn
                },
            ));
        }
    }

    #[inline(always)]
    fn expand(&mut self, leaf: usize, game: &G, rng: &mut Rng) {
        self.moves.clear();
        match game.turn() {
            Turn::Chance => game.moves(&mut self.moves),
            _ => game.search_moves(&mut self.moves),
        }
        if self.moves.len() > WIDE {
            rng.shuffle(&mut self.moves);
        }
        self.tree.expand(leaf, &self.moves);
    }

    fn sample(&self, parent: usize, game: &G, rng: &mut Rng) -> usize {
        let children = self.tree.children(parent);
        let weights = self.tree.nodes[children.clone()]
            .iter()
            .map(|child| game.weight(&child.mv));
        children.start + rng.weighted(weights).unwrap_or(0)
    }

    #[inline(always)]
    fn set_payoffs(&mut self, payoff_of: impl Fn(usize, usize) -> f32) {
        let scoring = self.root.scoring();
        for seat in scoring.captains(self.root.seats()) {
            let payoff = payoff_of(scoring.team_of(seat), seat);
            self.payoffs[scoring.team_of(seat)] = payoff;
            if scoring.is_for_points() {
                self.span = (self.span.0.min(payoff), self.span.1.max(payoff));
            }
        }
    }

    /// Marks the end of the path as proven, and each node above it that this settles.
    fn spread(&mut self, mut proof: Proof) {
        while proof.is_known() {
            let Some((node, chooser)) = self.path.pop() else {
                self.tree.nodes[ROOT].proof = proof;
                return;
            };
            self.tree.nodes[node].proof = proof;
            if matches!(chooser, Turn::Seat(seat) if proof.appeal(seat) < 0) {
                self.tree.shun(node);
            }
            let parent = self.path.last().map_or(ROOT, |&(parent, _)| parent);
            let siblings = &self.tree.nodes[self.tree.children(parent)];
            proof = Proof::of_parent(chooser, siblings.iter().map(|sibling| sibling.proof));
        }
    }
}
