//! The examples in `--help` run as written.

use super::Desk;

#[test]
fn each_example_runs_after_those_before_it() {
    for command in ["convert", "review"] {
        let desk = Desk::with(&[]);
        let help = desk.output(&format!("{command} --help"), "");
        let examples: Vec<_> = help.lines().skip_while(|&line| line != "Examples:").collect();
        assert!(examples.len() > 2, "{help}");
        for example in &examples[1..] {
            let finished = desk.shell(example);
            assert_eq!(finished.status, Some(0), "{example}: {}", finished.errors);
        }
    }
}
