//! Amounts of memory, as people write them.

use crate::support::error::{Error, Result};
use crate::support::text::excerpt;

/// A size such as `512M` or `1.5GiB`. The units are powers of 1,024.
///
/// # Errors
/// If `text` is not a size.
pub fn parse_bytes(text: &str) -> Result<u64> {
    let lower = text.trim().to_lowercase();
    let (number, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
    let power = match unit {
        "" | "b" => Some(0),
        "k" | "kb" | "kib" => Some(1),
        "m" | "mb" | "mib" => Some(2),
        "g" | "gb" | "gib" => Some(3),
        "t" | "tb" | "tib" => Some(4),
        _ => None,
    };
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => Ok((number * 1024_f64.powi(power)) as u64),
        _ => Err(Error::new(format!(
            "\"{}\" is not a size such as 512M or 2G",
            excerpt(text)
        ))),
    }
}

/// A size in the largest unit that divides it.
pub(crate) fn show_bytes(mut bytes: u64) -> String {
    let mut units = ["B", "KiB", "MiB", "GiB", "TiB"].as_slice();
    while bytes > 0 && bytes.is_multiple_of(1024) && units.len() > 1 {
        bytes /= 1024;
        units = &units[1..];
    }
    format!("{bytes}{}", units[0])
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    #[case("512M", Some(512 << 20))]
    #[case("1.5 GiB", Some(3 << 29))]
    #[case("4096", Some(4096))]
    #[case("-1M", None)]
    #[case("inf", None)]
    #[case("12 cows", None)]
    fn sizes_parse(#[case] text: &str, #[case] bytes: Option<u64>) {
        assert_eq!(parse_bytes(text).ok(), bytes);
    }
}
