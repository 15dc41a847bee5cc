//! Games with the four required methods and nothing more, written as a newcomer would.

use std::fmt;

use framework::{Form, FromTo, Game, Grid, Info, Moves, Plugin, Result, Square, Turn};

macro_rules! plugin {
    ($game:ty, $name:literal) => {
        impl fmt::Display for $game {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{self:?}")
            }
        }

        impl Plugin for $game {
            const INFO: Info = Info::new($name, "");

            fn new(_: &mut Form) -> Result<Self> {
                Ok(Self::start())
            }
        }

        framework::register_game!($game);
    };
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Breakthrough {
    grid: Grid<8, 8>,
    mover: usize,
    pawns: [u8; 2],
    winner: Option<usize>,
}

impl Breakthrough {
    fn start() -> Self {
        let mut game = Self {
            pawns: [16; 2],
            ..Self::default()
        };
        for square in game.grid.squares() {
            game.grid
                .set(square, [Some(1), None, None, Some(0)][square.y / 2]);
        }
        game
    }
}

impl Game for Breakthrough {
    type Move = FromTo;

    fn turn(&self) -> Turn {
        self.winner.map_or(Turn::Seat(self.mover), |_| Turn::Over)
    }

    fn moves(&self, out: &mut Moves<FromTo>) {
        for from in self
            .grid
            .squares()
            .filter(|&square| self.grid.get(square) == Some(self.mover))
        {
            for dx in -1..=1 {
                let to = from.offset((dx, [-1, 1][self.mover])).filter(|to| to.x < 8);
                if let Some(to) = to.filter(|&to| {
                    self.grid
                        .get(to)
                        .is_none_or(|seat| dx != 0 && seat != self.mover)
                }) {
                    out.push(FromTo { from, to });
                }
            }
        }
    }

    fn play(&mut self, &FromTo { from, to }: &FromTo) {
        let rival = 1 - self.mover;
        self.pawns[rival] -= u8::from(self.grid.get(to).is_some());
        self.grid.set(from, None);
        self.grid.set(to, self.mover);
        self.winner = (to.y == 7 * self.mover || self.pawns[rival] == 0).then_some(self.mover);
        self.mover = rival;
    }

    fn score(&self, seat: usize) -> i64 {
        (self.winner == Some(seat)).into()
    }
}

plugin!(Breakthrough, "breakthrough");

/// Four by four boxes, on a grid whose even rows and columns are the dots.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct DotsAndBoxes {
    lines: Grid<9, 9>,
    boxes: [i64; 2],
    mover: usize,
}

impl DotsAndBoxes {
    fn start() -> Self {
        Self::default()
    }
}

impl Game for DotsAndBoxes {
    type Move = Square;

    fn turn(&self) -> Turn {
        if self.boxes[0] + self.boxes[1] == 16 {
            Turn::Over
        } else {
            Turn::Seat(self.mover)
        }
    }

    fn moves(&self, out: &mut Moves<Square>) {
        out.extend(
            (1..81)
                .step_by(2)
                .map(|place| Square::new(place % 9, place / 9))
                .filter(|&line| self.lines.get(line).is_none()),
        );
    }

    fn play(&mut self, &line: &Square) {
        self.lines.set(line, 0);
        let around = |square: Square| {
            Square::SIDES
                .into_iter()
                .filter_map(move |step| square.offset(step))
        };
        let is_closed = |&cell: &Square| {
            cell.x % 2 == 1 && around(cell).all(|side| self.lines.get(side).is_some())
        };
        match around(line).filter(is_closed).count() {
            0 => self.mover = 1 - self.mover,
            closed => self.boxes[self.mover] += closed as i64,
        }
    }

    fn score(&self, seat: usize) -> i64 {
        self.boxes[seat]
    }
}

plugin!(DotsAndBoxes, "dots-and-boxes");

/// One seat lays dominoes upright and the other across. Whoever cannot, loses.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Domineering {
    grid: Grid<8, 8>,
    mover: usize,
}

impl Domineering {
    fn start() -> Self {
        Self::default()
    }

    fn other_half(&self, square: Square) -> Square {
        Square::new(square.x + self.mover, square.y + 1 - self.mover)
    }

    fn places(&self) -> impl Iterator<Item = Square> {
        let is_free =
            |square: Square| square.x < 8 && square.y < 8 && self.grid.get(square).is_none();
        self.grid
            .empty_squares()
            .filter(move |&square| is_free(self.other_half(square)))
    }
}

impl Game for Domineering {
    type Move = Square;

    fn turn(&self) -> Turn {
        self.places()
            .next()
            .map_or(Turn::Over, |_| Turn::Seat(self.mover))
    }

    fn moves(&self, out: &mut Moves<Square>) {
        out.extend(self.places());
    }

    fn play(&mut self, &square: &Square) {
        self.grid.set(square, self.mover);
        self.grid.set(self.other_half(square), self.mover);
        self.mover = 1 - self.mover;
    }

    fn score(&self, seat: usize) -> i64 {
        (seat != self.mover && self.turn() == Turn::Over).into()
    }
}

plugin!(Domineering, "domineering");

/// Six pits of four seeds for each seat, and then its store.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Kalah {
    pits: [u8; 14],
    mover: usize,
}

impl Kalah {
    fn start() -> Self {
        Self {
            pits: std::array::from_fn(|pit| if pit % 7 == 6 { 0 } else { 4 }),
            mover: 0,
        }
    }
}

impl Game for Kalah {
    type Move = usize;

    fn turn(&self) -> Turn {
        if self.pits.chunks(7).any(|side| side[..6] == [0; 6]) {
            Turn::Over
        } else {
            Turn::Seat(self.mover)
        }
    }

    fn moves(&self, out: &mut Moves<usize>) {
        out.extend((0..6).filter(|pit| self.pits[7 * self.mover + pit] > 0));
    }

    fn play(&mut self, &pit: &usize) {
        let (mut at, store) = (7 * self.mover + pit, 7 * self.mover + 6);
        for _ in 0..std::mem::take(&mut self.pits[at]) {
            at = (at + if (at + 1) % 14 == 19 - store { 2 } else { 1 }) % 14;
            self.pits[at] += 1;
        }
        if at == store {
            return;
        }
        if at / 7 == self.mover && self.pits[at] == 1 && self.pits[12 - at] > 0 {
            self.pits[store] +=
                std::mem::take(&mut self.pits[at]) + std::mem::take(&mut self.pits[12 - at]);
        }
        self.mover = 1 - self.mover;
    }

    fn score(&self, seat: usize) -> i64 {
        let side = &self.pits[7 * seat..][..7];
        if self.turn() == Turn::Over {
            side.iter().sum::<u8>()
        } else {
            side[6]
        }
        .into()
    }
}

plugin!(Kalah, "kalah");
