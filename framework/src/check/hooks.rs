//! Checks of the optional hooks against the plain rules.

use foldhash::{HashMap, HashSet};

use super::position::Behaviour;
use super::rule::{Breach, require};
use crate::game::{Game, Turn, after};
use crate::plugin::erased::game::AnyGame;
use crate::plugin::erased::mv::AnyMove;
use crate::support::moves::Moves;
use crate::support::rng::Rng;

/// About how many positions a look ahead for `search_moves` may visit.
const LOOKAHEAD_POSITIONS: f64 = 3000.0;

/// Checks the hooks at one position. The `thorough` checks cost thousands of positions.
pub(super) fn all(
    game: &AnyGame,
    now: &Behaviour,
    thorough: bool,
    rng: &mut Rng,
) -> Result<(), Breach> {
    appearance(game)?;
    if now.turn == Turn::Over {
        return Ok(());
    }
    random_move(
        game,
        now,
        if thorough {
            (200 * now.moves.len()).min(20_000)
        } else {
            1
        },
        rng,
    )?;
    key(game)?;
    if let Turn::Seat(seat) = now.turn {
        // Any value is right for these two, so only a panic can be found.
        let _ = (game.move_hint(), game.evaluate(seat), game.evaluate(0));
        search_moves(game, now, seat, thorough)?;
    }
    Ok(())
}

pub(super) fn is_legal(game: &AnyGame, now: &Behaviour, mv: &AnyMove) -> Result<(), Breach> {
    let listed = now.moves.contains(mv);
    require!(
        game.is_legal(mv) == listed,
        HooksAgree,
        "`is_legal` and `moves` disagree about {mv}"
    );
    Ok(())
}

fn appearance(game: &AnyGame) -> Result<(), Breach> {
    let names: HashSet<String> = (0..game.seats()).map(|seat| game.seat_name(seat)).collect();
    require!(
        names.len() == game.seats(),
        HooksAgree,
        "`seat_name` gives two seats the same name"
    );
    for tile in game
        .view()
        .iter()
        .flat_map(|view| view.rows.iter().flatten())
    {
        let seat = tile.piece.unwrap_or(0);
        require!(
            seat < game.seats(),
            HooksAgree,
            "`view` shows a piece of seat {seat}, which does not exist"
        );
    }
    Ok(())
}

fn random_move(game: &AnyGame, now: &Behaviour, draws: usize, rng: &mut Rng) -> Result<(), Breach> {
    let mut counts: HashMap<&AnyMove, f64> = now.moves.iter().map(|mv| (mv, 0.0)).collect();
    for _ in 0..draws {
        let Some(mv) = game.random_move(rng) else {
            return Ok(());
        };
        require!(
            counts.contains_key(&mv),
            HooksAgree,
            "`random_move` gave {mv}, which is not legal"
        );
        counts
            .get_mut(&mv)
            .into_iter()
            .for_each(|count| *count += 1.0);
    }
    let weight = |mv: &AnyMove| {
        if now.turn == Turn::Chance {
            game.weight(mv) as f64
        } else {
            1.0
        }
    };
    let total: f64 = now.moves.iter().map(weight).sum();
    for mv in &now.moves {
        let (count, expected) = (counts[mv], draws as f64 * weight(mv) / total);
        // Six standard deviations and more: a fair hook is never accused.
        let is_fair = (count - expected).abs() < 6.0 * expected.sqrt() + 10.0;
        require!(
            is_fair,
            HooksAgree,
            "`random_move` gave {mv} {count} times in {draws}, not about {expected:.0}"
        );
    }
    Ok(())
}

fn key(game: &AnyGame) -> Result<(), Breach> {
    let Some(key) = game.key() else { return Ok(()) };
    let twin = game.with_key(key).filter(|twin| twin.key() == Some(key));
    require!(
        twin.is_some(),
        HooksAgree,
        "`with_key` does not give a position with the same `key`"
    );
    let same_future = twin.is_some_and(|twin| futures(&twin) == futures(game));
    require!(
        same_future,
        HooksAgree,
        "`key` loses something: the position from `with_key` plays on differently"
    );
    Ok(())
}

/// Where each move leads as the solver sees it: its weight, who is next, and the key or payoff.
fn futures(game: &AnyGame) -> Vec<(Option<u64>, Option<usize>, Option<u64>)> {
    let own_seat = |game: &AnyGame| {
        if let Turn::Seat(seat) = game.turn() {
            seat
        } else {
            0
        }
    };
    let future = |mv: &AnyMove| {
        let (child, seats) = (after(game, mv), game.seats());
        let weight = (game.turn() == Turn::Chance).then(|| game.weight(mv));
        match child.turn() {
            Turn::Over => (weight, None, Some(child.payoff(own_seat(game)).to_bits())),
            _ => (
                weight,
                Some((own_seat(&child) + seats - own_seat(game)) % seats),
                child.key(),
            ),
        }
    };
    let mut futures: Vec<_> = game.legal_moves().iter().map(future).collect();
    futures.sort_unstable();
    futures
}

fn search_moves(
    game: &AnyGame,
    now: &Behaviour,
    seat: usize,
    thorough: bool,
) -> Result<(), Breach> {
    let mut kept = Moves::new();
    game.search_moves(&mut kept);
    require!(!kept.is_empty(), HooksAgree, "`search_moves` lists nothing");
    let mut dropped: HashSet<&AnyMove> = now.moves.iter().collect();
    for mv in kept.iter() {
        require!(
            dropped.remove(mv),
            HooksAgree,
            "`search_moves` lists {mv} twice, or though it is not legal"
        );
    }
    if dropped.is_empty() || game.seats() != 2 {
        return Ok(());
    }
    let depth = if thorough {
        LOOKAHEAD_POSITIONS.log(now.moves.len() as f64 + 1.0) as u32
    } else {
        1
    };
    let value = |mv: &AnyMove| minimax(&after(game, mv), seat, depth.saturating_sub(1));
    let Some(values) = kept.iter().map(value).collect::<Option<Vec<i32>>>() else {
        return Ok(());
    };
    for mv in now.moves.iter().filter(|mv| dropped.contains(mv)) {
        let matched = value(mv).is_none_or(|value| values.iter().any(|&kept| kept >= value));
        require!(
            matched,
            HooksAgree,
            "`search_moves` leaves out {mv}, which does better than all it lists"
        );
    }
    Ok(())
}

/// Above 0 if `seat` can force a win within `depth` plies, below 0 if it must lose, the sooner the
/// further from 0. `None` if chance has a say.
fn minimax(game: &AnyGame, seat: usize, depth: u32) -> Option<i32> {
    match game.turn() {
        Turn::Over => Some((2.0 * game.payoff(seat) - 1.0) as i32 * (depth as i32 + 1)),
        Turn::Chance => None,
        Turn::Seat(_) if depth == 0 => Some(0),
        Turn::Seat(mover) => {
            let moves = game.legal_moves();
            let values = moves
                .iter()
                .map(|mv| minimax(&after(game, mv), seat, depth - 1));
            let values = values.collect::<Option<Vec<i32>>>()?.into_iter();
            if mover == seat {
                values.max()
            } else {
                values.min()
            }
        }
    }
}
