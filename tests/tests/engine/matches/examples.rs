//! The Python programs in `docs/`.

use heibai_tests::repository;

use super::*;

#[test]
fn each_is_under_50_lines() {
    for file in ["docs/client.py", "docs/random_engine.py"] {
        assert!(
            fs::read_to_string(repository().join(file)).unwrap().lines().count() < 50,
            "{file}"
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn the_client_plays_a_whole_game() {
    let mut client = Command::new("python3");
    client.arg(repository().join("docs/client.py")).arg(engine().get_program());
    let finished = heibai_tests::run(&mut client, "");
    assert_eq!(finished.status, Some(0), "{}", finished.errors);
    let mut game = Game::new(Variant::default());
    game.play_list(&finished.lines[0]).unwrap();
    let [black, white] = Color::BOTH.map(|color| game.position().score(color));
    assert!(game.position().outcome().is_some());
    assert!(finished.lines[1].ends_with(&format!(" {black} {white}")), "{:?}", finished.lines);
}

#[test]
#[ignore = "needs python3"]
fn the_random_engine_plays_a_match_with_no_forfeit() {
    let folder = Folder::new();
    fs::copy(repository().join("docs/random_engine.py"), folder.path("random_engine.py")).unwrap();
    folder.write("book.txt", "startpos\nf5d6\n8/8/8/3ox3/3xxx2/8/8/8 o moves f6");
    folder.run("match --games 12 --depth 1 --openings book.txt --out run.jsonl --engine --engine 'cmd=python3 random_engine.py'");
    assert_played_out(&folder.games("run.jsonl"), 12);
}
