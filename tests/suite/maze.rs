//! Random games of any shape, with plain solvers to compare against.

use std::fmt;
use std::hash::{Hash, Hasher};

use framework::{Fixed, Game, Moves, Rng, Turn};

#[derive(Debug)]
pub struct Room {
    turn: Turn,
    exits: Vec<usize>,
    scores: [i64; 2],
}

/// A walk through rooms, each of which belongs to a seat or to chance, or ends the game.
/// So it has extra turns, and may have cycles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    rooms: Fixed<Vec<Room>>,
    seats: usize,
    at: usize,
    /// Makes every position's hash the same.
    colliding: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub rooms: usize,
    pub solo: bool,
    pub cycles: bool,
    pub chance: bool,
    pub colliding: bool,
}

impl Maze {
    pub fn random(seed: u64, shape: Shape) -> Self {
        let (mut rng, seats) = (Rng::new(seed), if shape.solo { 1 } else { 2 });
        let room = |at: usize| {
            let turn = match rng.below(8) {
                _ if at + 3 >= shape.rooms => Turn::Over,
                0 if at > 3 => Turn::Over,
                1 | 2 if shape.chance => Turn::Chance,
                _ => Turn::Seat(rng.below(seats)),
            };
            let (first, choices) = if shape.cycles {
                (0, shape.rooms)
            } else {
                (at + 1, (shape.rooms - at - 1).min(9))
            };
            let exits = (0..1 + rng.below(3))
                .map(|_| first + rng.below(choices))
                .collect();
            Room {
                turn,
                exits,
                scores: [rng.below(5) as i64, rng.below(5) as i64],
            }
        };
        Self {
            rooms: Fixed::new((0..shape.rooms).map(room).collect()),
            seats,
            at: 0,
            colliding: shape.colliding,
        }
    }

    pub fn after(&self, exit: usize) -> Self {
        Self {
            at: self.rooms[self.at].exits[exit],
            ..self.clone()
        }
    }

    /// Plain minimax for the first seat: 1000 less the plies for a win, and the negative for a loss.
    /// Play that outlasts the number of rooms is going in circles, and is a draw.
    pub fn minimax(&self) -> i32 {
        let mut values = vec![0; self.rooms.len()];
        for _ in 0..=self.rooms.len() {
            let value = |room: &Room| {
                let children = room.exits.iter().map(|&exit| {
                    values
                        .get(exit)
                        .map_or(0, |&value: &i32| value - value.signum())
                });
                match room.turn {
                    Turn::Over => 1000 * (room.scores[0] - room.scores[1]).signum() as i32,
                    Turn::Seat(0) => children.max().unwrap(),
                    _ => children.min().unwrap(),
                }
            };
            values = self.rooms.iter().map(value).collect();
        }
        values[self.at]
    }

    /// The first seat's value, by trying every pair of fixed strategies.
    pub fn brute_force(&self) -> f64 {
        let strategies = |seat: usize| {
            let rooms = self.rooms.iter().map(|room| {
                if room.turn == Turn::Seat(seat) {
                    room.exits.len()
                } else {
                    1
                }
            });
            rooms.fold(vec![Vec::new()], |so_far: Vec<Vec<usize>>, exits| {
                so_far
                    .iter()
                    .flat_map(|start| (0..exits).map(move |exit| [&start[..], &[exit]].concat()))
                    .collect()
            })
        };
        let replies = strategies(1);
        let worst = |first: &Vec<usize>| {
            replies
                .iter()
                .map(|second| self.expected([first, second]))
                .fold(f64::MAX, f64::min)
        };
        strategies(0).iter().map(worst).fold(f64::MIN, f64::max)
    }

    /// Follows two strategies for 2^16 moves, by squaring the matrix of one.
    fn expected(&self, strategies: [&[usize]; 2]) -> f64 {
        let rooms = 0..self.rooms.len();
        let mut odds = vec![vec![0.0; rooms.len()]; rooms.len()];
        for (at, room) in self.rooms.iter().enumerate() {
            let total: f64 = (0..room.exits.len())
                .map(|exit| self.weight(&exit) as f64)
                .sum();
            match room.turn {
                Turn::Over => odds[at][at] = 1.0,
                Turn::Seat(seat) => odds[at][room.exits[strategies[seat][at]]] = 1.0,
                _ => (0..)
                    .zip(&room.exits)
                    .for_each(|(exit, &to)| odds[at][to] += self.weight(&exit) as f64 / total),
            }
        }
        for _ in 0..16 {
            let square = |row: &Vec<f64>| {
                rooms
                    .clone()
                    .map(|to| rooms.clone().map(|via| row[via] * odds[via][to]).sum())
                    .collect()
            };
            odds = odds.iter().map(square).collect();
        }
        let endless = if self.seats == 1 { 0.0 } else { 0.5 };
        let payoff = |at: usize| {
            if self.rooms[at].turn == Turn::Over {
                Self { at, ..self.clone() }.payoff(0)
            } else {
                endless
            }
        };
        rooms.map(|at| odds[self.at][at] * payoff(at)).sum()
    }
}

impl Game for Maze {
    type Move = usize;

    fn turn(&self) -> Turn {
        self.rooms[self.at].turn
    }

    fn moves(&self, out: &mut Moves<usize>) {
        out.extend(0..self.rooms[self.at].exits.len());
    }

    fn play(&mut self, &exit: &usize) {
        self.at = self.rooms[self.at].exits[exit];
    }

    fn score(&self, seat: usize) -> i64 {
        self.rooms[self.at].scores[seat]
    }

    fn seats(&self) -> usize {
        self.seats
    }

    fn weight(&self, &exit: &usize) -> u64 {
        exit as u64 + 1
    }
}

impl Hash for Maze {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_usize(if self.colliding { 0 } else { self.at });
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "room {} of {:?}", self.at, *self.rooms)
    }
}
