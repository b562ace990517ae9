//! Results files as release 0.1 wrote them, which every later release must report and resume.
//! The files in `stored/` are never to be written again.

use super::*;

/// Each file, and the command that played its three games.
const STORED: [(&str, &str); 2] = [
    (
        include_str!("stored/reversi.jsonl"),
        "match --sprt 0,10 --level 2 --seed 7 --tc 60+0.5 --openings book.txt \
         --engine name=黑 --engine name=b proto=gtp depth=1 option.Style=greedy",
    ),
    (
        include_str!("stored/go.jsonl"),
        "match --game go --size 5 --komi 0.5 --handicap 2 --depth 1 --nodes 50 --movetime 60000 \
         --engine name=a --engine name=b option.Level=1",
    ),
];

#[test]
fn a_stored_file_is_reported_and_resumed() {
    for (stored, command) in STORED {
        let folder = Folder::new();
        folder.write("run.jsonl", stored);
        folder.write("book.txt", "f5 d6\nstartpos moves F5f6 # diagonal\n");
        let report = folder.json("report run.jsonl");
        let games = folder.games("run.jsonl");
        let first = &games[0]["black"];
        let wins = games.iter().filter(|game| game[game["result"].as_str().unwrap()] == *first);
        assert!(report["games"] == 3 && report["wins"] == wins.count(), "{report}");

        assert_eq!(folder.json(&format!("{command} --games 4 --out run.jsonl"))["games"], 4);
        assert!(folder.read("run.jsonl").starts_with(stored));
        let games = folder.games("run.jsonl");
        assert_played_out(&games, 4);
        assert_eq!(opening(&games[3]), opening(&games[2]));
    }
}
