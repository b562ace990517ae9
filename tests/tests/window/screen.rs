//! Reads a screenshot as a person would: it finds the board by its felt or its wood, and the
//! stones on it.

use heibai_rules::{Color, Point, Position};

type Rgb = [u8; 3];

const FELT: [Rgb; 2] = [[30, 110, 50], [25, 90, 40]];
const WOOD: Rgb = [0xDD, 0x95, 0x4F];
const NOTICE: Rgb = [64, 38, 28];
/// In pixels. A search of every one would take longer than the window takes to draw them.
const SPACING: usize = 10;

fn is_surface(color: Rgb) -> bool {
    FELT.contains(&color) || color.iter().zip(WOOD).all(|(part, wood)| part.abs_diff(wood) <= 8)
}

/// Where the cells are, one for each point, in pixels.
#[derive(Clone, Copy)]
pub struct BoardArea {
    left: usize,
    top: usize,
    side: usize,
    cells: usize,
}

impl BoardArea {
    pub fn center(self, point: Point) -> (usize, usize) {
        let offset = |index: u8| (2 * usize::from(index) + 1) * self.side / (2 * self.cells);
        (self.left + offset(point.column), self.top + offset(point.row))
    }
}

pub struct Screen {
    width: usize,
    /// Row by row, as blue, green, red and a spare byte.
    pixels: Vec<u8>,
}

impl Screen {
    /// Reads the X Window Dump that Xvfb keeps of a 24-bit screen.
    pub fn from_xwd(mut bytes: Vec<u8>) -> Self {
        let field = |index: usize| u32::from_be_bytes(bytes.as_chunks().0[index]) as usize;
        let (header_size, bytes_per_line, palette_entries) = (field(0), field(12), field(19));
        let pixels = bytes.split_off(header_size + 12 * palette_entries);
        Self { width: bytes_per_line / 4, pixels }
    }

    /// The box around all of the surface, if it is a square.
    pub fn find_board(&self, size: u8) -> Option<BoardArea> {
        let (columns, rows): (Vec<_>, Vec<_>) = self.samples_of(is_surface).unzip();
        let (&x, &y) = (columns.iter().min()?, rows.first()?);
        let (&last_x, &last_y) = (columns.iter().max()?, rows.last()?);
        // The samples fall short of each edge by less than their spacing.
        let in_column = |&x: &usize| (y..=last_y).any(|y| is_surface(self.pixel(x, y)));
        let in_row = |&y: &usize| (x..=last_x).any(|x| is_surface(self.pixel(x, y)));
        let left = (x.saturating_sub(SPACING)..=x).find(in_column)?;
        let top = (y.saturating_sub(SPACING)..=y).find(in_row)?;
        let width = (last_x..last_x + SPACING).rfind(in_column)? - left + 1;
        let height = (last_y..last_y + SPACING).rfind(in_row)? - top + 1;
        let board = BoardArea { left, top, side: width, cells: size.into() };
        (width == height && width > 200).then_some(board)
    }

    pub fn shows(&self, board: BoardArea, position: &Position) -> bool {
        position.variant().points().all(|point| self.shows_at(board, point, position.stone(point)))
    }

    pub fn shows_at(&self, board: BoardArea, point: Point, stone: Option<Color>) -> bool {
        // Still on a stone, but clear of the dots, the grid and a winning line in any direction.
        let ((x, y), cell) = (board.center(point), board.side / board.cells);
        let color @ [red, green, blue] = self.pixel(x + cell * 2 / 7, y + cell / 8);
        let is_neutral = red == green && green == blue;
        match stone {
            None => is_surface(color),
            Some(Color::Black) => is_neutral && red < 80,
            Some(Color::White) => is_neutral && red > 180,
        }
    }

    /// Whether something, such as the result, lies over the board.
    pub fn is_covered(&self, board: BoardArea) -> bool {
        !is_surface(self.pixel(board.left + 3, board.top + 3))
    }

    pub fn has_notice(&self) -> bool {
        self.samples_of(|color| color == NOTICE).nth(5000 / (SPACING * SPACING)).is_some()
    }

    fn samples_of(&self, is_wanted: fn(Rgb) -> bool) -> impl Iterator<Item = (usize, usize)> {
        let along = |length| (0..length - SPACING).step_by(SPACING);
        let rows = along(self.pixels.len() / 4 / self.width);
        let places = rows.flat_map(move |y| along(self.width).map(move |x| (x, y)));
        places.filter(move |&(x, y)| is_wanted(self.pixel(x, y)))
    }

    fn pixel(&self, x: usize, y: usize) -> Rgb {
        let at = 4 * (y * self.width + x);
        [self.pixels[at + 2], self.pixels[at + 1], self.pixels[at]]
    }
}
