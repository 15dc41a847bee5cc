//! The solver: Alak beside a plain solver, and Connect Four beside `bitbully`.

use std::collections::{HashMap, VecDeque};
use std::path::Path;
use std::time::Instant;

use framework::{AnyGame, DEFAULT_SOLVER_MEMORY, GameSetup, Referee, Solver};

use crate::race::{NO_LIMIT, Spread, python, race, seconds, timed};
use crate::rules::{Rules, places};
use crate::start;
use crate::stripped::stripped;

/// A set is timed in this many parts, each by both sides in turn.
const PARTS: usize = 5;

/// Retrograde analysis as a textbook has it. With `SYMMETRY` it merges the positions that our key does.
fn plain_solver<R: Rules, const SYMMETRY: bool>() -> f64 {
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
            let child = if SYMMETRY { child.canonical() } else { child };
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
    let expected = plain_solver::<R, true>();
    let checked = |solve: &dyn Fn() -> f64| {
        let (time, payoff) = seconds(solve);
        assert_eq!(payoff, expected, "the solvers disagree");
        time
    };
    let ours = |game: AnyGame| {
        let solver = Solver::new(&game, 4 * DEFAULT_SOLVER_MEMORY);
        solver
            .and_then(|mut solver| solver.solve(&game, |_| ()))
            .expect("a solution")
            .payoffs[0]
    };
    let times = race(
        3,
        &mut [
            timed("ours, with the key and its symmetry", || {
                checked(&|| ours(start::<R>()))
            }),
            timed("a plain HashMap solver, with the same symmetry", || {
                checked(&plain_solver::<R, true>)
            }),
            timed("ours, with no hooks", || {
                checked(&|| ours(stripped::<false>(&start::<R>())))
            }),
            timed("a plain HashMap solver", || {
                checked(&plain_solver::<R, false>)
            }),
        ],
    );
    times[1]
        .over(&times[0])
        .show("its time over ours, with symmetry");
    times[3].over(&times[2]).show("its time over ours, without");
}

fn after(game: &str, moves: &str) -> AnyGame {
    let mut referee = Referee::new(&GameSetup::parse(game).expect("a game"), 0);
    referee.play_written(moves).expect("legal moves");
    referee.position().clone()
}

/// By the clock, so it needs two cores with nothing else to do.
pub fn threads() {
    for (game, moves) in [
        ("connect-four", "4 4 4 4 4 3"),
        ("connect-four:width=6,height=6", "3 4"),
    ] {
        println!("Solving {game} after {moves}");
        let game = &after(game, moves);
        let on = |threads: usize| {
            timed(&format!("{threads} at once"), move || {
                let mut solver = Solver::new(game, DEFAULT_SOLVER_MEMORY)
                    .expect("a solver")
                    .threads(threads);
                let started = Instant::now();
                solver.solve(game, |_| ()).expect("a solution");
                started.elapsed().as_secs_f64()
            })
        };
        let times = race(5, &mut [on(1), on(2)]);
        times[0]
            .over(&times[1])
            .judge("two threads over one", 1.6..=NO_LIMIT);
    }
}

/// Solves lines of Pascal Pons's benchmark, checks every score, and returns the seconds.
fn solve_lines(lines: &[&str]) -> f64 {
    let mut solver =
        Solver::new(&after("connect-four", ""), DEFAULT_SOLVER_MEMORY).expect("a solver");
    let (mut total, mut positions) = (0.0, 0);
    for (columns, score) in lines.iter().filter_map(|line| line.split_once(' ')) {
        let game = after("connect-four", columns);
        let (time, solution) = seconds(|| {
            solver
                .solve(&game, |more| positions += more)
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
    println!(
        "    ours: {} right in {total:.2} s, about {positions} positions",
        lines.len()
    );
    total
}

pub fn solve_set(file: &Path, limit: usize, beside_bitbully: bool) {
    println!("Solving {}", file.file_name().unwrap_or_default().display());
    let text = std::fs::read_to_string(file).expect("a benchmark set");
    let lines: Vec<&str> = text.lines().take(limit).collect();
    if !beside_bitbully {
        solve_lines(&lines);
        return;
    }
    let ratio = |part: &[&str]| {
        let (ours, theirs) = (
            solve_lines(part),
            python(include_str!("../time_bitbully.py"), part),
        );
        println!("    bitbully, as pip builds it: {theirs:.2} s");
        ours / theirs
    };
    let ratios = lines
        .chunks(lines.len().div_ceil(PARTS))
        .map(ratio)
        .collect();
    Spread::of(ratios).judge("our time over bitbully's", 0.0..=1.0);
}
