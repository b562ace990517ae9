//! A parsed tree, and the check of its moves against the rules.

use heibai_rules::Error::IllegalMove;
use heibai_rules::go::KoRule;
use heibai_rules::{Color, GameKind, Illegal, Move, Point, Position};

use crate::error::ParseError;
use crate::tree::{Replay, Violation};
use crate::{NodeId, Reason, Tree, limits};

const MOST_WARNINGS: usize = 20;

/// A tree that may still hold illegal moves.
#[derive(Clone, Debug)]
pub(crate) struct Unchecked {
    pub tree: Tree,
    pub warnings: Vec<ParseError>,
    /// Where each node is in the text, by [`NodeId::index`]. Empty if there is nothing to check.
    offsets: Vec<u32>,
    /// The node that was added last.
    last: NodeId,
    /// The first move of the main line that the check refused.
    refused: Option<NodeId>,
}

/// A node with children that are still to be played.
#[derive(Clone)]
struct BranchPoint {
    id: NodeId,
    next_child: usize,
    position: Position,
    /// How many moves were played under superko on the way here.
    stones: usize,
}

/// A tree whose reader has played every move.
impl From<Tree> for Unchecked {
    fn from(tree: Tree) -> Self {
        Self { tree, warnings: Vec::new(), offsets: Vec::new(), last: NodeId::ROOT, refused: None }
    }
}

impl Unchecked {
    /// If the file names no rules, `are_rules_assumed` lets the moves decide them.
    pub fn new(mut root: Tree, are_rules_assumed: bool) -> Self {
        root.are_rules_assumed = are_rules_assumed;
        Self { offsets: vec![0], ..root.into() }
    }

    pub fn push(
        &mut self,
        parent: NodeId,
        played: Option<(Color, Move)>,
        at: usize,
    ) -> Result<NodeId, ParseError> {
        limits::NODES.check(self.offsets.len() + 1, at)?;
        self.offsets.push(at as u32);
        self.last = self.tree.push(parent, played);
        Ok(self.last)
    }

    /// Adds a move after the node that was added last.
    pub fn append(&mut self, color: Color, played: Move, at: usize) -> Result<NodeId, ParseError> {
        self.push(self.last, Some((color, played)), at)
    }

    /// The move on a column and a row from the top left, which the file spells as `text`.
    pub fn place(
        &mut self,
        column: i64,
        row: i64,
        text: &str,
        at: usize,
    ) -> Result<Move, ParseError> {
        let size = self.tree.variant().size();
        let index = |number: i64| u8::try_from(number).ok().filter(|&index| index < size);
        let point = index(column).zip(index(row)).map(|(column, row)| Point::new(column, row));
        let off_board =
            || ParseError::damaged(at, Reason::OffBoard { text: format!("{text:.24}"), size });
        point.map(Move::Place).ok_or_else(|| self.stopped_by(off_board()))
    }

    /// Ends the reading, and moves the game so far into the error.
    pub fn stopped_by(&mut self, error: ParseError) -> ParseError {
        if error.partial.is_some() {
            return error;
        }
        let empty = Tree::bare(self.tree.variant()).into();
        ParseError { partial: Some(Box::new(std::mem::replace(self, empty))), ..error }
    }

    /// Plays every line. A violation that real games contain, or any in a variation, is a warning.
    /// Any other violation in the main line is an error.
    pub fn check(mut self) -> Result<Self, ParseError> {
        if self.offsets.is_empty() {
            return Ok(self);
        }
        let guess = self.tree.variant();
        let mut outcome = self.play_every_line();
        if self.tree.are_rules_assumed && guess.game() == GameKind::Gomoku {
            // Play that goes on after six in a row shows that the rules were not freestyle.
            for rules in &guess.game().rule_sets()[1..] {
                if let (Err(_), Ok(variant)) = (&outcome, guess.with_rules(rules.name())) {
                    self.tree.set_variant(variant);
                    outcome = self.play_every_line().or(outcome);
                }
            }
        }
        match (outcome, self.refused.take().and_then(|id| self.tree[id].parent())) {
            (Ok(warnings), _) => self.warnings.extend(warnings),
            (Err(error), None) => return Err(error),
            (Err(error), Some(before)) => {
                self.tree.set_variant(guess);
                self.tree.remove_children(before);
                return Err(self.stopped_by(error));
            }
        }
        self.offsets.clear();
        Ok(self)
    }

    fn play_every_line(&mut self) -> Result<Vec<ParseError>, ParseError> {
        let mut warnings = Vec::new();
        let mut replay = Replay::new(self.tree.variant());
        let mut branch_points: Vec<BranchPoint> = Vec::new();
        let (mut id, mut is_main_line) = (NodeId::ROOT, true);
        let (mut setups, mut stones) = (0, 0);
        let ko_rule = self.tree.variant().rules().ko_rule();
        loop {
            let (violation, node) = (replay.enter(&self.tree, id), &self.tree[id]);
            setups += usize::from(violation.is_some() || node.has_setup());
            stones += usize::from(match ko_rule {
                KoRule::Simple => false,
                KoRule::Positional => matches!(node.played(), Some((_, Move::Place(_)))),
                KoRule::Situational => node.played().is_some(),
            });
            limits::SETUPS.check(setups, self.offset(id))?;
            limits::SUPERKO_STONES.check(stones, self.offset(id))?;
            if let Some(violation) = violation {
                if is_main_line && !self.is_tolerated(&violation) {
                    self.refused.get_or_insert(id);
                    return Err(self.describe(id, &violation));
                }
                if warnings.len() < MOST_WARNINGS {
                    warnings.push(self.describe(id, &violation));
                }
            }
            let position = replay.game.position();
            if position.must_pass() {
                self.tree.insert_pass(id, position.to_move());
            }
            let children = self.tree[id].children();
            if children.len() > 1 {
                branch_points.push(BranchPoint {
                    id,
                    next_child: 1,
                    position: position.clone(),
                    stones,
                });
            }
            if let Some(&first) = children.first() {
                id = first;
                continue;
            }
            let Some(branch) = branch_points.pop() else { return Ok(warnings) };
            let siblings = self.tree[branch.id].children();
            if branch.next_child + 1 < siblings.len() {
                branch_points
                    .push(BranchPoint { next_child: branch.next_child + 1, ..branch.clone() });
            }
            (id, stones) = (siblings[branch.next_child], branch.stones);
            (is_main_line, replay) = (false, Replay::at(branch.position));
        }
    }

    /// Where a node is in the text. An inserted pass has no offset.
    fn offset(&self, id: NodeId) -> usize {
        self.offsets.get(id.index()).map_or(0, |&at| at as usize)
    }

    fn is_tolerated(&self, violation: &Violation) -> bool {
        let is_gomoku = self.tree.variant().game() == GameKind::Gomoku;
        match violation {
            Violation::Move(Illegal::Ko | Illegal::Superko | Illegal::Suicide)
            | Violation::Move(Illegal::Forbidden(_))
            | Violation::NoLiberty => true,
            // Renju's tournament rules allow a pass, and its openings put down stones in a row.
            Violation::Move(Illegal::NeedlessPass) | Violation::OutOfTurn => is_gomoku,
            Violation::Move(_) | Violation::Setup(_) => false,
        }
    }

    fn describe(&self, id: NodeId, violation: &Violation) -> ParseError {
        let at = self.offset(id);
        let (color, played) = self.tree[id].played().unwrap_or((Color::Black, Move::Pass));
        let (name, number) = (self.tree.variant().move_name(played), self.tree.move_number(id));
        match violation {
            &Violation::Move(cause) => {
                ParseError::damaged(at, IllegalMove { name, color, number, cause })
            }
            Violation::OutOfTurn => {
                ParseError::damaged(at, Reason::OutOfTurn { name, color, number })
            }
            Violation::NoLiberty => {
                ParseError::damaged(at, "setup stones with no liberty are taken off")
            }
            Violation::Setup(cause) => ParseError::damaged(at, cause.clone()),
        }
    }
}
