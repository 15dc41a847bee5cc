//! Hex: a plugin with a board of hexagons.

use framework::*;

const RULES: &str = "Put a stone on any empty cell. Player 1 must join top and bottom, and Player 2 \
left and right. The second move may be a swap, which takes over the first stone, on its mirror cell.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "a stone on a cell, or the swap")]
pub enum Move {
    #[strum(to_string = "{0}")]
    Place(Square),
    Swap,
}

/// A position. A stone is its seat, and whether it is joined to that seat's first edge.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hex {
    board: Board<Option<(u8, bool)>>,
    plies: usize,
    swap: bool,
    won: bool,
}

fn put(game: &mut Hex, cell: Square, seat: u8) {
    let depth = if seat == 0 { cell.y } else { cell.x };
    let mut around = game.board.neighbours(cell, Square::HEX);
    let is_joined = depth == 0 || around.any(|next| game.board[next] == Some((seat, true)));
    game.board[cell] = Some((seat, is_joined));
    game.won |= is_joined && depth + 1 == game.board.width();
    for next in game.board.neighbours(cell, Square::HEX) {
        if is_joined && game.board[next] == Some((seat, false)) {
            put(game, next, seat);
        }
    }
}

impl Game for Hex {
    type Move = Move;

    fn turn(&self) -> Turn {
        [Turn::Seat(self.plies % 2), Turn::Over][usize::from(self.won)]
    }

    fn moves(&self, out: &mut Moves<Move>) {
        out.extend(self.board.squares_with(Option::is_none).map(Move::Place));
        out.extend((self.swap && self.plies == 1).then_some(Move::Swap));
    }

    fn play(&mut self, mv: &Move) {
        if let Move::Place(cell) = *mv {
            put(self, cell, (self.plies % 2) as u8);
        } else if let Some(red) = self.board.squares().find(|&at| self.board[at].is_some()) {
            self.board[red] = None;
            put(self, Square::new(red.y, red.x), 1);
        }
        self.plies += 1;
    }

    fn score(&self, seat: usize) -> i64 {
        (self.won && seat != self.plies % 2).into()
    }

    fn view(&self) -> Option<View<Move>> {
        let owner = |at: Square| self.board[at].map(|(seat, _)| usize::from(seat));
        let view = (self.board).view(|at, _| Tile::new().piece(owner(at)).plays(Move::Place(at)));
        Some(view.layout(Layout::Hexes).edges([0, 1, 0, 1]))
    }

    fn can_repeat(&self) -> bool {
        false
    }

    fn every_move(&self) -> Option<Vec<Move>> {
        let cells = self.board.squares().map(Move::Place);
        Some(cells.chain([Move::Swap]).collect())
    }
}

impl std::fmt::Display for Hex {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.view().unwrap_or_default().fmt(f)
    }
}

impl Plugin for Hex {
    const INFO: Info = Info::new("hex", "Join your two edges of the board").with_help(RULES);
    fn new(form: &mut Form) -> Result<Self> {
        let size = form.number("size", "Cells along each edge", 2..=19, 11);
        Ok(Self {
            board: Board::new(size, size, |_| None),
            swap: form.flag("swap", "Whether the second move may be a swap", true),
            plies: 0,
            won: false,
        })
    }
}

framework::register_game!(Hex);
