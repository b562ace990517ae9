//! Translates the causes of trouble, which the engine's crates and the system give in English.
//!
//! A cause is a chain of phrases, such as a file, a place in it, and what is wrong there. Each
//! message in `en/causes.ftl` is the wording of one phrase. Any other phrase is left as it is.

use std::io::{self, ErrorKind};

use super::Texts;

const WORDINGS: &str = include_str!("en/causes.ftl");
/// The variables that hold a phrase of their own, and never a name or a file's text.
const NESTED: [&str; 4] = ["cause", "color", "format", "what"];

impl Texts {
    pub fn cause(&self, english: &str) -> String {
        let link = |first, rest| self.with("cause-link", &[("first", &first), ("rest", &rest)]);
        let chain = |chain| phrases(chain).map(|it| self.phrase(it)).reduce(link);
        let list = |first, rest| self.with("cause-list", &[("first", &first), ("rest", &rest)]);
        english.split("; ").filter_map(chain).reduce(list).unwrap_or_default()
    }

    fn phrase(&self, english: &str) -> String {
        if let Some(id) = system_error(english) {
            return self.get(id);
        }
        let mut wordings = WORDINGS.lines().filter_map(|line| line.split_once(" = "));
        let found = wordings.find_map(|(id, wording)| Some((id, values_in(english, wording)?)));
        let Some((id, values)) = found else { return english.to_owned() };
        let translate = |(name, value): (_, &str)| {
            (name, if NESTED.contains(&name) { self.phrase(value) } else { value.to_owned() })
        };
        let values: Vec<_> = values.into_iter().map(translate).collect();
        self.with(id, &values.iter().map(|(name, it)| (*name, it as _)).collect::<Vec<_>>())
    }
}

/// Splits a chain at each colon but that of an exit status, which stands in brackets.
fn phrases(chain: &str) -> impl Iterator<Item = &str> {
    let is_link = |&at: &usize| !chain[..at].ends_with("(exit status");
    let ends = chain.match_indices(": ").map(|(at, _)| at).filter(is_link).chain([chain.len()]);
    ends.scan(0, |start, end| Some(&chain[std::mem::replace(start, end + 2)..end]))
}

/// Each variable's name and value, if the text has this wording.
fn values_in<'a>(text: &'a str, wording: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    let mut pieces = wording.split("{ $").peekable();
    let (mut rest, mut values) = (text.strip_prefix(pieces.next()?)?, Vec::new());
    while let Some(piece) = pieces.next() {
        let (name, words) = piece.split_once(" }")?;
        let (value, after) = match pieces.peek() {
            Some(_) => rest.split_once(words)?,
            None => (rest.strip_suffix(words)?, ""),
        };
        values.push((name, value));
        rest = after;
    }
    rest.is_empty().then_some(values)
}

/// Each system has its own words for these, so they are known by their numbers.
fn system_error(phrase: &str) -> Option<&'static str> {
    let (_, number) = phrase.strip_suffix(')')?.rsplit_once("(os error ")?;
    Some(match io::Error::from_raw_os_error(number.parse().ok()?).kind() {
        ErrorKind::NotFound => "system-not-found",
        ErrorKind::PermissionDenied => "system-no-permission",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "system-disk-full",
        ErrorKind::ReadOnlyFilesystem => "system-read-only",
        ErrorKind::IsADirectory => "system-is-folder",
        ErrorKind::NotADirectory => "system-not-folder",
        ErrorKind::ConnectionRefused => "system-refused",
        ErrorKind::HostUnreachable | ErrorKind::NetworkUnreachable => "system-no-route",
        ErrorKind::AddrNotAvailable => "system-not-our-address",
        ErrorKind::TimedOut => "system-timed-out",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};

    use heibai_protocol::Dialect;
    use heibai_protocol::client::{Client, Engine};
    use heibai_records::{Collection, Format, Hints, Tree, Writer};

    use super::*;
    use crate::texts::Language;

    /// The causes are the real ones, so that this fails when one of them is reworded.
    #[test]
    fn common_causes_have_no_english_left_in_chinese() {
        let dir = tempfile::tempdir().unwrap();
        let at = |name| dir.path().join(name);
        let open = |path: &_| Collection::open(path, &Hints::default())?.game(0);
        let refused = |bytes: &[u8]| {
            fs::write(at("1"), bytes).unwrap();
            open(&at("1")).unwrap_err().to_string()
        };
        File::create(at("2")).unwrap().set_len(65 << 20).unwrap();
        let mut writer = Writer::new(Format::MoveList, Vec::new()).unwrap();
        writer.write(&Tree::from_sgf("(;GM[2]PB[a];B[fe]C[b])").unwrap()).unwrap();
        let engine = Client::start(&Engine::new(at("3"), Dialect::Ugi), Default::default());
        let causes = [
            open(&at("3")).unwrap_err().to_string(),
            open(&at("2")).unwrap_err().to_string(),
            open(dir.path()).unwrap_err().to_string(),
            refused(b""),
            refused(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x80\0\0\0\x80\x08\x06\0\0\0"),
            refused(b"(;GM[1];B[ee];W[ee])"),
            refused(b"(;GM[2];B[aa])"),
            refused(b"(;GM[1];B[ee]"),
            refused(b"(;GM[1];B[ee];W[c"),
            refused(b"(;GM[1]SZ[9];B[kk])"),
            refused(b"f5 d6 c3 d3 c4 f4 a1"),
            heibai_records::save(&at("4/5"), b"").unwrap_err().to_string(),
            engine.err().unwrap().to_string(),
            writer.notes().join("; "),
        ];
        for texts in [Language::Simplified, Language::Traditional].map(Texts::new) {
            for cause in &causes {
                let text = texts.cause(cause).replace(dir.path().to_str().unwrap(), "");
                let words = text.split(|it: char| !it.is_ascii_lowercase());
                let mut words = words.filter(|&word| !["game", "gomoku"].contains(&word));
                assert!(words.all(|word| word.len() <= 2), "{cause}\n{text}");
            }
        }
    }

    #[test]
    fn names_and_unknown_phrases_stay_as_they_are() {
        let cause = "/a/black: line 1, column 9: 'black' is not a move: a new phrase";
        assert_eq!(Texts::new(Language::English).cause(cause), cause);
        assert_eq!(
            Texts::new(Language::Simplified).cause(cause),
            "/a/black：第 1 行第 9 列：“black”不是着法：a new phrase"
        );
    }
}
