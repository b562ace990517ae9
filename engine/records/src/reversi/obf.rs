//! OBF: a Reversi position a line, with the scores of its moves, or with the moves played from it.

use std::ops::Range;

use heibai_rules::reversi::Problem;
use heibai_rules::{Game, Position, Rules};

use crate::error::ParseError;
use crate::move_list::{has_only_moves, play_on, verdict};
use crate::text::lines;
use crate::unchecked::Unchecked;
use crate::{NodeId, Tree, limits};

/// The root's property for the scored moves, each as `a2:+38`.
pub const SCORES: &str = "SCORES";

pub fn is_square(character: char) -> bool {
    "-.*xXoO".contains(character)
}

/// Whether the text starts with most of a board, so that a typo in it is reported as OBF's.
pub fn is_board(text: &str) -> bool {
    const ENOUGH: usize = 48;
    let cells = text.chars().filter(|&c| !c.is_whitespace() && c != '"');
    let cells: Vec<_> = cells.take_while(|&c| is_square(c)).take(ENOUGH).collect();
    cells.len() == ENOUGH && cells.iter().any(|&c| c.is_alphabetic())
}

/// Headings before the first board, comments and blank lines hold no position.
pub fn split(text: &str) -> Vec<Range<usize>> {
    const LONGEST_DIAGRAM: usize = 256;
    let is_one_diagram = text.len() <= LONGEST_DIAGRAM && !text.lines().any(is_board);
    if is_one_diagram {
        return std::iter::once(0..text.len()).collect();
    }
    let has_content = |(_, line): &(usize, &str)| {
        let content = line.trim_start_matches(|c: char| c.is_whitespace() || ";,\"`".contains(c));
        !content.is_empty() && !content.starts_with(['%', '#'])
    };
    let boards = lines(text).skip_while(|(_, line)| !is_board(line)).filter(has_content);
    let mut games: Vec<Range<usize>> = Vec::new();
    for (start, line) in boards {
        let is_full = games.len() > limits::GAMES.most;
        match games.last_mut() {
            Some(game) if !is_board(line) && has_only_moves(line) => game.end = start + line.len(),
            _ if is_full => break,
            _ => games.push(start..start + line.len()),
        }
    }
    games
}

pub fn read(text: &str) -> Result<Unchecked, ParseError> {
    const SQUARES_AND_SIDE: usize = 65;
    let mut cells = text.char_indices().filter(|&(_, c)| !c.is_whitespace() && c != '"');
    let board_end = cells.nth(SQUARES_AND_SIDE).map_or(text.len(), |(at, _)| at);
    let rest = text[board_end..].trim_start_matches([';', ',', ' ', '\t']);
    let rest = rest.strip_prefix("moves").unwrap_or(rest);
    let line_end = text.len() - rest.len() + rest.find('\n').unwrap_or(rest.len());
    // A scored move has a colon, and a typo in the board leaves a lone letter.
    let first_word = rest.split_whitespace().next().unwrap_or_default();
    let starts_with_move =
        first_word.contains(|c: char| c.is_ascii_digit()) && !first_word.starts_with(['%', '#']);
    if starts_with_move && !rest.lines().next().is_some_and(|line| line.contains(':')) {
        read_with_moves(&text[..board_end].replace('"', ""), 0, text, text.len() - rest.len())
    } else {
        read_with_moves(&text[..line_end], 0, text, line_end)
    }
}

/// Reads a line of OBF that stands at `at`, and then the moves of `text` from the offset `moves`.
pub fn read_with_moves(
    line: &str,
    at: usize,
    text: &str,
    moves: usize,
) -> Result<Unchecked, ParseError> {
    // A spreadsheet saves the fields in quotes, or apart by tabs or commas.
    let from_sheet = || line.replace('"', "").replace(['\t', ','], ";").parse();
    let problem: Problem = (line.parse().or_else(|cause| from_sheet().map_err(|_| cause)))
        .map_err(|cause| ParseError::of_rules(at, cause))?;
    let variant = problem.position.variant();
    let mut game = Game::from_position(Position::Reversi(problem.position));
    let stated = play_on(&mut game, &text[moves..], moves)
        .map_err(|error| error.after(Tree::from_game(&game)))?;
    let mut tree = Tree::from_game(&game);
    tree.set_verdict(verdict(&game, stated, false).filter(|_| !game.moves().is_empty()));
    let scores = (problem.scored_moves.iter())
        .map(|&(played, score)| format!("{}:{score:+}", variant.move_name(played)));
    tree.set_property(NodeId::ROOT, SCORES, scores);
    let comment = line.split_once(['%', '#']).map_or("", |(_, comment)| comment.trim());
    tree.set_comment(NodeId::ROOT, comment);
    Ok(tree.into())
}

/// Writes the position at the end of the main line. The root's scores hold only at the root.
pub fn write(tree: &Tree) -> Option<String> {
    let game = tree.game();
    let Position::Reversi(position) = game.position() else { return None };
    let mut line = format!("{};", position.obf());
    let scores = tree[tree.end_of(NodeId::ROOT)].properties().values(SCORES);
    for (name, score) in scores.filter_map(|value| value.split_once(':')) {
        if let (Ok(played), Ok(score)) = (tree.variant().parse_move(name), score.parse::<i32>()) {
            line += &format!(" {}:{score:+};", crate::ggf::move_name(played));
        }
    }
    Some(line + "\n")
}
