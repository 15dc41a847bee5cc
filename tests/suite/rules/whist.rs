use framework::{Game, Turn};
use rstest::rstest;

use crate::support::*;

/// North has the clubs, East the diamonds, South the hearts and West the spades, which are trumps,
/// except that North and East have swapped their aces.
fn deal() -> String {
    let suit = |suit: char| {
        "23456789TJQKA"
            .chars()
            .map(move |rank| format!("@{rank}{suit} "))
    };
    let mut cards: Vec<String> = "cdhs".chars().flat_map(suit).collect();
    cards.swap(12, 25);
    cards.concat()
}

#[rstest]
#[case::a_suit_must_be_followed("2c", Turn::Seat(1), "Ac")]
#[case::the_lowest_trump_beats_an_ace(
    "2c Ac Ah 2s",
    Turn::Seat(3),
    "3s 4s 5s 6s 7s 8s 9s Ts Js Qs Ks As"
)]
#[case::a_ten_may_be_typed_in_full("10c", Turn::Seat(1), "Ac")]
fn play(#[case] moves: &str, #[case] turn: Turn, #[case] expected: &str) {
    let game = position("whist", &(deal() + moves));
    assert_eq!((game.turn(), legal(&game).as_str()), (turn, expected));
}

#[test]
fn partners_share_their_tricks_and_their_win() {
    let mut referee = referee("whist", &deal());
    while let Some(mv) = referee.position().legal_moves().first() {
        referee.play(mv).unwrap();
    }
    assert_eq!(
        [0, 1, 2, 3].map(|seat| referee.position().score(seat)),
        [0, 13, 0, 13]
    );
    assert_eq!(
        referee.outcome().unwrap().payoffs,
        Some(vec![0.0, 1.0, 0.0, 1.0])
    );
}

#[test]
fn a_seat_sees_its_own_hand_and_the_last_card() {
    let sight = referee("whist", &deal()).seen_by(Some(2)).unwrap();
    let known: String = sight.history.iter().map(|ply| ply.mv.to_string()).collect();
    assert_eq!(
        known,
        format!(
            "{}@2h@3h@4h@5h@6h@7h@8h@9h@Th@Jh@Qh@Kh@Ah{}@As",
            "?".repeat(26),
            "?".repeat(12)
        )
    );
    let text = sight.position.to_string();
    assert!(
        text.contains("A♥") && text.contains("A♠") && !text.contains(['♣', '♦']),
        "{text}"
    );
}

#[test]
fn a_seat_that_has_not_followed_is_never_imagined_with_that_suit() {
    let seen = position("whist", &(deal() + "2c Ac Ah 2s"))
        .seen_by(3)
        .unwrap();
    let mut rng = framework::Rng::new(1);
    let worlds: Vec<String> = (0..200)
        .filter_map(|_| Some(seen.imagine(3, &mut rng)?.to_string()))
        .collect();
    let south_has_clubs = |world: &String| {
        world
            .lines()
            .any(|line| line.starts_with("South") && line.contains('♣'))
    };
    assert!(!worlds.is_empty() && !worlds.iter().any(south_has_clubs));
}
