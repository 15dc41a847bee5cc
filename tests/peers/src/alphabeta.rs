//! Alpha-beta: the time to one depth, with the same evaluation and the same move lists.

use std::marker::PhantomData;

use framework::{Context, GameSetup, PlayerSetup, Referee, Rng};
use minimax::{IterativeOptions, IterativeSearch, Strategy};

use crate::adapters::Minimax;
use crate::race::{Contestant, fastest, rates, seconds, verdict};
use crate::rules::Rules;

const POSITIONS: u64 = 8;

pub fn measure<R: Rules>(depth: u8) {
    println!(
        "Alpha-beta to depth {depth}, {}, {POSITIONS} positions of 0 to 7 random plies",
        R::SPEC
    );
    let setup = GameSetup::parse(R::SPEC).expect("a game");
    let position = |plies: u64| {
        let (mut referee, mut state, mut rng) =
            (Referee::new(&setup, 0), R::START, Rng::new(plies));
        for _ in 0..plies {
            let place = rng.pick_bit(state.open()) as u8;
            state.play(place);
            referee
                .play_text(&R::notation(place))
                .expect("the two sets of rules agree");
        }
        (referee.position().clone(), state)
    };
    let positions: Vec<_> = (0..POSITIONS).map(position).collect();
    let player = PlayerSetup::parse(&format!("alphabeta:depth={depth}")).expect("a bot");
    let ours = || {
        let time = |(game, _): &(_, R)| {
            let mut bot = player.seat(game).expect("a bot");
            seconds(|| bot.choose(game, &mut Context::new(0))).0
        };
        positions.iter().map(time).sum()
    };
    let peer = |name: &'static str, options: IterativeOptions| -> Contestant {
        let time = move |(_, state): &(_, R)| {
            let mut search = IterativeSearch::new(Minimax::<R, true>(PhantomData), options);
            search.set_max_depth(depth);
            seconds(|| search.choose_move(state)).0
        };
        let positions = &positions;
        (name, Box::new(move || positions.iter().map(time).sum()))
    };
    let (small, large) = (
        IterativeOptions::new(),
        IterativeOptions::new().with_table_byte_size(32 << 20),
    );
    let rates = rates(&mut [
        ("ours", Box::new(ours)),
        peer("minimax, 1 MiB table", small),
        peer(
            "minimax, 1 MiB table, countermoves",
            small.with_countermoves(),
        ),
        peer(
            "minimax, 32 MiB table, countermoves, history",
            large.with_countermoves().with_countermove_history(),
        ),
        peer(
            "minimax, 1 MiB, countermoves, double steps",
            small.with_countermoves().with_double_step_increment(),
        ),
        peer(
            "minimax, 32 MiB, history, double steps",
            large
                .with_countermoves()
                .with_countermove_history()
                .with_double_step_increment(),
        ),
    ]);
    verdict(
        "our time / minimax's best",
        fastest(&rates[1..]) / rates[0],
        0.0..=2.0 / 3.0,
    );
}
