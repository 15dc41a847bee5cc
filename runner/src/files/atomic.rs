//! Writing a file in one step, and never over one that is not ours.

use std::io::{self, Write};
use std::path::Path;

use framework::{Error, Result};

use super::signals::Respite;

pub(crate) fn ensure_absent(path: &Path, advice: &str) -> Result<()> {
    match path.symlink_metadata() {
        Ok(_) => Err(Error::new(format!(
            "{} already exists; {advice}",
            path.display()
        ))),
        Err(_) => Ok(()),
    }
}

/// A file beside `path`, which can later take its place in one step.
pub(crate) fn draft_for(path: &Path) -> Result<tempfile::NamedTempFile> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder.tempfile_in(folder).map_err(|error| {
        let cause = if folder.is_dir() {
            error.kind().to_string()
        } else {
            "there is no such folder".to_owned()
        };
        Error::new(format!("cannot write {}: {cause}", path.display()))
    })
}

/// Writes a whole file, so that a crash leaves either the old contents or the new.
pub(crate) fn write_atomically(path: &Path, contents: &str, replace: bool) -> Result<()> {
    let _respite = Respite::new();
    // A link is followed, and not replaced.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut draft = draft_for(&target)?;
    let mut write = || {
        if let Ok(old) = target.metadata() {
            if !old.is_file() {
                return Err(io::Error::other("it is not a plain file"));
            }
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file_mut().write_all(contents.as_bytes())?;
        draft.as_file().sync_data()
    };
    let written = write().and_then(|()| {
        let placed = if replace {
            draft.persist(&target)
        } else {
            draft.persist_noclobber(&target)
        };
        placed.map(drop).map_err(|failure| failure.error)
    });
    written.map_err(|error| Error::failed(format!("cannot write {}: {error}", path.display())))
}
