use framework::{Game, Turn};
use rstest::rstest;

use crate::support::*;

#[test]
fn perft() {
    assert_perft(
        "othello",
        &[4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288],
    );
}

#[rstest]
#[case::the_start("", "d3 c4 f5 e6")]
#[case::a_forced_pass("d3 c3 b3 b2 f5 a3 a1 c1", "pass")]
fn legal_moves(#[case] moves: &str, #[case] legal: &str) {
    let listed: Vec<String> = position("othello", moves)
        .legal_moves()
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(listed.join(" "), legal);
}

#[test]
fn the_shortest_game_ends_without_passes() {
    let game = position("othello", "e6 f4 e3 f6 g5 d6 e7 f5 c5");
    assert_eq!(
        (game.turn(), game.score(0), game.score(1)),
        (Turn::Over, 13, 0)
    );
}
