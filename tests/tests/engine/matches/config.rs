//! `--config`.

use super::*;

const CONFIG: &str = "\u{feff}# A comment\r
game = 'gomoku'\r
size = 9
games = 1_0
max_moves = 12
adjudicate-draw = [50, 0]
gauntlet = true
ponder = false
set = { Hash = 2 }

[[engine]]
name = '黑（一）'
depth = 1
option.Style = 'greedy'
option.Level = 3

[[engine]]
name = 'b'
nodes = 50
";

#[test]
fn a_file_is_the_same_match_as_its_flags_and_the_command_line_overrules_it() {
    let folder = Folder::new();
    folder.write("t.toml", CONFIG);
    folder.run("--size 8 match --games 2 --config t.toml --engine name=c depth=1 --out file.jsonl");
    folder.run(
        "match --game gomoku --size 8 --games 2 --max-moves 12 --adjudicate-draw 50,0 --gauntlet --set Hash=2 \
         --engine name=黑（一） depth=1 option.Style=greedy option.Level=3 --engine name=b nodes=50 \
         --engine name=c depth=1 --out flags.jsonl",
    );
    assert_eq!(folder.games("file.jsonl").len(), 4);
    assert_eq!(folder.games("file.jsonl"), folder.games("flags.jsonl"));
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    let folder = Folder::new();
    for (text, cause) in [
        ("games = 2\ncolour = 'red'", "t.toml, line 2: unknown key 'colour'"),
        ("config = 't.toml'", "line 1: unknown key 'config'"),
        ("\ngames = 0", "line 2: games: invalid value '0'"),
        ("tc = 10+0.1", "t.toml, line 1: "),
        ("tc = 'soon'", "line 1: tc: invalid value 'soon': expected seconds"),
        ("gauntlet = 'yes'", "line 1: gauntlet: expected true or false"),
        ("engine = 'mine'", "line 1: engine: expected [[engine]] tables"),
        ("[[engine]]\n--out = 'x'", "unknown key '--out'"),
        ("[[engine]]\ncolour = 'red'", "--engine colour=red"),
    ] {
        folder.write("t.toml", text);
        let stderr = folder.fail("match --config=t.toml", 2);
        assert!(stderr.contains(cause), "{stderr}");
    }
    assert!(folder.fail("match --config absent.toml", 2).contains("cannot read absent.toml"));
}

#[test]
fn the_manuals_file_plays() {
    let manual = include_str!("../../../../docs/matches.md");
    let folder = Folder::new();
    folder.write("t.toml", manual.split("```").find_map(|it| it.strip_prefix("toml")).unwrap());
    assert_eq!(folder.json("match --config t.toml --games 2 --max-moves 16")["games"], 4);
}
