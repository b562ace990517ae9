//! The puzzles that come with the program, proved again by the engine.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use heibai_protocol::Dialect;
use heibai_protocol::client::{Client, Engine};
use heibai_rules::{GameKind, Outcome};
use heibai_study::puzzles::{Depth, Goal, PROOF_NODES, Puzzle, find, shipped};
use heibai_study::tactics::any_forced_win;
use heibai_tests::engine;

fn prove_again(game: GameKind, stride: usize) {
    let program = Engine::new(engine().get_program(), Dialect::Ugi);
    let mut client = Client::start(&program, Default::default()).unwrap();
    client.set_option("OwnBook", "false").unwrap();
    client.set_option("Hash", "16").unwrap();
    for puzzle in shipped(game).iter().step_by(stride) {
        let (start, mut end) = (puzzle.game(), puzzle.game());
        end.play_all(puzzle.solution()).unwrap();
        if puzzle.goal() == Goal::Win {
            // `find` first screens with fewer nodes, which a table of another size may not suffice for.
            let proof =
                pollster::block_on(any_forced_win(&mut client, &start, PROOF_NODES)).unwrap();
            assert!(proof.is_some(), "not proved: {puzzle}");
            let win = Outcome::Win(start.position().to_move());
            assert_eq!(end.position().outcome(), Some(win), "{puzzle}");
        } else {
            let found = pollster::block_on(find(&mut client, &start, Depth(1))).unwrap();
            let found = found.map(|found| (found.goal(), found.solution()[0]));
            assert_eq!(found, Some((puzzle.goal(), puzzle.solution()[0])), "{puzzle}");
        }
    }
}

#[test]
fn some_puzzles_are_proved_again() {
    prove_again(GameKind::Reversi, 40);
    prove_again(GameKind::Gomoku, 100);
}

#[test]
#[ignore = "is slow"]
fn every_reversi_puzzle_is_proved_again() {
    prove_again(GameKind::Reversi, 1);
}

#[test]
#[ignore = "is slow"]
fn every_gomoku_puzzle_is_proved_again() {
    prove_again(GameKind::Gomoku, 1);
}

#[test]
fn the_command_makes_the_first_puzzles_again() {
    // The count decides how many of a rating are kept, so it is the one that made the file.
    let flags = ["puzzles", "--game", "reversi", "--count", "800"];
    let mut command = engine().args(flags).stdout(Stdio::piped()).spawn().unwrap();
    let made = BufReader::new(command.stdout.take().unwrap()).lines().take(3);
    let ids = Vec::from_iter(made.map(|line| line.unwrap().parse::<Puzzle>().unwrap().id()));
    command.kill().unwrap();
    command.wait().unwrap();
    assert_eq!(ids, Vec::from_iter(shipped(GameKind::Reversi)[..3].iter().map(|it| it.id())));
}
