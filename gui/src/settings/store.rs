//! The settings file: versioned, written atomically, and never overwritten unread.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use heibai_rules::GameKind;
use serde::{Deserialize, Serialize};

use super::Settings;
use crate::notice::Notice;

const FILE_NAME: &str = "settings.json";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;

#[derive(Serialize)]
struct Versioned<'a> {
    version: u32,
    #[serde(flatten)]
    settings: &'a Settings,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

/// Where the settings live.
pub struct Store {
    /// The file, or why there is none that may be written.
    path: Result<PathBuf, String>,
}

impl Store {
    /// The store in `dir`, or in the platform's usual place.
    pub fn new(dir: Option<PathBuf>) -> Self {
        let dir = dir.or_else(|| Some(dirs::config_dir()?.join("heibai")));
        let path = dir.map(|dir| dir.join(FILE_NAME));
        Self { path: path.ok_or_else(|| "there is no home folder; pass --state-dir".to_owned()) }
    }

    /// Reads the settings. A file that cannot be read is set aside, and gives the defaults.
    pub fn load(&mut self) -> (Settings, Option<Notice>) {
        let Some(path) = self.path.clone().ok().filter(|path| path.exists()) else {
            return (Settings::default(), None);
        };
        let cause = match read(&path) {
            Ok(settings) => return (settings, None),
            Err(cause) => cause.to_string(),
        };
        let notice = match set_aside(&path) {
            Ok(kept) => Notice::SettingsSetAside { kept, cause },
            Err(_) => {
                let cause = format!("{}: {cause}", path.display());
                self.path = Err(cause.clone());
                Notice::SettingsUnreadable { cause }
            }
        };
        (Settings::default(), Some(notice))
    }

    pub fn save(&self, settings: &Settings) -> Result<(), Notice> {
        let saved = self.path.clone().and_then(|path| {
            write(&path, settings).map_err(|error| format!("{}: {error}", path.display()))
        });
        saved.map_err(|cause| Notice::SettingsNotSaved { cause })
    }
}

fn read(path: &Path) -> io::Result<Settings> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(io::Error::other("it is larger than 1 MiB"));
    }
    // Editors on Windows add a byte-order mark, and may save as UTF-16.
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        return Err(io::Error::other(format!("it is not {} text", encoding.name())));
    }
    match serde_json::from_str(&text)? {
        Header { version: VERSION } => {
            let settings: Settings = serde_json::from_str(&text)?;
            for &game in GameKind::ALL {
                settings.variant(game).map_err(io::Error::other)?;
            }
            Ok(settings)
        }
        Header { version } => {
            Err(io::Error::other(format!("its version is {version}, and not {VERSION}")))
        }
    }
}

/// Renames a file to the first free name of its kind.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names =
        (1..).map(|n: u32| path.with_file_name(format!("settings.unreadable-{n}.json")));
    let kept = names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &kept)?;
    Ok(kept)
}

fn write(path: &Path, settings: &Settings) -> io::Result<()> {
    // A link to the file stays a link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let dir = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(dir)?;
    let mut text = serde_json::to_string_pretty(&Versioned { version: VERSION, settings })?;
    text.push('\n');
    let mut file = tempfile::NamedTempFile::new_in(dir)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use heibai_protocol::Dialect;

    use super::*;
    use crate::level::Level;
    use crate::setup::External;
    use crate::texts::Language;

    fn load(dir: &Path, bytes: &[u8]) -> (Settings, Option<Notice>) {
        fs::write(dir.join(FILE_NAME), bytes).unwrap();
        Store::new(Some(dir.to_owned())).load()
    }

    #[test]
    fn settings_come_back_as_saved() {
        let dir = tempfile::tempdir().unwrap();
        let mut store = Store::new(Some(dir.path().join("new/folder")));
        assert_eq!(store.load(), (Settings::default(), None));

        let mut settings =
            Settings { language: Some(Language::Traditional), ..Settings::default() };
        settings.of_mut(GameKind::Reversi).adaptive_level = Level::FULL;
        settings.engines.push(External {
            name: "犀牛 \"one\"".into(),
            command: "'/my games/rhino' -m 4".into(),
            protocol: Dialect::Gtp,
            dir: Some("/my games".into()),
        });
        store.save(&settings).unwrap();
        assert_eq!(store.load(), (settings, None));
    }

    #[test]
    fn the_manuals_example_is_read() {
        let manual = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/playing.md");
        let manual = fs::read_to_string(manual).unwrap();
        let example = manual.split("```").find_map(|block| block.strip_prefix("json")).unwrap();
        let (settings, notice) = load(tempfile::tempdir().unwrap().path(), example.as_bytes());
        assert_eq!(notice, None);
        assert_eq!(u8::from(settings.of(GameKind::Reversi).adaptive_level), 4);
        assert_eq!(settings.variant(GameKind::Gomoku).unwrap().size(), 19);
        assert_eq!(settings.engines[0].protocol, Dialect::NBoard);
    }

    #[test]
    fn a_file_from_a_windows_editor_reads_like_a_clean_one() {
        let dir = tempfile::tempdir().unwrap();
        let text = "\u{feff}{\r\n\"version\": 1,\r\n\"language\": \"zh-CN\"\r\n}\r\n";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let expected = Settings { language: Some(Language::Simplified), ..Settings::default() };
        for bytes in [text.as_bytes(), &utf16] {
            assert_eq!(load(dir.path(), bytes), (expected.clone(), None));
        }
    }

    #[test]
    fn every_unreadable_file_is_kept_under_a_name_of_its_own() {
        let dir = tempfile::tempdir().unwrap();
        let files: [(&[u8], &str); 5] = [
            (b"{\"version\": 1, \"games\": {", "line 1"),
            (b"{\"version\": 2}", "version is 2"),
            (br#"{"version": 1, "games": {"reversi": {"adaptive_level": 11}}}"#, "from 1 to 10"),
            (br#"{"version": 1, "games": {"gomoku": {"size": 23}}}"#, "5 to 22"),
            (b"\xff\x00\x80", "not UTF-8"),
        ];
        let kept = files.map(|(bytes, expected)| match load(dir.path(), bytes) {
            (settings, Some(Notice::SettingsSetAside { kept, cause })) => {
                assert_eq!(settings, Settings::default());
                assert!(cause.contains(expected), "{cause}");
                kept
            }
            other => panic!("{other:?}"),
        });
        for (path, (bytes, _)) in kept.iter().zip(files) {
            assert_eq!(fs::read(path).unwrap(), bytes);
        }
    }
}
