//! Whist: a plugin with hands of cards, and partners.

use std::{fmt, iter};

use framework::{
    Card, Cards, Emphasis, Error, Form, Game, Info, Moves, Planes, Plugin, Result, Rng, Scoring,
    Tile, Turn, View,
};

const SEATS: usize = 4;
const DEALER: usize = 3;
const NAMES: [&str; SEATS] = ["North", "East", "South", "West"];

const RULES: &str = "\
North and South play against East and West. Everyone is dealt 13 cards. West's last card is shown \
to all, and its suit is trumps.

North leads. Each player in turn plays a card, of the suit that was led if they have one. The \
highest trump takes the trick, or else the highest card of the suit led, and its player leads next. \
The side with more tricks wins.";

/// A move: a card such as `Ah`, or the deal of one, `@Ah`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Deals a card to the first seat that lacks one.
    Deal(Card),
    /// Plays a card.
    Play(Card),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Deal(card) => write!(f, "@{card}"),
            Self::Play(card) => card.fmt(f),
        }
    }
}

/// The cards of a trick, from its leader's on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Trick {
    leader: usize,
    cards: [Option<Card>; SEATS],
}

impl Trick {
    fn played(&self) -> impl Iterator<Item = (usize, Card)> {
        (self.leader..)
            .zip(self.cards)
            .map_while(|(seat, card)| Some((seat % SEATS, card?)))
    }
}

/// A position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Whist {
    hands: [Cards; SEATS],
    undealt: Cards,
    /// How many cards each seat has yet to be dealt.
    owed: [u8; SEATS],
    /// The suits that each seat has failed to follow. A hand that is dealt again must respect them.
    voids: [Cards; SEATS],
    turned_up: Option<Card>,
    trick: Trick,
    last_trick: Trick,
    mover: usize,
    tricks: [u8; 2],
}

impl Whist {
    #[inline]
    fn receiver(&self) -> Option<usize> {
        self.owed.iter().position(|&cards| cards > 0)
    }

    fn is_last_of_deal(&self) -> bool {
        self.turned_up.is_none() && self.undealt.len() == 1
    }

    /// The cards to choose from, and the move that each stands for.
    #[inline]
    fn choices(&self) -> (Cards, fn(Card) -> Move) {
        if let Some(seat) = self.receiver() {
            return (self.undealt - self.voids[seat], Move::Deal);
        }
        let hand = self.hands[self.mover];
        let following = self.trick.cards[0].map(|led| hand & Cards::of_suit(led.suit()));
        (
            following.filter(|cards| !cards.is_empty()).unwrap_or(hand),
            Move::Play,
        )
    }

    fn deal(&mut self, card: Card, seat: usize) {
        if self.is_last_of_deal() {
            self.turned_up = Some(card);
        }
        self.undealt.remove(card);
        self.hands[seat].insert(card);
        self.owed[seat] -= 1;
    }

    fn lay(&mut self, card: Card) {
        let led = self.trick.cards[0].unwrap_or(card).suit();
        if card.suit() != led {
            self.voids[self.mover] = self.voids[self.mover] | Cards::of_suit(led);
        }
        self.hands[self.mover].remove(card);
        self.trick.cards[(self.mover + SEATS - self.trick.leader) % SEATS] = Some(card);
        self.mover = (self.mover + 1) % SEATS;
        if self.mover == self.trick.leader {
            let trumps = self.turned_up.map(Card::suit);
            let strength = |&(_, card): &(usize, Card)| {
                (Some(card.suit()) == trumps, card.suit() == led, card.rank())
            };
            self.mover = self
                .trick
                .played()
                .max_by_key(strength)
                .map_or(0, |(seat, _)| seat);
            self.tricks[self.mover % 2] += 1;
            self.last_trick = self.trick;
            self.trick = Trick {
                leader: self.mover,
                ..Trick::default()
            };
        }
    }

    fn commentary(&self) -> String {
        let [ours, theirs] = self.tricks;
        let mut text = format!("Tricks: North and South {ours}, East and West {theirs}.");
        if let Some(card) = self.turned_up {
            text += &format!(" Trumps are {}.", card.suit());
        }
        if self.last_trick.cards[0].is_some() {
            let cards: Vec<String> = self
                .last_trick
                .played()
                .map(|(_, card)| card.tile::<Move>().label)
                .collect();
            text += &format!(
                "\n{} took the last trick: {}.",
                NAMES[self.trick.leader],
                cards.join(" ")
            );
        }
        text
    }
}

impl Game for Whist {
    type Move = Move;

    #[inline]
    fn turn(&self) -> Turn {
        match self.receiver() {
            Some(_) => Turn::Chance,
            None if self.hands[self.mover].is_empty() => Turn::Over,
            None => Turn::Seat(self.mover),
        }
    }

    fn moves(&self, out: &mut Moves<Move>) {
        let (cards, as_move) = self.choices();
        out.extend(cards.iter().map(as_move));
    }

    #[inline]
    fn play(&mut self, &mv: &Move) {
        match mv {
            Move::Deal(card) => self.deal(card, self.receiver().unwrap_or(DEALER)),
            Move::Play(card) => self.lay(card),
        }
    }

    fn score(&self, seat: usize) -> i64 {
        self.tricks[seat % 2].into()
    }

    fn seats(&self) -> usize {
        SEATS
    }

    #[inline]
    fn scoring(&self) -> Scoring {
        Scoring::for_the_win().teams([0, 1, 0, 1])
    }

    fn seen_by(&self, seat: usize) -> Option<Self> {
        let mut seen = *self;
        for other in (0..SEATS).filter(|&other| other != seat) {
            let hidden = self.hands[other] - self.turned_up.into_iter().collect();
            seen.hands[other] = self.hands[other] - hidden;
            seen.undealt = seen.undealt | hidden;
            seen.owed[other] += hidden.len() as u8;
        }
        Some(seen)
    }

    fn is_secret(&self, _: &Move, seat: usize) -> bool {
        self.receiver().is_some_and(|receiver| receiver != seat) && !self.is_last_of_deal()
    }

    fn seat_name(&self, seat: usize) -> String {
        NAMES[seat].to_owned()
    }

    fn parse_move(&self, text: &str) -> Result<Move> {
        let word = text.split_whitespace().next().unwrap_or_default();
        if let Some(card) = word.strip_prefix('@') {
            return card.parse().map(Move::Deal);
        }
        match word.parse()? {
            card if self.receiver().is_some() || self.choices().0.contains(card) => {
                Ok(Move::Play(card))
            }
            card if self.hands[self.mover].contains(card) => {
                Err(Error::new("You must follow suit!"))
            }
            _ => Err(Error::new("You do not have that card!")),
        }
    }

    fn view(&self) -> Option<View<Move>> {
        let mut view = View::default();
        for (seat, name) in NAMES.into_iter().enumerate() {
            let known = self.hands[seat]
                .iter()
                .map(|card| card.tile().plays(Move::Play(card)));
            let unknown = iter::repeat_n(Tile::face_down(), self.owed[seat].into());
            view = view.area(name, seat, known.chain(unknown));
        }
        // A finished trick stays on the table until the next is led, or its last card would never show.
        let (title, trick) = match (self.trick.cards[0], self.last_trick.cards[0]) {
            (None, Some(_)) => ("Won by", self.last_trick),
            _ => ("Led by", self.trick),
        };
        let trick = trick.played().map(|(_, card)| card.tile());
        let turned_up = self
            .turned_up
            .map(|card| card.tile().emphasis(Emphasis::Focus));
        let view = view.area("Turned up", None, turned_up).area(
            format!("{title} {}", NAMES[self.trick.leader]),
            None,
            trick,
        );
        Some(view.caption(self.commentary()))
    }

    #[inline]
    fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        let (cards, as_move) = self.choices();
        cards.pick(rng).map(as_move)
    }

    fn can_repeat(&self) -> bool {
        false
    }

    fn every_move(&self) -> Option<Vec<Move>> {
        Some(Cards::DECK.iter().map(Move::Play).collect())
    }

    /// Planes of suits by ranks: the unseen cards, the trumps, and for each seat from this one on,
    /// its known cards, its voids and its card in the trick.
    fn observe(&self, seat: usize, out: &mut Planes) {
        let mut plane = |cards: Cards| {
            let plane = out.plane(13, 4);
            cards.iter().for_each(|card| plane[card.index()] = 1.0);
        };
        plane(self.undealt);
        plane(
            self.turned_up
                .map_or(Cards::default(), |card| Cards::of_suit(card.suit())),
        );
        for other in (seat..seat + SEATS).map(|other| other % SEATS) {
            plane(self.hands[other]);
            plane(self.voids[other]);
            plane(
                self.trick
                    .played()
                    .filter(|&(by, _)| by == other)
                    .map(|(_, card)| card)
                    .collect(),
            );
        }
        for side in [seat % 2, 1 - seat % 2] {
            out.plane(13, 4).fill(f32::from(self.tricks[side]) / 13.0);
        }
    }
}

impl fmt::Display for Whist {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().unwrap_or_default().fmt(f)
    }
}

impl Plugin for Whist {
    const INFO: Info = Info::new("whist", "Take tricks with a partner").with_help(RULES);

    fn new(_: &mut Form) -> Result<Self> {
        Ok(Self {
            hands: Default::default(),
            undealt: Cards::DECK,
            owed: [13; SEATS],
            voids: Default::default(),
            turned_up: None,
            trick: Trick::default(),
            last_trick: Trick::default(),
            mover: 0,
            tricks: [0; 2],
        })
    }
}

framework::register_game!(Whist);
