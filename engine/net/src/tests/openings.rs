//! Gomoku's opening rules between two sides.

use heibai_rules::gomoku::{OpeningRule, Step};
use heibai_rules::{Color, GameKind, Variant};

use super::moves;
use super::pair::Pair;
use crate::{Act, Role, Terms};

#[test]
fn a_swap_changes_the_colours_on_both_sides_and_survives_a_restart() {
    let variant = Variant::new(GameKind::Gomoku);
    let terms = Terms::new(variant, Color::Black).with_opening_rule(OpeningRule::Swap2);
    let mut pair = Pair::new(terms.unwrap());
    let step = |name| Act::Step(Step::parse(name, variant).unwrap());
    for name in ["h8", "h9", "c3"] {
        assert!(pair.try_act(Role::Guest, step(name)).is_err());
        assert!(pair.try_act(Role::Host, step("swap")).is_err());
        pair.tell(Role::Host, step(name));
    }
    pair.act(Role::Guest, step("swap"));
    pair.kill(Role::Guest);
    pair.reconnect().unwrap();

    let table = pair.agreed();
    assert_eq!([table.color(Role::Host), table.color(Role::Guest)], [Color::White, Color::Black]);
    pair.play("j9 j10");
    assert_eq!(moves(pair.agreed()), "h8 h9 c3 j9 j10");
}
