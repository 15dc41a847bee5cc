//! The encodings that people's editors and shells write.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// UTF-8, in which any invalid byte is taken for Latin-1.
    Bytes,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    /// Judges by a text's first two bytes: a byte-order mark, or half an ASCII character.
    pub(crate) fn of(start: &[u8]) -> Self {
        match start {
            [0xFF, 0xFE, ..] | [1..=0xFF, 0, ..] => Self::Utf16Little,
            [0xFE, 0xFF, ..] | [0, 1..=0xFF, ..] => Self::Utf16Big,
            _ => Self::Bytes,
        }
    }

    /// The bytes of a line feed, and those of a carriage return.
    pub(crate) fn line_ends(self) -> [&'static [u8]; 2] {
        match self {
            Self::Bytes => [b"\n", b"\r"],
            Self::Utf16Little => [b"\n\0", b"\r\0"],
            Self::Utf16Big => [b"\0\n", b"\0\r"],
        }
    }

    pub(crate) fn decode(self, bytes: &[u8]) -> String {
        let utf16 = |unit: fn([u8; 2]) -> u16| {
            let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
            String::from_utf16_lossy(&units)
        };
        match self {
            Self::Utf16Little => utf16(u16::from_le_bytes),
            Self::Utf16Big => utf16(u16::from_be_bytes),
            Self::Bytes => {
                let mut text = String::with_capacity(bytes.len());
                for chunk in bytes.utf8_chunks() {
                    text.push_str(chunk.valid());
                    text.extend(chunk.invalid().iter().map(|&latin1| char::from(latin1)));
                }
                text
            }
        }
    }
}
