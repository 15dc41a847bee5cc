//! Running totals of a stream of records, in memory that hardly grows with their number.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use framework::{End, Error, Game, Record, Result};
use xxhash_rust::xxh3::xxh3_64;

use super::distinct::DistinctGames;
use super::elo::Duel;
use super::plan::{MAX_ENTRANTS, Settings};

/// Beyond this many, games whose twin has not come are counted on their own.
const MAX_WAITING: usize = 1 << 16;
const MAX_PROBLEMS: usize = 10;

#[derive(Clone, Default)]
pub(crate) struct Standing {
    pub(crate) name: String,
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    pub(crate) games: u64,
    total: f64,
}

impl Standing {
    pub(crate) fn score(&self) -> Option<f64> {
        (self.games > 0).then(|| crate::present::output::rounded(self.total / self.games as f64))
    }
}

/// A set of game indices, at about a bit each.
#[derive(Clone, Default)]
pub(crate) struct Indices(HashMap<u64, u64>);

impl Indices {
    pub(crate) fn contains(&self, index: u64) -> bool {
        self.0
            .get(&(index / 64))
            .is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    fn insert(&mut self, index: u64) -> bool {
        let is_new = !self.contains(index);
        *self.0.entry(index / 64).or_default() |= 1 << (index % 64);
        is_new
    }
}

/// What is known of one match, or of the games that belong to none.
#[derive(Default)]
struct Source {
    indices: Indices,
    /// The player that each entrant is.
    players: HashMap<(usize, String), usize>,
    /// Games waiting for their twin with the seats swapped: the two players, and half points.
    waiting: HashMap<u64, ((usize, usize), usize)>,
}

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) game: String,
    pub(crate) seats: usize,
    options: Option<BTreeMap<String, String>>,
    pub(crate) has_mixed_options: bool,
    pub(crate) seed: Option<u64>,
    pub(crate) games: u64,
    pub(crate) unfinished: u64,
    pub(crate) ends: BTreeMap<End, u64>,
    pub(crate) distinct: DistinctGames,
    /// The first few forfeits and errors.
    pub(crate) problems: Vec<String>,
    pub(crate) players: Vec<Standing>,
    /// Where each player came in the first match that it was seen in.
    places: Vec<(usize, usize)>,
    duels: BTreeMap<(usize, usize), Duel>,
    sources: HashMap<String, (usize, Source)>,
    /// The hashes of the games that belong to no match.
    casual: HashSet<u64>,
}

impl Tally {
    /// A tally that lists every entrant, even one that plays no game in this shard.
    pub(crate) fn for_match(id: &str, settings: &Settings) -> Self {
        let (game, seats) = (
            settings.setup.name().to_owned(),
            settings.setup.start().seats(),
        );
        let mut tally = Self {
            game,
            seats,
            seed: Some(settings.seed),
            ..Self::default()
        };
        for (entrant, player) in settings.entrants.iter().enumerate() {
            tally.player(id, entrant, &player.to_string());
        }
        tally
    }

    pub(crate) fn add(&mut self, record: &Record) -> Result<()> {
        let Some(end) = record.end else {
            self.unfinished += 1;
            return Ok(());
        };
        self.ensure_same_game(record)?;
        let id = record
            .match_id
            .clone()
            .unwrap_or_else(|| record.players.join("\n"));
        let is_new = match (&record.match_id, record.seed) {
            (Some(_), _) => self.source(&id).indices.insert(record.index),
            (None, Some(_)) => self.casual.insert(xxh3_64(record.to_json().as_bytes())),
            (None, None) => true,
        };
        if !is_new {
            return Ok(());
        }
        let entrant = |seat: usize| {
            record
                .entrants
                .as_ref()
                .map_or(seat, |entrants| entrants[seat])
        };
        let seated = record.players.iter().enumerate();
        let players: Vec<usize> = seated
            .map(|(seat, name)| self.player(&id, entrant(seat), name))
            .collect();
        if self.players.len() > MAX_ENTRANTS {
            return Err(Error::new(format!(
                "the records are over the limit of {MAX_ENTRANTS} players"
            )));
        }
        self.games += 1;
        *self.ends.entry(end).or_default() += 1;
        self.distinct.add(&record.moves);
        self.note_problem(record, end);
        if let Some(payoffs) = &record.payoffs {
            self.score(&players, payoffs);
            self.compare(&players, payoffs, record.match_id.as_deref(), record.index);
        }
        Ok(())
    }

    pub(crate) fn indices(&self, id: &str) -> Indices {
        self.sources
            .get(id)
            .map(|(_, source)| source.indices.clone())
            .unwrap_or_default()
    }

    /// The players in the order that they were entered.
    pub(crate) fn order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.players.len()).collect();
        order.sort_by_key(|&player| self.places[player]);
        order
    }

    /// How one player has done against another.
    pub(crate) fn duel(&self, player: usize, rival: usize) -> Duel {
        let duel = self
            .duels
            .get(&(player.min(rival), player.max(rival)))
            .copied()
            .unwrap_or_default();
        if player < rival {
            duel
        } else {
            duel.reversed()
        }
    }

    /// How the first player entered has done against the second.
    pub(crate) fn first_duel(&self) -> Duel {
        match self.order()[..] {
            [first, second, ..] => self.duel(first, second),
            _ => Duel::default(),
        }
    }

    fn ensure_same_game(&mut self, record: &Record) -> Result<()> {
        if self.seats == 0 {
            (self.game, self.seats) = (record.game.clone(), record.players.len());
        }
        if (&self.game, self.seats) != (&record.game, record.players.len()) {
            return Err(Error::new(format!(
                "this is a game of {:.40} for {}, but those before it are of {:.40} for {}",
                record.game,
                record.players.len(),
                self.game,
                self.seats
            )));
        }
        self.has_mixed_options |=
            *self.options.get_or_insert_with(|| record.options.clone()) != record.options;
        let are_shares =
            |payoffs: &Vec<f64>| payoffs.iter().all(|payoff| (0.0..=1.0).contains(payoff));
        match self.seats == 1 || record.payoffs.as_ref().is_none_or(are_shares) {
            true => Ok(()),
            false => Err(Error::new("a payoff is not between 0 and 1")),
        }
    }

    fn source(&mut self, id: &str) -> &mut Source {
        let number = self.sources.len();
        &mut self
            .sources
            .entry(id.to_owned())
            .or_insert_with(|| (number, Source::default()))
            .1
    }

    /// A name is the same player in every match, but entered twice in one, it is two players.
    fn player(&mut self, id: &str, entrant: usize, name: &str) -> usize {
        let key = (entrant, name.to_owned());
        if let Some(&player) = self.source(id).players.get(&key) {
            return player;
        }
        let (number, source) = &self.sources[id];
        let is_free = |player: usize| !source.players.values().any(|&taken| taken == player);
        let known = (0..self.players.len())
            .find(|&player| self.players[player].name == name && is_free(player));
        let player = known.unwrap_or(self.players.len());
        if known.is_none() {
            self.places.push((*number, entrant));
            self.players.push(Standing {
                name: name.to_owned(),
                ..Standing::default()
            });
        }
        self.source(id).players.insert(key, player);
        player
    }

    fn note_problem(&mut self, record: &Record, end: End) {
        if (end.is_forfeit() || end == End::Error) && self.problems.len() < MAX_PROBLEMS {
            let loser = record
                .payoffs
                .iter()
                .flatten()
                .position(|&payoff| payoff == 0.0);
            let culprit = loser.map_or(&record.game, |seat| &record.players[seat]);
            let problem = format!(
                "{culprit}: {end}: {}",
                record.reason.as_deref().unwrap_or("no reason was recorded")
            );
            if !self.problems.contains(&problem) {
                self.problems.push(problem);
            }
        }
    }

    fn score(&mut self, players: &[usize], payoffs: &[f64]) {
        for (&player, &payoff) in players.iter().zip(payoffs) {
            let standing = &mut self.players[player];
            standing.games += 1;
            standing.total += payoff;
            match payoff {
                _ if players.len() == 1 => {}
                1.0 => standing.wins += 1,
                0.0 => standing.losses += 1,
                _ => standing.draws += 1,
            }
        }
    }

    /// Counts the game as a duel between every two seats, which the higher payoff wins.
    fn compare(&mut self, players: &[usize], payoffs: &[f64], id: Option<&str>, index: u64) {
        let seats = 0..players.len();
        let ordered = seats
            .clone()
            .flat_map(|a| seats.clone().map(move |b| (a, b)));
        for (a, b) in ordered.filter(|&(a, b)| players[a] < players[b]) {
            let pair = (players[a], players[b]);
            let half_points = (1 + payoffs[a].total_cmp(&payoffs[b]) as i8) as usize;
            let mut twin = None;
            if let (Some(id), 2) = (id, players.len()) {
                let waiting = &mut self.source(id).waiting;
                twin = waiting
                    .remove(&(index / 2))
                    .filter(|&(players, _)| players == pair);
                if twin.is_none() && waiting.len() < MAX_WAITING {
                    waiting.insert(index / 2, (pair, half_points));
                }
            }
            self.duels
                .entry(pair)
                .or_default()
                .add(half_points, twin.map(|(_, half_points)| half_points));
        }
    }
}
