use framework::{Error, Game, Record};
use rstest::rstest;
use serde_json::json;

use crate::support::*;

/// The side to move loses if the stones are a multiple of 3. For chips, the loser then leaves 1.
#[rstest]
#[case("stones=7", [1.0, 0.0, 1.0, 0.0])]
#[case("stones=9", [0.0, 1.0, 0.0, 1.0])]
#[case("stones=2,style=chips", [2.0, -2.0, 2.0, -2.0])]
#[case("stones=9,style=chips", [-1.0, 1.0, -1.0, 1.0])]
#[case("stones=7,style=together", [1.0; 4])]
#[case("stones=3,style=together", [0.0; 4])]
fn the_solver_counts_a_team_as_one_side(#[case] options: &str, #[case] expected: [f64; 4]) {
    assert_eq!(
        solve(&position(&format!("relay:{options}"), "")).payoffs,
        expected
    );
}

#[rstest]
fn every_search_plays_for_its_team(
    #[values("mcts:sims=3000", "alphabeta", "perfect")] bot: &str,
    #[values("partners", "chips")] style: &str,
) {
    let players = format!("-p {bot} -p perfect ").repeat(2);
    let record = run_outside(&format!(
        "play relay:stones=10,style={style} {players} --seed 1 --json"
    ))
    .json();
    assert_eq!([&record["payoffs"][0], &record["payoffs"][2]], [1; 2]);
    assert_eq!(
        (&record["teams"], record["points"] == true),
        (&json!([1, 0, 1, 0]), style == "chips")
    );
}

#[rstest]
fn mcts_wins_a_cooperative_game_and_it_is_called_a_win(#[values(4, 8, 16)] stones: u32) {
    let out = run_outside(&format!(
        "play relay:style=together,stones={stones} {}",
        "-p mcts:sims=500 ".repeat(4)
    ))
    .ok();
    assert!(
        out.ends_with("Game over! Player 1, Player 2, Player 3 and Player 4 win.\n"),
        "{out}"
    );
}

#[rstest]
#[case("relay:stones=2", "2", "Player 1 and Player 3 win.")]
#[case(
    "relay:stones=2,style=together",
    "2",
    "Player 1, Player 2, Player 3 and Player 4 lose."
)]
#[case(
    "kuhn-poker",
    "@J @K bet call",
    "Player 1 scores -2, Player 2 scores 2."
)]
fn the_result_in_words(#[case] game: &str, #[case] moves: &str, #[case] words: &str) {
    let out = run_outside(&format!("show {game} --moves '{moves}'")).ok();
    assert!(out.ends_with(&format!("Game over! {words}\n")), "{out}");
}

#[rstest]
#[case("relay", "1", &[1.0, 0.0, 1.0, 0.0])]
#[case("relay:style=chips", "", &[-2.0, 2.0, -2.0, 2.0])]
#[case("relay:style=together", "1", &[0.0; 4])]
#[case("leduc-poker", "@J @K check", &[13.0, -13.0])]
#[case("pig:players=3", "", &[0.0, 0.5, 0.5])]
#[case("pig:players=1", "roll @6 hold", &[0.0])]
fn a_forfeit_costs_the_whole_team(
    #[case] game: &str,
    #[case] moves: &str,
    #[case] expected: &[f64],
) {
    let mut referee = referee(game, moves);
    referee.forfeit(&Error::failed("it gave up"));
    let record = Record::new(&referee, vec![String::new(); referee.position().seats()]);
    assert_eq!(record.payoffs.as_deref(), Some(expected));
    assert_eq!(
        Record::parse(&record.to_json())
            .unwrap()
            .replay()
            .unwrap()
            .outcome(),
        referee.outcome()
    );
}

#[rstest]
#[case("relay", [0.5; 4])]
#[case("relay:style=chips", [0.0; 4])]
#[case("relay:style=together", [0.0; 4])]
fn an_endless_game_is_level_between_teams(#[case] game: &str, #[case] expected: [f64; 4]) {
    let mut referee = referee(game, "1");
    referee.end_endless_play(1);
    assert_eq!(referee.outcome().unwrap().payoffs, Some(expected.to_vec()));
}

#[rstest]
#[case("whist", json!([true, false, [0, 1, 0, 1]]))]
#[case("kuhn-poker", json!([true, true, [0, 1]]))]
#[case("pig:players=1", json!([false, true, [0]]))]
fn info_says_how_a_game_is_played(#[case] game: &str, #[case] expected: serde_json::Value) {
    let info = run(&format!("info {game} --json")).json();
    assert_eq!(
        json!([info["secrets"], info["points"], info["teams"]]),
        expected
    );
}
