//! Where the opening of each pair comes from.

use heibai_rules::{Game, Position, Variant};

use crate::Error;

/// The openings of a match, numbered from 0.
pub struct Openings(Source);

enum Source {
    Generated(Box<dyn Fn(u64) -> Game + Send + Sync>),
    /// Never empty. A start and its moves take far less room than a `Game`.
    Listed(Vec<(Position, Vec<heibai_rules::Move>)>),
}

impl Openings {
    /// Openings made on demand. The same number must always give the same opening.
    pub fn generated(opening: impl Fn(u64) -> Game + Send + Sync + 'static) -> Self {
        Self(Source::Generated(Box::new(opening)))
    }

    /// Reads an opening from each line of `text`: a move list, an OBF board, or a FEN that
    /// `moves ...` may follow. They are used in order, and then again. `file` is for messages.
    pub fn parse(variant: Variant, file: &str, text: &str) -> Result<Self, Error> {
        let mut listed = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let line = line.split(['#', '%', ';']).next().unwrap_or_default().trim();
            if !line.is_empty() {
                let game = read_opening(variant, line).map_err(|cause| Error::Line {
                    file: file.into(),
                    line: number,
                    cause,
                })?;
                listed.push((game.start().clone(), game.moves().to_vec()));
            }
        }
        if listed.is_empty() {
            return Err(Error::NoOpenings { file: file.into() });
        }
        Ok(Self(Source::Listed(listed)))
    }

    pub(crate) fn get(&self, number: u64) -> Game {
        match &self.0 {
            Source::Generated(opening) => opening(number),
            Source::Listed(listed) => {
                let (start, moves) = &listed[(number % listed.len() as u64) as usize];
                let mut game = Game::from_position(start.clone());
                game.play_all(moves).expect("the moves were played when they were read");
                game
            }
        }
    }

    /// How many there are before they repeat, if they do.
    pub(crate) fn count(&self) -> Option<u64> {
        match &self.0 {
            Source::Generated(_) => None,
            Source::Listed(listed) => Some(listed.len() as u64),
        }
    }

    /// The listed openings, each in one spelling.
    pub(crate) fn identity(&self) -> impl Iterator<Item = String> {
        let listed = match &self.0 {
            Source::Generated(_) => &[][..],
            Source::Listed(listed) => listed,
        };
        listed.iter().map(|(start, moves)| start.fen() + &start.variant().move_list(moves))
    }
}

fn read_opening(variant: Variant, line: &str) -> Result<Game, String> {
    let line = line.to_ascii_lowercase();
    let (board, moves) = match line.split_once("moves") {
        Some((board, moves)) => (board.trim(), moves),
        // A FEN has slashes, an OBF board has no digits, and a move list starts with neither.
        None if line.contains('/') || !line.contains(|c: char| c.is_ascii_digit()) => (&*line, ""),
        None => ("", &*line),
    };
    let mut game = match board.strip_prefix("fen ").unwrap_or(board) {
        "" | "startpos" => Game::new(variant),
        board => {
            Game::from_position(Position::from_fen(variant, board).map_err(|e| e.to_string())?)
        }
    };
    game.play_list(moves).map_err(|cause| cause.to_string())?;
    match game.position().outcome() {
        Some(_) => Err("the game is already over".into()),
        None => Ok(game),
    }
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

    #[test]
    fn a_bad_line_is_named() {
        let message = |text| parse(text).err().unwrap().to_string();
        assert!(message("f5d6\nf5f5").starts_with("book.txt, line 2: illegal move f5"));
        assert_eq!(message("x7/8/8/8/8/8/8/8 x"), "book.txt, line 1: the game is already over");
        assert_eq!(message("# nothing\n"), "book.txt holds no opening");
    }
}
