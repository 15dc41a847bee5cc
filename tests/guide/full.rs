//! The game of `docs/guide.md`, as it is at the end.

use std::fmt;

use framework::{Context, Player};
use framework::{Direction, Turner};
use framework::{Form, Game, Info, Moves, Plugin, Result, Turn};
use framework::{Tile, View};

/// A row of coins. Players take one from either end, or shake the table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Coins {
    row: Vec<i64>,
    purses: [i64; 2],
    mover: usize,
    shaking: bool,
}

/// What a player, or chance, can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Takes the first coin.
    Left,
    /// Takes the last coin.
    Right,
    /// Lets chance pick a coin.
    Shake,
    /// The coin at this place falls to the shaker.
    Fall(usize),
}

impl Game for Coins {
    type Move = Move;

    fn turn(&self) -> Turn {
        match (self.row.is_empty(), self.shaking) {
            (true, _) => Turn::Over,
            (false, true) => Turn::Chance,
            (false, false) => Turn::Seat(self.mover),
        }
    }

    fn moves(&self, out: &mut Moves<Move>) {
        if self.shaking {
            out.extend((0..self.row.len()).map(Move::Fall));
        } else {
            out.extend([Move::Left, Move::Right, Move::Shake]);
        }
    }

    fn play(&mut self, mv: &Move) {
        self.shaking = *mv == Move::Shake;
        let coin = match *mv {
            Move::Left => self.row.remove(0),
            Move::Right => self.row.remove(self.row.len() - 1),
            Move::Fall(place) => self.row.remove(place),
            Move::Shake => return,
        };
        self.purses[self.mover] += coin;
        if coin != 1 {
            self.mover = 1 - self.mover;
        }
    }

    /// Small coins fall more easily.
    fn weight(&self, mv: &Move) -> u64 {
        match *mv {
            Move::Fall(place) if self.row[place] <= 2 => 2,
            _ => 1,
        }
    }

    fn score(&self, seat: usize) -> i64 {
        self.purses[seat]
    }

    fn view(&self) -> Option<View<Move>> {
        Some(View::new(self.row.len(), 1, |square| {
            let tile = Tile::new().label(self.row[square.x]);
            match square.x {
                0 => tile.plays(Move::Left),
                x if x + 1 == self.row.len() => tile.plays(Move::Right),
                _ => tile,
            }
        }))
    }
}

impl fmt::Display for Coins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}, purses {:?}", self.row, self.purses)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Left => f.write_str("left"),
            Move::Right => f.write_str("right"),
            Move::Shake => f.write_str("shake"),
            Move::Fall(place) => write!(f, "@{}", place + 1),
        }
    }
}

impl Plugin for Coins {
    const INFO: Info = Info::new("coins", "Take coins from the ends of a row");

    fn new(form: &mut Form) -> Result<Self> {
        let length = form.number("length", "How many coins there are", 1..=30, 6);
        let row = (0..length).map(|place| place * 3 % 5 + 1).collect();
        Ok(Self {
            row,
            purses: [0, 0],
            mover: 0,
            shaking: false,
        })
    }
}

framework::register_game!(Coins);

struct Greedy;

impl Player<Coins> for Greedy {
    fn choose(&mut self, game: &Coins, _: &mut Context) -> Result<Move> {
        let left_is_better = game.row.first() >= game.row.last();
        Ok(if left_is_better {
            Move::Left
        } else {
            Move::Right
        })
    }
}

impl Plugin for Greedy {
    const INFO: Info = Info::new("greedy", "Takes the larger coin");

    fn new(_: &mut Form) -> Result<Self> {
        Ok(Self)
    }
}

framework::register_player!(Greedy => Coins);

#[derive(Clone, Debug)]
struct Zigzag;

impl Turner for Zigzag {
    fn turn(&self, _facing: Direction, turns_taken: u32) -> Direction {
        [Direction::Right, Direction::Down][turns_taken as usize % 2]
    }
}

framework::register_turner!("zigzag", "Faces right and down by turns", Zigzag);

use framework::{GameSetup, Limits, PlayerSetup, Referee};
use games as _;

#[test]
fn it_keeps_the_frameworks_rules() {
    framework::assert_conforms::<Coins>();
}

#[test]
fn the_bot_takes_the_larger_coins() {
    let setup = GameSetup::parse("coins:length=4").unwrap();
    let mut referee = Referee::new(&setup, 0);
    let mut bot = PlayerSetup::parse("greedy")
        .unwrap()
        .seat(setup.start())
        .unwrap();
    while referee.turn() != Turn::Over {
        referee.ask(bot.as_mut(), Limits::default()).unwrap();
    }
    assert_eq!(referee.position().to_string(), "[], purses [9, 3]");
}

#[test]
fn the_turner_steers_walking_board() {
    let setup = GameSetup::parse("walking-board:turners=zigzag").unwrap();
    let mut referee = Referee::new(&setup, 0);
    referee.play_all(["2", "0", "1"]).unwrap();
    assert_eq!(referee.position().score(0), 9);
}
