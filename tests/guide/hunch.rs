//! The game in the guide to secrets and teams.

use std::{fmt, iter};

use framework::{Card, Cards, Form, Game, Info, Moves, Plugin, Result, Scoring, Tile, Turn, View};

const SEATS: usize = 4;

/// Everyone is dealt two cards. Then all choose one at once, and the highest rank wins for its side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Hunch {
    hands: [Cards; SEATS],
    chosen: [Option<Card>; SEATS],
}

impl Hunch {
    /// The first seat that lacks a card.
    fn receiver(&self) -> Option<usize> {
        self.hands.iter().position(|hand| hand.len() < 2)
    }
}

impl Game for Hunch {
    type Move = Card;

    fn turn(&self) -> Turn {
        match self.chosen.iter().position(Option::is_none) {
            _ if self.receiver().is_some() => Turn::Chance,
            Some(seat) => Turn::Seat(seat),
            None => Turn::Over,
        }
    }

    fn moves(&self, out: &mut Moves<Card>) {
        let deck = (self.hands.iter()).fold(Cards::DECK, |deck, &hand| deck - hand);
        match self.turn() {
            Turn::Seat(seat) => out.extend(self.hands[seat].iter()),
            _ => out.extend(deck.iter()),
        }
    }

    fn play(&mut self, &card: &Card) {
        match (self.receiver(), self.turn()) {
            (Some(seat), _) => self.hands[seat].insert(card),
            (_, Turn::Seat(seat)) => self.chosen[seat] = Some(card),
            _ => {}
        }
    }

    fn score(&self, seat: usize) -> i64 {
        let partners = [self.chosen[seat], self.chosen[(seat + 2) % SEATS]];
        let ranks = partners.into_iter().flatten().map(Card::rank);
        ranks.max().unwrap_or(0).into()
    }

    fn seats(&self) -> usize {
        SEATS
    }

    fn scoring(&self) -> Scoring {
        Scoring::for_the_win().teams([0, 1, 0, 1])
    }

    fn seen_by(&self, seat: usize) -> Option<Self> {
        let mut seen = Self::default();
        seen.hands[seat] = self.hands[seat];
        seen.chosen[seat] = self.chosen[seat];
        Some(seen)
    }

    fn is_secret(&self, _: &Card, seat: usize) -> bool {
        self.receiver() != Some(seat) && self.turn() != Turn::Seat(seat)
    }

    fn view(&self) -> Option<View<Card>> {
        let mut view = View::default();
        for (seat, hand) in self.hands.into_iter().enumerate() {
            let known = hand.iter().map(|card| card.tile().plays(card));
            let cards = known.chain(iter::repeat(Tile::face_down())).take(2);
            view = view.area(self.seat_name(seat), seat, cards);
        }
        let chosen = self.chosen.into_iter().flatten().map(Card::tile);
        Some(view.area("Chosen", None, chosen))
    }
}

impl fmt::Display for Hunch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().unwrap_or_default().fmt(f)
    }
}

impl Plugin for Hunch {
    const INFO: Info = Info::new("hunch", "All choose a card at once, with a partner");

    fn new(_: &mut Form) -> Result<Self> {
        Ok(Self::default())
    }
}

framework::register_game!(Hunch);

#[test]
fn it_keeps_its_secrets() {
    framework::assert_conforms::<Hunch>();
}

#[test]
fn a_seat_sees_only_its_own_cards() {
    let mut referee = framework::Referee::new(&framework::GameSetup::parse("hunch").unwrap(), 0);
    referee.play_written("2c 3c 4c 5c 6c 7c 8c 9c 3c").unwrap();
    let text = referee.seen_by(Some(1)).unwrap().position.to_string();
    assert!(
        text.starts_with("Player 1: ? ?\nPlayer 2: 4♣ 5♣\n") && text.ends_with("Chosen:"),
        "{text}"
    );
}
