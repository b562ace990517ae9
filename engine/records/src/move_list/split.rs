//! Finds the games in a file of move lists, in which a game may take one line or several.

use std::ops::Range;

use heibai_rules::GameKind;

use super::words::{Line, is_prose};
use super::{MOVES_IN_A_ROW, play};
use crate::text::lines;
use crate::{Hints, limits};

/// No game of Reversi runs over more lines.
const MOST_LINES: usize = 128;

/// A line that has moves in it, with the lines onto which it was wrapped.
struct Row {
    range: Range<usize>,
    has_start: bool,
    continues_numbering: bool,
    is_short: bool,
    /// `None` once its numbers are not those of moves, or it has ended in a result.
    numbering: Option<Numbering>,
}

/// How the move numbers stand after some text.
#[derive(Clone, Copy, Default)]
struct Numbering {
    count: usize,
    last: u32,
    moves_since: usize,
}

impl Numbering {
    /// `None` unless the numbers rise, and each has no more than a move and its reply.
    fn after(mut self, line: &Line) -> Option<Self> {
        let mut counted = 0;
        for &(number, moves_before) in &line.numbers {
            let is_next = self.count == 0 || number > self.last;
            if !is_next || self.moves_since + moves_before - counted > MOVES_IN_A_ROW {
                return None;
            }
            (self, counted) =
                (Self { count: self.count + 1, last: number, moves_since: 0 }, moves_before);
        }
        self.moves_since += line.moves.len() - counted;
        (self.moves_since <= MOVES_IN_A_ROW).then_some(self)
    }
}

impl Row {
    fn new(range: Range<usize>, line: &Line) -> Self {
        let is_unspaced = |pair: &[(usize, &str)]| pair[0].0 + pair[0].1.len() == pair[1].0;
        Self {
            range,
            has_start: line.start.is_some(),
            continues_numbering: line.number().is_some_and(|number| number > 1),
            is_short: line.moves.len() <= MOVES_IN_A_ROW && !line.moves.windows(2).any(is_unspaced),
            numbering: Numbering::default().after(line).filter(|_| line.result.is_none()),
        }
    }

    /// Takes in the next line if that is the row's result, or the rest of a numbered list.
    fn absorb(&mut self, end: usize, line: &Line, is_after_blank: bool, hints: &Hints) -> bool {
        let has_play = !line.moves.is_empty() || !line.numbers.is_empty();
        let numbering = self.numbering.filter(|numbering| numbering.count > 0);
        // Two lines that each start with their only number may be two numbered games of Reversi.
        let may_be_a_game = is_reversi(hints)
            && numbering.is_some_and(|numbering| numbering.count == 1)
            && line.numbers.len() == 1
            && line.moves.len() == MOVES_IN_A_ROW
            && line.number().is_some();
        let numbering = numbering.and_then(|numbering| numbering.after(line));
        let continues = match has_play {
            true => {
                numbering.is_some()
                    && !may_be_a_game
                    && !(is_after_blank && line.numbers.is_empty())
            }
            false => line.result.is_some(),
        };
        if !continues || line.start.is_some() || line.error.is_some() && line.moves.is_empty() {
            return false;
        }
        self.range.end = end;
        self.is_short &= line.numbers.is_empty();
        self.numbering = numbering.filter(|_| line.result.is_none());
        true
    }
}

/// Each line is a game, unless it can only continue the one before. A heading separates games, and
/// so does a blank line unless the move numbers continue after it.
pub fn split(text: &str, hints: &Hints) -> Vec<Range<usize>> {
    let (mut games, mut paragraph) = (Vec::new(), Vec::<Row>::new());
    let mut is_after_blank = false;
    for (start, typed) in lines(text) {
        if games.len() + paragraph.len() > limits::GAMES.most {
            // Until a paragraph ends, each of its rows may be a game.
            games.extend(paragraph.drain(..).map(|row| row.range));
            break;
        }
        if !typed.contains(char::is_alphanumeric) {
            is_after_blank = true;
            continue;
        }
        let (line, end) = (Line::read(typed, hints.game.unwrap_or_default()), start + typed.len());
        let is_after_blank = std::mem::take(&mut is_after_blank);
        if paragraph.last_mut().is_some_and(|row| row.absorb(end, &line, is_after_blank, hints)) {
            continue;
        }
        let (row, is_heading) = (Row::new(start..end, &line), is_prose(typed, &line));
        // A move number may have been wrapped onto a line of its own.
        let is_heading = is_heading && (line.numbers.is_empty() || line.error.is_some());
        if is_after_blank && !row.continues_numbering || is_heading {
            split_paragraph(text, &paragraph, hints, &mut games);
            paragraph.clear();
        }
        paragraph.extend((!is_heading).then_some(row));
    }
    split_paragraph(text, &paragraph, hints, &mut games);
    games
}

fn is_reversi(hints: &Hints) -> bool {
    hints.game.is_none_or(|game| game == GameKind::Reversi)
}

fn split_paragraph(text: &str, rows: &[Row], hints: &Hints, games: &mut Vec<Range<usize>>) {
    let [first, .., last] = rows else {
        return games.extend(rows.iter().map(|row| row.range.clone()));
    };
    let is_legal = |range: &Range<usize>| play(&text[range.clone()], hints).is_ok();
    let whole = first.range.start..last.range.end;
    let is_table = || rows.iter().all(|row| row.is_short && !row.has_start);
    let is_numbered_through = rows[1..].iter().all(|row| row.continues_numbering);
    let is_one_game = if is_numbered_through && is_legal(&whole) {
        true
    } else if is_reversi(hints) {
        rows.len() <= MOST_LINES
            && !rows.iter().all(|row| is_legal(&row.range))
            && (is_legal(&whole) || is_table())
    } else {
        is_table()
    };
    if is_one_game {
        return games.push(whole);
    }
    let (mut game, mut length) = (first.range.clone(), 1);
    for row in &rows[1..] {
        let joined = game.start..row.range.end;
        let continues = if is_reversi(hints) {
            length < MOST_LINES
                && !is_legal(&row.range)
                && (row.continues_numbering || row.is_short || is_legal(&joined))
        } else {
            row.continues_numbering && row.is_short
        };
        if continues && !row.has_start {
            (game, length) = (joined, length + 1);
        } else {
            games.push(std::mem::replace(&mut game, row.range.clone()));
            length = 1;
        }
    }
    games.push(game);
}
