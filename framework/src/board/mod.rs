//! What a game is built from: squares, grids and views.

pub(crate) mod fixed;
pub(crate) mod grid;
pub(crate) mod square;
pub(crate) mod view;
