//! The notation `name:key=value,key=value`.

use crate::support::error::{Error, Result};
use crate::support::text::excerpt;

/// The name, and the keys with their values. Inside double quotes, `""` is one double quote.
pub(crate) fn split(spec: &str) -> Result<(&str, Vec<(&str, String)>)> {
    let (name, mut rest) = spec.split_once(':').unwrap_or((spec, ""));
    let mut pairs = Vec::new();
    while !rest.trim().is_empty() {
        let Some((key, tail)) = rest.split_once('=').filter(|(key, _)| !key.contains(',')) else {
            let part = excerpt(rest.split(',').next().unwrap_or(rest));
            return Err(Error::new(format!(
                "expected key=value, not \"{part}\"; put a value that holds a comma in double quotes"
            )));
        };
        let (value, tail) = split_value(tail).map_err(|error| error.at(key.trim()))?;
        pairs.push((key.trim(), value));
        rest = tail;
    }
    Ok((name.trim(), pairs))
}

fn split_value(text: &str) -> Result<(String, &str)> {
    let Some(mut rest) = text.trim_start().strip_prefix('"') else {
        let (value, tail) = text.split_once(',').unwrap_or((text, ""));
        return Ok((value.trim().to_owned(), tail));
    };
    let mut value = String::new();
    while let Some((part, tail)) = rest.split_once('"') {
        value.push_str(part);
        if let Some(inside) = tail.strip_prefix('"') {
            value.push('"');
            rest = inside;
        } else if let ("", tail) = tail.trim().split_once(',').unwrap_or((tail.trim(), "")) {
            return Ok((value, tail));
        } else {
            return Err(Error::new("a comma must follow the closing double quote"));
        }
    }
    Err(Error::new("the double quote is never closed"))
}

/// The inverse of [`split`].
pub(crate) fn join<'k, 'v>(name: &str, pairs: impl Iterator<Item = (&'k str, &'v str)>) -> String {
    let mut spec = name.to_owned();
    for (place, (key, value)) in pairs.enumerate() {
        spec.push(if place == 0 { ':' } else { ',' });
        if value.contains([',', '"']) || value.contains(char::is_whitespace) {
            spec += &format!("{key}=\"{}\"", value.replace('"', "\"\""));
        } else {
            spec += &format!("{key}={value}");
        }
    }
    spec
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    fn any_value_survives_a_round_trip(
        #[values("4", "", "a,b", "say \"hi\", twice", " x ", "C:\\a=b", "\"")] value: &str,
    ) {
        let spec = join("bot", [("k", value), ("n", "1")].into_iter());
        let pairs = vec![("k", value.to_owned()), ("n", "1".to_owned())];
        assert_eq!(split(&spec), Ok(("bot", pairs)));
    }

    #[rstest]
    #[case("bot:size", "expected key=value")]
    #[case("bot:a=1,2,b=3", "not \"2\"")]
    #[case("bot:a=\"1", "never closed")]
    #[case("bot:a=\"1\"2", "comma must follow")]
    fn faults_are_named(#[case] spec: &str, #[case] message: &str) {
        assert!(split(spec).unwrap_err().to_string().contains(message));
    }
}
