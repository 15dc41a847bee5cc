//! The 32 dark squares. Here they count from 0, and in notation from 1.

use framework::Square;

pub(super) const COUNT: u8 = 32;
/// The row on which each seat's men are crowned. Black starts at the top.
pub(super) const CROWNING: [u32; 2] = [0xF000_0000, 0x0000_000F];

/// The two diagonals down the board, and then the two up it.
const DIAGONALS: [(i8, i8); 4] = [(-1, 1), (1, 1), (-1, -1), (1, -1)];

pub(super) const fn cell(square: u8) -> Square {
    let row = square as usize / 4;
    Square::new(2 * (square as usize % 4) + 1 - row % 2, row)
}

pub(super) fn at(cell: Square) -> Option<u8> {
    (cell.x % 2 != cell.y % 2).then_some((4 * cell.y + cell.x / 2) as u8)
}

/// The next square along one of the four diagonals.
#[inline]
pub(super) fn next(square: u8, diagonal: usize) -> Option<u8> {
    NEXT[usize::from(square)][diagonal]
}

/// The square that a step from `from` to `to` jumps over, if it is a jump.
#[inline]
pub(super) fn between(from: u8, to: u8) -> Option<u8> {
    (from.abs_diff(to) > 5).then(|| (from + to + 1 - from / 4 % 2) / 2)
}

static NEXT: [[Option<u8>; 4]; COUNT as usize] = {
    let mut table = [[None; 4]; COUNT as usize];
    let mut entry = 0;
    while entry < 4 * COUNT as usize {
        let (from, (dx, dy)) = (cell((entry / 4) as u8), DIAGONALS[entry % 4]);
        if let (x @ 0..8, y @ 0..8) = (from.x as i8 + dx, from.y as i8 + dy) {
            table[entry / 4][entry % 4] = Some((4 * y + x / 2) as u8);
        }
        entry += 1;
    }
    table
};
