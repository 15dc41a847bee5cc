//! The files that a game in play is saved to.

use std::path::{Path, PathBuf};

use framework::{Record, Result};

use crate::records;

#[derive(Default)]
pub(super) struct Saves {
    /// The file that is brought up to date after every move.
    running: Option<PathBuf>,
    /// The files that hold this game, and so may be overwritten.
    own: Vec<PathBuf>,
}

impl Saves {
    pub(super) fn to_new(path: PathBuf) -> Self {
        Self {
            running: Some(path),
            own: Vec::new(),
        }
    }

    pub(super) fn to_existing(path: PathBuf) -> Self {
        Self {
            own: path.canonicalize().into_iter().collect(),
            running: Some(path),
        }
    }

    /// Meaningful only before the first write.
    pub(super) fn is_resumed(&self) -> bool {
        !self.own.is_empty()
    }

    pub(super) fn running(&self) -> Option<&Path> {
        self.running.as_deref()
    }

    pub(super) fn write(&mut self, path: &Path, record: &Record) -> Result<()> {
        let is_own = path
            .canonicalize()
            .is_ok_and(|path| self.own.contains(&path));
        if !is_own {
            records::ensure_absent(path, "choose another name")?;
        }
        records::write_atomically(path, &(record.to_json() + "\n"), is_own)?;
        self.own
            .extend(path.canonicalize().ok().filter(|_| !is_own));
        Ok(())
    }
}
