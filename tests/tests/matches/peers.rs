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
