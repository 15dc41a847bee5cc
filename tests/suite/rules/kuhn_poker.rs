use rstest::rstest;

use crate::support::*;

#[rstest]
#[case("@K @J check check", 1.0)]
#[case("@J @K bet fold", 1.0)]
#[case("@J @K bet call", -2.0)]
#[case("@K @Q check bet fold", -1.0)]
#[case("@K @Q check bet call", 2.0)]
fn chips(#[case] moves: &str, #[case] first: f64) {
    assert_eq!(payoffs("kuhn-poker", moves), [first, -first]);
}

#[rstest]
#[case("@Q", "@J @K")]
#[case("@Q @J check", "check bet")]
#[case("@Q @J check bet", "fold call")]
fn legal_moves(#[case] moves: &str, #[case] expected: &str) {
    assert_eq!(legal(&position("kuhn-poker", moves)), expected);
}

#[test]
fn it_has_thirty_games() {
    assert_eq!(whole_games("kuhn-poker"), 30);
}
