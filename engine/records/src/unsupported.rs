//! Names the kinds of file that people may try to open, and that Heibai does not read.

use std::path::Path;

use crate::{Format, Reason};

const ARCHIVES: [(&[u8], &str); 8] = [
    (b"PK\x03\x04", "ZIP"),
    (b"\x1f\x8b", "GZIP"),
    (b"7z\xbc\xaf", "7z"),
    (b"Rar!\x1a", "RAR"),
    (b"\xfd7zXZ", "XZ"),
    (b"BZh9", "BZIP2"),
    (b"\x28\xb5\x2f\xfd", "Zstandard"),
    (b"\x04\x22\x4d\x18", "LZ4"),
];

const DOCUMENTS: [(&[u8], &str); 7] = [
    (b"%PDF-", "PDF"),
    (b"{\\rtf", "RTF"),
    (b"\xd0\xcf\x11\xe0", "Microsoft Office"),
    (b"\x89PNG", "PNG"),
    (b"\xff\xd8\xff", "JPEG"),
    (b"GIF8", "GIF"),
    (b"SQLite format 3", "SQLite"),
];

const EXTENSIONS: [(&[&str], &str); 10] = [
    (&["pzz"], "WTHOR PZZ"),
    (&["wzg"], "WZebra"),
    (&["bdt"], "BDT"),
    (&["rdf"], "RDF"),
    (&["renjs"], "RENJS"),
    (&["wzq"], "WZQ"),
    (&["db"], "Yixin DB"),
    (&["go", "ishi", "prb"], "Ishi"),
    (&["jgf"], "JGF"),
    (&["xgf"], "XGF"),
];

/// The refusal of a file whose first bytes show that it is no record.
pub fn by_signature(bytes: &[u8]) -> Option<Reason> {
    let find = |kinds: &[(&[u8], &'static str)]| {
        Some(kinds.iter().find(|kind| bytes.starts_with(kind.0))?.1)
    };
    find(&ARCHIVES).map(Reason::Archive).or_else(|| find(&DOCUMENTS).map(Reason::OtherFormat))
}

/// The refusal of a file in which no game was found, by the start of its text or by its name.
pub fn by_appearance(start: &[u8], path: Option<&Path>) -> Option<Reason> {
    let start = String::from_utf8_lossy(start).to_lowercase();
    let start = start.trim_start_matches(crate::brackets::is_filler);
    let extension =
        path.and_then(Path::extension).unwrap_or_default().to_string_lossy().to_lowercase();
    let by_name =
        EXTENSIONS.iter().find(|(extensions, _)| extensions.contains(&extension.as_str()));
    let named_as =
        Format::from_extension(&extension).filter(|format| !Format::WRITABLE.contains(format));
    if start.starts_with("<!doctype html") || start.starts_with("<html") {
        Some(Reason::OtherFormat("HTML"))
    } else if start.starts_with("<?xml") {
        Some(Reason::OtherXml)
    } else if ["jou", "trn"].contains(&extension.as_str()) {
        Some(Reason::WthorNames)
    } else {
        by_name.map(|&(_, name)| Reason::OtherFormat(name)).or(named_as.map(Reason::NotAsNamed))
    }
}
