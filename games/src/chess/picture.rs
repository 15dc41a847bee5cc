//! The board as a view.

use cozy_chess::{Board, File, Rank};
use framework::{Colour, Layout, Square, Tile, View};

/// In the order of `cozy_chess::Piece`.
const FIGURES: [char; 6] = ['♟', '♞', '♝', '♜', '♛', '♚'];

/// A view counts its rows from the top.
pub(super) fn cell(square: cozy_chess::Square) -> Square {
    Square::new(square.file() as usize, 7 - square.rank() as usize)
}

pub(super) fn of<M>(board: &Board) -> View<M> {
    let view = View::new(8, 8, |cell| {
        let square = cozy_chess::Square::new(File::index(cell.x), Rank::index(7 - cell.y));
        Tile::new()
            .piece(board.color_on(square).map(|colour| colour as usize))
            .kind(board.piece_on(square).map(|piece| FIGURES[piece as usize]))
    });
    view.layout(Layout::Chequered)
        .column_labels(Square::column_names())
        .row_labels((1..=8).rev())
        .colours([Colour::White, Colour::Black])
        .turned_for(1)
}
