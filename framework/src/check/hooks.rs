//! Checks of the optional hooks against the plain rules.

use foldhash::{HashMap, HashSet};

use super::position::Behaviour;
use super::rule::{Breach, require};
use super::traced::Traced;
use crate::game::{Game, Turn, after};
use crate::plugin::erased::mv::AnyMove;
use crate::solver::sides::Stakes;
use crate::support::moves::Moves;
use crate::support::rng::Rng;

/// About how many positions a look ahead for `search_moves` may visit.
const LOOKAHEAD_POSITIONS: f64 = 3000.0;

/// Checks the hooks at one position. The `thorough` checks cost thousands of positions.
pub(super) fn all(
    game: &Traced,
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

pub(super) fn is_legal(game: &Traced, now: &Behaviour, mv: &AnyMove) -> Result<(), Breach> {
    let listed = now.moves.contains(mv);
    require!(
        game.is_legal(mv) == listed,
        HooksAgree,
        "`is_legal` and `moves` disagree about {mv}"
    );
    Ok(())
}

fn appearance(game: &Traced) -> Result<(), Breach> {
    let names: HashSet<String> = (0..game.seats()).map(|seat| game.seat_name(seat)).collect();
    require!(
        names.len() == game.seats(),
        HooksAgree,
        "`seat_name` gives two seats the same name"
    );
    Ok(())
}

fn random_move(game: &Traced, now: &Behaviour, draws: usize, rng: &mut Rng) -> Result<(), Breach> {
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

fn key(game: &Traced) -> Result<(), Breach> {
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
fn futures(game: &Traced) -> Vec<(Option<u64>, Option<usize>, Option<u64>)> {
    let own_seat = |game: &Traced| {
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

fn search_moves(game: &Traced, now: &Behaviour, seat: usize, thorough: bool) -> Result<(), Breach> {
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
    if dropped.is_empty() {
        return Ok(());
    }
    let depth = if thorough {
        LOOKAHEAD_POSITIONS.log(now.moves.len() as f64 + 1.0) as u32
    } else {
        1
    };
    let bound =
        |mv: &AnyMove, hope: Hope| bound(&after(game, mv), seat, depth.saturating_sub(1), hope);
    let best_kept = (kept.iter().map(|mv| bound(mv, Hope::Most))).fold(Worth::LEAST, Worth::higher);
    for mv in now.moves.iter().filter(|mv| dropped.contains(mv)) {
        require!(
            bound(mv, Hope::Least) <= best_kept,
            HooksAgree,
            "`search_moves` leaves out {mv}, which does better than all it lists"
        );
    }
    Ok(())
}

/// A payoff, and then how welcome its timing is: a quick win, a slow loss.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Worth(f64, i64);

impl Worth {
    const LEAST: Self = Self(f64::MIN, 0);
    const MOST: Self = Self(f64::MAX, 0);

    fn higher(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    fn lower(self, other: Self) -> Self {
        if other < self { other } else { self }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Hope {
    Least,
    Most,
}

/// The least that `seat` is sure of, or the most that it can hope for, by a look `depth` plies ahead.
fn bound(game: &Traced, seat: usize, depth: u32, hope: Hope) -> Worth {
    let (scoring, stakes) = (game.scoring(), Stakes::of(game));
    let is_duel = stakes == Ok(Stakes::Win);
    match (game.turn(), hope) {
        (Turn::Over, _) => Worth(
            game.payoff(seat),
            match game.payoff(seat) {
                1.0 if is_duel => i64::from(depth) + 1,
                0.0 if is_duel => -i64::from(depth) - 1,
                _ => 0,
            },
        ),
        (Turn::Seat(mover), _) if depth > 0 => {
            let moves = game.legal_moves();
            let worths = moves
                .iter()
                .map(|mv| bound(&after(game, mv), seat, depth - 1, hope));
            // Only in a duel is a rival sure to do its worst.
            let helps = scoring.team_of(mover) == scoring.team_of(seat)
                || (hope == Hope::Most && stakes.is_err());
            if helps {
                worths.fold(Worth::LEAST, Worth::higher)
            } else {
                worths.fold(Worth::MOST, Worth::lower)
            }
        }
        (Turn::Seat(_), _) if !scoring.is_for_points() => Worth(f64::from(hope == Hope::Most), 0),
        (_, Hope::Least) => Worth::LEAST,
        (_, Hope::Most) => Worth::MOST,
    }
}
