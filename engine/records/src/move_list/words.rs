//! The tokens of a typed move list, before they are checked against a board.

use heibai_rules::{Color, GameKind, Outcome};

use crate::error::ParseError;
use crate::{Reason, limits};

const PASSES: [&str; 5] = ["pass", "0000", "pa", "ps", "パス"];
/// With the spaces and the punctuation that may follow it.
const LONGEST_RESULT: usize = 40;
/// In a Swap2 opening on PlayOK, a player's turn may be the choice of a colour.
pub const COLOR_CHOICES: [&str; 2] = ["black", "white"];

/// One line of a list. Offsets count from the line's start.
#[derive(Default)]
pub struct Line<'a> {
    /// A FEN's board and side.
    pub start: Option<[&'a str; 2]>,
    /// Each move number, with the count of the line's moves before it.
    pub numbers: Vec<(u32, usize)>,
    /// The result that it ends with.
    pub result: Option<Outcome>,
    pub moves: Vec<(usize, &'a str)>,
    /// The first word that is no move, at which reading stopped.
    pub error: Option<ParseError>,
}

impl<'a> Line<'a> {
    pub fn read(text: &'a str, game: GameKind) -> Self {
        let text = without_comment(text).trim_end();
        let line = Self::read_from(text, 0, game);
        // A label such as `Game 2:` may stand before the play.
        let label = text.rfind(':').filter(|_| line.error.is_some() && line.moves.is_empty());
        let labelled = label.map(|colon| Self::read_from(text, colon + 1, game));
        // What follows a label may as well be a name like `R2D2`, or a score like `33/31`.
        let is_play = |rest: &Self| match rest.start {
            Some([_, side]) => ["x", "o", "X", "O"].contains(&side),
            None => rest.moves.len() > 2,
        };
        labelled.filter(is_play).unwrap_or(line)
    }

    /// The move number that it opens with.
    pub fn number(&self) -> Option<u32> {
        self.numbers
            .first()
            .filter(|&&(_, moves_before)| moves_before == 0)
            .map(|&(number, _)| number)
    }

    fn read_from(text: &'a str, from: usize, game: GameKind) -> Self {
        // Reversi's lists have scores. In another game a stray number is likely a move that lost its
        // letter.
        let may_have_scores = game == GameKind::Reversi;
        let choices = if game == GameKind::Gomoku { &COLOR_CHOICES[..] } else { &[] };
        let mut line = Self::default();
        let mut rest = line.read_start(&text[from..]);
        // The number for the next move, and whether its dot shows that it is no score.
        let (mut last_number, mut pending) = (None, None);
        loop {
            rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '\u{fffd}');
            let at = text.len() - rest.len();
            let digits = leading_digits(rest);
            let moves_before = line.moves.len();
            let may_be_result = rest.len() <= LONGEST_RESULT && rest.starts_with(['0', '1', '½']);
            line.result = may_be_result.then(|| read_result(rest)).flatten();
            let length = if rest.is_empty()
                || line.result.is_some()
                || moves_before > limits::LISTED_MOVES.most
            {
                line.numbers.extend(
                    pending
                        .filter(|&(_, has_dot)| has_dot)
                        .map(|(number, _)| (number, moves_before)),
                );
                return line;
            } else if let Some(choice) =
                choices.iter().find(|choice| starts_with_word(rest, choice))
            {
                choice.len()
            } else if let Some(length) = square_length(rest, last_number) {
                line.moves.push((at, &rest[..length]));
                length
            } else if let Some(spelling) = PASSES.iter().find(|pass| starts_with_word(rest, pass)) {
                line.moves.push((at, "pass"));
                spelling.len()
            } else if let Ok(number) = digits.parse::<u32>()
                && (may_have_scores
                    || line.moves.is_empty()
                    || rest[digits.len()..].starts_with(['.', ')', ':'])
                    || last_number
                        .is_some_and(|last| matches!(number.checked_sub(last), Some(1 | 2))))
            {
                pending = Some((number, rest[digits.len()..].starts_with(['.', ')'])));
                last_number = Some(number);
                digits.len()
            } else {
                let word = rest.split_whitespace().next().unwrap_or(rest);
                line.error = Some(ParseError::damaged(at, Reason::NotAMove(format!("{word:.24}"))));
                return line;
            };
            if line.moves.len() > moves_before {
                line.numbers.extend(pending.take().map(|(number, _)| (number, moves_before)));
            }
            rest = &rest[length..];
        }
    }

    /// Takes a FEN and the word `moves` off the front.
    fn read_start(&mut self, text: &'a str) -> &'a str {
        let word = |text: &'a str| {
            let text = text.trim_start_matches([' ', '\t', '"']);
            text.split_at(text.find([' ', '\t', '"', ';', ',']).unwrap_or(text.len()))
        };
        let (board, after_board) = word(text);
        let is_cell = |c: char| c.is_ascii_digit() || "/xoXO".contains(c);
        let is_date = board.matches('/').count() == 2 && word(after_board).0.len() != 1;
        if !board.contains('/') || !board.chars().all(is_cell) || is_date {
            return text;
        }
        let (side, rest) = word(after_board);
        self.start = Some([board, side]);
        let (keyword, after_keyword) = word(rest);
        if keyword.eq_ignore_ascii_case("moves") { after_keyword } else { rest }
    }
}

/// Reads a text that is only a result, in which the first number is Black's.
pub fn read_result(text: &str) -> Option<Outcome> {
    match text
        .trim_matches(|c: char| !c.is_alphanumeric())
        .replace(' ', "")
        .replace([':', '–'], "-")
        .as_str()
    {
        "1-0" => Some(Outcome::Win(Color::Black)),
        "0-1" => Some(Outcome::Win(Color::White)),
        "1/2-1/2" | "0.5-0.5" | "½-½" => Some(Outcome::Draw),
        _ => None,
    }
}

/// Whether a line has nothing that looks like play: it is blank, a comment or a heading.
pub fn is_prose(text: &str, line: &Line) -> bool {
    let is_play = |word: &str| {
        let word = Line::read(word, GameKind::Reversi);
        word.error.is_none() && !word.moves.is_empty()
    };
    let words = without_comment(text).split(|c: char| !c.is_alphanumeric());
    line.start.is_none()
        && line.moves.is_empty()
        && !words.clone().any(has_unspaced_moves)
        && words.filter(|word| is_play(word)).count() < 2
}

/// Whether a word has a run of squares, as a transcript does even with a typo at its start.
fn has_unspaced_moves(word: &str) -> bool {
    const RUN: usize = 4;
    let is_square = |&(letters, digits): &(&[u8], &[u8])| {
        letters.last().is_some_and(u8::is_ascii_alphabetic) && digits.len() <= 2
    };
    let mut pieces = word.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    if word.starts_with(|first: char| first.is_ascii_digit()) {
        pieces.next();
    }
    let mut run = 0;
    std::iter::from_fn(|| pieces.next().zip(pieces.next())).any(|pair| {
        let before = if pair.0.len() == 1 { run } else { 0 };
        run = if is_square(&pair) { before + 1 } else { 0 };
        run >= RUN
    })
}

pub fn without_comment(text: &str) -> &str {
    let text = text.split(['#', '%']).next().unwrap_or_default();
    text.split("//").next().unwrap_or_default()
}

/// No more are looked at than a number can have, so that a long run is not read again and again.
fn leading_digits(text: &str) -> &str {
    &text[..text.bytes().take(12).take_while(u8::is_ascii_digit).count()]
}

/// Only a move may follow a pass without a space: `paul` is not a pass.
fn starts_with_word(text: &str, word: &str) -> bool {
    text.split_at_checked(word.len()).is_some_and(|(head, rest)| {
        let letters = rest.bytes().take(2).take_while(u8::is_ascii_alphabetic).count();
        let runs_on = letters == 0
            || letters == 1 && square_length(rest, None).is_some()
            || rest.starts_with(head);
        head.eq_ignore_ascii_case(word) && runs_on
    })
}

/// The length of the letter and row that start the text. The next move's number, or a `0000`, may
/// follow the row without a space.
fn square_length(text: &str, last_number: Option<u32>) -> Option<usize> {
    let after_letter = text.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
    let digits = leading_digits(after_letter);
    let next_number = last_number
        .filter(|_| after_letter[digits.len()..].starts_with(['.', ')']))
        .map(|last| last.saturating_add(1).to_string());
    let suffix = next_number.as_deref().unwrap_or("0000");
    let row = digits.strip_suffix(suffix).filter(|row| !row.is_empty()).unwrap_or(digits);
    (!row.is_empty()).then_some(1 + row.len())
}
