//! The Universal Game Interface, both ways: their programs as our bots, and our bots as theirs.

mod engine;
mod player;
mod process;
mod search;

use std::io::{self, BufRead, Read};

pub(crate) use engine::Engine;

/// The option by which an engine asks for a `state` line after each position.
const STATE_OPTION: &str = "UGI_State";
/// Room for the longest move list that a game may have.
const MAX_LINE_BYTES: u64 = 16 << 20;

/// The next line, or `None` at the end of input. One over `limit` is an `InvalidData` error.
fn read_line(input: &mut impl BufRead, limit: u64) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    match input.take(limit + 1).read_until(b'\n', &mut bytes)? as u64 {
        0 => Ok(None),
        length if length > limit => Err(io::ErrorKind::InvalidData.into()),
        _ => Ok(Some(
            String::from_utf8_lossy(&bytes)
                .trim_start_matches('\u{feff}')
                .trim()
                .to_owned(),
        )),
    }
}

/// An option's value on one line. One that would not survive as it is becomes a JSON string.
fn encode_value(value: &str) -> String {
    let is_plain = !value.is_empty()
        && value.trim() == value
        && !value.starts_with('"')
        && !value.contains(char::is_control);
    if is_plain {
        value.to_owned()
    } else {
        serde_json::Value::from(value).to_string()
    }
}

fn decode_value(text: &str) -> String {
    serde_json::from_str(text).unwrap_or_else(|_| text.to_owned())
}
