//! Where the opening of each pair comes from.

mod offsets;
mod records;

use std::collections::HashSet;

use heibai_protocol::{Line, MOST_MOVES};
use heibai_rules::{Game, GameKind, Position, Variant};

use self::offsets::{has_offsets, is_gap, read_offsets};
use crate::Error;

/// What a spreadsheet leaves in a broken cell. These must not pass for comments.
const CELL_ERRORS: [&str; 6] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"];

const GAME_OVER: &str = "the game is already over";

const MOST_LINES: usize = 1_000_000;

/// The openings of a match, numbered from 0.
pub struct Openings {
    source: Source,
    /// What was left out of the file.
    pub(crate) warning: Option<String>,
}

enum Source {
    Generated(Box<dyn Fn(u64) -> Game + Send + Sync>),
    /// Never empty. A line takes far less room than its `Game`, and is read again when needed.
    Listed(Variant, Vec<Box<str>>),
}

impl Openings {
    /// Openings made on demand. The same number must always give the same opening.
    pub fn generated(opening: impl Fn(u64) -> Game + Send + Sync + 'static) -> Self {
        Self { source: Source::Generated(Box::new(opening)), warning: None }
    }

    /// Reads an opening from each line of `text`: a move list, an OBF board, a FEN that `moves ...`
    /// may follow, or Piskvork's offsets. They are used in order, and then again. `file` is for
    /// messages.
    pub fn parse(variant: Variant, file: &str, text: &str) -> Result<Self, Error> {
        Self::parse_cut(variant, file, text, None)
    }

    /// The same, with each opening cut after some plies. Those that then are equal count once.
    pub fn parse_cut(
        variant: Variant,
        file: &str,
        text: &str,
        plies: Option<usize>,
    ) -> Result<Self, Error> {
        let mut seen = HashSet::new();
        let (mut listed, mut left_out) = (Vec::new(), Vec::new());
        let at = |line| move |cause| Error::Line { file: file.into(), line, cause };
        if text.lines().nth(MOST_LINES).is_some() {
            return Err(at(MOST_LINES + 1)(format!("the limit is {MOST_LINES} lines")));
        }
        for (number, line) in (1..).zip(text.lines()) {
            match read_line(variant, line).map_err(at(number))? {
                Entry::Nothing => {}
                Entry::Opening(mut game) => {
                    game.truncate(plies.unwrap_or(usize::MAX));
                    if game.position().outcome().is_some() {
                        return Err(at(number)(GAME_OVER.into()));
                    }
                    let line = write_opening(&game);
                    listed.extend((plies.is_none() || seen.insert(line.clone())).then_some(line));
                }
                Entry::OffBoard => left_out.push(number),
            }
        }
        match left_out.first() {
            _ if !listed.is_empty() => {
                let (count, size) = (left_out.len(), variant.size());
                let warning = left_out.first().map(|first| format!(
                    "openings that do not fit a {size}x{size} board are left out: {count}, from line {first} on"
                ));
                Ok(Self { source: Source::Listed(variant, listed), warning })
            }
            Some(&line) => Err(at(line)("no opening fits a board of this size".into())),
            None => Err(Error::NoOpenings { file: file.into() }),
        }
    }

    /// Whether nothing in the file had to be left out.
    pub fn is_whole(&self) -> bool {
        self.warning.is_none()
    }

    pub(crate) fn get(&self, number: u64) -> Game {
        match &self.source {
            Source::Generated(opening) => opening(number),
            Source::Listed(variant, lines) => {
                let line = &lines[(number % lines.len() as u64) as usize];
                read_opening(*variant, line).expect("the line was written from an opening")
            }
        }
    }

    /// How many there are before they repeat, if they do.
    pub(crate) fn count(&self) -> Option<u64> {
        match &self.source {
            Source::Generated(_) => None,
            Source::Listed(_, lines) => Some(lines.len() as u64),
        }
    }

    /// The listed openings, each in one spelling.
    pub(crate) fn identity(&self) -> impl Iterator<Item = String> {
        let listed = (0..self.count().unwrap_or(0)).map(|number| self.get(number));
        listed.map(|game| game.start().fen() + &game.variant().move_list(game.moves()))
    }
}

/// What a line of an openings file holds.
enum Entry {
    Nothing,
    Opening(Game),
    /// Offsets that reach past the edge of the board.
    OffBoard,
}

fn read_line(variant: Variant, line: &str) -> Result<Entry, String> {
    if line.len() > Line::LIMIT {
        return Err(heibai_protocol::Error::LineTooLong.to_string());
    }
    let comment = line.find('#').map_or("", |start| &line[start..]);
    if let Some(error) = CELL_ERRORS.iter().find(|&error| comment.starts_with(error)) {
        return Err(format!("a cell holds the spreadsheet error {error}"));
    }
    // A spreadsheet adds quotes, and saves an empty row as its separators.
    let line = line.split(['#', '%']).next().unwrap_or_default().replace('"', "");
    let before_comment = line.split(';').next().unwrap_or_default().trim_matches(is_gap);
    let game = if before_comment.is_empty() {
        return Ok(Entry::Nothing);
    } else if variant.game() == GameKind::Gomoku && has_offsets(before_comment) {
        read_offsets(variant, &line)?
    } else {
        Some(read_opening(variant, before_comment)?)
    };
    Ok(game.map_or(Entry::OffBoard, Entry::Opening))
}

fn write_opening(game: &Game) -> Box<str> {
    let (start, moves) = (game.custom_start(), game.variant().move_list(&game.alternating_moves()));
    format!("{} moves {moves}", start.unwrap_or_default()).into()
}

fn read_opening(variant: Variant, line: &str) -> Result<Game, String> {
    let line = line.to_ascii_lowercase();
    let may_be_obf =
        variant.game() == GameKind::Reversi && !line.contains(|c: char| c.is_ascii_digit());
    let (board, moves) = match line.split_once("moves") {
        Some((board, moves)) => (board.trim(), moves),
        // A FEN has slashes, an OBF board has no digits, and a move list starts with neither.
        None if line.contains('/') || may_be_obf || line == "startpos" => (&*line, ""),
        None => ("", &*line),
    };
    let mut game = match board.strip_prefix("fen ").unwrap_or(board) {
        "" | "startpos" => Game::new(variant),
        board => {
            Game::from_position(Position::from_fen(variant, board).map_err(|e| e.to_string())?)
        }
    };
    let moves = variant.parse_moves(moves).map_err(|cause| cause.to_string())?;
    if moves.len() > MOST_MOVES {
        return Err(heibai_protocol::Error::GameTooLong.to_string());
    }
    game.play_all(&moves).map_err(|cause| cause.to_string())?;
    Ok(game)
}

#[cfg(test)]
mod tests {
    use super::*;

    const AFTER_F5: &str = "8/8/8/3ox3/3xxx2/8/8/8 o";

    fn parse(text: &str) -> Result<Openings, Error> {
        Openings::parse(Variant::default(), "book.txt", text)
    }

    #[test]
    fn every_form_gives_its_position() {
        let obf = "---------------------------OX------XXX-------------------------- O; D6:+0;";
        let text = format!(
            "# a comment\r\nF5\r\n\r\n{AFTER_F5}\n{obf}\nstartpos moves f5 % why\n\
             fen 8/8/8/3ox3/3xo3/8/8/8 x moves f5"
        );
        let openings = parse(&text).unwrap();
        assert_eq!(openings.count(), Some(5));
        for number in 0..6 {
            assert_eq!(openings.get(number).position().fen(), AFTER_F5);
        }
        assert_eq!(openings.get(1).custom_start().as_deref(), Some(AFTER_F5));
    }

    fn gomoku(size: u8, text: &str) -> Result<Openings, Error> {
        Openings::parse(Variant::new(GameKind::Gomoku).with_size(size).unwrap(), "book.txt", text)
    }

    #[test]
    fn offsets_count_right_and_down_from_the_centre() {
        for line in [
            "0,0, 1,0, -1,3",
            "0 0\t+1 0 -1 3 # why",
            "0;0;1;0;-1;3;;",
            "0.0,0.0,1.0,0E+00,-1.0,3.0",
            "0,0; 1,0; -1,3; number 4",
            ",,,\n\"0,0\",\"1,0\",\"-1,3\",",
        ] {
            for (size, moves) in [(15, "h8 i8 g5"), (20, "k10 l10 j7")] {
                let game = gomoku(size, line).unwrap().get(0);
                assert_eq!(game.variant().move_list(game.moves()), moves, "{line}");
            }
        }
    }

    #[test]
    fn offsets_past_the_edge_are_left_out_and_bad_ones_are_named() {
        let openings = gomoku(15, "h8i9\n-8,0\n7,-7\n0,8").unwrap();
        assert_eq!(openings.count(), Some(2));
        assert!(openings.warning.unwrap().ends_with("left out: 2, from line 2 on"));
        for (text, cause) in [
            ("-8,0", "no opening fits"),
            ("0,0, 1", "the last stone has only one"),
            ("0,0, 1,x", "'x' is not an offset"),
            ("0,0, 1,0.5", "'0.5' is not an offset"),
            ("0,0,#N/A,1", "a cell holds the spreadsheet error #N/A"),
            ("My openings", "'my' is not a move"),
            ("0,0, 0,0", "illegal move h8"),
        ] {
            let message = gomoku(15, text).err().unwrap().to_string();
            assert!(message.starts_with(&format!("book.txt, line 1: {cause}")), "{message}");
        }
    }

    #[test]
    fn a_bad_line_is_named() {
        let message = |text| parse(text).err().unwrap().to_string();
        assert!(message("f5d6\nf5f5").starts_with("book.txt, line 2: illegal move f5"));
        assert_eq!(message("x7/8/8/8/8/8/8/8 x"), "book.txt, line 1: the game is already over");
        assert_eq!(message("# nothing\n"), "book.txt holds no opening");
    }
}
