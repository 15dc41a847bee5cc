//! What programs and records from the release rely on. The expected values are the release's.

use framework::{Record, Rng};

use crate::support::*;

#[test]
fn the_streams_never_change() {
    let mut rng = Rng::new(7);
    assert_eq!(
        [(); 3].map(|()| rng.next_u64()),
        [
            14266376187910451857,
            4104141878723513376,
            13250119348504322419
        ]
    );
    assert_eq!(Rng::stream(7, &[0, 3]).next_u64(), 15439173401523540791);
}

#[test]
fn a_saved_game_keeps_its_coming_dice() {
    let saved = r#"{"format":1,"game":"pig","options":{"goal":"100","players":"2"},"players":["human","human"],"index":0,"moves":["roll","@6"],"end":null,"payoffs":null,"seed":7}"#;
    let mut referee = Record::parse(saved).unwrap().replay().unwrap();
    let dice = [(); 12].map(|()| {
        referee.play_text("roll").unwrap();
        referee.roll();
        referee.history().last().unwrap().mv.to_string()
    });
    assert_eq!(dice.join(" "), "@6 @4 @6 @2 @5 @1 @6 @3 @1 @5 @3 @4");
}

#[test]
fn a_record_with_a_misread_file_is_read_as_it_was_and_saved_so_again() {
    for line in include_str!("../cases/records/misread.jsonl").lines() {
        let record = Record::parse(line).unwrap();
        let again = Record::new(&record.replay().unwrap(), record.players.clone());
        assert_eq!(
            (&again.payoffs, again.to_json().contains("parsers")),
            (&record.payoffs, false)
        );
    }
}

#[test]
fn a_new_record_says_which_parsers_read_its_file() {
    let shell = Shell::with_cases("doubtful");
    shell
        .run("play javelin:field=java-array.txt -p random -p random --save game")
        .ok();
    assert_eq!(shell.records("game")[0]["parsers"], 2);
    shell.run("replay game").ok();
}
