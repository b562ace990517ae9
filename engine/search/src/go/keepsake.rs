//! What is kept of one search for the next: its tree, and the position that the tree starts from.

use heibai_rules::{Game, Move, Position};

use super::recipe::Recipe;
use super::tree::Tree;
use super::vertex::{Grid, Vertex};
use crate::table::Table;

#[derive(Default)]
pub struct Keepsake(Option<Kept>);

struct Kept {
    root: Position,
    /// The moves that led to the root.
    plies: usize,
    recipe: Recipe,
    edges: usize,
}

impl Keepsake {
    /// The part of the last tree that follows from this game and has all of `moves`, or a new tree.
    pub fn reopen<'a>(
        &mut self,
        table: &'a Table,
        game: &Game,
        recipe: Recipe,
        moves: &[Vertex],
    ) -> Tree<'a> {
        let reused = self.0.take().filter(|kept| kept.recipe == recipe).and_then(|kept| {
            let mut tree = Tree::open(table, kept.edges);
            let grid = Grid::new(game.variant().size());
            let mut steps = kept.steps_to(game)?.iter().map(|&played| grid.vertex_of(played));
            let root = steps.try_fold(tree.root(), |edge, vertex| tree.child(edge, vertex))?;
            moves.iter().all(|&vertex| tree.child(root, vertex).is_some()).then(|| {
                tree.descend_to(root);
                tree
            })
        });
        reused.unwrap_or_else(|| Tree::open(table, 0))
    }

    pub fn keep(&mut self, tree: &Tree, game: &Game, recipe: Recipe) {
        let (root, plies) = (game.position().clone(), game.moves().len());
        self.0 = Some(Kept { root, plies, recipe, edges: tree.used() });
    }

    pub fn forget(&mut self) {
        self.0 = None;
    }
}

impl Kept {
    /// The moves from the root to the game's end, if they alternate. A pass changes how the tree
    /// scores a territory game, so there must be none.
    fn steps_to<'a>(&self, game: &'a Game) -> Option<&'a [Move]> {
        let steps = game.moves().get(self.plies..).filter(|steps| !steps.contains(&Move::Pass))?;
        let mut replayed = Game::from_position(self.root.clone());
        replayed.play_all(steps).ok()?;
        (replayed.position() == game.position()).then_some(steps)
    }
}
