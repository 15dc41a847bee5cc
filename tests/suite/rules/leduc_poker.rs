use framework::Game;
use rstest::rstest;

use crate::support::*;

#[rstest]
#[case::a_pair_beats_a_king("@J @K check check @J check check", 1.0)]
#[case::equal_cards_split("@Q @Q bet call @K bet call", 0.0)]
#[case::a_fold_loses_what_was_put_in("@K @J bet raise fold", -3.0)]
#[case::the_most_there_is("@Q @K bet raise call @J check bet raise call", -13.0)]
fn chips(#[case] moves: &str, #[case] first: f64) {
    assert_eq!(payoffs("leduc-poker", moves), [first, -first]);
}

#[rstest]
#[case("@J @K bet", "fold call raise")]
#[case("@J @K bet raise", "fold call")]
#[case("@J @J check check", "@Q @K")]
fn legal_moves(#[case] moves: &str, #[case] expected: &str) {
    assert_eq!(legal(&position("leduc-poker", moves)), expected);
}

#[test]
fn a_rank_that_is_out_is_half_as_likely() {
    let game = position("leduc-poker", "@Q");
    let weights: Vec<u64> = game
        .legal_moves()
        .iter()
        .map(|mv| game.weight(mv))
        .collect();
    assert_eq!(weights, [2, 1, 2]);
}

#[test]
fn it_has_as_many_games_as_open_spiels() {
    assert_eq!(whole_games("leduc-poker"), 1116);
}
