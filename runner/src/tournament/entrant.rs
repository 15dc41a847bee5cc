//! A bot as it is entered: `name=player:key=value`, where the name is optional.

use std::path::Path;

use framework::{PlayerSetup, Result};

use crate::support::seats;

#[derive(Clone)]
pub(crate) struct Entrant {
    /// What reports and records call it.
    pub(crate) name: String,
    pub(crate) player: PlayerSetup,
    /// As it was entered, whatever has since been done to its paths.
    text: String,
}

impl Entrant {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        let (name, player) = seats::named(text, seats::bot)?;
        Ok(Self {
            name: name.unwrap_or(text).to_owned(),
            text: name.map_or(text.to_owned(), |name| format!("{name}={player}")),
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
        seats::is_built_in_called(self.player.entry(), name)
    }

    /// Whether it is our own code, which remembers no earlier game and fails only if we or the rules do.
    pub(super) fn is_ours(&self) -> bool {
        self.player.entry().is_built_in() && !self.is_engine()
    }

    /// What makes it the same entrant in another run. An engine's time to start changes no game.
    pub(super) fn identity(&self) -> String {
        let (true, Some((kind, options))) = (self.is_engine(), self.text.split_once(':')) else {
            return self.text.clone();
        };
        let mut pairs = split_outside_quotes(options, ',');
        pairs.retain(|pair| !self.is_named() || value_of("startup", pair).is_none());
        format!("{kind}:{}", pairs.join(","))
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
        let mut pairs = split_outside_quotes(options, ',');
        let Some(path) = path(pairs.iter().find_map(|pair| value_of(key, pair))) else {
            return Ok(self);
        };
        let quoted = path.display().to_string().replace('"', "\"\"");
        let new_pair = format!("{key}=\"{quoted}\"");
        pairs.retain(|pair| value_of(key, pair).is_none() && !pair.trim().is_empty());
        pairs.push(&new_pair);
        let player = PlayerSetup::parse(&format!("{kind}:{}", pairs.join(",")))?;
        Ok(Self { player, ..self })
    }
}

fn value_of(key: &str, pair: &str) -> Option<String> {
    let (name, value) = pair.split_once('=')?;
    (name.trim().eq_ignore_ascii_case(key)).then(|| unquoted(value.trim()))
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
