//! What all the threads have found about each move.

use std::hash::Hash;

use foldhash::HashMap;

use super::proof::Proof;

#[derive(Default)]
pub(super) struct Votes {
    pub(super) proof: Proof,
    visits: u64,
    total: f64,
}

impl Votes {
    pub(super) fn payoff(&self, team: usize, teams: usize) -> Option<f64> {
        match self.proof.is_known() {
            true => Some(self.proof.payoff(team, teams).into()),
            false => (self.visits > 0).then(|| self.total / self.visits as f64),
        }
    }
}

pub(super) struct Ballot<M> {
    /// In the order that they were first listed, so that a seed settles a tie.
    moves: Vec<(M, Votes)>,
    /// `None` if one thread votes, since it names each move once.
    places: Option<HashMap<M, usize>>,
}

impl<M: Clone + Eq + Hash> Ballot<M> {
    pub(super) fn new(threads: usize) -> Self {
        Self {
            moves: Vec::new(),
            places: (threads > 1).then(HashMap::default),
        }
    }

    pub(super) fn add(&mut self, mv: &M, proof: Proof, visits: u32, mean: f32) {
        // A wide game has far more moves than were tried.
        if visits == 0 && self.moves.iter().any(|(_, votes)| !votes.proof.is_known()) {
            return;
        }
        let next = self.moves.len();
        let place =
            (self.places.as_mut()).map_or(next, |places| *places.entry(mv.clone()).or_insert(next));
        if place == next {
            self.moves.push((mv.clone(), Votes::default()));
        }
        let votes = &mut self.moves[place].1;
        if proof.is_known() {
            votes.proof = proof;
        }
        votes.visits += u64::from(visits);
        votes.total += f64::from(mean) * f64::from(visits);
    }

    /// The quickest proven win, or else the most visited move not proven to lose, or else the
    /// slowest loss.
    pub(super) fn winner(&self, team: usize) -> Option<&(M, Votes)> {
        let rank = |votes: &Votes| (votes.proof.appeal(team), votes.visits);
        (self.moves.iter())
            .min_by(|(_, a), (_, b)| rank(b).cmp(&rank(a)).then(b.total.total_cmp(&a.total)))
    }
}
