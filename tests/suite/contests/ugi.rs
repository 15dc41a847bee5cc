use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use rstest::rstest;
use serde_json::json;

use crate::referee::threefold_repetition;
use crate::support::*;

fn fake(arguments: &str) -> String {
    format!(
        "-p 'ugi:cmd=\"{} {arguments}\"'",
        env!("CARGO_BIN_EXE_fake-engine")
    )
}

#[test]
fn the_runner_speaks_in_the_protocols_order() {
    let shell = Shell::new(PLAIN);
    assert_eq!(
        shell
            .run(&format!(
                "play alak:size=3 -p random {} --moves 1 --json",
                fake("none log")
            ))
            .json()["end"],
        "rules"
    );
    let log = shell.read("log");
    let lines: Vec<&str> = log.lines().skip(1).collect();
    let state =
        r#"state {"position":"X..","turn":1,"moves":["2","3"],"scores":[1,0],"payoffs":null}"#;
    let expected = [
        "ugi",
        "setoption name Size value 3",
        "setoption name UGI_State value true",
        "isready",
        "uginewgame",
        "isready",
        "position startpos moves 1",
        state,
        "isready",
        "go movetime 100",
    ];
    assert_eq!(lines[..expected.len()], expected);
}

#[rstest]
#[case("crash", "crash", "out of cheese")]
#[case("stall", "timeout", "did not send bestmove within 1100 ms")]
#[case("illegal", "illegal-move", "played \"99\"")]
fn a_misbehaving_engine_forfeits_one_game_and_is_restarted(
    #[case] vice: &str,
    #[case] end: &str,
    #[case] reason: &str,
) {
    let shell = Shell::new(PLAIN);
    let report = shell
        .run(&format!(
            "match alak:size=5 {} -p random --games 4 --threads 1 --out games --json",
            fake(&format!("{vice} log"))
        ))
        .json();
    assert_eq!(report["ends"], json!({ "rules": 3, end: 1 }));
    let first = &shell.records("games")[0];
    assert!(
        first["payoffs"] == json!([0, 1]) && first["reason"].as_str().unwrap().contains(reason),
        "{first}"
    );
    assert_eq!(shell.read("log").matches("pid ").count(), 2);
}

#[rstest]
fn a_flood_forfeits(#[values("flood", "endless-line")] vice: &str) {
    let record = run(&format!(
        "play alak {} -p random --json",
        fake(vice).replace("\"'", "\",ms=60000'")
    ))
    .json();
    assert!(
        record["end"] == "crash" && record["reason"].as_str().unwrap().contains("flooded"),
        "{record}"
    );
}

#[test]
fn an_engine_that_cannot_take_over_leaves_a_saved_game_open() {
    let shell = Shell::new(PLAIN);
    shell
        .feed("play tic-tac-toe --save game", "b2\n/quit\n")
        .ok();
    shell
        .run(&format!("play --resume game -p human {}", fake("crash")))
        .fails(1, "out of cheese");
    assert_eq!(
        shell
            .run("play --resume game -p random -p random --json")
            .json()["end"],
        "rules"
    );
}

#[test]
fn one_refused_option_does_not_block_the_next() {
    let input = "setoption name width value 99\nsetoption name height value 4\nugi";
    assert!(
        Shell::new(PLAIN)
            .feed("engine connect-four", input)
            .ok()
            .contains("height type spin default 4")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn no_engine_outlives_even_a_killed_runner() {
    let shell = Shell::new(PLAIN);
    let mut child = shell
        .command(&format!(
            "play alak {} -p random",
            fake("stall log").replace("\"'", "\",ms=60000'")
        ))
        .spawn()
        .unwrap();
    let log = shell.wait_for("log", |text| text.contains("go movetime"));
    let status = format!(
        "/proc/{}/status",
        log.lines().next().unwrap().trim_start_matches("pid ")
    );
    let is_alive =
        || std::fs::read_to_string(&status).is_ok_and(|status| !status.contains("zombie"));
    assert!(is_alive());
    child.kill().and_then(|()| child.wait()).unwrap();
    eventually(|| (!is_alive()).then_some(()));
}

#[rstest]
#[case("alak", "alak:size=8")]
#[case("pig", "pig:goal=12,players=3 -p random")]
#[case("javelin", "javelin:field=field")]
#[case("walking-board", "walking-board:size=3,turners=clockwise")]
#[case("connect-four", "connect-four:width=12,height=3")]
fn our_engine_plays_our_runner_with_its_options(#[case] game: &str, #[case] settings: &str) {
    let shell = Shell::new(PLAIN);
    shell.write("field", "My \"field\"\nxxx\n...\nxxx\n");
    let report = shell.run(&format!("match {settings} -p 'ugi:cmd=\"{PLAIN} engine {game} -p mcts:sims=20\",ms=9000' -p random --games 4 --json")).json();
    let ends = report["ends"].as_object().unwrap();
    assert!(
        ends.keys().all(|end| end == "rules" || end == "repetition"),
        "{report}"
    );
}

#[rstest]
#[case::handshake("ugi", "option name size type spin default 7 min 1 max 40\nugiok\n")]
#[case::turns(
    "query p1turn\nposition startpos moves 1\nquery p1turn",
    "response true\nresponse false\n"
)]
#[case::unfinished("query gameover\nquery result", "response false\nresponse none\n")]
#[case::won(
    "setoption name size value 1\nposition startpos moves 1\nquery result",
    "response p1win\n"
)]
#[case::repeated(&format!("position startpos moves {}\nquery gameover\nquery result", threefold_repetition()), "response true\nresponse draw\n")]
#[case::taken_back(
    "position startpos moves 1 2 3\nposition startpos moves 1 3\nquery p1turn",
    "response true\n"
)]
#[case::illegal(
    "position startpos moves 1 1\nisready",
    "move 2, \"1\": That space is not available!\nreadyok\n"
)]
#[case::no_move_for_a_refused_position(
    "position fen X..\ngo nodes 5",
    "is supported\nbestmove none\n"
)]
#[case::a_refused_value_is_forgotten(
    "setoption name size value 99\nugi",
    "default 7 min 1 max 40\nugiok\n"
)]
#[case::over(
    "setoption name size value 1\nposition startpos moves 1\ngo movetime 5",
    "bestmove none\n"
)]
#[case::by_nodes("setoption name size value 3\ngo nodes 500", "bestmove 2\n")]
#[case::by_the_clock(
    "setoption name size value 1\ngo p1time -5 p2time 100 p1inc 0 p2inc 0",
    "bestmove 1\n"
)]
#[case::end_of_input("setoption name size value 1\ngo infinite", "bestmove 1\n")]
fn our_engine_answers(#[case] input: &str, #[case] ending: &str) {
    let out = Shell::new(PLAIN).feed("engine alak:size=7", input).ok();
    assert!(out.ends_with(ending), "{out}");
}

#[rstest]
fn our_engine_answers_during_a_search(
    #[values("mcts", "alphabeta", "perfect", "random")] bot: &str,
) {
    let shell = Shell::new(PLAIN);
    let mut child = shell
        .command(&format!("engine othello -p {bot}"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut lines) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap())
            .lines()
            .map(Result::unwrap),
    );
    writeln!(input, "go infinite\nisready").unwrap();
    assert_eq!(lines.next().unwrap(), "readyok");
    writeln!(input, "stop\nquit").unwrap();
    let rest: Vec<String> = lines.collect();
    let [.., info, best] = &rest[..] else {
        panic!("{rest:?}")
    };
    assert!(
        info.starts_with("info nodes ") && info.contains(" time ") && info.contains(" nps "),
        "{info}"
    );
    assert!(
        ["d3", "c4", "f5", "e6"].contains(&best.trim_start_matches("bestmove ")),
        "{best}"
    );
    assert!(child.wait().unwrap().success());
}
