use rstest::rstest;
use serde_json::{Value, json};

use super::{fake, fake_with};
use crate::support::*;

fn names(players: &Value) -> Vec<&str> {
    let players = players.as_array().unwrap();
    players
        .iter()
        .map(|player| player["name"].as_str().unwrap())
        .collect()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[rstest]
#[case::plain("Zoë=random\nbob=mcts:sims=5,threads=1\n".into())]
#[case::comments("# Class 4b\n\n Zoë = random  # late\nbob=mcts:sims=5,threads=1".into())]
#[case::notepad(utf16("\u{feff}Zoë=random\r\nbob=mcts:sims=5,threads=1\r\n"))]
#[case::latin1(b"Zo\xeb=random\rbob=mcts:sims=5,threads=1\r".into())]
#[case::spreadsheet("\"# Class, 4b\",\nZoë=random,\n,\n\"bob=mcts:sims=\"\"5\"\",threads=1\";\n".into())]
#[case::word_processor("Zoë=random\u{a0}\nbob=mcts:sims=\u{201c}5\u{201d},threads=1".into())]
#[case::command_line("-p Zoë=random\n-p 'bob=mcts:sims=5,threads=1'".into())]
fn a_roster_reads_as_its_flags_would(#[case] roster: Vec<u8>) {
    let shell = Shell::new(PLAIN);
    shell.write("roster", roster);
    let command = "match alak:size=7 --games 4 --seed 1 --json";
    let report = shell
        .run(&format!("{command} --roster roster --out games"))
        .json();
    assert_eq!(names(&report["players"]), ["Zoë", "bob"]);
    assert_eq!(shell.records("games")[0]["players"], json!(["Zoë", "bob"]));
    assert_eq!(
        shell
            .run(&format!("{command} -p Zoë=random -p bob=mcts:sims=5"))
            .json(),
        report
    );
}

#[rstest]
#[case(
    "--roster",
    "a=random\n\nb=mtcs",
    "list, line 3: b: there is no player"
)]
#[case("--roster", "a=random\na=mcts", "list, line 2: two entrants")]
#[case("--roster", "# nobody", "list holds no entrant")]
#[case("--openings-file", "4 4\n4 9", "list, line 2: move 2")]
#[case("--openings-file", "1212121", "list, line 1: these moves end the game")]
#[case("--openings-file", "", "list holds no opening")]
fn a_faulty_line_is_named(#[case] flag: &str, #[case] list: &str, #[case] message: &str) {
    let shell = Shell::new(PLAIN);
    shell.write("list", list);
    shell
        .run(&format!(
            "match connect-four -p random -p random {flag} list"
        ))
        .fails(2, message);
}

#[test]
fn the_rounds_take_the_openings_in_turn() {
    let shell = Shell::new(PLAIN);
    shell.write(
        "book",
        "\u{feff}# mine\r\n1. 4 4 2. 5\r\n\r\nstartpos moves 1\r\n76 # odd\r\n",
    );
    shell
        .run("match connect-four -p random -p random --games 8 --openings-file book --out games")
        .ok();
    let opening = |record: &Value| {
        let moves = &record["moves"].as_array().unwrap()[..number(&record["opening"]) as usize];
        moves.iter().map(|mv| mv.as_str().unwrap()).collect()
    };
    let openings: Vec<String> = shell.records("games").iter().map(opening).collect();
    assert_eq!(openings, ["445", "445", "1", "1", "76", "76", "445", "445"]);
}

#[test]
fn a_gauntlet_pairs_only_the_first() {
    let players = "-p random ".repeat(4);
    let report = run(&format!(
        "match alak:size=5 {players} --gauntlet --games 2 --json"
    ))
    .json();
    assert_eq!(report["games"], 6);
    assert!(report["crosstable"][3][0].is_number() && report["crosstable"][3][1].is_null());
}

#[test]
fn a_rosters_folders_are_relative_to_it() {
    let shell = Shell::new(PLAIN);
    std::fs::create_dir_all(shell.path("class/a, b")).unwrap();
    shell.write(
        "class/roster",
        format!("{}\nrandom", fake_with("none log", ",dir=\"a, b\"")),
    );
    shell
        .run("match alak:size=3 --roster class/roster --games 1")
        .ok();
    assert!(shell.read("class/a, b/log").contains("go movetime"));
}

#[rstest]
#[case("stillborn", "", 1, "no module named torch")]
#[case("mute", ",startup=50", 1, "did not send ugiok within 50 ms")]
#[case("none", ",dir=nowhere", 2, "there is no folder nowhere")]
#[case(
    "none",
    ",option.Hush=1",
    2,
    "no option called \"Hush\"; it lists Size, Skill Level"
)]
fn an_entrant_that_cannot_start_stops_the_match(
    #[case] vice: &str,
    #[case] options: &str,
    #[case] status: i32,
    #[case] words: &str,
) {
    let shell = Shell::new(PLAIN);
    let engine = fake_with(vice, options);
    let ran = shell.run(&format!(
        "match alak -p random -p 'eve={engine}' --sprt 0,10 --out games"
    ));
    ran.fails(status, "eve cannot start");
    ran.fails(status, words);
    assert!(!shell.path("games").exists());
}

#[test]
fn a_skipped_entrant_is_listed_and_can_catch_up() {
    let shell = Shell::new(PLAIN);
    // It fails only while its log is new.
    let eve = fake("stillborn log").replacen('\'', "'eve=", 1);
    let command = format!(
        "match alak:size=5 -p a=random {eve} -p b=random --games 2 --out games --resume --skip-broken --json"
    );
    let report = shell.run(&command).json();
    assert_eq!(
        (names(&report["players"]), names(&report["skipped"])),
        (vec!["a", "b"], vec!["eve"])
    );
    assert_eq!(report["ends"], json!({ "rules": 2 }));
    let patient = command.replacen("'eve=ugi:", "'eve=ugi:startup=54321,", 1);
    assert_ne!(patient, command);
    let report = shell.run(&patient).json();
    assert_eq!(
        [&report["games"], &report["skipped"]],
        [&json!(6), &json!([])]
    );
}
