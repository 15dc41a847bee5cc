//! The `ugi` player: any program as a bot, with our rules as the referee.

use std::time::Duration;

use framework::{
    AnyGame, AnyMove, Context, Error, ErrorKind, Form, Game, Info, Player, Plugin, Result,
};

use super::process::Process;
use super::{STATE_OPTION, encode_value};
use crate::present::json::position_json;

const HANDSHAKE_TIME: Duration = Duration::from_secs(5);
const TIME_MARGIN: Duration = Duration::from_secs(1);

const HELP: &str = "\
Runs a program that speaks the Universal Game Interface, as in ugi:cmd=\"python3 bot.py\",ms=100. The \
command is split into words, and never given to a shell. An engine that crashes, floods its output, \
plays an illegal move or is more than a second late forfeits that game, and is restarted for the next.";

struct Ugi {
    words: Vec<String>,
    move_time: Duration,
    show_stderr: bool,
    engine: Option<Connection>,
    is_new_game: bool,
}

struct Connection {
    process: Process,
    wants_state: bool,
}

impl Plugin for Ugi {
    const INFO: Info = Info::new("ugi", "An outside program, in any language").with_help(HELP);

    fn new(form: &mut Form) -> Result<Self> {
        let command = form.text("cmd", "The program and its arguments", "");
        let move_time = Duration::from_millis(form.number(
            "ms",
            "Milliseconds for each move",
            1..=86_400_000,
            100,
        ));
        let show_stderr = form.flag("stderr", "Show what it writes to standard error", false);
        // On Windows a backslash is part of a path, and no escape.
        let command = if cfg!(windows) {
            command.replace('\\', "/")
        } else {
            command
        };
        match shlex::split(&command) {
            None => Err(Error::new("cmd has a quote that is never closed")),
            Some(words) if words.is_empty() => Err(Error::new(
                "it needs a command, as in ugi:cmd=\"python3 bot.py\"",
            )),
            Some(words) => Ok(Self {
                words,
                move_time,
                show_stderr,
                engine: None,
                is_new_game: true,
            }),
        }
    }
}

impl Player<AnyGame> for Ugi {
    fn start(&mut self, _: &AnyGame) -> Result<()> {
        self.is_new_game = true;
        let program = &self.words[0];
        if self.engine.is_none() && which::which(program).is_err() {
            return Err(Error::new(format!(
                "cannot start {program}: there is no such program, or it is not executable"
            )));
        }
        Ok(())
    }

    /// After any failure the engine is not put back, so it is killed and the next game gets a new one.
    fn choose(&mut self, game: &AnyGame, cx: &mut Context) -> Result<AnyMove> {
        let mut engine = match self.engine.take() {
            Some(engine) => engine,
            None => self.connect(cx)?,
        };
        if std::mem::take(&mut self.is_new_game) {
            engine.process.send("uginewgame");
            engine.synchronise(HANDSHAKE_TIME)?;
        }
        let move_time = cx
            .limits()
            .time
            .map_or(self.move_time, |limit| limit.min(self.move_time));
        let mv = engine.best_move(game, cx, move_time)?;
        self.engine = Some(engine);
        Ok(mv)
    }

    fn reusable(&self) -> bool {
        true
    }
}

impl Ugi {
    fn connect(&self, cx: &Context) -> Result<Connection> {
        let mut process = Process::spawn(&self.words[0], &self.words[1..], self.show_stderr)?;
        let mut offered: Vec<String> = Vec::new();
        process.send("ugi");
        process.wait_for("ugiok", HANDSHAKE_TIME, |line| {
            if let ["option", "name", name, "type", ..] =
                line.split_whitespace().collect::<Vec<_>>()[..]
            {
                offered.push(name.to_owned());
            }
        })?;
        let spelling = |key: &str| offered.iter().find(|name| name.eq_ignore_ascii_case(key));
        let options = cx.setup().into_iter().flat_map(|setup| setup.values());
        for (key, value) in options.chain([(STATE_OPTION, "true")]) {
            if let Some(name) = spelling(key) {
                process.send(format!(
                    "setoption name {name} value {}",
                    encode_value(value)
                ));
            }
        }
        let mut engine = Connection {
            process,
            wants_state: spelling(STATE_OPTION).is_some(),
        };
        engine.synchronise(HANDSHAKE_TIME).map(|()| engine)
    }
}

impl Connection {
    fn synchronise(&mut self, patience: Duration) -> Result<()> {
        self.process.send("isready");
        self.process.wait_for("readyok", patience, |_| ()).map(drop)
    }

    fn best_move(&mut self, game: &AnyGame, cx: &Context, move_time: Duration) -> Result<AnyMove> {
        let moves: String = cx
            .history()
            .iter()
            .map(|ply| format!(" {}", ply.mv))
            .collect();
        self.process.send(format!(
            "position startpos{}{moves}",
            if moves.is_empty() { "" } else { " moves" }
        ));
        if self.wants_state {
            self.process.send(format!("state {}", position_json(game)));
        }
        self.synchronise(move_time + TIME_MARGIN)?;
        self.process
            .send(format!("go movetime {}", move_time.as_millis()));
        let answer = self
            .process
            .wait_for("bestmove", move_time + TIME_MARGIN, |_| ())?;
        let notation = answer.split_whitespace().nth(1).unwrap_or_default();
        game.parse_move(notation)
            .ok()
            .filter(|mv| game.is_legal(mv))
            .ok_or_else(|| {
                Error::of_kind(
                    ErrorKind::IllegalMove,
                    format!("the engine played \"{notation:.40}\", which is not legal"),
                )
            })
    }
}

impl Drop for Ugi {
    fn drop(&mut self) {
        if let Some(engine) = self.engine.take() {
            engine.process.quit();
        }
    }
}

framework::register_player!(Ugi);
