//! The solver: Alak beside a plain solver, and Connect Four beside `bitbully`.

use std::collections::{HashMap, VecDeque};
use std::path::Path;
use std::process::Command;

use framework::{DEFAULT_SOLVER_MEMORY, GameSetup, Referee, Solver};

use crate::hookless::hookless;
use crate::race::{seconds, verdict};
use crate::rules::{Rules, places};
use crate::start;

/// Retrograde analysis as a textbook has it. Returns the first seat's payoff.
fn plain_solver<R: Rules>() -> f64 {
    let (mut ids, mut states, mut parents) = (
        HashMap::from([(R::START, 0_u32)]),
        vec![R::START],
        vec![Vec::new()],
    );
    let mut next = 0;
    while let Some(&state) = states.get(next as usize) {
        for place in places(state.open()) {
            let mut child = state;
            child.play(place);
            let id = *ids.entry(child).or_insert_with(|| {
                states.push(child);
                parents.push(Vec::new());
                states.len() as u32 - 1
            });
            parents[id as usize].push(next);
        }
        next += 1;
    }
    let mut open_moves: Vec<u32> = states
        .iter()
        .map(|state| state.open().count_ones())
        .collect();
    let mut results: Vec<i32> = states
        .iter()
        .map(|state| {
            if state.open() == 0 {
                state.result().signum()
            } else {
                0
            }
        })
        .collect();
    let mut queue: VecDeque<usize> = (0..states.len()).filter(|&id| results[id] != 0).collect();
    while let Some(child) = queue.pop_front() {
        for parent in parents[child].iter().map(|&parent| parent as usize) {
            open_moves[parent] -= 1;
            if results[parent] == 0 && (results[child] < 0 || open_moves[parent] == 0) {
                results[parent] = -results[child];
                queue.push_back(parent);
            }
        }
    }
    f64::from(results[0] + 1) / 2.0
}

pub fn retrograde<R: Rules>() {
    println!("Solving {}", R::SPEC);
    let solve = |game| {
        Solver::new(&game, 4 * DEFAULT_SOLVER_MEMORY)
            .and_then(|mut solver| solver.solve(&game, |_| ()))
            .expect("a solution")
            .payoffs[0]
    };
    let (ours, plain, unhooked) = (
        seconds(|| solve(start::<R>())),
        seconds(plain_solver::<R>),
        seconds(|| solve(hookless(&start::<R>()))),
    );
    assert!(
        ours.1 == plain.1 && ours.1 == unhooked.1,
        "the solvers disagree"
    );
    println!(
        "    ours {:.2} s, with no hooks {:.2} s, a plain HashMap solver {:.2} s",
        ours.0, unhooked.0, plain.0
    );
    verdict("its time / ours", plain.0 / ours.0, 5.0..=f64::INFINITY);
}

/// Solves a set of Pascal Pons's benchmark, checks every score, and returns the seconds.
pub fn solve_set(file: &Path, limit: usize) -> f64 {
    let text = std::fs::read_to_string(file).expect("a benchmark set");
    let setup = GameSetup::parse("connect-four").expect("a game");
    let mut solver = Solver::new(setup.start(), DEFAULT_SOLVER_MEMORY).expect("a solver");
    let (mut total, mut positions) = (0.0, 0);
    for (columns, score) in text
        .lines()
        .filter_map(|line| line.split_once(' '))
        .take(limit)
    {
        let mut referee = Referee::new(&setup, 0);
        referee
            .play_all(columns.chars().map(String::from))
            .expect("legal moves");
        let (time, solution) = seconds(|| {
            solver
                .solve(referee.position(), |more| positions += more)
                .expect("a solution")
        });
        let stones = solution
            .plies
            .map_or(0, |plies| (columns.len() as i32 + plies as i32 + 1) / 2);
        let sign = (2.0 * solution.payoffs[columns.len() % 2] - 1.0) as i32;
        assert_eq!(
            score.trim().parse(),
            Ok(sign * (22 - stones)),
            "the score of {columns}"
        );
        total += time;
    }
    let count = text.lines().count().min(limit);
    println!("    ours: {count} right in {total:.2} s, about {positions} positions");
    total
}

pub fn beside_bitbully(file: &Path, limit: usize) {
    println!("Solving {}", file.file_name().unwrap_or_default().display());
    let ours = solve_set(file, limit);
    let output = Command::new("python3")
        .args(["-c", include_str!("../time_bitbully.py")])
        .arg(file)
        .arg(limit.to_string())
        .output();
    let theirs: f64 = String::from_utf8_lossy(&output.expect("python3").stdout)
        .trim()
        .parse()
        .expect("bitbully is installed");
    println!("    bitbully: {theirs:.2} s");
    verdict("our time / bitbully's", ours / theirs, 0.0..=2.0);
}
