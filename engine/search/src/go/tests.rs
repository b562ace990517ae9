//! Checks the fast board and its tactics against the rules, and the tree's memory management.

use fastrand::Rng;
use heibai_rules::{Color, Game, GameKind, Move, Point, Position, Variant};

use super::board::Board;
use super::ladder::Ladders;
use super::tactics::Safety;
use super::tree::{Tree, Value};
use super::vertex::Vertex;
use crate::table::Table;

fn variant(size: u8, rules: &str) -> Variant {
    Variant::new(GameKind::Go).with_size(size).unwrap().with_rules(rules).unwrap()
}

fn board_of(size: u8, fen: &str) -> Box<Board> {
    Board::of(&Game::from_position(Position::from_fen(variant(size, "chinese"), fen).unwrap()))
}

fn at(board: &Board, name: &str) -> Vertex {
    board.grid.vertex_of(variant(board.grid.size(), "chinese").parse_move(name).unwrap())
}

/// A chain's liberties in order, found the slow way.
fn liberties_of(board: &Board, position: &Position, stone: Point) -> Vec<Vertex> {
    let chain = position.as_go().unwrap().chain(stone);
    let around = chain.iter().flat_map(|&stone| board.grid.neighbours(board.grid.vertex(stone)));
    let mut liberties: Vec<_> = around.filter(|&at| board.is_empty(at)).collect();
    liberties.sort();
    liberties.dedup();
    liberties
}

fn assert_same(board: &Board, game: &Game) {
    let (position, rebuilt) = (game.position(), Board::of(game));
    for point in game.variant().points() {
        let vertex = board.grid.vertex(point);
        assert_eq!(Color::BOTH.into_iter().find(|&it| board.is(vertex, it)), position.stone(point));
        assert_eq!(board.pattern(vertex), rebuilt.pattern(vertex));
        if position.stone(point).is_some() {
            let (slow, fast) = (liberties_of(board, position, point), board.liberties(vertex));
            assert_eq!(fast.count() as usize, slow.len());
            match slow[..] {
                [only] => assert_eq!(fast.only(), only),
                [one, other] => assert_eq!(fast.both(), [one, other]),
                _ => {}
            }
        }
    }
    let empties = board.grid.area() - position.stones().count();
    assert_eq!(board.empties().filter(|&at| board.is_empty(at)).count(), empties);
}

#[test]
fn the_fast_board_follows_the_rules_through_random_games() {
    let mut rng = Rng::with_seed(1);
    for (size, rules, plies) in [
        (2, "japanese", 200),
        (7, "japanese", 1500),
        (5, "tromp-taylor", 400),
        (25, "japanese", 40),
    ] {
        let mut game = Game::new(variant(size, rules));
        let mut board = Board::of(&game);
        for _ in 0..plies {
            let legal = game.position().legal_moves();
            let is_legal = |vertex| legal.contains(&board.grid.move_to(vertex));
            if rules == "japanese" && !legal.is_empty() {
                for vertex in board.empties() {
                    let has_liberty = board.liberties_after(vertex, board.turn.mover) > 0;
                    assert_eq!(has_liberty && vertex != board.turn.ko, is_legal(vertex));
                    assert!(is_legal(vertex) || board.safety(vertex) == Safety::IllegalOrEye);
                }
            }
            let played = rng.choice(legal).unwrap_or(Move::Pass);
            game.play(played).unwrap();
            board.play(board.grid.vertex_of(played));
            assert_same(&board, &game);
        }
    }
}

#[test]
fn a_ladder_works_unless_a_stone_breaks_it() {
    for (last_rows, works) in [("9/9/9", true), ("9/2o6/9", true), ("5o3/9/9", false)] {
        let board = board_of(9, &format!("9/2xx5/1xo6/2x6/9/9/{last_rows} o"));
        assert_eq!(Ladders::new().escape_fails(&board, at(&board, "c7")), works, "{last_rows}");
    }
}

#[test]
fn playouts_keep_a_seki_but_fill_a_shape_that_kills() {
    let seki = board_of(7, "1xxx1ox/oooooox/xxxxxxx/7/7/7/7 x");
    assert_eq!(
        [seki.safety(at(&seki, "a7")), seki.safety(at(&seki, "e7"))],
        [Safety::BadSelfAtari; 2]
    );
    let dead = board_of(7, "1xx1ox1/ooooox1/xxxxxx1/7/7/7/7 x");
    assert_eq!(dead.safety(at(&dead, "a7")), Safety::Sacrifice);
    let three = board_of(7, "3ox2/oooox2/xxxxx2/7/7/7/7 x");
    assert_eq!(three.vital_point(at(&three, "a7"), Color::White), Some(at(&three, "b7")));
}

#[test]
fn pruning_keeps_the_visited_lines_and_frees_the_rest() {
    let table = Table::at_most(1 << 10);
    let mut tree = Tree::open(&table, 0);
    let moves: Vec<_> = (1..=5).map(|index| (Vertex(index), 0.2)).collect();
    tree.expand(tree.root(), &moves, (1.0, 0.5));
    for (visits, edge) in [1, 2, 9, 3, 1].into_iter().zip(tree.children(tree.root())) {
        tree.expand(edge, &moves, (1.0, 0.5));
        for _ in 0..visits {
            edge.begin_visit();
            edge.end_visit(1.0, Value { win_rate: 1.0, lead: 3.0 }, 1.0);
        }
    }
    tree.expand(
        tree.child(tree.child(tree.root(), Vertex(3)).unwrap(), Vertex(1)).unwrap(),
        &moves,
        (1.0, 0.5),
    );
    assert!(tree.is_full());
    assert_eq!((tree.prune(1), tree.used()), (4, 11));
    let best = tree.child(tree.root(), Vertex(3)).unwrap();
    tree.descend_to(best);
    assert_eq!((tree.root().visits(), tree.root().value().lead, tree.used()), (9, 3.0, 6));
    assert!(tree.children(tree.root()).map(|edge| edge.vertex().0).eq(1..=5));
}
