//! A game with secrets that breaks whichever rule its `fault` option names.

use std::fmt;

use framework::{
    Form, Game, Info, Moves, Planes, Plugin, Result, Scoring, Square, Tile, Turn, View,
};

const FAULTS: [&str; 17] = [
    "none",
    "shows-the-card",
    "deck-tells",
    "unmarked",
    "no-seen-by",
    "late-seen-by",
    "unsettled",
    "own-move-secret",
    "turn-tells",
    "moves-tell",
    "cannot-redeal",
    "display-panics",
    "below-least",
    "not-zero-sum",
    "unnumbered-move",
    "observation-grows",
    "off-the-board",
];

/// Each seat is dealt a different number from 1 to 4, and then guesses the other's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Leaky {
    fault: &'static str,
    cards: [Option<u8>; 2],
    dealt: u8,
    guesses: Vec<u8>,
    looks: u8,
}

impl Game for Leaky {
    type Move = u8;

    fn turn(&self) -> Turn {
        let second_starts = self.fault == "turn-tells" && self.cards[1] == Some(1);
        match self.guesses.len() {
            2 => Turn::Over,
            _ if self.cards.contains(&None) => Turn::Chance,
            guesses => Turn::Seat(guesses ^ usize::from(second_starts)),
        }
    }

    fn moves(&self, out: &mut Moves<u8>) {
        match self.turn() {
            Turn::Seat(seat) if self.fault == "moves-tell" => {
                out.extend(1..=self.cards[1 - seat].unwrap_or(4))
            }
            Turn::Seat(_) => out.extend(1..=4),
            _ if self.fault == "cannot-redeal" && !self.guesses.is_empty() => {}
            _ => out.extend((1..=4).filter(|card| self.dealt >> card & 1 == 0)),
        }
    }

    fn play(&mut self, &number: &u8) {
        match self.cards.iter().position(Option::is_none) {
            Some(seat) => (self.cards[seat], self.dealt) = (Some(number), self.dealt | 1 << number),
            None => self.guesses.push(number),
        }
    }

    fn score(&self, seat: usize) -> i64 {
        let is_right = |seat: usize| {
            i64::from(self.guesses.len() == 2 && Some(self.guesses[seat]) == self.cards[1 - seat])
        };
        is_right(seat)
            - if self.fault == "not-zero-sum" {
                0
            } else {
                is_right(1 - seat)
            }
    }

    fn scoring(&self) -> Scoring {
        Scoring::zero_sum(if self.fault == "below-least" { 0 } else { -1 })
    }

    fn seen_by(&self, seat: usize) -> Option<Self> {
        let mut seen = self.clone();
        let hidden = seen.cards[1 - seat].take().map_or(0, |card| 1 << card);
        seen.dealt &= !hidden;
        match self.fault {
            "no-seen-by" => return None,
            "late-seen-by" if self.dealt == 0 => return None,
            "shows-the-card" => return Some(self.clone()),
            "deck-tells" if self.looks == 0 && self.cards[0].is_some() && seat == 1 => {
                seen.looks = hidden
            }
            "unsettled" => seen.looks += 1,
            _ => {}
        }
        Some(seen)
    }

    fn is_secret(&self, _: &u8, seat: usize) -> bool {
        match self.fault {
            "unmarked" | "late-seen-by" => false,
            "own-move-secret" if self.turn() != Turn::Chance => true,
            _ => self.cards.iter().position(Option::is_none) == Some(1 - seat),
        }
    }

    fn view(&self) -> Option<View<u8>> {
        let view = View::new(4, 1, |_| Tile::new());
        (self.fault == "off-the-board")
            .then(|| view.clicks(1, [Square::new(0, 0), Square::new(0, 1)]))
    }

    fn every_move(&self) -> Option<Vec<u8>> {
        Some((1..=4 - u8::from(self.fault == "unnumbered-move")).collect())
    }

    fn observe(&self, _: usize, out: &mut Planes) {
        out.marks(
            if self.fault == "observation-grows" {
                1 + self.guesses.len()
            } else {
                1
            },
            [],
        );
    }
}

impl fmt::Display for Leaky {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        assert!(
            self.fault != "display-panics"
                || self.guesses.is_empty()
                || !self.cards.contains(&None),
            "a card is missing"
        );
        write!(f, "{:?} {:?}", self.cards, self.guesses)
    }
}

impl Plugin for Leaky {
    const INFO: Info = Info::new("leaky", "Gives a secret away on request");

    fn new(form: &mut Form) -> Result<Self> {
        let fault = form.choice("fault", "The rule to break", &FAULTS, "none");
        Ok(Self {
            fault,
            cards: [None; 2],
            dealt: 0,
            guesses: Vec::new(),
            looks: 0,
        })
    }
}

framework::register_game!(Leaky);
