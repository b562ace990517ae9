//! The inputs on which a fuzzer found a fault, cut down.

use crate::*;

#[test]
fn a_game_without_its_opening_bracket_is_closed_by_the_first_closing_one() {
    sgf(b";B[ce]))(;GM[2])");
}

#[test]
fn no_node_of_a_saved_game_is_taken_for_a_part_of_its_root() {
    sgf(b"(;GM[4];SZ[5];KM[6])");
}

#[test]
fn a_control_character_parts_words_as_the_space_that_it_is_written_as() {
    gomocup_commands(b"INFO timeout_turn\x0030 x");
    ugi_replies(b"info string error:\x06 no");
}

#[test]
fn an_empty_list_of_moves_is_refused_or_written_readably() {
    nboard_replies(b"search , +2 0 6\nbook - 0 0 100%");
    gtp_commands(b"lz-analyze avoid b , 2\nlz-analyze allow w resign 1\nset_free_handicap ,");
    ugi_commands(b"go searchmoves ,\nposition startpos moves ,");
}
