//! Text files as people really save them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::{Error, Result};

/// Reads a text file, or standard input if `path` is `-`.
///
/// It may be UTF-8, UTF-16 or Latin-1, with or without a byte-order mark. Every kind of line end
/// comes back as `\n`.
///
/// # Errors
/// If it cannot be read, or is longer than `max_bytes`.
pub fn read_text(path: impl AsRef<Path>, max_bytes: usize) -> Result<String> {
    let path = path.as_ref();
    let read = || -> io::Result<Vec<u8>> {
        let source: Box<dyn Read> = match path.to_str() {
            Some("-") => Box::new(io::stdin()),
            _ => Box::new(File::open(path)?),
        };
        let mut bytes = Vec::new();
        source
            .take((max_bytes as u64).saturating_add(1))
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    let name = path.display();
    let bytes = read().map_err(|error| Error::new(format!("cannot read {name}: {error}")))?;
    if bytes.len() > max_bytes {
        let limit = show_bytes(max_bytes as u64);
        return Err(Error::new(format!(
            "{name} is too large: the limit is {limit}"
        )));
    }
    Ok(tidy(&decode(bytes)))
}

fn decode(bytes: Vec<u8>) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16_lossy(&units)
    };
    match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=0xFF, 0, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0xFF, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| {
            let mut text = String::new();
            for chunk in error.as_bytes().utf8_chunks() {
                text.push_str(chunk.valid());
                text.extend(chunk.invalid().iter().map(|&latin1| char::from(latin1)));
            }
            text
        }),
    }
}

/// Drops byte-order marks and the DOS end-of-file mark, and makes every line end `\n`.
pub(crate) fn tidy(text: &str) -> String {
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}');
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Enough of a user's text to recognise it by in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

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
    #[case::utf8_with_mark(b"\xEF\xBB\xBF\xC3\xA9\r\nx")]
    #[case::latin1(b"\xE9\rx")]
    #[case::utf16_little(b"\xFF\xFE\xE9\0\r\0\n\0x\0")]
    #[case::utf16_big(b"\xFE\xFF\0\xE9\0\n\0x")]
    #[case::utf16_unmarked(b"\xE9\0\n\0x\0")]
    fn every_encoding_reads_alike(#[case] bytes: &[u8]) {
        assert_eq!(tidy(&decode(bytes.to_vec())), "é\nx");
    }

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
