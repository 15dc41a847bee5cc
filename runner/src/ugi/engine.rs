//! One of our bots, for another match runner.

use std::collections::BTreeMap;
use std::io;
use std::time::Duration;

use framework::__private::{Line, Lines};
use framework::{
    AnyPlayer, Error, ErrorKind, GameSetup, OptionInfo, OptionKind, PlayerSetup, Referee, Result,
    Rng, Turn, guard,
};

use super::search::Search;
use super::{MAX_LINE_BYTES, decode_value, encode_value};
use crate::present::output::print_raw;

/// A script that ends with `go` still gets a considered move.
const PATIENCE_AT_END_OF_INPUT: Duration = Duration::from_secs(1);

struct State {
    player: PlayerSetup,
    seeds: Rng,
    max_moves: usize,
    /// The options as set so far. They may only fit together once all have been set.
    options: BTreeMap<&'static str, String>,
    /// Under the bare rules, since the other runner may play on where we would call a draw.
    referee: Referee,
    /// Whether the last `position` was refused, so that a move would be for the wrong one.
    is_lost: bool,
    bot: Option<AnyPlayer>,
    search: Option<Search>,
}

/// Answers standard input until it ends or says `quit`.
pub(crate) fn run(
    setup: &GameSetup,
    player: PlayerSetup,
    seed: u64,
    max_moves: usize,
) -> Result<()> {
    let mut seeds = Rng::new(seed);
    let mut state = State {
        bot: Some(player.seat(setup.start())?),
        options: setup
            .values()
            .map(|(key, value)| (key, value.to_owned()))
            .collect(),
        referee: Referee::new(setup, seeds.next_u64()),
        max_moves,
        is_lost: false,
        search: None,
        player,
        seeds,
    };
    let mut lines = Lines::new(io::stdin().lock(), MAX_LINE_BYTES);
    let unreadable = |error| Error::new(format!("cannot read the input: {error}"));
    while let Some(Line { text: line, .. }) = lines.read().map_err(unreadable)? {
        if line == "quit" {
            state.finish_search(Duration::ZERO);
            return Ok(());
        }
        match guard(|| state.obey(&line)) {
            Err(error) if error.kind() == ErrorKind::Closed => return Err(error),
            Err(error) => print_raw(format!(
                "info string error: {}",
                error.to_string().replace('\n', " ")
            ))?,
            Ok(()) => {}
        }
    }
    state.finish_search(PATIENCE_AT_END_OF_INPUT);
    Ok(())
}

impl State {
    fn obey(&mut self, line: &str) -> Result<()> {
        let words: Vec<&str> = line.split_whitespace().collect();
        if let ["setoption" | "uginewgame" | "position" | "go", ..] = words[..] {
            self.finish_search(Duration::MAX);
        }
        self.is_lost |= words.first() == Some(&"position");
        match words[..] {
            [] => Ok(()),
            ["ugi", ..] => self.introduce(),
            ["isready", ..] => print_raw("readyok"),
            ["setoption", "name", name, ..] => {
                let value = line
                    .split_once(" value")
                    .map_or("", |(_, value)| value.trim());
                self.set_option(name, decode_value(value))
            }
            ["uginewgame", ..] => self.new_game(&self.referee.setup().clone()),
            ["position", "startpos"] => self.set_position(&[]),
            ["position", "startpos", "moves", ref moves @ ..] => self.set_position(moves),
            ["position", ..] => Err(Error::new(
                "only `position startpos [moves ...]` is supported",
            )),
            ["go", ..] if self.is_lost => print_raw("bestmove none"),
            ["go", ref limits @ ..] => {
                let bot = self
                    .bot
                    .take()
                    .map_or_else(|| self.player.seat(self.referee.position()), Ok);
                let bot = bot.or_else(|error| print_raw("bestmove none").and(Err(error)))?;
                self.search = Some(Search::start(bot, self.referee.clone(), limits));
                Ok(())
            }
            ["stop", ..] => {
                self.finish_search(Duration::ZERO);
                Ok(())
            }
            ["query", question] => print_raw(format!("response {}", self.answer(question)?)),
            _ => Err(Error::new(format!("unknown command: {line:.40}"))),
        }
    }

    fn finish_search(&mut self, patience: Duration) {
        if let Some(search) = self.search.take() {
            self.bot = search.finish(patience);
        }
    }

    fn introduce(&self) -> Result<()> {
        let setup = self.referee.setup();
        print_raw(format!(
            "id name {} for {}\nid author the runner's authors",
            self.player.entry().info().name(),
            setup.name()
        ))?;
        for (option, (_, value)) in setup.entry().options().iter().zip(setup.values()) {
            print_raw(declaration(option, value))?;
        }
        print_raw("ugiok")
    }

    fn set_option(&mut self, name: &str, value: String) -> Result<()> {
        let option = self.referee.setup().entry().option(name)?;
        // A number within its range may be refused only until another option has been set too.
        let may_fit_later = matches!(&option.kind, OptionKind::Number(range) if value.parse().is_ok_and(|number| range.contains(&number)));
        let mut options = self.options.clone();
        options.insert(option.name, value);
        let setup = GameSetup::from_values(self.referee.setup().name(), &options);
        if setup.is_ok() || may_fit_later {
            self.options = options;
        }
        let setup = setup?;
        // Even a reusable bot is made for one set of options.
        self.bot = None;
        self.new_game(&setup)
    }

    fn new_game(&mut self, setup: &GameSetup) -> Result<()> {
        (self.referee, self.is_lost) = (Referee::new(setup, self.seeds.next_u64()), false);
        self.bot = self.bot.take().filter(|bot| bot.reusable());
        self.bot
            .as_mut()
            .map_or(Ok(()), |bot| bot.start(setup.start()))
    }

    /// Runners resend the whole list all the time, so only what is new gets played.
    fn set_position(&mut self, moves: &[&str]) -> Result<()> {
        let mut referee = self.referee.clone();
        let shared = referee
            .history()
            .iter()
            .zip(moves)
            .take_while(|(ply, text)| ply.mv.to_string() == **text)
            .count();
        if shared < referee.history().len() {
            referee.undo_to(shared);
        }
        for (place, text) in (1..).zip(moves).skip(shared) {
            referee.play_text(text).map_err(|error| {
                error.at(format!(
                    "the position is unchanged: move {place}, \"{text:.40}\""
                ))
            })?;
        }
        (self.referee, self.is_lost) = (referee, false);
        Ok(())
    }

    fn answer(&self, question: &str) -> Result<String> {
        // A runner without a referee stops only when we call the game over, so draws must count.
        let mut referee = self.referee.clone();
        referee.end_endless_play(self.max_moves);
        let payoffs = referee
            .outcome()
            .map(|outcome| outcome.payoffs.as_deref().unwrap_or_default());
        Ok(match (question, payoffs) {
            ("p1turn", _) => match self.referee.turn() {
                Turn::Seat(seat) => seat == 0,
                // With nobody to move, it is the turn of whoever did not move last.
                _ => self
                    .referee
                    .history()
                    .last()
                    .is_none_or(|ply| ply.turn != Turn::Seat(0)),
            }
            .to_string(),
            ("gameover", _) => payoffs.is_some().to_string(),
            ("result", None) => "none".to_owned(),
            ("result", Some([first, second, ..])) if first > second => "p1win".to_owned(),
            ("result", Some([first, second, ..])) if first < second => "p2win".to_owned(),
            ("result", _) => "draw".to_owned(),
            _ => return Err(Error::new(format!("unknown query: {question:.40}"))),
        })
    }
}

fn declaration(option: &OptionInfo, value: &str) -> String {
    let (kind, limits) = match &option.kind {
        OptionKind::Number(range) if !value.is_empty() => (
            "spin",
            format!(" min {} max {}", range.start(), range.end()),
        ),
        OptionKind::Choice(words) if words[..] == ["false", "true"] => ("check", String::new()),
        OptionKind::Choice(words) => (
            "combo",
            words.iter().map(|word| format!(" var {word}")).collect(),
        ),
        _ => ("string", String::new()),
    };
    format!(
        "option name {} type {kind} default {}{limits}",
        option.name,
        encode_value(value)
    )
}
