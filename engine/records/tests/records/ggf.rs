//! GGF games, read and written.

use std::time::Duration;

use heibai_records::ggf::{Clock, Record};
use heibai_records::read_text;
use heibai_rules::Move;

/// Black has no move, and White ends the game with c1.
const BLACK_MUST_PASS: &str =
    "BO[8 O*------ -------- -------- -------- -------- -------- -------- -------- *]";

fn read(properties: &str) -> Result<Record, String> {
    format!("(;{properties};)").parse::<Record>().map_err(|error| error.to_string())
}

#[test]
fn moves_are_played_and_charged_to_the_clocks() {
    let record =
        read("GM[Othello] PB[a;) b]TI[1:00/0:02/5:00]B[F5/1.5/10]W[d6//0:20]B[c3]").unwrap();
    assert_eq!(record.game.variant().move_list(record.game.moves()), "f5 d6 c3");
    let increment = Duration::from_secs(2);
    let clock = |seconds| Some(Clock { remaining: Duration::from_secs(seconds), increment });
    assert_eq!(record.clocks, [clock(54), clock(42)]);
    assert_eq!(record.to_string().parse(), Ok(record));
    assert_eq!(read("TI[0]").unwrap().clocks, [None; 2]);
}

#[test]
fn a_forced_pass_may_be_written_or_left_out() {
    let record = read(&format!("{BLACK_MUST_PASS}W[C1]")).unwrap();
    assert_eq!(record.game.moves()[0], Move::Pass);
    assert_eq!(read(&format!("{BLACK_MUST_PASS}B[PA]W[C1]B[pass]")).unwrap(), record);
    assert_eq!(record.to_string().parse(), Ok(record));
}

#[test]
fn refusals_name_their_cause() {
    for (properties, cause) in [
        ("GM[Amazons]", "is Amazons, not Othello"),
        ("TY[8a]", "anti-Othello"),
        ("BO[4 ---- -O*- -*O- ---- *]", "no board of size 4"),
        ("BO[8 --- *]", "expected 64 squares"),
        ("W[E3]", "move 1 of the GGF game is white's, out of turn"),
        ("B[F5]W[A1]", "illegal move a1 for white (move 2)"),
        ("B[F5", "expected ']'"),
    ] {
        let error = read(properties).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!("(;GM[Othello]B[F5]".parse::<Record>().is_err());
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_server_games_are_read_to_their_end() {
    let folder = crate::shared::folder().join("reversi");
    let text = ["nboard-test2.ggf", "TestGames.ggf"].map(|f| read_text(&folder.join(f)).unwrap());
    let text = text.join("\n");
    let mut games = text.lines().filter(|line| line.contains("(;")).map(str::parse::<Record>);
    assert!(games.next().unwrap().unwrap_err().to_string().contains("size 4"));
    let records: Vec<Record> = games.map(Result::unwrap).collect();
    assert_eq!(records.len(), 14);
    for record in records {
        assert!(record.game.position().outcome().is_some());
        assert_eq!(record.to_string().parse::<Record>().unwrap().game, record.game);
    }
}
