//! Players who turn, step and score.

use framework::{Direction, Error, Fixed, Result, Turner};

use super::board::Board;

/// The most that a step writes on a tile.
pub const SCORE_EACH_STEP: i64 = 13;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Walker {
    facing: Direction,
    turns_taken: u32,
    score: i64,
}

/// A board, and the players who share its figure.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Walk {
    board: Board,
    walkers: Vec<Walker>,
    turners: Fixed<Vec<Box<dyn Turner>>>,
}

impl Walk {
    /// One player for each turner, all facing up.
    ///
    /// # Errors
    /// If there are fewer than 2.
    pub fn new(board: Board, turners: Vec<Box<dyn Turner>>) -> Result<Self> {
        if turners.len() < 2 {
            return Err(Error::new("a walk needs at least 2 players"));
        }
        let walkers = vec![Walker::default(); turners.len()];
        Ok(Self {
            board,
            walkers,
            turners: Fixed::new(turners),
        })
    }

    /// Gives the counts to the players in order, from the first, and returns all the scores.
    ///
    /// For each count the player turns, then takes that many steps. A step scores the tile that it
    /// reaches, and writes on it the number of steps taken before it in this call, up to
    /// [`SCORE_EACH_STEP`]. Facings, scores and tiles carry over to the next call.
    pub fn walk(&mut self, step_counts: &[u64]) -> Vec<i64> {
        let mut steps_taken = 0;
        for (player, &count) in (0..self.players()).cycle().zip(step_counts) {
            steps_taken = self.take_turn(player, count, steps_taken);
        }
        self.scores()
    }

    /// The board as it is now.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Every player's score.
    pub fn scores(&self) -> Vec<i64> {
        self.walkers.iter().map(|walker| walker.score).collect()
    }

    pub(super) fn players(&self) -> usize {
        self.walkers.len()
    }

    pub(super) fn score(&self, player: usize) -> i64 {
        self.walkers[player].score
    }

    /// The way that a player will walk on their next turn.
    pub(super) fn next_facing(&self, player: usize) -> Direction {
        let walker = self.walkers[player];
        self.turners[player].turn(walker.facing, walker.turns_taken)
    }

    /// Plays one count, and returns the new number of steps taken, up to [`SCORE_EACH_STEP`].
    pub(super) fn take_turn(&mut self, player: usize, count: u64, steps_taken: i64) -> i64 {
        let facing = self.next_facing(player);
        let walker = &mut self.walkers[player];
        walker.facing = facing;
        walker.turns_taken = walker.turns_taken.wrapping_add(1);
        let after = |steps: u64| {
            steps_taken
                .saturating_add_unsigned(steps)
                .min(SCORE_EACH_STEP)
        };
        for step in 0..count {
            // At the edge all further steps change nothing, however many billions there are.
            if self
                .board
                .neighbour(self.board.position(), facing)
                .is_none()
            {
                break;
            }
            walker.score = walker
                .score
                .saturating_add(self.board.move_and_set(facing, after(step)));
        }
        after(count)
    }
}
