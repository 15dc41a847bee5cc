//! Finding the field in pasted text, among indentation, titles and labels.

use std::cmp::{Ordering, Reverse};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use framework::{Error, Result};

const MAX_SIDE: usize = 4096;
/// What titles and labels may add to the field's lines and columns.
const MAX_MARGIN: usize = 1024;
const TAB_STOP: usize = 8;

/// A line that is not blank, or the part of it that is a row of the field.
pub(super) struct Line {
    pub(super) number: usize,
    pub(super) cells: Vec<char>,
}

impl Line {
    /// The columns of each stretch of unbroken text.
    fn words(&self) -> impl Iterator<Item = Range<usize>> {
        let mut next = 0;
        self.cells
            .split(|&cell| cell == ' ')
            .filter_map(move |word| {
                let columns = next..next + word.len();
                next = columns.end + 1;
                (!word.is_empty()).then_some(columns)
            })
    }

    /// From the first to the last word that reaches into `span`. Other words are labels.
    fn extent(&self, span: &Range<usize>) -> Option<Range<usize>> {
        let touching = self
            .words()
            .filter(|word| word.start < span.end && span.start < word.end);
        touching.reduce(|first, last| first.start..last.end)
    }
}

pub(super) fn field_rows(text: &str) -> Result<Vec<Line>> {
    let lines = split_lines(text)?;
    let span = shared_span(&lines).ok_or_else(|| Error::new("there is no field in the text"))?;
    let unbroken: Vec<usize> = (0..lines.len())
        .filter(|&at| lines[at].words().any(|word| word == span))
        .collect();
    let core = without_headings(&lines, &unbroken, &span);
    let mut alphabet = HashSet::from([' ', '.', 'x', '#']);
    for &at in core {
        alphabet.extend(
            lines[at].cells[span.clone()]
                .chunk_by(char::eq)
                .map(|run| run[0]),
        );
    }
    let inside = core[0]..=core[core.len() - 1];
    let mut rows = Vec::new();
    for (at, line) in lines.into_iter().enumerate() {
        // A row that has slipped right out of the span must not pass for a label.
        let is_row = |word: &Range<usize>| {
            word.len() == span.len()
                && line.cells[word.clone()]
                    .iter()
                    .all(|cell| alphabet.contains(cell))
        };
        let Some(extent) = line.extent(&span).or_else(|| line.words().find(is_row)) else {
            continue;
        };
        let foreign = line.cells[extent.clone()]
            .iter()
            .filter(|cell| !alphabet.contains(cell));
        // At the edge, a row may still have words written on its ground.
        let tolerated = if extent == span {
            (span.len() - 1) / 2
        } else {
            0
        };
        if !inside.contains(&at) && foreign.count() > tolerated {
            continue;
        }
        if extent != span {
            return Err(misfit(line.number, &extent, &span));
        }
        rows.push(Line {
            cells: line.cells[extent].to_vec(),
            ..line
        });
    }
    if rows.len().max(span.len()) > MAX_SIDE {
        return Err(too_large(format!("it is {} × {}", span.len(), rows.len())));
    }
    Ok(rows)
}

fn split_lines(text: &str) -> Result<Vec<Line>> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let mut cells = Vec::new();
        for symbol in line.trim_end().chars() {
            match symbol {
                '\t' => cells.resize((cells.len() / TAB_STOP + 1) * TAB_STOP, ' '),
                _ if symbol.is_whitespace() => cells.push(' '),
                // Word processors turn three dots into one character.
                '…' => cells.extend(['.'; 3]),
                '\u{200b}' | '\u{feff}' => {}
                _ => cells.push(symbol),
            }
            if cells.len() > MAX_SIDE + MAX_MARGIN {
                return Err(too_large(format!("line {number} is too long")));
            }
        }
        if !cells.is_empty() {
            lines.push(Line { number, cells });
        }
        if lines.len() > MAX_SIDE + MAX_MARGIN {
            return Err(too_large(format!("it goes on past line {number}")));
        }
    }
    Ok(lines)
}

/// The columns of unbroken text that most lines share. Row numbers can tie with the field, so
/// a span with field symbols in it wins a tie, and then the widest.
fn shared_span(lines: &[Line]) -> Option<Range<usize>> {
    let mut spans: HashMap<Range<usize>, (usize, bool)> = HashMap::new();
    for line in lines {
        for word in line.words() {
            let has_symbols = line.cells[word.clone()]
                .iter()
                .any(|cell| "#xX".contains(*cell));
            let (count, symbols) = spans.entry(word).or_default();
            (*count, *symbols) = (*count + 1, *symbols || has_symbols);
        }
    }
    let best = spans
        .into_iter()
        .max_by_key(|(span, rank)| (*rank, span.len(), Reverse(span.start)));
    best.map(|(span, _)| span)
}

/// Drops a first or last line that fills the span only because a word happens to be that long.
fn without_headings<'a>(lines: &[Line], mut rows: &'a [usize], span: &Range<usize>) -> &'a [usize] {
    let cells = |at: usize| &lines[at].cells[span.clone()];
    let is_heading = |at: usize, others: &[usize]| {
        let letters: HashSet<&char> = cells(at)
            .iter()
            .filter(|cell| cell.is_alphabetic())
            .collect();
        let shared = |cell: &char| others.iter().any(|&other| cells(other).contains(cell));
        let symbols: HashSet<&char> = cells(at).iter().collect();
        !others.is_empty()
            && (3..=26).contains(&letters.len())
            && symbols.len() <= 64
            && !symbols.into_iter().any(shared)
    };
    if let [first, rest @ ..] = rows
        && is_heading(*first, rest)
    {
        rows = rest;
    }
    if let [rest @ .., last] = rows
        && is_heading(*last, rest)
    {
        rows = rest;
    }
    rows
}

fn misfit(number: usize, extent: &Range<usize>, span: &Range<usize>) -> Error {
    let (length, width) = (extent.len(), span.len());
    Error::new(match length.cmp(&width) {
        Ordering::Less => {
            format!("line {number} is shorter than the other rows: {length} cells, not {width}")
        }
        Ordering::Greater => {
            format!("line {number} is longer than the other rows: {length} cells, not {width}")
        }
        Ordering::Equal => format!("line {number} is not indented like the other rows"),
    })
}

fn too_large(cause: String) -> Error {
    Error::new(format!(
        "the field is too large: {cause}, and the limit is {MAX_SIDE} × {MAX_SIDE}"
    ))
}
