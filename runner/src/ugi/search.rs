//! A search on a thread of its own, so that the engine keeps answering.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use framework::{AnyPlayer, Error, Game, Limits, Referee, Result, Turn, guard};

use crate::present::output::print_raw;

/// A game is assumed to have this many of our moves left.
const MOVES_TO_GO: u64 = 20;

pub(super) struct Search {
    stop: Arc<AtomicBool>,
    is_infinite: bool,
    thread: JoinHandle<AnyPlayer>,
}

impl Search {
    /// Starts on the words after `go`. It always ends by printing `bestmove`.
    pub(super) fn start(mut bot: AnyPlayer, referee: Referee, words: &[&str]) -> Self {
        let (stop, is_infinite) = (
            Arc::new(AtomicBool::new(false)),
            words.contains(&"infinite"),
        );
        let mut limits = limits(words, referee.turn());
        limits.stop = Some(Arc::clone(&stop));
        let thread = thread::spawn(move || {
            let (started, mut nodes) = (Instant::now(), 0);
            let chosen = guard(|| match referee.turn() {
                Turn::Seat(_) => referee.consult(bot.as_mut(), limits.clone()).map(|choice| {
                    nodes = choice.nodes;
                    choice.mv.to_string()
                }),
                Turn::Chance => {
                    let mut rolled = referee.clone();
                    rolled.roll();
                    Ok(rolled
                        .history()
                        .last()
                        .map(|ply| ply.mv.to_string())
                        .unwrap_or_default())
                }
                _ => Err(Error::new("the game is over")),
            });
            let elapsed = started.elapsed();
            while is_infinite && !limits.stopped() {
                thread::park();
            }
            // If nobody is reading, the main thread will find that out too.
            let _ = answer(&referee, chosen, nodes, elapsed);
            bot
        });
        Self {
            stop,
            is_infinite,
            thread,
        }
    }

    pub(super) fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
        self.thread.thread().unpark();
    }

    /// Lets the search go on for up to `patience`, then stops it and takes the bot back.
    pub(super) fn finish(self, patience: Duration) -> Option<AnyPlayer> {
        let started = Instant::now();
        while !self.is_infinite && !self.thread.is_finished() && started.elapsed() < patience {
            thread::sleep(Duration::from_micros(100));
        }
        self.stop();
        self.thread.join().ok()
    }
}

fn limits(words: &[&str], turn: Turn) -> Limits {
    let number = |key: &str| {
        let value = words.iter().skip_while(|&&word| word != key).nth(1)?;
        // A clock that has run out may be negative.
        value
            .parse::<i64>()
            .ok()
            .map(|number| number.max(0).unsigned_abs())
    };
    let side = if turn == Turn::Seat(1) { "p2" } else { "p1" };
    let increment = number(&format!("{side}inc")).unwrap_or(0);
    let share = number(&format!("{side}time"))
        .map(|left| (left / MOVES_TO_GO + increment / 2).min(left / 2));
    let mut limits = Limits::default();
    limits.time = number("movetime").or(share).map(Duration::from_millis);
    limits.nodes = number("nodes").or(words.contains(&"infinite").then_some(u64::MAX));
    limits.depth = number("depth").map(|depth| depth.try_into().unwrap_or(u32::MAX));
    limits
}

fn answer(referee: &Referee, chosen: Result<String>, nodes: u64, elapsed: Duration) -> Result<()> {
    let best = chosen.or_else(|error| {
        print_raw(format!(
            "info string {}",
            error.to_string().replace('\n', " ")
        ))?;
        // Any legal move is better than a forfeit.
        guard(|| {
            Ok(referee
                .position()
                .legal_moves()
                .first()
                .map_or("none".to_owned(), ToString::to_string))
        })
    })?;
    let per_second = (nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64;
    print_raw(format!(
        "info nodes {nodes} time {} nps {per_second}\nbestmove {best}",
        elapsed.as_millis()
    ))
}
