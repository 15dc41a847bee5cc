//! What a crate adds to the registries, and the macros that add it.

use crate::{Form, Result};

/// A name, and what to tell people about it.
#[derive(Clone, Copy, Debug)]
pub struct Info {
    name: &'static str,
    summary: &'static str,
    help: &'static str,
}

impl Info {
    /// A name such as `my-game`, and one line about it.
    pub const fn new(name: &'static str, summary: &'static str) -> Self {
        let help = "";
        Self {
            name,
            summary,
            help,
        }
    }

    /// Adds the long text: a game's rules, or how a player works.
    #[must_use]
    pub const fn with_help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// The name.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The one line.
    pub const fn summary(&self) -> &'static str {
        self.summary
    }

    /// The long text, which may be empty.
    pub const fn help(&self) -> &'static str {
        self.help
    }
}

/// A game or a player that can be made by name.
pub trait Plugin: Sized {
    /// Its name and description.
    const INFO: Info;

    /// Reads the options from `form` and makes a game's first position, or a player.
    ///
    /// It is also called with no values, to learn what the options are. So read every option every
    /// time, before anything can fail, and leave slow work and I/O to
    /// [`Player::start`](crate::Player::start).
    ///
    /// # Errors
    /// If the options do not fit together. The form has checked each one alone.
    fn new(form: &mut Form) -> Result<Self>;
}

/// What a game's own command prints.
#[derive(Clone, Debug)]
pub struct ToolOutput {
    text: String,
    json: String,
}

impl ToolOutput {
    /// The answer for a person, and the same as one JSON value.
    pub fn new(text: impl Into<String>, json: impl Into<String>) -> Self {
        let (text, json) = (text.into(), json.into());
        Self { text, json }
    }

    /// The answer for a person.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The answer for a program.
    pub fn json(&self) -> &str {
        &self.json
    }
}

/// Registers a type that implements [`Game`](crate::Game) and [`Plugin`], and compiles the built-in
/// bots and the solver for it.
#[macro_export]
macro_rules! register_game {
    ($game:ty) => {
        $crate::__private::submit! {
            $crate::registry::GameEntry::of::<$game>(module_path!())
        }
    };
}

/// Registers a type that implements [`Player`](crate::Player) and [`Plugin`].
///
/// `register_player!(MyBot)` offers it for every game, which it sees as an
/// [`AnyGame`](crate::AnyGame). `register_player!(MyBot => Nim, Kalah)` offers it for those games
/// only, which it sees as their own types.
#[macro_export]
macro_rules! register_player {
    ($player:ty) => {
        $crate::__private::submit! {
            $crate::registry::PlayerEntry::of::<$player>(module_path!(), |form, _| {
                Ok(Box::new(<$player as $crate::Plugin>::new(form)?))
            })
        }
    };
    ($player:ty => $($game:ty),+ $(,)?) => {
        $crate::__private::submit! {
            $crate::registry::PlayerEntry::of::<$player>(module_path!(), |form, game| {
                $(if game.downcast_ref::<$game>().is_some() {
                    let player = <$player as $crate::Plugin>::new(form)?;
                    return Ok($crate::__private::erase::<$game, $player>(player));
                })+
                let games = [$(<$game as $crate::Plugin>::INFO.name()),+].join(" and ");
                Err($crate::Error::new(format!("it plays only {games}; mcts plays any game")))
            })
        }
    };
}

/// Registers a [`Turner`](crate::Turner): `register_turner!("name", "One line about it", value)`.
#[macro_export]
macro_rules! register_turner {
    ($name:expr, $summary:expr, $turner:expr $(,)?) => {
        $crate::__private::submit! {
            $crate::registry::TurnerEntry::of(
                $crate::Info::new($name, $summary),
                module_path!(),
                || Box::new($turner),
            )
        }
    };
}

/// Registers a command for one game: `register_tool!(MyGame, "name", "ARGS", "One line", run)`,
/// where `run` is a `fn(&MyGame, &[String]) -> Result<ToolOutput>` that gets the first position.
#[macro_export]
macro_rules! register_tool {
    ($game:ty, $name:expr, $arguments:expr, $summary:expr, $run:expr $(,)?) => {
        $crate::__private::submit! {
            $crate::registry::ToolEntry::of::<$game>(
                $crate::Info::new($name, $summary),
                module_path!(),
                $arguments,
                |game, arguments| $run($crate::__private::typed::<$game>(game)?, arguments),
            )
        }
    };
}
