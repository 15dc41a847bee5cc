//! A bot as it is entered: `name=player:key=value`, where the name is optional.

use std::path::Path;

use framework::__private::excerpt;
use framework::{Error, PlayerSetup, Result};

use crate::support::seats;

const MAX_NAME_LENGTH: usize = 80;

#[derive(Clone)]
pub(crate) struct Entrant {
    /// What reports and records call it.
    pub(crate) name: String,
    pub(crate) player: PlayerSetup,
    /// As it was entered, whatever has since been done to its paths.
    pub(super) text: String,
}

impl Entrant {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        let named = text.split_once('=').filter(|(name, _)| !name.contains(':'));
        let (name, player) = named.map_or((text, text), |(name, rest)| (name.trim(), rest));
        let is_name = (1..=MAX_NAME_LENGTH).contains(&name.chars().count())
            && !name.contains(char::is_control);
        if named.is_some() && !is_name {
            return Err(Error::new(format!(
                "a name is 1 to {MAX_NAME_LENGTH} characters with no tabs, as in alice=mcts, not \"{}\"",
                excerpt(name)
            )));
        }
        let player = seats::bot(player).map_err(|error| match named {
            Some(_) => error.at(name),
            None => error,
        })?;
        Ok(Self {
            name: name.to_owned(),
            text: named.map_or(text.to_owned(), |_| format!("{name}={player}")),
            player,
        })
    }

    pub(super) fn is_named(&self) -> bool {
        self.name != self.text
    }

    pub(super) fn is_engine(&self) -> bool {
        self.is_built_in_called("ugi")
    }

    pub(crate) fn is_built_in_called(&self, name: &str) -> bool {
        self.player.entry().is_built_in() && self.player.entry().info().name() == name
    }

    /// Whether it is our own code, which remembers no earlier game and fails only if we or the rules do.
    pub(super) fn is_ours(&self) -> bool {
        self.player.entry().is_built_in() && !self.is_engine()
    }

    /// Takes an engine's `dir` to be relative to `folder`.
    pub(super) fn based_in(self, folder: &Path) -> Result<Self> {
        self.with_path("dir", |dir| Some(folder.join(dir?)))
    }

    /// Has an engine's protocol written to a file in `folder`. `number` counts from 1.
    pub(super) fn logged_in(self, folder: &Path, number: usize) -> Result<Self> {
        let is_safe = |symbol: &char| symbol.is_alphanumeric() || *symbol == '-';
        let name: String = match self.is_named() {
            true => self.name.chars().filter(is_safe).take(40).collect(),
            false => "engine".to_owned(),
        };
        self.with_path("log", |_| Some(folder.join(format!("{number}-{name}.log"))))
    }

    /// Sets one of an engine's options, if `path` makes anything of its value so far.
    fn with_path(
        self,
        key: &str,
        path: impl FnOnce(Option<String>) -> Option<std::path::PathBuf>,
    ) -> Result<Self> {
        let text = self.player.to_string();
        let (true, Some((kind, options))) = (self.is_engine(), text.split_once(':')) else {
            return Ok(self);
        };
        let value_in = |pair: &str| {
            let (name, value) = pair.split_once('=')?;
            (name.trim().eq_ignore_ascii_case(key)).then(|| unquoted(value.trim()))
        };
        let mut pairs = split_outside_quotes(options, ',');
        let Some(path) = path(pairs.iter().find_map(|pair| value_in(pair))) else {
            return Ok(self);
        };
        let quoted = path.display().to_string().replace('"', "\"\"");
        let new_pair = format!("{key}=\"{quoted}\"");
        pairs.retain(|pair| value_in(pair).is_none() && !pair.trim().is_empty());
        pairs.push(&new_pair);
        let player = PlayerSetup::parse(&format!("{kind}:{}", pairs.join(",")))?;
        Ok(Self { player, ..self })
    }
}

pub(crate) fn split_outside_quotes(text: &str, separator: char) -> Vec<&str> {
    let mut is_quoted = false;
    let is_separator = |symbol: char| {
        is_quoted ^= symbol == '"';
        symbol == separator && !is_quoted
    };
    text.split(is_separator).collect()
}

/// Without double quotes around it, inside which `""` is one.
pub(crate) fn unquoted(text: &str) -> String {
    let inside = text
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside.map_or(text.to_owned(), |inside| inside.replace("\"\"", "\""))
}
