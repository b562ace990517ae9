//! Tree reuse: a search starts from the subtree that the previous search built for its position.

use heibai_rules::{Game, Move, Position};

use super::parameters::Parameters;
use super::tree::Tree;
use super::vertex::{Grid, Vertex};
use crate::table::Table;

#[derive(Default)]
pub struct TreeReuse(Option<SavedTree>);

/// The position that a saved tree starts from.
pub struct SavedRoot {
    position: Position,
    /// The number of moves that led to it.
    plies: usize,
}

struct SavedTree {
    root: SavedRoot,
    parameters: Parameters,
    edges: usize,
}

impl TreeReuse {
    /// The saved subtree for this game's position if it has all of `moves`, or else a new tree.
    pub fn open_tree<'a>(
        &mut self,
        table: &'a Table,
        game: &Game,
        parameters: Parameters,
        moves: &[Vertex],
    ) -> Tree<'a> {
        let reused =
            self.0.take().filter(|saved| saved.parameters == parameters).and_then(|saved| {
                let mut tree = Tree::open(table, saved.edges);
                let grid = Grid::new(game.variant().size());
                let mut played_since =
                    saved.root.moves_to(game)?.iter().map(|&played| grid.vertex_of(played));
                let root =
                    played_since.try_fold(tree.root(), |edge, vertex| tree.child(edge, vertex))?;
                moves.iter().all(|&vertex| tree.child(root, vertex).is_some()).then(|| {
                    tree.descend_to(root);
                    tree
                })
            });
        reused.unwrap_or_else(|| Tree::open(table, 0))
    }

    pub fn keep(&mut self, tree: &Tree, game: &Game, parameters: Parameters) {
        self.0 = Some(SavedTree { root: SavedRoot::of(game), parameters, edges: tree.used() });
    }

    pub fn forget(&mut self) {
        self.0 = None;
    }
}

impl SavedRoot {
    pub fn of(game: &Game) -> Self {
        Self { position: game.position().clone(), plies: game.moves().len() }
    }

    /// The moves from the root to the game's end, if they alternate. A pass changes how the tree
    /// scores a territory game, so there must be none.
    pub fn moves_to<'a>(&self, game: &'a Game) -> Option<&'a [Move]> {
        let played_since = game
            .moves()
            .get(self.plies..)
            .filter(|played_since| !played_since.contains(&Move::Pass))?;
        let mut replayed = Game::from_position(self.position.clone());
        replayed.play_all(played_since).ok()?;
        (replayed.position() == game.position()).then_some(played_since)
    }
}
