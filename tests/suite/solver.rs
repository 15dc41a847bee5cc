use framework::{AnyGame, Game, Solver};
use rstest::rstest;
use serde_json::json;

use crate::maze::{Maze, Shape};
use crate::support::*;

#[rstest]
fn it_agrees_with_plain_minimax(
    #[values(false, true)] cycles: bool,
    #[values(false, true)] colliding: bool,
) {
    let mut decided = 0;
    for seed in 0..400 {
        let maze = Maze::random(
            seed,
            Shape {
                rooms: 40,
                cycles,
                colliding,
                ..Shape::default()
            },
        );
        let (game, value) = (AnyGame::new(maze.clone()), maze.minimax());
        let solution = solve(&game);
        assert_eq!(
            solution.payoffs[0],
            f64::from(value.signum() + 1) / 2.0,
            "seed {seed}"
        );
        assert_eq!(
            solution.plies,
            (value != 0).then(|| 1000 - value.unsigned_abs()),
            "seed {seed}"
        );
        let next = maze.after(*solution.best.unwrap().downcast_ref().unwrap());
        assert_eq!(next.minimax(), value + value.signum(), "seed {seed}");
        let quick = Solver::new(&game, 1 << 20)
            .unwrap()
            .outcome_only()
            .solve(&game, |_| ())
            .unwrap();
        assert_eq!(
            (quick.payoffs, quick.plies),
            (solution.payoffs, None),
            "seed {seed}"
        );
        decided += u32::from(value != 0);
    }
    assert!((40..390).contains(&decided), "{decided}");
}

#[rstest]
fn expected_values_agree_with_trying_every_strategy(
    #[values(false, true)] solo: bool,
    #[values(false, true)] cycles: bool,
) {
    for seed in 0..150 {
        let maze = Maze::random(
            seed,
            Shape {
                rooms: 9,
                solo,
                cycles,
                chance: true,
                ..Shape::default()
            },
        );
        let (found, expected) = (
            solve(&AnyGame::new(maze.clone())).payoffs[0],
            maze.brute_force(),
        );
        assert!(
            (found - expected).abs() < 1e-9,
            "seed {seed}: {found}, not {expected}, in {maze}"
        );
    }
}

#[test]
fn a_very_long_game_does_not_overflow_the_stack() {
    let solution = solve(&position("sticks:count=4001", ""));
    assert_eq!((solution.payoffs[0], solution.plies), (1.0, Some(2001)));
}

#[rstest]
#[case::listing("alak:size=20")]
#[case::searching("othello")]
#[case::with_chance("pig")]
fn the_memory_cap_stops_it_without_a_guess(#[case] game: &str) {
    let ran = run(&format!("solve {game} --memory 1M --json"));
    ran.fails(1, "memory cap of 1MiB");
    assert_eq!(ran.out, "");
}

#[rstest]
fn a_file_of_positions_gives_an_array(#[values(1, 3)] threads: u32) {
    let shell = Shell::new(PLAIN);
    shell.write(
        "lines",
        "\u{feff}b2 b1\r\n\r\n  b2 a1 \r\na1 b1 a2 b2 a3\r\n",
    );
    let solved = shell
        .run(&format!(
            "solve tic-tac-toe --positions lines --threads {threads} --json"
        ))
        .json();
    assert_eq!(
        [&solved[0]["plies"], &solved[1]["payoffs"]],
        [&json!(5), &json!([0.5, 0.5])]
    );
    assert_eq!(
        solved[2],
        json!({ "payoffs": [1.0, 0.0], "plies": 0, "best": null })
    );
    shell.write("lines", "b2\n\nb2 b2\n");
    shell
        .run("solve tic-tac-toe --positions lines")
        .fails(2, "lines, line 3: move 2");
}

#[test]
fn a_solo_throw_is_worth_its_best_average() {
    let start = position("javelin:players=1,throws=1", "");
    let average = |aim: &framework::AnyMove| {
        let thrown = position("javelin:players=1,throws=1", &aim.to_string());
        let weighed = thrown.legal_moves().into_iter().map(|landing| {
            let mut landed = thrown.clone();
            landed.play(&landing);
            (thrown.weight(&landing) as f64, landed.payoff(0))
        });
        let (weight, total) = weighed.fold((0.0, 0.0), |sum, (weight, mark)| {
            (sum.0 + weight, sum.1 + weight * mark)
        });
        total / weight
    };
    let best = start.legal_moves().iter().map(average).fold(0.0, f64::max);
    assert!((solve(&start).payoffs[0] - best).abs() < 1e-12);
}

fn lead_by_minimax(game: &AnyGame) -> i64 {
    let leads = game.legal_moves().into_iter().map(|mv| {
        let mut next = game.clone();
        next.play(&mv);
        lead_by_minimax(&next)
    });
    match game.turn() {
        framework::Turn::Over => game.score(0) - game.score(1),
        framework::Turn::Seat(0) => leads.max().unwrap(),
        _ => leads.min().unwrap(),
    }
}

fn after_random_plies(game: &str, plies: usize, seed: u64) -> AnyGame {
    let (mut game, mut rng) = (position(game, ""), framework::Rng::new(seed));
    for _ in 0..plies {
        let moves = game.legal_moves();
        moves
            .get(rng.below(moves.len()))
            .inspect(|mv| game.play(mv));
    }
    game
}

#[rstest]
#[case("othello", 52)]
#[case("walking-board:size=3,rounds=3,max-steps=2", 0)]
#[case("alak:size=4", 1)]
#[case("connect-four:width=4,height=4", 7)]
fn the_margin_agrees_with_plain_minimax(
    #[case] game: &str,
    #[case] plies: usize,
    #[values(1, 3)] threads: usize,
) {
    for seed in 0..12 {
        let mut game = after_random_plies(game, plies, seed);
        let mut solver = Solver::new(&game, 16 << 20)
            .unwrap()
            .with_margin()
            .unwrap()
            .threads(threads);
        let (solution, lead) = (solver.solve(&game, |_| ()).unwrap(), lead_by_minimax(&game));
        assert_eq!(solution.margin, Some(lead as f64), "{game}");
        solution.best.inspect(|best| game.play(best));
        assert_eq!(lead_by_minimax(&game), lead, "{game}");
    }
}

#[rstest]
#[case("connect-four", 20)]
#[case("connect-four:width=5,height=5", 2)]
#[case("othello", 48)]
fn threads_change_no_answer(#[case] game: &str, #[case] plies: usize) {
    for seed in 0..6 {
        let game = after_random_plies(game, plies, seed);
        let solver = Solver::new(&game, 16 << 20).unwrap();
        assert_eq!(
            solver.threads(4).solve(&game, |_| ()).unwrap(),
            solve(&game),
            "{game}"
        );
    }
}

#[rstest]
fn it_gives_up_at_its_time_limit(
    #[values("othello", "othello --threads 2", "alak:size=30")] settings: &str,
) {
    run(&format!("solve {settings} --seconds 0.2")).fails(1, "gave up");
}

#[cfg(target_os = "linux")]
#[rstest]
fn a_limit_of_the_systems_is_a_memory_cap_too(
    #[values("alak:size=15", "pig:goal=1000")] game: &str,
) {
    let script = format!("ulimit -v 200000; exec \"$0\" solve {game}");
    let output = std::process::Command::new("sh")
        .args(["-c", &script, PLAIN])
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stderr).contains("memory cap"),
        "{output:?}"
    );
}
