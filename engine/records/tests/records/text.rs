//! Text files as people save them.

use std::io::Write;

use heibai_records::read_text;
use tempfile::NamedTempFile;

fn read(bytes: &[u8]) -> Result<String, String> {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    read_text(file.path()).map_err(|error| error.to_string())
}

#[test]
fn encodings_endings_and_widths_read_alike() {
    let clean = "f5 d6;-2\nc3\n";
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    };
    for bytes in [
        "\u{feff}f5 d6;-2\r\n\u{feff}c3\r\n\u{1a}".into(),
        "f5\u{a0}d6;\u{2212}2\rc3\r".into(),
        "ｆ５\u{3000}ｄ６；－２\nc3\u{200b}\n".into(),
        utf16("\u{feff}f5 d6;-2\r\nc3\r\n", u16::to_le_bytes),
        utf16("\u{feff}f5 d6;-2\nc3\n", u16::to_be_bytes),
    ] {
        assert_eq!(read(&bytes).as_deref(), Ok(clean), "{bytes:?}");
    }
}

#[test]
fn a_named_encoding_decides_what_is_too_short_to_guess() {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(b"f5\xa0d6").unwrap();
    let read = |encoding| heibai_records::read_text_as(file.path(), encoding).unwrap();
    assert_eq!(read("windows-1252".parse().ok()), ("f5 d6".to_owned(), None));
    assert!(read(None).1.is_some());
}

#[test]
fn a_legacy_encoding_is_recognised() {
    let (bytes, ..) = encoding_rs::SHIFT_JIS.encode("ｆ５ｄ６ # これは虎定石の始まりです");
    assert_eq!(read(&bytes).as_deref(), Ok("f5d6 # これは虎定石の始まりです"));
}

#[test]
fn refusals_name_the_file_and_the_cause() {
    assert!(read(b"\x7fELF\0\0\0\0\x01").unwrap_err().contains("not a text file"));
    let missing = read_text("no-such-file".as_ref()).unwrap_err();
    assert!(missing.to_string().starts_with("cannot read no-such-file: "));
    let large = NamedTempFile::new().unwrap();
    large.as_file().set_len((64 << 20) + 1).unwrap();
    assert!(read_text(large.path()).unwrap_err().to_string().contains("limit of 64 MiB"));
}
