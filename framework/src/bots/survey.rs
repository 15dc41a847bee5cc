//! A game declares neither its chance nor its move order, so a few random games find out.

use crate::game::{Game, Turn, draw};
use crate::support::guard::guard;
use crate::support::moves::Moves;
use crate::support::rng::Rng;

const GAMES: usize = 8;
const PLIES: usize = 200;

#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) has_chance: bool,
    /// Whether `search_moves` ever differs from `moves`.
    pub(crate) orders_moves: bool,
}

pub(crate) fn survey<G: Game>(start: &G) -> Findings {
    let mut findings = Findings::default();
    let mut rng = Rng::new(0);
    let (mut plain, mut ordered) = (Moves::new(), Moves::new());
    for _ in 0..GAMES {
        let mut game = start.clone();
        // A panic here would stop a whole match; in the game proper it costs that game only.
        let stopped_at = guard(|| {
            for _ in 0..PLIES {
                let Turn::Seat(_) = game.turn() else { break };
                let Some(mv) = draw(&game, &mut rng, &mut plain) else {
                    break;
                };
                ordered.clear();
                game.search_moves(&mut ordered);
                findings.orders_moves |= *plain != *ordered;
                game.play(&mv);
            }
            Ok(game.turn())
        });
        findings.has_chance |= stopped_at == Ok(Turn::Chance);
    }
    findings
}
