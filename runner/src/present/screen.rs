//! Positions, moves and results, as a person reads them.

use std::io::{self, IsTerminal};

use anstyle::{AnsiColor, Style};
use framework::{AnyGame, AnyMove, Emphasis, End, Game, Ply, Referee, Tile, Turn, View};

use crate::present::output::{self, BOLD, DIM, printable};

pub(crate) fn is_terminal() -> bool {
    io::stdout().is_terminal()
}

fn seat_style(seat: usize) -> Style {
    use AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
    let colours = [Red, Cyan, Yellow, Magenta, Green, Blue];
    colours[seat % colours.len()].on_default().bold()
}

/// The game's own text, or if `fancy` and it has one, its view with colours and coordinates.
pub(crate) fn picture(game: &AnyGame, fancy: bool) -> String {
    let Some(view) = fancy.then(|| game.view()).flatten() else {
        return game.to_string().trim_end_matches('\n').to_owned();
    };
    let mut parts: Vec<String> = bands(&view)
        .iter()
        .map(|band| band.to_text(paint))
        .collect();
    if !view.caption.is_empty() {
        parts.push(view.caption);
    } else if (0..game.seats()).any(|seat| game.score(seat) > 1) {
        let score = |seat: usize| format!("{} {}", game.seat_name(seat), game.score(seat));
        parts.push(format!(
            "Score: {}",
            (0..game.seats()).map(score).collect::<Vec<_>>().join(", ")
        ));
    }
    format!("\n{}", parts.join("\n"))
}

fn paint(tile: &Tile<AnyMove>, text: &str) -> String {
    let style = match (tile.piece, tile.emphasis) {
        (Some(seat), _) => seat_style(seat),
        (_, Emphasis::Focus) => BOLD.invert(),
        (_, Emphasis::Zone) => AnsiColor::Green.on_default(),
        (_, Emphasis::Blocked | Emphasis::Wall) => AnsiColor::Yellow.on_default(),
        _ => Style::new(),
    };
    format!("{style}{text}{style:#}")
}

/// The grid cut into runs of columns that fit the terminal, so that no line wraps under another.
fn bands(view: &View<AnyMove>) -> Vec<View<AnyMove>> {
    let columns = view.rows.first().map_or(0, Vec::len);
    let grid = view.clone().caption("");
    let needed = grid
        .to_string()
        .lines()
        .map(|line| line.chars().count())
        .max()
        .unwrap_or(0);
    let count = needed
        .div_ceil(output::terminal_width().saturating_sub(5).max(20))
        .max(1);
    let per_band = columns.div_ceil(count).max(1);
    let band = |first: usize| {
        let mut band = grid
            .clone()
            .column_labels(view.column_labels.iter().skip(first).take(per_band));
        for row in &mut band.rows {
            *row = row.iter().skip(first).take(per_band).cloned().collect();
        }
        band
    };
    (0..columns).step_by(per_band).map(band).collect()
}

pub(crate) fn legal_moves(game: &AnyGame) -> String {
    let moves = game.legal_moves();
    let total: f64 = moves
        .iter()
        .filter(|_| game.turn() == Turn::Chance)
        .map(|mv| game.weight(mv) as f64)
        .sum();
    let word = |mv: &AnyMove| match game.turn() {
        Turn::Chance => format!("{mv}\u{a0}({}/{total})", game.weight(mv)),
        _ => mv.to_string(),
    };
    format!(
        "Legal moves: {}",
        moves.iter().map(word).collect::<Vec<_>>().join(" ")
    )
}

/// Says who made a move, and if it was a bot, which.
pub(crate) fn announcement(game: &AnyGame, ply: &Ply, bot: Option<&str>) -> String {
    let Turn::Seat(seat) = ply.turn else {
        return format!("{DIM}Chance:{DIM:#} {}", ply.mv);
    };
    let (style, bot) = (
        seat_style(seat),
        bot.map_or(String::new(), |bot| format!(" ({bot})")),
    );
    format!(
        "{style}{}{style:#}{bot} plays {BOLD}{}{BOLD:#}",
        game.seat_name(seat),
        ply.mv
    )
}

/// How the game ended. The last line starts with "Game over!" if it has a result.
pub(crate) fn verdict(referee: &Referee) -> String {
    let (game, Some(outcome)) = (referee.position(), referee.outcome()) else {
        return "The game is not finished.".to_owned();
    };
    let reason = printable(
        outcome
            .reason
            .as_deref()
            .unwrap_or("no reason was recorded"),
    );
    let Some(payoffs) = &outcome.payoffs else {
        return format!("The game has no result: {reason}.");
    };
    let cause = match (outcome.end, game.turn()) {
        (End::Repetition, _) => "The same position has come up a third time.\n".to_owned(),
        (End::MoveLimit, _) => format!(
            "The limit of {} moves has been reached.\n",
            referee.history().len()
        ),
        (end, Turn::Seat(seat)) if end.is_forfeit() => {
            format!("{} forfeits ({end}): {reason}.\n", game.seat_name(seat))
        }
        _ => String::new(),
    };
    let best = payoffs.iter().copied().fold(f64::MIN, f64::max);
    let winners: Vec<String> = (0..payoffs.len())
        .filter(|&seat| payoffs[seat] == best)
        .map(|seat| game.seat_name(seat))
        .collect();
    let result = match winners.as_slice() {
        [alone] if payoffs.len() == 1 => format!("{alone} scores {best}."),
        [winner] => format!("{winner} wins."),
        [others @ .., last] if winners.len() < payoffs.len() => {
            format!("{} and {last} share the win.", others.join(", "))
        }
        _ => "Tie game!".to_owned(),
    };
    format!("{cause}Game over! {result}")
}
