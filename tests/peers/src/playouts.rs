//! Random games a second.

use std::hint::black_box;
use std::marker::PhantomData;

use board_game::board::Board;
use framework::{AnyGame, Rng};
use minimax::{Game as _, RolloutPolicy, Winner};
use rand09::rngs::SmallRng;
use rand09::seq::IndexedRandom;

use crate::adapters::{BoardGame, Minimax, Rollouts};
use crate::race::{NO_LIMIT, ROUNDS, counting, fastest, output, race, timed};
use crate::rules::Rules;
use crate::start;
use crate::stripped::stripped;

pub fn measure<R: Rules>(games: u64) {
    println!("Random playouts, {}", R::SPEC);
    let ours = |name: &str, game: AnyGame| {
        counting(name, move || {
            (game.playouts(games, &mut Rng::new(1)), games).1
        })
    };
    let peer = |name: &str, work: fn(u64) -> u64| {
        counting(name, move || (black_box(work(games)), games).1)
    };
    let installed = || {
        let figures = output("RUNNER", ["bench", R::SPEC, "--json"]);
        figures
            .split([':', ','])
            .nth(1)
            .and_then(|rate| rate.parse::<f64>().ok())
            .expect("a rate")
            .recip()
    };
    let times = race(
        ROUNDS,
        &mut [
            ours("ours", start::<R>()),
            peer("minimax, with a RolloutPolicy", with_minimax::<R, true>),
            peer(
                "board-game, with random_available_move",
                with_board_game::<R, true>,
            ),
            ours("ours, with no hooks", stripped::<false>(&start::<R>())),
            peer("minimax, with no hooks", with_minimax::<R, false>),
            peer("board-game, with no hooks", with_board_game::<R, false>),
            timed("ours, as cargo install builds it", installed),
        ],
    );
    fastest(&times[1..3])
        .over(&times[0])
        .judge("over the fastest peer, with hooks", 1.5..=NO_LIMIT);
    fastest(&times[4..6])
        .over(&times[3])
        .judge("over the fastest peer, with none", 1.0..=NO_LIMIT);
    times[0]
        .over(&times[6])
        .show("as installed, over this build");
}

fn with_minimax<R: Rules, const HOOKED: bool>(games: u64) -> u64 {
    let mut rng = <SmallRng as rand09::SeedableRng>::seed_from_u64(1);
    let (mut moves, mut draws) = (Vec::new(), 0);
    for _ in 0..games {
        let mut state = black_box(R::START);
        let winner = loop {
            moves.clear();
            let next = match HOOKED {
                true => Rollouts::<R>(PhantomData).random_move(&mut state, &mut moves, &mut rng),
                false => Minimax::<R, false>::generate_moves(&state, &mut moves)
                    .map_or_else(|| Ok(*moves.choose(&mut rng).expect("a move")), Err),
            };
            match next {
                Ok(place) => state.play(place),
                Err(winner) => break winner,
            }
        };
        draws += u64::from(winner == Winner::Draw);
    }
    draws
}

fn with_board_game<R: Rules, const HOOKED: bool>(games: u64) -> u64 {
    let mut rng = <rand08::rngs::SmallRng as rand08::SeedableRng>::seed_from_u64(1);
    let mut draws = 0;
    for _ in 0..games {
        let mut board = BoardGame::<R, HOOKED>(black_box(R::START));
        while board.play_random_available_move(&mut rng).is_ok() {}
        draws += u64::from(board.0.result() == 0);
    }
    draws
}
