//! Outside plugins that have the names of built-in ones. They need a program of their own.

use std::fmt;

use framework::{
    AnyGame, AnyMove, Context, Form, Game, GameSetup, Info, Moves, Player, PlayerSetup, Plugin,
    Referee, Result, Turn, registry,
};
use games as _;
use rstest::rstest;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Namesake<const NAME: usize>(bool);

impl<const NAME: usize> Game for Namesake<NAME> {
    type Move = &'static str;

    fn turn(&self) -> Turn {
        if self.0 { Turn::Over } else { Turn::Seat(0) }
    }

    fn moves(&self, out: &mut Moves<&'static str>) {
        out.extend(["oink", "grunt"]);
    }

    fn play(&mut self, _: &&'static str) {
        self.0 = true;
    }

    fn score(&self, _: usize) -> i64 {
        0
    }
}

impl<const NAME: usize> fmt::Display for Namesake<NAME> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<const NAME: usize> Plugin for Namesake<NAME> {
    const INFO: Info = Info::new(["pig", "Javelin", "cfr"][NAME], "From outside");

    fn new(_: &mut Form) -> Result<Self> {
        Ok(Self(false))
    }
}

impl Player<AnyGame> for Namesake<2> {
    fn choose(&mut self, game: &AnyGame, _: &mut Context) -> Result<AnyMove> {
        game.parse_move("grunt")
    }
}

framework::register_game!(Namesake<0>);
framework::register_game!(Namesake<1>);
framework::register_player!(Namesake<2>);

#[rstest]
fn the_outside_game_and_bot_are_the_ones_that_play(#[values("pig", "javelin")] name: &str) {
    let mut referee = Referee::new(&GameSetup::parse(name).unwrap(), 0);
    let mut bot = referee
        .seat(&PlayerSetup::parse("cfr").unwrap(), 0)
        .unwrap();
    referee.ask(bot.as_mut(), Default::default()).unwrap();
    assert_eq!(referee.history()[0].mv.to_string(), "grunt");
    assert!(registry::tools(referee.setup().entry()).unwrap().is_empty());
    let listed = registry::games()
        .unwrap()
        .into_iter()
        .filter(|game| game.info().name().eq_ignore_ascii_case(name));
    assert_eq!(listed.count(), 1);
}
