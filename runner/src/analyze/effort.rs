//! How much play fits in about half a minute on two cores.
//!
//! It is worked out from counts of moves and never from the clock, so a seed repeats the report.

use framework::{Game, Referee, Rng, Turn, guard};

/// The work for self-play, in moves of a random playout. Openings and the ladder add as much again.
const SELF_PLAY_WORK: f64 = 6e8;
const LADDER_WORK: f64 = 4e8;
/// What a simulation costs beside its playout.
const SIMULATION_OVERHEAD: f64 = 20.0;
const WANTED_GAMES: f64 = 400.0;
const PILOT_GAMES: usize = 30;

const LADDER_SIMS: [u64; 7] = [16, 32, 64, 128, 256, 512, 1024];

pub(super) struct Effort {
    /// The work of one game from each start, at one simulation a move.
    work: f64,
}

impl Effort {
    pub(super) fn of(starts: &[Referee], max_moves: usize) -> Self {
        let (mut rng, mut work) = (Rng::new(0), 0.0);
        for start in starts.iter().flat_map(|start| [start; PILOT_GAMES]) {
            let (mut game, mut plies, mut decisions) = (start.position().clone(), 0, 0.0);
            // A game that panics is measured as far as it got; the report will say that it did.
            let _ = guard(|| {
                while plies < max_moves {
                    let moves = game.legal_moves();
                    let Some(mv) = moves.get(rng.below(moves.len())) else {
                        break;
                    };
                    decisions += f64::from(moves.len() > 1 && game.turn() != Turn::Chance);
                    game.play(mv);
                    plies += 1;
                }
                Ok(())
            });
            work += decisions * (plies as f64 / 2.0 + SIMULATION_OVERHEAD) / PILOT_GAMES as f64;
        }
        Self {
            work: f64::max(work, 1.0),
        }
    }

    /// The strongest default bot that still plays enough games.
    pub(super) fn sims(&self) -> u64 {
        let fits = |&sims: &u64| self.work * sims as f64 * WANTED_GAMES <= SELF_PLAY_WORK;
        [1000, 500, 200, 100].into_iter().find(fits).unwrap_or(50)
    }

    pub(super) fn games(&self) -> u64 {
        round_games(SELF_PLAY_WORK / (self.work * self.sims() as f64), 2000)
    }

    /// The budgets of the skill ladder, and the games between each two. A long game gets a short ladder.
    pub(super) fn ladder(&self, most_games: u64) -> (&'static [u64], u64) {
        let games = |sims: &[u64]| LADDER_WORK / (self.work * 1.5 * sims[sims.len() - 1] as f64);
        let mut sims = &LADDER_SIMS[..];
        while sims.len() > 3 && games(sims) < WANTED_GAMES / 4.0 {
            sims = &sims[..sims.len() - 1];
        }
        (sims, round_games(games(sims), most_games))
    }
}

fn round_games(games: f64, most: u64) -> u64 {
    (games as u64).min(most).max(20) / 20 * 20
}
