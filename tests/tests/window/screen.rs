//! Reads a screenshot as a person would: it finds the board by its felt, and the discs on it.

use heibai_rules::{Color, Point, Position};

type Rgb = [u8; 3];

const FELT: [Rgb; 2] = [[30, 110, 50], [25, 90, 40]];
const NOTICE: Rgb = [64, 38, 28];

/// Where the 64 squares are, in pixels.
#[derive(Clone, Copy)]
pub struct BoardArea {
    left: usize,
    top: usize,
    side: usize,
}

impl BoardArea {
    pub fn center(self, point: Point) -> (usize, usize) {
        let offset = |index: u8| (2 * usize::from(index) + 1) * self.side / 16;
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

    /// The box around all felt, if it is a square.
    pub fn find_board(&self) -> Option<BoardArea> {
        let (columns, rows): (Vec<_>, Vec<_>) = self.places_of(&FELT).unzip();
        let (left, top) = (*columns.iter().min()?, *rows.first()?);
        let (width, height) = (columns.iter().max()? - left + 1, rows.last()? - top + 1);
        (width == height && width > 200).then_some(BoardArea { left, top, side: width })
    }

    pub fn shows(&self, board: BoardArea, position: &Position) -> bool {
        position.variant().points().all(|point| {
            // To the side of the dots in the middle of a square, but still on a disc.
            let (x, y) = board.center(point);
            let color @ [red, green, blue] = self.pixel(x + board.side / 32, y);
            let is_neutral = red == green && green == blue;
            match position.stone(point) {
                None => FELT.contains(&color),
                Some(Color::Black) => is_neutral && red < 80,
                Some(Color::White) => is_neutral && red > 180,
            }
        })
    }

    /// Whether something, such as the result, lies over the board.
    pub fn is_covered(&self, board: BoardArea) -> bool {
        !FELT.contains(&self.pixel(board.left + 3, board.top + 3))
    }

    pub fn has_notice(&self) -> bool {
        self.places_of(&[NOTICE]).nth(5000).is_some()
    }

    fn places_of(&self, colors: &[Rgb]) -> impl Iterator<Item = (usize, usize)> {
        let places = (0..self.pixels.len() / 4).map(|at| (at % self.width, at / self.width));
        places.filter(|&(x, y)| colors.contains(&self.pixel(x, y)))
    }

    fn pixel(&self, x: usize, y: usize) -> Rgb {
        let at = 4 * (y * self.width + x);
        [self.pixels[at + 2], self.pixels[at + 1], self.pixels[at]]
    }
}
