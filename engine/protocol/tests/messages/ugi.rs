//! The native protocol's messages, read and written.

use std::time::Duration;

use heibai_protocol::ugi::{Command, OptionKind, Reply};
use heibai_protocol::{Choice, Clock, Error, Info, Limits, MOST_MOVES, Score};
use heibai_rules::{GameKind, Variant};

fn command(line: &str) -> Result<Command, String> {
    Command::parse(line, Variant::default()).map_err(|error| error.to_string())
}

fn reply(line: &str) -> Option<Reply> {
    Reply::parse(line, Variant::default()).unwrap()
}

#[test]
fn commands_are_written_as_they_were_read() {
    for line in [
        "ugi",
        "isready",
        "setoption name Book File value C:\\two  words",
        "uginewgame",
        "position startpos",
        "position startpos moves f5 d6",
        "position fen 8/8/8/3ox3/3xo3/8/8/8 o moves e3",
        "go",
        "go depth 3 nodes 9 movetime 5 p1time 1 p2time 2 p1inc 3 p2inc 4 infinite searchmoves d3 c4",
        "stop",
        "quit",
        "query legal",
        "perft 7",
        "show",
        "help",
    ] {
        assert_eq!(command(line).unwrap().to_line(Variant::default()), line);
    }
}

#[test]
fn case_tabs_glue_and_order_do_not_matter() {
    for (messy, clean) in [
        ("\tPOSITION  StartPos\tMOVES F5D6 ", "position startpos moves f5 d6"),
        ("position startpos moves", "position startpos"),
        ("go searchmoves D3c4 F5 depth 2", "go depth 2 searchmoves d3 c4 f5"),
    ] {
        assert_eq!(command(messy), Ok(command(clean).unwrap()));
    }
}

#[test]
fn a_clock_that_has_run_out_reads_as_zero() {
    let clock = Clock { remaining: Duration::ZERO, increment: Duration::from_millis(7) };
    let limits = Limits::default().with_clocks([None, Some(clock)]);
    assert_eq!(command("go p2time -40 p2inc 7"), Ok(Command::Go(limits)));
}

#[test]
fn the_longest_time_that_can_be_written_can_be_read() {
    let go = |time| Command::Go(Limits::default().with_move_time(time));
    let line = go(Duration::MAX).to_line(Variant::default());
    assert_eq!(command(&line), Ok(go(Duration::from_millis(u64::MAX))));
}

#[test]
fn a_game_of_go_cannot_go_on_for_ever() {
    let passes = |count| {
        let line = format!("position startpos moves {}", "pa".repeat(count));
        Command::parse(&line, Variant::new(GameKind::Go)).map(drop)
    };
    assert_eq!([passes(MOST_MOVES), passes(MOST_MOVES + 1)], [Ok(()), Err(Error::GameTooLong)]);
}

#[test]
fn errors_name_their_cause() {
    for (line, cause) in [
        ("dance", "unknown command 'dance'"),
        ("go depth", "missing depth"),
        ("go depth -1", "'-1' is not a valid depth"),
        ("go fast", "unexpected 'fast'"),
        ("go searchmoves z9", "'z9' is not a move on this board"),
        ("position", "missing 'startpos' or 'fen' after 'position'"),
        ("position startpos f5", "unexpected 'f5'"),
        ("position fen 8/8 x", "bad position: expected 8 rows, found 2"),
        ("setoption Hash 1", "missing 'name' after 'setoption'"),
    ] {
        assert_eq!(command(line), Err(cause.to_owned()));
    }
    assert!(command(&"x".repeat(9999)).unwrap_err().len() < 80);
}

#[test]
fn replies_are_written_as_they_were_read() {
    for line in [
        "id name Some Engine 1.0",
        "id author Its makers",
        "option name Hash type spin default 64 min 1 max 1024",
        "option name Own Book type check default true",
        "option name Style type combo default best var best var very greedy",
        "option name Log type string default a b",
        "ugiok",
        "readyok",
        "info depth 4 multipv 2 score cp -50 exact winrate 0.250 nodes 9 nps 90 time 100 pv f5 pass",
        "info score mate -3",
        "info winrate 0.500 visits 7 prior 0.125 nodes 9",
        "info string hello",
        "info string error: no",
        "bestmove f5",
        "bestmove none",
        "bestmove resign",
        "response",
        "response 2 2",
        "nodes 56",
    ] {
        assert_eq!(reply(line).unwrap().to_line(Variant::default()), line);
    }
}

#[test]
fn other_engines_extras_are_passed_over() {
    assert_eq!(reply("Welcome to my engine"), None);
    assert_eq!(reply("bestmove 0000 ponder a1"), reply("bestmove pass"));
    assert_eq!(reply("bestmove (none)"), Some(Reply::BestMove(Choice::None)));
    let mut info = Info::new(Vec::new());
    (info.depth, info.score) = (Some(2), Some(Score::Centi(5)));
    assert_eq!(reply("info depth 2 seldepth 9 score cp 5 lowerbound"), Some(Reply::Info(info)));
    let kind = OptionKind::Text { default: String::new() };
    assert_eq!(reply("option name X type button"), Some(Reply::Option { name: "X".into(), kind }));
    assert!(Reply::parse("bestmove z0", Variant::default()).is_err());
}

#[test]
fn free_text_cannot_start_another_line() {
    let option = Command::SetOption { name: "a".into(), value: "b\nquit".into() };
    assert_eq!(option.to_line(Variant::default()), "setoption name a value b quit");
}

#[test]
fn every_clock_is_told_and_read_back() {
    use heibai_rules::clock::Clock;

    for (clock, told, plain) in [
        ("9/60+1", "9000 p2time 9000 p1inc 1000 p2inc 1000", (Some(9000), None)),
        ("9:3/40/60", "9000 p2time 9000 p1inc 0 p2inc 0 movestogo 3", (Some(9000), None)),
        (
            "34/60+3x10",
            "4000 p2time 4000 p1inc 0 p2inc 0 byoyomi 10000 periods 3",
            (Some(14_000), None),
        ),
        ("20/60+3x10", "0 p2time 0 p1inc 0 p2inc 0 byoyomi 10000 periods 2", (None, Some(9000))),
        (
            "8:2/60+5/20",
            "8000 p2time 8000 p1inc 0 p2inc 0 movestogo 2 byoyomi 20000 periods 1 stones 5",
            (None, Some(3600)),
        ),
    ] {
        let (clock, mover): (Clock, _) = (clock.parse().unwrap(), heibai_rules::Color::Black);
        let limits = heibai_protocol::Limits::default().with_running_clocks([clock; 2], mover);
        let line = Command::Go(limits.clone()).to_line(Variant::default());
        assert_eq!(line, format!("go p1time {told}"));
        assert_eq!(command(&line), Ok(Command::Go(limits.clone())));
        let limits = limits.without_byo_yomi(mover);
        let times = [limits.clocks[0].map(|clock| clock.remaining), limits.move_time];
        assert_eq!(times.map(|time| Some(time?.as_millis())), <[_; 2]>::from(plain));
    }
}
