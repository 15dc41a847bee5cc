//! The guide's game with pieces that move.

use std::fmt;

use framework::{Board, Colour, Form, FromTo, Game, Info, Layout, Moves, Plugin, Result};
use framework::{Tile, Turn, View};

/// Pawns step forward, straight or diagonally, and capture diagonally. The far row wins.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Breakthrough {
    board: Board<Option<usize>>,
    mover: usize,
    winner: Option<usize>,
}

impl Game for Breakthrough {
    type Move = FromTo;

    fn turn(&self) -> Turn {
        self.winner.map_or(Turn::Seat(self.mover), |_| Turn::Over)
    }

    fn moves(&self, out: &mut Moves<FromTo>) {
        let (own, forward) = (Some(self.mover), [-1, 1][self.mover]);
        for from in self.board.squares_with(|&cell| cell == own) {
            for to in self
                .board
                .neighbours(from, [-1, 0, 1].map(|dx| (dx, forward)))
            {
                if self.board[to].is_none() || (self.board[to] != own && to.x != from.x) {
                    out.push(FromTo { from, to });
                }
            }
        }
    }

    fn play(&mut self, &FromTo { from, to }: &FromTo) {
        self.board[to] = self.board[from].take();
        let (rival, far_row) = (1 - self.mover, self.mover * (self.board.height() - 1));
        let has_pawns = self.board.squares().any(|at| self.board[at] == Some(rival));
        self.winner = (to.y == far_row || !has_pawns).then_some(self.mover);
        self.mover = rival;
    }

    fn score(&self, seat: usize) -> i64 {
        (self.winner == Some(seat)).into()
    }

    fn view(&self) -> Option<View<FromTo>> {
        let view = self.board.view(|_, &owner| Tile::new().piece(owner));
        let view = view.layout(Layout::Chequered).turned_for(1);
        Some(
            view.colours([Colour::White, Colour::Black])
                .steps(self.legal_moves()),
        )
    }
}

impl fmt::Display for Breakthrough {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().unwrap_or_default().fmt(f)
    }
}

impl Plugin for Breakthrough {
    const INFO: Info = Info::new("breakthrough", "Race a pawn to the far row");

    fn new(form: &mut Form) -> Result<Self> {
        let size = form.number("size", "Squares along each edge", 5..=12, 8);
        let board = Board::new(size, size, |square| match square.y {
            0 | 1 => Some(1),
            y => (y + 2 >= size).then_some(0),
        });
        Ok(Self {
            board,
            mover: 0,
            winner: None,
        })
    }
}

framework::register_game!(Breakthrough);

#[test]
fn it_keeps_the_frameworks_rules() {
    framework::assert_conforms::<Breakthrough>();
}

#[test]
fn each_of_its_22_first_moves_takes_two_clicks() {
    let view = Breakthrough::new(&mut Form::default())
        .unwrap()
        .view()
        .unwrap();
    assert_eq!(view.routes.len(), 22);
    assert!(view.routes.iter().all(|(_, clicks)| clicks.len() == 2));
}
