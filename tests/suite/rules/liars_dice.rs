use rstest::rstest;

use crate::support::*;

#[rstest]
#[case::a_true_bid("@2 @5 @5 @1 2x5 liar", [1.0, 0.0])]
#[case::a_false_bid("@2 @5 @5 @1 3x5 liar", [0.0, 1.0])]
#[case::sixes_are_wild("@6 @5 @5 @1 1x1 3x5 liar", [0.0, 1.0])]
#[case::sixes_count_once("@6 @5 @5 @1 2x6 liar", [0.0, 1.0])]
fn who_wins(#[case] moves: &str, #[case] expected: [f64; 2]) {
    assert_eq!(payoffs("liars-dice:dice=2", moves), expected);
}

#[rstest]
#[case("", "@1 @2")]
#[case("@1 @2", "1x1 1x2 2x1 2x2")]
#[case("@1 @2 1x2", "2x1 2x2 liar")]
#[case("@1 @2 2x2", "liar")]
fn legal_moves(#[case] moves: &str, #[case] expected: &str) {
    assert_eq!(
        legal(&position("liars-dice:dice=1,sides=2", moves)),
        expected
    );
}

#[rstest]
#[case("liars-dice:dice=1,sides=4", 4080)]
#[case("liars-dice:dice=1", 147_420)]
fn it_has_as_many_games_as_open_spiels(#[case] game: &str, #[case] count: usize) {
    assert_eq!(whole_games(game), count);
}
