//! A table as the page draws it. `web/api.js` has the same shape as types.

use foldhash::HashSet;
use framework::{AnyGame, AnyMove, Game, Tile, Turn, View, seat_symbol};
use serde_json::{Value, json};

use super::tables::Table;
use crate::present::json::turn_json;
use crate::present::screen;

/// The table with its position after `ply` moves, or now. Only the position now offers moves.
pub(super) fn of(table: &Table, ply: Option<usize>) -> Value {
    let (referee, history) = (&table.referee, table.referee.history());
    let ply = ply.unwrap_or(usize::MAX).min(history.len());
    let (mut game, mut before) = (referee.setup().start().clone(), None);
    for (place, played) in history[..ply].iter().enumerate() {
        before = (place + 1 == ply).then(|| (game.view(), &played.mv));
        game.play(&played.mv);
    }
    let is_live = ply == history.len();
    let turn = if is_live { referee.turn() } else { game.turn() };
    let moves = if is_live && matches!(turn, Turn::Seat(_)) {
        game.legal_moves()
    } else {
        Vec::new()
    };
    let seat = |seat: usize| {
        let player = table.players[seat].entry().info().name();
        json!({ "name": game.seat_name(seat), "symbol": seat_symbol(seat), "player": player, "score": game.score(seat) })
    };
    let last = before.and_then(|(view, mv)| Some((view?, mv)));
    json!({
        "id": table.id,
        "version": table.version,
        "game": referee.setup().name(),
        "ms": table.ms,
        "ply": ply,
        "turn": turn_json(turn),
        "seats": (0..game.seats()).map(seat).collect::<Value>(),
        "moves": moves.iter().map(AnyMove::to_string).collect::<Value>(),
        "history": history.iter().map(|ply| json!({ "turn": turn_json(ply.turn), "move": ply.mv.to_string() })).collect::<Value>(),
        "text": game.to_string(),
        "view": view(&game, &moves, last),
        "verdict": referee.outcome().filter(|_| is_live).map(|_| screen::verdict(referee)),
        "record": table.record().to_json(),
    })
}

fn view(
    game: &AnyGame,
    legal: &[AnyMove],
    last: Option<(View<AnyMove>, &AnyMove)>,
) -> Option<Value> {
    let (view, legal) = (game.view()?, legal.iter().collect::<HashSet<&AnyMove>>());
    let marked = last
        .map(|(before, mv)| last_move(&before, &view, mv))
        .unwrap_or_default();
    let tile = |x: usize, y: usize, tile: &Tile<AnyMove>| {
        json!({
            "piece": tile.piece,
            "label": tile.label,
            "emphasis": tile.emphasis.to_string(),
            "move": tile.mv.as_ref().filter(|mv| legal.contains(mv)).map(AnyMove::to_string),
            "last": marked.contains(&(x, y)),
        })
    };
    let row = |(y, row): (usize, &Vec<Tile<AnyMove>>)| {
        row.iter()
            .enumerate()
            .map(|(x, cell)| tile(x, y, cell))
            .collect::<Value>()
    };
    Some(json!({
        "rows": view.rows.iter().enumerate().map(row).collect::<Value>(),
        "columnLabels": view.column_labels,
        "rowLabels": view.row_labels,
        "caption": view.caption,
    }))
}

/// The cells that show where a move went, so that no plugin has to say: those that stood for it
/// and changed, or failing that, those that gained a piece.
fn last_move(
    before: &View<AnyMove>,
    after: &View<AnyMove>,
    mv: &AnyMove,
) -> HashSet<(usize, usize)> {
    let (mut chosen, mut gained) = (HashSet::default(), HashSet::default());
    for (y, (old_row, new_row)) in before.rows.iter().zip(&after.rows).enumerate() {
        for (x, (old, new)) in old_row.iter().zip(new_row).enumerate() {
            let changed =
                (old.piece, &old.label, old.emphasis) != (new.piece, &new.label, new.emphasis);
            chosen.extend((changed && old.mv.as_ref() == Some(mv)).then_some((x, y)));
            gained.extend((changed && new.piece.is_some()).then_some((x, y)));
        }
    }
    if chosen.is_empty() { gained } else { chosen }
}
