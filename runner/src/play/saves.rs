//! The files that a game in play is saved to.

use std::path::{Path, PathBuf};

use framework::{Record, Result};

use crate::files::atomic;

#[derive(Default)]
pub(crate) struct Saves {
    /// The file that is brought up to date after every move.
    running: Option<PathBuf>,
    /// The files that hold this game, and so may be overwritten.
    own: Vec<PathBuf>,
}

impl Saves {
    pub(crate) fn to_new(path: PathBuf) -> Self {
        Self {
            running: Some(path),
            own: Vec::new(),
        }
    }

    pub(crate) fn to_existing(path: PathBuf) -> Self {
        Self {
            own: path.canonicalize().into_iter().collect(),
            running: Some(path),
        }
    }

    /// Meaningful only before the first write.
    pub(crate) fn is_resumed(&self) -> bool {
        !self.own.is_empty()
    }

    pub(crate) fn running(&self) -> Option<&Path> {
        self.running.as_deref()
    }

    pub(crate) fn write(&mut self, path: &Path, record: &Record) -> Result<()> {
        let is_own = path
            .canonicalize()
            .is_ok_and(|path| self.own.contains(&path));
        if !is_own {
            atomic::ensure_absent(path, "choose another name")?;
        }
        atomic::write_atomically(path, &(record.to_json() + "\n"), is_own)?;
        self.own
            .extend(path.canonicalize().ok().filter(|_| !is_own));
        Ok(())
    }
}
