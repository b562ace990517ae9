//! Go over GTP: the board, handicaps, records, scoring and analysis.

use std::fs;

use heibai_tests::matches;

use super::*;

/// Black holds the left, with a dead White stone at b3. White holds the right.
const SETTLED: &str = "AB[da:dg][bb][bd][bf]AW[ea:eg][be]";

impl Controller {
    fn of_go(flags: &str) -> Self {
        Self(Conversation::start(engine().args(flags.split_whitespace())))
    }

    /// Holds a conversation, whose lines are `command -> response`, or a command that succeeds.
    #[track_caller]
    fn check(&mut self, script: &str) {
        for line in script.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let (command, pattern) = line.split_once(" -> ").unwrap_or((line, "="));
            let response = self.ask(command);
            assert!(matches(pattern, &response), "{line}: {response}");
        }
    }

    #[track_caller]
    fn load(&mut self, sgf: &str, move_number: &str) {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a game.sgf");
        fs::write(&file, sgf).unwrap();
        assert_eq!(self.ask(&format!("loadsgf {} {move_number}", file.display())), "=");
    }

    /// The rows of the board, with a `/` between them.
    fn rows(&mut self) -> String {
        let drawing = self.ask("showboard");
        let rows = drawing.lines().filter(|line| line.trim().starts_with(char::is_numeric));
        rows.map(|row| row[2..].replace(' ', "")).collect::<Vec<_>>().join("/")
    }
}

#[test]
fn go_is_the_default_and_each_game_lists_its_own_commands() {
    Controller::of_go("--size 9 --komi -2 --rules japanese").check(
        "showboard -> = a b c d e f g h j 9 ... japanese, komi -2, ...
         known_command lz-analyze -> = true
         known_command gogui-rules_board -> = false
         set_game Go
         final_score -> = B+2
         set_game Othello
         known_command gogui-rules_board -> = true
         fixed_handicap 2 -> ? unknown command
         play b f5",
    );
}

#[test]
fn refusals_have_the_specifications_words_and_change_nothing() {
    let mut gtp = Controller::of_go("--size 4");
    gtp.check("play b a2 \n play b b1 \n play w b2 \n play w c1 \n play b b3 \n play w a1");
    let board = gtp.ask("showboard");
    gtp.check(
        "boardsize 26 -> ? unacceptable size
         boardsize 1 -> ? unacceptable size
         play b b1 -> ? illegal move
         play w a2 -> ? illegal move
         play b i1 -> ? syntax error: ...
         komi lots -> ? syntax error: ...
         komi nan -> ? syntax error: ...
         fixed_handicap 2 -> ? board not empty
         place_free_handicap 2 -> ? board not empty
         set_free_handicap d4 d3 -> ? board not empty
         final_status_list undead -> ? syntax error: ...
         lz-analyze b fast -> ? syntax error: ...
         loadsgf no-such-file.sgf -> ? cannot load file
         loadsgf - -> ? cannot load file
         kgs-rules chess -> ? unknown rules ...",
    );
    assert_eq!(gtp.ask("showboard"), board);
    assert_eq!(gtp.rows(), "..../.x../xo../o.o.");
    gtp.check("undo");
    assert_eq!(gtp.rows(), "..../.x../xo../.xo.");
    assert!(gtp.0.finish().errors.contains("no-such-file.sgf"));
}

#[test]
fn handicaps_are_placed_counted_and_never_undone() {
    Controller::of_go("--rules tromp-taylor --komi 0.5").check(
        "fixed_handicap 10 -> ? invalid number of stones
         fixed_handicap 1 -> ? invalid number of stones
         fixed_handicap 5 -> = D4 Q16 D16 Q4 K10
         undo -> ? cannot undo
         boardsize 5
         fixed_handicap 2 -> ? invalid number of stones
         place_free_handicap 25 -> ? invalid number of stones
         place_free_handicap 3 -> = * * *
         clear_board
         set_free_handicap c3 -> ? bad vertex list
         set_free_handicap c3 c3 b2 -> ? bad vertex list
         set_free_handicap c3 b2 pass -> ? bad vertex list
         set_free_handicap c3 b2
         final_score -> = B+24.5
         kgs-rules chinese
         final_score -> = B+22.5
         komi 30
         final_score -> = W+7
         komi 99999",
    );
}

#[test]
fn a_position_that_is_sent_as_a_handicap_is_counted_without_one() {
    let mut gtp = Controller::of_go("--size 9 --komi 7.5");
    gtp.check("set_free_handicap E1 E2 E3 E4 E5 E6 E7 E8 E9");
    (1..=9).for_each(|row| gtp.check(&format!("play W F{row}")));
    gtp.check("final_score -> = B+1.5");
    (1..=9).for_each(|_| gtp.check("undo"));
    gtp.check("final_score -> = B+64.5");
}

#[test]
fn situational_superko_allows_a_position_again_with_the_other_side_to_move() {
    for (rules, answer) in [("aga", "="), ("new_zealand", "="), ("chinese", "? illegal move")] {
        let mut gtp = Controller::of_go("--size 5");
        gtp.check(&format!("kgs-rules {rules}"));
        for played in "B A2,W C2,B B2,W D1,B E5,W B1,B E4,W A1,B C1".split(',') {
            gtp.check(&format!("play {played}"));
        }
        gtp.check(&format!("play W B1 -> {answer}"));
    }
}

#[test]
fn the_name_and_the_version_can_be_another_engines() {
    let mut gtp = Controller::of_go("--set GtpName=Leela --set GtpVersion=0.17");
    gtp.check("name -> = Leela\nversion -> = 0.17");
}

#[test]
fn either_side_moves_at_any_time_also_after_two_passes() {
    let mut gtp = Controller::of_go("--size 5 --level 1 --set Resign=false");
    gtp.check("genmove w -> = * \n genmove w -> = * \n play b pass \n play w pass");
    let stones = |gtp: &mut Controller| gtp.rows().matches(['x', 'o']).count();
    assert_eq!(stones(&mut gtp), 2);
    gtp.check("reg_genmove w -> = * \n undo \n undo \n undo \n undo \n undo -> ? cannot undo");
    gtp.check("play b pass \n play w pass \n play w a1 \n play b pass \n play w pass");
    assert_ne!(gtp.ask("genmove b"), "= pass");
    assert_eq!(stones(&mut gtp), 2);
}

#[test]
fn loadsgf_stops_before_the_numbered_move_and_can_be_undone() {
    let mut gtp = Controller::of_go("");
    let sgf = "(;SZ[3]KM[2.5]AB[aa];W[bb];B[cc](;W[ac])(;W[ca]))";
    for (number, rows) in [("1", "x../.../..."), ("3", "x../.o./..x"), ("99", "x../.o./o.x")] {
        gtp.load(sgf, number);
        assert_eq!(gtp.rows(), rows);
    }
    gtp.check("showboard -> = ... japanese, komi 2.5, ... \n undo \n undo");
    assert_eq!(gtp.rows(), "x../.o./...");
}

#[test]
fn the_score_comes_from_the_board_and_not_from_the_record() {
    let mut gtp = Controller::of_go("");
    for (rules, score) in [("", "B+4.5"), ("RU[Chinese]", "B+6.5")] {
        gtp.load(&format!("(;SZ[7]KM[0.5]{rules}RE[W+9.5]{SETTLED};B[];W[]TW[aa:cg])"), "");
        assert_eq!(gtp.ask("final_score"), format!("= {score}"));
        assert_eq!(gtp.ask("final_status_list dead"), "= B3");
        assert_eq!(gtp.ask("final_status_list seki"), "=");
        assert_eq!(
            gtp.ask("final_status_list alive"),
            "= D7 D6 D5 D4 D3 D2 D1\nE7 E6 E5 E4 E3 E2 E1\nB6\nB4\nB2"
        );
    }
}

#[test]
fn stones_in_seki_are_neither_alive_nor_dead() {
    let mut gtp = Controller::of_go("");
    gtp.load("(;SZ[5]AB[aa:be][cb:cc]AW[da:ee][cd];B[];W[])", "");
    gtp.check(
        "final_status_list seki -> = A5 B5 A4 B4 C4 A3 B3 C3 A2 B2 A1 B1 D5 ... E1
         final_status_list alive
         final_status_list dead",
    );
}

#[test]
fn a_hopeless_game_is_resigned_unless_that_is_turned_off() {
    for (flags, resigns) in [("", true), ("--set Resign=false", false)] {
        let mut gtp = Controller::of_go(flags);
        gtp.load("(;SZ[7]KM[-100];B[dd])", "");
        gtp.check("kgs-time_settings byoyomi 0 1 3 \n time_left w 1 3");
        let board = gtp.rows();
        assert_eq!(gtp.ask("genmove w") == "= resign", resigns);
        assert!(!resigns || gtp.rows() == board);
    }
}

#[test]
fn an_analysis_runs_until_any_line_or_the_end_of_input() {
    const REPORT: &str = "info move * visits * winrate * prior * lcb * order 0 pv * ...";
    let mut gtp = Controller::of_go("--size 7 --level 1");
    for ending in ["", "# enough", "name"] {
        gtp.0.send("5 lz-analyze w 1").expect("=5");
        gtp.0.expect(REPORT);
        gtp.0.expect(REPORT);
        gtp.0.send(ending).until("");
    }
    assert_eq!(gtp.0.until(""), ["= Heibai", ""]);
    assert!(!gtp.rows().contains(['x', 'o']));

    gtp.0.send("lz-analyze interval 1 allow b a1,b1 1 avoid b a1,resign 1").expect("=");
    assert_eq!(gtp.0.expect("info move B1 ...").matches("info").count(), 1);
    let finished = gtp.0.finish();
    assert_eq!((finished.status, finished.lines.last().unwrap().as_str()), (Some(0), ""));
}

#[test]
fn a_move_can_come_with_its_analysis() {
    let mut gtp = Controller::of_go("--size 7 --level 3");
    let lines = gtp.0.send("lz-genmove_analyze b 10\nname").until("");
    let [head, .., report, play, _] = &lines[..] else { panic!("{lines:?}") };
    assert!(head == "=" && matches("info move ...", report) && matches("play *", play));
    assert_eq!(gtp.0.until(""), ["= Heibai", ""]);
    assert_eq!(gtp.ask(&play.replace("play", "play w")), "? illegal move");
}
