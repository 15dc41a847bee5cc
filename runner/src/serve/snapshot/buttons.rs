//! The moves that are made by a button, and not on the board.

use foldhash::HashSet;
use framework::{AnyGame, AnyMove, Game, Rng, Turn, View};

pub(super) const FEW_MOVES: usize = 12;
const MAX_STANDING_BUTTONS: usize = 80;
const SAMPLE_GAMES: usize = 8;
const SAMPLE_PLIES: usize = 120;

pub(super) fn off_the_board<'a>(
    view: Option<&View<AnyMove>>,
    moves: &'a [AnyMove],
) -> Vec<&'a AnyMove> {
    let mut placed: HashSet<&AnyMove> = HashSet::default();
    if let Some(view) = view.filter(|_| !moves.is_empty()) {
        placed.extend(view.tiles().filter_map(|(_, tile)| tile.mv.as_ref()));
        let routes = view.routes.iter();
        let sound = routes.filter(|(_, spots)| {
            !spots.is_empty() && spots.iter().all(|&spot| view.tile(spot).is_some())
        });
        placed.extend(sound.map(|(mv, _)| mv));
    }
    moves.iter().filter(|mv| !placed.contains(mv)).collect()
}

/// The buttons that keep their place all game, so that none appears where another was about to be
/// clicked. They are found by random games of our own, which say nothing of the real one.
pub(in crate::serve) fn standing(start: &AnyGame) -> Vec<String> {
    let mut rng = Rng::new(0);
    let mut met: Vec<String> = Vec::new();
    let mut most_buttons = 0;
    for _ in 0..SAMPLE_GAMES {
        let mut game = start.clone();
        for _ in 0..SAMPLE_PLIES {
            let moves = game.legal_moves();
            if moves.is_empty() {
                break;
            }
            if game.turn() != Turn::Chance {
                for notation in moves.iter().map(AnyMove::to_string) {
                    if met.len() == MAX_STANDING_BUTTONS {
                        return Vec::new();
                    } else if !met.contains(&notation) {
                        met.push(notation);
                    }
                }
                most_buttons = most_buttons.max(off_the_board(game.view().as_ref(), &moves).len());
            }
            game.play(&moves[rng.below(moves.len())]);
        }
    }
    // A long row is only worth its room if most of it can be used at once.
    let is_useful = met.len() <= FEW_MOVES || 5 * most_buttons >= 4 * met.len();
    if most_buttons > 0 && is_useful {
        met
    } else {
        Vec::new()
    }
}
