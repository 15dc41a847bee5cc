//! What a game's own command prints.

/// What a game's own command prints.
#[derive(Clone, Debug)]
pub struct ToolOutput {
    text: String,
    json: String,
}

impl ToolOutput {
    /// The answer for a person, and the same as one JSON value.
    pub fn new(text: impl Into<String>, json: impl Into<String>) -> Self {
        let (text, json) = (text.into(), json.into());
        Self { text, json }
    }

    /// The answer for a person.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The answer for a program.
    pub fn json(&self) -> &str {
        &self.json
    }
}
