//! Writes a review into the game's tree.

use heibai_records::{NodeId, Tree};
use heibai_rules::Color;

use super::{Review, ReviewedMove};
use crate::{Grade, Unit, Value};

/// Starts each line that a review adds to a comment, so that the next review can replace it.
const MARKER: &str = "Review: ";

impl Review {
    /// Adds what is done to the tree that was reviewed, which may have been edited since.
    ///
    /// Positions get their values, mistakes a comment and the better line as a variation, and the
    /// root a summary. Other comments, and a person's own verdict on a move, are kept.
    pub fn annotate(&self, tree: &mut Tree) {
        let done = &self.moves[self.first_done..];
        for (node, value) in self.values() {
            if let Some(value) = value.filter(|_| self.is_in(tree, node)) {
                write_value(tree, node, value);
            }
        }
        for one in done {
            if self.is_in(tree, one.node) {
                self.write_move(tree, one);
            }
        }
        if self.is_complete() && !done.is_empty() {
            replace_remarks(tree, NodeId::ROOT, Color::BOTH.map(|color| self.describe_side(color)));
        }
    }

    /// A side's summary as an English sentence.
    pub fn describe_side(&self, color: Color) -> String {
        let side = self.summary(color);
        let name = if color == Color::Black { "Black" } else { "White" };
        if self.moves.iter().all(|one| one.loss.is_none()) {
            return format!(
                "{name} made the engine's choice in {} of {} moves.",
                side.best, side.moves
            );
        }
        let count = |count, one, many| format!("{count} {}", if count == 1 { one } else { many });
        format!(
            "{name} lost {} a move, and found the best in {} of {}: {}, {}, {}.",
            self.unit.amount(side.mean_loss),
            side.best,
            side.moves,
            count(side.inaccuracies, "inaccuracy", "inaccuracies"),
            count(side.mistakes, "mistake", "mistakes"),
            count(side.blunders, "blunder", "blunders"),
        )
    }

    fn is_in(&self, tree: &Tree, node: NodeId) -> bool {
        tree.contains(node) && tree[node].played() == self.tree[node].played()
    }

    fn write_move(&self, tree: &mut Tree, one: &ReviewedMove) {
        let variant = self.variant();
        let was_ours = tree[one.node].comment().lines().any(|line| line.starts_with(MARKER));
        let remark = one.better.first().and_then(|&better| {
            let (played, better) = (variant.move_name(one.played), variant.move_name(better));
            match one.loss.zip(one.grade) {
                None => Some(format!("the engine would play {better}.")),
                Some((loss, grade)) => one.is_mistake().then(|| {
                    format!(
                        "{grade}. {played} loses {}, and {better} is better.",
                        self.unit.amount(loss)
                    )
                }),
            }
        });
        let has_verdict =
            ["BM", "DO", "IT", "TE"].iter().any(|name| tree[one.node].property(name).is_some());
        if !has_verdict || was_ours && tree[one.node].property("TE").is_none() {
            let badness = match one.grade {
                Some(Grade::Blunder) => Some("2"),
                Some(Grade::Mistake) => Some("1"),
                _ => None,
            };
            tree.set_property(one.node, "BM", badness);
            tree.set_property(one.node, "DO", (one.grade == Some(Grade::Inaccuracy)).then_some(""));
        }
        let parent =
            tree[one.node].parent().filter(|_| remark.is_some() && !tree[one.node].has_setup());
        if let Some(parent) = parent
            && tree.game_at(parent).position().to_move() == one.color
        {
            // The line was legal when it was found, so only an edit can have it refused.
            let _ = tree.play_line(parent, &one.better);
        }
        replace_remarks(tree, one.node, remark);
    }
}

/// `V` is SGF's estimated score, and `SBKV` the win rate that Sabaki draws as a graph.
fn write_value(tree: &mut Tree, node: NodeId, value: Value) {
    tree.set_property(node, "V", value.lead.map(|lead| format!("{lead:.1}")));
    tree.set_property(node, "SBKV", [format!("{:.1}", value.measure(Unit::Percent))]);
}

fn replace_remarks(tree: &mut Tree, node: NodeId, remarks: impl IntoIterator<Item = String>) {
    let comment = tree[node].comment();
    let kept = comment.split('\n').filter(|line| !comment.is_empty() && !line.starts_with(MARKER));
    let added = remarks.into_iter().map(|remark| format!("{MARKER}{remark}"));
    let lines: Vec<_> = kept.map(str::to_owned).chain(added).collect();
    tree.set_comment(node, &lines.join("\n"));
}
