//! Editing a tree, and the game at each of its nodes.

use heibai_records::{Info, Margin, Mark, NodeId, Tree, Verdict};
use heibai_rules::{Color, Game, GameKind, Illegal, Move, Point, Position, Variant};

use crate::{listed, moves, read};

const ROOT: NodeId = NodeId::ROOT;

#[test]
fn branches_are_added_found_promoted_and_removed() {
    let variant = Variant::default();
    let mut tree = Tree::new(variant);
    let main = tree.play_line(ROOT, &listed(variant, "f5 d6 c3")).unwrap();
    let side = tree.play_line(ROOT, &listed(variant, "f5 f6 e6")).unwrap();
    assert_eq!(tree.play_line(ROOT, &listed(variant, "f5 d6 c3")), Ok(main));
    assert_eq!((tree.walk().count(), tree.move_number(side)), (6, 3));

    let before = tree.clone();
    assert_eq!(tree.play_line(main, &listed(variant, "d3 a1")), Err(Illegal::NoFlips));
    assert_eq!(tree, before);

    tree.promote(side);
    assert_eq!(moves(&tree), "f5 f6 e6");
    assert_ne!(tree, before);
    let fork = tree.remove(tree[side].parent().unwrap());
    assert_eq!((moves(&tree).as_str(), tree.move_number(fork)), ("f5 d6 c3", 1));
    assert!(tree.contains(main) && !tree.contains(side));
    assert_eq!(tree.game_at(side).moves().len(), 3);
    assert_eq!((tree.remove(ROOT), tree), (ROOT, Tree::new(variant)));
}

#[test]
fn setting_up_never_changes_a_recorded_move() {
    let variant = Variant::new(GameKind::Gomoku).with_size(5).unwrap();
    let position = |fen| Position::from_fen(variant, fen).unwrap();
    let mut tree = Tree::new(variant);
    assert_eq!(tree.set_position(ROOT, &position("x4/5/5/5/5 x")), ROOT);
    let played = tree.play(ROOT, listed(variant, "c3")[0]).unwrap();
    let edited = tree.set_position(played, &position("o4/5/5/5/4x x"));
    assert_eq!(tree.set_position(edited, &position("5/5/2o2/5/4x x")), edited);
    assert_eq!(tree.game_at(played).position().fen(), "x4/5/2x2/5/5 o");
    assert_eq!(tree.game().position().fen(), "5/5/2o2/5/4x x");
    assert_eq!(read(tree.to_sgf()), tree);
}

#[test]
fn a_game_with_a_handicap_and_two_moves_in_a_row_is_kept() {
    let variant = Variant::new(GameKind::Go).with_handicap(3).unwrap();
    let mut game = Game::new(variant);
    game.play_list("c3").unwrap();
    heibai_rules::go::set_turn(&mut game, Color::White);
    game.play_list("c4 pass pass k10").unwrap();
    heibai_rules::go::set_turn(&mut game, Color::Black);
    assert_eq!(read(Tree::from_game(&game).to_sgf()).game(), game);
}

#[test]
fn the_game_before_a_move_has_that_side_to_play() {
    let tree = read("(;SZ[9]HA[2];B[cc];B[gg];C[no move];W[ee];B[])");
    let state = |number| {
        let game = tree.game_before_move(number);
        (game.position().stones().count(), game.position().to_move())
    };
    let (black, white) = (Color::Black, Color::White);
    assert_eq!(
        [1, 2, 3, 4, 5].map(state),
        [(0, black), (1, black), (2, white), (3, black), (3, white)]
    );
}

#[test]
fn territory_is_read_from_rectangles_and_replaced() {
    let mut tree = read("(;SZ[2]TB[aa:za]TW[bb])");
    let (black, white) = (Color::Black, Color::White);
    let owned = [(Point::new(0, 0), black), (Point::new(1, 0), black), (Point::new(1, 1), white)];
    assert_eq!(tree.territory(ROOT), owned);
    tree.set_territory(ROOT, [owned[2]]);
    assert_eq!(tree, read("(;SZ[2]TW[bb])"));
}

#[test]
fn marks_and_details_are_replaced() {
    let mut tree = read("(;SZ[9]TR[aa:ba]LB[cc:x]RE[W+Resign]PB[ Lee ])");
    let (aa, ba, cc) = (Point::new(0, 0), Point::new(1, 0), Point::new(2, 2));
    tree.set_mark(ROOT, aa, Some(Mark::Label("a:]".into())));
    tree.set_mark(ROOT, cc, Some(Mark::Circle));
    let expected = [(cc, Mark::Circle), (ba, Mark::Triangle), (aa, Mark::Label("a:]".into()))];
    assert_eq!(read(tree.to_sgf()).marks(ROOT), expected);
    assert_eq!(tree.info(Info::Black), Some("Lee"));
    assert_eq!(tree.verdict(), Some(Verdict::Win(Color::White, Margin::Resignation)));
    tree.set_verdict(Some(Verdict::Win(Color::Black, Margin::Points(2.5))));
    assert_eq!(tree.info(Info::Result), Some("B+2.5"));
    assert_eq!(tree.child(ROOT, Color::Black, Move::Pass), None);
}
