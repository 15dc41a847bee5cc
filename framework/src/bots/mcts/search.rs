//! One thread's simulations.

use super::lore::{self, Lore, Style, slot};
use super::proof::Proof;
use super::tree::{Node, ROOT, Tree};
use crate::bots::budget::Budget;
use crate::bots::playout::{Playout, play_out, race};
use crate::game::{Game, Turn, after, endless_payoff};
use crate::plugin::erased::mv::Ply;
use crate::support::bits::accelerated;
use crate::support::moves::Moves;
use crate::support::rng::Rng;

/// A leaf gets children after this many visits. Most leaves are never worth them.
const VISITS_BEFORE_EXPANDING: u32 = 3;
/// More moves than this may never all be tried, so their listed order must not favour any.
const WIDE: usize = 16;
/// Forced moves may go round for ever.
const LONGEST_FORCED_LINE: usize = 64;
/// Reading the clock costs a good part of a short simulation.
const SIMS_BETWEEN_CLOCK_CHECKS: u64 = 16;
/// In a smaller tree, each simulation should know the results of all before it.
const VISITS_BEFORE_PAIRS: u32 = 256;

/// The nodes of a simulation, each with the team that moved into it, or chance.
type Path = Vec<(usize, Turn)>;

/// Aligned, so that two threads never write to one cache line.
#[repr(align(128))]
pub(super) struct Search<G: Game> {
    tree: Tree<G::Move>,
    lore: Lore,
    root: G,
    /// How many moves the game had had at the root.
    root_ply: usize,
    memory: usize,
    /// The lowest and highest payoff seen, which in a game for points may be any score.
    span: (f32, f32),
    /// Each team's payoff in the simulation that has just ended.
    payoffs: Vec<f32>,
    moves: Moves<G::Move>,
    done: u64,
    /// Whether the tree has reached the end of the game anywhere.
    sees_endings: bool,
}

impl<G: Game> Search<G> {
    /// The least memory in which a search of so many moves is of any use.
    pub(super) fn least_memory(moves: usize) -> usize {
        lore::BYTES + 2 * moves * (Tree::<G::Move>::NODE_BYTES + size_of::<G::Move>())
    }

    pub(super) fn new(
        root: &G,
        any_move: &G::Move,
        root_ply: usize,
        memory: usize,
        style: Style,
    ) -> Self {
        let teams = root.scoring().team_count(root.seats());
        let memory = memory.saturating_sub(lore::BYTES);
        Self {
            tree: Tree::new(any_move.clone(), memory),
            lore: Lore::new(style, teams),
            root: root.clone(),
            root_ply,
            memory,
            span: if root.scoring().is_for_points() {
                (f32::MAX, f32::MIN)
            } else {
                (0.0, 1.0)
            },
            payoffs: Vec::new(),
            moves: Moves::new(),
            done: 0,
            sees_endings: false,
        }
    }

    /// Moves the root to `game`, and keeps what is known below it, if the moves since lead there.
    pub(super) fn follow(&mut self, game: &G, history: &[Ply]) {
        let reached = history.get(self.root_ply..).and_then(|plies| {
            plies.iter().try_fold(ROOT, |node, ply| {
                let mv = ply.mv.downcast_ref()?;
                let child = self.tree.child_by_move(node, mv)?;
                self.root.play(mv);
                Some(child)
            })
        });
        match reached.filter(|_| self.root == *game) {
            Some(node) => self.tree.keep_subtree(node),
            None => self.tree = Tree::new(self.tree.nodes[ROOT].mv.clone(), self.memory),
        }
        (self.root, self.root_ply) = (game.clone(), history.len());
    }

    /// The root's moves, each with its mean payoff.
    pub(super) fn choices(&self) -> impl Iterator<Item = (&Node<G::Move>, f32)> {
        (self.tree.children(ROOT)).map(|child| (&self.tree.nodes[child], self.tree.mean(child)))
    }

    /// The moves that the search expects after one of the root's.
    pub(super) fn line_after(&self, mv: &G::Move) -> impl Iterator<Item = &G::Move> {
        let likeliest = |&node: &usize| {
            let children = self
                .tree
                .children(node)
                .filter(|&child| self.tree.nodes[child].visits > 1);
            children.max_by_key(|&child| self.tree.nodes[child].visits)
        };
        let nodes = std::iter::successors(self.tree.child_by_move(ROOT, mv), likeliest);
        nodes.skip(1).map(|node| &self.tree.nodes[node].mv)
    }

    /// Runs up to `sims` simulations, fewer if the root gets proven, and says how many.
    pub(super) fn run(&mut self, sims: u64, budget: &Budget, rng: &mut Rng) -> u64 {
        // Allocated by this thread, these lie apart from the other threads' too.
        self.moves = Moves::new();
        self.payoffs = vec![0.0; self.root.scoring().team_count(self.root.seats())];
        self.done = 0;
        let goes_on = |search: &Self| {
            let looks_at_clock = search.done % SIMS_BETWEEN_CLOCK_CHECKS == 1;
            search.done < sims.max(1)
                && !search.tree.nodes[ROOT].proof.is_known()
                && !(looks_at_clock && budget.time_is_up())
        };
        let mut path = Path::new();
        while goes_on(self) {
            match self.lore.style {
                Style::Plain if self.tree.nodes[ROOT].visits >= VISITS_BEFORE_PAIRS => {
                    self.simulate_in_pairs(goes_on, rng)
                }
                _ => self.simulate(&mut path, rng),
            }
        }
        self.done
    }

    fn simulate(&mut self, path: &mut Path, rng: &mut Rng) {
        let is_plain = matches!(self.lore.style, Style::Plain | Style::Starting);
        match self.descend(path, rng) {
            Some(game) if is_plain => self.finish(game, path, rng),
            Some(mut game) => {
                self.lore.play_out(&mut game, rng, &mut self.moves);
                self.record(&game, path);
            }
            None => {}
        }
        match self.lore.style {
            Style::Plain => {}
            Style::Starting => self.lore.warm_up(),
            _ => self.learn(path),
        }
    }

    fn finish(&mut self, game: G, path: &Path, rng: &mut Rng) {
        let (end, _) = play_out(game, rng, &mut self.moves);
        self.record(&end, path);
    }

    /// Keeps two playouts going, and starts the next as soon as one ends.
    fn simulate_in_pairs(&mut self, goes_on: impl Fn(&Self) -> bool, rng: &mut Rng) {
        let (mut older_path, mut newer_path) = (&mut Path::new(), &mut Path::new());
        let Some(mut older) = self.descend(older_path, rng).map(Playout::new) else {
            return;
        };
        while goes_on(self) {
            let Some(newer) = self.descend(newer_path, rng) else {
                continue;
            };
            let race = accelerated(
                #[inline(always)]
                || race(older, newer, rng, &mut self.moves),
            );
            if race.older_ended {
                (older_path, newer_path) = (newer_path, older_path);
            }
            self.record(&race.ended.game, newer_path);
            older = race.other;
        }
        self.finish(older.game, older_path, rng);
    }

    /// Walks down to a node that is too young for children, and returns its position. If it meets
    /// a result that needs no playout, it records that instead.
    #[inline(never)]
    fn descend(&mut self, path: &mut Path, rng: &mut Rng) -> Option<G> {
        accelerated(
            #[inline(always)]
            || self.descend_inline(path, rng),
        )
    }

    #[inline(always)]
    fn descend_inline(&mut self, path: &mut Path, rng: &mut Rng) -> Option<G> {
        let (mut at, mut game) = (ROOT, self.root.clone());
        let mut is_forced = false;
        self.done += 1;
        path.clear();
        loop {
            let (proof, visits, turn) = (
                self.tree.nodes[at].proof,
                self.tree.nodes[at].visits,
                game.turn(),
            );
            if proof.is_known() || turn == Turn::Over {
                self.tree.visit(at);
                self.conclude(path, proof, &game);
                return None;
            }
            if self.tree.children(at).is_empty() {
                // A forced move's node would only repeat the playouts of its parent.
                let is_due = visits >= VISITS_BEFORE_EXPANDING || is_forced;
                if at == ROOT || (is_due && self.tree.has_room()) {
                    self.expand(at, &game, rng);
                }
                if self.tree.children(at).is_empty() {
                    self.tree.visit(at);
                    return Some(game);
                }
            }
            is_forced = self.sees_endings
                && self.tree.children(at).len() == 1
                && path.len() < LONGEST_FORCED_LINE;
            let (child, chooser) = match (turn, self.lore.style) {
                (Turn::Seat(seat), Style::Learning) => (
                    self.tree.select_with_hints(at, self.span),
                    Turn::Seat(game.scoring().team_of(seat)),
                ),
                (Turn::Seat(seat), _) => (
                    self.tree.select(at, self.span),
                    Turn::Seat(game.scoring().team_of(seat)),
                ),
                _ => (self.sample(at, &game, rng), turn),
            };
            self.tree.visit(at);
            at = child;
            game.play(&self.tree.nodes[at].mv);
            path.push((at, chooser));
        }
    }

    #[inline(always)]
    fn expand(&mut self, leaf: usize, game: &G, rng: &mut Rng) {
        self.moves.clear();
        let team = match game.turn() {
            Turn::Seat(seat) => {
                game.search_moves(&mut self.moves);
                if self.sees_endings && self.moves.len() > 1 && !game.scoring().is_for_points() {
                    self.keep_only_a_win(game, seat);
                }
                game.scoring().team_of(seat)
            }
            _ => {
                game.moves(&mut self.moves);
                0
            }
        };
        if self.moves.len() > WIDE {
            rng.shuffle(&mut self.moves);
        }
        self.tree.expand(leaf, &self.moves);
        match self.lore.style {
            Style::Plain => self.tree.drop_hints(),
            _ => self.tree.add_hints(leaf, &self.lore, |mv| slot(team, mv)),
        }
    }

    /// A move that wins at once makes the others needless, and proves the node at its next visit.
    #[inline(never)]
    fn keep_only_a_win(&mut self, game: &G, seat: usize) {
        let wins = |mv: &&G::Move| {
            let next = after(game, mv);
            next.turn() == Turn::Over && next.payoff(seat) == 1.0
        };
        if let Some(win) = self.moves.iter().find(wins).cloned() {
            self.moves.clear();
            self.moves.push(win);
        }
    }

    fn sample(&self, parent: usize, game: &G, rng: &mut Rng) -> usize {
        let children = self.tree.children(parent);
        let weights = self.tree.nodes[children.clone()]
            .iter()
            .map(|child| game.weight(&child.mv));
        children.start + rng.weighted(weights).unwrap_or(0)
    }

    /// Credits the path with the payoffs of a game that has ended, or been stopped.
    #[inline(never)]
    fn record(&mut self, end: &G, path: &Path) {
        let (scoring, is_over) = (end.scoring(), end.turn() == Turn::Over);
        for seat in scoring.captains(end.seats()) {
            let payoff = if is_over {
                end.payoff(seat)
            } else {
                endless_payoff(end, seat)
            } as f32;
            self.payoffs[scoring.team_of(seat)] = payoff;
            if scoring.is_for_points() {
                self.span = (self.span.0.min(payoff), self.span.1.max(payoff));
            }
        }
        self.back_up(path);
    }

    #[inline(always)]
    fn back_up(&mut self, path: &Path) {
        for &(node, chooser) in path {
            if let Turn::Seat(team) = chooser {
                self.tree.record(node, self.payoffs[team]);
            }
        }
    }

    /// From the leaf up, so that each node hears only of the moves that came after it.
    fn learn(&mut self, path: &Path) {
        let (low, scale) = (self.span.0, (self.span.1 - self.span.0).max(1.0).recip());
        let result = |team: usize| (self.payoffs[team] - low) * scale;
        for (depth, &(node, chooser)) in path.iter().enumerate().rev() {
            if let Turn::Seat(team) = chooser {
                self.lore.note(team, self.tree.slot(node));
                self.tree
                    .update_hints(parent(path, depth), result(team), &self.lore);
            }
        }
        self.lore.learn(result);
    }

    /// Records a simulation that has reached a proven node, or the end of the game.
    #[inline(never)]
    fn conclude(&mut self, path: &Path, proof: Proof, game: &G) {
        let teams = self.payoffs.len();
        self.sees_endings = true;
        if proof.is_known() {
            (0..teams).for_each(|team| self.payoffs[team] = proof.payoff(team, teams));
            return self.back_up(path);
        }
        self.record(game, path);
        if !game.scoring().is_for_points() {
            self.spread(path, Proof::of_payoffs(&self.payoffs));
        }
    }

    /// Marks the end of the path as proven, and each node above it that this settles.
    fn spread(&mut self, path: &Path, mut proof: Proof) {
        for (depth, &(node, chooser)) in path.iter().enumerate().rev() {
            if !proof.is_known() {
                return;
            }
            self.tree.nodes[node].proof = proof;
            if matches!(chooser, Turn::Seat(team) if proof.appeal(team) < 0) {
                self.tree.shun(node);
            }
            let siblings = &self.tree.nodes[self.tree.children(parent(path, depth))];
            proof = Proof::of_parent(chooser, siblings.iter().map(|sibling| sibling.proof));
        }
        self.tree.nodes[ROOT].proof = proof;
    }
}

fn parent(path: &Path, depth: usize) -> usize {
    depth.checked_sub(1).map_or(ROOT, |above| path[above].0)
}
