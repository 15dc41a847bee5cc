//! `match` and `standings`: tournaments between bots.

use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::Args;
use framework::{Error, Game, Record, Result};

use crate::commands::flags::{Common, MoveLimit, Start, Threads, count};
use crate::files::records::Reader;
use crate::present::output;
use crate::support::parallel;
use crate::support::seats;
use crate::support::start::unfinished;
use crate::tournament::journal::Journal;
use crate::tournament::plan::{MAX_GAMES, Plan, Settings};
use crate::tournament::report;
use crate::tournament::sprt::Sprt;
use crate::tournament::tally::Tally;

#[derive(Args)]
pub(crate) struct Match {
    #[command(flatten)]
    start: Start,
    /// An entrant; give two or more, or one for each seat of a larger game
    #[arg(short, long = "player", value_name = "BOT", required = true)]
    players: Vec<String>,
    /// Games for each pairing [default: 100, or 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: Option<u64>,
    /// Random plies before the players take over
    #[arg(long, value_name = "PLIES", default_value_t = 0, value_parser = count(0..=1000))]
    openings: usize,
    /// Stop once it is clear whether the first player is ELO0 or ELO1 stronger than the second
    #[arg(
        long,
        value_name = "ELO0,ELO1",
        allow_hyphen_values = true,
        conflicts_with = "shard"
    )]
    sprt: Option<Sprt>,
    /// Write every game to this new file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Play only the games that --out does not hold yet
    #[arg(long, requires = "out")]
    resume: bool,
    /// Play only part K of N, from 1; the seed then defaults to 0
    #[arg(long, value_name = "K/N", value_parser = shard)]
    shard: Option<(u64, u64)>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    limit: MoveLimit,
}

fn shard(text: &str) -> Result<(u64, u64)> {
    match text
        .split_once('/')
        .map(|(part, parts)| (part.trim().parse(), parts.trim().parse()))
    {
        Some((Ok(part), Ok(parts))) if (1..=parts).contains(&part) => Ok((part, parts)),
        _ => Err(Error::new("expected K/N with K from 1 to N, such as 2/8")),
    }
}

impl Match {
    pub(crate) fn run(self, common: Common) -> Result<()> {
        let plan = self.plan(common)?;
        let id = plan.id(self.sprt.map(Sprt::bounds));
        let mut tally = Tally::for_match(&id, &plan.settings);
        let mut journal = match &self.out {
            Some(path) if self.resume => Some(Journal::resume(path, &id, &mut tally)?),
            Some(path) => Some(Journal::create(path)?),
            None => None,
        };
        let (part, parts) = self.shard.unwrap_or((1, 1));
        let done = tally.indices(&id);
        let is_due = |&index: &u64| {
            !done.contains(index) && (parts == 1 || plan.fixture(index).group % parts == part - 1)
        };
        let is_decided = |tally: &Tally| {
            self.sprt
                .is_some_and(|sprt| sprt.test(tally.first_duel()).is_decided())
        };
        let due = (0..if is_decided(&tally) { 0 } else { plan.total() }).filter(is_due);
        let bar = output::progress_bar((plan.total() / parts).saturating_sub(tally.games));
        let new_worker = || {
            let (mut play, plan, id) = (plan.worker(), &plan, &id);
            move |index: u64| Ok(plan.record(index, &play(index)?, id))
        };
        parallel::in_order(due, self.threads.count(), new_worker, |record: Record| {
            journal
                .as_mut()
                .map_or(Ok(()), |journal| journal.append(&record))?;
            tally.add(&record)?;
            bar.inc(1);
            if let Some(sprt) = self.sprt.filter(|_| !bar.is_hidden()) {
                bar.set_message(format!("LLR {:.2}", sprt.test(tally.first_duel()).ratio));
            }
            Ok(if is_decided(&tally) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })?;
        drop(bar);
        journal.map_or(Ok(()), Journal::close)?;
        report::print(&tally, self.sprt, common.json)
    }

    fn plan(&self, common: Common) -> Result<Plan> {
        let setup = self.start.setup()?;
        if self.sprt.is_some() && (self.players.len(), setup.start().seats()) != (2, 2) {
            return Err(Error::new(
                "--sprt compares exactly two players, in a game for two",
            ));
        }
        let resumed = self
            .out
            .as_ref()
            .filter(|path| self.resume && path.is_file());
        let seed = match (common.seed, resumed) {
            (None, Some(path)) => Reader::open(path)?
                .next()?
                .and_then(|record| record.match_seed),
            (given, _) => given,
        };
        // Shards cannot agree on a random seed.
        let seed = seed.or(self.shard.map(|_| 0));
        unfinished(&setup, &self.start.moves)?;
        Plan::new(Settings {
            setup,
            moves: self.start.moves.clone(),
            entrants: self
                .players
                .iter()
                .map(|text| seats::bot(text))
                .collect::<Result<_>>()?,
            games_per_pairing: self
                .games
                .unwrap_or(if self.sprt.is_some() { 20_000 } else { 100 }),
            opening_plies: self.openings,
            max_moves: self.limit.plies(),
            seed: Common { seed, ..common }.seed_or_random()?,
        })
    }
}

#[derive(Args)]
pub(crate) struct Standings {
    /// Files of records; a game that appears twice counts once
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Test whether the first player is ELO0 or ELO1 stronger than the second
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
}

impl Standings {
    pub(crate) fn run(self, common: Common) -> Result<()> {
        let mut tally = Tally::default();
        for path in &self.files {
            let mut reader = Reader::open(path)?;
            while let Some(record) = reader.next()? {
                tally
                    .add(&record)
                    .map_err(|error| error.at(reader.place()))?;
            }
        }
        match (tally.games, self.sprt) {
            (0, _) => Err(Error::new("the files hold no finished game")),
            (_, Some(_)) if (tally.players.len(), tally.seats) != (2, 2) => Err(Error::new(
                "--sprt compares exactly two players, in a game for two",
            )),
            _ => report::print(&tally, self.sprt, common.json),
        }
    }
}
