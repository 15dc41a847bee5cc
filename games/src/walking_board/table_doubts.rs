//! Tables that read without a fault, but not as they were meant.

use framework::{Error, Result};

const NO_BREAK_SPACES: [char; 3] = ['\u{a0}', '\u{202f}', '\u{2009}'];

fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ';', '\t', ' ', '"', '|'])
        .filter(|cell| !cell.is_empty())
}

/// Whether a line that does not start with a number is a faulty row, and no title.
pub(super) fn is_mostly_numbers(line: &str) -> bool {
    let numbers = cells(line)
        .filter(|cell| cell.parse::<i64>().is_ok())
        .count();
    2 * numbers > cells(line).count()
}

/// Whether `text` is a number with its thousands set off by one of `marks`.
fn is_grouped(text: &str, marks: &[char]) -> bool {
    let groups: Vec<&str> = text
        .trim_matches(['"', ' '])
        .trim_start_matches('-')
        .split(marks)
        .collect();
    let are_digits = groups
        .iter()
        .all(|group| group.bytes().all(|byte| byte.is_ascii_digit()));
    are_digits
        && groups.len() > 1
        && (1..=3).contains(&groups[0].len())
        && groups[1..].iter().all(|group| group.len() == 3)
}

/// Spreadsheets in many countries write 1 200, with a space that does not break.
pub(super) fn without_thousands_spaces(text: &str) -> Result<String> {
    let separators = [',', ';', '\t', ' ', '[', ']', '{', '}'];
    let has_separators = text.lines().any(|line| line.trim().contains(separators));
    let mut plain = String::new();
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        for piece in line.split_inclusive(separators) {
            match is_grouped(piece.trim_end_matches(separators), &NO_BREAK_SPACES) {
                true if has_separators => plain += &piece.replace(NO_BREAK_SPACES, ""),
                true => return Err(two_ways(number, piece)),
                false => plain += piece,
            }
        }
        plain.push('\n');
    }
    Ok(plain)
}

fn two_ways(line: usize, text: &str) -> Error {
    Error::new(format!(
        "line {line} has \"{:.20}\", which could be one number or several; write numbers without thousands marks",
        text.trim()
    ))
}

pub(super) fn ensure_plain(
    titles: &[(usize, &str)],
    lines: &[(usize, &str)],
    rows: &[Vec<i64>],
) -> Result<()> {
    // Among tabs or semicolons, a comma or a space may belong to a number.
    if lines
        .iter()
        .any(|(_, line)| line.trim().contains([';', '\t']))
    {
        for &(number, line) in lines {
            let is_one_cell = !line.trim().contains([';', '\t'])
                && line.trim().trim_end_matches(',').contains(',');
            let grouped = line
                .split([';', '\t'])
                .find(|cell| is_grouped(cell, &[' ']));
            if let Some(text) = grouped.or(is_one_cell.then_some(line)) {
                return Err(two_ways(number, text));
            }
        }
    }
    match titles.last() {
        Some(&(number, title)) if has_row_numbers(title, rows) => Err(Error::new(format!(
            "line {number} heads the columns, and the first column seems to number the rows; give the tiles alone"
        ))),
        _ => Ok(()),
    }
}

fn has_row_numbers(title: &str, rows: &[Vec<i64>]) -> bool {
    let first = |row: &Vec<i64>| row.first().copied().unwrap_or(i64::MIN);
    let counts_up = rows
        .windows(2)
        .all(|pair| first(&pair[0]).checked_add(1) == Some(first(&pair[1])));
    let width = rows.iter().map(Vec::len).fold(0, usize::max);
    let headings = cells(title).count();
    let has_empty_corner = title.starts_with([',', ';', '\t', ' ']) || title.starts_with("\"\"");
    let is_table_head =
        title.trim().contains([',', ';', '\t']) && headings == width && rows.len() > 1;
    counts_up
        && ((has_empty_corner && headings + 1 == width)
            || (is_table_head && (0..=1).contains(&first(&rows[0]))))
}
