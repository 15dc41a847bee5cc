//! MCTS: simulations a second, threads, and strength at equal time.

use std::time::Duration;

use board_game::ai::mcts::mcts_build_tree;
use framework::{AnyGame, Context, GameSetup, Limits, PlayerSetup, Referee, Rng};
use minimax::{MCTSOptions, MonteCarloTreeSearch, Strategy};
use rand08::SeedableRng;

use crate::adapters::{BoardGame, Minimax};
use crate::hookless::hookless;
use crate::race::{counting, fastest, rates, seconds, verdict};
use crate::rules::{Rules, places};
use crate::start;

const GAMES: u64 = 400;
/// What a peer may spend on a move. Ours gets the time that this takes.
const PEER_SIMS: u32 = 3000;

fn ours(game: &AnyGame, sims: u32, threads: u32) -> u64 {
    let player = PlayerSetup::parse(&format!("mcts:sims={sims},threads={threads}"));
    let mut cx = Context::new(1);
    player
        .and_then(|player| player.seat(game)?.choose(game, &mut cx))
        .expect("a move");
    cx.nodes()
}

fn with_minimax<R: Rules>(state: &R, sims: u32, visits_before_expanding: u32) -> u8 {
    let options = MCTSOptions::default()
        .with_num_threads(1)
        .with_max_rollout_depth(10_000);
    let mut search = MonteCarloTreeSearch::<Minimax<R, false>>::new(
        options.with_rollouts_before_expanding(visits_before_expanding),
    );
    search.set_max_rollouts(sims);
    search.choose_move(state).expect("a move")
}

fn with_board_game<R: Rules>(state: &R, sims: u32, seed: u64) -> u8 {
    let mut rng = rand08::rngs::SmallRng::seed_from_u64(seed);
    mcts_build_tree(&BoardGame(*state), sims.into(), 2.0, &mut rng).best_move()
}

pub fn speed<R: Rules>(sims: u32) {
    println!("MCTS simulations, {}, {sims} from the start", R::SPEC);
    let (game, plain, units) = (start::<R>(), hookless(&start::<R>()), u64::from(sims));
    let rates = rates(&mut [
        counting("ours", || ours(&game, sims, 1)),
        counting("ours, with no hooks", || ours(&plain, sims, 1)),
        counting("minimax", || (with_minimax(&R::START, sims, 0), units).1),
        counting("minimax, expanding late as ours does", || {
            (with_minimax(&R::START, sims, 3), units).1
        }),
        counting("board-game", || {
            (with_board_game(&R::START, sims, 1), units).1
        }),
    ]);
    verdict(
        "ours / fastest peer",
        rates[0] / fastest(&rates[2..]),
        2.0..=f64::INFINITY,
    );
    println!(
        "  no hooks / fastest peer: {:.2}",
        rates[1] / fastest(&rates[2..])
    );
    // A search of a tenth of a second would mostly time how soon the system wakes a second core.
    let long = 10 * sims;
    let rates = crate::race::rates(&mut [
        counting("ours, ten times the simulations", || ours(&game, long, 1)),
        counting("the same on each of two threads", || {
            ours(&game, 2 * long, 2)
        }),
    ]);
    verdict(
        "two threads / one",
        rates[1] / rates[0],
        1.7..=f64::INFINITY,
    );
}

pub fn strength<R: Rules>() {
    println!(
        "MCTS strength, {}, {GAMES} games from paired two-ply openings",
        R::SPEC
    );
    duel("minimax", |state: &R, _| with_minimax(state, PEER_SIMS, 0));
    duel("board-game", |state: &R, seed| {
        with_board_game(state, PEER_SIMS, seed)
    });
}

fn duel<R: Rules>(name: &str, peer: impl Fn(&R, u64) -> u8) {
    let (setup, mcts) = (
        GameSetup::parse(R::SPEC).expect("a game"),
        PlayerSetup::parse("mcts").expect("a bot"),
    );
    let (mut points, mut our_time, mut peer_time) = (0.0, 0.0, seconds(|| peer(&R::START, 0)).0);
    let mut peer_moves = 1;
    for game in 0..GAMES {
        let (mut referee, mut state, mut opening) =
            (Referee::new(&setup, game), R::START, Rng::new(game / 2));
        let (mut bot, seat) = (mcts.seat(setup.start()).expect("a bot"), game as usize % 2);
        while state.open() != 0 {
            let ply = referee.history().len();
            let place = if ply < 2 {
                opening.pick_bit(state.open()) as u8
            } else if ply % 2 == seat {
                let mut limits = Limits::default();
                limits.time = Some(Duration::from_secs_f64(peer_time / f64::from(peer_moves)));
                let (time, mv) = seconds(|| {
                    bot.choose(referee.position(), &mut referee.context(limits))
                        .expect("a move")
                });
                our_time += time;
                places(state.open())
                    .find(|&place| R::notation(place) == mv.to_string())
                    .expect("a legal move")
            } else {
                let (time, place) = seconds(|| peer(&state, game << 8 | ply as u64));
                (peer_time, peer_moves) = (peer_time + time, peer_moves + 1);
                place
            };
            state.play(place);
            referee
                .play_text(&R::notation(place))
                .expect("the two sets of rules agree");
        }
        points += referee
            .outcome()
            .and_then(|outcome| outcome.payoffs.as_ref())
            .expect("a result")[seat];
    }
    println!("    we thought for {our_time:.1} s, and {name} for {peer_time:.1} s");
    verdict(
        &format!("our score against {name}"),
        points / GAMES as f64,
        0.6..=f64::INFINITY,
    );
}
