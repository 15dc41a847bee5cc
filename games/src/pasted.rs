//! What the readers of pasted fields and boards share.

use framework::Form;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parser {
    /// For records without the `parsers` key. It misreads some files, and must go on doing so.
    First,
    Current,
}

impl Parser {
    pub(crate) fn for_form(form: &Form) -> Self {
        if form.has_first_parsers() {
            Self::First
        } else {
            Self::Current
        }
    }
}

/// Tells which lines, in rising order, were not taken for rows.
pub(crate) fn skipped_note(lines: &[usize], of: &str) -> Option<String> {
    let run = |run: &[usize]| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    };
    let runs: Vec<String> = lines.chunk_by(|a, b| a + 1 == *b).map(run).collect();
    match lines {
        [] => None,
        [line] => Some(format!("line {line} of the {of} was skipped as a title")),
        _ => Some(format!(
            "lines {} of the {of} were skipped as a title",
            runs.join(", ")
        )),
    }
}
