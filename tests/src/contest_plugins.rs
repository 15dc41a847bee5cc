//! Games with unusual scoring, for tournaments and reports.

use std::fmt;

use framework::{Form, Game, Info, Moves, Plugin, Result, Scoring, Turn, register_game};

/// Each of two seats names a number from 1 to 9, and then a die is rolled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bids {
    prize: &'static str,
    numbers: Vec<i64>,
}

impl Game for Bids {
    type Move = i64;

    fn turn(&self) -> Turn {
        match self.numbers.len() {
            seat @ 0..2 => Turn::Seat(seat),
            2 => Turn::Chance,
            _ => Turn::Over,
        }
    }

    fn moves(&self, out: &mut Moves<i64>) {
        out.extend(1..=if self.turn() == Turn::Chance { 6 } else { 9 });
    }

    fn play(&mut self, number: &i64) {
        self.numbers.push(*number);
    }

    fn score(&self, seat: usize) -> i64 {
        match (self.prize, &self.numbers[..]) {
            ("together", &[first, second, _]) => (first + second > 15).into(),
            (_, numbers) => numbers.get(seat).copied().unwrap_or(0),
        }
    }

    fn scoring(&self) -> Scoring {
        match self.prize {
            "together" => Scoring::for_the_win().teams([0, 0]),
            "points" => Scoring::for_points(0),
            _ => Scoring::for_the_win(),
        }
    }

    fn payoff(&self, seat: usize) -> f64 {
        let lead = (self.score(seat) - self.score(1 - seat)).signum();
        match self.prize {
            "fractions" => 0.5 + 0.25 * lead as f64,
            _ => self.score(seat) as f64,
        }
    }
}

impl fmt::Display for Bids {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.numbers)
    }
}

impl Plugin for Bids {
    const INFO: Info = Info::new("two-bids", "Name a high number");

    fn new(form: &mut Form) -> Result<Self> {
        let help = "Three quarters to the higher, each its number, or a common win above 15";
        Ok(Self {
            prize: form.choice(
                "prize",
                help,
                &["fractions", "points", "together"],
                "fractions",
            ),
            numbers: Vec::new(),
        })
    }
}

register_game!(Bids);
