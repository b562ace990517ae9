//! Places on a board and moves, in a form that every game shares.

/// A square or an intersection, counted from 0 at the top left of the board as drawn.
///
/// Its name depends on the game: see [`Variant::move_name`](crate::Variant::move_name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// From the top.
    pub row: u8,
    /// From the left.
    pub column: u8,
}

impl Point {
    /// The point in this column and row.
    pub const fn new(column: u8, row: u8) -> Self {
        Self { row, column }
    }
}

/// One turn of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Put a stone on a point.
    Place(Point),
    /// Give the turn to the other side.
    Pass,
}
