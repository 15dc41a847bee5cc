//! A position described as data, which each front end draws in its own way.

use std::fmt;

use crate::board::square::Square;

/// The letter that stands for a seat's pieces: `X`, `O`, then `A`, `B` and so on.
pub fn seat_symbol(seat: usize) -> char {
    "XOABCDEFGHIJKLMN".chars().nth(seat).unwrap_or('?')
}

/// What sets a tile apart. Front ends show each by shape or pattern as well as by colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Emphasis {
    /// Nothing.
    #[default]
    Plain,
    /// It belongs to an area that matters, such as a goal.
    Zone,
    /// It cannot be used just now.
    Blocked,
    /// It is a fixed obstacle or boundary.
    Wall,
    /// It is where the action is.
    Focus,
    /// It is no part of the board, though it may have a label.
    Gap,
}

/// One cell of a [`View`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile<M> {
    /// The seat whose piece stands here.
    pub piece: Option<usize>,
    /// A few characters to write on it.
    pub label: String,
    /// What sets it apart.
    pub emphasis: Emphasis,
    /// The move that choosing it stands for. Front ends offer it only while it is legal.
    pub mv: Option<M>,
}

impl<M> Default for Tile<M> {
    fn default() -> Self {
        Self {
            piece: None,
            label: String::new(),
            emphasis: Emphasis::Plain,
            mv: None,
        }
    }
}

impl<M> Tile<M> {
    /// An empty tile.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts a seat's piece on it. Takes a seat or an `Option` of one.
    #[must_use]
    pub fn piece(self, seat: impl Into<Option<usize>>) -> Self {
        Self {
            piece: seat.into(),
            ..self
        }
    }

    /// Writes on it.
    #[must_use]
    pub fn label(self, label: impl fmt::Display) -> Self {
        Self {
            label: label.to_string(),
            ..self
        }
    }

    /// Sets it apart.
    #[must_use]
    pub fn emphasis(self, emphasis: Emphasis) -> Self {
        Self { emphasis, ..self }
    }

    /// Has it stand for a move.
    #[must_use]
    pub fn plays(self, mv: M) -> Self {
        Self {
            mv: Some(mv),
            ..self
        }
    }

    fn text(&self) -> String {
        match (self.piece, self.emphasis) {
            (_, Emphasis::Focus) if !self.label.is_empty() => format!("[{}]", self.label),
            _ if !self.label.is_empty() => self.label.clone(),
            (Some(seat), _) => seat_symbol(seat).into(),
            (None, Emphasis::Zone) => ":".into(),
            (None, Emphasis::Blocked) => "-".into(),
            (None, Emphasis::Wall) => "x".into(),
            (None, Emphasis::Focus) => "*".into(),
            (None, Emphasis::Gap) => " ".into(),
            (None, Emphasis::Plain) => ".".into(),
        }
    }
}

/// A grid of tiles with headings and a caption. Its `Display` draws it as plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct View<M> {
    /// The tiles, row by row from the top.
    pub rows: Vec<Vec<Tile<M>>>,
    /// A heading for each column, or none.
    pub column_labels: Vec<String>,
    /// A heading for each row, or none.
    pub row_labels: Vec<String>,
    /// What the grid cannot show, in a line or a few.
    pub caption: String,
}

impl<M> View<M> {
    /// A grid with the tile that `tile` gives for each square.
    pub fn new(width: usize, height: usize, mut tile: impl FnMut(Square) -> Tile<M>) -> Self {
        let row = |y: usize| (0..width).map(|x| tile(Square::new(x, y))).collect();
        Self {
            rows: (0..height).map(row).collect(),
            column_labels: Vec::new(),
            row_labels: Vec::new(),
            caption: String::new(),
        }
    }

    /// Heads the columns, from the left. `labels` may be endless, as `1..` is.
    #[must_use]
    pub fn column_labels(self, labels: impl IntoIterator<Item: fmt::Display>) -> Self {
        let width = self.rows.first().map_or(0, Vec::len);
        Self {
            column_labels: texts(labels, width),
            ..self
        }
    }

    /// Heads the rows, from the top. `labels` may be endless.
    #[must_use]
    pub fn row_labels(self, labels: impl IntoIterator<Item: fmt::Display>) -> Self {
        Self {
            row_labels: texts(labels, self.rows.len()),
            ..self
        }
    }

    /// Adds text below the grid.
    #[must_use]
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self {
            caption: caption.into(),
            ..self
        }
    }

    /// The same picture with other moves.
    pub fn map_moves<N>(self, convert: impl Fn(M) -> N) -> View<N> {
        let tile = |Tile {
                        piece,
                        label,
                        emphasis,
                        mv,
                    }| Tile {
            piece,
            label,
            emphasis,
            mv: mv.map(&convert),
        };
        let row = |row: Vec<Tile<M>>| row.into_iter().map(tile).collect();
        View {
            rows: self.rows.into_iter().map(row).collect(),
            column_labels: self.column_labels,
            row_labels: self.row_labels,
            caption: self.caption,
        }
    }

    /// Draws it as text in aligned columns. `paint` may wrap each tile's text in colour codes.
    pub fn to_text(&self, paint: impl Fn(&Tile<M>, &str) -> String) -> String {
        let widest = |texts: &[String]| texts.iter().map(|text| text.chars().count()).max();
        let tiles: Vec<String> = self.rows.iter().flatten().map(Tile::text).collect();
        let width = widest(&tiles).max(widest(&self.column_labels)).unwrap_or(0);
        let margin = widest(&self.row_labels);
        let line = |heading: &str, cells: Vec<String>| {
            let heading = margin.map_or(String::new(), |margin| format!("{heading:>margin$} "));
            (heading + &cells.join(" ")).trim_end().to_owned()
        };
        let mut lines = Vec::new();
        if !self.column_labels.is_empty() {
            let labels = self
                .column_labels
                .iter()
                .map(|label| format!("{label:>width$}"));
            lines.push(line("", labels.collect()));
        }
        for (y, row) in self.rows.iter().enumerate() {
            let cells = row
                .iter()
                .map(|tile| paint(tile, &format!("{:>width$}", tile.text())));
            lines.push(line(
                self.row_labels.get(y).map_or("", String::as_str),
                cells.collect(),
            ));
        }
        lines.extend(self.caption.lines().map(str::to_owned));
        lines.join("\n")
    }
}

fn texts(labels: impl IntoIterator<Item: fmt::Display>, count: usize) -> Vec<String> {
    labels
        .into_iter()
        .take(count)
        .map(|label| label.to_string())
        .collect()
}

impl<M> fmt::Display for View<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text(|_, text| text.to_owned()))
    }
}
