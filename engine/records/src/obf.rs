//! OBF: a Reversi position a line, with the scores of its moves.

use std::ops::Range;

use heibai_rules::reversi::Problem;
use heibai_rules::{Game, Position, Rules};

use crate::error::ParseError;
use crate::text::lines;
use crate::unchecked::Unchecked;
use crate::{NodeId, Tree, limits};

/// The root's property for the scored moves, each as `a2:+38`.
pub const SCORES: &str = "SCORES";

/// Whether the text starts with most of a board, so that a typo in it is reported as OBF's.
pub fn is_board(text: &str) -> bool {
    const ENOUGH: usize = 48;
    let cells = text.chars().filter(|&c| !c.is_whitespace() && c != '"');
    let cells: Vec<_> = cells.take_while(|&c| "-.*xXoO".contains(c)).take(ENOUGH).collect();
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
    boards.map(|(start, line)| start..start + line.len()).take(limits::GAMES.most + 1).collect()
}

pub fn read(line: &str) -> Result<Unchecked, ParseError> {
    // A spreadsheet saves the fields in quotes, or apart by tabs or commas.
    let from_sheet = || line.replace('"', "").replace(['\t', ','], ";").parse();
    let problem: Problem = (line.parse().or_else(|cause| from_sheet().map_err(|_| cause)))
        .map_err(|cause| ParseError::of_rules(0, cause))?;
    let variant = problem.position.variant();
    let mut tree = Tree::from_game(&Game::from_position(Position::Reversi(problem.position)));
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
