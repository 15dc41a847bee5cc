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
    places: HashMap<M, usize>,
}

impl<M: Clone + Eq + Hash> Ballot<M> {
    pub(super) fn new() -> Self {
        Self {
            moves: Vec::new(),
            places: HashMap::default(),
        }
    }

    pub(super) fn add(&mut self, mv: &M, proof: Proof, visits: u32, mean: f32) {
        // A wide game has far more moves than were tried.
        if visits == 0 && self.moves.iter().any(|(_, votes)| !votes.proof.is_known()) {
            return;
        }
        let place = *self.places.entry(mv.clone()).or_insert(self.moves.len());
        if place == self.moves.len() {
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
