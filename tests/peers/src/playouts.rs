//! Random games a second.

use std::hint::{black_box, select_unpredictable};
use std::sync::LazyLock;

use board_game::board::Board;
use framework::Rng;
use minimax::Game as _;
use rand09::seq::IndexedRandom;

use crate::adapters::{BoardGame, Minimax};
use crate::hookless::hookless;
use crate::race::{Contestant, counting, fastest, rates, verdict};
use crate::rules::{Rules, mix, places};
use crate::{runner, start};

pub fn measure<R: Rules>(games: u64) {
    println!("Random playouts, {}", R::SPEC);
    let (ours, plain) = (start::<R>(), hookless(&start::<R>()));
    let repeated = |name: &'static str, work: fn(u64) -> u64| {
        counting(name, move || (black_box(work(games)), games).1)
    };
    let installed = || {
        1.0 / runner(&["bench", R::SPEC, "--json"])
            .split([':', ','])
            .nth(1)
            .and_then(|rate| rate.parse::<f64>().ok())
            .expect("a rate")
    };
    let mut contestants: Vec<Contestant> = vec![
        counting("ours, through the registry", || {
            (ours.playouts(games, &mut Rng::new(1)), games).1
        }),
        ("ours, as cargo install builds it", Box::new(installed)),
        counting("ours, with no hooks", || {
            (plain.playouts(games, &mut Rng::new(1)), games).1
        }),
        repeated("minimax", with_minimax::<R>),
        repeated("board-game", with_board_game::<R>),
        repeated("bare loop, best portable pick", |games| {
            bare::<R>(games, portable_picker())
        }),
    ];
    #[cfg(target_feature = "bmi2")]
    contestants.push(repeated("bare loop, pdep", |games| {
        bare::<R>(games, pick_by_deposit)
    }));
    let rates = rates(&mut contestants);
    verdict(
        "ours / fastest peer",
        rates[0] / fastest(&rates[3..5]),
        2.0..=f64::INFINITY,
    );
    verdict(
        "installed / fastest bare loop",
        rates[1] / fastest(&rates[5..]),
        0.8..=f64::INFINITY,
    );
    println!(
        "  no hooks / fastest peer: {:.2}",
        rates[2] / fastest(&rates[3..5])
    );
}

fn with_minimax<R: Rules>(games: u64) -> u64 {
    let (mut rng, mut moves, mut draws) = (
        <rand09::rngs::SmallRng as rand09::SeedableRng>::seed_from_u64(1),
        Vec::new(),
        0,
    );
    for _ in 0..games {
        let mut state = black_box(R::START);
        let winner = loop {
            moves.clear();
            match Minimax::<R, false>::generate_moves(&state, &mut moves) {
                Some(winner) => break winner,
                None => state.play(*moves.choose(&mut rng).expect("a move")),
            }
        };
        draws += u64::from(winner == minimax::Winner::Draw);
    }
    draws
}

fn with_board_game<R: Rules>(games: u64) -> u64 {
    let (mut rng, mut draws) = (
        <rand08::rngs::SmallRng as rand08::SeedableRng>::seed_from_u64(1),
        0,
    );
    for _ in 0..games {
        let mut board = BoardGame(black_box(R::START));
        while board.play_random_available_move(&mut rng).is_ok() {}
        draws += u64::from(board.0.result() == 0);
    }
    draws
}

struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(self.0, self.0)
    }

    fn rank_in(&mut self, mask: u64) -> usize {
        ((u128::from(self.next()) * u128::from(mask.count_ones())) >> 64) as usize
    }
}

fn bare<R: Rules>(games: u64, pick: impl Fn(&R, &mut Random) -> u8) -> u64 {
    let (mut random, mut draws) = (Random(1), 0);
    for _ in 0..games {
        let mut state = black_box(R::START);
        while state.open() != 0 {
            state.play(pick(&state, &mut random));
        }
        draws += u64::from(state.result() == 0);
    }
    draws
}

static NTH_IN_BYTE: LazyLock<[[u8; 8]; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| {
        std::array::from_fn(|rank| places(byte as u64).nth(rank).unwrap_or(0))
    })
});

/// Without `pdep`, and knowing that no move lies above bit 47.
fn portable_picker<R: Rules>() -> impl Fn(&R, &mut Random) -> u8 {
    let table = &*NTH_IN_BYTE;
    move |state, random| {
        state.shortcut(|| random.next()).unwrap_or_else(|| {
            let (mask, rank) = (state.open(), random.rank_in(state.open()) as u32);
            let (skip, rank) = [8, 16, 24, 32, 40]
                .into_iter()
                .fold((0, rank), |found, width| {
                    let below = (mask << (64 - width)).count_ones();
                    let pick = |new, old| select_unpredictable(below <= rank, new, old);
                    (
                        pick(width, found.0),
                        pick(rank.wrapping_sub(below), found.1),
                    )
                });
            skip as u8 + table[(mask >> skip) as u8 as usize][rank as usize % 8]
        })
    }
}

#[cfg(target_feature = "bmi2")]
fn pick_by_deposit<R: Rules>(state: &R, random: &mut Random) -> u8 {
    // SAFETY: this is compiled only for a CPU with BMI2.
    unsafe { std::arch::x86_64::_pdep_u64(1 << random.rank_in(state.open()), state.open()) }
        .trailing_zeros() as u8
}
