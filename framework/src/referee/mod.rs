//! The referee that every front end drives.

pub(crate) mod console;
pub(crate) mod outcome;
pub(crate) mod record;

use foldhash::HashMap;

use crate::bots::playout;
use crate::game::{Game, Turn, endless_payoff, no_moves, not_legal, payoffs, read_move};
use crate::player::{Context, Limits, Player};
use crate::plugin::erased::game::AnyGame;
use crate::plugin::erased::mv::{AnyMove, Ply};
use crate::plugin::setup::GameSetup;
use crate::referee::outcome::{End, Outcome};
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::guard::guard;
use crate::support::moves::Moves;
use crate::support::rng::Rng;
use crate::support::text::excerpt;

const CHANCE_STREAM: u64 = 0;
const SEAT_STREAM: u64 = 1;

/// Runs one game: checks moves, draws chance from the seed, keeps the history, undoes, and ends
/// endless play. A panic in the game or in a player never gets past it.
#[derive(Clone, Debug)]
pub struct Referee {
    setup: GameSetup,
    seed: u64,
    chance_seed: u64,
    max_moves: Option<usize>,
    position: AnyGame,
    turn: Turn,
    history: Vec<Ply>,
    chance_moves: u64,
    /// How often each position has come up since the last chance move.
    seen: HashMap<AnyGame, usize>,
    outcome: Option<Outcome>,
}

impl Referee {
    /// A game at its first position, under the bare rules.
    pub fn new(setup: &GameSetup, seed: u64) -> Self {
        let mut referee = Self {
            setup: setup.clone(),
            seed,
            chance_seed: seed,
            max_moves: None,
            position: setup.start().clone(),
            turn: Turn::Over,
            history: Vec::new(),
            chance_moves: 0,
            seen: HashMap::default(),
            outcome: None,
        };
        referee.judge_after(|_| ());
        referee
    }

    /// Gives chance a seed of its own, so that two games can share their dice.
    pub fn set_chance_seed(&mut self, seed: u64) {
        self.chance_seed = seed;
    }

    /// From now on, a third repetition is a draw, and so is reaching `max_moves`.
    pub fn end_endless_play(&mut self, max_moves: usize) {
        self.max_moves = Some(max_moves);
        if self.outcome.is_none() {
            self.draw_if_endless(self.seen.get(&self.position).copied().unwrap_or(1));
        }
    }

    /// The game and its options.
    pub fn setup(&self) -> &GameSetup {
        &self.setup
    }

    /// The position now.
    pub fn position(&self) -> &AnyGame {
        &self.position
    }

    /// Who acts next. [`Turn::Over`] once the game has ended in any way.
    pub fn turn(&self) -> Turn {
        if self.outcome.is_some() {
            Turn::Over
        } else {
            self.turn
        }
    }

    /// The moves so far.
    pub fn history(&self) -> &[Ply] {
        &self.history
    }

    /// The result, once there is one.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Makes a move. If the plugin panics while making it, the game ends with [`End::Error`].
    ///
    /// # Errors
    /// If the move is illegal or the game is over. Nothing changes.
    pub fn play(&mut self, mv: &AnyMove) -> Result<()> {
        self.ensure_unfinished()?;
        guard(|| {
            self.position
                .is_legal(mv)
                .then_some(())
                .ok_or_else(not_legal)
        })?;
        self.apply(mv.clone());
        Ok(())
    }

    /// Makes the move with this notation.
    ///
    /// # Errors
    /// As [`Referee::play`].
    pub fn play_text(&mut self, notation: &str) -> Result<()> {
        self.ensure_unfinished()?;
        if notation.contains(char::is_whitespace) {
            return Err(not_legal());
        }
        let mv = guard(|| read_move(&self.position, notation))?;
        self.apply(mv);
        Ok(())
    }

    /// Makes each move of a list, chance moves included.
    ///
    /// # Errors
    /// At the first move that is illegal, naming it and its place. Those before it stand.
    pub fn play_all<T: AsRef<str>>(&mut self, moves: impl IntoIterator<Item = T>) -> Result<()> {
        (1..).zip(moves).try_for_each(|(place, notation)| {
            let notation = notation.as_ref();
            let named = |error: Error| error.at(format!("move {place}, \"{}\"", excerpt(notation)));
            self.play_text(notation).map_err(named)
        })
    }

    /// Makes the chance move that the seed holds, if it is chance's turn.
    pub fn roll(&mut self) {
        if self.turn() != Turn::Chance {
            return;
        }
        // A stream for each roll keeps the dice the same after an undo or a resumed game.
        let mut rng = Rng::stream(self.chance_seed, &[CHANCE_STREAM, self.chance_moves]);
        let draw =
            || playout::draw(&self.position, &mut rng, &mut Moves::new()).ok_or_else(no_moves);
        match guard(draw) {
            Ok(mv) => self.apply(mv),
            Err(error) => self.end(End::Error, None, Some(error.to_string())),
        }
    }

    /// What the seat to move is told. With it, a player can be asked without its move being made.
    pub fn context(&self, limits: Limits) -> Context<'_> {
        Context {
            rng: Rng::stream(self.seed, &[SEAT_STREAM, self.history.len() as u64]),
            history: &self.history,
            setup: Some(&self.setup),
            limits,
            nodes: 0,
        }
    }

    /// Has `player` move for the seat whose turn it is, if it is a seat's turn.
    /// A player that fails, panics or chooses an illegal move forfeits.
    ///
    /// # Errors
    /// Only of kind [`ErrorKind::Memory`]: the game is too big for the player. Nothing changes.
    pub fn ask(&mut self, player: &mut dyn Player<AnyGame>, limits: Limits) -> Result<()> {
        let Turn::Seat(_) = self.turn() else {
            return Ok(());
        };
        // Built-in bots pass the game's panics on as errors; a bare panic is the player's own.
        let choice = guard(|| Ok(player.choose(&self.position, &mut self.context(limits))));
        let played = choice
            .map_err(|panic| Error::failed(panic.to_string()))
            .flatten();
        let played = played.and_then(|mv| {
            self.play(&mv).map_err(|error| match error.kind() {
                ErrorKind::Panic => error,
                _ => Error::of_kind(ErrorKind::IllegalMove, format!("{mv} is not a legal move")),
            })
        });
        match played {
            Err(error) if error.kind() == ErrorKind::Memory => return Err(error),
            Err(error) => self.forfeit(&error),
            Ok(()) => {}
        }
        Ok(())
    }

    /// Ends the game against the seat to move, in the way that the error's kind stands for.
    /// If the game's plugin is at fault, nobody loses.
    pub fn forfeit(&mut self, error: &Error) {
        let Turn::Seat(loser) = self.turn() else {
            return;
        };
        let stuck = guard(|| match self.position.legal_moves().is_empty() {
            true => Err(no_moves()),
            false => Ok(()),
        });
        let end = match (&stuck, error.kind()) {
            (Err(error), _) => return self.end(End::Error, None, Some(error.to_string())),
            (_, ErrorKind::Panic) => return self.end(End::Error, None, Some(error.to_string())),
            (_, ErrorKind::Timeout) => End::Timeout,
            (_, ErrorKind::IllegalMove) => End::IllegalMove,
            _ => End::Crash,
        };
        self.end(
            end,
            Some(self.forfeit_payoffs(loser)),
            Some(error.to_string()),
        );
    }

    /// Takes moves back until only `plies` are left, and reopens a game that was forfeited.
    pub fn undo_to(&mut self, plies: usize) {
        let mut earlier = Self::new(&self.setup, self.seed);
        earlier.chance_seed = self.chance_seed;
        for ply in self.history.iter().take(plies) {
            earlier.apply(ply.mv.clone());
        }
        if let Some(max_moves) = self.max_moves {
            earlier.end_endless_play(max_moves);
        }
        *self = earlier;
    }

    pub(crate) fn seeds(&self) -> (u64, u64) {
        (self.seed, self.chance_seed)
    }

    pub(crate) fn max_moves(&self) -> Option<usize> {
        self.max_moves
    }

    pub(crate) fn forfeit_payoffs(&self, loser: usize) -> Vec<f64> {
        let seats = self.position.seats();
        let share = |seat: usize| {
            if seat == loser {
                0.0
            } else {
                1.0 / (seats - 1) as f64
            }
        };
        (0..seats).map(share).collect()
    }

    pub(crate) fn end(&mut self, end: End, payoffs: Option<Vec<f64>>, reason: Option<String>) {
        self.outcome = Some(Outcome {
            end,
            payoffs,
            reason,
        });
    }

    fn ensure_unfinished(&self) -> Result<()> {
        match self.outcome {
            Some(_) => Err(Error::new("The game is already over.")),
            None => Ok(()),
        }
    }

    fn apply(&mut self, mv: AnyMove) {
        if self.turn == Turn::Chance {
            self.chance_moves += 1;
            self.seen.clear();
        }
        self.history.push(Ply {
            turn: self.turn,
            mv: mv.clone(),
        });
        self.judge_after(|position| position.play(&mv));
    }

    fn judge_after(&mut self, change: impl FnOnce(&mut AnyGame)) {
        let judged = guard(|| {
            change(&mut self.position);
            self.judge()
        });
        if let Err(error) = judged {
            self.end(End::Error, None, Some(error.to_string()));
        }
    }

    fn judge(&mut self) -> Result<()> {
        self.turn = self.position.turn();
        match self.turn {
            Turn::Over => {
                let payoffs = payoffs(&self.position);
                if !payoffs.iter().all(|payoff| payoff.is_finite()) {
                    return Err(Error::failed("a payoff is not a number"));
                }
                self.end(End::Rules, Some(payoffs), None);
            }
            Turn::Seat(seat) if seat >= self.position.seats() => {
                return Err(Error::failed(format!(
                    "it is the turn of seat {seat}, which does not exist"
                )));
            }
            _ if self.position.can_repeat() => {
                let times = self.seen.entry(self.position.clone()).or_default();
                *times += 1;
                let times = *times;
                self.draw_if_endless(times);
            }
            _ => self.draw_if_endless(1),
        }
        Ok(())
    }

    fn draw_if_endless(&mut self, times_seen: usize) {
        let end = match self.max_moves {
            Some(_) if times_seen >= 3 => End::Repetition,
            Some(max_moves) if self.history.len() >= max_moves => End::MoveLimit,
            _ => return,
        };
        let payoffs = vec![endless_payoff(&self.position); self.position.seats()];
        self.end(end, Some(payoffs), None);
    }
}
