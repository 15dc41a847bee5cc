//! Kuhn poker: the smallest plugin with a secret.

use std::fmt;

use framework::{Form, Game, Info, Moves, Planes, Plugin, Result, Scoring, Tile, Turn, View};

const RULES: &str = "\
Both players put a chip in the pot, and each is dealt one of three cards: J, Q or K. The first may \
check or bet one chip, and after a check the second may too. Facing a bet, a player folds or calls.

Unless somebody has folded, the higher card takes the pot. The score is the chips won or lost.";

const RANKS: [char; 3] = ['J', 'Q', 'K'];

/// A move: `check`, `bet`, `fold`, `call`, or the deal of `@J`, `@Q` or `@K`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Deals a rank, from 0 for the jack, to the first seat that has no card.
    Deal(usize),
    /// Does not bet.
    Check,
    /// Adds a chip.
    Bet,
    /// Gives up the pot.
    Fold,
    /// Matches the bet.
    Call,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Deal(rank) => write!(f, "@{}", RANKS[*rank]),
            action => f.write_str(&format!("{action:?}").to_lowercase()),
        }
    }
}

/// A position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KuhnPoker {
    cards: [Option<usize>; 2],
    stakes: [i64; 2],
    actions: usize,
    folded: Option<usize>,
}

impl Game for KuhnPoker {
    type Move = Move;

    fn turn(&self) -> Turn {
        if self.cards.contains(&None) {
            Turn::Chance
        } else if self.folded.is_some() || (self.actions >= 2 && self.stakes[0] == self.stakes[1]) {
            Turn::Over
        } else {
            Turn::Seat(self.actions % 2)
        }
    }

    fn moves(&self, out: &mut Moves<Move>) {
        if self.turn() == Turn::Chance {
            out.extend(
                (0..3)
                    .filter(|&rank| !self.cards.contains(&Some(rank)))
                    .map(Move::Deal),
            );
        } else if self.stakes[0] == self.stakes[1] {
            out.extend([Move::Check, Move::Bet]);
        } else {
            out.extend([Move::Fold, Move::Call]);
        }
    }

    fn play(&mut self, &mv: &Move) {
        let seat = self.actions % 2;
        match mv {
            Move::Deal(rank) => {
                return self.cards[usize::from(self.cards[0].is_some())] = Some(rank);
            }
            Move::Check => {}
            Move::Bet | Move::Call => self.stakes[seat] += 1,
            Move::Fold => self.folded = Some(seat),
        }
        self.actions += 1;
    }

    fn score(&self, seat: usize) -> i64 {
        let loser = self
            .folded
            .unwrap_or(usize::from(self.cards[0] > self.cards[1]));
        match self.turn() {
            Turn::Over if seat == loser => -self.stakes[loser],
            Turn::Over => self.stakes[loser],
            _ => 0,
        }
    }

    fn scoring(&self) -> Scoring {
        Scoring::zero_sum(-2)
    }

    fn seen_by(&self, seat: usize) -> Option<Self> {
        let mut seen = *self;
        seen.cards[1 - seat] = None;
        Some(seen)
    }

    fn is_secret(&self, mv: &Move, seat: usize) -> bool {
        matches!(mv, Move::Deal(_)) && seat != usize::from(self.cards[0].is_some())
    }

    fn view(&self) -> Option<View<Move>> {
        let hand = |view: View<Move>, seat: usize| {
            let card = self.cards[seat].map_or(Tile::face_down(), |rank| Tile::card(RANKS[rank]));
            view.area(self.seat_name(seat), seat, [card])
        };
        let [first, second] = self.stakes;
        let pot = format!("In the pot: {first} from Player 1, {second} from Player 2.");
        Some((0..2).fold(View::default(), hand).caption(pot))
    }

    fn can_repeat(&self) -> bool {
        false
    }

    fn every_move(&self) -> Option<Vec<Move>> {
        Some(vec![Move::Check, Move::Bet, Move::Fold, Move::Call])
    }

    fn observe(&self, seat: usize, out: &mut Planes) {
        out.marks(2, [seat]);
        out.marks(3, self.cards[seat]);
        out.marks(2, (0..2).filter(|&place| self.stakes[place ^ seat] == 2));
    }
}

impl fmt::Display for KuhnPoker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().unwrap_or_default().fmt(f)
    }
}

impl Plugin for KuhnPoker {
    const INFO: Info =
        Info::new("kuhn-poker", "Poker with three cards and one bet").with_help(RULES);

    fn new(_: &mut Form) -> Result<Self> {
        Ok(Self {
            cards: [None; 2],
            stakes: [1; 2],
            actions: 0,
            folded: None,
        })
    }
}

framework::register_game!(KuhnPoker);
