//! The eight ways to turn and mirror a board, numbered as `kata-raw-nn` numbers them.

/// A rotation or reflection. The default is the identity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    /// All eight, in the order of their numbers.
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// Its place in [`Self::ALL`].
    pub const fn number(self) -> u8 {
        self.0
    }

    /// For each point in reading order, the index of the point that it moves to.
    pub(crate) fn images(self, size: usize) -> impl Iterator<Item = usize> {
        let mirror = move |line, bit: u8| if self.0 & bit == 0 { line } else { size - 1 - line };
        (0..size).flat_map(move |row| {
            (0..size).map(move |column| {
                let (row, column) = (mirror(row, 1), mirror(column, 2));
                if self.0 & 4 == 0 { row * size + column } else { column * size + row }
            })
        })
    }
}
