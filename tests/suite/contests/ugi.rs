use rstest::rstest;
use serde_json::{Value, json};

use super::{fake, fake_with};
use crate::support::*;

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
    let state = r#"state {"position":"X..","turn":1,"moves":["2","3"],"scores":[1,0],"payoffs":null,"game":"alak","options":{"size":"3"},"seat":1}"#;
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
#[case(
    "chatty",
    "timeout",
    "its last line of output was \"thinking...bestmove 1\""
)]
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
    assert_eq!(report["players"][0]["forfeits_by"], json!({ end: 1 }));
    assert_eq!(report["players"][1]["forfeits"], 0);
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

/// What the fake engine is sent in a match of one game, with these settings and options.
fn heard(settings: &str, options: &str) -> Vec<String> {
    let shell = Shell::new(PLAIN);
    let engine = fake_with("curious log", options);
    shell
        .run(&format!(
            "match {settings} -p '{engine}' -p random --games 1 --seed 1"
        ))
        .ok();
    shell
        .read("log")
        .lines()
        .skip(1)
        .map(str::to_owned)
        .collect()
}

#[rstest]
#[case("", ",nodes=50", "go nodes 50")]
#[case("", ",depth=3,ms=9000", "go movetime 9000 depth 3")]
#[case(
    "--clock 60+0.5",
    "",
    "go p1time 60000 p2time 60000 p1inc 500 p2inc 500"
)]
#[case(
    "--clock 60",
    ",protocol=uci",
    "go wtime 60000 btime 60000 winc 0 binc 0"
)]
#[case("", ",protocol=uci", "ucinewgame")]
#[case("", ",option.skill level=3", "setoption name Skill Level value 3")]
fn settings_reach_the_engine(#[case] flags: &str, #[case] options: &str, #[case] line: &str) {
    let lines = heard(&format!("tic-tac-toe {flags}"), options);
    assert!(lines.iter().any(|heard| heard == line), "{lines:#?}");
}

#[test]
fn the_engine_that_passed_the_start_up_check_plays_the_first_game() {
    let lines = heard("alak:size=1", "");
    let commands: Vec<&str> = lines
        .iter()
        .map(|line| line.split(' ').next().unwrap())
        .collect();
    let expected = "ugi setoption setoption setoption isready uginewgame isready position state isready go result quit";
    assert_eq!(commands.join(" "), expected);
    let result: Value = serde_json::from_str(&lines[11]["result ".len()..]).unwrap();
    assert_eq!(
        [&result["turn"], &result["payoffs"], &result["seat"]],
        [&json!("over"), &json!([1.0, 0.0]), &json!(0)]
    );
}

#[test]
fn a_set_up_position_is_sent_as_a_fen() {
    let fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
    let lines = heard(&format!("'chess:position={fen}' --max-moves 2"), "");
    assert!(lines.contains(&format!("position fen {fen}")), "{lines:#?}");
}

#[test]
fn an_engine_cannot_tell_deals_apart_that_its_seat_cannot() {
    let deal = "@K @J";
    let until_the_move = |deal: &str| {
        let mut lines = heard(&format!("kuhn-poker --moves '{deal}'"), "");
        lines.truncate(
            lines
                .iter()
                .position(|line| line.starts_with("go"))
                .unwrap(),
        );
        lines
    };
    let lines = until_the_move(deal);
    assert_eq!(lines, until_the_move("@K @Q"));
    assert!(
        lines
            .iter()
            .any(|line| line == "position startpos moves @K ?"),
        "{lines:#?}"
    );
    let state = lines
        .iter()
        .find_map(|line| line.strip_prefix("state "))
        .unwrap();
    let shown = run(&format!("show kuhn-poker --moves '{deal}' --seat 1 --json")).json();
    let state: Value = serde_json::from_str(state).unwrap();
    for key in ["position", "turn", "moves", "scores"] {
        assert_eq!(state[key], shown[key]);
    }
}

/// The engine takes 300 ms over each move, and has at least three to make.
#[rstest]
#[case::late("", ",ms=10,margin=20", "timeout")]
#[case::within_the_margin("", ",ms=10,margin=60000", "rules")]
#[case::the_margin_is_for_the_whole_game("--clock 0.1", ",margin=400", "timeout")]
#[case::saved_by_the_increment("--clock 30+30", ",margin=0", "rules")]
fn time_is_enforced_and_recorded(#[case] flags: &str, #[case] options: &str, #[case] end: &str) {
    let shell = Shell::new(PLAIN);
    let engine = fake_with("slow", options);
    let command =
        format!("match tic-tac-toe -p '{engine}' -p random --games 1 {flags} --out games --json");
    let report = shell.run(&command).json();
    let record = &shell.records("games")[0];
    assert_eq!(record["end"], end);
    assert_eq!(
        record["ms"].as_array().unwrap().len(),
        record["moves"].as_array().unwrap().len()
    );
    let least = if end == "rules" { 300.0 } else { 30.0 };
    assert!(number(&report["players"][0]["slowest_ms"]) >= least);
}

#[test]
fn records_and_logs_keep_what_an_engine_said() {
    let shell = Shell::new(PLAIN);
    let engine = fake_with("none", ",ms=9000");
    let settings = "alak:size=5 -p random --games 1 --openings 1 --seed 1";
    shell
        .run(&format!(
            "match {settings} -p '../Zoë B={engine}' --out games --log logs"
        ))
        .ok();
    let record = &shell.records("games")[0];
    assert_eq!(
        [&record["opening"], &record["ms"][0]],
        [&json!(1), &json!(null)]
    );
    assert_eq!(
        record["info"].as_array().unwrap()[..3],
        [json!(null), json!("info nodes 1"), json!(null)]
    );
    let log = shell.read("logs/2-ZoëB.log");
    for entry in [
        " > ugi\n",
        " < A banner\n",
        " > go movetime 9000\n",
        " < bestmove ",
    ] {
        assert!(log.contains(entry), "{log}");
    }
}

#[cfg(unix)]
#[rstest]
#[case::enough_for_a_few(48, Some(0))]
#[case::too_few(12, Some(1))]
fn our_lack_of_file_handles_is_nobodys_loss(#[case] handles: u32, #[case] status: Option<i32>) {
    let shell = Shell::new(PLAIN);
    shell.write(
        "roster",
        format!("{}\n", fake_with("none", ",ms=60000")).repeat(14),
    );
    let script = format!(
        "ulimit -n {handles}; exec \"$0\" match alak:size=3 --roster roster --games 1 --threads 2 --json"
    );
    let output = std::process::Command::new("sh")
        .args(["-c", &script, PLAIN])
        .current_dir(shell.folder.path())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), status, "{output:?}");
    match serde_json::from_slice::<Value>(&output.stdout) {
        Ok(report) => assert_eq!(report["ends"], json!({ "rules": 91 })),
        Err(_) => assert!(String::from_utf8_lossy(&output.stderr).contains("ulimit")),
    }
}
