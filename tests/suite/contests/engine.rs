use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use rstest::rstest;

use crate::referee::threefold_repetition;
use crate::support::*;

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
#[case::a_refused_position_stops_a_runner(
    "position startpos moves 9\nquery gameover\nquery result",
    "response true\nresponse none\n"
)]
#[case::an_opening_from_cutegames(
    "position fen startpos moves 1 2 moves 4\nquery p1turn",
    "response false\n"
)]
#[case::a_script_goes_in_order(
    "go nodes 2000\nposition startpos moves 1\nquery p1turn",
    "response false\n"
)]
#[case::uci("uci", "uciok\n")]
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
    assert_eq!(
        lines.find(|line| !line.starts_with("info")).unwrap(),
        "readyok"
    );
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

/// The input stays open, so only listening can end these searches.
#[rstest]
fn commands_during_a_search_leave_our_engine_listening(
    #[values("uginewgame", "position startpos moves d3", "go depth 40")] command: &str,
    #[values("stop", "quit")] last: &str,
) {
    let shell = Shell::new(PLAIN);
    let mut engine = shell.command("engine othello -p alphabeta");
    let mut child = engine
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let mut answers = lines.filter(|line| !line.starts_with("info"));
    writeln!(input, "go depth 40\n{command}\nisready").unwrap();
    assert_eq!(answers.next().unwrap(), "readyok");
    writeln!(input, "{last}").unwrap();
    for _ in 0..1 + command.matches("go").count() {
        assert!(answers.next().unwrap().starts_with("bestmove "));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[rstest]
#[case::the_third_seat("pig:players=3,goal=2", "roll @1 roll @1 roll @6", "p3win")]
#[case::a_shared_win("tic-tac-toe", "a1 b2 c3 b1 b3 a3 c1 c2 a2", "draw")]
fn the_result_names_the_winner(#[case] game: &str, #[case] moves: &str, #[case] result: &str) {
    let input = format!("position startpos moves {moves}\nquery result");
    let out = Shell::new(PLAIN)
        .feed(&format!("engine {game}"), input)
        .ok();
    assert_eq!(out, format!("response {result}\n"));
}

#[rstest]
#[case("alphabeta", " score mate 1 pv a3\nbestmove a3\n")]
#[case("mcts", " score mate 1 pv a3\nbestmove a3\n")]
fn info_has_a_score_and_a_line(#[case] bot: &str, #[case] ending: &str) {
    let input = "position startpos moves a1 b1 a2 b2\ngo depth 4";
    let out = Shell::new(PLAIN)
        .feed(&format!("engine tic-tac-toe -p {bot}"), input)
        .ok();
    assert!(out.ends_with(ending), "{out}");
}

#[test]
fn a_game_with_secrets_is_refused_at_the_start() {
    run("engine kuhn-poker").fails(2, "has secrets");
}

#[test]
fn a_fen_sets_the_position_until_the_next_startpos() {
    let input = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 1 moves g8h8\ngo depth 2\nposition startpos moves e2e4\nquery p1turn";
    let out = Shell::new(PLAIN)
        .feed("engine chess -p alphabeta", input)
        .ok();
    assert!(out.ends_with("bestmove a1a8\nresponse false\n"), "{out}");
}
