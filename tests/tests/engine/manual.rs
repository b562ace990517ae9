//! Holds each conversation that `protocol.md` shows with the real program.

use std::fs;

use heibai_tests::{Conversation, engine, repository};

#[test]
fn the_manuals_conversations_are_true() {
    let manual = fs::read_to_string(repository().join("protocol.md")).unwrap();
    let examples: Vec<_> = manual.split("```conversation").skip(1).collect();
    assert!(!examples.is_empty());
    for example in examples {
        hold(example.split_once("```").unwrap().0.trim());
    }
}

fn hold(example: &str) {
    println!("{example}\n");
    let mut engine = Conversation::start(&mut engine());
    let mut may_skip = false;
    for line in example.lines() {
        match line.split_at(1) {
            (">", command) => _ = engine.send(command.trim()),
            ("<", " ...") => may_skip = true,
            ("<", pattern) if std::mem::take(&mut may_skip) => _ = engine.until(pattern),
            ("<", pattern) => _ = engine.expect(pattern),
            _ => panic!("neither sent nor answered: {line}"),
        }
    }
    let finished = engine.finish();
    assert_eq!((finished.status, finished.lines), (Some(0), Vec::new()));
}
