//! `solve`: exact values.

use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::Args;
use framework::{
    AnyGame, AnyMove, DEFAULT_SOLVER_MEMORY, Error, Game, Result, Solution, Solver, Turn,
};
use indicatif::ProgressBar;
use serde_json::{Map, Value, json};

use crate::commands::flags::{Common, Start, count};
use crate::present::output::{self, row};
use crate::support::parallel;
use crate::support::start::referee_after;

const MAX_POSITIONS_BYTES: usize = 16 << 20;

#[derive(Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    start: Start,
    /// Solve the position after each line's moves; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    positions: Option<PathBuf>,
    /// Give the value of every legal move too
    #[arg(long)]
    all_moves: bool,
    /// Find only who wins and not how quickly, which can be much faster
    #[arg(long)]
    outcome_only: bool,
    /// The most memory to use, such as 512M [default: 2G]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    memory: Option<usize>,
    /// How many of --positions to solve at once, sharing the memory
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count(1..=1024))]
    threads: usize,
}

fn memory(text: &str) -> Result<usize> {
    match framework::parse_bytes(text)? {
        ..0x10_0000 => Err(Error::new("the least is 1M")),
        bytes => Ok(bytes.try_into().unwrap_or(usize::MAX)),
    }
}

struct Answer {
    solution: Solution,
    /// Each move's solution, with its plies counted from before the move.
    moves: Vec<(AnyMove, Solution)>,
}

impl Solve {
    pub(crate) fn run(self, common: Common) -> Result<()> {
        let positions = self.read_positions()?;
        let threads = self.threads.min(positions.len());
        let memory = self.memory.unwrap_or(DEFAULT_SOLVER_MEMORY) / threads;
        let spinner = output::spinner("Solving{msg}: {human_pos} positions in {elapsed}");
        let new_worker = || {
            let (mut solver, spinner, this) = (None, &spinner, &self);
            move |game: &AnyGame| {
                let solver = match &mut solver {
                    Some(solver) => solver,
                    None if this.outcome_only => {
                        solver.insert(Solver::new(game, memory)?.outcome_only())
                    }
                    None => solver.insert(Solver::new(game, memory)?),
                };
                this.answer(solver, game, spinner)
            }
        };
        let mut answers = Vec::new();
        parallel::in_order(
            positions.iter().map(|(_, game)| game),
            threads,
            new_worker,
            |answer| {
                let (moves, game) = &positions[answers.len()];
                if !common.json {
                    let heading = if self.positions.is_some() {
                        format!("{moves}: ")
                    } else {
                        String::new()
                    };
                    spinner.suspend(|| output::print(heading + &answer.to_text(game)))?;
                }
                answers.push(answer.to_json(self.all_moves));
                spinner.set_message(format!(" {} of {}", answers.len() + 1, positions.len()));
                Ok(ControlFlow::Continue(()))
            },
        )?;
        drop(spinner);
        match (common.json, &self.positions) {
            (false, _) => Ok(()),
            (true, None) => output::print_json(&answers[0]),
            (true, Some(_)) => output::print_json(Value::from(answers)),
        }
    }

    /// Every position with its moves. A faulty line is found before any is solved.
    fn read_positions(&self) -> Result<Vec<(String, AnyGame)>> {
        let Some(path) = &self.positions else {
            return Ok(vec![(
                String::new(),
                self.start.referee()?.position().clone(),
            )]);
        };
        let (setup, text) = (
            self.start.setup()?,
            framework::read_text(path, MAX_POSITIONS_BYTES)?,
        );
        let mut positions = Vec::new();
        for (number, line) in (1..)
            .zip(text.lines())
            .filter(|(_, line)| !line.trim().is_empty())
        {
            let referee = referee_after(&setup, 0, line)
                .map_err(|error| error.at(format!("{}, line {number}", path.display())))?;
            let moves: Vec<String> = referee
                .history()
                .iter()
                .map(|ply| ply.mv.to_string())
                .collect();
            positions.push((moves.join(" "), referee.position().clone()));
        }
        match positions.is_empty() {
            true => Err(Error::new(format!("{} holds no positions", path.display()))),
            false => Ok(positions),
        }
    }

    fn answer(&self, solver: &mut Solver, game: &AnyGame, spinner: &ProgressBar) -> Result<Answer> {
        let mut solve = |game: &AnyGame| solver.solve(game, |positions| spinner.inc(positions));
        let mut answer = Answer {
            solution: solve(game)?,
            moves: Vec::new(),
        };
        for mv in game.legal_moves().into_iter().filter(|_| self.all_moves) {
            let mut next = game.clone();
            next.play(&mv);
            let mut solution = solve(&next)?;
            solution.plies = solution.plies.map(|plies| plies + 1);
            answer.moves.push((mv, solution));
        }
        Ok(answer)
    }
}

impl Answer {
    fn to_json(&self, all_moves: bool) -> Value {
        let value =
            |solution: &Solution| json!({ "payoffs": solution.payoffs, "plies": solution.plies });
        let mut answer = value(&self.solution);
        answer["best"] = self.solution.best.as_ref().map(AnyMove::to_string).into();
        if all_moves {
            let moves = self
                .moves
                .iter()
                .map(|(mv, solution)| (mv.to_string(), value(solution)));
            answer["moves"] = moves.collect::<Map<String, Value>>().into();
        }
        answer
    }

    fn to_text(&self, game: &AnyGame) -> String {
        let mut text = in_words(game, &self.solution);
        if let (Turn::Seat(seat), Some(best)) = (game.turn(), &self.solution.best) {
            text += &format!(" A best move for {} is {best}.", game.seat_name(seat));
        }
        if !self.moves.is_empty() {
            let rows: Vec<Vec<String>> = self
                .moves
                .iter()
                .map(|(mv, solution)| row!["", mv, in_words(game, solution)])
                .collect();
            text += &format!("\n{}", output::table(&rows, 3));
        }
        text
    }
}

fn in_words(game: &AnyGame, solution: &Solution) -> String {
    let winner = |seat: usize| match solution.plies {
        None | Some(0) => format!("{} wins.", game.seat_name(seat)),
        Some(1) => format!("{} wins in 1 ply.", game.seat_name(seat)),
        Some(plies) => format!("{} wins in {plies} plies.", game.seat_name(seat)),
    };
    match solution.payoffs[..] {
        [1.0, _] => winner(0),
        [0.0, _] => winner(1),
        [0.5, _] => "A draw.".to_owned(),
        [first, second] => format!(
            "{} can expect {first:.8}, and {} {second:.8}.",
            game.seat_name(0),
            game.seat_name(1)
        ),
        _ => format!("Best play scores {}.", output::rounded(solution.payoffs[0])),
    }
}
