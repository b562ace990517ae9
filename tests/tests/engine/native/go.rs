//! Go in the native protocol: its options, its queries and its reports.

use super::*;

const ON_7X7: &str = "setoption name Game value go\nsetoption name BoardSize value 7\n";
/// Black has 28 points once the White stone at b3 is taken off, and White has 21.
const SETTLED: &str = "position fen 3xo2/1x1xo2/3xo2/1x1xo2/1o1xo2/1x1xo2/3xo2 x";

#[test]
fn each_option_resets_only_what_it_should() {
    const PLAYED: &str = "7/7/7/7/7/7/x6 o";
    const EMPTY: &str = "7/7/7/7/7/7/7 x";
    for (option, fen, komi) in [
        ("Komi value -3,5", PLAYED, "-3.5"),
        ("Komi value lots", PLAYED, "2"),
        ("Handicap value 49", PLAYED, "2"),
        ("Rules value japanese", EMPTY, "6.5"),
        ("BoardSize value 2", "2/2 x", "2"),
        ("Handicap value 2", "7/7/4x2/7/2x4/7/7 o", "2"),
    ] {
        let lines = answers(format!(
            "{ON_7X7}setoption name Komi value 2\nposition startpos moves a1\n\
             setoption name {option}\nshow\nquery fen"
        ));
        let [.., state, response] = &lines[..] else { panic!("{lines:?}") };
        assert!(state.contains(&format!(" komi {komi},")), "{option}: {state}");
        assert_eq!(*response, format!("response {fen}"), "{option}");
    }
    let again = "setoption name Handicap value 2\nsetoption name Game value go\nquery score";
    assert_eq!(answers(format!("{ON_7X7}{again}")), ["response 0 7.5"]);
}

#[test]
fn flags_do_not_undo_each_other_and_reach_the_subcommands() {
    let call = |flags: &str, input| run(engine().args(flags.split(' ')), input);
    let shown = call("--komi 1 --set Rules=japanese --game go", "show").lines.concat();
    assert!(shown.contains("japanese, komi 1,"), "{shown}");
    assert_eq!(call("perft 1 --handicap 4 --size 9 --game go", "").lines, ["78"]);
    for flags in ["perft 1 --komi 6.5", "bench --game gomoku --handicap 2", "--game go --komi x"] {
        assert_eq!(call(flags, "").status, Some(2), "{flags}");
    }
}

#[test]
fn the_count_leaves_out_the_dead_stones() {
    let queries = "query dead\nquery score\nquery result\n";
    let script = format!(
        "{ON_7X7}setoption name Komi value 0.5\n{SETTLED} moves pass pass\n{queries}\
         query ownership\n{SETTLED} moves pass pass pass\nquery result"
    );
    let lines = answers(script);
    assert_eq!(lines[..3], ["response b3", "response 28 21.5", "response p1win"]);
    let ownership: Vec<f32> = lines[3].split(' ').skip(1).map(|it| it.parse().unwrap()).collect();
    let is_blacks: Vec<_> = ownership.iter().map(|&value| value > 0.0).collect();
    assert_eq!(is_blacks, [true, true, true, true, false, false, false].repeat(7));
    assert_eq!(lines[4], "response none");
    assert_eq!(answers("query dead\nquery ownership"), ["response"; 2]);
}

#[test]
fn the_engine_resigns_only_when_it_may() {
    for resign in [false, true] {
        let lines = answers(format!(
            "{ON_7X7}setoption name Resign value {resign}\nsetoption name Komi value 100\n\
             go depth 4"
        ));
        let [.., report, best] = &lines[..] else { panic!("{lines:?}") };
        let fields =
            "info depth * multipv 1 score cp * winrate * visits * ... nodes * ... pv * ...";
        assert!(matches(fields, report), "{report}");
        assert!(field(report, "winrate").parse::<f32>().unwrap() < 0.1, "{report}");
        assert_eq!(best == "bestmove resign", resign);
    }
}
