//! Matching the names that people type.

use crate::support::error::{Error, Result};
use crate::support::text::excerpt;

/// A name without what people get wrong: case, `-` and `_`.
pub(crate) fn plain(name: &str) -> String {
    name.trim().replace(['-', '_'], "").to_lowercase()
}

/// The choice that `wanted` names, or an error with the nearest name and all valid ones.
pub(crate) fn find<T>(
    what: &str,
    wanted: &str,
    choices: impl IntoIterator<Item = T>,
    name_of: impl Fn(&T) -> &str,
) -> Result<T> {
    let key = plain(wanted);
    let mut names = Vec::new();
    for choice in choices {
        if plain(name_of(&choice)) == key {
            return Ok(choice);
        }
        names.push(name_of(&choice).to_owned());
    }
    let (wanted, key) = (excerpt(wanted), plain(&excerpt(wanted)));
    let likeness = |name: &String| strsim::jaro_winkler(&plain(name), &key);
    let nearest = names
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let advice = match nearest {
        None => "There are none to choose from.".to_owned(),
        Some(name) if likeness(name) > 0.7 => {
            format!(
                "Did you mean {name}? The choices are: {}.",
                names.join(", ")
            )
        }
        Some(_) => format!("The choices are: {}.", names.join(", ")),
    };
    Err(Error::new(format!(
        "there is no {what} called \"{wanted}\". {advice}"
    )))
}
