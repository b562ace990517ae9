//! Reversi's training, run small through the real program.

use std::fs;
use std::path::Path;
use std::process::Command;

use heibai_rules::reversi::{Board, Problem, Square};
use heibai_rules::{Move, Variant};
use heibai_search::reversi_training::{Book, Network, Policy};

fn train(folder: &Path, arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_heibai-train"));
    let output = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "is slow"]
fn a_round_learns_and_comes_out_the_same_after_a_kill_on_other_threads() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let round = "reversi-weights --dir run --rounds 1 --batch 100";
    train(folder.path(), &format!("{round} --threads 2 --out whole"));
    let score: f64 = fs::read_to_string(path("run/round-1.score")).unwrap().parse().unwrap();
    assert!(score > 0.8, "{score}");

    for unfinished in ["round-1.score", "round-1.weights", "round-1-batch-7.games"] {
        fs::remove_file(path("run").join(unfinished)).unwrap();
    }
    train(folder.path(), &format!("{round} --threads 3 --out resumed"));
    assert!(fs::read(path("whole")).unwrap() == fs::read(path("resumed")).unwrap());
}

#[test]
fn a_book_backs_its_values_up_and_grows_the_same_in_two_goes() {
    let folder = tempfile::tempdir().unwrap();
    let build = |dir: &str, positions: u32| {
        let flags = format!("--dir {dir} --out book --depth 3 --positions {positions}");
        train(folder.path(), &format!("reversi-book {flags}"));
        Book::from_bytes(&fs::read(folder.path().join("book")).unwrap()).unwrap()
    };
    let book = build("at-once", 40);
    assert!(book.0[&Board::START.canonical()].is_expanded);
    for (&board, entry) in book.0.iter().filter(|(_, entry)| entry.is_expanded) {
        assert_eq!(book.moves(board).map(|known| known.score).max(), Some(entry.score));
    }
    assert!(build("twice", 10).0.len() < book.0.len());
    assert_eq!(build("twice", 40), book);
}

#[test]
fn a_book_follows_a_poor_line_that_people_often_play() {
    let folder = tempfile::tempdir().unwrap();
    let (often, once) = ("f5 f6 e6 f4 g7 c5", "f5 f4 g3 g4 h3 h2");
    fs::write(folder.path().join("games.txt"), format!("{often}\n{once}\n{often}\n")).unwrap();
    let flags = "--depth 3 --positions 20 --records games.txt --frequency 2";
    train(folder.path(), &format!("reversi-book --dir run --out book {flags}"));
    let book = Book::from_bytes(&fs::read(folder.path().join("book")).unwrap()).unwrap();
    let is_expanded = |line: &str| {
        let moves = Variant::default().parse_moves(line).unwrap();
        let board = moves[..5].iter().fold(Board::START, |board, &played| match played {
            Move::Place(point) => board.play(Square::at(point).unwrap()),
            Move::Pass => board.pass(),
        });
        book.0.get(&board.canonical()).is_some_and(|entry| entry.is_expanded)
    };
    assert_eq!([often, once].map(is_expanded), [true, false]);
}

#[test]
#[ignore = "is slow"]
fn a_network_comes_out_the_same_after_a_kill_on_other_threads() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let run = "reversi-network --dir run --rounds 23 --games 40 --depths 1,2";
    train(folder.path(), &format!("{run} --threads 2 --out whole"));
    for unfinished in ["round-23.state", "round-23.samples", "round-22.samples"] {
        fs::remove_file(path("run").join(unfinished)).unwrap();
    }
    train(folder.path(), &format!("{run} --threads 3 --out resumed"));
    let whole = fs::read(path("whole")).unwrap();
    assert!(whole == fs::read(path("resumed")).unwrap());
    assert!(Network::from_bytes(&whole).is_ok() && Network::from_bytes(&whole[..999]).is_err());
}

#[test]
fn a_policy_comes_out_the_same_on_other_threads() {
    let folder = tempfile::tempdir().unwrap();
    let [one, three] = [1, 3].map(|threads| {
        train(folder.path(), &format!("reversi-policy --games 5 --threads {threads} --out policy"));
        fs::read(folder.path().join("policy")).unwrap()
    });
    assert!(one == three && one != Policy::new([]).to_bytes());
}

#[test]
fn positions_have_the_empty_squares_asked_for() {
    let printed = train(Path::new("."), "reversi-positions --empties 20,31 --count 3");
    let problems = printed.lines().map(|line| line.parse::<Problem>().unwrap());
    let empties: Vec<_> = problems.map(|problem| problem.position.board().empty_count()).collect();
    assert_eq!(empties, [20, 31, 20]);
}
