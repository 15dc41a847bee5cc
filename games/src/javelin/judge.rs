//! The `judge` tool.

use framework::{Error, Result, ToolOutput, read_text, register_tool};
use serde_json::json;

use super::contest::Javelin;
use super::field::Field;
use crate::pasted::Parser;

/// Room for the largest field, at four bytes a cell and with labels.
const MAX_FILE_BYTES: usize = 80 << 20;

fn judge(_: &Javelin, arguments: &[String]) -> Result<ToolOutput> {
    let [path] = arguments else {
        return Err(Error::new("judge takes one FILE, or - for standard input"));
    };
    let named = |error: Error| error.at(if path == "-" { "standard input" } else { path });
    let (field, notes) =
        Field::read(&read_text(path, MAX_FILE_BYTES)?, Parser::Current).map_err(named)?;
    let javelin = field.javelin().map_err(named)?;
    let (x, y, valid) = (javelin.x, javelin.y, field.is_valid(javelin));
    let verdict = if valid { "Valid" } else { "Invalid" };
    let json = json!({ "x": x, "y": y, "valid": valid });
    Ok(
        ToolOutput::new(format!("{verdict} throw at x={x}, y={y}"), json.to_string())
            .with_notes(notes),
    )
}

register_tool!(
    Javelin,
    "judge",
    "FILE",
    "Judges the throw on a field; - is standard input",
    judge
);
