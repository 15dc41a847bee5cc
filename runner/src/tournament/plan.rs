//! Which games a match consists of. Everything follows from the settings and a game's index.

use std::borrow::Cow;

use framework::{
    AnyPlayer, Error, ErrorKind, Game, GameSetup, Limits, PlayerSetup, Record, Referee,
};
use framework::{Result, Rng, Turn, guard};
use serde_json::json;

use crate::present::output::counted;
use crate::support::start::after_moves_flag;

pub(crate) const MAX_GAMES: u64 = 1_000_000_000;
pub(crate) const MAX_ENTRANTS: usize = 256;
const OPENING_ATTEMPTS: u64 = 1000;

enum Stream {
    Game,
    Chance,
    Opening,
}

/// All that decides the games of a match.
#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) setup: GameSetup,
    /// The moves that every game starts with.
    pub(crate) moves: String,
    pub(crate) entrants: Vec<PlayerSetup>,
    pub(crate) games_per_pairing: u64,
    pub(crate) opening_plies: usize,
    pub(crate) max_moves: usize,
    pub(crate) seed: u64,
}

pub(crate) struct Plan {
    pub(crate) settings: Settings,
    start: Referee,
    pairings: Vec<Vec<usize>>,
}

/// One game's place in the match.
pub(crate) struct Fixture {
    /// The games of one pairing in one round form a group: one for each rotation of the seats.
    pub(crate) group: u64,
    /// The games of a round share their opening and their chance.
    round: u64,
    pub(crate) entrants: Vec<usize>,
}

impl Plan {
    /// Checks the settings, and that every entrant can play the game.
    pub(crate) fn new(settings: Settings) -> Result<Self> {
        let start = after_moves_flag(&settings.setup, 0, &settings.moves)?;
        let pairings = pairings(start.position().seats(), settings.entrants.len())?;
        for entrant in &settings.entrants {
            // A panic costs only the games in which it happens.
            if let Some(error) = entrant
                .seat(start.position())
                .err()
                .filter(|error| error.kind() != ErrorKind::Panic)
            {
                return Err(error);
            }
        }
        let plan = Self {
            settings,
            start,
            pairings,
        };
        if plan.settings.opening_plies > 0 && plan.opening(0)?.outcome().is_some() {
            let plies = plan.settings.opening_plies;
            return Err(Error::new(format!(
                "random games end within {plies} plies, so --openings must be smaller"
            )));
        }
        Ok(plan)
    }

    pub(crate) fn total(&self) -> u64 {
        self.settings.games_per_pairing * self.pairings.len() as u64
    }

    /// The same for every run, shard and machine with these settings, and only for those.
    pub(crate) fn id(&self, sprt: Option<(f64, f64)>) -> String {
        let Settings {
            setup,
            entrants,
            games_per_pairing,
            opening_plies,
            max_moves,
            seed,
            ..
        } = &self.settings;
        let options: Vec<(&str, &str)> = setup.values().collect();
        let moves: Vec<String> = self
            .start
            .history()
            .iter()
            .map(|ply| ply.mv.to_string())
            .collect();
        let entrants: Vec<String> = entrants.iter().map(PlayerSetup::to_string).collect();
        let all = json!([
            setup.name(),
            options,
            moves,
            entrants,
            games_per_pairing,
            opening_plies,
            max_moves,
            seed,
            sprt
        ]);
        format!(
            "{:016x}",
            xxhash_rust::xxh3::xxh3_64(all.to_string().as_bytes())
        )
    }

    /// Round by round, so that a match that is stopped early is still even.
    pub(crate) fn fixture(&self, index: u64) -> Fixture {
        let (seats, pairings) = (self.pairings[0].len() as u64, self.pairings.len() as u64);
        let (full_rounds, left_over) = (
            self.settings.games_per_pairing / seats,
            self.settings.games_per_pairing % seats,
        );
        let (group, rotation) = match index.checked_sub(full_rounds * pairings * seats) {
            Some(late) => (full_rounds * pairings + late / left_over, late % left_over),
            None => (index / seats, index % seats),
        };
        let mut entrants = self.pairings[(group % pairings) as usize].clone();
        entrants.rotate_left(rotation as usize);
        Fixture {
            group,
            round: group / pairings,
            entrants,
        }
    }

    /// Something that plays games by their index, and keeps reusable players between them.
    pub(crate) fn worker(&self) -> impl FnMut(u64) -> Result<Referee> {
        let mut benched: Vec<Option<AnyPlayer>> =
            self.settings.entrants.iter().map(|_| None).collect();
        move |index| self.play(index, &mut benched)
    }

    pub(crate) fn record(&self, index: u64, referee: &Referee, id: &str) -> Record {
        let entrants = self.fixture(index).entrants;
        let names = entrants
            .iter()
            .map(|&entrant| self.settings.entrants[entrant].to_string());
        let mut record = Record::new(referee, names.collect());
        (record.index, record.entrants) = (index, Some(entrants));
        (record.match_id, record.match_seed) = (Some(id.to_owned()), Some(self.settings.seed));
        record
    }

    fn play(&self, index: u64, benched: &mut [Option<AnyPlayer>]) -> Result<Referee> {
        let Fixture {
            round, entrants, ..
        } = self.fixture(index);
        let opening = self.opening(round)?;
        let mut referee = self.referee(self.seed(Stream::Game, round, index), round, &opening)?;
        referee.end_endless_play(self.settings.max_moves);
        let seat = |&entrant: &usize| match benched[entrant].take() {
            Some(mut player) => guard(|| player.start(referee.position())).map(|()| player),
            None => self.settings.entrants[entrant].seat(referee.position()),
        };
        let mut players: Vec<Result<AnyPlayer>> = entrants.iter().map(seat).collect();
        while referee.outcome().is_none() {
            match referee.turn() {
                Turn::Seat(seat) => match &mut players[seat] {
                    Ok(player) => referee.ask(player.as_mut(), Limits::default())?,
                    Err(error) => referee.forfeit(&Error::failed(error.to_string())),
                },
                _ => referee.roll(),
            }
        }
        for (entrant, player) in entrants.into_iter().zip(players) {
            benched[entrant] = player.ok().filter(|player| player.reusable());
        }
        Ok(referee)
    }

    /// The starting moves and the round's random ones, tried again if they end the game.
    fn opening(&self, round: u64) -> Result<Cow<'_, Referee>> {
        let mut opening = Cow::Borrowed(&self.start);
        let plies = self.start.history().len() + self.settings.opening_plies;
        for attempt in (0..OPENING_ATTEMPTS).take_while(|_| self.settings.opening_plies > 0) {
            let mut referee = self.referee(
                self.seed(Stream::Opening, round, attempt),
                round,
                &self.start,
            )?;
            let mut random = PlayerSetup::parse("random")?.seat(referee.position())?;
            while referee.outcome().is_none() && referee.history().len() < plies {
                match referee.turn() {
                    Turn::Chance => referee.roll(),
                    _ => referee.ask(random.as_mut(), Limits::default())?,
                }
            }
            opening = Cow::Owned(referee);
            if opening.outcome().is_none() {
                break;
            }
        }
        Ok(opening)
    }

    /// A game with its own seed and its round's chance, after the moves of `opening`.
    fn referee(&self, seed: u64, round: u64, opening: &Referee) -> Result<Referee> {
        let mut referee = Referee::new(&self.settings.setup, seed);
        referee.set_chance_seed(self.seed(Stream::Chance, round, 0));
        opening
            .history()
            .iter()
            .try_for_each(|ply| referee.play(&ply.mv))?;
        Ok(referee)
    }

    /// Small enough to be exact in every JSON reader.
    fn seed(&self, stream: Stream, round: u64, number: u64) -> u64 {
        Rng::stream(self.settings.seed, &[stream as u64, round, number]).next_u64() >> 11
    }
}

fn pairings(seats: usize, entrants: usize) -> Result<Vec<Vec<usize>>> {
    let needed = match seats {
        _ if entrants > MAX_ENTRANTS => format!("at most {MAX_ENTRANTS} players"),
        1 if entrants >= 1 => return Ok((0..entrants).map(|entrant| vec![entrant]).collect()),
        2 if entrants >= 2 => {
            return Ok((0..entrants)
                .flat_map(|a| (a + 1..entrants).map(move |b| vec![a, b]))
                .collect());
        }
        3.. if entrants == seats => return Ok(vec![(0..seats).collect()]),
        1 | 2 => format!("at least {}", counted(seats as u64, "player")),
        _ => format!("exactly {seats} players, one for each seat"),
    };
    Err(Error::new(format!(
        "a match of this game takes {needed}, but -p named {entrants}"
    )))
}
