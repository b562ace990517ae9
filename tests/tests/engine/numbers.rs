//! The largest and smallest numbers that each dialect can carry.

use heibai_tests::{Conversation, engine};

const HUGE: [&str; 5] =
    ["2147483647", "4294967295", "9223372036854775807", "18446744073709551615", "1.8e19"];

/// Sends the script with each extreme in place of `N`, and then a line that must be answered.
fn survives(flags: &str, script: &str, (probe, answer): (&str, &str)) {
    let mut engine = Conversation::start(engine().args(flags.split(' ')));
    for number in HUGE.into_iter().chain(["0", "-1", "255", "nan", "inf"]) {
        engine.send(&script.replace('N', number)).send(probe).until(answer);
    }
    let finished = engine.finish();
    assert_eq!((finished.status, finished.errors.as_str()), (Some(0), ""), "{flags}");
}

#[test]
fn the_native_protocol_takes_any_number() {
    let script = "go depth N nodes 50\ngo nodes N depth 1\ngo movetime N depth 1\n\
        go p1time N p2time N p1inc N p2inc N depth 1\ngo p1time 1 p1inc N depth 1\n\
        setoption name komi value N\nsetoption name handicap value N\n\
        setoption name boardsize value N\nsetoption name seed value N";
    for game in ["reversi", "gomoku --size 7", "go --size 5"] {
        survives(&format!("--game {game}"), script, ("query gameover", "response false"));
    }
}

#[test]
fn gtp_takes_any_number() {
    let script = "clear_board\nboardsize N\nkomi N\nfixed_handicap N\nplace_free_handicap N\n\
        time_settings N N N\ngenmove b\ntime_left w N N\ngenmove w\n\
        kgs-time_settings byoyomi N N N\ngenmove b\ntime_settings N N 1\n\
        lz-genmove_analyze w N minmoves N avoid w a1 N\nlz-analyze b N maxmoves N\nfinal_score";
    survives("--size 5 --level 1", script, ("name", "= Heibai"));
}

#[test]
fn nboard_takes_any_number() {
    let script = "set depth N\nset game (;GM[Othello]TI[N:N:N/N]B[F5/N/N];)\nmove d6/N/N\n\
        hint N\ngo\nping N";
    survives("--protocol nboard --level 1", script, ("learn", "learned"));
}

#[test]
fn gomocup_takes_any_number() {
    let keys = "timeout_turn timeout_match time_left time_increment max_memory max_depth max_node";
    let settings: String = keys.split(' ').map(|key| format!("info {key} N\n")).collect();
    let script = format!("start N\nstart 7\n{settings}turn N,N\ntakeback N,N\nturn 3,4");
    survives("--level 1", &script, ("about", "name=\"Heibai\", ..."));
}
