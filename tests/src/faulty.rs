//! A game that breaks whichever rule its `fault` option names.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use framework::{Error, Form, Game, Info, Moves, Plugin, Result, Rng, Tile, Turn, View};

const FAULTS: [&str; 27] = [
    "none",
    "no-moves",
    "duplicate",
    "ambiguous",
    "spaced",
    "unparsable",
    "bad-seat",
    "random-play",
    "shared-state",
    "hash-too-fine",
    "hash-too-coarse",
    "eq-too-coarse",
    "zero-weight",
    "panic",
    "panic-at-edge",
    "panic-at-start",
    "endless",
    "payoffs",
    "illegal-random-move",
    "biased-random-move",
    "prunes-the-win",
    "prunes-the-better-share",
    "lossy-key",
    "repeats",
    "lenient",
    "stray-piece",
    "rare-panic",
];

/// Players add 1 or 2 to a total, and whoever reaches the goal wins.
#[derive(Clone, Debug)]
pub struct Faulty {
    fault: &'static str,
    goal: u32,
    total: u32,
    mover: usize,
    last: u32,
    shared: Arc<AtomicU32>,
}

/// An amount, and whether it is written faultily.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Add(u32, &'static str);

impl Faulty {
    /// Most faults wait for the total to be 3, so that it takes some moves to find them.
    fn shows(&self, fault: &str) -> bool {
        self.fault == fault && self.total == 3
    }

    fn add(&self, amount: u32) -> Add {
        Add(amount, if self.total == 3 { self.fault } else { "" })
    }
}

impl Game for Faulty {
    type Move = Add;

    fn turn(&self) -> Turn {
        match self.mover {
            _ if self.total >= self.goal => Turn::Over,
            _ if self.shows("zero-weight") => Turn::Chance,
            _ if self.shows("bad-seat") => Turn::Seat(2),
            mover => Turn::Seat(mover),
        }
    }

    fn moves(&self, out: &mut Moves<Add>) {
        out.extend(
            [self.add(1), self.add(2)]
                .into_iter()
                .filter(|_| !self.shows("no-moves")),
        );
        out.extend(self.shows("duplicate").then(|| self.add(1)));
    }

    fn play(&mut self, &Add(amount, _): &Add) {
        static TICKS: AtomicU32 = AtomicU32::new(0);
        let rare = self.shows("rare-panic") && self.last == 1 && amount == 2;
        let at_edge = self.fault == "panic-at-edge" && self.total == 11;
        assert!(
            !self.shows("panic") && !rare && !at_edge,
            "the rules fell over"
        );
        if self.shows("random-play") {
            self.total += TICKS.fetch_add(1, Ordering::Relaxed) % 2;
        } else if self.shows("shared-state") {
            self.shared.fetch_add(1, Ordering::Relaxed);
        }
        self.total += amount;
        if self.fault == "endless" || (self.fault == "repeats" && self.total == 4) {
            self.total %= 4;
        }
        (self.mover, self.last) = (1 - self.mover, amount);
    }

    fn score(&self, seat: usize) -> i64 {
        (self.total >= self.goal && seat != self.mover).into()
    }

    fn payoff(&self, seat: usize) -> f64 {
        if self.fault == "payoffs" {
            1.0
        } else if self.fault == "prunes-the-better-share" {
            0.25 + self.score(seat) as f64 / 2.0
        } else {
            self.score(seat) as f64
        }
    }

    fn weight(&self, mv: &Add) -> u64 {
        (mv.0 - 1).into()
    }

    fn parse_move(&self, text: &str) -> Result<Add> {
        let amount: u32 = text.parse().map_err(|_| Error::new("That is no number!"))?;
        Ok(self.add(amount + u32::from(self.shows("unparsable"))))
    }

    fn is_legal(&self, mv: &Add) -> bool {
        self.fault == "lenient" || self.legal_moves().contains(mv)
    }

    fn view(&self) -> Option<View<Add>> {
        self.shows("stray-piece")
            .then(|| View::new(1, 1, |_| Tile::new().piece(7)))
    }

    fn random_move(&self, _: &mut Rng) -> Option<Add> {
        let illegal = self.shows("illegal-random-move").then(|| self.add(3));
        illegal.or((self.fault == "biased-random-move").then(|| self.add(1)))
    }

    fn search_moves(&self, out: &mut Moves<Add>) {
        if self.fault.starts_with("prunes") {
            out.push(self.add(1))
        } else {
            self.moves(out)
        }
    }

    fn key(&self) -> Option<u64> {
        (self.fault == "lossy-key").then_some((self.total / 2).into())
    }

    fn with_key(&self, key: u64) -> Option<Self> {
        Some(Self {
            total: 2 * key as u32,
            ..self.clone()
        })
    }

    fn can_repeat(&self) -> bool {
        self.fault != "repeats"
    }
}

impl PartialEq for Faulty {
    fn eq(&self, other: &Self) -> bool {
        self.total == other.total && (self.mover == other.mover || self.fault == "eq-too-coarse")
    }
}

impl Eq for Faulty {}

impl Hash for Faulty {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self.fault {
            "hash-too-fine" => (self.total, self.mover, self.last).hash(hasher),
            "hash-too-coarse" | "eq-too-coarse" => self.total.hash(hasher),
            _ => (self.total, self.mover).hash(hasher),
        }
    }
}

impl fmt::Display for Faulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} ({})",
            self.total,
            self.shared.load(Ordering::Relaxed)
        )
    }
}

impl fmt::Display for Add {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.1 {
            "ambiguous" => f.write_str("1"),
            "spaced" => write!(f, "add {}", self.0),
            _ => self.0.fmt(f),
        }
    }
}

impl Plugin for Faulty {
    const INFO: Info = Info::new("faulty", "Breaks a rule on request");

    fn new(form: &mut Form) -> Result<Self> {
        let fault = form.choice("fault", "The rule to break", &FAULTS, "none");
        let goal = form.number("goal", "The total that wins", 1..=12, 8);
        assert!(
            fault != "panic-at-start" || goal > 1,
            "the goal is too near"
        );
        Ok(Self {
            fault,
            goal,
            total: 0,
            mover: 0,
            last: 0,
            shared: Arc::default(),
        })
    }
}

framework::register_game!(Faulty);
