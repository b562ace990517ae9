//! Matches against other people's engines.

use super::*;

#[test]
#[ignore = "needs the system package grhino"]
fn twenty_games_against_grhino_have_no_forfeit() {
    let folder = Folder::new();
    folder.run(
        "match --games 20 --depth 2 --out run.jsonl --engine \
         --engine 'cmd=/usr/games/gtp-rhino -m 2 -e 6 -w 6 -b 0' proto=gtp",
    );
    let games = folder.games("run.jsonl");
    assert_played_out(&games, 20);
    // GRhino refuses to be told of a pass, so the match proves little without one.
    assert!(games.iter().any(|game| moves(game).contains(&"pass")));
}

#[test]
#[ignore = "needs the system package gnugo"]
fn a_handicap_pair_against_gnu_go_is_played_out() {
    let folder = Folder::new();
    folder.run(
        "match --game go --size 7 --handicap 2 --games 2 --out run.jsonl --engine depth=1 --engine \
         'cmd=/usr/games/gnugo --mode gtp --level 1 --never-resign --chinese-rules \
         --positional-superko' proto=gtp",
    );
    assert_played_out(&folder.games("run.jsonl"), 2);
}
