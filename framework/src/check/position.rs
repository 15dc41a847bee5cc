//! Checks of the required methods at one position.

use foldhash::{HashMap, HashSet};

use super::rule::{Breach, Rule, require};
use super::traced::Traced;
use crate::board::scoring::Scoring;
use crate::game::{Game, Turn, after, payoffs};
use crate::plugin::erased::mv::AnyMove;
use crate::support::hash::hash_of;
use crate::support::rng::Rng;

/// The default parser lists every move, so only a few are parsed back at each position.
const MOVES_PARSED: usize = 8;

/// All that the rules say about a position without moving.
#[derive(PartialEq)]
pub(super) struct Behaviour {
    pub(super) turn: Turn,
    pub(super) moves: Vec<AnyMove>,
    weights: Vec<u64>,
    scores: Vec<i64>,
}

impl Behaviour {
    pub(super) fn of(game: &Traced) -> Self {
        let (turn, moves) = (game.turn(), game.legal_moves());
        let weighed = moves.iter().filter(|_| turn == Turn::Chance);
        let weights = weighed.map(|mv| game.weight(mv)).collect();
        let scores = (0..game.seats()).map(|seat| game.score(seat)).collect();
        Self {
            turn,
            moves,
            weights,
            scores,
        }
    }

    /// What sets two behaviours apart, if anything. The order of the moves does not count.
    pub(super) fn difference(&self, other: &Self) -> Option<&'static str> {
        let weighed = |of: &Self| -> HashSet<(AnyMove, Option<u64>)> {
            of.moves
                .iter()
                .enumerate()
                .map(|(at, mv)| (mv.clone(), of.weights.get(at).copied()))
                .collect()
        };
        if self.turn != other.turn {
            Some("turns")
        } else if self.scores != other.scores {
            Some("scores")
        } else {
            (self != other && weighed(self) != weighed(other)).then_some("moves")
        }
    }
}

/// Checked before anything else, since a seat out of range would make the rest panic.
pub(super) fn seats(game: &Traced, seats: usize) -> Result<(), Breach> {
    require!(seats > 0, SeatInRange, "there are no seats");
    require!(
        game.seats() == seats,
        SeatInRange,
        "{seats} seats became {}",
        game.seats()
    );
    if let Turn::Seat(seat) = game.turn() {
        require!(
            seat < seats,
            SeatInRange,
            "it is the turn of seat {seat}, but there are {seats} seats"
        );
    }
    Ok(())
}

pub(super) fn scoring(game: &Traced, at_start: Scoring) -> Result<(), Breach> {
    let (scoring, seats) = (game.scoring(), game.seats());
    require!(
        scoring == at_start,
        ScoringFits,
        "`scoring` has changed during the game"
    );
    let (teams, manned) = (scoring.team_count(seats), scoring.captains(seats).count());
    require!(
        teams == manned,
        ScoringFits,
        "the teams are not numbered from 0 without a gap"
    );
    Ok(())
}

pub(super) fn moves(game: &Traced, now: &Behaviour, rng: &mut Rng) -> Result<(), Breach> {
    if now.turn == Turn::Over {
        let payoffs = payoffs(game);
        let (scoring, fault) = (game.scoring(), game.scoring().fault_in(&payoffs));
        let is_plain = payoffs.len() == 1 || scoring == Scoring::for_the_win();
        let rule = if is_plain {
            Rule::PayoffsAddUp
        } else {
            Rule::ScoringFits
        };
        if let Some(fault) = fault {
            return Err((rule, format!("the payoffs {payoffs:?} {fault}")));
        }
        let seats = || 0..payoffs.len();
        let is_apart = |&seat: &usize| {
            seats().any(|mate| {
                scoring.team_of(mate) == scoring.team_of(seat)
                    && now.scores[mate] != now.scores[seat]
            })
        };
        require!(
            seats().find(is_apart).is_none(),
            ScoringFits,
            "the scores {:?} differ within a team",
            now.scores
        );
        return Ok(());
    }
    require!(
        !now.moves.is_empty(),
        HasMoves,
        "the turn is {:?}, but there are no moves",
        now.turn
    );
    let mut by_notation: HashMap<String, &AnyMove> = HashMap::default();
    for mv in &now.moves {
        let notation = mv.to_string();
        let is_word = !notation.is_empty() && !notation.contains(char::is_whitespace);
        require!(is_word, OneWordNotation, "a move is written {notation:?}");
        let twin = by_notation.insert(notation, mv);
        require!(twin != Some(mv), DistinctMoves, "{mv} is listed twice");
        require!(
            twin.is_none(),
            UniqueNotation,
            "two different moves are both written {mv}"
        );
    }
    require!(
        *now == Behaviour::of(game),
        Deterministic,
        "asked twice, the position gave other moves or scores"
    );
    let mut total = Some(0_u64);
    for (mv, &weight) in now.moves.iter().zip(&now.weights) {
        require!(weight > 0, PositiveWeights, "{mv} has weight 0");
        total = total.and_then(|total| total.checked_add(weight));
    }
    require!(
        total.is_some(),
        PositiveWeights,
        "the weights' sum overflows"
    );
    let first = rng.below(now.moves.len());
    for mv in now
        .moves
        .iter()
        .cycle()
        .skip(first)
        .take(MOVES_PARSED.min(now.moves.len()))
    {
        let parsed = game.parse_move(&mv.to_string());
        let seen = parsed
            .as_ref()
            .map_or_else(|error| format!("the error \"{error}\""), AnyMove::to_string);
        require!(
            parsed.as_ref() == Ok(mv),
            NotationParses,
            "parsing \"{mv}\" gives {seen}"
        );
    }
    Ok(())
}

/// Makes a move on two clones, and returns one of them.
pub(super) fn play(game: &Traced, now: &Behaviour, mv: &AnyMove) -> Result<Traced, Breach> {
    let (text, hash, copy) = (game.to_string(), hash_of(game), game.clone());
    require!(
        copy == *game,
        HashMatchesEq,
        "a position is not equal to its own clone"
    );
    require!(
        hash_of(&copy) == hash,
        HashMatchesEq,
        "a position and its clone have different hashes"
    );
    let first = after(game, mv);
    let untouched =
        game.to_string() == text && hash_of(game) == hash && Behaviour::of(game) == *now;
    require!(
        untouched,
        IndependentClones,
        "playing {mv} on a clone changed the original"
    );
    let second = after(game, mv);
    require!(
        first == second,
        Deterministic,
        "playing {mv} twice gave different positions"
    );
    seats(&first, game.seats())?;
    let same = Behaviour::of(&first) == Behaviour::of(&second);
    require!(
        same,
        Deterministic,
        "playing {mv} twice gave different turns, moves or scores"
    );
    Ok(first)
}

/// Compares a position with one that was reached in another way.
pub(super) fn pair(
    game: &Traced,
    now: &Behaviour,
    other: &Traced,
    rng: &mut Rng,
) -> Result<(), Breach> {
    let difference = now.difference(&Behaviour::of(other));
    if game != other {
        // Rust allows this, but `alphabeta` trusts a 64-bit hash.
        require!(
            difference.is_none(),
            HashMatchesEq,
            "it has the same hash as a different position"
        );
        return Ok(());
    }
    if let Some(what) = difference {
        return Err((
            Rule::EqualPositionsAgree,
            format!("it equals a position with other {what}"),
        ));
    }
    require!(
        hash_of(game) == hash_of(other),
        HashMatchesEq,
        "it equals a position with another hash"
    );
    if let Some(mv) = now.moves.get(rng.below(now.moves.len())) {
        require!(
            after(game, mv) == after(other, mv),
            EqualPositionsAgree,
            "it equals a position where {mv} leads elsewhere"
        );
    }
    Ok(())
}
