//! The limits of a record, met by a program whose address space is capped.

use std::fs::File;

use heibai_tests::Finished;

use super::Folder;

const LIMIT: u64 = 64 << 20;
const CAP_MIB: u64 = 400;

/// Each way of reading a record or positions from `FILE`, and the status that a refusal gives.
const READERS: [(&str, i32); 5] = [
    ("heibai-engine convert FILE out.sgf", 1),
    ("heibai-engine review FILE", 1),
    ("heibai-engine solve FILE", 1),
    ("heibai-engine match --games 2 --depth 1 --engine name=a --engine name=b --openings FILE", 1),
    ("echo loadsgf FILE | heibai-engine --protocol gtp", 0),
];

fn capped(folder: &Folder, mebibytes: u64, line: &str) -> Finished {
    folder.shell(&format!("ulimit -v {} && {line}", mebibytes << 10))
}

#[track_caller]
fn check_refusal(folder: &Folder, (reader, status): (&str, i32), file: &str, cause: &str) {
    let line = reader.replace("FILE", file);
    let finished = capped(folder, CAP_MIB, &line);
    let said = finished.lines.concat() + &finished.errors;
    assert!(finished.status == Some(status) && said.contains(cause), "{line}: {said}");
}

#[test]
fn a_file_past_64_mib_is_refused_wherever_it_comes_from() {
    let cause = "larger than the limit of 64 MiB";
    let folder = Folder::with(&[]);
    for (name, length) in [("large", LIMIT + 1), ("huge", 64 * LIMIT)] {
        File::create(folder.0.path().join(name)).unwrap().set_len(length).unwrap();
    }
    for reader in READERS {
        for file in ["large", "huge", "/dev/zero"] {
            check_refusal(&folder, reader, file, cause);
        }
    }
    // GTP's standard input has its commands.
    for reader in READERS.into_iter().filter(|(line, _)| !line.contains("loadsgf")) {
        for file in ["- < large", "- < /dev/zero"] {
            check_refusal(&folder, reader, file, cause);
        }
    }
    assert_eq!(folder.files(), 2);
}

#[test]
fn variations_nest_up_to_100_000_deep() {
    let nested = |depth| format!("(;{}{})", "(;".repeat(depth), ")".repeat(depth));
    let folder = Folder::with(&[("deep.sgf", &nested(100_000)), ("deeper.sgf", &nested(100_001))]);
    let reads_sgf = |(line, _): &(&str, i32)| !line.contains("solve") && !line.contains("match");
    for reader in READERS.into_iter().filter(reads_sgf) {
        check_refusal(&folder, reader, "deeper.sgf", "nested deeper than the limit of 100,000");
    }
    let finished = capped(&folder, CAP_MIB, "heibai-engine convert deep.sgf out.sgf");
    assert_eq!(finished.status, Some(0), "{}", finished.errors);
    assert_eq!(folder.read("out.sgf").matches(';').count(), 100_001);
}
