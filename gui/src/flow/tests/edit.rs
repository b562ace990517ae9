//! Edits during study, and their undoing.

use heibai_records::{Info, Margin, NodeId, Verdict};
use heibai_rules::Position;

use super::*;
use crate::flow::{GameInfo, MarkTool, Step};

fn studied(sgf: &str) -> Flow {
    let mut flow = Flow::idle(Tree::from_sgf(sgf).unwrap(), Instant::now());
    flow.set_studied(true);
    flow
}

fn info(flow: &Flow, field: Info, text: &str, rules: &str) -> GameInfo {
    let variant = flow.tree().variant();
    let rules = variant.with_rules(rules).unwrap().rules();
    GameInfo { texts: vec![(field, text.into())], rules, komi: variant.komi() }
}

#[test]
fn every_edit_is_undone_and_redone_in_order() {
    let mut flow = studied("(;GM[1]SZ[5]KM[0.5]RE[B+R];B[cc](;W[bb];B[dd])(;W[aa]))");
    let edits: [fn(&mut Flow); 8] = [
        |flow| flow.set_comment(flow.node(), "a note"),
        |flow| flow.mark(Point::new(0, 0), MarkTool::Circle),
        |flow| {
            flow.go(Step::Below);
            flow.promote();
        },
        |flow| flow.add_line(&flow.game().variant().parse_moves("e1 e2 pass").unwrap(), 1),
        |flow| flow.set_up(&Position::from_fen(flow.game().variant(), "5/5/1xo2/5/5 o").unwrap()),
        |flow| flow.set_info(&info(flow, Info::Black, "Shusaku", "chinese")).unwrap(),
        |flow| flow.remove(),
        |flow| {
            flow.go(Step::Start);
            flow.go(Step::Forward);
            flow.remove();
        },
    ];
    let state =
        |flow: &Flow| (flow.tree().to_sgf(), flow.game_in_play().position().fen(), flow.result());
    let mut states = vec![state(&flow)];
    for edit in edits {
        edit(&mut flow);
        assert_ne!(states.last(), Some(&state(&flow)));
        states.push(state(&flow));
    }
    for expected in states.iter().rev().skip(1) {
        flow.undo();
        assert_eq!(state(&flow), *expected);
    }
    assert!(!flow.can_undo());
    for expected in &states[1..] {
        flow.redo();
        assert_eq!(state(&flow), *expected);
    }
}

#[test]
fn typing_a_comment_is_one_edit_and_following_the_record_is_none() {
    let mut flow = studied("(;GM[4];B[hh];W[ii])");
    flow.go(Step::Back);
    flow.click(Point::new(8, 8));
    assert!(!flow.can_undo() && !flow.is_elsewhere());
    ["n", "no", "note"].into_iter().for_each(|text| flow.set_comment(flow.node(), text));
    flow.undo();
    assert_eq!((flow.tree()[flow.node()].comment(), flow.can_undo()), ("", false));
}

#[test]
fn an_undone_move_keeps_its_id_to_itself() {
    let mut flow = studied("(;GM[4];B[hh])");
    flow.click(Point::new(0, 0));
    let undone = flow.node();
    flow.undo();
    flow.click(Point::new(1, 1));
    assert!(flow.node() != undone && !flow.tree().contains(undone));
}

#[test]
fn the_main_line_is_trimmed_and_play_goes_on_from_its_new_end() {
    let mut flow = Flow::after("f5 d6 c3 d3", AS_BLACK);
    flow.resign(Color::Black);
    flow.set_studied(true);
    flow.go(Step::Back);
    flow.remove();
    assert_eq!((flow.main_line().as_str(), flow.tree().verdict()), ("f5 d6", None));
    flow.set_studied(false);
    flow.click(point("c5"));
    flow.set_studied(true);
    assert!(!flow.can_undo(), "that would take away a move of the game");
    flow.go(Step::To(NodeId::ROOT));
    assert!(!flow.can_remove());
}

#[test]
fn a_result_that_is_typed_in_ends_the_game_and_other_rules_judge_it_anew() {
    let mut flow = studied(
        "(;GM[4]RU[freestyle];B[aa];W[ao];B[ba];W[co];B[ca];W[eo];B[ea];W[go];B[fa];W[io];B[da])",
    );
    let before = flow.tree().clone();
    flow.set_info(&info(&flow, Info::Event, "", "standard")).unwrap();
    assert_eq!(flow.result(), None, "six in a row no longer win");
    flow.set_info(&info(&flow, Info::Result, "W+R", "standard")).unwrap();
    assert_eq!(flow.result(), Some(Verdict::Win(Color::White, Margin::Resignation)));
    flow.undo();
    flow.undo();
    assert_eq!(*flow.tree(), before);
}

#[test]
fn a_click_in_the_count_marks_a_whole_group() {
    let mut flow = Flow::idle(
        Tree::from_sgf("(;GM[1]SZ[5]AB[ca:ce]AW[aa][bb][ae][da:de];B[];W[])").unwrap(),
        Instant::now(),
    );
    flow.set_dead(&[]);
    flow.click(Point::new(1, 1));
    assert_eq!(flow.dead_stones(), [Point::new(0, 0), Point::new(1, 1), Point::new(0, 4)]);
    flow.click(Point::new(0, 4));
    assert_eq!(flow.dead_stones(), []);
}
