//! Files of records: read a line at a time, and written so that a crash loses nothing.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use framework::{Error, Record, Result};

use crate::output;

const MAX_LINE_BYTES: u64 = 32 << 20;
const RECORD_START: &[u8] = b"{\"format\":";

pub(crate) struct Reader {
    name: String,
    source: Box<dyn BufRead>,
    line: usize,
    /// The length of the last line, if a crash cut it short.
    pub(crate) torn_bytes: u64,
}

impl Reader {
    /// Opens a file, or standard input for `-`.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let source: Box<dyn Read> = match name.as_str() {
            "-" => Box::new(io::stdin()),
            _ => Box::new(File::open(path).map_err(|error| unreadable(&name, error))?),
        };
        Ok(Self::new(name, source))
    }

    pub(crate) fn new(name: String, source: impl Read + 'static) -> Self {
        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(source);
        Self {
            name,
            source: Box::new(BufReader::new(decoded)),
            line: 0,
            torn_bytes: 0,
        }
    }

    /// The file and the line of the record that was read last.
    pub(crate) fn place(&self) -> String {
        format!("{}, line {}", self.name, self.line)
    }

    /// The next record. A torn last line is skipped with a note.
    pub(crate) fn next(&mut self) -> Result<Option<Record>> {
        let mut bytes = Vec::new();
        loop {
            let ended = self.read_line(&mut bytes)?;
            // Files that were joined with `cat` may have a byte-order mark in the middle.
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_matches(|symbol: char| {
                symbol.is_whitespace() || "\u{feff}\u{1a}".contains(symbol)
            });
            if text.is_empty() && ended {
                continue;
            } else if text.is_empty() {
                return Ok(None);
            }
            return match Record::parse(text) {
                Ok(record) => Ok(Some(record)),
                Err(_) if !ended && is_torn(&bytes) => {
                    self.torn_bytes = bytes.len() as u64;
                    output::note(format!("{} is cut short, and is left out", self.place()));
                    Ok(None)
                }
                Err(error) => Err(error.at(self.place())),
            };
        }
    }

    /// The only record of a file that should hold one game.
    pub(crate) fn only(mut self) -> Result<Record> {
        let record = self
            .next()?
            .ok_or_else(|| Error::new(format!("{} holds no whole game", self.name)))?;
        match self.next()? {
            Some(_) => Err(Error::new(format!(
                "{} holds several games; copy one line to a file of its own",
                self.name
            ))),
            None => Ok(record),
        }
    }

    /// Reads up to LF, CRLF or CR, and says whether there was one.
    fn read_line(&mut self, line: &mut Vec<u8>) -> Result<bool> {
        line.clear();
        self.line += 1;
        while line.len() as u64 <= MAX_LINE_BYTES {
            let buffer = self
                .source
                .fill_buf()
                .map_err(|error| unreadable(&self.name, error))?;
            let end = buffer.iter().position(|byte| b"\r\n".contains(byte));
            let (length, is_return) = (
                end.unwrap_or(buffer.len()),
                end.is_some_and(|end| buffer[end] == b'\r'),
            );
            line.extend(&buffer[..length]);
            self.source.consume(length + usize::from(end.is_some()));
            if is_return && self.source.fill_buf()?.starts_with(b"\n") {
                self.source.consume(1);
            }
            if end.is_some() || length == 0 {
                return Ok(end.is_some());
            }
        }
        Err(Error::new(format!(
            "{} is over the limit of {} MiB",
            self.place(),
            MAX_LINE_BYTES >> 20
        )))
    }
}

/// Whether this is the start of a record, and not something else or a whole but faulty one.
fn is_torn(line: &[u8]) -> bool {
    let starts_right = line.iter().zip(RECORD_START).all(|(a, b)| a == b);
    starts_right
        && serde_json::from_slice::<serde::de::IgnoredAny>(line).is_err_and(|error| error.is_eof())
}

fn unreadable(name: impl Display, error: io::Error) -> Error {
    Error::new(format!("cannot read {name}: {error}"))
}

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
