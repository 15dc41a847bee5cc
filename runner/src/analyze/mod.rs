//! Is a game fair, does it end, and does skill matter?

mod charts;
mod effort;
mod findings;
mod html;
mod report;
mod stats;
mod study;
pub(crate) mod sweep;
mod text;

use std::path::PathBuf;

use framework::{Game, GameSetup, Result};
use serde_json::Value;

use self::effort::Effort;
use self::report::Report;
use self::study::Syllabus;
use self::sweep::Sweep;
use crate::files::atomic;
use crate::present::output;
use crate::support::seats;
use crate::support::start::unfinished;
use crate::tournament::plan::Settings;

/// What to study, and how.
pub(crate) struct Request {
    pub(crate) setup: GameSetup,
    pub(crate) moves: String,
    pub(crate) player: Option<String>,
    pub(crate) games: Option<u64>,
    pub(crate) sweep: Option<Sweep>,
    pub(crate) html: Option<PathBuf>,
    pub(crate) openings: usize,
    pub(crate) threads: usize,
    pub(crate) max_moves: usize,
    pub(crate) seed: u64,
}

impl Request {
    pub(crate) fn run(self, json: bool) -> Result<()> {
        let base = &self.setup;
        let (swept, setups) = match &self.sweep {
            Some(sweep) => sweep.setups(base).map_err(|error| error.at("--sweep"))?,
            None => (None, vec![base.clone()]),
        };
        if let Some(path) = &self.html {
            html::ensure_replaceable(path)?;
        }
        let seed = self.seed;
        let (bot, syllabuses) = self.syllabuses(setups, seed)?;
        let bar = output::progress_bar(syllabuses.iter().map(Syllabus::total_games).sum());
        let study = |syllabus: &Syllabus| syllabus.study(self.threads, &bar);
        let studies = syllabuses.iter().map(study).collect::<Result<_>>()?;
        drop(bar);
        let report = Report {
            game: base.to_string(),
            bot,
            seed,
            swept,
            studies,
        };
        match json {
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
            atomic::write_atomically(&path, &html::render(&report)?, true)
        })
    }

    /// Plans every game, so that any fault in the request shows before one is played.
    fn syllabuses(&self, setups: Vec<GameSetup>, seed: u64) -> Result<(String, Vec<Syllabus>)> {
        let start = |setup: &GameSetup| unfinished(setup, &self.moves);
        let starts = setups.iter().map(start).collect::<Result<Vec<_>>>()?;
        let effort = Effort::of(&starts, self.max_moves);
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
                moves: self.moves.clone(),
                games_per_pairing: games,
                opening_plies: self.openings,
                max_moves: self.max_moves,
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
