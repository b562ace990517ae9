//! How moves are numbered: by plies, of which Reversi's forced passes are none.

use heibai_records::{NodeId, Tree};
use heibai_rules::{GameKind, Move};

pub fn is_numbered(game: GameKind, played: Move) -> bool {
    played != Move::Pass || game.has().free_pass
}

/// The number of the last move up to a node.
pub fn move_number(tree: &Tree, node: NodeId) -> usize {
    let path = std::iter::successors(Some(node), |&node| tree[node].parent());
    let moves = path.filter_map(|node| tree[node].played());
    moves.filter(|&(_, played)| is_numbered(tree.variant().game(), played)).count()
}
