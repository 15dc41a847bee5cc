//! An open game with teams, points or a common goal, as its options say.

use std::fmt;

use framework::{Form, Game, Info, Moves, Plugin, Result, Scoring, Square, Tile, Turn, View};

/// Four seats in turn take 1 or 2 stones. The last stone wins, unless they play `together`: then
/// the last seat must take it. For `chips`, the winning team gains the number of stones in that take.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Relay {
    style: &'static str,
    fault: &'static str,
    stones: usize,
    mover: usize,
    last_take: usize,
}

impl Game for Relay {
    type Move = usize;

    fn turn(&self) -> Turn {
        if self.stones == 0 {
            Turn::Over
        } else {
            Turn::Seat(self.mover)
        }
    }

    fn moves(&self, out: &mut Moves<usize>) {
        if self.fault == "hangs" && self.stones == 5 {
            loop {
                std::thread::park();
            }
        }
        out.extend(1..=self.stones.min(2));
    }

    fn play(&mut self, &take: &usize) {
        (self.stones, self.last_take) = (self.stones - take, take);
        self.mover = (self.mover + 1) % 4;
    }

    fn score(&self, seat: usize) -> i64 {
        let has_won = seat % 2 != self.mover % 2 && (self.fault != "mates-differ" || seat < 2);
        match self.style {
            _ if self.stones > 0 => 0,
            "together" => (self.mover == 0).into(),
            "chips" => self.last_take as i64 * if has_won { 1 } else { -1 },
            _ => has_won.into(),
        }
    }

    fn seats(&self) -> usize {
        4
    }

    fn scoring(&self) -> Scoring {
        match self.style {
            "together" => Scoring::for_the_win().teams([0; 4]),
            "chips" => Scoring::zero_sum(-2).teams([1, 0, 1, 0]),
            _ => Scoring::for_the_win().teams([1, 0, 1, 0]),
        }
    }

    fn search_moves(&self, out: &mut Moves<usize>) {
        if self.fault == "prunes" {
            out.push(1)
        } else {
            self.moves(out)
        }
    }

    /// A marker on a track. Faultily, the clicks are on the row below it.
    fn view(&self) -> Option<View<usize>> {
        let row = usize::from(self.fault.ends_with("astray"));
        let at = |take: usize| Square::new(self.stones - take, row);
        let view = View::new(41, 2, |square| {
            let tile = Tile::new().piece((square == Square::new(self.stones, 0)).then_some(0));
            match self
                .stones
                .checked_sub(square.x)
                .filter(|_| self.fault == "click-astray" && square.y == row)
            {
                Some(take) => tile.plays(take),
                None => tile,
            }
        });
        let routed = |view: View<usize>, take: usize| match self.fault {
            "click-astray" => view,
            _ => view.clicks(take, [at(0), at(take)]),
        };
        Some((1..=self.stones.min(2)).fold(view, routed))
    }
}

impl fmt::Display for Relay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} stones", self.stones)
    }
}

impl Plugin for Relay {
    const INFO: Info = Info::new("relay", "Take the last stone, with a partner");

    fn new(form: &mut Form) -> Result<Self> {
        let faults = [
            "none",
            "hangs",
            "mates-differ",
            "prunes",
            "route-astray",
            "click-astray",
        ];
        Ok(Self {
            style: form.choice(
                "style",
                "What they play for",
                &["partners", "chips", "together"],
                "partners",
            ),
            fault: form.choice("fault", "The rule to break", &faults, "none"),
            stones: form.number("stones", "Stones at the start", 1..=40, 7),
            mover: 0,
            last_take: 0,
        })
    }
}

framework::register_game!(Relay);
