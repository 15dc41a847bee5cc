use framework::Game;
use rstest::rstest;

use crate::support::*;

#[rstest]
#[case::the_highest_bid_takes_it("@3 2 1 3", [0, 0, 3])]
#[case::a_tie_for_highest_discards_it("@3 3 1 3", [0, 0, 0])]
#[case::a_lower_tie_does_not("@2 3 1 1", [2, 0, 0])]
#[case::bids_count_once_all_are_in("@3 3 1", [0, 0, 0])]
fn points(#[case] moves: &str, #[case] expected: [i64; 3]) {
    let game = position("goofspiel:cards=3,players=3", moves);
    assert_eq!([0, 1, 2].map(|seat| game.score(seat)), expected);
}

#[test]
fn the_last_round_is_played_like_the_others() {
    assert_eq!(legal(&position("goofspiel:cards=2", "@1 2 1 @2")), "1");
    assert_eq!(payoffs("goofspiel:cards=2", "@1 2 1 @2 1 2"), [0.0, 1.0]);
    assert_eq!(whole_games("goofspiel:cards=4"), 13_824);
}
