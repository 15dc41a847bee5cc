//! A board of any size, whose cells hold anything.

use std::ops::{Index, IndexMut};

use crate::board::square::Square;
use crate::board::tile::Tile;
use crate::board::view::View;

/// A rectangle of cells. Indexing it by a square that is off the board panics.
///
/// ```
/// use framework::{Board, Square};
///
/// let mut board = Board::new(3, 3, |_| None);
/// board[Square::new(1, 0)] = Some('K');
/// assert_eq!(board.neighbours(Square::new(0, 0), Square::AROUND).count(), 3);
/// assert_eq!(board.neighbours(Square::new(1, 1), Square::HEX).count(), 6);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board<T> {
    width: usize,
    height: usize,
    cells: Vec<T>,
}

impl<T> Board<T> {
    /// A board with what `cell` gives for each square.
    pub fn new(width: usize, height: usize, cell: impl FnMut(Square) -> T) -> Self {
        let cells = squares(width, height).map(cell).collect();
        Self {
            width,
            height,
            cells,
        }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// What a square holds, if it is on the board.
    #[inline]
    pub fn get(&self, square: Square) -> Option<&T> {
        self.place(square).map(|place| &self.cells[place])
    }

    /// Every square, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<T> {
        squares(self.width, self.height)
    }

    /// The squares whose contents pass a test, in reading order.
    #[inline]
    pub fn squares_with(&self, test: impl Fn(&T) -> bool + Copy) -> impl Iterator<Item = Square> {
        let rows = self.cells.chunks(self.width.max(1)).enumerate();
        rows.flat_map(move |(y, row)| {
            let passing = row.iter().enumerate().filter(move |(_, cell)| test(cell));
            passing.map(move |(x, _)| Square::new(x, y))
        })
    }

    /// The squares of the board that are one of `steps` away, such as [`Square::HEX`].
    #[inline]
    pub fn neighbours<S: IntoIterator<Item = (isize, isize)>>(
        &self,
        square: Square,
        steps: S,
    ) -> impl Iterator<Item = Square> + use<T, S> {
        let (width, height) = (self.width, self.height);
        let reached = steps
            .into_iter()
            .filter_map(move |step| square.offset(step));
        reached.filter(move |next| next.x < width && next.y < height)
    }

    /// The squares from `start`, which is left out, to the edge, in steps of `(dx, dy)`.
    #[inline]
    pub fn ray(
        &self,
        start: Square,
        step: (isize, isize),
    ) -> impl Iterator<Item = Square> + use<T> {
        start.ray(step, self.width, self.height)
    }

    /// The board for [`Game::view`](crate::Game::view), headed as squares are written.
    pub fn view<M>(&self, tile: impl Fn(Square, &T) -> Tile<M>) -> View<M> {
        View::new(self.width, self.height, |square| {
            tile(square, &self[square])
        })
        .column_labels(Square::column_names())
        .row_labels(1..)
    }

    #[inline]
    fn place(&self, square: Square) -> Option<usize> {
        (square.x < self.width && square.y < self.height).then(|| square.y * self.width + square.x)
    }
}

pub(super) fn squares(width: usize, height: usize) -> impl Iterator<Item = Square> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Square::new(x, y)))
}

impl<T> Index<Square> for Board<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, square: Square) -> &T {
        self.get(square).expect("the square is off the board")
    }
}

impl<T> IndexMut<Square> for Board<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, square: Square) -> &mut T {
        let place = self.place(square).expect("the square is off the board");
        &mut self.cells[place]
    }
}
