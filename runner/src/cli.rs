//! The commands, and the flags that several of them share.

use clap::builder::RangedU64ValueParser;
use clap::{Args, CommandFactory, Parser, Subcommand};
use framework::{DEFAULT_MAX_MOVES, End, Error, GameSetup, Referee, Result};

use crate::commands::{bench, catalog, check, inspect, new, replay, solve};
use crate::{analyze, output, play, tournament, ugi};

const EXAMPLES: &str = "\
A game or a player is NAME or NAME:KEY=VALUE,KEY=VALUE. `list` shows the names, and `info NAME` the keys.";

/// Plays, solves, tests and compares turn-based board games.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Options for every command")]
pub(crate) struct Common {
    /// Print one JSON value, and nothing else, on standard output
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// Make the run repeatable, except for bots that think by the clock
    #[arg(long, global = true, value_name = "N")]
    pub(crate) seed: Option<u64>,
}

#[derive(Subcommand)]
enum Command {
    /// List the games, players or turners
    List(catalog::List),
    /// Show the rules, options and tools of a game or a player
    Info(catalog::Info),
    /// Play one game
    Play(play::Play),
    /// Play in a browser
    #[cfg(feature = "web")]
    Serve(crate::serve::Serve),
    /// Show a position and its legal moves
    Show(inspect::Show),
    /// Count the move sequences of a given length
    Perft(inspect::Perft),
    /// Run one of a game's own commands
    Tool(inspect::Tool),
    /// Start a new game plugin in a crate of its own
    New(new::New),
    /// Check that a game keeps the framework's rules
    Check(check::Check),
    /// Find the value of a position under best play
    Solve(solve::Solve),
    /// Time a game's random playouts and MCTS simulations
    Bench(bench::Bench),
    /// Run a tournament between bots
    Match(tournament::Match),
    /// Report on a tournament from its records
    Standings(tournament::Standings),
    /// Check saved games move by move, and show them
    Replay(replay::Replay),
    /// Offer a bot to another match runner, over UGI
    Engine(ugi::Engine),
    /// Report whether a game is fair, ends, and rewards skill
    Analyze(analyze::Analyze),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Cli {
    pub(crate) fn run(self) -> Result<()> {
        let common = self.common;
        match self.command {
            Command::List(list) => list.run(common),
            Command::Info(info) => info.run(common),
            Command::Play(play) => play.run(common),
            #[cfg(feature = "web")]
            Command::Serve(serve) => serve.run(common),
            Command::Show(show) => show.run(common),
            Command::Perft(perft) => perft.run(),
            Command::Tool(tool) => tool.run(common),
            Command::New(new) => new.run(common),
            Command::Check(check) => check.run(common),
            Command::Solve(solve) => solve.run(common),
            Command::Bench(bench) => bench.run(common),
            Command::Match(tournament) => tournament.run(common),
            Command::Standings(standings) => standings.run(common),
            Command::Replay(replay) => replay.run(common),
            Command::Engine(engine) => engine.run(common),
            Command::Analyze(analyze) => analyze.run(common),
            Command::Completions { shell } => completions(shell),
        }
    }
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    // A plugin's binary has a name of its own.
    let path = std::env::current_exe()?;
    let program = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), program, &mut script);
    output::print(String::from_utf8_lossy(&script).trim_end())
}

impl Common {
    pub(crate) fn seed_or_random(self) -> Result<u64> {
        self.seed.map_or_else(random_seed, Ok)
    }
}

/// Small enough to be exact in every JSON reader.
pub(crate) fn random_seed() -> Result<u64> {
    let bits =
        getrandom::u64().map_err(|error| Error::failed(format!("no random seed: {error}")))?;
    Ok(bits >> 11)
}

/// A game, and a position in it.
#[derive(Args)]
pub(crate) struct Start {
    /// The game, as NAME or NAME:KEY=VALUE,...
    game: String,
    /// Start after these moves, chance moves included
    #[arg(
        long,
        default_value = "",
        hide_default_value = true,
        allow_hyphen_values = true
    )]
    pub(crate) moves: String,
}

impl Start {
    pub(crate) fn setup(&self) -> Result<GameSetup> {
        load_game(&self.game)
    }

    /// The position for bots to play on from.
    pub(crate) fn unfinished(&self, setup: &GameSetup) -> Result<Referee> {
        let referee = after_moves_flag(setup, 0, &self.moves)?;
        match referee.outcome() {
            Some(_) if !referee.history().is_empty() => Err(Error::new(
                "--moves ends the game, so there is nothing to play",
            )),
            _ => Ok(referee),
        }
    }

    pub(crate) fn referee(&self) -> Result<Referee> {
        after_moves_flag(&self.setup()?, 0, &self.moves)
    }
}

pub(crate) fn load_game(text: &str) -> Result<GameSetup> {
    let setup = GameSetup::parse(text)?;
    setup.notes().iter().for_each(output::note);
    Ok(setup)
}

pub(crate) fn referee_after(setup: &GameSetup, seed: u64, moves: &str) -> Result<Referee> {
    let mut referee = Referee::new(setup, seed);
    let played = referee.play_all(moves.split_whitespace());
    ensure_sound(&referee).and(played).map(|()| referee)
}

/// As [`referee_after`], with `--moves` named in an error.
pub(crate) fn after_moves_flag(setup: &GameSetup, seed: u64, moves: &str) -> Result<Referee> {
    referee_after(setup, seed, moves).map_err(|error| error.at("--moves"))
}

/// Fails if the game's plugin has.
pub(crate) fn ensure_sound(referee: &Referee) -> Result<()> {
    match referee
        .outcome()
        .filter(|outcome| outcome.end == End::Error)
    {
        Some(outcome) => Err(Error::failed(
            outcome.reason.as_deref().unwrap_or("the game failed"),
        )),
        None => Ok(()),
    }
}

#[derive(Args, Clone, Copy)]
pub(crate) struct MoveLimit {
    /// Call a game with a bot in it a draw after this many plies [default: 10000]
    #[arg(long, value_name = "PLIES", value_parser = count(1..=1_000_000))]
    pub(crate) max_moves: Option<usize>,
}

impl MoveLimit {
    pub(crate) fn plies(self) -> usize {
        self.max_moves.unwrap_or(DEFAULT_MAX_MOVES)
    }
}

#[derive(Args, Clone, Copy)]
pub(crate) struct Threads {
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count(1..=1024))]
    threads: Option<usize>,
}

impl Threads {
    pub(crate) fn count(self) -> usize {
        self.threads
            .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }
}

pub(crate) fn count(range: std::ops::RangeInclusive<u64>) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(range)
}

#[test]
fn the_commands_are_well_formed() {
    Cli::command().debug_assert();
}
