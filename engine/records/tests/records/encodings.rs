//! SGF in the encodings of East Asia, declared rightly, wrongly or not at all.

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};
use heibai_records::{Collection, Hints, Info, NodeId};

use crate::{moves, open, read};

/// In the first three, some second bytes equal `\` or `]`, the last character's among them.
const SAMPLES: [(&Encoding, &str, &str); 5] = [
    (SHIFT_JIS, "Shift_JIS", "この手はゾーンの外で、十分に打てると解説者が発表"),
    (BIG5, "Big5", "這一手也許是好棋，黑棋的攻擊非常成功"),
    (GBK, "GB2312", "这是一手好棋，黑棋的攻击非常成功，白棋只能认输乚乗"),
    (EUC_KR, "EUC-KR", "이 수는 좋은 수입니다. 흑의 공격이 성공했습니다"),
    (WINDOWS_1252, "ISO-8859-1", "Müller a joué très tôt"),
];

fn record(encoding: &'static Encoding, label: &str, comment: &str) -> Vec<u8> {
    let declaration = if label.is_empty() { String::new() } else { format!("CA[{label}]") };
    encoding.encode(&format!("(;C[{comment}]{declaration};B[pd];W[dp])")).0.into_owned()
}

#[track_caller]
fn check(bytes: &[u8], comment: &str) {
    let tree = read(bytes);
    assert_eq!((tree[NodeId::ROOT].comment(), moves(&tree).as_str()), (comment, "q16 d4"));
}

#[test]
fn a_declaration_may_be_right_wrong_or_absent() {
    for (encoding, label, comment) in SAMPLES {
        for label in [label, "", "UTF-8", "no-such"] {
            check(&record(encoding, label, comment), comment);
        }
        check(&record(UTF_8, label, comment), comment);
        let text = String::from_utf8(record(UTF_8, label, comment)).unwrap();
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            check(
                &format!("\u{feff}{text}").encode_utf16().flat_map(order).collect::<Vec<_>>(),
                comment,
            );
        }
    }
}

#[test]
fn second_bytes_may_be_escaped_as_if_they_were_ascii() {
    for (encoding, label, comment) in &SAMPLES[..3] {
        let escape = |&byte: &u8| b"]\\".contains(&byte).then_some(b'\\').into_iter().chain([byte]);
        let escaped: Vec<_> = encoding.encode(comment).0.iter().flat_map(escape).collect();
        check(
            &[format!("(;CA[{label}]C[").as_bytes(), &escaped, b"];B[pd];W[dp])"].concat(),
            comment,
        );
    }
}

#[test]
fn joined_files_keep_their_encodings() {
    let bytes = SAMPLES.map(|(encoding, label, comment)| record(encoding, label, comment)).concat();
    let games = open(bytes, &Hints::default()).unwrap().into_iter().map(Result::unwrap);
    let comments: Vec<_> = games.map(|tree| tree[NodeId::ROOT].comment().to_owned()).collect();
    assert_eq!(comments, SAMPLES.map(|sample| sample.2));
}

#[test]
fn a_name_cut_inside_a_character_spoils_no_other() {
    let tree =
        read(["(;CA[UTF-8]PB[古力九段]PW[柯".as_bytes(), &"洁".as_bytes()[..2], b"])"].concat());
    assert_eq!(
        [Info::Black, Info::White].map(|side| tree.info(side).unwrap()),
        ["古力九段", "柯\u{fffd}"]
    );
}

#[test]
fn a_guess_is_reported_and_a_named_encoding_overrules_it() {
    let open = |bytes, name: Option<&str>| {
        let mut hints = Hints::default();
        hints.encoding = name.map(|name| name.parse().unwrap());
        let games = Collection::from_bytes(bytes, &hints).unwrap();
        let guess = games.guessed_encoding().map(|encoding| encoding.to_string());
        (games.game(0).unwrap()[NodeId::ROOT].comment().to_owned(), guess)
    };
    let (encoding, label, comment) = SAMPLES[0];
    assert_eq!(open(record(encoding, "", comment), None), (comment.into(), Some(label.into())));
    assert_eq!(open(record(encoding, label, comment), None), (comment.into(), None));
    // The bytes of 谢 are valid UTF-8 too.
    for (encoding, name, comment) in
        [(GBK, "cp936", "谢"), (BIG5, "big5", "黑方"), (EUC_KR, "euc-kr", "흑")]
    {
        for label in ["", "ISO-8859-1"] {
            assert_eq!(open(record(encoding, label, comment), Some(name)), (comment.into(), None));
        }
    }
    assert!("klingon".parse::<heibai_records::Encoding>().is_err());
}
