//! Walking the rules without judgement: random games, and perft counts.

use crate::game::{DEFAULT_MAX_MOVES, Game, Turn, after, draw};
use crate::support::bits::accelerated;
use crate::support::moves::Moves;
use crate::support::rng::Rng;

/// How many games are played side by side. Each move must wait for the one before it, but the
/// processor can work on other games meanwhile.
pub(crate) const LANES: usize = 4;

/// Makes a random move, and says whether there was one.
#[inline(always)]
fn step<G: Game>(game: &mut G, rng: &mut Rng, moves: &mut Moves<G::Move>) -> bool {
    let mv = match game.random_move(rng) {
        None => draw(game, rng, moves),
        found => found,
    };
    mv.map(|mv| game.play(&mv)).is_some()
}

/// Plays at random until the game ends or the referee would stop it. Gives the moves made too.
#[inline(never)]
pub(crate) fn play_out<G: Game>(
    game: G,
    shared_rng: &mut Rng,
    moves: &mut Moves<G::Move>,
) -> (G, usize) {
    accelerated(
        #[inline(always)]
        || {
            // Local copies can live in registers.
            let (mut game, mut rng) = (game, shared_rng.clone());
            let mut plies = 0;
            while game.turn() != Turn::Over
                && plies < DEFAULT_MAX_MOVES
                && step(&mut game, &mut rng, moves)
            {
                plies += 1;
            }
            *shared_rng = rng;
            (game, plies)
        },
    )
}

/// Random games in progress.
pub(crate) struct Lanes<G> {
    games: [G; LANES],
    /// How many moves every lane has made, and how many it had when its game began.
    rounds: usize,
    starts: [usize; LANES],
}

impl<G: Game> Lanes<G> {
    pub(crate) fn new(games: [G; LANES]) -> Self {
        Self {
            games,
            rounds: 0,
            starts: [0; LANES],
        }
    }

    /// Plays on in every lane until one's game ends or the referee would stop it, and says which.
    #[inline(never)]
    pub(crate) fn advance(&mut self, rng: &mut Rng, moves: &mut Moves<G::Move>) -> usize {
        accelerated(
            #[inline(always)]
            || self.advance_inline(rng, moves),
        )
    }

    #[inline(always)]
    fn advance_inline(&mut self, shared_rng: &mut Rng, moves: &mut Moves<G::Move>) -> usize {
        let mut rng = shared_rng.clone();
        let last_round = self.starts.into_iter().fold(usize::MAX, usize::min) + DEFAULT_MAX_MOVES;
        let mut rounds = self.rounds;
        let lane = 'playing: loop {
            let mut ended = 0_u32;
            for (lane, game) in self.games.iter().enumerate() {
                ended |= u32::from(game.turn() == Turn::Over) << lane;
            }
            if ended != 0 {
                break ended.trailing_zeros() as usize;
            } else if rounds >= last_round {
                break (0..LANES)
                    .min_by_key(|&lane| self.starts[lane])
                    .unwrap_or(0);
            }
            rounds += 1;
            for (lane, game) in self.games.iter_mut().enumerate() {
                if !step(game, &mut rng, moves) {
                    break 'playing lane;
                }
            }
        };
        (self.rounds, *shared_rng) = (rounds, rng);
        lane % LANES
    }

    /// A lane's game, and the moves that it has made.
    #[inline(always)]
    pub(crate) fn game(&self, lane: usize) -> (&G, usize) {
        (&self.games[lane], self.rounds - self.starts[lane])
    }

    #[inline(always)]
    pub(crate) fn restart(&mut self, lane: usize, game: G) {
        (self.games[lane], self.starts[lane]) = (game, self.rounds);
    }
}

pub(crate) fn playouts<G: Game>(game: &G, games: u64, rng: &mut Rng) -> u64 {
    let mut moves = Moves::new();
    // A playout is of no use without its result, so the timing includes it.
    let length = |end: &G, plies: usize| {
        std::hint::black_box(end.score(0));
        plies as u64
    };
    let mut lanes = Lanes::new(std::array::from_fn(|_| game.clone()));
    let mut total = 0;
    for _ in LANES as u64..games {
        let lane = lanes.advance(rng, &mut moves);
        let (end, plies) = lanes.game(lane);
        total += length(end, plies);
        lanes.restart(lane, game.clone());
    }
    for lane in (0..LANES).take(games.try_into().unwrap_or(LANES)) {
        let (game, so_far) = lanes.game(lane);
        let (end, plies) = play_out(game.clone(), rng, &mut moves);
        total += length(&end, (so_far + plies).min(DEFAULT_MAX_MOVES));
    }
    total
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
