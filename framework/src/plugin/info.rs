//! What a game or a player says about itself.

use crate::plugin::options::form::Form;
use crate::support::error::Result;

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
