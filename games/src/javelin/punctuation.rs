//! Taking off what code and spreadsheets put round a field's rows, and between its cells.

use framework::{Error, Result};

/// What is far more likely punctuation than ground, if a whole column is made of it.
pub(super) const MARKS: &str = "\"'`,;:|/*>[](){}";
const BETWEEN_CELLS: [char; 11] = [' ', '\t', ',', ';', '|', '\'', '"', '[', ']', '{', '}'];

/// The same lines, with bare rows in place of spread or quoted ones.
pub(super) fn stripped(text: &str) -> Result<String> {
    let lines: Vec<&str> = text.split('\n').collect();
    let with_cells = lines
        .iter()
        .filter(|line| line.contains(['.', 'x', 'X', '#']))
        .count();
    let most_are =
        |is_so: fn(&str) -> bool| 2 * lines.iter().filter(|line| is_so(line)).count() > with_cells;
    if most_are(|line| Spread::of(line).is_some()) {
        return gathered(&lines);
    }
    let bare: fn(&str) -> String = match most_are(|line| quoted(line).is_some()) {
        true => |line| quoted(line).unwrap_or(line).to_owned(),
        // A spreadsheet pads each line to its widest.
        false if most_are(|line| line.ends_with([',', ';'])) => {
            |line| line.trim_end_matches([',', ';']).to_owned()
        }
        false => return Ok(text.to_owned()),
    };
    Ok(lines
        .into_iter()
        .map(bare)
        .collect::<Vec<String>>()
        .join("\n"))
}

/// The one string on a line of code, if it looks like a row.
fn quoted(line: &str) -> Option<&str> {
    let quote = line.chars().find(|symbol| "\"'`".contains(*symbol))?;
    let [_, row, _] = line.splitn(4, quote).collect::<Vec<&str>>()[..] else {
        return None;
    };
    let symbols = row.matches(['.', 'x', 'X', '#']).count();
    (2 * symbols >= line.matches(['.', 'x', 'X', '#']).count().max(1))
        .then(|| row.trim_end_matches("\\n"))
}

/// A line of single characters, set off from each other.
struct Spread<'a> {
    cells: String,
    /// What stands before the first cell, and between each two.
    lead: &'a str,
    gaps: Vec<&'a str>,
}

impl<'a> Spread<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let is_cell = |symbol: char| !BETWEEN_CELLS.contains(&symbol);
        let mut pieces = line.split(is_cell);
        let (lead, _end) = (pieces.next()?, pieces.next_back()?);
        if pieces.clone().any(str::is_empty) {
            return None;
        }
        let (cells, gaps): (String, Vec<&str>) =
            (line.matches(is_cell).collect(), pieces.collect());
        (!gaps.is_empty() && cells.contains(['.', 'x', 'X', '#'])).then_some(Self {
            cells,
            lead,
            gaps,
        })
    }
}

/// Only evenly spread cells can be put together: an empty one would shift the rest.
fn gathered(lines: &[&str]) -> Result<String> {
    let first = lines.iter().find_map(|line| Spread::of(line));
    let (lead, gap) = first.map_or(("", ""), |first| (first.lead, first.gaps[0]));
    // An array's first row may have its opening bracket in front, so brackets allow any indent.
    let is_array = lead.contains(['[', '{']);
    let mut rows = Vec::new();
    for (number, line) in (1..).zip(lines) {
        let is_even = |spread: &Spread| {
            (is_array || spread.lead == lead) && spread.gaps.iter().all(|other| *other == gap)
        };
        let is_mostly_cells = 2 * line.matches(['.', 'x', 'X', '#']).count()
            > line.replace(BETWEEN_CELLS, "").chars().count();
        rows.push(match Spread::of(line) {
            Some(spread) if is_even(&spread) => spread.cells,
            None if line.trim_matches(BETWEEN_CELLS).is_empty() => String::new(),
            None if !is_mostly_cells => (*line).to_owned(),
            _ => {
                return Err(Error::new(format!(
                    "line {number} is not spaced like the rest; write each cell as one character, with nothing between them"
                )));
            }
        });
    }
    Ok(rows.join("\n"))
}
