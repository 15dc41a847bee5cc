//! Walking the rules without judgement: random games, and perft counts.

use crate::game::{DEFAULT_MAX_MOVES, Game, Turn, after, draw};
use crate::support::bits::accelerated;
use crate::support::moves::Moves;
use crate::support::rng::Rng;

/// Plays at random until the game ends or the referee would stop it. Gives the moves made too.
#[inline(always)]
pub(crate) fn play_out<G: Game>(
    mut game: G,
    shared_rng: &mut Rng,
    moves: &mut Moves<G::Move>,
) -> (G, usize) {
    // A local copy can live in a register.
    let mut rng = shared_rng.clone();
    let mut plies = 0;
    while game.turn() != Turn::Over && plies < DEFAULT_MAX_MOVES {
        let Some(mv) = game
            .random_move(&mut rng)
            .or_else(|| draw(&game, &mut rng, moves))
        else {
            break;
        };
        game.play(&mv);
        plies += 1;
    }
    *shared_rng = rng;
    (game, plies)
}

pub(crate) fn playouts<G: Game>(game: &G, games: u64, rng: &mut Rng) -> u64 {
    let mut moves = Moves::new();
    accelerated(
        #[inline(always)]
        || {
            let mut total = 0;
            for _ in 0..games {
                let (end, plies) = play_out(game.clone(), rng, &mut moves);
                // A playout is of no use without its result, so the timing includes it.
                std::hint::black_box(end.score(0));
                total += plies as u64;
            }
            total
        },
    )
}

pub(crate) fn perft<G: Game>(game: &G, depth: u8) -> u64 {
    count_lines(game, &mut vec![Moves::new(); depth.into()])
}

/// There is one list for each ply still to go.
fn count_lines<G: Game>(game: &G, lists: &mut [Moves<G::Move>]) -> u64 {
    let Some((moves, deeper)) = lists.split_first_mut() else {
        return 1;
    };
    if game.turn() == Turn::Over {
        return 0;
    }
    moves.clear();
    game.moves(moves);
    if deeper.is_empty() {
        return moves.len() as u64;
    }
    moves
        .iter()
        .map(|mv| count_lines(&after(game, mv), deeper))
        .sum()
}
