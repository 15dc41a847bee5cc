//! Squares, their notation, and a board of pieces.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result, Tile, View};

/// A cell of a grid, counted from 0 at the top left. It is written as a column letter and a row
/// number: `a1`, `b1`, and after `z1`, `aa1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The column.
    pub x: usize,
    /// The row, from the top.
    pub y: usize,
}

impl Square {
    /// The square in column `x` and row `y`.
    pub const fn new(x: usize, y: usize) -> Self {
        Self { x, y }
    }

    /// The square `(dx, dy)` away, unless that is left of or above every grid.
    pub fn offset(self, (dx, dy): (isize, isize)) -> Option<Self> {
        Some(Self::new(
            self.x.checked_add_signed(dx)?,
            self.y.checked_add_signed(dy)?,
        ))
    }

    /// The letters of the columns, without end, for [`View::column_labels`].
    pub fn column_names() -> impl Iterator<Item = String> {
        (0..).map(column_name)
    }
}

fn column_name(x: usize) -> String {
    let mut name = if x < 26 {
        String::new()
    } else {
        column_name(x / 26 - 1)
    };
    name.push(char::from(b'a' + (x % 26) as u8));
    name
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", column_name(self.x), self.y + 1)
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (letters, digits) =
            text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
        let column = letters
            .to_ascii_lowercase()
            .bytes()
            .try_fold(0_usize, |x, letter| {
                x.checked_mul(26)?
                    .checked_add(usize::from(letter - b'a') + 1)
            });
        match (column, digits.parse::<usize>()) {
            (Some(x @ 1..), Ok(y @ 1..)) => Ok(Self::new(x - 1, y - 1)),
            _ => Err(Error::new("That is not a square such as a1!")),
        }
    }
}

/// A `WIDTH` × `HEIGHT` board on which each square is empty or holds one seat's piece.
/// Its `Display` draws it with coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid<const WIDTH: usize, const HEIGHT: usize> {
    /// 0 is empty; otherwise the seat plus 1.
    cells: [[u8; WIDTH]; HEIGHT],
}

impl<const WIDTH: usize, const HEIGHT: usize> Default for Grid<WIDTH, HEIGHT> {
    fn default() -> Self {
        Self {
            cells: [[0; WIDTH]; HEIGHT],
        }
    }
}

impl<const WIDTH: usize, const HEIGHT: usize> Grid<WIDTH, HEIGHT> {
    /// Every square, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<WIDTH, HEIGHT> {
        (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Square::new(x, y)))
    }

    /// The squares without a piece, in reading order.
    pub fn empty_squares(&self) -> impl Iterator<Item = Square> {
        self.squares().filter(|&square| self.get(square).is_none())
    }

    /// Whether every square has a piece.
    pub fn is_full(&self) -> bool {
        !self.cells.as_flattened().contains(&0)
    }

    /// Whose piece is on a square. `None` if it is empty or off the board.
    pub fn get(&self, square: Square) -> Option<usize> {
        usize::from(*self.cells.get(square.y)?.get(square.x)?).checked_sub(1)
    }

    /// Puts a seat's piece on a square, or with `None` clears it.
    ///
    /// # Panics
    /// If the square is off the board, or the seat is above 254.
    pub fn set(&mut self, square: Square, seat: impl Into<Option<usize>>) {
        let cell = seat.into().map_or(0, |seat| seat + 1);
        self.cells[square.y][square.x] = u8::try_from(cell).expect("a grid has up to 255 seats");
    }

    /// How many pieces a seat has.
    pub fn count(&self, seat: usize) -> usize {
        self.squares()
            .filter(|&square| self.get(square) == Some(seat))
            .count()
    }

    /// The squares from `start`, which is left out, to the edge, in steps of `(dx, dy)`.
    pub fn ray(
        &self,
        start: Square,
        step: (isize, isize),
    ) -> impl Iterator<Item = Square> + use<WIDTH, HEIGHT> {
        std::iter::successors(start.offset(step), move |square| square.offset(step))
            .take_while(move |square| step != (0, 0) && square.x < WIDTH && square.y < HEIGHT)
    }

    /// The length of the longest straight or diagonal line of one seat's pieces through `square`.
    pub fn line_through(&self, square: Square) -> usize {
        let Some(seat) = self.get(square) else {
            return 0;
        };
        let run = |step| {
            self.ray(square, step)
                .take_while(|&next| self.get(next) == Some(seat))
                .count()
        };
        let lines =
            [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(dx, dy)| run((dx, dy)) + 1 + run((-dx, -dy)));
        lines.into_iter().fold(0, usize::max)
    }

    /// The board for [`Game::view`](crate::Game::view). Each tile stands for its own square.
    pub fn view(&self) -> View<Square> {
        View::new(WIDTH, HEIGHT, |square| {
            Tile::new().piece(self.get(square)).plays(square)
        })
        .column_labels(Square::column_names())
        .row_labels(1..)
    }
}

impl<const WIDTH: usize, const HEIGHT: usize> fmt::Display for Grid<WIDTH, HEIGHT> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    #[case("a1", 0, 0)]
    #[case("h8", 7, 7)]
    #[case("z10", 25, 9)]
    #[case("aa1", 26, 0)]
    #[case("ba2", 52, 1)]
    fn notation_goes_both_ways(#[case] text: &str, #[case] x: usize, #[case] y: usize) {
        assert_eq!(Square::new(x, y).to_string(), text);
        assert_eq!(text.to_uppercase().parse(), Ok(Square::new(x, y)));
    }

    #[rstest]
    fn other_text_is_no_square(
        #[values("", "a", "1", "a0", "1a", "é1", "zzzzzzzzzzzzzzzzzzzz1")] text: &str,
    ) {
        assert!(text.parse::<Square>().is_err());
    }

    #[test]
    fn a_grid_draws_itself_and_measures_lines() {
        let mut grid = Grid::<3, 2>::default();
        for (x, y, seat) in [(0, 1, 0), (1, 0, 0), (2, 0, 1)] {
            grid.set(Square::new(x, y), seat);
        }
        assert_eq!(grid.to_string(), "  a b c\n1 . X O\n2 X . .");
        let lines: Vec<usize> = grid
            .squares()
            .map(|square| grid.line_through(square))
            .collect();
        assert_eq!(lines, [0, 2, 1, 2, 0, 0]);
        assert_eq!((grid.count(0), grid.count(1)), (2, 1));
    }
}
