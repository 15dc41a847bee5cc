//! What a game's own command prints.

/// What a game's own command prints.
#[derive(Clone, Debug)]
pub struct ToolOutput {
    text: String,
    json: String,
    notes: Vec<String>,
}

impl ToolOutput {
    /// The answer for a person, and the same as one JSON value.
    pub fn new(text: impl Into<String>, json: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            json: json.into(),
            notes: Vec::new(),
        }
    }

    /// Adds what to tell the user about their input, on standard error.
    #[must_use]
    pub fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }

    /// What to tell the user about their input.
    pub fn notes(&self) -> &[String] {
        &self.notes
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
