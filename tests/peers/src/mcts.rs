//! MCTS beside the peers': simulations a second, and strength at equal time.

use std::marker::PhantomData;
use std::time::{Duration, Instant};

use board_game::ai::mcts::mcts_build_tree;
use framework::{AnyGame, Context, Game, GameSetup, Limits, PlayerSetup, Referee, Rng};
use minimax::{MCTSOptions, MonteCarloTreeSearch, Strategy};
use rand08::SeedableRng;

use crate::adapters::{BoardGame, Minimax, Rollouts};
use crate::race::{NO_LIMIT, ROUNDS, Spread, counting, fastest, race};
use crate::rules::{Rules, places};
use crate::start;
use crate::stripped::stripped;

/// What a peer may spend on a move. Ours gets the time that this takes.
const PEER_SIMS: u32 = 3000;
/// Both sides are stopped here, since Alak can go on for ever.
const MAX_PLIES: usize = 200;

pub fn simulations(game: &AnyGame, bot: &str) -> u64 {
    let mut cx = Context::new(1);
    PlayerSetup::parse(bot)
        .and_then(|player| player.seat(game)?.choose(game, &mut cx))
        .expect("a move");
    cx.nodes()
}

fn with_minimax<R: Rules, const HOOKED: bool>(
    state: &R,
    sims: u32,
    visits_before_expanding: u32,
) -> u8 {
    let options = MCTSOptions::default()
        .with_num_threads(1)
        .with_max_rollout_depth(10_000)
        .with_rollouts_before_expanding(visits_before_expanding);
    let mut search = match HOOKED {
        true => {
            MonteCarloTreeSearch::new_with_policy(options, Box::new(Rollouts::<R>(PhantomData)))
        }
        false => MonteCarloTreeSearch::<Minimax<R, false>>::new(options),
    };
    search.set_max_rollouts(sims);
    search.choose_move(state).expect("a move")
}

fn with_board_game<R: Rules, const HOOKED: bool>(state: &R, sims: u32, seed: u64) -> u8 {
    let mut rng = rand08::rngs::SmallRng::seed_from_u64(seed);
    mcts_build_tree(&BoardGame::<R, HOOKED>(*state), sims.into(), 2.0, &mut rng).best_move()
}

pub fn speed<R: Rules, const HOOKED: bool>(sims: u32) {
    println!(
        "Plain MCTS simulations, {}, {sims} from the start, {}",
        R::SPEC,
        if HOOKED {
            "with hooks"
        } else {
            "with no hooks"
        }
    );
    let (game, units) = (stripped::<HOOKED>(&start::<R>()), u64::from(sims));
    let times = race(
        ROUNDS,
        &mut [
            counting("ours", || {
                simulations(&game, &format!("mcts:sims={sims},plain=true"))
            }),
            counting("minimax", || {
                (with_minimax::<R, HOOKED>(&R::START, sims, 0), units).1
            }),
            counting("minimax, expanding late as ours does", || {
                (with_minimax::<R, HOOKED>(&R::START, sims, 3), units).1
            }),
            counting("board-game", || {
                (with_board_game::<R, HOOKED>(&R::START, sims, 1), units).1
            }),
        ],
    );
    let ratio = fastest(&times[1..]).over(&times[0]);
    match HOOKED {
        true => ratio.judge("over the fastest peer", 2.0..=NO_LIMIT),
        false => ratio.show("over the fastest peer"),
    }
}

pub fn strength<R: Rules>(pairs: u64) {
    println!(
        "MCTS strength, {}, {pairs} pairs of games from two-ply openings",
        R::SPEC
    );
    duel("minimax", pairs, |state: &R, _| {
        with_minimax::<R, true>(state, PEER_SIMS, 0)
    });
    duel("board-game", pairs, |state: &R, seed| {
        with_board_game::<R, true>(state, PEER_SIMS, seed)
    });
}

/// Both sides get the plain move lists and a quick random move. Only ours keeps its tree.
fn duel<R: Rules>(name: &str, pairs: u64, peer: impl Fn(&R, u64) -> u8) {
    let setup = GameSetup::parse(R::SPEC).expect("a game");
    let mcts = PlayerSetup::parse("mcts").expect("a bot");
    let (mut our_time, mut peer_time, mut peer_moves) =
        (Duration::ZERO, Duration::from_millis(1), 1);
    let mut play = |number: u64| {
        // The referee only keeps the history, which leads our bot to its old tree.
        let mut referee = Referee::new(&setup, number);
        let (mut game, mut state) = (stripped::<true>(setup.start()), R::START);
        let (mut bot, seat) = (mcts.seat(&game).expect("a bot"), number as usize % 2);
        let mut opening = Rng::new(number / 2);
        for ply in 0..MAX_PLIES {
            let started = Instant::now();
            let place = if state.open() == 0 {
                return game.payoff(seat);
            } else if ply < 2 {
                opening.pick_bit(state.open()) as u8
            } else if ply % 2 == seat {
                let mut limits = Limits::default();
                limits.time = Some(peer_time / peer_moves);
                let mv = bot
                    .choose(&game, &mut referee.context(limits))
                    .expect("a move");
                our_time += started.elapsed();
                places(state.open())
                    .find(|&place| R::notation(place) == mv.to_string())
                    .expect("a legal move")
            } else {
                let place = peer(&state, number << 8 | ply as u64);
                (peer_time, peer_moves) = (peer_time + started.elapsed(), peer_moves + 1);
                place
            };
            state.play(place);
            referee
                .play_text(&R::notation(place))
                .expect("the two sets of rules agree");
            game.play(&referee.history()[ply].mv);
        }
        0.5
    };
    let scores: Vec<f64> = (0..pairs)
        .map(|pair| play(2 * pair).midpoint(play(2 * pair + 1)))
        .collect();
    println!("    we thought for {our_time:.1?}, and {name} for {peer_time:.1?}");
    Spread::of_mean(&scores).show(&format!("our score against {name}"));
}
