//! `analyze`: is a game fair, does it end, and does skill matter?

mod charts;
mod effort;
mod findings;
mod html;
mod stats;
mod study;
mod text;

use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;
use framework::{Error, Game, GameSetup, OptionKind, Result};
use serde_json::Value;

use self::effort::Effort;
use self::study::{Study, Syllabus};
use crate::cli::{Common, MoveLimit, Start, Threads, count};
use crate::tournament::{MAX_GAMES, Settings};
use crate::{output, records, seats};

const MAX_SWEEP_VALUES: i128 = 100;

#[derive(Args)]
pub(crate) struct Analyze {
    #[command(flatten)]
    start: Start,
    /// The bot for every seat [default: mcts, as strong as about half a minute allows]
    #[arg(short, long, value_name = "BOT")]
    player: Option<String>,
    /// Games of self-play, for each value of a sweep [default: to suit the game; 200 with -p]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: Option<u64>,
    /// Compare the values of one option, both ends included
    #[arg(long, value_name = "KEY=A..B")]
    sweep: Option<Sweep>,
    /// Also write the report as one web page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Random plies before the bot takes over
    #[arg(long, value_name = "PLIES", default_value_t = 0, value_parser = count(0..=1000))]
    openings: usize,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    limit: MoveLimit,
}

#[derive(Clone)]
struct Sweep {
    key: String,
    first: i64,
    last: i64,
}

/// Everything that a report says.
struct Report {
    game: String,
    bot: String,
    seed: u64,
    /// The option that differs between the studies, in a sweep.
    swept: Option<&'static str>,
    studies: Vec<Study>,
}

impl Analyze {
    pub(crate) fn run(self, common: Common) -> Result<()> {
        let base = self.start.setup()?;
        let (swept, setups) = match &self.sweep {
            Some(sweep) => sweep.setups(&base).map_err(|error| error.at("--sweep"))?,
            None => (None, vec![base.clone()]),
        };
        if let Some(path) = &self.html {
            html::ensure_replaceable(path)?;
        }
        let seed = common.seed_or_random()?;
        let (bot, syllabuses) = self.syllabuses(setups, seed)?;
        let bar = output::progress_bar(syllabuses.iter().map(Syllabus::total_games).sum());
        let study = |syllabus: &Syllabus| syllabus.study(self.threads.count(), &bar);
        let studies = syllabuses.iter().map(study).collect::<Result<_>>()?;
        drop(bar);
        let report = Report {
            game: base.to_string(),
            bot,
            seed,
            swept,
            studies,
        };
        match common.json {
            true => output::print_raw(
                report
                    .studies
                    .iter()
                    .map(|study| study.to_json(&report.bot))
                    .collect::<Value>(),
            ),
            false => output::print(text::render(&report)),
        }?;
        self.html.map_or(Ok(()), |path| {
            records::write_atomically(&path, &html::render(&report)?, true)
        })
    }

    /// Plans every game, so that any fault in the request shows before one is played.
    fn syllabuses(&self, setups: Vec<GameSetup>, seed: u64) -> Result<(String, Vec<Syllabus>)> {
        let start = |setup: &GameSetup| self.start.unfinished(setup);
        let starts = setups.iter().map(start).collect::<Result<Vec<_>>>()?;
        let effort = Effort::of(&starts, self.limit.plies());
        let bot = seats::bot(
            &self
                .player
                .clone()
                .unwrap_or_else(|| format!("mcts:sims={}", effort.sims())),
        )?;
        let games = self.games.unwrap_or_else(|| {
            if self.player.is_some() {
                200
            } else {
                effort.games()
            }
        });
        let syllabus = |setup: GameSetup| {
            let settings = Settings {
                entrants: vec![bot.clone(); setup.start().seats()],
                moves: self.start.moves.clone(),
                games_per_pairing: games,
                opening_plies: self.openings,
                max_moves: self.limit.plies(),
                setup,
                seed,
            };
            Syllabus::new(settings, self.sweep.is_none().then_some(&effort))
        };
        Ok((
            bot.to_string(),
            setups.into_iter().map(syllabus).collect::<Result<_>>()?,
        ))
    }
}

impl FromStr for Sweep {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parsed = text.split_once('=').and_then(|(key, range)| {
            let (first, last) = range.split_once("..")?;
            let last = last.trim_start_matches('=');
            Some(Self {
                key: key.trim().to_owned(),
                first: first.trim().parse().ok()?,
                last: last.trim().parse().ok()?,
            })
        });
        let sweep = parsed.ok_or_else(|| {
            Error::new("expected KEY=A..B with whole numbers, such as size=5..15")
        })?;
        match i128::from(sweep.last) - i128::from(sweep.first) {
            ..0 => Err(Error::new(
                "the range is empty: put the smaller number first",
            )),
            MAX_SWEEP_VALUES.. => Err(Error::new(format!(
                "a sweep has at most {MAX_SWEEP_VALUES} values"
            ))),
            _ => Ok(sweep),
        }
    }
}

impl Sweep {
    fn setups(&self, base: &GameSetup) -> Result<(Option<&'static str>, Vec<GameSetup>)> {
        let option = base.entry().option(&self.key)?;
        if !matches!(option.kind, OptionKind::Number(_) | OptionKind::Decimal(_)) {
            return Err(Error::new(format!(
                "{} is {}, and only a number can be swept",
                option.name, option.kind
            )));
        }
        let setups =
            (self.first..=self.last).map(|value| base.with(option.name, &value.to_string()));
        Ok((Some(option.name), setups.collect::<Result<_>>()?))
    }
}
