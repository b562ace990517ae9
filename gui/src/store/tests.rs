//! The settings file, as the state folder reads and writes it.

use std::fs;
use std::path::Path;

use heibai_protocol::Dialect;
use heibai_rules::GameKind;

use super::folder::Folder;
use super::settings::SETTINGS_FILE;
use crate::messages::Notice;
use crate::settings::{BoardSet, External, Language, Level, Settings};

fn load(dir: &Path, bytes: &[u8]) -> (Settings, Option<Notice>) {
    fs::write(dir.join(SETTINGS_FILE), bytes).unwrap();
    match Folder::new(Some(dir.to_owned())).load(SETTINGS_FILE) {
        Ok(settings) => (settings.unwrap(), None),
        Err(notice) => (Settings::default(), Some(notice)),
    }
}

fn in_language(language: Language) -> Settings {
    let mut settings = Settings::default();
    (settings.language, settings.board) = (Some(language), BoardSet::Classic);
    settings
}

#[test]
fn settings_come_back_as_saved() {
    let dir = tempfile::tempdir().unwrap();
    let store = Folder::new(Some(dir.path().join("new/folder")));
    assert_eq!(store.load::<Settings>(SETTINGS_FILE), Ok(None));

    let mut settings = in_language(Language::Traditional);
    settings.of_mut(GameKind::Reversi).adaptive_level = Level::MAX;
    settings.engines.push(External {
        name: "犀牛 \"one\"".into(),
        command: "'/my games/rhino' -m 4".into(),
        protocol: Dialect::Gtp,
        dir: Some("/my games".into()),
    });
    store.save(SETTINGS_FILE, &settings).unwrap();
    assert_eq!(store.load(SETTINGS_FILE), Ok(Some(settings)));
}

#[test]
fn the_manuals_example_is_read() {
    let manual = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/playing.md");
    let manual = fs::read_to_string(manual).unwrap();
    let example = manual.split("```").find_map(|block| block.strip_prefix("json")).unwrap();
    let (settings, notice) = load(tempfile::tempdir().unwrap().path(), example.as_bytes());
    assert_eq!(notice, None);
    assert_eq!(settings.of(GameKind::Reversi).adaptive_level.get(), 4);
    assert_eq!(settings.variant(GameKind::Gomoku).unwrap().size(), 19);
    assert_eq!(settings.engines[0].protocol, Dialect::NBoard);
}

#[test]
fn a_file_from_a_windows_editor_reads_like_a_clean_one() {
    let dir = tempfile::tempdir().unwrap();
    let text = "\u{feff}{\r\n\"version\": 1,\r\n\"language\": \"zh-CN\"\r\n}\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = in_language(Language::Simplified);
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(load(dir.path(), bytes), (expected.clone(), None));
    }
}

#[test]
fn every_unreadable_file_is_kept_under_a_name_of_its_own() {
    let dir = tempfile::tempdir().unwrap();
    let files: [(&[u8], &str); 5] = [
        (b"{\"version\": 1, \"games\": {", "line 1"),
        (b"{\"version\": 0}", "no version 0"),
        (br#"{"version": 1, "games": {"reversi": {"adaptive_level": 11}}}"#, "from 1 to 10"),
        (br#"{"version": 1, "games": {"gomoku": {"size": 23}}}"#, "5 to 22"),
        (b"\xff\x00\x80", "not UTF-8"),
    ];
    let kept = files.map(|(bytes, expected)| match load(dir.path(), bytes) {
        (settings, Some(Notice::SetAside { kept, cause, .. })) => {
            assert_eq!(settings, Settings::default());
            assert!(cause.to_string().contains(expected), "{cause}");
            kept
        }
        other => panic!("{other:?}"),
    });
    for (path, (bytes, _)) in kept.iter().zip(files) {
        assert_eq!(fs::read(path).unwrap(), bytes);
    }
}

#[test]
fn a_later_versions_file_stays_where_it_is_and_as_it_is() {
    let (dir, later) = (tempfile::tempdir().unwrap(), br#"{"version": 2, "game": "hex"}"#);
    let (_, notice) = load(dir.path(), later);
    assert!(
        matches!(&notice, Some(Notice::LeftAlone { cause, .. }) if cause.to_string().contains("is 2"))
    );
    let folder = Folder::new(Some(dir.path().to_owned()));
    assert_eq!(folder.update(SETTINGS_FILE, &Settings::default(), |_| {}).err(), notice);
    assert_eq!(fs::read(dir.path().join(SETTINGS_FILE)).unwrap(), later);
}
