//! Transcripts and move lists as people type them: `f5d6c3`, `1. H8 I9 2. J8`, or a FEN with moves.

mod words;

use std::ops::Range;

use heibai_rules::{Game, GameKind, Move, Position};

use self::words::{Line, is_prose, without_comment};
use crate::error::ParseError;
use crate::text::lines;
use crate::unchecked::Unchecked;
use crate::{ErrorKind, Hints, Reason, Tree, Verdict, limits};

/// A list that is legal Reversi for so many moves is not some other game's.
const CONVINCING_MOVES: usize = 4;
/// A line of a table has a move, or a move and its reply.
const MOVES_IN_A_ROW: usize = 2;
/// No game of Reversi runs over more lines.
const MOST_LINES: usize = 128;

/// What the split needs to know of a line that has moves in it.
struct Row {
    range: Range<usize>,
    has_start: bool,
    continues_numbering: bool,
    is_short: bool,
}

/// Each line is a game, unless it can only continue the one before. A heading separates games, and
/// so does a blank line unless the move numbers continue after it.
pub fn split(text: &str, hints: &Hints) -> Vec<Range<usize>> {
    let (mut games, mut paragraph) = (Vec::new(), Vec::new());
    let mut is_after_blank = false;
    for (start, typed) in lines(text) {
        if games.len() + paragraph.len() > limits::GAMES.most {
            // Until a paragraph ends, each of its rows may be a game.
            games.extend(paragraph.drain(..).map(|row: Row| row.range));
            break;
        }
        if !typed.contains(char::is_alphanumeric) {
            is_after_blank = true;
            continue;
        }
        let line = Line::read(typed, is_reversi(hints));
        let continues_numbering = line.number.is_some_and(|number| number > 1);
        let is_heading = is_prose(typed, &line);
        if std::mem::take(&mut is_after_blank) && !continues_numbering || is_heading {
            split_paragraph(text, &paragraph, hints, &mut games);
            paragraph.clear();
        }
        if is_heading {
            continue;
        }
        let is_unspaced = |pair: &[(usize, &str)]| pair[0].0 + pair[0].1.len() == pair[1].0;
        paragraph.push(Row {
            range: start..start + typed.len(),
            has_start: line.start.is_some(),
            continues_numbering,
            is_short: line.moves.len() <= MOVES_IN_A_ROW && !line.moves.windows(2).any(is_unspaced),
        });
    }
    split_paragraph(text, &paragraph, hints, &mut games);
    games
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

/// Whether a game's text has a comment or a label.
pub fn has_remark(text: &str) -> bool {
    text.contains(':') || without_comment(text).len() < text.len()
}

fn is_reversi(hints: &Hints) -> bool {
    hints.game.is_none_or(|game| game == GameKind::Reversi)
}

pub fn read(text: &str, hints: &Hints) -> Result<Unchecked, ParseError> {
    let game = play(text, hints).map_err(|(error, moves)| {
        if hints.game.is_some() {
            return error;
        }
        let kind = if moves < CONVINCING_MOVES { ErrorKind::Ambiguous } else { error.kind };
        let cause = Reason::MaybeOtherGame(Box::new(error.cause));
        ParseError { kind, cause, ..error }
    })?;
    let mut tree = Tree::from_game(&game);
    // A list does not say which Go stones are dead.
    tree.set_verdict(Verdict::of(&game).filter(|_| !game.variant().game().has().territory));
    Ok(tree.into())
}

/// A fault comes with the number of moves before it.
fn play(text: &str, hints: &Hints) -> Result<Game, (ParseError, usize)> {
    let kind = hints.game.unwrap_or_default();
    let mut game = None;
    for (start, typed) in lines(text) {
        let line = Line::read(typed, is_reversi(hints));
        let game = match &mut game {
            Some(game) if line.start.is_none() => game,
            Some(_) => return Err((ParseError::damaged(start, "a position follows moves"), 0)),
            None => game.insert(
                begin(line.start, kind, hints)
                    .map_err(|cause| (ParseError::of_rules(start, cause), 0))?,
            ),
        };
        if let Some(&(at, _)) = line.moves.get(limits::LISTED_MOVES.most) {
            return Err((ParseError::damaged(start + at, limits::LISTED_MOVES), line.moves.len()));
        }
        for (at, name) in line.moves {
            play_named(game, name, start + at).map_err(|error| (error, game.moves().len()))?;
        }
        if let Some(error) = line.error {
            return Err((ParseError { at: start + error.at, ..error }, game.moves().len()));
        }
    }
    game.ok_or((ParseError::damaged(0, "there are no moves"), 0))
}

fn begin(
    fen: Option<[&str; 2]>,
    kind: GameKind,
    hints: &Hints,
) -> Result<Game, heibai_rules::Error> {
    let Some([board, side]) = fen else { return Ok(Game::new(hints.variant(kind, None)?)) };
    let variant = hints.variant(kind, Hints::size_of_fen(kind, board))?;
    Ok(Game::from_position(Position::from_fen(variant, &format!("{board} {side}"))?))
}

/// As [`play_listed`], for a move's name.
pub fn play_named(game: &mut Game, name: &str, at: usize) -> Result<(), ParseError> {
    let played = game.variant().parse_move(name).map_err(|cause| ParseError::damaged(at, cause))?;
    play_listed(game, played, at)
}

/// Plays the next move of a list that may omit forced passes, or add passes after the game's end.
pub fn play_listed(game: &mut Game, played: Move, at: usize) -> Result<(), ParseError> {
    use heibai_rules::Error::IllegalMove;
    let number = game.moves().len() + 1;
    limits::LISTED_MOVES.check(number, at)?;
    match game.play_all(&[played]) {
        Err(_) if played == Move::Pass && game.position().outcome().is_some() => Ok(()),
        Err(IllegalMove { name, color, cause, .. }) => {
            Err(ParseError::damaged(at, IllegalMove { name, color, number, cause }))
        }
        other => other.map_err(|cause| ParseError::damaged(at, cause)),
    }
}

/// Reversi's and Gomoku's moves are written without spaces, as their players write them.
pub fn write(game: &Game) -> String {
    let variant = game.variant();
    let mut moves = game.alternating_moves();
    if variant.game().has().flips {
        moves.retain(|&played| played != Move::Pass);
    }
    let list = variant.move_list(&moves);
    let list = if variant.game().has().free_pass { list } else { list.replace(' ', "") };
    // A short game could be taken for a row of a longer one.
    list + if moves.len() <= MOVES_IN_A_ROW { "\n\n" } else { "\n" }
}
