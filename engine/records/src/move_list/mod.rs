//! Transcripts and move lists as people type them: `f5d6c3`, `1. H8 I9 2. J8`, or a FEN with moves.

mod split;
mod words;

use heibai_rules::{Game, GameKind, Move, Outcome, Position};

pub use self::split::split;
pub use self::words::read_result;
use self::words::{COLOR_CHOICES, Line, without_comment};
use crate::error::ParseError;
use crate::text::lines;
use crate::unchecked::Unchecked;
use crate::{ErrorKind, Hints, Margin, Reason, Tree, Verdict, limits};

/// A list that is legal Reversi for so many moves is not some other game's.
const CONVINCING_MOVES: usize = 4;
/// A line of a table has a move, or a move and its reply.
const MOVES_IN_A_ROW: usize = 2;

/// Whether a game's text has a comment or a label.
pub fn has_remark(text: &str) -> bool {
    text.contains(':') || without_comment(text).len() < text.len()
}

/// Whether a line has Reversi moves, and nothing else.
pub fn has_only_moves(text: &str) -> bool {
    let line = Line::read(text, GameKind::Reversi);
    line.error.is_none() && !line.moves.is_empty()
}

pub fn read(text: &str, hints: &Hints) -> Result<Unchecked, ParseError> {
    let record = |game: &Game| {
        let mut tree = Tree::from_game(game);
        tree.are_rules_assumed = hints.rules.is_none();
        tree
    };
    let (game, stated) = play(text, hints).map_err(|(error, before)| {
        let moves = before.as_ref().map_or(0, |game| game.moves().len());
        let error =
            ParseError { partial: before.map(|game| Box::new(record(&game).into())), ..error };
        if hints.game.is_some() { error } else { maybe_other_game(error, moves) }
    })?;
    let mut tree = record(&game);
    tree.set_verdict(verdict(&game, stated, are_seats_swapped(text)));
    Ok(tree.into())
}

/// The error of a list that was read as Reversi only by default, after so many legal moves.
pub fn maybe_other_game(error: ParseError, moves: usize) -> ParseError {
    let kind = if moves < CONVINCING_MOVES { ErrorKind::Ambiguous } else { error.kind };
    ParseError { kind, cause: Reason::MaybeOtherGame(Box::new(error.cause)), ..error }
}

/// The result on the board, or else the one that a list states for its two seats.
pub fn verdict(game: &Game, stated: Option<Outcome>, are_seats_swapped: bool) -> Option<Verdict> {
    let stated = stated.map(|outcome| match outcome {
        Outcome::Win(seat) => {
            Verdict::Win(if are_seats_swapped { seat.opponent() } else { seat }, Margin::Unstated)
        }
        Outcome::Draw => Verdict::Draw,
    });
    // A list does not say which Go stones are dead.
    Verdict::of(game).filter(|_| !game.variant().game().has().territory).or(stated)
}

/// Whether the player who began ends up with White. In PlayOK's Swap2 lists, the two players take
/// turns at the entries: stones, the choice of a colour, and `--` for a turn without a stone.
pub fn are_seats_swapped(text: &str) -> bool {
    let (mut has_choice, mut others, mut others_before_a_stone) = (false, 0, 0);
    for word in text.lines().flat_map(|line| without_comment(line).split_whitespace()) {
        let is_choice = COLOR_CHOICES.iter().any(|choice| word.eq_ignore_ascii_case(choice));
        has_choice |= is_choice;
        if is_choice || word == "--" {
            others += 1;
        } else if word.contains(|c: char| c.is_ascii_alphabetic()) {
            others_before_a_stone = others;
        }
    }
    has_choice && others_before_a_stone % 2 == 1
}

/// The game and its stated result. An error comes with the game before it, if that has a start.
#[allow(clippy::result_large_err, reason = "an error is as rare as it is large")]
fn play(text: &str, hints: &Hints) -> Result<(Game, Option<Outcome>), (ParseError, Option<Game>)> {
    let kind = hints.game.unwrap_or_default();
    let (first, rest) = text.split_at(text.find('\n').unwrap_or(text.len()));
    let line = Line::read(first, kind);
    let mut game =
        begin(line.start, kind, hints).map_err(|cause| (ParseError::of_rules(0, cause), None))?;
    let stated = play_line(&mut game, line, 0)
        .and_then(|stated| Ok(play_on(&mut game, rest, first.len())?.or(stated)));
    match stated {
        Ok(stated) => Ok((game, stated)),
        Err(error) => Err((error, Some(game))),
    }
}

/// Plays the moves of a text that starts at `offset`, and returns the result that it states.
pub fn play_on(game: &mut Game, text: &str, offset: usize) -> Result<Option<Outcome>, ParseError> {
    lines(text).try_fold(None, |stated, (start, typed)| {
        let line = Line::read(typed, game.variant().game());
        if line.start.is_some() {
            return Err(ParseError::damaged(offset + start, "a position follows moves"));
        }
        Ok(play_line(game, line, offset + start)?.or(stated))
    })
}

fn play_line(game: &mut Game, line: Line, start: usize) -> Result<Option<Outcome>, ParseError> {
    if let Some(&(at, _)) = line.moves.get(limits::LISTED_MOVES.most) {
        return Err(ParseError::damaged(start + at, limits::LISTED_MOVES));
    }
    line.moves.iter().try_for_each(|&(at, name)| play_named(game, name, start + at))?;
    line.error.map_or(Ok(line.result), |error| Err(ParseError { at: start + error.at, ..error }))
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
