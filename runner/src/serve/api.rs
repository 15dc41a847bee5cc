//! The routes behind the page. They are private to it, and may change.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router};
use framework::{
    Error, Game, GameSetup, Limits, PlayerSetup, Referee, Result, Turn, guard, registry,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use super::failure::Failure;
use super::tables::{Seating, Table, Tables, ensure_within_limit};
use super::{bots, snapshot};
use crate::files::records::Reader;
use crate::present::json::describe;
use crate::support::seats::{self, HUMAN, is_human};
use crate::support::start::random_seed;

const DEFAULT_MS: u64 = 500;

struct Server {
    seed: Option<u64>,
    tables: Tables,
    resting: bots::Resting,
    thinkers: Arc<Semaphore>,
}

type Shared = State<Arc<Server>>;
type Reply = Result<Json<Value>, Failure>;

pub(super) fn router(seed: Option<u64>) -> Router {
    let thinkers = Arc::new(Semaphore::new(bots::MAX_THINKERS));
    Router::new()
        .route("/catalog", get(catalog))
        .route("/preview", post(preview))
        .route("/games", post(create))
        .route("/records", post(open))
        .route(
            "/games/{id}",
            get(|server, Path(id)| look(server, id, None)).post(act),
        )
        .route(
            "/games/{id}/{ply}",
            get(|server, Path((id, ply))| look(server, id, Some(ply))),
        )
        .with_state(Arc::new(Server {
            seed,
            tables: Tables::default(),
            resting: Default::default(),
            thinkers,
        }))
}

/// Runs plugin code off the server's thread. A panic or a stall fails this request only.
async fn work(job: impl FnOnce() -> Result<Value, Failure> + Send + 'static) -> Reply {
    let job = tokio::task::spawn_blocking(|| guard(|| Ok(job())));
    match tokio::time::timeout(3 * bots::MAX_THINKING, job).await {
        Ok(Ok(done)) => done?.map(Json),
        _ => Err(Failure::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "the plugin did not answer in time",
        )),
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body)
        .map_err(|error| Error::new(format!("the request is faulty: {error}")))
}

async fn catalog() -> Reply {
    work(|| {
        let games: Value = registry::games()?
            .iter()
            .map(|game| describe(game.info(), &game.options()))
            .collect();
        Ok(games)
    })
    .await
}

#[derive(Deserialize)]
struct Choice {
    game: String,
    #[serde(default)]
    options: BTreeMap<String, String>,
    /// Random moves to make before a preview, since an empty board says little about a game.
    #[serde(default)]
    plies: u8,
}

impl Choice {
    fn setup(&self) -> Result<GameSetup> {
        GameSetup::from_values(&self.game, &self.options)
    }
}

/// An early position for some options, and the players that can sit at it.
async fn preview(body: Bytes) -> Reply {
    work(move || {
        let choice: Choice = parse(&body)?;
        let setup = choice.setup()?;
        let mut referee = Referee::new(&setup, 0);
        let mut random = PlayerSetup::parse("random")?.seat(setup.start())?;
        for _ in 0..choice.plies {
            referee.ask(random.as_mut(), Limits::default())?;
            referee.roll();
        }
        let people = Seating {
            players: vec![HUMAN.to_owned(); setup.start().seats()],
            ms: DEFAULT_MS,
        };
        let mut preview = snapshot::of(&Table::new(referee, &people)?, None);
        preview["notes"] = setup.notes().into();
        preview["players"] = suitable_players(&setup)?;
        Ok(preview)
    })
    .await
}

fn suitable_players(setup: &GameSetup) -> Result<Value> {
    let can_play = |name: &str| {
        bots::player(name, DEFAULT_MS)
            .and_then(|player| player.seat(setup.start()))
            .is_ok()
    };
    let infos = bots::offered()?
        .into_iter()
        .map(|entry| entry.info())
        .filter(|info| can_play(info.name()));
    Ok(infos
        .map(|info| json!({ "name": info.name(), "summary": info.summary() }))
        .collect())
}

async fn create(State(server): Shared, body: Bytes) -> Reply {
    work(move || {
        let referee = Referee::new(
            &parse::<Choice>(&body)?.setup()?,
            server.seed.map_or_else(random_seed, Ok)?,
        );
        Ok(server.open(Table::new(referee, &parse(&body)?)?)?)
    })
    .await
}

async fn open(State(server): Shared, body: Bytes) -> Reply {
    work(move || {
        let record = Reader::new("the file".to_owned(), Cursor::new(body)).only()?;
        ensure_within_limit(record.moves.len())?;
        let referee = record.replay()?;
        // Only a recorded bot's name is taken, never its options. A person stands in for the rest.
        let stand_in = |name: &String| {
            let name = seats::recorded_entry(name)?.info().name();
            bots::player(name, DEFAULT_MS)
                .and_then(|player| player.seat(referee.setup().start()))
                .ok()
                .map(|_| name)
        };
        let players = record
            .players
            .iter()
            .map(|name| stand_in(name).unwrap_or(HUMAN).to_owned())
            .collect();
        Ok(server.open(Table::new(
            referee,
            &Seating {
                players,
                ms: DEFAULT_MS,
            },
        )?)?)
    })
    .await
}

async fn look(State(server): Shared, id: String, ply: Option<usize>) -> Reply {
    work(move || Ok(snapshot::of(&server.tables.get(&id, None)?, ply))).await
}

#[derive(Deserialize)]
struct Request {
    version: u64,
    #[serde(flatten)]
    action: Action,
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
enum Action {
    /// A person's move.
    Play {
        notation: String,
    },
    /// A bot's move, or chance's.
    Step,
    Undo,
    Hint,
    Seat(Seating),
}

async fn act(State(server): Shared, Path(id): Path<String>, body: Bytes) -> Reply {
    let Request { version, action } = parse(&body)?;
    let mut permit = None;
    if let Action::Step | Action::Hint = action {
        let turn = tokio::time::timeout(
            3 * bots::MAX_THINKING,
            Arc::clone(&server.thinkers).acquire_owned(),
        );
        permit = Some(turn.await.map_err(|_| {
            Failure::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "too many bots are thinking",
            )
        })?);
    }
    work(move || {
        // Held until the bot is done, even if the page has stopped waiting.
        let _permit = permit;
        let mut table = server.tables.get(&id, Some(version))?;
        if let Some(hint) = server.apply(&mut table, action)? {
            return Ok(json!({ "hint": hint }));
        }
        table.ensure_keepable()?;
        table.version += 1;
        let snapshot = snapshot::of(&table, None);
        server.tables.put(table).map(|()| snapshot)
    })
    .await
}

impl Server {
    fn open(&self, table: Table) -> Result<Value> {
        let snapshot = snapshot::of(&table, None);
        self.tables.open(table);
        Ok(snapshot)
    }

    /// Changes the table, or returns the hint that was asked for.
    fn apply(&self, table: &mut Table, action: Action) -> Result<Option<String>> {
        let Table {
            id,
            referee,
            players,
            ..
        } = table;
        let mover = |turn: Turn| {
            if let Turn::Seat(seat) = turn {
                players.get(seat)
            } else {
                None
            }
        };
        match (action, mover(referee.turn())) {
            (Action::Seat(seating), _) => table.seat(&seating)?,
            (Action::Undo, _) => {
                let by_person = |ply: &framework::Ply| mover(ply.turn).is_some_and(is_human);
                let history = referee.history();
                let last = history.iter().rposition(by_person).or_else(|| {
                    history
                        .len()
                        .checked_sub(1)
                        .filter(|_| !players.iter().any(is_human))
                });
                referee.undo_to(last.ok_or_else(|| Error::new("there is no move to undo"))?);
            }
            (Action::Play { notation }, Some(player)) if is_human(player) => {
                referee.play_text(&notation)?
            }
            (Action::Hint, Some(_)) => {
                let adviser: PlayerSetup = bots::player("mcts", DEFAULT_MS)?;
                return Ok(Some(
                    self.resting.choose(id, &adviser, referee)?.to_string(),
                ));
            }
            (Action::Step, Some(bot)) if !is_human(bot) => {
                referee.play(&self.resting.choose(id, bot, referee)?)?
            }
            (Action::Step, None) if referee.turn() == Turn::Chance => referee.roll(),
            _ if referee.turn() == Turn::Over => return Err(Error::new("the game is over")),
            _ => return Err(Error::new("it is somebody else's turn")),
        }
        Ok(None)
    }
}
