//! SGF in the encodings of East Asia, declared rightly, wrongly or not at all.

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};
use heibai_records::{Hints, Info, NodeId};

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
        for label in [label, "", "UTF-8", "ISO-8859-1", "no-such"] {
            check(&record(encoding, label, comment), comment);
        }
        check(&record(UTF_8, label, comment), comment);
        let text = String::from_utf8(record(UTF_8, label, comment)).unwrap();
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            check(&text.encode_utf16().flat_map(order).collect::<Vec<_>>(), comment);
        }
    }
    let long = SAMPLES[0].2.repeat(8);
    check(&record(SHIFT_JIS, "GB2312", &long), &long);
    // These bytes are valid UTF-8 too.
    check(&record(GBK, "GB2312", "谢"), "谢");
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
    let tree = read(["(;PB[古力九段]PW[柯".as_bytes(), &"洁".as_bytes()[..2], b"])"].concat());
    assert_eq!(
        [Info::Black, Info::White].map(|side| tree.info(side).unwrap()),
        ["古力九段", "柯\u{fffd}"]
    );
}

#[test]
fn names_alone_tell_their_encoding() {
    for (encoding, pairs) in [
        (GBK, "古力 李世石,常昊 李昌镐,柯洁 AlphaGo,丁浩 AlphaGo,黑 白"),
        (BIG5, "黑方 白方,聶衛平 AlphaGo,周俊勳 林海峰"),
        (SHIFT_JIS, "山田 AlphaGo,黒 白,たろう はなこ,井山裕太 一力遼"),
        (EUC_KR, "흑 백,이세돌 AlphaGo,신진서 박정환"),
        (WINDOWS_1252, "Åke Éric,Jääskeläinen Mäkelä,João Conceição"),
        (encoding_rs::WINDOWS_1251, "Иванов Петров"),
    ] {
        for (black, white) in pairs.split(',').filter_map(|pair| pair.split_once(' ')) {
            let tree = read(encoding.encode(&format!("(;PB[{black}]PW[{white}];B[pd])")).0);
            let names = [Info::Black, Info::White].map(|side| tree.info(side).unwrap());
            assert_eq!(names, [black, white]);
        }
    }
}
